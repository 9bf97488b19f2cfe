//! Hands the shared files from one PE of a machine to the others, as a step of start-up.

use isomem_core::process::{FdAddress, FdSocket};
use std::fs::File;
use std::io;
use std::os::fd::BorrowedFd;
use std::time::Duration;

/// See [`Bootstrap::all_gather`](isomem_core::Bootstrap::all_gather).
pub(crate) type AllGather<'a> = dyn FnMut(&[u8], &mut [u8]) -> io::Result<()> + 'a;

/// A file to send, with its receiver and a label.
pub(crate) type Delivery<'a> = (FdAddress, u64, BorrowedFd<'a>);

/// What a PE tells the others after each round.
const HAS_MORE: u8 = 1;
const HAS_SENT: u8 = 2;

/// The bound on descriptors in flight is the user's, so another job may keep this one from sending for a while.
const MOST_IDLE_ROUNDS: u32 = 500;
const IDLE_PAUSE: Duration = Duration::from_millis(10);

/// Sends `outgoing`, and gives `take` each file that arrives. Every one of the `pes` PEs calls this, with or without a `socket`.
///
/// The kernel bounds the descriptors in flight, so it goes in rounds. An all-gather ends the sends of each, and nobody
/// waits for a PE that has failed. The inner error is this PE's first, after which some file is missing somewhere.
pub(crate) fn pass_files(
    (all_gather, pes): (&mut AllGather<'_>, usize),
    socket: Option<&FdSocket>,
    mut outgoing: Vec<Delivery<'_>>,
    take: &mut dyn FnMut(u64, File),
) -> io::Result<io::Result<()>> {
    let (mut outcome, mut idle_rounds, mut all) = (Ok(()), 0, vec![0; pes]);
    while idle_rounds < MOST_IDLE_ROUNDS {
        let before = outgoing.len();
        outgoing.retain(|(to, label, file)| match socket.map(|it| it.send(to, *label, *file)) {
            Some(Ok(is_sent)) => !is_sent,
            failure => {
                outcome =
                    std::mem::replace(&mut outcome, Ok(())).and(failure.transpose().map(drop));
                false
            }
        });
        let has_more = if outgoing.is_empty() { 0 } else { HAS_MORE };
        all_gather(&[has_more | if outgoing.len() < before { HAS_SENT } else { 0 }], &mut all)?;
        while let Some(received) = socket.and_then(|socket| socket.receive().transpose()) {
            match received {
                Ok((label, file)) => take(label, file.into()),
                Err(cause) => {
                    outcome = outcome.and(Err(cause));
                    break;
                }
            }
        }
        let anyone = all.iter().fold(0, |flags, theirs| flags | theirs);
        if anyone & HAS_MORE == 0 {
            return Ok(outcome);
        }
        idle_rounds = if anyone & HAS_SENT == 0 { idle_rounds + 1 } else { 0 };
        std::thread::sleep(IDLE_PAUSE * idle_rounds.min(1));
    }
    Ok(outcome.and(Err(io::Error::from_raw_os_error(libc::ETOOMANYREFS))))
}

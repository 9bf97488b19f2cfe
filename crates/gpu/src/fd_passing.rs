//! Exchanges the descriptors of device memory between the PEs of one machine.

use crate::{Error, Result};
use isomem_core::process::{FdAddress, FdSocket};
use isomem_core::{ErrorKind, PeState};
use std::collections::BTreeMap;
use std::os::fd::{BorrowedFd, OwnedFd};
use std::time::{Duration, Instant};

/// The members have just met in an all-gather, so one that takes this long has stopped.
const TIMEOUT: Duration = Duration::from_secs(60);

/// Sends each descriptor of `outgoing` to its address, and takes a descriptor from each PE of `senders`.
pub(crate) fn exchange(
    socket: &FdSocket,
    pe: usize,
    alarm: impl Fn() -> Option<(usize, PeState)>,
    mut outgoing: Vec<(FdAddress, BorrowedFd<'_>)>,
    senders: &[u32],
) -> Result<BTreeMap<u32, OwnedFd>> {
    let (mut received, start) = (BTreeMap::new(), Instant::now());
    let cannot_pass = |cause| {
        Error::new(
            ErrorKind::System,
            format_args!("cannot pass device memory to a PE on this machine: {cause}"),
        )
    };
    loop {
        // A full queue must not stop this PE from emptying its own.
        while let Some((address, fd)) = outgoing.last()
            && socket.send(address, pe as u64, *fd).map_err(cannot_pass)?
        {
            outgoing.pop();
        }
        while let Some((from, fd)) = socket.receive()? {
            received.insert(from as u32, fd);
        }
        let missing = senders.iter().find(|pe| !received.contains_key(pe));
        if outgoing.is_empty() && missing.is_none() {
            return Ok(received);
        }
        if let Some((pe, state)) = alarm() {
            return Err(state.error(pe).into());
        }
        if start.elapsed() > TIMEOUT {
            let who = missing.map_or("a PE".to_owned(), |pe| format!("PE {pe}"));
            let message = format_args!("{who} did not exchange its device memory in time");
            return Err(Error::new(ErrorKind::Timeout, message));
        }
        std::thread::sleep(Duration::from_micros(100));
    }
}

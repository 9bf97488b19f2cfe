//! The host transport of a job that uses this crate alone. It has no memory, and only knows who is there.

use crate::fd_passing::exchange;
use crate::group::{FixedText, Group, agree, gather};
use crate::heap::lock;
use isomem_core::process::{FdSocket, ForkGeneration, ForkGuard};
use isomem_core::{
    Admission, Alarm, AtomicState, Completion, ContextId, Error, ErrorKind, Membership, Op,
    PeState, QuietScope, Result, Segment, Transport, Window,
};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::fs::{MemfdFlags, memfd_create};
use rustix::process::{Pid, PidfdFlags, getpid, pidfd_open};
use std::fs::File;
use std::ops::Range;
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::fs::FileExt;
use std::sync::{Condvar, Mutex};
use std::task::Poll;
use std::time::Duration;
use zerocopy::IntoBytes;

const NO_HOST_MEMORY: Error = Error::new(ErrorKind::Unsupported, "the job has only device memory");

pub(crate) struct StandaloneTransport {
    pe: usize,
    /// Each is readable once its PE's process has ended.
    processes: Vec<OwnedFd>,
    _state_file_guard: ForkGuard,
    /// A word for each PE, in which it announces its state.
    state_file: File,
    states: Vec<AtomicState>,
    alarm: Alarm,
    wakeups: Mutex<u32>,
    woken: Condvar,
    made_in: ForkGeneration,
}

impl StandaloneTransport {
    pub(crate) fn connect(world: &mut dyn Group) -> crate::Result<Self> {
        let pe = world.rank();
        let (machine_id, socket) = agree(
            world,
            pe,
            machine_id().and_then(|machine_id| Ok((machine_id, FdSocket::open()?))),
        )?;
        if let Some(distant) =
            gather(world, machine_id)?.iter().position(|other| *other != machine_id)
        {
            let message =
                format_args!("PE {distant} is on another machine, which takes the `isomem` crate");
            return Err(crate::Error::new(ErrorKind::Unsupported, message).about(distant));
        }
        let (pids, addresses) =
            (gather(world, getpid().as_raw_pid())?, gather(world, socket.address)?);
        let open = || {
            let watch = |&pid| {
                pidfd_open(Pid::from_raw(pid).expect("a process has an id"), PidfdFlags::empty())
            };
            let processes = pids.iter().map(watch).collect::<rustix::io::Result<Vec<_>>>()?;
            let made =
                (pe == 0).then(|| memfd_create("isomem-gpu", MemfdFlags::CLOEXEC)).transpose()?;
            let outgoing =
                made.iter().flat_map(|fd| addresses.iter().map(|&address| (address, fd.as_fd())));
            let state_file = exchange(&socket, pe, || None, outgoing.collect(), &[0])?.remove(&0);
            let state_file = state_file.expect("`exchange` waits for every sender");
            Ok(Self {
                pe,
                states: processes.iter().map(|_| AtomicState::default()).collect(),
                processes,
                _state_file_guard: ForkGuard::descriptor(state_file.as_fd()),
                state_file: state_file.into(),
                alarm: Alarm::default(),
                wakeups: Mutex::new(0),
                woken: Condvar::new(),
                made_in: ForkGeneration::current(),
            })
        };
        agree(world, pe, open())
    }

    fn refresh_states(&self) {
        let mut ends: Vec<_> =
            self.processes.iter().map(|fd| PollFd::new(fd, PollFlags::IN)).collect();
        let mut words = vec![0_u64; ends.len()];
        // In this order: a PE announces its state and then ends. A word that was never written reads as running.
        if poll(&mut ends, Some(&Timespec::default())).is_err()
            || self.state_file.read_at(words.as_mut_bytes(), 0).is_err()
        {
            return;
        }
        for (pe, (end, word)) in ends.iter().zip(words).enumerate() {
            let said = PeState::from_bits(word);
            let state =
                if said.is_present() && !end.revents().is_empty() { PeState::Dead } else { said };
            if self.states[pe].enter(state) {
                self.alarm.raise(pe, state);
            }
        }
    }
}

/// Equal for processes that see each other's ids and sockets.
fn machine_id() -> crate::Result<FixedText> {
    let boot = std::fs::read_to_string("/proc/sys/kernel/random/boot_id")?;
    let (pids, sockets) =
        (std::fs::read_link("/proc/self/ns/pid")?, std::fs::read_link("/proc/self/ns/net")?);
    Ok(FixedText::new(&format!("{boot}{}{}", pids.display(), sockets.display())))
}

impl Drop for StandaloneTransport {
    fn drop(&mut self) {
        if self.states[self.pe].get().is_present() {
            self.announce(if std::thread::panicking() {
                PeState::Failed(101)
            } else {
                PeState::Left
            });
        }
    }
}

// SAFETY: it has no segments, and refuses every op.
unsafe impl Transport for StandaloneTransport {
    fn pe(&self) -> usize {
        self.pe
    }

    fn size(&self) -> usize {
        self.states.len()
    }

    fn machine(&self, _pe: usize) -> usize {
        0
    }

    fn inject_limit(&self) -> usize {
        4096
    }

    fn inject(&self, _context: ContextId, _pe: usize, _op: &Op<'_>) -> Result<Admission> {
        Err(NO_HOST_MEMORY)
    }

    unsafe fn start(
        &self,
        context: ContextId,
        pe: usize,
        op: &Op<'_>,
        _: Window<'_>,
        _: &Completion,
    ) -> Result<Admission> {
        self.inject(context, pe, op)
    }

    fn fence(&self, _context: ContextId) {}

    fn flush(&self, _scope: QuietScope) -> u64 {
        0
    }

    fn poll_quiet(&self, _scope: QuietScope, _mark: u64) -> Poll<Result<()>> {
        Poll::Ready(Ok(()))
    }

    fn progress(&self) -> bool {
        self.refresh_states();
        false
    }

    fn prepare_park(&self) -> u32 {
        *lock(&self.wakeups)
    }

    fn park(&self, ticket: u32, timeout: Duration) {
        drop(
            self.woken
                .wait_timeout_while(lock(&self.wakeups), timeout, |wakeups| *wakeups == ticket),
        );
        self.refresh_states();
    }

    fn wake(&self, _pe: usize) {
        if self.made_in.is_inherited() {
            return;
        }
        let mut wakeups = lock(&self.wakeups);
        *wakeups = wakeups.wrapping_add(1);
        self.woken.notify_all();
    }

    fn local(&self, _segment: Segment) -> Option<Window<'_>> {
        None
    }

    fn direct(&self, _pe: usize, _segment: Segment) -> Option<Window<'_>> {
        None
    }

    fn grow(&self, _segment: Segment, _len: u64) -> Result<()> {
        Err(NO_HOST_MEMORY)
    }

    fn clear(&self, _segment: Segment, _range: Range<u64>) -> Result<()> {
        Err(NO_HOST_MEMORY)
    }
}

impl Membership for StandaloneTransport {
    fn announce(&self, state: PeState) {
        self.states[self.pe].enter(state);
        // In a forked child this fails, as it should. If it fails in a PE, the others take its end for a death.
        let _ = self.state_file.write_all_at(state.to_bits().as_bytes(), 8 * self.pe as u64);
    }

    fn state(&self, pe: usize) -> PeState {
        self.states[pe].get()
    }

    fn alarm(&self) -> Option<(usize, PeState)> {
        self.alarm.get()
    }

    fn departures(&self) -> isomem_core::Departures {
        self.alarm.departures()
    }
}

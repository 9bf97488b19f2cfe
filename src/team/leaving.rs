//! How a PE leaves its job: in good order, from a signal handler, with an error, or by ending the whole job.

use super::World;
use crate::error::{Error, ErrorKind, Result};
use crate::runtime::{self, Awaited, EVERYTHING, HandlerTimer, Wait, WaitTarget, lock};
use isomem_core::collective::{Call, Name};
use isomem_core::process::{blocks_a_signal, in_signal_handler, notify};
use isomem_core::{FailureWatch, PeState};
use std::task::Poll;
use std::time::Duration;

/// The status of a process whose op failed with nobody to tell, or that could not leave its job.
pub(crate) const FAILURE: i32 = 1;

/// A scheduler signals the PEs one after another. Each stays for this long, so that none is missed by a peer which is
/// about to get the same signal.
const SIGNAL_SKEW: Duration = Duration::from_millis(500);

/// How leaving went.
pub(crate) struct Departure {
    /// The failure of a detached op that no call has reported.
    pub(crate) ops: Result<()>,
    pub(crate) final_barrier: Result<()>,
}

impl Departure {
    const UNEVENTFUL: Self = Self { ops: Ok(()), final_barrier: Ok(()) };
}

impl World {
    /// Leaves the job: closes this PE's rings, completes its ops, and waits for the others to leave too. Meanwhile they can
    /// still reach its memory. A peer that is in another collective gets an error, as does this PE. After a
    /// [shrink](super::Team::shrink), or with `ISOMEM_KEEP_GOING`, it does not wait for lost PEs, and they are no error.
    ///
    /// [`init`](crate::init) can then start afresh. The old job's threads have ended, and its memory and descriptors are
    /// gone once its last value is dropped. In a forked child it does nothing.
    pub fn finalize(self) -> Result<()> {
        let Departure { ops, final_barrier } = self.leave(FAILURE);
        ops.and(final_barrier)
    }

    /// Ends every PE of the job with `status`. It is not a collective.
    ///
    /// PEs that are waiting in the library exit as by [`std::process::exit`], so their output is flushed. The
    /// launcher soon ends the others. In a world from [`Setup::connect`](crate::Setup::connect) only the caller's
    /// process ends, and the others get an error.
    pub fn exit(&self, mut status: i32) -> ! {
        let runtime = self.runtime();
        let _timer = in_signal_handler().then(|| HandlerTimer::start(status));
        if status == 0
            && !runtime.fork_generation.is_inherited()
            && let Err(error) = runtime.take_detached_error(None)
        {
            notify(format_args!("PE {}: {error}", self.pe()));
            status = FAILURE;
        }
        runtime.end_job(status)
    }

    /// [`finalize`](Self::finalize). If a signal handler calls it and gets stuck, the process exits with `status_if_stuck`.
    pub(crate) fn leave(&self, status_if_stuck: i32) -> Departure {
        let runtime = self.runtime();
        if !runtime.begin_leaving() {
            return Departure::UNEVENTFUL;
        }
        if !in_signal_handler() {
            if self.size() > 1 && is_signal_thread_in_exit() {
                std::thread::sleep(SIGNAL_SKEW);
            }
            return self.leave_in_order();
        }
        let _timer = HandlerTimer::start(status_if_stuck);
        if self.size() > 1 {
            std::thread::sleep(SIGNAL_SKEW);
        }
        let ops = if runtime.is_network_interrupted() {
            runtime.take_detached_error(None)
        } else if self.is_busy() {
            // The call that the signal interrupted will not go on, and the final barrier would wait behind it.
            runtime.drain_within(EVERYTHING, None);
            let ops = runtime.take_detached_error(None);
            runtime.leave_abruptly(PeState::Left);
            ops
        } else {
            self.leave_in_order().ops
        };
        // The peers may have been interrupted in any call. One that goes on gets an error of its own.
        let is_about_peers =
            |error: &Error| error.pe().is_some_and(|pe| runtime.transport.gone(pe).is_some());
        Departure {
            ops: ops.or_else(|error| if is_about_peers(&error) { Ok(()) } else { Err(error) }),
            final_barrier: Ok(()),
        }
    }

    /// Whether a collective on the world, or any op in the background, is under way.
    fn is_busy(&self) -> bool {
        !self.inner.queue.is_empty() || self.runtime().has_background_tasks()
    }

    /// Whether the caller is a signal handler. A collective could then wait for ever, behind the interrupted call or for
    /// peers that were interrupted in other calls.
    pub(crate) fn is_interrupted(&self) -> bool {
        // Walking the stack is slow, so there must be another sign first.
        ((blocks_a_signal() || self.is_busy()) && in_signal_handler())
            || self.runtime().is_network_interrupted()
    }

    /// Completes this PE's ops, and meets the others in the final barrier. Until then it serves its memory.
    fn leave_in_order(&self) -> Departure {
        let runtime = self.runtime();
        self.stop_services(true);
        let ops = runtime.quiet(EVERYTHING);
        // A detached send may have ended in the middle of that quiet.
        runtime.drain_within(EVERYTHING, None);
        runtime.drain_messages(None);
        runtime.transport.announce(PeState::Leaving);

        let call = const { Call::new(Name::new("finalize (it is leaving the job)")) };
        let leaving = runtime::Call::named("finalize");
        let met =
            self.block_as(leaving, async |context| context.core.agree(&call, [], u64::max).await);
        if met.is_ok() {
            runtime.report_unreceived();
        }
        let gather = |mine: &[u8], all: &mut [u8]| self.gather(mine, all, 0).map(drop);
        let final_barrier = match met {
            Ok([]) => runtime.monitor.summarize(runtime, &gather),
            Err(error) => self.meet_survivors(leaving, error),
        };

        // Peers hear of the collectives that end here before they hear that this PE has left.
        runtime.stop_background();
        runtime.drain_messages(None);
        runtime.shut_down(PeState::Left);
        Departure { ops, final_barrier }
    }

    /// Stands in for a final barrier that has failed with `error`, in a job that goes on after a loss.
    fn meet_survivors(&self, call: runtime::Call, error: Error) -> Result<()> {
        let (runtime, transport) = (self.runtime(), &self.runtime().transport);
        let is_about_peers = matches!(
            error.kind(),
            ErrorKind::PeerFailed | ErrorKind::PeerLeft | ErrorKind::Poisoned
        );
        if !(is_about_peers && runtime.outlives(&error)) {
            return Err(error);
        }
        let target = || WaitTarget {
            call,
            awaited: Awaited::Other("for the survivors to leave".into(), None),
        };
        let (mut pes, watch) = ((0..self.size()).peekable(), FailureWatch::default());
        runtime.block(Wait::on(&target).within(self.timeout), &mut || {
            runtime.failure_among(&watch, std::iter::empty()).map_or(Ok(()), Err)?;
            while pes.next_if(|&pe| transport.state(pe) != PeState::Running).is_some() {}
            if pes.peek().is_none() { Poll::Ready(Ok(())) } else { Poll::Pending }
        })
    }

    /// Tells the others that this PE has gone, unless it had left already.
    pub(crate) fn fail(&self, state: PeState) {
        if self.runtime().begin_leaving() {
            self.runtime().leave_abruptly(state);
            self.stop_services(false);
        }
    }

    fn stop_services(&self, drain: bool) {
        let services = lock(&self.state.services).clone();
        services.iter().for_each(|service| service.stop(self, drain));
    }
}

/// Whether `exit` has been called by a thread that seems to take the program's signals, as one in `sigwait` does.
fn is_signal_thread_in_exit() -> bool {
    let is_main = rustix::thread::gettid() == rustix::process::getpid();
    runtime::is_in_exit() && !is_main && blocks_a_signal()
}

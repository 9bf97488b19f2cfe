//! The last steps of a PE, whether it leaves its job in good order or not.

use super::{Runtime, exit_once};
use isomem_core::PeState;
use isomem_core::process::in_signal_handler;
use std::sync::atomic::Ordering;
use std::time::Duration;

/// How long a PE that goes without the final barrier waits for its messages to arrive.
const LAST_MESSAGES_TIME: Duration = Duration::from_millis(500);
/// No call keeps the network to itself for this long, unless a signal handler has interrupted it.
const HELD_TIME: Duration = Duration::from_millis(250);

impl Runtime {
    /// Returns true to the one caller that is to take this PE out of its job. In a forked child there is none.
    pub(crate) fn begin_leaving(&self) -> bool {
        !self.fork_generation.is_inherited() && !self.has_left.swap(true, Ordering::AcqRel)
    }

    #[cfg(feature = "proxy")]
    pub(crate) fn has_begun_leaving(&self) -> bool {
        self.has_left.load(Ordering::Acquire)
    }

    /// Whether the caller is a signal handler that has interrupted a call on the network. Any further call on the
    /// transport would wait for that one for ever.
    pub(crate) fn is_network_interrupted(&self) -> bool {
        let is_held_for = &self.config.is_network_held_for;
        is_held_for(Duration::ZERO) && in_signal_handler() && is_held_for(HELD_TIME)
    }

    /// Tells the others that this PE has gone, with no final barrier. The caller has [begun](Self::begin_leaving) to leave.
    pub(crate) fn leave_abruptly(&self, state: PeState) {
        // The peers then learn of it from the closed connections.
        if !self.is_network_interrupted() {
            // Peers that are still inside this PE's last collective need its messages before they hear of its end.
            self.drain_messages(Some(LAST_MESSAGES_TIME));
            self.shut_down(state);
        }
    }

    /// Announces the last `state` of this PE, and ends its threads.
    pub(crate) fn shut_down(&self, state: PeState) {
        self.monitor.stop();
        self.transport.announce(state);
        tracing::info!(target: "isomem", pe = self.transport.pe(), ?state, "left the job");
        self.stop_background();
        (self.config.process.has_left)(self.id);
    }

    /// Ends the job with `status`, and this process too.
    pub(crate) fn end_job(&self, status: i32) -> ! {
        if self.fork_generation.is_inherited() {
            exit_once(status);
        }
        if self.config.process.exit.is_some() {
            (self.config.process.prepare_exit)();
        }
        if !self.is_network_interrupted() {
            self.transport.announce(PeState::EndedJob(status));
        }
        self.monitor.flush();
        self.config.process.exit.unwrap_or(exit_once)(status)
    }

    /// Ends this process if another PE has ended the job, and the job is the process's own.
    pub(crate) fn follow_global_exit(&self) {
        if self.config.process.exit.is_some()
            && !self.fork_generation.is_inherited()
            && let Some((_, PeState::EndedJob(status))) = self.transport.alarm()
        {
            // Over a network, others may hear of it only through this PE.
            self.end_job(status);
        }
    }
}

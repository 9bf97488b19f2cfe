//! Fences and quiets, which order and complete the ops that have been submitted.

use super::{Awaited, Call, Runtime, SharedTransport, Site, Wait, WaitTarget, out_of_line};
use crate::error::Result;
use isomem_core::{ContextId, QuietScope, racy};
use std::sync::atomic::Ordering;
use std::task::{Poll, ready};
use std::time::Duration;

/// Every op of the user's.
pub(crate) const EVERYTHING: QuietScope = QuietScope { context: None, pe: None };

/// The messages of collectives.
pub(crate) const LIBRARY: QuietScope = QuietScope { context: Some(ContextId::LIBRARY), pe: None };

impl Runtime {
    /// From now on, some ops outlast their call although every PE has a direct path.
    #[cfg(feature = "gpu")]
    pub(crate) fn expect_device_ops(&self) {
        self.count_device(true);
        self.slow_quiet_reasons.fetch_add(1, Ordering::AcqRel);
    }

    #[inline]
    pub(crate) fn fence(&self, context: ContextId) {
        if self.quiet_is_a_fence() { racy::release_fence() } else { self.transport.fence(context) }
    }

    #[inline]
    pub(crate) fn quiet_is_a_fence(&self) -> bool {
        self.slow_quiet_reasons.load(Ordering::Acquire) == 0
    }

    /// Completes the ops in `scope`, including those whose handles have been dropped.
    #[inline]
    #[track_caller]
    pub(crate) fn quiet(&self, scope: QuietScope) -> Result<()> {
        self.quiet_within(scope, &None)
    }

    /// A [`quiet`](Self::quiet) with a timeout, which is a reference so that the direct path does not load it.
    #[inline]
    #[track_caller]
    pub(crate) fn quiet_within(&self, scope: QuietScope, timeout: &Option<Duration>) -> Result<()> {
        if !self.quiet_is_a_fence() {
            let (QuietScope { context, pe }, site) = (scope, Site::here());
            out_of_line(move || {
                let quiet = self.quiet_slowly(QuietScope { context, pe }, *timeout, site);
                quiet.map_err(|error| error.during("quiet"))
            })?;
        }
        racy::full_fence();
        Ok(())
    }

    #[inline(never)]
    fn quiet_slowly(&self, scope: QuietScope, timeout: Option<Duration>, site: Site) -> Result<()> {
        self.fork_generation.check()?;
        let target = || WaitTarget::ops(Call { name: "quiet", site }, scope.pe);
        let wait = Wait::on(&target).within(timeout);
        let mut drained = self.drain(scope);
        if !self.poll_briefly(|| drained().is_ready()) {
            self.block(wait, &mut || drained().map(Ok))?;
        }
        if !self.has_detached() {
            return Ok(());
        }
        let detached = || {
            let awaited =
                Awaited::Other("for a collective or a send whose handle was dropped".into(), None);
            WaitTarget { call: Call { name: "quiet", site }, awaited }
        };
        if scope == EVERYTHING
            && self.await_detached_collectives(Wait::on(&detached).within(timeout))?
        {
            // A send has made more puts meanwhile.
            let mut drained = self.drain(scope);
            self.block(wait, &mut || drained().map(Ok))?;
        }
        self.take_detached_error(scope.context).inspect_err(|_| self.follow_global_exit())
    }

    /// Whether every op of the user's has taken effect already, with no error left to report.
    #[inline(never)]
    pub(crate) fn try_quiet(&self) -> bool {
        self.drain(EVERYTHING)().is_ready() && !self.has_detached()
    }

    /// Waits until the peers have the messages of this PE's collectives, or for `timeout`.
    pub(crate) fn drain_messages(&self, timeout: Option<Duration>) {
        self.drain_within(LIBRARY, timeout);
    }

    /// Waits until the ops in `scope` have taken effect or failed, or for `timeout`.
    pub(crate) fn drain_within(&self, scope: QuietScope, timeout: Option<Duration>) {
        let mut drained = self.drain(scope);
        let _ = self.block(Wait::of_library(timeout), &mut || drained().map(Ok));
    }

    /// Returns a poll that is ready once the ops now in `scope` have taken effect or failed.
    pub(crate) fn drain(&self, scope: QuietScope) -> impl FnMut() -> Poll<()> {
        let mark = self.transport.flush(scope);
        move || self.poll_drained(scope, mark)
    }

    /// Ready once the ops of the flush that returned `mark` have ended. A failure is kept for the call that is to report it.
    pub(crate) fn poll_drained(&self, scope: QuietScope, mark: u64) -> Poll<()> {
        while let Err(error) = ready!(self.transport.poll_quiet(scope, mark)) {
            // A collective's message fails only if its peer has gone, which that collective learns by itself.
            if scope != LIBRARY {
                self.keep_error(scope.context, error.into());
            }
        }
        Poll::Ready(())
    }
}

/// A poll for a handle, which is ready once the ops now in `scope` have taken effect, and reports their failure.
pub(super) fn quiet_poll(
    transport: &SharedTransport,
    scope: QuietScope,
) -> impl FnMut() -> Poll<Result<()>> + Send + use<> {
    let (transport, mark) = (transport.clone(), transport.flush(scope));
    move || {
        ready!(transport.poll_quiet(scope, mark))?;
        racy::full_fence();
        Poll::Ready(Ok(()))
    }
}

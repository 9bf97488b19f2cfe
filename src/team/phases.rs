//! The changes between a region's phases: open to every member's ops, and each member's part a slice.
//!
//! A change can fail on one member and succeed on another, as when the first times out. So a member on which it has failed
//! may neither start ops on the region nor have a slice of it. All that it can still do is to copy its own part.

use super::Team;
use super::collective_context::CollectiveContext;
use crate::error::{Error, ErrorKind, Result};
use crate::memory::{Local, Shared};
use isomem_core::Element;
use isomem_core::collective::{Call, ElementType, Name};
use std::sync::Arc;

impl CollectiveContext<'_> {
    /// Agrees that no member uses `shared` any longer, with no op on it in flight.
    pub(super) async fn surrender<T: Element>(
        &mut self,
        name: Name,
        shared: &Shared<T>,
    ) -> isomem_core::Result<()> {
        let region = &shared.region;
        let allocation =
            region.allocation.as_ref().expect("a collective allocation is in its team's table");
        let arguments = [
            ("allocation", i128::from(allocation.serial)),
            ("length", shared.allocated_len as i128),
        ];
        let call = Call {
            element: Some(ElementType::of::<T>()),
            arguments: &arguments,
            ..Call::new(name)
        };
        if !Arc::ptr_eq(&region.team, self.team) {
            return self
                .refuse(
                    &call,
                    ErrorKind::InvalidArgument,
                    "the region was allocated on another team",
                )
                .await;
        }
        if Arc::strong_count(region) > 1 {
            return self
                .refuse(
                    &call,
                    ErrorKind::InvalidArgument,
                    "a pending wait or a ring still holds the region",
                )
                .await;
        }
        if allocation.is_quarantined() {
            return self
                .refuse(
                    &call,
                    ErrorKind::Poisoned,
                    "the region is quarantined after a collective that failed",
                )
                .await;
        }
        // Pairs with the release of the last wait that held the region.
        std::sync::atomic::fence(std::sync::atomic::Ordering::Acquire);
        self.strict_barrier(&call).await
    }
}

impl Team {
    /// Ends the peers' access to a region of this team, and gives each member its own part as a slice.
    ///
    /// It is collective, and also a barrier: every earlier op on the region has taken effect. If a detached op of
    /// any member has failed instead, all get that error. After any error, [`Error::data`] has this PE's part.
    #[track_caller]
    pub fn unshare<T: Element>(&self, shared: Shared<T>) -> Result<Local<T>> {
        self.change_phase("unshare", const { Name::new("unshare") }, shared).map(Local)
    }

    /// Opens a region to the peers again, with its contents. It is collective, and also a barrier.
    ///
    /// After an error, [`Error::data`] has this PE's part.
    #[track_caller]
    pub fn share<T: Element>(&self, local: Local<T>) -> Result<Shared<T>> {
        self.change_phase("share", const { Name::new("share") }, local.0)
    }

    #[track_caller]
    fn change_phase<T: Element>(
        &self,
        call: &'static str,
        name: Name,
        mut shared: Shared<T>,
    ) -> Result<Shared<T>> {
        if let Err(error) = self.block(call, async |context| context.surrender(name, &shared).await)
        {
            return Err(Error::with_data(error, move || shared.to_vec()));
        }
        // SAFETY: every member has given up what it had, and gets back the same phase.
        unsafe { shared.open() };
        Ok(shared)
    }

    /// Calls `body` with this PE's part of `region` as a slice: [`unshare`](Self::unshare) and [`share`](Self::share) for a
    /// region that is only borrowed. It is collective, with a barrier before `body` and one after.
    ///
    /// A call that every member refuses before `body`, as after a mismatch, leaves the region as it was. After any other error, or a panic
    /// in `body`, a peer may still have its slice. The region is then *closed*: it has no elements, and ops on it fail.
    /// [`Shared::to_vec`] still copies this PE's part, and a later `with_local` or `unshare` that succeeds opens it.
    ///
    /// ```
    /// # isomem::threads(2, |world| {
    /// let mut field = world.alloc::<f64>(8)?;
    /// world.with_local(&mut field, |mine| mine.fill(1.5))?;
    /// assert_eq!(field.at(1 - world.pe(), 7).get().wait()?, 1.5);
    /// # Ok(()) }).unwrap();
    /// ```
    #[track_caller]
    pub fn with_local<T: Element, R>(
        &self,
        region: &mut Shared<T>,
        body: impl FnOnce(&mut [T]) -> R,
    ) -> Result<R> {
        let (was_open, mut is_refused) = (region.region.check_open().is_ok(), false);
        region.close();
        let entered = self.block("with_local", async |context| {
            let outcome = context.surrender(const { Name::new("with_local") }, region).await;
            is_refused = context.core.explanation().is_some();
            outcome
        });
        if entered.is_err() && is_refused && was_open {
            // SAFETY: no member had a slice before, and the call has failed on all of them.
            unsafe { region.open() };
        }
        entered?;
        // SAFETY: every member has closed its `Shared` and drained its ops, and opens it only after all have left `body`.
        let value = body(unsafe { &mut *region.own_part() });
        self.block("with_local", async |context| {
            context.surrender(const { Name::new("the end of with_local") }, region).await
        })?;
        // SAFETY: every member has left `body`.
        unsafe { region.open() };
        Ok(value)
    }
}

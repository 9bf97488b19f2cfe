//! Looking at this PE's own words until a condition holds, in host or in device memory.

use super::at::At;
use super::span::Span;
use crate::error::{Error, ErrorKind, Result};
use crate::memory::Region;
use crate::runtime::{
    Address, Awaited, Call, Condition, Handle, InFlight, Kind, Site, TeamKey, Wait, WaitTarget,
    out_of_line, zeroed,
};
use isomem_core::{Atomic, AtomicOp, ContextId, Update};
use std::marker::PhantomData;
use std::sync::Arc;
use std::task::{Poll, ready};
use std::time::{Duration, Instant};

/// The longest pause between two copies of words on a device.
const LONGEST_PAUSE: Duration = Duration::from_millis(1);

/// Some of this PE's words, checked to be in bounds of their region.
#[derive(Clone, Copy)]
pub(super) struct Words {
    offset: usize,
    pub(super) len: usize,
}

/// The words, or a copy of them.
#[derive(Clone, Copy)]
pub(super) struct WordsView<'a, T> {
    first: *mut T,
    len: usize,
    memory: PhantomData<&'a T>,
}

impl<'a, T: Atomic> WordsView<'a, T> {
    fn of(copy: &'a mut [T]) -> Self {
        Self { first: copy.as_mut_ptr(), len: copy.len(), memory: PhantomData }
    }

    #[inline(always)]
    pub(super) fn load(self, index: usize) -> T {
        assert!(index < self.len);
        let zero = T::new_zeroed();
        // SAFETY: the word is in bounds and aligned. A region that is borrowed cannot be unshared or freed.
        unsafe { T::fetch_update(self.first.add(index), AtomicOp::Load, zero, zero) }
    }
}

impl Words {
    #[inline(always)]
    pub(super) fn of<T: Atomic>(span: Span<'_, T>) -> Result<Self> {
        let me = span.view.region.team.rank;
        if span.pe != me || span.range.is_err() {
            return out_of_line(move || {
                let pe = span.pe;
                span.address(0)?;
                Err(Error::new(
                    ErrorKind::InvalidArgument,
                    format_args!("PE {me} can watch only its own words, not those of PE {pe}"),
                ))
            });
        }
        Ok(Self { offset: span.view.offset_of(0), len: span.len() })
    }

    #[inline(always)]
    pub(super) fn only<T>(self, index: usize) -> Self {
        assert!(index < self.len);
        Self { offset: self.offset + index * size_of::<T>(), len: 1 }
    }

    /// `region` is in host memory.
    #[inline(always)]
    fn view<T>(self, region: &Region) -> WordsView<'_, T> {
        WordsView { first: region.local(self.offset).cast(), len: self.len, memory: PhantomData }
    }

    /// Starts a wait that ends when `look` finds something. One that ends within `spins` allocates nothing.
    #[inline(always)]
    pub(super) fn wait<T: Atomic, R: Send + 'static>(
        self,
        region: &Arc<Region>,
        spins: u32,
        about: (Site, Option<Condition>),
        mut look: impl FnMut(WordsView<'_, T>) -> Option<R> + Send + 'static,
    ) -> Handle<R> {
        if region.is_on_device() {
            return out_of_line(move || self.wait_on_device(region.clone(), about, look));
        }
        for _ in 0..=spins {
            if let Some(found) = look(self.view(region)) {
                return Handle::done(Ok(found));
            }
            std::hint::spin_loop();
        }
        out_of_line(move || self.wait_longer(region.clone(), about, look))
    }

    fn target<T>(
        self,
        region: &Arc<Region>,
        (site, condition): (Site, Option<Condition>),
    ) -> WaitTarget {
        let (call, Self { offset, len }) = (Call { name: "wait", site }, self);
        region.team.runtime.calls.note(call, TeamKey::NONE, 0);
        WaitTarget {
            call,
            awaited: Awaited::Words {
                first: region.location(offset),
                region: (region.start.offset, region.site),
                len,
                size: size_of::<T>(),
                condition,
            },
        }
    }

    #[inline(never)]
    fn wait_longer<T: Atomic, R: Send + 'static>(
        self,
        region: Arc<Region>,
        about: (Site, Option<Condition>),
        mut look: impl FnMut(WordsView<'_, T>) -> Option<R> + Send + 'static,
    ) -> Handle<R> {
        let runtime = region.team.runtime.clone();
        Handle::pending(&runtime, self.target::<T>(&region, about), Kind::Watch, move |_| {
            // Read first: a PE may write the word and then fail.
            let alarm = region.team.failure();
            verdict(look(self.view(&region)), alarm)
        })
    }

    /// A test that fails makes progress, so that a loop of them is a wait that sees a dead peer.
    #[inline(always)]
    pub(super) fn test<T: Atomic, R>(
        self,
        region: &Region,
        mut look: impl FnMut(WordsView<'_, T>) -> Option<R>,
    ) -> Result<Option<R>> {
        let mut look = || match region.is_on_device() {
            false => Ok(look(self.view(region))),
            true => self.copy(region).map(|mut copy| look(WordsView::of(&mut copy))),
        };
        if let Some(found) = look()? {
            return Ok(Some(found));
        }
        let runtime = &region.team.runtime;
        runtime.drive();
        let Some(error) = region.team.failure() else { return Ok(None) };
        runtime.follow_global_exit();
        look()?.map(Some).ok_or_else(|| Error::from(error).during("test"))
    }

    /// The first look blocks, so that a condition that holds already ends the wait at once, as on the host.
    fn wait_on_device<T: Atomic, R: Send + 'static>(
        self,
        region: Arc<Region>,
        about: (Site, Option<Condition>),
        mut look: impl FnMut(WordsView<'_, T>) -> Option<R> + Send + 'static,
    ) -> Handle<R> {
        let first = self.copy(&region).map(|mut copy| look(WordsView::of(&mut copy)));
        if let Some(outcome) = first.map_err(|error| error.during("wait")).transpose() {
            return Handle::done(outcome);
        }
        let (runtime, start) = (region.team.runtime.clone(), Instant::now());
        let (mut under_way, mut next_look) = (None, Duration::ZERO);
        Handle::pending(&runtime, self.target::<T>(&region, about), Kind::Watch, move |_| {
            let Some((in_flight, alarm)) = &mut under_way else {
                if start.elapsed() >= next_look {
                    let alarm = region.team.failure();
                    under_way = Some((self.start_copy::<T>(&region)?, alarm));
                }
                return Poll::Pending;
            };
            ready!(in_flight.poll())?;
            let outcome = verdict(look(WordsView::of(&mut in_flight.take())), *alarm);
            let waited = start.elapsed();
            (under_way, next_look) = (None, waited + LONGEST_PAUSE.min(waited / 4));
            outcome
        })
    }

    fn copy<T: Atomic>(self, region: &Region) -> Result<Vec<T>> {
        let mut in_flight = self.start_copy(region)?;
        region.team.runtime.block(Wait::of_library(None), &mut || in_flight.poll())?;
        Ok(in_flight.take())
    }

    /// Has the device load each word.
    fn start_copy<T: Atomic>(self, region: &Region) -> Result<InFlight<T>> {
        let (runtime, mut in_flight) = (&region.team.runtime, InFlight::new(zeroed(self.len)?));
        let load = Update::new(AtomicOp::Load, T::new_zeroed());
        for index in 0..self.len {
            let location = region.location(self.offset + index * size_of::<T>());
            let pe = runtime.transport.pe();
            let at = Address { runtime, context: ContextId::LIBRARY, pe, location };
            in_flight.start(at, index..index + 1, |_| At::<T>::reading(at, Some(load)));
        }
        Ok(in_flight)
    }
}

/// `alarm` was read before the look that gave `found`.
fn verdict<R>(found: Option<R>, alarm: Option<isomem_core::Error>) -> Poll<Result<R>> {
    match (found, alarm) {
        (Some(found), _) => Poll::Ready(Ok(found)),
        (None, Some(error)) => Poll::Ready(Err(error.into())),
        (None, None) => Poll::Pending,
    }
}

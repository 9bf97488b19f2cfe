//! Ops on one element.

use super::for_each_update;
use super::remote::{ALWAYS_INJECTED, Remote, inject_put};
use super::span::Span;
use crate::error::{Error, ErrorKind, Result};
use crate::memory::FOREIGN_CONTEXT;
use crate::runtime::{Address, Handle, InFlight, out_of_line};
use isomem_core::{Atomic, AtomicOp, Bitwise, Bytes, Element, Op, Update, racy};
use std::ptr::NonNull;

/// One element on one PE.
///
/// An op starts when it is called. Ops are unordered unless a fence or a quiet stands between them, or one
/// has been waited for. An atomic load acquires, a store releases, and the others do both.
///
/// A bad PE or index is [`OutOfBounds`](crate::ErrorKind::OutOfBounds), from the op or its [`Handle`].
///
/// ```
/// # isomem::threads(3, |world| {
/// let words = world.alloc::<u64>(2)?;
/// let ticket = words.at(0, 0).fetch_add(1).wait()?; // 0, 1 or 2
/// words.at(0, 1).or(1 << ticket)?; // complete by the barrier
/// world.barrier()?;
/// assert_eq!(words.at(0, 1).load().wait()?, 0b111);
/// assert_eq!(words.at(0, 2).get().wait().unwrap_err().kind(), isomem::ErrorKind::OutOfBounds);
/// # Ok(()) }).unwrap();
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use = "a location does nothing without an op"]
pub struct At<'a, T: Element> {
    pub(super) span: Span<'a, T>,
    pub(super) index: usize,
}

impl<'a, T: Element> At<'a, T> {
    /// Writes the element. It is not atomic: a racing access may see it torn.
    #[inline(always)]
    pub fn put(self, value: T) -> Result<Handle<()>> {
        match self.direct() {
            // SAFETY: `direct` checked the bounds.
            Some(element) => unsafe { racy::write(element.as_ptr(), value) },
            None => {
                return match self.remote().filter(|_| size_of::<T>() <= ALWAYS_INJECTED) {
                    Some(to) => {
                        to.sent(inject_put(to.region, to.context, to.pe, to.offset, value), "put")
                    }
                    None => out_of_line(move || self.put_indirectly(value)),
                };
            }
        }
        Ok(Handle::done(Ok(())))
    }

    /// Reads the element. It is not atomic: with a racing write it may be torn.
    #[inline(always)]
    #[must_use = "a handle holds the result"]
    pub fn get(self) -> Handle<T> {
        // SAFETY: `direct` checked the bounds.
        let read = |element: NonNull<T>| Handle::done(Ok(unsafe { racy::read(element.as_ptr()) }));
        match self.for_reads().direct() {
            Some(element) => read(element),
            None => out_of_line(move || {
                self.own_for_read().map_or_else(|| self.request("get", None, |value| value), read)
            }),
        }
    }

    /// See [`Span::for_reads`].
    #[inline(always)]
    fn for_reads(self) -> Self {
        Self { span: self.span.for_reads(), ..self }
    }

    /// The element, if it is this PE's own, for a read that has no direct path otherwise.
    #[inline]
    fn own_for_read(self) -> Option<NonNull<T>> {
        self.direct().inspect(|own| self.span.view.runtime().note_own_read(own.addr().get()))
    }

    #[inline(always)]
    pub(super) fn direct(self) -> Option<NonNull<T>> {
        // A bad range leaves the span empty, so this one comparison covers that too.
        if self.index >= self.span.len() {
            return None;
        }
        // SAFETY: the index is in bounds.
        Some(unsafe { self.span.direct()?.add(self.index) })
    }

    /// The element, if it, its PE and its context exist.
    #[inline(always)]
    pub(super) fn remote(self) -> Option<Remote<'a>> {
        std::hint::cold_path();
        let Span { view, pe, .. } = self.span;
        let usable = self.index < view.len() && view.context != FOREIGN_CONTEXT;
        let pe = *view.region.team.members.get(pe).filter(|_| usable)? as usize;
        Some(Remote {
            region: view.region,
            context: view.context,
            pe,
            offset: view.offset_of(self.index),
        })
    }

    /// Why there is no [`remote`](Self::remote).
    #[inline]
    pub(super) fn out_of_bounds(self, name: &'static str) -> Error {
        self.address().err().expect("the element does not exist").during(name)
    }

    #[inline]
    pub(super) fn address(self) -> Result<Address<'a>> {
        let start = self.span.address(0)?;
        let (index, len) = (self.index, self.span.len());
        if index >= len {
            return Err(Error::new(
                ErrorKind::OutOfBounds,
                format_args!("index {index} is out of bounds for {len} elements"),
            ));
        }
        Ok(Address { location: start.location.plus(index * size_of::<T>()), ..start })
    }

    #[inline]
    fn put_indirectly(self, value: T) -> Result<Handle<()>> {
        self.address().map_err(|error| error.during("put"))?;
        self.span.slice(self.index..).put_bytes(Bytes::of(&[value]), None)
    }

    /// The op that reads the element at `address`: a get, or `update` with its previous value.
    #[inline(always)]
    pub(super) fn reading(address: Address<'_>, update: Option<Update>) -> Op<'static> {
        match update {
            Some(update) => Op::Atomic { at: address.location, update, fetch: true },
            None => Op::Get { from: address.location, len: size_of::<T>() as u64 },
        }
    }

    #[inline]
    fn request<R: Send + 'static>(
        self,
        name: &'static str,
        update: Option<Update>,
        finish: impl Fn(T) -> R + Send + 'static,
    ) -> Handle<R> {
        let address = match self.address() {
            Ok(address) => address,
            Err(error) => return self.span.view.refused(name, error),
        };
        let mut in_flight = InFlight::new(vec![T::new_zeroed()]);
        in_flight.start(address, 0..1, |_| Self::reading(address, update));
        in_flight.into_handle(address.runtime, name, address.scope(), false, move |value| {
            finish(value[0])
        })
    }
}

macro_rules! update {
    ($name:ident, $fetch:ident, $op:ident, $verb:literal) => {
        #[doc = concat!($verb, " `operand` atomically.")]
        #[inline(always)]
        #[allow(clippy::should_implement_trait)]
        pub fn $name(self, operand: T) -> Result<Handle<()>> {
            self.update(stringify!($name), AtomicOp::$op, operand)
        }

        #[doc = concat!($verb, " `operand` atomically, and gives the previous value.")]
        #[inline(always)]
        #[must_use = "a handle holds the result"]
        pub fn $fetch(self, operand: T) -> Handle<T> {
            self.fetch(stringify!($fetch), Update::new(AtomicOp::$op, operand), |previous| previous)
        }
    };
}

impl<T: Atomic> At<'_, T> {
    /// Reads the element atomically.
    #[inline(always)]
    #[must_use = "a handle holds the result"]
    pub fn load(self) -> Handle<T> {
        self.fetch("load", Update::new(AtomicOp::Load, T::new_zeroed()), |value| value)
    }

    /// Writes the element atomically.
    #[inline(always)]
    pub fn store(self, value: T) -> Result<Handle<()>> {
        self.update("store", AtomicOp::Store, value)
    }

    /// Writes the element atomically, and gives the previous value.
    #[inline(always)]
    #[must_use = "a handle holds the result"]
    pub fn swap(self, value: T) -> Handle<T> {
        self.fetch("swap", Update::new(AtomicOp::Swap, value), |previous| previous)
    }

    /// Writes `new` if the element has the bits of `expected`. Gives `Ok(previous)`, or `Err(current)`.
    #[inline(always)]
    #[must_use = "a handle holds the result"]
    pub fn compare_exchange(self, expected: T, new: T) -> Handle<Result<T, T>> {
        let judge = move |seen: T| {
            if seen.to_operand() == expected.to_operand() { Ok(seen) } else { Err(seen) }
        };
        self.fetch("compare_exchange", Update::compare_exchange(expected, new), judge)
    }

    for_each_update!(update, arithmetic);

    #[inline(always)]
    pub(super) fn update(self, name: &'static str, op: AtomicOp, operand: T) -> Result<Handle<()>> {
        match self.direct() {
            Some(element) => {
                // In a loop of these, the miss then overlaps the earlier ops, which the atomic itself must wait for.
                // A prefetch for reading would share the line with its last writer, and the atomic would fetch it again.
                racy::prefetch_for_store(element.as_ptr().cast());
                // SAFETY: `direct` checked the bounds, and an atomic type is aligned to its size.
                unsafe { T::update(element.as_ptr(), op, operand, operand) }
            }
            None => {
                let Some(to) = self.remote() else {
                    return Err(out_of_line(move || self.out_of_bounds(name)));
                };
                return to.sent(to.update(op, operand), name);
            }
        }
        Ok(Handle::done(Ok(())))
    }

    /// The previous value, if there is a direct path.
    #[inline(always)]
    pub(super) fn fetch_directly(self, update: Update) -> Option<T> {
        let (operand, expected) =
            (T::from_operand(update.operand), T::from_operand(update.expected));
        // SAFETY: `direct` checked the bounds, and an atomic type is aligned to its size.
        Some(unsafe { T::fetch_update(self.direct()?.as_ptr(), update.op, operand, expected) })
    }

    #[inline(always)]
    fn fetch<R: Send + 'static>(
        self,
        name: &'static str,
        update: Update,
        finish: impl Fn(T) -> R + Send + 'static,
    ) -> Handle<R> {
        match self.for_reads().fetch_directly(update) {
            Some(previous) => Handle::done(Ok(finish(previous))),
            None => out_of_line(move || {
                match self.own_for_read().and_then(|_| self.fetch_directly(update)) {
                    Some(previous) => Handle::done(Ok(finish(previous))),
                    None => self.request(name, Some(update), finish),
                }
            }),
        }
    }
}

impl<T: Bitwise> At<'_, T> {
    for_each_update!(update, bitwise);
}

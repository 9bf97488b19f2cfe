//! Ops on many elements in one call: bulk, strided and all-PE forms.

use super::at::At;
use super::for_each_update;
use super::scope::Scope;
use crate::error::{Error, ErrorKind, Result};
use crate::memory::View;
use crate::runtime::{Handle, InFlight, zeroed};
use isomem_core::{Atomic, AtomicOp, Bitwise, Element, QuietScope, Update, racy};
use sealed::Sequence;
use std::{iter, slice};

/// How many elements ahead the cache is asked for.
const PREFETCH_DISTANCE: usize = 24;

/// Many elements, on any PEs: from [`View::at_each`], [`View::at_all`] or [`Span::step_by`](crate::Span::step_by).
///
/// Each op does what it does on an [`At`], to every element, with one handle for all. It first checks every
/// location, so a bad one fails the call with nothing written. It prefetches, and is faster than a loop.
///
/// The results are in the order of the locations. The ops themselves may take effect in any order.
///
/// ```
/// # isomem::threads(2, |world| {
/// let counts = world.alloc::<u32>(10)?;
/// let places = [(0, 3), (1, 9), (0, 3)];
/// counts.at_each(&places).add(&[1, 10, 100])?;
/// world.barrier()?;
/// assert_eq!(counts.at_each(&places).load().wait()?, [202, 20, 202]);
/// # Ok(()) }).unwrap();
/// ```
#[derive(Clone, Debug)]
#[must_use = "a location does nothing without an op"]
pub struct Each<'a, T: Element, L> {
    view: View<'a, T>,
    locations: L,
    usable: Result<()>,
}

/// The operands of an op on [`Each`]: one `T` for all elements, or one per element, as a reference to a slice,
/// array or `Vec`, or as `slice.iter().step_by(stride)`.
pub trait Values<T>: Sequence<T> {}

impl<T, V: Sequence<T>> Values<T> for V {}

mod sealed {
    pub trait Sequence<T> {
        /// How many there are, if they are one per element, and then the values.
        fn values(self) -> (Option<usize>, impl Iterator<Item = T>);
    }
}

impl<T: Element> Sequence<T> for T {
    #[inline(always)]
    fn values(self) -> (Option<usize>, impl Iterator<Item = T>) {
        (None, iter::repeat(self))
    }
}

macro_rules! one_each {
    ($([$($generics:tt)*] $ty:ty;)*) => {$(
        impl<T: Element, $($generics)*> Sequence<T> for $ty {
            #[inline(always)]
            fn values(self) -> (Option<usize>, impl Iterator<Item = T>) {
                (Some(self.len()), self.into_iter().copied())
            }
        }
    )*};
}

one_each! {
    [] &[T];
    [] &Vec<T>;
    [const N: usize] &[T; N];
    [] iter::StepBy<slice::Iter<'_, T>>;
}

impl<'a, T: Element, L: ExactSizeIterator<Item = (usize, usize)> + Clone> Each<'a, T, L> {
    pub(crate) fn new(view: View<'a, T>, locations: L, usable: Result<()>) -> Self {
        Self { view, locations, usable }
    }

    /// Writes the elements.
    pub fn put(self, values: impl Values<T>) -> Result<Handle<()>> {
        self.apply("put", values, At::put)
    }

    /// Reads the elements into a new `Vec`.
    #[must_use = "a handle holds the result"]
    pub fn get(self) -> Handle<Vec<T>> {
        // SAFETY: `direct` checked the bounds.
        let read = |at: At<'_, T>, _| Ok(unsafe { racy::read(at.direct().ok_or(None)?.as_ptr()) });
        self.collect("get", (None, iter::repeat(())), read)
    }

    /// Reads the elements into `places`, such as `&mut buffer` or `buffer.iter_mut().step_by(2)`, and blocks until it has.
    pub fn get_into<'b>(
        self,
        places: impl IntoIterator<Item = &'b mut T, IntoIter: ExactSizeIterator>,
    ) -> Result<()> {
        let places = places.into_iter();
        self.check(Some(places.len())).map_err(|error| error.during("get"))?;
        Scope::run(self.view.runtime(), |scope| {
            self.prefetched().zip(places).try_for_each(|(at, place)| scope.get(at, place))
        })
    }

    fn check(&self, values: Option<usize>) -> Result<()> {
        self.usable.clone()?;
        let locations = self.locations.len();
        if let Some(values) = values.filter(|&values| values != locations) {
            return Err(Error::new(
                ErrorKind::InvalidArgument,
                format_args!("{values} values do not match {locations} locations"),
            ));
        }
        let (pes, len) = (self.view.region.team.members.len(), self.view.len());
        let bad = self.locations.clone().find(|&(pe, index)| pe >= pes || index >= len);
        bad.map_or(Ok(()), |(pe, index)| self.view.at(pe, index).address().map(drop))
    }

    #[inline(always)]
    fn prefetched(&self) -> impl Iterator<Item = At<'a, T>> {
        let view = self.view;
        let prefetch = move |(pe, index): (usize, usize)| {
            racy::prefetch(
                view.direct(pe)
                    .map_or(std::ptr::null_mut(), std::ptr::NonNull::as_ptr)
                    .wrapping_add(index)
                    .cast(),
            );
        };
        let mut ahead = self.locations.clone();
        ahead.by_ref().take(PREFETCH_DISTANCE).for_each(prefetch);
        self.locations.clone().map(move |(pe, index)| {
            ahead.next().map(prefetch);
            view.at(pe, index)
        })
    }

    #[inline(always)]
    fn apply(
        self,
        name: &'static str,
        values: impl Values<T>,
        op: impl Fn(At<'a, T>, T) -> Result<Handle<()>>,
    ) -> Result<Handle<()>> {
        let (count, values) = values.values();
        self.check(count).map_err(|error| error.during(name))?;
        for (at, value) in self.prefetched().zip(values) {
            op(at, value)?;
        }
        Ok(self.view.handle(None))
    }

    /// Gathers a value from each element. `read` gives it by the direct path, or else says how to ask for it.
    #[inline(always)]
    fn collect<V>(
        self,
        name: &'static str,
        (count, operands): (Option<usize>, impl Iterator<Item = V>),
        read: impl Fn(At<'a, T>, V) -> Result<T, Option<Update>>,
    ) -> Handle<Vec<T>> {
        let start = || {
            self.check(count)?;
            let (mut in_flight, mut all_direct) =
                (InFlight::new(zeroed(self.locations.len())?), true);
            for (index, (at, operand)) in self.prefetched().zip(operands).enumerate() {
                match read(at, operand) {
                    Ok(value) => in_flight.set(index, value),
                    Err(update) => {
                        let address = at.address()?;
                        in_flight.start(address, index..index + 1, |_| {
                            At::<T>::reading(address, update)
                        });
                        all_direct = false;
                    }
                }
            }
            Ok((in_flight, all_direct))
        };
        let scope = QuietScope { context: Some(self.view.context), pe: None };
        match start() {
            Ok((in_flight, false)) => {
                in_flight.into_handle(self.view.runtime(), name, scope, false, |values| values)
            }
            Ok((mut in_flight, true)) => Handle::done(Ok(in_flight.take())),
            Err(error) => self.view.refused(name, error),
        }
    }
}

macro_rules! update {
    ($name:ident, $fetch:ident, $op:ident, $verb:literal) => {
        #[doc = concat!($verb, " an operand at each element, atomically.")]
        #[allow(clippy::should_implement_trait)]
        pub fn $name(self, operands: impl Values<T>) -> Result<Handle<()>> {
            self.apply(stringify!($name), operands, At::$name)
        }

        #[doc = concat!($verb, " an operand at each element, atomically, and gives the previous values.")]
        #[must_use = "a handle holds the result"]
        pub fn $fetch(self, operands: impl Values<T>) -> Handle<Vec<T>> {
            self.fetch(stringify!($fetch), AtomicOp::$op, operands)
        }
    };
}

impl<T: Atomic, L: ExactSizeIterator<Item = (usize, usize)> + Clone> Each<'_, T, L> {
    /// Reads each element atomically.
    #[must_use = "a handle holds the result"]
    pub fn load(self) -> Handle<Vec<T>> {
        self.fetch("load", AtomicOp::Load, T::new_zeroed())
    }

    /// Writes each element atomically.
    pub fn store(self, values: impl Values<T>) -> Result<Handle<()>> {
        self.apply("store", values, At::store)
    }

    /// Writes each element atomically, and gives the previous values.
    #[must_use = "a handle holds the result"]
    pub fn swap(self, values: impl Values<T>) -> Handle<Vec<T>> {
        self.fetch("swap", AtomicOp::Swap, values)
    }

    /// Writes each element that has the bits of its `expected`. Gives the values seen: where one is what was
    /// expected, the element was written.
    #[must_use = "a handle holds the result"]
    pub fn compare_exchange(self, expected: impl Values<T>, new: impl Values<T>) -> Handle<Vec<T>> {
        let ((expected_count, expected), (new_count, new)) = (expected.values(), new.values());
        let count = expected_count.filter(|&count| count != self.locations.len()).or(new_count);
        let updates =
            expected.zip(new).map(|(expected, new)| Update::compare_exchange(expected, new));
        self.collect("compare_exchange", (count, updates), Self::fetch_directly)
    }

    for_each_update!(update, arithmetic);

    #[inline(always)]
    fn fetch(self, name: &'static str, op: AtomicOp, operands: impl Values<T>) -> Handle<Vec<T>> {
        let (count, operands) = operands.values();
        self.collect(
            name,
            (count, operands.map(|operand| Update::new(op, operand))),
            Self::fetch_directly,
        )
    }

    #[inline(always)]
    fn fetch_directly(at: At<'_, T>, update: Update) -> Result<T, Option<Update>> {
        at.fetch_directly(update).ok_or(Some(update))
    }
}

impl<T: Bitwise, L: ExactSizeIterator<Item = (usize, usize)> + Clone> Each<'_, T, L> {
    for_each_update!(update, bitwise);
}

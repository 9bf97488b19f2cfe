//! Ops on many elements in one call: bulk, strided and all-PE forms.

use super::at::At;
use super::for_each_update;
use super::scope::Scope;
use super::values::Values;
use crate::error::{Error, ErrorKind, Result};
use crate::memory::View;
use crate::runtime::{Handle, InFlight, out_of_line, zeroed};
use isomem_core::{Atomic, AtomicOp, Bitwise, Element, QuietScope, Update, racy};
use std::iter;

/// How many elements ahead the cache is asked for.
const PREFETCH_DISTANCE: usize = 24;
/// Memory of up to this many bytes is likely to be in the cache, where a prefetch only costs time.
const CACHED: usize = 256 << 10;

/// Many elements, on any PEs: from [`View::at_each`], [`View::at_all`] or [`Span::step_by`](crate::Span::step_by).
///
/// Each op does what it does on an [`At`], to every element, with one handle for all. It first checks every
/// location, so a bad one fails the call with nothing written. Where the elements are not in the cache, it prefetches them.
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
    /// The PE and the stride, if the locations are strided from the start of the view, and so need no check.
    strided: Option<(usize, usize)>,
    usable: Result<()>,
}

impl<'a, T: Element, L: ExactSizeIterator<Item = (usize, usize)> + Clone> Each<'a, T, L> {
    /// # Safety
    /// `locations` and its clones give the same, as many as they say. With `strided`, each index lies in the view.
    #[inline(always)]
    pub(super) unsafe fn new(
        view: View<'a, T>,
        locations: L,
        strided: Option<(usize, usize)>,
        usable: Result<()>,
    ) -> Self {
        Self { view, locations, strided, usable }
    }

    /// Writes the elements.
    #[inline]
    pub fn put<K>(self, values: impl Values<T, K>) -> Result<Handle<()>> {
        // SAFETY: it is given the elements' addresses.
        let write = |at, value| unsafe { racy::write(at, value) };
        self.apply(
            "put",
            values,
            write,
            #[inline(always)]
            |at, value| at.put(value).map(drop),
        )
    }

    /// Reads the elements into a new `Vec`.
    #[inline]
    #[must_use = "a handle holds the result"]
    pub fn get(self) -> Handle<Vec<T>> {
        // SAFETY: it is given the elements' addresses.
        self.collect("get", Ok(iter::repeat(())), |at, ()| unsafe { racy::read(at) }, |()| None)
    }

    /// Reads the elements into `places`, such as `&mut buffer` or `buffer.iter_mut().step_by(2)`, and blocks until it has.
    #[inline]
    pub fn get_into<'b>(
        self,
        places: impl IntoIterator<Item = &'b mut T, IntoIter: ExactSizeIterator>,
    ) -> Result<()> {
        let places = places.into_iter();
        let places = if places.len() == self.locations.len() {
            Ok(places)
        } else {
            Err(places.len().to_string())
        };
        Scope::run(self.view.runtime(), |scope| {
            // SAFETY: it is given the elements' addresses.
            let read = |_, at: *mut T, place: &'b mut T| *place = unsafe { racy::read(at) };
            self.for_each(
                false,
                places,
                read,
                #[inline(always)]
                |_, at, place| scope.get(at, place),
            )
        })
        .map_err(|error| error.during("get"))
    }

    #[inline(always)]
    fn check(&self) -> Result<()> {
        self.usable.clone()?;
        let (pes, len) = (self.view.pes(), self.view.len());
        // The top bit is set just if a number is out of bounds. With no branch, the loop is vectorised.
        let excess =
            |number: usize, bound: usize| number | bound.wrapping_sub(number).wrapping_sub(1);
        let all = || {
            self.locations
                .clone()
                .fold(0, |all, (pe, index)| all | excess(pe, pes) | excess(index, len))
        };
        if self.strided.is_none() && all().cast_signed() < 0 {
            self.locations
                .clone()
                .try_for_each(|(pe, index)| self.view.at(pe, index).address().map(drop))?;
        }
        Ok(())
    }

    /// Checks everything, and then calls `direct` with each element's position and address, or `indirect` where it has none.
    ///
    /// Plain stores overlap their cache misses by themselves, and need no prefetch.
    ///
    /// The loops pass on only what fits a register. A location that goes through the stack stalls each op.
    #[inline(always)]
    fn for_each<V>(
        &self,
        only_stores: bool,
        values: Result<impl Iterator<Item = V>, String>,
        mut direct: impl FnMut(usize, *mut T, V),
        mut indirect: impl FnMut(usize, At<'a, T>, V) -> Result<()>,
    ) -> Result<()> {
        let (view, count) = (self.view, self.locations.len());
        self.check()?;
        let mut values = values.map_err(|found| mismatch(found, count))?;
        let mut next = |nth: usize| values.next().ok_or_else(|| mismatch(nth.to_string(), count));
        let is_cached = view.len().saturating_mul(size_of::<T>() * view.pes()) <= CACHED;
        if let Some((pe, stride)) = self.strided
            && let Some(first) = view.direct(pe)
        {
            let element = |nth: usize| first.as_ptr().wrapping_add(nth.wrapping_mul(stride));
            return unrolled(
                count,
                #[inline(always)]
                |nth| next(nth).map(|value| direct(nth, element(nth), value)),
            );
        }
        let base = |pe| view.direct(pe).map_or(std::ptr::null_mut(), std::ptr::NonNull::as_ptr);
        let prefetch = |(pe, index)| racy::prefetch(base(pe).wrapping_add(index).cast());
        if (is_cached || only_stores)
            && view.pes() <= count
            && (0..view.pes()).all(|pe| view.direct(pe).is_some())
        {
            for (nth, (pe, index)) in self.locations.clone().enumerate() {
                // SAFETY: the PE has been checked, and every PE has a direct path.
                let first = unsafe { view.direct(pe).unwrap_unchecked() };
                direct(nth, first.as_ptr().wrapping_add(index), next(nth)?);
            }
            return Ok(());
        }
        let mut ahead = self.locations.clone();
        ahead.by_ref().take(PREFETCH_DISTANCE).for_each(prefetch);
        for (nth, (pe, index)) in self.locations.clone().enumerate() {
            ahead.next().map(prefetch);
            match view.direct(pe) {
                Some(first) => direct(nth, first.as_ptr().wrapping_add(index), next(nth)?),
                None => indirect(nth, view.at(pe, index), next(nth)?)?,
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn apply<K>(
        self,
        name: &'static str,
        values: impl Values<T, K>,
        direct: impl Fn(*mut T, T),
        indirect: impl Fn(At<'a, T>, T) -> Result<()>,
    ) -> Result<Handle<()>> {
        let values = values.values(self.locations.len());
        self.for_each(
            name == "put",
            values,
            #[inline(always)]
            |_, at, value| direct(at, value),
            #[inline(always)]
            |_, at, value| indirect(at, value),
        )
        .map_err(|error| error.during(name))?;
        Ok(self.view.handle(None))
    }

    /// Gathers a value from each element. `read` gives it by the direct path, and `update` says how else to ask for it.
    #[inline(always)]
    fn collect<V>(
        self,
        name: &'static str,
        operands: Result<impl Iterator<Item = V>, String>,
        read: impl Fn(*mut T, V) -> T,
        update: impl Fn(V) -> Option<Update>,
    ) -> Handle<Vec<T>> {
        let (view, mut all_direct) = (self.view, true);
        let mut results = match zeroed::<T>(self.locations.len()) {
            Ok(results) => results,
            Err(error) => return view.refused(name, error),
        };
        let first = results.as_mut_ptr();
        let mut in_flight = InFlight::new(results);
        let started = self.for_each(
            false,
            operands,
            #[inline(always)]
            // SAFETY: there is a result for each position. They never move, and no op has this one.
            |nth, at, operand| unsafe { first.add(nth).write(read(at, operand)) },
            #[inline(always)]
            |nth, at, operand| {
                let Some(from) = at.remote() else {
                    return Err(out_of_line(move || at.out_of_bounds(name)));
                };
                let address = from.address();
                in_flight
                    .start(address, nth..nth + 1, |_| At::<T>::reading(address, update(operand)));
                all_direct = false;
                Ok(())
            },
        );
        let scope = QuietScope { context: Some(view.context), pe: None };
        match started {
            Ok(()) if all_direct => Handle::done(Ok(in_flight.take())),
            Ok(()) => in_flight.into_handle(view.runtime(), name, scope, false, |values| values),
            Err(error) => view.refused(name, error),
        }
    }
}

/// Calls `step` with each number up to `count`. The compiler does not unroll a loop that has assembly in it.
#[inline(always)]
fn unrolled(count: usize, mut step: impl FnMut(usize) -> Result<()>) -> Result<()> {
    let mut nth = 0;
    while count - nth >= 4 {
        step(nth)?;
        step(nth + 1)?;
        step(nth + 2)?;
        step(nth + 3)?;
        nth += 4;
    }
    (nth..count).try_for_each(step)
}

#[cold]
fn mismatch(values: String, locations: usize) -> Error {
    Error::new(
        ErrorKind::InvalidArgument,
        format_args!("{values} values do not match {locations} locations"),
    )
}

macro_rules! update {
    ($name:ident, $fetch:ident, $op:ident, $verb:literal) => {
        #[doc = concat!($verb, " an operand at each element, atomically.")]
        #[allow(clippy::should_implement_trait)]
        #[inline]
        pub fn $name<K>(self, operands: impl Values<T, K>) -> Result<Handle<()>> {
            self.update(stringify!($name), AtomicOp::$op, operands)
        }

        #[doc = concat!($verb, " an operand at each element, atomically, and gives the previous values.")]
        #[must_use = "a handle holds the result"]
        #[inline]
        pub fn $fetch<K>(self, operands: impl Values<T, K>) -> Handle<Vec<T>> {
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
    #[inline]
    pub fn store<K>(self, values: impl Values<T, K>) -> Result<Handle<()>> {
        self.update("store", AtomicOp::Store, values)
    }

    /// Writes each element atomically, and gives the previous values.
    #[must_use = "a handle holds the result"]
    pub fn swap<K>(self, values: impl Values<T, K>) -> Handle<Vec<T>> {
        self.fetch("swap", AtomicOp::Swap, values)
    }

    /// Writes each element that has the bits of its `expected`. Gives the values seen: where one is what was
    /// expected, the element was written.
    #[must_use = "a handle holds the result"]
    pub fn compare_exchange<K, J>(
        self,
        expected: impl Values<T, K>,
        new: impl Values<T, J>,
    ) -> Handle<Vec<T>> {
        let count = self.locations.len();
        let pairs =
            expected.values(count).and_then(|expected| Ok(expected.zip(new.values(count)?)));
        // SAFETY: it is given the elements' addresses, and an atomic type is aligned to its size.
        let exchange = |at, (expected, new)| unsafe {
            T::fetch_update(at, AtomicOp::CompareExchange, new, expected)
        };
        self.collect("compare_exchange", pairs, exchange, |(expected, new)| {
            Some(Update::compare_exchange(expected, new))
        })
    }

    for_each_update!(update, arithmetic);

    #[inline(always)]
    fn update<K>(
        self,
        name: &'static str,
        op: AtomicOp,
        operands: impl Values<T, K>,
    ) -> Result<Handle<()>> {
        // SAFETY: it is given the elements' addresses, and an atomic type is aligned to its size.
        self.apply(
            name,
            operands,
            #[inline(always)]
            move |at, operand| unsafe { T::update(at, op, operand, operand) },
            #[inline(always)]
            move |at, operand| at.update(name, op, operand).map(drop),
        )
    }

    #[inline(always)]
    fn fetch<K>(
        self,
        name: &'static str,
        op: AtomicOp,
        operands: impl Values<T, K>,
    ) -> Handle<Vec<T>> {
        let operands = operands.values(self.locations.len());
        // SAFETY: it is given the elements' addresses, and an atomic type is aligned to its size.
        self.collect(
            name,
            operands,
            #[inline(always)]
            move |at, operand| unsafe { T::fetch_update(at, op, operand, operand) },
            |operand| Some(Update::new(op, operand)),
        )
    }
}

impl<T: Bitwise, L: ExactSizeIterator<Item = (usize, usize)> + Clone> Each<'_, T, L> {
    for_each_update!(update, bitwise);
}

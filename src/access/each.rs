//! Ops on many elements in one call: bulk, strided and all-PE forms.

use super::at::At;
use super::for_each_update;
use super::scope::Scope;
use super::values::Values;
use crate::error::{Error, ErrorKind, Result};
use crate::memory::View;
use crate::runtime::{Handle, InFlight, out_of_line, zeroed};
use arrayvec::ArrayVec;
use isomem_core::{
    Atomic, AtomicOp, Bitwise, Bytes, Element, GroupItem, GroupKind, OpGroup, QuietScope, Update,
    Window, racy,
};
use std::iter;

/// How many elements ahead the cache is asked for.
const PREFETCH_DISTANCE: usize = 24;
/// How many ops go to the transport in one call.
const GROUP_LEN: usize = 64;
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
        if (1..=8).contains(&size_of::<T>()) {
            let word = |value: T| {
                let mut word = [0u64];
                Window::of(&mut word).write(Bytes::of(&[value]));
                word[0]
            };
            return self.apply("put", values, write, (GroupKind::Put(size_of::<T>() as u8), word));
        }
        let values = values.values(self.locations.len());
        self.for_each(
            true,
            values,
            |_, at, value| write(at, value),
            |_, at, value| at.put(value).map(drop),
        )
        .map_err(|error| error.during("put"))?;
        Ok(self.view.handle(None))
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
        if self.strided.is_none() && !are_within(self.locations.clone(), pes, len) {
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
        let is_cached = view.len().saturating_mul(size_of::<T>() * view.pes()) <= CACHED;
        if let Some((pe, stride)) = self.strided
            && let Some(first) = view.direct(pe)
        {
            let element = |nth: usize| first.as_ptr().wrapping_add(nth.wrapping_mul(stride));
            return unrolled(
                count,
                #[inline(always)]
                |nth| next(&mut values, nth, count).map(|value| direct(nth, element(nth), value)),
            );
        }
        // Where there is no direct path this asks for a line that is in the cache, since a null address would walk the page tables.
        let prefetch = |(pe, index)| {
            let element = view.direct(pe).map(|first| first.as_ptr().wrapping_add(index).cast());
            racy::prefetch(element.unwrap_or((&raw const count).cast_mut().cast()));
        };
        if (is_cached || only_stores)
            && view.pes() <= count
            && (0..view.pes()).all(|pe| view.direct(pe).is_some())
        {
            // SAFETY: the PEs have been checked, and every PE has a direct path.
            return unsafe { for_each_direct(view, self.locations.clone(), values, direct) };
        }
        let mut ahead = self.locations.clone();
        ahead.by_ref().take(PREFETCH_DISTANCE).for_each(prefetch);
        for (nth, (pe, index)) in self.locations.clone().enumerate() {
            ahead.next().map(prefetch);
            match view.direct(pe) {
                Some(first) => {
                    direct(nth, first.as_ptr().wrapping_add(index), next(&mut values, nth, count)?)
                }
                None => indirect(nth, view.at(pe, index), next(&mut values, nth, count)?)?,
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
        (kind, word): (GroupKind, impl Fn(T) -> u64),
    ) -> Result<Handle<()>> {
        let (view, values) = (self.view, values.values(self.locations.len()));
        let mut items = ArrayVec::<GroupItem, GROUP_LEN>::new();
        let send = |items: &[GroupItem]| {
            let group = OpGroup { kind, segment: view.region.start.segment, items };
            view.runtime().inject_all(view.context, group)
        };
        self.for_each(
            name == "put",
            values,
            #[inline(always)]
            |_, at, value| direct(at, value),
            #[inline(always)]
            |_, at, value| {
                let Some(to) = at.remote() else {
                    return Err(out_of_line(move || at.out_of_bounds(name)));
                };
                if items.is_full() {
                    send(&items)?;
                    items.clear();
                }
                items.push(GroupItem { pe: to.pe, offset: to.offset as u64, value: word(value) });
                Ok(())
            },
        )
        .and_then(|()| send(&items))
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

#[inline(always)]
fn next<V>(values: &mut impl Iterator<Item = V>, nth: usize, count: usize) -> Result<V> {
    values.next().ok_or_else(|| mismatch(nth.to_string(), count))
}

/// It is a function of its own so that its loop has all the registers. One more store for each element would halve its speed.
///
/// # Safety
/// Every PE of `locations` is in the view, and has a direct path.
#[inline(never)]
unsafe fn for_each_direct<T: Element, V>(
    view: View<'_, T>,
    locations: impl ExactSizeIterator<Item = (usize, usize)>,
    values: impl Iterator<Item = V>,
    mut direct: impl FnMut(usize, *mut T, V),
) -> Result<()> {
    let (count, mut done) = (locations.len(), 0);
    for ((pe, index), value) in locations.zip(values) {
        // SAFETY: the caller's promise.
        let first = unsafe { view.direct(pe).unwrap_unchecked() };
        direct(done, first.as_ptr().wrapping_add(index), value);
        done += 1;
    }
    if done == count { Ok(()) } else { Err(mismatch(done.to_string(), count)) }
}

/// Whether every PE is below `pes`, and every index below `len`.
#[inline(always)]
fn are_within(locations: impl Iterator<Item = (usize, usize)>, pes: usize, len: usize) -> bool {
    #[inline(always)]
    fn check(locations: impl Iterator<Item = (usize, usize)>, pes: usize, len: usize) -> bool {
        // The top bit is set just if a number is out of bounds. With no branch, the loop is vectorised.
        let excess =
            |number: usize, bound: usize| number | bound.wrapping_sub(number).wrapping_sub(1);
        locations
            .fold(0, |all, (pe, index)| all | excess(pe, pes) | excess(index, len))
            .cast_signed()
            >= 0
    }
    #[cfg(target_arch = "x86_64")]
    {
        #[target_feature(enable = "avx2")]
        fn with_avx2(
            locations: impl Iterator<Item = (usize, usize)>,
            pes: usize,
            len: usize,
        ) -> bool {
            check(locations, pes, len)
        }
        if std::arch::is_x86_feature_detected!("avx2") {
            // SAFETY: just detected.
            return unsafe { with_avx2(locations, pes, len) };
        }
    }
    check(locations, pes, len)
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
            (GroupKind::Atomic(T::TYPE, op), T::to_operand),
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

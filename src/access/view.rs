//! Where every op starts: choosing a place in a [`View`] or a [`Shared`] region.

use super::at::At;
use super::each::Each;
use super::span::Span;
use crate::error::Result;
use crate::memory::buffer::Source;
use crate::memory::{Shared, View};
use crate::runtime::Handle;
use crate::team::Context;
use isomem_core::Element;
use std::ops::RangeBounds;

impl<'a, T: Element> View<'a, T> {
    /// One element on one PE. An op on it fails if either is out of bounds.
    #[inline(always)]
    pub fn at(self, pe: usize, index: usize) -> At<'a, T> {
        self.on(pe).at(index)
    }

    /// All elements on one PE. An op on them fails if the PE is out of bounds.
    #[inline(always)]
    pub fn on(self, pe: usize) -> Span<'a, T> {
        Span::new(self, pe)
    }

    /// All elements on this PE.
    #[inline(always)]
    pub fn mine(self) -> Span<'a, T> {
        self.on(self.region.team.rank)
    }

    /// The element at `index` on every PE, this one included.
    pub fn at_all(
        self,
        index: usize,
    ) -> Each<'a, T, impl ExactSizeIterator<Item = (usize, usize)> + Clone + use<T>> {
        // SAFETY: a range is such an iterator.
        unsafe { Each::new(self, (0..self.pes()).map(move |pe| (pe, index)), None, Ok(())) }
    }

    /// The elements at some `(pe, index)` locations, which may repeat.
    #[inline]
    pub fn at_each(
        self,
        locations: &'a [(usize, usize)],
    ) -> Each<'a, T, impl ExactSizeIterator<Item = (usize, usize)> + Clone + use<'a, T>> {
        // SAFETY: the locations cannot change while they are borrowed.
        unsafe { Each::new(self, locations.iter().copied(), None, Ok(())) }
    }

    /// Writes `data` to the start of the view on every PE, this one included. See [`Span::put`].
    pub fn put_all(self, data: impl Source<Item = T>) -> Result<Handle<()>> {
        let (data, pes, me) = (data.read().memory, self.pes(), self.region.team.rank);
        // This PE comes last, in case the data lies in the view itself.
        (1..=pes).try_for_each(|distance| {
            self.on((me + distance) % pes).put_bytes(data, None).map(drop)
        })?;
        Ok(self.handle(None))
    }

    /// The same view, with its ops on `context`. They fail if that belongs to another job.
    #[inline(always)]
    pub fn via(self, context: &'a Context) -> Self {
        self.with_context(context.team().runtime(), context.id)
    }
}

macro_rules! as_in_view {
    ($(fn $name:ident $(<$($lifetime:lifetime)? $($generic:ident: $bound:ident)?>)? ($($argument:ident: $ty:ty),*) -> $output:ty;)*) => {
        impl<T: Element> Shared<T> {$(
            #[doc = concat!("See [`View::", stringify!($name), "`].")]
            #[inline(always)]
            pub fn $name $(<$($lifetime)? $($generic: $bound)?>)? (& $($($lifetime)?)? self, $($argument: $ty),*) -> $output {
                self.view().$name($($argument),*)
            }
        )*}
    };
}

as_in_view! {
    fn len() -> usize;
    fn is_empty() -> bool;
    fn at(pe: usize, index: usize) -> At<'_, T>;
    fn on(pe: usize) -> Span<'_, T>;
    fn mine() -> Span<'_, T>;
    fn at_all(index: usize) -> Each<'_, T, impl ExactSizeIterator<Item = (usize, usize)> + Clone + use<T>>;
    fn at_each<'a>(locations: &'a [(usize, usize)]) -> Each<'a, T, impl ExactSizeIterator<Item = (usize, usize)> + Clone + use<'a, T>>;
    fn put_all(data: impl Source<Item = T>) -> Result<Handle<()>>;
    fn slice(range: impl RangeBounds<usize>) -> Result<View<'_, T>>;
    fn cast<U: Element>() -> Result<View<'_, U>>;
    fn via<'a>(context: &'a Context) -> View<'a, T>;
    fn quiet() -> Result<()>;
    fn as_ptr() -> *mut T;
    fn direct_ptr(pe: usize) -> Option<*mut T>;
    fn contains(address: *const T) -> bool;
}

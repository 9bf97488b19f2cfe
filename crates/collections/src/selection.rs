//! Ops on many elements of an [`Array`].

use crate::Array;
use isomem::{Atomic, Bitwise, Element, Error, ErrorKind, Handle, Result, Shared, Span, Values};
use std::iter::StepBy;
use std::ops::Range;

/// Some elements of an array, from [`Array::at_each`]. Each op is that of [`isomem::Each`].
#[must_use = "a location does nothing without an op"]
pub struct Elements<'a, T> {
    pub(crate) region: &'a Shared<T>,
    pub(crate) places: Vec<(usize, usize)>,
}

macro_rules! as_in_each {
    ($($name:ident($($values:ident: $kind:ident),*) -> $output:ty;)*) => {$(
        #[doc = concat!("See [`isomem::Each::", stringify!($name), "`].")]
        #[inline]
        pub fn $name<$($kind),*>(&self, $($values: impl Values<T, $kind>),*) -> $output {
            self.region.at_each(&self.places).$name($($values),*)
        }
    )*};
    ($($plain:ident $fetching:ident),*) => {
        as_in_each! {$($plain(operands: K) -> Result<Handle<()>>; $fetching(operands: K) -> Handle<Vec<T>>;)*}
    };
}

impl<T: Element> Elements<'_, T> {
    as_in_each! {
        put(values: K) -> Result<Handle<()>>;
        get() -> Handle<Vec<T>>;
    }
}

impl<T: Atomic> Elements<'_, T> {
    as_in_each! {
        load() -> Handle<Vec<T>>;
        compare_exchange(expected: K, new: J) -> Handle<Vec<T>>;
    }
    as_in_each!(store swap, add fetch_add, sub fetch_sub, mul fetch_mul, min fetch_min, max fetch_max);
}

impl<T: Bitwise> Elements<'_, T> {
    as_in_each!(and fetch_and, or fetch_or, xor fetch_xor);
}

/// A range of an array, from [`Array::slice`]. A write is complete by the next quiet or barrier.
#[must_use = "a location does nothing without an op"]
pub struct Slice<'a, T> {
    pub(crate) array: &'a Array<T>,
    pub(crate) range: Range<usize>,
}

impl<'a, T: Element> Slice<'a, T> {
    /// Each member's piece, with the positions in the range that it stands for.
    fn pieces(&self) -> impl Iterator<Item = (Span<'a, T>, StepBy<Range<usize>>)> {
        let (Array { region, indices, .. }, range) = (self.array, &self.range);
        let owners = if range.is_empty() { 0..0 } else { indices.owners(range) };
        owners.filter_map(move |pe| {
            let own = indices.within(pe, range.clone());
            let (first, len) = (own.clone().next()?, own.len());
            let (start, step) =
                (indices.locate(first).1, own.clone().nth(1).map_or(1, |second| second - first));
            let position = first - range.start;
            Some((
                region.on(pe).slice(start..start + len),
                (position..position + (len - 1) * step + 1).step_by(step),
            ))
        })
    }

    /// Reads the range, and blocks until it has.
    pub fn get(&self) -> Result<Vec<T>> {
        let mut values = vec![T::new_zeroed(); self.range.len()];
        let started =
            Vec::from_iter(self.pieces().map(|(span, positions)| (span.get(), positions)));
        for (piece, positions) in started {
            positions.zip(piece.wait()?).for_each(|(position, value)| values[position] = value);
        }
        Ok(values)
    }

    /// Writes `values`, of which there are as many as elements.
    pub fn put(&self, values: &[T]) -> Result<()> {
        self.write(values, |span, piece| span.put(piece))
    }

    fn write(
        &self,
        values: &[T],
        op: impl Fn(Span<'a, T>, &[T]) -> Result<Handle<()>>,
    ) -> Result<()> {
        let (found, wanted) = (values.len(), self.range.len());
        if found != wanted {
            return Err(Error::new(
                ErrorKind::InvalidArgument,
                format_args!("{found} values do not match {wanted} elements"),
            ));
        }
        self.pieces().try_for_each(|(span, positions)| {
            let (first, last) =
                (positions.clone().next().unwrap_or(0), positions.clone().next_back().unwrap_or(0));
            if last - first + 1 == span.len() {
                return op(span, &values[first..=last]).map(drop);
            }
            op(span, &Vec::from_iter(positions.map(|position| values[position]))).map(drop)
        })
    }
}

macro_rules! as_in_span {
    ($($name:ident),*) => {$(
        #[doc = concat!("[`Span::", stringify!($name), "`], with as many operands as elements.")]
        pub fn $name(&self, operands: &[T]) -> Result<()> {
            self.write(operands, |span, piece| span.$name(piece))
        }
    )*};
}

impl<T: Atomic> Slice<'_, T> {
    as_in_span!(store, add, sub, mul, min, max);
}

impl<T: Bitwise> Slice<'_, T> {
    as_in_span!(and, or, xor);
}

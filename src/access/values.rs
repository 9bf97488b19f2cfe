//! The operands of ops on many elements.

use isomem_core::Element;
use sealed::{Item, Many, One, Sequence};
use std::iter;

/// The operands of an op on [`Each`](crate::Each): one `T` for all elements, or anything that iterates over one `T` or `&T`
/// for each element. An iterator that says it has no end, such as `0..`, gives as many as are needed.
///
/// `Kind` tells the two apart, and is always inferred.
#[diagnostic::on_unimplemented(message = "`{Self}` is neither a `{T}` nor an iterator over them")]
pub trait Values<T, Kind>: Sequence<T, Kind> {}

impl<T, Kind, V: Sequence<T, Kind>> Values<T, Kind> for V {}

mod sealed {
    pub struct One;
    pub struct Many<Kind>(Kind);

    pub trait Sequence<T, Kind> {
        const IS_ONE: bool = false;

        /// At least `count` values, or else words for how many there are.
        fn values(self, count: usize) -> Result<impl Iterator<Item = T>, String>;
    }

    pub trait Item<T, Kind> {
        fn value(self) -> T;
    }
}

impl<T: Element> Item<T, One> for T {
    #[inline(always)]
    fn value(self) -> T {
        self
    }
}

impl<T: Element> Item<T, &One> for &T {
    #[inline(always)]
    fn value(self) -> T {
        *self
    }
}

impl<T: Element> Sequence<T, One> for T {
    const IS_ONE: bool = true;

    #[inline(always)]
    fn values(self, _: usize) -> Result<impl Iterator<Item = T>, String> {
        Ok(iter::repeat(self))
    }
}

impl<T: Element, Kind, I: IntoIterator<Item: Item<T, Kind>>> Sequence<T, Many<Kind>> for I {
    #[inline(always)]
    fn values(self, count: usize) -> Result<impl Iterator<Item = T>, String> {
        let (mut values, mut counted) = (self.into_iter().map(Item::value), Vec::new());
        let found = match values.size_hint() {
            (usize::MAX, None) => count,
            (least, Some(most)) if least == most => least,
            // Only running it tells its length, which must be known before anything is written.
            _ => {
                counted.extend(values.by_ref().take(count));
                if counted.len() == count && values.next().is_some() {
                    return Err(format!("over {count}"));
                }
                counted.len()
            }
        };
        if found == count {
            Ok(Counted(counted.into_iter(), values))
        } else {
            Err(found.to_string())
        }
    }
}

/// Like `Chain`, but the compiler sees that the first is empty where the length was known.
struct Counted<T, I>(std::vec::IntoIter<T>, I);

impl<T, I: Iterator<Item = T>> Iterator for Counted<T, I> {
    type Item = T;

    #[inline(always)]
    fn next(&mut self) -> Option<T> {
        self.0.next().or_else(|| self.1.next())
    }
}

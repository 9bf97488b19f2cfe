//! Waits and tests on this PE's own words.

use super::at::At;
use super::span::Span;
use super::values::Values;
use super::words::{Words, WordsView};
use crate::error::{Error, ErrorKind, Result};
use crate::memory::Region;
use crate::runtime::{self, Handle, Site, out_of_line};
use isomem_core::{Atomic, Compare};
use std::sync::Arc;

impl<T: Atomic> At<'_, T> {
    /// Waits until this word of this PE compares so with `value`, and gives what it then holds.
    ///
    /// The wait polls, since only a signal wakes it. It fails once a member of the region's team has died or failed,
    /// until a [`shrink`](crate::Team::shrink) has left that member out.
    ///
    /// It acquires: what was written before that store or signal is then visible. Another PE's word is
    /// [`InvalidArgument`](crate::ErrorKind::InvalidArgument).
    #[inline(always)]
    #[must_use = "a wait ends when its handle is dropped"]
    #[track_caller]
    pub fn until(self, compare: Compare, value: T) -> Handle<T> {
        match self.word() {
            Ok(word) => {
                let region = self.span.view.region;
                let about = (Site::here(), Some(runtime::Condition::new(compare, value)));
                word.wait(
                    region,
                    region.team.runtime.config.tuning.spins,
                    about,
                    looking_for(compare, value),
                )
            }
            Err(error) => Handle::done(Err(error.during("wait"))),
        }
    }

    /// Whether this word of this PE compares so with `value` now.
    #[inline(always)]
    pub fn test(self, compare: Compare, value: T) -> Result<bool> {
        let word = self.word().map_err(|error| error.during("test"))?;
        Ok(word.test(self.span.view.region, looking_for(compare, value))?.is_some())
    }

    #[inline(always)]
    fn word(self) -> Result<Words> {
        let words = Words::of(self.span)?;
        if self.index >= words.len {
            out_of_line(move || self.address())?;
        }
        Ok(words.only::<T>(self.index))
    }
}

#[inline(always)]
fn looking_for<T: Atomic>(compare: Compare, value: T) -> impl Fn(WordsView<'_, T>) -> Option<T> {
    move |view| Some(view.load(0)).filter(|&word| compare.holds(word, value))
}

/// A condition on many of this PE's words, from [`Span::watch`].
///
/// The waits poll, and fail as [`At::until`] does. With no word to watch, they end at once.
/// They acquire too.
///
/// ```
/// # use isomem::Compare;
/// # isomem::threads(3, |world| {
/// let arrived = world.alloc::<u64>(world.size())?;
/// arrived.at_all(world.pe()).store(1)?;
/// arrived.mine().watch(Compare::Eq, 1).until_all().wait()?;
/// assert_eq!(arrived.mine().watch(Compare::Eq, 1).test_some()?, [0, 1, 2]);
/// # Ok(()) }).unwrap();
/// ```
#[must_use = "a condition does nothing until it is waited for or tested"]
pub struct Watch<'a, T: Atomic> {
    region: &'a Arc<Region>,
    condition: Result<Condition<T>>,
}

struct Condition<T> {
    words: Words,
    compare: Compare,
    /// One for all words, or one each.
    values: Vec<T>,
    /// Empty if none is.
    skipped: Vec<bool>,
}

impl<T: Atomic> Condition<T> {
    fn watched(&self, from: usize) -> impl Iterator<Item = usize> {
        (from..self.words.len).filter(|&index| self.skipped.get(index) != Some(&true))
    }

    fn holds(&self, view: WordsView<'_, T>, index: usize) -> bool {
        self.compare.holds(view.load(index), self.values[index.min(self.values.len() - 1)])
    }

    /// A word that has been seen to hold is not looked at again.
    fn all(self) -> impl FnMut(WordsView<'_, T>) -> Option<()> {
        let mut next = 0;
        move |view| match self.watched(next).find(|&index| !self.holds(view, index)) {
            Some(lagging) => {
                next = lagging;
                None
            }
            None => Some(()),
        }
    }

    fn any(self) -> impl FnMut(WordsView<'_, T>) -> Option<Option<usize>> {
        let idle = self.watched(0).next().is_none();
        move |view| {
            Some(self.watched(0).find(|&index| self.holds(view, index)))
                .filter(|found| idle || found.is_some())
        }
    }

    fn some(self) -> impl FnMut(WordsView<'_, T>) -> Option<Vec<usize>> {
        let idle = self.watched(0).next().is_none();
        move |view| {
            let found: Vec<usize> =
                self.watched(0).filter(|&index| self.holds(view, index)).collect();
            (idle || !found.is_empty()).then_some(found)
        }
    }
}

fn mismatch(what: &str, count: impl std::fmt::Display, words: Words) -> Error {
    Error::new(
        ErrorKind::InvalidArgument,
        format_args!("{count} {what} do not match {} words", words.len),
    )
}

impl<'a, T: Atomic> Span<'a, T> {
    /// Compares each of these words of this PE with one value, or with a value of its own.
    pub fn watch<K, V: Values<T, K>>(self, compare: Compare, values: V) -> Watch<'a, T> {
        let condition = Words::of(self).and_then(|words| {
            let kept = if V::IS_ONE { 1 } else { words.len };
            let values = values.values(kept).map_err(|count| mismatch("values", count, words))?;
            let values = Vec::from_iter(values.take(kept));
            if values.len() != kept {
                return Err(mismatch("values", values.len(), words));
            }
            Ok(Condition { words, compare, values, skipped: Vec::new() })
        });
        Watch { region: self.view.region, condition }
    }
}

impl<T: Atomic> Watch<'_, T> {
    /// Leaves out the words for which `skipped` is true.
    pub fn skipping(self, skipped: &[bool]) -> Self {
        let condition = self.condition.and_then(|condition| {
            if skipped.len() != condition.words.len {
                return Err(mismatch("flags", skipped.len(), condition.words));
            }
            Ok(Condition { skipped: skipped.to_vec(), ..condition })
        });
        Self { condition, ..self }
    }

    /// Waits until the condition has held for every word.
    #[must_use = "a wait ends when its handle is dropped"]
    #[track_caller]
    pub fn until_all(self) -> Handle<()> {
        self.wait(Condition::all)
    }

    /// Waits until it holds for a word, and gives the first such index, or `None` if no word is watched.
    #[must_use = "a wait ends when its handle is dropped"]
    #[track_caller]
    pub fn until_any(self) -> Handle<Option<usize>> {
        self.wait(Condition::any)
    }

    /// Waits until it holds for a word, and gives all such indices.
    #[must_use = "a wait ends when its handle is dropped"]
    #[track_caller]
    pub fn until_some(self) -> Handle<Vec<usize>> {
        self.wait(Condition::some)
    }

    /// Whether it holds for every word now.
    pub fn test_all(self) -> Result<bool> {
        Ok(self.test(Condition::all)?.is_some())
    }

    /// The first index for which it holds now.
    pub fn test_any(self) -> Result<Option<usize>> {
        Ok(self.test(Condition::any)?.flatten())
    }

    /// All indices for which it holds now.
    pub fn test_some(self) -> Result<Vec<usize>> {
        Ok(self.test(Condition::some)?.unwrap_or_default())
    }

    #[track_caller]
    fn wait<R: Send + 'static, F: FnMut(WordsView<'_, T>) -> Option<R> + Send + 'static>(
        self,
        look: impl FnOnce(Condition<T>) -> F,
    ) -> Handle<R> {
        match self.condition {
            // Many words take long to look at, so there is no spinning before the handle exists.
            Ok(condition) => {
                condition.words.wait(self.region, 0, (Site::here(), None), look(condition))
            }
            Err(error) => Handle::done(Err(error.during("wait"))),
        }
    }

    fn test<R, F: FnMut(WordsView<'_, T>) -> Option<R>>(
        self,
        look: impl FnOnce(Condition<T>) -> F,
    ) -> Result<Option<R>> {
        let condition = self.condition.map_err(|error| error.during("test"))?;
        condition.words.test(self.region, look(condition))
    }
}

//! The ids of a PE's contexts, and the timeout of each.

use super::{lock, out_of_line};
use isomem_core::ContextId;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

/// Keeps ids small, since transports hold state for each.
#[derive(Default)]
pub(crate) struct ContextIds {
    ids: Mutex<Ids>,
    /// Spares ops the lock until some context has a timeout.
    any_timeout: AtomicBool,
}

#[derive(Default)]
struct Ids {
    /// One for each id that was ever made.
    timeouts: Vec<Option<Duration>>,
    free: Vec<ContextId>,
}

impl ContextIds {
    const FIRST: u32 = ContextId::DEFAULT.0 + 1;

    pub(crate) fn take(&self, timeout: Option<Duration>) -> ContextId {
        let Ids { timeouts, free } = &mut *lock(&self.ids);
        let id = free.pop().unwrap_or_else(|| {
            timeouts.push(None);
            ContextId(Self::FIRST + timeouts.len() as u32 - 1)
        });
        timeouts[(id.0 - Self::FIRST) as usize] = timeout;
        self.any_timeout.fetch_or(timeout.is_some(), Ordering::Relaxed);
        id
    }

    pub(crate) fn give_back(&self, id: ContextId) {
        lock(&self.ids).free.push(id);
    }

    #[inline]
    pub(crate) fn timeout(&self, id: ContextId) -> Option<Duration> {
        let index =
            id.0.checked_sub(Self::FIRST).filter(|_| self.any_timeout.load(Ordering::Relaxed))?;
        out_of_line(|| *lock(&self.ids).timeouts.get(index as usize)?)
    }
}

//! How long the calling thread is willing to wait, as it said with `shmemx_set_timeout`.

use crate::argument::refuse;
use isomem::{Handle, Result, Team};
use std::borrow::Cow;
use std::cell::Cell;
use std::time::Duration;

thread_local! {
    static TIMEOUT: Cell<Option<Duration>> = const { Cell::new(None) };
}

pub fn set(seconds: f64) -> Result<()> {
    if seconds.is_nan() || seconds < 0.0 {
        return Err(refuse!(InvalidArgument, "{seconds} seconds is no timeout"));
    }
    TIMEOUT.set(Duration::try_from_secs_f64(seconds).ok().filter(|_| seconds > 0.0));
    Ok(())
}

#[inline]
pub fn timeout() -> Option<Duration> {
    TIMEOUT.get()
}

/// Waits for `handle`, for as long as this thread is willing to.
#[inline(always)]
pub fn wait<T: Send>(mut handle: Handle<T>) -> Result<T> {
    match (!handle.is_done()).then(timeout).flatten() {
        Some(timeout) => handle.wait_timeout(timeout),
        None => handle.wait(),
    }
}

/// `team` with this thread's timeout.
#[inline(always)]
pub fn with_timeout(team: &Team) -> Cow<'_, Team> {
    let Some(timeout) = timeout() else { return Cow::Borrowed(team) };
    std::hint::cold_path();
    Cow::Owned(team.with_timeout(timeout))
}

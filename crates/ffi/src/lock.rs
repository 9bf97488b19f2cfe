//! Locks: a first-come, first-served queue in which each PE waits on its own memory.
//!
//! A lock's `long` is two words. The *tail*, on the lock's home PE, names the last PE in the queue. The *node*, on
//! every PE, names its successor and says whether it holds the lock. PEs are counted from 1, so all is 0 at rest.

use crate::argument::refuse;
use crate::atomic::{self, Change, by, exchange, load};
use crate::context::{self, ContextHandle};
use crate::job::job;
use crate::wait::words;
use isomem::raw::AtomicOp::{And, Or, Swap};
use isomem::{Compare, Error, Result};
use std::ffi::{c_int, c_long};

/// The sign bit of a node.
const HELD: i32 = i32::MIN;

struct Lock {
    tail: *const i32,
    node: *const i32,
    home: c_int,
    me: c_int,
}

fn apply(word: *const i32, change: Change<i32>, pe: c_int) -> Result<i32> {
    atomic::fetch(ContextHandle::DEFAULT, word, change, pe)
}

impl Lock {
    fn at(lock: *mut c_long) -> Result<Self> {
        let job = job()?;
        let index = job.locate_word(lock)?.offset as usize / size_of::<c_long>();
        let (tail, home) = (lock.cast_const().cast::<i32>(), index % job.world.size());
        Ok(Self {
            tail,
            node: tail.wrapping_add(1),
            home: home as c_int,
            me: job.world.pe() as c_int,
        })
    }

    fn node(&self, change: Change<i32>) -> Result<i32> {
        apply(self.node, change, self.me)
    }

    /// Waits for the PE `ahead` to hand the lock over. There is no timeout: a PE cannot leave the middle of the queue.
    fn queue_behind(&self, ahead: c_int) -> Result<()> {
        apply(self.node, by(Or, self.me + 1), ahead)?;
        let is_granted = || Ok(self.node(load())? & HELD != 0);
        let (job, lock) = (job()?, job()?.locate_word(self.tail)?);
        job.memory.wait_for_lock(lock, ahead as usize, is_granted).map_err(|cause| {
            let place = format_args!("behind PE {ahead} for the lock at {:p}", self.tail);
            Error::new(cause.kind(), format_args!("waiting {place}: {cause}"))
        })
    }

    /// The next PE, which has taken the tail and is about to name itself here. The node is left at rest.
    fn take_successor(&self) -> Result<c_int> {
        words(self.node, 1)?.at(0).until(Compare::Ne, 0).wait()?;
        Ok(self.node(by(Swap, 0))? - 1)
    }
}

pub fn set(address: *mut c_long) -> Result<()> {
    let lock = Lock::at(address)?;
    if lock.node(load())? != 0 {
        return Err(refuse!(
            InvalidArgument,
            "this PE holds the lock at {address:p} already, or the lock did not start as 0"
        ));
    }
    match apply(lock.tail, by(Swap, lock.me + 1), lock.home)? {
        0 => lock.node(by(Or, HELD)).map(drop),
        tail if (1..=job()?.world.size()).contains(&(tail as usize)) => lock.queue_behind(tail - 1),
        _ => Err(refuse!(InvalidArgument, "the lock at {address:p} did not start as 0")),
    }
}

/// Whether this PE got the lock.
pub fn test(address: *mut c_long) -> Result<bool> {
    let lock = Lock::at(address)?;
    let was_free = apply(lock.tail, exchange(0, lock.me + 1), lock.home)? == 0;
    if was_free {
        lock.node(by(Or, HELD))?;
    } else {
        job()?.memory.pause_if_oversubscribed();
    }
    Ok(was_free)
}

pub fn clear(address: *mut c_long) -> Result<()> {
    let lock = Lock::at(address)?;
    context::quiet(ContextHandle::DEFAULT)?;
    let node = lock.node(by(And, !HELD))?;
    if node & HELD == 0 {
        return Err(refuse!(InvalidArgument, "this PE does not hold the lock at {address:p}"));
    }
    if node == HELD && apply(lock.tail, exchange(lock.me + 1, 0), lock.home)? == lock.me + 1 {
        return Ok(());
    }
    let successor = lock.take_successor()?;
    apply(lock.node, by(Or, HELD), successor)
        .and_then(|_| atomic::wake(ContextHandle::DEFAULT, successor))
}

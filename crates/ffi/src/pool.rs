//! The objects behind handles. They are emptied and used again but never freed, so a stale handle is safe to read.

use crate::locked;
use std::collections::{BTreeSet, VecDeque};
use std::marker::PhantomData;
use std::ptr::with_exposed_provenance_mut;
use std::sync::Mutex;

/// How many emptied objects wait before the oldest is used again. From then on its stale handles go unnoticed.
const REUSE_DELAY: usize = 64;

pub struct Pool<T>(Mutex<Addresses>, PhantomData<fn(T)>);

struct Addresses {
    live: BTreeSet<usize>,
    spare: VecDeque<usize>,
}

impl<T: Default> Pool<T> {
    pub const fn new() -> Self {
        Self(Mutex::new(Addresses { live: BTreeSet::new(), spare: VecDeque::new() }), PhantomData)
    }

    pub fn add(&self, value: T) -> *mut T {
        let mut pool = locked(&self.0);
        let spare = if pool.spare.len() > REUSE_DELAY { pool.spare.pop_front() } else { None };
        let object =
            spare.map_or_else(|| Box::into_raw(Box::default()), with_exposed_provenance_mut);
        // SAFETY: the object is an empty `T`, to which nobody has a valid handle.
        unsafe { *object = value };
        pool.live.insert(object.expose_provenance());
        object
    }

    /// Empties `object`, if it is live.
    ///
    /// # Safety
    /// No other thread uses it.
    pub unsafe fn remove(&self, object: *mut T) {
        let mut pool = locked(&self.0);
        if pool.live.remove(&object.addr()) {
            // SAFETY: it came from `add`, and the caller has it alone.
            unsafe { *object = T::default() };
            pool.spare.push_back(object.addr());
        }
    }

    /// # Safety
    /// No other thread uses any of the objects.
    pub unsafe fn clear(&self) {
        let live = locked(&self.0).live.clone();
        // SAFETY: the caller's promise.
        live.into_iter()
            .for_each(|address| unsafe { self.remove(with_exposed_provenance_mut(address)) });
    }
}

//! Names for runtimes. The handle of an injected op holds one, because counting a reference would
//! take as long as the op.

use super::{Runtime, lock};
use std::collections::HashMap;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, LazyLock, Mutex, Weak};

static RUNTIMES: LazyLock<Mutex<HashMap<RuntimeId, Weak<Runtime>>>> = LazyLock::new(Mutex::default);

/// It is never reused.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct RuntimeId(u64);

impl RuntimeId {
    pub(super) fn new() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }

    /// `None` once the PE has left the job and dropped all that belonged to it.
    pub(crate) fn find(self) -> Option<Arc<Runtime>> {
        lock(&RUNTIMES).get(&self)?.upgrade()
    }
}

impl Runtime {
    /// Those of this process that still exist.
    pub(crate) fn all() -> Vec<Arc<Self>> {
        lock(&RUNTIMES).values().filter_map(Weak::upgrade).collect()
    }

    pub(super) fn register(self) -> Arc<Self> {
        let runtime = Arc::new(self);
        lock(&RUNTIMES).insert(runtime.id, Arc::downgrade(&runtime));
        runtime
    }
}

impl Drop for Runtime {
    fn drop(&mut self) {
        lock(&RUNTIMES).remove(&self.id);
    }
}

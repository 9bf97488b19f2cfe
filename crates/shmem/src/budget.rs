//! How much of a machine's memory its PEs have allocated, in one counter that they share.

use crate::mapping::Mapping;
use isomem_core::process::ForkGeneration;
use rustix::fs::{MemfdFlags, ftruncate, memfd_create};
use std::fs::File;
use std::io;
use std::os::fd::AsFd;
use std::sync::atomic::{AtomicU64, Ordering};

/// The memory that the PEs of one machine may allocate between them.
///
/// They share it even where they share no segments, as under [`Neighbours::Nobody`](crate::Neighbours).
pub struct MemoryBudget {
    counter: Mapping,
    limit: u64,
    /// The PEs that draw on it, in ascending order.
    pes: Vec<usize>,
    made: ForkGeneration,
}

impl MemoryBudget {
    pub(crate) fn create_file() -> io::Result<File> {
        let file = memfd_create("isomem-budget", MemfdFlags::CLOEXEC)?;
        ftruncate(&file, size_of::<AtomicU64>() as u64)?;
        Ok(file.into())
    }

    pub(crate) fn map(file: &File, limit: u64, pes: Vec<usize>) -> io::Result<Self> {
        // SAFETY: `counter` keeps a forked child from the mapping.
        let counter = unsafe { Mapping::share(file.as_fd(), size_of::<AtomicU64>()) }?;
        Ok(Self { counter, limit, pes, made: ForkGeneration::current() })
    }

    fn counter(&self) -> Option<&AtomicU64> {
        // SAFETY: the mapping starts on a page, lives as long as `self`, and is only accessed through this.
        (!self.made.is_inherited())
            .then(|| unsafe { AtomicU64::from_ptr(self.counter.start().cast()) })
    }

    /// The machine's RAM, or the lowest cgroup limit of any of its PEs, in bytes.
    pub fn limit(&self) -> u64 {
        self.limit
    }

    /// Whether `pe` draws on this budget.
    pub fn includes(&self, pe: usize) -> bool {
        self.pes.binary_search(&pe).is_ok()
    }

    /// Takes `bytes`. If they would pass the limit it takes nothing, and gives what the PEs would then hold.
    pub fn take(&self, bytes: u128) -> Result<(), u128> {
        let total = |taken: u64| bytes.saturating_add(taken.into());
        let if_it_fits = |taken| u64::try_from(total(taken)).ok().filter(|&sum| sum <= self.limit);
        let counter = self.counter().ok_or(bytes)?;
        counter
            .fetch_update(Ordering::AcqRel, Ordering::Acquire, if_it_fits)
            .map(drop)
            .map_err(total)
    }

    /// Gives back `bytes` that were taken.
    pub fn give_back(&self, bytes: u64) {
        // Whoever gives back for a lost PE cannot tell whether that one had just done so.
        let less = |taken: u64| Some(taken.saturating_sub(bytes));
        self.counter()
            .inspect(|counter| _ = counter.fetch_update(Ordering::AcqRel, Ordering::Acquire, less));
    }
}

//! Ranges of this process's address space, and what a forked child gets of each.

use isomem_core::Window;
use isomem_core::process::{ForkGeneration, ForkGuard};
use rustix::mm::{Advice, MapFlags, ProtFlags, madvise, mmap, mmap_anonymous};
use std::fs::File;
use std::io;
use std::os::fd::BorrowedFd;
use std::ptr::null_mut;

pub(crate) const READ_WRITE: ProtFlags = ProtFlags::READ.union(ProtFlags::WRITE);

/// A range of address space that is unmapped on drop.
pub(crate) struct Mapping {
    start: *mut u8,
    len: usize,
    in_child: InChild,
}

enum InChild {
    Inherited,
    Inaccessible {
        _guard: ForkGuard,
    },
    /// The child may have mapped something else there.
    Absent(ForkGeneration),
}

// SAFETY: a mapping belongs to the process, and this type never accesses it.
unsafe impl Send for Mapping {}
// SAFETY: as above.
unsafe impl Sync for Mapping {}

impl Mapping {
    /// Address space with no access, and no memory behind it.
    pub(crate) fn reserve(len: usize) -> io::Result<Self> {
        let flags = MapFlags::PRIVATE | MapFlags::NORESERVE;
        // SAFETY: the kernel picks an unused range.
        let start = unsafe { mmap_anonymous(null_mut(), len, ProtFlags::empty(), flags) }?;
        Ok(Self { start: start.cast(), len, in_child: InChild::Inherited })
    }

    /// Maps the start of `file` with no access, and keeps it from forked children.
    pub(crate) fn hold(file: &File) -> io::Result<Self> {
        let in_child = InChild::Absent(ForkGeneration::current());
        // SAFETY: the kernel picks an unused range, and the advice concerns only that.
        unsafe {
            let start = mmap(null_mut(), 1, ProtFlags::empty(), MapFlags::SHARED, file, 0)?;
            let mapping = Self { start: start.cast(), len: 1, in_child };
            madvise(start, 1, Advice::LinuxDontFork)?;
            Ok(mapping)
        }
    }

    /// Maps the first `len` bytes of `file` for reading and writing.
    ///
    /// # Safety
    /// A forked child does not access the range.
    pub(crate) unsafe fn share(file: BorrowedFd<'_>, len: usize) -> io::Result<Self> {
        // SAFETY: the kernel picks an unused range, and the guard and the advice concern only that.
        unsafe {
            let start = mmap(null_mut(), len, READ_WRITE, MapFlags::SHARED, file, 0)?;
            let _guard = ForkGuard::mapping(start.cast(), len, None);
            let mapping =
                Self { start: start.cast(), len, in_child: InChild::Inaccessible { _guard } };
            madvise(start, len, Advice::LinuxDontDump)?;
            Ok(mapping)
        }
    }

    #[inline]
    pub(crate) fn start(&self) -> *mut u8 {
        self.start
    }

    /// The bytes of a mapping from [`share`](Self::share).
    #[inline]
    pub(crate) fn window(&self) -> Window<'_> {
        // SAFETY: the range is mapped while `self` lives, and this crate makes no reference into it.
        unsafe { Window::from_raw(self.start, self.len) }
    }
}

impl Drop for Mapping {
    fn drop(&mut self) {
        // A guard ends here, before its range does.
        let in_child = std::mem::replace(&mut self.in_child, InChild::Inherited);
        let is_mapped = !matches!(in_child, InChild::Absent(made) if made.is_inherited());
        drop(in_child);
        if is_mapped {
            // A NIC's library that caches registrations hears only of the calls that go through libc.
            // SAFETY: the range is ours, and whatever points into it borrows from its owner.
            unsafe { libc::munmap(self.start.cast(), self.len) };
        }
    }
}

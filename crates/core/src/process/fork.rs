//! Keeps a forked child away from the PE that it was forked from.
//!
//! The child inherits the PE's values, shared mappings and descriptors, but none of its other threads. A
//! [`ForkGuard`] takes a mapping or a descriptor from the child before `fork` returns there, and a
//! [`ForkGeneration`] lets a value find out that it is only the child's copy.

use super::{ReservedStreams, open_placeholder, registry, watch_forks};
use crate::{Error, ErrorKind, Result};
use core::ffi::{c_int, c_void};
use core::mem::MaybeUninit;
use core::sync::atomic::{AtomicU32, Ordering};
use std::collections::BTreeMap;
use std::os::fd::{AsFd, AsRawFd, BorrowedFd, IntoRawFd, OwnedFd, RawFd};

/// How many forks lie between this process and the one that first used the library.
static FORKS: AtomicU32 = AtomicU32::new(0);

/// Remembers the process in which a value was made.
#[derive(Clone, Copy, Debug)]
pub struct ForkGeneration(u32);

impl ForkGeneration {
    /// That of the calling process.
    pub fn current() -> Self {
        watch_forks();
        Self(FORKS.load(Ordering::Relaxed))
    }

    /// Whether the caller is a forked child of that process. It must then take no lock of the value and join none of
    /// its threads, since the threads exist only in the parent.
    #[inline(always)]
    pub fn is_inherited(self) -> bool {
        self.0 != FORKS.load(Ordering::Relaxed)
    }

    /// An error if the value [is inherited](Self::is_inherited).
    #[inline(always)]
    pub fn check(self) -> Result<()> {
        let reason = "this process is a forked child of a PE, and takes no part in its job";
        if self.is_inherited() { Err(Error::new(ErrorKind::Unsupported, reason)) } else { Ok(()) }
    }
}

/// A descriptor's number, with the file that it stood for. A program that closes descriptors wholesale may have
/// given the number to a file of its own since.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FileId {
    descriptor: RawFd,
    device_and_inode: Option<(u64, u64)>,
}

impl FileId {
    /// Notes which file `descriptor` stands for now.
    pub fn of(descriptor: BorrowedFd<'_>) -> Self {
        Self::of_raw(descriptor.as_raw_fd())
    }

    fn of_raw(descriptor: RawFd) -> Self {
        let mut status = MaybeUninit::<libc::stat>::uninit();
        // SAFETY: `fstat` takes any number, and has filled in `status` if it returns 0.
        let status = unsafe {
            (libc::fstat(descriptor, status.as_mut_ptr()) == 0).then(|| status.assume_init())
        };
        Self { descriptor, device_and_inode: status.map(|file| (file.st_dev, file.st_ino)) }
    }

    /// Whether the number still stands for the same file.
    pub fn is_intact(self) -> bool {
        self.device_and_inode.is_some() && Self::of_raw(self.descriptor) == self
    }
}

pub(super) enum Resource {
    Mapping { start: usize, len: usize, file: Option<FileId> },
    Descriptor(FileId),
    Action { run: unsafe fn(usize), argument: usize },
}

/// Takes a resource from each forked child, for as long as the guard lives.
#[derive(Debug)]
#[must_use = "it guards only until it is dropped"]
pub struct ForkGuard(u64);

impl ForkGuard {
    /// In a child, the descriptor's number stays taken, but leads nowhere: every use of it fails with `EBADF`.
    ///
    /// Drop the guard before the descriptor.
    pub fn descriptor(descriptor: BorrowedFd<'_>) -> Self {
        Self::new(Resource::Descriptor(FileId::of(descriptor)))
    }

    /// In a child, a shared mapping of the start of `file` becomes a private one, so the child can read it and its
    /// writes stay its own. With no `file`, the child has no access to the range.
    ///
    /// # Safety
    /// The range is one of whole pages that the caller has mapped, and stays so while the guard lives. With no `file`,
    /// the caller does not access it in a child.
    pub unsafe fn mapping(start: *mut u8, len: usize, file: Option<BorrowedFd<'_>>) -> Self {
        Self::new(Resource::Mapping { start: start.addr(), len, file: file.map(FileId::of) })
    }

    /// In a child, `run` is called with `argument` before `fork` returns.
    ///
    /// # Safety
    /// That call is sound while the guard lives, and neither waits nor allocates.
    pub unsafe fn action(run: unsafe fn(usize), argument: usize) -> Self {
        Self::new(Resource::Action { run, argument })
    }

    fn new(resource: Resource) -> Self {
        let mut registry = registry();
        let key = registry.next_guard;
        registry.next_guard += 1;
        registry.guarded.insert(key, resource);
        Self(key)
    }
}

impl Drop for ForkGuard {
    fn drop(&mut self) {
        registry().guarded.remove(&self.0);
    }
}

/// A descriptor that is above 2, and that no forked child has the use of, from the moment that it is opened.
#[derive(Debug)]
pub struct GuardedFd(FileId);

impl GuardedFd {
    /// Takes the descriptor that `open` returns. `open` starts no thread, and makes no other guard.
    pub fn open<E>(
        open: impl FnOnce() -> core::result::Result<OwnedFd, E>,
    ) -> core::result::Result<Self, E> {
        let (_streams, mut failure) = (ReservedStreams::new(), None);
        let [descriptor] = open_foreign(|| {
            [open().map_err(|error| failure = Some(error)).map_or(-1, IntoRawFd::into_raw_fd)]
        });
        failure.map_or_else(|| Ok(Self(FileId::of_raw(descriptor))), Err)
    }
}

impl AsFd for GuardedFd {
    #[inline]
    fn as_fd(&self) -> BorrowedFd<'_> {
        // SAFETY: it stays open until this value is dropped.
        unsafe { BorrowedFd::borrow_raw(self.0.descriptor) }
    }
}

impl Drop for GuardedFd {
    fn drop(&mut self) {
        close_foreign(self.0.descriptor, || {
            // SAFETY: the number is closed only if it is still this value's file.
            self.0.is_intact().then(|| unsafe { libc::close(self.0.descriptor) })
        });
    }
}

/// Guards the descriptors that `open` returns, for a C library that owns them. No fork can come in between.
///
/// Negative numbers are passed over. The others stay guarded until [`close_foreign`].
pub fn open_foreign<const N: usize>(open: impl FnOnce() -> [RawFd; N]) -> [RawFd; N] {
    let mut registry = registry();
    let opened = open();
    for descriptor in opened.into_iter().filter(|&descriptor| descriptor >= 0) {
        let resource = Resource::Descriptor(FileId::of_raw(descriptor));
        registry.guarded.insert(foreign_key(descriptor), resource);
    }
    opened
}

/// Stops guarding `descriptor`, if [`open_foreign`] guards it, and calls `close`. No fork can come in between.
pub fn close_foreign<T>(descriptor: RawFd, close: impl FnOnce() -> T) -> T {
    let mut registry = registry();
    if registry.guarded.remove(&foreign_key(descriptor)).is_none() {
        drop(registry);
    }
    close()
}

/// The keys of [`ForkGuard`]s count up from 0, and never get this far.
fn foreign_key(descriptor: RawFd) -> u64 {
    u64::MAX - u64::from(descriptor as u32)
}

/// Runs in a new child, which has one thread. It only makes system calls.
pub(super) fn separate_from_parent(guarded: &mut BTreeMap<u64, Resource>) {
    FORKS.fetch_add(1, Ordering::Relaxed);
    // The child's own children inherit what is private already. The map is leaked, since an allocator that has fork
    // handlers of its own may not work yet.
    let guarded = core::mem::ManuallyDrop::new(core::mem::take(guarded));
    for resource in guarded.values() {
        if let Resource::Mapping { start, len, file } = *resource {
            make_private(core::ptr::without_provenance_mut(start), len, file);
        }
    }
    // These come second, because the mappings need theirs.
    for resource in guarded.values() {
        match *resource {
            Resource::Descriptor(file) => disconnect(file),
            // SAFETY: the guard lives, so its maker vouches for the call.
            Resource::Action { run, argument } => unsafe { run(argument) },
            Resource::Mapping { .. } => {}
        }
    }
}

fn make_private(start: *mut c_void, len: usize, file: Option<FileId>) {
    let map = |access: c_int, flags: c_int, descriptor: RawFd| {
        let flags = flags | libc::MAP_PRIVATE | libc::MAP_FIXED | libc::MAP_NORESERVE;
        // SAFETY: the range is a guarded mapping, whose owner expects it to be replaced.
        unsafe { libc::mmap(start, len, access, flags, descriptor, 0) != libc::MAP_FAILED }
    };
    // A kernel that does not overcommit refuses a large mapping that is private and writable.
    let readable = file.filter(|file| file.is_intact()).is_some_and(|file| {
        let accesses = [libc::PROT_READ | libc::PROT_WRITE, libc::PROT_READ];
        accesses.into_iter().any(|access| map(access, 0, file.descriptor))
    });
    // SAFETY: as above. A core dump of the range would commit every page of the file.
    unsafe {
        if readable {
            libc::madvise(start, len, libc::MADV_DONTDUMP);
        } else if !map(libc::PROT_NONE, libc::MAP_ANONYMOUS, -1) {
            libc::munmap(start, len);
        }
    }
}

fn disconnect(file: FileId) {
    if !file.is_intact() {
        return;
    }
    // SAFETY: the number is the guarded descriptor's. Closing it first leaves room for the placeholder at any limit.
    unsafe {
        libc::close(file.descriptor);
        let placeholder = open_placeholder();
        if placeholder != file.descriptor {
            libc::dup3(placeholder, file.descriptor, libc::O_CLOEXEC);
            libc::close(placeholder);
        }
    }
}

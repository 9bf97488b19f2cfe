//! Makes the executable's writable data shareable: it moves into a nameless file, at the same addresses.
//!
//! That happens once per process and outlasts any job. A forked child gets a private copy, as it would have.
//! This module's own statics may lie in the data, so none is written while that moves.

use crate::arena::{Arena, data_runs};
use crate::freeze::frozen;
use crate::image::Image;
use crate::mapping::READ_WRITE;
use isomem_core::process::ReservedStreams;
use rustix::fs::{fstat, ftruncate};
use rustix::mm::{MapFlags, MremapFlags, mmap, mmap_anonymous, mremap_fixed, munmap};
use std::cell::Cell;
use std::ffi::c_void;
use std::io;
use std::ops::Range;
use std::os::fd::{AsRawFd, BorrowedFd, IntoRawFd};
use std::ptr::null_mut;
use std::sync::Once;
use std::sync::atomic::{AtomicI32, AtomicU64, Ordering};

/// The file that holds the data, or -1 while that is private.
static DESCRIPTOR: AtomicI32 = AtomicI32::new(-1);
/// Tells the file from another with its number, in a program that closes descriptors wholesale.
static INODE: AtomicU64 = AtomicU64::new(0);

thread_local! {
    /// The data as it was when this thread began to fork.
    static SNAPSHOT: Cell<Option<rustix::io::Result<*mut c_void>>> = const { Cell::new(None) };
}

/// Moves the data into a file, unless it is there. It is best done before `main`.
///
/// # Safety
/// No other thread calls this meanwhile. Their writes to the executable's globals are held up, but one
/// that a system call makes fails, and one by a thread that blocks `SIGSEGV` ends the process.
pub unsafe fn make_shareable() -> io::Result<()> {
    if DESCRIPTOR.load(Ordering::Acquire) >= 0 {
        return Ok(());
    }
    static HOOKS: Once = Once::new();
    // These go in before core's own, which write statics that may lie in the data, and so run after them in a child.
    // SAFETY: the hooks are functions of this library, and glibc drops them if that is unloaded.
    HOOKS.call_once(|| unsafe {
        libc::pthread_atfork(Some(before_fork), Some(in_parent), Some(in_child));
    });
    let image = Image::get();
    let data = image.data();
    let streams = ReservedStreams::new();
    let file = Arena::create_file()?;
    drop(streams);
    ftruncate(&file, data.len() as u64)?;
    let inode = fstat(&file)?.st_ino;
    // SAFETY: the kernel picks the range of the copy. Each fixed mapping replaces pages by equal ones.
    frozen(|| unsafe {
        let copy = mmap(null_mut(), data.len(), READ_WRITE, MapFlags::SHARED, &file, 0)?;
        image.data_parts(false).for_each(|part| copy_out(part, copy));
        munmap(copy, data.len())?;
        for part in image.data_parts(true) {
            let (flags, offset) = (MapFlags::SHARED | MapFlags::FIXED, part.start - data.start);
            mmap(part.start as _, part.len(), READ_WRITE, flags, &file, offset as u64)?;
        }
        Ok(())
    })?;
    INODE.store(inode, Ordering::Relaxed);
    DESCRIPTOR.store(file.into_raw_fd(), Ordering::Release);
    Ok(())
}

/// The file that holds the data.
pub(crate) fn file() -> rustix::io::Result<BorrowedFd<'static>> {
    let descriptor = DESCRIPTOR.load(Ordering::Acquire);
    // SAFETY: the number is only looked at until it has proved to be our file, which is never closed.
    let file = (descriptor >= 0).then(|| unsafe { BorrowedFd::borrow_raw(descriptor) });
    let is_ours = |file: &BorrowedFd<'_>| {
        fstat(file).is_ok_and(|status| status.st_ino == INODE.load(Ordering::Relaxed))
    };
    file.filter(is_ours).ok_or(rustix::io::Errno::BADF)
}

/// Copies `part` of the data to its place in `copy`, which is zeroed. Pages of zeros stay uncommitted.
///
/// The accesses are volatile so that they do not become a `memcpy`, which sanitizers would check.
///
/// # Safety
/// `part` is readable pages of the data, and `copy` is as long as all the data.
unsafe fn copy_out(part: Range<usize>, copy: *mut c_void) {
    let start = Image::get().data().start;
    for address in part.step_by(size_of::<u64>()) {
        // SAFETY: the caller's promise.
        unsafe {
            let word = (address as *const u64).read_volatile();
            if word != 0 {
                copy.byte_add(address - start).cast::<u64>().write_volatile(word);
            }
        }
    }
}

/// The copy is made here and not in the child, for the parent goes on writing after the fork.
extern "C" fn before_fork() {
    if DESCRIPTOR.load(Ordering::Acquire) < 0 {
        return;
    }
    let (image, flags) = (Image::get(), MapFlags::PRIVATE | MapFlags::NORESERVE);
    // SAFETY: the kernel picks an unused range.
    let copy = unsafe { mmap_anonymous(null_mut(), image.data().len(), READ_WRITE, flags) };
    if let Ok(copy) = copy {
        let start = image.data().start;
        // SAFETY: each range is a part of the data, and the copy was just made for all of it.
        let copy_part = |part: Range<usize>| unsafe { copy_out(part, copy) };
        for part in image.data_parts(true) {
            match file() {
                Ok(file) => data_runs(file, part.start - start..part.end - start)
                    .for_each(|run| copy_part(start + run.start..start + run.end)),
                Err(_) => copy_part(part),
            }
        }
    }
    SNAPSHOT.set(Some(copy));
}

extern "C" fn in_parent() {
    if let Some(Ok(copy)) = SNAPSHOT.take() {
        // SAFETY: nothing else knows of the copy.
        let _ = unsafe { munmap(copy, Image::get().data().len()) };
    }
}

extern "C" fn in_child() {
    let Some(snapshot) = SNAPSHOT.take() else { return };
    let image = Image::get();
    let restore = |part: Range<usize>| {
        let from = snapshot?.wrapping_byte_add(part.start - image.data().start);
        // SAFETY: this is the only thread, and the pages are replaced by what they held at the fork.
        unsafe { mremap_fixed(from, part.len(), part.len(), MremapFlags::MAYMOVE, part.start as _) }
            .map(drop)
    };
    if image.data_parts(true).try_for_each(restore).is_err() {
        let message = b"isomem: a forked child has no memory for its own copy of the globals\n";
        let _ = rustix::io::write(io::stderr(), message);
        // SAFETY: `_exit` has no preconditions. Going on would write the parent's globals.
        unsafe { libc::_exit(127) }
    }
    if let Ok(file) = file() {
        // SAFETY: the descriptor is ours, and is forgotten below.
        unsafe { rustix::io::close(file.as_raw_fd()) };
    }
    DESCRIPTOR.store(-1, Ordering::Release);
}

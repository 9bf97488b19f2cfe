//! The shared file of a machine's PEs, and this process's mapping of it.

use crate::layout::{GRANULE, Layout};
use crate::mapping::{Mapping, READ_WRITE};
use isomem_core::process::{FileId, ForkGuard};
use isomem_core::{Bytes, Error, ErrorKind, Segment, Window};
use rustix::fs::{FallocateFlags, MemfdFlags, SeekFrom, fallocate, ftruncate, memfd_create, seek};
use rustix::io::{Errno, retry_on_intr};
use rustix::mm::{Advice, MapFlags, MprotectFlags, ProtFlags, madvise, mmap, mprotect};
use std::fs::File;
use std::io;
use std::mem::ManuallyDrop;
use std::ops::Range;
use std::os::fd::{AsFd, BorrowedFd};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

/// The largest huge page.
const ANCHOR_ALIGNMENT: usize = 1 << 30;

/// Up to this many bytes in pages that exist are cheaper to overwrite than to free and fault in again.
static ZEROS: [u8; 16 << 10] = [0; _];

pub(crate) struct Arena {
    /// First, so that they end before what they guard.
    _fork_guards: [ForkGuard; 2],
    file: ManuallyDrop<File>,
    file_id: FileId,
    base: *mut u8,
    _reservation: Mapping,
    pub(crate) layout: Layout,
    pub(crate) local_pes: usize,
    /// Once the segments are [protected](Self::protect), how many bytes of each PE's each are accessible.
    accessible: OnceLock<Box<[[AtomicUsize; Segment::HEAPS.len()]]>>,
}

// SAFETY: `base` points into a mapping of the whole process, which is accessed only through windows and atomics.
unsafe impl Send for Arena {}
// SAFETY: as above.
unsafe impl Sync for Arena {}

impl Arena {
    pub(crate) fn create_file() -> io::Result<File> {
        Ok(memfd_create("isomem", MemfdFlags::CLOEXEC)?.into())
    }

    /// Sizes `file` for `local_pes` and maps it. Every PE may do so, as all come to the same length.
    ///
    /// The offset `anchor`, a multiple of the granule, gets as round an address as the space allows.
    pub(crate) fn map(
        file: File,
        layout: Layout,
        local_pes: usize,
        anchor: usize,
    ) -> io::Result<Self> {
        let len = layout.file_len(local_pes);
        ftruncate(&file, len as u64)?;
        let alignment = (len / 128).next_power_of_two().clamp(GRANULE, ANCHOR_ALIGNMENT);
        let reservation = Mapping::reserve(len + alignment)?;
        let lead = (reservation.start().addr() + anchor).wrapping_neg() % alignment;
        let base = reservation.start().wrapping_add(lead);
        // SAFETY: the fixed range lies inside the reservation just made, which outlives the guards.
        let _fork_guards = unsafe {
            let flags = MapFlags::SHARED | MapFlags::FIXED;
            // The kernel refuses this advice for a locked range, which the reservation is after `mlockall(MCL_FUTURE)`.
            if madvise(base.cast(), GRANULE, Advice::LinuxDontNeed).is_ok() {
                mmap(base.cast(), len, READ_WRITE, flags, &file, 0)?;
            } else {
                // A locked mapping that starts out accessible is committed whole. Valgrind would take minutes over
                // these two steps, so they are not the usual way.
                mmap(base.cast(), len, ProtFlags::empty(), flags, &file, 0)?;
                mprotect(base.cast(), len, MprotectFlags::from_bits_retain(READ_WRITE.bits()))?;
            }
            // A core dump would commit the whole mapping too.
            madvise(base.cast(), len, Advice::LinuxDontDump)?;
            [ForkGuard::mapping(base, len, Some(file.as_fd())), ForkGuard::descriptor(file.as_fd())]
        };
        Ok(Self {
            _fork_guards,
            file_id: FileId::of(file.as_fd()),
            file: ManuallyDrop::new(file),
            base,
            _reservation: reservation,
            layout,
            local_pes,
            accessible: OnceLock::new(),
        })
    }

    /// The file, unless the program has closed its descriptor, whose number may be another file's by now.
    pub(crate) fn file(&self) -> Option<&File> {
        self.file_id.is_intact().then_some(&self.file)
    }

    /// Where the file's first byte is mapped.
    #[inline]
    pub(crate) fn base(&self) -> *mut u8 {
        self.base
    }

    /// All of `segment` of the machine's PE number `local_rank`, which exists.
    #[inline]
    pub(crate) fn segment(&self, local_rank: usize, segment: Segment) -> Option<Window<'_>> {
        let range = self.layout.range(local_rank, segment)?;
        // SAFETY: the layout's ranges lie inside the arena, and this crate makes no reference into them.
        Some(unsafe { Window::from_raw(self.base.add(range.start), range.len()) })
    }

    /// Makes every segment inaccessible, the first time that it is called.
    ///
    /// # Safety
    /// From then on, only what has been [opened](Self::open) is accessed.
    pub(crate) unsafe fn protect(&self) {
        self.accessible.get_or_init(|| {
            let len = self.layout.file_len(self.local_pes) - GRANULE;
            // SAFETY: the caller's promise. If it fails the segments stay accessible, which does no harm.
            let _ = unsafe { mprotect(self.base.add(GRANULE).cast(), len, MprotectFlags::empty()) };
            (0..self.local_pes).map(|_| Default::default()).collect()
        });
    }

    /// Makes sure that the first `len` bytes of a segment are accessible in this process, and an eighth more.
    ///
    /// A network registers that much ahead, so as to need few keys.
    #[inline]
    pub(crate) fn open(
        &self,
        local_rank: usize,
        segment: Segment,
        len: usize,
    ) -> isomem_core::Result<()> {
        let (Some(all), Some(window)) = (self.accessible.get(), self.segment(local_rank, segment))
        else {
            return Ok(());
        };
        let accessible = &all[local_rank][segment.0 as usize];
        let ahead = |extra: usize| (len + extra).next_multiple_of(GRANULE).min(window.len());
        if len > window.len() || ahead(len / 8) <= accessible.load(Ordering::Acquire) {
            return Ok(());
        }
        let (len, access) = (ahead(len / 4), MprotectFlags::READ | MprotectFlags::WRITE);
        // SAFETY: the range lies in the arena, and only gains access.
        unsafe { mprotect(window.as_ptr().cast(), len, access) }.map_err(|errno| {
            let reason =
                "the kernel would not make symmetric memory accessible; see vm.max_map_count";
            Error::new(ErrorKind::OutOfMemory, reason).with_code(errno.raw_os_error())
        })?;
        accessible.fetch_max(len, Ordering::Release);
        Ok(())
    }

    /// Zeroes `part`, which is accessible. It commits no page, and frees whole pages where the kernel can.
    pub(crate) fn clear(&self, part: Window<'_>) {
        if part.is_empty() || (part.len() <= ZEROS.len() && is_resident(part)) {
            return overwrite(part);
        }
        let start = part.as_ptr().addr() - self.base.addr();
        let Some(file) = self.file() else { return overwrite(part) };
        let mode = FallocateFlags::PUNCH_HOLE | FallocateFlags::KEEP_SIZE;
        // gVisor refuses to punch holes in a memfd.
        if retry_on_intr(|| fallocate(file, mode, start as u64, part.len() as u64)).is_err() {
            data_runs(file.as_fd(), start..start + part.len())
                .for_each(|run| overwrite(part.slice(run.start - start..run.end - start)));
        }
        // A NIC's library, such as MPI's, may have cached a registration of the old pages. It hears of this call, and not of the hole.
        let page = rustix::param::page_size();
        let head = part.as_ptr().align_offset(page).min(part.len());
        let pages = part.slice(head..head + (part.len() - head) / page * page);
        if !pages.is_empty() {
            // SAFETY: on a shared mapping, this advice changes no contents.
            unsafe { libc::madvise(pages.as_ptr().cast(), pages.len(), libc::MADV_DONTNEED) };
        }
    }
}

impl Drop for Arena {
    fn drop(&mut self) {
        if self.file_id.is_intact() {
            // SAFETY: the file is not used again.
            unsafe { ManuallyDrop::drop(&mut self.file) };
        }
    }
}

fn overwrite(part: Window<'_>) {
    for start in (0..part.len()).step_by(ZEROS.len()) {
        let piece = part.slice(start..part.len().min(start + ZEROS.len()));
        piece.write(Bytes::of(&ZEROS[..piece.len()]));
    }
}

/// Whether every page of `part`, which is no longer than [`ZEROS`], is in memory.
fn is_resident(part: Window<'_>) -> bool {
    let lead = part.as_ptr().addr() % rustix::param::page_size();
    let mut pages = [1u8; ZEROS.len() / 4096 + 1];
    // SAFETY: the call writes one byte for each page of the range, and pages have at least 4,096 bytes.
    let status = unsafe {
        libc::mincore(
            part.as_ptr().wrapping_sub(lead).cast(),
            lead + part.len(),
            pages.as_mut_ptr(),
        )
    };
    status == 0 && pages.iter().all(|page| page & 1 == 1)
}

/// The parts of a `range` of `file` that are not holes. Reading a hole through a mapping would commit it.
pub(crate) fn data_runs(
    file: BorrowedFd<'_>,
    mut range: Range<usize>,
) -> impl Iterator<Item = Range<usize>> {
    std::iter::from_fn(move || {
        let start = match seek(file, SeekFrom::Data(range.start as u64)) {
            Err(Errno::NXIO) => return None,
            // Where the kernel cannot tell, all of it may be data.
            found => found.map_or(range.start, |start| start as usize),
        };
        let end = seek(file, SeekFrom::Hole(start as u64));
        range.start = end.map_or(range.end, |end| range.end.min(end as usize));
        (start < range.start).then_some(start..range.start)
    })
}

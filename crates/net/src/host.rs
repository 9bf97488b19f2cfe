//! The memory that the transport serves, and the place where its callers sleep.

use isomem_core::{Error, ErrorKind, PeState, Result, Segment, Transport, Window};
use rustix::mm::{MapFlags, ProtFlags, mmap_anonymous};
use rustix::thread::futex;
use std::io;
use std::ops::Range;
use std::ptr::null_mut;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::SeqCst};
use std::time::Duration;

/// Segments start at multiples of this.
pub(crate) const GRANULE: usize = 2 << 20;

/// Owns a PE's segments and puts its threads to sleep.
///
/// # Safety
/// A segment's window never changes, and is valid for as long as the host lives.
pub unsafe trait Host: Send + Sync {
    /// As [`Transport::local`].
    fn local(&self, segment: Segment) -> Option<Window<'_>>;
    /// Makes the first `len + len / 8` bytes of a segment accessible, rounded up to 2 MiB. The network touches no others.
    fn grow(&self, _segment: Segment, _len: u64) -> Result<()> {
        Ok(())
    }
    /// As [`Transport::clear`].
    fn clear(&self, segment: Segment, range: Range<u64>) -> Result<()>;
    /// As [`Transport::prepare_park`].
    fn prepare_park(&self) -> u32;
    /// As [`Transport::park`].
    fn park(&self, ticket: u32, timeout: Duration);
    /// Wakes this PE's parked threads.
    fn wake(&self);
    /// Is called as soon as a PE is known to have failed, on whichever thread has found that out.
    fn note_failure(&self, _pe: usize, _state: PeState) {}
}

/// Another transport as the [`Host`], so that both serve the same segments and one sleep ends on either's news.
pub struct TransportHost<T: ?Sized>(pub Arc<T>);

// SAFETY: a transport's local windows never move, and live as long as it does.
unsafe impl<T: Transport + Send + Sync + ?Sized> Host for TransportHost<T> {
    fn local(&self, segment: Segment) -> Option<Window<'_>> {
        self.0.local(segment)
    }

    fn grow(&self, segment: Segment, len: u64) -> Result<()> {
        self.0.grow(segment, len)
    }

    fn clear(&self, segment: Segment, range: Range<u64>) -> Result<()> {
        self.0.clear(segment, range)
    }

    fn prepare_park(&self) -> u32 {
        self.0.prepare_park()
    }

    fn park(&self, ticket: u32, timeout: Duration) {
        self.0.park(ticket, timeout);
    }

    fn wake(&self) {
        self.0.wake(self.0.pe());
    }
}

/// The [`Host`] of a PE that shares no memory: [`Segment::HEAPS`], committed when touched.
pub struct Reservations {
    mapping: *mut u8,
    each: usize,
    /// A futex, since a signal handler could interrupt the holder of a lock. It is odd while someone may sleep on it.
    wakeups: AtomicU32,
}

// SAFETY: the mapping is reached only through windows, which allow races.
unsafe impl Send for Reservations {}
// SAFETY: as above.
unsafe impl Sync for Reservations {}

impl Reservations {
    /// Reserves at least `len` bytes for each segment. Every PE passes the same length.
    pub fn new(len: usize) -> io::Result<Self> {
        let each = len.min(isize::MAX as usize / 8).next_multiple_of(GRANULE);
        let (access, flags) =
            (ProtFlags::READ | ProtFlags::WRITE, MapFlags::PRIVATE | MapFlags::NORESERVE);
        // SAFETY: the kernel picks an unused address.
        let mapping =
            unsafe { mmap_anonymous(null_mut(), mapped_len(each), access, flags)? }.cast();
        Ok(Self { mapping, each, wakeups: AtomicU32::new(0) })
    }
}

fn mapped_len(each: usize) -> usize {
    Segment::HEAPS.len() * each + GRANULE
}

impl Drop for Reservations {
    fn drop(&mut self) {
        // A NIC's library that caches registrations hears only of the calls that go through libc.
        // SAFETY: every window borrowed from `self`.
        unsafe { libc::munmap(self.mapping.cast(), mapped_len(self.each)) };
    }
}

// SAFETY: the mapping never moves, and lives as long as `self`.
unsafe impl Host for Reservations {
    fn local(&self, segment: Segment) -> Option<Window<'_>> {
        let index = Segment::HEAPS.iter().position(|heap| *heap == segment)?;
        let start = self.mapping.map_addr(|at| at.next_multiple_of(GRANULE) + index * self.each);
        // SAFETY: the range lies in the mapping, into which nothing makes a reference.
        Some(unsafe { Window::from_raw(start, self.each) })
    }

    fn clear(&self, segment: Segment, range: Range<u64>) -> Result<()> {
        let part = part_of(self, segment, &range)?;
        let page = rustix::param::page_size();
        let head = part.as_ptr().align_offset(page).min(part.len());
        let pages = part.slice(head..head + (part.len() - head) / page * page);
        zero(part.slice(0..head));
        zero(part.slice(head + pages.len()..part.len()));
        if pages.is_empty() {
            return Ok(());
        }
        let failed = Error::new(ErrorKind::System, "the kernel would not free memory");
        // SAFETY: these private pages then read as zeros, which any write could have made them.
        match unsafe { libc::madvise(pages.as_ptr().cast(), pages.len(), libc::MADV_DONTNEED) } {
            0 => Ok(()),
            _ => Err(failed.with_code(io::Error::last_os_error().raw_os_error().unwrap_or(0))),
        }
    }

    fn prepare_park(&self) -> u32 {
        self.wakeups.fetch_or(1, SeqCst) | 1
    }

    fn park(&self, ticket: u32, timeout: Duration) {
        let timeout = timeout.try_into().ok();
        // However the sleep ends, the caller looks again.
        let _ = futex::wait(&self.wakeups, futex::Flags::PRIVATE, ticket, timeout.as_ref());
    }

    fn wake(&self) {
        let if_armed = |word: u32| (word & 1 == 1).then(|| word.wrapping_add(1));
        if self.wakeups.fetch_update(SeqCst, SeqCst, if_armed).is_ok() {
            let _ = futex::wake(&self.wakeups, futex::Flags::PRIVATE, i32::MAX as u32);
        }
    }
}

pub(crate) fn part_of<'h>(
    host: &'h dyn Host,
    segment: Segment,
    range: &Range<u64>,
) -> Result<Window<'h>> {
    let reserved = host.local(segment).unwrap_or(Window::EMPTY);
    reserved.part(range.start, range.end.saturating_sub(range.start))
}

pub(crate) fn zero(window: Window<'_>) {
    static ZEROS: [u8; 4096] = [0; _];
    for start in (0..window.len()).step_by(ZEROS.len()) {
        let part = window.slice(start..window.len().min(start + ZEROS.len()));
        part.write(isomem_core::Bytes::of(&ZEROS[..part.len()]));
    }
}

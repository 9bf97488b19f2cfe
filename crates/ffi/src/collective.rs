//! The collectives that synchronise or move bytes.

use crate::address::{bytes, window};
use crate::argument::refuse;
use crate::group::Group;
use crate::job::{Job, job, running};
use isomem::raw::{Buffer, Segment, Window};
use isomem::{Element, ErrorKind, Result};
use std::ffi::c_int;

/// How far past the last block of the heap a buffer may run. Programs that size one for a single PE's share
/// get away with that on libraries whose heap has a fixed size.
const OVERRUN: usize = 4096;

/// So few bytes travel in a collective's own messages, wherever they lie.
const ALWAYS_COPIED: usize = 48;

/// The `count` elements at `start`, as elements of `T`. Peers reach them with no copy if they are symmetric.
#[inline(always)]
unsafe fn buffer<T, U>(start: *const U, count: usize) -> Result<Buffer<'static, T>> {
    let (job, address, len) = (job()?, start.addr(), bytes::<U>(count));
    if len == 0 {
        Ok(Buffer::private(Window::EMPTY))
    } else if job
        .find(address, len)
        .map_or_else(|| !may_be_private(job, address, len), |_| len > ALWAYS_COPIED)
    {
        job.view(address, len).map(Buffer::symmetric)
    } else {
        // SAFETY: the crate's contract, or it ends within the part of the heap that is accessible past its last block.
        unsafe { window(start, len) }.map(Buffer::private)
    }
}

/// Where a buffer that starts in the heap must end.
fn heap_limit(job: &Job) -> usize {
    job.heap.reserved.end.min(job.heap.extent(Segment::WORLD).end + OVERRUN)
}

fn may_be_private(job: &Job, address: usize, len: usize) -> bool {
    match job.find(address, 1) {
        Some(at) => at.segment == Segment::WORLD && len <= heap_limit(job) - address,
        None => !job.heap.reserved.contains(&address),
    }
}

/// Runs `exchange` on `source`, and again on a copy if the team refuses it, as for overlapping the destination.
#[inline(always)]
fn from_source_or_copy(
    source: Buffer<'_, u8>,
    mut exchange: impl FnMut(Buffer<'_, u8>) -> Result<()>,
) -> Result<()> {
    match exchange(source) {
        // Every member has this error, and nothing was written.
        Err(error) if error.kind() == ErrorKind::InvalidArgument => {
            let mut copy = vec![0u8; source.window().len()];
            let copy = Window::of(&mut copy);
            copy.write(source.window().bytes());
            exchange(Buffer::private(copy))
        }
        outcome => outcome,
    }
}

/// A count that the older routines take as an `int`.
pub fn count(name: &str, value: impl Into<i64>) -> Result<usize> {
    let value = value.into();
    value.try_into().map_err(|_| refuse!(InvalidArgument, "{name} is {value}, which is negative"))
}

pub fn barrier(group: Group) -> Result<()> {
    group.team()?.barrier()?;
    let job = job()?;
    if job.memory.is_all_direct() { Ok(()) } else { job.default_context.check() }
}

pub fn sync(group: Group) -> Result<()> {
    group.team()?.sync()
}

/// The caller's two buffers, and how many bytes one PE gives to one other.
#[derive(Clone, Copy)]
pub struct Blocks {
    dest: *mut u8,
    source: *const u8,
    len: usize,
}

#[inline(always)]
pub fn blocks<T>(dest: *mut T, source: *const T, count: usize) -> Blocks {
    Blocks { dest: dest.cast(), source: source.cast(), len: bytes::<T>(count) }
}

impl Blocks {
    /// The source and the destination of a reduction, as elements of `T`.
    #[inline(always)]
    pub unsafe fn pair<T>(self) -> Result<(Buffer<'static, T>, Buffer<'static, T>)> {
        // SAFETY: the crate's contract.
        unsafe { Ok((buffer(self.source, self.len)?, buffer(self.dest, self.len)?)) }
    }

    /// What [`pair`](Self::pair) gives, if the buffers are symmetric and so short that they are always copied.
    #[inline(always)]
    pub unsafe fn short_pair<T>(self) -> Option<(Buffer<'static, T>, Buffer<'static, T>)> {
        let job = running().filter(|_| (1..=ALWAYS_COPIED).contains(&self.len))?;
        let private = |start: *mut u8| {
            job.find(start.addr(), self.len)?;
            // SAFETY: the crate's contract, and the bytes have been found in symmetric memory.
            Some(Buffer::private(unsafe { Window::from_raw(start, self.len) }))
        };
        Some((private(self.source.cast_mut())?, private(self.dest)?))
    }

    /// The source and the destination, of so many blocks each.
    #[inline(always)]
    unsafe fn buffers(self, read: usize, written: usize) -> Result<[Buffer<'static, u8>; 2]> {
        let len = |blocks| self.len.saturating_mul(blocks);
        // SAFETY: the crate's contract.
        unsafe { Ok([buffer(self.source, len(read))?, buffer(self.dest, len(written))?]) }
    }
}

/// A team's root gets the data too, and an active set's does not.
#[inline(never)]
pub unsafe fn broadcast(group: Group, blocks: Blocks, root: c_int) -> Result<()> {
    let (team, root) = (group.team()?, count("PE_root", root)?);
    let is_root = team.pe() == root;
    let receives =
        !is_root || (matches!(group, Group::Team(_)) && blocks.dest.cast_const() != blocks.source);
    // SAFETY: the crate's contract.
    let [source, dest] = unsafe { blocks.buffers(is_root.into(), receives.into()) }?;
    team.broadcast(if is_root { source } else { dest }, root)?;
    if is_root && receives {
        dest.window().write(source.window().bytes());
    }
    Ok(())
}

#[inline(never)]
pub unsafe fn fcollect(group: Group, blocks: Blocks) -> Result<()> {
    let team = group.team()?;
    // SAFETY: the crate's contract.
    let [source, dest] = unsafe { blocks.buffers(1, team.size()) }?;
    from_source_or_copy(source, |source| team.all_gather(source, dest).map(drop))
}

#[inline(never)]
pub unsafe fn collect(group: Group, Blocks { dest, source, len }: Blocks) -> Result<()> {
    let (team, job) = (group.team()?, job()?);
    // Only the collective learns how much arrives. It refuses what would leave symmetric memory.
    let extents = [Segment::WORLD, Segment::GLOBALS].map(|segment| job.heap.extent(segment));
    let mut room = match extents.iter().find(|extent| extent.contains(&dest.addr())) {
        Some(extent) => extent.end - dest.addr(),
        None if dest.is_null() => 0,
        None => (isize::MAX as usize).saturating_sub(dest.addr()),
    };
    // SAFETY: the crate's contract.
    from_source_or_copy(unsafe { buffer(source, len) }?, |source| {
        // SAFETY: the crate's contract: what arrives fits, and the rest is not touched.
        let target: Buffer<'_, u8> = unsafe { buffer(dest, room) }?;
        // A second attempt may overrun.
        if extents[0].contains(&dest.addr()) {
            room = heap_limit(job) - dest.addr();
        }
        team.all_gather_varying(source, target).map(drop)
    })
}

#[inline(never)]
pub unsafe fn alltoall(group: Group, blocks: Blocks) -> Result<()> {
    let team = group.team()?;
    // SAFETY: the crate's contract.
    let [source, dest] = unsafe { blocks.buffers(team.size(), team.size()) }?;
    from_source_or_copy(source, |source| team.all_to_all(source, dest).map(drop))
}

/// `T` is an array of bytes, as long as an element.
#[inline(never)]
pub unsafe fn alltoalls<T: Element>(
    group: Group,
    dest: *mut T,
    source: *const T,
    [dst, sst]: [isize; 2],
    block: usize,
) -> Result<()> {
    let (team, dst, sst) = (group.team()?, count("dst", dst as i64)?, count("sst", sst as i64)?);
    let last = block.saturating_mul(team.size()).checked_sub(1);
    let spanned =
        |stride: usize| last.map_or(0, |last| last.saturating_mul(stride).saturating_add(1));
    // SAFETY: the crate's contract.
    let [source, dest]: [Buffer<'_, T>; 2] =
        unsafe { [buffer(source, spanned(sst))?, buffer(dest, spanned(dst))?] };
    team.all_to_all_strided(source, sst, dest, dst, block).map(drop)
}

//! The part of this PE's segments that peers may reach, and which of it has NIC atomics.

use crate::host::GRANULE;
use crate::wire::Extent;
use crate::{Capabilities, Endpoint};
use isomem_core::{Bytes, Error, ErrorKind, Location, Result, Segment, Window};
use std::collections::BTreeMap;
use std::ops::Range;
use zerocopy::FromZeros;

#[derive(Default)]
pub struct Segments {
    /// By segment number, the part that peers may reach. The host outlives the engine.
    windows: Vec<Window<'static>>,
    /// The segment, the range and the key of each extent, in the order that they were exposed. They are few.
    extents: Vec<(Segment, Range<u64>, Vec<u8>)>,
    /// The end of each range that has NIC atomics, by its segment's number and its start. They do not overlap.
    offloaded: BTreeMap<(u32, u64), u64>,
    /// The segments that have NIC atomics throughout, whatever ranges come and go in them.
    offloaded_segments: Vec<Segment>,
    offloads_any: bool,
}

impl Segments {
    #[inline]
    pub fn window(&self, segment: Segment) -> Option<Window<'static>> {
        self.windows.get(segment.0 as usize).copied()
    }

    /// Whether `bytes` lie in a segment, and so stay mapped for as long as the engine lives.
    pub fn contain(&self, bytes: Bytes<'_>) -> bool {
        self.windows.iter().any(|window| {
            let offset = bytes.as_ptr().addr().wrapping_sub(window.as_ptr().addr());
            window.part(offset as u64, bytes.len() as u64).is_ok()
        })
    }

    /// How many bytes from `local` on lie in the same extent. Outside the segments there is no bound.
    pub fn room_in_extent(&self, local: *const u8) -> u64 {
        let room = |(segment, range, _): &(Segment, Range<u64>, _)| {
            let window = self.window(*segment)?;
            let offset = local.addr().wrapping_sub(window.as_ptr().addr()) as u64;
            (offset < window.len() as u64 && range.contains(&offset)).then(|| range.end - offset)
        };
        self.extents.iter().find_map(room).unwrap_or(u64::MAX)
    }

    /// The last extent that starts no later than `at`, and its key.
    pub fn extent_at(&self, Location { segment, offset }: Location) -> (Extent, &[u8]) {
        let mut latest_first = self.extents.iter().rev();
        let Some(&(_, Range { start, end }, ref key)) =
            latest_first.find(|(its, range, _)| *its == segment && range.start <= offset)
        else {
            return (Extent::new_zeroed(), &[]);
        };
        let segment_len = (self.windows[segment.0 as usize].len() as u64).into();
        (
            Extent { segment: segment.0.into(), start: start.into(), end: end.into(), segment_len },
            key,
        )
    }

    /// Makes the first `len` bytes of `reserved`, which is all of `segment`, reachable.
    pub fn grow(
        &mut self,
        endpoint: &mut dyn Endpoint,
        segment: Segment,
        reserved: Window<'static>,
        len: u64,
    ) -> Result<()> {
        let used_up = Error::new(ErrorKind::OutOfMemory, "the segment's reservation is used up");
        let grown = reserved.part(0, len).map_err(|_| used_up)?;
        let index = segment.0 as usize;
        self.windows.resize(self.windows.len().max(index + 1), Window::EMPTY);
        let start = self.extent_at(Location { segment, offset: u64::MAX }).0.end.get();
        if len > start {
            let (end, key) = if endpoint.properties().capabilities.contains(Capabilities::RMA) {
                // Growing by an eighth or more keeps the extents few. The host maps no more than this.
                let end = len.max(start + start / 8).next_multiple_of(GRANULE as u64);
                let part = reserved.part(start, end.min(reserved.len() as u64) - start)?;
                // SAFETY: the host keeps its segments mapped, and they are there to be written by peers.
                (start + part.len() as u64, unsafe { endpoint.expose(part) }?)
            } else {
                (u64::MAX, Vec::new())
            };
            self.extents.push((segment, start..end, key));
        }
        if grown.len() > self.windows[index].len() {
            self.windows[index] = grown;
        }
        Ok(())
    }

    /// Gives the atomics on a range to the NIC, or takes back a range that was given.
    pub fn offload(&mut self, segment: Segment, range: Range<u64>, on: bool) {
        if range == (0..u64::MAX) {
            self.offloaded_segments.retain(|other| *other != segment);
            self.offloaded_segments.extend(on.then_some(segment));
        } else if on && !range.is_empty() {
            self.offloaded.insert((segment.0, range.start), range.end);
        } else if self.offloaded.get(&(segment.0, range.start)) == Some(&range.end) {
            self.offloaded.remove(&(segment.0, range.start));
        }
        self.offloads_any = !(self.offloaded.is_empty() && self.offloaded_segments.is_empty());
    }

    #[inline(always)]
    pub fn offloads_any(&self) -> bool {
        self.offloads_any
    }

    #[inline]
    pub fn is_offloaded(&self, Location { segment, offset }: Location) -> bool {
        let before = || self.offloaded.range((segment.0, 0)..=(segment.0, offset)).next_back();
        self.offloads_any
            && (self.offloaded_segments.contains(&segment)
                || before().is_some_and(|(_, &end)| offset < end))
    }
}

//! What a device may reach, and the checks that keep it there.

use super::DeviceMemory;
use crate::memory::{Bases, Operand, Region, View};
use isomem_core::ring::Status;
use isomem_core::{Element, Location, Window};
use std::sync::Arc;

pub(super) enum Grant {
    /// Part of a symmetric region. Holding it keeps the region from being unshared or freed.
    Region { region: Arc<Region>, bases: Bases, offset: usize, len: usize },
    /// The device's own memory, which peers cannot reach.
    Buffer(DeviceMemory),
}

/// A checked range on some PE.
pub(super) struct Target<'a> {
    /// Numbered in the world.
    pub(super) pe: usize,
    pub(super) location: Location,
    pub(super) direct: Option<Window<'a>>,
}

impl Grant {
    pub(super) fn of<T: Element>(view: View<'_, T>) -> Self {
        let (region, len) = (view.region.clone(), view.len() * size_of::<T>());
        Self::Region { bases: region.bases.clone(), region, offset: view.offset_of(0), len }
    }
}

/// A ring's grants, by number.
#[derive(Default)]
pub(super) struct Grants(pub(super) Vec<Grant>);

impl Grants {
    #[inline(always)]
    fn get(&self, at: Location) -> Result<&Grant, Status> {
        self.0.get(at.segment.0 as usize).ok_or(Status::BadRange)
    }

    /// `len` bytes at `at` on member `pe` of the region's team.
    #[inline(always)]
    pub(super) fn remote(&self, pe: u32, at: Location, len: u64) -> Result<Target<'_>, Status> {
        let Grant::Region { region, bases, offset, len: granted } = self.get(at)? else {
            return Err(Status::BadRange);
        };
        let base = *bases.as_slice().get(pe as usize).ok_or(Status::BadPe)?;
        if at.offset.checked_add(len).is_none_or(|end| end > *granted as u64) {
            return Err(Status::BadRange);
        }
        let offset = offset + at.offset as usize;
        // SAFETY: the range lies within the granted view, which stays shared for as long as it is held.
        let direct =
            (!base.is_null()).then(|| unsafe { Window::from_raw(base.add(offset), len as usize) });
        Ok(Target {
            pe: region.team.members[pe as usize] as usize,
            location: region.location(offset),
            direct,
        })
    }

    /// `len` bytes at `at` on this PE.
    #[inline]
    pub(super) fn local(&self, at: Location, len: u64) -> Result<Operand<'_, Window<'_>>, Status> {
        let (whole, home) = match self.get(at)? {
            Grant::Buffer(memory) => (memory.window(), None),
            Grant::Region { region, .. } if region.is_on_device() => return Err(Status::BadRange),
            Grant::Region { region, offset, len, .. } => {
                // SAFETY: as in `remote`.
                (
                    unsafe { Window::from_raw(region.local(*offset), *len) },
                    Some((&**region, region.location(*offset))),
                )
            }
        };
        let memory = whole.part(at.offset, len).map_err(|_| Status::BadRange)?;
        Ok(Operand {
            memory,
            home: home.map(|(region, start)| (region, start.plus(at.offset as usize))),
        })
    }
}

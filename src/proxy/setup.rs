//! Describing a ring, and handing it to the proxy.

use super::collectives::FindReducer;
use super::grant::{Grant, Grants};
use super::ring::SharedRing;
use super::server::Proxy;
use super::{DeviceMemory, Ring};
use crate::error::{Error, ErrorKind, Result};
use crate::memory::View;
use crate::team::{Team, World};
use isomem_core::collective::Reducer;
use isomem_core::ring::{CELLS_PER_CLIENT, Consumer, NO_BUFFER, layout};
use isomem_core::{Element, Segment};
use std::sync::Arc;

/// The number of a ring's first command. It is just short of the wrap-around, so that a device that gets that
/// wrong fails in its first test rather than after 2^32 commands.
const FIRST_COMMAND: u32 = u32::MAX - 99;

/// A ring's shape, and what its device may reach.
///
/// Regions and buffers are numbered together from 0, in the order of their grants. Teams are numbered from 1; the
/// world is team 0.
#[must_use = "a setup does nothing until it is attached"]
pub struct RingSetup {
    memory: DeviceMemory,
    slots: u32,
    cells: u32,
    grants: Grants,
    teams: Vec<Team>,
}

/// A ring that has been set up, on its way to the proxy thread.
pub(super) struct Attachment {
    pub(super) shared: Arc<SharedRing>,
    /// It borrows from `shared`.
    pub(super) consumer: Consumer<'static>,
    pub(super) slots: u32,
    pub(super) cells: u32,
    pub(super) teams: Vec<Team>,
    pub(super) find_reducer: FindReducer,
}

impl RingSetup {
    /// A ring of `slots` commands, a power of two, at the start of `memory`, with reply cells for one client.
    pub fn new(memory: DeviceMemory, slots: u32) -> Self {
        Self {
            memory,
            slots,
            cells: CELLS_PER_CLIENT as u32,
            grants: Grants::default(),
            teams: Vec::new(),
        }
    }

    /// Makes reply cells for `count` clients that share the ring.
    pub fn clients(self, count: u32) -> Self {
        Self { cells: count.saturating_mul(CELLS_PER_CLIENT as u32), ..self }
    }

    /// Grants `view` on every PE of its team. Its region cannot be unshared or freed until the ring has closed and
    /// been dropped.
    pub fn region<T: Element>(mut self, view: View<'_, T>) -> Self {
        self.grants.0.push(Grant::of(view));
        self
    }

    /// Grants memory of the device as its side of transfers and collectives.
    pub fn buffer(mut self, memory: DeviceMemory) -> Self {
        self.grants.0.push(Grant::Buffer(memory));
        self
    }

    /// Grants collectives on `team`.
    pub fn team(mut self, team: &Team) -> Self {
        self.teams.push(team.clone());
        self
    }

    /// Grants all of a segment, for a ring that stands in for a transport.
    ///
    /// # Safety
    /// The device reaches only allocations, no `Local`, and no memory of the library's own.
    pub unsafe fn segment(self, world: &World, segment: Segment) -> Self {
        let (region, len) = crate::memory::Region::whole_segment(&world.inner, segment);
        // SAFETY: that is the segment's reservation, and the caller vouches for what is reached in it.
        self.region(unsafe { View::<u8>::new(&region, &region.bases, 0, len) })
    }

    /// Sets the ring up in its memory, and has this PE's proxy serve it. This is not a collective.
    ///
    /// # Errors
    /// [`Misaligned`](ErrorKind::Misaligned) unless the memory starts at a multiple of 64 bytes.
    /// [`InvalidArgument`](ErrorKind::InvalidArgument) if the ring does not fit, its shape is past a limit, or a grant
    /// belongs to another job.
    // Inline, so that the reduction kernels are compiled only into programs that attach a ring.
    #[inline]
    pub fn attach(self, world: &World) -> Result<Ring> {
        self.attach_with(world, Reducer::built_in).map_err(|error| error.during("attach"))
    }

    fn attach_with(mut self, world: &World, find_reducer: FindReducer) -> Result<Ring> {
        self.check(world)?;
        let (slots, cells, len) = (self.slots, self.cells, self.memory.len());
        let shared = Arc::new(SharedRing::new(world.runtime().clone(), self.memory, self.grants));
        // SAFETY: the attachment and what is made of it keep `shared` for as long as the consumer.
        let words = unsafe { &*std::ptr::from_ref(shared.words()) };
        let Some(consumer) = Consumer::create(
            words,
            slots,
            cells,
            (world.pe() as u32, world.size() as u32),
            FIRST_COMMAND,
        ) else {
            let needed = layout::ring_len(slots, cells);
            return Err(invalid(format_args!(
                "{slots} slots and {cells} reply cells need {needed} bytes, and the memory has {len}"
            )));
        };
        self.teams.insert(0, Team::clone(world));
        world.service(Proxy::default).attach(
            world,
            Attachment {
                shared: shared.clone(),
                consumer,
                slots,
                cells,
                teams: self.teams,
                find_reducer,
            },
        )?;
        Ok(Ring::new(shared))
    }

    fn check(&self, world: &World) -> Result<()> {
        world.runtime().fork_generation.check()?;
        let Self { slots, cells, .. } = *self;
        if !slots.is_power_of_two() || slots.max(cells) > layout::LONGEST {
            let most = layout::LONGEST;
            return Err(invalid(format_args!(
                "a ring has a power of two of slots, and at most {most} slots or cells, not {slots} and {cells}"
            )));
        }
        if !self.memory.as_ptr().addr().is_multiple_of(64) {
            let message = format_args!(
                "a ring starts at a multiple of 64 bytes, not at {:p}",
                self.memory.as_ptr()
            );
            return Err(Error::new(ErrorKind::Misaligned, message));
        }
        if self.grants.0.len().max(self.teams.len() + 1) > NO_BUFFER.into() {
            return Err(invalid(format_args!(
                "a ring has at most {NO_BUFFER} regions and buffers, and as many teams"
            )));
        }
        let regions = self.grants.0.iter().filter_map(|grant| {
            if let Grant::Region { region, .. } = grant { Some(&region.team) } else { None }
        });
        let mut owners = regions.chain(self.teams.iter().map(|team| &team.inner));
        if owners.any(|team| !Arc::ptr_eq(&team.runtime, world.runtime())) {
            return Err(invalid(format_args!("a granted region or team belongs to another world")));
        }
        Ok(())
    }
}

fn invalid(message: std::fmt::Arguments<'_>) -> Error {
    Error::new(ErrorKind::InvalidArgument, message)
}

//! What a team is made of: its members, its pad and its allocations. The `team` module runs collectives on it.
//!
//! Each region holds the state of the team that allocated it, which is why the state lives in this layer.

use super::allocations::{Allocation, AllocationTable};
use super::bases::Bases;
use super::heaps::{Block, Heaps};
use crate::error::{Error, ErrorKind, Result};
use crate::messages::DROPPABLE;
use crate::runtime::{Backlog, Runtime, TeamKey};
use isomem_core::collective::{self, PAD_LEN, TicketLock, machine_runs};
use isomem_core::{FailureWatch, Segment};
use std::cell::UnsafeCell;
use std::sync::{Arc, Mutex, OnceLock};

pub(crate) struct TeamState {
    pub(crate) runtime: Arc<Runtime>,
    pub(crate) heaps: Arc<Heaps>,
    pub(crate) rank: usize,
    /// The world's number for each member.
    pub(crate) members: Arc<[u32]>,
    pub(crate) key: TeamKey,
    /// What its messages are matched by. Unlike the key, it is never that of an earlier team.
    pub(crate) message_key: u64,
    /// A ticket lock that puts the team's collectives in order, and guards `core`.
    pub(crate) queue: TicketLock,
    pub(crate) core: CoreTeam,
    pub(crate) backlog: Arc<Backlog>,
    /// The offset of the team's pad in the sync segment.
    pub(crate) pad: u64,
    /// Where this process has each member's pad. It is empty unless all have a direct path.
    pub(crate) pads: Bases,
    pub(crate) allocations: Arc<AllocationTable>,
    pub(crate) segment: Segment,
    /// The members that draw on this machine's memory: how many they are, and whether this PE is the first.
    pub(crate) local_members: (usize, bool),
    bases: OnceLock<Bases>,
    no_bases: OnceLock<Bases>,
    /// The pad, and the team that it was allocated on, which counts as released only after this one.
    parent: Option<(Allocation, Arc<TeamState>)>,
    /// The pad of a team that a shrink has made. It has no parent, so that a chain of shrinks keeps no earlier team alive.
    own_pad: Option<Allocation>,
    failures: FailureWatch,
    /// Locked for the whole of an agreement or a shrink.
    pub(crate) recovery: Mutex<Recovery>,
    /// The members that the last shrink left out, in ascending order.
    pub(crate) left_out: Mutex<Vec<usize>>,
}

/// How far a team has got with its agreements.
#[derive(Default)]
pub(crate) struct Recovery {
    /// How many have been decided.
    pub(crate) decided: u64,
    /// This member's vote in the next, if a call has timed out in that one.
    pub(crate) vote: Option<crate::messages::Vote>,
    /// Whether the team was poisoned when that one began.
    pub(crate) is_poisoned: bool,
    /// The pad that the vote proposes for the survivors' team, and the table that this team would have.
    pub(crate) successor: Option<(Block, Arc<AllocationTable>, Allocation)>,
}

/// Core's state of the team's collectives.
pub(crate) struct CoreTeam(pub(crate) UnsafeCell<collective::MemberState<Arc<[u32]>>>);

// SAFETY: only the holder of the ticket that the team's queue is serving touches it.
unsafe impl Sync for CoreTeam {}

/// Where a team comes from.
pub(crate) enum Origin {
    World,
    Subset,
    Split {
        allocations: Arc<AllocationTable>,
        pad: Allocation,
        parent: Arc<TeamState>,
    },
    Shrunk {
        allocations: Arc<AllocationTable>,
        pad: Allocation,
        message_key: u64,
        segment: Segment,
    },
}

impl TeamState {
    /// `members` includes this PE, and the pad at offset `pad` is ready on all of them.
    pub(crate) fn new(
        runtime: &Arc<Runtime>,
        heaps: &Arc<Heaps>,
        members: Arc<[u32]>,
        pad: u64,
        origin: Origin,
    ) -> Self {
        let transport = &*runtime.transport;
        let me = transport.pe() as u32;
        let rank = members.iter().position(|&pe| pe == me).expect("this PE is a member");
        let machines = machine_runs(transport, &members).collect();
        let tuning = runtime.config.tuning;
        let core =
            collective::MemberState::new(transport, members.clone(), machines, rank, pad, tuning);
        let local = || members.iter().filter(|&&pe| heaps.budget.includes(pe as usize));
        let own_key = TeamKey::of(&members, pad);
        let message_key = match &origin {
            Origin::World => TeamKey::WORLD.0,
            Origin::Subset => own_key.0 & !DROPPABLE,
            Origin::Split { pad, parent, .. } => {
                TeamKey::of(&members, (parent.message_key, pad.serial)).0 | DROPPABLE
            }
            Origin::Shrunk { message_key, .. } => *message_key,
        };
        runtime.with_messages(|engine, _| engine.register(message_key));
        let mut own_pad = None;
        let (core, key, segment, allocations, parent) = match origin {
            Origin::World => (
                core.hosting_final_barrier(),
                TeamKey::WORLD,
                Segment::WORLD,
                AllocationTable::new(),
                None,
            ),
            Origin::Subset => (core, own_key, Segment::TEAMS, AllocationTable::new(), None),
            Origin::Split { allocations, pad, parent } => {
                (core, own_key, Segment::TEAMS, allocations, Some((pad, parent)))
            }
            Origin::Shrunk { allocations, pad, segment, .. } => {
                own_pad = Some(pad);
                (core, own_key, segment, allocations, None)
            }
        };
        allocations.members.get_or_init(|| members.clone());
        heaps.tables.register(message_key, &allocations);
        Self {
            runtime: runtime.clone(),
            heaps: heaps.clone(),
            rank,
            key,
            message_key,
            queue: TicketLock::default(),
            core: CoreTeam(UnsafeCell::new(core)),
            backlog: Arc::default(),
            pad,
            pads: Bases::of_part(transport, &members, Segment::SYNC, pad, PAD_LEN),
            allocations,
            segment,
            local_members: (local().count(), local().next() == Some(&me)),
            bases: OnceLock::new(),
            no_bases: OnceLock::new(),
            parent,
            own_pad,
            failures: FailureWatch::default(),
            recovery: Mutex::default(),
            left_out: Mutex::default(),
            members,
        }
    }

    /// Whether `other` is this team, the world of its job, or a team that it was split from.
    #[inline]
    pub(crate) fn is_within(&self, other: &Self) -> bool {
        let mut ancestors =
            std::iter::successors(Some(self), |team| Some(&*team.parent.as_ref()?.1));
        Arc::ptr_eq(&self.runtime, &other.runtime)
            && (other.key == TeamKey::WORLD || ancestors.any(|team| std::ptr::eq(team, other)))
    }

    /// The error for a wait that any member could end. See [`Runtime::failure_among`].
    #[inline]
    pub(crate) fn failure(&self) -> Option<isomem_core::Error> {
        self.runtime.failure_among(&self.failures, self.members.iter().map(|&pe| pe as usize))
    }

    /// Where this process has the segment of each member.
    pub(crate) fn bases(&self) -> &Bases {
        self.bases.get_or_init(|| Bases::new(&self.runtime, &self.members, self.segment))
    }

    /// The bases of memory that has no direct path.
    #[cold]
    pub(crate) fn no_bases(&self) -> &Bases {
        self.no_bases.get_or_init(|| Bases::none(self.members.len()))
    }

    #[inline]
    pub(crate) fn world_pe(&self, pe: usize) -> Result<usize> {
        let size = self.members.len();
        let outside = || {
            Error::new(
                ErrorKind::OutOfBounds,
                format_args!("PE {pe} is out of bounds for {size} PEs"),
            )
        };
        self.members.get(pe).map(|&pe| pe as usize).ok_or_else(outside)
    }
}

impl Drop for TeamState {
    /// Lets go of the ancestors one by one, since a chain of splits may be longer than the stack is deep.
    fn drop(&mut self) {
        if !self.runtime.fork_generation.is_inherited() {
            self.runtime
                .with_messages(|engine, transport| engine.forget(transport, self.message_key));
            if self.own_pad.is_some() {
                self.heaps.tables.orphan(self.message_key, self.allocations.clone());
            }
        }
        let mut link = self.parent.take();
        while let Some((pad, parent)) = link {
            drop(pad);
            link = Arc::into_inner(parent).and_then(|mut parent| parent.parent.take());
        }
    }
}

//! Shared memory as the network's host. It also tells the PEs of a machine what the network has found out about one of them.

use isomem_core::{Membership, PeState, Result, Segment, Transport, Window};
use isomem_net::{Host, TransportHost};
use isomem_shmem::SharedMemory;
use std::ops::Range;
use std::time::Duration;

pub(super) struct MachineHost {
    pub(super) memory: TransportHost<SharedMemory>,
    /// Whether a PE of this machine that is declared dead is killed at once, since the others will go on.
    pub(super) keeps_going: bool,
}

// SAFETY: the segments are those of another host.
unsafe impl Host for MachineHost {
    fn local(&self, segment: Segment) -> Option<Window<'_>> {
        self.memory.local(segment)
    }

    fn grow(&self, segment: Segment, len: u64) -> Result<()> {
        self.memory.grow(segment, len)
    }

    fn clear(&self, segment: Segment, range: Range<u64>) -> Result<()> {
        self.memory.clear(segment, range)
    }

    fn prepare_park(&self) -> u32 {
        self.memory.prepare_park()
    }

    fn park(&self, ticket: u32, timeout: Duration) {
        self.memory.park(ticket, timeout);
    }

    fn wake(&self) {
        self.memory.wake();
    }

    /// The first verdict wins: those of a PE that has been declared dead itself count for nothing.
    fn note_failure(&self, pe: usize, state: PeState) {
        let memory = &*self.memory.0;
        if memory.machine(pe) == memory.machine(memory.pe())
            && memory.state(memory.pe()).is_present()
        {
            memory.learn(pe, state);
            memory.isolate(pe, self.keeps_going && memory.state(pe) == PeState::Dead);
        }
    }
}

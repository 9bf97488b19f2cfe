//! The buffers whose memory other PEs' devices use too.
//!
//! Vulkan defines such memory's contents only if each user acquires it from the external queue family, and releases it
//! again. Between submissions every shared buffer is released. A shader may reach any of them by its address, so a
//! channel's submission names them all.

use crate::heap::lock;
use ash::vk;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Condvar, Mutex};

/// A shared buffer, and the two queue families that it passes between.
#[derive(Clone, Copy)]
pub(super) struct SharedBuffer {
    pub(super) buffer: vk::Buffer,
    pub(super) own_family: u32,
    pub(super) outer_family: u32,
}

impl SharedBuffer {
    pub(super) fn acquire(&self) -> vk::BufferMemoryBarrier<'static> {
        let access = vk::AccessFlags::MEMORY_READ | vk::AccessFlags::MEMORY_WRITE;
        self.transfer(self.outer_family, self.own_family).dst_access_mask(access)
    }

    pub(super) fn release(&self) -> vk::BufferMemoryBarrier<'static> {
        self.transfer(self.own_family, self.outer_family)
            .src_access_mask(vk::AccessFlags::MEMORY_WRITE)
    }

    fn transfer(&self, from: u32, to: u32) -> vk::BufferMemoryBarrier<'static> {
        vk::BufferMemoryBarrier::default()
            .src_queue_family_index(from)
            .dst_queue_family_index(to)
            .buffer(self.buffer)
            .size(vk::WHOLE_SIZE)
    }
}

/// All shared buffers of a device.
#[derive(Default)]
pub(super) struct SharedBuffers {
    state: Mutex<State>,
    snapshot_dropped: Condvar,
}

#[derive(Default)]
struct State {
    buffers: BTreeMap<vk::Buffer, SharedBuffer>,
    /// The numbers of the snapshots that exist.
    snapshots: BTreeSet<u64>,
    next_snapshot: u64,
}

/// The shared buffers at one time. None of them is destroyed while this exists.
pub(super) struct Snapshot<'a> {
    pub(super) buffers: Vec<SharedBuffer>,
    of: &'a SharedBuffers,
    number: u64,
}

impl SharedBuffers {
    pub(super) fn insert(&self, shared: SharedBuffer) {
        lock(&self.state).buffers.insert(shared.buffer, shared);
    }

    pub(super) fn is_empty(&self) -> bool {
        lock(&self.state).buffers.is_empty()
    }

    /// Blocks until no submission names `buffer`.
    pub(super) fn remove(&self, buffer: vk::Buffer) {
        let mut state = lock(&self.state);
        state.buffers.remove(&buffer);
        let later = state.next_snapshot;
        let is_named = |state: &mut State| state.snapshots.range(..later).next().is_some();
        drop(self.snapshot_dropped.wait_while(state, is_named));
    }

    pub(super) fn snapshot(&self) -> Snapshot<'_> {
        let mut state = lock(&self.state);
        let number = state.next_snapshot;
        state.next_snapshot += 1;
        state.snapshots.insert(number);
        Snapshot { buffers: state.buffers.values().copied().collect(), of: self, number }
    }
}

impl Drop for Snapshot<'_> {
    fn drop(&mut self) {
        lock(&self.of.state).snapshots.remove(&self.number);
        self.of.snapshot_dropped.notify_all();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use ash::vk::Handle;
    use std::thread;

    #[test]
    fn a_removal_waits_for_the_snapshots_that_name_the_buffer_and_no_others() {
        let (all, buffer) = (SharedBuffers::default(), vk::Buffer::from_raw(1));
        all.insert(SharedBuffer { buffer, own_family: 0, outer_family: 1 });
        let earlier = all.snapshot();
        thread::scope(|scope| {
            let removal = scope.spawn(|| all.remove(buffer));
            let mut snapshots = std::iter::repeat_with(|| all.snapshot());
            let _later = snapshots.find(|snapshot| snapshot.buffers.is_empty());
            thread::sleep(std::time::Duration::from_millis(20));
            assert!(!removal.is_finished());
            drop(earlier);
            removal.join().unwrap();
        });
    }
}

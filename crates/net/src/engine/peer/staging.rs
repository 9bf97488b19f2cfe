//! Copies a large op through buffers of the pool, when the endpoint cannot register the op's own memory, such as a constant.

use super::Resources;
use super::transfer_op::Copy;
use crate::{Buffer, BufferPool};
use isomem_core::{Bytes, Window};

/// Enough pieces in flight that copying overlaps the network.
const SLOTS: usize = 8;

/// The pieces of one op that are in buffers.
#[derive(Default)]
pub(super) struct Staging([Option<(Buffer, Copy)>; SLOTS]);

impl Staging {
    pub fn is_full(&self) -> bool {
        self.0.iter().all(Option::is_some)
    }

    /// Gives `piece` a free slot, and returns that with the memory to transfer instead.
    ///
    /// # Safety
    /// The piece's memory is valid.
    pub unsafe fn begin(&mut self, resources: &mut Resources, piece: Copy) -> (u8, *mut u8) {
        let slot = self.0.iter().position(Option::is_none).expect("a slot is free");
        let (buffer, _) = self.0[slot].insert((resources.pool.take(), piece));
        resources.with_endpoint(|endpoint| endpoint.keep_registered(buffer));
        let room = Window::of(&mut buffer.room()[..piece.len]);
        if piece.is_put {
            // SAFETY: the caller's promise.
            room.write(unsafe { Bytes::from_raw(piece.local, piece.len) });
        }
        (slot as u8, room.as_ptr())
    }

    /// Frees the slot of a transfer that has ended, and gives a get its data.
    ///
    /// # Safety
    /// The piece's memory is valid.
    pub unsafe fn end(&mut self, pool: &mut BufferPool, slot: u8, has_succeeded: bool) {
        let (mut buffer, piece) = self.0[usize::from(slot)].take().expect("the slot is in use");
        if has_succeeded && !piece.is_put {
            // SAFETY: the caller's promise.
            let destination = unsafe { Window::from_raw(piece.local, piece.len) };
            destination.write(Bytes::of(&buffer.room()[..piece.len]));
        }
        pool.give_back(buffer);
    }

    /// Returns the buffers of pieces that never started, or whose endpoint has closed.
    pub fn give_back(self, pool: &mut BufferPool) {
        self.0.into_iter().flatten().for_each(|(buffer, _)| pool.give_back(buffer));
    }
}

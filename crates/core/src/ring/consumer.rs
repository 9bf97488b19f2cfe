//! The host's end of a ring. It trusts nothing that the device writes.

use super::layout::{self, CELL_BITS, Parts, SLOT_WORDS, State, acquire, release};
use super::{AtomicU32, Failure, NO_REPLY, Slot};
use crate::racy::{prefetch, prefetch_for_store};
use core::cell::Cell;
use core::fmt;
use core::sync::atomic::Ordering;

/// Why a ring cannot go on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Corruption {
    /// The device was built for another version.
    Version(u32),
    /// The next slot has a number that belongs to neither this lap nor the last.
    Sequence { expected: u32, found: u32 },
    /// A command names a reply cell that does not exist, or that is still in use.
    Cell(u32),
}

impl fmt::Display for Corruption {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Version(found) => write!(
                f,
                "the device has ring version {found}, and the host has {}",
                layout::VERSION
            ),
            Self::Sequence { expected, found } => {
                write!(f, "the next slot has index {found}, where {expected} was due")
            }
            Self::Cell(cell) => {
                write!(f, "a command names reply cell {cell}, which does not exist or is in use")
            }
        }
    }
}

impl core::error::Error for Corruption {}

const LOOK_AHEAD: u32 = 16;

/// Takes commands from a ring, and replies to them.
#[derive(Debug)]
pub struct Consumer<'a> {
    ring: Parts<'a>,
    next: Cell<u32>,
    version_checked: Cell<bool>,
    heartbeat: Cell<u32>,
}

impl<'a> Consumer<'a> {
    /// Sets up a ring in `words`, for the device of PE `pe` of `pes`. `None` if `slots` is not a power of two, or if
    /// the ring does not fit.
    ///
    /// The first command gets the number `first`. Any will do; one near 2^32 exercises the wrap-around early.
    pub fn create(
        words: &'a [AtomicU32],
        slots: u32,
        cells: u32,
        (pe, pes): (u32, u32),
        first: u32,
    ) -> Option<Self> {
        let ring = Parts::new(words, slots, cells)?;
        ring.header.iter().chain(ring.cells.as_flattened()).for_each(|word| release(word, 0));
        for number in (0..slots).map(|index| first.wrapping_add(index)) {
            release(&ring.slot(number)[SLOT_WORDS - 1], number.wrapping_add(1).wrapping_sub(slots));
        }
        for (word, value) in [
            (layout::VERSION_WORD, layout::VERSION),
            (layout::SLOTS_WORD, slots),
            (layout::CELLS_WORD, cells),
            (layout::PE_WORD, pe),
            (layout::PES_WORD, pes),
            (layout::FIRST_WORD, first),
            (layout::CONSUMED_WORD, first),
            (layout::STATE_WORD, State::Open as u32),
            (layout::MAGIC_WORD, layout::MAGIC),
        ] {
            release(&ring.header[word], value);
        }
        Some(Self {
            ring,
            next: Cell::new(first),
            version_checked: Cell::new(false),
            heartbeat: Cell::new(0),
        })
    }

    /// A copy of the next command, if there is one. It stays the next until [`advance`](Self::advance).
    #[inline(always)]
    pub fn peek(&self) -> Result<Option<Slot>, Corruption> {
        Ok(self.has_command()?.then(|| self.command()))
    }

    /// The first half of [`peek`](Self::peek). Inside an enum, a slot is copied in odd pieces, which stall the CPU.
    #[inline(always)]
    pub fn has_command(&self) -> Result<bool, Corruption> {
        let (words, expected) = (self.ring.slot(self.next.get()), self.next.get().wrapping_add(1));
        let found = acquire(&words[SLOT_WORDS - 1]);
        if !self.version_checked.get() {
            self.check_version(found == expected)?;
        }
        if found != expected && found != expected.wrapping_sub(self.ring.capacity()) {
            return Err(Corruption::Sequence { expected, found });
        }
        Ok(found == expected)
    }

    /// The second half: a copy of the command that [`has_command`](Self::has_command) found.
    #[inline(always)]
    pub fn command(&self) -> Slot {
        let words = self.ring.slot(self.next.get());
        // In pairs, since a 64-bit field that was stored in halves stalls the load that reads it.
        let word = |index: usize| u64::from(u32::from_le(words[index].load(Ordering::Relaxed)));
        let copy: [u64; SLOT_WORDS / 2] =
            core::array::from_fn(|pair| (word(2 * pair) | word(2 * pair + 1) << 32).to_le());
        zerocopy::transmute!(copy)
    }

    #[cold]
    fn check_version(&self, has_command: bool) -> Result<(), Corruption> {
        match acquire(&self.ring.header[layout::DEVICE_VERSION_WORD]) {
            layout::VERSION => self.version_checked.set(true),
            0 if !has_command => {}
            other => return Err(Corruption::Version(other)),
        }
        Ok(())
    }

    /// Moves past the command that [`peek`](Self::peek) gave.
    #[inline(always)]
    pub fn advance(&self) {
        self.next.set(self.next.get().wrapping_add(1));
    }

    /// Starts to fetch a slot that lies further on. It pays only while the device is well ahead.
    #[inline(always)]
    pub fn look_ahead(&self) {
        prefetch(self.ring.slot(self.next.get().wrapping_add(LOOK_AHEAD)).as_ptr().cast());
    }

    /// Lets the device reuse the slots that have been passed.
    #[inline]
    pub fn free_slots(&self) {
        release(&self.ring.header[layout::CONSUMED_WORD], self.next.get());
    }

    /// The cell that a reply word names, or `None` for a detached command.
    #[inline(always)]
    pub fn cell(&self, reply: u32) -> Result<Option<usize>, Corruption> {
        let cell = reply % (1 << CELL_BITS);
        match reply {
            NO_REPLY => Ok(None),
            _ if (cell as usize) < self.ring.cells.len() => Ok(Some(cell as usize)),
            _ => Err(Corruption::Cell(cell)),
        }
    }

    /// Starts to take `cell` from the device's cache, so that this overlaps with the command's work.
    #[inline(always)]
    pub fn prepare_reply(&self, cell: usize) {
        prefetch_for_store(self.ring.cells.as_ptr().wrapping_add(cell).cast());
    }

    /// Ends the command whose reply word is `reply`. The device then sees all that the host wrote before.
    #[inline]
    pub fn reply(&self, reply: u32, outcome: Result<u64, Failure>) {
        let Ok(Some(cell)) = self.cell(reply) else { return };
        let (status, value) = Failure::encode(outcome);
        let [low, high, status_word, reply_word] = &self.ring.cells[cell];
        for (word, value) in
            [(low, value as u32), (high, (value >> 32) as u32), (status_word, status)]
        {
            word.store(value.to_le(), Ordering::Relaxed);
        }
        release(reply_word, reply);
    }

    /// Tells the device what the proxy is doing.
    pub fn set_state(&self, state: State) {
        release(&self.ring.header[layout::STATE_WORD], state as u32);
    }

    /// Shows the device that the proxy is alive.
    pub fn beat(&self) {
        self.heartbeat.set(self.heartbeat.get().wrapping_add(1));
        release(&self.ring.header[layout::HEARTBEAT_WORD], self.heartbeat.get());
    }
}

//! The layout of a team's *pad*: the memory on each member to which the other members send.
//!
//! | Offset | Holds |
//! |---|---|
//! | 0 | Four abort words, one for each round modulo 4. |
//! | 32 | How many messages this member has sent. |
//! | 64 | Counters of the bytes that have arrived in a pass. |
//! | 1 KiB | Two [`ProposalSlot`]s per neighbour, for even and odd agreements. |
//! | 64 KiB | Scratch space. |

use super::plan::LEVELS;
use crate::{Bytes, Location, Op, Signal, Window};
use core::mem::offset_of;
use zerocopy::{FromBytes, Immutable, IntoBytes};

/// The bytes of [`Segment::SYNC`](crate::Segment::SYNC) that a team takes on each member.
pub const PAD_LEN: usize = 1 << 20;

/// The offset in a pad of the `u64` that counts the messages which its member has given to the transport.
/// A driver sees progress by it.
pub const SENT_WORD: usize = 32;

pub(super) const ABORT_WORDS: u64 = 4;
const COUNTERS: usize = 64;
const SLOTS: usize = 1 << 10;
pub(super) const SCRATCH: usize = 64 << 10;
pub(super) const SCRATCH_LEN: usize = PAD_LEN - SCRATCH;

const SLOT_LEN: usize = 512;
/// The offsets in a slot of its proposal, which starts with the signature, and of the proposal's data.
const PROPOSAL: usize = size_of::<u64>();
const DATA: usize = PROPOSAL + offset_of!(Proposal, data);

/// The most data that an agreement carries.
pub(super) const INLINE_LEN: usize = SLOT_LEN - 16;
/// How much of that data lies in the slot's first cache line, with the round and the signature.
pub(super) const FIRST_LINE_DATA: usize = 64 - DATA;

/// Slots and counters are numbered alike: children by level, then these. A flat agreement numbers slots by rank.
pub(super) const FROM_PARENT: usize = LEVELS + 1;
pub(super) const FROM_PARTNER: usize = FROM_PARENT + 1;
/// Counters only, for the way back of a recursive halving.
pub(super) const FROM_PARTNER_AGAIN: usize = FROM_PARTNER + LEVELS;

const _: () = assert!(counter_offset(FROM_PARTNER_AGAIN + LEVELS) <= SLOTS);
const _: () = assert!(PROPOSAL + size_of::<Proposal>() == SLOT_LEN);
const _: () = assert!(SLOTS + 2 * SLOT_LEN * (FROM_PARTNER + LEVELS) <= SCRATCH);

#[inline(always)]
pub(super) const fn counter_offset(counter: usize) -> usize {
    COUNTERS + 8 * counter
}

/// What a member sends in an agreement: the signature of its call, and the call's inline data.
#[derive(Debug, FromBytes, IntoBytes, Immutable)]
#[repr(C)]
pub(super) struct Proposal {
    pub(super) signature: u64,
    pub(super) data: [u8; INLINE_LEN],
}

impl Proposal {
    /// The signature, and `len` bytes of the data.
    #[inline]
    pub(super) fn bytes(&self, len: usize) -> Bytes<'_> {
        Bytes::of(&self.as_bytes()[..DATA - PROPOSAL + len])
    }

    /// The inverse of [`bytes`](Self::bytes).
    #[inline]
    pub(super) fn load(&mut self, bytes: Bytes<'_>) {
        Window::of(self.as_mut_bytes()).write(bytes);
    }
}

/// Where one neighbour's proposal for one round lands. A word in front of the proposal is set to the round last.
///
/// Two slots per neighbour are enough, since the neighbour cannot finish the next round without this member.
#[derive(Clone, Copy)]
pub(super) struct ProposalSlot {
    /// The offset in the pad, which is also that of the round's word.
    pub(super) offset: usize,
    pub(super) round: u64,
}

impl ProposalSlot {
    #[inline(always)]
    pub(super) fn new(neighbour: usize, round: u64) -> Self {
        Self { offset: SLOTS + (2 * neighbour + (round % 2) as usize) * SLOT_LEN, round }
    }

    /// The op that posts a proposal's [`bytes`](Proposal::bytes) through a transport.
    #[inline(always)]
    pub(super) fn post_op(self, pad: Location, proposal: Bytes<'_>) -> Op<'_> {
        let word = pad.plus(self.offset);
        Op::PutSignal {
            to: word.plus(PROPOSAL),
            data: proposal,
            word,
            signal: Signal::Set(self.round),
        }
    }

    /// Does what [`post_op`](Self::post_op) does, with plain stores. `data` fits the first cache line.
    #[inline(always)]
    pub(super) fn post(self, pad: Window<'_>, signature: u64, data: Bytes<'_>) {
        let line = self.first_line(pad);
        line.slice(DATA..line.len()).write(data);
        if line.store(PROPOSAL as u64, signature).and_then(|()| line.store(0, self.round)).is_err()
        {
            unreachable!("a pad is aligned");
        }
    }

    #[inline(always)]
    pub(super) fn has_arrived(self, pad: Window<'_>) -> bool {
        self.first_line(pad).load(0) == Ok(self.round)
    }

    /// The [`bytes`](Proposal::bytes) of the proposal that has arrived.
    #[inline(always)]
    pub(super) fn proposal(self, pad: Window<'_>, len: usize) -> Bytes<'_> {
        pad.slice(self.offset + PROPOSAL..self.offset + DATA + len).bytes()
    }

    #[inline(always)]
    pub(super) fn has_signature(self, pad: Window<'_>, signature: u64) -> bool {
        self.first_line(pad).load(PROPOSAL as u64) == Ok(signature)
    }

    #[inline(always)]
    pub(super) fn first_line_data(self, pad: Window<'_>) -> Bytes<'_> {
        self.first_line(pad).bytes().slice(DATA..DATA + FIRST_LINE_DATA)
    }

    #[inline(always)]
    fn first_line(self, pad: Window<'_>) -> Window<'_> {
        pad.slice(self.offset..self.offset + DATA + FIRST_LINE_DATA)
    }
}

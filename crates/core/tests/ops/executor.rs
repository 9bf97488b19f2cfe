//! The executor does what an op says or nothing, and stays inside its windows whatever the bytes.

use crate::{Owned, any_ops, batch, config, with_header};
use isomem_core::executor::execute_batch;
use isomem_core::{AtomicOp, AtomicType, Location, Result, Segment, Signal, Update, Window};
use proptest::prelude::*;
use std::ops::Range;

/// Where segments 0 and 1 and the replies lie in a [`Memory`]. All else is a guard.
const SEGMENTS: [Range<usize>; 2] = [64..128, 192..245];
const REPLIES: Range<usize> = 320..384;

#[derive(Clone, Debug, PartialEq)]
#[repr(align(8))]
struct Memory([u8; 448]);

impl Memory {
    fn new() -> Self {
        Self(std::array::from_fn(|index| (index * 37 + 11) as u8))
    }

    fn execute(&mut self, batch: &[u8]) -> Result<usize> {
        let (segments, replies) = self.0[..REPLIES.end].split_at_mut(REPLIES.start);
        let all = Window::of(segments);
        let window = |segment: Segment| Some(all.slice(SEGMENTS.get(segment.0 as usize)?.clone()));
        execute_batch(batch, window, replies)
    }

    /// The serial model. Returns how much of the replies is filled afterwards, or `None` for a bad op.
    fn model(&mut self, op: &Owned, filled: usize) -> Option<usize> {
        let replies = REPLIES.start + filled;
        let fits = |len: usize| (replies + len <= REPLIES.end).then_some(filled + len);
        match op {
            Owned::Put(to, data) => self.0[place(*to, data.len() as u64, 1)?].copy_from_slice(data),
            Owned::PutSignal(to, data, word, signal) => {
                let word = place(*word, 8, 8)?;
                self.0[place(*to, data.len() as u64, 1)?].copy_from_slice(data);
                let old = u64::from_ne_bytes(self.0[word.clone()].try_into().unwrap());
                let new = match *signal {
                    Signal::Set(value) => value,
                    Signal::Add(value) => old.wrapping_add(value),
                };
                self.0[word].copy_from_slice(&new.to_ne_bytes());
            }
            Owned::Get(from, len) => {
                let (source, filled) = (place(*from, *len, 1)?, fits((*len).try_into().ok()?));
                return filled.inspect(|_| self.0.copy_within(source, replies));
            }
            Owned::Atomic(..) | Owned::Accumulate(..) => {
                unreachable!("the conformance suite has the model of atomics")
            }
        }
        Some(filled)
    }

    fn guards(&self) -> Vec<u8> {
        let is_open = |index| SEGMENTS.iter().chain([&REPLIES]).any(|open| open.contains(&index));
        (0..self.0.len()).filter(|&index| !is_open(index)).map(|index| self.0[index]).collect()
    }
}

/// Where in a [`Memory`] the `len` bytes at `at` lie, if they are inside a segment and aligned.
fn place(at: Location, len: u64, align: u64) -> Option<Range<usize>> {
    let segment = SEGMENTS.get(at.segment.0 as usize)?;
    let inside = u128::from(at.offset) + u128::from(len) <= segment.len() as u128;
    let start = || segment.start + at.offset as usize;
    (inside && at.offset.is_multiple_of(align)).then(|| start()..start() + len as usize)
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn transfers_match_the_model_up_to_the_first_bad_one(mut ops in any_ops()) {
        ops.retain(|op| !matches!(op, Owned::Atomic(..) | Owned::Accumulate(..)));
        let (mut real, mut model) = (Memory::new(), Memory::new());
        let filled = ops.iter().try_fold(0, |filled, op| model.model(op, filled));
        prop_assert_eq!(real.execute(&batch(&ops)).ok(), filled);
        prop_assert_eq!(real, model);
    }

    #[test]
    fn an_atomic_touches_its_word_and_its_reply_or_nothing(ops in any_ops()) {
        for op in &ops {
            let &Owned::Atomic(at, update, fetch) = op else { continue };
            let (size, mut real, mut due) = (update.ty.size(), Memory::new(), Memory::new());
            let exists = !(matches!(update.ty, AtomicType::F32 | AtomicType::F64)
                && matches!(update.op, AtomicOp::And | AtomicOp::Or | AtomicOp::Xor));
            let word = place(at, size as u64, size as u64).filter(|_| exists);
            let reply = if fetch { size } else { 0 };
            let outcome = real.execute(&batch(std::slice::from_ref(op)));
            prop_assert_eq!(outcome.ok(), word.as_ref().map(|_| reply));
            if let Some(word) = word {
                // A store has no previous value to give, and replies with its own.
                let previous = if update.op == AtomicOp::Store { real.clone() } else { due.clone() };
                due.0[REPLIES][..reply].copy_from_slice(&previous.0[word.clone()][..reply]);
                due.0[word.clone()].copy_from_slice(&real.0[word]);
            }
            prop_assert_eq!(real, due);
        }
    }

    #[test]
    fn an_accumulate_is_its_atomics_or_nothing(ops in any_ops()) {
        for accumulate in &ops {
            let &Owned::Accumulate(to, ref data, ty, op) = accumulate else { continue };
            let atomics = Vec::from_iter(data.chunks(ty.size()).enumerate().map(|(index, bytes)| {
                let operand = bytes.iter().rfold(0, |word, &byte| word << 8 | u64::from(byte));
                let at = Location { offset: to.offset.saturating_add((index * ty.size()) as u64), ..to };
                Owned::Atomic(at, Update { ty, op, operand, expected: 0 }, false)
            }));
            let (mut real, mut due) = (Memory::new(), Memory::new());
            let is_valid = due.execute(&batch(&atomics)).is_ok()
                && place(to, data.len() as u64, 1).is_some()
                && data.len() % ty.size() == 0
                && !matches!(op, AtomicOp::Load | AtomicOp::Swap | AtomicOp::CompareExchange);
            prop_assert_eq!(real.execute(&batch(std::slice::from_ref(accumulate))).is_ok(), is_valid);
            prop_assert_eq!(real, if is_valid { due } else { Memory::new() });
        }
    }

    #[test]
    fn damaged_batches_stay_inside_their_windows(
        ops in any_ops(),
        damage in prop::collection::vec(any::<(prop::sample::Index, u8)>(), 1..6),
    ) {
        let (mut bytes, mut memory) = (batch(&ops), Memory::new());
        for (index, byte) in damage {
            // Small values make valid codes and lengths more often.
            *index.get_mut(&mut bytes) = byte >> (byte % 8);
        }
        prop_assert!(memory.execute(&bytes).unwrap_or(0) <= REPLIES.len());
        prop_assert_eq!(memory.guards(), Memory::new().guards());
    }

    #[test]
    fn arbitrary_bytes_stay_inside_their_windows(
        bytes in prop::collection::vec(prop_oneof![6 => Just(0), 2 => 0..12u8, 1 => any::<u8>()], 0..130),
    ) {
        let mut memory = Memory::new();
        prop_assert!(memory.execute(&bytes).is_err());
        prop_assert!(memory.execute(&with_header(&bytes)).unwrap_or(0) <= REPLIES.len());
        prop_assert_eq!(memory.guards(), Memory::new().guards());
    }
}

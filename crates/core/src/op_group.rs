//! Many small ops of one kind, which a transport can take in one call.

use crate::{AtomicOp, AtomicType, Bytes, Location, Op, Segment, Update};
use zerocopy::IntoBytes;

/// Ops that have no reply, and differ only in their PE, offset and value.
#[derive(Clone, Copy)]
pub struct OpGroup<'a> {
    /// What each op does.
    pub kind: GroupKind,
    /// Where all of them do it.
    pub segment: Segment,
    /// One for each op.
    pub items: &'a [GroupItem],
}

/// What the ops of a group do.
#[derive(Clone, Copy)]
pub enum GroupKind {
    /// Each puts this many of its value's first bytes, which are at most 8.
    Put(u8),
    /// Each is an atomic that does not fetch, with its value as the operand.
    Atomic(AtomicType, AtomicOp),
}

/// What is particular to one op of a group.
#[derive(Clone, Copy)]
pub struct GroupItem {
    /// The target.
    pub pe: usize,
    /// In the group's segment.
    pub offset: u64,
    /// The data or the operand.
    pub value: u64,
}

impl GroupKind {
    /// The op that `item` stands for.
    #[inline(always)]
    pub fn op(self, segment: Segment, item: &GroupItem) -> Op<'_> {
        let at = Location { segment, offset: item.offset };
        match self {
            Self::Put(len) => {
                Op::Put { to: at, data: Bytes::of(&item.value.as_bytes()[..len.into()]) }
            }
            Self::Atomic(ty, op) => Op::Atomic {
                at,
                update: Update { ty, op, operand: item.value, expected: 0 },
                fetch: false,
            },
        }
    }
}

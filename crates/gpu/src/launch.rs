//! The built-in kernels, as the host API asks a backend for them.

use isomem_core::ring::{NumberType, Operator};
use isomem_core::{Compare, Signal};

/// How a collective moves its data.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Algorithm {
    /// The backend chooses, by the length and by what the devices have.
    #[default]
    Automatic,
    /// In an allreduce, every member reduces all elements.
    OneShot,
    /// In an allreduce, every member reduces a share and passes it on.
    TwoShot,
    /// Through the multicast address, where the regions have one and it serves the type and the operator.
    Multicast,
}

/// A checked range of a region.
pub struct Operand<'a, M> {
    /// The device address of the region's [`RegionTable`](crate::layout::RegionTable).
    pub table: u64,
    /// In bytes from the region's start.
    pub offset: u64,
    /// In bytes. It may be 0.
    pub len: u64,
    /// By member, its part of the region if this device maps it.
    pub parts: &'a [Option<M>],
    pub has_multicast: bool,
}

/// What a reduction does. Members are combined in a fixed order, and half types accumulate in `f32`.
#[derive(Clone, Copy)]
pub struct Combine {
    pub ty: NumberType,
    pub op: Operator,
}

/// A built-in kernel. Its PEs are numbered in the channel's team, which is also that of its regions.
///
/// A collective reads what earlier work on the members' queues wrote. When it has ended, no peer uses this PE's
/// operands any longer. The members pass the same ranges, and a source and a target are apart unless they are
/// `in_place`.
pub enum Task<'a, M> {
    /// From this PE's `source` to the `target` of `pe`, which is as long. The queue goes on once it has arrived.
    Put {
        pe: usize,
        source: Operand<'a, M>,
        target: Operand<'a, M>,
    },
    /// From the `source` of `pe` to this PE's `target`, which is as long.
    Get {
        pe: usize,
        source: Operand<'a, M>,
        target: Operand<'a, M>,
    },
    /// Changes a `u64` of `pe`. Who sees that sees what the queue wrote before.
    Signal {
        pe: usize,
        word: Operand<'a, M>,
        signal: Signal,
    },
    /// Holds the queue until a `u64` of this PE compares so.
    Wait {
        word: Operand<'a, M>,
        compare: Compare,
        value: u64,
    },
    Barrier,
    Broadcast {
        root: usize,
        buffer: Operand<'a, M>,
    },
    /// In place, each member's source is its own block of the target.
    AllGather {
        source: Operand<'a, M>,
        target: Operand<'a, M>,
        in_place: bool,
    },
    /// In place, each member's target is its own block of the source.
    ReduceScatter {
        source: Operand<'a, M>,
        target: Operand<'a, M>,
        in_place: bool,
        combine: Combine,
    },
    /// In place, source and target are the same range.
    AllToAll {
        source: Operand<'a, M>,
        target: Operand<'a, M>,
        in_place: bool,
    },
    /// `sent` has a `u64` for each member: how many elements of `element_size` bytes it gets. The blocks lie end
    /// to end in `source`, and likewise in `target`, and their lengths there go to `received`. If they do not fit,
    /// nothing is written outside either, and the failure is a bad range.
    AllToAllVarying {
        source: Operand<'a, M>,
        sent: Operand<'a, M>,
        target: Operand<'a, M>,
        received: Operand<'a, M>,
        element_size: u64,
    },
    /// In place, source and target are the same range.
    Allreduce {
        source: Operand<'a, M>,
        target: Operand<'a, M>,
        in_place: bool,
        combine: Combine,
    },
}

pub struct Launch<'a, M> {
    pub task: Task<'a, M>,
    /// A digest of a collective's kind and arguments, never 0. It travels with the epoch of its first barrier, and
    /// a member that sees another digest fails with a mismatch before it touches an operand.
    pub call: u32,
    pub algorithm: Algorithm,
}

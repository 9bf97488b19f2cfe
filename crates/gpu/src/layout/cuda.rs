//! What the CUDA backend and its kernels share. Every address in it is a device address.

use zerocopy::{FromBytes, Immutable, IntoBytes, TryFromBytes};

/// How many blocks of a PE can have a barrier of their own.
pub const MAX_BLOCKS: u32 = 1024;
/// How many pipelines between machines a PE can take part in, in one collective.
pub const LANES: u32 = 16;
/// The bytes of one member's signal pad.
pub const PAD_LEN: u32 = 64 + 16 * LANES + 8 * MAX_BLOCKS;
/// The bytes of a channel's state. A block range for each member follows it, and then the [`Machines`].
pub const STATE_LEN: u32 = 4096;
/// The ring's slots.
pub const RING_SLOTS: u32 = 4096;
/// How many of a PE's threads can await the proxy at once.
pub const RING_CELLS: u32 = 64;
/// The staging memory of each cell, in bytes.
pub const PIECE_LEN: u32 = 64 << 10;
/// The staging memory of the proxy's collectives, which follows the cells'.
pub const RELAY_LEN: u32 = 4 << 20;

/// The block size of the built-in kernels.
pub const THREADS: u32 = 512;
/// The bytes in which a varying all-to-all describes one member's block.
pub const BLOCK_RANGE_LEN: u32 = 24;
/// Half of the scratch space, in bytes.
pub const SCRATCH_HALF_LEN: u32 = 512 << 10;

/// What a built-in kernel does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, TryFromBytes)]
#[repr(u32)]
#[allow(missing_docs)]
pub enum Task {
    /// Greets the proxy, before a channel's first kernel.
    Open,
    Quiet,
    Put,
    Get,
    Signal,
    Wait,
    Barrier,
    Broadcast,
    AllGather,
    ReduceScatter,
    AllToAll,
    AllToAllVarying,
    OneShot,
    /// A one-shot allreduce that reads copies in the scratch space.
    StagedOneShot,
    TwoShot,
    /// Has the driver finish loading a kernel.
    Nothing,
}

/// The parameter of a built-in kernel. An operand is a region's table, and an offset and a length in bytes.
#[derive(Clone, Copy, Default, FromBytes, IntoBytes, Immutable)]
#[repr(C)]
#[allow(missing_docs)]
pub struct Arguments {
    pub channel: u64,
    pub source: u64,
    pub source_offset: u64,
    pub source_len: u64,
    pub target: u64,
    pub target_offset: u64,
    pub target_len: u64,
    pub sent: u64,
    pub sent_offset: u64,
    pub received: u64,
    pub received_offset: u64,
    /// That of a signal or a wait, or the element size of a varying all-to-all.
    pub value: u64,
    pub task: u32,
    /// The collective's digest.
    pub call: u32,
    /// The other side of a transfer or a signal, or a broadcast's root.
    pub pe: u32,
    pub ty: u32,
    /// An operator, or a wait's comparison.
    pub op: u32,
    pub in_place: u32,
    pub multicast: u32,
    /// Set if the data goes straight between the machines, and not through the hosts' collectives.
    pub pipelined: u32,
}

/// The machines of a channel's team. Two lists of `u32` follow. The second has the members, machine by machine, and
/// the first says where each machine's members start in that, and where the last one's end.
#[derive(Clone, Copy, FromBytes, IntoBytes, Immutable)]
#[repr(C)]
pub struct Machines {
    /// How many there are.
    pub count: u32,
    /// The number of this PE's.
    pub mine: u32,
    /// This PE's number among the members of its machine.
    pub position: u32,
    /// The fewest members on a machine.
    pub smallest: u32,
    /// The most members on a machine.
    pub largest: u32,
}

/// One of the host's atomics.
#[derive(Clone, Copy, Default, FromBytes, IntoBytes, Immutable)]
#[repr(C)]
#[allow(missing_docs)]
pub struct Step {
    pub address: u64,
    /// The operand, which the previous value replaces.
    pub first: u64,
    /// What a compare-exchange expects.
    pub second: u64,
    pub ty: u32,
    pub op: u32,
}

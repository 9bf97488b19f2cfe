//! What the Vulkan backend and its shaders share. Every address in it is a device address.

use zerocopy::{FromBytes, Immutable, IntoBytes};

/// What a shader gets for one dispatch: `IsomemDispatch` in GLSL.
#[derive(Clone, Copy, Debug, FromBytes, IntoBytes, Immutable)]
#[repr(C)]
pub struct Dispatch {
    /// The [`ChannelTable`](super::ChannelTable).
    pub channel: u64,
    /// The ticket of the latest dispatch that stopped short. A [`Checkpoint`] for each invocation follows, from
    /// [`CHECKPOINTS_OFFSET`].
    pub halt: u64,
    /// The [`BatchResult`], in host memory.
    pub result: u64,
    /// The batch's number, and in [`BATCH_BITS`] low bits the dispatch's place in it.
    pub ticket: u64,
    /// How many invocations have a checkpoint.
    pub invocations: u32,
    /// How much of an invocation's [`FUEL`] one pass through the shader takes.
    pub pass_cost: u32,
    /// How the dispatch relates to earlier ones.
    pub flags: DispatchFlags,
    /// 0, or the status with which a wait is to fail if it gets no further in this dispatch.
    pub wait_failure: u32,
}

/// The flags of a [`Dispatch`].
#[derive(Clone, Copy, Debug, FromBytes, IntoBytes, Immutable)]
#[repr(transparent)]
pub struct DispatchFlags(u32);

bitflags::bitflags! {
    impl DispatchFlags: u32 {
        /// The dispatch goes on from the checkpoints of the batch before.
        const RESUMED = 1;
        /// A barrier or a collective on the channel has failed half way.
        const AFTER_POISON = 1 << 1;
        /// The shader may touch memory that other PEs' devices map. That changes hands only between dispatches, so a
        /// new one has to begin at each fence and after each wait.
        const SHARES_MEMORY = 1 << 2;
    }
}

/// Written by the dispatch of a batch that stops short. Those after it do nothing.
#[derive(Clone, Copy, FromBytes, IntoBytes, Immutable)]
#[repr(C)]
pub struct BatchResult {
    /// One more than its place in the batch.
    pub halted: u32,
    /// 1 if a workgroup has to be resumed.
    pub suspended: u32,
    /// 1 if something failed.
    pub failed: u32,
    /// 1 if the batch's first dispatch was resumed, and got further.
    pub progressed: u32,
}

/// How far an invocation has come.
#[derive(Clone, Copy, FromBytes, IntoBytes, Immutable)]
#[repr(C)]
pub struct Checkpoint {
    /// The batch in which it was suspended.
    pub batch: u64,
    /// The bytes that the current call has copied.
    pub moved: u64,
    /// What the proxy has answered to the current call.
    pub answer: u64,
    /// The first half of the shader's own `isomem_saved`.
    pub saved_x: u64,
    /// The second half.
    pub saved_y: u64,
    /// How many rounds have ended.
    pub round: u32,
    /// How many calls of the round have ended.
    pub done: u32,
    /// 1 once a call has failed for good, and 3 if that poisons the channel.
    pub failed: u32,
    /// Where the current call's ring command stands.
    pub phase: u32,
    /// The reply cell of that command.
    pub cell: u32,
    /// The latest reply word of that cell.
    pub reply: u32,
}

/// One side of a built-in copy or reduction. For member `n` it is at `offset + n * stride`, counted from that
/// member's part if there is a `region`.
#[derive(Clone, Copy, FromBytes, IntoBytes, Immutable)]
#[repr(C)]
pub struct Side {
    /// A [`RegionTable`](super::RegionTable), or 0.
    pub region: u64,
    /// In bytes.
    pub offset: u64,
    /// In bytes.
    pub stride: u64,
}

/// One of the host's ops: an atomic on `to`, or a copy of `operand` bytes if `op` is [`HOST_OP_COPY`].
#[derive(Clone, Copy, FromBytes, IntoBytes, Immutable)]
#[repr(C)]
pub struct HostOp {
    /// The target's address.
    pub to: u64,
    /// A copy's source. An atomic leaves the previous value here.
    pub from: u64,
    /// An atomic's operand, or a copy's length.
    pub operand: u64,
    /// What a compare-exchange expects.
    pub expected: u64,
    /// An `AtomicType`.
    pub ty: u32,
    /// An `AtomicOp`, or [`HOST_OP_COPY`].
    pub op: u32,
}

/// The `op` of a [`HostOp`] that is a copy.
pub const HOST_OP_COPY: u32 = 255;

/// A batch has at most 2 to this power dispatches.
pub const BATCH_BITS: u32 = 8;
/// How many bytes after a dispatch's `halt` word the checkpoints start.
pub const CHECKPOINTS_OFFSET: u32 = 64;
/// About how many loop iterations of an invocation the include spends in one dispatch. Mesa 22.3's lavapipe cuts
/// all loops short after 65,535.
pub const FUEL: u32 = 16384;

/// How many workgroups of a dispatch can meet their peers in a barrier.
pub const BARRIER_GROUPS: u32 = 256;
/// How many commands the ring holds.
pub const RING_SLOTS: u32 = 1024;
/// How many invocations can await the proxy at once.
pub const RING_CELLS: u32 = 128;
/// The staging memory has this many bytes for each reply cell. Then come the outbox and the inbox of collectives.
pub const CELL_STAGING: u32 = 16 << 10;
/// The bytes of the outbox, and of the inbox.
pub const BOX_LEN: u32 = 2 << 20;
/// The outbox's offset in the staging memory.
pub const OUTBOX: u32 = RING_CELLS * CELL_STAGING;
/// The inbox's offset in the staging memory.
pub const INBOX: u32 = OUTBOX + BOX_LEN;

/// In a channel's state: how many ring slots have been claimed, with claims that are about to be taken back.
pub const CLAIMS_WORD: u32 = 0;
/// How many ring commands have been begun.
pub const TICKETS_WORD: u32 = 1;
/// How many of them a quiet has covered.
pub const QUIETED_WORD: u32 = 2;
/// For each reply cell, the reply word that it shows when it is free.
pub const CELL_STATE_WORDS: u32 = 16;
/// For each workgroup, how many barriers it has passed.
pub const EPOCH_WORDS: u32 = CELL_STATE_WORDS + RING_CELLS;
/// The length of a channel's state, in words of 32 bits.
pub const STATE_WORDS: u32 = EPOCH_WORDS + BARRIER_GROUPS;

/// The control kernel takes a barrier.
pub const CONTROL_BARRIER: u32 = 0;
/// The control kernel sends a signal.
pub const CONTROL_SIGNAL: u32 = 1;
/// The control kernel waits for a word.
pub const CONTROL_WAIT: u32 = 2;
/// The control kernel completes the ring's ops.
pub const CONTROL_QUIET: u32 = 3;
/// The control kernel runs one ring command.
pub const CONTROL_COMMAND: u32 = 4;

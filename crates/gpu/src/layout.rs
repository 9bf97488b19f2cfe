//! The tables that the host writes and kernels read. Every address in them is a device address.
//!
//! The CUDA and GLSL headers are generated from this module, and it may change with them in any release.

pub mod cuda;
pub mod vulkan;

use zerocopy::{FromBytes, Immutable, IntoBytes};

/// A region, as a kernel gets it. One [`Peer`] for each member follows.
#[derive(Clone, Copy, FromBytes, IntoBytes, Immutable)]
#[repr(C)]
pub struct RegionTable {
    /// The bytes on each member.
    pub len: u64,
    /// Where the region starts in the ring's [`DEVICE_GRANT`].
    pub offset: u64,
    /// The address that stands for every member's part at once, or 0.
    pub multicast: u64,
    /// This PE's number in the team.
    pub pe: u32,
    /// The number of members.
    pub pes: u32,
}

/// One member's part of a region.
#[derive(Clone, Copy, FromBytes, IntoBytes, Immutable)]
#[repr(C)]
pub struct Peer {
    /// 0 if only the proxy reaches it.
    pub address: u64,
    /// Its number in the world, by which ring commands and errors name it.
    pub world_pe: u32,
    /// 1 if this device may apply atomics at `address`. Otherwise they go through the proxy.
    pub atomics: u32,
}

/// A channel, as a kernel gets it.
#[derive(Clone, Copy, FromBytes, IntoBytes, Immutable)]
#[repr(C)]
pub struct ChannelTable {
    /// The [`RegionTable`] of the signal pads.
    pub pads: u64,
    /// The [`RegionTable`] of the scratch space.
    pub scratch: u64,
    /// This PE's private device memory.
    pub state: u64,
    /// The status words, in host memory.
    pub status: u64,
    /// The words of the command ring, in host memory; or 0 if there is no proxy.
    pub ring: u64,
    /// Host memory that is the ring's [`STAGING_GRANT`].
    pub staging: u64,
    /// Its length in bytes.
    pub staging_len: u64,
    /// How long a wait may last, in nanoseconds.
    pub timeout: u64,
}

/// The ring's grant of all device regions, on the PEs of the world.
pub const DEVICE_GRANT: u16 = 0;
/// The ring's grant of the staging memory, which is the local side of every transfer and collective.
pub const STAGING_GRANT: u16 = 1;
/// The ring's number for the channel's team.
pub const CHANNEL_TEAM: u16 = 1;

/// A kernel's first failure: a ring status or [`TIMED_OUT`]. The kernel writes it last, and the host clears it.
pub const FAILURE_WORD: usize = 0;
/// The PE that the failure concerns, or [`NO_PE`]. It is numbered in the world, unless the failure is a bad PE.
pub const FAILURE_PE_WORD: usize = 1;
/// A kernel sets it for good when a barrier or a collective fails half way.
pub const POISONED_WORD: usize = 2;
/// The host sets it to one more than the world's number for a PE that died or failed. Every wait then fails.
pub const ALARM_WORD: usize = 16;
/// From here there is a word for each member, which the host sets once that one has left the job.
pub const LEFT_WORDS: usize = 32;

/// The failure of a wait whose deadline has passed.
pub const TIMED_OUT: u32 = 64;
/// The failure of a shader whose loops the driver has cut short.
pub const LOOPS_CUT: u32 = 65;
/// As [`FAILURE_PE_WORD`]: none in particular.
pub const NO_PE: u32 = u32::MAX;

//! The variables and messages between a PE and its supervisor.

use zerocopy::{FromBytes, Immutable, IntoBytes};

/// Tells a PE its number. Wrapper scripts may read it.
pub const PE: &str = "ISOMEM_PE";
/// Tells a PE the size of the job. Wrapper scripts may read it.
pub const NPES: &str = "ISOMEM_NPES";
/// `VERSION:SOCKET:INODE:DEATH_PIPE`. The inode tells the socket from a reused descriptor.
pub const SUPERVISOR: &str = "ISOMEM_SUPERVISOR";
/// Changes when one side would misread the other: the command and the program are built apart. An unknown kind is ignored.
pub const VERSION: u64 = 1;

/// Either way: `value` bytes follow, one PE's record or all of them.
pub const GATHER: u32 = 1;
/// From a PE: end the job with status `value`.
pub const ABORT: u32 = 2;
/// To a PE: PE `value` failed, so the all-gather cannot finish.
pub const FAILED: u32 = 3;
/// To a PE: PE `value` exited, so the all-gather cannot finish.
pub const LEFT: u32 = 4;
/// To a PE: the record of PE `value` differs in length from that of PE 0.
pub const MISMATCH: u32 = 5;
/// From a PE: it is about to exit with status `value`, which is not 0.
pub const FAILING: u32 = 6;
/// From a PE: it goes on without PE `value`, which has failed.
pub const LOST: u32 = 7;
/// From a PE: it is on its way out in a global exit, and `ABORT` will follow.
pub const ABORTING: u32 = 8;

/// The start of every message.
#[derive(Clone, Copy, Default, FromBytes, Immutable, IntoBytes)]
#[repr(C)]
pub struct Header {
    pub kind: u32,
    pub value: u32,
}

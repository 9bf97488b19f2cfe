//! Reductions and scans of the types that have a [`DataType`].

use crate::collective::Blocks;
use crate::group::Group;
use crate::timeout::timeout;
use isomem::{DataType, ReduceOp, Result};

/// A few elements with no timeout are the common case. Kept apart, it needs little more than the shortcut itself.
#[inline(never)]
pub unsafe fn all(group: Group, blocks: Blocks, data_type: DataType, op: ReduceOp) -> Result<()> {
    // With an element type of its own, this call has a copy of `allreduce_bytes` to itself, which is then inlined.
    if timeout().is_none()
        // SAFETY: the crate's contract.
        && let Some(buffers) = unsafe { blocks.short_pair::<i8>() }
    {
        return group.without_timeout()?.allreduce_bytes(buffers, data_type, op).map(drop);
    }
    // SAFETY: the crate's contract.
    unsafe { all_in_general(group, blocks, data_type, op) }
}

#[inline(never)]
unsafe fn all_in_general(
    group: Group,
    blocks: Blocks,
    data_type: DataType,
    op: ReduceOp,
) -> Result<()> {
    // SAFETY: the crate's contract.
    group.team()?.allreduce_bytes(unsafe { blocks.pair::<u8>() }?, data_type, op).map(drop)
}

#[inline(never)]
pub unsafe fn inclusive_scan(
    group: Group,
    blocks: Blocks,
    data_type: DataType,
    op: ReduceOp,
) -> Result<()> {
    // SAFETY: the crate's contract.
    group.team()?.inclusive_scan_bytes(unsafe { blocks.pair::<u8>() }?, data_type, op).map(drop)
}

#[inline(never)]
pub unsafe fn exclusive_scan(
    group: Group,
    blocks: Blocks,
    data_type: DataType,
    op: ReduceOp,
) -> Result<()> {
    // SAFETY: the crate's contract.
    group.team()?.exclusive_scan_bytes(unsafe { blocks.pair::<u8>() }?, data_type, op).map(drop)
}

//! Small ops on one element that has no direct path.
//!
//! A loop of these is the network's common case, and the CPU overlaps its cache misses only if each op is
//! short. So these functions take all their arguments in registers, and the handle is made by the caller,
//! where dropping it costs nothing.

use crate::error::Result;
use crate::memory::Region;
use crate::runtime::{Address, Handle};
use isomem_core::{Atomic, AtomicOp, Bytes, ContextId, Element, Op, QuietScope, Update};

/// The least inject limit that a transport may have.
pub(super) const ALWAYS_INJECTED: usize = 512;

/// An element that exists. The PE is numbered in the world, and the offset is in the region's segment.
#[derive(Clone, Copy)]
pub(super) struct Remote<'a> {
    pub(super) region: &'a Region,
    pub(super) context: ContextId,
    pub(super) pe: usize,
    pub(super) offset: usize,
}

impl<'a> Remote<'a> {
    #[inline(always)]
    pub(super) fn address(self) -> Address<'a> {
        let Self { region, context, pe, offset } = self;
        Address { runtime: &region.team.runtime, context, pe, location: region.location(offset) }
    }

    #[inline(always)]
    pub(super) fn update<T: Atomic>(self, op: AtomicOp, operand: T) -> Result<()> {
        let Self { region, context, pe, offset } = self;
        if try_update(region, context, pe, offset, op, operand) {
            return Ok(());
        }
        inject_update(region, context, pe, offset, op, operand)
    }

    /// The handle of the op `name`, which was injected here with `outcome`.
    #[inline(always)]
    pub(super) fn sent(self, outcome: Result<()>, name: &'static str) -> Result<Handle<()>> {
        outcome.map_err(|error| error.during(name))?;
        let scope = QuietScope { context: Some(self.context), pe: Some(self.pe) };
        Ok(Handle::injected(&self.region.team.runtime, scope))
    }
}

#[inline(never)]
pub(super) fn inject_put<T: Element>(
    region: &Region,
    context: ContextId,
    pe: usize,
    offset: usize,
    value: T,
) -> Result<()> {
    let value = [value];
    region.team.runtime.inject(
        context,
        pe,
        &Op::Put { to: region.location(offset), data: Bytes::of(&value) },
    )
}

/// It ends in a jump to the transport, and so saves no register.
#[inline(never)]
fn try_update<T: Atomic>(
    region: &Region,
    context: ContextId,
    pe: usize,
    offset: usize,
    op: AtomicOp,
    operand: T,
) -> bool {
    region.team.runtime.try_update(context, pe, region.location(offset), Update::new(op, operand))
}

#[inline(never)]
fn inject_update<T: Atomic>(
    region: &Region,
    context: ContextId,
    pe: usize,
    offset: usize,
    op: AtomicOp,
    operand: T,
) -> Result<()> {
    let op =
        Op::Atomic { at: region.location(offset), update: Update::new(op, operand), fetch: false };
    region.team.runtime.inject(context, pe, &op)
}

//! Memory that one PE allocates alone, and the references by which peers reach it.
//!
//! A reference is plain data, so it can be stale or made up. That is sound because these allocations have a
//! segment of their own, no part of which ever becomes a `Local`.

use super::span::Span;
use crate::error::{Error, Result};
use crate::memory::{Block, Request, TableStatus};
use crate::team::World;
use isomem_core::{Element, Segment};
use std::fmt;
use std::marker::PhantomData;
use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout};

/// Zeroed memory of one PE, which peers reach through a [`Reference`].
///
/// Dropping it leaves its contents to the peers until the next barrier of the world, or this PE's next allocation. So
/// a PE may return from `main` while others still read it. [`free`](Self::free) does not wait. Once the memory is freed,
/// an op through an old reference may land in a later allocation.
///
/// ```
/// # isomem::threads(2, |world| {
/// let own = world.alloc_own::<u8>(1 + world.pe())?; // the lengths may differ
/// let (_, references, _) = world.all_gather_varying([own.reference()], Vec::new())?;
/// world.resolve(references[1 - world.pe()])?.at(0).put(5)?;
/// world.barrier()?;
/// assert_eq!(own.span().at(0).get().wait()?, 5);
/// # Ok(()) }).unwrap();
/// ```
pub struct Own<T> {
    world: World,
    /// `None` once it has been freed.
    block: Option<Block>,
    reference: Reference<T>,
}

/// Names an [`Own`] allocation. It is an element, so it can be put, got and broadcast.
#[derive(FromBytes, IntoBytes, Immutable, KnownLayout)]
#[repr(transparent)]
pub struct Reference<T> {
    /// The PE, the offset in its segment, and the number of elements.
    words: [usize; 3],
    element: PhantomData<fn() -> T>,
}

impl World {
    /// Allocates `len` zeroed elements on this PE alone. This is not a collective.
    ///
    /// It fails with [`OutOfMemory`](crate::ErrorKind::OutOfMemory) if the machine cannot hold them.
    pub fn alloc_own<T: Element>(&self, len: usize) -> Result<Own<T>> {
        let heaps = &self.inner.heaps;
        let request = Request {
            segment: Segment::OWN,
            len,
            element_size: size_of::<T>(),
            align: align_of::<T>(),
            copies: 1,
            pays: true,
            nic_atomics: false,
            used: None,
        };
        let in_job = self.runtime().fork_generation.check().map_err(Error::from);
        let block = in_job
            .and_then(|()| heaps.take(request, 0))
            .map_err(|error| error.during("alloc_own"))?;
        let reference = Reference {
            words: [self.pe(), block.location().offset as usize, len],
            element: PhantomData,
        };
        let own = Own { world: self.clone(), block: Some(block.clone()), reference };
        // An old reference may have written here since the block was freed.
        heaps.clear(&block)?;
        Ok(own)
    }

    /// The elements that `reference` names, or an error if it cannot have come from [`Own::reference`].
    pub fn resolve<T: Element>(&self, reference: Reference<T>) -> Result<Span<'_, T>> {
        let [pe, offset, len] = reference.words;
        let resolve = || {
            self.inner.world_pe(pe)?;
            let end = offset.saturating_add(len.saturating_mul(size_of::<T>()));
            let elements = self.own_segment().slice(offset..end)?.cast::<T>()?;
            self.inner.heaps.on_demand.open(pe, Segment::OWN, end)?;
            Ok(elements.on(pe))
        };
        resolve().map_err(|error: Error| error.during("resolve"))
    }
}

impl<T: Element> Own<T> {
    /// A reference to send to peers.
    pub fn reference(&self) -> Reference<T> {
        self.reference
    }

    /// The elements, for this PE's own ops and waits.
    pub fn span(&self) -> Span<'_, T> {
        self.world.resolve(self.reference).expect("an allocation lies inside its segment")
    }

    /// Frees it at once. No peer may need it any longer.
    pub fn free(mut self) {
        if !self.world.runtime().fork_generation.is_inherited() {
            self.block.take().into_iter().for_each(|block| self.world.inner.heaps.give_back(block));
        }
    }
}

impl<T> Drop for Own<T> {
    fn drop(&mut self) {
        let world = &self.world.inner;
        if let Some(block) =
            self.block.take().filter(|_| !world.runtime.fork_generation.is_inherited())
        {
            world.heaps.retire(block);
            world.allocations.set_status(TableStatus::RETIRED_OWN, true);
        }
    }
}

impl<T> fmt::Debug for Own<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Own").field(&self.reference).finish()
    }
}

impl<T> Reference<T> {
    /// The PE that has the memory.
    pub fn pe(&self) -> usize {
        self.words[0]
    }

    /// The number of elements.
    pub fn len(&self) -> usize {
        self.words[2]
    }

    /// Whether there are no elements, as in a zeroed reference.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }
}

impl<T> Clone for Reference<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Reference<T> {}

impl<T> fmt::Debug for Reference<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [pe, offset, len] = self.words;
        f.debug_struct("Reference")
            .field("pe", &pe)
            .field("offset", &offset)
            .field("len", &len)
            .finish()
    }
}

//! Collective allocation, and the changes between a region's phases.

use super::Team;
use super::collective_context::CollectiveContext;
use crate::error::{ErrorKind, Result};
use crate::memory::{Block, Local, Region, Request, Shared};
use crate::runtime::Site;
use isomem_core::Element;
use isomem_core::collective::{Call, ElementType, Name, PAD_LEN};
use std::sync::Arc;

/// Once a region of this many bytes is freed, the members meet again, so that each can count on the memory of all.
const LARGE_REGION: usize = 1 << 20;

pub(super) const PAD: Request = Request::of_library(PAD_LEN);

impl CollectiveContext<'_> {
    /// Takes a block at the same offset on every member.
    ///
    /// Members may belong to different teams and so have different ranges free. Each proposes its lowest,
    /// and all try again from the highest proposal until they agree.
    pub(super) async fn allocate(
        &mut self,
        call: &Call<'_>,
        request: Request,
    ) -> isomem_core::Result<Block> {
        self.strict_barrier(call).await?;
        let heaps = &self.team.heaps;
        let mut floor = 0;
        loop {
            let block = match heaps.take(request, floor) {
                Ok(block) => block,
                Err(error) => return self.refuse(call, error.kind(), error).await,
            };
            let offset = block.location().offset;
            let verdict = self.core.agree(call, [offset, !offset], u64::max).await;
            match verdict {
                Ok([highest, not_lowest]) if highest == !not_lowest => return Ok(block),
                // A peer may have seen the agreement and be writing here, so the block stays taken.
                Err(cause) if self.core.explanation().is_none() => return Err(cause),
                _ => heaps.give_back_untouched(block),
            }
            [floor, _] = verdict?;
        }
    }

    /// Agrees that no member uses `shared` any longer, with no op on it in flight.
    async fn surrender<T: Element>(
        &mut self,
        name: Name,
        shared: &Shared<T>,
    ) -> isomem_core::Result<()> {
        let region = &shared.region;
        let allocation =
            region.allocation.as_ref().expect("a collective allocation has a allocation");
        let arguments = [
            ("allocation", i128::from(allocation.serial)),
            ("length", shared.view().len() as i128),
        ];
        let call = Call {
            element: Some(ElementType::of::<T>()),
            arguments: &arguments,
            ..Call::new(name)
        };
        if !Arc::ptr_eq(&region.team, self.team) {
            return self
                .refuse(
                    &call,
                    ErrorKind::InvalidArgument,
                    "the region was allocated on another team",
                )
                .await;
        }
        if Arc::strong_count(region) > 1 {
            return self
                .refuse(
                    &call,
                    ErrorKind::InvalidArgument,
                    "a pending wait or a ring still holds the region",
                )
                .await;
        }
        if allocation.is_quarantined() {
            return self
                .refuse(
                    &call,
                    ErrorKind::Poisoned,
                    "the region is quarantined after a collective that failed",
                )
                .await;
        }
        // Pairs with the release of the last wait that held the region.
        std::sync::atomic::fence(std::sync::atomic::Ordering::Acquire);
        self.strict_barrier(&call).await
    }
}

impl Team {
    /// Allocates `len` zeroed elements on every member. It is collective, and also a barrier.
    ///
    /// Memory is committed when it is touched. If the PEs of any one machine would hold more than its RAM or
    /// cgroup limit, in allocations of all kinds together, every member gets [`ErrorKind::OutOfMemory`], and the team goes on.
    #[track_caller]
    pub fn alloc<T: Element>(&self, len: usize) -> Result<Shared<T>> {
        self.alloc_aligned(len, align_of::<T>())
    }

    /// Like [`alloc`](Self::alloc), at a multiple of `align` bytes: a power of two up to 2 MiB.
    #[track_caller]
    pub fn alloc_aligned<T: Element>(&self, len: usize, align: usize) -> Result<Shared<T>> {
        let arguments = [("length", len as i128), ("alignment", align as i128)];
        let arguments = &arguments[..if align == align_of::<T>() { 1 } else { 2 }];
        let call = Call {
            element: Some(ElementType::of::<T>()),
            arguments,
            ..Call::new(const { Name::new("alloc") })
        };
        let align = if align.is_power_of_two() { align.max(align_of::<T>()) } else { align };
        let region = self.allocate(&call, len, size_of::<T>(), align, false)?;
        // SAFETY: the region is new, and was made for this type and length.
        Ok(unsafe { Shared::new(region, len) })
    }

    /// Like [`alloc`](Self::alloc), but every atomic on the region is the NIC's, from any PE. The target's CPU
    /// then takes no part. They are not batched, and the region has no direct path.
    ///
    /// It is an error if the provider has no atomics, and so is an op that it lacks. In a job that uses no
    /// network this is an ordinary region.
    #[track_caller]
    pub fn alloc_with_nic_atomics<T: Element>(&self, len: usize) -> Result<Shared<T>> {
        let call = Call {
            element: Some(ElementType::of::<T>()),
            arguments: &[("length", len as i128)],
            ..Call::new(const { Name::new("alloc_with_nic_atomics") })
        };
        let region = self.allocate(&call, len, size_of::<T>(), align_of::<T>(), true)?;
        // SAFETY: the region is new, and was made for this type and length.
        Ok(unsafe { Shared::new(region, len) })
    }

    #[track_caller]
    fn allocate(
        &self,
        call: &Call<'_>,
        len: usize,
        element_size: usize,
        align: usize,
        nic_atomics: bool,
    ) -> Result<Arc<Region>> {
        let (team, (copies, pays)) = (&self.inner, self.inner.local_members);
        let request =
            Request { segment: team.segment, len, element_size, align, copies, pays, nic_atomics };
        let site = Site::here();
        self.block("alloc", async |context| {
            let block = context.allocate(call, request).await?;
            let bases = if block.offloaded { team.no_bases() } else { team.bases() }.clone();
            tracing::debug!(target: "isomem", pe = self.runtime.transport.pe(), bytes = len * element_size, offset = block.location().offset, "allocated");
            Ok(Region::new(team, bases, block.location(), Some((team.allocations.enter(block, None), site))))
        })
    }

    /// Ends the peers' access to a region of this team, and gives each member its own part as a slice.
    ///
    /// It is collective, and also a barrier: every earlier op on the region has taken effect. If a detached op of
    /// any member has failed instead, all get that error. On an error the region is dropped.
    #[track_caller]
    pub fn unshare<T: Element>(&self, shared: Shared<T>) -> Result<Local<T>> {
        self.block("unshare", async |context| {
            context.surrender(const { Name::new("unshare") }, &shared).await
        })?;
        Ok(Local(shared))
    }

    /// Opens a region to the peers again, with its contents. It is collective, and also a barrier.
    #[track_caller]
    pub fn share<T: Element>(&self, local: Local<T>) -> Result<Shared<T>> {
        self.block("share", async |context| {
            context.surrender(const { Name::new("share") }, &local.0).await
        })?;
        Ok(local.0)
    }

    /// Frees a region of this team at once. It is collective, and also a barrier.
    #[track_caller]
    pub fn free<T: Element>(&self, shared: Shared<T>) -> Result<()> {
        self.block("free", async |context| {
            const FREE: Name = Name::new("free");
            context.surrender(FREE, &shared).await?;
            let serial = shared.region.allocation.iter().map(|allocation| allocation.serial);
            self.inner.allocations.free(serial, &self.inner.heaps);
            if shared.view().len() * size_of::<T>() >= LARGE_REGION {
                context.core.agree(&Call::new(FREE), [], u64::max).await?;
            }
            Ok(())
        })
    }
}

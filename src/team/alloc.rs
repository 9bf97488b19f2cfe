//! Collective allocation.

use super::Team;
use super::collective_context::CollectiveContext;
use crate::error::Result;
use crate::memory::{Block, Hazard, Region, Request, Shared, TeamState};
use crate::runtime::{self, Site};
use isomem_core::Element;
use isomem_core::collective::{Call, ElementType, Max, Name, PAD_LEN};
use std::sync::Arc;

/// Once a region of this many bytes is freed, the members meet again, so that each can count on the memory of all.
const LARGE_REGION: usize = 1 << 20;

pub(super) const PAD: Request = Request::of_library(PAD_LEN);

/// A block that this member has proposed. If the agreement fails here, a peer may still have seen it succeed and be writing
/// there, so dropping this quarantines the block.
struct Proposed<'a>(Option<Block>, &'a TeamState);

impl Drop for Proposed<'_> {
    fn drop(&mut self) {
        if let Some(block) = self.0.take() {
            self.1
                .allocations
                .enter(block.unconfirmed(), None)
                .quarantine(Hazard::collective(self.1));
        }
    }
}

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
            let mut proposed = Proposed(Some(block), self.team);
            let verdict = self.core.agree(call, [offset, !offset], u64::max).await;
            if let (Err(cause), None) = (verdict, self.core.explanation()) {
                return Err(cause);
            }
            let block = proposed.0.take().expect("it was just put there");
            match verdict {
                Ok([highest, not_lowest]) if highest == !not_lowest => return Ok(block),
                _ => heaps.give_back_untouched(block),
            }
            [floor, _] = verdict?;
        }
    }
}

impl Team {
    /// Allocates `len` zeroed elements on every member. It is collective, and also a barrier.
    ///
    /// Memory is committed when it is touched. If the PEs of any one machine would hold more than its RAM or
    /// cgroup limit, in allocations of all kinds together, every member gets [`OutOfMemory`](crate::ErrorKind::OutOfMemory), and the team goes on.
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
        let region = self.allocate(&call, Request { align, ..self.request::<T>(len) })?;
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
        let region =
            self.allocate(&call, Request { nic_atomics: true, ..self.request::<T>(len) })?;
        // SAFETY: the region is new, and was made for this type and length.
        Ok(unsafe { Shared::new(region, len) })
    }

    /// Like [`alloc`](Self::alloc), where each member passes the length that it needs. The region is as long as the longest, but
    /// only a member's own length counts against its machine's memory. What lies beyond takes memory if it is touched.
    #[track_caller]
    pub fn alloc_uneven<T: Element>(&self, len: usize) -> Result<Shared<T>> {
        let longest =
            Self { on_behalf_of: Some(runtime::Call::here("alloc_uneven")), ..self.clone() }
                .allreduce(len, Max)?;
        let call = Call {
            element: Some(ElementType::of::<T>()),
            arguments: &[("length", longest as i128)],
            ..Call::new(const { Name::new("alloc_uneven") })
        };
        let region = self.allocate(
            &call,
            Request { copies: 1, pays: true, used: Some(len), ..self.request::<T>(longest) },
        )?;
        // SAFETY: the region is new, and was made for this type and length.
        Ok(unsafe { Shared::new(region, longest) })
    }

    fn request<T>(&self, len: usize) -> Request {
        let (segment, (copies, pays)) = (self.inner.segment, self.inner.local_members);
        Request {
            segment,
            len,
            element_size: size_of::<T>(),
            align: align_of::<T>(),
            copies,
            pays,
            nic_atomics: false,
            used: None,
        }
    }

    #[track_caller]
    fn allocate(&self, call: &Call<'_>, request: Request) -> Result<Arc<Region>> {
        let (team, Request { len, element_size, .. }) = (&self.inner, request);
        let site = Site::here();
        self.block("alloc", async |context| {
            let block = context.allocate(call, request).await?;
            let is_offloaded = block.offloaded;
            let bases = if is_offloaded { team.no_bases() } else { team.bases() }.clone();
            tracing::debug!(target: "isomem", pe = self.runtime.transport.pe(), bytes = len * element_size, offset = block.location().offset, "allocated");
            Ok(Region::new(team, bases, block.location(), Some((team.allocations.enter(block, None), site)), is_offloaded))
        })
    }

    /// Frees a region of this team at once. It is collective, and also a barrier.
    #[track_caller]
    pub fn free<T: Element>(&self, shared: Shared<T>) -> Result<()> {
        self.block("free", async |context| {
            const FREE: Name = Name::new("free");
            context.surrender(FREE, &shared).await?;
            let serial = shared.region.allocation.iter().map(|allocation| allocation.serial);
            self.inner.allocations.free(serial, &self.inner.heaps, &[]);
            if shared.allocated_len * size_of::<T>() >= LARGE_REGION {
                context.core.agree(&Call::new(FREE), [], u64::max).await?;
            }
            Ok(())
        })
    }
}

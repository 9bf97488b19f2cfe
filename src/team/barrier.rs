//! The barrier, with which allocations and splits also begin. It completes ops and reclaims memory.

use super::collective_context::CollectiveContext;
use crate::memory::TableStatus;
use crate::runtime::{EVERYTHING, LIBRARY};
use isomem_core::collective::{And, Call, Keep, Name};
use isomem_core::{ErrorKind, QuietScope, Result, racy};
use std::collections::BTreeSet;
use std::future::poll_fn;

pub(super) const BARRIER: Call<'static> = Call::new(Name::new("barrier"));
const RECLAIM: Call<'static> = Call::new(Name::new("a barrier that reclaims memory"));

/// A team has fewer members than this number of bits can count.
const RANK_BITS: u32 = 24;

impl CollectiveContext<'_> {
    /// Completes this PE's ops, agrees on `call`, and reclaims what every member has released.
    ///
    /// If one of those ops has failed, this member alone gets its error.
    #[inline]
    pub(super) async fn barrier(&mut self, call: &Call<'_>) -> Result<()> {
        let runtime = &self.team.runtime;
        if !runtime.quiet_is_a_fence() {
            self.drain(EVERYTHING).await;
        }
        self.meet(call).await?;
        if runtime.has_detached() {
            self.own_error = runtime.take_detached_error(None).err();
        }
        Ok(())
    }

    /// Like [`barrier`](Self::barrier), for a call that must succeed on all members or on none, as one that makes a region
    /// does. If an op of any member has failed, all get that error.
    pub(super) async fn strict_barrier(&mut self, call: &Call<'_>) -> Result<()> {
        let runtime = &self.team.runtime;
        if !runtime.quiet_is_a_fence() {
            self.drain(EVERYTHING).await;
            if let Err(error) = runtime.take_detached_error(None) {
                // An error of these kinds must not be about a PE that is still there.
                let has_gone = matches!(error.kind(), ErrorKind::PeerFailed | ErrorKind::PeerLeft);
                let culprit = error.pe().filter(|_| has_gone).unwrap_or(runtime.transport.pe());
                let reason = format!("an earlier op failed ({error})");
                return Err(self.core.refuse_blaming(call, error.kind(), culprit, &reason).await);
            }
        }
        self.meet(call).await
    }

    async fn drain(&self, scope: QuietScope) {
        let mut drained = self.team.runtime.drain(scope);
        poll_fn(|_| drained()).await;
    }

    #[inline]
    pub(super) async fn meet(&mut self, call: &Call<'_>) -> Result<()> {
        fence_after_ticket();
        let own = self.team.allocations.status();
        // A block that is retired from here on may be read by a peer after this barrier.
        let retired = own.contains(TableStatus::RETIRED_OWN).then(|| self.team.heaps.retirements());
        let [all] = self.core.agree(call, [own.bits()], |a, b| a | b).await?;
        let all = TableStatus::from_bits_retain(all);
        if all.needs_reclaiming() {
            Box::pin(self.reclaim(all, retired)).await?;
        }
        Ok(())
    }

    /// An entry becomes free with its last member's release, so it is among that member's new ones. In each round, the
    /// member with the most of those proposes them, and all say which they have released. Usually all have dropped the
    /// same regions, and one round does. The agreement that finds none left also shows that all have freed their memory.
    async fn reclaim(&mut self, status: TableStatus, retired: Option<u64>) -> Result<()> {
        let (table, heaps) = (&self.team.allocations, &self.team.heaps);
        if let Some(count) = retired {
            table.set_status(TableStatus::RETIRED_OWN, false);
            if heaps.free_retired(count) {
                table.set_status(TableStatus::RETIRED_OWN, true);
            }
        }
        let mut candidates = BTreeSet::new();
        if status.is_worth_comparing() {
            candidates.extend(
                table
                    .take_newly_released()
                    .into_iter()
                    .map(|serial| [self.team.message_key, serial]),
            );
        }
        if status.contains(TableStatus::ORPHANS) {
            table.set_status(TableStatus::ORPHANS, false);
            candidates.extend(heaps.tables.released_orphans(&*self.team.runtime.transport));
        }
        loop {
            let bid = (candidates.len() as u64) << RANK_BITS | self.core.rank() as u64;
            let [best] = self.core.agree(&RECLAIM, [bid], u64::max).await?;
            let (count, proposer) =
                ((best >> RANK_BITS) as usize, best as usize % (1 << RANK_BITS));
            if count == 0 {
                return Ok(());
            }
            let mut entries = Vec::from_iter(candidates.iter().copied());
            entries.resize(count, [0; 2]);
            self.broadcast(&mut entries, proposer).await?;
            entries.iter().for_each(|entry| _ = candidates.remove(entry));

            // The marks come first: an op on a marked region was started before them, so the drains cover it.
            let mut marks = heaps.tables.marks(&entries);
            self.drain(EVERYTHING).await;
            self.drain(LIBRARY).await;
            self.reduce(&mut marks, And, Keep::All).await?;
            let by_all = entries.into_iter().zip(marks).filter(|&(_, mark)| mark == 1);
            self.team.free(&Vec::from_iter(by_all.map(|(entry, _)| entry)));
        }
    }
}

/// A full fence. On x86-64, taking the ticket was one already.
#[inline(always)]
pub(super) fn fence_after_ticket() {
    if !cfg!(target_arch = "x86_64") {
        racy::full_fence();
    }
}

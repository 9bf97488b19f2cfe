//! Making teams from a team, and ending them.
//!
//! The public calls are `#[inline]` so that only a program that makes one compiles its future.

use super::Team;
use super::alloc::PAD;
use super::collective_context::CollectiveContext;
use crate::error::{Error, ErrorKind, Result};
use crate::memory::{AllocationTable, Origin, TeamState};
use crate::runtime;
use isomem_core::collective::{Call, Exchange, Name};

/// The ranks `start`, `start + stride` and so on, if all `size` of them differ and are below `limit`.
pub(crate) fn strided(
    start: usize,
    stride: isize,
    size: usize,
    limit: usize,
) -> Result<impl Iterator<Item = usize>> {
    if size == 0 || (stride == 0 && size > 1) {
        return Err(Error::new(
            ErrorKind::InvalidArgument,
            format_args!("size {size} with stride {stride} names no set of PEs"),
        ));
    }
    let rank = move |index: usize| start as i128 + index as i128 * stride as i128;
    match [rank(0), rank(size - 1)].into_iter().find(|rank| !(0..limit as i128).contains(rank)) {
        Some(pe) => {
            let message = format_args!(
                "start {start}, stride {stride} and size {size} reach PE {pe}, which is out of bounds for {limit} PEs"
            );
            Err(Error::new(ErrorKind::OutOfBounds, message))
        }
        None => Ok((0..size).map(move |index| rank(index) as usize)),
    }
}

/// A new team that the caller has yet to get. If the split fails here, other members may have got theirs, so
/// dropping this gives the team up and they do not wait for this member.
struct Proposed(Option<Team>);

impl Drop for Proposed {
    fn drop(&mut self) {
        let Some(team) = &self.0 else { return };
        let turn = team.take_turn(runtime::Call::named("split"));
        // The PE whose failure has ended the split may be no member of the new team.
        match team.runtime.any_failure() {
            Some(cause) => turn.give_up_for(cause),
            None => drop(turn),
        }
    }
}

impl CollectiveContext<'_> {
    /// Makes the team of `ranks`, if this member is among them.
    async fn split(
        &mut self,
        call: &Call<'_>,
        ranks: impl Iterator<Item = usize>,
    ) -> isomem_core::Result<Option<Team>> {
        let team = self.propose(call, ranks).await?;
        self.confirm(call, [team]).await.map(|[team]| team)
    }

    /// Nobody gets a team until every member knows its pad, and so has a way to give it up.
    async fn confirm<const N: usize>(
        &mut self,
        call: &Call<'_>,
        teams: [Proposed; N],
    ) -> isomem_core::Result<[Option<Team>; N]> {
        self.core.agree(call, [], u64::max).await?;
        Ok(teams.map(|mut team| team.0.take()))
    }

    /// Teams with no member in common share one pad offset.
    async fn propose(
        &mut self,
        call: &Call<'_>,
        ranks: impl Iterator<Item = usize>,
    ) -> isomem_core::Result<Proposed> {
        let block = self.allocate(call, PAD).await?;
        let (parent, offset, allocations) =
            (self.team, block.location().offset, AllocationTable::new());
        let pad = parent.allocations.enter(block, Some(allocations.clone()));
        let members: std::sync::Arc<[u32]> = ranks.map(|rank| parent.members[rank]).collect();
        let is_member = members.contains(&parent.members[parent.rank]);
        Ok(Proposed(is_member.then(|| {
            let origin = Origin::Split { allocations, pad, parent: parent.clone() };
            Team::new(TeamState::new(&parent.runtime, &parent.heaps, members, offset, origin))
        })))
    }
}

impl Team {
    /// Makes the team of the `size` members `start`, `start + stride` and so on, in that order.
    ///
    /// It is collective on this team, with the same arguments everywhere. The others get `None`.
    ///
    /// A member that does not exist is [`OutOfBounds`](crate::ErrorKind::OutOfBounds). A size of 0, or a stride of 0 with
    /// several members, is [`InvalidArgument`](crate::ErrorKind::InvalidArgument).
    #[track_caller]
    #[inline]
    pub fn split_strided(&self, start: usize, stride: isize, size: usize) -> Result<Option<Self>> {
        let arguments =
            [("start", start as i128), ("stride", stride as i128), ("size", size as i128)];
        let call =
            Call { arguments: &arguments, ..Call::new(const { Name::new("split_strided") }) };
        self.block("split_strided", async |context| {
            match strided(start, stride, size, self.size()) {
                Ok(ranks) => context.split(&call, ranks).await,
                Err(error) => context.refuse(&call, error.kind(), error).await,
            }
        })
    }

    /// Lays the members out in rows of `columns`, the last of which may be shorter, and returns the teams of
    /// this member's row and column. It is collective.
    #[track_caller]
    #[inline]
    pub fn split_2d(&self, columns: usize) -> Result<(Self, Self)> {
        let call = Call {
            arguments: &[("columns", columns as i128)],
            ..Call::new(const { Name::new("split_2d") })
        };
        self.block("split_2d", async |context| {
            if columns == 0 {
                return context
                    .refuse(&call, ErrorKind::InvalidArgument, "a grid needs at least one column")
                    .await;
            }
            let (me, all) = (self.pe(), 0..self.size());
            let row = context
                .propose(&call, all.clone().filter(|rank| rank / columns == me / columns))
                .await?;
            let column =
                context.propose(&call, all.filter(|rank| rank % columns == me % columns)).await?;
            let [row, column] = context.confirm(&call, [row, column]).await?;
            Ok(row.zip(column).expect("a member is in its own row and column"))
        })
    }

    /// Makes a team of the members that pass the same `colour`, ordered by `key` and then as in this team.
    ///
    /// It is collective. Members that pass no colour get `None`.
    #[track_caller]
    #[inline]
    pub fn split(&self, colour: Option<u64>, key: i64) -> Result<Option<Self>> {
        let call = const { Call::new(Name::new("split")) };
        self.block("split", async |context| {
            context.core.agree(&call, [], u64::max).await?;
            let own = [colour.map_or(-1, i128::from), key.into()];
            let mut all = vec![[0; 2]; self.size()];
            context.exchange(Exchange::AllGather, &[own], &mut all).await?;
            let mut ranks: Vec<usize> = (0..self.size())
                .filter(|&rank| colour.is_some() && all[rank][0] == own[0])
                .collect();
            ranks.sort_unstable_by_key(|&rank| (all[rank][1], rank));
            context.split(&call, ranks.into_iter()).await
        })
    }

    /// Makes the team of the members on this PE's machine. It is collective.
    #[track_caller]
    #[inline]
    pub fn split_by_machine(&self) -> Result<Self> {
        let machine =
            |rank: usize| self.runtime.transport.machine(self.inner.members[rank] as usize);
        let ranks = (0..self.size()).filter(|&rank| machine(rank) == machine(self.pe()));
        let call = const { Call::new(Name::new("split_by_machine")) };
        let team =
            self.block("split_by_machine", async |context| context.split(&call, ranks).await)?;
        Ok(team.expect("a member is on its own machine"))
    }

    /// A last barrier on the team, after which this value is dropped.
    ///
    /// Once every member has dropped the team, its regions, its contexts and its splits, a barrier or an
    /// allocation on the team that it was split from reclaims its memory.
    #[track_caller]
    #[inline]
    pub fn destroy(self) -> Result<()> {
        self.block("destroy", async |context| {
            context.barrier(&const { Call::new(Name::new("destroy")) }).await
        })
    }
}

//! The collectives that only move blocks between members: gathers, scatter and all-to-all.

use super::agree::InlineData;
use super::binomial::Tree;
use super::buffer::{BadArgument, Placement, overlap};
use super::call::mix;
use super::clustered::Grid;
use super::team::{Handover, State};
use super::transfer::{pieces, within};
use super::{Call, Collectives, ElementType, Input, Name, Output, Tuning};
use crate::{Bytes, Location, Result, Transport, Window};
use core::ops::Range;

/// The counter of the blocks that peers write directly into a member's output.
pub(super) const BLOCKS_COUNTER: usize = 0;

type Arguments = [(&'static str, i128); 2];

/// Who sends which block to whom. Blocks always lie in rank order, with no gaps.
///
/// *Bounds* give blocks of unequal lengths: block `i` is the elements `bounds[i]..bounds[i + 1]`, so there
/// is one more bound than members.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs)]
pub enum Exchange<'a> {
    /// Every member gets every member's input.
    AllGather,
    /// The root gets every member's input.
    Gather { root: usize },
    /// Each member gets a block of the root's input, as long as its output.
    Scatter { root: usize },
    /// Member `j` gets block `j` of every member's input.
    AllToAll,
    /// An all-gather in which every member passes the same bounds.
    AllGatherVarying { bounds: &'a [usize] },
    /// An all-to-all in which each member knows what it sends and what it receives.
    AllToAllVarying { sent: &'a [usize], received: &'a [usize] },
}

/// Where the blocks of one exchange lie in the members' buffers. Ranges count bytes.
#[derive(Clone, Copy)]
pub(super) struct BlockLayout<'a> {
    pub(super) kind: Exchange<'a>,
    pub(super) input: Bytes<'a>,
    pub(super) output: Window<'a>,
    /// The length of a block, where they are equal.
    pub(super) block: usize,
    element: usize,
    rank: usize,
    pub(super) size: usize,
}

// The shortcut uses these too. Inlined there, they shrink to the case of an all-to-all.
impl<'a> BlockLayout<'a> {
    #[inline(always)]
    pub(super) fn new(
        kind: Exchange<'a>,
        element: ElementType,
        input: Bytes<'a>,
        output: Window<'a>,
        (rank, size): (usize, usize),
    ) -> Self {
        let element = element.size();
        let count = match kind {
            Exchange::Scatter { .. } => output.len() / element,
            Exchange::AllToAll => input.len() / element / size,
            _ => input.len() / element,
        };
        Self { kind, input, output, block: count * element, element, rank, size }
    }

    #[inline(always)]
    pub(super) fn arguments(&self) -> Arguments {
        let length = ("block length", (self.block / self.element) as i128);
        match self.kind {
            Exchange::Gather { root } | Exchange::Scatter { root } => {
                [length, ("root", root as i128)]
            }
            Exchange::AllGatherVarying { bounds } => {
                let hash = bounds.iter().fold(1, |hash, &bound| mix(hash, bound as u64));
                [("hash of lengths", hash.into()); 2]
            }
            _ => [length; 2],
        }
    }

    #[inline(always)]
    pub(super) fn call<'b>(&self, element: ElementType, arguments: &'b Arguments) -> Call<'b> {
        let (name, used) = match self.kind {
            Exchange::AllGather => (const { Name::new("all_gather") }, 1),
            Exchange::Gather { .. } => (const { Name::new("gather") }, 2),
            Exchange::Scatter { .. } => (const { Name::new("scatter") }, 2),
            Exchange::AllToAll => (const { Name::new("all_to_all") }, 1),
            Exchange::AllGatherVarying { .. } => (const { Name::new("all_gather_varying") }, 1),
            Exchange::AllToAllVarying { .. } => (const { Name::new("all_to_all_varying") }, 0),
        };
        Call { element: Some(element), arguments: &arguments[..used], ..Call::new(name) }
    }

    /// The length of all members' inputs together, if the agreement carries them.
    #[inline(always)]
    pub(super) fn inline_len(&self, tuning: &Tuning) -> Option<usize> {
        self.pooled(self.size).filter(|&len| tuning.is_inline(len))
    }

    /// Whether the blocks are so short and the members so many that fewer, combined messages beat one for each pair.
    #[inline(always)]
    pub(super) fn is_worth_relaying(&self, state: &State) -> bool {
        let limit = state.tuning.clustered_limit / if state.direct { 2 } else { 1 };
        self.size >= state.tuning.clustered_team_min && self.block <= limit
    }

    /// The length of the longest block that this member may send.
    #[inline(always)]
    pub(super) fn longest_sent(&self) -> usize {
        match self.kind {
            Exchange::AllGatherVarying { .. } | Exchange::AllToAllVarying { .. } => {
                (0..self.size).map(|to| self.source(self.rank, to).len()).max().unwrap_or(0)
            }
            _ => self.block,
        }
    }

    #[inline(always)]
    fn nth(&self, index: usize) -> Range<usize> {
        index * self.block..(index + 1) * self.block
    }

    #[inline(always)]
    fn bounded(&self, bounds: &[usize], index: usize) -> Range<usize> {
        bounds[index] * self.element..bounds[index + 1] * self.element
    }

    /// What `from` sends to `to`, in its input. With unequal lengths, `from` is this member.
    #[inline(always)]
    pub(super) fn source(&self, from: usize, to: usize) -> Range<usize> {
        match self.kind {
            Exchange::Gather { root } if to != root => 0..0,
            Exchange::Scatter { root } if from != root => 0..0,
            Exchange::AllGather | Exchange::Gather { .. } => self.nth(0),
            Exchange::Scatter { .. } | Exchange::AllToAll => self.nth(to),
            Exchange::AllGatherVarying { bounds } => 0..self.bounded(bounds, from).len(),
            Exchange::AllToAllVarying { sent, .. } => self.bounded(sent, to),
        }
    }

    /// Where that lands in the output of `to`. In an unequal all-to-all, `to` is this member.
    #[inline(always)]
    pub(super) fn target(&self, from: usize, to: usize) -> Range<usize> {
        match self.kind {
            Exchange::Gather { root } if to != root => 0..0,
            Exchange::Scatter { root } if from != root => 0..0,
            Exchange::Scatter { .. } => self.nth(0),
            Exchange::AllGather | Exchange::Gather { .. } | Exchange::AllToAll => self.nth(from),
            Exchange::AllGatherVarying { bounds }
            | Exchange::AllToAllVarying { received: bounds, .. } => self.bounded(bounds, from),
        }
    }

    /// How much of its input and its output this member uses.
    #[inline(always)]
    fn extents(&self) -> (usize, usize) {
        let (last, me) = (self.size - 1, self.rank);
        match self.kind {
            Exchange::Gather { .. } => (self.block, self.target(last, me).end),
            Exchange::Scatter { .. } => (self.source(me, last).end, self.block),
            _ => (self.source(me, last).end, self.target(last, me).end),
        }
    }

    /// Where the input of `rank` lies when all inputs are laid end to end, if every member can tell.
    #[inline(always)]
    fn pooled(&self, rank: usize) -> Option<usize> {
        match self.kind {
            Exchange::AllGather | Exchange::Gather { .. } => Some(rank * self.block),
            Exchange::Scatter { root } => {
                Some(if rank > root { self.size * self.block } else { 0 })
            }
            Exchange::AllToAll => (self.size * self.block).checked_mul(rank),
            Exchange::AllGatherVarying { bounds } => Some(bounds[rank] * self.element),
            Exchange::AllToAllVarying { .. } => None,
        }
    }

    #[inline(always)]
    pub(super) fn check(&self) -> core::result::Result<(), BadArgument> {
        let ascend = |bounds: &[usize]| {
            let fits = bounds.len() == self.size + 1
                && bounds[self.size].checked_mul(self.element).is_some();
            if fits && bounds.is_sorted() { Ok(()) } else { Err(BadArgument::Bounds) }
        };
        match self.kind {
            Exchange::Gather { root } | Exchange::Scatter { root } => {
                BadArgument::check_root(root, self.size)?
            }
            Exchange::AllToAll if self.block * self.size != self.input.len() => {
                return Err(BadArgument::Indivisible {
                    len: self.input.len() / self.element,
                    size: self.size,
                });
            }
            Exchange::AllGatherVarying { bounds } => ascend(bounds)?,
            Exchange::AllToAllVarying { sent, received } => ascend(sent).and(ascend(received))?,
            Exchange::AllGather | Exchange::AllToAll => {}
        }
        let (read, written) = self.extents();
        BadArgument::check_len("source", self.input.len(), read, self.element)?;
        BadArgument::check_len("destination", self.output.len(), written, self.element)?;
        let (source, target) = self.own_block();
        // A gather's input may be its own place in the output, and a scatter's output its place in the input.
        let in_place =
            source.as_ptr() == target.as_ptr() && (source.len() == read || source.len() == written);
        if source.len() != target.len() {
            return Err(BadArgument::Bounds);
        }
        if !in_place && overlap(self.input.slice(0..read), self.output.bytes().slice(0..written)) {
            Err(BadArgument::Overlap)
        } else {
            Ok(())
        }
    }

    #[inline(always)]
    fn own_block(&self) -> (Bytes<'_>, Window<'_>) {
        (
            self.input.slice(self.source(self.rank, self.rank)),
            self.output.slice(self.target(self.rank, self.rank)),
        )
    }

    #[inline(always)]
    pub(super) fn copy_own_block(&self) {
        let (source, target) = self.own_block();
        target.write(source);
    }
}

impl<T: Transport + ?Sized> Collectives<'_, T> {
    /// Moves blocks from the members' inputs to their outputs, as `kind` says.
    pub async fn exchange(
        &mut self,
        kind: Exchange<'_>,
        element: ElementType,
        input: Input<'_>,
        output: Output<'_>,
    ) -> Result<()> {
        if let Handover::Sent(len) = self.state.handover {
            self.state.handover = Handover::None;
            self.begin()?;
            self.receive(BLOCKS_COUNTER, len).await?;
            return self.end();
        }
        let (rank, size) = (self.rank(), self.size());
        let layout = BlockLayout::new(kind, element, input.bytes, output.window, (rank, size));
        let arguments = layout.arguments();
        let call = layout.call(element, &arguments);
        if let Err(bad) = layout.check() {
            return self.refuse_argument(&call, bad).await;
        }

        if let Some(len) = layout.inline_len(&self.state.tuning) {
            return self.exchange_inline(&call, layout, len).await;
        }
        let output_placement = match kind {
            Exchange::Gather { root } if root != rank => Placement::UNUSED,
            // A sender does not know where its block belongs.
            Exchange::AllToAllVarying { .. } => Placement::of(None),
            _ => self.state.placement(output.as_input()),
        };
        let (_, destination, longest) = self
            .open_with_placements(&call, Placement::UNUSED, output_placement, layout.longest_sent())
            .await?;
        match (
            Grid::for_exchange(&layout, self.state),
            Tree::for_exchange(&layout, self.state),
            destination,
        ) {
            (Some(grid), ..) => self.exchange_clustered(layout, grid).await?,
            (_, Some(tree), _) => self.exchange_by_tree(layout, tree).await?,
            (.., Some(destination)) => self.exchange_zero_copy(layout, destination).await?,
            (.., None) => self.exchange_staged(layout, longest).await?,
        }
        self.end()
    }

    async fn exchange_inline(
        &mut self,
        call: &Call<'_>,
        layout: BlockLayout<'_>,
        len: usize,
    ) -> Result<()> {
        let start = |rank: usize| layout.pooled(rank).unwrap_or(0);
        let proposal = &mut self.state.proposal.data[..len];
        proposal.fill(0);
        Window::of(&mut proposal[start(layout.rank)..])
            .write(layout.input.slice(0..layout.extents().0));
        self.open(call, InlineData::union(len)).await?;
        for from in (0..layout.size).filter(|_| len > 0) {
            let block = &self.state.proposal.data[start(from)..][layout.source(from, layout.rank)];
            layout.output.slice(layout.target(from, layout.rank)).write(Bytes::of(block));
        }
        self.end()
    }

    async fn exchange_zero_copy(
        &self,
        layout: BlockLayout<'_>,
        destination: Location,
    ) -> Result<()> {
        let me = layout.rank;
        for to in self.others() {
            self.send(
                to,
                destination.plus(layout.target(me, to).start),
                layout.input.slice(layout.source(me, to)),
                BLOCKS_COUNTER,
            )
            .await?;
        }
        layout.copy_own_block();
        self.receive(BLOCKS_COUNTER, self.others().map(|from| layout.target(from, me).len()).sum())
            .await
    }

    /// Each pass moves one piece of the blocks between members at a range of distances.
    async fn exchange_staged(&mut self, layout: BlockLayout<'_>, longest: usize) -> Result<()> {
        let (me, size, scratch) = (layout.rank, layout.size, self.state.tuning.scratch);
        // On a large team, pieces stay long and a pass serves fewer members.
        let slot = (scratch / (size - 1).clamp(1, 16)).min(longest).max(1);
        layout.copy_own_block();
        for piece in pieces(longest, slot) {
            for group in pieces(size - 1, scratch / slot) {
                self.start_pass(piece.start + group.start).await?;
                let distances = || (group.start + 1..=group.end).zip((0..).step_by(slot));
                for (distance, offset) in distances() {
                    let to = (me + distance) % size;
                    self.send(
                        to,
                        self.in_scratch(offset),
                        layout.input.slice(within(layout.source(me, to), &piece)),
                        0,
                    )
                    .await?;
                }
                let target = |distance: usize| {
                    within(layout.target((me + size - distance) % size, me), &piece)
                };
                self.receive(0, distances().map(|(distance, _)| target(distance).len()).sum())
                    .await?;
                for (distance, offset) in distances() {
                    let target = layout.output.slice(target(distance));
                    target.write(self.scratch(offset, target.len()).bytes());
                }
            }
        }
        Ok(())
    }
}

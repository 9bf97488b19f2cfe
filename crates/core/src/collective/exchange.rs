//! The collectives that only move blocks between members: gathers, scatter and all-to-all.

use super::agree::Rider;
use super::buffer::{ABSTAIN, Flaw, overlap, vote};
use super::call::mix;
use super::link::{pieces, within};
use super::{Call, Collectives, ElementType, Input, Name, Output};
use crate::{Bytes, Location, Result, Transport, Window};
use core::ops::Range;

pub(super) const ALL_TO_ALL: Name = Name::new("all_to_all");

#[inline]
pub(super) fn block_length(elements: usize) -> (&'static str, i128) {
    ("block length", elements as i128)
}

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

/// One exchange's arguments. Ranges count bytes.
#[derive(Clone, Copy)]
pub(super) struct Route<'a> {
    pub(super) kind: Exchange<'a>,
    pub(super) input: Bytes<'a>,
    pub(super) output: Window<'a>,
    /// The length of a block, where they are equal.
    pub(super) block: usize,
    element: usize,
    rank: usize,
    size: usize,
}

impl Route<'_> {
    fn nth(&self, index: usize) -> Range<usize> {
        index * self.block..(index + 1) * self.block
    }

    fn bounded(&self, bounds: &[usize], index: usize) -> Range<usize> {
        bounds[index] * self.element..bounds[index + 1] * self.element
    }

    /// What `from` sends to `to`, in its input. With unequal lengths, `from` is this member.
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
    fn extents(&self) -> (usize, usize) {
        let (last, me) = (self.size - 1, self.rank);
        match self.kind {
            Exchange::Gather { .. } => (self.block, self.target(last, me).end),
            Exchange::Scatter { .. } => (self.source(me, last).end, self.block),
            _ => (self.source(me, last).end, self.target(last, me).end),
        }
    }

    /// Where the input of `rank` lies when all inputs are laid end to end, if every member can tell.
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

    fn check(&self) -> core::result::Result<(), Flaw> {
        let ascend = |bounds: &[usize]| {
            let fits = bounds.len() == self.size + 1
                && bounds[self.size].checked_mul(self.element).is_some();
            if fits && bounds.is_sorted() { Ok(()) } else { Err(Flaw::Bounds) }
        };
        match self.kind {
            Exchange::Gather { root } | Exchange::Scatter { root } => {
                Flaw::check_root(root, self.size)?
            }
            Exchange::AllToAll if self.block * self.size != self.input.len() => {
                return Err(Flaw::Indivisible {
                    len: self.input.len() / self.element,
                    size: self.size,
                });
            }
            Exchange::AllGatherVarying { bounds } => ascend(bounds)?,
            Exchange::AllToAllVarying { sent, received } => ascend(sent).and(ascend(received))?,
            Exchange::AllGather | Exchange::AllToAll => {}
        }
        let (read, written) = self.extents();
        Flaw::check_len("source", self.input.len(), read, self.element)?;
        Flaw::check_len("destination", self.output.len(), written, self.element)?;
        let (source, target) = self.own_block();
        // A gather's input may be its own place in the output, and a scatter's output its place in the input.
        let in_place =
            source.as_ptr() == target.as_ptr() && (source.len() == read || source.len() == written);
        if source.len() != target.len() {
            return Err(Flaw::Bounds);
        }
        if !in_place && overlap(self.input.slice(0..read), self.output.bytes().slice(0..written)) {
            Err(Flaw::Overlap)
        } else {
            Ok(())
        }
    }

    fn own_block(&self) -> (Bytes<'_>, Window<'_>) {
        (
            self.input.slice(self.source(self.rank, self.rank)),
            self.output.slice(self.target(self.rank, self.rank)),
        )
    }

    fn copy_own_block(&self) {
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
        if let Some(len) = self.state.awaited.take() {
            self.begin()?;
            self.receive(0, len).await?;
            return self.end();
        }
        let (rank, size, width) = (self.rank(), self.size(), element.size());
        let length = match kind {
            Exchange::Scatter { .. } => output.window.len() / width,
            Exchange::AllToAll => input.bytes.len() / width / size,
            _ => input.bytes.len() / width,
        };
        let route = Route {
            kind,
            input: input.bytes,
            output: output.window,
            block: length * width,
            element: width,
            rank,
            size,
        };
        let length = block_length(length);
        let (name, arguments): (Name, &[(&str, i128)]) = match kind {
            Exchange::AllGather => (const { Name::new("all_gather") }, &[length]),
            Exchange::Gather { root } => {
                (const { Name::new("gather") }, &[length, ("root", root as i128)])
            }
            Exchange::Scatter { root } => {
                (const { Name::new("scatter") }, &[length, ("root", root as i128)])
            }
            Exchange::AllToAll => (ALL_TO_ALL, &[length]),
            Exchange::AllGatherVarying { bounds } => {
                let hash = bounds.iter().fold(1, |hash, &bound| mix(hash, bound as u64));
                (const { Name::new("all_gather_varying") }, &[("hash of lengths", hash.into())])
            }
            Exchange::AllToAllVarying { .. } => (const { Name::new("all_to_all_varying") }, &[]),
        };
        let call = Call { element: Some(element), arguments, ..Call::new(name) };
        if let Err(flaw) = route.check() {
            return self.refuse_flawed(&call, flaw).await;
        }

        if let Some(len) = route.pooled(size).filter(|&len| len <= self.state.tuning.inline_limit) {
            return self.exchange_inline(&call, route, len).await;
        }
        // In an unequal all-to-all, a sender does not know where its block belongs.
        let home = self
            .offer(output.as_input())
            .filter(|_| !matches!(kind, Exchange::AllToAllVarying { .. }));
        let output_vote = if matches!(kind, Exchange::Gather { root } if root != rank) {
            ABSTAIN
        } else {
            vote(home)
        };
        let longest = (0..size).map(|to| route.source(rank, to).len()).max().unwrap_or(0);
        let (_, destination, longest) =
            self.open_with_votes(&call, ABSTAIN, output_vote, longest).await?;
        match (self.cluster_grid(&route), destination) {
            (Some(grid), _) => self.exchange_clustered(route, grid).await?,
            (None, Some(destination)) => self.exchange_straight(route, destination).await?,
            (None, None) => self.exchange_staged(route, longest).await?,
        }
        self.end()
    }

    async fn exchange_inline(
        &mut self,
        call: &Call<'_>,
        route: Route<'_>,
        len: usize,
    ) -> Result<()> {
        let start = |rank: usize| route.pooled(rank).unwrap_or(0);
        let note = &mut self.state.note.data[..len];
        note.fill(0);
        Window::of(&mut note[start(route.rank)..]).write(route.input.slice(0..route.extents().0));
        self.open(call, Rider::union(len)).await?;
        for from in (0..route.size).filter(|_| len > 0) {
            let block = &self.state.note.data[start(from)..][route.source(from, route.rank)];
            route.output.slice(route.target(from, route.rank)).write(Bytes::of(block));
        }
        self.end()
    }

    async fn exchange_straight(&self, route: Route<'_>, destination: Location) -> Result<()> {
        let me = route.rank;
        for to in self.others() {
            self.send(
                to,
                destination.plus(route.target(me, to).start),
                route.input.slice(route.source(me, to)),
                0,
            )
            .await?;
        }
        route.copy_own_block();
        self.receive(0, self.others().map(|from| route.target(from, me).len()).sum()).await
    }

    /// Each pass moves one piece of the blocks between members at a range of distances.
    async fn exchange_staged(&mut self, route: Route<'_>, longest: usize) -> Result<()> {
        let (me, size, scratch) = (route.rank, route.size, self.state.tuning.scratch);
        // On a large team, pieces stay long and a pass serves fewer members.
        let slot = (scratch / (size - 1).clamp(1, 16)).min(longest).max(1);
        route.copy_own_block();
        for piece in pieces(longest, slot) {
            for group in pieces(size - 1, scratch / slot) {
                self.start_pass(piece.start + group.start).await?;
                let distances = || (group.start + 1..=group.end).zip((0..).step_by(slot));
                for (distance, offset) in distances() {
                    let to = (me + distance) % size;
                    self.send(
                        to,
                        self.in_scratch(offset),
                        route.input.slice(within(route.source(me, to), &piece)),
                        0,
                    )
                    .await?;
                }
                let target = |distance: usize| {
                    within(route.target((me + size - distance) % size, me), &piece)
                };
                self.receive(0, distances().map(|(distance, _)| target(distance).len()).sum())
                    .await?;
                for (distance, offset) in distances() {
                    let target = route.output.slice(target(distance));
                    target.write(self.scratch(offset, target.len()).bytes());
                }
            }
        }
        Ok(())
    }
}

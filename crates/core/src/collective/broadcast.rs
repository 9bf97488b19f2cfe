//! Broadcast.

use super::agree::InlineData;
use super::buffer::{BadArgument, Placement};
use super::transfer::{pieces, within};
use super::{Call, Collectives, ElementType, Name, Output};
use crate::{Bytes, Location, Result, Transport, Window};
use arrayvec::ArrayVec;

/// A pass goes down the tree in at most this many pieces, so that all levels work at once.
const PIECES: usize = 32;
const LEAST_PIECE: usize = 32 << 10;

type Arguments = [(&'static str, i128); 2];

#[inline(always)]
pub(super) fn arguments(count: usize, root: usize) -> Arguments {
    [("length", count as i128), ("root", root as i128)]
}

#[inline(always)]
pub(super) fn call(element: ElementType, arguments: &Arguments) -> Call<'_> {
    Call { element: Some(element), arguments, ..Call::new(const { Name::new("broadcast") }) }
}

impl<T: Transport + ?Sized> Collectives<'_, T> {
    /// Copies the root's `buffer` to every other member's. The root's is only read.
    pub async fn broadcast(
        &mut self,
        element: ElementType,
        buffer: Output<'_>,
        root: usize,
    ) -> Result<()> {
        let len = buffer.window.len();
        let arguments = arguments(len / element.size(), root);
        let call = call(element, &arguments);
        if let Err(bad) = BadArgument::check_root(root, self.size()) {
            return self.refuse_argument(&call, bad).await;
        }
        let is_root = self.rank() == root;

        if self.state.tuning.is_inline(len) {
            let proposal = &mut self.state.proposal.data[..len];
            if is_root {
                Window::of(proposal).write(buffer.window.bytes())
            } else {
                proposal.fill(0)
            }
            self.open(&call, InlineData::union(len)).await?;
            if !is_root {
                buffer.window.write(Bytes::of(&self.state.proposal.data[..len]));
            }
            return self.end();
        }

        let own = self.state.placement(buffer.as_input());
        let (source, destination) =
            if is_root { (own, Placement::UNUSED) } else { (Placement::UNUSED, own) };
        match self.open_with_placements(&call, source, destination, 0).await? {
            (Some(source), Some(destination), _)
                if self.can_reach(source) && self.can_reach(destination) =>
            {
                self.broadcast_zero_copy(len, root, source, destination)?;
                self.inner_sync().await?;
            }
            (_, destination, _) => self.broadcast_by_tree(buffer.window, root, destination).await?,
        }
        self.end()
    }

    /// Each member copies one share to everyone: the same share for any root, so that it stays in one cache.
    fn broadcast_zero_copy(
        &self,
        len: usize,
        root: usize,
        source: Location,
        destination: Location,
    ) -> Result<()> {
        let each = len.div_ceil(self.size()).next_multiple_of(64);
        let share = within(0..len, &(self.rank() * each..(self.rank() + 1) * each));
        let data = self.peer_window(root, source.plus(share.start), share.len())?.bytes();
        for rank in (0..self.size()).filter(|&rank| rank != root) {
            self.peer_window(rank, destination.plus(share.start), share.len())?.write(data);
        }
        Ok(())
    }

    async fn broadcast_by_tree(
        &mut self,
        buffer: Window<'_>,
        root: usize,
        destination: Option<Location>,
    ) -> Result<()> {
        let children = self.broadcast_children(root);
        let pass_len = if destination.is_some() { buffer.len() } else { self.state.tuning.scratch };
        for pass in pieces(buffer.len(), pass_len) {
            self.start_pass(pass.start).await?;
            let target = destination.unwrap_or(self.in_scratch(0));
            let piece_len = pass.len().div_ceil(PIECES).max(LEAST_PIECE);
            for (counter, piece) in pieces(pass.len(), piece_len).enumerate() {
                let part = buffer.slice(pass.clone()).slice(piece.clone());
                if self.rank() != root {
                    self.receive(counter, piece.len()).await?;
                    if destination.is_none() {
                        part.write(self.scratch(piece.start, piece.len()).bytes());
                    }
                }
                for &child in &children {
                    self.send(child, target.plus(piece.start), part.bytes(), counter).await?;
                }
            }
        }
        Ok(())
    }

    /// A binary tree of runs that starts at the root's, and within each a binary tree of its ranks.
    fn broadcast_children(&self, root: usize) -> ArrayVec<usize, 4> {
        let below = |own: usize, top: usize, count: usize| {
            let position = (own + count - top) % count;
            (2 * position + 1..count.min(2 * position + 3)).map(move |child| (child + top) % count)
        };
        let runs = self.runs();
        let (run, root_run) = (runs.of(self.rank()), runs.of(root));
        let entry = |run: usize| if run == root_run { root } else { runs.ranks(run).start };
        let mut children = ArrayVec::new();
        if self.rank() == entry(run) {
            children.extend(below(run, root_run, runs.count()).map(entry));
        }
        let (first, len) = (runs.ranks(run).start, runs.ranks(run).len());
        children
            .extend(below(self.rank() - first, entry(run) - first, len).map(|child| first + child));
        children
    }
}

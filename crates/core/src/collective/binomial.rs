//! Gather and scatter of small blocks along a binomial tree, with O(log N) messages at every member.
//!
//! A member's *position* is its distance from the root, round the ring. Its parent has that position with the lowest one
//! bit cleared, so a subtree is a range of positions. A member keeps the blocks of its subtree in scratch space, in that order.

use super::exchange::BlockLayout;
use super::team::State;
use super::transfer::{pieces, within};
use super::{Collectives, Exchange};
use crate::{Result, Transport};
use core::ops::Range;

#[derive(Clone, Copy)]
pub(super) struct Tree {
    size: usize,
    root: usize,
    is_gather: bool,
    /// How much of each block moves in one pass.
    piece_len: usize,
}

impl Tree {
    /// The tree, if it suits this exchange.
    #[inline(always)]
    pub(super) fn for_exchange(layout: &BlockLayout<'_>, state: &State) -> Option<Self> {
        let (root, is_gather) = match layout.kind {
            Exchange::Gather { root } => (root, true),
            Exchange::Scatter { root } => (root, false),
            _ => return None,
        };
        let (size, piece_len) = (layout.size, state.tuning.scratch / layout.size);
        (layout.is_worth_relaying(state) && piece_len > 0).then_some(Self {
            size,
            root,
            is_gather,
            piece_len,
        })
    }

    fn rank(self, position: usize) -> usize {
        (self.root + position) % self.size
    }

    /// How many members the subtree at `position` has.
    fn span(self, position: usize) -> usize {
        if position == 0 {
            self.size
        } else {
            (self.size - position).min(1 << position.trailing_zeros())
        }
    }
}

impl<T: Transport + ?Sized> Collectives<'_, T> {
    pub(super) async fn exchange_by_tree(
        &mut self,
        layout: BlockLayout<'_>,
        tree: Tree,
    ) -> Result<()> {
        let position = (self.rank() + tree.size - tree.root) % tree.size;
        for piece in pieces(layout.block, tree.piece_len) {
            self.start_pass(piece.start).await?;
            if tree.is_gather {
                self.gather_piece(layout, tree, position, piece).await?;
            } else {
                self.scatter_piece(layout, tree, position, piece).await?;
            }
        }
        Ok(())
    }

    async fn gather_piece(
        &self,
        layout: BlockLayout<'_>,
        tree: Tree,
        position: usize,
        piece: Range<usize>,
    ) -> Result<()> {
        let (me, len, span) = (self.rank(), piece.len(), tree.span(position));
        self.scratch(0, len)
            .write(layout.input.slice(within(layout.source(me, tree.root), &piece)));
        self.receive(0, (span - 1) * len).await?;
        if position != 0 {
            let parent = position & (position - 1);
            let target = self.in_scratch((position - parent) * len);
            return self
                .send(tree.rank(parent), target, self.scratch(0, span * len).bytes(), 0)
                .await;
        }
        for from in 0..span {
            let target = layout.output.slice(within(layout.target(tree.rank(from), me), &piece));
            target.write(self.scratch(from * len, len).bytes());
        }
        Ok(())
    }

    async fn scatter_piece(
        &self,
        layout: BlockLayout<'_>,
        tree: Tree,
        position: usize,
        piece: Range<usize>,
    ) -> Result<()> {
        let (me, len, span) = (self.rank(), piece.len(), tree.span(position));
        if position == 0 {
            for to in 0..span {
                let source = layout.input.slice(within(layout.source(me, tree.rank(to)), &piece));
                self.scratch(to * len, len).write(source);
            }
        } else {
            self.receive(0, span * len).await?;
        }
        // The farthest child has the largest subtree.
        for distance in (0..span.next_power_of_two().ilog2()).rev().map(|level| 1 << level) {
            let blocks = self.scratch(distance * len, tree.span(position + distance) * len);
            self.send(tree.rank(position + distance), self.in_scratch(0), blocks.bytes(), 0)
                .await?;
        }
        let target = layout.output.slice(within(layout.target(tree.root, me), &piece));
        target.write(self.scratch(0, len).bytes());
        Ok(())
    }
}

//! All-to-all and all-gather of small blocks in two stages, with about 2·sqrt(N) messages per member.
//!
//! The members form a grid, filled row by row. A block first moves along its sender's row to a *relay*
//! in the receiver's column, and then along that column. Where the last row has a gap, the member above
//! the gap relays for both rows, so any N works.

use super::exchange::BlockLayout;
use super::team::State;
use super::transfer::{pieces, within};
use super::{Collectives, Exchange};
use crate::{Result, Transport};
use core::ops::Range;

#[derive(Clone, Copy)]
pub(super) struct Grid {
    size: usize,
    columns: usize,
    /// How many different blocks a member has for one column: one in an all-gather.
    depth: usize,
    /// How much of each block moves in one pass.
    piece_len: usize,
}

impl Grid {
    /// The grid, if the clustered form suits this exchange.
    #[inline(always)]
    pub(super) fn for_exchange(layout: &BlockLayout<'_>, state: &State) -> Option<Self> {
        let (size, tuning) = (layout.size, &state.tuning);
        if !layout.is_worth_relaying(state) {
            return None;
        }
        let columns = (size - 1).isqrt() + 1;
        let depth = match layout.kind {
            Exchange::AllGather => 1,
            Exchange::AllToAll => size.div_ceil(columns),
            _ => return None,
        };
        // Scratch space holds the final blocks, a message being packed, and two rows' blocks to relay.
        let piece_len = tuning.scratch / (size + 2 * columns + 2 * columns * depth);
        (piece_len > 0).then_some(Self { size, columns, depth, piece_len })
    }

    fn column(self, column: usize) -> impl ExactSizeIterator<Item = usize> {
        (column..self.size).step_by(self.columns)
    }

    fn row_start(self, rank: usize) -> usize {
        rank - rank % self.columns
    }

    fn relay(self, sender: usize, column: usize) -> usize {
        let beside = self.row_start(sender) + column;
        if beside < self.size { beside } else { beside - self.columns }
    }

    fn senders(self, relay: usize) -> Range<usize> {
        let above_gap_or_last = relay + self.columns >= self.size;
        self.row_start(relay)..if above_gap_or_last {
            self.size
        } else {
            self.row_start(relay) + self.columns
        }
    }
}

impl<T: Transport + ?Sized> Collectives<'_, T> {
    pub(super) async fn exchange_clustered(
        &mut self,
        layout: BlockLayout<'_>,
        grid: Grid,
    ) -> Result<()> {
        let (me, columns) = (self.rank(), grid.columns);
        for piece in pieces(layout.block, grid.piece_len) {
            self.start_pass(piece.start).await?;
            let len = piece.len();
            let (outbox, inbox) = (grid.size * len, (grid.size + 2 * columns) * len);
            let relayed = |sender: usize, relay: usize| {
                inbox + (sender - grid.row_start(relay)) * grid.depth * len
            };
            let blocks_for = |column: usize| grid.column(column).len().min(grid.depth);

            for column in (0..columns).map(|shift| (me + 1 + shift) % columns) {
                for (index, to) in grid.column(column).take(grid.depth).enumerate() {
                    self.scratch(outbox + index * len, len)
                        .write(layout.input.slice(within(layout.source(me, to), &piece)));
                }
                let (relay, message) =
                    (grid.relay(me, column), self.scratch(outbox, blocks_for(column) * len));
                self.send(relay, self.in_scratch(relayed(me, relay)), message.bytes(), 0).await?;
            }
            let (senders, column) = (grid.senders(me), me % columns);
            self.receive(0, senders.len() * blocks_for(column) * len).await?;

            let rows = grid.column(column).len();
            for row in (0..rows).map(|shift| (me / columns + 1 + shift) % rows) {
                for (index, sender) in senders.clone().enumerate() {
                    let block = self.scratch(relayed(sender, me) + row % grid.depth * len, len);
                    self.scratch(outbox + index * len, len).write(block.bytes());
                }
                let message = self.scratch(outbox, senders.len() * len);
                self.send(
                    row * columns + column,
                    self.in_scratch(senders.start * len),
                    message.bytes(),
                    1,
                )
                .await?;
            }
            self.receive(1, grid.size * len).await?;
            for from in 0..grid.size {
                layout
                    .output
                    .slice(within(layout.target(from, me), &piece))
                    .write(self.scratch(from * len, len).bytes());
            }
        }
        Ok(())
    }
}

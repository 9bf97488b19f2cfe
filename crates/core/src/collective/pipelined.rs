//! The two-shot reduction of private buffers, among members that address each other's scratch space.
//!
//! A member copies the others' shares into its own scratch space. Each of them combines its share there in place, and
//! the member copies the results out. So a cache line crosses between two cores once in each direction. Passes take
//! turns in two banks, and one agreement for each pass keeps them apart.

use super::Collectives;
use super::kernel::{Fold, Form};
use super::plan::FLAT_LIMIT;
use super::reduce::Reduction;
use crate::{Bytes, Result, Transport, Window};
use arrayvec::ArrayVec;
use core::ops::Range;

/// Where the elements of a pass lie in a member's scratch space.
#[derive(Clone, Copy)]
struct Passes<'a> {
    reduction: Reduction<'a>,
    /// The most elements of a share.
    slot: usize,
    size: usize,
}

impl Passes<'_> {
    fn count(self) -> usize {
        self.reduction.count.div_ceil(self.slot * self.size)
    }

    /// The elements that `rank` combines in `pass`, and their bytes in every other member's scratch space.
    fn share(self, pass: usize, rank: usize) -> (Range<usize>, Range<usize>) {
        let Self { reduction, slot, size } = self;
        let whole = pass * slot * size..reduction.count.min((pass + 1) * slot * size);
        let share = reduction.share(whole, rank, slot);
        let start = (pass % 2 * size + rank) * slot * reduction.element;
        (share.clone(), start..start + share.len() * reduction.element)
    }
}

impl<T: Transport + ?Sized> Collectives<'_, T> {
    pub(super) async fn reduce_pipelined(&mut self, reduction: Reduction<'_>) -> Result<()> {
        let (size, keeps) = (self.size(), !reduction.kept_by(self.rank()).is_empty());
        let room = self.state.tuning.scratch / 2 / size;
        let passes = Passes { reduction, slot: room / reduction.element, size };
        for step in 0..passes.count() + 2 {
            let pass = |steps_ago| step.checked_sub(steps_ago).filter(|&it| it < passes.count());
            self.start_pass(step).await?;
            if let Some(pass) = pass(1) {
                self.combine_share(passes, pass)?;
            }
            for rank in self.others() {
                if let Some((share, bytes)) =
                    pass(2).filter(|_| keeps).map(|it| passes.share(it, rank))
                {
                    reduction.output(share).write(self.scratch(bytes.start, bytes.len()).bytes());
                }
                if let Some((share, bytes)) = pass(0).map(|it| passes.share(it, rank)) {
                    self.scratch(bytes.start, bytes.len()).write(reduction.input(share));
                }
            }
        }
        Ok(())
    }

    fn combine_share(&self, passes: Passes<'_>, pass: usize) -> Result<()> {
        let (reduction, (share, bytes)) = (passes.reduction, passes.share(pass, self.rank()));
        let mut sources = ArrayVec::<Bytes<'_>, FLAT_LIMIT>::new();
        let mut targets = ArrayVec::<Window<'_>, FLAT_LIMIT>::new();
        for rank in 0..passes.size {
            let keeps = !reduction.kept_by(rank).is_empty();
            if rank == self.rank() {
                sources.push(reduction.input(share.clone()));
                targets.extend(keeps.then(|| reduction.output(share.clone())));
            } else {
                let theirs = self.peer_window(rank, self.in_scratch(bytes.start), bytes.len())?;
                sources.push(theirs.bytes());
                targets.extend(keeps.then_some(theirs));
            }
        }
        reduction.reducer.fold(&Fold {
            sources: &sources,
            from: Form::Element,
            targets: &targets,
            to: Form::Element,
            count: share.len(),
        });
        Ok(())
    }
}

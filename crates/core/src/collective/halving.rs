//! Reductions on large teams: up the plan's trees, among the leaders, and down again.
//!
//! The leaders exchange whole vectors by recursive doubling, or for long ones halve and then double.
//! Scratch space holds the running result, one vector per level of children, and what partners send.

use super::Collectives;
use super::kernel::Form;
use super::pad::{FROM_PARENT, FROM_PARTNER, FROM_PARTNER_AGAIN};
use super::plan::LEVELS;
use super::reduce::Reduction;
use super::transfer::pieces;
use crate::{Result, Transport, Window};
use arrayvec::ArrayVec;
use core::ops::Range;

impl<T: Transport + ?Sized> Collectives<'_, T> {
    pub(super) async fn reduce_recursively(
        &mut self,
        reduction: Reduction<'_>,
        whole_vectors: bool,
    ) -> Result<()> {
        let width = reduction.reducer.size(Form::Partial);
        let (levels, steps) = (self.state.plan.levels, self.state.plan.steps);
        let capacity = self.state.tuning.scratch / width;
        // The halves add up to one vector, and one element per step for rounding.
        let pass_len = if whole_vectors {
            capacity / (1 + levels + steps)
        } else {
            (capacity - steps) / (2 + levels)
        };
        for pass in pieces(reduction.count, pass_len) {
            self.start_pass(pass.start).await?;
            let len = pass.len() * width;
            let (plan, work) = (&self.state.plan, self.scratch(0, len));
            reduction.reducer.fold_into(
                &[reduction.input(pass.clone())],
                Form::Element,
                work,
                Form::Partial,
            );
            for child in &plan.children {
                self.receive(child.level, len).await?;
                reduction.reducer.merge(
                    work.bytes(),
                    self.scratch((1 + child.level) * len, len).bytes(),
                    work,
                );
            }
            let inbox = (1 + levels) * len;
            match plan.parent {
                Some(parent) => {
                    self.send(
                        parent.rank,
                        self.in_scratch((1 + parent.level) * len),
                        work.bytes(),
                        parent.level,
                    )
                    .await?;
                    self.receive(FROM_PARENT, len).await?;
                }
                None if whole_vectors => {
                    for step in 0..steps {
                        self.merge_with_partner(reduction, step, work, work, inbox + step * len)
                            .await?;
                    }
                }
                None => self.halve_and_double(reduction, work, inbox).await?,
            }
            for child in plan.children.iter().rev() {
                self.send(child.rank, self.in_scratch(0), work.bytes(), FROM_PARENT).await?;
            }
            reduction.deliver(pass, work.bytes());
        }
        Ok(())
    }

    async fn halve_and_double(
        &self,
        reduction: Reduction<'_>,
        work: Window<'_>,
        mut inbox: usize,
    ) -> Result<()> {
        let width = reduction.reducer.size(Form::Partial);
        let partners = &self.state.plan.partners;
        let mut halves: ArrayVec<(Range<usize>, Range<usize>), LEVELS> = ArrayVec::new();
        let (mut own, mut longest) = (0..work.len(), work.len() / width);
        for (step, &partner) in partners.iter().enumerate() {
            let middle = own.start + own.len() / width / 2 * width;
            let (lower, upper) = (own.start..middle, middle..own.end);
            let (kept, given) = if partner > self.rank() { (lower, upper) } else { (upper, lower) };
            self.merge_with_partner(
                reduction,
                step,
                work.slice(given.clone()),
                work.slice(kept.clone()),
                inbox,
            )
            .await?;
            longest = longest.div_ceil(2);
            inbox += longest * width;
            own = kept.clone();
            halves.push((kept, given));
        }
        for (step, (kept, given)) in halves.iter().cloned().enumerate().rev() {
            let counter = FROM_PARTNER_AGAIN + step;
            self.send(
                partners[step],
                self.in_scratch(kept.start),
                work.slice(kept).bytes(),
                counter,
            )
            .await?;
            self.receive(counter, given.len()).await?;
        }
        Ok(())
    }

    /// Sends `given` to this step's partner, and combines what comes back into `kept`.
    async fn merge_with_partner(
        &self,
        reduction: Reduction<'_>,
        step: usize,
        given: Window<'_>,
        kept: Window<'_>,
        inbox: usize,
    ) -> Result<()> {
        let partner = self.state.plan.partners[step];
        self.send(partner, self.in_scratch(inbox), given.bytes(), FROM_PARTNER + step).await?;
        self.receive(FROM_PARTNER + step, kept.len()).await?;
        let (own, theirs) = (kept.bytes(), self.scratch(inbox, kept.len()).bytes());
        let (left, right) = if partner > self.rank() { (own, theirs) } else { (theirs, own) };
        reduction.reducer.merge(left, right, kept);
        Ok(())
    }
}

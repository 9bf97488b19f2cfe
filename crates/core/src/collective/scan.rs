//! Prefix reductions, in log N steps: in each, a member takes in what lies twice as far to its left.

use super::agree::InlineData;
use super::kernel::Form;
use super::transfer::pieces;
use super::{Call, Collectives, Keep, Name, Reducer};
use crate::{Bytes, Result, Transport, Window};

/// Whether a member's own input is part of its result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scan {
    /// It is.
    Inclusive,
    /// It is not. Rank 0 gets the operator's identity; with a closure, its output is left as it is.
    Exclusive,
}

impl<T: Transport + ?Sized> Collectives<'_, T> {
    /// Gives each member the combination of the inputs up to it. `output` may start where `input` does.
    pub async fn scan(
        &mut self,
        reducer: &Reducer<'_>,
        input: Bytes<'_>,
        output: Window<'_>,
        scan: Scan,
    ) -> Result<()> {
        let reduction = self.reduction(reducer, input, output, Keep::All);
        let name = match scan {
            Scan::Inclusive => const { Name::new("inclusive_scan") },
            Scan::Exclusive => const { Name::new("exclusive_scan") },
        };
        let (element, operator) = reducer.describe();
        let call = Call {
            name,
            element: Some(element),
            operator: Some(operator),
            arguments: &[("length", reduction.count as i128)],
        };
        if let Err(bad) = reduction.check(self.state.tuning.scratch) {
            return self.refuse_argument(&call, bad).await;
        }
        self.open(&call, InlineData::NONE).await?;

        let (rank, width) = (self.rank(), reducer.size(Form::Partial));
        let steps = self.size().next_power_of_two().ilog2() as usize;
        for pass in pieces(reduction.count, self.state.tuning.scratch / width / (1 + steps.max(1)))
        {
            self.start_pass(pass.start).await?;
            let len = pass.len() * width;
            let inbox = |step: usize| (1 + step) * len;
            // What the first step brings is also where the exclusive result builds up.
            let (inclusive, exclusive) = (self.scratch(0, len), self.scratch(inbox(0), len));
            reducer.fold_into(
                &[reduction.input(pass.clone())],
                Form::Element,
                inclusive,
                Form::Partial,
            );
            for step in 0..steps {
                if rank + (1 << step) < self.size() {
                    self.send(
                        rank + (1 << step),
                        self.in_scratch(inbox(step)),
                        inclusive.bytes(),
                        step,
                    )
                    .await?;
                }
                if rank >= 1 << step {
                    self.receive(step, len).await?;
                    let left = self.scratch(inbox(step), len).bytes();
                    reducer.merge(left, inclusive.bytes(), inclusive);
                    if scan == Scan::Exclusive && step > 0 {
                        reducer.merge(left, exclusive.bytes(), exclusive);
                    }
                }
            }
            match scan {
                Scan::Inclusive => reduction.deliver(pass, inclusive.bytes()),
                Scan::Exclusive if rank == 0 => reducer.fill_identity(reduction.output(pass)),
                Scan::Exclusive => reduction.deliver(pass, exclusive.bytes()),
            }
        }
        self.end()
    }
}

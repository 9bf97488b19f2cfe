//! Reduce, allreduce and reduce-scatter: the choice of algorithm, and the one-shot and two-shot forms.
//!
//! In one shot, each member combines all that it keeps. In two, each combines an equal share and
//! hands that to those who keep it.

use super::agree::Rider;
use super::buffer::{ABSTAIN, Flaw, overlap, vote};
use super::kernel::{Fold, Form};
use super::link::{pieces, within};
use super::plan::FLAT_LIMIT;
use super::{Call, Collectives, Input, Name, Output, Reducer};
use crate::{Bytes, Location, Result, Transport, Window};
use arrayvec::ArrayVec;
use core::ops::Range;

/// The largest team that reduces straight between buffers.
const STRAIGHT_LIMIT: usize = 256;

pub(super) const ALLREDUCE: Name = Name::new("allreduce");

/// Who gets what of a reduction's result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keep {
    /// Every member gets all of it: allreduce.
    All,
    /// This member gets all of it, and the others' outputs are not touched: reduce.
    Root(usize),
    /// Member `i` gets the `i`th of as many equal blocks as there are members: reduce-scatter.
    Blocks,
}

/// One reduction's arguments. Ranges count elements.
#[derive(Clone, Copy)]
pub(super) struct Reduction<'a> {
    pub(super) reducer: &'a dyn Reducer,
    input: Bytes<'a>,
    output: Window<'a>,
    keep: Keep,
    pub(super) count: usize,
    element: usize,
    rank: usize,
    size: usize,
}

impl<'a> Reduction<'a> {
    pub(super) fn kept_by(&self, rank: usize) -> Range<usize> {
        match self.keep {
            Keep::Root(root) if root != rank => 0..0,
            Keep::All | Keep::Root(_) => 0..self.count,
            Keep::Blocks => rank * (self.count / self.size)..(rank + 1) * (self.count / self.size),
        }
    }

    fn bytes(&self, range: Range<usize>) -> Range<usize> {
        range.start * self.element..range.end * self.element
    }

    pub(super) fn input(&self, range: Range<usize>) -> Bytes<'a> {
        self.input.slice(self.bytes(range))
    }

    /// Where the results for `range` go. This member keeps them.
    pub(super) fn output(&self, range: Range<usize>) -> Window<'a> {
        let first = self.kept_by(self.rank).start;
        self.output.slice(self.bytes(range.start - first..range.end - first))
    }

    /// Writes out what this member keeps of `partials`, which are the results for `range`.
    pub(super) fn deliver(&self, range: Range<usize>, partials: Bytes<'_>) {
        let kept = self.kept_by(self.rank);
        let wanted = kept.start.max(range.start)..kept.end.min(range.end);
        if !wanted.is_empty() {
            let skipped = (wanted.start - range.start) * self.reducer.size(Form::Partial);
            self.reducer.fold_into(
                &[partials.slice(skipped..partials.len())],
                Form::Partial,
                self.output(wanted),
                Form::Element,
            );
        }
    }

    /// The part of `range` that `rank` combines in a two-shot reduction. Whole cache lines where possible.
    fn share(&self, range: Range<usize>, rank: usize, limit: usize) -> Range<usize> {
        let each = range.len().div_ceil(self.size).next_multiple_of(64).min(limit);
        within(range, &(rank * each..(rank + 1) * each))
    }

    /// Whether the arguments are usable. The buffers may start at the same address, and else not overlap.
    pub(super) fn check(&self, scratch: usize) -> core::result::Result<(), Flaw> {
        match self.keep {
            Keep::Root(root) => Flaw::check_root(root, self.size)?,
            Keep::Blocks if !self.count.is_multiple_of(self.size) => {
                return Err(Flaw::Indivisible { len: self.count, size: self.size });
            }
            _ => {}
        }
        if self.reducer.size(Form::Partial) > scratch / 64 {
            return Err(Flaw::HugeElement { size: self.element, limit: scratch / 64 });
        }
        let needed = self.kept_by(self.rank).len() * self.element;
        Flaw::check_len("destination", self.output.len(), needed, self.element)?;
        let shifted = self.input.as_ptr() != self.output.as_ptr();
        if shifted && overlap(self.input, self.output.bytes().slice(0..needed)) {
            Err(Flaw::Overlap)
        } else {
            Ok(())
        }
    }
}

impl<T: Transport + ?Sized> Collectives<'_, T> {
    #[inline]
    pub(super) fn reduction<'b>(
        &self,
        reducer: &'b dyn Reducer,
        input: Bytes<'b>,
        output: Window<'b>,
        keep: Keep,
    ) -> Reduction<'b> {
        let element = reducer.size(Form::Element);
        Reduction {
            reducer,
            input,
            output,
            keep,
            count: input.len() / element,
            element,
            rank: self.rank(),
            size: self.size(),
        }
    }

    /// Combines the members' inputs element by element, in rank order. `output` may start where `input` does.
    pub async fn reduce(
        &mut self,
        reducer: &dyn Reducer,
        input: Input<'_>,
        output: Output<'_>,
        keep: Keep,
    ) -> Result<()> {
        let job = self.reduction(reducer, input.bytes, output.window, keep);
        let (name, root) = match keep {
            Keep::All => (ALLREDUCE, None),
            Keep::Root(root) => (const { Name::new("reduce") }, Some(root)),
            Keep::Blocks => (const { Name::new("reduce_scatter") }, None),
        };
        let (element, operator) = reducer.describe();
        let arguments = [("length", job.count as i128), ("root", root.unwrap_or(0) as i128)];
        let arguments = &arguments[..1 + usize::from(root.is_some())];
        let call = Call { name, element: Some(element), operator: Some(operator), arguments };
        let tuning = &self.state.tuning;
        if let Err(flaw) = job.check(tuning.scratch) {
            return self.refuse_flawed(&call, flaw).await;
        }

        let len = job.count * reducer.size(Form::Partial);
        if len <= tuning.inline_limit {
            reducer.fold_into(
                &[input.bytes],
                Form::Element,
                Window::of(&mut self.state.note.data[..len]),
                Form::Partial,
            );
            let merge = |left: &mut [u8], right: &[u8]| {
                let left = Window::of(left);
                reducer.merge(left.bytes(), Bytes::of(right), left);
            };
            self.open(&call, Rider { len, merge: &merge }).await?;
            job.deliver(0..job.count, Bytes::of(&self.state.note.data[..len]));
            return self.end();
        }

        let (short, small_team) =
            (len <= tuning.one_shot_limit, job.size <= tuning.shots_team_limit);
        // In one shot, a member takes in the whole vector of every other.
        let one_shot =
            len.saturating_mul(job.size - 1) <= tuning.one_shot_limit || keep == Keep::Blocks;
        let output_vote = if job.kept_by(job.rank).is_empty() {
            ABSTAIN
        } else {
            vote(self.offer(output.as_input()))
        };
        let (source, destination, _) =
            self.open_with_votes(&call, vote(self.offer(input)), output_vote, 0).await?;
        let reachable = |home: Option<Location>| {
            home.filter(|&home| self.can_reach(home) && job.size <= STRAIGHT_LIMIT)
        };
        // In place, one shot would overwrite what a peer has yet to read.
        let in_place = source == destination;
        match reachable(source).zip(reachable(destination)) {
            Some((source, destination)) if !(in_place && keep == Keep::Blocks) => {
                self.reduce_straight(job, source, destination, one_shot && !in_place)?;
                self.regroup().await?;
            }
            _ if !small_team => self.reduce_recursively(job, short).await?,
            _ if one_shot => self.reduce_in_one_shot(job).await?,
            _ => self.reduce_in_two_shots(job, destination).await?,
        }
        self.end()
    }

    fn reduce_straight(
        &self,
        job: Reduction<'_>,
        source: Location,
        destination: Location,
        one_shot: bool,
    ) -> Result<()> {
        let part = if one_shot {
            job.kept_by(job.rank)
        } else {
            job.share(0..job.count, job.rank, usize::MAX)
        };
        let bytes = job.bytes(part.clone());
        let (mut sources, mut targets) = (
            ArrayVec::<Bytes<'_>, STRAIGHT_LIMIT>::new(),
            ArrayVec::<Window<'_>, STRAIGHT_LIMIT>::new(),
        );
        for rank in 0..job.size {
            sources.push(self.reach(rank, source.plus(bytes.start), bytes.len())?.bytes());
            if !one_shot && !job.kept_by(rank).is_empty() {
                targets.push(self.reach(rank, destination.plus(bytes.start), bytes.len())?);
            }
        }
        targets.extend(one_shot.then(|| job.output(part.clone())));
        job.reducer.fold(&Fold {
            sources: &sources,
            from: Form::Element,
            targets: &targets,
            to: Form::Element,
            count: part.len(),
        });
        Ok(())
    }

    async fn reduce_in_one_shot(&mut self, job: Reduction<'_>) -> Result<()> {
        let slot = self.state.tuning.scratch / job.size / job.element;
        let longest = if job.keep == Keep::Blocks { job.count / job.size } else { job.count };
        for pass in pieces(longest, slot) {
            self.start_pass(pass.start).await?;
            let part = |rank: usize| within(job.kept_by(rank), &pass);
            self.trade_and_fold(job, &part, pass.len(), job.output(part(job.rank))).await?;
        }
        Ok(())
    }

    /// The scratch space takes the shares to combine, and in its second half any results that have no other place.
    async fn reduce_in_two_shots(
        &mut self,
        job: Reduction<'_>,
        destination: Option<Location>,
    ) -> Result<()> {
        let half = self.state.tuning.scratch / 2;
        let slot = if destination.is_some() && job.keep == Keep::All {
            self.state.tuning.scratch / (job.size - 1).max(1) / job.element
        } else {
            half / job.size / job.element
        };
        let keeps = |rank: usize| !job.kept_by(rank).is_empty();
        for pass in pieces(job.count, slot * job.size) {
            self.start_pass(pass.start).await?;
            let share = |rank: usize| job.share(pass.clone(), rank, slot);
            let staged = |range: Range<usize>| half + (range.start - pass.start) * job.element;
            let own = share(job.rank);
            let own_len = own.len() * job.element;
            let result =
                if keeps(job.rank) { job.output(own.clone()) } else { self.scratch(half, own_len) };
            self.trade_and_fold(job, &share, share(0).len(), result).await?;

            let landing = destination.map_or(self.in_scratch(staged(own.clone())), |home| {
                home.plus(own.start * job.element)
            });
            for rank in self.others().filter(|&rank| keeps(rank)) {
                self.send(rank, landing, result.bytes(), 1).await?;
            }
            if keeps(job.rank) {
                self.receive(1, pass.len() * job.element - own_len).await?;
                for range in [pass.start..own.start, own.end..pass.end]
                    .into_iter()
                    .filter(|_| destination.is_none())
                {
                    job.output(range.clone()).write(
                        self.scratch(staged(range.clone()), range.len() * job.element).bytes(),
                    );
                }
            }
        }
        Ok(())
    }

    /// Sends each member its `part` of the input, which is at most `slot` long, and combines this member's.
    async fn trade_and_fold(
        &self,
        job: Reduction<'_>,
        part: &dyn Fn(usize) -> Range<usize>,
        slot: usize,
        result: Window<'_>,
    ) -> Result<()> {
        // No member has a slot for itself.
        let place = |from: usize, to: usize| (from - usize::from(from > to)) * slot * job.element;
        for rank in self.others() {
            self.send(rank, self.in_scratch(place(job.rank, rank)), job.input(part(rank)), 0)
                .await?;
        }
        self.receive(0, (job.size - 1) * result.len()).await?;
        let source = |rank: usize| {
            if rank == job.rank {
                job.input(part(rank))
            } else {
                self.scratch(place(rank, job.rank), result.len()).bytes()
            }
        };
        let sources: ArrayVec<Bytes<'_>, FLAT_LIMIT> = (0..job.size).map(source).collect();
        job.reducer.fold_into(&sources, Form::Element, result, Form::Element);
        Ok(())
    }
}

//! Reduce, allreduce and reduce-scatter: the choice of algorithm, and the one-shot and two-shot forms.
//!
//! In one shot, each member combines all that it keeps. In two, each combines an equal share and
//! hands that to those who keep it.

use super::agree::InlineData;
use super::buffer::{BadArgument, Placement, overlap};
use super::kernel::{Fold, Form};
use super::plan::FLAT_LIMIT;
use super::transfer::{pieces, within};
use super::{Call, Collectives, ElementType, Input, Name, Output, Reducer};
use crate::{Bytes, Location, Result, Transport, Window};
use arrayvec::ArrayVec;
use core::ops::Range;

/// The largest team that reduces directly between its members' buffers.
const ZERO_COPY_LIMIT: usize = 256;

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

type Arguments = [(&'static str, i128); 2];

impl Keep {
    #[inline(always)]
    pub(super) fn arguments(self, count: usize) -> Arguments {
        [
            ("length", count as i128),
            ("root", if let Self::Root(root) = self { root as i128 } else { 0 }),
        ]
    }

    #[inline(always)]
    pub(super) fn call(
        self,
        (element, operator): (ElementType, Name),
        arguments: &Arguments,
    ) -> Call<'_> {
        let (name, arguments) = match self {
            Self::All => (const { Name::new("allreduce") }, &arguments[..1]),
            Self::Root(_) => (const { Name::new("reduce") }, &arguments[..]),
            Self::Blocks => (const { Name::new("reduce_scatter") }, &arguments[..1]),
        };
        Call { name, element: Some(element), operator: Some(operator), arguments }
    }
}

/// Checks that `output` has room for `needed` bytes, which start where `input` does or else do not overlap it.
#[inline(always)]
pub(super) fn check_output(
    input: Bytes<'_>,
    output: Window<'_>,
    needed: usize,
    element: usize,
) -> core::result::Result<(), BadArgument> {
    BadArgument::check_len("destination", output.len(), needed, element)?;
    let is_shifted =
        input.as_ptr() != output.as_ptr() && overlap(input, output.bytes().slice(0..needed));
    if is_shifted { Err(BadArgument::Overlap) } else { Ok(()) }
}

/// One reduction's arguments. Ranges count elements.
#[derive(Clone, Copy)]
pub(super) struct Reduction<'a> {
    pub(super) reducer: &'a Reducer<'a>,
    input: Bytes<'a>,
    output: Window<'a>,
    keep: Keep,
    pub(super) count: usize,
    pub(super) element: usize,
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
    pub(super) fn share(&self, range: Range<usize>, rank: usize, limit: usize) -> Range<usize> {
        let each = range.len().div_ceil(self.size).next_multiple_of(64).min(limit);
        within(range, &(rank * each..(rank + 1) * each))
    }

    /// Whether the arguments are usable.
    pub(super) fn check(&self, scratch: usize) -> core::result::Result<(), BadArgument> {
        match self.keep {
            Keep::Root(root) => BadArgument::check_root(root, self.size)?,
            Keep::Blocks if !self.count.is_multiple_of(self.size) => {
                return Err(BadArgument::Indivisible { len: self.count, size: self.size });
            }
            _ => {}
        }
        if self.reducer.size(Form::Partial) > scratch / 64 {
            return Err(BadArgument::HugeElement { size: self.element, limit: scratch / 64 });
        }
        let needed = self.kept_by(self.rank).len() * self.element;
        check_output(self.input, self.output, needed, self.element)
    }
}

impl<T: Transport + ?Sized> Collectives<'_, T> {
    #[inline]
    pub(super) fn reduction<'b>(
        &self,
        reducer: &'b Reducer<'b>,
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
        reducer: &Reducer<'_>,
        input: Input<'_>,
        output: Output<'_>,
        keep: Keep,
    ) -> Result<()> {
        let reduction = self.reduction(reducer, input.bytes, output.window, keep);
        let arguments = keep.arguments(reduction.count);
        let call = keep.call(reducer.describe(), &arguments);
        let tuning = &self.state.tuning;
        if let Err(bad) = reduction.check(tuning.scratch) {
            return self.refuse_argument(&call, bad).await;
        }

        let len = reduction.count * reducer.size(Form::Partial);
        if tuning.is_inline(len) {
            reducer.fold_into(
                &[input.bytes],
                Form::Element,
                Window::of(&mut self.state.proposal.data[..len]),
                Form::Partial,
            );
            let merge = |left: &mut [u8], right: &[u8]| {
                let left = Window::of(left);
                reducer.merge(left.bytes(), Bytes::of(right), left);
            };
            self.open(&call, InlineData { len, merge: &merge }).await?;
            reduction.deliver(0..reduction.count, Bytes::of(&self.state.proposal.data[..len]));
            return self.end();
        }

        let (short, small_team) =
            (len <= tuning.one_shot_limit, reduction.size <= tuning.shots_team_limit);
        // In one shot, a member takes in the whole vector of every other.
        let one_shot =
            len.saturating_mul(reduction.size - 1) <= tuning.one_shot_limit || keep == Keep::Blocks;
        let output_placement = if reduction.kept_by(reduction.rank).is_empty() {
            Placement::UNUSED
        } else {
            self.state.placement(output.as_input())
        };
        let (source, destination, _) = self
            .open_with_placements(&call, self.state.placement(input), output_placement, 0)
            .await?;
        let reachable = |home: Option<Location>| {
            home.filter(|&home| self.can_reach(home) && reduction.size <= ZERO_COPY_LIMIT)
        };
        // In place, one shot would overwrite what a peer has yet to read.
        let in_place = source == destination;
        match reachable(source).zip(reachable(destination)) {
            Some((source, destination)) if !(in_place && keep == Keep::Blocks) => {
                self.reduce_zero_copy(reduction, source, destination, one_shot && !in_place)?;
                self.inner_sync().await?;
            }
            _ if !small_team => self.reduce_recursively(reduction, short).await?,
            _ if one_shot => self.reduce_in_one_shot(reduction).await?,
            _ if destination.is_none()
                && self.state.tuning.zero_copy
                && self.can_reach(self.state.pad) =>
            {
                self.reduce_pipelined(reduction).await?
            }
            _ => self.reduce_in_two_shots(reduction, destination).await?,
        }
        self.end()
    }

    fn reduce_zero_copy(
        &self,
        reduction: Reduction<'_>,
        source: Location,
        destination: Location,
        one_shot: bool,
    ) -> Result<()> {
        let part = if one_shot {
            reduction.kept_by(reduction.rank)
        } else {
            reduction.share(0..reduction.count, reduction.rank, usize::MAX)
        };
        let bytes = reduction.bytes(part.clone());
        let (mut sources, mut targets) = (
            ArrayVec::<Bytes<'_>, ZERO_COPY_LIMIT>::new(),
            ArrayVec::<Window<'_>, ZERO_COPY_LIMIT>::new(),
        );
        for rank in 0..reduction.size {
            sources.push(self.peer_window(rank, source.plus(bytes.start), bytes.len())?.bytes());
            if !one_shot && !reduction.kept_by(rank).is_empty() {
                targets.push(self.peer_window(rank, destination.plus(bytes.start), bytes.len())?);
            }
        }
        targets.extend(one_shot.then(|| reduction.output(part.clone())));
        reduction.reducer.fold(&Fold {
            sources: &sources,
            from: Form::Element,
            targets: &targets,
            to: Form::Element,
            count: part.len(),
        });
        Ok(())
    }

    async fn reduce_in_one_shot(&mut self, reduction: Reduction<'_>) -> Result<()> {
        let slot = self.state.tuning.scratch / reduction.size / reduction.element;
        let longest = if reduction.keep == Keep::Blocks {
            reduction.count / reduction.size
        } else {
            reduction.count
        };
        for pass in pieces(longest, slot) {
            self.start_pass(pass.start).await?;
            let part = |rank: usize| within(reduction.kept_by(rank), &pass);
            self.exchange_and_fold(
                reduction,
                &part,
                pass.len(),
                reduction.output(part(reduction.rank)),
            )
            .await?;
        }
        Ok(())
    }

    /// The scratch space takes the shares to combine, and in its second half any results that have no other place.
    async fn reduce_in_two_shots(
        &mut self,
        reduction: Reduction<'_>,
        destination: Option<Location>,
    ) -> Result<()> {
        let half = self.state.tuning.scratch / 2;
        let slot = if destination.is_some() && reduction.keep == Keep::All {
            self.state.tuning.scratch / (reduction.size - 1).max(1) / reduction.element
        } else {
            half / reduction.size / reduction.element
        };
        let keeps = |rank: usize| !reduction.kept_by(rank).is_empty();
        for pass in pieces(reduction.count, slot * reduction.size) {
            self.start_pass(pass.start).await?;
            let share = |rank: usize| reduction.share(pass.clone(), rank, slot);
            let staged =
                |range: Range<usize>| half + (range.start - pass.start) * reduction.element;
            let own = share(reduction.rank);
            let own_len = own.len() * reduction.element;
            let result = if keeps(reduction.rank) {
                reduction.output(own.clone())
            } else {
                self.scratch(half, own_len)
            };
            self.exchange_and_fold(reduction, &share, share(0).len(), result).await?;

            let target = destination.map_or(self.in_scratch(staged(own.clone())), |home| {
                home.plus(own.start * reduction.element)
            });
            for rank in self.others().filter(|&rank| keeps(rank)) {
                self.send(rank, target, result.bytes(), 1).await?;
            }
            if keeps(reduction.rank) {
                self.receive(1, pass.len() * reduction.element - own_len).await?;
                for range in [pass.start..own.start, own.end..pass.end]
                    .into_iter()
                    .filter(|_| destination.is_none())
                {
                    reduction.output(range.clone()).write(
                        self.scratch(staged(range.clone()), range.len() * reduction.element)
                            .bytes(),
                    );
                }
            }
        }
        Ok(())
    }

    /// Sends each member its `part` of the input, which is at most `slot` long, and combines this member's.
    async fn exchange_and_fold(
        &self,
        reduction: Reduction<'_>,
        part: &dyn Fn(usize) -> Range<usize>,
        slot: usize,
        result: Window<'_>,
    ) -> Result<()> {
        // No member has a slot for itself.
        let place =
            |from: usize, to: usize| (from - usize::from(from > to)) * slot * reduction.element;
        for rank in self.others() {
            self.send(
                rank,
                self.in_scratch(place(reduction.rank, rank)),
                reduction.input(part(rank)),
                0,
            )
            .await?;
        }
        self.receive(0, (reduction.size - 1) * result.len()).await?;
        let source = |rank: usize| {
            if rank == reduction.rank {
                reduction.input(part(rank))
            } else {
                self.scratch(place(rank, reduction.rank), result.len()).bytes()
            }
        };
        let sources: ArrayVec<Bytes<'_>, FLAT_LIMIT> = (0..reduction.size).map(source).collect();
        reduction.reducer.fold_into(&sources, Form::Element, result, Form::Element);
        Ok(())
    }
}

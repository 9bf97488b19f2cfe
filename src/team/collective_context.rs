//! What a collective has to work with during its turn: core's algorithms, on this crate's buffers.

use crate::error::{Error, ErrorKind};
use crate::memory::buffer::sealed::{Pair, Readable, Writable};
use crate::memory::{Allocation, Hazard, Operand, TeamState};
use isomem_core::collective::{
    Call, Collectives, ElementType, Exchange, Input, Keep, Name, Output, Reduce, Reducer, Scan,
};
use isomem_core::{Bytes, Location, Result, Transport, Window};
use std::sync::Arc;
use zerocopy::FromZeros;

pub(super) struct CollectiveContext<'a> {
    pub(super) core: Collectives<'a, dyn Transport + Send + Sync>,
    pub(super) team: &'a Arc<TeamState>,
    /// An error that only this member is to get, once the collective has succeeded for all.
    pub(super) own_error: Option<Error>,
}

/// Quarantines the regions that peers were allowed to reach, unless the collective ends in good order.
struct Exposure<'a>([Option<&'a Allocation>; 2], &'a TeamState);

impl Drop for Exposure<'_> {
    fn drop(&mut self) {
        self.0
            .into_iter()
            .flatten()
            .for_each(|allocation| allocation.quarantine(Hazard::collective(self.1)));
    }
}

impl<'a> CollectiveContext<'a> {
    /// The user's error for `cause`. The team is abandoned unless every member got the same.
    #[cold]
    pub(super) async fn fail(&mut self, cause: isomem_core::Error) -> Error {
        let Some(explanation) = self.core.explanation() else {
            self.core.abandon(cause).await;
            return cause.into();
        };
        let error = Error::new(cause.kind(), explanation);
        cause.pe().into_iter().fold(error, Error::about)
    }

    pub(super) async fn refuse<R>(
        &mut self,
        call: &Call<'_>,
        kind: ErrorKind,
        reason: impl std::fmt::Display,
    ) -> Result<R> {
        Err(self.core.refuse(call, kind, &reason).await)
    }

    /// Where peers may reach a buffer, and the allocation of its region.
    #[inline]
    fn home<'b, M>(&self, buffer: &Operand<'b, M>) -> (Option<Location>, Option<&'b Allocation>) {
        let home = buffer.home_in(self.team);
        (
            home.map(|(_, location)| location),
            home.and_then(|(region, _)| region.allocation.as_ref()),
        )
    }

    #[inline]
    fn expose<'b>(
        &self,
        input: Operand<'b, Bytes<'b>>,
        output: Operand<'b, Window<'b>>,
    ) -> (Input<'b>, Output<'b>, Exposure<'b>)
    where
        'a: 'b,
    {
        let ((source, read), (destination, written)) = (self.home(&input), self.home(&output));
        (
            Input { bytes: input.memory, home: source },
            Output { window: output.memory, home: destination },
            Exposure([read, written], self.team),
        )
    }

    #[inline]
    fn conclude(&self, outcome: Result<()>, exposure: Exposure<'_>) -> Result<()> {
        if outcome.is_ok() || self.core.explanation().is_some() {
            std::mem::forget(exposure);
        }
        outcome
    }

    #[inline]
    pub(super) async fn broadcast<B: Writable>(
        &mut self,
        buffer: &mut B,
        root: usize,
    ) -> Result<()> {
        self.broadcast_bytes(ElementType::of::<B::Item>(), buffer.write(), root).await
    }

    #[inline]
    pub(super) async fn broadcast_bytes(
        &mut self,
        element: ElementType,
        buffer: Operand<'_, Window<'_>>,
        root: usize,
    ) -> Result<()> {
        let (_, output, exposure) = self.expose(buffer.readable(), buffer);
        let outcome = self.core.broadcast(element, output, root).await;
        self.conclude(outcome, exposure)
    }

    #[inline]
    pub(super) async fn reduce<B: Pair>(
        &mut self,
        buffers: &mut B,
        operator: impl Reduce<B::Item>,
        keep: Keep,
    ) -> Result<()> {
        let (source, target) = buffers.split();
        self.reduce_bytes(
            &Reducer::new(&operator, self.team.runtime.config.vectors),
            source,
            target,
            keep,
        )
        .await
    }

    #[inline]
    pub(super) async fn reduce_bytes(
        &mut self,
        reducer: &Reducer<'_>,
        source: Operand<'_, Bytes<'_>>,
        target: Operand<'_, Window<'_>>,
        keep: Keep,
    ) -> Result<()> {
        let (input, output, exposure) = self.expose(source, target);
        let outcome = self.core.reduce(reducer, input, output, keep).await;
        self.conclude(outcome, exposure)
    }

    pub(super) async fn scan<B: Pair>(
        &mut self,
        buffers: &mut B,
        operator: impl Reduce<B::Item>,
        scan: Scan,
    ) -> Result<()> {
        let reducer = Reducer::new(&operator, self.team.runtime.config.vectors);
        let (input, output) = buffers.split();
        self.core.scan(&reducer, input.memory, output.memory, scan).await
    }

    #[inline]
    pub(super) async fn exchange<S: Readable, D: Writable<Item = S::Item>>(
        &mut self,
        kind: Exchange<'_>,
        source: &S,
        target: &mut D,
    ) -> Result<()> {
        self.exchange_bytes(kind, ElementType::of::<S::Item>(), source.read(), target.write()).await
    }

    #[inline]
    pub(super) async fn exchange_bytes(
        &mut self,
        kind: Exchange<'_>,
        element: ElementType,
        source: Operand<'_, Bytes<'_>>,
        target: Operand<'_, Window<'_>>,
    ) -> Result<()> {
        let (input, output, exposure) = self.expose(source, target);
        let outcome = self.core.exchange(kind, element, input, output).await;
        self.conclude(outcome, exposure)
    }

    /// Agrees on a collective that is made of others, so that a mismatch shows the user's own call.
    async fn announce<T>(
        &mut self,
        name: Name,
        arguments: &[(&'static str, i128)],
        flaw: Option<String>,
    ) -> Result<()> {
        let call = Call { element: Some(ElementType::of::<T>()), arguments, ..Call::new(name) };
        match flaw {
            Some(flaw) => self.refuse(&call, ErrorKind::InvalidArgument, flaw).await,
            None => self.core.agree(&call, [], u64::max).await.map(drop),
        }
    }

    pub(super) async fn all_gather_varying<S: Readable, D: Writable<Item = S::Item>>(
        &mut self,
        source: &S,
        target: &mut D,
    ) -> Result<Vec<usize>> {
        self.announce::<S::Item>(const { Name::new("all_gather_varying") }, &[], None).await?;
        let mut counts = vec![0; self.core.size()];
        self.exchange(Exchange::AllGather, &[len(source)], &mut counts).await?;
        let bounds = bounds(&counts);
        target.resize_to(bounds[counts.len()]);
        self.exchange(Exchange::AllGatherVarying { bounds: &bounds }, source, target)
            .await
            .map(|()| counts)
    }

    pub(super) async fn all_to_all_varying<S: Readable, D: Writable<Item = S::Item>>(
        &mut self,
        source: &S,
        counts: &[usize],
        target: &mut D,
    ) -> Result<Vec<usize>> {
        let (size, sent) = (self.core.size(), bounds(counts));
        let flaw = match (counts.len(), sent[counts.len()], len(source)) {
            (given, ..) if given != size => Some(format!("{given} counts do not match {size} PEs")),
            (_, needs, has) if needs > has => Some(too_short("source", has, needs)),
            _ => None,
        };
        self.announce::<S::Item>(const { Name::new("all_to_all_varying") }, &[], flaw).await?;
        let mut arriving = vec![0; size];
        self.exchange(Exchange::AllToAll, &counts, &mut arriving).await?;
        let received = bounds(&arriving);
        target.resize_to(received[size]);
        self.exchange(
            Exchange::AllToAllVarying { sent: &sent, received: &received },
            source,
            target,
        )
        .await
        .map(|()| arriving)
    }

    pub(super) async fn all_to_all_strided<S: Readable, D: Writable<Item = S::Item>>(
        &mut self,
        (source, source_stride): (&S, usize),
        (target, target_stride): (&mut D, usize),
        block: usize,
    ) -> Result<()> {
        let count = block.saturating_mul(self.core.size());
        let check = |buffer: &str, has: usize, stride: usize| {
            let needs = count
                .checked_sub(1)
                .map_or(0, |last| last.saturating_mul(stride).saturating_add(1));
            if stride == 0 {
                Some(format!("the {buffer} has stride 0"))
            } else {
                (needs > has).then(|| too_short(buffer, has, needs))
            }
        };
        let flaw = check("source", len(source), source_stride).or(check(
            "destination",
            len(target),
            target_stride,
        ));
        self.announce::<S::Item>(
            const { Name::new("all_to_all_strided") },
            &[("block length", block as i128)],
            flaw,
        )
        .await?;

        let element =
            |index: usize| index * size_of::<S::Item>()..(index + 1) * size_of::<S::Item>();
        let mut packed = vec![S::Item::new_zeroed(); count];
        let (mut arrived, input, staging) =
            (packed.clone(), source.read().memory, Window::of(&mut packed));
        (0..count).for_each(|index| {
            staging.slice(element(index)).write(input.slice(element(index * source_stride)))
        });
        self.exchange(Exchange::AllToAll, &packed, &mut arrived).await?;
        let (staging, output) = (Bytes::of(&arrived), target.write().memory);
        (0..count).for_each(|index| {
            output.slice(element(index * target_stride)).write(staging.slice(element(index)))
        });
        Ok(())
    }
}

fn len<B: Readable>(buffer: &B) -> usize {
    buffer.read().memory.len() / size_of::<B::Item>()
}

/// Where each block starts when they lie end to end, and where the last ends.
fn bounds(counts: &[usize]) -> Vec<usize> {
    let ends = counts.iter().scan(0, |end: &mut usize, &count| {
        *end = end.saturating_add(count);
        Some(*end)
    });
    std::iter::once(0).chain(ends).collect()
}

fn too_short(buffer: &str, has: usize, needs: usize) -> String {
    format!("the {buffer} is too short: it has {has} elements and needs {needs}")
}

//! The agreement that opens every collective, and the explanation that follows a failed one.

use super::buffer::{BadArgument, Placement, opening_words};
use super::pad::{FROM_PARENT, FROM_PARTNER, INLINE_LEN, Proposal, ProposalSlot};
use super::team::Handover;
use super::{Call, Collectives, Name, Topology};
use crate::{Error, ErrorKind, Location, Result, Transport};
use arrayvec::ArrayString;
use core::fmt::{self, Write};
use zerocopy::{FromBytes, FromZeros, Immutable, IntoBytes, KnownLayout};

/// The signature of a call that was refused, or of calls that differ.
const CONFLICT: u64 = 0;

/// The signature of the agreements inside a collective.
const INNER: u64 = 2;

impl Proposal {
    pub(super) const EMPTY: Self = Self { signature: CONFLICT, data: [0; INLINE_LEN] };

    /// Merges in the proposal of the ranks that come after this one's.
    #[inline]
    fn merge_from(&mut self, right: &Self, inline: InlineData<'_>) {
        if self.signature != right.signature {
            self.signature = CONFLICT;
        } else if self.signature != CONFLICT {
            (inline.merge)(&mut self.data[..inline.len], &right.data[..inline.len]);
        }
    }
}

/// The data that an agreement carries: the first `len` bytes of the proposal, and how to merge two.
#[derive(Clone, Copy)]
pub(super) struct InlineData<'a> {
    pub(super) len: usize,
    pub(super) merge: &'a dyn Fn(&mut [u8], &[u8]),
}

impl InlineData<'_> {
    pub(super) const NONE: Self = Self { len: 0, merge: &|_, _| () };

    /// For members that each fill a different part of a zeroed proposal.
    pub(super) fn union(len: usize) -> Self {
        Self {
            len,
            merge: &|left, right| {
                left.iter_mut().zip(right).for_each(|(left, right)| *left |= right)
            },
        }
    }
}

pub(super) type Explanation = ArrayString<{ 2 * TEXT_LEN + 128 }>;

const TEXT_LEN: usize = INLINE_LEN / 2 - 20;

/// One member's call in words, from which a conflict is explained.
#[derive(Clone, Copy, FromBytes, IntoBytes, Immutable, KnownLayout)]
#[repr(C, packed)]
struct Description {
    signature: u64,
    pe: u32,
    /// The PE that the error of a refusal is about.
    culprit: u32,
    refusal: u16,
    len: u16,
    text: [u8; TEXT_LEN],
}

impl Description {
    fn text(&self) -> &str {
        self.text
            .get(..usize::from(self.len))
            .and_then(|text| str::from_utf8(text).ok())
            .unwrap_or_default()
    }

    /// Keeps the descriptions with the least and the greatest signature. A refusal has the least of all.
    fn merge(left: &mut [u8], right: &[u8]) {
        let (Ok([least, greatest]), Ok([low, high])) =
            (<[Self; 2]>::mut_from_bytes(left), <[Self; 2]>::ref_from_bytes(right))
        else {
            return;
        };
        *least = if low.signature < least.signature { *low } else { *least };
        *greatest = if high.signature > greatest.signature { *high } else { *greatest };
    }
}

impl Write for Description {
    /// Cuts off what does not fit.
    fn write_str(&mut self, text: &str) -> fmt::Result {
        let free = &mut self.text[usize::from(self.len)..];
        let len = text.floor_char_boundary(free.len());
        free[..len].copy_from_slice(&text.as_bytes()[..len]);
        self.len += len as u16;
        Ok(())
    }
}

impl<T: Transport + ?Sized> Collectives<'_, T> {
    /// Returns once every member has called it. It completes no ops: quiet first for a barrier.
    pub async fn sync(&mut self) -> Result<()> {
        self.open(&const { Call::new(Name::new("sync")) }, InlineData::NONE).await?;
        self.end()
    }

    /// A sync that checks `call`, and leaves on every member the `merge` of all members' `words`.
    ///
    /// Panics if there are over 62 words.
    #[inline]
    pub async fn agree<const N: usize>(
        &mut self,
        call: &Call<'_>,
        words: [u64; N],
        merge: impl Fn(u64, u64) -> u64,
    ) -> Result<[u64; N]> {
        let words = self.open_with_words(call, words, merge).await?;
        self.end().map(|()| words)
    }

    /// Takes part in `call` only to say that this member cannot. Every member gets an error.
    pub async fn refuse(
        &mut self,
        call: &Call<'_>,
        kind: ErrorKind,
        reason: &dyn fmt::Display,
    ) -> Error {
        self.refuse_blaming(call, kind, self.transport.pe(), reason).await
    }

    /// Like [`refuse`](Self::refuse), with an error that is about the PE `culprit`.
    pub async fn refuse_blaming(
        &mut self,
        call: &Call<'_>,
        kind: ErrorKind,
        culprit: usize,
        reason: &dyn fmt::Display,
    ) -> Error {
        let refusal = async {
            self.begin()?;
            self.exchange_proposals(CONFLICT, InlineData::NONE).await?;
            self.explain(call, Some((kind, culprit, reason))).await
        };
        refusal.await.unwrap_or_else(|error| error)
    }

    pub(super) async fn refuse_argument(
        &mut self,
        call: &Call<'_>,
        bad: BadArgument,
    ) -> Result<()> {
        let kind = if matches!(bad, BadArgument::Root { .. }) {
            ErrorKind::OutOfBounds
        } else {
            ErrorKind::InvalidArgument
        };
        Err(self.refuse(call, kind, &bad).await)
    }

    /// Begins a collective. The caller has filled the proposal with its inline data, and finds the result there.
    #[inline]
    pub(super) async fn open(&mut self, call: &Call<'_>, inline: InlineData<'_>) -> Result<()> {
        self.begin()?;
        self.exchange_proposals(call.signature(), inline).await?;
        if self.state.proposal.signature == CONFLICT {
            return Err(self.explain(call, None).await?);
        }
        Ok(())
    }

    #[inline]
    async fn open_with_words<const N: usize>(
        &mut self,
        call: &Call<'_>,
        mut words: [u64; N],
        merge: impl Fn(u64, u64) -> u64,
    ) -> Result<[u64; N]> {
        let len = size_of_val(&words);
        self.state.proposal.data[..len].copy_from_slice(words.as_bytes());
        let merge = |left: &mut [u8], right: &[u8]| {
            for (left, right) in
                left.as_chunks_mut::<8>().0.iter_mut().zip(right.as_chunks::<8>().0)
            {
                *left = merge(u64::from_ne_bytes(*left), u64::from_ne_bytes(*right)).to_ne_bytes();
            }
        };
        self.open(call, InlineData { len, merge: &merge }).await?;
        words.as_mut_bytes().copy_from_slice(&self.state.proposal.data[..len]);
        Ok(words)
    }

    /// Begins a large collective. Returns where the members keep their input and their output, for each that
    /// is at one location on all, and the greatest `number` of any member.
    pub(super) async fn open_with_placements(
        &mut self,
        call: &Call<'_>,
        input: Placement,
        output: Placement,
        number: usize,
    ) -> Result<(Option<Location>, Option<Location>, usize)> {
        let words = opening_words(input, output, number);
        let [a, b, c, d, number] = self.open_with_words(call, words, u64::max).await?;
        Ok((Placement([a, b]).common(), Placement([c, d]).common(), number as usize))
    }

    /// An agreement inside a collective: every member has finished what came before.
    pub(super) async fn inner_sync(&mut self) -> Result<()> {
        self.exchange_proposals(INNER, InlineData::NONE).await
    }

    /// Starts the pass that begins at `position`. The opening agreement serves for the first.
    pub(super) async fn start_pass(&mut self, position: usize) -> Result<()> {
        if position == 0 { Ok(()) } else { self.inner_sync().await }
    }

    /// Every member knows of a conflict by now. One more round collects the descriptions of two calls.
    async fn explain(
        &mut self,
        call: &Call<'_>,
        refusal: Option<(ErrorKind, usize, &dyn fmt::Display)>,
    ) -> Result<Error> {
        let mut own = Description {
            signature: call.signature(),
            pe: self.transport.pe() as u32,
            ..Description::new_zeroed()
        };
        let _ = match refusal {
            None => write!(own, "{call}"),
            Some((kind, culprit, reason)) => {
                (own.signature, own.culprit) = (CONFLICT, culprit as u32);
                own.refusal = kind.number().into();
                write!(own, "{reason}, in {call}")
            }
        };
        self.state.proposal.data = zerocopy::transmute!([own; 2]);
        self.exchange_proposals(INNER, InlineData { len: INLINE_LEN, merge: &Description::merge })
            .await?;
        self.end()?;

        let [least, greatest]: [Description; 2] = zerocopy::transmute!(self.state.proposal.data);
        let text = &mut self.state.explanation;
        if least.signature == CONFLICT {
            let refuser = if refusal.is_some() { own } else { least };
            let kind = ErrorKind::from_number(refuser.refusal as u8);
            let _ = write!(text, "on PE {}, {}", { refuser.pe }, refuser.text());
            return Ok(Error::about(refuser.culprit as usize, kind, "made the collective fail"));
        }
        let other = if own.signature == least.signature { greatest } else { least };
        let (first, second) = if { own.pe } < { other.pe } { (own, other) } else { (other, own) };
        let _ = write!(
            text,
            "the PEs disagree in the team's collective {}: PE {} called {}, but PE {} called {}",
            self.state.calls,
            { first.pe },
            first.text(),
            { second.pe },
            second.text()
        );
        Ok(Error::about(other.pe as usize, ErrorKind::Mismatch, "made a different collective call"))
    }

    #[inline]
    async fn exchange_proposals(&mut self, signature: u64, inline: InlineData<'_>) -> Result<()> {
        self.state.round += 1;
        self.state.proposal.signature = signature;
        if self.state.topology == Topology::Flat {
            self.exchange_flat(inline).await
        } else {
            self.exchange_by_plan(inline).await
        }
    }

    #[inline]
    async fn exchange_flat(&mut self, inline: InlineData<'_>) -> Result<()> {
        let me = self.rank();
        if self.state.handover == Handover::Posted {
            self.state.handover = Handover::None;
            // The caller's memory may have changed since the shortcut posted it, and every member must merge the same proposals.
            self.state.proposal.load(self.state.own.bytes(inline.len));
        } else {
            for rank in self.others() {
                self.post(rank, me, inline).await?;
            }
        }
        if me != 0 {
            self.state.own.load(self.state.proposal.bytes(inline.len));
            self.arrival(0, 0).await?;
            self.adopt(0, inline);
        }
        for rank in 1..self.size() {
            if rank == me {
                self.state.proposal.merge_from(&self.state.own, inline);
            } else {
                self.arrival(rank, rank).await?;
                self.append(rank, inline);
            }
        }
        Ok(())
    }

    async fn exchange_by_plan(&mut self, inline: InlineData<'_>) -> Result<()> {
        for index in 0..self.state.plan.children.len() {
            let child = self.state.plan.children[index];
            self.arrival(child.rank, child.level).await?;
            self.append(child.level, inline);
        }
        if let Some(parent) = self.state.plan.parent {
            self.post(parent.rank, parent.level, inline).await?;
            self.arrival(parent.rank, FROM_PARENT).await?;
            self.adopt(FROM_PARENT, inline);
        }
        for step in 0..self.state.plan.partners.len() {
            let (partner, slot) = (self.state.plan.partners[step], FROM_PARTNER + step);
            self.post(partner, slot, inline).await?;
            self.arrival(partner, slot).await?;
            if partner > self.rank() {
                self.append(slot, inline);
            } else {
                self.state.own.load(self.state.proposal.bytes(inline.len));
                self.adopt(slot, inline);
                self.state.proposal.merge_from(&self.state.own, inline);
            }
        }
        // The farthest child has the largest subtree.
        for child in self.state.plan.children.iter().rev() {
            self.post(child.rank, FROM_PARENT, inline).await?;
        }
        Ok(())
    }

    #[inline]
    fn slot(&self, neighbour: usize) -> ProposalSlot {
        ProposalSlot::new(neighbour, self.state.round)
    }

    /// Sends the proposal to member `to`, which knows this member as the neighbour numbered `slot`.
    #[inline]
    fn post(
        &self,
        to: usize,
        slot: usize,
        inline: InlineData<'_>,
    ) -> impl Future<Output = Result<()>> {
        self.inject(
            to,
            self.slot(slot).post_op(self.state.pad, self.state.proposal.bytes(inline.len)),
        )
    }

    #[inline]
    fn arrival(&self, from: usize, slot: usize) -> impl Future<Output = Result<()>> {
        let ProposalSlot { offset, round } = self.slot(slot);
        self.wait(Some(from), offset, round)
    }

    /// Replaces the proposal with the one in `slot`.
    #[inline]
    fn adopt(&mut self, slot: usize, inline: InlineData<'_>) {
        self.state.proposal.load(self.slot(slot).proposal(self.pad, inline.len));
    }

    /// Merges in the proposal in `slot`, which comes from later ranks.
    #[inline]
    fn append(&mut self, slot: usize, inline: InlineData<'_>) {
        self.state.incoming.load(self.slot(slot).proposal(self.pad, inline.len));
        self.state.proposal.merge_from(&self.state.incoming, inline);
    }
}

//! The agreement that opens every collective, and the explanation that follows a failed one.

use super::buffer::{Flaw, Vote, ballot, verdict};
use super::link::{FROM_PARENT, FROM_PARTNER, NOTE_LEN};
use super::{Call, Collectives, Name, Topology};
use crate::{Bytes, Error, ErrorKind, Location, Op, Result, Signal, Transport, Window};
use core::fmt::{self, Write};
use zerocopy::{FromBytes, FromZeros, Immutable, IntoBytes, KnownLayout};

/// The signature of a call that was refused, or of calls that differ.
const CONFLICT: u64 = 0;

/// The signature of the agreements inside a collective.
const INNER: u64 = 2;

/// What an agreement sends.
#[derive(Debug, FromBytes, IntoBytes, Immutable)]
#[repr(C)]
pub(super) struct Note {
    pub(super) signature: u64,
    pub(super) data: [u8; NOTE_LEN],
}

impl Note {
    pub(super) const EMPTY: Self = Self { signature: CONFLICT, data: [0; NOTE_LEN] };

    #[inline]
    fn bytes(&self, len: usize) -> Bytes<'_> {
        Bytes::of(&self.as_bytes()[..8 + len])
    }

    #[inline]
    fn load(&mut self, bytes: Bytes<'_>) {
        Window::of(self.as_mut_bytes()).write(bytes);
    }

    /// Merges in the note of the ranks that come after this one's.
    #[inline]
    fn absorb(&mut self, right: &Self, rider: Rider<'_>) {
        if self.signature != right.signature {
            self.signature = CONFLICT;
        } else if self.signature != CONFLICT {
            (rider.merge)(&mut self.data[..rider.len], &right.data[..rider.len]);
        }
    }
}

/// The data that rides on an agreement: the first `len` bytes of the note, and how to merge two.
#[derive(Clone, Copy)]
pub(super) struct Rider<'a> {
    pub(super) len: usize,
    pub(super) merge: &'a dyn Fn(&mut [u8], &[u8]),
}

impl Rider<'_> {
    pub(super) const NONE: Self = Self { len: 0, merge: &|_, _| () };

    /// For members that each fill a different part of a zeroed note.
    pub(super) fn union(len: usize) -> Self {
        Self {
            len,
            merge: &|left, right| {
                left.iter_mut().zip(right).for_each(|(left, right)| *left |= right)
            },
        }
    }
}

pub(super) type Explanation = arrayvec::ArrayString<{ 2 * TEXT_LEN + 128 }>;

const TEXT_LEN: usize = NOTE_LEN / 2 - 16;

/// The kinds of error with which a member can refuse a call.
const REFUSALS: [ErrorKind; 6] = [
    ErrorKind::InvalidArgument,
    ErrorKind::OutOfBounds,
    ErrorKind::OutOfMemory,
    ErrorKind::Poisoned,
    ErrorKind::System,
    ErrorKind::Unsupported,
];

/// One member's account of its call.
#[derive(Clone, Copy, FromBytes, IntoBytes, Immutable, KnownLayout)]
#[repr(C, packed)]
struct Account {
    signature: u64,
    pe: u32,
    refusal: u16,
    len: u16,
    text: [u8; TEXT_LEN],
}

impl Account {
    fn text(&self) -> &str {
        self.text
            .get(..usize::from(self.len))
            .and_then(|text| str::from_utf8(text).ok())
            .unwrap_or_default()
    }

    /// Keeps the accounts with the least and the greatest signature. A refusal has the least of all.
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

impl Write for Account {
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
        self.open(&const { Call::new(Name::new("sync")) }, Rider::NONE).await?;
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
        let refusal = async {
            self.begin()?;
            self.exchange_notes(CONFLICT, Rider::NONE).await?;
            self.explain(call, Some((kind, reason))).await
        };
        refusal.await.unwrap_or_else(|error| error)
    }

    pub(super) async fn refuse_flawed(&mut self, call: &Call<'_>, flaw: Flaw) -> Result<()> {
        let kind = if matches!(flaw, Flaw::Root { .. }) {
            ErrorKind::OutOfBounds
        } else {
            ErrorKind::InvalidArgument
        };
        Err(self.refuse(call, kind, &flaw).await)
    }

    /// Begins a collective. The caller has filled the note with the rider's data, and finds the result there.
    #[inline]
    pub(super) async fn open(&mut self, call: &Call<'_>, rider: Rider<'_>) -> Result<()> {
        self.begin()?;
        self.exchange_notes(call.signature(), rider).await?;
        if self.state.note.signature == CONFLICT {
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
        self.state.note.data[..len].copy_from_slice(words.as_bytes());
        let merge = |left: &mut [u8], right: &[u8]| {
            for (left, right) in
                left.as_chunks_mut::<8>().0.iter_mut().zip(right.as_chunks::<8>().0)
            {
                *left = merge(u64::from_ne_bytes(*left), u64::from_ne_bytes(*right)).to_ne_bytes();
            }
        };
        self.open(call, Rider { len, merge: &merge }).await?;
        words.as_mut_bytes().copy_from_slice(&self.state.note.data[..len]);
        Ok(words)
    }

    /// Begins a large collective. Returns where all voters keep their input and their output, if that
    /// is the same place, and the greatest `number` of any member.
    pub(super) async fn open_with_votes(
        &mut self,
        call: &Call<'_>,
        input: Vote,
        output: Vote,
        number: usize,
    ) -> Result<(Option<Location>, Option<Location>, usize)> {
        let votes = ballot(input, output, number);
        let [a, b, c, d, number] = self.open_with_words(call, votes, u64::max).await?;
        Ok((verdict([a, b]), verdict([c, d]), number as usize))
    }

    /// An agreement inside a collective: every member has finished what came before.
    pub(super) async fn regroup(&mut self) -> Result<()> {
        self.exchange_notes(INNER, Rider::NONE).await
    }

    /// Starts the pass that begins at `position`. The opening agreement serves for the first.
    pub(super) async fn start_pass(&mut self, position: usize) -> Result<()> {
        if position == 0 { Ok(()) } else { self.regroup().await }
    }

    /// Every member knows of a conflict by now. One more round collects two accounts of it.
    async fn explain(
        &mut self,
        call: &Call<'_>,
        refusal: Option<(ErrorKind, &dyn fmt::Display)>,
    ) -> Result<Error> {
        let mut own = Account {
            signature: call.signature(),
            pe: self.transport.pe() as u32,
            ..Account::new_zeroed()
        };
        let _ = match refusal {
            None => write!(own, "{call}"),
            Some((kind, reason)) => {
                own.signature = CONFLICT;
                own.refusal = REFUSALS.iter().position(|&known| known == kind).unwrap_or(0) as u16;
                write!(own, "{reason}, in {call}")
            }
        };
        self.state.note.data = zerocopy::transmute!([own; 2]);
        self.exchange_notes(INNER, Rider { len: NOTE_LEN, merge: &Account::merge }).await?;
        self.end()?;

        let [least, greatest]: [Account; 2] = zerocopy::transmute!(self.state.note.data);
        let text = &mut self.state.explanation;
        if least.signature == CONFLICT {
            let refuser = if refusal.is_some() { own } else { least };
            let (pe, kind) =
                (refuser.pe as usize, REFUSALS[usize::from(refuser.refusal) % REFUSALS.len()]);
            let _ = write!(text, "on PE {pe}, {}", refuser.text());
            return Ok(Error::about(pe, kind, "could not make its collective call"));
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
    async fn exchange_notes(&mut self, signature: u64, rider: Rider<'_>) -> Result<()> {
        self.state.round += 1;
        self.state.note.signature = signature;
        if self.state.topology == Topology::Flat {
            self.exchange_flat(rider).await
        } else {
            self.exchange_by_plan(rider).await
        }
    }

    #[inline]
    async fn exchange_flat(&mut self, rider: Rider<'_>) -> Result<()> {
        let me = self.rank();
        if core::mem::take(&mut self.state.posted) {
            // The caller's memory may have changed since, and every member must merge the same notes.
            self.state.note.load(self.state.own.bytes(rider.len));
        } else {
            for rank in self.others() {
                self.post(rank, me, rider).await?;
            }
        }
        if me != 0 {
            self.state.own.load(self.state.note.bytes(rider.len));
            self.arrival(0, 0).await?;
            self.adopt(0, rider);
        }
        for rank in 1..self.size() {
            if rank == me {
                self.state.note.absorb(&self.state.own, rider);
            } else {
                self.arrival(rank, rank).await?;
                self.append(rank, rider);
            }
        }
        Ok(())
    }

    async fn exchange_by_plan(&mut self, rider: Rider<'_>) -> Result<()> {
        for index in 0..self.state.plan.children.len() {
            let child = self.state.plan.children[index];
            self.arrival(child.rank, child.level).await?;
            self.append(child.level, rider);
        }
        if let Some(parent) = self.state.plan.parent {
            self.post(parent.rank, parent.level, rider).await?;
            self.arrival(parent.rank, FROM_PARENT).await?;
            self.adopt(FROM_PARENT, rider);
        }
        for step in 0..self.state.plan.partners.len() {
            let (partner, slot) = (self.state.plan.partners[step], FROM_PARTNER + step);
            self.post(partner, slot, rider).await?;
            self.arrival(partner, slot).await?;
            if partner > self.rank() {
                self.append(slot, rider);
            } else {
                self.state.own.load(self.state.note.bytes(rider.len));
                self.adopt(slot, rider);
                self.state.note.absorb(&self.state.own, rider);
            }
        }
        // The farthest child has the largest subtree.
        for child in self.state.plan.children.iter().rev() {
            self.post(child.rank, FROM_PARENT, rider).await?;
        }
        Ok(())
    }

    /// Two slots per neighbour are enough: it cannot finish the next round without this member.
    #[inline]
    fn post(&self, to: usize, slot: usize, rider: Rider<'_>) -> impl Future<Output = Result<()>> {
        let word = self.state.pad.plus(self.slot(slot));
        let (data, signal) = (self.state.note.bytes(rider.len), Signal::Set(self.state.round));
        self.inject(to, Op::PutSignal { to: word.plus(8), data, word, signal })
    }

    #[inline]
    fn arrival(&self, from: usize, slot: usize) -> impl Future<Output = Result<()>> {
        self.wait(Some(from), self.slot(slot), self.state.round)
    }

    /// Replaces the note with the one in `slot`.
    #[inline]
    fn adopt(&mut self, slot: usize, rider: Rider<'_>) {
        let start = self.slot(slot) + 8;
        self.state.note.load(self.pad.slice(start..start + 8 + rider.len).bytes());
    }

    /// Merges in the note in `slot`, which comes from later ranks.
    #[inline]
    fn append(&mut self, slot: usize, rider: Rider<'_>) {
        let start = self.slot(slot) + 8;
        self.state.incoming.load(self.pad.slice(start..start + 8 + rider.len).bytes());
        self.state.note.absorb(&self.state.incoming, rider);
    }
}

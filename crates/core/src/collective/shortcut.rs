//! The commonest collectives as straight-line code, for members that share memory.
//!
//! A shortcut writes the same notes to the same slots as a flat agreement, so its peers may take either
//! way. It handles success only. Where a peer is late or disagrees it says so, and the ordinary collective
//! takes over with the note already posted.

use super::buffer::{ABSTAIN, ballot, overlap, verdict, vote};
use super::link::{COUNTERS, slot_in};
use super::team::{Phase, State};
use super::{Call, ElementType, Output, Reduce, Topology, broadcast, exchange, reduce};
use crate::executor::execute;
use crate::{Bytes, Element, Op, Segment, Signal, Window, racy};

/// The data that shares a cache line with the flag.
const LINE_DATA: usize = 48;

/// How a shortcut reaches the members of its team, and how long it waits for them.
pub trait Neighbours {
    /// The [`PAD_LEN`](super::PAD_LEN) bytes of the team on member `rank`.
    fn pad(&self, rank: usize) -> Window<'_>;

    /// Wakes member `rank`, if it sleeps.
    fn wake(&self, rank: usize);

    /// Lets a moment pass, or returns false if the shortcut has waited long enough.
    fn pause(&mut self) -> bool;
}

/// One attempt at a collective, from [`Team::shortcut`](super::Team::shortcut).
///
/// Each method returns whether the collective is done. If not, it has written none of the caller's memory,
/// and the next thing on the team must be the same call on [`Collectives`](super::Collectives).
pub struct Shortcut<'a, N> {
    state: &'a mut State,
    size: usize,
    neighbours: N,
}

impl<'a, N: Neighbours> Shortcut<'a, N> {
    #[inline(always)]
    pub(super) fn new(state: &'a mut State, size: usize, neighbours: N) -> Option<Self> {
        let usable = state.direct && state.topology == Topology::Flat && state.phase == Phase::Idle;
        usable.then_some(Self { state, size, neighbours })
    }

    /// As [`agree`](super::Collectives::agree) on one word, merged by bitwise or, if `accept` takes the result.
    #[inline(always)]
    pub fn agree(mut self, call: &Call<'_>, word: u64, accept: impl FnOnce(u64) -> bool) -> bool {
        self.meet(call, Bytes::of(&[word]))
            && accept((0..self.size).fold(0, |all, rank| all | element::<u64>(self.data(rank), 0)))
            && self.conclude()
    }

    /// As [`broadcast`](super::Collectives::broadcast).
    #[inline(always)]
    pub fn broadcast<T: Element>(mut self, buffer: Window<'_>, root: usize) -> bool {
        let (len, is_root) = (buffer.len(), root == self.state.rank);
        if !self.fits(len) || root >= self.size {
            return false;
        }
        let arguments = broadcast::arguments(len / size_of::<T>(), root);
        let data =
            if is_root { buffer.bytes() } else { Bytes::of(&[0u8; LINE_DATA]).slice(0..len) };
        if !self.meet(&broadcast::call(ElementType::of::<T>(), &arguments), data) {
            return false;
        }
        if !is_root {
            buffer.write(self.data(root).slice(0..len));
        }
        self.conclude()
    }

    /// As [`reduce`](super::Collectives::reduce) with [`Keep::All`](super::Keep::All).
    #[inline(always)]
    pub fn allreduce<T: Element, O: Reduce<T>>(
        mut self,
        operator: &O,
        input: Bytes<'_>,
        output: Window<'_>,
    ) -> bool {
        // A closure may panic, and half types travel widened.
        let plain = O::BUILT_IN && size_of::<O::Partial>() == size_of::<T>();
        let shifted = input.as_ptr() != output.as_ptr() && overlap(input, output.bytes());
        if !plain || !self.fits(input.len()) || output.len() < input.len() || shifted {
            return false;
        }
        let count = input.len() / size_of::<T>();
        let call = Call {
            name: reduce::ALLREDUCE,
            element: Some(ElementType::of::<T>()),
            operator: Some(O::NAME),
            arguments: &[("length", count as i128)],
        };
        if !self.meet(&call, input) {
            return false;
        }
        for index in 0..count {
            let value = |rank| O::lift(element(self.data(rank), index));
            let all = (1..self.size).fold(value(0), |all, rank| operator.combine(all, value(rank)));
            let at = output.slice(index * size_of::<T>()..(index + 1) * size_of::<T>());
            // SAFETY: `at` has room for one element.
            unsafe { racy::write(at.as_ptr().cast(), O::lower(all)) };
        }
        self.conclude()
    }

    /// As an [all-to-all](super::Exchange::AllToAll) straight into the outputs. `direct` gives a member's segment.
    ///
    /// Unlike the others, it may have sent its blocks when it gives way. The ordinary call then only waits.
    #[doc(hidden)]
    #[inline(always)]
    pub fn all_to_all<'w, T: Element>(
        mut self,
        input: Bytes<'_>,
        output: Output<'_>,
        direct: impl Fn(usize, Segment) -> Option<Window<'w>>,
    ) -> bool {
        let (me, size, len, tuning) = (self.state.rank, self.size, input.len(), &self.state.tuning);
        let (count, vote) = (len / size_of::<T>() / size, vote(output.home));
        let block = count * size_of::<T>();
        let others = || (me + 1..size).chain(0..me);
        let Some(home) = verdict(vote) else { return false };
        let reaches = |rank| {
            direct(rank, home.segment).is_some_and(|all| all.part(home.offset, len as u64).is_ok())
        };
        let is_straight = tuning.straight
            && size < tuning.clustered_team_min
            && len.saturating_mul(size) > tuning.inline_limit;
        let is_valid = block * size == len
            && output.window.len() >= len
            && !overlap(input, output.window.bytes());
        if !is_straight || !is_valid || !others().all(reaches) {
            return false;
        }

        let call = Call {
            element: Some(ElementType::of::<T>()),
            arguments: &[exchange::block_length(count)],
            ..Call::new(exchange::ALL_TO_ALL)
        };
        let ballot = ballot(ABSTAIN, vote, block);
        if !self.meet(&call, Bytes::of(&ballot))
            || others().any(|rank| element::<[u64; 5]>(self.data(rank), 0) != ballot)
        {
            return false;
        }
        let nth = |rank: usize| rank * block..(rank + 1) * block;
        let (to, word) = (home.plus(me * block), self.state.pad.plus(COUNTERS));
        for rank in others() {
            let (data, signal) = (input.slice(nth(rank)), Signal::Add(block as u64));
            let op = Op::PutSignal { to, data, word, signal };
            if execute(&op, |segment| direct(rank, segment), Window::EMPTY).is_err() {
                unreachable!("the output and the pad are in reach");
            }
            self.neighbours.wake(rank);
        }
        output.window.slice(nth(me)).write(input.slice(nth(me)));
        self.receive(len - block)
    }

    /// Concludes once `len` bytes have arrived, or leaves that wait to the ordinary collective.
    #[inline(always)]
    fn receive(mut self, len: usize) -> bool {
        let (me, counter) = (self.state.rank, COUNTERS as u64);
        while self.neighbours.pad(me).load(counter) != Ok(len as u64) {
            if !self.neighbours.pause() {
                (self.state.posted, self.state.awaited) = (false, Some(len));
                self.state.round += 1;
                return false;
            }
        }
        if self.neighbours.pad(me).store(counter, 0).is_err() {
            unreachable!("a pad is aligned");
        }
        self.conclude()
    }

    #[inline(always)]
    fn fits(&self, len: usize) -> bool {
        len <= LINE_DATA && len <= self.state.tuning.inline_limit
    }

    /// Posts this member's note, and returns whether all the others came in time with the same call.
    #[inline(always)]
    fn meet(&mut self, call: &Call<'_>, data: Bytes<'_>) -> bool {
        let (me, size) = (self.state.rank, self.size);
        let (round, signature) = (self.state.round + 1, call.signature());
        let others = || (0..size - 1).map(move |other| other + usize::from(other >= me));
        self.state.posted = true;
        self.state.own.signature = signature;
        let own = Window::of(&mut self.state.own.data[..data.len()]);
        own.write(data);
        for rank in others() {
            let slot = slot(self.neighbours.pad(rank), me, round);
            slot.slice(16..slot.len()).write(own.bytes());
            if slot.store(8, signature).and_then(|()| slot.store(0, round)).is_err() {
                unreachable!("a pad is aligned");
            }
        }
        for rank in others() {
            self.neighbours.wake(rank);
        }
        for rank in others() {
            while slot(self.neighbours.pad(me), rank, round).load(0) != Ok(round) {
                if !self.neighbours.pause() {
                    return false;
                }
            }
            if slot(self.neighbours.pad(me), rank, round).load(8) != Ok(signature) {
                return false;
            }
        }
        // The line of the next note then comes while the caller is on its way to the next call.
        for rank in others() {
            racy::prefetch_for_store(slot(self.neighbours.pad(rank), me, round + 1).as_ptr());
        }
        true
    }

    /// The data in the note of `rank`.
    #[inline(always)]
    fn data(&self, rank: usize) -> Bytes<'_> {
        let State { rank: me, round, ref own, .. } = *self.state;
        if rank == me {
            return Bytes::of(&own.data[..LINE_DATA]);
        }
        slot(self.neighbours.pad(me), rank, round + 1).bytes().slice(16..16 + LINE_DATA)
    }

    #[inline(always)]
    fn conclude(self) -> bool {
        self.state.posted = false;
        self.state.round += 1;
        self.state.calls += 1;
        true
    }
}

/// The first cache line of the slot for the note of `from`: the round, the signature and the data.
#[inline(always)]
fn slot(pad: Window<'_>, from: usize, round: u64) -> Window<'_> {
    let start = slot_in(from, round);
    pad.slice(start..start + 16 + LINE_DATA)
}

#[inline(always)]
fn element<T: Element>(data: Bytes<'_>, index: usize) -> T {
    let at = data.slice(index * size_of::<T>()..(index + 1) * size_of::<T>());
    // SAFETY: `at` holds one element.
    unsafe { racy::read(at.as_ptr().cast()) }
}

//! The commonest collectives as straight-line code, for members that share memory, and for two that do not.
//!
//! A shortcut is a flat agreement without the future. It builds the same calls, makes the same
//! checks and posts to the same [`ProposalSlot`]s, so its peers may take either way. It handles success only. Where a peer is
//! late or disagrees, it *falls back*: it leaves a [`Handover`], from which the ordinary collective goes on.

use super::buffer::{BadArgument, Placement, opening_words};
use super::clustered::Grid;
use super::dispatch::{Visitor, dispatch};
use super::exchange::{BLOCKS_COUNTER, BlockLayout};
use super::pad::{FIRST_LINE_DATA, ProposalSlot, counter_offset};
use super::reduce::check_output;
use super::team::{Handover, Phase, State};
use super::transfer::counted_put;
use super::{Call, ElementType, Exchange, Keep, Output, Reduce, broadcast};
use crate::executor::execute;
use crate::{Bytes, DataType, Element, Number, Op, ReduceOp, Segment, Window, racy};

/// How a shortcut reaches the members of its team, and how long it waits for them.
pub trait Peers {
    /// The [`PAD_LEN`](super::PAD_LEN) bytes of the team on member `rank`, which is in reach of loads and stores.
    fn pad(&self, rank: usize) -> Window<'_>;

    /// Injects a message for member `rank`, which is on another machine. It returns false if the transport did not take it.
    fn send(&self, rank: usize, op: &Op<'_>) -> bool;

    /// Wakes member `rank`, if it sleeps.
    fn wake(&self, rank: usize);

    /// Lets a moment pass, or returns false if the shortcut has waited long enough.
    fn pause(&mut self) -> bool;
}

/// One attempt at a collective, from [`MemberState::shortcut`](super::MemberState::shortcut).
///
/// Each method returns whether the collective is done. If not, the next thing on the team must be the same call on
/// [`Collectives`](super::Collectives). Only an all-to-all may have written the caller's memory by then.
pub struct Shortcut<'a, N> {
    state: &'a mut State,
    size: usize,
    peers: N,
}

impl<'a, N: Peers> Shortcut<'a, N> {
    #[inline(always)]
    pub(super) fn new(state: &'a mut State, size: usize, peers: N) -> Option<Self> {
        let usable = state.has_shortcut && state.phase == Phase::Idle;
        usable.then_some(Self { state, size, peers })
    }

    /// As [`agree`](super::Collectives::agree) on one word, merged by bitwise or, if `accept` takes the result.
    #[inline(always)]
    pub fn agree(mut self, call: &Call<'_>, word: u64, accept: impl FnOnce(u64) -> bool) -> bool {
        self.exchange_proposals(call, Bytes::of(&[word]))
            && accept((0..self.size).fold(0, |all, rank| all | element::<u64>(self.data(rank), 0)))
            && self.finish()
    }

    /// As [`broadcast`](super::Collectives::broadcast).
    #[inline(always)]
    pub fn broadcast<T: Element>(mut self, buffer: Window<'_>, root: usize) -> bool {
        let (len, is_root) = (buffer.len(), root == self.state.rank);
        if !self.fits(len) || BadArgument::check_root(root, self.size).is_err() {
            return false;
        }
        let arguments = broadcast::arguments(len / size_of::<T>(), root);
        let data =
            if is_root { buffer.bytes() } else { Bytes::of(&[0u8; FIRST_LINE_DATA]).slice(0..len) };
        if !self.exchange_proposals(&broadcast::call(ElementType::of::<T>(), &arguments), data) {
            return false;
        }
        if !is_root {
            buffer.write(self.data(root).slice(0..len));
        }
        self.finish()
    }

    /// As [`reduce`](super::Collectives::reduce) with [`Keep::All`].
    #[inline(always)]
    pub fn allreduce<T: Element, O: Reduce<T>>(
        mut self,
        operator: &O,
        input: Bytes<'_>,
        output: Window<'_>,
    ) -> bool {
        // A closure may panic, and half types travel widened.
        let plain = O::BUILT_IN && size_of::<O::Partial>() == size_of::<T>();
        let len = input.len();
        if !plain || !self.fits(len) || check_output(input, output, len, size_of::<T>()).is_err() {
            return false;
        }
        let count = len / size_of::<T>();
        let arguments = Keep::All.arguments(count);
        let call = Keep::All.call((ElementType::of::<T>(), O::NAME), &arguments);
        if !self.exchange_proposals(&call, input) {
            return false;
        }
        for index in 0..count {
            let value = |rank| O::lift(element(self.data(rank), index));
            let all = (1..self.size).fold(value(0), |all, rank| operator.combine(all, value(rank)));
            let at = output.slice(index * size_of::<T>()..(index + 1) * size_of::<T>());
            // SAFETY: `at` has room for one element.
            unsafe { racy::write(at.as_ptr().cast(), O::lower(all)) };
        }
        self.finish()
    }

    /// As [`allreduce`](Self::allreduce), if `data_type` has `op` and [suits](DataType::suits) both buffers.
    #[inline(always)]
    pub fn allreduce_bytes(
        self,
        data_type: DataType,
        op: ReduceOp,
        input: Bytes<'_>,
        output: Window<'_>,
    ) -> bool {
        struct Allreduce<'a, N>(Shortcut<'a, N>, Bytes<'a>, Window<'a>);
        impl<N: Peers> Visitor for Allreduce<'_, N> {
            type Output = bool;
            // Each pair is a function of its own, or the caller would hold all of them.
            #[inline(never)]
            fn visit<T: Number, O: Reduce<T>>(self, operator: &'static O) -> bool {
                let Self(shortcut, input, output) = self;
                T::CODE.suits(input)
                    && T::CODE.suits(output.bytes())
                    && shortcut.allreduce(operator, input, output)
            }
        }
        input.len() <= FIRST_LINE_DATA
            && dispatch(data_type, op, Allreduce(self, input, output)) == Some(true)
    }

    /// As an [all-to-all](Exchange::AllToAll) directly into the outputs. `direct` gives a member's segment.
    ///
    /// Unlike the others, it may have sent its blocks when it falls back. The ordinary call then only waits.
    #[inline(always)]
    pub fn all_to_all<'w, T: Element>(
        mut self,
        input: Bytes<'_>,
        output: Output<'_>,
        direct: impl Fn(usize, Segment) -> Option<Window<'w>>,
    ) -> bool {
        let (me, size, len, ty) = (self.state.rank, self.size, input.len(), ElementType::of::<T>());
        let layout = BlockLayout::new(Exchange::AllToAll, ty, input, output.window, (me, size));
        let placement = self.state.placement(output.as_input());
        let Some(home) = placement.common() else { return false };
        // A chain of two ranges would not be inlined.
        let others =
            || (me + 1..me + size).map(|rank| if rank < size { rank } else { rank - size });
        let reaches = |rank| {
            direct(rank, home.segment).is_some_and(|all| all.part(home.offset, len as u64).is_ok())
        };
        if layout.check().is_err()
            || layout.inline_len(&self.state.tuning).is_some()
            || Grid::for_exchange(&layout, self.state).is_some()
            || !others().all(reaches)
        {
            return false;
        }

        let words = opening_words(Placement::UNUSED, placement, layout.longest_sent());
        if !self.exchange_proposals(&layout.call(ty, &layout.arguments()), Bytes::of(&words))
            || others().any(|rank| element::<[u64; 5]>(self.data(rank), 0) != words)
        {
            return false;
        }
        for rank in others() {
            let (to, block) = (home.plus(layout.target(me, rank).start), layout.source(me, rank));
            let op = counted_put(self.state.pad, BLOCKS_COUNTER, to, input.slice(block));
            if execute(&op, |segment| direct(rank, segment), Window::EMPTY).is_err() {
                unreachable!("the output and the pad are in reach");
            }
            self.peers.wake(rank);
        }
        layout.copy_own_block();
        self.receive(len - layout.block)
    }

    /// Finishes once `len` bytes have arrived, or leaves that wait to the ordinary collective.
    #[inline(always)]
    fn receive(mut self, len: usize) -> bool {
        let (me, counter) = (self.state.rank, counter_offset(BLOCKS_COUNTER) as u64);
        while self.peers.pad(me).load(counter) != Ok(len as u64) {
            if !self.peers.pause() {
                self.state.handover = Handover::Sent(len);
                self.state.round += 1;
                return false;
            }
        }
        if self.peers.pad(me).store(counter, 0).is_err() {
            unreachable!("a pad is aligned");
        }
        self.finish()
    }

    #[inline(always)]
    fn fits(&self, len: usize) -> bool {
        len <= FIRST_LINE_DATA && self.state.tuning.is_inline(len)
    }

    /// Posts this member's proposal, and returns whether all the others came in time with the same call.
    #[inline(always)]
    fn exchange_proposals(&mut self, call: &Call<'_>, data: Bytes<'_>) -> bool {
        let (me, size) = (self.state.rank, self.size);
        let (round, signature) = (self.state.round + 1, call.signature());
        let others = || (0..size - 1).map(move |other| other + usize::from(other >= me));
        self.state.own.signature = signature;
        let own = Window::of(&mut self.state.own.data[..data.len()]);
        own.write(data);
        let (slot, is_direct) = (ProposalSlot::new(me, round), self.state.direct);
        if is_direct {
            others().for_each(|rank| slot.post(self.peers.pad(rank), signature, own.bytes()));
            others().for_each(|rank| self.peers.wake(rank));
        } else if !self
            .peers
            .send(1 - me, &slot.post_op(self.state.pad, self.state.own.bytes(data.len())))
        {
            return false;
        }
        self.state.handover = Handover::Posted;
        for slot in others().map(|rank| ProposalSlot::new(rank, round)) {
            while !slot.has_arrived(self.peers.pad(me)) {
                if !self.peers.pause() {
                    return false;
                }
            }
            if !slot.has_signature(self.peers.pad(me), signature) {
                return false;
            }
        }
        true
    }

    /// The data in the proposal of `rank`.
    #[inline(always)]
    fn data(&self, rank: usize) -> Bytes<'_> {
        let State { rank: me, round, ref own, .. } = *self.state;
        if rank == me {
            return Bytes::of(&own.data[..FIRST_LINE_DATA]);
        }
        ProposalSlot::new(rank, round + 1).first_line_data(self.peers.pad(me))
    }

    #[inline(always)]
    fn finish(self) -> bool {
        self.state.handover = Handover::None;
        self.state.round += 1;
        self.state.calls += 1;
        true
    }
}

#[inline(always)]
fn element<T: Element>(data: Bytes<'_>, index: usize) -> T {
    let at = data.slice(index * size_of::<T>()..(index + 1) * size_of::<T>());
    // SAFETY: `at` holds one element.
    unsafe { racy::read(at.as_ptr().cast()) }
}

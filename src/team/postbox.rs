//! Single words between PEs that share no team yet.
//!
//! Each PE has one slot per sender. A sender fills it, and waits for a receipt before it does so again. Any
//! thread that waits empties all slots into private memory, so letters about different things never block
//! each other.

use crate::Result;
use crate::memory::Request;
use crate::runtime::{Runtime, lock};
use isomem_core::{
    Admission, AtomicOp, Bytes, ContextId, Location, Op, PeState, Segment, Signal, Update, Window,
};
use std::collections::{HashMap, VecDeque};
use std::future::poll_fn;
use std::sync::{Arc, Mutex};
use std::task::Poll;

/// The words of a slot: how many letters its peer has sent and has taken, then the latest one's topic and word.
const SENT: usize = 0;
const TAKEN: usize = 8;
const TOPIC: usize = 16;
const WORD: usize = 24;
const SLOT_LEN: usize = 32;

pub(super) struct Postbox {
    runtime: Arc<Runtime>,
    slots: Location,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    sent: HashMap<usize, u64>,
    taken: HashMap<usize, u64>,
    /// By sender and topic.
    letters: HashMap<(usize, u64), VecDeque<u64>>,
}

impl Postbox {
    /// Every PE makes it at the same point of its start-up, so the slots lie at the same offset.
    pub(super) fn new(runtime: &Arc<Runtime>) -> Result<Self> {
        let request = Request::of_library(runtime.transport.size() * SLOT_LEN);
        Ok(Self {
            runtime: runtime.clone(),
            slots: runtime.heaps.take(request, 0)?.location(),
            state: Mutex::default(),
        })
    }

    pub(super) async fn send(&self, to: usize, topic: u64, word: u64) -> Result<()> {
        let (slot, letter) = (self.slot(self.runtime.transport.pe()), [topic, word]);
        self.wait_for(to, |state| {
            let sent = state.sent.entry(to).or_default();
            let op = Op::PutSignal {
                to: slot.plus(TOPIC),
                data: Bytes::of(&letter),
                word: slot.plus(SENT),
                signal: Signal::Set(*sent + 1),
            };
            let accepted = self.load(to, TAKEN)? == *sent && self.offer(to, &op)?;
            *sent += u64::from(accepted);
            Ok(accepted.then_some(()))
        })
        .await
    }

    pub(super) async fn receive(&self, from: usize, topic: u64) -> Result<u64> {
        self.wait_for(from, |state| {
            Ok(state.letters.get_mut(&(from, topic)).and_then(VecDeque::pop_front))
        })
        .await
    }

    async fn wait_for<R>(
        &self,
        peer: usize,
        mut attempt: impl FnMut(&mut State) -> Result<Option<R>>,
    ) -> Result<R> {
        poll_fn(|_| {
            // Read first: the peer may write and then leave.
            let (standing, alarm) = (self.runtime.transport.state(peer), self.runtime.alarm());
            let mut state = lock(&self.state);
            self.empty_slots(&mut state)?;
            // A letter stays in its slot while the transport pushes its receipt back.
            let is_over = standing != PeState::Running && self.new_letter(&state, peer)?.is_none();
            let trouble = alarm.or(is_over.then(|| standing.error(peer)));
            match (attempt(&mut state)?, trouble) {
                (Some(outcome), _) => Poll::Ready(Ok(outcome)),
                (None, Some(error)) => Poll::Ready(Err(error.into())),
                (None, None) => Poll::Pending,
            }
        })
        .await
    }

    fn empty_slots(&self, state: &mut State) -> Result<()> {
        let at = self.slot(self.runtime.transport.pe()).plus(TAKEN);
        for from in 0..self.runtime.transport.size() {
            let Some(sent) = self.new_letter(state, from)? else { continue };
            let (topic, word) = (self.load(from, TOPIC)?, self.load(from, WORD)?);
            let receipt =
                Op::Atomic { at, update: Update::new(AtomicOp::Store, sent), fetch: false };
            // A sender that cannot be reached needs no receipt.
            if self.offer(from, &receipt).unwrap_or(true) {
                state.taken.insert(from, sent);
                state.letters.entry((from, topic)).or_default().push_back(word);
            }
        }
        Ok(())
    }

    /// The number of the letter that waits in the slot of `from`.
    fn new_letter(&self, state: &State, from: usize) -> Result<Option<u64>> {
        let taken = state.taken.get(&from).copied().unwrap_or(0);
        Ok(Some(self.load(from, SENT)?).filter(|&sent| sent != taken))
    }

    fn slot(&self, pe: usize) -> Location {
        self.slots.plus(pe * SLOT_LEN)
    }

    fn load(&self, from: usize, field: usize) -> Result<u64> {
        let segment = self.runtime.transport.local(Segment::SYNC).unwrap_or(Window::EMPTY);
        Ok(segment.load(self.slot(from).plus(field).offset)?)
    }

    fn offer(&self, to: usize, op: &Op<'_>) -> Result<bool> {
        let admission = self.runtime.transport.inject(ContextId::LIBRARY, to, op)?;
        self.runtime.watchman.stir();
        Ok(admission == Admission::Accepted)
    }
}

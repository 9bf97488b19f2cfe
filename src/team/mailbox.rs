//! Single words between PEs that share no team yet.
//!
//! Each PE has one slot per sender. A sender fills it, and waits for an acknowledgement before it does so again. Any
//! thread that waits empties all slots into private memory, so messages about different things never block
//! each other.

use crate::error::Result;
use crate::memory::{Heaps, Request};
use crate::runtime::{Runtime, lock};
use isomem_core::{
    Admission, AtomicOp, Bytes, ContextId, Location, Op, PeState, Segment, Signal, Update, Window,
};
use std::collections::{HashMap, VecDeque};
use std::future::poll_fn;
use std::sync::{Arc, Mutex};
use std::task::Poll;

/// The words of a slot: how many messages its peer has sent and has taken, then the latest one's topic and word.
const SENT: usize = 0;
const TAKEN: usize = 8;
const TOPIC: usize = 16;
const WORD: usize = 24;
const SLOT_LEN: usize = 32;

pub(super) struct Mailbox {
    runtime: Arc<Runtime>,
    slots: Location,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    sent: HashMap<usize, u64>,
    taken: HashMap<usize, u64>,
    /// By sender and topic.
    messages: HashMap<(usize, u64), VecDeque<u64>>,
}

impl Mailbox {
    /// Every PE makes it at the same point of its start-up, so the slots lie at the same offset.
    pub(super) fn new(runtime: &Arc<Runtime>, heaps: &Heaps) -> Result<Self> {
        let request = Request::of_library(runtime.transport.size() * SLOT_LEN);
        Ok(Self {
            runtime: runtime.clone(),
            slots: heaps.take(request, 0)?.location(),
            state: Mutex::default(),
        })
    }

    pub(super) async fn send(&self, to: usize, topic: u64, word: u64) -> Result<()> {
        let (slot, message) = (self.slot(self.runtime.transport.pe()), [topic, word]);
        self.wait_for(to, |state| {
            let sent = state.sent.entry(to).or_default();
            let op = Op::PutSignal {
                to: slot.plus(TOPIC),
                data: Bytes::of(&message),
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
            Ok(state.messages.get_mut(&(from, topic)).and_then(VecDeque::pop_front))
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
            let (peer_state, alarm) = (self.runtime.transport.state(peer), self.runtime.alarm());
            let mut state = lock(&self.state);
            self.empty_slots(&mut state)?;
            // A message stays in its slot while the transport pushes its acknowledgement back.
            let is_over =
                peer_state != PeState::Running && self.new_message(&state, peer)?.is_none();
            let trouble = alarm.or(is_over.then(|| peer_state.error(peer)));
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
            let Some(sent) = self.new_message(state, from)? else { continue };
            let (topic, word) = (self.load(from, TOPIC)?, self.load(from, WORD)?);
            let acknowledgement =
                Op::Atomic { at, update: Update::new(AtomicOp::Store, sent), fetch: false };
            // A sender that cannot be reached needs no acknowledgement.
            if self.offer(from, &acknowledgement).unwrap_or(true) {
                state.taken.insert(from, sent);
                state.messages.entry((from, topic)).or_default().push_back(word);
            }
        }
        Ok(())
    }

    /// The number of the message that waits in the slot of `from`.
    fn new_message(&self, state: &State, from: usize) -> Result<Option<u64>> {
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
        self.runtime.end_epoch();
        Ok(admission == Admission::Accepted)
    }
}

//! The protocol's state machine, which one thread at a time drives.
//!
//! `Network` submits ops to it, and polls it from waiting callers and from the progress thread.
//! A return that follows a system call is mispredicted, so the calls that lead to a send or a read are inlined.
//! It makes no system call and reads no clock: its I/O is the [`Endpoint`]'s, and its caller passes the time since
//! the engine was made.

mod isolation;
mod liveness;
mod neighbours;
mod peer;
mod resources;
mod segments;
mod submit;
#[cfg(test)]
mod tests;

pub use neighbours::neighbours;
pub use peer::{Contexts, PriorOps, TICK, Token, Waiter};
pub use resources::BatchTotals;

use crate::states::PeStates;
use crate::wire::{Header, Kind, StateChange};
use crate::{Endpoint, Event, Member};
use isolation::Proofs;
use isomem_core::{ContextId, PeState, QuietScope, Result, Segment, Window};
use liveness::Liveness;
use peer::Peer;
use resources::Resources;
use std::mem::take;
use std::sync::Arc;
use std::task::Poll;
use std::time::Duration;
use zerocopy::FromBytes;

/// How often one [`poll`](Engine::poll) polls the endpoint, at most.
const ENDPOINT_POLLS: usize = 32;

pub struct Engine {
    pub resources: Resources,
    /// By PE. A peer is made when it is first needed.
    peers: Vec<Option<Box<Peer>>>,
    /// The PEs that may have anything queued or in flight.
    active: Vec<usize>,
    /// By context, the epoch that its last fence ended.
    fences: Vec<u64>,
    /// Puts and gets of more bytes than this are transfers.
    transfer_threshold: usize,
    events: Vec<Event>,
    liveness: Liveness,
    proofs: Proofs,
    /// Set when something has happened that a sleeping caller may be waiting for.
    pub wakes_callers: bool,
    /// The failures that the host has yet to hear of. Each also wakes the callers.
    pub unreported_failures: Vec<(usize, PeState)>,
    /// Set by a caller that has polled between its ops, and is likely to do so again soon.
    pub caller_will_poll: bool,
}

// SAFETY: its pointers lead to the host's segments, to buffers that it owns, and to what callers
// have lent until an op is finished, which any thread may do.
unsafe impl Send for Engine {}

impl Engine {
    pub fn new(endpoint: Box<dyn Endpoint>, states: Arc<PeStates>, member: &Member) -> Self {
        let resources = Resources::new(endpoint, member);
        Self {
            peers: (0..member.size).map(|_| None).collect(),
            active: Vec::new(),
            fences: Vec::new(),
            transfer_threshold: resources.data_limit.min(resources.properties.transfer_threshold),
            events: Vec::new(),
            liveness: Liveness::new(states, member),
            proofs: Proofs::new(member.peer_timeout),
            wakes_callers: false,
            unreported_failures: Vec::new(),
            caller_will_poll: false,
            resources,
        }
    }

    /// The peer `pe`, which counts as active from now on.
    #[inline]
    fn peer(&mut self, pe: usize) -> (&mut Peer, &mut Resources) {
        #[cold]
        fn new(pe: usize) -> Box<Peer> {
            Box::new(Peer::new(pe))
        }
        let peer = self.peers[pe].get_or_insert_with(|| new(pe));
        if !peer.is_active {
            peer.is_active = true;
            self.active.push(pe);
        }
        (peer, &mut self.resources)
    }

    fn active_peers(&self) -> impl Iterator<Item = &Peer> {
        self.active.iter().filter_map(|&pe| self.peers[pe].as_deref())
    }

    pub fn has_open_batch(&self) -> bool {
        self.active_peers().any(Peer::has_open_batch)
    }

    pub fn has_transfers(&self) -> bool {
        let all = PriorOps { contexts: Contexts::Users, epoch: u64::MAX };
        self.active_peers().any(|peer| peer.has_transfers(all))
    }

    /// Serves what has arrived, and sends what is due. An open batch may stay if it is younger than `linger`.
    /// Returns whether anything had arrived or ended.
    pub fn poll(&mut self, now: Duration, linger: Duration) -> bool {
        self.weigh_proofs(now);
        let worked = self.poll_endpoint(ENDPOINT_POLLS);
        self.move_clock(now);
        self.advance(now.saturating_sub(linger), false);
        worked
    }

    /// A shorter [`poll`](Self::poll), for a waiting caller that checks its condition as soon as anything arrives.
    #[inline(always)]
    pub fn poll_once(&mut self) -> bool {
        let worked = self.poll_endpoint(1);
        self.advance(Duration::MAX, true);
        worked
    }

    /// Takes note of the time. However much has passed, it counts as one tick at most.
    pub fn set_time(&mut self, now: Duration) {
        self.weigh_proofs(now);
        self.move_clock(now);
    }

    fn move_clock(&mut self, now: Duration) {
        self.resources.now = now;
        if now >= self.liveness.next_tick {
            self.liveness.next_tick = now + TICK;
            self.tick();
        }
    }

    fn advance(&mut self, due: Duration, may_answer: bool) {
        self.advance_peers(due, may_answer);
        self.advance_announcement();
    }

    #[inline(always)]
    fn poll_endpoint(&mut self, polls: usize) -> bool {
        let mut worked = false;
        for _ in 0..polls {
            let Resources { endpoint: Some(endpoint), pool, needs_timer, .. } = &mut self.resources
            else {
                break;
            };
            endpoint.poll(pool, &mut self.events);
            *needs_timer |= endpoint.has_backlog();
            if self.events.is_empty() {
                break;
            }
            worked = true;
            self.handle_events();
        }
        worked
    }

    fn handle_events(&mut self) {
        let mut events = take(&mut self.events);
        for event in events.drain(..) {
            match event {
                Event::Received(buffer) => {
                    self.receive(buffer.packet());
                    self.resources.pool.give_back(buffer);
                }
                Event::Sent(pe, buffer) => {
                    self.peer(pe).0.note_sent();
                    self.resources.pool.give_back(buffer);
                }
                Event::Done(pe, token, outcome) => {
                    let (peer, resources) = self.peer(pe);
                    peer.note_done(resources, token, outcome);
                    self.wakes_callers = true;
                }
                Event::Broken(pe) => self.note_broken(pe),
                Event::Ended(pe) => self.note_ended(pe),
                Event::Unusable(error) => self.close(error),
                Event::OutOfDescriptors => self.liveness.lacks_descriptors = true,
            }
        }
        self.events = events;
    }

    fn receive(&mut self, packet: &[u8]) {
        let Ok((header, _)) = Header::ref_from_prefix(packet) else { return };
        let pe = header.from.get() as usize;
        if header.secret.get() != self.resources.secret || pe >= self.peers.len() {
            return;
        }
        // The other PEs have been told that the sender is dead, so it must not come back.
        if self.liveness.states.get(pe) == PeState::Dead {
            return;
        }
        let (peer, resources) = self.peer(pe);
        if peer.is_excluded {
            return;
        }
        resources.grace = resources.grace.max(header.grace.saturating_sub(1));
        if header.kind == Kind::Heartbeat as u8 {
            return peer.note_alive();
        }
        let mut changes = Vec::new();
        peer.receive(resources, header.number.get(), packet, &mut changes);
        for StateChange { pe, state } in changes {
            match state.get() {
                StateChange::ENDED => self.learn_ended(pe.get() as usize),
                state => self.learn(pe.get() as usize, PeState::from_bits(state)),
            }
        }
        self.wakes_callers = true;
    }

    /// The arguments are those of [`Peer::advance`].
    fn advance_peers(&mut self, due: Duration, may_answer: bool) {
        let mut index = 0;
        while let Some(&pe) = self.active.get(index) {
            if self.peer(pe).0.is_broken() {
                // Its last packets, which may say that it has left, can still be queued behind the failure.
                self.poll_endpoint(ENDPOINT_POLLS);
                self.declare_dead(pe);
            }
            let (peer, resources) = self.peer(pe);
            peer.advance(resources, due, may_answer);
            if peer.is_settled() && !peer.is_broken() {
                peer.is_active = false;
                self.active.swap_remove(index);
            } else {
                index += 1;
            }
        }
    }

    /// # Safety
    /// `reserved` is all of `segment`, and stays mapped for as long as the engine lives.
    pub unsafe fn grow(&mut self, segment: Segment, reserved: Window<'_>, len: u64) -> Result<()> {
        let Resources { endpoint: Some(endpoint), segments, .. } = &mut self.resources else {
            return self.liveness.closed.map_or(Ok(()), Err);
        };
        // SAFETY: the caller's promise.
        let reserved = unsafe { Window::from_raw(reserved.as_ptr(), reserved.len()) };
        segments.grow(&mut **endpoint, segment, reserved, len)
    }

    /// Ends an epoch, and returns it.
    fn end_epoch(&mut self) -> u64 {
        self.resources.epoch += 1;
        self.resources.epoch - 1
    }

    /// Orders the context's later ops after its earlier ones, and returns the earlier ones.
    pub fn fence(&mut self, context: ContextId) -> PriorOps {
        let (index, epoch) = (context.0 as usize, self.end_epoch());
        self.fences.resize(self.fences.len().max(index + 1), 0);
        self.fences[index] = epoch;
        PriorOps { contexts: Contexts::One(context), epoch }
    }

    pub fn has_nic_atomics(&self, ops: PriorOps) -> bool {
        self.resources.segments.offloads_any()
            && self.active_peers().any(|peer| peer.has_nic_atomics(ops))
    }

    /// The first half of a quiet. It sends the ops in `scope`, asks for acknowledgements, and returns their last epoch.
    pub fn flush(&mut self, scope: QuietScope) -> u64 {
        let epoch = self.end_epoch();
        self.flush_ops(scope.pe, PriorOps::of(scope, epoch));
        epoch
    }

    fn flush_ops(&mut self, only: Option<usize>, ops: PriorOps) {
        for &pe in self.active.iter().filter(|&&pe| only.is_none_or(|only| only == pe)) {
            self.peers[pe].as_mut().expect("an active peer exists").flush(&mut self.resources, ops);
        }
    }

    /// The second half of a quiet. It is ready once no op up to the epoch `mark` is pending, and returns one kept error.
    pub fn poll_quiet(&mut self, scope: QuietScope, mark: u64) -> Poll<Result<()>> {
        let ops = PriorOps::of(scope, mark);
        let pending = match scope.pe {
            Some(pe) => {
                self.peers.get(pe).and_then(Option::as_ref).is_some_and(|it| it.has_pending(ops))
            }
            None => self.active_peers().any(|peer| peer.has_pending(ops)),
        };
        if pending { Poll::Pending } else { Poll::Ready(self.resources.take_error(scope)) }
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        self.close(PeState::Left.error(self.resources.pe));
    }
}

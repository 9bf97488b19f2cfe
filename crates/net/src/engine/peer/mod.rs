//! The state that the engine keeps for one peer: the open batch, unacknowledged requests, transfers and liveness.
//!
//! A small op joins the open batch (`batch`), which leaves as a numbered packet (`sequence`). The peer applies it, and
//! counts it in the header of its next packet (`serve`). That count ends the batch's `Request` here, which is what a
//! quiet waits for.

mod batch;
mod health;
mod request;
mod sequence;
mod serve;
mod staging;
mod transfer_op;
mod transfers;

pub use health::TICK;
pub use request::{Request, Waiter};
pub use transfers::Token;

use super::Resources;
use crate::wire::{Ask, Kind, StateChange};
use batch::{Batch, Pacing};
use health::Health;
use isomem_core::{ContextId, Error, QuietScope};
use sequence::Sequence;
use std::collections::VecDeque;
use std::time::Duration;
use transfers::Transfers;
use zerocopy::IntoBytes;

/// How many requests may be unacknowledged. It also bounds what the peer keeps for us.
pub const WINDOW: usize = 16;

/// The ops that a fence or a quiet covers: those of `contexts` that were accepted in `epoch` or before.
#[derive(Clone, Copy)]
pub struct PriorOps {
    pub contexts: Contexts,
    /// The last epoch that counts.
    pub epoch: u64,
}

impl PriorOps {
    pub fn of(scope: QuietScope, epoch: u64) -> Self {
        Self { contexts: scope.context.map_or(Contexts::Users, Contexts::One), epoch }
    }
}

#[derive(Clone, Copy)]
pub enum Contexts {
    One(ContextId),
    /// All but the library's.
    Users,
    All,
}

impl Contexts {
    pub fn contain(self, context: ContextId) -> bool {
        match self {
            Self::One(only) => context == only,
            Self::Users => context != ContextId::LIBRARY,
            Self::All => true,
        }
    }
}

#[derive(Default)]
pub struct Peer {
    pe: usize,
    /// The batch being filled. The window has room for it.
    open: Option<Batch>,
    pacing: Pacing,
    /// The requests that the peer has not acknowledged, oldest first.
    unacknowledged: VecDeque<Request>,
    /// How many requests the peer has acknowledged.
    acknowledged: u64,
    /// How many requests had been sent when an acknowledgement was last asked for.
    asked: u64,
    /// The changes of PEs' states that are still to be sent to the peer.
    unsent_changes: VecDeque<StateChange>,
    sequence: Sequence,
    transfers: Transfers,
    health: Health,
    /// Why the peer takes no more ops.
    gone: Option<Error>,
    /// The engine's time when that became known.
    pub gone_since: Option<Duration>,
    /// Whether its packets are dropped, although it has not been declared dead.
    pub is_excluded: bool,
    /// Whether it can write this PE's memory past the engine: with a key, or in a transfer that may outlast its cancelling.
    pub writes_unchecked: bool,
    /// Whether the engine has it on its list of active peers.
    pub is_active: bool,
}

impl Peer {
    pub fn new(pe: usize) -> Self {
        Self { pe, ..Self::default() }
    }

    /// Whether nothing is queued or in flight.
    pub fn is_settled(&self) -> bool {
        self.open.is_none()
            && self.unacknowledged.is_empty()
            && self.unsent_changes.is_empty()
            && self.sequence.is_settled()
            && self.transfers.is_settled()
    }

    pub fn has_open_batch(&self) -> bool {
        self.open.is_some()
    }

    /// Whether an acknowledgement has been asked for and has not come. Until it comes, small ops gather in a batch.
    fn awaits_acknowledgement(&self) -> bool {
        self.acknowledged < self.asked
    }

    /// Sends what is ready. The open batch leaves if no acknowledgement is awaited, or if it was opened no later than `due`.
    ///
    /// If the caller `may_answer` what has just arrived, an acknowledgement that can wait is left for the next call.
    pub fn advance(&mut self, resources: &mut Resources, due: Duration, may_answer: bool) {
        if !self.transfers.is_empty() {
            self.advance_transfers(resources);
        }
        match &self.open {
            Some(batch) if !self.awaits_acknowledgement() || batch.opened <= due => {
                self.send_batch(resources)
            }
            Some(_) => resources.needs_timer = true,
            None => {}
        }
        self.send_state_changes(resources);
        match self.sequence.owes {
            Ask::No => {}
            Ask::Soon if may_answer => {
                (self.sequence.owes, resources.needs_timer) = (Ask::Now, true)
            }
            Ask::Soon | Ask::Now => self.send(resources, Kind::Empty, &[]),
        }
    }

    /// Queues `change` for the peer, unless the peer has gone.
    pub fn queue_state_change(&mut self, change: StateChange) {
        self.unsent_changes.extend(self.gone.is_none().then_some(change));
    }

    /// State changes may exceed the window, since a PE that ends the job may have filled it with batches.
    fn send_state_changes(&mut self, resources: &mut Resources) {
        while !self.unsent_changes.is_empty() && self.unacknowledged.len() < 2 * WINDOW {
            let count =
                self.unsent_changes.len().min(resources.data_limit / size_of::<StateChange>());
            let changes: Vec<StateChange> = self.unsent_changes.drain(..count).collect();
            self.unacknowledged.push_back(Request::default());
            self.ask_for_acknowledgement(Ask::Now);
            self.send(resources, Kind::StateChanges, &[changes.as_bytes()]);
        }
    }

    /// Makes the next packet ask for an acknowledgement of every request so far.
    fn ask_for_acknowledgement(&mut self, ask: Ask) {
        self.asked = self.acknowledged + self.unacknowledged.len() as u64;
        self.sequence.asks = self.sequence.asks.max(ask);
    }

    /// Whether any of `ops` is in a batch that is not acknowledged.
    fn has_batched(&self, ops: PriorOps) -> bool {
        let open = self.open.as_ref().map(|batch| &batch.request);
        self.unacknowledged.iter().chain(open).any(|request| request.has_any(ops))
    }

    /// Whether any of `ops` has neither taken effect nor failed.
    pub fn has_pending(&self, ops: PriorOps) -> bool {
        self.has_transfers(ops) || self.has_batched(ops)
    }

    /// Makes sure that `ops` leave now, and that they will be acknowledged.
    pub fn flush(&mut self, resources: &mut Resources, ops: PriorOps) {
        if self.open.as_ref().is_some_and(|batch| batch.request.has_any(ops)) {
            self.pacing.note_flush();
            self.send_batch(resources);
        }
        if self.has_batched(ops) {
            self.pacing.note_flush();
        }
        let asked_for = self.asked.saturating_sub(self.acknowledged) as usize;
        if self.unacknowledged.iter().skip(asked_for).any(|request| request.has_any(ops)) {
            self.ask_for_acknowledgement(Ask::Now);
            self.send(resources, Kind::Empty, &[]);
        }
    }

    /// Fails all that is outstanding. A transfer fails once the endpoint has let go of it.
    pub fn abandon(&mut self, resources: &mut Resources, error: Error) {
        let error = *self.gone.get_or_insert(error);
        self.gone_since.get_or_insert(resources.now);
        self.writes_unchecked |= self.is_serving() && !resources.is_stream();
        if let Some(Batch { buffer, request, .. }) = self.open.take() {
            resources.pool.give_back(buffer);
            self.unacknowledged.push_back(request);
        }
        for request in self.unacknowledged.drain(..) {
            request.fail(resources, self.pe, error);
        }
        self.unsent_changes.clear();
        self.advance_transfers(resources);
    }
}

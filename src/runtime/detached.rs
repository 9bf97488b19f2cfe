//! Ops whose handles have been dropped, and their errors, which a later quiet or barrier reports.

use super::{Runtime, Wait, lock};
use crate::error::{Error, ErrorKind, Result};
use isomem_core::ContextId;
use std::collections::{BTreeSet, HashMap};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::task::Poll;

/// Owns a transfer's buffer, and is ready once the transport is done with it. It runs none of the user's code.
type Transfer = Box<dyn FnMut() -> Poll<Result<()>> + Send>;

/// Each op and each error in it counts in the runtime's `slow_quiet_reasons`.
#[derive(Default)]
pub(super) struct Detached {
    state: Mutex<State>,
    /// Lets a quiet skip the lock.
    has_duties: AtomicBool,
}

#[derive(Default)]
struct State {
    /// The transport ends these by itself, so no thread polls them. That would also hurry their batches out half empty.
    transfers: Vec<(Option<ContextId>, Transfer)>,
    /// How many transfers were left after the last collection.
    survivors: usize,
    /// The serial numbers of the collectives, which the progress thread runs.
    collectives: BTreeSet<u64>,
    next_serial: u64,
    /// The first error of each context. Any quiet reports one that has no context. An error that says that a peer has gone
    /// is kept apart, under `true`, since a shrink forgets it.
    errors: HashMap<(Option<ContextId>, bool), (u64, Error)>,
}

impl State {
    fn serial(&mut self) -> u64 {
        self.next_serial += 1;
        self.next_serial
    }

    fn duties(&self) -> usize {
        self.transfers.len() + self.collectives.len() + self.errors.len()
    }

    fn keep_error(&mut self, context: Option<ContextId>, error: Error) {
        let serial = self.serial();
        let is_about_peer = matches!(error.kind(), ErrorKind::PeerFailed | ErrorKind::PeerLeft);
        self.errors.entry((context, is_about_peer)).or_insert((serial, error));
    }

    /// Takes the errors of the contexts that `covers` picks, and gives the first.
    fn take_errors(&mut self, covers: impl Fn(Option<ContextId>) -> bool) -> Option<Error> {
        let taken =
            self.errors.extract_if(|&(context, _), _| covers(context)).map(|(_, kept)| kept);
        taken.min_by_key(|&(serial, _)| serial).map(|(_, error)| error)
    }

    /// Frees the transfers that have ended, and keeps their errors.
    fn collect(&mut self) {
        let mut transfers = std::mem::take(&mut self.transfers);
        transfers.retain_mut(|(context, transfer)| {
            let outcome = transfer().map_err(|error| self.keep_error(*context, error));
            outcome.is_pending()
        });
        (self.survivors, self.transfers) = (transfers.len(), transfers);
    }
}

impl Runtime {
    /// Whether any op or error is kept here.
    #[inline]
    pub(crate) fn has_detached(&self) -> bool {
        self.detached.has_duties.load(Ordering::Acquire)
    }

    fn change_detached<R>(&self, change: impl FnOnce(&mut State) -> R) -> R {
        let mut state = lock(&self.detached.state);
        let before = state.duties();
        let outcome = change(&mut state);
        if state.duties() != before {
            self.detached.has_duties.store(state.duties() != 0, Ordering::Release);
            self.slow_quiet_reasons
                .fetch_add(state.duties().wrapping_sub(before), Ordering::AcqRel);
        }
        outcome
    }

    pub(crate) fn detach_transfer(&self, context: Option<ContextId>, transfer: Transfer) {
        self.change_detached(|state| {
            state.transfers.push((context, transfer));
            // Collecting only when the list has doubled keeps both the time per op and the memory flat.
            if state.transfers.len() > 2 * state.survivors {
                state.collect();
            }
        });
    }

    /// Returns the number to pass to [`end_detached_collective`](Self::end_detached_collective).
    pub(super) fn detach_collective(&self) -> u64 {
        self.change_detached(|state| {
            let serial = state.serial();
            state.collectives.insert(serial);
            serial
        })
    }

    pub(super) fn end_detached_collective(&self, serial: u64, error: Option<Error>) {
        self.change_detached(|state| {
            state.collectives.remove(&serial);
            error.into_iter().for_each(|error| state.keep_error(None, error));
        });
    }

    /// Keeps the error of an op that nobody waited for.
    pub(crate) fn keep_error(&self, context: Option<ContextId>, error: Error) {
        self.change_detached(|state| state.keep_error(context, error));
    }

    /// Forgets that ops have failed because their targets had gone.
    pub(super) fn forget_errors_about_peers(&self) {
        self.change_detached(|state| {
            state.collect();
            state.errors.retain(|&(_, is_about_peer), _| !is_about_peer);
        });
    }

    /// Blocks until the collectives that have been detached so far have ended. Returns whether there were any.
    pub(super) fn await_detached_collectives(&self, wait: Wait<'_>) -> Result<bool> {
        let Some(&last) = lock(&self.detached.state).collectives.last() else { return Ok(false) };
        self.block(wait, &mut || match lock(&self.detached.state).collectives.first() {
            Some(&first) if first <= last => Poll::Pending,
            _ => Poll::Ready(Ok(true)),
        })
    }

    /// Reports the first failure among the detached ops that have ended, of one context or of all. It stands for the rest.
    pub(crate) fn take_detached_error(&self, context: Option<ContextId>) -> Result<()> {
        self.change_detached(|state| {
            state.collect();
            let first = match context {
                _ if state.errors.is_empty() => None,
                Some(_) => state
                    .take_errors(|it| it == context)
                    .or_else(|| state.take_errors(|it| it.is_none())),
                None => state.take_errors(|_| true),
            };
            first.map_or(Ok(()), Err)
        })
    }
}

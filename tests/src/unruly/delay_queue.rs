//! Delays the ops that the wrapper has accepted, and picks at random which is delivered next.

use super::delayed_op::{DelayedOp, Lane};
use fastrand::Rng;
use isomem::SharedTransport;
use isomem_core::{Admission, ContextId, Error, QuietScope, Result};
use std::sync::{Condvar, Mutex, MutexGuard};
use std::task::Poll;
use std::time::{Duration, Instant};

/// The most ops that are held at once.
const CAPACITY: usize = 24;

/// The longest delays in microseconds. Users' ops lag far behind, so that a barrier can overtake them.
const LIBRARY_DELAY: u64 = 50;
const USER_DELAY: u64 = 2000;

const DELIVERY_PAUSE: Duration = Duration::from_micros(200);

pub(super) struct DelayQueue {
    pub(super) inner: SharedTransport,
    lag: Duration,
    state: Mutex<State>,
    filled: Condvar,
}

struct State {
    rng: Rng,
    /// In the order of their numbers.
    held: Vec<Held>,
    accepted: u64,
    failures: Vec<(Lane, Error)>,
    closed: bool,
}

struct Held {
    number: u64,
    lane: Lane,
    due: Instant,
    /// Unlike `due`, nothing brings it forward.
    earliest: Instant,
    /// The ops of this lane from this number on must wait for this one.
    fence: u64,
    /// `None` while some thread delivers it.
    delayed: Option<DelayedOp>,
}

impl State {
    /// Takes any op that is due and behind no fence.
    fn pick(&mut self) -> Option<(u64, Lane, DelayedOp)> {
        let now = Instant::now();
        let is_free = |&index: &usize| {
            let op = &self.held[index];
            let bars = |earlier: &Held| earlier.lane == op.lane && earlier.fence <= op.number;
            op.delayed.is_some()
                && op.due.max(op.earliest) <= now
                && !self.held[..index].iter().any(bars)
        };
        let (count, first) = (self.held.len(), self.rng.usize(..CAPACITY));
        let index = (0..count).rev().map(|step| (first + step) % count).find(is_free)?;
        let op = &mut self.held[index];
        Some((op.number, op.lane, op.delayed.take()?))
    }
}

impl DelayQueue {
    pub(super) fn new(inner: SharedTransport, seed: u64, lag: Duration) -> Self {
        let rng = Rng::with_seed(seed ^ (inner.pe() as u64) << 32);
        let state = State { rng, held: vec![], accepted: 0, failures: vec![], closed: false };
        Self { inner, lag, state: Mutex::new(state), filled: Condvar::new() }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap()
    }

    pub(super) fn random_bool(&self) -> bool {
        self.state().rng.bool()
    }

    pub(super) fn admit(&self, lane: Lane, delayed: impl FnOnce() -> DelayedOp) -> Admission {
        let mut state = self.state();
        if state.held.len() == CAPACITY {
            // Or else every long run of ops would go at the pace of its delays.
            state.held[0].due = Instant::now();
            return Admission::Busy;
        }
        if state.rng.u8(..8) == 0 {
            return Admission::Busy;
        }
        let longest = if lane.context == ContextId::LIBRARY { LIBRARY_DELAY } else { USER_DELAY };
        let delay = if state.rng.bool() { 0 } else { state.rng.u64(..longest) };
        let (number, due) = (state.accepted, Instant::now() + Duration::from_micros(delay));
        let lag = if lane.context == ContextId::LIBRARY { Duration::ZERO } else { self.lag };
        let earliest = Instant::now() + lag;
        state.held.push(Held {
            number,
            lane,
            due,
            earliest,
            fence: u64::MAX,
            delayed: Some(delayed()),
        });
        state.accepted += 1;
        self.filled.notify_one();
        Admission::Accepted
    }

    pub(super) fn fence(&self, context: ContextId) {
        let State { held, accepted, .. } = &mut *self.state();
        for op in held.iter_mut().filter(|op| op.lane.context == context) {
            op.fence = op.fence.min(*accepted);
        }
    }

    pub(super) fn flush(&self, scope: QuietScope) -> u64 {
        let (mut state, now) = (self.state(), Instant::now());
        state.held.iter_mut().filter(|op| op.lane.is_in(scope)).for_each(|op| op.due = now);
        state.accepted
    }

    pub(super) fn poll_quiet(&self, scope: QuietScope, mark: u64) -> Poll<Result<()>> {
        let mut state = self.state();
        if state.held.iter().any(|op| op.number < mark && op.lane.is_in(scope)) {
            return Poll::Pending;
        }
        // One error stands for all that the quiet covers.
        let failures = state.failures.extract_if(.., |(lane, _)| lane.is_in(scope));
        Poll::Ready(failures.last().map_or(Ok(()), |(_, error)| Err(error)))
    }

    /// Returns whether there was an op to deliver.
    pub(super) fn deliver_one(&self) -> bool {
        let Some((number, lane, delayed)) = self.state().pick() else { return false };
        let outcome = delayed.deliver(&*self.inner, lane);
        let mut state = self.state();
        state.failures.extend(delayed.finish(outcome).err().map(|error| (lane, error)));
        state.held.retain(|op| op.number != number);
        drop(state);
        self.inner.wake(self.inner.pe());
        true
    }

    /// Delivers what nobody waits for, until the queue is closed and empty.
    pub(super) fn serve(&self) {
        let idle = |state: &mut State| state.held.is_empty() && !state.closed;
        while !self.filled.wait_while(self.state(), idle).unwrap().held.is_empty() {
            std::thread::sleep(DELIVERY_PAUSE);
            while self.deliver_one() {}
        }
    }

    pub(super) fn close(&self) {
        self.state().closed = true;
        self.filled.notify_one();
    }
}

//! Where device ops wait for the progress thread, and where their outcomes wait for a quiet.

use crate::heap::lock;
use isomem_core::{
    Admission, Completion, ContextId, Error, ErrorKind, Op, QuietScope, Result, Window,
};
use std::collections::VecDeque;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

/// How many ops may wait.
pub(super) const CAPACITY: usize = 4096;

pub(super) struct QueuedOp {
    pub(super) context: ContextId,
    pub(super) pe: usize,
    pub(super) op: Op<'static>,
    pub(super) reply: Window<'static>,
    /// Null for an op that was injected.
    pub(super) completion: *const Completion,
    /// The copy of an injected op's data, into which `op` points.
    pub(super) _copy: Vec<u8>,
}

// SAFETY: whoever started the op keeps its buffers and its completion valid, for any thread, until it is finished.
unsafe impl Send for QueuedOp {}

/// The queue of one PE's device ops. They end in the order in which they came.
#[derive(Default)]
pub struct OpQueue {
    state: Mutex<State>,
    pub(super) is_open: AtomicBool,
    accepted: AtomicU64,
    ended: AtomicU64,
}

#[derive(Default)]
struct State {
    waiting: VecDeque<QueuedOp>,
    /// The first failure for each context and PE that no completion has reported.
    failures: Vec<(QuietScope, Error)>,
}

const NO_DEVICE: Error = Error::new(ErrorKind::Unsupported, "this PE has no open GPU");

impl OpQueue {
    /// Returns false if the op queue has a progress thread already.
    pub(super) fn open(&self) -> bool {
        !self.is_open.swap(true, Ordering::AcqRel)
    }

    /// Takes no more ops, unless some still wait. Returns whether it has closed.
    pub(super) fn close(&self) -> bool {
        let state = lock(&self.state);
        self.is_open.store(!state.waiting.is_empty(), Ordering::Release);
        state.waiting.is_empty()
    }

    pub(super) fn accept(&self, queued: QueuedOp) -> Result<Admission> {
        let mut state = lock(&self.state);
        if !self.is_open.load(Ordering::Acquire) {
            return Err(NO_DEVICE);
        }
        if state.waiting.len() == CAPACITY {
            return Ok(Admission::Busy);
        }
        state.waiting.push_back(queued);
        self.accepted.fetch_add(1, Ordering::Release);
        Ok(Admission::Accepted)
    }

    pub(super) fn take_all(&self, into: &mut VecDeque<QueuedOp>) {
        std::mem::swap(&mut lock(&self.state).waiting, into);
    }

    /// Ends the oldest op that has not ended.
    pub(super) fn end(&self, queued: QueuedOp, outcome: Result<()>) {
        if !queued.completion.is_null() {
            // SAFETY: the op is counted there, and is finished only here.
            unsafe { Completion::finish(queued.completion, 1, outcome) };
        } else if let Err(error) = outcome {
            self.defer(QuietScope { context: Some(queued.context), pe: Some(queued.pe) }, error);
        }
        self.ended.fetch_add(1, Ordering::Release);
    }

    /// Keeps `error` for the next quiet that overlaps `scope`.
    pub(super) fn defer(&self, scope: QuietScope, error: Error) {
        let failures = &mut lock(&self.state).failures;
        if failures.iter().all(|(known, _)| *known != scope) {
            failures.push((scope, error));
        }
    }

    pub(super) fn take_failure(&self, quiet: QuietScope) -> Result<()> {
        let overlaps = |(scope, _): &(QuietScope, Error)| {
            quiet.context.is_none_or(|context| scope.context == Some(context))
                && quiet.pe.zip(scope.pe).is_none_or(|(one, other)| one == other)
        };
        let failures = &mut lock(&self.state).failures;
        failures.iter().position(overlaps).map_or(Ok(()), |index| Err(failures.remove(index).1))
    }

    /// Blocks until the ops accepted so far have ended. They fail if their PE dies.
    pub(super) fn catch_up(&self) {
        let mark = self.mark();
        while !self.has_reached(mark) {
            std::thread::sleep(std::time::Duration::from_micros(50));
        }
    }

    /// A mark that is [reached](Self::has_reached) once the ops accepted so far have ended.
    #[inline]
    pub(super) fn mark(&self) -> u64 {
        self.accepted.load(Ordering::Acquire)
    }

    #[inline]
    pub(super) fn has_reached(&self, mark: u64) -> bool {
        self.ended.load(Ordering::Acquire) >= mark
    }
}

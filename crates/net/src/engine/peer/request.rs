//! What the sender remembers of a request until it is acknowledged.

use super::{PriorOps, Resources};
use crate::wire::Rejection;
use isomem_core::{Completion, ContextId, Error, ErrorKind, Result, racy};
use std::mem::replace;

/// Who waits for an op, and where its reply goes. Both stay valid until it is finished.
#[derive(Clone, Copy)]
pub struct Waiter {
    pub completion: *const Completion,
    pub reply: *mut u8,
}

/// A packet that awaits its acknowledgement. For a batch, this says where each op's reply or error goes.
#[derive(Default)]
pub struct Request {
    /// The epoch of its earliest op.
    pub(super) epoch: u64,
    pub(super) rejections: Vec<Rejection>,
    ops: u32,
    runs: Vec<Run>,
    /// The [`run_tag`] of the last run, or zero.
    last_run: u64,
    reads: Vec<Read>,
    reply_len: usize,
}

/// Consecutive ops whose failure is reported in the same way.
struct Run {
    first: u32,
    context: ContextId,
    /// Whether the ops have no waiter, so that the next quiet reports their failure.
    fails_at_quiet: bool,
}

/// A run's context, and whether it has waiters, in one word that is never zero. The fast path compares it at once.
#[inline(always)]
fn run_tag(context: ContextId, waiter: Option<Waiter>) -> u64 {
    4 * u64::from(context.0) + if waiter.is_none() { 1 } else { 2 }
}

/// An op that returns something.
struct Read {
    op: u32,
    len: u32,
    waiter: Waiter,
}

impl Request {
    pub(super) fn new(resources: &mut Resources, epoch: u64) -> Self {
        Self { epoch, ..resources.spare_requests.pop().unwrap_or_default() }
    }

    /// Whether an op of `context` belongs to the last run, and can be noted without allocating.
    #[inline(always)]
    pub(super) fn continues_run(&self, context: ContextId, waiter: Option<Waiter>) -> bool {
        self.last_run == run_tag(context, waiter)
            && (waiter.is_none() || self.reads.len() != self.reads.capacity())
    }

    /// Starts a new run, unless an op with this `context` and `waiter` belongs to the last run.
    pub(super) fn enter_run(&mut self, context: ContextId, waiter: Option<Waiter>) {
        if replace(&mut self.last_run, run_tag(context, waiter)) != self.last_run {
            self.runs.push(Run { first: self.ops, context, fails_at_quiet: waiter.is_none() });
        }
    }

    /// Notes the run's next op, which has a `waiter` if it has a reply.
    #[inline(always)]
    pub(super) fn add_op(&mut self, waiter: Option<Waiter>, reply_len: u32) {
        if let Some(waiter) = waiter {
            self.reads.push(Read { op: self.ops, len: reply_len, waiter });
            self.reply_len += reply_len as usize;
        }
        self.ops += 1;
    }

    pub(super) fn has_any(&self, ops: PriorOps) -> bool {
        self.epoch <= ops.epoch && self.runs.iter().any(|run| ops.contexts.contain(run.context))
    }

    /// Ends the ops of a request that `pe` has served, and that returned `reply`.
    pub(super) fn complete(self, resources: &mut Resources, pe: usize, reply: &[u8]) {
        if reply.len() != self.reply_len {
            let error = Error::about(pe, ErrorKind::Malformed, "sent a reply of the wrong length");
            return self.fail(resources, pe, error);
        }
        for rejection in &self.rejections {
            let runs =
                &self.runs[..self.runs.partition_point(|run| run.first <= rejection.op.get())];
            if let Some(run) = runs.last().filter(|run| run.fails_at_quiet) {
                resources.keep_error(run.context, pe, rejection.error(pe));
            }
        }
        let mut from = reply.as_ptr();
        self.finish_reads(|read| {
            let value = from;
            from = from.wrapping_add(read.len as usize);
            if let Ok(index) = self.rejections.binary_search_by_key(&read.op, |r| r.op.get()) {
                return Err(self.rejections[index].error(pe));
            }
            // SAFETY: the lengths add up to that of `reply`, and the waiter's buffer holds `read.len` bytes.
            unsafe { racy::copy(value, read.waiter.reply, read.len as usize) };
            Ok(())
        });
        self.recycle(resources);
    }

    pub(super) fn fail(self, resources: &mut Resources, pe: usize, error: Error) {
        for run in self.runs.iter().filter(|run| run.fails_at_quiet) {
            resources.keep_error(run.context, pe, error);
        }
        self.finish_reads(|_| Err(error));
        self.recycle(resources);
    }

    /// Reads that share a completion are finished together.
    fn finish_reads(&self, mut deliver: impl FnMut(&Read) -> Result<()>) {
        for reads in self.reads.chunk_by(|a, b| a.waiter.completion == b.waiter.completion) {
            // A fold would copy the outcome, which is large, for every read.
            let mut outcome = Ok(());
            for read in reads {
                if let Err(error) = deliver(read) {
                    outcome = outcome.and(Err(error));
                }
            }
            // SAFETY: each read was counted in its completion, and this request ends only once.
            unsafe { Completion::finish(reads[0].waiter.completion, reads.len(), outcome) };
        }
    }

    fn recycle(mut self, resources: &mut Resources) {
        self.runs.clear();
        self.reads.clear();
        let spare = Self { runs: self.runs, reads: self.reads, ..Self::default() };
        // If there are enough already, it is freed.
        let _ = resources.spare_requests.try_push(spare);
    }
}

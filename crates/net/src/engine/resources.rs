//! What the engine's peers share: the endpoint, packet buffers and this PE's memory.

use super::peer::{Request, WINDOW};
use super::segments::Segments;
use crate::wire::PACKET_OVERHEAD;
use crate::{BufferPool, Capabilities, Endpoint, Member, Properties};
use arrayvec::ArrayVec;
use isomem_core::{ContextId, Error, QuietScope, Result};
use std::time::Duration;

/// New user ops are refused while buffers of this many bytes are in use.
const BUFFER_BUDGET: usize = 32 << 20;

/// Totals of the batches sent so far that held ops of the user's.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct BatchTotals {
    /// How many there were.
    pub count: u64,
    /// The bytes of their ops.
    pub filled: u64,
    /// The bytes that they had room for.
    pub room: u64,
}

pub struct Resources {
    /// First, so that it closes before the memory that it may touch is freed. It is `None` once it has closed.
    pub endpoint: Option<Box<dyn Endpoint>>,
    pub properties: Properties,
    pub pool: BufferPool,
    pub segments: Segments,
    pub pe: usize,
    pub secret: u128,
    /// The most data in one packet.
    pub data_limit: usize,
    /// Fences and flushes advance it. An op belongs to the epoch in which it was accepted.
    pub epoch: u64,
    /// The last time that the engine was given.
    pub now: Duration,
    /// For each context and target, the first error of an op that has no waiter.
    unreported_errors: Vec<(ContextId, usize, Error)>,
    /// Set when the engine needs a poll soon, for work that no event of the endpoint will trigger.
    pub needs_timer: bool,
    /// Set when a batch has been opened and not sent.
    pub has_opened_batch: bool,
    /// Set when a peer's program has had an op served here. A message of a collective does not count.
    pub has_served_user: bool,
    /// See [`Header::grace`](crate::wire::Header::grace).
    pub grace: u8,
    pub batches: BatchTotals,
    /// Ended requests, whose lists are used again.
    pub spare_requests: ArrayVec<Request, { 4 * WINDOW }>,
}

impl Resources {
    pub fn new(endpoint: Box<dyn Endpoint>, member: &Member) -> Self {
        let properties = endpoint.properties();
        let data_limit = crate::wire::data_limit(member.size, properties.max_packet);
        Self {
            endpoint: Some(endpoint),
            properties,
            pool: BufferPool::new(data_limit + PACKET_OVERHEAD),
            segments: Segments::default(),
            pe: member.pe,
            secret: member.secret,
            data_limit,
            epoch: 1,
            now: Duration::ZERO,
            unreported_errors: Vec::new(),
            needs_timer: false,
            has_opened_batch: false,
            has_served_user: false,
            grace: 0,
            batches: BatchTotals::default(),
            spare_requests: ArrayVec::new(),
        }
    }

    pub fn is_stream(&self) -> bool {
        self.properties.capabilities.contains(Capabilities::STREAM)
    }

    /// Gives the endpoint work, unless it has closed.
    #[inline]
    pub fn with_endpoint<T>(&mut self, work: impl FnOnce(&mut dyn Endpoint) -> T) -> Option<T> {
        let endpoint = self.endpoint.as_deref_mut()?;
        let outcome = work(endpoint);
        self.needs_timer |= endpoint.has_backlog();
        Some(outcome)
    }

    /// Whether `context` may open a batch. Replies and the library's own messages ignore the budget, or two PEs could
    /// wait on each other.
    pub fn has_buffer_for(&self, context: ContextId) -> bool {
        context == ContextId::LIBRARY || self.pool.lent_bytes() < BUFFER_BUDGET
    }

    /// Keeps `error` for the next quiet. Only one is kept per context and PE, so that a loop of failing ops needs no memory.
    pub fn keep_error(&mut self, context: ContextId, pe: usize, error: Error) {
        if !self.unreported_errors.iter().any(|kept| (kept.0, kept.1) == (context, pe)) {
            self.unreported_errors.push((context, pe, error));
        }
    }

    /// Takes the oldest kept error that `scope` covers.
    #[inline]
    pub fn take_error(&mut self, scope: QuietScope) -> Result<()> {
        let is_covered = |&(context, pe, _): &(ContextId, usize, Error)| {
            scope.context.map_or(context != ContextId::LIBRARY, |only| only == context)
                && scope.pe.is_none_or(|only| only == pe)
        };
        let index = self.unreported_errors.iter().position(is_covered);
        index.map_or(Ok(()), |index| Err(self.unreported_errors.remove(index).2))
    }
}

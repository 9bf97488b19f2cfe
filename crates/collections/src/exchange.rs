//! One run of a mailbox on one member, in bytes: batching, back-pressure and the end. It never blocks, so the simulator runs it too.
//!
//! A handler cannot wait for room, or handlers that send in a cycle would deadlock. So what has no room yet is queued, and only
//! producers wait. That alone would let a member that forwards to a slow one queue without bound. Therefore a member holds up the
//! waves (see `waves.rs`) while its queues are long, and a producer may send only so much in each wave.

use crate::waves::{Tally, Waves};
use isomem::{Message, Result};
use std::collections::VecDeque;
use std::mem::{replace, take};
use zerocopy::{FromBytes, IntoBytes};

/// A member's queues are long once they hold this many batches' worth.
const LONG_QUEUES: usize = 8;
/// How many batches' worth a producer may send in a wave.
const ALLOWANCE: usize = 64;
/// How many messages one poll takes at most, so that sending gets its turn.
const RECEIVES: usize = 64;

/// The tags. A batch that is too long for one message goes as parts, of which the last has the tag of its lane.
const PART: u64 = 2;
const UP: u64 = 3;
const DOWN: u64 = 4;

/// The calls of [`isomem::Team`] that an exchange makes.
pub trait Link {
    fn try_send(&self, pe: usize, tag: u64, bytes: &[u8]) -> Result<bool>;
    fn try_receive(&self) -> Result<Option<Message>>;
}

/// Messages of two types can travel in one run.
#[derive(Clone, Copy, PartialEq)]
pub enum Lane {
    Requests,
    Answers,
}

/// Takes a batch from a member.
pub type Handler<'a> = dyn FnMut(&mut Exchange, usize, Lane, &[u8]) -> Result<()> + 'a;

pub struct Exchange {
    pe: usize,
    /// The most bytes of one message of the link's.
    limit: usize,
    /// By member and lane, the batch that is being filled.
    open: Vec<[Vec<u8>; 2]>,
    /// By member, the tags and bytes that wait for room.
    queues: Vec<VecDeque<(u64, Vec<u8>)>>,
    /// The other members whose queues are not empty.
    pub waiting: Vec<usize>,
    queued_bytes: usize,
    /// By member, the first parts of a batch.
    parts: Vec<Vec<u8>>,
    spare: Vec<Vec<u8>>,
    waves: Waves,
    sent: u64,
    handled: u64,
    /// The bytes that the producer has sent in this wave.
    produced: usize,
    pub is_producing: bool,
    /// Why this member has given the run up.
    pub failure: Option<isomem::Error>,
}

impl Exchange {
    pub fn new(pe: usize, size: usize, limit: usize) -> Self {
        Self {
            pe,
            limit,
            open: vec![Default::default(); size],
            queues: vec![VecDeque::new(); size],
            waiting: Vec::new(),
            queued_bytes: 0,
            parts: vec![Vec::new(); size],
            spare: Vec::new(),
            waves: Waves::new(pe, size),
            sent: 0,
            handled: 0,
            produced: 0,
            is_producing: true,
            failure: None,
        }
    }

    pub fn size(&self) -> usize {
        self.open.len()
    }

    pub fn queued_bytes(&self) -> usize {
        self.queued_bytes
    }

    /// The first member that is known to have failed. From then on, messages are counted and not handled.
    pub fn failed(&self) -> Option<usize> {
        self.waves.failed().or(self.failure.as_ref().map(|_| self.pe))
    }

    /// Whether no message is left anywhere, and this member has told all that it must.
    pub fn is_over(&self) -> bool {
        self.waves.is_over && self.waiting.is_empty()
    }

    /// Has `write` append a message for `pe`, and returns the length of the batch that this has closed, or 0.
    #[inline(always)]
    pub fn push(
        &mut self,
        pe: usize,
        lane: Lane,
        write: impl FnOnce(&mut Vec<u8>) -> Result<()>,
    ) -> Result<usize> {
        let batch = &mut self.open[pe][lane as usize];
        let before = batch.len();
        write(batch).inspect_err(|_| batch.truncate(before))?;
        Ok(if batch.len() > self.limit { self.overflow(pe, lane, before) } else { 0 })
    }

    /// The last message of the batch begins at `last`, and does not fit.
    #[cold]
    fn overflow(&mut self, pe: usize, lane: Lane, last: usize) -> usize {
        let mut next = self.spare.pop().unwrap_or_default();
        let batch = &mut self.open[pe][lane as usize];
        if batch.len() - last <= self.limit {
            next.extend(batch.drain(last..));
        }
        let full = replace(batch, next);
        let len = full.len();
        self.seal(pe, lane, full);
        len
    }

    fn seal(&mut self, pe: usize, lane: Lane, batch: Vec<u8>) {
        self.sent += 1;
        if batch.len() <= self.limit || pe == self.pe {
            return self.queue(pe, lane as u64, batch);
        }
        let mut parts = batch.chunks(self.limit).peekable();
        while let Some(part) = parts.next() {
            self.queue(pe, if parts.peek().is_some() { PART } else { lane as u64 }, part.to_vec());
        }
    }

    fn queue(&mut self, pe: usize, tag: u64, bytes: Vec<u8>) {
        self.waiting.extend((pe != self.pe && self.queues[pe].is_empty()).then_some(pe));
        self.queued_bytes += bytes.len();
        self.queues[pe].push_back((tag, bytes));
    }

    fn recycle(&mut self, mut bytes: Vec<u8>) {
        if self.spare.len() < LONG_QUEUES
            && (self.limit..=4 * self.limit).contains(&bytes.capacity())
        {
            bytes.clear();
            self.spare.push(bytes);
        }
    }

    /// Counts what the producer has sent.
    pub fn note_produced(&mut self, bytes: usize) {
        self.produced += bytes;
    }

    fn has_long_queues(&self) -> bool {
        self.queued_bytes > LONG_QUEUES * self.limit
    }

    /// Whether the producer may go on.
    pub fn has_room(&self) -> bool {
        !self.has_long_queues() && self.produced < ALLOWANCE * self.limit
    }

    /// Handles what has come and sends what it can. If it returns false, only a message, or room at one of the
    /// [`waiting`](Self::waiting) members, can give it more to do.
    pub fn poll(&mut self, link: &impl Link, handler: &mut Handler<'_>) -> Result<bool> {
        let (mut has_worked, handled_before) = (self.flush(link)?, self.handled);
        for _ in 0..self.queues[self.pe].len() {
            let Some((tag, batch)) = self.queues[self.pe].pop_front() else { break };
            self.queued_bytes -= batch.len();
            self.handle(self.pe, tag, batch, handler);
            has_worked = true;
        }
        let mut received = 0;
        while received < RECEIVES && !self.waves.is_over {
            let Some(Message { from, tag, bytes }) = link.try_receive()? else { break };
            received += 1;
            let tally =
                || Tally::read_from_bytes(&bytes).expect("only mailboxes send on their team");
            match tag {
                UP => self.waves.hear_child(tally()),
                DOWN => self.end_wave(tally()),
                PART => self.parts[from].extend(bytes),
                _ if self.parts[from].is_empty() => self.handle(from, tag, bytes, handler),
                _ => {
                    let mut batch = take(&mut self.parts[from]);
                    batch.extend(bytes);
                    self.handle(from, tag, batch, handler);
                }
            }
        }
        has_worked |= received > 0;

        // A panic may have left half a message in a batch.
        if self.failure.is_some() {
            self.open.iter_mut().flatten().for_each(Vec::clear);
        }
        // While more comes, batches are left to fill.
        let is_idle = !self.is_producing && self.handled == handled_before;
        if is_idle {
            for (pe, lane) in
                (0..self.size()).flat_map(|pe| [(pe, Lane::Requests), (pe, Lane::Answers)])
            {
                if !self.open[pe][lane as usize].is_empty() {
                    let batch = take(&mut self.open[pe][lane as usize]);
                    self.seal(pe, lane, batch);
                    has_worked = true;
                }
            }
        }
        // A wave costs messages, so a producer lets one pass only when it has used some of its allowance.
        let wants_wave = !self.is_producing
            || self.failure.is_some()
            || self.produced >= ALLOWANCE * self.limit / 16;
        if wants_wave && self.waves.is_due() && !self.has_long_queues() {
            self.report(!is_idle);
            has_worked = true;
        }
        Ok(self.flush(link)? | has_worked)
    }

    fn handle(&mut self, from: usize, tag: u64, batch: Vec<u8>, handler: &mut Handler<'_>) {
        if self.failed().is_none() {
            let outcome = handler(
                self,
                from,
                if tag == Lane::Answers as u64 { Lane::Answers } else { Lane::Requests },
                &batch,
            );
            self.failure = self.failure.take().or(outcome.err());
        }
        self.handled += 1;
        self.recycle(batch);
    }

    fn report(&mut self, is_busy: bool) {
        let failed = if self.failure.is_some() { self.pe as u64 } else { u64::MAX };
        match self.waves.report(Tally {
            sent: self.sent,
            handled: self.handled,
            busy: is_busy.into(),
            failed,
        }) {
            (sum, Some(parent)) => self.queue(parent, UP, sum.as_bytes().to_vec()),
            (total, None) => self.end_wave(total),
        }
    }

    fn end_wave(&mut self, total: Tally) {
        self.waves.hear_total(total);
        self.produced = 0;
        self.waves
            .children
            .clone()
            .for_each(|child| self.queue(child, DOWN, total.as_bytes().to_vec()));
    }

    /// Returns whether it has sent anything.
    fn flush(&mut self, link: &impl Link) -> Result<bool> {
        let (mut index, mut has_sent) = (0, false);
        while let Some(&pe) = self.waiting.get(index) {
            match self.queues[pe].pop_front() {
                None => _ = self.waiting.swap_remove(index),
                Some((tag, bytes)) if link.try_send(pe, tag, &bytes)? => {
                    self.queued_bytes -= bytes.len();
                    self.recycle(bytes);
                    has_sent = true;
                }
                Some(refused) => {
                    self.queues[pe].push_front(refused);
                    index += 1;
                }
            }
        }
        Ok(has_sent)
    }
}

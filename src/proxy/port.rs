//! One ring, as the proxy thread serves it: taking commands, replying, and closing.

use super::lane::Lanes;
use super::numbers::Numbers;
use super::ring::Link;
use super::setup::Attachment;
use super::streams::{Progress, Quiet, Streams};
use crate::runtime::lock;
use crate::{Error, ErrorKind, World};
use isomem_core::ring::layout::State;
use isomem_core::ring::{ALL_CONTEXTS, Consumer, Corruption, Failure, Request, Slot, Status};
use std::cell::Cell;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::task::Poll;

/// The most commands of one ring that are taken before the next ring has its turn.
const BURST: u32 = 256;
/// After this many commands in a row, more are likely to be waiting.
const BACKLOG: u32 = 4;

/// The reply cell of a command that is under way.
#[derive(Clone, Copy)]
pub(super) struct ReplyTo {
    pub(super) cell: usize,
    word: u32,
}

/// What a port shares with its collectives.
pub(super) struct Desk {
    consumer: Consumer<'static>,
    pub(super) link: Arc<Link>,
    pub(super) numbers: Numbers,
    in_use: Box<[Cell<bool>]>,
}

impl Desk {
    #[inline]
    pub(super) fn reply(&self, to: ReplyTo, outcome: Result<u64, Failure>) {
        self.in_use[to.cell].set(false);
        self.consumer.reply(to.word, outcome);
    }

    #[inline(always)]
    fn reply_to(&self, slot: &Slot) -> Result<Option<ReplyTo>, Corruption> {
        match self.consumer.cell(slot.reply.get())? {
            Some(cell) if self.in_use[cell].get() => Err(Corruption::Cell(cell as u32)),
            cell => Ok(cell.map(|cell| ReplyTo { cell, word: slot.reply.get() })),
        }
    }
}

pub(super) struct Port {
    desk: Rc<Desk>,
    world: World,
    streams: Streams,
    lanes: Lanes,
    slots: u32,
    closing: Option<Closing>,
}

struct Closing {
    /// How many more commands may be taken: those that fit the ring, so a device cannot keep it open.
    allowance: u32,
    finalize: Option<ReplyTo>,
    corruption: Option<Corruption>,
    last_quiet: Option<Quiet>,
    outcome: Result<(), Failure>,
}

impl Port {
    pub(super) fn new(world: &World, ring: Attachment) -> Self {
        let Attachment { link, consumer, slots, cells, teams, numbers } = ring;
        let desk = Rc::new(Desk {
            consumer,
            link,
            numbers,
            in_use: vec![Cell::new(false); cells as usize].into(),
        });
        let (streams, lanes) = (Streams::new(world, cells as usize), Lanes::new(world, teams));
        tracing::debug!(target: "isomem", pe = world.pe(), slots, cells, "the proxy serves a ring");
        Self { desk, world: world.clone(), streams, lanes, slots, closing: None }
    }

    /// Takes a burst of commands, and advances those under way. It never blocks. Returns whether anything moved.
    #[inline]
    pub(super) fn serve(&mut self) -> bool {
        let mut taken = 0;
        let limit = self.closing.as_ref().map_or(BURST, |closing| closing.allowance.min(BURST));
        while taken < limit && self.streams.copier.has_time() {
            if taken >= BACKLOG {
                self.desk.consumer.look_ahead();
            }
            match self.take_one() {
                Ok(true) => taken += 1,
                Ok(false) => break,
                Err(corruption) => {
                    let closing = self.closing();
                    (closing.allowance, closing.corruption) = (0, Some(corruption));
                    break;
                }
            }
        }
        if taken > 0 {
            tracing::trace!(target: "isomem", pe = self.world.pe(), commands = taken, "the proxy took commands");
            self.desk.consumer.free_slots();
            self.closing
                .iter_mut()
                .for_each(|closing| closing.allowance = closing.allowance.saturating_sub(taken));
        }
        let copied = self.streams.copier.end_turn();
        self.streams.advance(&self.desk) | self.lanes.advance() | copied | (taken > 0)
    }

    /// Returns false if there is no command, or it must stay in the ring for now.
    #[inline(always)]
    fn take_one(&mut self) -> Result<bool, Corruption> {
        if !self.desk.consumer.has_command()? {
            return Ok(false);
        }
        let slot = self.desk.consumer.command();
        let reply = self.desk.reply_to(&slot)?;
        reply.inspect(|reply| self.desk.consumer.prepare_reply(reply.cell));
        match (self.dispatch(&slot, reply), reply) {
            (Ok(Progress::Busy), _) => return Ok(false),
            (Ok(Progress::UnderWay), Some(reply)) => self.desk.in_use[reply.cell].set(true),
            (Ok(Progress::Done(value)), Some(reply)) => self.desk.reply(reply, Ok(value)),
            (Err(failure), Some(reply)) => self.desk.reply(reply, Err(failure)),
            (Err(failure), None) => self.streams.defer(slot.context(), failure),
            (Ok(_), None) => {}
        }
        self.desk.consumer.advance();
        Ok(true)
    }

    #[inline(always)]
    fn dispatch(&mut self, slot: &Slot, reply: Option<ReplyTo>) -> Result<Progress, Failure> {
        let (grants, context, pe) = (&self.desk.link.grants, slot.context(), slot.pe.get());
        match slot.request()? {
            Request::Put { to, len, data, signal } => {
                self.streams.put(grants, context, reply, (pe, to, len), data, signal)
            }
            Request::Get { from, len, into } => {
                self.streams.get(grants, context, reply, (pe, from, len), into)
            }
            Request::Atomic { at, update, fetch } => {
                self.streams.atomic(grants, context, reply, (pe, at), update, fetch)
            }
            Request::Quiet => Ok(self.streams.quiet(context, reply.ok_or(Status::BadArgument)?)),
            Request::Fence => Ok(self.streams.fence(context)),
            Request::Collective(collective) => {
                self.lanes.start(&self.desk, collective, reply.ok_or(Status::BadArgument)?)
            }
            Request::Finalize if self.closing().finalize.is_some() => Err(Status::Closed.into()),
            Request::Finalize => {
                self.closing().finalize = reply;
                Ok(Progress::UnderWay)
            }
            Request::Exit(status) => self.world.exit(status),
        }
    }

    pub(super) fn begin_closing(&mut self) {
        self.closing();
    }

    #[cold]
    fn closing(&mut self) -> &mut Closing {
        self.closing.get_or_insert_with(|| {
            self.desk.consumer.set_state(State::Closing);
            Closing {
                allowance: self.slots,
                finalize: None,
                corruption: None,
                last_quiet: None,
                outcome: Ok(()),
            }
        })
    }

    /// Whether the port is closing, and neither the ring nor the transport has anything left of it.
    pub(super) fn has_drained(&mut self) -> bool {
        if self.desk.link.close_asked.load(Ordering::Acquire) {
            self.begin_closing();
        }
        let Some(closing) = &mut self.closing else { return false };
        if closing.allowance > 0 && self.desk.consumer.has_command() != Ok(false) {
            return false;
        }
        closing.allowance = 0;
        if !self.streams.is_idle() || !self.lanes.is_idle() {
            return false;
        }
        let quiet =
            closing.last_quiet.get_or_insert_with(|| self.streams.begin_quiet(ALL_CONTEXTS));
        let Poll::Ready(outcome) = self.streams.poll_quiet(quiet) else { return false };
        closing.outcome = outcome;
        true
    }

    pub(super) fn close(mut self) {
        let Closing { finalize, corruption, outcome, .. } = *self.closing();
        finalize.into_iter().for_each(|reply| self.desk.reply(reply, outcome.map(|()| 0)));
        self.desk.consumer.set_state(State::Closed);
        let outcome = match (corruption, outcome) {
            (Some(corruption), _) => Err(Error::new(
                ErrorKind::Malformed,
                format_args!("the proxy closed the ring: {corruption}"),
            )),
            (None, Err(failure)) if finalize.is_none() => Err(failure.into()),
            _ => Ok(()),
        };
        tracing::debug!(target: "isomem", pe = self.world.pe(), ?outcome, "the proxy closed a ring");
        let shared = self.desk.link.outcome.clone();
        drop(self);
        *lock(&shared) = Some(outcome);
    }

    pub(super) fn beat(&self) {
        self.desk.consumer.beat();
    }

    /// Shows `state` to the device, unless the ring is closing.
    pub(super) fn show(&self, state: State) {
        if self.closing.is_none() {
            self.desk.consumer.set_state(state);
        }
    }
}

impl From<Failure> for Error {
    fn from(failure: Failure) -> Self {
        let kind = match failure.status {
            Status::BadPe | Status::BadRange => ErrorKind::OutOfBounds,
            Status::Misaligned => ErrorKind::Misaligned,
            Status::UnknownOpcode | Status::BadTeam | Status::BadArgument => {
                ErrorKind::InvalidArgument
            }
            Status::PeerFailed => ErrorKind::PeerFailed,
            Status::PeerLeft => ErrorKind::PeerLeft,
            Status::Mismatch => ErrorKind::Mismatch,
            Status::Poisoned => ErrorKind::Poisoned,
            _ => ErrorKind::System,
        };
        failure.pe.into_iter().fold(Self::new(kind, failure), |error, pe| error.about(pe as usize))
    }
}

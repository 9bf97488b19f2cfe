//! One ring, as the proxy thread serves it: taking commands, replying, and closing.

use super::collectives::{FindReducer, TeamQueues};
use super::ring::SharedRing;
use super::setup::Attachment;
use super::streams::{Progress, Quiet, Streams};
use crate::error::{Error, ErrorKind};
use crate::runtime::lock;
use crate::team::World;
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

/// The host's end of a ring. The futures of the ring's collectives share it, to reach grants and to reply.
pub(super) struct HostEnd {
    consumer: Consumer<'static>,
    pub(super) shared: Arc<SharedRing>,
    pub(super) find_reducer: FindReducer,
    in_use: Box<[Cell<bool>]>,
}

impl HostEnd {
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

pub(super) struct ServedRing {
    host_end: Rc<HostEnd>,
    world: World,
    streams: Streams,
    collectives: TeamQueues,
    slots: u32,
    /// Whether a command has been taken since [`Self::expects_commands`] last asked.
    took_commands: bool,
    closing: Option<Closing>,
}

struct Closing {
    /// How many more commands may be taken: those that fit the ring, so a device cannot keep it open.
    commands_left: u32,
    finalize: Option<ReplyTo>,
    corruption: Option<Corruption>,
    last_quiet: Option<Quiet>,
    outcome: Result<(), Failure>,
}

impl ServedRing {
    pub(super) fn new(world: &World, ring: Attachment) -> Self {
        let Attachment { shared, consumer, slots, cells, teams, find_reducer } = ring;
        let host_end = Rc::new(HostEnd {
            consumer,
            shared,
            find_reducer,
            in_use: vec![Cell::new(false); cells as usize].into(),
        });
        let (streams, collectives) =
            (Streams::new(world, cells as usize), TeamQueues::new(world, teams));
        tracing::debug!(target: "isomem", pe = world.pe(), slots, cells, "the proxy serves a ring");
        let world = world.clone();
        Self { host_end, world, streams, collectives, slots, took_commands: false, closing: None }
    }

    /// Takes a burst of commands, and advances those under way. It never blocks. Returns whether anything moved.
    #[inline]
    pub(super) fn serve(&mut self) -> bool {
        let mut taken = 0;
        let limit = self.closing.as_ref().map_or(BURST, |closing| closing.commands_left.min(BURST));
        while taken < limit && self.streams.copier.has_time() {
            if taken >= BACKLOG {
                self.host_end.consumer.look_ahead();
            }
            match self.take_one() {
                Ok(true) => taken += 1,
                Ok(false) => break,
                Err(corruption) => {
                    let closing = self.closing();
                    (closing.commands_left, closing.corruption) = (0, Some(corruption));
                    break;
                }
            }
        }
        if taken > 0 {
            tracing::trace!(target: "isomem", pe = self.world.pe(), commands = taken, "the proxy took commands");
            self.host_end.consumer.free_slots();
            self.took_commands = true;
            self.closing.iter_mut().for_each(|closing| {
                closing.commands_left = closing.commands_left.saturating_sub(taken)
            });
        }
        let copied = self.streams.copier.end_turn();
        self.streams.advance(&self.host_end) | self.collectives.advance() | copied | (taken > 0)
    }

    /// Returns false if there is no command, or it must stay in the ring for now.
    #[inline(always)]
    fn take_one(&mut self) -> Result<bool, Corruption> {
        if !self.host_end.consumer.has_command()? {
            return Ok(false);
        }
        let slot = self.host_end.consumer.command();
        let reply = self.host_end.reply_to(&slot)?;
        reply.inspect(|reply| self.host_end.consumer.prepare_reply(reply.cell));
        match (self.dispatch(&slot, reply), reply) {
            (Ok(Progress::Busy), _) => return Ok(false),
            (Ok(Progress::UnderWay), Some(reply)) => self.host_end.in_use[reply.cell].set(true),
            (Ok(Progress::Done(value)), Some(reply)) => self.host_end.reply(reply, Ok(value)),
            (Err(failure), Some(reply)) => self.host_end.reply(reply, Err(failure)),
            (Err(failure), None) => self.streams.defer(slot.context(), failure),
            (Ok(_), None) => {}
        }
        self.host_end.consumer.advance();
        Ok(true)
    }

    #[inline(always)]
    fn dispatch(&mut self, slot: &Slot, reply: Option<ReplyTo>) -> Result<Progress, Failure> {
        let (grants, context, pe) = (&self.host_end.shared.grants, slot.context(), slot.pe.get());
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
            Request::Collective(collective) => self.collectives.start(
                &self.host_end,
                collective,
                reply.ok_or(Status::BadArgument)?,
            ),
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
            self.host_end.consumer.set_state(State::Closing);
            Closing {
                commands_left: self.slots,
                finalize: None,
                corruption: None,
                last_quiet: None,
                outcome: Ok(()),
            }
        })
    }

    /// Whether the ring is closing, and neither the ring nor the transport has anything left of it.
    pub(super) fn has_drained(&mut self) -> bool {
        if self.host_end.shared.close_asked.load(Ordering::Acquire) {
            self.begin_closing();
        }
        let Some(closing) = &mut self.closing else { return false };
        if closing.commands_left > 0 && self.host_end.consumer.has_command() != Ok(false) {
            return false;
        }
        closing.commands_left = 0;
        if !self.streams.is_idle() || !self.collectives.is_idle() {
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
        finalize.into_iter().for_each(|reply| self.host_end.reply(reply, outcome.map(|()| 0)));
        self.host_end.consumer.set_state(State::Closed);
        let outcome = match (corruption, outcome) {
            (Some(corruption), _) => Err(Error::new(
                ErrorKind::Malformed,
                format_args!("the proxy closed the ring: {corruption}"),
            )),
            (None, Err(failure)) if finalize.is_none() => Err(failure.into()),
            _ => Ok(()),
        };
        tracing::debug!(target: "isomem", pe = self.world.pe(), ?outcome, "the proxy closed a ring");
        let reported = self.host_end.shared.outcome.clone();
        drop(self);
        *lock(&reported) = Some(outcome);
    }

    /// Whether the ring's device may be about to send a command, and could not wake the proxy.
    pub(super) fn expects_commands(&mut self) -> bool {
        let ask = self.host_end.shared.expects_commands.get();
        ask.is_some_and(|ask| ask(std::mem::take(&mut self.took_commands)))
    }

    pub(super) fn heartbeat(&self) {
        self.host_end.consumer.beat();
    }

    /// Shows `state` to the device, unless the ring is closing.
    pub(super) fn show_state(&self, state: State) {
        if self.closing.is_none() {
            self.host_end.consumer.set_state(state);
        }
    }
}

//! The thread that carries out the host's device ops, serves those of peers, and tells kernels who has gone.

use super::desk::{Desk, Job};
use super::mailbox::{Kind, Mailbox};
use super::round::{Piece, Placed, Round, pieces};
use crate::Device;
use crate::heap::{Heap, lock};
use isomem_core::encoding::Decoder;
use isomem_core::{Bytes, Error, ErrorKind, Location, Result, Transport, Window};
use std::cell::OnceCell;
use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

/// How often kernels hear of PEs that have gone.
const TICK: Duration = Duration::from_millis(20);
/// What a message needs beside one piece's data.
const OVERHEAD: usize = 64;
/// The first byte of an answer. The replies follow it.
const ANSWERED: u8 = 0;
const REFUSED: u8 = 1;

/// Stops the thread when dropped, once the ops that wait have ended.
pub(crate) struct Mover {
    desk: Arc<Desk>,
    transport: Arc<dyn Transport + Send + Sync>,
    stopping: Arc<AtomicBool>,
    thread: Option<JoinHandle<()>>,
}

impl Mover {
    pub(crate) fn start<D: Device>(
        heap: Arc<Heap<D>>,
        transport: Arc<dyn Transport + Send + Sync>,
        desk: Arc<Desk>,
        mailbox: Option<Location>,
    ) -> crate::Result<Self> {
        if !desk.open() {
            return Err(crate::Error::new(ErrorKind::InvalidArgument, "this PE has a GPU already"));
        }
        let stopping = Arc::new(AtomicBool::new(false));
        let mut mover = Self {
            desk: desk.clone(),
            transport: transport.clone(),
            stopping: stopping.clone(),
            thread: None,
        };
        let work = move || {
            let mailbox = mailbox.and_then(|start| Mailbox::new(&*transport, start));
            let (transport, last_tick) = (&*transport, Instant::now());
            Work { heap: &heap, transport, mailbox, last_tick, loss: OnceCell::new() }
                .run(&desk, &stopping);
        };
        let spawned = thread::Builder::new().name("isomem:gpu".into()).spawn(work);
        mover.thread = Some(spawned.inspect_err(|_| _ = mover.desk.close())?);
        Ok(mover)
    }

    /// Blocks until the ops accepted so far have ended.
    pub(crate) fn catch_up(&self) {
        self.desk.catch_up();
    }
}

impl Drop for Mover {
    fn drop(&mut self) {
        self.stopping.store(true, Ordering::Release);
        self.transport.wake(self.transport.pe());
        let _ = self.thread.take().map(JoinHandle::join);
    }
}

struct Work<'a, D: Device> {
    heap: &'a Heap<D>,
    transport: &'a dyn Transport,
    mailbox: Option<Mailbox<'a>>,
    last_tick: Instant,
    /// The device's first failure.
    loss: OnceCell<Error>,
}

/// A job that has pieces in the current round, or had them in an earlier one.
struct Begun {
    job: Job,
    outcome: Result<()>,
}

impl<D: Device> Work<'_, D> {
    fn run(mut self, desk: &Desk, stopping: &AtomicBool) {
        let mut jobs = VecDeque::new();
        loop {
            let ticket = self.transport.prepare_park();
            desk.take_all(&mut jobs);
            if !jobs.is_empty() {
                self.carry_out(desk, &mut jobs);
            } else if stopping.load(Ordering::Acquire) && desk.close() {
                return;
            } else {
                self.attend(ticket);
            }
        }
    }

    /// Serves peers and kernels, and sleeps if they need nothing.
    fn attend(&mut self, ticket: u32) {
        if !self.serve() && !self.transport.progress() {
            self.transport.park(ticket, TICK);
        }
    }

    fn carry_out(&mut self, desk: &Desk, jobs: &mut VecDeque<Job>) {
        let room = self.mailbox.as_ref().map_or(0, |mailbox| mailbox.capacity() - 1);
        let longest = room.checked_sub(OVERHEAD).unwrap_or(usize::MAX / 2);
        let (mut round, mut begun) = (Round::new(), Vec::new());
        for job in jobs.drain(..) {
            let (pe, all) = (job.pe, pieces(job.op, job.reply, longest));
            let outcome = self.transport.gone(pe).map_or(Ok(()), Err);
            begun.push(Begun { job, outcome });
            for piece in all {
                while let Some(Begun { outcome: outcome @ Ok(()), .. }) = begun.last_mut() {
                    match round.add(self.heap, pe, piece, room) {
                        Ok(Placed::Here | Placed::AtPeer) => break,
                        Err(error) => *outcome = Err(error),
                        Ok(Placed::NextRound) => {
                            self.play(&mut round, &mut begun);
                            self.end(desk, begun.drain(..begun.len() - 1));
                        }
                    }
                }
            }
        }
        self.play(&mut round, &mut begun);
        self.end(desk, begun.drain(..));
        self.serve();
    }

    fn end(&self, desk: &Desk, begun: impl Iterator<Item = Begun>) {
        begun.for_each(|Begun { job, outcome }| desk.end(job, outcome));
        self.transport.wake(self.transport.pe());
    }

    /// Carries out `round`, and empties it. A failure falls on every job that it may concern.
    fn play(&mut self, round: &mut Round<'_, D>, begun: &mut [Begun]) {
        let applied = self.apply(round);
        let mut awaited = std::mem::take(&mut round.requests);
        let mut failures = BTreeMap::new();
        awaited.retain(|&pe, request| {
            let mailbox = self.mailbox.as_ref().expect("only a mailbox gives requests room");
            let sent = applied.and_then(|()| mailbox.send(Kind::Request, pe, &request.ops));
            sent.map_err(|error| failures.insert(pe, error)).is_ok()
        });
        let mut answer = Vec::new();
        while let Some(mailbox) = self.mailbox.as_ref().filter(|_| !awaited.is_empty()) {
            let ticket = self.transport.prepare_park();
            awaited.retain(|&pe, request| {
                // Looked at first: a PE may answer and then go.
                let presence = mailbox.check(pe);
                let has_answered = mailbox.receive(Kind::Answer, pe, &mut answer);
                let outcome =
                    if has_answered { deliver(pe, &answer, &request.replies) } else { presence };
                outcome.map_err(|error| failures.insert(pe, error)).is_ok() && !has_answered
            });
            if !awaited.is_empty() {
                self.attend(ticket);
            }
        }
        for Begun { job, outcome } in begun {
            *outcome =
                outcome.and(applied).and(failures.get(&job.pe).map_or(Ok(()), |&error| Err(error)));
        }
    }

    fn apply(&self, round: &mut Round<'_, D>) -> Result<()> {
        round.apply(&self.heap.device).map_err(|cause| {
            // Core's errors hold only lasting text, so the first one's is kept for good.
            let error = || Error::new(cause.kind(), cause.to_string().leak());
            *self.loss.get_or_init(error)
        })
    }

    /// Returns whether a peer had a request.
    fn serve(&mut self) -> bool {
        if self.last_tick.elapsed() >= TICK / 2 {
            self.last_tick = Instant::now();
            let statuses: Vec<_> = {
                let mut statuses = lock(&self.heap.statuses);
                statuses.retain(|status| status.strong_count() > 0);
                statuses.iter().filter_map(|status| status.upgrade()).collect()
            };
            statuses.iter().for_each(|status| status.pass_on(self.transport));
        }
        let Some(mailbox) = &self.mailbox else { return false };
        let (mut request, mut served) = (Vec::new(), false);
        for pe in 0..self.transport.size() {
            if mailbox.receive(Kind::Request, pe, &mut request) {
                let answer = self.answer(&request, mailbox.capacity()).unwrap_or(vec![REFUSED]);
                // If this fails the peer has gone, and waits for nothing.
                let _ = mailbox.send(Kind::Answer, pe, &answer);
                served = true;
            }
        }
        served
    }

    fn answer(&self, request: &[u8], capacity: usize) -> Result<Vec<u8>> {
        let ops = Decoder::new(request).collect::<Result<Vec<_>>>()?;
        let len = ops.iter().fold(1, |len: u64, op| len.saturating_add(op.reply_len()));
        let too_long = Error::new(ErrorKind::Malformed, "the replies do not fit an answer");
        let mut answer =
            vec![ANSWERED; (len <= capacity as u64).then_some(len as usize).ok_or(too_long)?];
        let (mut round, mut rest) = (Round::new(), Window::of(&mut answer[1..]));
        for op in ops {
            round.add(self.heap, self.transport.pe(), Piece { op, reply: rest }, 0)?;
            rest = rest.slice(op.reply_len() as usize..rest.len());
        }
        self.apply(&mut round)?;
        drop(round);
        Ok(answer)
    }
}

/// Copies the replies in the `answer` of `pe` to their places.
fn deliver(pe: usize, answer: &[u8], replies: &[Window<'_>]) -> Result<()> {
    let refused = Error::about(pe, ErrorKind::System, "could not carry out an op on its device");
    let mut rest = answer.strip_prefix(&[ANSWERED]).ok_or(refused)?;
    for reply in replies {
        reply.write(Bytes::of(rest.split_off(..reply.len()).ok_or(refused)?));
    }
    Ok(())
}

//! The thread that carries out the host's device ops, serves those of peers, and tells kernels who has gone.

use super::op_queue::{OpQueue, QueuedOp};
use super::request_slots::{Kind, RequestSlots};
use super::round::{Piece, Placed, Round, pieces};
use crate::Device;
use crate::heap::Heap;
use isomem_core::encoding::Decoder;
use isomem_core::process::spawn;
use isomem_core::{Bytes, Error, ErrorKind, Location, Result, Transport, Window};
use std::cell::OnceCell;
use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

/// How often kernels hear of PEs that have gone.
const TICK: Duration = Duration::from_millis(20);
/// What a message needs beside one piece's data.
const OVERHEAD: usize = 64;
/// The first byte of an answer. The replies follow it.
const ANSWERED: u8 = 0;
const REFUSED: u8 = 1;

/// Stops the thread when dropped, once the ops that wait have ended.
pub(crate) struct ProgressThread {
    op_queue: Arc<OpQueue>,
    transport: Arc<dyn Transport + Send + Sync>,
    stopping: Arc<AtomicBool>,
    thread: Option<JoinHandle<()>>,
}

impl ProgressThread {
    pub(crate) fn start<D: Device>(
        heap: Arc<Heap<D>>,
        transport: Arc<dyn Transport + Send + Sync>,
        op_queue: Arc<OpQueue>,
        slots: Option<Location>,
    ) -> crate::Result<Self> {
        if !op_queue.open() {
            return Err(crate::Error::new(ErrorKind::InvalidArgument, "this PE has a GPU already"));
        }
        let stopping = Arc::new(AtomicBool::new(false));
        let mut progress = Self {
            op_queue: op_queue.clone(),
            transport: transport.clone(),
            stopping: stopping.clone(),
            thread: None,
        };
        let work = move || {
            let slots = slots.and_then(|start| RequestSlots::new(&*transport, start));
            let (transport, last_tick) = (&*transport, Instant::now());
            Progress { heap: &heap, transport, slots, last_tick, device_error: OnceCell::new() }
                .run(&op_queue, &stopping);
        };
        progress.thread = Some(spawn("gpu", work).inspect_err(|_| _ = progress.op_queue.close())?);
        Ok(progress)
    }

    /// Blocks until the ops accepted so far have ended.
    pub(crate) fn catch_up(&self) {
        self.op_queue.catch_up();
    }
}

impl Drop for ProgressThread {
    fn drop(&mut self) {
        self.stopping.store(true, Ordering::Release);
        self.transport.wake(self.transport.pe());
        let _ = self.thread.take().map(JoinHandle::join);
    }
}

struct Progress<'a, D: Device> {
    heap: &'a Heap<D>,
    transport: &'a dyn Transport,
    slots: Option<RequestSlots<'a>>,
    last_tick: Instant,
    /// The device's first failure.
    device_error: OnceCell<Error>,
}

/// An op that has pieces in the current round, or had them in an earlier one.
struct InFlight {
    queued: QueuedOp,
    outcome: Result<()>,
}

impl<D: Device> Progress<'_, D> {
    fn run(mut self, op_queue: &OpQueue, stopping: &AtomicBool) {
        let mut ops = VecDeque::new();
        loop {
            let ticket = self.transport.prepare_park();
            op_queue.take_all(&mut ops);
            if !ops.is_empty() {
                self.execute(op_queue, &mut ops);
            } else if stopping.load(Ordering::Acquire) && op_queue.close() {
                return;
            } else {
                self.serve_or_park(ticket);
            }
        }
    }

    /// Serves peers and kernels, and sleeps if they need nothing. `ticket` is from `prepare_park`.
    fn serve_or_park(&mut self, ticket: u32) {
        if !self.serve() && !self.transport.progress() {
            self.transport.park(ticket, TICK);
        }
    }

    fn execute(&mut self, op_queue: &OpQueue, ops: &mut VecDeque<QueuedOp>) {
        let room = self.slots.as_ref().map_or(0, |slots| slots.capacity() - 1);
        let longest = room.checked_sub(OVERHEAD).unwrap_or(usize::MAX / 2);
        let (mut round, mut in_flight) = (Round::new(), Vec::new());
        for queued in ops.drain(..) {
            let (pe, all) = (queued.pe, pieces(queued.op, queued.reply, longest));
            let outcome = self.transport.gone(pe).map_or(Ok(()), Err);
            in_flight.push(InFlight { queued, outcome });
            for piece in all {
                while let Some(InFlight { outcome: outcome @ Ok(()), .. }) = in_flight.last_mut() {
                    match round.add(self.heap, pe, piece, room) {
                        Ok(Placed::Here | Placed::AtPeer) => break,
                        Err(error) => *outcome = Err(error),
                        Ok(Placed::NextRound) => {
                            self.run_round(&mut round, &mut in_flight);
                            self.end(op_queue, in_flight.drain(..in_flight.len() - 1));
                        }
                    }
                }
            }
        }
        self.run_round(&mut round, &mut in_flight);
        self.end(op_queue, in_flight.drain(..));
        self.serve();
    }

    fn end(&self, op_queue: &OpQueue, in_flight: impl Iterator<Item = InFlight>) {
        in_flight.for_each(|InFlight { queued, outcome }| op_queue.end(queued, outcome));
        self.transport.wake(self.transport.pe());
    }

    /// Carries out `round`, and empties it. A failure falls on every op that it may concern.
    fn run_round(&mut self, round: &mut Round<'_, D>, in_flight: &mut [InFlight]) {
        let applied = self.apply(round);
        let mut awaited = std::mem::take(&mut round.requests);
        let mut failures = BTreeMap::new();
        awaited.retain(|&pe, request| {
            let slots =
                self.slots.as_ref().expect("without slots, a round has no room for requests");
            let sent = applied.and_then(|()| slots.send(Kind::Request, pe, &request.ops));
            sent.map_err(|error| failures.insert(pe, error)).is_ok()
        });
        let mut answer = Vec::new();
        while let Some(slots) = self.slots.as_ref().filter(|_| !awaited.is_empty()) {
            let ticket = self.transport.prepare_park();
            awaited.retain(|&pe, request| {
                // The order matters, since a PE may answer and then leave.
                let presence = slots.check(pe);
                let has_answered = slots.receive(Kind::Answer, pe, &mut answer);
                let outcome =
                    if has_answered { deliver(pe, &answer, &request.replies) } else { presence };
                outcome.map_err(|error| failures.insert(pe, error)).is_ok() && !has_answered
            });
            if !awaited.is_empty() {
                self.serve_or_park(ticket);
            }
        }
        for InFlight { queued, outcome } in in_flight {
            *outcome = outcome
                .and(applied)
                .and(failures.get(&queued.pe).map_or(Ok(()), |&error| Err(error)));
        }
    }

    fn apply(&self, round: &mut Round<'_, D>) -> Result<()> {
        round.apply(&self.heap.device).map_err(|cause| {
            // Core's errors hold only static text. So the first failure's text is leaked, and serves for later ones too.
            let error = || Error::new(cause.kind(), cause.to_string().leak());
            *self.device_error.get_or_init(error)
        })
    }

    /// Returns whether a peer had a request.
    fn serve(&mut self) -> bool {
        if self.last_tick.elapsed() >= TICK / 2 {
            self.last_tick = Instant::now();
            self.heap
                .live_statuses()
                .iter()
                .for_each(|status| status.update_peer_states(self.transport));
        }
        let Some(slots) = &self.slots else { return false };
        let (mut request, mut served) = (Vec::new(), false);
        for pe in 0..self.transport.size() {
            if slots.receive(Kind::Request, pe, &mut request) {
                let answer = self.answer(&request, slots.capacity()).unwrap_or(vec![REFUSED]);
                // If this fails the peer has gone, and waits for nothing.
                let _ = slots.send(Kind::Answer, pe, &answer);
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

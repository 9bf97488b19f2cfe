//! The command ring as one more transport: every op of the user's becomes a command, which the proxy carries out on the
//! job's real transport.
//!
//! A thread plays the device, and works through the ops one by one. The proxy calls this same wrapper, which knows it
//! by its thread and from then on by its contexts, and lets those calls through.

use isomem::proxy::device::{
    Buffer, CONTEXTS, Client, Command, Failure, Region, Slot, Status, layout,
};
use isomem::proxy::{DeviceMemory, HostBoard, Ring, RingSetup};
use isomem::{Setup, SharedTransport, World};
use isomem_core::encoding::encode;
use isomem_core::{
    Admission, Bytes, Completion, ContextId, Error, Location, Op, QuietScope, Result, Segment,
    Transport, Window,
};
use std::collections::{HashMap, HashSet};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex};
use std::task::Poll;
use std::thread;

const SLOTS: u32 = 64;
const BUFFER_LEN: usize = 1 << 20;
/// The segments are granted in order, so each has its own number.
const BUFFER: u16 = Segment::HEAPS.len() as u16;
const INJECT_LIMIT: usize = 512;

type Work = Box<dyn FnOnce(&Device<'_>) + Send>;

/// Wraps a job's transports, and then gives each PE its ring.
#[derive(Clone, Default)]
pub struct ThroughRing(Arc<Mutex<HashMap<usize, Receiver<Work>>>>);

impl ThroughRing {
    /// A setup whose ops wait until [`connect`](Self::connect) has been called.
    pub fn setup(&self) -> Setup {
        let queues = self.0.clone();
        let wrap = move |inner: SharedTransport| -> SharedTransport {
            let (work, queue) = mpsc::channel();
            queues.lock().unwrap().insert(inner.pe(), queue);
            Arc::new(Wrapper {
                inner,
                work,
                proxy_contexts: Mutex::default(),
                quiets: Arc::default(),
            })
        };
        // SAFETY: the wrapper passes on only the ops that it is given.
        unsafe { Setup::new().layer(wrap) }
    }

    /// Starts this PE's device, which runs until the process ends.
    pub fn connect(&self, world: &World) -> isomem::Result<()> {
        let mut memory = DeviceMemory::anonymous(BUFFER_LEN + layout::ring_len(SLOTS, 16))?;
        let buffer = memory.take(BUFFER_LEN)?;
        // SAFETY: the device repeats only ops that the library has asked for.
        let grant = |setup: RingSetup, segment: Segment| unsafe { setup.segment(world, segment) };
        let ring = Segment::HEAPS
            .into_iter()
            .fold(RingSetup::new(memory, SLOTS), grant)
            .buffer(buffer)
            .attach(world)?;
        let queue =
            self.0.lock().unwrap().remove(&world.pe()).expect("the world came from this setup");
        isomem_core::process::spawn("device", move || {
            let device = Device::new(&ring);
            queue.into_iter().for_each(|work| work(&device));
        })?;
        Ok(())
    }

    /// Goes before `finalize`, which closes the ring first, and so would lose the ops that the device has yet to send.
    pub fn drain(world: &World) -> isomem::Result<()> {
        world.quiet()
    }
}

struct Device<'a> {
    client: Client<'a, HostBoard<'a>>,
    buffer: Buffer<'a, u8>,
}

/// An op that owns its data.
struct Order {
    context: u8,
    pe: u32,
    op: Op<'static>,
    data: Vec<u8>,
}

// SAFETY: the data pointer in `op` is never followed.
unsafe impl Send for Order {}

impl Order {
    fn new(context: ContextId, pe: usize, op: &Op<'_>) -> Self {
        let mut data = vec![0; op.data_len()];
        Window::of(&mut data).write(op.data());
        let op = op.with_data(Window::EMPTY.bytes());
        Self { context: ring_context(context), pe: pe as u32, op, data }
    }

    /// The command for an op that fits one record, which is the start of a slot.
    fn inline<R>(&self, op: &Op<'_>) -> Command<R> {
        let mut bytes: [u8; size_of::<Slot>()] =
            zerocopy::transmute!(Region::<u8>::granted(0).at(self.pe, 0).put(0).slot());
        assert_eq!(encode(op, &mut bytes), Some(32));
        Command::from_slot(zerocopy::transmute!(bytes)).via(self.context)
    }
}

fn ring_context(context: ContextId) -> u8 {
    (context.0 % u32::from(CONTEXTS)) as u8
}

impl<'a> Device<'a> {
    fn new(ring: &'a Ring) -> Self {
        Self {
            client: Client::new(ring.words(), HostBoard::new(ring)).unwrap(),
            buffer: ring.buffer(BUFFER).unwrap(),
        }
    }

    /// Returns the op's reply.
    fn carry_out(&self, order: &Order) -> std::result::Result<Vec<u8>, Failure> {
        let (client, via) = (&self.client, |command: Command| command.via(order.context));
        let remote = |at: Location, skip: usize| {
            Region::<u8>::granted(at.segment.0 as u16).at(order.pe, at.offset + skip as u64)
        };
        let mut reply = vec![0; order.op.reply_len() as usize];
        match order.op {
            Op::Put { to, .. } if order.data.len() <= 8 => {
                client.post(order.inline(&Op::Put { to, data: Bytes::of(&order.data) }))?
            }
            Op::Put { to, .. } | Op::PutSignal { to, .. } => {
                let last = order.data.len().saturating_sub(1) / BUFFER_LEN * BUFFER_LEN;
                for skip in (0..last).step_by(BUFFER_LEN) {
                    client.run(via(remote(to, skip).put_from(client.write(
                        self.buffer,
                        0,
                        &order.data[skip..][..BUFFER_LEN],
                    )?)))?;
                    client.post(via(Command::fence()))?;
                }
                let (rest, data) =
                    (remote(to, last), client.write(self.buffer, 0, &order.data[last..])?);
                client.run(via(match order.op {
                    Op::PutSignal { word, signal, .. } => rest.put_signal(
                        data,
                        Region::granted(word.segment.0 as u16),
                        word.offset / 8,
                        signal,
                    ),
                    _ => rest.put_from(data),
                }))?;
            }
            Op::Get { from, len: 9.. } => {
                for (nth, piece) in reply.chunks_mut(BUFFER_LEN).enumerate() {
                    client
                        .run(via(remote(from, nth * BUFFER_LEN)
                            .get_into(self.buffer.slice(0..piece.len()))))?;
                    client.read(self.buffer, 0, piece)?;
                }
            }
            Op::Atomic { fetch: false, .. } => client.post(order.inline(&order.op))?,
            // A ring has no such command.
            Op::Accumulate { to, ty, op, .. } => {
                for (index, bytes) in order.data.chunks(ty.size()).enumerate() {
                    let operand = bytes.iter().rfold(0, |word, &byte| word << 8 | u64::from(byte));
                    let update = isomem_core::Update { ty, op, operand, expected: 0 };
                    client.post(order.inline(&Op::Atomic {
                        at: to.plus(index * ty.size()),
                        update,
                        fetch: false,
                    }))?;
                }
            }
            Op::Get { .. } | Op::Atomic { .. } => {
                let value = client.run::<u64>(order.inline(&order.op))?.to_le_bytes();
                reply = value[..reply.len()].to_vec();
            }
        }
        Ok(reply)
    }
}

fn host_error(failure: Failure) -> Error {
    let kind = isomem::Error::from(failure).kind();
    failure.pe.map_or(Error::new(kind, "a command failed"), |pe| {
        Error::about(pe as usize, kind, "made a command fail")
    })
}

/// The quiets that have been asked for and have ended, and a failure that none has reported.
#[derive(Default)]
struct Quiets {
    asked: u64,
    ended: u64,
    unreported: Option<Error>,
}

struct Wrapper {
    inner: SharedTransport,
    work: Sender<Work>,
    proxy_contexts: Mutex<HashSet<ContextId>>,
    quiets: Arc<Mutex<Quiets>>,
}

/// Set in a mark of the inner transport.
const INNER_MARK: u64 = 1 << 49;

impl Wrapper {
    fn passes(&self, context: ContextId) -> bool {
        context == ContextId::LIBRARY || self.proxy_contexts.lock().unwrap().contains(&context)
    }

    fn op_passes(&self, context: ContextId) -> bool {
        if thread::current().name() == Some("isomem:proxy") {
            self.proxy_contexts.lock().unwrap().insert(context);
        }
        self.passes(context)
    }

    fn send(
        &self,
        work: impl FnOnce(&Device<'_>) -> std::result::Result<(), Failure> + Send + 'static,
    ) {
        let quiets = self.quiets.clone();
        let work = move |device: &Device<'_>| {
            if let Some(failure) =
                work(device).err().filter(|failure| failure.status != Status::Closed)
            {
                quiets.lock().unwrap().unreported.get_or_insert(host_error(failure));
            }
        };
        self.work.send(Box::new(work)).expect("the device outlives the job");
    }
}

// SAFETY: the proxy applies every op through the inner transport, and a quiet ends only after the ring's own. A completion
// is finished after the last use of its buffers.
unsafe impl Transport for Wrapper {
    fn inject_limit(&self) -> usize {
        INJECT_LIMIT
    }

    fn inject(&self, context: ContextId, pe: usize, op: &Op<'_>) -> Result<Admission> {
        if self.op_passes(context) {
            return self.inner.inject(context, pe, op);
        }
        let order = Order::new(context, pe, op);
        self.send(move |device| device.carry_out(&order).map(drop));
        Ok(Admission::Accepted)
    }

    unsafe fn start(
        &self,
        context: ContextId,
        pe: usize,
        op: &Op<'_>,
        reply: Window<'_>,
        completion: &Completion,
    ) -> Result<Admission> {
        if self.op_passes(context) {
            // SAFETY: the caller's promises are passed on.
            return unsafe { self.inner.start(context, pe, op, reply, completion) };
        }
        let (order, inner) = (Order::new(context, pe, op), self.inner.clone());
        let (reply, completion) = (
            reply.as_ptr().expose_provenance(),
            std::ptr::from_ref(completion).expose_provenance(),
        );
        self.send(move |device| {
            // SAFETY: the caller keeps the reply's buffer and the completion until the op is finished.
            unsafe {
                let deliver = |bytes: Vec<u8>| {
                    Window::from_raw(std::ptr::with_exposed_provenance_mut(reply), bytes.len())
                        .write(Bytes::of(&bytes))
                };
                let outcome = device.carry_out(&order).map(deliver).map_err(host_error);
                Completion::finish(std::ptr::with_exposed_provenance(completion), 1, outcome);
            }
            inner.wake(inner.pe());
            Ok(())
        });
        Ok(Admission::Accepted)
    }

    fn fence(&self, context: ContextId) {
        if self.passes(context) {
            return self.inner.fence(context);
        }
        self.send(move |device| device.client.post(Command::fence().via(ring_context(context))));
    }

    fn flush(&self, scope: QuietScope) -> u64 {
        if scope.context.is_some_and(|context| self.passes(context)) {
            return self.inner.flush(scope) | INNER_MARK;
        }
        let quiet = scope
            .context
            .map_or(Command::quiet(), |context| Command::quiet().via(ring_context(context)));
        let (quiets, inner) = (self.quiets.clone(), self.inner.clone());
        // Held across both sends, so that quiets end in the order of their marks.
        let mut state = self.quiets.lock().unwrap();
        self.send(move |device| device.client.run(quiet));
        self.send(move |_| {
            quiets.lock().unwrap().ended += 1;
            inner.wake(inner.pe());
            Ok(())
        });
        state.asked += 1;
        state.asked
    }

    fn poll_quiet(&self, scope: QuietScope, mark: u64) -> Poll<Result<()>> {
        if mark & INNER_MARK != 0 {
            return self.inner.poll_quiet(scope, mark & !INNER_MARK);
        }
        let mut state = self.quiets.lock().unwrap();
        if state.ended < mark {
            Poll::Pending
        } else {
            Poll::Ready(state.unreported.take().map_or(Ok(()), Err))
        }
    }

    fn direct(&self, _: usize, _: Segment) -> Option<Window<'_>> {
        None
    }

    crate::forward_to_inner!(
        pe,
        size,
        machine,
        progress,
        prepare_park,
        park,
        wake,
        local,
        grow,
        clear
    );
}

impl isomem_core::Membership for Wrapper {
    crate::forward_to_inner!(membership);
}

//! A worker of UCP as an [`Endpoint`].

use crate::bindings::*;
use crate::library::CALLER;
use crate::matching::{LONGEST_PIECE, Matching};
use crate::request::{ErrorTarget, Inbox, Operation, Purpose, broken, receive};
use crate::worker::{Devices, Region, Worker};
use isomem_core::{Bytes, Error, ErrorKind, PeState, Result, Window, process};
use isomem_net::{
    Buffer, BufferPool, Capabilities, Endpoint, Event, Opener, Properties, Remote, SendFlags, Tag,
    Token, Transfer,
};
use std::fmt;
use std::mem::{replace, take, zeroed};
use std::ops::Range;
use std::os::fd::{BorrowedFd, RawFd};
use std::ptr::{null, null_mut};
use std::rc::Rc;
use std::sync::Arc;
use std::time::{Duration, Instant};

/// The id of the one kind of active message.
const PACKET: u32 = 0;

/// How long closing waits for UCX to end its requests.
const CLOSING_TIME: Duration = Duration::from_secs(1);

/// What every endpoint of a PE is opened with.
pub struct Job {
    pub pe: usize,
    pub secret: u128,
    pub devices: Devices,
    /// Whether every PE has RDMA.
    pub uses_rma: bool,
    /// Those of every PE's worker.
    pub addresses: Vec<Vec<u8>>,
}

struct Connection {
    /// It is null once it has been closed, which is for good.
    raw: ucp_ep_h,
    /// The peer's keys that have been unpacked. They are few.
    keys: Vec<(Vec<u8>, ucp_rkey_h)>,
    target: ErrorTarget,
}

pub struct UcxEndpoint {
    /// The parts of the segments, by their addresses. These come before the context, which must outlive them.
    exposed: Vec<(Range<usize>, Region)>,
    worker: Worker,
    /// By PE. Each is made when it is first needed.
    connections: Vec<Option<Box<Connection>>>,
    inbox: Rc<Inbox>,
    /// Packets for which no connection could be made, for lack of a descriptor.
    backlog: Vec<(usize, Buffer, SendFlags)>,
    descriptor: RawFd,
    has_rdma: bool,
    /// Whether the last poll found nothing to do. Only then may the descriptor be armed.
    is_drained: bool,
    job: Arc<Job>,
}

// SAFETY: the worker is serialized, so any one thread may use it. Every clone of its `Rc`s is inside it or its requests.
unsafe impl Send for UcxEndpoint {}

impl UcxEndpoint {
    pub fn new(worker: Worker, job: Arc<Job>) -> process::Result<Self> {
        let (events, pool, pending) = Default::default();
        let matching = Matching::new(job.pe, job.secret).into();
        let inbox = Rc::new(Inbox { matching, events, pool, pending });
        let (ucp, mut descriptor) = (worker.ucp, -1);
        let handler = ucp_am_handler_param {
            field_mask: (UCP_AM_HANDLER_PARAM_FIELD_ID
                | UCP_AM_HANDLER_PARAM_FIELD_FLAGS
                | UCP_AM_HANDLER_PARAM_FIELD_CB
                | UCP_AM_HANDLER_PARAM_FIELD_ARG)
                .into(),
            id: PACKET,
            flags: UCP_AM_FLAG_WHOLE_MSG,
            cb: Some(receive),
            arg: Rc::as_ptr(&inbox).cast_mut().cast(),
        };
        // SAFETY: the worker is open, and the endpoint keeps the inbox for longer than the worker.
        unsafe {
            ucp.check("ucp_worker_get_efd", ucp.ucp_worker_get_efd(worker.raw, &mut descriptor))?;
            ucp.check(
                "ucp_worker_set_am_recv_handler",
                ucp.ucp_worker_set_am_recv_handler(worker.raw, &handler),
            )?;
        }
        let (connections, has_rdma) =
            (job.addresses.iter().map(|_| None).collect(), worker.has_rdma());
        let mut endpoint = Self {
            exposed: Vec::new(),
            worker,
            connections,
            inbox,
            backlog: Vec::new(),
            descriptor,
            has_rdma,
            is_drained: false,
            job,
        };
        // Over TCP, UCX 1.13 aborts if its last connection fails while it has no descriptor. One to this PE itself never does.
        if !has_rdma {
            let _scope = CALLER.enter();
            ucp.check(
                "ucp_ep_create",
                endpoint.connection(endpoint.job.pe).err().unwrap_or(UCS_OK),
            )?;
        }
        Ok(endpoint)
    }

    /// The open connection to `pe`.
    fn connection(&mut self, pe: usize) -> std::result::Result<&mut Connection, ucs_status_t> {
        if self.connections[pe].is_none() {
            let target = ErrorTarget { inbox: self.inbox.clone(), pe, has_failed: false.into() };
            let connection = self.connections[pe].insert(Box::new(Connection {
                raw: null_mut(),
                keys: Vec::new(),
                target,
            }));
            // SAFETY: the address is a worker's. The box does not move, and is kept for longer than the worker if this succeeds.
            let status = unsafe {
                let wanted = ucp_ep_params {
                    field_mask: (UCP_EP_PARAM_FIELD_REMOTE_ADDRESS
                        | UCP_EP_PARAM_FIELD_ERR_HANDLING_MODE
                        | UCP_EP_PARAM_FIELD_ERR_HANDLER)
                        .into(),
                    address: self.job.addresses[pe].as_ptr().cast(),
                    err_mode: UCP_ERR_HANDLING_MODE_PEER,
                    err_handler: ucp_err_handler {
                        cb: Some(broken),
                        arg: (&raw mut connection.target).cast(),
                    },
                    ..zeroed()
                };
                self.worker.ucp.ucp_ep_create(self.worker.raw, &wanted, &mut connection.raw)
            };
            if status != UCS_OK {
                self.connections[pe] = None;
                return Err(status);
            }
        }
        self.connections[pe]
            .as_deref_mut()
            .filter(|it| !it.raw.is_null())
            .ok_or(UCS_ERR_NOT_CONNECTED)
    }

    /// The connection to `pe`, and the address and the key of `remote` there. A key is an address and then UCP's packed key.
    fn resolve(
        &mut self,
        pe: usize,
        remote: Remote<'_>,
    ) -> std::result::Result<(ucp_ep_h, u64, ucp_rkey_h), ucs_status_t> {
        let (ucp, connection) = (self.worker.ucp, self.connection(pe)?);
        let (start, packed) = remote.key.split_first_chunk().ok_or(UCS_ERR_INVALID_PARAM)?;
        let mut key = connection
            .keys
            .iter()
            .find(|(known, _)| known == remote.key)
            .map_or(null_mut(), |it| it.1);
        if key.is_null() {
            // SAFETY: the connection is open, and its peer has packed the key.
            match unsafe {
                ucp.ucp_ep_rkey_unpack(connection.raw, packed.as_ptr().cast(), &mut key)
            } {
                UCS_OK => connection.keys.push((remote.key.into(), key)),
                status => return Err(status),
            }
        }
        Ok((connection.raw, u64::from_le_bytes(*start).wrapping_add(remote.offset), key))
    }

    fn operation(&self, pe: usize, purpose: Purpose) -> Rc<Operation> {
        Operation::new(self.worker.ucp, &self.inbox, pe, purpose)
    }

    /// # Safety
    /// As for [`Endpoint::start`].
    unsafe fn send_piece(&mut self, pe: usize, data: Bytes<'_>, tag: Tag, token: Token) {
        let header = Box::new(self.inbox.matching.borrow_mut().send(pe, tag));
        let (start, len) = ((&raw const *header).cast(), size_of_val(&*header));
        let (ucp, operation) = (self.worker.ucp, self.operation(pe, Purpose::Piece(token, header)));
        match self.connection(pe).map(|connection| connection.raw) {
            // SAFETY: the connection is open, the operation keeps the header, and the caller vouches for the data.
            Ok(raw) => operation.request(UCP_AM_SEND_FLAG_EAGER, null_mut(), |how| unsafe {
                ucp.ucp_am_send_nbx(raw, PACKET, start, len, data.as_ptr().cast(), data.len(), how)
            }),
            Err(status) => operation.fail(status),
        }
    }

    /// Closes the connection to `pe` without its help. That fails the requests on it.
    fn close(&mut self, pe: usize) {
        let Some(connection) = self.connections[pe].as_deref_mut().filter(|it| !it.raw.is_null())
        else {
            return;
        };
        let (ucp, raw) = (self.worker.ucp, replace(&mut connection.raw, null_mut()));
        connection.target.has_failed.set(true);
        // SAFETY: the connection is open, and this is its last use.
        let close = |how: &_| unsafe { ucp.ucp_ep_close_nbx(raw, how) };
        self.operation(pe, Purpose::Close).request(UCP_EP_CLOSE_FLAG_FORCE, null_mut(), close);
    }
}

impl fmt::Display for UcxEndpoint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "UCX on {}", self.worker.resources.join(", "))
    }
}

// SAFETY: an operation is reported only when all its requests have ended, and closing the worker ends every access. Peers
// are given the addresses of exposed memory only.
unsafe impl Endpoint for UcxEndpoint {
    fn properties(&self) -> Properties {
        let mut capabilities = Capabilities::WAKES_ON_ARRIVAL;
        let uses_rma = self.job.uses_rma;
        capabilities.set(Capabilities::RMA | Capabilities::PINS_MEMORY, uses_rma);
        // TCP copies anyway, and a packet does not make its caller wait for delivery.
        let transfer_threshold = if uses_rma { 8 << 10 } else { usize::MAX };
        Properties {
            capabilities,
            max_packet: usize::MAX,
            max_transfer: if uses_rma { usize::MAX } else { LONGEST_PIECE },
            transfer_threshold,
        }
    }

    fn send(&mut self, pe: usize, packet: Buffer, flags: SendFlags) -> Option<Buffer> {
        let (ucp, _scope) = (self.worker.ucp, CALLER.enter());
        let connection = self.connection(pe).map(|connection| connection.raw);
        if self.connections[pe].is_none() && CALLER.has_shortage() {
            self.backlog.push((pe, packet, flags));
            return None;
        }
        let (start, len) = (packet.packet().as_ptr().cast(), packet.packet().len());
        let operation = self.operation(pe, Purpose::Packet(packet));
        match connection {
            // SAFETY: the connection is open, and the operation keeps the buffer, whose bytes never move.
            Ok(raw) => unsafe {
                let send = |how: &_| ucp.ucp_am_send_nbx(raw, PACKET, null(), 0, start, len, how);
                operation.request(UCP_AM_SEND_FLAG_EAGER, null_mut(), send);
                if flags.contains(SendFlags::CONFIRM) {
                    operation.request(0, null_mut(), |how| ucp.ucp_ep_flush_nbx(raw, how));
                }
            },
            Err(status) => operation.fail(status),
        }
        operation.take_if_sent()
    }

    unsafe fn start(&mut self, pe: usize, transfer: Transfer<'_>, token: Token) -> bool {
        let (ucp, _scope) = (self.worker.ucp, CALLER.enter());
        let (start, len, remote) = match transfer {
            Transfer::Write(data, remote) => (data.as_ptr().cast_mut(), data.len(), remote),
            Transfer::Read(window, remote) => (window.as_ptr(), window.len(), remote),
            Transfer::Send(data, tag) => {
                // SAFETY: the caller's promise.
                unsafe { self.send_piece(pe, data, tag, token) };
                return true;
            }
            Transfer::Receive(window, tag) => {
                // SAFETY: the caller's promise. The window is forgotten when its event is made.
                let window = unsafe { Window::from_raw(window.as_ptr(), window.len()) };
                let done = self.inbox.matching.borrow_mut().receive(pe, tag, window, token);
                self.inbox.events.borrow_mut().extend(done);
                return true;
            }
            Transfer::Atomic(..) => unreachable!("it has no atomics"),
        };
        let whole = self.exposed.iter().find(|(range, _)| range.contains(&start.addr()));
        // UCX would register the memory itself, but would take a failure for one of the connection.
        // SAFETY: the memory is valid until the operation is over, which drops the region.
        let register = || unsafe { self.worker.register(Window::from_raw(start, len)) };
        let Ok(own) = whole.is_none().then(register).transpose() else {
            return false;
        };
        let region = own.as_ref().or(whole.map(|(_, region)| region));
        let region = region.map_or(null_mut(), |region| region.handle);
        let operation = self.operation(pe, Purpose::Transfer(token, own));
        // SAFETY: the caller vouches for the local memory, and the protocol has checked the bounds of the remote.
        unsafe {
            match (self.resolve(pe, remote), transfer) {
                (Err(status), _) => operation.fail(status),
                (Ok((raw, address, key)), Transfer::Read(..)) => {
                    operation.request(0, region, |how| {
                        ucp.ucp_get_nbx(raw, start.cast(), len, address, key, how)
                    });
                }
                (Ok((raw, address, key)), _) => {
                    operation.request(0, region, |how| {
                        ucp.ucp_put_nbx(raw, start.cast(), len, address, key, how)
                    });
                    // A put is complete once its source may be reused. Only a flush says that the target has it.
                    operation.request(0, null_mut(), |how| ucp.ucp_ep_flush_nbx(raw, how));
                }
            }
        }
        true
    }

    fn poll(&mut self, pool: &mut BufferPool, events: &mut Vec<Event>) {
        let _scope = CALLER.enter();
        self.inbox.pool.set(Some(pool.into()));
        // SAFETY: the worker is open.
        self.is_drained = unsafe { self.worker.ucp.ucp_worker_progress(self.worker.raw) } == 0;
        self.inbox.pool.set(None);
        let has_failed = |pe: usize| {
            self.job.uses_rma
                && self.connections[pe].as_ref().is_some_and(|it| it.target.has_failed.get())
        };
        events.extend(self.inbox.events.borrow_mut().drain(..).map(|event| match event {
            // When a connection ends, UCX completes its flushes as if the puts had arrived (`ucp_ep_reqs_purge`).
            Event::Done(pe, token, Ok(_)) if has_failed(pe) => {
                Event::Done(pe, token, Err(PeState::Dead.error(pe)))
            }
            event => event,
        }));
    }

    fn tick(&mut self, events: &mut Vec<Event>) {
        events.extend(CALLER.take_shortage().then_some(Event::OutOfDescriptors));
        for (pe, packet, flags) in take(&mut self.backlog) {
            events.extend(self.send(pe, packet, flags).map(|sent| Event::Sent(pe, sent)));
        }
    }

    fn cancel(&mut self, pe: usize) {
        let _scope = CALLER.enter();
        self.close(pe);
        self.inbox.matching.borrow_mut().cancel(pe, &mut self.inbox.events.borrow_mut());
        let unsent = self.backlog.extract_if(.., |(to, ..)| *to == pe);
        self.inbox.events.borrow_mut().extend(unsent.map(|(_, packet, _)| Event::Sent(pe, packet)));
    }

    /// Work that was started after the descriptor was armed need not make it readable.
    fn has_backlog(&self) -> bool {
        self.inbox.pending.get() > 0 || !self.inbox.events.borrow().is_empty()
    }

    fn descriptor(&self) -> Option<BorrowedFd<'_>> {
        // SAFETY: it is open as long as the worker.
        Some(unsafe { BorrowedFd::borrow_raw(self.descriptor) })
    }

    fn may_sleep(&mut self) -> bool {
        let _scope = CALLER.enter();
        // SAFETY: the worker is open.
        self.is_drained
            && unsafe { self.worker.ucp.ucp_worker_arm(self.worker.raw) } != UCS_ERR_BUSY
    }

    unsafe fn expose(&mut self, memory: Window<'_>) -> Result<Vec<u8>> {
        let (start, _scope) = (memory.as_ptr().addr(), CALLER.enter());
        let reason = "the NIC would not register more memory; see `ulimit -l`";
        let refused = |status: ucs_status_t| {
            Error::new(ErrorKind::OutOfMemory, reason).with_code(status.into())
        };
        // SAFETY: the caller's promise, and the region is dropped before the worker.
        let region = unsafe { self.worker.register(memory) }.map_err(refused)?;
        let mut key = (start as u64).to_le_bytes().to_vec();
        region.pack(&mut key).map_err(refused)?;
        self.exposed.push((start..start + memory.len(), region));
        Ok(key)
    }

    fn opener(&self) -> Opener {
        let (ucp, job) = (self.worker.ucp, self.job.clone());
        Box::new(move || {
            let worker = Worker::open(ucp, &job.devices, job.addresses.len()).ok()?;
            Some(Box::new(Self::new(worker, job.clone()).ok()?))
        })
    }
}

impl Drop for UcxEndpoint {
    fn drop(&mut self) {
        let (ucp, _scope, start) = (self.worker.ucp, CALLER.enter(), Instant::now());
        // Closing the last connection would abort, as `new` explains. Over TCP, a worker that is never polled again touches no memory.
        if !self.has_rdma && std::fs::File::open("/").is_err() {
            (self.worker.raw, self.worker.context) = (null_mut(), null_mut());
            return std::mem::forget((self.inbox.clone(), take(&mut self.connections)));
        }
        (0..self.connections.len()).for_each(|pe| self.close(pe));
        // SAFETY: the worker is open. `ucp.h` wants a key destroyed after its requests and before its connection, which a forced close
        // makes impossible. In UCX's source a key refers only to the worker, so the keys go last.
        unsafe {
            while self.inbox.pending.get() > 0 && start.elapsed() < CLOSING_TIME {
                ucp.ucp_worker_progress(self.worker.raw);
            }
            for connection in self.connections.iter().flatten() {
                connection.keys.iter().for_each(|&(_, key)| ucp.ucp_rkey_destroy(key));
            }
        }
        // A request that is left may still refer to a region.
        self.worker.destroy();
    }
}

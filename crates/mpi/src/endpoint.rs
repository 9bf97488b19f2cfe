//! MPI's sends and receives as an [`Endpoint`].
//!
//! MPI cannot withdraw a send, nor a receive that has been matched. If its peer has gone, it may still touch the memory at any later
//! time. So MPI is given only memory that this endpoint can keep for ever: its own buffers, and the segments.

use crate::Mpi;
use crate::abi::{Handle, Status};
use crate::lifetime::lock;
use crate::requests::Requests;
use isomem_core::{Bytes, Error, ErrorKind, PeState, Segment, Window};
use isomem_net::{
    Buffer, BufferPool, Capabilities, Endpoint, Event, Host, Opener, Properties, SendFlags, Tag,
    Token, Transfer,
};
use std::ffi::c_int;
use std::fmt;
use std::mem::{replace, take};
use std::os::fd::BorrowedFd;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

/// Each endpoint receives on this many tags of its own: one for packets, and one for each [`Tag`].
pub const TAGS: c_int = 3;

/// How many receives are kept posted. MPI keeps a packet that finds none.
const RECEIVES: usize = 4;

/// A piece that is copied stays in the CPU's cache, and the copy of one overlaps the sending of another.
const LONGEST_PIECE: usize = 1 << 20;
/// How many buffers for such pieces are kept for later.
const SPARE_COPIES: usize = 4;

/// How long closing waits for MPI to end its requests.
const CLOSING_TIME: Duration = Duration::from_millis(100);

enum Operation {
    Receive(Buffer),
    Send(usize, Buffer),
    Piece(Piece),
    /// Work for a PE that has gone, which has been reported as over. It keeps the memory.
    Abandoned {
        _work: Option<Box<Operation>>,
    },
}

/// This PE's half of a transfer.
struct Piece {
    pe: usize,
    token: Token,
    is_receive: bool,
    /// What MPI has in place of memory that is only lent.
    copy: Option<Vec<u8>>,
    /// Where the copy of a get goes.
    destination: Option<Window<'static>>,
    _host: Arc<dyn Host>,
}

/// The part of an endpoint that calls MPI. It is dropped early if MPI is finalized first.
pub struct Channel {
    mpi: &'static Mpi,
    communicator: Handle,
    pe: usize,
    /// By PE, the first of its tags.
    first_tags: Vec<c_int>,
    host: Arc<dyn Host>,
    requests: Requests<Operation>,
    receives: usize,
    /// How many requests have been abandoned and are not over.
    abandoned: usize,
    /// The PEs whose work the next poll abandons.
    gone: Vec<usize>,
    spare_copies: Vec<Vec<u8>>,
}

// SAFETY: MPI runs at `MPI_THREAD_MULTIPLE`, and any thread may use the memory that has been lent.
unsafe impl Send for Channel {}

impl Channel {
    pub fn new(
        mpi: &'static Mpi,
        communicator: Handle,
        pe: usize,
        first_tags: Vec<c_int>,
        host: Arc<dyn Host>,
    ) -> Self {
        let (gone, spare_copies) = Default::default();
        Self {
            mpi,
            communicator,
            pe,
            first_tags,
            host,
            requests: Requests::new(mpi),
            receives: 0,
            abandoned: 0,
            gone,
            spare_copies,
        }
    }

    /// Sends `memory` to `peer`, or receives it from there or from anyone. It gives `operation` back if MPI refuses.
    ///
    /// # Safety
    /// `operation` keeps the memory.
    unsafe fn post(
        &mut self,
        (is_receive, peer, tag): (bool, Option<usize>, c_int),
        memory: Bytes<'_>,
        operation: Operation,
    ) -> Result<(), (Operation, c_int)> {
        let Mpi { functions, abi, .. } = self.mpi;
        let tag = tag + self.first_tags[peer.filter(|_| !is_receive).unwrap_or(self.pe)];
        let (rank, len, mut request) =
            (peer.map_or(abi.any_source, |pe| pe as c_int), memory.len() as c_int, 0);
        // SAFETY: the caller's promise.
        unsafe {
            let code = if is_receive {
                (functions.MPI_Irecv)(
                    memory.as_ptr().cast_mut(),
                    len,
                    abi.byte,
                    rank,
                    tag,
                    self.communicator,
                    &mut request,
                )
            } else {
                (functions.MPI_Isend)(
                    memory.as_ptr(),
                    len,
                    abi.byte,
                    rank,
                    tag,
                    self.communicator,
                    &mut request,
                )
            };
            if code != 0 {
                return Err((operation, code));
            }
            self.requests.push(request, operation);
        }
        Ok(())
    }

    fn post_receives(&mut self, pool: &mut BufferPool) {
        while self.receives < RECEIVES {
            let mut buffer = pool.take();
            // SAFETY: a buffer's bytes never move.
            let posted = unsafe {
                let room = buffer.room();
                self.post(
                    (true, None, 0),
                    Bytes::from_raw(room.as_mut_ptr(), room.len()),
                    Operation::Receive(buffer),
                )
            };
            if let Err((Operation::Receive(buffer), _)) = posted {
                return pool.give_back(buffer);
            }
            self.receives += 1;
        }
    }

    /// # Safety
    /// As for [`Endpoint::start`].
    unsafe fn start(
        &mut self,
        pe: usize,
        transfer: Transfer<'_>,
        token: Token,
    ) -> Result<(), (Operation, c_int)> {
        let (is_receive, mut memory, tag) = match transfer {
            Transfer::Send(data, tag) => (false, data, tag),
            Transfer::Receive(window, tag) => (true, window.bytes(), tag),
            _ => unreachable!("an endpoint without RMA only sends and receives"),
        };
        let is_in = |heap: Window<'_>| {
            heap.part(
                memory.as_ptr().addr().wrapping_sub(heap.as_ptr().addr()) as u64,
                memory.len() as u64,
            )
            .is_ok()
        };
        // The destination of a get may be in a segment and yet be the caller's alone, so MPI must never write there.
        let is_in_place = is_receive == (tag == Tag::Put)
            || (!is_receive
                && Segment::HEAPS.iter().filter_map(|&heap| self.host.local(heap)).any(is_in));
        let mut piece = Piece {
            pe,
            token,
            is_receive,
            copy: None,
            destination: None,
            _host: self.host.clone(),
        };
        // SAFETY: the caller's promise. The piece keeps its copy, whose bytes do not move, and the host.
        unsafe {
            if !is_in_place {
                let copy = piece
                    .copy
                    .insert(self.spare_copies.pop().unwrap_or_else(|| vec![0; LONGEST_PIECE]));
                let room = Window::of(&mut copy[..memory.len()]);
                if is_receive {
                    piece.destination =
                        Some(Window::from_raw(memory.as_ptr().cast_mut(), memory.len()));
                } else {
                    room.write(memory);
                }
                memory = Bytes::from_raw(room.as_ptr(), room.len());
            }
            self.post((is_receive, Some(pe), 1 + tag as c_int), memory, Operation::Piece(piece))
        }
    }

    fn poll(&mut self, pool: &mut BufferPool, events: &mut Vec<Event>) {
        // Receives are posted again only now, so that this does not delay the answer in a round trip.
        self.post_receives(pool);
        for pe in take(&mut self.gone) {
            self.abandon(pe, pool, events);
        }
        let Mpi { functions, abi, .. } = self.mpi;
        self.requests.test(|operation, outcome: Result<&Status, c_int>| match operation {
            Operation::Receive(mut buffer) => {
                let mut len = 0;
                // SAFETY: the status is that of a receive.
                let _ = outcome
                    .map(|status| unsafe { (functions.MPI_Get_count)(status, abi.byte, &mut len) });
                buffer.set_len(len as usize);
                self.receives -= 1;
                events.push(Event::Received(buffer));
            }
            Operation::Abandoned { .. } => self.abandoned -= 1,
            operation => {
                let copy = end(operation, outcome.err(), events);
                self.spare_copies.extend(copy.filter(|_| self.spare_copies.len() < SPARE_COPIES));
            }
        });
    }

    fn abandon(&mut self, gone: usize, pool: &mut BufferPool, events: &mut Vec<Event>) {
        self.requests.cancel(|operation| {
            let is_receive = match *operation {
                // MPI keeps the packet's own buffer, so the protocol gets another.
                Operation::Send(pe, _) if pe == gone => {
                    events.push(Event::Sent(pe, pool.take()));
                    false
                }
                Operation::Piece(Piece { pe, token, is_receive, .. }) if pe == gone => {
                    events.push(Event::Done(pe, token, Err(PeState::Dead.error(pe))));
                    is_receive
                }
                _ => return false,
            };
            let work = replace(operation, Operation::Abandoned { _work: None });
            *operation = Operation::Abandoned { _work: Some(Box::new(work)) };
            self.abandoned += 1;
            is_receive
        });
    }
}

/// Reports a send or a piece that is over, with MPI's `error` if it has failed. It returns the buffer of a copy.
fn end(operation: Operation, error: Option<c_int>, events: &mut Vec<Event>) -> Option<Vec<u8>> {
    match operation {
        Operation::Send(pe, buffer) => {
            events.extend(error.map(|_| Event::Broken(pe)));
            events.push(Event::Sent(pe, buffer));
            None
        }
        Operation::Piece(Piece { pe, token, copy, destination, .. }) => {
            if let (Some(copy), Some(destination), None) = (&copy, destination, error) {
                destination.write(Bytes::of(&copy[..destination.len()]));
            }
            events.extend(error.map(|_| Event::Broken(pe)));
            events.push(Event::Done(
                pe,
                token,
                error.map_or(Ok(0), |code| Err(PeState::Dead.error(pe).with_code(code))),
            ));
            copy
        }
        Operation::Receive(_) | Operation::Abandoned { .. } => None,
    }
}

impl Drop for Channel {
    fn drop(&mut self) {
        self.requests.cancel(|operation| {
            matches!(
                operation,
                Operation::Receive(_) | Operation::Piece(Piece { is_receive: true, .. })
            )
        });
        let start = Instant::now();
        while self.requests.len() > self.abandoned && start.elapsed() < CLOSING_TIME {
            self.requests.test(|operation, _| {
                self.abandoned -= usize::from(matches!(operation, Operation::Abandoned { .. }))
            });
        }
    }
}

pub struct MpiEndpoint {
    pub mpi: &'static Mpi,
    pub channel: Arc<Mutex<Option<Channel>>>,
    /// Events that wait for the next poll.
    pub events: Vec<Event>,
    /// Whether any send or piece is not over.
    pub is_busy: bool,
}

impl Drop for MpiEndpoint {
    /// The channel closes under its lock, so that MPI cannot be finalized meanwhile.
    fn drop(&mut self) {
        *lock(&self.channel) = None;
    }
}

impl fmt::Display for MpiEndpoint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "MPI ({})", self.mpi.version)
    }
}

// SAFETY: memory that is only lent is copied, and never touched once its piece has been reported or the channel dropped. A piece
// in a segment keeps the host. The protocol has checked the bounds of what peers ask for.
unsafe impl Endpoint for MpiEndpoint {
    fn properties(&self) -> Properties {
        // A short packet may end before a longer one that was matched first, so they are not ordered.
        let capabilities = Capabilities::empty();
        Properties {
            capabilities,
            max_packet: usize::MAX,
            max_transfer: LONGEST_PIECE,
            transfer_threshold: usize::MAX,
        }
    }

    /// MPI delivers a packet whether or not this endpoint closes, so none needs confirming.
    fn send(&mut self, pe: usize, packet: Buffer, _: SendFlags) -> Option<Buffer> {
        self.is_busy = true;
        let Some(channel) = &mut *lock(&self.channel) else { return Some(packet) };
        // SAFETY: a buffer's bytes never move.
        let posted = unsafe {
            let bytes = Bytes::from_raw(packet.packet().as_ptr(), packet.packet().len());
            channel.post((false, Some(pe), 0), bytes, Operation::Send(pe, packet))
        };
        if let Err((operation, code)) = posted {
            end(operation, Some(code), &mut self.events);
        }
        None
    }

    unsafe fn start(&mut self, pe: usize, transfer: Transfer<'_>, token: Token) -> bool {
        self.is_busy = true;
        // SAFETY: the caller's promise.
        let posted = lock(&self.channel)
            .as_mut()
            .map(|channel| unsafe { channel.start(pe, transfer, token) });
        if let Some(Err((operation, code))) = posted {
            end(operation, Some(code), &mut self.events);
        }
        true
    }

    fn poll(&mut self, pool: &mut BufferPool, events: &mut Vec<Event>) {
        let Some(channel) = &mut *lock(&self.channel) else {
            return events.push(Event::Unusable(FINALIZED));
        };
        events.append(&mut self.events);
        channel.poll(pool, events);
        self.is_busy = channel.requests.len() > channel.receives + channel.abandoned;
    }

    fn cancel(&mut self, pe: usize) {
        if let Some(channel) = &mut *lock(&self.channel) {
            channel.gone.push(pe);
        }
    }

    fn note_failure(&mut self) {
        self.mpi.has_lost_a_rank.store(true, SeqCst);
    }

    fn has_backlog(&self) -> bool {
        self.is_busy
    }

    fn descriptor(&self) -> Option<BorrowedFd<'_>> {
        None
    }

    /// A second endpoint would need MPI's own locks, which the interrupted call may hold.
    fn opener(&self) -> Opener {
        Box::new(|| None)
    }
}

const FINALIZED: Error =
    Error::new(ErrorKind::Unsupported, "the program has finalized MPI, which this world needs");

//! The seam between the protocol and a kind of network. Only the protocol calls an endpoint.

use crate::{Buffer, BufferPool, Token};
use isomem_core::{Bytes, Error, Result, Update, Window};
use std::fmt::Display;
use std::os::fd::BorrowedFd;

bitflags::bitflags! {
    /// What an endpoint does beyond moving packets.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Capabilities: u8 {
        /// Packets from one PE to another arrive in order. Without it, the protocol keeps early ones and sorts them.
        const ORDERED = 1 << 0;
        /// Large transfers are `Write` and `Read`. Without it, they are `Send` and `Receive`.
        const RMA = 1 << 1;
        /// It takes `Atomic` transfers. It needs `RMA`.
        const ATOMICS = 1 << 2;
        /// Its descriptor becomes readable when a packet arrives. Without it, an idle PE polls every millisecond.
        const WAKES_ON_ARRIVAL = 1 << 3;
        /// Exposed pages are pinned, so freed memory is zeroed in place and never given back.
        const PINS_MEMORY = 1 << 4;
        /// PEs of the same process use its memory, so it stays open after its PE has left, until the network is dropped.
        const SHARED_WITH_PEERS = 1 << 5;
        /// A `Send` keeps its place among the packets: its `Receive` is done before later ones arrive. So a large put needs no
        /// confirmation of its own. It needs `ORDERED`, and no `RMA`.
        const STREAM = 1 << 6;
    }

    /// How a packet is to be sent.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct SendFlags: u8 {
        /// The endpoint keeps the buffer until the packet is sure to arrive even if this endpoint closes.
        const CONFIRM = 1 << 0;
        /// A transfer to the same PE starts next, and the packet may wait to leave with that.
        const MORE = 1 << 1;
    }
}

/// What the protocol must know of an endpoint. It never changes.
#[derive(Clone, Copy, Debug)]
pub struct Properties {
    /// Every PE has the same `RMA`, `ATOMICS` and `STREAM`.
    pub capabilities: Capabilities,
    /// The longest packet. It is the same on every PE, and at least [`MIN_PACKET`](crate::MIN_PACKET).
    pub max_packet: usize,
    /// The longest transfer.
    pub max_transfer: usize,
    /// Data of more bytes than this moves faster as a transfer, even if it fits a packet.
    pub transfer_threshold: usize,
}

/// A place in a peer's memory.
#[derive(Clone, Copy, Debug)]
pub struct Remote<'a> {
    /// What [`Endpoint::expose`] returned there.
    pub key: &'a [u8],
    /// From the start of the exposed memory.
    pub offset: u64,
}

/// Data that moves straight to its final place. It has no order with packets or other transfers.
#[derive(Clone, Copy)]
pub enum Transfer<'a> {
    /// It is done when the data is in the peer's memory.
    Write(Bytes<'a>, Remote<'a>),
    /// It is done when the window is full.
    Read(Window<'a>, Remote<'a>),
    /// It is done when the previous value has come back.
    Atomic(Update, Remote<'a>),
    /// It is done when the data may be reused.
    ///
    /// The nth `Send` with a tag fills the peer's nth `Receive` with that tag, which has the same length. The peer
    /// starts that no later than when it has handled the packets that were sent before. So an endpoint on a byte
    /// stream may stop reading the stream until then.
    Send(Bytes<'a>, Tag),
    /// It is done when the window is full.
    Receive(Window<'a>, Tag),
}

/// The kind of op that a `Send` and its `Receive` belong to. The two kinds have no order between them, since opposite sides begin them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tag {
    /// The sender's op, so the `Receive` is into a segment.
    Put,
    /// The receiver's op, so the `Send` is out of a segment.
    Get,
}

/// What an endpoint tells the protocol. The numbers are PEs.
pub enum Event {
    /// A packet has arrived, in a buffer of the pool. The protocol checks whom it is from.
    Received(Buffer),
    /// The endpoint is done with a packet, which has left or been lost.
    Sent(usize, Buffer),
    /// A transfer has ended. An atomic gives the previous value's bits, and the others give 0.
    Done(usize, Token, Result<u64>),
    /// A connection has closed or failed, so packets may have been lost. What did arrive may still be reported.
    Broken(usize),
    /// A [probe](Endpoint::probe) has shown that the peer's endpoint is no more.
    Ended(usize),
    /// No descriptor was left for some connection. The endpoint keeps trying, and says this on each tick until it has one.
    OutOfDescriptors,
    /// The endpoint can do nothing more, and no other event follows. The protocol drops it, and fails every op with this error.
    Unusable(Error),
}

/// Opens an endpoint, or fails for now.
pub type Opener = Box<dyn FnMut() -> Option<Box<dyn Endpoint>> + Send>;

/// Moves packets and transfers between this PE and the others. It displays as its name in messages.
///
/// One thread at a time calls it, and no method waits. It never refuses work, but queues what cannot start now: the
/// protocol bounds that. Every packet arrives once and whole, unless the connection breaks. The protocol sends packets
/// only to other PEs, except with `ATOMICS`. Each starts with the 16 bytes of the job's [secret](crate::Member::secret).
/// An endpoint whose connections prove that in another way may leave it out, and put it back on arrival.
///
/// # Safety
/// It writes only to exposed memory as peers ask, and to the windows of transfers. It no longer touches a transfer's
/// memory once it has reported that `Done`, nor any memory once it is dropped. The one exception is a library that cannot
/// withdraw a transfer to a PE that has gone: that may go on in a segment, whose [`Host`](crate::Host) the endpoint then never drops.
pub unsafe trait Endpoint: Display + Send {
    /// What it can do.
    fn properties(&self) -> Properties;

    /// Sends `packet`, and gives its buffer back either now or in [`Event::Sent`]. The pool frees no buffer while the
    /// endpoint lives.
    fn send(&mut self, pe: usize, packet: Buffer, flags: SendFlags) -> Option<Buffer>;

    /// Starts `transfer`. One [`Event::Done`] with `token` follows.
    ///
    /// It returns false, and starts nothing, if it cannot register the local memory of a `Write` or a `Read`. The protocol then
    /// copies the data through buffers of the pool. Local memory never spans two of the ranges that were [exposed](Self::expose).
    ///
    /// # Safety
    /// The local memory stays valid until then, or until the endpoint is dropped.
    unsafe fn start(&mut self, pe: usize, transfer: Transfer<'_>, token: Token) -> bool;

    /// Is called before a transfer uses a buffer of the pool, which may therefore stay registered.
    fn keep_registered(&mut self, _buffer: &mut Buffer) {}

    /// Does the work that is waiting, or a bounded part of it, and adds what has happened to `events`.
    fn poll(&mut self, pool: &mut BufferPool, events: &mut Vec<Event>);

    /// Is called ten times a second while the PE runs.
    fn tick(&mut self, _events: &mut Vec<Event>) {}

    /// Gives up the packets and transfers to `pe`, which has gone, as far as it can. Their events follow. If a
    /// transfer is not done a second later, the protocol drops the endpoint.
    fn cancel(&mut self, pe: usize);

    /// Tries to prove that `pe`, whose connection has broken, is dead and not just cut off. [`Event::Ended`] follows if it can.
    fn probe(&mut self, _pe: usize) {}

    /// Is called when a PE has failed or died, and so will take no part in any collective clean-up of the endpoint's library.
    fn note_failure(&mut self) {}

    /// Whether it has work that needs a poll soon, and that will not make its descriptor readable.
    fn has_backlog(&self) -> bool;

    /// What becomes readable when there is work, if it has such a thing.
    fn descriptor(&self) -> Option<BorrowedFd<'_>>;

    /// Arms the descriptor before a sleep. It returns false if there is work already.
    fn may_sleep(&mut self) -> bool {
        true
    }

    /// With `RMA`, lets peers reach `memory`, and returns a key of at most 4,000 bytes with which they do.
    ///
    /// # Safety
    /// The memory stays mapped until the endpoint is dropped, and may be written at any time.
    unsafe fn expose(&mut self, _memory: Window<'_>) -> Result<Vec<u8>> {
        Ok(Vec::new())
    }

    /// Whether it has an atomic with exactly the meaning of `update`.
    fn has_atomic(&self, _update: Update) -> bool {
        false
    }

    /// A way to open a second endpoint, whose packets arrive at the other PEs' first ones.
    ///
    /// It carries heartbeats while a signal handler has interrupted a call to this endpoint, so the two share no lock.
    fn opener(&self) -> Opener;
}

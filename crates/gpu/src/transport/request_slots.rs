//! Messages between the progress threads of two PEs, through symmetric host memory.
//!
//! Each PE has, for every other, a slot for that peer's request and a slot for that peer's answer, and a flag for each. A
//! flag holds one more than the length of what has arrived. A PE has one request under way to each peer, so a
//! slot is free again before it is written.

use isomem_core::{
    Admission, Bytes, Completion, ContextId, Error, ErrorKind, Location, Op, Result, Signal,
    Transport, Window,
};
use std::task::Poll;

#[derive(Clone, Copy)]
pub(super) enum Kind {
    Request = 0,
    Answer = 1,
}

fn slot_len(pes: usize) -> usize {
    ((16 << 20) / pes).clamp(16 << 10, 1 << 20) / 64 * 64
}

/// How many bytes of symmetric memory the request slots take in a job of `pes`.
pub fn request_slots_len(pes: usize) -> usize {
    2 * pes * (8 + slot_len(pes))
}

pub(super) struct RequestSlots<'a> {
    transport: &'a dyn Transport,
    start: Location,
    memory: Window<'a>,
    pes: usize,
}

impl<'a> RequestSlots<'a> {
    pub(super) fn new(transport: &'a dyn Transport, start: Location) -> Option<Self> {
        let pes = transport.size();
        let memory = transport
            .local(start.segment)?
            .part(start.offset, request_slots_len(pes) as u64)
            .ok()?;
        Some(Self { transport, start, memory, pes })
    }

    /// The longest message.
    pub(super) fn capacity(&self) -> usize {
        slot_len(self.pes)
    }

    /// The offsets of the flag and the slot for a message from `pe`.
    fn locations(&self, kind: Kind, pe: usize) -> (usize, usize) {
        let index = kind as usize * self.pes + pe;
        (8 * index, 16 * self.pes + index * self.capacity())
    }

    /// Blocks until `message` may be reused. The target's progress thread takes no part in that.
    pub(super) fn send(&self, kind: Kind, pe: usize, message: &[u8]) -> Result<()> {
        let (flag, slot) = self.locations(kind, self.transport.pe());
        let op = Op::PutSignal {
            to: self.start.plus(slot),
            data: Bytes::of(message),
            word: self.start.plus(flag),
            signal: Signal::Set(message.len() as u64 + 1),
        };
        let completion = Completion::default();
        completion.begin();
        // SAFETY: the op is counted, and once it is accepted this returns only when it has been finished.
        while unsafe {
            self.transport.start(ContextId::LIBRARY, pe, &op, Window::EMPTY, &completion)?
        } == Admission::Busy
        {
            self.check(pe)?;
            self.idle();
        }
        loop {
            match completion.poll() {
                Poll::Ready(outcome) => return outcome,
                Poll::Pending => self.idle(),
            }
        }
    }

    /// Moves the message from `pe` into `message`, if one has arrived.
    pub(super) fn receive(&self, kind: Kind, pe: usize, message: &mut Vec<u8>) -> bool {
        let (flag, slot) = self.locations(kind, pe);
        let Some(len) = self.memory.load(flag as u64).ok().and_then(|word| word.checked_sub(1))
        else {
            return false;
        };
        message.resize((len as usize).min(self.capacity()), 0);
        let arrived = self.memory.slice(slot..slot + message.len());
        Window::of(message).write(arrived.bytes());
        self.memory.store(flag as u64, 0).is_ok()
    }

    /// An error if `pe` no longer answers.
    pub(super) fn check(&self, pe: usize) -> Result<()> {
        if !self.transport.state(self.transport.pe()).is_present() {
            return Err(Error::new(ErrorKind::PeerLeft, "this PE has left the job"));
        }
        self.transport.gone(pe).map_or(Ok(()), Err)
    }

    fn idle(&self) {
        if !self.transport.progress() {
            std::thread::yield_now();
        }
    }
}

//! The shaders' copy of the command ring, which a channel's thread keeps in step with the proxy's.
//!
//! Vulkan shows a host write only to a later submission, and a device write only to a host that has waited for a
//! barrier. A shader and a proxy that polled the same words could each see the other's flag before its data. So
//! commands are passed on after a submission has ended, and replies before the next one begins. The staging memory
//! needs no copy, because a command and its reply hand each range of it from one side to the other.
//!
//! This is also where non-blocking transfers are completed, since no invocation waits for their replies.

use crate::ProxyLink;
use crate::layout::vulkan::RING_SLOTS;
use isomem_core::encoding::Opcode;
use isomem_core::ring::layout::{
    CELL_BITS, CELL_WORDS, CONSUMED_WORD, DEVICE_VERSION_WORD, FIRST_WORD, HEADER_WORDS,
    SLOT_WORDS, STATE_WORD,
};
use isomem_core::ring::{Control, NO_REPLY, Slot};
use std::sync::Arc;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

/// A reply's status if the command worked.
const OK: u32 = 0;

/// The bytes of a non-blocking get, which the device is to copy from the staging memory.
#[derive(Clone, Copy)]
pub(super) struct Delivery {
    /// A device address.
    pub(super) to: u64,
    /// An offset in the staging memory.
    pub(super) from: u32,
    pub(super) len: u64,
}

/// A command whose reply the shaders have not been shown.
struct Pending {
    reply: u32,
    kind: Kind,
}

#[derive(Clone, Copy)]
enum Kind {
    Blocking,
    Quiet,
    NonBlocking(Option<Delivery>),
}

pub(super) struct RingMirror {
    link: Arc<ProxyLink>,
    /// The number of the first command that has not been passed on.
    next: u32,
    /// In the order of the commands.
    pending: Vec<Pending>,
    /// The value and the status of a non-blocking transfer that failed, and whether a quiet has got them. The
    /// transfer may be any invocation's, so every quiet gets them until the channel's `finish`.
    lost: Option<([u32; 3], bool)>,
}

impl RingMirror {
    /// The proxy has set its ring up, and no shader has run yet.
    pub(super) fn new(link: Arc<ProxyLink>) -> Self {
        let [ring, mirror] = link.rings();
        ring.iter().zip(mirror).for_each(|(from, to)| copy(from, to));
        let next = ring[FIRST_WORD].load(Relaxed);
        Self { link, next, pending: Vec::new(), lost: None }
    }

    /// Passes on what shaders have posted. No submission may be under way.
    pub(super) fn publish_commands(&mut self) {
        let ([ring, mirror], first) = (self.link.rings(), self.next);
        copy(&mirror[DEVICE_VERSION_WORD], &ring[DEVICE_VERSION_WORD]);
        loop {
            let start = HEADER_WORDS + (self.next % RING_SLOTS) as usize * SLOT_WORDS;
            let words: [u32; SLOT_WORDS] = std::array::from_fn(|n| mirror[start + n].load(Relaxed));
            let slot: Slot = zerocopy::transmute!(words);
            if slot.sequence.get() != self.next.wrapping_add(1) {
                break;
            }
            // The shader saw that the proxy had freed the slot. The last word is the one that the proxy polls.
            ring[start..].iter().zip(words).for_each(|(to, word)| to.store(word, Release));
            if slot.reply.get() != NO_REPLY {
                self.pending.push(Pending { reply: slot.reply.get(), kind: Kind::of(&slot) });
            }
            self.next = self.next.wrapping_add(1);
        }
        if self.next != first {
            self.link.wake();
        }
    }

    /// Shows shaders what the proxy has written. The next submission must begin with the deliveries.
    pub(super) fn collect_replies(&mut self) -> Vec<Delivery> {
        let [ring, mirror] = self.link.rings();
        [STATE_WORD, CONSUMED_WORD].into_iter().for_each(|word| copy(&ring[word], &mirror[word]));
        let (mut deliveries, mut holds_quiets) = (Vec::new(), false);
        self.pending.retain(|pending| {
            let Some(mut answer) = pending.answer(ring) else {
                holds_quiets |= matches!(pending.kind, Kind::NonBlocking(_));
                return true;
            };
            match pending.kind {
                Kind::Blocking => {}
                Kind::Quiet if holds_quiets => return true,
                Kind::Quiet => {
                    if let Some((failure, is_reported)) = &mut self.lost {
                        (answer, *is_reported) = (*failure, true);
                    }
                }
                Kind::NonBlocking(delivery) if answer[2] == OK => deliveries.extend(delivery),
                Kind::NonBlocking(_) => _ = self.lost.get_or_insert((answer, false)),
            }
            let words = answer.into_iter().chain([pending.reply]);
            pending.cell(mirror).iter().zip(words).for_each(|(to, word)| to.store(word, Relaxed));
            false
        });
        deliveries
    }

    /// Whether an invocation waits for a reply.
    pub(super) fn awaits_reply(&self) -> bool {
        self.pending.iter().any(|pending| !matches!(pending.kind, Kind::NonBlocking(_)))
    }

    /// Whether a reply has come that the shaders can be shown.
    pub(super) fn has_reply(&self) -> bool {
        let mut holds_quiets = false;
        self.pending.iter().any(|pending| {
            holds_quiets |= matches!(pending.kind, Kind::NonBlocking(_));
            let is_held = holds_quiets && matches!(pending.kind, Kind::Quiet);
            !is_held && pending.answer(self.link.rings()[0]).is_some()
        })
    }

    /// Forgets the failure that `finish` reports, and the gets that a failed quiet has left, since the caller may now
    /// free their targets.
    pub(super) fn finish(&mut self) {
        self.lost.take_if(|(_, is_reported)| *is_reported);
        for pending in &mut self.pending {
            if let Kind::NonBlocking(delivery) = &mut pending.kind {
                *delivery = None;
            }
        }
    }
}

impl Kind {
    /// A non-blocking transfer has the address of its local side in `third`, which the proxy ignores.
    fn of(slot: &Slot) -> Self {
        let (opcode, local) = (slot.record.opcode, slot.third.get());
        let (from, len) = (slot.record.second.get() as u32, slot.record.first.get());
        match local {
            _ if opcode == Control::Quiet as u8 => Self::Quiet,
            1.. if opcode == Opcode::Put as u8 => Self::NonBlocking(None),
            1.. if opcode == Opcode::Get as u8 => {
                Self::NonBlocking(Some(Delivery { to: local, from, len }))
            }
            _ => Self::Blocking,
        }
    }
}

impl Pending {
    fn cell<'a>(&self, ring: &'a [AtomicU32]) -> &'a [AtomicU32] {
        let cells = &ring[HEADER_WORDS + RING_SLOTS as usize * SLOT_WORDS..];
        &cells[(self.reply % (1 << CELL_BITS)) as usize * CELL_WORDS..][..CELL_WORDS]
    }

    /// The two words of the reply's value and its status, if it has come.
    fn answer(&self, ring: &[AtomicU32]) -> Option<[u32; 3]> {
        let cell = self.cell(ring);
        let has_come = cell[CELL_WORDS - 1].load(Acquire) == self.reply;
        has_come.then(|| std::array::from_fn(|word| cell[word].load(Relaxed)))
    }
}

fn copy(from: &AtomicU32, to: &AtomicU32) {
    to.store(from.load(Acquire), Release);
}

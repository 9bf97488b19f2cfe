//! What a channel shares with its proxy: the ring, and whether a kernel that may write to the ring is queued.
//!
//! A kernel cannot wake a thread, so the channel tells the proxy when to stay awake. The proxy never asks the driver,
//! since a query from another thread would spoil a stream's capture.

use isomem_core::Transport;
use isomem_core::ring::layout::{STATE_WORD, State};
use std::any::Any;
use std::sync::Arc;
use std::sync::atomic::Ordering::{Relaxed, SeqCst};
use std::sync::atomic::{AtomicBool, AtomicU32, AtomicU64};
use std::time::{Duration, Instant};

/// What a channel knows of its queue.
#[derive(Clone, Copy)]
pub(crate) enum QueueState {
    /// All of its work has ended.
    Idle,
    /// It has work, whose end the channel may never hear of.
    Unknown,
    /// It has work, and the channel will report the end.
    Busy,
}

/// A channel's link to its proxy, from [`Channel::proxy`](crate::Channel::proxy).
pub struct ProxyLink {
    /// The host's addresses of the ring that the proxy serves, and of the words that kernels take for the ring.
    starts: [*const AtomicU32; 2],
    words: usize,
    pub(crate) owner: Arc<dyn Any + Send + Sync>,
    transport: Arc<dyn Transport + Send + Sync>,
    /// False until the first command, if the device reaches every member by itself.
    is_needed: AtomicBool,
    created: Instant,
    /// Until when the proxy stays awake, in nanoseconds since `created`.
    deadline: AtomicU64,
    /// The `deadline` that the proxy saw last.
    seen: AtomicU64,
}

// SAFETY: the pointers are to memory that `owner` keeps, which is used only as atomics.
unsafe impl Send for ProxyLink {}
// SAFETY: as above.
unsafe impl Sync for ProxyLink {}

impl ProxyLink {
    /// How long the proxy stays awake after a launch or a command, if nothing tells it that the work has ended.
    pub const LINGER: Duration = Duration::from_secs(1);

    /// # Safety
    /// `owner` keeps `len` aligned bytes mapped at both `starts`, and the host uses them only as atomics.
    pub(crate) unsafe fn new(
        (starts, len): ([*mut u8; 2], usize),
        owner: Arc<dyn Any + Send + Sync>,
        transport: Arc<dyn Transport + Send + Sync>,
        is_needed: bool,
    ) -> Self {
        Self {
            starts: starts.map(|start| start.cast_const().cast()),
            words: len / 4,
            owner,
            transport,
            is_needed: is_needed.into(),
            created: Instant::now(),
            deadline: 0.into(),
            seen: 0.into(),
        }
    }

    /// The ring that the proxy serves, and the words that kernels take for the ring.
    pub(crate) fn rings(&self) -> [&[AtomicU32]; 2] {
        // SAFETY: the promise made to `new`.
        self.starts.map(|start| unsafe { std::slice::from_raw_parts(start, self.words) })
    }

    /// Whether a kernel that has ended has ever posted a command to the ring, which has that many `slots`.
    #[cfg(feature = "cuda")]
    pub(crate) fn has_had_commands(&self, slots: u32) -> bool {
        use isomem_core::ring::layout::{CONSUMED_WORD, FIRST_WORD, HEADER_WORDS, SLOT_WORDS};
        let ring = self.rings()[0];
        let first = ring[FIRST_WORD].load(Relaxed);
        // A slot's last word is its sequence. The first slot is written again only once the proxy has consumed it.
        let sequence = &ring[HEADER_WORDS + ((first % slots) as usize + 1) * SLOT_WORDS - 1];
        sequence.load(SeqCst) == first.wrapping_add(1) || ring[CONSUMED_WORD].load(SeqCst) != first
    }

    /// Whether the proxy is in a sleep that may last for milliseconds.
    pub fn is_asleep(&self) -> bool {
        self.rings()[0][STATE_WORD].load(Relaxed) == State::Asleep as u32
    }

    /// Whether the proxy is to stay awake. It asks after each look at the ring, and last of all before it sleeps.
    ///
    /// `took_commands` says whether the ring has had any since the proxy last asked. The transport wakes the proxy
    /// when the answer turns true.
    pub fn expects_commands(&self, took_commands: bool) -> bool {
        let (now, seen) = (self.time_in(Duration::ZERO), self.seen.load(Relaxed));
        if took_commands {
            self.is_needed.store(true, SeqCst);
            // A graph's replay shows only by its commands. If the channel has reported since, it knows better.
            let later = seen.max(self.time_in(Self::LINGER));
            let _ = self.deadline.compare_exchange(seen, later, SeqCst, Relaxed);
        }
        let deadline = self.deadline.load(SeqCst);
        self.seen.store(deadline, Relaxed);
        deadline > now && self.is_needed.load(SeqCst)
    }

    pub(crate) fn report(&self, state: QueueState) {
        let deadline = match state {
            QueueState::Idle => self.time_in(Duration::ZERO),
            QueueState::Unknown => self.time_in(Self::LINGER),
            QueueState::Busy => u64::MAX,
        };
        // The proxy reads the clock and then the deadline, and this thread does the reverse. So if the proxy has found
        // the old deadline past, this thread does too.
        let (old, now) = (self.deadline.swap(deadline, SeqCst), self.time_in(Duration::ZERO));
        if old <= now && !matches!(state, QueueState::Idle) && self.is_needed.load(SeqCst) {
            self.wake();
        }
    }

    pub(crate) fn wake(&self) {
        self.transport.wake(self.transport.pe());
    }

    fn time_in(&self, delay: Duration) -> u64 {
        (self.created.elapsed() + delay).as_nanos() as u64
    }
}

impl std::fmt::Debug for ProxyLink {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("ProxyLink").field("is_asleep", &self.is_asleep()).finish_non_exhaustive()
    }
}

//! What all of one PE's teams, regions and handles share: its transport, how it submits ops, and how it waits.
//!
//! It knows diagnostics only as a [`Monitor`], and its process only by the
//! [`ProcessHooks`] that it was given.

mod background;
mod call_log;
mod cold;
mod context_ids;
mod detached;
mod exit;
mod handle;
mod handler_timer;
mod in_flight;
mod losses;
mod messaging;
mod monitor;
mod quiet;
mod registry;
mod shutdown;
mod submit;
mod task;
mod wait;
mod wait_target;

pub(crate) use background::Backlog;
pub(crate) use call_log::{CallLog, CallLogLayout, CallText, LastCall, Text};
pub(crate) use cold::out_of_line;
pub use exit::exit_once;
pub(crate) use exit::{ProcessHooks, enter_exit_hook, is_exiting_elsewhere, is_in_exit};
pub use handle::Handle;
pub(crate) use handler_timer::HandlerTimer;
pub(crate) use in_flight::{InFlight, zeroed};
pub(crate) use monitor::{Activity, Gather, Monitor, WaitGuard, WaitPolicy, WatchedWait};
pub(crate) use quiet::{EVERYTHING, LIBRARY};
pub(crate) use registry::RuntimeId;
pub(crate) use submit::{Address, BulkCount, Submission};
pub(crate) use task::{Interest, Kind};
pub use wait::interrupt_waits_if;
pub(crate) use wait::{Sleep, Wait};
pub(crate) use wait_target::{Awaited, Call, Condition, Site, TeamKey, WaitTarget, location_name};

use background::Background;
use context_ids::ContextIds;
use detached::Detached;
use isomem_core::collective::{Tuning, Vectors};
use isomem_core::process::ForkGeneration;
use isomem_core::{Segment, Transport};
use losses::Losses;
use messaging::Messaging;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, TryLockError};
use std::time::Duration;

/// A transport as a job holds it.
pub type SharedTransport = Arc<dyn Transport + Send + Sync>;

/// Tells whether one call keeps the network to itself for all of the given time. It allocates nothing.
pub(crate) type NetworkProbe = Box<dyn Fn(Duration) -> bool + Send + Sync>;

/// How often a wait looks at a word before it does anything else.
const SPINS: u32 = 200;
/// The same number for a job in which each look polls the network. Both come to about 10 µs.
const POLLS: u32 = 16;

/// What a runtime is made from, besides its transport and its diagnostics.
pub(crate) struct RuntimeConfig {
    pub(crate) tuning: Tuning,
    pub(crate) vectors: Vectors,
    pub(crate) messages: crate::messages::Layout,
    /// Whether the machine has more PEs than CPUs, so that spinning only keeps the awaited PE from running.
    pub(crate) oversubscribed: bool,
    /// How many times longer a wait sleeps, because of that.
    pub(crate) slowdown: u32,
    /// Whether ops are counted, so that none may bypass the transport.
    pub(crate) counts_ops: bool,
    /// Whether the NIC is to apply the atomics of all memory.
    pub(crate) nic_atomics: bool,
    /// Whether the monitor wants to hear of every collective and wait, at any log level.
    pub(crate) is_recorded: bool,
    /// How long a wait lasts before the monitor watches it.
    pub(crate) watch_after: Duration,
    /// Whether the job is to go on when it loses a PE.
    pub(crate) keeps_going: bool,
    /// The same on all PEs of the job, and on no other.
    pub(crate) job: u64,
    pub(crate) process: ProcessHooks,
    pub(crate) is_network_held_for: NetworkProbe,
}

pub(crate) struct Runtime {
    pub(crate) id: RuntimeId,
    pub(crate) transport: SharedTransport,
    pub(crate) config: RuntimeConfig,
    pub(crate) contexts: ContextIds,
    pub(crate) calls: CallLog,
    pub(crate) messaging: Messaging,
    pub(crate) monitor: Arc<dyn Monitor>,
    pub(crate) fork_generation: ForkGeneration,
    /// Whether some PE has no direct path.
    pub(crate) has_network: bool,
    pub(crate) inject_limit: usize,
    /// While this is zero, a quiet is only a CPU fence. It counts the network, a GPU, each detached op and each
    /// unreported error.
    slow_quiet_reasons: AtomicUsize,
    background: Background,
    detached: Detached,
    losses: Losses,
    has_left: AtomicBool,
    /// Counts what happens on this PE that could end a wait. Deadlock detection looks for it to stand still.
    epoch: AtomicU64,
    /// How many GPUs and proxies could write this PE's memory while all its threads are blocked.
    devices: AtomicUsize,
}

impl Runtime {
    pub(crate) fn new(
        transport: SharedTransport,
        mut config: RuntimeConfig,
        calls: CallLog,
        monitor: Arc<dyn Monitor>,
    ) -> Arc<Self> {
        let all_direct =
            (0..transport.size()).all(|pe| transport.direct(pe, Segment::WORLD).is_some());
        // What is to be counted must pass through the transport, and what is to be timed through `block`.
        config.tuning.zero_copy &= !config.counts_ops;
        config.tuning.shortcut &= !config.counts_ops;
        (config.tuning.spins, config.tuning.polls) = match all_direct {
            _ if config.oversubscribed || config.counts_ops => (0, 0),
            true => (SPINS, 0),
            false => (0, POLLS),
        };
        let runtime = Self {
            id: RuntimeId::new(),
            has_network: !all_direct,
            inject_limit: transport.inject_limit(),
            messaging: Messaging::new(config.messages, transport.pe()),
            transport,
            config,
            contexts: ContextIds::default(),
            calls,
            monitor,
            fork_generation: ForkGeneration::current(),
            slow_quiet_reasons: AtomicUsize::new(usize::from(!all_direct)),
            background: Background::default(),
            detached: Detached::default(),
            losses: Losses::default(),
            has_left: AtomicBool::new(false),
            epoch: AtomicU64::new(1),
            devices: AtomicUsize::new(0),
        };
        runtime.register()
    }

    /// Says that this PE has just done something that could end a wait, and returns a number that no other call gets.
    #[inline]
    pub(crate) fn end_epoch(&self) -> u64 {
        self.epoch.fetch_add(1, Ordering::AcqRel)
    }

    pub(crate) fn epoch(&self) -> u64 {
        self.epoch.load(Ordering::Acquire) + self.messaging.epochs.load(Ordering::Acquire)
    }

    /// Counts a GPU or a proxy in, or with `is_active` false out again.
    #[cfg(feature = "proxy")]
    pub(crate) fn count_device(&self, is_active: bool) {
        self.devices.fetch_add(if is_active { 1 } else { usize::MAX }, Ordering::AcqRel);
        self.end_epoch();
    }

    pub(crate) fn has_devices(&self) -> bool {
        self.devices.load(Ordering::Acquire) != 0
    }
}

/// No lock of ours guards anything that a panic could leave half done.
pub(crate) fn lock<T: ?Sized>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(crate) fn try_lock<T>(mutex: &Mutex<T>) -> Option<MutexGuard<'_, T>> {
    match mutex.try_lock() {
        Ok(guard) => Some(guard),
        Err(TryLockError::Poisoned(poisoned)) => Some(poisoned.into_inner()),
        Err(TryLockError::WouldBlock) => None,
    }
}

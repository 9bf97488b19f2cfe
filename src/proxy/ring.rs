//! The host program's handle on a ring.

use super::DeviceMemory;
use super::grant::{Grant, Grants};
use crate::error::Result;
use crate::runtime::{Awaited, Call, Handle, Kind, Runtime, WaitTarget, lock};
use isomem_core::Element;
use isomem_core::ring::{Board, Buffer};
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};
use std::sync::{Arc, Mutex, OnceLock};
use std::task::Poll;
use std::time::Instant;

/// Says whether a device that has no doorbell may be about to write to its ring. It is told whether the ring has had
/// commands since the last call.
pub(crate) type ExpectsCommands = Box<dyn Fn(bool) -> bool + Send + Sync>;

/// What the host program and the proxy thread share of a ring.
pub(super) struct SharedRing {
    pub(super) runtime: Arc<Runtime>,
    memory: DeviceMemory,
    pub(super) grants: Grants,
    pub(super) close_asked: AtomicBool,
    pub(super) expects_commands: OnceLock<ExpectsCommands>,
    /// Set once the proxy has let go of this value, so that dropping the `Ring` then frees the grants.
    pub(super) outcome: Arc<Mutex<Option<Result<()>>>>,
}

impl SharedRing {
    /// `memory` is aligned for words.
    pub(super) fn new(runtime: Arc<Runtime>, memory: DeviceMemory, grants: Grants) -> Self {
        Self {
            runtime,
            memory,
            grants,
            close_asked: AtomicBool::new(false),
            expects_commands: OnceLock::new(),
            outcome: Arc::default(),
        }
    }

    pub(super) fn words(&self) -> &[AtomicU32] {
        // SAFETY: the memory is mapped and aligned, and this process accesses it only as these atomics.
        unsafe { std::slice::from_raw_parts(self.memory.as_ptr().cast(), self.memory.len() / 4) }
    }
}

/// A ring that the proxy serves, from [`RingSetup::attach`](super::RingSetup::attach).
///
/// It closes when the device sends a finalize or corrupts it, when this value is closed or dropped, or when the PE
/// leaves the job. The commands that are in it by then are still carried out.
pub struct Ring(Arc<SharedRing>);

impl Ring {
    pub(super) fn new(shared: Arc<SharedRing>) -> Self {
        Self(shared)
    }

    /// The doorbell: wakes the proxy, which otherwise looks at an idle ring every 1 to 20 ms.
    pub fn wake(&self) {
        let Runtime { transport, fork_generation, .. } = &*self.0.runtime;
        if !fork_generation.is_inherited() {
            transport.wake(transport.pe());
        }
    }

    /// Keeps the proxy awake while `expects_commands` is true. Whoever turns it true wakes the proxy.
    #[cfg(feature = "gpu")]
    pub(crate) fn keep_awake_while(&self, expects_commands: ExpectsCommands) {
        self.0.expects_commands.get_or_init(|| expects_commands);
    }

    /// Ends when the ring has closed and its ops have taken effect.
    ///
    /// The error says why the proxy had to close it, or names a detached command that failed after the last quiet.
    #[must_use = "a wait ends when its handle is dropped"]
    #[track_caller]
    pub fn finished(&self) -> Handle<()> {
        let outcome = self.0.outcome.clone();
        let target = WaitTarget {
            call: Call::here("wait"),
            awaited: Awaited::Other("for a ring to finish".into(), None),
        };
        Handle::pending(&self.0.runtime, target, Kind::Watch, move |_| {
            lock(&outcome).clone().map_or(Poll::Pending, Poll::Ready)
        })
    }

    /// Takes no more commands, and blocks until the ring has [`finished`](Self::finished).
    #[track_caller]
    pub fn close(self) -> Result<()> {
        self.ask_to_close();
        self.finished().wait()
    }

    /// The ring's memory, for a client on a thread of this process.
    pub fn words(&self) -> &[AtomicU32] {
        self.0.words()
    }

    /// The buffer that was granted as number `grant`, for a client on a thread of this process.
    pub fn buffer<T: Element>(&self, grant: u16) -> Option<Buffer<'_, T>> {
        let Grant::Buffer(memory) = self.0.grants.0.get(usize::from(grant))? else { return None };
        // SAFETY: the memory is only ever a buffer, so nothing else uses it when the borrow ends.
        Some(unsafe { Buffer::borrowed(grant, memory.window()) })
    }

    fn ask_to_close(&self) {
        self.0.close_asked.store(true, Ordering::Release);
        self.wake();
    }
}

impl Drop for Ring {
    fn drop(&mut self) {
        self.ask_to_close();
    }
}

impl std::fmt::Debug for Ring {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Ring").field("outcome", &*lock(&self.0.outcome)).finish()
    }
}

/// The [`Board`] of a client on a thread of this process.
#[derive(Debug)]
pub struct HostBoard<'a> {
    ring: &'a Ring,
    start: Instant,
    idled: std::cell::Cell<u32>,
}

impl<'a> HostBoard<'a> {
    /// A board whose doorbell wakes the proxy of `ring`.
    pub fn new(ring: &'a Ring) -> Self {
        Self { ring, start: Instant::now(), idled: 0.into() }
    }
}

impl Board for HostBoard<'_> {
    /// The proxy is a thread of this process, so it can only be slow.
    const PATIENCE: u32 = 60_000;

    fn milliseconds(&self) -> u32 {
        self.start.elapsed().as_millis() as u32
    }

    fn doorbell(&self) {
        self.ring.wake();
    }

    /// Yields now and then, in case the proxy needs this CPU.
    #[inline]
    fn idle(&self) {
        self.idled.set(self.idled.get().wrapping_add(1));
        if self.idled.get().is_multiple_of(256) {
            std::thread::yield_now()
        } else {
            std::hint::spin_loop()
        }
    }
}

//! The proxy thread. It runs while this PE has a ring, and serves each in turn.

use super::served_ring::ServedRing;
use super::setup::Attachment;
use crate::error::{Error, ErrorKind, Result};
use crate::runtime::{Sleep, lock};
use crate::team::{Service, World};
use isomem_core::process::try_yield;
use isomem_core::racy;
use isomem_core::ring::layout::State;
use std::mem::ManuallyDrop;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

/// How often the rings are served between two checks of the clock and of everything else.
const PASSES: u32 = 64;
/// For how long after the last command the thread keeps its CPU, and then for how long it stays awake.
const SPIN_TIME: Duration = Duration::from_micros(20);
const YIELD_TIME: Duration = Duration::from_millis(1);
const HEARTBEAT: Duration = Duration::from_millis(10);

#[derive(Default)]
pub(super) struct Proxy {
    state: Mutex<ProxyState>,
    has_changed: AtomicBool,
}

#[derive(Default)]
struct ProxyState {
    attached: Vec<Attachment>,
    running: bool,
    stopping: bool,
    thread: Option<JoinHandle<()>>,
}

impl Proxy {
    pub(super) fn attach(self: &Arc<Self>, world: &World, ring: Attachment) -> Result<()> {
        let mut state = lock(&self.state);
        if world.runtime().has_begun_leaving() {
            return Err(Error::new(ErrorKind::PeerLeft, "this PE has left the job"));
        }
        if !state.running {
            let (proxy, served) = (self.clone(), world.clone());
            state.thread =
                Some(isomem_core::process::spawn("proxy", move || serve(&proxy, &served))?);
            world.runtime().count_device(true);
            state.running = true;
        }
        state.attached.push(ring);
        self.has_changed.store(true, Ordering::Release);
        world.runtime().transport.wake(world.pe());
        Ok(())
    }

    /// Takes over new rings. Returns false once there is none left to serve.
    fn adopt_new_rings(&self, world: &World, rings: &mut Vec<ManuallyDrop<ServedRing>>) -> bool {
        if !self.has_changed.load(Ordering::Acquire) && !rings.is_empty() {
            return true;
        }
        let mut state = lock(&self.state);
        self.has_changed.store(false, Ordering::Relaxed);
        // A ring may be dropped only once it has drained, since the transport writes into its state.
        rings.extend(
            state.attached.drain(..).map(|ring| ManuallyDrop::new(ServedRing::new(world, ring))),
        );
        if state.stopping {
            rings.iter_mut().for_each(|ring| ring.begin_closing());
        }
        state.running = !rings.is_empty();
        if !state.running {
            world.runtime().count_device(false);
        }
        state.running
    }
}

impl Service for Proxy {
    /// Closes every ring.
    fn stop(&self, world: &World, drain: bool) {
        let mut state = lock(&self.state);
        state.stopping = true;
        self.has_changed.store(true, Ordering::Release);
        let thread = state.thread.take();
        drop(state);
        world.runtime().transport.wake(world.pe());
        let _ = thread.filter(|_| drain).map(JoinHandle::join);
    }
}

fn serve(proxy: &Proxy, world: &World) {
    let runtime = world.runtime();
    let mut rings: Vec<ManuallyDrop<ServedRing>> = Vec::new();
    let (mut last_work, mut last_beat) = (Instant::now(), Instant::now());
    let mut first = 0;
    while proxy.adopt_new_rings(world, &mut rings) {
        let idle = last_work.elapsed();
        let eager = idle < SPIN_TIME && !runtime.config.oversubscribed;
        let mut worked = false;
        for _ in 0..if eager { PASSES } else { 1 } {
            // Each ring is first in turn, or one could take all the room that a busy network frees.
            first = if first + 1 < rings.len() { first + 1 } else { 0 };
            worked |= serve_each(world, &mut rings, first);
        }
        worked |= runtime.drive();
        runtime.follow_global_exit();
        for mut ring in rings.extract_if(.., |ring| ring.has_drained()) {
            // SAFETY: the ring has been taken out of the list, and is not used again.
            unsafe { ManuallyDrop::take(&mut ring) }.close();
        }

        let now = Instant::now();
        if now - last_beat > HEARTBEAT {
            rings.iter().for_each(|ring| ring.heartbeat());
            last_beat = now;
        }
        let may_sleep = !expects_commands(&mut rings) && idle > YIELD_TIME;
        let sleeps = !worked && (may_sleep || !(eager || try_yield()));
        if worked || (sleeps && sleep(world, &mut rings, idle)) {
            last_work = now;
        }
    }
}

/// Returns whether there was any work.
#[inline]
fn serve_each(world: &World, rings: &mut [ManuallyDrop<ServedRing>], first: usize) -> bool {
    let (later, sooner) = rings.split_at_mut(first);
    let worked = sooner.iter_mut().chain(later).fold(false, |worked, ring| ring.serve() | worked);
    if !world.runtime().quiet_is_a_fence() {
        return world.runtime().drive() | worked;
    }
    if !worked {
        std::hint::spin_loop();
    }
    worked
}

/// It asks every ring, since each keeps track of its latest command that way.
fn expects_commands(rings: &mut [ManuallyDrop<ServedRing>]) -> bool {
    rings.iter_mut().fold(false, |expects, ring| ring.expects_commands() | expects)
}

/// Returns whether work turned up instead.
fn sleep(world: &World, rings: &mut [ManuallyDrop<ServedRing>], idle: Duration) -> bool {
    let transport = &world.runtime().transport;
    let ticket = transport.prepare_park();
    if expects_commands(rings) {
        // Yielding has proved slow, so the shortest sleep takes its place.
        transport.park(ticket, Sleep::Briefly.length(Duration::ZERO));
        return false;
    }
    rings.iter().for_each(|ring| ring.show_state(State::Asleep));
    // The look at the rings must not overtake that store. A doorbell that is missed all the same costs one sleep.
    racy::full_fence();
    let worked = serve_each(world, rings, 0);
    if !worked && !rings.is_empty() {
        transport.park(ticket, Sleep::Briefly.length(idle));
    }
    rings.iter().for_each(|ring| ring.show_state(State::Open));
    worked
}

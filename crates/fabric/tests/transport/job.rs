//! Starts PEs as threads, and gives them blocking calls.

use isomem_core::{
    Admission, Atomic, AtomicOp, Bootstrap, Bytes, Completion, ContextId, Element, Location,
    Membership, Op, PeState, QuietScope, Result, Segment, Transport, Update, Window,
};
use isomem_fabric::{Fabric, Host, Options, Reservations, SetupError};
use std::convert::Infallible;
use std::ops::{Deref, Range};
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, Barrier, Mutex};
use std::task::Poll;
use std::thread;
use std::time::{Duration, Instant};

pub const DEADLINE: Duration = Duration::from_secs(60);
pub const GROWN: u64 = 4 << 20;
pub const USER: ContextId = ContextId::DEFAULT;

pub const fn at(offset: u64) -> Location {
    Location { segment: Segment::WORLD, offset }
}

pub fn add(offset: u64, value: u64) -> Op<'static> {
    Op::Atomic { at: at(offset), update: Update::new(AtomicOp::Add, value), fetch: false }
}

pub fn put<T: Element>(offset: u64, data: &[T]) -> Op<'_> {
    Op::Put { to: at(offset), data: Bytes::of(data) }
}

pub fn options() -> Options {
    let mut options = Options::default();
    options.provider = std::env::var("ISOMEM_PROVIDER").ok();
    options
}

struct Threads<'a> {
    rank: usize,
    parts: &'a [Mutex<Vec<u8>>],
    barrier: &'a Barrier,
}

impl Bootstrap for Threads<'_> {
    type Error = Infallible;

    fn rank(&self) -> usize {
        self.rank
    }

    fn size(&self) -> usize {
        self.parts.len()
    }

    fn all_gather(&mut self, mine: &[u8], all: &mut [u8]) -> std::result::Result<(), Infallible> {
        *self.parts[self.rank].lock().unwrap() = mine.to_vec();
        self.barrier.wait();
        for (part, out) in self.parts.iter().zip(all.chunks_mut(mine.len())) {
            out.copy_from_slice(&part.lock().unwrap());
        }
        self.barrier.wait();
        Ok(())
    }
}

/// A host whose progress thread stops at its next wake for as long as a test holds `freezer`.
pub struct Freezable {
    memory: Reservations,
    pub freezer: Mutex<()>,
    /// How many wakes have begun and not ended.
    pub waking: AtomicUsize,
}

// SAFETY: the windows are those of the reservations.
unsafe impl Host for Freezable {
    fn local(&self, segment: Segment) -> Option<Window<'_>> {
        self.memory.local(segment)
    }

    fn clear(&self, segment: Segment, range: Range<u64>) -> Result<()> {
        self.memory.clear(segment, range)
    }

    fn prepare_park(&self) -> u32 {
        self.memory.prepare_park()
    }

    fn park(&self, ticket: u32, timeout: Duration) {
        self.memory.park(ticket, timeout);
    }

    fn wake(&self) {
        self.waking.fetch_add(1, SeqCst);
        let thawed = self.freezer.lock();
        self.waking.fetch_sub(1, SeqCst);
        drop(thawed);
        self.memory.wake();
    }
}

pub struct Pe {
    fabric: Arc<Fabric>,
    pub host: Arc<Freezable>,
}

/// Within one process, `shm` peers use an endpoint's own mapping, and crash if it closes. So there a
/// PE only falls silent.
impl Drop for Pe {
    fn drop(&mut self) {
        if self.chosen().provider == "shm" {
            std::mem::forget((self.fabric.clone(), self.host.freezer.lock()));
        }
    }
}

impl Deref for Pe {
    type Target = Fabric;

    fn deref(&self) -> &Fabric {
        &self.fabric
    }
}

/// One PE for each of `options`.
pub fn connect(options: &[Options]) -> Vec<std::result::Result<Pe, SetupError>> {
    let parts: Vec<_> = options.iter().map(|_| Mutex::default()).collect();
    let barrier = Barrier::new(options.len());
    each(&Vec::from_iter(0..options.len()), |&rank| {
        let memory = Reservations::new(1 << 30).unwrap();
        let host = Arc::new(Freezable { memory, freezer: Mutex::default(), waking: 0.into() });
        let mut bootstrap = Threads { rank, parts: &parts, barrier: &barrier };
        let fabric = Fabric::connect(&mut bootstrap, host.clone(), &options[rank])?;
        fabric.grow(Segment::WORLD, GROWN).unwrap();
        Ok(Pe { fabric: Arc::new(fabric), host })
    })
}

pub fn job_with<const N: usize>(options: Options) -> [Pe; N] {
    let mut pes = connect(&vec![options; N]).into_iter();
    [(); N].map(|()| pes.next().unwrap().unwrap())
}

pub fn job<const N: usize>() -> [Pe; N] {
    job_with(options())
}

/// Runs `body` on every item at once.
pub fn each<T: Sync, R: Send>(items: &[T], body: impl Fn(&T) -> R + Sync) -> Vec<R> {
    thread::scope(|scope| {
        let threads: Vec<_> = items.iter().map(|item| scope.spawn(|| body(item))).collect();
        threads.into_iter().map(|thread| thread.join().unwrap()).collect()
    })
}

/// Waits without entering any transport.
pub fn eventually(holds: impl Fn() -> bool) {
    let deadline = Instant::now() + DEADLINE;
    while !holds() {
        assert!(Instant::now() < deadline, "the deadline passed");
        thread::sleep(Duration::from_micros(100));
    }
}

impl Pe {
    pub fn wait<T>(&self, mut poll: impl FnMut() -> Poll<T>) -> T {
        let deadline = Instant::now() + DEADLINE;
        loop {
            let ticket = self.prepare_park();
            if let Poll::Ready(outcome) = poll() {
                return outcome;
            }
            assert!(Instant::now() < deadline, "the deadline passed");
            if !self.progress() {
                self.park(ticket, Duration::from_millis(1));
            }
        }
    }

    fn admit(&self, mut offer: impl FnMut() -> Result<Admission>) -> Result<()> {
        let mut attempt = || match offer() {
            Ok(Admission::Busy) => Poll::Pending,
            outcome => Poll::Ready(outcome.map(drop)),
        };
        if let Poll::Ready(outcome) = attempt() { outcome } else { self.wait(attempt) }
    }

    pub fn send(&self, context: ContextId, pe: usize, op: &Op<'_>) -> Result<()> {
        self.admit(|| self.inject(context, pe, op))
    }

    /// Starts `ops` in order, with a fence after each if `fenced`, and waits until all are finished.
    pub fn run(&self, pe: usize, ops: &[(Op<'_>, Window<'_>)], fenced: bool) -> Result<()> {
        let completion = Completion::default();
        for (op, reply) in ops {
            completion.begin();
            // SAFETY: the op is counted, and this function waits for it.
            let start = || unsafe { self.start(USER, pe, op, *reply, &completion) };
            if let Err(error) = self.admit(start) {
                // SAFETY: the transport did not take it.
                unsafe { Completion::finish(&completion, 1, Err(error)) };
            }
            if fenced {
                self.fence(USER);
            }
        }
        self.wait(|| completion.poll())
    }

    pub fn put<T: Element>(&self, pe: usize, offset: u64, data: &[T]) -> Result<()> {
        self.run(pe, &[(put(offset, data), Window::EMPTY)], false)
    }

    pub fn get(&self, pe: usize, offset: u64, len: usize) -> Result<Vec<u8>> {
        let mut data = vec![0; len];
        self.run(
            pe,
            &[(Op::Get { from: at(offset), len: len as u64 }, Window::of(&mut data))],
            false,
        )?;
        Ok(data)
    }

    pub fn fetch<T: Atomic>(&self, pe: usize, offset: u64, update: Update) -> Result<T> {
        let mut old = [T::from_operand(0)];
        self.run(
            pe,
            &[(Op::Atomic { at: at(offset), update, fetch: true }, Window::of(&mut old))],
            false,
        )?;
        Ok(old[0])
    }

    pub fn quiet(&self, context: ContextId) -> Result<()> {
        let scope = QuietScope { context: Some(context), pe: None };
        let mark = self.flush(scope);
        self.wait(|| self.poll_quiet(scope, mark))
    }

    pub fn word(&self, offset: u64) -> u64 {
        self.local(Segment::WORLD).unwrap().load(offset).unwrap()
    }

    pub fn bytes(&self, offset: u64, len: usize) -> Vec<u8> {
        let mut copy = vec![0; len];
        Window::of(&mut copy)
            .write(self.local(Segment::WORLD).unwrap().part(offset, len as u64).unwrap().bytes());
        copy
    }

    pub fn await_alarm(&self) -> (usize, PeState) {
        eventually(|| self.alarm().is_some());
        self.alarm().unwrap()
    }
}

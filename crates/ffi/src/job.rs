//! Init and finalize, and what lives between them.

use crate::group::ActiveSets;
use crate::heap::Heap;
use crate::outcome::{give, refuse};
use crate::{context, direct, environment, locked, team};
use isomem::raw::{self, Memory, Stream};
use isomem::{AllGather, Max, Result, Setup, Team, World};
use std::ffi::{c_char, c_int, c_void};
use std::ptr::null_mut;
use std::sync::atomic::{AtomicI32, AtomicPtr, Ordering};
use std::sync::{Mutex, OnceLock};

pub const THREAD_SERIALIZED: c_int = 2;
const THREAD_MULTIPLE: c_int = 3;
pub const VERSION: (c_int, c_int) = (1, 6);
pub const NAME: &str = "isomem";

pub type AllGatherFn =
    unsafe extern "C" fn(*const c_void, *mut c_void, usize, *mut c_void) -> c_int;

pub struct Job {
    pub world: World,
    pub machine: Team,
    pub memory: Memory,
    /// The default context's.
    pub stream: Stream,
    pub heap: Heap,
    pub active_sets: ActiveSets,
    /// The highest that any PE has asked for.
    thread_level: AtomicI32,
}

static JOB: AtomicPtr<Job> = AtomicPtr::new(null_mut());
/// How many inits have not been matched by a finalize.
static INITS: Mutex<usize> = Mutex::new(0);
/// This PE's number and the job's size in the latest job. Programs ask for them after finalize too.
static PLACE: Mutex<Option<(usize, usize)>> = Mutex::new(None);
/// A layout that some code in the process was compiled for, and that is not this library's.
static FOREIGN_LAYOUT: OnceLock<c_int> = OnceLock::new();

#[inline(always)]
pub fn running() -> Option<&'static Job> {
    // SAFETY: only the last finalize frees the job, and no other call may overlap that.
    unsafe { JOB.load(Ordering::Acquire).as_ref() }
}

#[inline(always)]
pub fn job() -> Result<&'static Job> {
    running().ok_or_else(not_running)
}

#[cold]
fn not_running() -> isomem::Error {
    match place() {
        None => refuse!(InvalidArgument, "called before shmem_init"),
        Some(_) => refuse!(InvalidArgument, "called after shmem_finalize"),
    }
}

#[inline]
pub fn place() -> Option<(usize, usize)> {
    running().map(|job| (job.world.pe(), job.world.size())).or_else(|| *locked(&PLACE))
}

impl Job {
    fn start(connect: impl FnOnce(Setup) -> Result<World>) -> Result<&'static Self> {
        environment::check()?;
        crate::log::start()?;
        // SAFETY: inits take turns, and ops reach only what the program names.
        let world = connect(unsafe { raw::with_globals() })?;
        *locked(&PLACE) = Some((world.pe(), world.size()));
        // SAFETY: this crate never unshares.
        let memory = unsafe { Memory::new(&world) }?;
        let job = Box::leak(Box::new(Self {
            machine: world.split_by_machine()?,
            stream: Stream::default(),
            heap: Heap::new(&memory),
            active_sets: ActiveSets::new(),
            thread_level: AtomicI32::new(0),
            world,
            memory,
        }));
        JOB.store(job, Ordering::Release);
        let job = self::job()?;
        direct::open(job);
        environment::report(job);
        Ok(job)
    }

    pub fn is_threaded(&self) -> bool {
        self.thread_level.load(Ordering::Relaxed) == THREAD_MULTIPLE
    }
}

/// Returns the thread level.
fn join(level: c_int, connect: impl FnOnce(Setup) -> Result<World>) -> Result<c_int> {
    if !(0..=THREAD_MULTIPLE).contains(&level) {
        return Err(refuse!(InvalidArgument, "{level} is none of the SHMEM_THREAD_ levels"));
    }
    check_layout()?;
    let mut inits = locked(&INITS);
    let job = running().map_or_else(|| Job::start(connect), Ok)?;
    *inits += 1;
    drop(inits);
    let [level] =
        job.world.allreduce([level.max(job.thread_level.load(Ordering::Relaxed))], Max)?;
    job.thread_level.store(level, Ordering::Relaxed);
    Ok(level)
}

pub fn init() -> Result<()> {
    join(THREAD_SERIALIZED, Setup::init).map(drop)
}

/// Unlike the other inits, it does not count when it is repeated.
pub fn start_pes() -> Result<()> {
    if running().is_some() { Ok(()) } else { init() }
}

pub unsafe fn init_thread(requested: c_int, provided: *mut c_int) -> Result<()> {
    let level = join(requested, Setup::init)?;
    // SAFETY: the crate's contract.
    if provided.is_null() { Ok(()) } else { unsafe { give("provided", provided, level) } }
}

pub unsafe fn init_with(
    requested: c_int,
    pe: c_int,
    npes: c_int,
    all_gather: Option<AllGatherFn>,
    argument: *mut c_void,
) -> Result<()> {
    let all_gather =
        all_gather.ok_or_else(|| refuse!(InvalidArgument, "all_gather is a null pointer"))?;
    if !(0..npes).contains(&pe) {
        return Err(refuse!(OutOfBounds, "PE {pe} is out of bounds for {npes} PEs"));
    }
    let call = |mine: &[u8], all: &mut [u8]| {
        // SAFETY: `all` has room for `npes` times `mine`, as the header promises the function.
        match unsafe {
            all_gather(mine.as_ptr().cast(), all.as_mut_ptr().cast(), mine.len(), argument)
        } {
            0 => Ok(()),
            code => Err(format!("the caller's all-gather returned {code}")),
        }
    };
    join(requested, |setup| setup.init_with(AllGather::new(pe as usize, npes as usize, call)))
        .map(drop)
}

pub fn finalize() -> Result<()> {
    // An exit handler may call this after the PE has left. A surplus call is harmless.
    if raw::is_too_late() || (running().is_none() && place().is_some()) {
        return Ok(());
    }
    let job = job()?;
    let mut inits = locked(&INITS);
    *inits -= 1;
    let is_last = *inits == 0;
    drop(inits);
    if !is_last {
        return job.world.barrier();
    }
    let outcome = job.world.clone().finalize();
    // The caller's exit needs the job, and ops that failed may still hold its streams.
    outcome?;
    direct::close();
    context::forget_all();
    team::forget_all();
    // SAFETY: it came from a box, and no other call may overlap this one.
    drop(unsafe { Box::from_raw(JOB.swap(null_mut(), Ordering::AcqRel)) });
    Ok(())
}

/// Ends this process, and with `everywhere` the whole job.
pub fn exit(status: c_int, everywhere: bool) -> ! {
    match running() {
        Some(job) if everywhere || raw::is_exiting() => job.world.exit(status),
        _ => raw::exit_once(status),
    }
}

pub fn global_exit(status: c_int) -> Result<()> {
    exit(status, true)
}

pub fn expect_layout(version: c_int) -> Result<()> {
    if version != direct::LAYOUT {
        FOREIGN_LAYOUT.get_or_init(|| version);
    }
    if running().is_some() { check_layout() } else { Ok(()) }
}

fn check_layout() -> Result<()> {
    let Some(theirs) = FOREIGN_LAYOUT.get() else { return Ok(()) };
    Err(refuse!(
        Unsupported,
        "the program was compiled with a shmem.h for layout {theirs}, but this library has layout {}; rebuild it",
        direct::LAYOUT
    ))
}

#[inline]
pub fn my_pe() -> Result<c_int> {
    place().map(|(pe, _)| pe as c_int).ok_or_else(not_running)
}

#[inline]
pub fn n_pes() -> Result<c_int> {
    place().map(|(_, size)| size as c_int).ok_or_else(not_running)
}

pub fn pe_accessible(pe: c_int) -> Result<c_int> {
    Ok(((pe as usize) < job()?.world.size()).into())
}

pub unsafe fn query_initialized(initialized: *mut c_int) -> Result<()> {
    // SAFETY: the crate's contract.
    unsafe { give("initialized", initialized, running().is_some().into()) }
}

pub unsafe fn query_thread(provided: *mut c_int) -> Result<()> {
    // SAFETY: the crate's contract.
    unsafe { give("provided", provided, job()?.thread_level.load(Ordering::Relaxed)) }
}

pub unsafe fn get_version(major: *mut c_int, minor: *mut c_int) -> Result<()> {
    // SAFETY: the crate's contract.
    unsafe { give("major", major, VERSION.0).and(give("minor", minor, VERSION.1)) }
}

pub unsafe fn get_name(name: *mut c_char) -> Result<()> {
    let mut text = [0; NAME.len() + 1];
    text[..NAME.len()].copy_from_slice(NAME.as_bytes());
    // SAFETY: the crate's contract: there is room for `SHMEM_MAX_NAME_LEN` bytes.
    unsafe { give("name", name.cast(), text) }
}

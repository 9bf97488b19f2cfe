//! Init and finalize, which build and take down everything in the layers below.

use crate::argument::{give, refuse};
use crate::job::{
    self, Job, THREAD_MULTIPLE, THREAD_SERIALIZED, job, pe_and_size, running, skips_clean_up,
};
use crate::{context, direct, environment, locked, log, team};
use isomem::{AllGather, Max, Result, Setup, World, raw};
use std::ffi::{c_int, c_void};
use std::sync::atomic::Ordering;
use std::sync::{Mutex, OnceLock};

pub type AllGatherFn =
    unsafe extern "C" fn(*const c_void, *mut c_void, usize, *mut c_void) -> c_int;

/// Tells whether a profiler has replaced a routine that the header inlines. Only the entry points can know.
type IsProfiled = fn() -> bool;

/// How many inits have not been matched by a finalize.
static INITS: Mutex<usize> = Mutex::new(0);
/// A layout that some code in the process was compiled for, and that is not this library's.
static FOREIGN_LAYOUT: OnceLock<c_int> = OnceLock::new();

fn start(
    connect: impl FnOnce(Setup) -> Result<World>,
    is_profiled: IsProfiled,
) -> Result<&'static Job> {
    environment::check()?;
    log::start()?;
    // SAFETY: inits take turns, and ops reach only what the program names.
    let job = Job::start(connect(unsafe { raw::with_globals() })?)?;
    // A profiler, or a job that counts its ops, must see each op, so none may take the inline path.
    if !is_profiled() && !job.memory.is_counted() {
        direct::open(&job.world, &job.memory, |segment| job.heap.extent(segment));
    }
    environment::report(job);
    Ok(job)
}

/// Returns the thread level.
fn join(
    level: c_int,
    connect: impl FnOnce(Setup) -> Result<World>,
    is_profiled: IsProfiled,
) -> Result<c_int> {
    if !(0..=THREAD_MULTIPLE).contains(&level) {
        return Err(refuse!(InvalidArgument, "{level} is none of the SHMEM_THREAD_ levels"));
    }
    check_layout()?;
    let mut inits = locked(&INITS);
    let is_first = running().is_none();
    let job = running().map_or_else(|| start(connect, is_profiled), Ok)?;
    // A forked child has inherited its parent's count.
    *inits = if is_first { 1 } else { *inits + 1 };
    drop(inits);
    let [level] =
        job.world.allreduce([level.max(job.thread_level.load(Ordering::Relaxed))], Max)?;
    job.thread_level.store(level, Ordering::Relaxed);
    Ok(level)
}

pub fn init(is_profiled: IsProfiled) -> Result<()> {
    join(THREAD_SERIALIZED, Setup::init, is_profiled).map(drop)
}

/// Unlike the other inits, it does not count when it is repeated.
pub fn start_pes(is_profiled: IsProfiled) -> Result<()> {
    if running().is_some() { Ok(()) } else { init(is_profiled) }
}

pub unsafe fn init_thread(
    requested: c_int,
    provided: *mut c_int,
    is_profiled: IsProfiled,
) -> Result<()> {
    let level = join(requested, Setup::init, is_profiled)?;
    // SAFETY: the crate's contract.
    if provided.is_null() { Ok(()) } else { unsafe { give("provided", provided, level) } }
}

pub unsafe fn init_with(
    requested: c_int,
    pe: c_int,
    npes: c_int,
    all_gather: Option<AllGatherFn>,
    argument: *mut c_void,
    is_profiled: IsProfiled,
) -> Result<()> {
    let all_gather =
        all_gather.ok_or_else(|| refuse!(InvalidArgument, "all_gather is a null pointer"))?;
    if !(0..npes).contains(&pe) {
        return Err(refuse!(OutOfBounds, "PE {pe} is out of bounds for {npes} PEs"));
    }
    if running().is_some() {
        return Err(refuse!(
            InvalidArgument,
            "the library is initialized already, so all_gather would go unused"
        ));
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
    let bootstrap = AllGather::new(pe as usize, npes as usize, call);
    join(requested, |setup| setup.init_with(bootstrap), is_profiled).map(drop)
}

pub fn finalize() -> Result<()> {
    // An exit handler may call this after the PE has left. A surplus call is harmless.
    if raw::is_in_late_exit_handler() || (running().is_none() && pe_and_size().is_some()) {
        return Ok(());
    }
    let job = job()?;
    let mut inits = locked(&INITS);
    *inits -= 1;
    let is_last = *inits == 0;
    drop(inits);
    if !is_last {
        return if skips_clean_up() { Ok(()) } else { job.world.barrier() };
    }
    let is_interrupted = raw::is_interrupted(&job.world);
    // After an error the caller's exit needs the job, and ops that failed may still hold its streams.
    job.world.clone().finalize()?;
    direct::close();
    if is_interrupted {
        // The call that the signal interrupted still uses the job.
        job::forget();
        return Ok(());
    }
    context::forget_all();
    team::forget_all();
    // SAFETY: no other call may overlap the last finalize.
    unsafe { job::free() };
    Ok(())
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

//! The running job, which every routine looks up, and the routines that ask about it or end it.

use crate::active_sets::ActiveSets;
use crate::argument::{give, refuse};
use crate::direct;
use crate::heap::Heap;
use isomem::raw::{self, Memory, RawContext, Segment};
use isomem::{Result, Team, World};
use std::ffi::{c_char, c_int};
use std::ptr::null_mut;
use std::sync::atomic::{AtomicBool, AtomicI32, AtomicPtr, AtomicU64, Ordering};
use std::sync::{Mutex, Once};

pub const THREAD_SERIALIZED: c_int = 2;
pub const THREAD_MULTIPLE: c_int = 3;
pub const VERSION: (c_int, c_int) = (1, 6);
pub const NAME: &str = "isomem";

pub struct Job {
    pub world: World,
    pub machine: Team,
    /// What has become of the world in its last shrink. The heap is then theirs.
    pub survivors: Mutex<Option<Team>>,
    pub memory: Memory,
    /// What `SHMEM_CTX_DEFAULT` stands for.
    pub default_context: RawContext,
    pub heap: Heap,
    pub active_sets: ActiveSets,
    /// The highest level that any PE has asked for.
    pub thread_level: AtomicI32,
}

static JOB: AtomicPtr<Job> = AtomicPtr::new(null_mut());
/// This PE's number and the job's size in the latest job. They are the halves of one word, which signal handlers
/// and forked children can read. Programs ask for them after finalize too.
static PE_AND_SIZE: AtomicU64 = AtomicU64::new(0);
/// Whether this process was forked from one that was in a job, and has not joined one of its own since.
static IS_CHILD: AtomicBool = AtomicBool::new(false);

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
    match pe_and_size() {
        _ if IS_CHILD.load(Ordering::Relaxed) => {
            refuse!(
                Unsupported,
                "this process is a forked child of the PE, and takes no part in its job"
            )
        }
        None => refuse!(InvalidArgument, "called before shmem_init"),
        Some(_) => refuse!(InvalidArgument, "called after shmem_finalize"),
    }
}

/// This PE's number and the job's size, or `None` before the first init.
#[inline]
pub fn pe_and_size() -> Option<(usize, usize)> {
    let both = PE_AND_SIZE.load(Ordering::Relaxed);
    (both != 0).then_some((both as u32 as usize, (both >> 32) as usize))
}

/// Runs in a forked child. With no job there, every routine fails with the cause, and none reaches the PE.
extern "C" fn leave_job_to_parent() {
    if !JOB.swap(null_mut(), Ordering::AcqRel).is_null() {
        IS_CHILD.store(true, Ordering::Relaxed);
        direct::close();
    }
}

/// Whether a routine that only frees something is to do nothing. Exit handlers and the destructors of C++ globals call
/// those in forked children, after an error, after the PE has left its job, and inside signal handlers.
pub fn skips_clean_up() -> bool {
    IS_CHILD.load(Ordering::Relaxed)
        || raw::is_in_late_exit_handler()
        || running().is_some_and(|job| raw::is_interrupted(&job.world))
}

impl Job {
    /// Makes `world` the running job.
    pub fn start(world: World) -> Result<&'static Self> {
        PE_AND_SIZE.store((world.size() as u64) << 32 | world.pe() as u64, Ordering::Relaxed);
        static FORK_HANDLER: Once = Once::new();
        FORK_HANDLER.call_once(|| {
            // SAFETY: the handler only stores to atomics, and glibc drops it if this library is unloaded.
            _ = unsafe { libc::pthread_atfork(None, None, Some(leave_job_to_parent)) }
        });
        IS_CHILD.store(false, Ordering::Relaxed);
        // SAFETY: this crate never unshares.
        let memory = unsafe { Memory::new(&world) }?;
        // `SHMEM_TEAM_SHARED` has the PEs for which `shmem_ptr` gives a pointer, and memory with NIC atomics has none.
        let heap = memory.segment(Segment::WORLD);
        let machine = if heap.is_some_and(|heap| heap.direct_ptr(world.pe()).is_some()) {
            world.split_by_machine()?
        } else {
            world.split(Some(world.pe() as u64), 0)?.expect("a PE with a colour gets a team")
        };
        let job = Box::leak(Box::new(Self {
            machine,
            survivors: Mutex::default(),
            default_context: RawContext::default(),
            heap: Heap::new(&memory),
            active_sets: ActiveSets::new(),
            thread_level: AtomicI32::new(0),
            world,
            memory,
        }));
        JOB.store(job, Ordering::Release);
        self::job()
    }

    pub fn is_threaded(&self) -> bool {
        self.thread_level.load(Ordering::Relaxed) == THREAD_MULTIPLE
    }
}

/// Makes every later routine fail, but leaves the job's memory in place for a call that still uses it.
pub fn forget() {
    JOB.store(null_mut(), Ordering::Release);
}

/// # Safety
/// A job is running, and no other call overlaps this one.
pub unsafe fn free() {
    // SAFETY: the job came from a box, and the caller has it alone.
    drop(unsafe { Box::from_raw(JOB.swap(null_mut(), Ordering::AcqRel)) });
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

#[inline]
pub fn my_pe() -> Result<c_int> {
    pe_and_size().map(|(pe, _)| pe as c_int).ok_or_else(not_running)
}

#[inline]
pub fn n_pes() -> Result<c_int> {
    pe_and_size().map(|(_, size)| size as c_int).ok_or_else(not_running)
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

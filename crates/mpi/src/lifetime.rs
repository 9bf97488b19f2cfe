//! MPI's state in the process: who has initialized it, and what isomem has open in it.

use crate::abi::{Abi, Functions, Handle, Status, THREAD_MULTIPLE};
use crate::endpoint::Channel;
use crate::library::{Library, text};
use isomem_core::ErrorKind;
use isomem_core::process::{
    BlockedSignals, Error, ForkGeneration, ReservedStreams, Result, adopt_handler_of,
    adopt_threads_of,
};
use isomem_net::library::keeping_signal_handlers;
use std::ffi::c_int;
use std::path::Path;
use std::ptr::null_mut;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError, Weak};
use std::time::{Duration, Instant};

pub(crate) static STARTED: OnceLock<Result<Mpi>> = OnceLock::new();

/// The process's MPI library, once it is initialized.
pub struct Mpi {
    pub(crate) functions: Functions,
    pub(crate) abi: Abi,
    pub(crate) version: String,
    /// Whether this crate has initialized it, and so is to finalize it.
    pub(crate) is_ours: bool,
    fork_generation: ForkGeneration,
    /// Whether some rank will never finalize.
    pub(crate) has_lost_a_rank: AtomicBool,
    /// Whether this crate has stopped calling MPI.
    pub(crate) is_closed: AtomicBool,
    /// Whether all other ranks have, too.
    pub(crate) have_ranks_met: OnceLock<bool>,
    /// Whether `MPI_Finalize` itself has begun, or `MPI_Abort`.
    pub(crate) is_finalizing: AtomicBool,
    pub(crate) before_finalize: OnceLock<fn()>,
    pub(crate) state: Mutex<State>,
}

#[derive(Default)]
pub(crate) struct State {
    pub communicators: Vec<Communicator>,
    pub channels: Vec<Weak<Mutex<Option<Channel>>>>,
    /// A duplicate of `MPI_COMM_WORLD`, if the job has started from MPI.
    pub own_world: Option<Handle>,
    /// The requests that endpoints left active when they closed.
    pub unfinished: Vec<Handle>,
    /// How many endpoints have been opened.
    pub opened: c_int,
}

/// One that all worlds of the same ranks share. It is never freed, or a late packet could reach a later communicator, even the program's.
pub(crate) struct Communicator {
    pub handle: Handle,
    /// By PE, the rank in `MPI_COMM_WORLD`.
    pub ranks: Vec<c_int>,
    /// It is the same in every member, and not 0.
    pub id: u64,
}

pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Mpi {
    /// Loads MPI, from the file that is `named` unless the program has loaded one, and initializes it unless the program has.
    pub fn start(named: Option<&Path>) -> Result<&'static Self> {
        let mpi = STARTED.get_or_init(|| Self::initialize(named)).as_ref().map_err(Error::clone)?;
        mpi.fork_generation.check()?;
        if mpi.is_closed.load(SeqCst) { Err(finalized()) } else { Ok(mpi) }
    }

    /// What [`start`](Self::start) has returned in this process, if it has.
    pub fn started() -> Option<&'static Self> {
        STARTED.get()?.as_ref().ok().filter(|mpi| !mpi.fork_generation.is_inherited())
    }

    fn initialize(named: Option<&Path>) -> Result<Self> {
        // MPI's threads are to take no signal.
        let _guards = (ReservedStreams::new(), BlockedSignals::new());
        let Library { functions, abi, version } = Library::load(named)?;
        let (mut is_initialized, mut is_finalized, mut level) = (0, 0, 0);
        // SAFETY: the first two may be called at any time.
        unsafe {
            (functions.MPI_Initialized)(&mut is_initialized);
            (functions.MPI_Finalized)(&mut is_finalized);
        }
        if is_finalized != 0 {
            return Err(finalized());
        }
        let mpi = Self {
            functions,
            abi,
            version,
            is_ours: is_initialized == 0,
            fork_generation: ForkGeneration::current(),
            has_lost_a_rank: false.into(),
            is_closed: false.into(),
            have_ranks_met: OnceLock::new(),
            is_finalizing: false.into(),
            before_finalize: OnceLock::new(),
            state: Mutex::default(),
        };
        let calls = &mpi.functions;
        // SAFETY: MPI is initialized before the other calls, and takes null for the program's arguments.
        unsafe {
            if mpi.is_ours {
                let init =
                    || (calls.MPI_Init_thread)(null_mut(), null_mut(), THREAD_MULTIPLE, &mut level);
                mpi.check(
                    "MPI_Init_thread",
                    adopt_threads_of(|| adopt_handler_of(|| keeping_signal_handlers(init))),
                )?;
            }
            mpi.check("MPI_Query_thread", (calls.MPI_Query_thread)(&mut level))?;
            if level < THREAD_MULTIPLE {
                return Err(mpi.level_is_too_low(level));
            }
        }
        mpi.watch_for_finalize().map(|()| mpi)
    }

    fn level_is_too_low(&self, level: c_int) -> Error {
        let level = ["SINGLE", "FUNNELED", "SERIALIZED"][level.max(0) as usize];
        let advice = if self.is_ours {
            "use a build of MPI that has it"
        } else {
            "have the program ask MPI_Init_thread for it"
        };
        let message = format_args!(
            "MPI runs at MPI_THREAD_{level}, but isomem's own thread needs MPI_THREAD_MULTIPLE; {advice}"
        );
        Error::new(ErrorKind::Unsupported, message)
    }

    pub(crate) fn check(&self, call: &str, code: c_int) -> Result<()> {
        if code == 0 {
            return Ok(());
        }
        // SAFETY: the code is MPI's, and the text fits.
        let cause = text(|text, len| unsafe { (self.functions.MPI_Error_string)(code, text, len) });
        Err(Error::new(ErrorKind::System, format_args!("{call} failed: {cause}")).with_code(code))
    }

    /// Waits for `request`, and returns false if `limit` passes first. MPI's own waits spin, which starves ranks that share a CPU.
    ///
    /// # Safety
    /// The request is active.
    pub(crate) unsafe fn wait(
        &self,
        mut request: Handle,
        limit: Duration,
        mut meanwhile: impl FnMut(),
    ) -> Result<bool> {
        let (start, mut is_done) = (Instant::now(), 0);
        loop {
            // SAFETY: the caller's promise.
            self.check("MPI_Test", unsafe {
                (self.functions.MPI_Test)(&mut request, &mut is_done, &mut Status::default())
            })?;
            meanwhile();
            if is_done != 0 || start.elapsed() >= limit {
                return Ok(is_done != 0);
            }
            std::thread::sleep((start.elapsed() / 16).min(Duration::from_millis(1)));
        }
    }
}

fn finalized() -> Error {
    Error::new(
        ErrorKind::Unsupported,
        "the program has finalized MPI, which cannot be started again",
    )
}

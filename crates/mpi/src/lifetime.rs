//! MPI's state in the process: who has initialized it, what must close before it is finalized, and who finalizes it.

use crate::abi::{Abi, Functions, Handle, Status, THREAD_MULTIPLE, field};
use crate::endpoint::Channel;
use crate::library::{Library, text};
use isomem_core::ErrorKind;
use isomem_core::process::{
    BlockedSignals, Error, ForkGeneration, ReservedStreams, Result, adopt_handler_of,
    adopt_threads_of,
};
use isomem_net::library::{intercept, keeping_signal_handlers};
use std::ffi::{c_int, c_void};
use std::mem::take;
use std::path::Path;
use std::ptr::null_mut;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError, Weak};
use std::time::{Duration, Instant};

/// It is the same in both binary interfaces.
const ANY_TAG: c_int = -1;

static STARTED: OnceLock<Result<Mpi>> = OnceLock::new();

/// The process's MPI library, once it is initialized.
pub struct Mpi {
    pub(crate) functions: Functions,
    pub(crate) abi: Abi,
    pub(crate) version: String,
    /// Whether this crate has initialized it, and so is to finalize it.
    is_ours: bool,
    fork_generation: ForkGeneration,
    /// Whether some rank will never finalize.
    pub(crate) has_lost_a_rank: AtomicBool,
    /// Whether this crate has stopped calling MPI.
    is_finalized: AtomicBool,
    /// Whether `MPI_Finalize` itself has begun.
    is_finalizing: AtomicBool,
    before_finalize: OnceLock<fn()>,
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
        if mpi.is_finalized.load(SeqCst) { Err(finalized()) } else { Ok(mpi) }
    }

    /// What [`start`](Self::start) has returned in this process, if it has.
    pub fn started() -> Option<&'static Self> {
        STARTED.get()?.as_ref().ok().filter(|mpi| !mpi.fork_generation.is_inherited())
    }

    fn initialize(named: Option<&Path>) -> Result<Self> {
        // MPI's threads are to take no signal.
        let _guards = (ReservedStreams::new(), BlockedSignals::new());
        let Library { functions, abi, version } = Library::load(named)?;
        let (mut is_initialized, mut is_finalized, mut level, mut key) = (0, 0, 0, 0);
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
            is_finalized: false.into(),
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
            // `MPI_Finalize` begins by deleting the attributes of `MPI_COMM_SELF`. That tells of a call that is not intercepted.
            mpi.check(
                "MPI_Comm_create_keyval",
                (calls.MPI_Comm_create_keyval)(never_copy, finalizing, &mut key, null_mut()),
            )?;
            mpi.check(
                "MPI_Comm_set_attr",
                (calls.MPI_Comm_set_attr)(mpi.abi.comm_self, key, null_mut()),
            )?;
            let _ = intercept(c"MPI_Finalize", close_and_finalize as *const () as usize);
        }
        Ok(mpi)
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

    /// Has `hook` run when `MPI_Finalize` begins, while endpoints still work. Only the first hook counts.
    pub fn before_finalize(&self, hook: fn()) {
        self.before_finalize.get_or_init(|| hook);
    }

    /// For a process that is about to exit with `status`. It finalizes MPI if this crate has initialized it, which waits for all ranks.
    ///
    /// After a failure it waits only for `grace`, and then the first rank that has failed has MPI kill the others. MPICH's launcher
    /// often reports success for a job whose ranks just exit.
    pub fn finish(&self, status: i32, grace: Duration) {
        if !self.may_finalize() || self.is_finalized() {
            return;
        }
        let follows_another = self.has_lost_a_rank.load(SeqCst);
        let limit = if status != 0 || follows_another { grace } else { Duration::MAX };
        if !self.finalize_within(limit) && !follows_another {
            self.abort(status);
        }
    }

    /// Ends the job with `status`, for a process that exits next. It first waits up to `grace` for all ranks to end, so that they keep
    /// their output. If they do, and MPI is this crate's, they finalize it. Otherwise MPI kills them.
    pub fn end_job(&self, status: i32, grace: Duration) {
        if !self.is_finalized() && !self.finalize_within(grace) {
            self.abort(status);
        }
    }

    /// A program that has initialized MPI may be using it on another thread, or finalize it in an exit handler.
    fn may_finalize(&self) -> bool {
        self.is_ours && !self.is_finalizing.load(SeqCst)
    }

    fn finalize_within(&self, limit: Duration) -> bool {
        // SAFETY: it has not been called before, and this crate's use of MPI has ended.
        self.close(limit) && self.may_finalize() && unsafe { (self.functions.MPI_Finalize)() } == 0
    }

    fn abort(&self, status: c_int) {
        // SAFETY: MPI has not been finalized.
        unsafe { (self.functions.MPI_Abort)(self.abi.comm_world, status) };
    }

    /// After this, no thread of isomem calls MPI. It returns false if that was so before, or if a rank has stayed away for `limit`.
    fn close(&self, limit: Duration) -> bool {
        self.before_finalize.get().filter(|_| !self.is_finalized()).inspect(|hook| hook());
        if self.is_finalized.swap(true, SeqCst) {
            return false;
        }
        // A channel takes the state's lock as it closes.
        let channels = take(&mut lock(&self.state).channels);
        channels.iter().filter_map(Weak::upgrade).for_each(|channel| *lock(&channel) = None);
        self.drain(&lock(&self.state), limit)
    }

    fn is_finalized(&self) -> bool {
        self.is_finalized.load(SeqCst)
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

    /// Receives what peers sent to endpoints that had closed, until all have stopped sending. MPI requires that before it is finalized.
    /// It returns false if a wait has lasted for `limit`.
    fn drain(
        &self,
        State { communicators, own_world, unfinished, .. }: &State,
        limit: Duration,
    ) -> bool {
        let Self { functions: calls, abi, .. } = self;
        // SAFETY: the communicators are open, and no other thread receives on them any more. Each buffer has its message's length,
        // and each request is active.
        unsafe {
            let discard = || {
                for &Communicator { handle, .. } in communicators {
                    let (mut is_there, mut status, mut len) = (0, Status::default(), 0);
                    while (calls.MPI_Iprobe)(
                        abi.any_source,
                        ANY_TAG,
                        handle,
                        &mut is_there,
                        &mut status,
                    ) == 0
                        && is_there != 0
                    {
                        (calls.MPI_Get_count)(&status, abi.byte, &mut len);
                        let [source, tag] =
                            [abi.source_offset, abi.tag_offset].map(|at| field(&status, at));
                        (calls.MPI_Recv)(
                            vec![0; len as usize].as_mut_ptr(),
                            len,
                            abi.byte,
                            source,
                            tag,
                            handle,
                            &mut status,
                        );
                    }
                }
            };
            let ends = |request| self.wait(request, limit, discard).unwrap_or(true);
            // All are entered before any is awaited, since the members may list them in different orders.
            let enter = |handle: Handle| {
                let mut request = 0;
                ((calls.MPI_Ibarrier)(handle, &mut request) == 0).then_some(request)
            };
            let handles = || communicators.iter().map(|it| it.handle).chain(*own_world);
            let meet = || Vec::from_iter(handles().filter_map(enter)).into_iter().all(ends);
            // A peer's receive of a long message needs this rank's calls, so those go first. The ranks leave a second meeting
            // nearly together, without which MPICH 4.0 can hang in `MPI_Finalize` over UCX's TCP.
            unfinished.iter().copied().all(ends) && meet() && meet()
        }
    }
}

fn finalized() -> Error {
    Error::new(
        ErrorKind::Unsupported,
        "the program has finalized MPI, which cannot be started again",
    )
}

unsafe extern "C" fn never_copy(
    _: Handle,
    _: c_int,
    _: *mut c_void,
    _: *mut c_void,
    _: *mut c_void,
    is_copied: *mut c_int,
) -> c_int {
    // SAFETY: MPI passes a flag to fill in.
    unsafe { *is_copied = 0 };
    0
}

/// Stands in for the program's `MPI_Finalize`. MPICH turns its locks off before it deletes attributes (`mpir_init.c`), and aborts if
/// another thread was inside a call then.
unsafe extern "C" fn close_and_finalize() -> c_int {
    static IS_ENTERED: AtomicBool = AtomicBool::new(false);
    let Some(Ok(Mpi { functions, .. })) = STARTED.get() else { return 0 };
    Mpi::started().map(|mpi| mpi.close(Duration::MAX));
    // In a program that is not position-independent, the address of `MPI_Finalize` may lead back here.
    let finalize = if IS_ENTERED.swap(true, SeqCst) {
        functions.PMPI_Finalize
    } else {
        functions.MPI_Finalize
    };
    // SAFETY: the program has asked for this call.
    unsafe { finalize() }
}

unsafe extern "C" fn finalizing(_: Handle, _: c_int, _: *mut c_void, _: *mut c_void) -> c_int {
    if let Some(mpi) = Mpi::started() {
        mpi.is_finalizing.store(true, SeqCst);
        mpi.close(Duration::MAX);
    }
    0
}

//! What a process has once: its launcher, the world of its own job, and what happens to its worlds when it exits.

use super::all_gather::AllGather;
use super::connect::{self, AnyBootstrap, SetupOptions};
use super::{network, stdout};
use crate::error::{Error, ErrorKind, Result};
use crate::runtime::{
    self, HandlerTimer, ProcessHooks, Runtime, RuntimeId, exit_once, lock, try_lock,
};
use crate::team::{FAILURE, World};
use isomem_core::process::{ForkGeneration, ReservedStreams, in_signal_handler, notify};
use isomem_core::{Alone, Bootstrap, PeState};
use isomem_launch::Launcher;
use isomem_net::tcp::TreeBootstrap;
use std::ffi::{c_int, c_void};
use std::sync::atomic::{AtomicBool, AtomicPtr, Ordering};
use std::sync::{Mutex, Once};

/// For a job that is the process's own, and so may end it.
pub(super) const OWN_JOB: ProcessHooks = ProcessHooks {
    exit: Some(exit_process),
    prepare_exit,
    has_left: forget,
    has_lost: report_losses,
    #[cfg(feature = "gpu")]
    leave_first_at_exit: add_exit_hook,
};

struct Process {
    id: u32,
    fork_generation: ForkGeneration,
    /// `None` until the first init has looked for one. It outlives finalize, so that init can run again.
    launcher: Mutex<Option<Option<Box<dyn Launcher>>>>,
    world: Mutex<Option<World>>,
    has_launcher: AtomicBool,
    has_world: AtomicBool,
    /// Whether it was forked from a process that had either. The launcher's variables are then not meant for it.
    is_child_of_pe: bool,
    has_owned_worlds: AtomicBool,
    has_ended_job: AtomicBool,
    has_run_exit_hook: AtomicBool,
    #[cfg(feature = "mpi")]
    has_job_on_mpi: AtomicBool,
    /// Whether the PE has left its job where no call could return an op's failure, so that the exit status must.
    has_lost_an_op: AtomicBool,
}

impl Process {
    /// A forked child gets one of its own. The parent's is never dropped there, and its locks are never taken.
    fn current() -> &'static Self {
        static CURRENT: AtomicPtr<Process> = AtomicPtr::new(std::ptr::null_mut());
        let known = CURRENT.load(Ordering::Acquire);
        // SAFETY: it is null, or a box that is never freed.
        let parent = match unsafe { known.as_ref() } {
            Some(same) if !same.fork_generation.is_inherited() && same.id == std::process::id() => {
                return same;
            }
            parent => parent,
        };
        let (launcher, world) = Default::default();
        let [has_launcher, has_world, has_owned_worlds, has_ended_job, has_run_exit_hook] =
            Default::default();
        let fresh = Box::leak(Box::new(Self {
            id: std::process::id(),
            fork_generation: ForkGeneration::current(),
            is_child_of_pe: parent.is_some_and(|parent| {
                parent.is_child_of_pe
                    || parent.has_launcher.load(Ordering::Relaxed)
                    || parent.has_world.load(Ordering::Relaxed)
            }),
            launcher,
            world,
            has_launcher,
            has_world,
            has_owned_worlds,
            has_ended_job,
            has_run_exit_hook,
            #[cfg(feature = "mpi")]
            has_job_on_mpi: false.into(),
            has_lost_an_op: false.into(),
        }));
        // If another thread was first, its value counts.
        let _ = CURRENT.compare_exchange(known, fresh, Ordering::AcqRel, Ordering::Acquire);
        Self::current()
    }

    fn tell_launcher(&self, tell: impl FnOnce(&mut dyn Launcher)) {
        // If it is taken, another thread is inside init, where the launcher's own clean-up will find it.
        if let Some(mut launcher) = try_lock(&self.launcher)
            && let Some(Some(launcher)) = &mut *launcher
        {
            tell(&mut **launcher);
        }
    }
}

/// Joins the process's own job, through `bootstrap` or else through its launcher.
pub(super) fn init(
    options: &SetupOptions,
    bootstrap: Option<&mut AnyBootstrap<'_>>,
) -> Result<World> {
    let process = Process::current();
    // Held throughout, so that threads that race to init get the same world.
    let mut launcher = lock(&process.launcher);
    match (&*lock(&process.world), &bootstrap) {
        (Some(world), None) => return Ok(world.clone()),
        (Some(_), Some(_)) => {
            let message = "this process has joined its job already, so the bootstrap would go unused; \
                           finalize that job first, or make a second world with `Setup::connect`";
            return Err(Error::new(ErrorKind::InvalidArgument, message));
        }
        (None, None) if process.is_child_of_pe => {
            let message = "this process is a forked child of a PE, and takes no part in its job";
            return Err(Error::new(ErrorKind::Unsupported, message));
        }
        (None, _) => {}
    }
    let _streams = ReservedStreams::new();
    if bootstrap.is_some() {
        isomem_launch::mark_as_pe()?;
    } else if launcher.is_none() {
        let found = launcher.insert(find_launcher(options)?);
        process.has_launcher.store(found.is_some(), Ordering::Relaxed);
    }

    let join = |bootstrap: &mut AnyBootstrap<'_>| {
        if bootstrap.size() > 1 {
            stdout::make_line_buffered();
        }
        start(options, OWN_JOB, bootstrap)
    };
    let world = match (bootstrap, launcher.as_mut().and_then(Option::as_mut)) {
        (Some(bootstrap), _) => join(bootstrap),
        (None, Some(launcher)) => match form_tree(options, &mut **launcher)? {
            Some(mut tree) => join(&mut tree),
            None => join(&mut **launcher),
        },
        (None, None) => join(&mut AllGather::new(0, 1, |mine, all| Alone.all_gather(mine, all))),
    }?;
    process.has_world.store(true, Ordering::Relaxed);
    #[cfg(feature = "mpi")]
    if let Some(mpi) = isomem_mpi::Mpi::started() {
        process.has_job_on_mpi.store(super::mpi::is_named(&options.settings), Ordering::Relaxed);
        mpi.before_finalize(leave_before_mpi);
    }
    Ok(lock(&process.world).insert(world).clone())
}

#[cfg_attr(not(feature = "mpi"), expect(unused_variables))]
fn find_launcher(options: &SetupOptions) -> Result<Option<Box<dyn Launcher>>> {
    #[cfg(feature = "mpi")]
    if let Some(launcher) = super::mpi::connect(&options.settings)? {
        return Ok(Some(launcher));
    }
    isomem_launch::connect()
}

/// A program may finalize MPI before isomem, or leave isomem to its exit. Its job then ends here, while it still can.
#[cfg(feature = "mpi")]
fn leave_before_mpi() {
    let process = Process::current();
    let world = lock(&process.world).clone().filter(|_| !has_ended());
    if let Some(world) = world.filter(|_| process.has_job_on_mpi.load(Ordering::Relaxed)) {
        let status = leave_own_job(process, &world, 0);
        process.has_lost_an_op.fetch_or(status != 0, Ordering::Relaxed);
    }
}

/// The PEs' own connections for start-up, if their launcher's all-gather would be slow in a large job.
fn form_tree(options: &SetupOptions, launcher: &mut dyn Launcher) -> Result<Option<TreeBootstrap>> {
    let Some(launcher) = launcher.as_sparse().filter(|it| it.size() > 1) else { return Ok(None) };
    let tree = TreeBootstrap::connect(launcher, network::interface(&options.settings).as_deref())?;
    if tree.is_none() && launcher.rank() == 0 {
        notify(format_args!(
            "the PEs cannot reach each other over TCP, so the job starts through its launcher, which is slow for many PEs"
        ));
    }
    Ok(tree)
}

/// Makes a world that the caller owns.
pub(super) fn connect(options: &SetupOptions, bootstrap: &mut AnyBootstrap<'_>) -> Result<World> {
    Process::current().has_owned_worlds.store(true, Ordering::Relaxed);
    start(options, ProcessHooks { exit: None, ..OWN_JOB }, bootstrap)
}

fn start(
    options: &SetupOptions,
    hooks: ProcessHooks,
    bootstrap: &mut AnyBootstrap<'_>,
) -> Result<World> {
    static HOOK: Once = Once::new();
    HOOK.call_once(add_exit_hook);
    connect::connect(options, hooks, &Default::default(), bootstrap)
}

/// Exit hooks run in reverse order, so this one comes before those that have been added so far.
fn add_exit_hook() {
    unsafe extern "C" {
        /// glibc's `atexit` that also passes the status: `on_exit(3)`.
        fn on_exit(hook: extern "C" fn(c_int, *mut c_void), argument: *mut c_void) -> c_int;
    }
    // SAFETY: the hook does not use its argument.
    let _ = unsafe { on_exit(exit_hook, std::ptr::null_mut()) };
}

/// Makes way for the next init, if the PE that has left was that of the process's own job.
fn forget(left: RuntimeId) {
    let process = Process::current();
    let forgotten = lock(&process.world).take_if(|world| world.runtime().id == left);
    process.has_world.fetch_and(forgotten.is_none(), Ordering::Relaxed);
}

/// Tells the launcher of the PEs that the process's own job goes on without.
fn report_losses(survivor: RuntimeId, lost: &[usize], is_first: bool) {
    let process = Process::current();
    if lock(&process.world).as_ref().is_some_and(|world| world.runtime().id == survivor) {
        process.tell_launcher(|launcher| {
            lost.iter().for_each(|&pe| launcher.report_loss(pe, is_first))
        });
    }
}

/// Whether this process is on its way out in a global exit.
pub(crate) fn has_ended() -> bool {
    Process::current().has_ended_job.load(Ordering::Acquire)
}

/// A peer that hears of a global exit may have the launcher end the job, while this PE still waits for the network.
fn prepare_exit() {
    Process::current().tell_launcher(|launcher| launcher.prepare_abort());
}

/// This process's part in a global exit.
fn exit_process(status: i32) -> ! {
    let process = Process::current();
    if !process.has_ended_job.swap(true, Ordering::AcqRel) {
        // Some launchers kill at once.
        stdout::flush();
        process.tell_launcher(|launcher| launcher.abort(status));
        if process.has_run_exit_hook.load(Ordering::Acquire) {
            disconnect(process, status);
        }
    }
    exit_once(status)
}

extern "C" fn exit_hook(status: c_int, _: *mut c_void) {
    let (process, status) = (Process::current(), status & 0xff);
    if process.has_run_exit_hook.swap(true, Ordering::AcqRel) {
        return;
    }
    runtime::enter_exit_hook();
    let timer = in_signal_handler().then(|| HandlerTimer::start(status));
    // This thread's own storage is gone by now, and subscribers need theirs.
    let _unheard = tracing::dispatcher::set_default(&tracing::Dispatch::none());

    if process.has_owned_worlds.load(Ordering::Relaxed) {
        leave_owned_worlds(status);
    }
    if process.has_ended_job.load(Ordering::Acquire) {
        return disconnect(process, status);
    }
    let world = lock(&process.world).clone();
    let mut final_status = world.map_or(status, |world| leave_own_job(process, &world, status));
    if final_status == 0 && process.has_lost_an_op.load(Ordering::Relaxed) {
        final_status = FAILURE;
    }
    disconnect(process, final_status);
    drop(timer);
    if final_status != status {
        exit_once(final_status);
    }
}

/// Takes leave of the launcher, and of MPI.
#[cfg_attr(not(feature = "mpi"), expect(unused_variables))]
fn disconnect(process: &Process, status: i32) {
    process.tell_launcher(|launcher| launcher.disconnect());
    #[cfg(feature = "mpi")]
    if let Some(mpi) = isomem_mpi::Mpi::started() {
        stdout::flush();
        mpi.finish(status, isomem_launch::LEAVING_TIME);
    }
}

/// Their owners have not finalized them. Their threads must end before the libraries that those use are torn down.
fn leave_owned_worlds(status: i32) {
    let state = if status == 0 { PeState::Left } else { PeState::Failed(status) };
    for runtime in Runtime::all() {
        if runtime.config.process.exit.is_none() && runtime.begin_leaving() {
            runtime.leave_abruptly(state);
        }
    }
}

/// Returns the status that the process is to exit with.
fn leave_own_job(process: &Process, world: &World, status: i32) -> i32 {
    if status != 0 {
        process.tell_launcher(|launcher| launcher.fail(status));
        world.fail(PeState::Failed(status));
        return status;
    }
    // The others may be waiting for this output, or be about to end the job.
    stdout::flush();
    let departure = world.leave(status);
    let say = |error: &Error| notify(format_args!("PE {}: {error}", world.pe()));
    if let Err(error) = &departure.final_barrier
        && !matches!(error.kind(), ErrorKind::PeerLeft | ErrorKind::Poisoned)
    {
        say(error);
    }
    // The status is the last way to report an op that failed.
    departure.ops.inspect_err(say).map_or(FAILURE, |()| status)
}

//! Jobs whose PEs are threads.

use super::all_gather::AllGather;
use super::connect::{JobInfo, Opened, SetupOptions, build, connect, now};
use super::process::OWN_JOB;
use super::settings::Settings;
use crate::diagnostics::JobThreads;
use crate::error::{Error, ErrorKind, Result};
use crate::runtime::lock;
use crate::team::World;
use isomem_core::PeState;
use isomem_core::process::ReservedStreams;
use isomem_shmem::SharedMemory;
use std::convert::Infallible;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::{Barrier, Mutex, OnceLock};
use std::thread;

/// The status of a Rust process that returns an error from `main`, and of one that panics.
const ERROR_STATUS: i32 = 1;
const PANIC_STATUS: i32 = 101;

pub(super) fn run<R: Send>(
    options: &SetupOptions,
    pes: usize,
    body: impl Fn(World) -> Result<R> + Sync,
) -> Result<Vec<R>> {
    let threads = JobThreads::default();
    threads.join(None);
    let worlds = worlds(options, &threads, pes)?;

    // Each is noted before the others can hear of it, so the first is the cause of the rest.
    let (first_error, first_panic) = (Mutex::new(None), Mutex::new(None));
    let fail = |world: &World, error: Error| {
        lock(&first_error).get_or_insert(error);
        world.fail(PeState::Failed(ERROR_STATUS));
    };
    let live = |world: &World| {
        threads.join(Some(world.pe()));
        let outcome = catch_unwind(AssertUnwindSafe(|| body(world.clone())));
        match outcome {
            Ok(Ok(value)) => {
                let departure = world.leave(ERROR_STATUS);
                let own_failure =
                    departure.final_barrier.err().filter(|error| !is_about_peers(error));
                match departure.ops.err().or(own_failure) {
                    Some(error) => fail(world, error),
                    None => return Some(value),
                }
            }
            Ok(Err(error)) => fail(world, error),
            Err(panic) => {
                lock(&first_panic).get_or_insert(panic);
                world.fail(PeState::Failed(PANIC_STATUS));
            }
        }
        None
    };
    let (live, worlds) = (&live, &worlds);
    let values: Vec<Option<R>> = thread::scope(|scope| {
        let spawn = |world: &'_ World| {
            let pe = world.pe();
            let started = start(scope, pe, move || live(&worlds[pe]));
            started.map_err(|error| fail(world, error)).ok()
        };
        let running: Vec<_> = worlds.iter().map(spawn).collect();
        running
            .into_iter()
            .map(|thread| thread?.join().unwrap_or_else(|panic| resume_unwind(panic)))
            .collect()
    });
    if let Some(panic) = lock(&first_panic).take() {
        resume_unwind(panic);
    }
    lock(&first_error).take().map_or_else(|| Ok(values.into_iter().flatten().collect()), Err)
}

/// Starts the thread of `pe`, which runs the user's code and so takes signals.
fn start<'scope, T: Send + 'scope>(
    scope: &'scope thread::Scope<'scope, '_>,
    pe: usize,
    body: impl FnOnce() -> T + Send + 'scope,
) -> Result<thread::ScopedJoinHandle<'scope, T>> {
    thread::Builder::new().name(format!("PE {pe}")).spawn_scoped(scope, body).map_err(|cause| {
        Error::new(ErrorKind::System, format_args!("cannot start the thread of PE {pe}: {cause}"))
    })
}

fn worlds(options: &SetupOptions, threads: &JobThreads, pes: usize) -> Result<Vec<World>> {
    if pes == 0 {
        return Err(Error::new(ErrorKind::InvalidArgument, "cannot run a job of 0 PEs"));
    }
    let settings = Settings::read(&options.settings, options.for_c)?;
    if settings.forces_network(1) {
        return connect_threads(options, threads, pes);
    }
    let _streams = ReservedStreams::new();
    let pes_per_cpu = pes.div_ceil(thread::available_parallelism()?.get());
    let job = JobInfo { id: now(), pes_per_cpu, process: OWN_JOB, threads };
    let world = |memory| Ok(build(options, &settings, Opened::without_network(memory)?, &job)?.0);
    SharedMemory::threads(pes)?.into_iter().map(world).collect()
}

/// Joins threads in the way that processes join.
fn connect_threads(options: &SetupOptions, threads: &JobThreads, pes: usize) -> Result<Vec<World>> {
    let (parts, barrier) = (Mutex::new(vec![Vec::new(); pes]), Barrier::new(pes));
    // No thread enters the barrier until all exist, or it would wait for ever for one that could not start.
    let all_started = OnceLock::new();
    let join = |pe: usize| {
        let mut bootstrap = AllGather::new(pe, pes, |mine: &[u8], all: &mut [u8]| {
            lock(&parts)[pe] = mine.to_vec();
            barrier.wait();
            all.copy_from_slice(&lock(&parts).concat());
            barrier.wait();
            Ok::<(), Infallible>(())
        });
        Result::clone(all_started.wait())
            .and_then(|()| connect(options, OWN_JOB, threads, &mut bootstrap))
    };
    thread::scope(|scope| {
        let joining: Result<Vec<_>> =
            (0..pes).map(|pe| start(scope, pe, move || join(pe))).collect();
        all_started.get_or_init(|| joining.as_ref().map(drop).map_err(Error::clone));
        let joined = joining?.into_iter().map(|thread| thread.join());
        joined.map(|outcome| outcome.unwrap_or_else(|panic| resume_unwind(panic))).collect()
    })
}

/// Whether an error in leaving only reflects what some other call has already been told.
fn is_about_peers(error: &Error) -> bool {
    matches!(
        error.kind(),
        ErrorKind::Mismatch | ErrorKind::PeerFailed | ErrorKind::PeerLeft | ErrorKind::Poisoned
    )
}

//! From a bootstrap to a world. Each step ends on every PE or on none.

use super::network::Hints;
use super::router::Router;
use super::settings::{SettingSource, Settings};
use crate::diagnostics::{
    BatchTotals, Counts, Diagnostics, JobThreads, StatusPage, Timeline, Watchdog,
};
use crate::error::{Error, ErrorKind, Result};
use crate::memory::{Heaps, Request};
use crate::messages::Layout;
use crate::runtime::{NetworkProbe, ProcessHooks, Runtime, RuntimeConfig, SharedTransport, Text};
use crate::team::World;
use isomem_core::process::{self, ReservedStreams};
use isomem_core::{Bootstrap, Transport};
use isomem_shmem::{MemoryBudget, Neighbours, OnDemand, SharedMemory};
use rustix::thread::{CpuSet, sched_getaffinity};
use std::io;
use std::sync::Arc;
use std::time::{Duration, Instant, SystemTime};
use zerocopy::{FromBytes, Immutable, IntoBytes};

/// As many as a team can have.
const MOST_PES: usize = 1 << 24;

pub(super) type AnyBootstrap<'a> = dyn Bootstrap<Error = io::Error> + 'a;

/// The options of a [`Setup`](crate::Setup).
#[derive(Default)]
pub(crate) struct SetupOptions {
    pub(super) settings: SettingSource,
    /// Set only by [`raw::with_globals`](crate::raw::with_globals).
    pub(crate) for_c: bool,
    pub(super) layer: Option<Box<dyn Fn(SharedTransport) -> SharedTransport + Send + Sync>>,
}

/// What a PE first tells the others: its settings, and where it runs.
#[derive(Clone, Copy, FromBytes, IntoBytes, Immutable)]
#[repr(C)]
struct Hello {
    settings: Text<280>,
    /// See [`Hints`].
    network: u32,
    kernel: [u8; 36],
    /// See [`now`].
    time: u64,
    cpus: [u8; CpuSet::MAX_CPU / 8],
}

impl Hello {
    fn new(settings: &Settings) -> Self {
        let allowed = sched_getaffinity(None).unwrap_or_default();
        let byte =
            |index: usize| (0..8).map(|bit| u8::from(allowed.is_set(8 * index + bit)) << bit).sum();
        Self {
            settings: Text::new(&settings.summary),
            network: settings.network.hints().bits(),
            kernel: isomem_shmem::boot_id().unwrap_or([0; 36]),
            time: now(),
            cpus: std::array::from_fn(byte),
        }
    }
}

/// Nanoseconds since 1970. Those of PE 0 at its start are the job's name, and time 0 of its trace.
pub(super) fn now() -> u64 {
    SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos() as u64
}

/// Shares the outcome of a step. If it failed anywhere it fails here.
fn share<R: FromBytes + IntoBytes + Immutable + Copy, T>(
    bootstrap: &mut AnyBootstrap<'_>,
    outcome: Result<(R, T)>,
) -> Result<(Vec<R>, T)> {
    let pes = bootstrap.size();
    let shared =
        process::share(pes, |mine, all| bootstrap.all_gather(mine, all), outcome, Error::kind)?;
    shared.map_err(|process::StepFailure { pe, kind, message, own }| {
        own.unwrap_or_else(|| Error::new(kind, format_args!("on PE {pe}, {message}")).about(pe))
    })
}

/// How many PEs run on `kernel` for each CPU that they have between them, rounded up.
fn pes_per_cpu(hellos: &[Hello], kernel: &[u8; 36]) -> usize {
    let here = || hellos.iter().filter(|hello| hello.kernel == *kernel);
    let allowed =
        |byte: usize| here().fold(0, |cpus, hello| cpus | hello.cpus[byte]).count_ones() as usize;
    here().count().div_ceil((0..CpuSet::MAX_CPU / 8).map(allowed).sum::<usize>().max(1))
}

/// By how much sleeps and the default peer timeout grow. Many PEs on a CPU would otherwise fill it by waking, and seem dead.
fn slowdown(pes_per_cpu: usize) -> u32 {
    pes_per_cpu.div_ceil(8).max(1) as u32
}

pub(super) fn connect(
    options: &SetupOptions,
    process: ProcessHooks,
    job_threads: &JobThreads,
    bootstrap: &mut AnyBootstrap<'_>,
) -> Result<World> {
    let (me, size) = (bootstrap.rank(), bootstrap.size());
    if me >= size {
        return Err(Error::new(
            ErrorKind::OutOfBounds,
            format_args!("rank {me} is out of bounds for {size} PEs"),
        ));
    }
    if size > MOST_PES {
        let message = format_args!("a job has at most {MOST_PES} PEs, not {size}");
        return Err(Error::new(ErrorKind::InvalidArgument, message));
    }
    let _span = tracing::info_span!(target: "isomem", "init", pe = me, pes = size).entered();
    let (_streams, start) = (ReservedStreams::new(), Instant::now());
    let settings = Settings::read(&options.settings, options.for_c);
    let (hellos, mut settings) =
        share(bootstrap, settings.map(|settings| (Hello::new(&settings), settings)))?;
    let theirs = |pe: usize| hellos[pe].settings.get();
    if let Some(pe) =
        (1..size).find(|&pe| hellos[pe].settings.as_bytes() != hellos[0].settings.as_bytes())
    {
        let message = format_args!(
            "the PEs' settings differ: PE 0 has {}, but PE {pe} has {}",
            theirs(0),
            theirs(pe)
        );
        return Err(Error::new(ErrorKind::Setting, message).about(pe));
    }

    // Every PE must work out the same timeout, and the machines of a job are usually filled alike.
    settings.network.allow_for(slowdown(pes_per_cpu(&hellos, &hellos[0].kernel)));
    let hints = Vec::from_iter(hellos.iter().map(|hello| Hints::from_bits_retain(hello.network)));
    let opened = open_transport(options, &settings, &hints, process, bootstrap)?;
    let pes_per_cpu = pes_per_cpu(&hellos, &hellos[me].kernel);
    let job = JobInfo { id: hellos[0].time, pes_per_cpu, process, threads: job_threads };
    let built = build(options, &settings, opened, &job);
    let (_, (world, timeline)) = share(bootstrap, built.map(|built| ((), built)))?;
    tracing::info!(target: "isomem", settings = settings.summary, "joined the job");
    timeline
        .inspect(|timeline| timeline.add("init", &settings.summary, start, Some(start.elapsed())));
    Ok(world)
}

/// A PE's transport, with what the library needs of its parts.
pub(super) struct Opened {
    transport: SharedTransport,
    budget: Arc<MemoryBudget>,
    on_demand: OnDemand,
    batches: BatchTotals,
    is_network_held_for: NetworkProbe,
}

impl Opened {
    /// `extend` makes the transport of `memory`, in which nothing has been allocated.
    fn new(
        memory: SharedMemory,
        extend: impl FnOnce(SharedMemory) -> Result<(SharedTransport, BatchTotals, NetworkProbe)>,
    ) -> Result<Self> {
        // SAFETY: a PE reaches only allocations. `Heaps` grows the segment for each, and `World::resolve` opens a peer's own.
        let (budget, on_demand) = (memory.budget().clone(), unsafe { memory.open_on_demand() });
        let (transport, batches, is_network_held_for) = extend(memory)?;
        Ok(Self { transport, budget, on_demand, batches, is_network_held_for })
    }

    pub(super) fn without_network(memory: SharedMemory) -> Result<Self> {
        Self::new(memory, |memory| Ok((Arc::new(memory), Box::new(|| [0; 3]), Box::new(|_| false))))
    }
}

/// Shared memory alone where that will do, so that such a job loads no library and opens no port.
fn open_transport(
    options: &SetupOptions,
    settings: &Settings,
    hints: &[Hints],
    hooks: ProcessHooks,
    bootstrap: &mut AnyBootstrap<'_>,
) -> Result<Opened> {
    let forced = settings.forces_network(bootstrap.size());
    let mut memory = SharedMemory::connect(
        bootstrap,
        if forced { Neighbours::Nobody } else { Neighbours::SameMachine },
    )?;
    if hooks.exit.is_some() {
        memory.allow_kill();
    }
    if options.for_c {
        // SAFETY: whoever asked for them vouches for the globals.
        unsafe { memory.share_globals(bootstrap) }?;
    }
    let distant = (0..memory.size()).find(|&pe| memory.machine(pe) != memory.machine(0));
    let Some(distant) = distant.or(forced.then_some(0)) else {
        return Opened::without_network(memory);
    };
    if settings.transports.names_shmem && settings.transports.network.is_none() {
        let cause = memory
            .separation()
            .map_or(format!("PE {distant} is on another machine than PE 0"), ToString::to_string);
        let message = format_args!("{cause}, and ISOMEM_TRANSPORT=shmem allows no network");
        return Err(Error::new(ErrorKind::Setting, message).about(distant));
    }
    if let Some(separation) = memory.separation().filter(|_| memory.pe() == 0) {
        process::notify(format_args!("{separation}; they use the network"));
    }
    Opened::new(memory, |memory| {
        let connect =
            |host| settings.network.connect(bootstrap, host, settings.transports.network, hints);
        let nic_atomics = settings.network.protocol.nic_atomics;
        let router = Arc::new(Router::new(memory, nic_atomics, settings.keeps_going, connect)?);
        let (counted, probed) = (router.clone(), router.clone());
        Ok((
            router,
            Box::new(move || counted.batch_totals()),
            Box::new(move |time| probed.is_held_for(time)),
        ))
    })
}

/// What start-up has found out about the job.
pub(super) struct JobInfo<'a> {
    /// See [`now`].
    pub(super) id: u64,
    pub(super) pes_per_cpu: usize,
    pub(super) process: ProcessHooks,
    pub(super) threads: &'a JobThreads,
}

/// Puts the layers together, from the transport up. It does not communicate.
pub(super) fn build(
    options: &SetupOptions,
    settings: &Settings,
    opened: Opened,
    job: &JobInfo<'_>,
) -> Result<(World, Option<Arc<Timeline>>)> {
    let Opened { transport, budget, on_demand, batches, is_network_held_for } = opened;
    let transport = options.layer.iter().fold(transport, |transport, layer| layer(transport));
    let (pe, start) = (transport.pe(), SystemTime::UNIX_EPOCH + Duration::from_nanos(job.id));
    let is_first_here = (0..pe).all(|other| transport.machine(other) != transport.machine(pe));
    let open = |path| Timeline::open(path, pe, is_first_here, start).map(Arc::new);
    let timeline = settings.trace.as_deref().map(open).transpose()?;
    #[cfg(feature = "gpu")]
    let (transport, device_ops) = crate::gpu::add_devices(transport);
    let (counts, transport) =
        if settings.stats { Counts::of(transport, batches) } else { (None, transport) };

    let heaps = Arc::new(Heaps::new(transport.clone(), budget, on_demand));
    let page = heaps.take(Request::of_library(StatusPage::LEN), 0)?.location();
    let shows_sites = !options.for_c;
    let (page, calls) = StatusPage::new(&transport, page, job.id, shows_sites);
    let watchdog = Arc::new(Watchdog::new(page, settings.limits, shows_sites, job.threads.clone()));
    let layout = Layout::new(transport.size(), transport.inject_limit());
    let start = heaps.take(Request::of_library(layout.bytes()), 0)?.location();
    let messages = layout.at(start, counts.is_none());
    let config = RuntimeConfig {
        messages,
        tuning: settings.tuning,
        vectors: settings.vectors,
        oversubscribed: job.pes_per_cpu > 1,
        slowdown: slowdown(job.pes_per_cpu),
        counts_ops: counts.is_some(),
        nic_atomics: settings.network.protocol.nic_atomics,
        is_recorded: counts.is_some() || timeline.is_some(),
        watch_after: settings.limits.watch_after(),
        keeps_going: settings.keeps_going,
        job: job.id,
        process: job.process,
        is_network_held_for,
    };
    let diagnostics = Arc::new(Diagnostics { pe, watchdog, timeline: timeline.clone(), counts });
    let world = World::new(Runtime::new(transport, config, calls, diagnostics), heaps)?;
    #[cfg(feature = "gpu")]
    world.service(|| device_ops);
    Ok((world, timeline))
}

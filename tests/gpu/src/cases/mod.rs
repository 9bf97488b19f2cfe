//! The cases. Every PE runs each; it holds for any number of PEs and any sharing.

use std::sync::Mutex;
use std::time::Instant;

use isomem::gpu::{Device, Gpu, Options};
use isomem::{Result, Setup};
use isomem_tests::{Deadline, Meeting};

use crate::backends::Tested;
use crate::rig::Rig;
use crate::{Arguments, Route};

/// Lists functions as cases, each named `module::function`.
macro_rules! cases {
    ($($function:path),* $(,)?) => {
        vec![$($crate::cases::Case {
            path: concat!(module_path!(), "::", stringify!($function)),
            run: $function,
        }),*]
    };
}

mod bad_input;
#[cfg(feature = "cuda")]
mod cuda;
mod exchanges;
mod fatal;
mod guest;
mod late;
mod proxied;
mod reductions;
mod regions;
mod stalled;
mod streams;
mod unreported;
#[cfg(feature = "vulkan")]
mod vulkan;

pub struct Case<D: Device> {
    path: &'static str,
    run: fn(&Rig<D>) -> Result<()>,
}

impl<D: Device> Case<D> {
    pub fn name(&self) -> &'static str {
        self.path.trim_start_matches(concat!(module_path!(), "::"))
    }
}

/// Which jobs run a case.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Group {
    Conformance,
    Ordinary,
    /// A case with `late::` or `every_type` in its name runs in few jobs.
    Slow,
    /// A case with `own_device::` or `memory_model::` in its name makes a device of its own for the PEs of one machine,
    /// so the job's sharing does not concern it.
    OwnDevice,
    /// A case with `proxied::` in its name needs a peer that only the proxy reaches.
    Proxied,
    /// A case with `fatal::` in its name ends a PE. Each survivor prints "noticed".
    Fatal,
    /// A case with `guest::` in its name looks at the whole process, so it has a job of its own.
    Guest,
    /// A case with `unreported::` in its name ends its job, which must fail. It prints "due: " and the error's text.
    Unreported,
    /// A case with `stalled::` in its name needs `ISOMEM_TIMEOUT`.
    Stalled,
    /// A case with `planted::` in its name has a fault for a checker to find. It runs only with `--as-pe`, by name.
    Planted,
    /// A case with `counted::` in its name is for `test-cluster` to measure. It too runs only by name.
    Counted,
}

pub fn group_of(name: &str) -> Group {
    match name {
        "conformance" => Group::Conformance,
        _ if name.contains("fatal::") => Group::Fatal,
        _ if name.contains("guest::") => Group::Guest,
        _ if name.contains("unreported::") => Group::Unreported,
        _ if name.contains("stalled::") => Group::Stalled,
        _ if name.contains("planted::") => Group::Planted,
        _ if name.contains("own_device::") || name.contains("memory_model::") => Group::OwnDevice,
        _ if name.contains("proxied::") => Group::Proxied,
        _ if name.contains("counted::") => Group::Counted,
        _ if name.contains("late::") || name.contains("every_type") => Group::Slow,
        _ => Group::Ordinary,
    }
}

pub fn all<D: Tested>() -> Vec<Case<D>> {
    let modules = [
        regions::cases(),
        streams::cases(),
        exchanges::cases(),
        reductions::cases(),
        bad_input::cases(),
        proxied::cases(),
        late::cases(),
        stalled::cases(),
        D::own_cases(),
        cases![conformance],
        fatal::cases(),
        guest::cases(),
        unreported::cases(),
    ];
    modules.into_iter().flatten().collect()
}

impl Arguments {
    pub fn selects(&self, name: &str) -> bool {
        self.filters.is_empty() || self.filters.iter().any(|filter| name.contains(filter))
    }
}

/// Runs the chosen cases as one PE, up to the first that fails. With no filter, those that need no job of their own.
pub fn run<D: Tested>(arguments: &Arguments) -> Result<()> {
    let join = |meeting: &Meeting| Setup::new().init_with(meeting.bootstrap());
    let world = arguments.meeting.as_ref().map_or_else(isomem::init, join)?;
    let mut options = Options::default();
    options.sharing = arguments.sharing.unwrap_or(Route::Automatic).into();
    // Software devices share the CPUs, so a case takes longer the more PEs there are.
    let limit = Deadline::LIMIT * world.size().div_ceil(8) as u32;
    options.timeout = limit / 2;
    let device = arguments.device.map_or_else(|| Gpu::pick(&world), D::open);
    let rig = Rig { gpu: Gpu::with(&world, device, options)?, world, options };

    let mut cases = all::<D>();
    cases.retain(|case| match &arguments.filters[..] {
        [] => matches!(group_of(case.name()), Group::Conformance | Group::Ordinary | Group::Slow),
        _ => arguments.selects(case.name()),
    });
    let (me, size) = rig.place();
    for case in &cases {
        let (label, start) = (format!("{} on PE {me}", case.name()), Instant::now());
        // The conformance suite has a deadline for each of its cases.
        let _deadline =
            (group_of(case.name()) != Group::Conformance).then(|| Deadline::within(limit, &label));
        let failure = isomem_tests::cases::Failure(&label);
        (case.run)(&rig)?;
        if matches!(group_of(case.name()), Group::Fatal | Group::Unreported) {
            std::mem::forget(failure);
            return Ok(());
        }
        rig.world.barrier()?;
        std::mem::forget(failure);
        if me == 0 {
            println!("ok {} in {:.1?}", case.name(), start.elapsed());
        }
    }
    if me == 0 && !cases.is_empty() {
        println!("{} device cases passed on {size} PEs", cases.len());
    }
    Ok(())
}

/// The host's conformance suite, with its regions on the device.
fn conformance<D: Device>(rig: &Rig<D>) -> Result<()> {
    let (gpu, world, regions) = (rig.gpu.clone(), rig.world.clone(), Mutex::new(Vec::new()));
    let cases = isomem_tests::cases::on_device(move |bytes| {
        let region = gpu.alloc::<u8>(&world, bytes)?;
        let offset = region.location().offset;
        regions.lock().unwrap().push(region);
        Ok(offset)
    });
    isomem_tests::cases::run(&rig.world, &cases)
}

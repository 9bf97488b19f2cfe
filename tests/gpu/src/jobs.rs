//! Which jobs run on a device, and how they are judged.

use std::process::ExitCode;
use std::sync::Mutex;
use std::thread;
use std::time::Instant;

use isomem::Result;
use isomem::gpu::Description;
use isomem_tests::{Deadline, Job, Meeting, Outcome};

use crate::backends::Backend;
use crate::cases::{Group, group_of};
use crate::{Arguments, Route};

/// The PEs, the sharing and the cases of each job.
const JOBS: &[(usize, Route, &[Group])] = &[
    (3, Route::Automatic, &[Group::Slow]),
    (2, Route::Proxy, &[Group::Slow]),
    (3, Route::Proxy, &[Group::Conformance, Group::Ordinary, Group::Proxied]),
    (4, Route::Automatic, &[Group::Ordinary]),
    (3, Route::Automatic, &[Group::Conformance, Group::Ordinary]),
    (2, Route::Automatic, &[Group::Conformance, Group::Ordinary]),
    (2, Route::Host, &[Group::Conformance, Group::Ordinary]),
    (1, Route::Automatic, &[Group::Ordinary]),
    (2, Route::Automatic, &[Group::OwnDevice]),
    (3, Route::Automatic, &[Group::Stalled]),
    (3, Route::Automatic, &[Group::Fatal]),
    (2, Route::Proxy, &[Group::Fatal]),
    (2, Route::Automatic, &[Group::Guest]),
    (2, Route::Host, &[Group::Guest]),
    (1, Route::Automatic, &[Group::Unreported]),
];

/// How many of them run at once on a software device, since some mostly sleep. A GPU gets one at a time.
const AT_ONCE: usize = 3;

/// Long enough for every PE of a busy machine to compile its kernels.
const STALL_LIMIT: &str = "8";

pub fn run(arguments: &Arguments) -> Result<ExitCode> {
    let (mut summary, mut jobs, mut failures) = (String::new(), 0, 0);
    for backend in arguments.backends() {
        let devices = match (backend.list)() {
            Ok(devices) => devices,
            Err(reason) => {
                summary += &format!("{}: not run: {reason}\n", backend.name);
                continue;
            }
        };
        for (device, description) in targets(arguments, &devices) {
            let kind = if description.is_hardware { "a real GPU" } else { "software, not a GPU" };
            let which =
                device.map_or("on all its devices,".to_owned(), |index| format!("device {index},"));
            let title = format!("{} {which} {} ({kind})", backend.name, description.name);
            println!("{title}");
            let verdicts = run_on(arguments, backend, device, description)?;
            let passed = verdicts.iter().filter(|&&passed| passed).count();
            summary += &format!("{title}: {passed} of {} jobs passed\n", verdicts.len());
            (jobs, failures) = (jobs + verdicts.len(), failures + verdicts.len() - passed);
        }
    }
    print!("\n{summary}");
    if jobs == 0 {
        eprintln!("no device and case were found to run");
    }
    Ok(if jobs > 0 && failures == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// Each device with all PEs on it, and if there are several GPUs, the PEs spread over them.
fn targets<'a>(
    arguments: &Arguments,
    devices: &'a [Description],
) -> Vec<(Option<usize>, &'a Description)> {
    let preferred = Description::preferred(devices);
    if arguments.spread {
        return vec![(None, &devices[preferred[0]])];
    }
    let spread = preferred.get(1).map(|&index| &devices[index]).filter(|device| device.is_hardware);
    let each = devices.iter().enumerate().map(|(index, device)| (Some(index), device));
    let all = each.chain(spread.map(|device| (None, device)));
    all.filter(|(index, _)| arguments.device.is_none() || *index == arguments.device).collect()
}

/// Returns whether each job passed.
fn run_on(
    arguments: &Arguments,
    backend: &Backend,
    device: Option<usize>,
    description: &Description,
) -> Result<Vec<bool>> {
    let (program, (shard, shards)) = (std::env::current_exe()?, arguments.shard);
    let waiting = Mutex::new(JOBS.iter().skip(shard - 1).step_by(shards));
    let work = || {
        let mut verdicts = Vec::new();
        while let Some(&(pes, route, groups)) = { waiting.lock().unwrap().next() } {
            if arguments.pes.is_some_and(|only| only != pes)
                || arguments.sharing.is_some_and(|only| only != route)
            {
                continue;
            }
            if route == Route::Host && !description.imports_host_memory {
                println!(
                    "  {pes} PEs, {route:?}: not run, since the device imports no host memory"
                );
                continue;
            }
            let mut names = (backend.case_names)();
            names.retain(|name| groups.contains(&group_of(name)) && arguments.selects(name));
            let job = |pes: usize, names: &[&str]| {
                Job::new(&program, pes)
                    .args(["--as-pe", "--backend", backend.name])
                    .args([format!("--sharing={route:?}").to_lowercase()])
                    .args(device.map(|index| format!("--device={index}")))
                    .args(names)
            };
            let is_alone = matches!(groups, [Group::Fatal | Group::Guest | Group::Unreported]);
            for names in names.chunks(if is_alone { 1 } else { usize::MAX }) {
                let start = Instant::now();
                let verdict = match groups {
                    [Group::Fatal] => survivors_notice((0..pes).map(|_| job(1, names)).collect()),
                    [Group::Stalled] => {
                        all_pass(job(pes, names).env("ISOMEM_TIMEOUT", STALL_LIMIT))
                    }
                    [Group::Unreported] => fails_at_exit(job(pes, names)),
                    _ => all_pass(job(pes, names)),
                };
                let (Ok(text) | Err(text)) = &verdict;
                let seconds = start.elapsed().as_secs_f64();
                println!("  {pes} PEs, {route:?}, {seconds:.1} s: {text}");
                verdicts.push(verdict.is_ok());
            }
        }
        verdicts
    };
    thread::scope(|scope| {
        let lanes = if description.is_hardware { 1 } else { AT_ONCE };
        let lanes: Vec<_> = (0..lanes).map(|_| scope.spawn(work)).collect();
        Ok(lanes.into_iter().flat_map(|lane| lane.join().unwrap()).collect())
    })
}

fn all_pass(job: Job) -> Result<String, String> {
    let outcome = job.run_within(12 * Deadline::LIMIT);
    let passed = outcome.stdout.lines().filter(|line| line.starts_with("ok ")).count();
    if outcome.status != 0 || passed == 0 || has_findings(&outcome) {
        return Err(format!("FAILED with {outcome}"));
    }
    let notes = outcome.stdout.lines().filter_map(|line| line.strip_prefix("note: "));
    Ok(notes.fold(format!("{passed} cases passed"), |text, note| text + "; " + note))
}

fn fails_at_exit(job: Job) -> Result<String, String> {
    let outcome = job.run();
    let due = outcome.stdout.lines().find_map(|line| line.strip_prefix("due: "));
    let is_right = outcome.status == 1 && !has_findings(&outcome);
    match due.filter(|due| is_right && outcome.stderr.contains(due)) {
        Some(due) => Ok(format!("the exit status reports: {due}")),
        None => Err(format!("FAILED with {outcome}")),
    }
}

/// With no launcher, so that each survivor finds out by itself.
fn survivors_notice(pes: Vec<Job>) -> Result<String, String> {
    let outcomes = Meeting::run(&std::env::temp_dir(), pes);
    let has_noticed = |outcome: &&Outcome| {
        outcome.status == 0 && outcome.stdout.contains("noticed") && !has_findings(outcome)
    };
    match outcomes[..outcomes.len() - 1].iter().find(|outcome| !has_noticed(outcome)) {
        Some(outcome) => Err(format!("FAILED with {outcome}")),
        None => Ok(outcomes[0].stdout.trim().to_owned()),
    }
}

/// A validation layer only prints, and changes no status.
fn has_findings(outcome: &Outcome) -> bool {
    let output = [&outcome.stdout[..], &outcome.stderr].concat();
    ["Validation ", "VUID-", "SYNC-HAZARD"].iter().any(|mark| output.contains(mark))
}

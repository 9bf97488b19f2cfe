//! `cargo xtask bench`: isomem beside its peers and the limit, in alternating rounds.

mod all;
mod chart;
mod contenders;
mod launch;
mod messages;
mod network;
mod placement;
mod programs;
mod pytorch;
mod recovery;
mod report;
mod targets;
mod waiting;

use std::collections::BTreeMap;
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use rustix::thread::{CpuSet, sched_getaffinity, sched_setaffinity};
use xshell::{Shell, cmd};

use self::contenders::{Contender, Role};
use self::network::Network;
use self::placement::Placement;
use self::report::{Case, Report, Samples};
use self::targets::Target;

/// Set once the task has moved into its own network namespace.
const ISOLATED: &str = "XTASK_BENCH_ISOLATED";

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("part").conflicts_with_all(["cases", "network", "only", "json"]))]
pub struct Args {
    /// The cases to run [default: all].
    #[arg(value_name = "CASE")]
    cases: Vec<String>,
    /// Run over a network, with shared memory off.
    #[arg(long, num_args = 0..=1, require_equals = true, default_missing_value = "tcp", ignore_case = true)]
    network: Option<Network>,
    /// Give every figure of the manual, in one run. --chart then names a folder.
    #[arg(long, group = "part")]
    all: bool,
    /// Time messages beside one-sided ops.
    #[arg(long, group = "part", conflicts_with_all = ["lamellar", "chart"])]
    messages: bool,
    /// Time how soon a PE that polls, shares its CPU or sleeps sees what it waits for.
    #[arg(long, group = "part", conflicts_with_all = ["lamellar", "chart"])]
    waiting: bool,
    /// Time how soon the survivors of a kill have a team again.
    #[arg(long, group = "part", conflicts_with_all = ["lamellar", "chart"])]
    recovery: bool,
    /// Time the examples kmer, beside Jellyfish, and wordcount.
    #[arg(long, group = "part", conflicts_with_all = ["lamellar", "chart"])]
    programs: bool,
    /// Time the backend of torch.distributed beside gloo, on one machine and over TCP.
    #[arg(long, group = "part", conflicts_with_all = ["lamellar", "chart"])]
    pytorch: bool,
    /// Run only these contenders, such as rust,limit,oshmem-5 [default: all].
    #[arg(long, value_name = "CONTENDER", value_delimiter = ',')]
    only: Vec<String>,
    /// Time lamellar too, which takes minutes to build.
    #[arg(long, conflicts_with = "network")]
    lamellar: bool,
    /// Draw the ratios to the best peer, as SVG.
    #[arg(long, value_name = "FILE")]
    chart: Option<PathBuf>,
    /// How many times to run each contender; a figure is the median.
    #[arg(long, value_name = "N", default_value_t = 7)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    rounds: u32,
    /// Print JSON, with every contender's figure.
    #[arg(long)]
    json: bool,
    /// First install the peers (on Debian, as root or through sudo, and with micromamba).
    #[arg(long)]
    install: bool,
    /// Build the contenders, and time nothing.
    #[arg(long)]
    build_only: bool,
    /// Time the contenders as they were last built.
    #[arg(long, conflicts_with_all = ["install", "build_only"])]
    no_build: bool,
}

pub fn run(sh: &Shell, args: &Args) -> Result<()> {
    if args.all {
        return all::run(sh, args);
    }
    let targets = choose_targets(args)?;
    let mut contenders = choose_contenders(args)?;
    if sh.var_os(ISOLATED).is_none() {
        if !args.no_build {
            if args.messages {
                contenders::RUST.build(sh)
            } else if args.programs {
                programs::build(sh, args.install)
            } else if args.waiting {
                waiting::build(sh, args.install)
            } else if args.recovery {
                recovery::build(sh, args.install)
            } else if args.pytorch {
                pytorch::build(sh, args.install)
            } else {
                prepare(sh, &contenders, args)
            }?;
        }
        return if args.build_only { Ok(()) } else { restart_isolated() };
    }
    cmd!(sh, "ip link set lo up").quiet().run()?;
    keep_to_two_cpus()?;
    if args.messages {
        return messages::run(args.rounds);
    }
    if args.programs {
        return programs::run(args.rounds);
    }
    if args.waiting {
        return waiting::run(sh, args.rounds);
    }
    if args.recovery {
        return recovery::run(args.rounds);
    }
    if args.pytorch {
        return pytorch::run(sh, args.rounds);
    }
    args.network.map_or(Ok(()), |network| network.set_up(sh))?;

    let unbuilt = contenders.extract_if(.., |contender| !contender.program().exists());
    let why = "it is not built (--install installs the peers)";
    let mut missing = unbuilt.map(|contender| (contender.name, why.to_owned())).collect();
    let samples = sample(&contenders, &targets, args, &mut missing)?;
    let cases = targets.iter().map(|target| Case::new(target, &contenders, &samples)).collect();
    let report = Report { rounds: args.rounds, cases, missing };
    if args.json {
        println!("{}", serde_json::to_string_pretty(&report)?);
    } else {
        report.print();
    }
    let Some(file) = &args.chart else { return Ok(()) };
    let title = args.network.map_or("On one machine", Network::title);
    std::fs::write(file, chart::draw(title, &report))
        .with_context(|| format!("cannot write {}", file.display()))
}

fn build_dir() -> PathBuf {
    crate::target_dir().join("bench")
}

fn choose_targets(args: &Args) -> Result<Vec<&'static Target>> {
    let table = match args.network {
        None => targets::ONE_MACHINE,
        Some(Network::Tcp | Network::Veth) => targets::TCP,
        Some(Network::Fabric) => targets::FABRIC,
        Some(Network::Ucx | Network::Mpi) => targets::UCX_AND_MPI,
    };
    choose(
        "case",
        &args.cases,
        table.iter().chain(args.lamellar.then_some(&targets::MESSAGE_HISTOGRAM)).collect(),
        |target| target.case,
    )
}

fn choose_contenders(args: &Args) -> Result<Vec<Contender>> {
    let mut all = contenders::all(args.network);
    all.extend(args.lamellar.then_some(contenders::LAMELLAR));
    choose("contender", &args.only, all, |contender| contender.name)
}

/// Those of `all` that `names` ask for, in any case and with any separators. No names ask for all.
fn choose<T>(
    what: &str,
    names: &[String],
    mut all: Vec<T>,
    name_of: fn(&T) -> &str,
) -> Result<Vec<T>> {
    let plain = |name: &str| name.to_lowercase().replace(['-', '_', ' '], "");
    let is_named = |entry: &T, name: &str| plain(name_of(entry)) == plain(name);
    for name in names {
        let known = all.iter().map(name_of).collect::<Vec<_>>().join(", ");
        let exists = all.iter().any(|entry| is_named(entry, name));
        ensure!(exists, "there is no {what} {name:?}; the {what}s are {known}");
    }
    all.retain(|entry| names.is_empty() || names.iter().any(|name| is_named(entry, name)));
    Ok(all)
}

/// Does all that may need the real network or a compiler.
fn prepare(sh: &Shell, contenders: &[Contender], args: &Args) -> Result<()> {
    if args.install {
        contenders::install(sh)?;
    }
    sh.create_dir(build_dir())?;
    for contender in contenders {
        match contender.build(sh) {
            Err(error) if contender.role != Role::Ours => {
                eprintln!("cannot build {}: {error:#}", contender.name);
                sh.remove_path(contender.program())?;
            }
            outcome => outcome?,
        }
    }
    Ok(())
}

/// Runs this task again in a namespace that has only loopback, since the peers' launchers listen
/// on every interface.
fn restart_isolated() -> Result<()> {
    let error = Command::new("unshare")
        .args(["--user", "--map-root-user", "--net", "--mount", "--"])
        .arg(std::env::current_exe()?)
        .args(std::env::args_os().skip(1))
        .env(ISOLATED, "1")
        .exec();
    Err(error).context("cannot run unshare, from util-linux")
}

/// The targets are set for two CPUs, and the crowded barrier is crowded only then.
fn keep_to_two_cpus() -> Result<()> {
    let allowed = sched_getaffinity(None)?;
    ensure!(allowed.count() >= 2, "the benchmarks need 2 CPUs, and only 1 is allowed");
    let mut two = CpuSet::new();
    (0..CpuSet::MAX_CPU).filter(|&cpu| allowed.is_set(cpu)).take(2).for_each(|cpu| two.set(cpu));
    Ok(sched_setaffinity(None, &two)?)
}

/// Runs the rounds. The machine's speed drifts, so each round launches every contender in turn.
fn sample(
    contenders: &[Contender],
    targets: &[&Target],
    args: &Args,
    missing: &mut BTreeMap<&'static str, String>,
) -> Result<Samples> {
    let cases: Vec<_> = targets.iter().map(|target| target.case).collect();
    let launches = launch::plan(&cases, args.network);
    let (mut samples, mut placement) = (Samples::new(), Placement::find()?);
    for round in 1..=args.rounds {
        eprintln!("round {round} of {}", args.rounds);
        // What ran just before can slow a launch, so nobody is always first.
        let order = contenders.iter().cycle().skip(round as usize - 1).take(contenders.len());
        for (launch, who) in launches.iter().flat_map(|l| order.clone().map(move |c| (l, c))) {
            match placement.hold(|| launch.measure(who)) {
                Ok(figures) => figures.into_iter().for_each(|(case, ns)| {
                    samples.entry((case, who.name)).or_default().push(ns);
                }),
                Err(error) if matches!(who.role, Role::Peer | Role::Guest) => {
                    missing.insert(who.name, format!("in round {round}, {error:#}"));
                }
                Err(error) => return Err(error.context(who.name)),
            }
        }
    }
    eprintln!("{placement}");
    Ok(samples)
}

//! `cargo xtask bench --pytorch`: our backend of `torch.distributed` beside gloo, at 2 ranks under `torchrun`.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use xshell::Shell;

use super::launch;
use super::report::median;
use crate::python::{self, DDP_EXAMPLE, GENERATE_EXAMPLE, Python};

const SCRIPT: &str = "benches/pytorch.py";
/// The cases of [`SCRIPT`] on ordinary tensors, which are those that the targets cover.
const CASES: &[&str] = &[
    "all_reduce_4B",
    "all_reduce_4KiB",
    "all_reduce_1MiB",
    "all_reduce_25MiB",
    "all_reduce_bf16_16KiB",
    "all_gather_1MiB",
    "reduce_scatter_1MiB",
    "all_to_all_1MiB",
    "broadcast_1MiB",
    "barrier",
    "round_trip",
];
/// The cases that [`SCRIPT`] repeats on symmetric tensors.
const SYMMETRIC_CASES: &[&str] = CASES.split_at(4).0;
/// What the examples print before their figures.
const STEP_TIME: &str = "milliseconds per step:";
const TOKEN_RATE: &str = "tokens per second:";

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Backend {
    Gloo,
    PinnedGloo,
    OneMachine,
    Tcp,
}

/// How many times as fast as gloo we are to be.
struct Goal {
    title: &'static str,
    backend: Backend,
    mean: f64,
    minimum: f64,
    aim: f64,
}

const GOALS: [Goal; 2] = [
    Goal { title: "one machine", backend: Backend::OneMachine, mean: 6.0, minimum: 1.5, aim: 15.0 },
    Goal { title: "TCP", backend: Backend::Tcp, mean: 1.5, minimum: 0.9, aim: 4.0 },
];

/// The figure of each round, by backend and by the name that it was printed under.
#[derive(Default)]
struct Figures(BTreeMap<(Backend, String), Vec<f64>>);

pub fn build(sh: &Shell, installs: bool) -> Result<()> {
    if installs {
        python::install(sh)?;
    }
    python::build_wheel(sh)
}

pub fn run(sh: &Shell, rounds: u32) -> Result<()> {
    let python = Python::with_wheel(sh)?;
    let mut figures = Figures::default();
    let mut order = [Backend::Gloo, Backend::OneMachine, Backend::PinnedGloo, Backend::Tcp];
    for round in 1..=rounds {
        eprintln!("round {round} of {rounds}");
        order.iter().try_for_each(|&backend| figures.sample(sh, &python, backend))?;
        // What ran just before can slow a launch, so nobody is always first.
        order.rotate_left(1);
    }
    println!("At 2 ranks, median of {rounds} rounds.");
    figures.print_cases();
    figures.print_symmetric_cases();
    figures.print_examples();
    Ok(())
}

fn symmetric(case: &str) -> String {
    format!("symmetric_{case}")
}

impl Figures {
    /// Runs one round of `backend`.
    fn sample(&mut self, sh: &Shell, python: &Python, backend: Backend) -> Result<()> {
        let is_ours = matches!(backend, Backend::OneMachine | Backend::Tcp);
        let mut measure = |script: &str, names: Vec<String>| -> Result<()> {
            let mut job = python.two_ranks(sh.cmd("env"));
            job.args([script, "--backend", if is_ours { "isomem" } else { "gloo" }]);
            job.args((backend == Backend::PinnedGloo).then_some("--pin"));
            job.env_remove("ISOMEM_TRANSPORT");
            job.envs((backend == Backend::Tcp).then_some(("ISOMEM_TRANSPORT", "tcp")));
            let printed = launch::run(job)?;
            for name in names {
                let figure = launch::figure(&printed, &name).context(script.to_owned())?;
                self.0.entry((backend, name)).or_default().push(figure);
            }
            Ok(())
        };
        let symmetric_cases = SYMMETRIC_CASES.iter().filter(|_| is_ours).map(|c| symmetric(c));
        measure(SCRIPT, CASES.iter().map(|&case| case.into()).chain(symmetric_cases).collect())?;
        if backend != Backend::PinnedGloo {
            measure(DDP_EXAMPLE, vec![STEP_TIME.into()])?;
            measure(GENERATE_EXAMPLE, vec![TOKEN_RATE.into()])?;
        }
        Ok(())
    }

    fn median(&self, backend: Backend, name: &str) -> f64 {
        median(&self.0[&(backend, name.to_owned())])
    }

    fn best_gloo(&self, case: &str) -> f64 {
        self.median(Backend::Gloo, case).min(self.median(Backend::PinnedGloo, case))
    }

    fn print_cases(&self) {
        println!("\nMicroseconds on ordinary tensors. Gloo has the better of pinned and unpinned.");
        print_header("gloo", "gloo/ours");
        for case in CASES {
            let gloo = self.best_gloo(case);
            let ours = GOALS.map(|goal| self.median(goal.backend, case));
            print_row(case, Some(gloo), ours.map(|time| (time, gloo / time)));
        }
        println!();
        for goal in GOALS {
            let ratios = CASES.iter().map(|c| self.best_gloo(c) / self.median(goal.backend, c));
            let mean = (ratios.clone().map(f64::ln).sum::<f64>() / CASES.len() as f64).exp();
            let minimum = ratios.fold(f64::INFINITY, f64::min);
            let verdict = |ratio, must| {
                format!("{ratio:.2}x ({must}x: {})", if ratio >= must { "holds" } else { "MISSED" })
            };
            println!(
                "{:<12} geometric mean {}, minimum {}, aim of {}x {}",
                goal.title,
                verdict(mean, goal.mean),
                verdict(minimum, goal.minimum),
                goal.aim,
                if mean >= goal.aim { "met" } else { "not met" },
            );
        }
    }

    fn print_symmetric_cases(&self) {
        println!("\nMicroseconds on symmetric tensors, and the speed-up over ordinary ones.");
        print_header("", "speed-up");
        for case in SYMMETRIC_CASES {
            let ours = GOALS.map(|goal| {
                let time = self.median(goal.backend, &symmetric(case));
                (time, self.median(goal.backend, case) / time)
            });
            print_row(case, None, ours);
        }
    }

    fn print_examples(&self) {
        println!("\nThe examples, with no rank pinned.");
        print_header("gloo", "speed-up");
        let gloo = self.median(Backend::Gloo, STEP_TIME);
        let ours = GOALS.map(|goal| self.median(goal.backend, STEP_TIME));
        print_row("DDP, ms per step", Some(gloo), ours.map(|time| (time, gloo / time)));
        let gloo = self.median(Backend::Gloo, TOKEN_RATE);
        let ours = GOALS.map(|goal| self.median(goal.backend, TOKEN_RATE));
        print_row("tokens per second", Some(gloo), ours.map(|rate| (rate, rate / gloo)));
    }
}

fn print_header(first: &str, ratio: &str) {
    let ours = GOALS.map(|goal| format!(" {:>12} {ratio:>10}", goal.title)).concat();
    println!("{:<22} {first:>10}{ours}", "");
}

/// `ours` has a figure and a ratio for each of the [`GOALS`].
fn print_row(name: &str, gloo: Option<f64>, ours: [(f64, f64); 2]) {
    let gloo = gloo.map_or(String::new(), |figure| format!("{figure:.1}"));
    let ours = ours.map(|(figure, ratio)| format!(" {figure:>12.1} {ratio:>9.2}x")).concat();
    println!("{name:<22} {gloo:>10}{ours}");
}

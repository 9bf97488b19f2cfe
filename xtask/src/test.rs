//! `cargo xtask test`: every lint and test, as a table of steps.

use std::time::Instant;

use anyhow::{Result, ensure};
use clap::builder::PossibleValuesParser;
use xshell::{Shell, cmd};

use crate::{
    api, cluster, codegen, conda, cuda, debian, endpoints, fabric, firmware, instructions, manual,
    network, openshmem, package, python, rdma, stress, vulkan,
};

/// What the steps need from Debian.
const DEBIAN_PACKAGES: &[&str] = &[
    "build-essential", // the C compiler and linker
    "python3",         // a PE in the tests of `isomem run`
];

/// The steps, in the order that they run.
const STEPS: &[Step] = &[
    Step::new("fmt", fmt),
    Step::new("layers", crate::layers::check),
    Step::new("clippy", clippy),
    Step::new("doc", doc),
    Step::new("features", package::check),
    Step::new("codegen", codegen::check).installing(codegen::install),
    Step::new("manual", manual::compile).installing(codegen::install),
    Step::new("compile-errors", crate::compile_errors::check),
    Step::new("tests", tests),
    Step::new("loom", loom),
    Step::new("shmem-example", shmem_example),
    Step::new("tcp", network::test).installing(network::install),
    Step::new("fabric", fabric::test_transport).installing(fabric::install),
    Step::new("conformance-fabric", fabric::test_conformance).installing(fabric::install),
    Step::new("scenarios-fabric", fabric::test_scenarios).installing(fabric::install),
    Step::new("openshmem", openshmem::test).installing(openshmem::install),
    Step::new("endpoints", endpoints::test).installing(endpoints::install),
    Step::new("api", api::check).installing(api::install),
    Step::new("vulkan", vulkan::test).installing(vulkan::install),
    Step::new("cuda-compiler", cuda::compiler::test).installing(cuda::nvrtc::install),
    Step::new("cuda-races", cuda::races::test),
    Step::new("cuda-driver", cuda::driver::test).installing(cuda::nvrtc::install),
    Step::new("python", python::test).installing(python::install),
    Step::new("cluster", cluster::test).installing(cluster::install_for_test),
    Step::new("rdma", rdma::test).installing(rdma::install),
    Step::new("instructions", instructions::test).installing(instructions::install),
    Step::new("stress", stress::test).installing(stress::install),
    Step::new("recovery", crate::recovery::test).installing(network::install),
    Step::new("firmware", firmware::test).installing(firmware::install),
];

type Action = fn(&Shell) -> Result<()>;

struct Step {
    name: &'static str,
    run: Action,
    /// Installs what the step needs beyond [`DEBIAN_PACKAGES`].
    install: Action,
}

impl Step {
    const fn new(name: &'static str, run: Action) -> Self {
        Self { name, run, install: |_| Ok(()) }
    }

    const fn installing(self, install: Action) -> Self {
        Self { install, ..self }
    }
}

#[derive(clap::Args)]
pub struct Args {
    /// First install what the steps need (on Debian, as root or through sudo).
    #[arg(long)]
    install: bool,
    /// Run only this step; may be repeated.
    #[arg(long, value_name = "STEP", value_delimiter = ',', ignore_case = true)]
    #[arg(value_parser = PossibleValuesParser::new(STEPS.iter().map(|step| step.name)))]
    only: Vec<String>,
}

impl Args {
    fn selects(&self, step: &Step) -> bool {
        self.only.is_empty() || self.only.iter().any(|name| name.eq_ignore_ascii_case(step.name))
    }
}

/// Runs the chosen steps, going on after a failure so that one run shows them all.
pub fn run(sh: &Shell, args: &Args) -> Result<()> {
    if args.install {
        debian::install(sh, DEBIAN_PACKAGES)?;
    }
    // A whole run builds each crate once in each form, and saving the compiler's state only slows that.
    let _whole = args.only.is_empty().then(|| sh.push_env("CARGO_INCREMENTAL", "0"));
    let mut summary = String::new();
    let mut failed = Vec::new();
    for step in STEPS.iter().filter(|step| args.selects(step)) {
        eprintln!("\n== {}", step.name);
        let start = Instant::now();
        let installed = if args.install { (step.install)(sh) } else { Ok(()) };
        let verdict = match installed.and_then(|()| (step.run)(sh)) {
            Ok(()) => "ok".to_owned(),
            Err(error) => {
                failed.push(step.name);
                format!("FAILED: {error:#}")
            }
        };
        let seconds = start.elapsed().as_secs_f64();
        summary += &format!("{:<18} {seconds:>6.1} s  {verdict}\n", step.name);
    }
    print!("\n{summary}");
    if !conda::is_available(sh) {
        println!("{}", conda::NOT_RUN);
    }
    ensure!(failed.is_empty(), "failed: {}", failed.join(", "));
    Ok(())
}

fn fmt(sh: &Shell) -> Result<()> {
    Ok(cmd!(sh, "cargo fmt --all --check").run()?)
}

fn clippy(sh: &Shell) -> Result<()> {
    Ok(cmd!(sh, "cargo clippy --workspace --all-targets --all-features -- -D warnings").run()?)
}

fn doc(sh: &Shell) -> Result<()> {
    let doc = cmd!(sh, "cargo doc --workspace --all-features --no-deps");
    Ok(doc.env("RUSTDOCFLAGS", "-D warnings").run()?)
}

fn tests(sh: &Shell) -> Result<()> {
    Ok(cmd!(sh, "cargo test --workspace --no-fail-fast").run()?)
}

/// In a build folder of its own, since the flag would rebuild everything.
fn loom(sh: &Shell) -> Result<()> {
    let _folder = sh.push_env("CARGO_TARGET_DIR", crate::target_dir().join("loom"));
    let _flag = sh.push_env("RUSTFLAGS", "--cfg loom");
    // With no bound, a model of three threads runs for minutes.
    let _bound = sh.push_env("LOOM_MAX_PREEMPTIONS", "3");
    let test = ["test", "--package", "isomem-core", "--package", "isomem-shmem"];
    cmd!(sh, "cargo {test...} --lib loom_models").run()?;
    Ok(cmd!(sh, "cargo {test...} --test loom_ring").run()?)
}

/// A job that needs only core and the shared-memory transport.
fn shmem_example(sh: &Shell) -> Result<()> {
    Ok(cmd!(sh, "timeout 600 cargo run --package isomem-shmem --example token_ring").run()?)
}

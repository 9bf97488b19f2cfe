//! `cargo xtask fuzz`: libFuzzer, with AddressSanitizer, on each of isomem's parsers.

use anyhow::{Context, Result};
use clap::builder::PossibleValuesParser;
use xshell::{Shell, cmd};

use crate::sanitize;

const TARGETS: [&str; 5] = ["batch", "ring", "frames", "pmi", "settings"];
const COVERAGE: &str = "--cfg fuzzing -Cpasses=sancov-module -Cllvm-args=-sanitizer-coverage-level=4 \
    -Cllvm-args=-sanitizer-coverage-inline-8bit-counters -Cllvm-args=-sanitizer-coverage-pc-table \
    -Cllvm-args=-sanitizer-coverage-trace-compares";

#[derive(clap::Args)]
pub struct Args {
    /// The parsers to fuzz [default: all].
    #[arg(value_name = "TARGET", value_parser = PossibleValuesParser::new(TARGETS))]
    targets: Vec<String>,
    /// For how long to fuzz each.
    #[arg(long, default_value_t = 600, value_parser = clap::value_parser!(u32).range(1..))]
    seconds: u32,
}

pub fn run(sh: &Shell, args: &Args) -> Result<()> {
    let folder = crate::target_dir().join("fuzz");
    let build = sanitize::cargo(sh, "build", &folder, &format!("-Zsanitizer=address {COVERAGE}"))?;
    build.args(["--package", "isomem-fuzz"]).run()?;
    let fuzzer = sanitize::built(sh, &folder)?.join("fuzz");
    for target in TARGETS
        .into_iter()
        .filter(|name| args.targets.is_empty() || args.targets.iter().any(|chosen| chosen == name))
    {
        let _target = sh.push_env("FUZZ_TARGET", target);
        let corpus = folder.join("corpus").join(target);
        sh.write_file(
            corpus.join("sample"),
            cmd!(sh, "cargo run --quiet --package isomem-fuzz").output()?.stdout,
        )?;
        let limits = [
            format!("-max_total_time={}", args.seconds),
            format!("-artifact_prefix={}/", folder.display()),
        ];
        // A job's own output would drown the fuzzer's.
        let fuzz = cmd!(
            sh,
            "{fuzzer} {corpus} {limits...} -max_len=2048 -timeout=60 -close_fd_mask=2 -verbosity=0 -print_final_stats=1"
        );
        fuzz.run().with_context(|| format!("{target} has a finding"))?;
    }
    Ok(())
}

//! Runs the examples as jobs of several PEs.

mod kmer;
mod kmer_compressed;
mod kmer_errors;
mod kmer_stdin;
mod pagerank;
mod wordcount;

use std::ffi::OsStr;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::LazyLock;

/// The folder of the examples, freshly built: `cargo test --test examples` would not build them.
static EXAMPLES: LazyLock<PathBuf> = LazyLock::new(|| {
    let target = Path::new(env!("CARGO_TARGET_TMPDIR")).parent().unwrap();
    let (profile, folder) =
        if cfg!(debug_assertions) { ("dev", "debug") } else { ("release", "release") };
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["build", "--quiet", "--profile", profile, "--target-dir"]).arg(target);
    cargo.args(
        ["bfs", "kmer", "pagerank", "sort", "stealing", "stencil", "wordcount"]
            .map(|it| format!("--example={it}")),
    );
    assert!(cargo.status().unwrap().success(), "the examples do not build");
    target.join(folder).join("examples")
});

#[derive(Debug)]
struct Outcome {
    status: i32,
    stdout: String,
    stderr: String,
}

/// Runs `program` under a deadline, on `pes` PEs or, for 0, with no launcher at all.
fn command(program: impl AsRef<OsStr>, pes: usize) -> Command {
    let mut command = Command::new("timeout");
    command.args(["--signal=KILL", "120"]).arg(program).env_remove("ISOMEM_PES");
    command.envs((pes > 0).then(|| ("ISOMEM_PES", pes.to_string())));
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

fn finish(job: Child) -> Outcome {
    let output = job.wait_with_output().unwrap();
    let [stdout, stderr] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
    Outcome { status: output.status.code().unwrap_or(-1), stdout, stderr }
}

/// Runs an example with `stdin` in a pipe.
fn run(example: &str, pes: usize, args: &[&str], stdin: &[u8]) -> Outcome {
    let mut job = command(EXAMPLES.join(example), pes).args(args).spawn().unwrap();
    job.stdin.take().unwrap().write_all(stdin).unwrap();
    finish(job)
}

/// The standard output of a run that must succeed.
#[track_caller]
fn output(example: &str, pes: usize, args: &[&str]) -> String {
    let outcome = run(example, pes, args, b"");
    assert_eq!(outcome.status, 0, "{example} {args:?} on {pes} PEs: {}", outcome.stderr);
    outcome.stdout
}

/// Writes a file, whose name no other test may use, and returns its path.
fn file(name: &str, contents: impl AsRef<[u8]>) -> String {
    let path = format!("{}/example-{name}", env!("CARGO_TARGET_TMPDIR"));
    fs::write(&path, contents).unwrap();
    path
}

fn gzip(text: &str) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(text.as_bytes()).unwrap();
    encoder.finish().unwrap()
}

#[test]
fn sort_passes_its_own_check() {
    for (pes, keys) in [(1, "50000"), (2, "50000"), (3, "50001"), (8, "50000"), (5, "3"), (2, "0")]
    {
        let report = output("sort", pes, &[keys]);
        assert!(report.starts_with(&format!("sorted and checked {keys} keys")), "{report}");
    }
}

#[test]
fn stencil_passes_its_own_check() {
    for (pes, grid) in
        [(1, "128 x 128"), (2, "256 x 128"), (3, "384 x 128"), (4, "256 x 256"), (9, "384 x 384")]
    {
        let report = output("stencil", pes, &["40"]);
        assert!(report.contains(grid) && report.contains("checked"), "{report}");
    }
}

#[test]
fn bfs_passes_its_own_check() {
    for (pes, vertices) in [(1, "20000"), (3, "20000"), (8, "20001"), (5, "3"), (2, "1")] {
        let report = output("bfs", pes, &[vertices]);
        assert!(
            report.contains("checked") && report.contains(&format!(" of {vertices} ")),
            "{report}"
        );
    }
}

#[test]
fn stealing_passes_its_own_check() {
    for (pes, queens, solutions) in
        [(1, "8", 92), (3, "10", 724), (8, "9", 352), (2, "1", 1), (2, "3", 0)]
    {
        let report = output("stealing", pes, &[queens]);
        assert!(report.contains(&format!("checked {solutions} solutions")), "{report}");
    }
}

//! Counts the instructions of the same-machine path under Valgrind, which gives the same on a busy machine.

use anyhow::{Context, Result, ensure};
use xshell::{Shell, cmd};

use crate::debian;

/// The most that one turn of a loop of each call may take on x86-64, the loop's own included.
const BUDGETS: [(&str, u64); 6] = [
    ("put8", 17),
    ("get8", 11),
    ("add", 10),
    ("fetch_add", 14),
    ("barrier", 210),
    ("allreduce8", 170),
];
const CALLS: u64 = 100_000;

/// With ten times as many of these live, each may take at most twice the instructions.
const GROWTH_CASES: [&str; 3] = ["regions", "drops", "collectives"];
const LIVE: [u64; 2] = [1_000, 10_000];

pub fn install(sh: &Shell) -> Result<()> {
    debian::install(sh, &["valgrind"])
}

pub fn test(sh: &Shell) -> Result<()> {
    cmd!(
        sh,
        "cargo build --quiet --release --package isomem-tests --bin instructions --bin growth"
    )
    .run()?;
    let mut over = Vec::new();
    for (case, budget) in BUDGETS {
        let calls = |calls| count(sh, "instructions", case, calls);
        let each = (calls(2 * CALLS)? - calls(CALLS)? + CALLS / 2) / CALLS;
        println!("{case:<12}{each:>4} instructions, of at most {budget}");
        over.extend((each > budget).then_some(case));
    }
    for case in GROWTH_CASES {
        let [few, many] =
            LIVE.map(|live| count(sh, "growth", case, live).map(|total| total / live));
        let (few, many) = (few?, many?);
        println!(
            "{case:<12}{few} instructions each of {}, and {many} each of {}",
            LIVE[0], LIVE[1]
        );
        over.extend((many > 2 * few).then_some(case));
    }
    ensure!(over.is_empty(), "too many instructions in {}", over.join(", "));
    Ok(())
}

fn count(sh: &Shell, program: &str, case: &str, calls: u64) -> Result<u64> {
    let (program, calls) = (crate::target_dir().join("release").join(program), calls.to_string());
    let run = cmd!(sh, "timeout 300 valgrind --tool=callgrind --callgrind-out-file=/dev/null {program} {case} {calls}").output()?;
    ensure!(run.stdout.trim_ascii() == calls.as_bytes(), "{case} gave a wrong result");
    let report = String::from_utf8_lossy(&run.stderr);
    let total = report.lines().find_map(|line| line.split_once("Collected : ")?.1.parse().ok());
    total.with_context(|| format!("callgrind gave no count: {report}"))
}

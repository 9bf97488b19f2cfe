//! What a job says when it stalls or deadlocks.

use crate::{completes, is_on_network, scenario};
use isomem_tests::{Deadline, Job, Outcome};
use std::io::{BufRead, BufReader, Read};
use std::time::Duration;

/// Long enough for every PE of a busy machine to reach its wait.
const LIMIT: &str = "3";

/// The place of the scenario's line that ends with this comment.
fn site(comment: &str) -> String {
    let source = include_str!("../../src/bin/scenario/stalls.rs");
    let line = source.lines().position(|line| line.ends_with(&format!("// {comment}"))).unwrap();
    format!("tests/src/bin/scenario/stalls.rs:{}", line + 1)
}

/// Holds PE 0 back until `count` lines have come, on standard error or else on standard output.
fn held_for(job: Job, count: usize, on_stderr: bool) -> Outcome {
    let (_deadline, mut launcher) = (Deadline::new("a stalled job"), job.with_input().spawn());
    let (stdout, stderr): (Box<dyn Read>, Box<dyn Read>) =
        (Box::new(launcher.stdout.take().unwrap()), Box::new(launcher.stderr.take().unwrap()));
    let (mut streams, mut texts) =
        ([stdout, stderr].map(BufReader::new), [String::new(), String::new()]);
    let index = usize::from(on_stderr);
    (0..count).for_each(|_| _ = streams[index].read_line(&mut texts[index]).unwrap());
    drop(launcher.stdin.take());
    streams
        .iter_mut()
        .zip(&mut texts)
        .for_each(|(stream, text)| _ = stream.read_to_string(text).unwrap());
    let [stdout, stderr] = texts;
    Outcome { status: launcher.wait().unwrap().code().unwrap(), stdout, stderr }
}

fn missing_pe_0() -> String {
    format!("PE 0, outside the library since barrier 2 ({})", site("the last barrier of all"))
}

#[test]
fn a_late_pe_gets_one_report_and_the_job_goes_on() {
    let outcome = held_for(scenario(5, "late").env("ISOMEM_WARN_AFTER", LIMIT), 3, true);
    outcome.exits_with(0).prints(5, "went on");
    let (time, report) =
        outcome.stderr.strip_prefix("isomem: stalled for ").unwrap().split_once(" s ").unwrap();
    assert!(time.parse::<f64>().unwrap() >= 3.0, "{outcome}");
    let (barrier, missing) = (site("the stalled barrier"), missing_pe_0());
    assert_eq!(
        report,
        format!(
            "in barrier 3 on team world ({barrier})\n  waiting: PEs 1-4\n  missing: {missing}\n"
        )
    );
}

#[test]
fn with_a_timeout_the_report_is_every_waiting_pes_error() {
    for (scenario_name, call) in [
        ("late", format!("barrier 3 on team world ({})", site("the stalled barrier"))),
        ("late --unruly 1", format!("barrier 3 on team world ({})", site("the stalled barrier"))),
        ("late-for-handles", format!("allreduce 3 on team world ({})", site("the stalled handle"))),
    ] {
        let outcome = held_for(scenario(3, scenario_name).env("ISOMEM_TIMEOUT", LIMIT), 2, false);
        outcome.prints(2, "Timeout Some(0)").prints(2, ": stalled for ");
        outcome
            .prints(2, &format!(r"in {call}\n  waiting: PEs 1-2\n  missing: {}", missing_pe_0()));
    }
}

#[test]
fn a_missing_signal_is_named_with_its_word() {
    let outcome = held_for(scenario(3, "no-signal").env("ISOMEM_TIMEOUT", "3000ms"), 2, false);
    let (region, wait, missing) = (site("the region"), site("the stalled wait"), missing_pe_0());
    let report = format!(
        r"in wait for word 3 of the region from {region} to be at most -7 ({wait})\n  waiting: PEs 1-2\n  not waiting: {missing}"
    );
    outcome.exits_with(0).prints(2, "Timeout None").prints(2, &report).prints(1, "PE 0: went on");
}

#[test]
fn a_collective_in_a_ring_is_reported() {
    let outcome = held_for(scenario(3, "late-for-rings").env("ISOMEM_WARN_AFTER", LIMIT), 3, true);
    outcome.exits_with(0).prints(3, "went on");
    outcome.complains(
        "in a ring's barrier 3 on team world\n  waiting: PEs 1-2\n  missing: PE 0, outside",
    );
}

#[test]
fn a_stopped_process_is_called_that() {
    let outcome = scenario(3, "stopped").env("ISOMEM_TIMEOUT", LIMIT).run();
    let missing = match is_on_network() {
        true => "PE 0, not answering, so stopped or cut off",
        false => "PE 0, stopped by a signal or a debugger, last seen in split_strided 2 (tests/",
    };
    outcome
        .exits_with(0)
        .prints(2, "Timeout Some(0)")
        .prints(2, &format!(r"waiting: PEs 1-2\n  missing: {missing}"));
}

#[test]
fn a_cycle_of_barriers_is_a_deadlock() {
    let cycle = "PE 0 waits for PE 1, which waits for PE 2, which waits for PE 0";
    let outcome = scenario(3, "cycle-of-teams").run();
    outcome.exits_with(0).prints(3, "Deadlock").prints(3, cycle).prints(3, "is done");
    outcome
        .complains("isomem: deadlock in barrier 1 on the team of PEs ")
        .complains(&format!("\n  cycle: {cycle}\n"));
    outcome.complains("  waiting: PE 2\n  missing: PE 0, in barrier 1 on the team of PEs 0-1 (");
    assert_eq!(outcome.stderr.matches("deadlock").count(), 1, "{outcome}");
}

#[test]
fn a_word_behind_a_barrier_is_a_deadlock() {
    for job in [
        scenario(3, "deadlock"),
        scenario(3, "deadlock --unruly 2"),
        scenario(1, "deadlock-of-threads"),
    ] {
        let cycle = "PE 0 waits for PE 1, which waits for a word that nobody is left to write";
        job.run()
            .exits_with(0)
            .prints(3, "Deadlock")
            .prints(3, cycle)
            .complains("missing: PE 1, in wait for word 0 of");
    }
}

#[test]
fn a_job_that_could_go_on_is_no_deadlock() {
    completes(3, scenario(3, "no-deadlock"));
}

#[test]
fn a_token_that_goes_round_slowly_is_no_deadlock() {
    completes(3, scenario(3, "slow-ring"));
    completes(3, scenario(3, "slow-ring --unruly 3"));
}

#[test]
fn status_from_outside_shows_the_same_report() {
    let (_deadline, mut launcher) =
        (Deadline::new("status"), scenario(3, "late").with_input().spawn());
    let due = format!(
        "in barrier 3 on team world ({})\n  waiting: PEs 1-2\n  missing: {}",
        site("the stalled barrier"),
        missing_pe_0()
    );
    let status = || isomem::launch::status(Some(launcher.id())).unwrap_or_default();
    while !status().ends_with(&due) {
        std::thread::sleep(Duration::from_millis(50));
    }
    assert!(
        status().starts_with("\"scenario\" on 3 PEs, of which PE 0 is process "),
        "{}",
        status()
    );
    drop(launcher.stdin.take());
    let process = launcher.id();
    assert!(launcher.wait_with_output().unwrap().status.success());
    assert!(
        isomem::launch::status(Some(process)).unwrap_err().to_string().contains("no running job")
    );
}

use std::fs;
use std::process::Child;
use std::thread::sleep;
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process};

use crate::{ISOMEM, bounded, finish, job, outcome, read_until};

/// Starts two PEs that each print the supervisor's id and another, and returns those ids.
fn start(script: &str) -> (Child, Pid, [String; 2]) {
    let mut child = job("-n 2", script).spawn().unwrap();
    let lines = [(); 2].map(|()| read_until(child.stdout.as_mut().unwrap(), b'\n'));
    let ids = lines.each_ref().map(|line| line.trim().split_once(' ').unwrap());
    (child, Pid::from_raw(ids[0].0.parse().unwrap()).unwrap(), ids.map(|(_, id)| id.into()))
}

/// Waits for a process to be in one of `states`. One that is gone counts as a zombie.
fn reaches(id: &str, states: &str) -> bool {
    (0..3000).any(|_| {
        sleep(Duration::from_millis(10));
        let stat = fs::read_to_string(format!("/proc/{id}/stat")).unwrap_or_else(|_| ") Z".into());
        states.contains(&stat.rsplit_once(") ").unwrap().1[..1])
    })
}

#[test]
fn signals_are_passed_on() {
    for (signal, name) in [(Signal::INT, "INT"), (Signal::TERM, "TERM"), (Signal::USR1, "USR1")] {
        let script = format!(
            "trap 'echo caught; exit 0' {name}; echo $PPID $$; while :; do sleep 0.05; done"
        );
        let (child, supervisor, _) = start(&script);
        kill_process(supervisor, signal).unwrap();
        let (status, stdout, _) = finish(child);
        assert_eq!((status, &*stdout), (0, "caught\ncaught\n"), "{name}");
    }
}

#[test]
fn an_interrupted_job_blames_nobody() {
    for signal in [Signal::INT, Signal::TERM, Signal::HUP] {
        let (child, supervisor, _) = start("echo $PPID $$; exec sleep 600");
        kill_process(supervisor, signal).unwrap();
        assert_eq!(finish(child), (128 + signal.as_raw(), String::new(), String::new()));
    }
}

#[test]
fn a_second_request_ends_pes_that_ignore_the_first() {
    let (child, supervisor, _) = start("trap '' INT TERM; echo $PPID $$; sleep 600");
    kill_process(supervisor, Signal::INT).unwrap();
    kill_process(supervisor, Signal::TERM).unwrap();
    assert_eq!(finish(child).0, 143);
}

#[test]
fn the_job_stops_and_continues_as_one() {
    let (child, supervisor, pes) = start("echo $PPID $$; exec sleep 600");
    kill_process(supervisor, Signal::TSTP).unwrap();
    assert!(
        pes.iter().chain([&supervisor.as_raw_nonzero().to_string()]).all(|id| reaches(id, "T"))
    );
    kill_process(supervisor, Signal::CONT).unwrap();
    assert!(pes.iter().all(|id| reaches(id, "SR")));
    kill_process(supervisor, Signal::TERM).unwrap();
    assert_eq!(finish(child).0, 143);
}

#[test]
fn killing_the_supervisor_leaves_nothing_under_a_wrapper() {
    let (child, supervisor, wrapped) = start("sleep 60 & echo $PPID $!; wait");
    kill_process(supervisor, Signal::KILL).unwrap();
    finish(child);
    assert!(wrapped.iter().all(|id| reaches(id, "Z")));
}

#[test]
fn pes_start_with_clean_signals() {
    let mut command = bounded("env");
    command.args([
        "--default-signal",
        "--ignore-signal=INT,CHLD,ALRM",
        "--block-signal=TERM,USR2",
        ISOMEM,
    ]);
    let (status, stdout, _) =
        outcome(command.args(["run", "-n", "1", "grep", "^Sig[BI]", "/proc/self/status"]));
    // The C library keeps signals 32 and 33 for itself.
    let set = |line: &str| u64::from_str_radix(&line[8..], 16).unwrap() & !(0b11 << 31);
    assert_eq!((status, stdout.lines().map(set).collect()), (0, vec![0, 0]));
}

#[test]
fn only_the_main_thread_of_the_supervisor_takes_signals() {
    let (child, supervisor, _) = start("echo $PPID $$; exec sleep 600");
    let tasks = fs::read_dir(format!("/proc/{}/task", supervisor.as_raw_nonzero())).unwrap();
    let blocks_alarms = tasks.map(|task| {
        let status = fs::read_to_string(task.unwrap().path().join("status")).unwrap();
        let mask = status.lines().find_map(|line| line.strip_prefix("SigBlk:\t")).unwrap();
        u64::from_str_radix(mask, 16).unwrap() >> (Signal::ALARM.as_raw() - 1) & 1 == 1
    });
    assert_eq!(blocks_alarms.collect::<Vec<_>>(), [false, true]);
    kill_process(supervisor, Signal::TERM).unwrap();
    finish(child);
}

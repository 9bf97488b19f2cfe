//! Each test runs itself again as the PEs of a job.

mod children;
mod environment;
#[path = "../../examples/all_gather.rs"]
mod example;
mod guest;

use std::collections::BTreeSet;
use std::process::{Command, exit};
use std::time::Duration;
use std::{env, thread};

use isomem_core::Error;
use isomem_launch::{ErrorKind, Launch, Launcher, connect};

/// The status with which a PE says that its checks held. The test harness never uses it.
const PASSED: i32 = 42;

fn this_test() -> Vec<String> {
    ["--exact", "--quiet", thread::current().name().unwrap()].map(String::from).into()
}

/// Runs this test again in a process of its own, under a deadline. It finds `role` with [`role`].
fn again(role: &str) -> Command {
    let mut command = Command::new("timeout");
    command.args(["--foreground", "--signal=KILL", "60"]).arg(env::current_exe().unwrap());
    command.args(this_test()).env("ROLE", role);
    command
}

fn role() -> Option<String> {
    env::var("ROLE").ok()
}

/// Runs `body` on each of `pes` PEs, and returns the job's status.
fn job(pes: usize, body: impl FnOnce(usize)) -> i32 {
    let Ok(rank) = env::var("ISOMEM_PE") else {
        return Launch::new(env::current_exe().unwrap(), pes).args(this_test()).run().unwrap();
    };
    thread::spawn(|| {
        thread::sleep(Duration::from_secs(60));
        exit(124)
    });
    body(rank.parse().unwrap());
    exit(0)
}

fn join() -> Box<dyn Launcher> {
    connect().unwrap().unwrap()
}

fn gather(launcher: &mut dyn Launcher, mine: &[u8]) -> Result<Vec<u8>, Error> {
    let mut all = vec![0; mine.len() * launcher.size()];
    launcher.all_gather(mine, &mut all).map_err(|cause| cause.downcast::<Error>().unwrap())?;
    Ok(all)
}

#[test]
fn gathers_many_times_and_beyond_a_socket_buffer() {
    let status = job(5, |_| {
        let mut launcher = join();
        for (round, length) in (1..200).chain([300_000]).enumerate() {
            let record = |rank: usize| vec![(round + rank) as u8; length];
            let mine = record(launcher.rank());
            assert!(
                gather(&mut *launcher, &mine).unwrap()
                    == (0..5).flat_map(record).collect::<Vec<_>>()
            );
        }
        gather(&mut *launcher, &[0]).unwrap();
        launcher.abort(PASSED);
    });
    assert_eq!(status, PASSED);
}

fn survivor_sees(kind: ErrorKind, rank: usize, status: i32) {
    if rank == 1 {
        exit(status);
    }
    let mut launcher = join();
    for _ in 0..2 {
        let error = gather(&mut *launcher, &[0]).unwrap_err();
        assert_eq!((error.kind(), error.pe()), (kind, Some(1)));
    }
}

#[test]
fn a_pe_that_exits_before_joining_is_named() {
    assert_eq!(job(3, |rank| survivor_sees(ErrorKind::PeerLeft, rank, 0)), 0);
}

#[test]
fn a_pe_that_fails_before_joining_is_named() {
    // The job's status is that of the failure, so the survivor's checks report through a file.
    let proof = |supervisor: u32| env::temp_dir().join(format!("isomem-named-{supervisor}"));
    let status = job(2, |rank| {
        let mut launcher = (rank == 0).then(join).unwrap_or_else(|| {
            gather(&mut *join(), &[0]).unwrap();
            exit(3)
        });
        gather(&mut *launcher, &[0]).unwrap();
        let error = gather(&mut *launcher, &[0]).unwrap_err();
        let seen = format!("{:?} {:?}", error.kind(), error.pe());
        std::fs::write(proof(std::os::unix::process::parent_id()), seen).unwrap();
    });
    let seen = std::fs::read_to_string(proof(std::process::id())).unwrap();
    std::fs::remove_file(proof(std::process::id())).unwrap();
    assert_eq!((status, &*seen), (3, "PeerFailed Some(1)"));
}

#[test]
fn records_of_different_lengths_are_a_mismatch() {
    let status = job(2, |rank| {
        assert_eq!(
            gather(&mut *join(), &vec![0; rank + 1]).unwrap_err().kind(),
            ErrorKind::Mismatch
        );
    });
    assert_eq!(status, 0);
}

#[test]
fn a_global_exit_with_status_zero_ends_a_busy_pe() {
    let status = job(2, |rank| match rank {
        0 => join().abort(0),
        _ => thread::sleep(Duration::MAX),
    });
    assert_eq!(status, 0);
}

#[test]
fn a_pe_on_its_way_out_outlasts_the_grace_period() {
    // PE 0 ends the job. PE 1 is still telling its peers when PE 2, which computes, is killed.
    let proof = |supervisor: u32| env::temp_dir().join(format!("isomem-outlasts-{supervisor}"));
    let status = job(3, |rank| {
        let mut launcher = join();
        if rank == 1 {
            launcher.prepare_abort();
        }
        let ids = gather(&mut *launcher, &std::process::id().to_ne_bytes()).unwrap();
        let busy = format!("/proc/{}", u32::from_ne_bytes(ids[8..].try_into().unwrap()));
        while rank != 0 && std::fs::exists(&busy).unwrap() {
            thread::sleep(Duration::from_millis(5));
        }
        if rank == 1 {
            std::fs::write(proof(std::os::unix::process::parent_id()), "").unwrap();
        }
        launcher.abort(PASSED);
    });
    std::fs::remove_file(proof(std::process::id())).expect("PE 1 was killed");
    assert_eq!(status, PASSED);
}

#[test]
fn the_setting_launches_the_program_itself() {
    if role().is_some() {
        let mut launcher = join();
        assert!(env::var_os("ISOMEM_PES").is_none());
        let mine = [launcher.rank() as u8];
        assert_eq!(gather(&mut *launcher, &mine).unwrap(), [0, 1, 2]);
        exit(PASSED);
    }
    let output = again("program").env("ISOMEM_PES", " 3 ").output().unwrap();
    assert_eq!(output.status.code(), Some(PASSED));
}

#[test]
fn the_example_gives_every_pe_the_same_list() {
    if role().is_some() {
        return example::main().unwrap();
    }
    let output = again("example").arg("--nocapture").env("ISOMEM_PES", "3").output().unwrap();
    let stdout = String::from_utf8(output.stdout).unwrap();
    let list_of = |pe| {
        let start = format!("PE {pe} of 3: the processes are ");
        stdout.lines().find_map(|line| line.strip_prefix(&start)).expect(&stdout)
    };
    assert!(output.status.success());
    assert_eq!([list_of(1), list_of(2)], [list_of(0); 2]);
    assert_eq!(BTreeSet::from_iter(list_of(0).trim_matches(['[', ']']).split(", ")).len(), 3);
}

use std::io::Write;
use std::os::unix::process::CommandExt;
use std::process::Command;

use crate::{ISOMEM, bounded, finish, job, outcome, sorted};

#[test]
fn arguments_reach_the_program_as_they_are() {
    let args =
        ["run", "-np", "1", "printf", "<%s>", "a b", "$HOME", "-np", "--tag", "--help", "--", ""];
    assert_eq!(outcome(bounded(ISOMEM).args(args)).1, "<a b><$HOME><-np><--tag><--help><--><>");
}

#[test]
fn oshrun_is_isomem_run() {
    let pe = ["timeout", "60", "sh", "-c", "echo $ISOMEM_PE of $ISOMEM_NPES"];
    let output =
        Command::new(ISOMEM).arg0("/usr/bin/oshrun").args(["-np", "2"]).args(pe).output().unwrap();
    assert_eq!(sorted(str::from_utf8(&output.stdout).unwrap()), ["0 of 2", "1 of 2"]);
}

#[test]
fn bad_input_is_quoted() {
    for (pes, program, cause) in [
        ("0", "true", "0 PEs"),
        ("four", "true", "'four'"),
        ("-2", "true", "'-2'"),
        ("1000000", "true", "1000000 PEs"),
        ("2", "./no such program", "\"./no such program\": No such file"),
    ] {
        let (status, _, stderr) = outcome(bounded(ISOMEM).args(["run", "-n", pes, program]));
        assert!(status > 0 && stderr.contains(cause), "{status}: {stderr}");
    }
}

#[test]
fn only_pe_0_reads_stdin() {
    let mut child = job("-n 3 --tag", "cat").spawn().unwrap();
    child.stdin.take().unwrap().write_all(b"a\nb\n").unwrap();
    assert_eq!(finish(child), (0, "[PE 0] a\n[PE 0] b\n".into(), String::new()));
}

#[test]
fn pes_get_their_own_cpus_unless_told_otherwise() {
    let allowed = rustix::thread::sched_getaffinity(None).unwrap().count() as usize;
    let lists =
        |options: &str| outcome(&mut job(options, "grep Cpus_allowed_list /proc/self/status")).1;
    let pinned = lists(&format!("-n {}", 2 * allowed));
    let pinned = sorted(&pinned);
    assert!(pinned.iter().all(|list| !list.contains(['-', ','])), "{pinned:?}");
    assert_eq!(
        pinned.chunk_by(|a, b| a == b).map(<[_]>::len).collect::<Vec<_>>(),
        vec![2; allowed]
    );
    assert_eq!(lists("-n 2 --no-pin"), lists("-n 1").repeat(2));
}

#[test]
fn many_pes_start_under_a_low_limit_and_keep_it() {
    let script = r#"ulimit -Sn 1024; exec "$0" run -n 300 sh -c 'ulimit -n'"#;
    assert_eq!(
        outcome(bounded("sh").args(["-c", script, ISOMEM])),
        (0, "1024\n".repeat(300), String::new())
    );
}

#[test]
fn a_lack_of_threads_is_named() {
    // No thread can have a stack of this size.
    let (status, _, stderr) =
        outcome(job("-n 2", "true").env("RUST_MIN_STACK", "1000000000000000"));
    assert!(status == 1 && stderr.contains("thread") && stderr.contains("ulimit -u"), "{stderr}");
}

use std::fs::File;
use std::io::Write;
use std::os::fd::OwnedFd;

use rustix::pty::{self, OpenptFlags};

use crate::{finish, job, outcome, read_until, sorted};

#[test]
fn lines_stay_whole() {
    let script =
        "for i in $(seq 300); do printf $ISOMEM_PE; printf $ISOMEM_PE; echo $ISOMEM_PE; done";
    let stdout = outcome(&mut job("-n 3", script)).1;
    assert_eq!(sorted(&stdout), [["000"; 300], ["111"; 300], ["222"; 300]].concat());
}

#[test]
fn long_lines_stay_whole() {
    let stdout =
        outcome(&mut job("-n 2", r"head -c 3000000 /dev/zero | tr '\0' $ISOMEM_PE; echo")).1;
    assert!(sorted(&stdout) == ["0".repeat(3_000_000), "1".repeat(3_000_000)]);
}

#[test]
fn binary_data_is_unchanged() {
    let data: Vec<u8> =
        (0..=255).cycle().take(1 << 20).chain(std::iter::repeat_n(0xff, 20 << 20)).collect();
    let mut child = job("-n 2", "cat").spawn().unwrap();
    let (mut stdin, input) = (child.stdin.take().unwrap(), &data);
    std::thread::scope(|scope| {
        scope.spawn(move || stdin.write_all(input).unwrap());
        assert!(child.wait_with_output().unwrap().stdout == data);
    });
}

#[test]
fn a_missing_newline_spoils_no_other_line() {
    let script = "if [ $ISOMEM_PE = 0 ]; then printf end; else sleep 0.1; echo whole; fi";
    assert_eq!(outcome(&mut job("-n 2", script)).1, "whole\nend");
}

#[test]
fn tags_start_every_line_of_both_streams() {
    let (_, stdout, stderr) = outcome(&mut job("-n 2 --tag", r"printf 'a\n\nb'; echo c >&2"));
    assert_eq!(
        sorted(&stdout),
        ["[PE 0] ", "[PE 0] a", "[PE 0] b", "[PE 1] ", "[PE 1] a", "[PE 1] b"]
    );
    assert_eq!(sorted(&stderr), ["[PE 0] c", "[PE 1] c"]);
}

#[test]
fn a_closed_pipe_ends_the_job_quietly() {
    let mut child = job("-n 2", "yes").spawn().unwrap();
    assert_eq!(read_until(&mut child.stdout.take().unwrap(), b'\n'), "y\n");
    assert_eq!(finish(child), (141, String::new(), String::new()));
}

#[test]
fn a_full_disk_is_an_error() {
    let (status, _, stderr) =
        outcome(job("-n 1", "echo a").stdout(File::create("/dev/full").unwrap()));
    assert!(status == 1 && stderr.contains("No space left"), "{status}: {stderr}");
}

/// The user's end of a terminal, and the program's.
fn terminal() -> (File, OwnedFd) {
    let flags = OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC;
    let user = pty::openpt(flags).unwrap();
    pty::unlockpt(&user).unwrap();
    let program = pty::ioctl_tiocgptpeer(&user, flags).unwrap();
    (user.into(), program)
}

#[test]
fn a_terminal_shows_through_and_prompts_appear() {
    let (mut user, program) = terminal();
    let script = r#"[ -t 0 ] && [ -t 1 ] && [ ! -t 2 ] && printf 'name?' && read name && echo "hello $name!""#;
    let child =
        job("-n 1", script).stdin(program.try_clone().unwrap()).stdout(program).spawn().unwrap();
    assert_eq!(read_until(&mut user, b'?'), "name?");
    user.write_all(b"you\n").unwrap();
    assert_eq!(read_until(&mut user, b'!'), "you\r\nhello you!");
    assert_eq!(read_until(&mut user, b'\n'), "\r\n");
    assert_eq!(finish(child).0, 0);
}

#[test]
fn ctrl_c_at_a_terminal_reaches_every_pe() {
    let (mut user, program) = terminal();
    let script = "trap 'echo caught; exit' INT; echo ready; while :; do sleep 0.05; done";
    let mut session = crate::bounded("setsid");
    session.args(["--ctty", "--wait", crate::ISOMEM, "run", "-n", "2", "sh", "-c", script]);
    let mut child = session.stdin(program).spawn().unwrap();
    for _ in 0..2 {
        assert_eq!(read_until(child.stdout.as_mut().unwrap(), b'\n'), "ready\n");
    }
    user.write_all(b"\x03").unwrap();
    assert_eq!(finish(child).1, "caught\ncaught\n");
}

#[test]
fn python_loses_no_line_when_it_is_killed() {
    let script = r#"exec python3 -c 'import os; print("printed"); os.kill(os.getpid(), 9)'"#;
    let (status, stdout, _) = outcome(job("-n 1", script).env_remove("PYTHONUNBUFFERED"));
    assert_eq!((status, &*stdout), (137, "printed\n"));
    let chosen = outcome(job("-n 1", "echo \"<$PYTHONUNBUFFERED>\"").env("PYTHONUNBUFFERED", ""));
    assert_eq!(chosen.1, "<>\n");
}

#[test]
fn a_broken_stdout_loses_nothing_of_stderr() {
    let mut child = job("-n 1", "printf 'last words' >&2; yes").spawn().unwrap();
    assert_eq!(read_until(&mut child.stdout.take().unwrap(), b'\n'), "y\n");
    assert_eq!(finish(child), (141, String::new(), "last words".into()));
}

/// The PE exits with its output in the pipes on both sides of `cat`, while our own pipe is full.
#[test]
fn a_slow_reader_loses_nothing_that_a_filter_still_holds() {
    let script = r#"exec bash -c 'exec > >(cat); echo first; sleep 0.2; seq 23000'"#;
    let (reader, writer) = std::io::pipe().unwrap();
    rustix::io::ioctl_fionbio(&writer, true).unwrap();
    while (&writer).write(&[b'\n'; 4096]).is_ok() {}
    let child = job("-n 1", script).stdout(writer).spawn().unwrap();
    // Longer than the second after which the supervisor kills what a PE left behind.
    std::thread::sleep(std::time::Duration::from_secs(3));
    let stdout = std::io::read_to_string(reader).unwrap();
    assert_eq!((finish(child).0, stdout.lines().last()), (0, Some("23000")));
}

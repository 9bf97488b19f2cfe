//! `kmer` counts or refuses data on its standard input, and never waits for it without end.

use std::fs;
use std::io::{self, BufRead, BufReader, PipeWriter, Write};
use std::process::{Child, Stdio};
use std::time::Duration;

use rustix::pty::{self, OpenptFlags};

use crate::{EXAMPLES, Outcome, command, file, finish};

const FASTA: &str = ">a\nACGT\n";
/// The spectrum of [`FASTA`] for k = 3.
const SPECTRUM: &str = "2 1\n";
const SYNTHETIC: &str = "counting 400000 synthetic reads";

/// Runs a shell script alone and on 3 PEs, in a folder where `x.fa` holds [`FASTA`].
fn script(folder: &str, script: &str) -> [Outcome; 2] {
    let folder = format!("{}/example-stdin-{folder}", env!("CARGO_TARGET_TMPDIR"));
    fs::create_dir_all(&folder).unwrap();
    fs::write(format!("{folder}/x.fa"), FASTA).unwrap();
    let script = format!("kmer() {{ \"$0\" -k3 \"$@\"; }}; {script}");
    [0, 3].map(|pes| {
        let mut shell = command("sh", pes);
        shell.args(["-c", &script]).arg(EXAMPLES.join("kmer")).current_dir(&folder);
        finish(shell.stdin(Stdio::null()).spawn().unwrap())
    })
}

fn start(pes: usize, args: &[&str], stdin: impl Into<Stdio>) -> Child {
    command(EXAMPLES.join("kmer"), pes).arg("-k3").args(args).stdin(stdin).spawn().unwrap()
}

/// Starts a job as a launcher does, with a pipe that stays open.
fn start_on_open_pipe(pes: usize, args: &[&str]) -> (Child, PipeWriter) {
    let (reader, writer) = io::pipe().unwrap();
    (start(pes, args, reader), writer)
}

#[track_caller]
fn assert_counted(outcome: &Outcome, spectrum: &str) {
    assert_eq!((outcome.status, outcome.stdout.as_str()), (0, spectrum), "{outcome:?}");
}

#[track_caller]
fn assert_refused(outcome: &Outcome, cause: &str) {
    assert_eq!((outcome.status, outcome.stdout.as_str()), (1, ""), "{outcome:?}");
    assert_eq!(outcome.stderr.matches(cause).count(), 1, "{outcome:?}");
}

#[test]
fn data_is_counted() {
    for line in [
        "cat x.fa | kmer",
        "kmer <x.fa",
        "kmer /dev/stdin <x.fa",
        "kmer x.fa <x.fa",
        ": >empty; echo '>b' >./-; kmer empty - <x.fa",
    ] {
        script("counted", line).iter().for_each(|it| assert_counted(it, SPECTRUM));
    }
    script("counted", ": >empty; kmer <empty").iter().for_each(|it| assert_counted(it, ""));
}

#[test]
fn data_that_would_not_be_counted_is_refused() {
    for line in ["cat x.fa | kmer x.fa", "kmer --reads=9 <x.fa", "cat x.fa | kmer --seed=2"] {
        script("refused", line).iter().for_each(|it| assert_refused(it, "standard input"));
    }
    script("refused", "echo hello | kmer").iter().for_each(|it| assert_refused(it, "not FASTA"));
}

#[test]
fn a_slow_writer_is_waited_for() {
    for outcome in script("slow", "(sleep 2; cat x.fa) | kmer") {
        assert_counted(&outcome, SPECTRUM);
    }
    for outcome in script("slow", "(sleep 2; cat x.fa) | kmer x.fa") {
        assert_refused(&outcome, "standard input");
    }
    let (job, mut pipe) = start_on_open_pipe(3, &[]);
    std::thread::sleep(Duration::from_secs(2));
    pipe.write_all(FASTA.as_bytes()).unwrap();
    drop(pipe);
    assert_counted(&finish(job), SPECTRUM);
}

#[test]
fn a_writer_that_is_slower_still_is_refused() {
    let line = "rm -f gate; mkfifo gate; (read _ <gate; cat x.fa) | \
                (kmer; status=$?; echo >gate; exit $status)";
    script("slower", line).iter().for_each(|it| assert_refused(it, "has been silent"));
}

#[test]
fn data_that_comes_during_the_count_is_refused() {
    // The job cannot end before it has read this named pipe, and opens it after its first look.
    let fifo = format!("{}/example-stdin-fifo", env!("CARGO_TARGET_TMPDIR"));
    let _ = fs::remove_file(&fifo);
    rustix::fs::mkfifoat(rustix::fs::CWD, &fifo, rustix::fs::Mode::RWXU).unwrap();
    let (job, pipe) = start_on_open_pipe(3, &[&fifo]);
    let mut writer = command("sh", 0);
    writer.args(["-c", "exec 3>\"$0\"; echo '>b' >&0; printf \"$1\" >&3", &fifo, FASTA]);
    assert_eq!(finish(writer.stdin(pipe).spawn().unwrap()).status, 0);
    let outcome = finish(job);
    assert_eq!((outcome.status, outcome.stdout.as_str()), (1, SPECTRUM), "{outcome:?}");
    assert!(outcome.stderr.contains("standard input has unread data"), "{outcome:?}");
}

#[test]
fn an_open_and_silent_pipe_holds_nothing_up() {
    let (job, _pipe) = start_on_open_pipe(3, &[&file("stdin-silent.fa", FASTA)]);
    assert_counted(&finish(job), SPECTRUM);

    let (job, _pipe) = start_on_open_pipe(4, &[]);
    let outcome = finish(job);
    assert!(outcome.status == 0 && outcome.stderr.contains(SYNTHETIC), "{outcome:?}");
    assert!(outcome.stderr.contains("59,200,000 3-mers"), "{outcome:?}");
}

#[test]
fn with_no_data_the_reads_are_synthetic() {
    let keyboard = pty::openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC);
    let keyboard = keyboard.unwrap();
    pty::unlockpt(&keyboard).unwrap();
    let flags = OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC;
    let terminal = pty::ioctl_tiocgptpeer(&keyboard, flags).unwrap();
    rustix::io::write(&keyboard, b"the next command\n").unwrap();

    // The last is how nohup leaves it.
    for redirection in ["", "</dev/null", "<&-", "0>/dev/null"] {
        for pes in [0, 3] {
            let mut shell = command("sh", pes);
            shell.args(["-c", &format!("exec \"$0\" {redirection}")]).arg(EXAMPLES.join("kmer"));
            let mut job = shell.stdin(terminal.try_clone().unwrap()).spawn().unwrap();
            let mut line = String::new();
            BufReader::new(job.stderr.as_mut().unwrap()).read_line(&mut line).unwrap();
            // The whole count takes long in a debug build, and `timeout` passes this signal on.
            let pid = rustix::process::Pid::from_child(&job);
            rustix::process::kill_process(pid, rustix::process::Signal::TERM).unwrap();
            finish(job);
            assert!(line.contains(SYNTHETIC), "{redirection} on {pes} PEs: {line}");
        }
    }
}

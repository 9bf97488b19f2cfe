//! Jobs of 3 PEs, in which PE 0 serves a board.

use std::fmt;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Result, ensure};
use rustix::process::{Pid, Signal, kill_process};
use xshell::{Cmd, Shell};

use super::board::{Board, DEADLINE, RAM_FILE, RAM_LEN, TWO_HARTS};
use crate::network;

/// Where the small client's statics and stack lie in the shared RAM, as `tests/firmware/build.rs` has it.
const SMALL_RAM: std::ops::Range<usize> = 0x8_0000..0x8_4000;
const PAINT: u8 = 0xa5;

#[derive(Clone, Copy)]
pub enum Transport {
    SharedMemory,
    Tcp,
}

impl fmt::Display for Transport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if matches!(self, Self::Tcp) { "TCP" } else { "shared memory" })
    }
}

fn host<'a>(sh: &'a Shell, transport: Transport, program: &str) -> Cmd<'a> {
    let job = network::isolated(sh).quiet().args(["timeout", DEADLINE]);
    let job = job.arg(crate::target_dir().join("debug").join(program));
    match transport {
        Transport::SharedMemory => job.env("ISOMEM_TRANSPORT", "shmem"),
        Transport::Tcp => job.env("ISOMEM_TRANSPORT", "tcp"),
    }
}

/// The example starts its own QEMU. Each of its other two PEs checks two rounds.
pub fn example(sh: &Shell, transport: Transport) -> Result<()> {
    let job = host(sh, transport, "examples/firmware").env("ISOMEM_PES", "3");
    let output = job.arg(TWO_HARTS.program("firmware")).read()?;
    eprintln!("{output}");
    ensure!(output.matches("is right").count() == 4, "a PE has not checked its values");
    Ok(())
}

/// One of the cases of `tests/firmware`, whose job must end with `status`.
pub fn case(sh: &Shell, transport: Transport, case: &str, status: i32) -> Result<()> {
    case_beside(sh, host(sh, transport, "firmware"), case, status)
}

/// The case in which the firmware sends every command, in a job that `launcher` starts.
pub fn every_command_under(sh: &Shell, launcher: Cmd<'_>) -> Result<()> {
    case_beside(
        sh,
        launcher.args(["timeout", DEADLINE]).arg(crate::target_dir().join("debug/firmware")),
        "c",
        0,
    )
}

fn case_beside(sh: &Shell, host: Cmd<'_>, case: &str, status: i32) -> Result<()> {
    let folder = sh.create_temp_dir()?;
    sh.write_file(folder.path().join(RAM_FILE), vec![0; RAM_LEN])?;
    beside_host(sh, host, (case, status), (&TWO_HARTS, "cases"), folder.path())
}

/// Returns how much RAM the client has used: all but the longest stretch that still has its paint.
pub fn small_client(sh: &Shell, board: &Board) -> Result<usize> {
    let (folder, mut ram) = (sh.create_temp_dir()?, vec![0; RAM_LEN]);
    let file = folder.path().join(RAM_FILE);
    ram[SMALL_RAM].fill(PAINT);
    sh.write_file(&file, ram)?;
    beside_host(
        sh,
        host(sh, Transport::SharedMemory, "firmware"),
        ("small", 0),
        (board, "small"),
        folder.path(),
    )?;

    let ram = sh.read_binary_file(file)?;
    let untouched = ram[SMALL_RAM].split(|&byte| byte != PAINT).map(<[u8]>::len).max();
    let used = SMALL_RAM.len() - untouched.unwrap_or(0);
    ensure!(used > 0, "the client's stack is not where it was expected");
    Ok(used)
}

fn beside_host(
    sh: &Shell,
    host: Cmd<'_>,
    (case, status): (&str, i32),
    (board, program): (&Board, &str),
    folder: &Path,
) -> Result<()> {
    let mut job = Command::from(host.arg(case).arg(folder.join(RAM_FILE)));
    let mut job = job.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    let mut said = BufReader::new(job.stdout.take().expect("piped")).lines().map_while(Result::ok);
    ensure!(said.any(|line| line == "attached"), "the host ended with {}", job.wait()?);

    let firmware = board.run_sharing(sh, program, case, folder);
    if firmware.is_err() {
        // `timeout` passes it on to the supervisor.
        kill_process(Pid::from_child(&job), Signal::TERM)?;
    }
    // Waiting closes the host's input, which tells the survivors of a kill that the board has stopped. Other jobs end by
    // themselves, and MPICH's launcher fails if its input ends while they do.
    let _input = job.stdin.take_if(|_| !case.starts_with("kill"));
    let ended = job.wait()?;
    firmware?;
    ensure!(ended.code() == Some(status), "the host ended with {ended}, not {status}");
    Ok(())
}

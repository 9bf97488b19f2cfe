//! The host's side of the cases in `tests/firmware`. `cargo xtask test-firmware` starts it beside QEMU.
//!
//! Unless a launcher has, it starts 3 PEs, of which PE 0 serves the board.

#[path = "../../../examples/firmware/map.rs"]
mod map;

use std::env;
use std::fs::File;
use std::path::{Path, PathBuf};

use clap::{Parser, ValueEnum};
use isomem::launch::Launch;
use isomem::proxy::{DeviceMemory, Ring, RingSetup};
use isomem::{Compare, ErrorKind, Product, Result, Shared, Sum, Team, World};
use map::{BUFFER_LEN, HARTS, PRIVATE_LEN, RING_LEN, RINGS};
use rustix::process::{Signal, getpid, kill_process};

/// Hides a kill from the supervisor, which would give the survivors only a second.
const WRAPPER: &str = r#""$@"; status=$?; [ $status = 137 ] || exit $status"#;
const SIGNAL: usize = 2;
const READY: usize = 3;
const BOARD_STOPPED: usize = 4;
const SEED: u64 = 0x1_0000_0003;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Case {
    C,
    Small,
    Exit,
    KillPeer,
    KillProxy,
}

#[derive(Parser)]
struct Args {
    case: Case,
    /// The file behind the board's RAM.
    ram: PathBuf,
}

fn main() -> Result<()> {
    let Args { case, ram } = Args::parse();
    if ["ISOMEM_PE", "PMI_RANK"].iter().all(|name| env::var_os(name).is_none()) {
        let job = Launch::new("sh", 3).args(["-c", WRAPPER, "pe"]).args(env::args_os());
        std::process::exit(job.run()?);
    }
    let world = isomem::init()?;
    let (words, pair) = (world.alloc::<u64>(8)?, world.split_strided(0, 1, 2)?);
    words.mine().at(0).put(if case == Case::Small { SEED } else { 0 })?;
    world.barrier()?;
    let rings = match (world.pe(), &pair) {
        (0, Some(pair)) => attach(&world, &ram, &words, pair)?,
        _ => Vec::new(),
    };
    match case {
        Case::C if world.pe() == 0 => rings[HARTS].finished().wait(),
        Case::C => every_command(&world, &words, pair),
        Case::Small => small(&world, &words, rings.first()),
        Case::Exit => words.mine().at(READY).until(Compare::Ne, 0).wait().map(drop),
        Case::KillPeer => lose(&world, &words, 2),
        Case::KillProxy => lose(&world, &words, 0),
    }
}

fn attach(world: &World, ram: &Path, words: &Shared<u64>, pair: &Team) -> Result<Vec<Ring>> {
    // SAFETY: the file was made for this run, and only QEMU has it besides.
    let mut memory =
        unsafe { DeviceMemory::map(&File::options().read(true).write(true).open(ram)?) }?;
    memory.take(PRIVATE_LEN)?;
    let attach = |_| {
        let setup = RingSetup::new(memory.take(RING_LEN)?, 32).clients(HARTS as u32).team(pair);
        setup.region(words.view()).buffer(memory.take(BUFFER_LEN)?).attach(world)
    };
    let rings = (0..RINGS).map(attach).collect();
    println!("attached");
    rings
}

fn small(world: &World, words: &Shared<u64>, ring: Option<&Ring>) -> Result<()> {
    ring.map_or(Ok(()), |ring| ring.finished().wait())?;
    world.barrier()?;
    assert_eq!(words.on(1).slice(..3).get().wait()?, [SEED, !SEED, 200 * SEED]);
    Ok(())
}

/// The other side of the function of this name in `client.c`.
fn every_command(world: &World, words: &Shared<u64>, pair: Option<Team>) -> Result<()> {
    let (pe, mine) = (world.pe() as u64, words.mine());
    if pe == 2 {
        mine.at(SIGNAL).until(Compare::Eq, 5).wait()?;
        assert_eq!(mine.slice(4..).get().wait()?, [10, 11, 12, 13]);
    }
    world.barrier()?;
    let start = if pe == 1 { [2000, 0x1122_3344_5566_7788, 0, 0] } else { [99, 0, 5, 0] };
    assert_eq!(mine.get().wait()?, [start, [10, 11, 12, 13]].concat());

    world.sync()?;
    assert_eq!(world.broadcast([0, 1, 2].map(|index| 10 * pe + index), 2)?, [20, 21, 22]);
    assert_eq!(world.all_gather([pe], [0; 3])?.1, [21, 1, 2]);
    let blocks = [0, 1, 2].map(|index| 100 * pe + index);
    assert_eq!(world.all_to_all(blocks, [0; 3])?.1, [20 + pe, 100 + pe, 200 + pe]);
    assert_eq!(world.allreduce([pe], Sum)?, [23]);
    let team = pair.map_or_else(|| world.subset(0, 2, 2), Ok)?;
    assert_eq!(team.allreduce([3u64], Product)?, [3 * (19 + pe)]);
    Ok(())
}

fn lose(world: &World, words: &Shared<u64>, victim: usize) -> Result<()> {
    let until_ready = || words.mine().at(READY).until(Compare::Eq, HARTS as u64).wait();
    if world.pe() == victim {
        until_ready()?;
        kill_process(getpid(), Signal::KILL).expect("a process may kill itself");
    }
    // Nobody writes a survivor's word.
    let error = until_ready().expect_err("the victim has died");
    assert_eq!((error.kind(), error.pe()), (ErrorKind::PeerFailed, Some(victim)), "{error}");

    // The survivors stay for the firmware, until PE 0's stdin ends with the board. Any wait would fail at once.
    if world.pe() == 0 {
        std::io::read_to_string(std::io::stdin())?;
        words.at(1, BOARD_STOPPED).swap(1).wait()?;
    }
    while victim != 0 && world.pe() == 1 && words.at(1, BOARD_STOPPED).load().wait()? == 0 {
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    Ok(())
}

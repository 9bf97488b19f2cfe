//! A job in which PE 0 is a RISC-V board under QEMU. `device/` has its firmware.
//!
//! `cargo xtask test-firmware` builds both. To run them again:
//!
//! ```sh
//! ISOMEM_PES=3 cargo run --features proxy --example firmware -- \
//!     target/firmware/riscv64imac-unknown-none-elf/release/firmware
//! ```

mod map;

use std::fs::File;
use std::io::{BufReader, Read};
use std::os::fd::AsRawFd;
use std::process::{Command, Stdio};

use isomem::proxy::{DeviceMemory, Ring, RingSetup};
use isomem::{Shared, Sum, World};
use map::{BUFFER_LEN, HARTS, PRIVATE_LEN, RING_LEN, RINGS};
use rustix::fs::{MemfdFlags, memfd_create};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

const RAM_LEN: u64 = 16 << 20;
const SLOTS: u32 = 64;

fn main() -> Result<()> {
    let world = isomem::init()?;
    let firmware = std::env::args_os().nth(1).ok_or("name the firmware's ELF file")?;
    if world.size() < 2 {
        return Err("the board needs a peer: set ISOMEM_PES to 2 or more".into());
    }
    let (table, counters) = (world.alloc::<u64>(4 * HARTS)?, world.alloc::<u64>(2)?);
    table.mine().put(&numbers(world.pe(), 1))?;
    world.barrier()?;

    if world.pe() != 0 {
        return (1..=2).try_for_each(|round| check(&world, &table, &counters, round));
    }
    let ram = File::from(memfd_create("board", MemfdFlags::empty())?);
    ram.set_len(RAM_LEN)?;
    // SAFETY: nothing shrinks the file, and this process uses it for nothing else.
    let mut memory = unsafe { DeviceMemory::map(&ram) }?;
    memory.take(PRIVATE_LEN)?;
    let attach = |_| {
        let setup = RingSetup::new(memory.take(RING_LEN)?, SLOTS).clients(HARTS as u32);
        let setup = setup.region(table.view()).region(counters.view()); // grants 0 and 1
        setup.buffer(memory.take(BUFFER_LEN)?).attach(&world) // grant 2
    };
    let rings = (0..RINGS).map(attach).collect::<isomem::Result<Vec<Ring>>>()?;
    run_board(qemu(&ram).arg(firmware), &rings[0])?;
    Ok(rings.into_iter().try_for_each(Ring::close)?)
}

/// What `pe` has in its table once it has been multiplied by `factor`.
fn numbers(pe: usize, factor: u64) -> Vec<u64> {
    (0..4 * HARTS).map(|index| (100 * pe + index) as u64 * factor).collect()
}

/// A round of a PE that has no board.
fn check(world: &World, table: &Shared<u64>, counters: &Shared<u64>, round: u64) -> Result<()> {
    let (pe, size, visits) = (world.pe(), world.size() as u64, round * HARTS as u64);
    world.barrier()?;
    assert_eq!(table.mine().get().wait()?, numbers(pe, 3u64.pow(round as u32)));
    assert_eq!(counters.mine().get().wait()?, [1000 * visits, visits]);

    let [leader] = world.broadcast([u64::MAX], 0)?;
    assert_eq!(leader, round - 1);
    let [sum] = world.allreduce([pe as u64], Sum)?;
    assert_eq!(sum, 1000 + size * (size - 1) / 2);
    println!("PE {pe}: round {round}, led by hart {leader}, is right");
    Ok(())
}

/// QEMU, up to the firmware's file. It inherits `ram`.
fn qemu(ram: &File) -> Command {
    let path = format!("/proc/self/fd/{}", ram.as_raw_fd());
    let mut qemu = Command::new("qemu-system-riscv64");
    qemu.args(["-machine", "virt,memory-backend=ram", "-smp", &HARTS.to_string(), "-object"])
        .arg(format!("memory-backend-file,id=ram,size={RAM_LEN},mem-path={path},share=on"))
        .args("-bios none -nic none -display none -semihosting -serial stdio -kernel".split(' '));
    qemu
}

/// Runs the board until it stops. Each byte from its serial port is a doorbell.
fn run_board(qemu: &mut Command, ring: &Ring) -> Result<()> {
    let board = qemu.stdin(Stdio::null()).stdout(Stdio::piped()).spawn();
    let mut board =
        board.map_err(|cause| format!("cannot run {:?}: {cause}", qemu.get_program()))?;
    // One proxy serves all of a PE's rings, so any of them wakes it.
    BufReader::new(board.stdout.take().expect("piped")).bytes().for_each(|_| ring.wake());
    match board.wait()? {
        status if status.success() => Ok(()),
        status => Err(format!("the board stopped with {status}").into()),
    }
}

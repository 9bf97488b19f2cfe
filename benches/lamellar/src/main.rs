//! Starts two PEs, and times the cases named on the command line. PE 0 prints `CASE NANOSECONDS_PER_OP` for each.

use std::env;
use std::process::{Child, Command};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Instant;

use lamellar::active_messaging::prelude::*;
use lamellar::array::prelude::*;

const OPS: u64 = 200_000;

static TABLE: [AtomicU64; 1 << 20] = [const { AtomicU64::new(0) }; 1 << 20];

#[AmData(Debug, Clone)]
struct Add {
    index: u64,
    addend: u64,
}

#[lamellar::am]
impl LamellarAM for Add {
    async fn exec(self) {
        TABLE[self.index as usize].fetch_add(self.addend, Relaxed);
    }
}

/// The places that `pe` draws, as in `isomem bench`.
fn places(pe: usize) -> impl Iterator<Item = (usize, u64)> {
    (0..OPS).scan(pe as u64, |state, _| {
        *state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        Some(((*state >> 63) as usize, (*state >> 24) % TABLE.len() as u64))
    })
}

fn histogram_is_right(pe: usize) -> bool {
    let own = (0..2).flat_map(places).filter(|&(owner, _)| owner == pe);
    own.for_each(|(_, index)| _ = TABLE[index as usize].fetch_sub(1, Relaxed));
    TABLE.iter().all(|count| count.load(Relaxed) == 0)
}

fn main() {
    if env::var_os("LAMELLAR_PE_ID").is_none() {
        return launch();
    }
    let world = LamellarWorldBuilder::new().build();
    demote_workers();
    let words = UnsafeArray::<u64>::new(&world, 2, Distribution::Block).block();
    let is_first = world.my_pe() == 0;
    for case in env::args().skip(1) {
        // SAFETY: only PE 0 writes the word, and never while PE 1 reads it.
        let (reset, read) =
            unsafe { (|| words.put_pe(1, 0, 1).block(), || words.blocking_get_pe(1, 0)) };
        if is_first {
            reset();
        }
        world.barrier();
        let start = Instant::now();
        // SAFETY: as above.
        let is_right = unsafe {
            match &*case {
                "barrier" => {
                    (0..OPS).for_each(|_| world.barrier());
                    read() == 1
                }
                "message_histogram" => {
                    for (pe, index) in places(world.my_pe()) {
                        let _ = world.exec_am_pe(pe, Add { index, addend: 1 }).spawn();
                    }
                    world.wait_all();
                    world.barrier();
                    true
                }
                _ if !is_first => true,
                "put8" => {
                    for value in 1..=OPS {
                        words.put_pe_unmanaged(1, 0, value);
                        words.wait_all();
                    }
                    read() == OPS
                }
                "get8" => (0..OPS).map(|_| read()).sum::<u64>() == OPS,
                "fetch_add" => (1..=OPS).all(|due| words.blocking_fetch_add(1, 1) == due),
                other => panic!("there is no case {other:?}"),
            }
        };
        let nanoseconds = start.elapsed().as_nanos() as f64 / OPS as f64;
        let is_right = is_right && (case != "message_histogram" || histogram_is_right(world.my_pe()));
        assert!(is_right, "{case} gave a wrong result");
        world.barrier();
        if is_first {
            println!("{case} {nanoseconds:.3}");
        }
    }
}

/// A PE's idle worker spins, and would take half of the CPU that the two share.
fn demote_workers() {
    let threads = std::fs::read_dir("/proc/self/task").expect("/proc is mounted").flatten();
    for thread in threads.filter(|thread| thread.file_name() != *std::process::id().to_string()) {
        let demoted =
            Command::new("chrt").args(["--idle", "--pid", "0"]).arg(thread.file_name()).status();
        assert!(demoted.is_ok_and(|status| status.success()), "chrt, from util-linux, failed");
    }
}

fn launch() {
    let start = |pe: u32| -> Child {
        // lamellar pins each PE to the first CPU that it may use.
        Command::new("setpriv")
            .args(["--pdeathsig", "KILL", "taskset", "--cpu-list", &pe.to_string()])
            .arg(env::current_exe().expect("the program has a path"))
            .args(env::args_os().skip(1))
            .envs([
                ("LAMELLAR_BACKEND", "shmem"),
                ("LAMELLAR_NUM_PES", "2"),
                ("LAMELLAR_THREADS", "1"),
            ])
            .env("LAMELLAR_HEAP_SIZE", (256 << 20).to_string())
            .env("LAMELLAR_JOB_ID", std::process::id().to_string())
            .env("LAMELLAR_PE_ID", pe.to_string())
            .spawn()
            .expect("the program starts again")
    };
    for mut pe in [0, 1].map(start) {
        assert!(pe.wait().expect("it is a child").success(), "a PE failed");
    }
}

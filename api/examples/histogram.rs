//! Processes add to each other's tables one op at a time, using only `isomem-core` and
//! `isomem-fabric`. The transport does the batching.
//!
//! `cargo run --release -p isomem-fabric --example histogram -- [PES] [ADDS_PER_PE]`

use isomem_core::{
    Admission, AtomicOp, Bootstrap, ContextId, Location, Op, PeState, QuietScope, Segment,
    Transport, Update,
};
use isomem_fabric::{Fabric, Options, Reservations};
use std::io::{self, Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::Arc;
use std::task::Poll;
use std::time::Instant;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

const BINS: u64 = 1 << 20;

/// PE 0 starts the others, and relays all-gathers over their standard streams.
struct Pipes {
    rank: usize,
    size: usize,
    children: Vec<Child>,
}

impl Bootstrap for Pipes {
    type Error = io::Error;

    fn rank(&self) -> usize {
        self.rank
    }

    fn size(&self) -> usize {
        self.size
    }

    fn all_gather(&mut self, mine: &[u8], all: &mut [u8]) -> io::Result<()> {
        if self.rank != 0 {
            io::stdout().write_all(mine)?;
            io::stdout().flush()?;
            return io::stdin().read_exact(all);
        }
        all[..mine.len()].copy_from_slice(mine);
        for (child, part) in self.children.iter_mut().zip(all.chunks_mut(mine.len()).skip(1)) {
            child.stdout.as_mut().expect("it is piped").read_exact(part)?;
        }
        self.children
            .iter_mut()
            .try_for_each(|child| child.stdin.as_mut().expect("it is piped").write_all(all))
    }
}

impl Pipes {
    /// Waits for every PE, and returns the sum of their values.
    fn sum(&mut self, value: u64) -> Result<u64> {
        let mut all = vec![[0; 8]; self.size];
        self.all_gather(&value.to_le_bytes(), all.as_flattened_mut())?;
        Ok(all.into_iter().map(u64::from_le_bytes).sum())
    }
}

fn add_at_random(fabric: &Fabric, adds: u64) -> Result<()> {
    let mut random = fabric.pe() as u64;
    for _ in 0..adds {
        random = random.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        let pe = (random >> 52) as usize % fabric.size();
        let at = Location { segment: Segment::WORLD, offset: 8 * ((random >> 24) % BINS) };
        let add = Op::Atomic { at, update: Update::new(AtomicOp::Add, 1u64), fetch: false };
        while fabric.inject(ContextId::DEFAULT, pe, &add)? == Admission::Busy {
            fabric.progress();
        }
    }
    let everything = QuietScope { context: None, pe: None };
    let mark = fabric.flush(everything);
    loop {
        match fabric.poll_quiet(everything, mark) {
            Poll::Ready(outcome) => return Ok(outcome?),
            Poll::Pending => fabric.progress(),
        };
    }
}

fn main() -> Result<()> {
    let argument =
        |index, default| std::env::args().nth(index).map_or(Ok(default), |text| text.parse());
    let (size, adds, rank) = (argument(1, 3u64)?, argument(2, 1_000_000)?, argument(3, 0)?);
    let start = |other: u64| {
        let mut command = Command::new(std::env::current_exe()?);
        command.args([size, adds, other].map(|number| number.to_string()));
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()
    };
    let children = (1..size).filter(|_| rank == 0).map(start).collect::<io::Result<_>>()?;
    let mut job = Pipes { rank: rank as usize, size: size.max(1) as usize, children };

    let memory = Arc::new(Reservations::new(8 * BINS as usize)?);
    let fabric = Fabric::connect(&mut job, memory, &Options::default())?;
    fabric.grow(Segment::WORLD, 8 * BINS)?;
    job.sum(0)?;

    let began = Instant::now();
    add_at_random(&fabric, adds)?;
    job.sum(0)?;
    let each = began.elapsed().as_nanos() as f64 / adds as f64;

    let table = fabric.local(Segment::WORLD).expect("the host can address the world heap");
    let total =
        job.sum((0..BINS).map(|bin| table.load(8 * bin)).sum::<isomem_core::Result<u64>>()?)?;
    fabric.announce(PeState::Left);
    assert_eq!(total, job.size as u64 * adds);
    if rank == 0 {
        println!("{size} PEs made {total} adds over {}, at {each:.0} ns each", fabric.chosen());
    }
    for mut child in job.children {
        assert!(child.wait()?.success());
    }
    Ok(())
}

//! Counts the solutions of the n-queens puzzle with tokio workers that steal from each other's PEs.
//!
//! ```sh
//! ISOMEM_PES=4 cargo run --release --example stealing -- [QUEENS]
//! ```

#![forbid(unsafe_code)]

use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use isomem::{Shared, Signal, Sum, World};
use tokio::task::{JoinSet, yield_now};
use zerocopy::{FromBytes, IntoBytes};

const WORKERS: usize = 4;
/// A board with fewer queens is split into tasks, and one with this many is solved.
const SPLIT_ROWS: u32 = 3;
/// The number of solutions, from 1 queen on.
const KNOWN: [u64; 15] = [1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2680, 14200, 73712, 365596, 2279184];

fn main() -> Result<()> {
    // Before the runtime: `ISOMEM_PES` starts the program again for each PE.
    let world = isomem::init()?;
    let size = std::env::args().nth(1).unwrap_or("13".into());
    let queens = size.trim().parse().ok().filter(|queens| (1..=KNOWN.len()).contains(queens));
    let queens = queens.with_context(|| format!("QUEENS is {size:?}, not 1 to {}", KNOWN.len()))?;
    let queues = Arc::new(Queues::new(&world, (queens + 1).pow(SPLIT_ROWS))?);

    let [solutions, stolen] = tokio::runtime::Runtime::new()?.block_on(async {
        if world.pe() == 0 {
            queues.push(Board { free: (1 << queens) - 1, ..Board::default() }).await?;
        }
        world.nonblocking().barrier().await?;

        let mut workers: JoinSet<_> = (0..WORKERS).map(|_| work(queues.clone())).collect();
        let mut counts = [0; 2];
        while let Some(worker) = workers.join_next().await {
            let [solutions, stolen] = worker??;
            counts = [counts[0] + solutions, counts[1] + stolen];
        }
        anyhow::Ok(world.nonblocking().allreduce(counts, Sum).await?)
    })?;

    ensure!(solutions == KNOWN[queens - 1], "{solutions} solutions is the wrong number");
    if world.pe() == 0 {
        println!("found and checked {solutions} solutions; {stolen} tasks were stolen");
    }
    Ok(())
}

/// Runs tasks until no PE has any. Returns how many solutions it found, and how many tasks it stole.
async fn work(queues: Arc<Queues>) -> isomem::Result<[u64; 2]> {
    let (me, pes) = (queues.world.pe(), queues.world.size());
    let (mut solutions, mut stolen, mut victim) = (0, 0, me);
    while queues.unfinished.at(0, 0).load().await? > 0 {
        let Some(board) = queues.take(victim).await? else {
            victim = (victim + 1) % pes;
            // On one machine every op is done at once, so no other `await` here yields.
            yield_now().await;
            continue;
        };
        if board.rows < SPLIT_ROWS && board.free != 0 {
            for next in board.moves() {
                queues.push(next).await?;
            }
        } else {
            solutions += board.solutions();
        }
        queues.unfinished.at(0, 0).sub(1)?;
        stolen += u64::from(victim != me);
        victim = me;
    }
    Ok([solutions, stolen])
}

/// A queue on each PE. Its own workers push, and those of any PE take. No slot is used twice.
struct Queues {
    world: World,
    slots: Shared<Board>,
    is_filled: Shared<u64>,
    head: Shared<usize>,
    tail: Shared<usize>,
    /// The tasks that no worker has claimed. It is below zero while a late claim is being undone.
    queued: Shared<i64>,
    /// On PE 0: the tasks of the whole job that are queued or running.
    unfinished: Shared<u64>,
}

impl Queues {
    fn new(world: &World, slots: usize) -> isomem::Result<Self> {
        Ok(Self {
            world: world.clone(),
            slots: world.alloc(slots)?,
            is_filled: world.alloc(slots)?,
            head: world.alloc(1)?,
            tail: world.alloc(1)?,
            queued: world.alloc(1)?,
            unfinished: world.alloc(1)?,
        })
    }

    async fn push(&self, board: Board) -> isomem::Result<()> {
        // Awaited, or a thief could count the task out before it is counted in.
        self.unfinished.at(0, 0).add(1)?.await?;
        let slot = self.tail.mine().at(0).fetch_add(1).await?;
        let is_filled = self.is_filled.mine().at(slot);
        self.slots.mine().slice(slot..).put_signal([board], is_filled, Signal::Set(1))?;
        self.queued.mine().at(0).add(1)?.await
    }

    /// The oldest task of `pe`. With compare-exchange, a thief on another machine would lose every race.
    async fn take(&self, pe: usize) -> isomem::Result<Option<Board>> {
        if self.queued.at(pe, 0).load().await? <= 0 {
            return Ok(None);
        }
        if self.queued.at(pe, 0).fetch_sub(1).await? <= 0 {
            return self.queued.at(pe, 0).add(1)?.await.map(|()| None);
        }
        let slot = self.head.at(pe, 0).fetch_add(1).await?;
        // Two workers may fill their slots in either order.
        while self.is_filled.at(pe, slot).load().await? == 0 {
            yield_now().await;
        }
        self.slots.at(pe, slot).get().await.map(Some)
    }
}

/// A board with a queen in each of its first `rows`. The other fields have a bit for each square of the next row.
#[derive(Clone, Copy, Default, FromBytes, IntoBytes)]
#[repr(C)]
struct Board {
    rows: u32,
    free: u32,
    rising: u32,
    falling: u32,
}

impl Board {
    fn moves(self) -> impl Iterator<Item = Self> {
        let safe = self.free & !(self.rising | self.falling);
        (0..KNOWN.len()).map(|column| 1 << column).filter(move |queen| safe & queen != 0).map(
            move |queen| Self {
                rows: self.rows + 1,
                free: self.free & !queen,
                rising: (self.rising | queen) << 1,
                falling: (self.falling | queen) >> 1,
            },
        )
    }

    fn solutions(self) -> u64 {
        if self.free == 0 { 1 } else { self.moves().map(Self::solutions).sum() }
    }
}

//! Solves the heat equation on a rod while PEs are killed at random, and checks the result against an undisturbed run.
//!
//! ```sh
//! ISOMEM_PES=6 ISOMEM_KEEP_GOING=1 cargo run --release --example resilient -- [LOSSES] [SEED]
//! ```
//!
//! The solver goes from checkpoint to checkpoint. Each PE keeps its block of one, and a copy of its left neighbour's.
//! After each stretch the PEs agree whether it went well. If not, the survivors shrink their team and do it again.

#![forbid(unsafe_code)]

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::ops::Range;
use std::time::Duration;
use std::{env, thread};

use anyhow::{Context, ensure};
use isomem::{Result, Shared, Team, World, Xor};
use rustix::process::{Signal, getpid, kill_process};

const CELLS: usize = 10_000;
const STRETCHES: u64 = 20;
const STEPS_PER_STRETCH: usize = 25;

struct Checkpoint {
    /// The team that has made it, by whose numbers it is reached.
    team: Team,
    /// A member's own block, and in the second half its left neighbour's.
    blocks: Shared<f64>,
    stretches: u64,
    digest: u64,
}

impl Checkpoint {
    /// Where the block of the old member `pe` is among `survivors`, unless both copies are lost.
    fn find(&self, pe: usize, survivors: &Team) -> Option<(usize, usize)> {
        let copies = [(pe, 0), ((pe + 1) % self.team.size(), self.blocks.len() / 2)];
        copies.into_iter().find(|&(holder, _)| self.team.translate(holder, survivors).is_some())
    }

    fn read(&self, wanted: Range<usize>, survivors: &Team) -> Result<Vec<f64>> {
        let mut cells = Vec::new();
        for pe in 0..self.team.size() {
            let theirs = block(&self.team, pe);
            let part = wanted.start.max(theirs.start)..wanted.end.min(theirs.end);
            if let Some((holder, start)) = self.find(pe, survivors).filter(|_| !part.is_empty()) {
                let start = start + part.start - theirs.start;
                cells.extend(self.blocks.on(holder).slice(start..start + part.len()).get().wait()?);
            }
        }
        Ok(cells)
    }
}

fn block(team: &Team, pe: usize) -> Range<usize> {
    pe * CELLS / team.size()..(pe + 1) * CELLS / team.size()
}

fn hash(value: impl std::hash::Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::new().hash_one(value)
}

fn initial(cells: Range<usize>) -> Vec<f64> {
    cells.map(|cell| (hash(cell) % 100) as f64).collect()
}

fn step(left: f64, cells: &[f64], right: f64) -> Vec<f64> {
    let all = [&[left], cells, &[right]].concat();
    all.windows(3).map(|near| 0.25 * near[0] + 0.5 * near[1] + 0.25 * near[2]).collect()
}

/// It does not depend on how the cells are dealt out.
fn digest(first: usize, cells: &[f64]) -> u64 {
    (first..).zip(cells).fold(0, |all, (cell, heat)| all ^ hash((cell, heat.to_bits())))
}

/// One stretch. It needs no care for failures: any call may return an error, on some members or on all.
fn advance(team: &Team, last: Option<&Checkpoint>) -> Result<Checkpoint> {
    let (me, size, mine) = (team.pe(), team.size(), block(team, team.pe()));
    let mut cells =
        last.map_or_else(|| Ok(initial(mine.clone())), |it| it.read(mine.clone(), team))?;
    let neighbours = [me.checked_sub(1), Some(me + 1).filter(|&pe| pe < size)];
    for _ in 0..STEPS_PER_STRETCH {
        let mut halo = [[0.0]; 2];
        for (pe, edge) in neighbours.into_iter().zip([cells[0], cells[cells.len() - 1]]) {
            pe.map(|pe| team.send(pe, 0, [edge])).transpose()?;
        }
        for (pe, cell) in neighbours.into_iter().zip(&mut halo) {
            pe.map(|pe| team.receive_into(pe, 0, cell)).transpose()?;
        }
        cells = step(halo[0][0], &cells, halo[1][0]);
    }

    let longest = CELLS.div_ceil(size);
    let blocks = team.alloc::<f64>(2 * longest)?;
    blocks.mine().put(&cells)?;
    blocks.on((me + 1) % size).slice(longest..).put(&cells)?;
    team.barrier()?;
    let digest = team.allreduce(digest(mine.start, &cells), Xor)?;
    Ok(Checkpoint {
        team: team.clone(),
        blocks,
        stretches: last.map_or(1, |it| it.stretches + 1),
        digest,
    })
}

/// When this PE is to die: so long after the start of that stretch. Victims often share a stretch, and then die in quick succession.
fn fate(world: &World, losses: usize, seed: u64) -> Option<(u64, Duration)> {
    let lot = |pe: usize| hash((seed, pe));
    let is_victim = (0..world.size()).filter(|&pe| lot(pe) < lot(world.pe())).count() < losses;
    let stretch = hash((seed, lot(world.pe()) % 2, "stretch")) % STRETCHES;
    let delay = Duration::from_micros(hash(lot(world.pe())) % (1000 << (seed % 5)));
    is_victim.then_some((stretch, delay))
}

fn main() -> anyhow::Result<()> {
    let world = isomem::init()?;
    let number = |index| env::args().nth(index).map(|text| text.trim().parse()).transpose();
    let losses = number(1).context("LOSSES must be a number")?.unwrap_or(world.size() / 2);
    let seed = number(2).context("SEED must be a number")?.unwrap_or(1);
    ensure!(losses < world.size(), "{losses} losses would leave none of {} PEs", world.size());
    let mut fate = fate(&world, losses, seed as u64);

    let (mut team, mut last) = (Team::clone(&world), None::<Checkpoint>);
    let result = loop {
        let done = last.as_ref().map_or(0, |last| last.stretches);
        if let Some((_, delay)) = fate.take_if(|(stretch, _)| *stretch == done) {
            thread::spawn(move || {
                thread::sleep(delay);
                kill_process(getpid(), Signal::KILL)
            });
        }
        let next = advance(&team, last.as_ref());
        if team.agree(next.is_ok())? {
            match next? {
                next if next.stretches == STRETCHES => break next.digest,
                next => last = Some(next),
            }
            continue;
        }
        let survivors = team.shrink()?;
        if survivors.size() == team.size() {
            // Nobody is lost, so the error is of a kind that would only come again.
            next?;
        }
        team = survivors;
        // If two neighbours have died before the next checkpoint, the work starts again.
        last.take_if(|last| (0..last.team.size()).any(|pe| last.find(pe, &team).is_none()));
    };

    let steps = STRETCHES as usize * STEPS_PER_STRETCH;
    let undisturbed = (0..steps).fold(initial(0..CELLS), |cells, _| step(0.0, &cells, 0.0));
    ensure!(result == digest(0, &undisturbed), "the result differs from an undisturbed run's");
    println!(
        "PE {}: checked {steps} steps, with {} of {} PEs left",
        world.pe(),
        team.size(),
        world.size()
    );
    Ok(())
}

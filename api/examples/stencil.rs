//! Solves the heat equation on a 2-D torus, one tile per PE, and checks the result.
//!
//! ```sh
//! ISOMEM_PES=4 cargo run --release --example stencil -- [STEPS]
//! ```
//!
//! The steps have no barrier. A PE puts its edges to its four neighbours, each with a signal, and
//! waits for their four signals.

#![forbid(unsafe_code)]

use std::f64::consts::TAU;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use isomem::{Compare, Max, Shared, Signal, World};

/// A tile has N by N cells, inside a halo of its neighbours' cells.
const N: usize = 128;
const WIDTH: usize = N + 2;
/// The part of its heat that a cell gives each neighbour in a step.
const RATE: f64 = 0.2;

/// One side of a tile. Its edge and its halo are each N cells, `stride` apart.
struct Side {
    neighbour: usize,
    edge: usize,
    halo: usize,
    stride: usize,
}

struct Halos {
    /// Up, down, left and right, so that `side ^ 1` is the opposite one.
    sides: [Side; 4],
    /// Two slots for each side, used in turn, since a neighbour can be one step ahead.
    slots: Shared<f64>,
    /// For each slot, the step that last filled it.
    signals: Shared<u64>,
}

impl Halos {
    fn new(world: &World, columns: usize) -> isomem::Result<Self> {
        let (pes, row, column) = (world.size(), world.pe() / columns, world.pe() % columns);
        let pe = |row: usize, column: usize| (row * columns + column % columns) % pes;
        let side = |neighbour, edge, halo, stride| Side { neighbour, edge, halo, stride };
        let sides = [
            side(pe(row + pes - 1, column), cell(1, 1), cell(0, 1), 1),
            side(pe(row + 1, column), cell(N, 1), cell(N + 1, 1), 1),
            side(pe(row, column + columns - 1), cell(1, 1), cell(1, 0), WIDTH),
            side(pe(row, column + 1), cell(1, N), cell(1, N + 1), WIDTH),
        ];
        Ok(Self { sides, slots: world.alloc(8 * N)?, signals: world.alloc(8)? })
    }

    /// Fills the halo of `tile`. Steps count from 1.
    fn exchange(&self, tile: &mut [f64], step: u64) -> isomem::Result<()> {
        let first_slot = 4 * (step % 2) as usize;
        for (index, side) in self.sides.iter().enumerate() {
            let edge: [f64; N] = std::array::from_fn(|i| tile[side.edge + i * side.stride]);
            let slot = first_slot + (index ^ 1);
            let signal = self.signals.at(side.neighbour, slot);
            let target = self.slots.on(side.neighbour).slice(slot * N..);
            target.put_signal(&edge, signal, Signal::Set(step))?;
        }
        for (slot, side) in (first_slot..).zip(&self.sides) {
            // Whoever sees the signal also sees the data that was put with it.
            self.signals.mine().at(slot).until(Compare::Eq, step).wait()?;
            let mut halo = [0.0; N];
            self.slots.mine().slice(slot * N..).get_into(&mut halo)?;
            (0..N).for_each(|i| tile[side.halo + i * side.stride] = halo[i]);
        }
        Ok(())
    }
}

fn main() -> Result<()> {
    let world = isomem::init()?;
    let steps = std::env::args().nth(1).unwrap_or("2000".into());
    let steps: u32 = steps.trim().parse().with_context(|| format!("STEPS is {steps:?}"))?;

    let pes = world.size();
    let columns = (1..=pes.isqrt()).rfind(|columns| pes % columns == 0).unwrap_or(1);
    let (height, width) = (pes / columns * N, columns * N);
    let (top, left) = (world.pe() / columns * N, world.pe() % columns * N);

    // A wave keeps its shape and fades by a known factor in each step, which gives the exact answer.
    let (down, across) = (TAU / height as f64, TAU / width as f64);
    let wave = |y, x| ((top + y) as f64 * down + (left + x) as f64 * across).sin();
    let fading = 1.0 - RATE * (4.0 - 2.0 * down.cos() - 2.0 * across.cos());

    let (mut tile, mut next) = (vec![0.0; WIDTH * WIDTH], vec![0.0; WIDTH * WIDTH]);
    inner_cells().for_each(|(y, x)| tile[cell(y, x)] = wave(y, x));
    let halos = Halos::new(&world, columns)?;
    let start = Instant::now();
    for step in 1..=steps {
        halos.exchange(&mut tile, step.into())?;
        diffuse(&tile, &mut next);
        std::mem::swap(&mut tile, &mut next);
    }
    let seconds = start.elapsed().as_secs_f64();

    let amplitude = fading.powf(steps.into());
    let errors = inner_cells().map(|(y, x)| (tile[cell(y, x)] - amplitude * wave(y, x)).abs());
    let [error] = world.allreduce([errors.max_by(f64::total_cmp).unwrap_or(0.0)], Max)?;
    ensure!(error < 1e-10, "a cell is {error:e} from the exact answer");
    if world.pe() == 0 {
        println!(
            "{steps} steps on {height} x {width} cells in {seconds:.3} s, checked: error {error:.1e}"
        );
    }
    Ok(())
}

fn diffuse(tile: &[f64], next: &mut [f64]) {
    inner_cells().for_each(|(y, x)| {
        let at = cell(y, x);
        let around = tile[at - WIDTH] + tile[at + WIDTH] + tile[at - 1] + tile[at + 1];
        next[at] = tile[at] + RATE * (around - 4.0 * tile[at]);
    });
}

fn inner_cells() -> impl Iterator<Item = (usize, usize)> {
    (1..=N).flat_map(|y| (1..=N).map(move |x| (y, x)))
}

fn cell(y: usize, x: usize) -> usize {
    y * WIDTH + x
}

//! Solves the heat equation on a torus, one strip on each PE's GPU, and checks the result against the CPU.
//!
//! ```sh
//! ISOMEM_PES=4 cargo run --release --features vulkan --example gpu_stencil
//! ```
//!
//! The shader in `stencil.comp` exchanges the halos itself. The host queues all steps, and waits once.

use anyhow::{Result, ensure};
use isomem::Max;
use isomem::gpu::vulkan::{Shader, Vulkan};
use isomem::gpu::{Device, Gpu};
use zerocopy::{Immutable, IntoBytes};

const ROWS: usize = 24;
const WIDTH: usize = 250;
const STEPS: usize = 100;
/// The part of its heat that a cell gives each neighbour in a step.
const RATE: f32 = 0.2;

/// The shader's push constants, after its `IsomemDispatch`.
#[derive(IntoBytes, Immutable)]
#[repr(C)]
struct Arguments {
    before: u64,
    after: u64,
    arrivals: u64,
    steps_done: u64,
    width: u32,
    rate: f32,
}

fn main() -> Result<()> {
    let world = isomem::init()?;
    let gpu = Gpu::<Vulkan>::open(&world)?;
    // SAFETY: it is `stencil.comp`, compiled.
    let shader = unsafe { Shader::new(gpu.device(), include_bytes!("stencil.spv"), 64, &[]) }?;
    let mut channel = gpu.channel(&world, gpu.device().queue())?;

    let (cells, first) = (world.size() * ROWS * WIDTH, world.pe() * ROWS * WIDTH);
    let mut torus: Vec<f32> = (0..cells).map(|cell| (cell * cell / 9973 % 7) as f32).collect();
    let with_halos = torus.iter().cycle().skip(cells + first - WIDTH).take((ROWS + 2) * WIDTH);
    let strip: Vec<f32> = with_halos.copied().collect();
    let strips = [gpu.alloc::<f32>(&world, strip.len())?, gpu.alloc(&world, strip.len())?];
    let arrivals = gpu.alloc::<u64>(&world, 2)?;
    strips[0].mine().put(&strip)?.wait()?;
    world.barrier()?;

    for step in 0..STEPS {
        let arguments = Arguments {
            before: strips[step % 2].table(),
            after: strips[(step + 1) % 2].table(),
            arrivals: arrivals.table(),
            steps_done: step as u64,
            width: WIDTH as u32,
            rate: RATE,
        };
        // SAFETY: the strips have the shape that the shader is told, and the regions outlast `finish`.
        unsafe { channel.dispatch(&shader, ROWS as u32, &arguments) }?;
    }
    (0..STEPS).for_each(|_| torus = diffuse(&torus));
    channel.finish()?;

    let found = strips[STEPS % 2].mine().slice(WIDTH..(ROWS + 1) * WIDTH).get().wait()?;
    let errors = found.iter().zip(&torus[first..]).map(|(found, due)| (found - due).abs());
    let own_error = errors.max_by(f32::total_cmp).unwrap_or(0.0);
    let [error] = world.allreduce([own_error], Max)?;
    ensure!(own_error < 1e-4, "a cell is {own_error:e} from the CPU's result");
    if world.pe() == 0 {
        let device = &gpu.device().description().name;
        println!("{STEPS} steps on {cells} cells, on {device}, checked: error {error:.1e}");
    }
    Ok(())
}

fn diffuse(torus: &[f32]) -> Vec<f32> {
    let cells = torus.len();
    let next = |(at, &cell): (usize, &f32)| {
        let (row, x) = (at - at % WIDTH, at % WIDTH);
        let beside = torus[row + (x + WIDTH - 1) % WIDTH] + torus[row + (x + 1) % WIDTH];
        let around = torus[(at + cells - WIDTH) % cells] + torus[(at + WIDTH) % cells] + beside;
        cell + RATE * (around - 4.0 * cell)
    };
    torus.iter().enumerate().map(next).collect()
}

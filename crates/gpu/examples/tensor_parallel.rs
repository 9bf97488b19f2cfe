//! A tensor-parallel layer whose kernel does its own allreduce, checked against the CPU. It uses only `isomem-core`
//! and `isomem-gpu`, and needs NVRTC.
//!
//! The PEs are threads, and take the GPUs in turn. Those on one GPU share a cooperative launch.
//!
//! `cargo run -p isomem-gpu --features cuda --example tensor_parallel`

use isomem_core::Bootstrap;
use isomem_gpu::cuda::{Cuda, Together};
use isomem_gpu::{Channel, Device, Gpu, Options, Region, Result};
use std::convert::Infallible;
use std::sync::{Barrier, Mutex};
use std::thread;

const PES: usize = 4;
const TOKENS: usize = 8;
/// These two are also in the kernel.
const WIDTH: usize = 256;
const HIDDEN_PER_PE: usize = 64;

/// One thread's bootstrap, which is an all-gather among the threads.
struct ThreadBootstrap<'a> {
    pe: usize,
    table: &'a Mutex<[Vec<u8>; PES]>,
    barrier: &'a Barrier,
}

impl Bootstrap for ThreadBootstrap<'_> {
    type Error = Infallible;

    fn rank(&self) -> usize {
        self.pe
    }

    fn size(&self) -> usize {
        PES
    }

    fn all_gather(&mut self, mine: &[u8], all: &mut [u8]) -> Result<(), Infallible> {
        self.table.lock().unwrap()[self.pe] = mine.to_vec();
        self.barrier.wait();
        all.copy_from_slice(&self.table.lock().unwrap().concat());
        self.barrier.wait();
        Ok(())
    }
}

/// Between -1 and 1.
fn values(seed: usize, len: usize) -> Vec<f32> {
    (0..len).map(|index| ((index * index + 7919 * seed) as f32).sin()).collect()
}

fn input() -> Vec<f32> {
    values(0, TOKENS * WIDTH)
}

fn weights(pe: usize) -> [Vec<f32>; 2] {
    [1, 2].map(|matrix| values(2 * pe + matrix, WIDTH * HIDDEN_PER_PE))
}

fn on_gpu(mut bootstrap: ThreadBootstrap<'_>) -> Result<Vec<f32>> {
    let device = Gpu::<Cuda>::pick(bootstrap.pe);
    let gpu = Gpu::standalone(&mut bootstrap, device, Options::default())?;
    let module = gpu.device().compile(include_str!("tensor_parallel.cu"))?;
    let function = module.load_function("tensor_parallel_layer")?;
    let mut channel = gpu.channel(&mut bootstrap, gpu.device().queue())?;

    let [up, down] = weights(bootstrap.pe);
    let mut upload = |channel: &mut Channel<Cuda>, values: &[f32]| -> Result<Region<f32, Cuda>> {
        let region = gpu.alloc(&mut bootstrap, values.len())?;
        let mut view = channel.view(&region)?;
        channel.stream().memcpy_htod(values, &mut view.as_view_mut())?;
        drop(view);
        Ok(region)
    };
    let (input, up, down) =
        (upload(&mut channel, &input())?, upload(&mut channel, &up)?, upload(&mut channel, &down)?);
    let partial = gpu.alloc::<f32>(&mut bootstrap, TOKENS * WIDTH)?;
    let output = gpu.alloc::<f32>(&mut bootstrap, TOKENS * WIDTH)?;

    let layer = [
        channel.table(),
        input.address(),
        up.address(),
        down.address(),
        partial.table(),
        output.table(),
    ];
    let kernel = Together { function: &function, blocks: TOKENS as u32, threads: 64 };
    // SAFETY: that is the kernel's `Layer`, and the regions have the lengths that it expects.
    unsafe { channel.launch_together(&mut bootstrap, kernel, &layer)? };

    let view = channel.view(&output)?;
    let result = channel.stream().clone_dtoh(&view.as_view())?;
    channel.finish().map(|()| result)
}

fn on_cpu() -> Vec<f64> {
    let (input, mut output) = (input(), vec![0.0; TOKENS * WIDTH]);
    for [up, down] in (0..PES).map(weights) {
        for (x, y) in input.chunks(WIDTH).zip(output.chunks_mut(WIDTH)) {
            for (unit, row) in down.chunks(WIDTH).enumerate() {
                let column = up[unit..].iter().step_by(HIDDEN_PER_PE);
                let hidden: f64 = x.iter().zip(column).map(|(&x, &w)| f64::from(x * w)).sum();
                y.iter_mut().zip(row).for_each(|(y, &w)| *y += hidden.max(0.0) * f64::from(w));
            }
        }
    }
    output
}

fn main() -> Result<()> {
    let (table, barrier) = (&Mutex::default(), &Barrier::new(PES));
    let outputs = thread::scope(|scope| {
        let start = |pe| scope.spawn(move || on_gpu(ThreadBootstrap { pe, table, barrier }));
        let pes: Vec<_> = (0..PES).map(start).collect();
        pes.into_iter().map(|pe| pe.join().expect("a PE panicked")).collect::<Result<Vec<_>>>()
    })?;
    assert!(outputs.iter().all(|output| *output == outputs[0]), "the PEs differ");

    let due = on_cpu();
    let largest = due.iter().fold(0.0, |largest: f64, value| largest.max(value.abs()));
    let errors = outputs[0].iter().zip(&due).map(|(&found, due)| (f64::from(found) - due).abs());
    let error = errors.max_by(f64::total_cmp).unwrap_or(0.0) / largest;
    assert!(error < 1e-5, "the layer is off by {error:e} of its largest output");
    println!("{PES} PEs agree with the CPU to {error:.0e} of the largest output");
    Ok(())
}

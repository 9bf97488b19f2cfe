//! Sums gradients in device memory among several PEs, using only `isomem-core` and `isomem-gpu`.
//!
//! `cargo run -p isomem-gpu --features vulkan --example gradients`

use isomem_core::collective::Sum;
use isomem_core::{Admission, Bootstrap, Bytes, Completion, ContextId, Op, Transport, Window};
use isomem_gpu::vulkan::Vulkan;
use isomem_gpu::{Device, Gpu, Options, Result};
use std::sync::{Barrier, Mutex};
use std::task::Poll;
use std::thread;

const PES: usize = 3;
const LEN: usize = 100_003;

/// A PE that is a thread. Any other all-gather would do, such as MPI's.
struct Member<'a> {
    rank: usize,
    board: &'a [Mutex<Vec<u8>>; PES],
    barrier: &'a Barrier,
}

impl Bootstrap for Member<'_> {
    type Error = std::convert::Infallible;

    fn rank(&self) -> usize {
        self.rank
    }

    fn size(&self) -> usize {
        PES
    }

    fn all_gather(&mut self, mine: &[u8], all: &mut [u8]) -> Result<(), Self::Error> {
        *self.board[self.rank].lock().unwrap() = mine.to_vec();
        self.barrier.wait();
        for (part, posted) in all.chunks_mut(mine.len()).zip(self.board) {
            part.copy_from_slice(&posted.lock().unwrap());
        }
        self.barrier.wait();
        Ok(())
    }
}

/// Carries out one of the host's ops on this PE's device.
fn run(transport: &dyn Transport, op: Op<'_>, reply: Window<'_>) -> Result<()> {
    let (pe, completion) = (transport.pe(), Completion::default());
    completion.begin();
    // SAFETY: the op is counted, and once it is accepted this returns only when it has ended.
    while unsafe { transport.start(ContextId::DEFAULT, pe, &op, reply, &completion) }?
        == Admission::Busy
    {
        thread::yield_now();
    }
    loop {
        match completion.poll() {
            Poll::Ready(outcome) => return Ok(outcome?),
            Poll::Pending => thread::yield_now(),
        }
    }
}

fn gradient(pe: usize, index: usize) -> f32 {
    (index % 251 * (pe + 1)) as f32
}

fn sum_gradients(mut member: Member<'_>) -> Result<Vec<f32>> {
    let pe = member.rank;
    let gpu = Gpu::standalone(&mut member, Gpu::<Vulkan>::pick(pe), Options::default())?;
    let mut channel = gpu.channel(&mut member, gpu.device().queue())?;
    let gradients = gpu.alloc::<f32>(&mut member, LEN)?;

    let mut values: Vec<f32> = (0..LEN).map(|index| gradient(pe, index)).collect();
    let start = gradients.location();
    run(gpu.transport(), Op::Put { to: start, data: Bytes::of(&values) }, Window::EMPTY)?;
    channel.allreduce(&gradients, &gradients, Sum)?;
    channel.finish()?;
    let len = size_of_val(&values[..]) as u64;
    run(gpu.transport(), Op::Get { from: start, len }, Window::of(&mut values))?;
    Ok(values)
}

fn main() -> Result<()> {
    let (board, barrier) = (&Default::default(), &Barrier::new(PES));
    let sums = thread::scope(|scope| {
        let start = |rank| scope.spawn(move || sum_gradients(Member { rank, board, barrier }));
        std::array::from_fn::<_, PES, _>(start).map(|pe| pe.join().expect("a PE panicked"))
    });
    let due: Vec<f32> =
        (0..LEN).map(|index| (0..PES).map(|pe| gradient(pe, index)).sum()).collect();
    for sum in sums {
        assert!(sum? == due, "a PE has a wrong sum");
    }
    println!("{PES} PEs summed {LEN} gradients on their devices, checked");
    Ok(())
}

//! The scenarios of `cuda-faults` about launches: which calls make one, of what shape, and what it may wait for.

use std::thread;
use std::time::Duration;

use isomem::gpu::Sharing::{Automatic, Host, Proxy};
use isomem::gpu::cuda::cudarc::driver::sys;
use isomem::gpu::{Algorithm, Device};
use isomem::{Compare, Signal, Sum};
use isomem_tests::Deadline;

use crate::{add_up, on_every_pe, open};

/// A deadlock ends in this timeout, before the scenario's deadline.
const TIMEOUT: Duration = Duration::from_secs(Deadline::LIMIT.as_secs() / 2);

/// A first launch waits for running kernels. So if any of these were one, it would wait for the kernel that waits for it.
pub fn first_launches() {
    for sharing in [Automatic, Proxy] {
        on_every_pe(|world| {
            let gpu = open(world, sharing)?;
            let mut waiting = gpu.channel_with_timeout(world, gpu.device().queue(), TIMEOUT)?;
            let mut other = gpu.channel(world, gpu.device().queue())?;
            let word = gpu.alloc::<u64>(world, 1)?;
            waiting.wait_until(&word, Compare::Eq, 8)?;
            other.barrier().and_then(|()| other.finish())?;
            word.mine().at(0).store(7)?.wait()?;
            word.mine().at(0).add(1)?.wait()?;
            Ok(waiting.finish()?)
        });
    }
}

/// No kernel starts while another waits, so puts, gets, stores and the built-in collectives must be served without one.
pub fn shared_queue() {
    on_every_pe(|world| {
        let (gpu, right) = (open(world, Proxy)?, (world.pe() + 1) % world.size());
        let mut channel = gpu.channel_with_timeout(world, gpu.device().queue(), TIMEOUT)?;
        let (bytes, word) = (gpu.alloc::<u8>(world, 20_000)?, gpu.alloc::<u64>(world, 1)?);
        let allocators = world.split_strided(0, 1, world.size())?.expect("every PE is in it");
        channel.wait_until(&word, Compare::Eq, 2)?;
        world.barrier()?;
        thread::scope(|scope| {
            // Clearing new memory may wait for the kernel, but the host's ops must not wait with it.
            let allocation = scope.spawn(|| gpu.channel(&allocators, gpu.device().queue()));
            thread::sleep(Duration::from_millis(50));
            for len in [1, 4, 8, 100, 20_000] {
                let (there, data) = (bytes.on(right).slice(..len), vec![len as u8; len]);
                there.put(&data[..])?.wait()?;
                assert_eq!(there.get().wait()?, data);
            }
            word.at(right, 0).store(1)?.wait()?;
            bytes
                .on(right)
                .slice(..1)
                .put_signal([9], word.at(right, 0), Signal::Set(2))?
                .wait()?;
            channel.finish()?;
            allocation.join().unwrap().map(drop)
        })?;
        channel.allreduce(&word, &word, Sum).and_then(|()| channel.finish())?;
        assert_eq!(word.mine().get().wait()?, [2 * world.size() as u64]);
        add_up(world, &gpu).map(drop)
    });
}

/// How many kernels this thread has launched since the last time, and the blocks of the latest.
fn launches() -> (u32, u32) {
    type Count = unsafe extern "C" fn(&mut u32) -> u32;
    let mut blocks = 0;
    // SAFETY: that is the function's type.
    let count = unsafe { sys::culib().get::<Count>("test_cuda_launches").unwrap()(&mut blocks) };
    (count, blocks)
}

/// In host memory, a store has to be a kernel's to be atomic with the kernels' other atomics.
pub fn stores() {
    for (sharing, due) in [(Automatic, 0), (Host, 1)] {
        on_every_pe(|world| {
            let word = open(world, sharing)?.alloc::<u64>(world, 1)?;
            // The library's own threads make these launches.
            let count = || -> isomem::Result<usize> {
                type Count = unsafe extern "C" fn() -> u32;
                world.barrier()?;
                // SAFETY: that is the function's type.
                let count =
                    unsafe { sys::culib().get::<Count>("test_cuda_all_launches").unwrap()() };
                world.barrier().map(|()| count as usize)
            };
            let before = count()?;
            word.mine().at(0).store(7)?.wait()?;
            assert_eq!(count()? - before, due * world.size());
            assert_eq!(word.mine().at(0).get().wait()?, 7);
            Ok(())
        });
    }
}

pub fn shapes() {
    // The test driver's blocks are small, so this is enough for over 64 of them.
    const LEN: usize = 60_000;
    for (sharing, one_shot, others) in [(Automatic, 36, 64), (Proxy, 16, 16)] {
        on_every_pe(|world| {
            let gpu = open(world, sharing)?;
            let mut channel = gpu.channel(world, gpu.device().queue())?;
            let (source, target) = (gpu.alloc::<u32>(world, LEN)?, gpu.alloc::<u32>(world, LEN)?);
            source.mine().put(&[1; LEN])?.wait()?;
            launches();
            channel.allreduce(&source, &source, Sum)?;
            assert_eq!(launches(), (1, others));
            channel.set_algorithm(Algorithm::OneShot);
            channel.allreduce(&source, &target, Sum)?;
            assert_eq!(launches(), (1, one_shot));
            channel.set_max_blocks(5)?;
            channel.all_to_all(&target, &source)?;
            assert_eq!(launches(), (1, 5));
            channel.finish()?;
            assert_eq!(source.mine().get().wait()?, [world.size().pow(2) as u32; LEN]);
            Ok(())
        });
    }
}

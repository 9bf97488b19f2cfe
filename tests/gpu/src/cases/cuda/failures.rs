//! A kernel's bad arguments, timeouts and dead peers are errors on the host, and leave the context usable.

use std::time::Duration;

use isomem::ErrorKind::{InvalidArgument, Misaligned, OutOfBounds, PeerFailed, System, Timeout};
use isomem::Result;
use isomem::gpu::Device;
use isomem::gpu::cuda::Cuda;

use super::collectives::{BLOCKS, Rotation};
use super::{Case, Rig, THREADS, kernel};
use crate::rig::{expect, refused};

pub fn cases() -> Vec<Case<Cuda>> {
    cases![
        bad_arguments_and_a_timeout,
        late::a_kernels_barrier,
        fatal::killed_before_a_kernels_barrier,
        fatal::a_kernel_that_traps,
    ]
}

const TRAP: u64 = 11;

fn bad_arguments_and_a_timeout(rig: &Rig) -> Result<()> {
    let (misuse, queue) = (kernel(rig, "misuse"), rig.gpu.device().queue());
    let mut channel =
        rig.gpu.channel_with_timeout(&rig.world, queue, Duration::from_millis(300))?;
    let (words, range) = (rig.alloc::<u64>(4)?, format!("range on PE {}", rig.right()));
    let own_range = format!("range on PE {}", rig.world.pe());
    let due = [
        (OutOfBounds, &format!("PE {}, out of bounds", rig.world.size())[..]),
        (OutOfBounds, "PE -1, out of bounds"),
        (OutOfBounds, &range),
        (OutOfBounds, &range),
        (Misaligned, "not aligned"),
        (InvalidArgument, "invalid argument"),
        (Timeout, "timed out waiting for a signal"),
        (OutOfBounds, &range),
        (OutOfBounds, &own_range),
        (OutOfBounds, &own_range),
        (InvalidArgument, "invalid argument"),
    ];
    for (which, (kind, text)) in due.into_iter().enumerate() {
        let returned = rig.holding(&[1_u64; THREADS])?;
        misuse.launch(&channel, 1, &[words.table(), returned.table()], &[which as u64])?;
        refused(channel.finish(), kind, &[text]);
        expect(&returned, &[0; THREADS], text)?;
    }
    rig.world.barrier()?;
    expect(&words, &[0; 4], "after bad calls")
}

mod late {
    use super::*;

    pub fn a_kernels_barrier(rig: &Rig) -> Result<()> {
        let (rotate, rotation) = (kernel(rig, "rotate"), Rotation::new(rig)?);
        let mut channel = rig.channel()?;
        if rig.world.pe() == 0 {
            std::thread::sleep(crate::cases::late::LATE);
        }
        rotate.launch(&channel, BLOCKS, &rotation.tables(), &[2])?;
        channel.finish()?;
        rotation.expect(rig, 2)
    }
}

mod fatal {
    use super::*;
    use crate::cases::fatal::survive;

    pub fn killed_before_a_kernels_barrier(rig: &Rig) -> Result<()> {
        let (rotate, rotation) = (kernel(rig, "rotate"), Rotation::new(rig)?);
        survive(rig, &mut rig.channel()?, PeerFailed, |channel| {
            rotate.launch(channel, BLOCKS, &rotation.tables(), &[1])
        })
    }

    /// Its PE gets the error, and ends as a program would. Otherwise the others hear that it has left.
    pub fn a_kernel_that_traps(rig: &Rig) -> Result<()> {
        let (misuse, mut channel) = (kernel(rig, "misuse"), rig.channel()?);
        let words = rig.alloc::<u64>(THREADS)?;
        if rig.world.pe() + 1 < rig.world.size() {
            return survive(rig, &mut channel, PeerFailed, super::super::Channel::barrier);
        }
        rig.world.barrier()?;
        misuse.launch(&channel, 1, &[words.table(); 2], &[TRAP])?;
        match channel.finish() {
            Err(error)
                if error.kind() == System && error.to_string().contains("a kernel failed") =>
            {
                Err(error.into())
            }
            _ => Ok(()),
        }
    }
}

//! One cooperative launch for all the PEs that share a context.

use super::Cuda;
use super::driver::{call, invalid};
use super::memory::Memory;
use crate::group::{agree, gather};
use crate::{Channel, Group, Result};
use cudarc::driver::CudaFunction;
use isomem_core::{Bytes, Window};
use std::hash::{BuildHasher, RandomState};
use std::sync::LazyLock;
use zerocopy::{FromBytes, Immutable, IntoBytes};

/// A kernel whose one parameter is an `isomem::Together`, and each PE's part of its grid.
#[derive(Clone, Copy, Debug)]
pub struct Together<'a> {
    /// The kernel.
    pub function: &'a CudaFunction,
    /// How many blocks each PE has.
    pub blocks: u32,
    /// How many threads each block has.
    pub threads: u32,
}

#[derive(Clone, Copy, FromBytes, IntoBytes, Immutable)]
#[repr(C)]
struct Entry {
    /// Equal for the members that share a context.
    context: [u64; 2],
    /// The blocks, the threads and the length of the arguments.
    shape: [u32; 4],
}

impl Channel<Cuda> {
    /// Runs `kernel` on every member of the channel's `team`, between two [`finish`](Self::finish)es. It is collective.
    ///
    /// The members that are threads with one context share one launch, in which all their blocks run at once.
    ///
    /// # Safety
    /// Every member passes the same kernel, and it is a valid program with these `arguments`.
    pub unsafe fn launch_together<A: IntoBytes + Immutable>(
        &mut self,
        team: &mut impl Group,
        kernel: Together<'_>,
        arguments: &A,
    ) -> Result<()> {
        const { assert!(size_of::<A>() != 0, "the arguments must not be empty") };
        static PROCESS: LazyLock<u64> = LazyLock::new(|| RandomState::new().hash_one(0));
        self.runner.check_not_forked()?;
        let (pe, rank) = (self.gpu.transport.pe(), team.rank());
        let is_ours = (rank, team.size()) == (self.pe(), self.size());
        let ready = if is_ours { self.finish() } else { invalid("the team is not the channel's") };
        agree(team, pe, ready)?;

        let mine = Entry {
            context: [*PROCESS, self.runner.context.raw.cu_ctx().addr() as u64],
            shape: [kernel.blocks, kernel.threads, size_of::<A>() as u32, 0],
        };
        let entries = gather(team, mine)?;
        if entries.iter().any(|entry| entry.shape != mine.shape) {
            return invalid("the members' blocks, threads or arguments differ in size");
        }
        let mut all = vec![0; size_of::<A>() * entries.len()];
        team.all_gather(arguments.as_bytes(), &mut all)?;
        let here: Vec<usize> =
            (0..entries.len()).filter(|&member| entries[member].context == mine.context).collect();
        let theirs = here.iter().map(|member| &all[member * size_of::<A>()..][..size_of::<A>()]);
        let theirs = theirs.collect::<Vec<_>>().concat();
        self.expect_kernel();
        // SAFETY: the caller's promise. Each member waits here, with what it has lent, until the kernel has ended.
        let ran = (here[0] == rank).then(|| unsafe { self.run_for(kernel, here.len(), &theirs) });
        agree(team, pe, ran.unwrap_or(Ok(())))?;
        self.finish()
    }

    unsafe fn run_for(&self, kernel: Together<'_>, members: usize, arguments: &[u8]) -> Result<()> {
        let Together { function, blocks, threads } = kernel;
        let Some(grid) = blocks.checked_mul(members as u32).filter(|&grid| grid > 0) else {
            return invalid("a launch has no blocks, or too many");
        };
        let (context, stream) = (&self.runner.context, self.stream().cu_stream());
        let _current = context.enter()?;
        let (memory, start) = Memory::on_host(context, arguments.len() as u64)?;
        let mut parameter = [memory.address, blocks.into()];
        let (function, list) = (function.cu_function(), &mut [parameter.as_mut_ptr().cast()]);
        // SAFETY: the memory is that long, and is kept until the kernel has ended.
        unsafe {
            Window::from_raw(start, arguments.len()).write(Bytes::of(arguments));
            let list = list.as_mut_ptr();
            call!(cuLaunchCooperativeKernel(function, grid, 1, 1, threads, 1, 1, 0, stream, list))?;
            call!(cuStreamSynchronize(stream))
        }
    }
}

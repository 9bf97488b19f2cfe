//! A bootstrap made of the caller's own all-gather.

use isomem_core::Bootstrap;
use std::io;

/// A [`Bootstrap`] from a rank, a size and a function, for [`Setup::init_with`](crate::Setup::init_with) and
/// [`Setup::connect`](crate::Setup::connect).
#[derive(Debug)]
pub struct AllGather<F> {
    rank: usize,
    size: usize,
    function: F,
}

impl<F, E> AllGather<F>
where
    F: FnMut(&[u8], &mut [u8]) -> Result<(), E>,
    E: Into<Box<dyn std::error::Error + Send + Sync>>,
{
    /// `function(mine, all)` fills `all` with every PE's `mine` in rank order, as `MPI_Allgather` does.
    pub fn new(rank: usize, size: usize, function: F) -> Self {
        Self { rank, size, function }
    }
}

impl<F, E> Bootstrap for AllGather<F>
where
    F: FnMut(&[u8], &mut [u8]) -> Result<(), E>,
    E: Into<Box<dyn std::error::Error + Send + Sync>>,
{
    type Error = io::Error;

    fn rank(&self) -> usize {
        self.rank
    }

    fn size(&self) -> usize {
        self.size
    }

    fn all_gather(&mut self, mine: &[u8], all: &mut [u8]) -> io::Result<()> {
        (self.function)(mine, all).map_err(io::Error::other)
    }
}

//! How PEs find each other before any transport exists.

/// A rank, a size and an all-gather: all that a transport needs from a launcher.
pub trait Bootstrap {
    /// Why an all-gather failed.
    type Error: core::error::Error + Send + Sync + 'static;

    /// This PE's number, below [`size`](Self::size).
    fn rank(&self) -> usize;

    /// The number of PEs.
    fn size(&self) -> usize;

    /// Fills `all` with every PE's `mine`, in rank order.
    ///
    /// Every PE passes the same length, which is not zero, and `all` is `size()` times as long.
    fn all_gather(&mut self, mine: &[u8], all: &mut [u8]) -> Result<(), Self::Error>;

    /// A random number that only the PEs know. A bootstrap whose records cross a network in the clear gives one, and the
    /// job's secret then depends on it.
    fn secret(&self) -> u128 {
        0
    }
}

/// A bootstrap that gives out records one at a time, as a cluster's launcher does. Its all-gather is slow in a large job.
pub trait SparseGather: Bootstrap {
    /// Like [`all_gather`](Bootstrap::all_gather), but it fills `records` only with those of `ranks`, in that order.
    fn gather_from(
        &mut self,
        mine: &[u8],
        ranks: &[usize],
        records: &mut [u8],
    ) -> Result<(), Self::Error>;
}

/// The bootstrap of a job with one PE.
#[derive(Clone, Copy, Debug, Default)]
pub struct Alone;

impl Bootstrap for Alone {
    type Error = core::convert::Infallible;

    fn rank(&self) -> usize {
        0
    }

    fn size(&self) -> usize {
        1
    }

    fn all_gather(&mut self, mine: &[u8], all: &mut [u8]) -> Result<(), Self::Error> {
        all.copy_from_slice(mine);
        Ok(())
    }
}

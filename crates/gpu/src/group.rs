//! The PEs that make a collective call on the host, and how they agree that it worked.

use crate::{Error, Result};
use isomem_core::process::{StepFailure, share};
use isomem_core::{Bootstrap, ErrorKind};
use zerocopy::{FromBytes, FromZeros, Immutable, IntoBytes};

/// Some PEs of the job, with an all-gather among them. Any [`Bootstrap`] is one.
pub trait Group {
    /// This PE's number in the group.
    fn rank(&self) -> usize;

    /// The number of PEs in the group.
    fn size(&self) -> usize;

    /// As [`Bootstrap::all_gather`].
    fn all_gather(&mut self, mine: &[u8], all: &mut [u8]) -> Result<()>;
}

impl<B: Bootstrap + ?Sized> Group for B {
    fn rank(&self) -> usize {
        Bootstrap::rank(self)
    }

    fn size(&self) -> usize {
        Bootstrap::size(self)
    }

    fn all_gather(&mut self, mine: &[u8], all: &mut [u8]) -> Result<()> {
        Bootstrap::all_gather(self, mine, all).map_err(|cause| {
            let cause: &dyn std::error::Error = &cause;
            let ours = cause.downcast_ref::<isomem_core::Error>();
            ours.map_or_else(|| Error::new(ErrorKind::System, cause), |&ours| ours.into())
        })
    }
}

pub(crate) fn gather<T: FromBytes + IntoBytes + Immutable + Copy>(
    group: &mut dyn Group,
    mine: T,
) -> Result<Vec<T>> {
    let mut all = vec![mine; group.size()];
    group.all_gather(mine.as_bytes(), all.as_mut_bytes())?;
    Ok(all)
}

/// A text cut to a fixed length, so that it can be gathered.
#[derive(Clone, Copy, PartialEq, Eq, FromBytes, IntoBytes, Immutable)]
#[repr(transparent)]
pub(crate) struct FixedText([u8; 248]);

impl FixedText {
    pub(crate) fn new(text: &str) -> Self {
        let mut bytes = Self::new_zeroed();
        bytes.0.iter_mut().zip(text.bytes()).for_each(|(place, byte)| *place = byte);
        bytes
    }
}

impl std::fmt::Display for FixedText {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(String::from_utf8_lossy(&self.0).trim_end_matches('\0'))
    }
}

/// Shares the outcome of a step among the members. If it failed on any, it fails on all. `pe` is the caller's number
/// in the world.
pub(crate) fn agree<T>(group: &mut dyn Group, pe: usize, outcome: Result<T>) -> Result<T> {
    share_outcome(group, pe, outcome)?
}

/// Like [`agree`], for a step that the members can do without. The outer error is a failure to communicate.
pub(crate) fn share_outcome<T>(
    group: &mut dyn Group,
    pe: usize,
    outcome: Result<T>,
) -> Result<Result<T>> {
    let (size, outcome) = (group.size(), outcome.map(|value| ((), value)));
    let shared =
        share(size, |mine, all| group.all_gather(mine, all), outcome, |error| error.kind());
    Ok(match shared? {
        Ok((_, value)) => Ok(value),
        Err(StepFailure { pe: rank, kind, message, own }) => {
            let pe = gather(group, pe)?[rank];
            Err(own.unwrap_or_else(|| Error::new(kind, format!("on PE {pe}, {message}")).about(pe)))
        }
    })
}

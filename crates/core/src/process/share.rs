//! The all-gather that ends each step of start-up, so that a step which fails on one PE fails on all.

use crate::ErrorKind;
use core::fmt::Display;
use std::string::{String, ToString};
use std::vec;
use std::vec::Vec;
use zerocopy::{FromBytes, Immutable, IntoBytes};

/// The most bytes of a failure's message that the other PEs get.
const MESSAGE_LEN: usize = 480;

/// A step that failed on at least one PE.
#[derive(Debug)]
pub struct StepFailure<E> {
    /// The first PE on which it failed.
    pub pe: usize,
    /// The kind of that PE's error.
    pub kind: ErrorKind,
    /// The text of that PE's error.
    pub message: String,
    /// The caller's own error, if the step failed here.
    pub own: Option<E>,
}

/// Every PE's record in rank order, with the value that the caller kept for itself.
pub type StepOutcome<R, T, E> = Result<(Vec<R>, T), StepFailure<E>>;

#[derive(Clone, Copy, FromBytes, IntoBytes, Immutable)]
#[repr(C, packed)]
struct Contribution<R> {
    /// Zero, or the [number](ErrorKind::number) of the error's kind.
    failure: u8,
    record: R,
}

/// Shares each PE's `outcome` of a step among `pes` PEs: a record for everyone and a value to keep, or an error.
///
/// `all_gather` is as [`Bootstrap::all_gather`](crate::Bootstrap::all_gather), and its error is the outer one. It is
/// called once, and a second time after a failure.
pub fn share<R, T, E, G>(
    pes: usize,
    mut all_gather: impl FnMut(&[u8], &mut [u8]) -> Result<(), G>,
    outcome: Result<(R, T), E>,
    kind_of: fn(&E) -> ErrorKind,
) -> Result<StepOutcome<R, T, E>, G>
where
    R: FromBytes + IntoBytes + Immutable + Copy,
    E: Display,
{
    let mine = match &outcome {
        Ok((record, _)) => Contribution { failure: 0, record: *record },
        Err(error) => Contribution { failure: kind_of(error).number(), record: R::new_zeroed() },
    };
    let mut all = vec![mine; pes];
    all_gather(mine.as_bytes(), all.as_mut_bytes())?;
    let (pe, own) = match (all.iter().position(|theirs| theirs.failure != 0), outcome) {
        (None, Ok((_, value))) => {
            return Ok(Ok((all.iter().map(|theirs| theirs.record).collect(), value)));
        }
        (pe, outcome) => (pe.unwrap_or(0), outcome.err()),
    };

    let mut message = own.as_ref().map(E::to_string).unwrap_or_default().into_bytes();
    message.resize(MESSAGE_LEN, 0);
    let mut messages = vec![0; pes * MESSAGE_LEN];
    all_gather(&message, &mut messages)?;
    let message = String::from_utf8_lossy(&messages[pe * MESSAGE_LEN..][..MESSAGE_LEN]);
    let (kind, message) = (ErrorKind::from_number(all[pe].failure), message.trim_end_matches('\0'));
    Ok(Err(StepFailure { pe, kind, message: message.into(), own }))
}

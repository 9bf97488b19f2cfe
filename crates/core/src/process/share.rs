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
    let mut records = vec![R::new_zeroed(); pes];
    let mine = match &outcome {
        Ok((record, _)) => Ok(record.as_bytes()),
        Err(error) => Err((kind_of(error), error as &dyn Display)),
    };
    Ok(match (share_bytes(pes, &mut all_gather, mine, records.as_mut_bytes())?, outcome) {
        (None, Ok((_, value))) => Ok((records, value)),
        (failure, outcome) => {
            let (pe, kind, message) = failure.expect("the caller's own error is a failure");
            Err(StepFailure { pe, kind, message, own: outcome.err() })
        }
    })
}

type AllGather<'a, G> = dyn FnMut(&[u8], &mut [u8]) -> Result<(), G> + 'a;

/// The part of [`share`] that is compiled once for all records. It fills `records`, or returns the first failure.
fn share_bytes<G>(
    pes: usize,
    all_gather: &mut AllGather<'_, G>,
    mine: Result<&[u8], (ErrorKind, &dyn Display)>,
    records: &mut [u8],
) -> Result<Option<(usize, ErrorKind, String)>, G> {
    // A record follows a byte that is zero, or the number of the error's kind.
    let len = records.len() / pes.max(1);
    let (mut own, mut all) = (vec![0; 1 + len], vec![0; pes * (1 + len)]);
    match mine {
        Ok(record) => own[1..].copy_from_slice(record),
        Err((kind, _)) => own[0] = kind.number(),
    }
    all_gather(&own, &mut all)?;
    let first_failure = all.iter().step_by(1 + len).position(|&number| number != 0);
    let Some(pe) = first_failure.or(mine.is_err().then_some(0)) else {
        for (pe, theirs) in all.chunks(1 + len).enumerate() {
            records[pe * len..][..len].copy_from_slice(&theirs[1..]);
        }
        return Ok(None);
    };

    let mut message =
        mine.err().map(|(_, error)| error.to_string()).unwrap_or_default().into_bytes();
    message.resize(MESSAGE_LEN, 0);
    let mut messages = vec![0; pes * MESSAGE_LEN];
    all_gather(&message, &mut messages)?;
    let message = String::from_utf8_lossy(&messages[pe * MESSAGE_LEN..][..MESSAGE_LEN]);
    Ok(Some((
        pe,
        ErrorKind::from_number(all[pe * (1 + len)]),
        message.trim_end_matches('\0').into(),
    )))
}

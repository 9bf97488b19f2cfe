//! Sets of PEs, short enough to store and to read.

use std::fmt;
use zerocopy::{FromBytes, Immutable, IntoBytes};

/// How many runs of a list are spelled out.
const SHOWN: usize = 8;

/// Evenly spaced PEs.
#[derive(Clone, Copy, FromBytes, IntoBytes, Immutable)]
#[repr(C)]
pub(super) struct Run {
    first: u32,
    step: u32,
    count: u32,
}

impl Run {
    pub(super) fn pes(self) -> impl Iterator<Item = usize> {
        (0..self.count as usize).map(move |index| self.first as usize + index * self.step as usize)
    }
}

pub(super) fn sorted(mut pes: Vec<u32>) -> Vec<u32> {
    pes.sort_unstable();
    pes
}

/// The runs of `pes`, which ascend. A step other than 1 must hold for a while to make one.
pub(super) fn runs(mut pes: &[u32]) -> impl Iterator<Item = Run> {
    std::iter::from_fn(move || {
        let first = *pes.first()?;
        let step = pes.get(1).map_or(1, |second| second - first);
        let count = 1 + pes.windows(2).take_while(|pair| pair[1] - pair[0] == step).count();
        let count = if step == 1 || count >= 5 { count } else { 1 };
        pes = &pes[count..];
        Some(Run { first, step, count: count as u32 })
    })
}

/// Ascending PEs, as in `PEs 0-1, 3`.
pub(super) struct Pes<'a>(pub(super) &'a [u32]);

impl fmt::Display for Pes<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (mut separator, mut left) =
            (if self.0.len() == 1 { "PE " } else { "PEs " }, self.0.len());
        for Run { first, step, count } in runs(self.0).take(SHOWN) {
            write!(f, "{}{first}", std::mem::replace(&mut separator, ", "))?;
            match (count, step, first + (count - 1) * step) {
                (1, ..) => {}
                (_, 1, last) => write!(f, "-{last}")?,
                (_, _, last) => write!(f, "-{last} in steps of {step}")?,
            }
            left -= count as usize;
        }
        if left > 0 { write!(f, " and {left} more") } else { Ok(()) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lists_are_short_and_runs_lose_nobody() {
        let squares: Vec<u32> = (1..=64).map(|root| root * root).collect();
        for (pes, text) in [
            (vec![2], "PE 2"),
            (vec![0, 1, 3], "PEs 0-1, 3"),
            (vec![0, 2, 3, 4], "PEs 0, 2-4"),
            ((1..4096).step_by(2).collect(), "PEs 1-4095 in steps of 2"),
            (squares, "PEs 1, 4, 9, 16, 25, 36, 49, 64 and 56 more"),
        ] {
            assert_eq!(Pes(&pes).to_string(), text);
            assert!(runs(&pes).flat_map(Run::pes).eq(pes.iter().map(|&pe| pe as usize)));
        }
    }
}

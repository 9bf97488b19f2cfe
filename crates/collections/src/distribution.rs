//! Which member has which indices of an array.

use std::iter::StepBy;
use std::ops::Range;

pub(crate) enum Distribution {
    /// Consecutive parts of `part` elements, of which the last are shorter or empty.
    Block { part: usize },
    /// Index `i` is on member `i % size`.
    Cyclic,
    /// Where each member's part starts, and then the length.
    Uneven { starts: Vec<usize> },
}

pub(crate) struct Indices {
    pub distribution: Distribution,
    pub len: usize,
    pub size: usize,
}

impl Indices {
    /// The member that has `index`, and its place in that member's part.
    #[inline]
    pub fn locate(&self, index: usize) -> (usize, usize) {
        match &self.distribution {
            Distribution::Block { part } => (index / part, index % part),
            Distribution::Cyclic => (index % self.size, index / self.size),
            Distribution::Uneven { starts } => {
                let pe = starts.partition_point(|&start| start <= index) - 1;
                (pe, index - starts[pe])
            }
        }
    }

    /// The indices in `range` that `pe` has. They are consecutive in its part.
    pub fn within(&self, pe: usize, range: Range<usize>) -> StepBy<Range<usize>> {
        let (part, step) = match &self.distribution {
            Distribution::Block { part } => (pe * part..(pe + 1) * part, 1),
            Distribution::Cyclic => (
                range.start + (pe + self.size - range.start % self.size) % self.size..self.len,
                self.size,
            ),
            Distribution::Uneven { starts } => (starts[pe]..starts[pe + 1], 1),
        };
        (part.start.max(range.start)..part.end.min(range.end)).step_by(step)
    }

    /// The members that may have some of `range`, which is not empty.
    pub fn owners(&self, range: &Range<usize>) -> Range<usize> {
        match self.distribution {
            Distribution::Cyclic => 0..self.size,
            _ => self.locate(range.start).0..self.locate(range.end - 1).0 + 1,
        }
    }
}

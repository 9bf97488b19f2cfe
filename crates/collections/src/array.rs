//! One array across the members of a team, with a global index.

use crate::distribution::{Distribution, Indices};
use crate::selection::{Elements, Slice};
use isomem::{At, Element, Error, ErrorKind, Max, Reduce, Result, Shared, Team};
use std::iter::StepBy;
use std::ops::{Bound, Range, RangeBounds};

/// An array of elements whose parts lie in the members' symmetric memory. It starts as zeros.
///
/// Its ops are one-sided, and are ordered and completed as any op on a [`Shared`] region is.
///
/// ```
/// # use isomem_collections::Array;
/// # isomem::threads(3, |world| {
/// let mut counts = Array::<u64>::cyclic(&world, 100)?;
/// counts.at(7)?.add(1)?;
/// counts.at_each((0..100).step_by(10))?.add(2)?;
/// assert_eq!(counts.reduce(isomem::Sum)?, Some(63));
/// assert_eq!(counts.slice(7..11)?.get()?, [3, 0, 0, 6]);
/// # Ok(()) }).unwrap();
/// ```
pub struct Array<T> {
    team: Team,
    pub(crate) region: Shared<T>,
    pub(crate) indices: Indices,
}

impl<T: Element> Array<T> {
    /// An array of `len` elements in consecutive parts of equal length, but for the last. It is collective.
    #[track_caller]
    pub fn block(team: &Team, len: usize) -> Result<Self> {
        Self::even(team, len, Distribution::Block { part: len.div_ceil(team.size()).max(1) })
    }

    /// An array of `len` elements that are dealt out to the members in turn. It is collective.
    #[track_caller]
    pub fn cyclic(team: &Team, len: usize) -> Result<Self> {
        Self::even(team, len, Distribution::Cyclic)
    }

    #[track_caller]
    fn even(team: &Team, len: usize, distribution: Distribution) -> Result<Self> {
        agree(team, len, &distribution)?;
        let region = team.alloc(len.div_ceil(team.size()))?;
        Ok(Self {
            team: team.clone(),
            region,
            indices: Indices { distribution, len, size: team.size() },
        })
    }

    /// An array of consecutive parts, of which this member's has `own_len` elements and takes only their memory. It is collective.
    #[track_caller]
    pub fn uneven(team: &Team, own_len: usize) -> Result<Self> {
        agree(team, 0, &Distribution::Uneven { starts: Vec::new() })?;
        let region = team.alloc_uneven(own_len)?;
        let (_, mut starts) = team.all_gather([own_len], vec![0; team.size()])?;
        let len = starts.iter_mut().fold(0, |start, len| start + std::mem::replace(len, start));
        starts.push(len);
        Ok(Self {
            team: team.clone(),
            region,
            indices: Indices {
                distribution: Distribution::Uneven { starts },
                len,
                size: team.size(),
            },
        })
    }

    /// The number of elements on all members.
    pub fn len(&self) -> usize {
        self.indices.len
    }

    /// Whether there are no elements.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The member that has `index`, and the element's place in that member's part.
    #[inline]
    pub fn locate(&self, index: usize) -> Result<(usize, usize)> {
        if index >= self.len() {
            return Err(self.out_of_bounds(format_args!("index {index}")));
        }
        Ok(self.indices.locate(index))
    }

    #[cold]
    fn out_of_bounds(&self, what: std::fmt::Arguments<'_>) -> Error {
        Error::new(
            ErrorKind::OutOfBounds,
            format_args!("{what} is out of bounds for {} elements", self.len()),
        )
    }

    /// One element, for any op.
    #[inline(always)]
    pub fn at(&self, index: usize) -> Result<At<'_, T>> {
        self.locate(index).map(|(pe, index)| self.region.at(pe, index))
    }

    /// The elements at `indices`, which may repeat, for an op in bulk.
    pub fn at_each(&self, indices: impl IntoIterator<Item = usize>) -> Result<Elements<'_, T>> {
        let indices = indices.into_iter();
        let mut places = Vec::with_capacity(indices.size_hint().0.min(1 << 24));
        for index in indices {
            places.push(self.locate(index)?);
        }
        Ok(Elements { region: &self.region, places })
    }

    /// A range of elements, on however many members.
    pub fn slice(&self, range: impl RangeBounds<usize>) -> Result<Slice<'_, T>> {
        let start = match range.start_bound() {
            Bound::Included(&start) => start,
            Bound::Excluded(&start) => start.saturating_add(1),
            Bound::Unbounded => 0,
        };
        let end = match range.end_bound() {
            Bound::Included(&end) => end.saturating_add(1),
            Bound::Excluded(&end) => end,
            Bound::Unbounded => self.len(),
        };
        if start > end || end > self.len() {
            return Err(self.out_of_bounds(format_args!("range {start}..{end}")));
        }
        Ok(Slice { array: self, range: start..end })
    }

    /// The indices of this member's part, in its order.
    pub fn local_indices(&self) -> StepBy<Range<usize>> {
        self.indices.within(self.team.pe(), 0..self.len())
    }

    /// Calls `body` with this member's part as a slice. It is collective; see [`Team::with_local`].
    #[track_caller]
    pub fn with_local<R>(&mut self, body: impl FnOnce(&mut [T]) -> R) -> Result<R> {
        let len = self.local_indices().len();
        self.team.with_local(&mut self.region, |part| body(&mut part[..len]))
    }

    /// Combines all elements, once every member's earlier ops have taken effect. It is collective, and all get the same bits.
    ///
    /// Each member combines its own part first. So on a cyclic array, a closure must be commutative. An empty array
    /// gives the operator's identity, or `None` for a closure.
    #[track_caller]
    pub fn reduce(&mut self, operator: impl Reduce<T>) -> Result<Option<T>> {
        let own = self.with_local(|part| operator.fold(part).filter(|_| !part.is_empty()))?;
        let (_, partials, _) = self.team.all_gather_varying(own.as_slice(), Vec::new())?;
        Ok(operator.fold(&partials))
    }
}

/// Parts of the same length could hide that the members mean different arrays.
#[track_caller]
fn agree(team: &Team, len: usize, distribution: &Distribution) -> Result<()> {
    const NAMES: [&str; 3] = ["block", "cyclic", "uneven"];
    let kind = match distribution {
        Distribution::Block { .. } => 0,
        Distribution::Cyclic => 1,
        Distribution::Uneven { .. } => 2,
    };
    let [longest, shortest, last, first] = team.allreduce([len, !len, kind, !kind], Max)?;
    let differ = |what: std::fmt::Arguments<'_>| {
        Err(Error::new(ErrorKind::Mismatch, format_args!("the members ask for {what}")))
    };
    if last != !first {
        return differ(format_args!("a {} array and for a {} one", NAMES[!first], NAMES[last]));
    }
    if longest != !shortest {
        return differ(format_args!("arrays of {} and of {longest} elements", !shortest));
    }
    Ok(())
}

//! Teams and their collectives.

use crate::memory::{Memory, Region};
use crate::messages::{self, Request};
use crate::reduction::{Keep, reduce};
use crate::types::with_number;
use crate::wait::{blocking, duration};
use isomem::World;
use pyo3::prelude::*;
use std::time::Duration;

/// A team, which may be a world.
#[pyclass(frozen, module = "isomem._native")]
pub struct Team {
    team: isomem::Team,
    world: Option<World>,
    timeout: Option<Duration>,
}

/// Runs a collective that only moves elements. It gets their type if it is a number's, so that a mismatch shows it.
macro_rules! moving {
    ($py:expr, $dtype:expr, $T:ident => $call:expr) => {
        blocking($py, || {
            with_number!($dtype, $T => $call, _ => {
                type $T = u8;
                $call
            })
        })
    };
}

impl Team {
    pub fn of_world(world: World) -> Self {
        Self { team: (*world).clone(), world: Some(world), timeout: None }
    }

    pub fn team(&self) -> &isomem::Team {
        &self.team
    }

    pub fn world(&self) -> Option<&World> {
        self.world.as_ref()
    }

    fn child(&self, team: isomem::Team) -> Self {
        let team = self.timeout.iter().fold(team, |team, &timeout| team.with_timeout(timeout));
        Self { team, world: None, timeout: self.timeout }
    }

    /// Where this member's block starts in `all`.
    fn own_block(&self, all: &Memory) -> Option<usize> {
        Some(all.len() / self.team.size() * self.team.pe())
    }
}

#[pymethods]
impl Team {
    #[getter]
    fn pe(&self) -> usize {
        self.team.pe()
    }

    #[getter]
    fn size(&self) -> usize {
        self.team.size()
    }

    fn with_timeout(&self, seconds: f64) -> PyResult<Self> {
        let timeout = duration(seconds)?;
        let world = self.world.as_ref().map(|world| world.with_timeout(timeout));
        Ok(Self { team: self.team.with_timeout(timeout), world, timeout: Some(timeout) })
    }

    fn finalize(&self, py: Python<'_>) -> PyResult<()> {
        blocking(py, || self.world.clone().map_or(Ok(()), World::finalize))
    }

    fn split(&self, py: Python<'_>, colour: Option<u64>, key: i64) -> PyResult<Option<Self>> {
        Ok(blocking(py, || self.team.split(colour, key))?.map(|team| self.child(team)))
    }

    fn shrink(&self, py: Python<'_>) -> PyResult<Self> {
        blocking(py, || self.team.shrink()).map(|team| self.child(team))
    }

    fn agree(&self, py: Python<'_>, has_succeeded: bool) -> PyResult<bool> {
        blocking(py, || self.team.agree(has_succeeded))
    }

    fn lost(&self) -> Vec<usize> {
        self.team.lost()
    }

    fn alloc(&self, py: Python<'_>, len: usize) -> PyResult<Region> {
        // The extra byte keeps an empty view at the end inside its own region.
        blocking(py, || self.team.alloc_aligned(len.saturating_add(1), 64)).map(Region::new)
    }

    fn barrier(&self, py: Python<'_>) -> PyResult<()> {
        blocking(py, || self.team.barrier())
    }

    /// Comes before a sum that is to be divided, which would otherwise match a peer's plain sum.
    fn agree_on_average(&self, py: Python<'_>) -> PyResult<()> {
        blocking(py, || isomem::raw::agree_on_call(&self.team, "a reduction with AVG"))
    }

    fn quiet(&self, py: Python<'_>) -> PyResult<()> {
        blocking(py, || self.team.quiet())
    }

    /// An allreduce in place, or with a root a reduce.
    fn reduce(
        &self,
        py: Python<'_>,
        data: Memory,
        dtype: &str,
        op: &str,
        root: Option<usize>,
    ) -> PyResult<()> {
        reduce(py, &self.team, (&data, &data), dtype, op, root.map_or(Keep::All, Keep::Root))
    }

    fn reduce_scatter(
        &self,
        py: Python<'_>,
        source: Memory,
        target: Memory,
        dtype: &str,
        op: &str,
    ) -> PyResult<()> {
        reduce(py, &self.team, (&source, &target), dtype, op, Keep::Blocks)
    }

    fn broadcast(&self, py: Python<'_>, data: Memory, dtype: &str, root: usize) -> PyResult<()> {
        moving!(py, dtype, T => self.team.broadcast(data.buffer::<T>(), root).map(drop))
    }

    /// An all-gather, or with a root a gather.
    fn gather(
        &self,
        py: Python<'_>,
        source: Memory,
        target: Memory,
        dtype: &str,
        root: Option<usize>,
    ) -> PyResult<()> {
        moving!(py, dtype, T => source.as_source_for::<T, _>(&target, self.own_block(&target), |source| {
            match root {
                None => self.team.all_gather(source, target.buffer()).map(drop),
                Some(root) => self.team.gather(source, target.buffer(), root).map(drop),
            }
        }))
    }

    fn scatter(
        &self,
        py: Python<'_>,
        source: Memory,
        target: Memory,
        dtype: &str,
        root: usize,
    ) -> PyResult<()> {
        moving!(py, dtype, T => source.as_source_for::<T, _>(&target, self.own_block(&source), |source| {
            self.team.scatter(source, target.buffer(), root).map(drop)
        }))
    }

    fn all_to_all(
        &self,
        py: Python<'_>,
        source: Memory,
        target: Memory,
        dtype: &str,
    ) -> PyResult<()> {
        moving!(py, dtype, T => source.as_source_for::<T, _>(&target, None, |source| {
            self.team.all_to_all(source, target.buffer()).map(drop)
        }))
    }

    /// Sends member `j` the next `counts[j]` bytes, or with no counts all of them to all. It returns how many came from each.
    fn exchange_varying(
        &self,
        py: Python<'_>,
        source: Memory,
        counts: Option<Vec<usize>>,
        target: Memory,
    ) -> PyResult<Vec<usize>> {
        blocking(py, || {
            source.as_source_for::<u8, _>(&target, None, |source| {
                match counts {
                    Some(counts) => self.team.all_to_all_varying(source, counts, target.buffer()),
                    None => self.team.all_gather_varying(source, target.buffer()),
                }
                .map(|(_, _, counts)| counts)
            })
        })
    }

    /// Starts a send, which keeps `owner` for as long as it uses `data`. It gives `None` if the send has ended already.
    fn send(
        &self,
        pe: usize,
        tag: u64,
        data: Memory,
        owner: Py<PyAny>,
    ) -> PyResult<Option<Request>> {
        messages::send(&self.team, self.timeout, pe, tag, &data, owner)
    }

    /// Starts a receive, which keeps `owner` for as long as it uses `data`.
    fn post_receive(
        &self,
        pe: Option<usize>,
        tag: Option<u64>,
        data: Memory,
        owner: Py<PyAny>,
    ) -> Request {
        messages::post_receive(&self.team, self.timeout, pe, tag, &data, owner)
    }

    /// Blocks, and returns the number of bytes.
    fn receive_into(&self, py: Python<'_>, pe: usize, tag: u64, data: Memory) -> PyResult<usize> {
        blocking(py, || self.team.receive_into(pe, tag, data.buffer::<u8>())).map(|it| it.len)
    }

    fn receive(
        &self,
        py: Python<'_>,
        pe: Option<usize>,
        tag: Option<u64>,
    ) -> PyResult<(Vec<u8>, usize, u64)> {
        blocking(py, || self.team.receive(pe, tag)).map(|it| (it.bytes, it.from, it.tag))
    }
}

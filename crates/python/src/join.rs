//! Joining a job.

use crate::team::Team;
use crate::wait::{blocking, is_interrupted};
use isomem::{AllGather, Bootstrap, Result, Setup, World};
use pyo3::prelude::*;
use pyo3::types::PyBytes;
use std::sync::OnceLock;

/// A rank, a size, and a function that gives all ranks' bytes end to end.
type Ranks = (usize, usize, Py<PyAny>);

/// Joins the process's own job, through its launcher or else through `ranks`.
#[pyfunction]
pub fn init(py: Python<'_>, ranks: Option<Ranks>) -> PyResult<Team> {
    join(py, |raised| match ranks {
        Some(ranks) => Setup::new().init_with(bootstrap(ranks, raised)),
        None => isomem::init(),
    })
}

/// Makes a world of `ranks` that shares nothing with any other, with the environment's settings.
#[pyfunction]
pub fn connect(py: Python<'_>, ranks: Ranks) -> PyResult<Team> {
    join(py, |raised| isomem::raw::with_environment().connect(bootstrap(ranks, raised)))
}

fn join(
    py: Python<'_>,
    start: impl FnOnce(&OnceLock<PyErr>) -> Result<World> + Send,
) -> PyResult<Team> {
    isomem::raw::interrupt_waits_if(is_interrupted);
    let raised = OnceLock::new();
    let world = blocking(py, || start(&raised));
    world.map(Team::of_world).map_err(|error| raised.into_inner().unwrap_or(error))
}

/// An exception of the function is kept in `raised`, since a Ctrl-C must come out as itself.
fn bootstrap((rank, size, function): Ranks, raised: &OnceLock<PyErr>) -> impl Bootstrap {
    AllGather::new(rank, size, move |mine: &[u8], all: &mut [u8]| {
        let gathered: Vec<u8> =
            Python::attach(|py| function.call1(py, (PyBytes::new(py, mine),))?.extract(py))
                .map_err(|error| raised.get_or_init(|| error).to_string())?;
        if gathered.len() != all.len() {
            return Err("the ranks run different versions of isomem".to_owned());
        }
        all.copy_from_slice(&gathered);
        Ok(())
    })
}

//! A transport that takes every liberty that the seam allows, around any other.
//!
//! It holds ops back, delivers them in any order that the fences permit, refuses some for now, injects
//! little, releases a put's source early or reads it late, and offers no direct path. A seed fixes its
//! choices, though not how threads are scheduled.

mod delay_queue;
mod delayed_op;
mod transport;

use isomem::Setup;
use std::num::NonZeroUsize;
use std::sync::Arc;

/// Whether and how to wrap a job's transport. The test programs take these as options.
#[derive(Clone, Copy, Debug, Default, clap::Args)]
pub struct Unruly {
    /// Delay, reorder and push back, with no direct path, as this seed decides
    #[arg(long = "unruly", value_name = "SEED")]
    pub seed: Option<u64>,
    /// Pretend that the PEs are dealt out in turn to this many machines
    #[arg(long, requires = "seed")]
    pub machines: Option<NonZeroUsize>,
    /// Keep the direct path within each of those machines
    #[arg(long, requires = "machines")]
    pub direct: bool,
    /// Hold each of the user's ops for at least this many milliseconds, even if it is flushed
    #[arg(long, requires = "seed", default_value_t = 0, value_name = "MS")]
    pub lag: u64,
}

impl Unruly {
    /// The wrapper with this seed, on the machines that the PEs really have.
    pub fn seeded(seed: u64) -> Self {
        Self { seed: Some(seed), ..Self::default() }
    }

    /// A setup whose transport is wrapped, if there is a seed.
    pub fn setup(self) -> Setup {
        if self.seed.is_none() {
            return Setup::new();
        }
        // SAFETY: the wrapper passes on only the ops that it is given.
        unsafe { Setup::new().layer(move |inner| Arc::new(transport::Wrapper::new(inner, self))) }
    }
}

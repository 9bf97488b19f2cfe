//! Intel's psm3, a real provider of libfabric that also runs on the kernel's TCP.

use anyhow::Result;
use xshell::{Cmd, Shell};

use super::{conformance, scenarios_with_timeouts};
use crate::fabric;
use crate::network::{Network, isolated_with_interface};

/// The first needs a connection that is made late, and psm3's are made at the start. The next two start many jobs of threads, whose endpoints close one after
/// another, each waiting seconds for the next. Recovery has not been tried on it.
const SKIPPED: [&str; 4] = [
    "a_pe_that_is_out_of_descriptors",
    "a_split_that_times_out",
    "a_subset_forms_although",
    "recovery::",
];

/// A command, to which the caller adds the program, that runs a whole job over `psm3`.
pub fn isolated_on<'a>(sh: &'a Shell, psm3: &Network) -> Cmd<'a> {
    // It takes no loopback interface.
    isolated_with_interface(sh).arg("env").args(&psm3.variables)
}

/// `test-cluster` runs it between hosts, so the short form has nothing here.
pub fn test(sh: &Shell, is_short: bool) -> Result<()> {
    let Some(psm3) = fabric::psm3(sh)?.filter(|_| !is_short) else { return Ok(()) };
    eprintln!("-- psm3");
    isolated_on(sh, &psm3)
        .args(["ISOMEM_PES=3", "timeout", "600"])
        .arg(conformance())
        .quiet()
        .run()?;
    scenarios_with_timeouts(sh, || isolated_on(sh, &psm3), &SKIPPED, is_short)
}

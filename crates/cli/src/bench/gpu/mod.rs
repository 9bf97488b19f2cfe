//! `isomem bench --gpu`: a device's put and allreduce, beside its driver's copy of the same bytes.

#[cfg(feature = "gpu")]
mod timing;

use std::fmt;

use anyhow::{Result, ensure};
use serde::Serialize;

use super::choose;
use super::clock::show;
use crate::backends::{self, Backend};
#[cfg(feature = "gpu")]
pub use timing::measure;

#[derive(Serialize)]
pub struct Report {
    backend: &'static str,
    /// That of PE 0.
    device: String,
    is_hardware: bool,
    pes: usize,
    /// "threads" or "processes".
    pes_are: &'static str,
    bytes: usize,
    copy_ns: f64,
    put_ns: f64,
    /// When every PE copies at once, they read and write as many bytes as the allreduce has to.
    copy_on_all_ns: f64,
    allreduce_ns: f64,
}

/// The backends that `names` ask for, or with no names all that have a device. There is at least one.
pub fn backends(names: &[String]) -> Result<Vec<&'static Backend>> {
    let (all, mut reasons) = (backends::all()?, Vec::new());
    let mut chosen = choose(names, all, |backend| backend.name)?;
    chosen.extend(all.iter().filter(|_| names.is_empty()));
    chosen.retain(|backend| {
        (backend.devices)().map_err(|why| reasons.push(format!("{}: {why}", backend.name))).is_ok()
    });
    ensure!(
        reasons.is_empty() || (names.is_empty() && !chosen.is_empty()),
        "{}",
        reasons.join("; ")
    );
    Ok(chosen)
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { backend, device, pes, pes_are, bytes, .. } = self;
        let kind = backends::kind(self.is_hardware);
        write!(f, "{backend}, {device} ({kind}), {pes} PEs as {pes_are}, {} MiB", bytes >> 20)?;
        let cases = [
            ("driver's copy", self.copy_ns, None),
            ("put", self.put_ns, Some((self.copy_ns, "the driver's copy"))),
            ("copy on every PE", self.copy_on_all_ns, None),
            ("allreduce", self.allreduce_ns, Some((self.copy_on_all_ns, "a copy on every PE"))),
        ];
        cases.into_iter().try_for_each(|(case, ns, baseline)| {
            write!(f, "\n{case:<17}{:>10}{:>9.2} GB/s", show(ns), *bytes as f64 / ns)?;
            baseline.map_or(Ok(()), |(its_ns, name)| write!(f, "{:>7.2}x {name}", its_ns / ns))
        })
    }
}

//! The specification's environment variables.

use crate::argument::refuse;
use crate::job::{Job, NAME, VERSION};
use crate::outcome::say;
use isomem::Result;
use isomem::raw::Segment;
use std::io::{Write, stdout};

const HELP: &str = "\
SHMEM_VERSION         if set, print the library's version at start-up
SHMEM_INFO            if set, print this text at start-up
SHMEM_SYMMETRIC_SIZE  a size such as 512M; it is not needed, because the heap grows
SHMEM_DEBUG           if set, each PE says at start-up how it reaches the others";

/// A variable's name and value, under its present prefix or else its deprecated one.
fn read(suffix: &str) -> Option<(String, String)> {
    ["SHMEM_", "SMA_"].into_iter().find_map(|prefix| {
        let name = format!("{prefix}{suffix}");
        let value = std::env::var_os(&name)?.to_string_lossy().into_owned();
        Some((name, value))
    })
}

/// Whether `text` is a number that is not negative, and then nothing, or a multiplier and anything.
fn is_size(text: &str) -> bool {
    let number = text.split(|c: char| "kmgt".contains(c.to_ascii_lowercase())).next();
    number.unwrap_or_default().trim().parse().is_ok_and(|n: f64| n.is_finite() && n >= 0.0)
}

pub fn check() -> Result<()> {
    match read("SYMMETRIC_SIZE") {
        Some((name, value)) if !value.trim().is_empty() && !is_size(&value) => Err(refuse!(
            Setting,
            "{name} is {value:?}: it must be a number, with K, M, G or T after it or nothing"
        )),
        _ => Ok(()),
    }
}

pub fn report(job: &Job) {
    let (world, info) = (&job.world, read("INFO").is_some());
    if world.pe() == 0 && (info || read("VERSION").is_some()) {
        let ((major, minor), ours) = (VERSION, env!("CARGO_PKG_VERSION"));
        let _ = writeln!(stdout(), "{NAME} {ours}, OpenSHMEM {major}.{minor}");
    }
    if world.pe() == 0 && info {
        let _ = writeln!(stdout(), "{HELP}");
    }
    if read("DEBUG").is_some() {
        let [heap, globals] = [Segment::WORLD, Segment::GLOBALS].map(|s| job.memory.segment(s));
        let is_direct = |&pe: &usize| heap.is_some_and(|heap| heap.direct_ptr(pe).is_some());
        say(&format!(
            "{} of {} PEs are reached directly, {} bytes of globals are symmetric, and the inline path is {}",
            (0..world.size()).filter(is_direct).count(),
            world.size(),
            globals.map_or(0, |globals| globals.len()),
            if crate::direct::is_open() { "on" } else { "off for a profiler" },
        ));
    }
}

#[cfg(test)]
mod tests {
    use super::is_size;

    #[test]
    fn sizes_follow_the_specification() {
        for size in ["0", "4096", "20m", "3.1M", ".5m", "20kk", "1GB", "2T", "1e9", " 8 g\r\n"] {
            assert!(is_size(size), "{size}");
        }
        for other in ["m", "-1", "lots", "12x", "1,5G", "nan", "inf"] {
            assert!(!is_size(other), "{other}");
        }
    }
}

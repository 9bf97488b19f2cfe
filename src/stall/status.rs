//! A running job's picture, for a process outside it.

use super::census::{self, Sighting, Slates};
use super::report::{Finding, Picture};
use super::slate::{Badge, VERSION};
use crate::{Error, ErrorKind, Result};
use isomem_core::{PeState, Segment};
use isomem_shmem::Onlooker;
use std::collections::BTreeMap;
use std::ops::Range;
use zerocopy::{FromZeros, IntoBytes};

/// The PEs of one job that are on this machine.
#[derive(Default)]
struct Job<'a>(BTreeMap<usize, (&'a Onlooker, usize, Badge)>);

impl Slates for Job<'_> {
    fn read(&self, wanted: &[(usize, Range<usize>)]) -> Vec<Option<Vec<u8>>> {
        let read = |(pe, range): &(usize, Range<usize>)| {
            let ((memory, seat, _), mut bytes) = (self.0.get(pe)?, vec![0; range.len()]);
            memory.read(*seat, Segment::SYNC, range.start, &mut bytes).ok().map(|()| bytes)
        };
        wanted.iter().map(read).collect()
    }

    fn state(&self, pe: usize) -> PeState {
        self.0.get(&pe).map_or(PeState::Running, |(memory, seat, _)| memory.state(*seat))
    }

    fn is_near(&self, _: usize) -> bool {
        true
    }
}

impl Job<'_> {
    #[inline]
    fn describe(&self) -> String {
        let Some((first, (_, _, badge))) = self.0.first_key_value() else { return String::new() };
        let program = std::fs::read(format!("/proc/{}/comm", badge.process)).unwrap_or_default();
        let program = String::from_utf8_lossy(program.trim_ascii_end());
        let (pes, process) = (badge.pes as usize, badge.process);
        let picture =
            Picture(&census::take(self, pes, &Sighting::OutOfSight)).report(Finding::Status).text;
        let plural = if pes == 1 { "" } else { "s" };
        format!(
            "{program:?} on {pes} PE{plural}, of which PE {first} is process {process}\n{picture}"
        )
    }
}

/// What the PEs of this user's jobs on this machine wait for, as `isomem status` prints it. It disturbs none of them.
///
/// With `process`, it is only the job that has this process as a PE, or as an ancestor of one. No job is an error.
#[inline] // Only a program that calls it compiles it.
pub fn status(process: Option<u32>) -> Result<String> {
    let (memories, mut jobs) = (Onlooker::all()?, BTreeMap::<u64, Job<'_>>::new());
    let mut has_other_version = false;
    for (memory, seat) in
        memories.iter().flat_map(|memory| (0..memory.seats()).map(move |seat| (memory, seat)))
    {
        let mut badge = Badge::new_zeroed();
        match memory
            .read(seat, Segment::SYNC, 0, badge.as_mut_bytes())
            .map_or(0, |()| badge.version)
        {
            // It is still starting, or uses the transport alone.
            0 => {}
            VERSION => {
                _ = jobs
                    .entry(badge.job)
                    .or_default()
                    .0
                    .insert(badge.pe as usize, (memory, seat, badge))
            }
            _ => has_other_version = true,
        }
    }
    let is_wanted = |&(_, _, badge): &(_, _, Badge)| {
        process.is_none_or(|wanted| crate::launch::descends_from(badge.process as u32, wanted))
    };
    let is_running = |job: &&Job<'_>| job.0.keys().any(|&pe| job.state(pe).is_present());
    let wanted = jobs.values().filter(is_running).filter(|job| job.0.values().any(is_wanted));
    let pictures: Vec<String> = wanted.map(Job::describe).collect();
    let cause = match process {
        _ if !pictures.is_empty() => return Ok(pictures.join("\n\n")),
        _ if has_other_version => {
            "the running job has another version of isomem: use that version's command".to_owned()
        }
        Some(process) => format!("process {process} belongs to no running job of this user"),
        None => "this user has no running job on this machine".to_owned(),
    };
    Err(Error::new(ErrorKind::InvalidArgument, cause))
}

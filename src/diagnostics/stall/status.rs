//! A running job's status, for a process outside it.

use super::report::{Finding, JobStatus};
use super::snapshot::{self, PeStatus, StatusPages};
use super::status_page::{PageHeader, VERSION};
use crate::error::{Error, ErrorKind, Result};
use isomem_core::{PeState, Segment};
use isomem_shmem::Inspector;
use std::collections::BTreeMap;
use std::ops::Range;
use zerocopy::{FromZeros, IntoBytes};

/// The PEs of one job that are on this machine.
#[derive(Default)]
struct LocalPes<'a>(BTreeMap<usize, (&'a Inspector, usize, PageHeader)>);

impl StatusPages for LocalPes<'_> {
    fn read(&self, wanted: &[(usize, Range<usize>)]) -> Vec<Option<Vec<u8>>> {
        let read = |(pe, range): &(usize, Range<usize>)| {
            let ((memory, local_rank, _), mut bytes) = (self.0.get(pe)?, vec![0; range.len()]);
            memory.read(*local_rank, Segment::SYNC, range.start, &mut bytes).ok().map(|()| bytes)
        };
        wanted.iter().map(read).collect()
    }

    fn state(&self, pe: usize) -> PeState {
        self.0
            .get(&pe)
            .map_or(PeState::Running, |(memory, local_rank, _)| memory.state(*local_rank))
    }

    fn is_local(&self, _: usize) -> bool {
        true
    }
}

impl LocalPes<'_> {
    #[inline]
    fn describe(&self) -> String {
        let Some((first, (_, _, header))) = self.0.first_key_value() else { return String::new() };
        let program = std::fs::read(format!("/proc/{}/comm", header.process)).unwrap_or_default();
        let program = String::from_utf8_lossy(program.trim_ascii_end());
        let (pes, process) = (header.pes as usize, header.process);
        let text =
            JobStatus(&snapshot::take(self, pes, &PeStatus::Remote)).report(Finding::Status).text;
        let plural = if pes == 1 { "" } else { "s" };
        format!("{program:?} on {pes} PE{plural}, of which PE {first} is process {process}\n{text}")
    }
}

/// What the PEs of this user's jobs on this machine wait for, as `isomem status` prints it. It disturbs none of them.
///
/// With `process`, it is only the job that has this process as a PE, or as an ancestor of one. No job is an error.
#[inline] // Only a program that calls it compiles it.
pub fn status(process: Option<u32>) -> Result<String> {
    let (memories, mut jobs) = (Inspector::all()?, BTreeMap::<u64, LocalPes<'_>>::new());
    let mut has_other_version = false;
    for (memory, local_rank) in memories
        .iter()
        .flat_map(|memory| (0..memory.local_pes()).map(move |local_rank| (memory, local_rank)))
    {
        let mut header = PageHeader::new_zeroed();
        match memory
            .read(local_rank, Segment::SYNC, 0, header.as_mut_bytes())
            .map_or(0, |()| header.version)
        {
            // It is still starting, or uses the transport alone.
            0 => {}
            VERSION => {
                _ = jobs
                    .entry(header.job)
                    .or_default()
                    .0
                    .insert(header.pe as usize, (memory, local_rank, header))
            }
            _ => has_other_version = true,
        }
    }
    let is_wanted = |&(_, _, header): &(_, _, PageHeader)| {
        process.is_none_or(|wanted| {
            isomem_core::process::procfs::descends_from(header.process as u32, wanted)
        })
    };
    let is_running = |job: &&LocalPes<'_>| job.0.keys().any(|&pe| job.state(pe).is_present());
    let wanted = jobs.values().filter(is_running).filter(|job| job.0.values().any(is_wanted));
    let texts: Vec<String> = wanted.map(LocalPes::describe).collect();
    let cause = match process {
        _ if !texts.is_empty() => return Ok(texts.join("\n\n")),
        Some(process) => format!("process {process} belongs to no running job of this user"),
        None => "this user has no running job on this machine".to_owned(),
    };
    let exception =
        ", except perhaps one that has another version of isomem: use that version's command";
    let message = cause + if has_other_version { exception } else { "" };
    Err(Error::new(ErrorKind::InvalidArgument, message))
}

//! Reading a running job's memory from a process outside it.

use crate::control::{Control, FileHeader, MAX_LOCAL_PES, PeRecord};
use crate::presence::is_absent;
use isomem_core::{PeState, Segment};
use std::collections::HashMap;
use std::fs::{self, File};
use std::io;
use std::mem::offset_of;
use std::os::unix::fs::{FileExt, MetadataExt};
use zerocopy::{FromZeros, IntoBytes};

/// The shared file of the PEs of one job on this machine, opened for reading.
pub struct Inspector {
    file: File,
    header: FileHeader,
}

impl Inspector {
    /// One for each job of this user, in which some PE's descriptors can be listed.
    #[inline] // Only a program that calls it compiles it.
    pub fn all() -> io::Result<Vec<Self>> {
        let user = rustix::process::geteuid().as_raw();
        let processes = fs::read_dir("/proc")?.flatten();
        let processes =
            processes.filter(|entry| entry.metadata().is_ok_and(|process| process.uid() == user));
        let descriptors = processes
            .flat_map(|process| fs::read_dir(process.path().join("fd")))
            .flatten()
            .flatten();
        let is_ours = |target: std::path::PathBuf| target.as_os_str() == "/memfd:isomem (deleted)";
        let paths = descriptors
            .map(|entry| entry.path())
            .filter(|path| fs::read_link(path).is_ok_and(is_ours));
        let by_inode: HashMap<u64, File> = paths
            .flat_map(File::open)
            .filter_map(|file| Some((file.metadata().ok()?.ino(), file)))
            .collect();
        let open = |file: File| {
            let mut header = FileHeader::new_zeroed();
            file.read_exact_at(header.as_mut_bytes(), offset_of!(Control, header) as u64).ok()?;
            Some(Self { file, header })
        };
        Ok(by_inode.into_values().filter_map(open).collect())
    }

    /// How many PEs share the file. Each has a local rank, from 0.
    pub fn local_pes(&self) -> usize {
        MAX_LOCAL_PES.min(self.header.local_pes as usize)
    }

    /// Fills `bytes` from `offset` of a segment.
    pub fn read(
        &self,
        local_rank: usize,
        segment: Segment,
        offset: usize,
        bytes: &mut [u8],
    ) -> io::Result<()> {
        let first =
            self.header.starts.get(segment.0 as usize).ok_or(io::ErrorKind::InvalidInput)?;
        self.file
            .read_exact_at(bytes, first + local_rank as u64 * self.header.stride + offset as u64)
    }

    /// How the PE at `local_rank` stands.
    pub fn state(&self, local_rank: usize) -> PeState {
        let (mut word, offset) =
            ([0; 8], offset_of!(Control, records) + local_rank * size_of::<PeRecord>());
        match self
            .file
            .read_exact_at(&mut word, offset as u64)
            .map(|()| PeState::from_bits(u64::from_ne_bytes(word)))
        {
            Ok(state)
                if state.is_present()
                    && self.header.has_locks != 0
                    && is_absent(&self.file, local_rank) =>
            {
                PeState::Dead
            }
            state => state.unwrap_or(PeState::Dead),
        }
    }
}

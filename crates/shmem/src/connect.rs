//! How PEs come to share one file.

use crate::arena::Arena;
use crate::control::MAX_LOCAL_PES;
use crate::layout::{Layout, address_budget};
use crate::machine::{Identity, memory_limit, ram};
use crate::mapping::Mapping;
use crate::presence::{Presence, reopen};
use crate::transport::{Placement, SharedMemory};
use crate::{Image, MemoryBudget, globals};
use isomem_core::process::{self, ReservedStreams};
use isomem_core::{Bootstrap, ErrorKind, Segment};
use std::collections::HashMap;
use std::fs::File;
use std::io;
use std::os::fd::{AsFd, AsRawFd, BorrowedFd};
use std::os::unix::fs::OpenOptionsExt;
use std::sync::{Arc, Mutex, PoisonError};
use zerocopy::{FromBytes, Immutable, IntoBytes};

/// Which PEs share memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Neighbours {
    /// Those on the same machine.
    SameMachine,
    /// None: each PE gets its segments, and counts as a machine of its own.
    Nobody,
}

/// What each PE first tells the others. Every PE offers files, and each machine uses those of its first PE.
#[derive(Clone, Copy, FromBytes, IntoBytes, Immutable)]
#[repr(C)]
struct Hello {
    identity: Identity,
    address_budget: u64,
    ram: u64,
    memory_limit: u64,
    arena: FileAddress,
    budget: FileAddress,
}

/// How a neighbour finds one of this process's files.
#[derive(Clone, Copy, FromBytes, IntoBytes, Immutable)]
#[repr(C)]
struct FileAddress {
    /// The device and inode of the file.
    inode: [u64; 2],
    /// As `/proc` numbers it, which may be in an outer PID namespace.
    process: u32,
    descriptor: i32,
}

impl FileAddress {
    fn of(file: BorrowedFd<'_>) -> io::Result<Self> {
        let process =
            process::process_id().ok_or_else(|| io::Error::other("/proc is not mounted"))?;
        Ok(Self { inode: inode(file)?, process, descriptor: file.as_raw_fd() })
    }

    /// Opens the file, making sure that it is that file: the path could lead elsewhere if the neighbour has died, or
    /// sees another `/proc`.
    fn open(&self) -> io::Result<File> {
        let path = format!("/proc/{}/fd/{}", self.process, self.descriptor);
        let handle = File::options().read(true).custom_flags(libc::O_PATH).open(path)?;
        if inode(handle.as_fd())? != self.inode {
            return Err(io::Error::from_raw_os_error(libc::ESTALE));
        }
        reopen(&handle)
    }
}

/// Where a PE keeps its globals.
#[derive(Clone, Copy, FromBytes, IntoBytes, Immutable)]
#[repr(C)]
struct Globals {
    build: u64,
    file: FileAddress,
}

impl SharedMemory {
    /// Joins the PEs of `bootstrap`. Every one of them calls this, and if it fails on one, it fails on all.
    ///
    /// Ops reach the PE's neighbours only. Other PEs need another transport.
    pub fn connect<B: Bootstrap + ?Sized>(
        bootstrap: &mut B,
        neighbours: Neighbours,
    ) -> io::Result<Self> {
        let (pe, _streams) = (bootstrap.rank(), ReservedStreams::new());
        // The files stay open until the last step has shown that all neighbours have opened them.
        let (hellos, [_arena, own_budget]) = share(bootstrap, hello(), "create shared memory")?;
        let placements = place(&hellos, neighbours);
        let layout = agree_on_layout(&hellos, &placements)?;
        let joined = budget(&hellos, pe, &own_budget).and_then(|budget| {
            let file = hellos[placements[pe].machine as usize].arena.open()?;
            Ok((0u8, join(file, pe, placements.into(), layout, budget)?))
        });
        Ok(share(bootstrap, joined, "open and map its neighbour's shared memory through /proc")?.1)
    }

    /// Adds [`Segment::GLOBALS`], unless the PEs run different builds of their executable. Every PE calls this.
    ///
    /// # Safety
    /// As for [`globals::make_shareable`]. Ops on the segment touch only variables that allow racy access, and a
    /// forked child makes none.
    pub unsafe fn share_globals<B: Bootstrap + ?Sized>(
        &mut self,
        bootstrap: &mut B,
    ) -> io::Result<()> {
        let (image, _streams) = (Image::get(), ReservedStreams::new());
        // SAFETY: the caller's promise.
        let offer = unsafe { globals::make_shareable() }.and_then(|()| {
            Ok((Globals { build: image.build(), file: FileAddress::of(globals::file()?)? }, ()))
        });
        let (all, ()) = share(bootstrap, offer, "share its global variables")?;
        if all.iter().any(|theirs| theirs.build != all[0].build) {
            return Ok(());
        }
        // SAFETY: the caller's promise.
        let map =
            |&pe: &usize| unsafe { Mapping::share(&all[pe].file.open()?, image.data().len()) };
        let mapped: io::Result<Vec<Mapping>> = self.neighbours.iter().map(map).collect();
        (_, self.globals) =
            share(bootstrap, mapped.map(|all| (0u8, all)), "map the others' global variables")?;
        Ok(())
    }

    /// The transports of `pes` PEs that are threads of this process, in order.
    pub fn threads(pes: usize) -> io::Result<Vec<Self>> {
        // Jobs that start at once would each count on the same free address space.
        static MAPPING: Mutex<()> = Mutex::new(());
        let _alone = MAPPING.lock().unwrap_or_else(PoisonError::into_inner);
        let _streams = ReservedStreams::new();

        check_local_pes(pes)?;
        let layout = Layout::new(address_budget() / pes, ram() as usize)?;
        let arena = Arc::new(Arena::map(Arena::create_file()?, layout, pes, 0)?);
        let budget = MemoryBudget::create_file()?;
        let budget = Arc::new(MemoryBudget::map(&budget, memory_limit(), (0..pes).collect())?);
        let placements: Arc<[Placement]> =
            (0..pes as u32).map(|local_rank| Placement { machine: 0, local_rank }).collect();
        let pe = |pe| Self::new(pe, placements.clone(), arena.clone(), budget.clone(), None);
        Ok((0..pes).map(pe).collect())
    }
}

fn hello() -> io::Result<(Hello, [File; 2])> {
    let (arena, budget) = (Arena::create_file()?, MemoryBudget::create_file()?);
    let hello = Hello {
        identity: Identity::read()?,
        address_budget: address_budget() as u64,
        ram: ram(),
        memory_limit: memory_limit(),
        arena: FileAddress::of(arena.as_fd())?,
        budget: FileAddress::of(budget.as_fd())?,
    };
    Ok((hello, [arena, budget]))
}

fn inode(file: BorrowedFd<'_>) -> io::Result<[u64; 2]> {
    Ok(rustix::fs::fstat(file).map(|file| [file.st_dev, file.st_ino])?)
}

fn check_local_pes(pes: usize) -> io::Result<()> {
    if (1..=MAX_LOCAL_PES).contains(&pes) {
        return Ok(());
    }
    Err(io::Error::other(format!("a machine holds 1 to {MAX_LOCAL_PES} PEs, not {pes}")))
}

/// All-gathers each PE's record, or tells all of them that one could not `task`.
fn share<B, R, T>(
    bootstrap: &mut B,
    outcome: io::Result<(R, T)>,
    task: &str,
) -> io::Result<(Vec<R>, T)>
where
    B: Bootstrap + ?Sized,
    R: FromBytes + IntoBytes + Immutable + Copy,
{
    let pes = bootstrap.size();
    let all_gather = |mine: &[u8], all: &mut [u8]| bootstrap.all_gather(mine, all);
    let shared =
        process::share(pes, all_gather, outcome, |_| ErrorKind::System).map_err(|error| {
            let error: Box<dyn std::error::Error + Send + Sync> = error.into();
            error.downcast::<io::Error>().map_or_else(io::Error::other, |error| *error)
        })?;
    shared.map_err(|failure| {
        io::Error::other(format!("PE {} cannot {task}: {}", failure.pe, failure.message))
    })
}

/// Names each machine after its first PE, and numbers the PEs on it.
fn place(hellos: &[Hello], neighbours: Neighbours) -> Vec<Placement> {
    let mut latest: HashMap<Identity, Placement> = HashMap::new();
    let place = |(pe, hello): (usize, &Hello)| {
        let first = Placement { machine: pe as u32, local_rank: 0 };
        match neighbours {
            Neighbours::SameMachine => *latest
                .entry(hello.identity)
                .and_modify(|placement| placement.local_rank += 1)
                .or_insert(first),
            Neighbours::Nobody => first,
        }
    };
    hellos.iter().enumerate().map(place).collect()
}

/// One layout for the whole job, which fits the tightest process and the fullest machine.
fn agree_on_layout(hellos: &[Hello], placements: &[Placement]) -> io::Result<Layout> {
    let local_pes = placements.iter().map(|it| it.local_rank as usize + 1).max().unwrap_or(0);
    check_local_pes(local_pes)?;
    let mut pes_per_process: HashMap<(Identity, u32), u64> = HashMap::new();
    let budget = |hello: &Hello| {
        let pes = pes_per_process
            .entry((hello.identity, hello.arena.process))
            .and_modify(|pes| *pes += 1)
            .or_insert(1);
        hello.address_budget / *pes
    };
    let tightest = hellos.iter().map(budget).min().unwrap_or(0);
    let ram = hellos.iter().map(|hello| hello.ram).max().unwrap_or(0);
    Layout::new(tightest as usize / local_pes, ram as usize)
}

/// The budget of the machine that `pe` is on.
fn budget(hellos: &[Hello], pe: usize, own: &File) -> io::Result<MemoryBudget> {
    let is_here = |&other: &usize| hellos[other].identity == hellos[pe].identity;
    let pes: Vec<usize> = (0..hellos.len()).filter(is_here).collect();
    let limit = pes.iter().map(|&pe| hellos[pe].memory_limit).min().unwrap_or(0);
    // PEs that may not open each other's files can still be a job over the network, and each then counts alone.
    let shared = hellos[pes[0]].budget.open();
    MemoryBudget::map(shared.as_ref().unwrap_or(own), limit, pes)
}

fn join(
    file: File,
    pe: usize,
    placements: Arc<[Placement]>,
    layout: Layout,
    budget: MemoryBudget,
) -> io::Result<SharedMemory> {
    let Placement { machine, local_rank } = placements[pe];
    let local_pes = placements.iter().filter(|other| other.machine == machine).count();
    let own_heap = layout.range(local_rank as usize, Segment::WORLD).map_or(0, |range| range.start);
    let presence = Presence::take(&file, local_rank as usize)?;
    let arena = Arena::map(file, layout, local_pes, own_heap)?;
    Ok(SharedMemory::new(pe, placements, Arc::new(arena), Arc::new(budget), Some(presence)))
}

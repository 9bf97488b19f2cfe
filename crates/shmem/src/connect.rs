//! How PEs come to share one file.

use crate::arena::Arena;
use crate::control::MAX_LOCAL_PES;
use crate::layout::{Layout, address_budget};
use crate::machine::{Identity, host_name, memory_limit, namespace, ram};
use crate::mapping::Mapping;
use crate::passing::{AllGather, pass_files};
use crate::presence::Presence;
use crate::transport::{Placement, SharedMemory};
use crate::{Image, MemoryBudget, globals};
use isomem_core::process::{self, FdAddress, FdSocket, ReservedStreams};
use isomem_core::{Bootstrap, ErrorKind, Segment};
use rustix::process::Pid;
use std::collections::HashMap;
use std::fs::File;
use std::os::fd::{AsFd, BorrowedFd};
use std::sync::{Arc, Mutex, PoisonError};
use std::{fmt, io};
use zerocopy::{FromBytes, FromZeros, Immutable, IntoBytes};

/// Which PEs share memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Neighbours {
    /// Those on the same machine.
    SameMachine,
    /// None: each PE gets its segments, and counts as a machine of its own.
    Nobody,
}

/// Two PEs of one machine that cannot share memory. It displays as a sentence that says why.
#[derive(Clone, Debug)]
pub struct Separation {
    pes: [usize; 2],
    /// The error of passing a file, or `None` if the PEs are in different network namespaces.
    errno: Option<i32>,
}

impl fmt::Display for Separation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [first, second] = self.pes;
        write!(f, "PEs {first} and {second} run on one machine but cannot share memory, because ")?;
        match self.errno.map(io::Error::from_raw_os_error) {
            Some(cause) => write!(f, "a descriptor cannot be passed between them ({cause})"),
            None => f.write_str("they are in different network namespaces"),
        }
    }
}

/// What each PE first tells the others.
#[derive(Clone, Copy, FromBytes, IntoBytes, Immutable)]
#[repr(C)]
struct Hello {
    identity: Identity,
    host_name: [u8; 32],
    /// Its PID namespace and its id there.
    process: [u64; 2],
    address_budget: u64,
    ram: u64,
    memory_limit: u64,
    socket: FdAddress,
}

/// What a PE tells the others once the first PE of each machine has sent its files.
#[derive(Clone, Copy, FromBytes, IntoBytes, Immutable)]
#[repr(C)]
struct Receipt {
    /// The PE whose files it uses. That is itself if none have come.
    owner: u32,
    /// Of its first failure to send or receive, or 0.
    errno: i32,
}

/// Where a PE takes the files of its neighbours' globals.
#[derive(Clone, Copy, FromBytes, IntoBytes, Immutable)]
#[repr(C)]
struct Globals {
    build: u64,
    socket: FdAddress,
}

/// The labels of a machine's two files.
const ARENA: u64 = 0;
const BUDGET: u64 = 1;

/// Calls `step` with the all-gather of `bootstrap`, so that the steps are compiled once.
fn with_all_gather<B: Bootstrap + ?Sized, R>(
    bootstrap: &mut B,
    step: impl FnOnce(&mut AllGather<'_>) -> R,
) -> R {
    step(&mut |mine, all| {
        bootstrap.all_gather(mine, all).map_err(|error| {
            let error: Box<dyn std::error::Error + Send + Sync> = error.into();
            error.downcast::<io::Error>().map_or_else(io::Error::other, |error| *error)
        })
    })
}

impl SharedMemory {
    /// Joins the PEs of `bootstrap`. Every one of them calls this, and if it fails on one, it fails on all.
    ///
    /// Ops reach the PE's neighbours only. Other PEs need another transport.
    pub fn connect<B: Bootstrap + ?Sized>(
        bootstrap: &mut B,
        neighbours: Neighbours,
    ) -> io::Result<Self> {
        let (pe, pes) = (bootstrap.rank(), bootstrap.size());
        with_all_gather(bootstrap, |all_gather| Self::join(all_gather, pe, pes, neighbours))
    }

    fn join(
        all_gather: &mut AllGather<'_>,
        pe: usize,
        pes: usize,
        neighbours: Neighbours,
    ) -> io::Result<Self> {
        let _streams = ReservedStreams::new();
        // A PE that can have no socket still takes part, with memory of its own.
        let socket = FdSocket::open();
        let created = hello(socket.as_ref().ok());
        let (hellos, mut files) = share(all_gather, pes, created, "create shared memory")?;
        let firsts = first_of_each(&hellos, |hello| [hello.identity.as_bytes(), &[]]);

        let followers = (pe + 1..pes).filter(|&other| firsts[other] == pe);
        let deliveries = |other: usize| {
            [ARENA, BUDGET].map(|it| (hellos[other].socket, it, files[it as usize].as_fd()))
        };
        let (outgoing, mut received) = (followers.flat_map(deliveries).collect(), [None, None]);
        let mut take = |label: u64, file| received[usize::from(label == BUDGET)] = Some(file);
        let passed = pass_files((all_gather, pes), socket.as_ref().ok(), outgoing, &mut take)?;
        let mut owner = pe;
        if let [Some(arena), Some(budget)] = received {
            let [own_arena, _] = files;
            (owner, files) = (
                firsts[pe],
                [if neighbours == Neighbours::Nobody { own_arena } else { arena }, budget],
            );
        }
        let errno = socket.and(passed).err().and_then(|cause| cause.raw_os_error()).unwrap_or(0);
        let (receipts, ()) = share(
            all_gather,
            pes,
            Ok((Receipt { owner: owner as u32, errno }, ())),
            "tell whose memory it shares",
        )?;

        let placements = place(&receipts, neighbours);
        let layout = agree_on_layout(&hellos, &placements)?;
        let sharers =
            Vec::from_iter((0..pes).filter(|&other| receipts[other].owner as usize == owner));
        let limit = sharers.iter().map(|&pe| hellos[pe].memory_limit).min().unwrap_or(0);
        let [namespace, own_id] = hellos[pe].process;
        let process = |&other: &usize| match hellos[other].process {
            [theirs, id] if theirs == namespace && id != own_id => {
                Some((other, Pid::from_raw(id as i32)?))
            }
            _ => None,
        };
        let processes = sharers.iter().filter_map(process).collect();
        let [arena, budget] = files;
        let mapped = MemoryBudget::map(&budget, limit, sharers)
            .and_then(|budget| Ok(((), map(arena, pe, placements.into(), layout, budget)?)));
        let (_, mut memory) = share(all_gather, pes, mapped, "map its machine's shared memory")?;
        memory.processes = processes;
        memory.separation =
            separation(&hellos, &receipts).filter(|_| neighbours == Neighbours::SameMachine);
        Ok(memory)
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
        // SAFETY: the caller's promise.
        with_all_gather(bootstrap, |all_gather| unsafe { self.map_globals(all_gather) })
    }

    /// # Safety
    /// As for [`share_globals`](Self::share_globals).
    unsafe fn map_globals(&mut self, all_gather: &mut AllGather<'_>) -> io::Result<()> {
        let (image, pes, _streams) = (Image::get(), self.placements.len(), ReservedStreams::new());
        // SAFETY: the caller's promise.
        let offer = unsafe { globals::make_shareable() }.and_then(|()| {
            let socket = (self.neighbours.len() > 1).then(FdSocket::open).transpose()?;
            Ok((
                Globals { build: image.build(), socket: address_of(socket.as_ref()) },
                (socket, globals::file()?),
            ))
        });
        let (all, (socket, file)) = share(all_gather, pes, offer, "share its global variables")?;
        if all.iter().any(|theirs| theirs.build != all[0].build) {
            return Ok(());
        }

        // SAFETY: the caller's promise.
        let map = |file: BorrowedFd<'_>| Some(unsafe { Mapping::share(file, image.data().len()) });
        let own = self.placement.local_rank as usize;
        let mut mapped = Vec::from_iter(
            (0..self.neighbours.len()).map(|rank| (rank == own).then(|| map(file))?),
        );
        // Each PE starts with the next, so that no receiver's queue fills before the others'.
        let others = self.neighbours[own + 1..].iter().chain(&self.neighbours[..own]);
        let outgoing = others.map(|&pe| (all[pe].socket, own as u64, file)).collect();
        let mut take = |rank: u64, file: File| mapped[rank as usize] = map(file.as_fd());
        let passed = pass_files((all_gather, pes), socket.as_ref(), outgoing, &mut take)?;
        // If a file is missing, its sender has the cause.
        let mapped = passed.and_then(|()| mapped.into_iter().flatten().collect());
        (_, self.globals) = share(
            all_gather,
            pes,
            mapped.map(|all| ((), all)),
            "map the others' global variables",
        )?;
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

fn hello(socket: Option<&FdSocket>) -> io::Result<(Hello, [File; 2])> {
    let hello = Hello {
        identity: Identity::read()?,
        host_name: host_name(),
        process: [namespace("pid")?, std::process::id().into()],
        address_budget: address_budget() as u64,
        ram: ram(),
        memory_limit: memory_limit(),
        socket: address_of(socket),
    };
    Ok((hello, [Arena::create_file()?, MemoryBudget::create_file()?]))
}

/// No PE has the address of zeros, so a send to it fails.
fn address_of(socket: Option<&FdSocket>) -> FdAddress {
    socket.map_or(FdAddress::new_zeroed(), |socket| socket.address)
}

fn check_local_pes(pes: usize) -> io::Result<()> {
    if (1..=MAX_LOCAL_PES).contains(&pes) {
        return Ok(());
    }
    Err(io::Error::other(format!("a machine holds 1 to {MAX_LOCAL_PES} PEs, not {pes}")))
}

/// All-gathers each PE's record, or tells all of them that one could not `task`.
fn share<R: FromBytes + IntoBytes + Immutable + Copy, T>(
    all_gather: &mut AllGather<'_>,
    pes: usize,
    outcome: io::Result<(R, T)>,
    task: &str,
) -> io::Result<(Vec<R>, T)> {
    process::share(pes, all_gather, outcome, |_| ErrorKind::System)?.map_err(|failure| {
        io::Error::other(format!("PE {} cannot {task}: {}", failure.pe, failure.message))
    })
}

/// For each PE, the first PE whose hello has the same `key`.
fn first_of_each(hellos: &[Hello], key: fn(&Hello) -> [&[u8]; 2]) -> Vec<usize> {
    let mut firsts = HashMap::new();
    hellos.iter().enumerate().map(|(pe, hello)| *firsts.entry(key(hello)).or_insert(pe)).collect()
}

/// Names each machine after the PE whose file it uses, and numbers the PEs on it.
fn place(receipts: &[Receipt], neighbours: Neighbours) -> Vec<Placement> {
    let mut counts = vec![0; receipts.len()];
    let place = |(pe, receipt): (u32, &Receipt)| {
        let machine = if neighbours == Neighbours::Nobody { pe } else { receipt.owner };
        counts[machine as usize] += 1;
        Placement { machine, local_rank: counts[machine as usize] - 1 }
    };
    (0..).zip(receipts).map(place).collect()
}

/// PEs with one kernel and one host name count as running on one machine.
fn separation(hellos: &[Hello], receipts: &[Receipt]) -> Option<Separation> {
    let firsts = first_of_each(hellos, |hello| [&hello.identity.boot, &hello.host_name]);
    let pe = (0..hellos.len()).find(|&pe| receipts[pe].owner != receipts[firsts[pe]].owner)?;
    let errno = [pe, firsts[pe]].into_iter().map(|pe| receipts[pe].errno).find(|&errno| errno != 0);
    let is_same_host = hellos[pe].identity == hellos[firsts[pe]].identity;
    Some(Separation {
        pes: [firsts[pe], pe],
        errno: is_same_host.then_some(errno.unwrap_or(libc::ENOMSG)),
    })
}

/// One layout for the whole job, which fits the tightest process and the fullest machine.
fn agree_on_layout(hellos: &[Hello], placements: &[Placement]) -> io::Result<Layout> {
    let local_pes = placements.iter().map(|it| it.local_rank as usize + 1).max().unwrap_or(0);
    check_local_pes(local_pes)?;
    let mut pes_per_process = vec![0; hellos.len()];
    let processes =
        first_of_each(hellos, |hello| [hello.identity.as_bytes(), hello.process.as_bytes()]);
    let budget = |(hello, process): (&Hello, usize)| {
        pes_per_process[process] += 1;
        hello.address_budget / pes_per_process[process]
    };
    let tightest = hellos.iter().zip(processes).map(budget).min().unwrap_or(0);
    let ram = hellos.iter().map(|hello| hello.ram).max().unwrap_or(0);
    Layout::new(tightest as usize / local_pes, ram as usize)
}

fn map(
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

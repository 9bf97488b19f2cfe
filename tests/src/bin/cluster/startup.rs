//! The cases that watch a PE while it starts.

use std::fs::File;
use std::io::{BufRead, BufReader, Write};
use std::os::fd::{FromRawFd, IntoRawFd};
use std::os::unix::net::UnixStream;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Instant;
use std::{env, fs, thread};

use isomem::Result;

use crate::{peak_resident_kib, say};

/// Joins with `isomem-launch` alone, so that every new thread and descriptor is the launcher's.
pub fn launcher_alone() -> Result<()> {
    let numbers_in = |folder| -> Result<Vec<i32>> {
        let names = fs::read_dir(folder)?.flatten().map(|entry| entry.file_name());
        Ok(names.filter_map(|name| name.to_str()?.parse().ok()).collect())
    };
    // SAFETY: the call only asks for a descriptor's flags.
    let stays_on_exec = |fd: &i32| unsafe { libc::fcntl(*fd, libc::F_GETFD) } == 0;
    let inheritable =
        || numbers_in("/proc/self/fd").map(|fds| fds.into_iter().filter(stays_on_exec));
    let pmi = env::var("PMI_FD").ok().and_then(|fd| fd.parse().ok());
    let before: Vec<i32> = inheritable()?.filter(|&fd| Some(fd) != pmi).collect();

    let mut launcher = isomem_launch::connect()?.expect("a launcher");
    let (rank, size) = (launcher.rank(), launcher.size());
    let mut ranks = vec![0; size];
    launcher.all_gather(&[rank as u8], &mut ranks)?;
    assert!(ranks.into_iter().eq((0..size).map(|rank| rank as u8)));

    assert_eq!(inheritable()?.collect::<Vec<_>>(), before, "its descriptors close on exec");
    for thread in numbers_in("/proc/self/task")? {
        let status = fs::read_to_string(format!("/proc/self/task/{thread}/status"))?;
        let mask = status.lines().find_map(|line| line.strip_prefix("SigBlk:\t"));
        let mask = u64::from_str_radix(mask.expect("a mask"), 16).expect("a number");
        let takes_signals = mask >> (libc::SIGTERM - 1) & 1 == 0;
        assert_eq!(
            takes_signals,
            thread as u32 == std::process::id(),
            "its threads take no signal"
        );
    }
    launcher.disconnect();
    println!("PE {rank}: done");
    Ok(())
}

/// Relays the PMI-1 requests of a whole job, and says how many were gets.
pub fn count_gets() -> Result<()> {
    static GETS: AtomicUsize = AtomicUsize::new(0);
    let (ours, theirs) = UnixStream::pair()?;
    let fd = env::var("PMI_FD").ok().and_then(|fd| fd.parse().ok()).expect("a launcher with PMI-1");
    // SAFETY: the launcher has opened the descriptor for this process, which has no other thread yet.
    let launcher = unsafe {
        env::set_var("PMI_FD", theirs.into_raw_fd().to_string());
        File::from_raw_fd(fd)
    };
    thread::spawn(move || -> Option<()> {
        let mut replies = BufReader::new(&launcher).lines();
        for request in BufReader::new(&ours).lines().map_while(|line| line.ok()) {
            GETS.fetch_add(request.starts_with("cmd=get ").into(), Ordering::Relaxed);
            (&launcher).write_all((request + "\n").as_bytes()).ok()?;
            (&ours).write_all((replies.next()?.ok()? + "\n").as_bytes()).ok()?;
        }
        None
    });
    let world = isomem::init()?;
    world.barrier()?;
    say(&world, GETS.load(Ordering::Relaxed));
    Ok(())
}

/// Says how many milliseconds init took, how many descriptors it opened, and the peak of resident KiB.
pub fn footprint() -> Result<()> {
    let descriptors = || fs::read_dir("/proc/self/fd").map(Iterator::count);
    let (before, start) = (descriptors()?, Instant::now());
    let world = isomem::init()?;
    let milliseconds = start.elapsed().as_millis();
    // PE 0 asks every PE whether a wait that lasts is a deadlock.
    let opened = if world.pe() == 0 { 0 } else { descriptors()? - before };
    world.barrier()?;
    say(&world, format_args!("{milliseconds} {opened} {}", peak_resident_kib()?));
    world.barrier()
}

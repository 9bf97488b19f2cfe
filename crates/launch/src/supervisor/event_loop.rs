//! The supervisor's event loop.

use std::io;
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::time::{Duration, Instant};

use isomem_core::process::{ReservedStreams, notify};
use rustix::buffer::spare_capacity;
use rustix::event::Timespec;
use rustix::event::epoll::{self, EventData, EventFlags};
use rustix::io::Errno;
use rustix::process::{Rlimit, Signal, getpid, kill_process};

use super::all_gather::AllGatherServer;
use super::forwarder::Forwarder;
use super::job_status::{EXIT_HANDLER_TIME, JobStatus, describe_exit, exited};
use super::losses::Losses;
use super::output::Output;
use super::pe_process::{PeProcess, SpawnOptions, raise_file_limit};
use super::signals::{Caught, SignalCatcher};
use super::{Launch, pin};
use crate::error;
use crate::protocol::{self, Header};
use crate::{LEAVING_TIME, Result};

// An event's token is its kind plus `KINDS` times its PE.
const MESSAGE: u64 = 0;
const EXIT: u64 = 1;
const SIGNAL: u64 = 2;
const OUTPUT_ENDED: u64 = 3;
const KINDS: u64 = 4;

struct Supervisor {
    epoll: OwnedFd,
    pes: Vec<PeProcess>,
    all_gather: AllGatherServer,
    signals: SignalCatcher,
    job_status: JobStatus,
    /// The signal by which the user asked the job to stop.
    interrupt: Option<Signal>,
    /// The PEs that have said that they are on their way out, in a global exit or with a failure.
    leaving: Vec<usize>,
    has_spared: bool,
    /// Only in a job that keeps going.
    losses: Option<Losses>,
    grace: Duration,
    /// When to kill whatever still runs.
    deadline: Option<Instant>,
    /// When the job's timeout ends it.
    time_limit: Option<Instant>,
}

pub fn run(launch: &Launch, keep_going: bool, grace: Duration) -> Result<i32> {
    let cannot_start =
        |cause| error::system(format_args!("cannot start {} PEs", launch.pes()), cause);
    let file_limit = raise_file_limit(launch.pes()).map_err(cannot_start)?;
    let _streams = ReservedStreams::new();
    let mut output = Output::new(launch.pes(), launch.tag_output).map_err(cannot_start)?;
    let mut supervisor =
        Supervisor::new(keep_going, grace, launch.timeout).map_err(cannot_start)?;
    let mut forwarder = Forwarder::start().map_err(cannot_start)?;

    // The output of the PEs that did start is forwarded even if a later one does not.
    let started = supervisor.spawn_all(launch, file_limit, &mut output);
    forwarder.forward(output);
    let watched = started.and_then(|()| {
        supervisor
            .watch(&forwarder)
            .map_err(|cause| error::system("cannot supervise the job", cause))
    });
    let job_status = supervisor.conclude(&forwarder);
    // This kills what is left, and lets Ctrl-C end us while a pager holds up the last output.
    drop(supervisor);
    let forwarded = forwarder.finish(job_status.failure_message());
    watched?;
    match forwarded {
        Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => {
            Err(error::system("cannot write the job's output", cause))
        }
        Err(_) if job_status.status() == 0 => Ok(128 + libc::SIGPIPE),
        _ => Ok(job_status.status()),
    }
}

impl Supervisor {
    fn new(keep_going: bool, grace: Duration, timeout: Option<Duration>) -> io::Result<Self> {
        let (epoll, signals) =
            (epoll::create(epoll::CreateFlags::CLOEXEC)?, SignalCatcher::start()?);
        let (all_gather, job_status) = Default::default();
        let supervisor = Self {
            epoll,
            pes: Vec::new(),
            all_gather,
            signals,
            job_status,
            interrupt: None,
            leaving: Vec::new(),
            has_spared: false,
            losses: keep_going.then(Losses::default),
            grace,
            deadline: None,
            time_limit: timeout.and_then(|timeout| Instant::now().checked_add(timeout)),
        };
        supervisor.listen(supervisor.signals.wakeup(), SIGNAL, EventFlags::ET)?;
        Ok(supervisor)
    }

    fn listen(&self, fd: impl AsFd, token: u64, flags: EventFlags) -> io::Result<()> {
        Ok(epoll::add(&self.epoll, fd, EventData::new_u64(token), flags | EventFlags::IN)?)
    }

    fn spawn_all(
        &mut self,
        launch: &Launch,
        file_limit: Rlimit,
        output: &mut Output,
    ) -> Result<()> {
        let shares = launch.pin.then(|| pin::shares(launch.pes(), launch.cores_per_pe));
        let shares =
            shares.transpose().map_err(|cause| error::system("cannot pin the PEs", cause))?;
        for program in &launch.programs {
            let started = (0..program.pes).try_for_each(|_| {
                let rank = self.pes.len();
                let cpus = shares.as_ref().map(|shares| shares[rank]);
                if launch.report_pinning {
                    match cpus.as_ref().map(pin::list) {
                        Some(cpus) => notify(format_args!("PE {rank} is pinned to CPUs {cpus:?}")),
                        None => notify(format_args!("PE {rank} is not pinned")),
                    }
                }
                let (stdout, stderr) = output.open(rank)?;
                let stderr = if launch.merge_stderr { stdout.try_clone()? } else { stderr };
                self.spawn(launch, SpawnOptions { program, rank, cpus, file_limit, stdout, stderr })
            });
            started.map_err(|cause| {
                let doing = format_args!("cannot start {} PEs of {:?}", program.pes, program.file);
                error::system(doing, cause)
            })?;
        }
        Ok(())
    }

    fn spawn(&mut self, launch: &Launch, options: SpawnOptions<'_>) -> io::Result<()> {
        let base = options.rank as u64 * KINDS;
        let (process, socket) = PeProcess::spawn(launch, options)?;
        self.listen(&socket, base + MESSAGE, EventFlags::OUT | EventFlags::ET)?;
        // epoll reports in the order of readiness, which gives the order of the exits.
        self.listen(&process.exit, base + EXIT, EventFlags::ONESHOT)?;
        self.all_gather.add(socket);
        self.pes.push(process);
        Ok(())
    }

    /// Returns when the PEs have exited and their output has ended, or when the grace period is over.
    fn watch(&mut self, forwarder: &Forwarder) -> io::Result<()> {
        self.listen(forwarder.ended(), OUTPUT_ENDED, EventFlags::ONESHOT)?;
        let (mut forwarding, mut in_grace) = (true, false);
        while forwarding || self.pes.iter().any(PeProcess::is_running) {
            let ready = wait(&self.epoll, self.deadline.or(self.time_limit))?;
            if self.deadline.is_none() && self.time_limit.is_some_and(|at| at <= Instant::now()) {
                self.time_out(forwarder);
            }
            if ready.is_empty()
                && self.deadline.is_some_and(|deadline| deadline <= Instant::now())
                && !self.spare_leaving_pes()
            {
                break;
            }
            for token in ready {
                let pe = (token / KINDS) as usize;
                match token % KINDS {
                    MESSAGE => self.serve(pe),
                    EXIT => self.exited(pe, forwarder)?,
                    SIGNAL => {
                        for caught in self.signals.take() {
                            self.forward_signal(&caught);
                        }
                    }
                    _ if forwarder.has_failed()? => return Ok(()),
                    _ => forwarding = false,
                }
            }
            if self.deadline.is_some() && !std::mem::replace(&mut in_grace, true) {
                forwarder.enlarge_pipes();
            }
        }
        Ok(())
    }

    fn time_out(&mut self, forwarder: &Forwarder) {
        forwarder.notify("the job has reached its timeout, and is ended".into());
        self.job_status.end(libc::ETIMEDOUT);
        self.pes.iter().for_each(|pe| pe.signal(Signal::TERM));
        self.start_grace();
    }

    fn serve(&mut self, pe: usize) {
        for Header { kind, value } in self.all_gather.serve(pe) {
            match (kind, &mut self.losses) {
                (protocol::ABORT, _) => {
                    self.job_status.end(value as i32);
                    self.leaving.push(pe);
                    self.start_grace();
                }
                (protocol::ABORTING, _) => self.leaving.push(pe),
                (protocol::FAILING, None) => {
                    self.leaving.push(pe);
                    self.job_status.announce(pe, value as i32, || exiting(&self.pes));
                }
                (protocol::FAILING, Some(losses)) => losses.note_failing(pe, exited(value as i32)),
                (protocol::LOST, Some(losses)) => losses.note_left_out(value as usize),
                _ => {}
            }
        }
    }

    fn exited(&mut self, pe: usize, forwarder: &Forwarder) -> io::Result<()> {
        self.serve(pe);
        let status = self.pes[pe].reap()?;
        self.leaving.retain(|&other| other != pe);
        let is_ending = self.deadline.is_some();
        let mut ends_job = !status.success();
        match (self.interrupt.map(Signal::as_raw), &mut self.losses) {
            _ if status.success() => {}
            (Some(signal), _) if status.signal() == Some(signal) => {
                self.job_status.end(128 + signal)
            }
            (_, Some(losses)) if !is_ending || losses.is_lost(pe) => {
                losses.note_failure(pe, status);
                ends_job = false;
                // The survivors may have ended sooner than the PE that they lost.
                if losses.is_outlived(pe, self.pes.len())
                    || self.pes.iter().any(PeProcess::is_running)
                {
                    forwarder.notify(describe_loss(pe, losses.announced(pe).unwrap_or(status)));
                }
            }
            _ => self.job_status.fail(pe, status, || exiting(&self.pes)),
        }
        // After the last exit, the grace period is for a PE's children that still write, such as `tee`.
        if ends_job || !self.running().any(|pe| !self.is_lost(pe)) {
            self.start_grace();
        }
        self.all_gather.mark_exited(pe, !status.success());
        Ok(())
    }

    fn running(&self) -> impl Iterator<Item = usize> {
        (0..self.pes.len()).filter(|&pe| self.pes[pe].is_running())
    }

    fn is_lost(&self, pe: usize) -> bool {
        self.losses.as_ref().is_some_and(|losses| losses.is_lost(pe))
    }

    /// How the job has ended, once the watch is over.
    fn conclude(&mut self, forwarder: &Forwarder) -> JobStatus {
        for pe in self.running().filter(|&pe| self.is_lost(pe)) {
            forwarder.notify(match self.losses.as_ref().and_then(|it| it.announced(pe)) {
                Some(status) => describe_loss(pe, status),
                None => format!("PE {pe} was declared dead by the others, and is killed"),
            });
        }
        let mut job_status = std::mem::take(&mut self.job_status);
        if let Some((pe, status)) = self.losses.as_ref().and_then(|it| it.verdict(self.pes.len())) {
            job_status.fail(pe, status, Vec::new);
        }
        job_status
    }

    fn forward_signal(&mut self, &Caught { signal, from_terminal }: &Caught) {
        self.pes
            .iter()
            .filter(|pe| !(from_terminal && pe.shares_our_group))
            .for_each(|pe| pe.signal(signal));
        if signal == Signal::TSTP {
            let _ = kill_process(getpid(), Signal::STOP);
            self.pes.iter().for_each(|pe| pe.signal(Signal::CONT));
        } else if signal != Signal::USR1
            && signal != Signal::USR2
            && self.interrupt.replace(signal).is_some()
        {
            // The program may take its time over the first request, but not over the second.
            self.job_status.end(128 + signal.as_raw());
            self.start_grace();
        }
    }

    /// At the first deadline, gives the PEs that are on their way out more time, and kills the others. Returns whether it
    /// did so.
    fn spare_leaving_pes(&mut self) -> bool {
        let Some(&slow) = self.leaving.first() else { return false };
        let is_success = self.job_status.status() == 0;
        if std::mem::replace(&mut self.has_spared, true) {
            if is_success {
                self.job_status = JobStatus::SlowExit { pe: slow };
            }
            return false;
        }
        let others = self.pes.iter().enumerate().filter(|(pe, _)| !self.leaving.contains(pe));
        others.for_each(|(_, process)| process.signal(Signal::KILL));
        let time = if is_success { EXIT_HANDLER_TIME } else { LEAVING_TIME };
        self.deadline = Some(Instant::now() + time);
        true
    }

    fn start_grace(&mut self) {
        // A century is as good as for ever, and cannot overflow the clock.
        let soon = Instant::now() + self.grace.min(Duration::from_secs(3 << 30));
        if self.has_spared && self.leaving.is_empty() {
            self.deadline = self.deadline.min(Some(soon));
        } else if self.has_spared && self.job_status.status() != 0 {
            self.deadline = self.deadline.min(Some(Instant::now() + LEAVING_TIME));
        }
        self.deadline.get_or_insert(soon);
    }
}

fn describe_loss(pe: usize, status: ExitStatus) -> String {
    format!("{}; the job goes on", describe_exit(pe, status))
}

fn exiting(pes: &[PeProcess]) -> Vec<usize> {
    (0..pes.len()).filter(|&pe| pes[pe].is_exiting()).collect()
}

/// The tokens of the next events. There are none after a signal or at the deadline.
pub fn wait(epoll: &OwnedFd, deadline: Option<Instant>) -> io::Result<Vec<u64>> {
    let left = deadline.and_then(|deadline| {
        Timespec::try_from(deadline.saturating_duration_since(Instant::now())).ok()
    });
    let mut events = Vec::with_capacity(64);
    match epoll::wait(epoll, spare_capacity(&mut events), left.as_ref()) {
        Ok(_) | Err(Errno::INTR) => Ok(events.iter().map(|event| event.data.u64()).collect()),
        Err(cause) => Err(cause.into()),
    }
}

//! Carries the PEs' stdout and stderr to ours.
//!
//! The [`Forwarder`](super::forwarder::Forwarder)'s thread runs this.

use std::io;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::sync::mpsc::Receiver;
use std::sync::{Arc, Weak};
use std::time::{Duration, Instant};

use rustix::event::epoll::{self, EventData, EventFlags};
use rustix::io::Errno;
use rustix::pty::{self, OpenptFlags};
use rustix::termios::{self, OptionalActions, OutputModes};

use super::event_loop::wait;
use super::lines::LineMerger;

/// How long a terminal waits for the end of a line before it shows the start.
const PARTIAL_LINE_DELAY: Duration = Duration::from_millis(50);
const CONTROL: u64 = u64::MAX;
/// The most that a pipe holds by default (`pipe-max-size` in pipe(7)). A pty holds less.
pub const LARGEST_PIPE: usize = 1 << 20;

struct Stream {
    /// `None` after its end.
    source: Option<Arc<OwnedFd>>,
    pe: usize,
    merger: usize,
    /// When to show the partial line that is held.
    due: Option<Instant>,
}

pub struct Output {
    mergers: [LineMerger; 2],
    streams: Vec<Stream>,
    epoll: OwnedFd,
    buffer: Vec<u8>,
}

impl Output {
    pub fn new(pes: usize, tag: bool) -> io::Result<Self> {
        // SAFETY: the standard streams stay open, as std assumes too, or have placeholders.
        let mergers =
            [1, 2].map(|fd| LineMerger::new(unsafe { BorrowedFd::borrow_raw(fd) }, pes, tag));
        let epoll = epoll::create(epoll::CreateFlags::CLOEXEC)?;
        Ok(Self { mergers, streams: Vec::new(), epoll, buffer: vec![0; 64 << 10] })
    }

    /// Makes the stdout and stderr of `pe`.
    pub fn open(&mut self, pe: usize) -> io::Result<(OwnedFd, OwnedFd)> {
        Ok((self.open_stream(pe, 0)?, self.open_stream(pe, 1)?))
    }

    fn open_stream(&mut self, pe: usize, merger: usize) -> io::Result<OwnedFd> {
        let (source, theirs) = match &self.mergers[merger] {
            LineMerger { is_terminal: true, fd, .. } => pty_like(*fd)?,
            _ => io::pipe().map(|(reader, writer)| (reader.into(), writer.into()))?,
        };
        rustix::io::ioctl_fionbio(&source, true)?;
        epoll::add(
            &self.epoll,
            &source,
            EventData::new_u64(self.streams.len() as u64),
            EventFlags::IN,
        )?;
        self.streams.push(Stream { source: Some(Arc::new(source)), pe, merger, due: None });
        Ok(theirs)
    }

    /// Our ends of the PEs' streams.
    pub fn sources(&self) -> Vec<Weak<OwnedFd>> {
        self.streams.iter().flat_map(|stream| &stream.source).map(Arc::downgrade).collect()
    }

    /// Forwards until every stream has ended, one of ours breaks, or `control` ends. A byte on that announces `notices`.
    pub fn forward(&mut self, control: impl AsFd, notices: &Receiver<String>) -> io::Result<()> {
        epoll::add(&self.epoll, &control, EventData::new_u64(CONTROL), EventFlags::IN)?;
        while !self.is_broken() && self.streams.iter().any(|stream| stream.source.is_some()) {
            let ready =
                wait(&self.epoll, self.streams.iter().filter_map(|stream| stream.due).min())?;
            if ready.contains(&CONTROL) && rustix::io::read(&control, &mut [0; 64])? == 0 {
                break;
            }
            for index in ready.into_iter().filter(|&index| index != CONTROL) {
                self.read(index as usize)?;
            }
            notices.try_iter().for_each(|line| self.mergers[1].write_message(&line));
            let now = Instant::now();
            for stream in &mut self.streams {
                if stream.due.take_if(|due| *due <= now).is_some() {
                    self.mergers[stream.merger].flush(stream.pe);
                }
            }
        }
        Ok(())
    }

    /// Whether a write to our stdout or stderr has failed.
    pub fn is_broken(&self) -> bool {
        self.mergers.iter().any(|merger| merger.error.is_some())
    }

    /// Forwards all that the PEs have written, and then the supervisor's own `last_lines`.
    pub fn finish(mut self, last_lines: impl Iterator<Item = String>) -> io::Result<()> {
        let mut outcome = Ok(());
        for index in 0..self.streams.len() {
            outcome = outcome.and(self.drain(index));
        }
        // Lines that lack their newline come last, where they cannot spoil a whole one.
        self.streams.iter().for_each(|stream| self.mergers[stream.merger].flush(stream.pe));
        let error = self.mergers.iter_mut().find_map(|merger| merger.error.take());
        // If these lines cannot be written, the status still tells of the failure.
        last_lines.for_each(|line| self.mergers[1].write_message(&line));
        error.map_or(outcome, Err)
    }

    /// Reads no more than the stream can hold now, since a process that left the job may write on.
    fn drain(&mut self, index: usize) -> io::Result<()> {
        let Some(source) = &self.streams[index].source else { return Ok(()) };
        let mut left = LARGEST_PIPE.max(rustix::io::ioctl_fionread(source).unwrap_or(0) as usize);
        while left > 0
            && let count @ 1.. = self.read(index)?
        {
            left = left.saturating_sub(count);
        }
        Ok(())
    }

    /// Returns the number of bytes read.
    fn read(&mut self, index: usize) -> io::Result<usize> {
        let stream = &mut self.streams[index];
        let (Some(source), merger) = (&stream.source, &mut self.mergers[stream.merger]) else {
            return Ok(0);
        };
        match rustix::io::read(source, &mut self.buffer[..]) {
            // A pty ends with EIO.
            Ok(0) | Err(Errno::IO) => {
                epoll::delete(&self.epoll, source)?;
                stream.source = None;
            }
            Err(Errno::AGAIN | Errno::INTR) => {}
            count => {
                let bytes = &self.buffer[..count?];
                merger.push(stream.pe, bytes);
                let same_line = stream.due.filter(|_| !bytes.contains(&b'\n'));
                let waits = merger.is_terminal && merger.has_partial(stream.pe);
                stream.due =
                    waits.then(|| same_line.unwrap_or_else(|| Instant::now() + PARTIAL_LINE_DELAY));
                return Ok(bytes.len());
            }
        }
        Ok(0)
    }
}

/// A pty of the size of `terminal` that leaves bytes as they are: our end, then the PE's.
fn pty_like(terminal: BorrowedFd<'_>) -> io::Result<(OwnedFd, OwnedFd)> {
    let flags = OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC;
    let ours = pty::openpt(flags)?;
    pty::unlockpt(&ours)?;
    let theirs = pty::ioctl_tiocgptpeer(&ours, flags)?;
    let mut modes = termios::tcgetattr(&theirs)?;
    modes.output_modes.remove(OutputModes::OPOST);
    termios::tcsetattr(&theirs, OptionalActions::Now, &modes)?;
    termios::tcsetwinsize(&theirs, termios::tcgetwinsize(terminal)?)?;
    Ok((ours, theirs))
}

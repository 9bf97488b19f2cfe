//! Merges the PEs' output into one of our streams, line by line.

use std::io::{self, IsTerminal};
use std::os::fd::BorrowedFd;

use rustix::event::{PollFd, PollFlags, poll};
use rustix::io::{Errno, retry_on_intr};

/// A longer line is passed on in pieces, so that memory stays bounded.
const LONGEST_LINE: usize = 16 << 20;

/// Writes to our stdout or stderr.
pub struct LineMerger {
    pub fd: BorrowedFd<'static>,
    pub is_terminal: bool,
    tag: bool,
    /// Per PE, the start of a line whose end has not arrived.
    partial: Vec<Vec<u8>>,
    /// The PE whose line has been written in part.
    open: Option<usize>,
    /// Why a write failed. Nothing is written after that.
    pub error: Option<io::Error>,
}

impl LineMerger {
    pub fn new(fd: BorrowedFd<'static>, pes: usize, tag: bool) -> Self {
        let partial = vec![Vec::new(); pes];
        Self { fd, is_terminal: fd.is_terminal(), tag, partial, open: None, error: None }
    }

    /// Writes the lines that `bytes` completes, and holds the rest back.
    pub fn push(&mut self, pe: usize, bytes: &[u8]) {
        let whole = bytes.iter().rposition(|&byte| byte == b'\n').map_or(0, |last| last + 1);
        // A progress bar that is on the screen already is redrawn without delay.
        let redraws = whole == 0 && self.is_terminal && self.open == Some(pe);
        let overflows = whole == 0 && self.partial[pe].len() >= LONGEST_LINE;
        let (now, later) = bytes.split_at(if redraws || overflows { bytes.len() } else { whole });
        if !now.is_empty() {
            self.partial[pe].extend_from_slice(now);
            self.flush(pe);
        }
        self.partial[pe].extend_from_slice(later);
    }

    pub fn has_partial(&self, pe: usize) -> bool {
        !self.partial[pe].is_empty()
    }

    /// Writes what was held back for `pe`, whole line or not.
    pub fn flush(&mut self, pe: usize) {
        let bytes = std::mem::take(&mut self.partial[pe]);
        let Some(&last) = bytes.last() else { return };
        self.write(&if self.tag { self.tagged(pe, &bytes) } else { bytes });
        self.open = (last != b'\n').then_some(pe);
    }

    /// Writes a line of the supervisor's own.
    pub fn write_message(&mut self, message: &str) {
        let fresh_line = if self.open.take().is_some() { "\n" } else { "" };
        self.write(format!("{fresh_line}isomem: {message}\n").as_bytes());
    }

    fn write(&mut self, bytes: &[u8]) {
        if self.error.is_none() {
            self.error = write_all(self.fd, bytes).err();
        }
    }

    fn tagged(&self, pe: usize, bytes: &[u8]) -> Vec<u8> {
        let tag = format!("[PE {pe}] ");
        let mut out =
            if self.open.is_some_and(|open| open != pe) { vec![b'\n'] } else { Vec::new() };
        for (index, line) in bytes.split_inclusive(|&byte| byte == b'\n').enumerate() {
            if index > 0 || self.open != Some(pe) {
                out.extend_from_slice(tag.as_bytes());
            }
            out.extend_from_slice(line);
        }
        out
    }
}

/// Whoever shares our stream may have made it non-blocking.
fn write_all(fd: BorrowedFd<'_>, mut bytes: &[u8]) -> io::Result<()> {
    while !bytes.is_empty() {
        match retry_on_intr(|| rustix::io::write(fd, bytes)) {
            Err(Errno::AGAIN) => {
                _ = retry_on_intr(|| poll(&mut [PollFd::new(&fd, PollFlags::OUT)], None))?
            }
            // Whoever closed the stream wants nothing from it.
            Err(Errno::BADF) => break,
            written => bytes = &bytes[written?..],
        }
    }
    Ok(())
}

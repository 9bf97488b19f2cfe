//! The thread that forwards output, so that a slow reader holds up the PEs' writes and nothing else.
//!
//! It makes every write to our stdout and stderr. Since it blocks signals, a reader that has gone
//! gives an error, even in a C program, which SIGPIPE would kill.

use std::io::{self, Read, Write};
use std::net::Shutdown;
use std::os::fd::{AsFd, AsRawFd, BorrowedFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Mutex, OnceLock, PoisonError, Weak};
use std::thread::JoinHandle;

use super::output::{LARGEST_PIPE, Output};

pub struct Forwarder {
    thread: JoinHandle<io::Result<()>>,
    input: Arc<Input>,
    /// The thread sends a byte when forwarding ends, 1 for a failure. Our shutdown stops the thread,
    /// and a byte from us says that there are notices.
    control: UnixStream,
    notices: Sender<String>,
    sources: Vec<Weak<OwnedFd>>,
}

/// What the thread waits for, in this order.
#[derive(Default)]
struct Input {
    output: OnceLock<Mutex<Option<Output>>>,
    last_line: OnceLock<Option<String>>,
}

impl Forwarder {
    /// Starts the thread. That comes before the PEs start, so that none runs if it fails.
    pub fn start() -> io::Result<Self> {
        let (control, mut theirs) = UnixStream::pair()?;
        control.set_nonblocking(true)?;
        let input = Arc::<Input>::default();
        let (given, (notices, received)) = (input.clone(), mpsc::channel());
        let thread = isomem_core::process::spawn("output", move || {
            let output = given.output.wait().lock().unwrap_or_else(PoisonError::into_inner).take();
            let Some(mut output) = output else { return Ok(()) };
            let forwarded = output.forward(&theirs, &received);
            let _ = theirs.write_all(&[u8::from(forwarded.is_err() || output.is_broken())]);
            let last_line = given.last_line.wait().clone();
            forwarded.and(output.finish(received.try_iter().chain(last_line)))
        })?;
        Ok(Self { thread, input, control, notices, sources: Vec::new() })
    }

    /// Hands the PEs' streams to the thread.
    pub fn forward(&mut self, output: Output) {
        self.sources = output.sources();
        let _ = self.input.output.set(Mutex::new(Some(output)));
    }

    /// Writes a line of the supervisor's own to stderr, without waiting for that.
    pub fn notify(&self, line: String) {
        // If either fails, the thread has ended or has been woken already.
        let _ = self.notices.send(line);
        let _ = (&self.control).write(&[0]);
    }

    /// Becomes readable when the PEs' streams have all ended, or forwarding has failed.
    pub fn ended(&self) -> BorrowedFd<'_> {
        self.control.as_fd()
    }

    /// Tells those two apart, once.
    pub fn has_failed(&self) -> io::Result<bool> {
        let mut failed = [0];
        (&self.control).read_exact(&mut failed).map(|()| failed == [1])
    }

    /// Makes room for what the PEs and their filters, such as `tee`, still have to write. If our
    /// reader is slow, they would otherwise be killed while they wait for it.
    pub fn enlarge_pipes(&self) {
        for source in self.sources.iter().filter_map(Weak::upgrade) {
            // SAFETY: the call takes plain integers. It fails for a pty, and beyond the user's quota.
            unsafe {
                libc::fcntl(source.as_raw_fd(), libc::F_SETPIPE_SZ, LARGEST_PIPE as libc::c_int)
            };
        }
    }

    /// Waits until all that the PEs have written is forwarded, and then `last_line`.
    pub fn finish(self, last_line: Option<String>) -> io::Result<()> {
        let _ = self.input.last_line.set(last_line);
        self.control.shutdown(Shutdown::Write)?;
        self.thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }
}

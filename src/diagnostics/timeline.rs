//! One file for all PEs, in the JSON array form of the Trace Event Format, which Perfetto opens.
//!
//! Each PE adds its events under a lock on the file, and leaves the array closed. So a job that is killed leaves a
//! trace of what came before.

use crate::error::{Error, ErrorKind, Result};
use crate::runtime::lock;
use isomem_core::process::{ForkGuard, notify};
use std::fmt::Write as _;
use std::fs::File;
use std::io;
use std::os::fd::AsFd;
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::{Duration, Instant, SystemTime};

/// Of one PE. Viewers give up at about ten times as many in all.
const MOST_EVENTS: usize = 500_000;
const BUFFER_LEN: usize = 256 << 10;
/// What a PE's number is added to, to make its process id. Perfetto takes process 0 for the kernel's.
const FIRST_PID: usize = 100_000;
const CLOSING: &str = "\n]\n";

/// The files that this process has begun, each with its time 0. A later init adds to the same timeline.
static BEGUN: Mutex<Vec<(PathBuf, SystemTime)>> = Mutex::new(Vec::new());

pub(crate) struct Timeline {
    path: PathBuf,
    pe: usize,
    /// A moment, and how many microseconds after the job's start it was.
    anchor: (Instant, f64),
    state: Mutex<State>,
}

struct State {
    /// `None` after an error.
    file: Option<(ForkGuard, File)>,
    pending: String,
    events: usize,
}

impl Timeline {
    /// The first PE of each machine `clears` the file, and no PE adds an event until all have done this.
    pub(crate) fn open(path: &Path, pe: usize, clears: bool, start: SystemTime) -> Result<Self> {
        let mut begun = lock(&BEGUN);
        let earlier = begun.iter().find(|(known, _)| known == path).map(|&(_, start)| start);
        let file = File::options()
            .write(true)
            .create(true)
            .truncate(clears && earlier.is_none())
            .open(path);
        let file =
            file.map_err(|cause| Error::new(ErrorKind::Setting, cannot_write(path, &cause)))?;
        begun.extend(earlier.is_none().then(|| (path.to_owned(), start)));

        let elapsed = earlier.unwrap_or(start).elapsed();
        let elapsed = elapsed
            .map_or_else(|ahead| -ahead.duration().as_secs_f64(), |elapsed| elapsed.as_secs_f64());
        let pid = FIRST_PID + pe;
        let about = |name: &str, argument: String| {
            format!(",\n{{\"ph\":\"M\",\"pid\":{pid},\"name\":\"{name}\",\"args\":{{{argument}}}}}")
        };
        let pending = about("process_name", format!("\"name\":\"PE {pe}\""))
            + &about("process_sort_index", format!("\"sort_index\":{pe}"));
        let state = Mutex::new(State {
            file: Some((ForkGuard::descriptor(file.as_fd()), file)),
            pending,
            events: 0,
        });
        Ok(Self { path: path.to_owned(), pe, anchor: (Instant::now(), elapsed * 1e6), state })
    }

    /// With no `length` it is an instant.
    pub(crate) fn add(&self, name: &str, text: &str, start: Instant, length: Option<Duration>) {
        let mut state = lock(&self.state);
        state.events += 1;
        let (name, text, length) = match state.events {
            ..MOST_EVENTS => (name, text, length),
            MOST_EVENTS => ("trace full", "this PE's later events are left out", None),
            _ => return,
        };
        let microseconds = |time: Duration| time.as_secs_f64() * 1e6;
        let (anchor, at) = self.anchor;
        let at = at + microseconds(start.saturating_duration_since(anchor))
            - microseconds(anchor.saturating_duration_since(start));
        // An init may begin before time 0, and Perfetto drops such events.
        let (at, too_early) = (at.max(0.0), (-at).max(0.0));
        let shape = length.map_or("\"i\"".to_owned(), |length| {
            format!("\"X\",\"dur\":{:.3}", (microseconds(length) - too_early).max(0.0))
        });
        let (pid, thread, text) =
            (FIRST_PID + self.pe, rustix::thread::gettid().as_raw_nonzero(), escaped(text));
        let _ = write!(
            state.pending,
            ",\n{{\"ph\":{shape},\"ts\":{at:.3},\"pid\":{pid},\"tid\":{thread},\"cat\":\"isomem\",\"name\":\"{name}\",\"args\":{{\"call\":\"{text}\"}}}}"
        );
        if state.pending.len() > BUFFER_LEN {
            drop(state);
            self.flush();
        }
    }

    /// A trace that cannot be written is no reason to end the job.
    pub(super) fn flush(&self) {
        let mut state = lock(&self.state);
        let events = std::mem::take(&mut state.pending);
        if let Some(Err(cause)) = state
            .file
            .as_ref()
            .filter(|_| !events.is_empty())
            .map(|(_, file)| append(file, &events))
        {
            notify(format_args!("PE {}: {}", self.pe, cannot_write(&self.path, &cause)));
            state.file = None;
        }
    }
}

fn cannot_write(path: &Path, cause: &io::Error) -> String {
    format!("cannot write the trace to {path:?}: {cause}")
}

/// Each of `events` begins with a comma.
fn append(file: &File, events: &str) -> io::Result<()> {
    file.lock()?;
    let written =
        file.metadata().and_then(|about| match about.len().checked_sub(CLOSING.len() as u64) {
            Some(end) => file.write_all_at([events, CLOSING].concat().as_bytes(), end),
            None => file.write_all_at(["[", &events[1..], CLOSING].concat().as_bytes(), 0),
        });
    written.and(file.unlock())
}

/// The inside of a JSON string.
fn escaped(text: &str) -> String {
    text.chars().fold(String::with_capacity(text.len()), |mut json, character| {
        match character {
            '"' | '\\' | ..' ' => _ = write!(json, "\\u{:04x}", u32::from(character)),
            _ => json.push(character),
        }
        json
    })
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_file_name_stays_text() {
        assert_eq!(super::escaped("a\"}\\\né.rs"), r#"a\u0022}\u005c\u000aé.rs"#);
    }
}

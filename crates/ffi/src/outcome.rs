//! Turns a routine's `Result` into what C expects. An error ends the job, unless the thread wants it returned.

use crate::job;
use isomem::{Error, ErrorKind, Result};
use std::cell::{Cell, RefCell};
use std::ffi::{CString, c_char, c_int};
use std::io::Write;
use std::time::Duration;

/// The exit status of a job that an error ends.
const FAILURE: i32 = 1;

/// How long another thread gets to finish its `exit`, whose handlers might be waiting for this thread.
const EXIT_TIME: Duration = Duration::from_secs(5);

thread_local! {
    static RETURNS_ERRORS: Cell<bool> = const { Cell::new(false) };
    static CODE: Cell<c_int> = const { Cell::new(0) };
    static MESSAGE: RefCell<CString> = RefCell::default();
}

/// The value for C. After an error that this thread wants returned, that is zero.
#[inline(always)]
pub fn value<T: Default>(routine: &str, outcome: Result<T>) -> T {
    outcome.unwrap_or_else(|error| {
        raise(routine, error);
        T::default()
    })
}

/// Like [`value`] for the routines whose `int` is 0 on success.
#[inline(always)]
pub fn status<T: Status>(routine: &str, outcome: Result<T>) -> c_int {
    outcome.map_or_else(|error| raise(routine, error), T::code)
}

/// Like [`status`] for a routine that must return after any error. It says the cause too, unless the thread takes its errors.
pub fn returned(routine: &str, outcome: Result<()>) -> c_int {
    let Err(error) = outcome else { return 0 };
    let message = describe(routine, &error);
    if !RETURNS_ERRORS.get() {
        say(&message);
    }
    record(&error, message)
}

/// A success, or a refusal for which the specification has a nonzero result.
pub trait Status {
    fn code(self) -> c_int;
}

impl Status for () {
    fn code(self) -> c_int {
        0
    }
}

impl Status for bool {
    fn code(self) -> c_int {
        c_int::from(!self)
    }
}

fn describe(routine: &str, error: &Error) -> String {
    let text = error.to_string();
    let cause = error.op().and_then(|op| text.strip_prefix(op)?.strip_prefix(": "));
    format!("{routine}: {}", cause.unwrap_or(&text))
}

/// Keeps the error for this thread to take, and returns its code.
fn record(error: &Error, message: String) -> c_int {
    // The kinds that have no `SHMEMX_ERR_` code of their own share that of `System`.
    CODE.set(error.kind().number().min(ErrorKind::System.number()).into());
    // During exit the thread's storage may be gone.
    let _ = MESSAGE.try_with(|last| last.replace(CString::new(message).unwrap_or_default()));
    CODE.get()
}

#[cold]
#[inline(never)]
fn raise(routine: &str, error: Error) -> c_int {
    let message = describe(routine, &error);
    if RETURNS_ERRORS.get() {
        return record(&error, message);
    }
    let is_about_peers = matches!(
        error.kind(),
        ErrorKind::Mismatch | ErrorKind::PeerLeft | ErrorKind::PeerFailed | ErrorKind::Poisoned
    );
    if is_about_peers && isomem::raw::is_exiting_elsewhere() {
        // The error only follows from the PEs' leaving, and the status is for the thread that called `exit` to give.
        std::thread::sleep(EXIT_TIME);
    }
    say(&message);
    // The launcher reports the status of the PE that failed first, which a global exit would replace.
    job::exit(FAILURE, error.kind() != ErrorKind::PeerFailed)
}

/// Writes a line to standard error in one piece, so that those of several PEs do not mix.
pub fn say(message: &str) {
    let line = match job::pe_and_size() {
        Some((pe, _)) => format!("isomem: PE {pe}: {message}\n"),
        None => format!("isomem: process {}: {message}\n", std::process::id()),
    };
    let _ = std::io::stderr().write_all(line.as_bytes());
}

pub fn return_errors(on: c_int) -> Result<c_int> {
    Ok(RETURNS_ERRORS.replace(on != 0).into())
}

pub fn take_error() -> Result<c_int> {
    Ok(CODE.take())
}

pub fn error_message() -> Result<*const c_char> {
    Ok(MESSAGE.try_with(|last| last.borrow().as_ptr()).unwrap_or(c"".as_ptr()))
}

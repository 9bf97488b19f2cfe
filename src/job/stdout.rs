//! C's standard output. Rust's is line-buffered already, and another thread may keep its lock for good.

use crate::runtime::HandlerTimer;
use std::ffi::c_int;
use std::io::IsTerminal;
use std::sync::Once;

unsafe extern "C" {
    static mut stdout: *mut libc::FILE;
    /// From `stdio_ext(3)`: whether a stream is line-buffered, and its buffer's length, which is 1 if it is unbuffered.
    fn __flbf(stream: *mut libc::FILE) -> c_int;
    fn __fbufsize(stream: *mut libc::FILE) -> usize;
}

/// Makes each line leave the process when it is printed, unless that is so already.
///
/// A launcher gives its PEs pipes, for which C holds output back, and it kills a PE that is computing when the job ends.
pub(super) fn make_line_buffered() {
    static DONE: Once = Once::new();
    // SAFETY: glibc's `stdout` is always a valid stream, whose buffer it lets a program replace at any time. The new
    // buffer is never freed.
    DONE.call_once(|| unsafe {
        if __flbf(stdout) == 0 && __fbufsize(stdout) != 1 && !std::io::stdout().is_terminal() {
            // With no new buffer, `puts` would go on filling the old one until its first flush.
            let buffer = vec![0; libc::BUFSIZ as usize].leak();
            libc::fflush(stdout);
            libc::setvbuf(stdout, buffer.as_mut_ptr(), libc::_IOLBF, buffer.len());
        }
    });
}

pub(super) fn flush() {
    // A slow reader may hold this up, and a flush that is cut short would be repeated at exit.
    // SAFETY: glibc's `stdout` is always a valid stream.
    HandlerTimer::pause_during(|| _ = unsafe { libc::fflush(stdout) });
}

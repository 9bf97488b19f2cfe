//! Keeps the library's descriptors above 2.
//!
//! The kernel hands out the lowest free number. If a standard stream is closed, a new descriptor would take its
//! place, and the program's log text would be written into shared memory or to a peer.

use super::{open_placeholder, registry};

pub(super) struct Placeholders {
    reservations: usize,
    /// By descriptor, whether it is a placeholder.
    held: [bool; 3],
}

impl Placeholders {
    pub(super) const NONE: Self = Self { reservations: 0, held: [false; 3] };
}

/// While one lives, each standard stream that was closed has a placeholder, so no new descriptor gets its number.
///
/// Reading and writing a placeholder fail as on a closed stream, and it closes on exec.
#[derive(Debug)]
#[must_use = "the numbers are reserved only until it is dropped"]
pub struct ReservedStreams(());

impl ReservedStreams {
    /// Reserves those that are closed now.
    #[allow(clippy::new_without_default)]
    pub fn new() -> Self {
        let streams = &mut registry().streams;
        streams.reservations += 1;
        // SAFETY: the call only asks whether a number is open.
        while (0..3).any(|stream| unsafe { libc::fcntl(stream, libc::F_GETFD) } == -1) {
            let placeholder = open_placeholder();
            let Some(held) = streams.held.get_mut(placeholder as usize) else {
                // SAFETY: it is ours, or -1. Another thread has just opened the stream, or nothing can be opened.
                unsafe { libc::close(placeholder) };
                break;
            };
            *held = true;
        }
        Self(())
    }
}

impl Drop for ReservedStreams {
    fn drop(&mut self) {
        let streams = &mut registry().streams;
        streams.reservations -= 1;
        if streams.reservations > 0 {
            return;
        }
        for (stream, _) in (0..).zip(core::mem::take(&mut streams.held)).filter(|&(_, held)| held) {
            // SAFETY: it is closed only if it is still a placeholder: the program may have redirected the stream.
            unsafe {
                let flags = libc::fcntl(stream, libc::F_GETFL);
                if flags != -1 && flags & libc::O_PATH != 0 {
                    libc::close(stream);
                }
            }
        }
    }
}

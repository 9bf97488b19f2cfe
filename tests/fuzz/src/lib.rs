//! What must hold for any bytes that reach isomem's parsers. `cargo xtask fuzz` looks for bytes that break it.

mod batch;
mod frames;
mod pmi;
mod ring;
mod settings;

// The file that `frames` borrows looks for these at its crate's root.
use isomem_net::{Buffer, BufferPool, Event, Token};

/// One parser.
pub struct Target {
    /// As `cargo xtask fuzz` takes it.
    pub name: &'static str,
    /// Panics on a finding. Returns whether the parser accepted the input.
    pub check: fn(&[u8]) -> bool,
    /// An input that it accepts.
    pub sample: fn() -> Vec<u8>,
}

/// They run one at a time, since one sets the environment.
pub const TARGETS: [Target; 5] = [
    Target { name: "batch", check: batch::check, sample: batch::sample },
    Target { name: "ring", check: ring::check, sample: ring::sample },
    Target { name: "frames", check: frames::check, sample: frames::sample },
    Target { name: "pmi", check: pmi::check, sample: pmi::sample },
    Target { name: "settings", check: settings::check, sample: settings::sample },
];

//! `ISOMEM_LOG`, since a C program cannot bring a `tracing` subscriber of its own.

use crate::argument::refuse;
use isomem::Result;
use tracing_subscriber::filter::{LevelFilter, dynamic_filter_fn};
use tracing_subscriber::fmt::format::FmtSpan;
use tracing_subscriber::prelude::*;

thread_local! {
    /// It goes with the subscriber's own storage, before the exit handlers, which may still call the library.
    static CANARY: Box<()> = Box::default();
}

pub fn start() -> Result<()> {
    let value = std::env::var_os("ISOMEM_LOG").unwrap_or_default();
    let value = value.to_string_lossy();
    if value.trim().is_empty() {
        return Ok(());
    }
    let level: LevelFilter = value.trim().parse().map_err(|_| {
        refuse!(
            Setting,
            "ISOMEM_LOG is {value:?}: it must be off, error, warn, info, debug or trace"
        )
    })?;
    let subscriber =
        tracing_subscriber::fmt().with_max_level(level).with_span_events(FmtSpan::CLOSE);
    let is_alive =
        dynamic_filter_fn(|_, _| CANARY.try_with(|_| ()).is_ok()).with_max_level_hint(level);
    // It fails only if an earlier init has set one.
    let _ = subscriber.with_writer(std::io::stderr).finish().with(is_alive).try_init();
    Ok(())
}

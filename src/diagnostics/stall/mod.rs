//! Telling why a job hangs.
//!
//! Every PE has a [status page](status_page) that peers can read without its help. Collectives and waits note there
//! where the PE was last seen. A wait that lasts is handed to the PE's [watchdog], whose thread keeps it on the page.
//! When a wait has lasted too long, one PE reads all pages, makes the [report], and tells the others.

mod deadlock;
mod process_threads;
mod report;
mod reporter;
mod snapshot;
mod status;
mod status_page;
mod watchdog;
mod watched_wait;

pub(crate) use process_threads::JobThreads;
pub use status::status;
pub(crate) use status_page::StatusPage;
pub(crate) use watchdog::{WaitLimits, Watchdog};

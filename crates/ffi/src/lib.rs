//! OpenSHMEM 1.6 for C and C++, as a thin layer over the `isomem` crate.
//!
//! `cargo xtask codegen` makes the entry points and the headers from one table. Each entry point is one call
//! into a module here. The `unsafe` functions of those modules all have one contract: their pointers are what
//! the OpenSHMEM specification asks of the routine's caller. Symmetric addresses are looked up, never trusted.

// Each layer imports only from those below it. From the top:

// The entry points, with `generated.rs`.
mod symbols;

// Starting and ending a job.
mod init;

// Routines that are built on other routines.
mod lock;
mod long_double;
mod reduce;

mod atomic;
mod collective;

// Routines that are built on the handles.
mod alloc;
mod environment;
mod group;
mod recovery;
mod rma;
mod split;
mod wait;

// What a routine makes of its handles, its addresses and its result.
mod context;

mod team;

mod address;
mod outcome;

// The running job, and then its parts.
mod job;

mod heap;

mod active_sets;
mod direct;
mod log;
mod pool;
mod timeout;

mod argument;

use std::sync::{Mutex, MutexGuard, PoisonError};

/// A panic cannot leave an entry point, so no lock is ever seen poisoned.
fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

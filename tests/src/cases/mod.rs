//! The conformance suite.
//!
//! Every PE runs a case, between two barriers. A case holds for any number of PEs and any transport, checks
//! with assertions, and leaves the world usable.

use crate::Deadline;
use isomem::{Element, Error, ErrorKind, Result, View, World};
use isomem_core::{Bytes, Window};

/// Lists a module's cases as its `CASES`. Each is named `module::function`.
macro_rules! cases {
    ($($function:path),* $(,)?) => {
        pub(crate) const CASES: &[$crate::cases::Case] = &[$($crate::cases::Case {
            path: concat!(module_path!(), "::", stringify!($function)),
            run: $function,
        }),*];
    };
}

mod atomics;
mod bad_input;
mod collections;
mod collectives;
mod handles;
mod messages;
mod nic_atomics;
mod ordering;
mod own;
mod phases;
mod placement;
mod regions;
mod ring;
mod transfers;
mod waits;

pub use placement::on_device;

/// One line for each module.
#[rustfmt::skip]
const MODULES: &[&[Case]] = &[
    regions::CASES,
    phases::CASES,
    own::CASES,
    transfers::CASES,
    nic_atomics::CASES,
    waits::CASES,
    ordering::CASES,
    atomics::CASES,
    handles::CASES,
    bad_input::CASES,
    collectives::reference::CASES,
    collectives::semantics::CASES,
    collectives::bytes::CASES,
    collectives::teams::CASES,
    collectives::bad_input::CASES,
    collectives::timeouts::CASES,
    messages::CASES,
    collections::CASES,
    ring::ops::CASES,
    ring::collectives::CASES,
    ring::faults::CASES,
];

/// One check of the library's behaviour.
pub struct Case {
    path: &'static str,
    run: fn(&World) -> Result<()>,
}

impl Case {
    /// The name that filters match.
    pub fn name(&self) -> &'static str {
        self.path.trim_start_matches(concat!(module_path!(), "::"))
    }
}

/// The cases whose names contain any of `filters`, or all if there are none. Each filter must match.
pub fn select(filters: &[String]) -> Result<Vec<&'static Case>> {
    let all = || MODULES.iter().copied().flatten();
    if let Some(filter) = filters.iter().find(|&f| !all().any(|case| case.name().contains(f))) {
        return Err(Error::new(ErrorKind::InvalidArgument, format!("no case matches {filter:?}")));
    }
    let chosen = |case: &&Case| filters.iter().any(|filter| case.name().contains(filter));
    Ok(all().filter(|case| filters.is_empty() || chosen(case)).collect())
}

/// Names a case when dropped, after an error or a panic alike.
pub struct Failure<'a>(pub &'a str);

impl Drop for Failure<'_> {
    fn drop(&mut self) {
        eprintln!("FAILED {}", self.0);
    }
}

/// Runs `cases` up to the first that fails. PE 0 prints a line for each that passed on every PE.
pub fn run(world: &World, cases: &[&Case]) -> Result<()> {
    for case in cases {
        let label = format!("{} on PE {}", case.name(), world.pe());
        let (_deadline, failure) = (Deadline::new(&label), Failure(&label));
        (case.run)(world)?;
        world.barrier()?;
        std::mem::forget(failure);
        if world.pe() == 0 {
            println!("ok {}", case.name());
        }
    }
    if world.pe() == 0 {
        println!("{} cases passed on {} PEs", cases.len(), world.size());
    }
    Ok(())
}

/// Like `mem::forget`, but LeakSanitizer can still reach the value.
fn forget<T>(value: T) {
    static FORGOTTEN: std::sync::Mutex<Vec<usize>> = std::sync::Mutex::new(Vec::new());
    FORGOTTEN.lock().unwrap().push(Box::into_raw(Box::new(value)).expose_provenance());
}

/// The next PE round the ring.
fn right(world: &World) -> usize {
    (world.pe() + 1) % world.size()
}

/// The previous PE round the ring.
fn left(world: &World) -> usize {
    (world.pe() + world.size() - 1) % world.size()
}

/// What this PE's part of `view` holds now. Unlike a get, it gives late ops no time to arrive.
pub(crate) fn peek<T: Element>(view: View<'_, T>) -> Vec<T> {
    if placement::is_on_device() {
        return view.mine().get().wait().expect("only a get reaches device memory");
    }
    let mut copy = vec![T::new_zeroed(); view.len()];
    // SAFETY: the view is mapped while it is borrowed, and `Bytes` allows for racing writes.
    let bytes = unsafe { Bytes::from_raw(view.as_ptr().cast(), size_of_val(&copy[..])) };
    Window::of(&mut copy).write(bytes);
    copy
}

/// Overwrites this PE's part of `view` at once, where a put might be late.
pub(crate) fn poke<T: Element>(view: View<'_, T>, values: &[T]) {
    // SAFETY: the view is mapped while it is borrowed, and `Window` allows for racing accesses.
    let memory = unsafe { Window::from_raw(view.as_ptr().cast(), view.len() * size_of::<T>()) };
    memory.write(Bytes::of(values));
}

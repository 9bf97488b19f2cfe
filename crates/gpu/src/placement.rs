//! Where a region lies and how its members reach it, as a program and its user are told.

use crate::Result;
use crate::group::{Group, gather};
use isomem_core::process::notify;
use std::fmt;
use std::sync::atomic::{AtomicBool, Ordering};

/// Where a region lies, and how this PE's device reaches the other members' parts.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Placement {
    /// Whether the parts on this machine lie in host memory, and not in their devices'.
    pub in_host_memory: bool,
    /// The members, numbered in the team, whose parts only the proxy reaches.
    pub through_proxy: Vec<usize>,
    /// Why [`Sharing::Automatic`](crate::Sharing::Automatic) has not shared device memory on this machine, if it has not.
    pub fallback: Option<String>,
    /// `Ok` if the region has a multicast address, and otherwise why it has none.
    pub multicast: Result<(), String>,
}

impl fmt::Display for Placement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.in_host_memory { "in host memory" } else { "in device memory" })?;
        if !self.through_proxy.is_empty() {
            write!(f, ", with members {:?} reached through the proxy", self.through_proxy)?;
        }
        if let Some(cause) = &self.fallback {
            write!(f, ", since {cause}")?;
        }
        match &self.multicast {
            Ok(()) => f.write_str("; with multicast"),
            Err(cause) => write!(f, "; with no multicast, since {cause}"),
        }
    }
}

/// Something that the user is told once.
#[derive(Default)]
pub(crate) struct Notice(AtomicBool);

impl Notice {
    /// Has the first member that has a `text` say it, unless a member knows that it has been said. It is collective.
    pub(crate) fn say(&self, group: &mut dyn Group, text: Option<String>) -> Result<()> {
        let all = gather(group, [text.is_some(), self.0.load(Ordering::Relaxed)].map(u8::from))?;
        let Some(first) = all.iter().position(|[has_text, _]| *has_text != 0) else {
            return Ok(());
        };
        let was_said = self.0.swap(true, Ordering::Relaxed) || all.iter().any(|it| it[1] != 0);
        if let Some(text) = text.filter(|_| first == group.rank() && !was_said) {
            notify(format_args!("{text}"));
        }
        Ok(())
    }
}

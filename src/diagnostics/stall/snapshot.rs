//! Reads every PE's status page, from inside the job or from outside.

use super::status_page::{SUMMARY, Summary, WAITS_SHOWN, WaitRecord, call_text};
use crate::runtime::{CallText, LastCall};
use isomem_core::PeState;
use isomem_core::process::procfs::is_stopped;
use std::ops::Range;
use zerocopy::FromBytes;

/// A way to read the PEs' pages.
pub(super) trait StatusPages {
    /// For each PE and range, the bytes of its page, unless it cannot be reached.
    fn read(&self, wanted: &[(usize, Range<usize>)]) -> Vec<Option<Vec<u8>>>;

    fn state(&self, pe: usize) -> PeState;

    /// Whether `/proc` here shows its process.
    fn is_local(&self, pe: usize) -> bool;
}

/// What is known of one PE.
#[derive(Clone)]
pub(super) enum PeStatus {
    Seen {
        is_stopped: bool,
        waits: Vec<WaitRecord>,
        last: LastCall,
        /// A [`CallText`].
        call: String,
    },
    Gone(PeState),
    Silent,
    /// It is on another machine than `isomem status`.
    Remote,
}

/// The status of each of `pes` PEs. One that cannot be read counts as `unread`.
pub(super) fn take(pages: &impl StatusPages, pes: usize, unread: &PeStatus) -> Vec<PeStatus> {
    let present = (0..pes).filter(|&pe| pages.state(pe).is_present());
    let wanted: Vec<_> = present.map(|pe| (pe, SUMMARY)).collect();
    let parse = |((pe, _), bytes): (&(usize, _), Option<Vec<u8>>)| {
        Some((*pe, Summary::read_from_bytes(&bytes?).ok()?))
    };
    let summaries: Vec<(usize, Summary)> =
        wanted.iter().zip(pages.read(&wanted)).filter_map(parse).collect();
    let wanted: Vec<_> = summaries
        .iter()
        .map(|(pe, summary)| (*pe, call_text(LastCall(summary.last_call))))
        .collect();

    let unseen = |pe| {
        Some(pages.state(pe))
            .filter(|state| !state.is_present())
            .map_or(unread.clone(), PeStatus::Gone)
    };
    let mut statuses: Vec<PeStatus> = (0..pes).map(unseen).collect();
    for ((pe, summary), call) in summaries.into_iter().zip(pages.read(&wanted)) {
        let call = call.and_then(|bytes| CallText::read_from_bytes(&bytes).ok());
        statuses[pe] = PeStatus::Seen {
            is_stopped: pages.is_local(pe) && is_stopped(summary.header.process as u32),
            waits: summary.waits[..WAITS_SHOWN.min(summary.wait_count as usize)].to_vec(),
            last: LastCall(summary.last_call),
            call: call.map(|call| call.get()).unwrap_or_default(),
        };
    }
    statuses
}

//! What a PE shows of itself at the start of its sync segment. Peers read it by gets, and `isomem status` through `/proc`.

use crate::diagnostics::describe;
use crate::diagnostics::pe_sets::{Run, runs, sorted};
use crate::runtime::{
    Awaited, CallLog, CallLogLayout, LastCall, SharedTransport, TeamKey, Text, WaitTarget,
};
use isomem_core::{Bytes, Location, Segment, Window};
use std::mem::offset_of;
use std::ops::Range;
use zerocopy::{FromBytes, FromZeros, Immutable, IntoBytes};

/// Changes with anything in this file or in the call log, since `isomem status` is built apart from the job.
pub(super) const VERSION: u64 = 2;
/// How many waits of one PE are shown. They are its longest.
pub(super) const WAITS_SHOWN: usize = 4;
pub(super) const NO_PEER: u32 = u32::MAX;

/// One wait that has lasted.
#[derive(Clone, Copy, FromBytes, IntoBytes, Immutable)]
#[repr(C)]
pub(super) struct WaitRecord {
    pub(super) milliseconds: u64,
    /// For a collective, its team's key and its number there. Otherwise 0.
    pub(super) team: u64,
    pub(super) number: u64,
    pub(super) members: [Run; 23],
    /// The one PE that it waits for, if there is one.
    pub(super) peer: u32,
    pub(super) text: Text<256>,
}

impl WaitRecord {
    pub(super) fn of(target: &WaitTarget, shows_sites: bool) -> Self {
        let (members, team, number, peer): (&[u32], _, _, _) = match target.awaited {
            Awaited::Members(ref members, key, number) => (members, key, number, None),
            Awaited::Meeting(ref members, key) => (members, key, 0, None),
            Awaited::Words { .. } => (&[], TeamKey::NONE, 0, None),
            Awaited::Ops(pe) | Awaited::Other(_, pe) => (&[], TeamKey::NONE, 0, pe),
        };
        let (peer, text) =
            (peer.map_or(NO_PEER, |pe| pe as u32), Text::new(&describe::text(target, shows_sites)));
        let mut record = Self { team: team.0, number, peer, text, ..Self::new_zeroed() };
        let members = sorted(members.to_vec());
        record.members.iter_mut().zip(runs(&members)).for_each(|(slot, run)| *slot = run);
        record
    }
}

/// Which PE of which job a page belongs to.
#[derive(Clone, Copy, FromBytes, IntoBytes, Immutable)]
#[repr(C)]
pub(super) struct PageHeader {
    pub(super) version: u64,
    pub(super) job: u64,
    pub(super) pe: u64,
    pub(super) pes: u64,
    /// As `/proc` numbers it.
    pub(super) process: u64,
}

/// The start of a page, which one get fetches for a report.
#[derive(Clone, Copy, FromBytes, IntoBytes, Immutable)]
#[repr(C)]
pub(super) struct Summary {
    pub(super) header: PageHeader,
    pub(super) wait_count: u64,
    pub(super) waits: [WaitRecord; WAITS_SHOWN],
    /// The first word of the call log.
    pub(super) last_call: u64,
}

/// The latest report, as its maker tells it to every PE.
#[derive(Clone, Copy, FromBytes, IntoBytes, Immutable)]
#[repr(C)]
pub(super) struct PublishedReport {
    /// A [`Finding`](super::report::Finding).
    pub(super) finding: u32,
    pub(super) culprit: u32,
    pub(super) text: Text<4088>,
}

#[repr(C)]
struct Layout {
    header: PageHeader,
    wait_count: u64,
    waits: [WaitRecord; WAITS_SHOWN],
    calls: CallLogLayout,
    /// See [`deadlock`](super::deadlock).
    quiescence: u64,
    /// How many reports have been claimed. Only that of the first PE that answers counts.
    claimed: u64,
    /// The number of the report below, once it is here, and again once it is everywhere.
    written: u64,
    told: u64,
    report: PublishedReport,
}

const CALLS: usize = offset_of!(Layout, calls);
const _: () = assert!(CALLS == offset_of!(Summary, last_call));
pub(super) const SUMMARY: Range<usize> = 0..size_of::<Summary>();
pub(super) const QUIESCENCE: usize = offset_of!(Layout, quiescence);
pub(super) const CLAIMED: usize = offset_of!(Layout, claimed);
pub(super) const WRITTEN: usize = offset_of!(Layout, written);
pub(super) const TOLD: usize = offset_of!(Layout, told);
pub(super) const REPORT: usize = offset_of!(Layout, report);

pub(super) fn location(offset: usize) -> Location {
    Location { segment: Segment::SYNC, offset: offset as u64 }
}

/// Where on a page the text of its `last` call is.
pub(super) fn call_text(last: LastCall) -> Range<usize> {
    CALLS + last.text_range().start..CALLS + last.text_range().end
}

/// This PE's page.
pub(crate) struct StatusPage(SharedTransport);

impl StatusPage {
    pub(crate) const LEN: usize = size_of::<Layout>();

    /// The page, and the log of calls on it. The PE has allocated [`LEN`](Self::LEN) bytes for it at `at`.
    pub(crate) fn new(
        transport: &SharedTransport,
        at: Location,
        job: u64,
        shows_sites: bool,
    ) -> (Self, CallLog) {
        assert_eq!(at, location(0), "peers look for the page at the start of the segment");
        let page = Self(transport.clone());
        let (pe, pes) = (transport.pe() as u64, transport.size() as u64);
        let process = isomem_core::process::process_id().unwrap_or(0).into();
        page.write(0, &PageHeader { version: VERSION, job, pe, pes, process });
        (page, CallLog::new(transport, location(CALLS), shows_sites))
    }

    fn memory(&self) -> Window<'_> {
        self.0.local(Segment::SYNC).expect("the host has its heaps").slice(0..Self::LEN)
    }

    pub(super) fn load(&self, offset: usize) -> u64 {
        self.memory().load(offset as u64).expect("it is a word of the page")
    }

    pub(super) fn store(&self, offset: usize, value: u64) {
        self.memory().store(offset as u64, value).expect("it is a word of the page");
    }

    fn write(&self, offset: usize, value: &(impl IntoBytes + Immutable + ?Sized)) {
        self.memory().slice(offset..Self::LEN).write(Bytes::of(value.as_bytes()));
    }

    pub(super) fn show(&self, waits: &[WaitRecord]) {
        let waits = &waits[..waits.len().min(WAITS_SHOWN)];
        self.write(offset_of!(Layout, waits), waits);
        self.store(offset_of!(Layout, wait_count), waits.len() as u64);
    }

    pub(super) fn report(&self) -> PublishedReport {
        let mut report = [FromZeros::new_zeroed()];
        Window::of(&mut report).write(self.memory().slice(REPORT..Self::LEN).bytes());
        report[0]
    }
}

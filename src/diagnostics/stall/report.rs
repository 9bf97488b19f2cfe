//! Puts what is known of all PEs into a few lines.

use super::snapshot::PeStatus;
use super::status_page::{NO_PEER, WaitRecord};
use crate::diagnostics::pe_sets::{Pes, Run, sorted};
use crate::runtime::TeamKey;
use isomem_core::PeState;
use std::cmp::Reverse;
use std::collections::HashMap;
use std::fmt::Write;

/// How many different waits, kinds of missing PE in each, and steps of a cycle are spelled out.
const WAITS_SHOWN: usize = 4;
const KINDS_SHOWN: usize = 3;
const STEPS_SHOWN: usize = 8;

/// Why there is a report.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) enum Finding {
    /// Somebody asked.
    Status,
    /// A wait is long, and goes on.
    Warning,
    Timeout,
    Deadlock,
}

pub(super) struct StallReport {
    pub(super) text: String,
    /// The first PE that is missing.
    pub(super) culprit: Option<u32>,
}

/// The PEs that are in the same wait.
struct Group {
    /// The longest.
    wait: WaitRecord,
    pes: Vec<u32>,
}

/// Every PE's status, in order.
pub(super) struct JobStatus<'a>(pub(super) &'a [PeStatus]);

impl JobStatus<'_> {
    pub(super) fn report(&self, finding: Finding) -> StallReport {
        let groups = self.groups();
        let (mut text, mut culprit) = (String::new(), None);
        let mut unmentioned: Vec<bool> =
            (0..self.0.len()).map(|pe| self.waits(pe).is_empty()).collect();
        for (index, Group { wait, pes }) in groups.iter().take(WAITS_SHOWN).enumerate() {
            let time = seconds(wait.milliseconds);
            let opening = match (finding, index) {
                (Finding::Deadlock, 0) => "deadlock".to_owned(),
                (Finding::Deadlock, _) => "and".to_owned(),
                (Finding::Status, 0) => format!("waiting for {time}"),
                (_, 0) => format!("stalled for {time}"),
                _ => format!("and for {time}"),
            };
            let _ = writeln!(text, "{opening} in {}\n  waiting: {}", wait.text.get(), Pes(pes));
            let missing: Vec<usize> = self.missing(wait).collect();
            missing.iter().for_each(|&pe| unmentioned[pe] = false);
            culprit = culprit.or(missing.first().map(|&pe| pe as u32));
            self.list(&mut text, "missing", missing);
        }
        if let Some(rest @ [_, ..]) = groups.get(WAITS_SHOWN..) {
            let mut pes = sorted(rest.iter().flat_map(|group| &group.pes).copied().collect());
            pes.dedup();
            let _ = writeln!(text, "and in {} other calls\n  waiting: {}", rest.len(), Pes(&pes));
        }
        if groups.is_empty() {
            text += "no PE has been waiting for long\n";
        }
        self.list(&mut text, "not waiting", (0..self.0.len()).filter(|&pe| unmentioned[pe]));
        if finding == Finding::Deadlock {
            let _ = writeln!(text, "  cycle: {}", self.cycle());
        }
        text.pop();
        StallReport { text, culprit }
    }

    /// Those of a stopped PE do not count: it is the one that is waited for.
    fn waits(&self, pe: usize) -> &[WaitRecord] {
        match &self.0[pe] {
            PeStatus::Seen { is_stopped: false, waits, .. } => waits,
            _ => &[],
        }
    }

    /// Collectives first, since they know whom they wait for, and then by age in seconds.
    fn groups(&self) -> Vec<Group> {
        let (mut groups, mut indices) = (Vec::<Group>::new(), HashMap::new());
        for (pe, &wait) in (0..self.0.len())
            .flat_map(|pe| self.waits(pe).iter().map(move |wait| (pe as u32, wait)))
        {
            let index = *indices.entry((wait.text.get(), wait.team)).or_insert(groups.len());
            if index == groups.len() {
                groups.push(Group { wait, pes: Vec::new() });
            }
            let group = &mut groups[index];
            group.wait.milliseconds = group.wait.milliseconds.max(wait.milliseconds);
            group.pes.extend((group.pes.last() != Some(&pe)).then_some(pe));
        }
        groups.sort_unstable_by_key(|Group { wait, pes }| {
            (Reverse(wait.milliseconds / 1000), wait.team == 0, pes[0], wait.number)
        });
        groups
    }

    fn missing(&self, wait: &WaitRecord) -> impl Iterator<Item = usize> {
        let has_arrived = |pe: usize| match &self.0[pe] {
            PeStatus::Seen { is_stopped: false, waits, last, .. } => {
                waits.iter().any(|own| own.team == wait.team && own.number >= wait.number)
                    || (wait.number != 0
                        && last.is_on(TeamKey(wait.team))
                        && last.number() >= wait.number)
            }
            PeStatus::Remote => true,
            _ => false,
        };
        let members = wait
            .members
            .into_iter()
            .flat_map(|run| Run::pes(run).take_while(|&pe| pe < self.0.len()));
        let peer = Some(wait.peer as usize).filter(|&pe| wait.peer != NO_PEER && pe < self.0.len());
        members.filter(move |&pe| !has_arrived(pe)).chain(peer)
    }

    /// A line for the PEs that have the same position, the fewest first: those are likely the cause.
    fn list(&self, text: &mut String, label: &str, pes: impl IntoIterator<Item = usize>) {
        let mut kinds: HashMap<String, Vec<u32>> = HashMap::new();
        pes.into_iter().for_each(|pe| kinds.entry(self.position(pe)).or_default().push(pe as u32));
        let mut kinds = Vec::from_iter(&kinds);
        kinds.sort_unstable_by_key(|(_, pes)| (pes.len(), pes[0]));
        for (position, pes) in kinds.iter().take(KINDS_SHOWN) {
            let _ = writeln!(text, "  {label}: {}, {position}", Pes(pes));
        }
        let rest =
            sorted(kinds.iter().skip(KINDS_SHOWN).flat_map(|&(_, pes)| pes).copied().collect());
        if !rest.is_empty() {
            let _ = writeln!(text, "  {label}: {}, in other places", Pes(&rest));
        }
    }

    fn position(&self, pe: usize) -> String {
        let (is_stopped, waits, last, call) = match &self.0[pe] {
            PeStatus::Seen { is_stopped, waits, last, call } => (*is_stopped, waits, *last, call),
            PeStatus::Gone(PeState::Left) => return "no longer in the job".into(),
            PeStatus::Gone(_) => return "dead or failed".into(),
            PeStatus::Silent => return "not answering, so stopped or cut off".into(),
            PeStatus::Remote => return "on another machine".into(),
        };
        let (name, site) = call.split_once('\n').unwrap_or(("init", ""));
        let call = match last.number() {
            0 => format!("{name}{site}"),
            number if last.is_on(TeamKey::WORLD) => format!("{name} {number}{site}"),
            number => format!("{name} {number} on a smaller team{site}"),
        };
        match (is_stopped, waits.first()) {
            (true, _) => format!("stopped by a signal or a debugger, last seen in {call}"),
            (false, Some(wait)) => format!("in {}", wait.text.get()),
            (false, None) => format!("outside the library since {call}"),
        }
    }

    /// Follows who waits for whom, until it comes round or reaches a PE that waits for a word.
    fn cycle(&self) -> String {
        let next = |pe: usize| {
            self.waits(pe).iter().find_map(|wait| self.missing(wait).find(|&other| other != pe))
        };
        let Some(start) = (0..self.0.len()).find(|&pe| next(pe).is_some()) else {
            return "every PE waits for a word, and none is left to write one".into();
        };
        let (mut path, mut ending) =
            (vec![start], ", which waits for a word that nobody is left to write");
        while let Some(pe) = next(path[path.len() - 1]) {
            let first_visit = path.iter().position(|&earlier| earlier == pe);
            path.push(pe);
            if let Some(first) = first_visit {
                (path, ending) = (path.split_off(first), "");
                break;
            }
        }
        let (last, steps) = (path[path.len() - 1], &path[1..path.len() - 1]);
        let mut text = format!("PE {} waits for ", path[0]);
        steps.iter().take(STEPS_SHOWN).for_each(|pe| text += &format!("PE {pe}, which waits for "));
        if steps.len() > STEPS_SHOWN {
            text += &format!("{} more in turn, and the last for ", steps.len() - STEPS_SHOWN);
        }
        format!("{text}PE {last}{ending}")
    }
}

fn seconds(milliseconds: u64) -> String {
    match (milliseconds / 1000, milliseconds % 1000 / 100) {
        (0, 0) => format!("{milliseconds} ms"),
        (whole @ 10.., _) | (whole, 0) => format!("{whole} s"),
        (whole, tenths) => format!("{whole}.{tenths} s"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::diagnostics::pe_sets::runs;
    use crate::runtime::{LastCall, Text};
    use zerocopy::FromZeros;

    fn seen(waits: Vec<WaitRecord>, last: u64) -> PeStatus {
        let (last, call) = (LastCall(1 << 8 | last << 24), "barrier\n (a.rs:80)".into());
        PeStatus::Seen { is_stopped: false, waits, last, call }
    }

    fn wait(text: &str, peer: u32) -> WaitRecord {
        WaitRecord { milliseconds: 60_020, peer, text: Text::new(text), ..WaitRecord::new_zeroed() }
    }

    #[test]
    fn a_report_on_4096_pes_is_as_short_as_one_on_4() {
        let mut barrier = WaitRecord {
            team: 1,
            number: 41,
            ..wait("barrier 41 on team world (a.rs:88)", NO_PEER)
        };
        barrier.members[0] = runs(&Vec::from_iter(0..4096)).next().unwrap();
        let status = |pe| match pe {
            2 => seen(vec![], 40),
            // It has arrived, but not waited for long.
            7 => seen(vec![], 41),
            3000.. if pe % 2 == 0 => PeStatus::Silent,
            _ => seen(vec![barrier], 41),
        };
        let report = JobStatus(&Vec::from_iter((0..4096).map(status))).report(Finding::Warning);
        let lines = [
            "stalled for 60 s in barrier 41 on team world (a.rs:88)",
            "  waiting: PEs 0-1, 3-6, 8-2999, 3001-4095 in steps of 2",
            "  missing: PE 2, outside the library since barrier 40 (a.rs:80)",
            "  missing: PEs 3000-4094 in steps of 2, not answering, so stopped or cut off",
            "  not waiting: PE 7, outside the library since barrier 41 (a.rs:80)",
        ];
        assert_eq!((report.text, report.culprit), (lines.join("\n"), Some(2)));
    }

    #[test]
    fn a_cycle_through_4096_different_waits_stays_short() {
        let status = |pe: u32| seen(vec![wait(&format!("lock {pe}"), (pe + 1) % 4096)], 1);
        let report =
            JobStatus(&Vec::from_iter((0..4096).map(status))).report(Finding::Deadlock).text;
        assert_eq!(report.lines().count(), 15, "{report}");
        assert!(report.contains("and in 4092 other calls\n  waiting: PEs 4-4095"), "{report}");
        assert!(
            report.ends_with("PE 8, which waits for 4087 more in turn, and the last for PE 0"),
            "{report}"
        );
    }
}

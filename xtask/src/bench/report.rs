//! Turns the samples into medians, ratios and verdicts.

use std::collections::BTreeMap;

use serde::Serialize;

use super::contenders::{Contender, Role};
use super::targets::{Target, Verdict};

/// Nanoseconds per op in each round, by case and contender.
pub type Samples = BTreeMap<(String, &'static str), Vec<f64>>;

#[derive(Serialize)]
pub struct Report {
    pub rounds: u32,
    pub cases: Vec<Case>,
    /// Why a contender has no figures, or fewer than the others.
    pub missing: BTreeMap<&'static str, String>,
}

#[derive(Serialize)]
pub struct Case {
    pub case: &'static str,
    must_over_peer: f64,
    median_ns: BTreeMap<&'static str, f64>,
    best_peer: Option<&'static str>,
    limit_ns: Option<f64>,
    pub ours: Vec<Comparison>,
    #[serde(skip)]
    guest: Option<(&'static str, f64)>,
}

#[derive(Serialize)]
pub struct Comparison {
    pub api: &'static str,
    ns: f64,
    pub over_peer: Option<f64>,
    of_limit: Option<f64>,
    must: Verdict,
    reaches_aim: bool,
}

impl Case {
    pub fn new(target: &Target, contenders: &[Contender], samples: &Samples) -> Self {
        let median_of =
            |c: &Contender| Some((c.name, median(samples.get(&(target.case.to_owned(), c.name))?)));
        let with = |role| contenders.iter().filter(move |c| c.role == role).filter_map(median_of);
        let best = |role| with(role).min_by(|a, b| a.1.total_cmp(&b.1)).unzip();
        let ((best_peer, peer), (_, limit)) = (best(Role::Peer), best(Role::Limit));
        let compare = |(api, ns): (_, f64)| Comparison {
            api,
            ns,
            over_peer: peer.map(|peer| peer / ns),
            of_limit: limit.map(|limit| ns / limit),
            must: target.judge(ns, peer, limit),
            reaches_aim: target.reaches_aim(ns, peer, limit),
        };
        Self {
            case: target.case,
            must_over_peer: target.must,
            median_ns: contenders.iter().filter_map(median_of).collect(),
            best_peer,
            limit_ns: limit,
            ours: with(Role::Ours).map(compare).collect(),
            guest: with(Role::Guest).next(),
        }
    }

    fn print(&self, ours: Option<&Comparison>) {
        let ratio = |ratio: Option<f64>| ratio.map_or("-".into(), |r| format!("{r:.2}x"));
        let verdict = match ours.map(|ours| ours.must) {
            Some(Verdict::Holds) => "holds",
            Some(Verdict::HoldsNearLimit) => "holds, near limit",
            Some(Verdict::Missed) => "MISSED",
            Some(Verdict::NoPeer) | None => "not judged",
        };
        print_row([
            self.case,
            ours.map_or("-", |ours| ours.api),
            &nanoseconds(ours.map(|ours| ours.ns)),
            &nanoseconds(self.best_peer.map(|peer| self.median_ns[peer])),
            self.best_peer.unwrap_or(""),
            &nanoseconds(self.limit_ns),
            &ratio(ours.and_then(|ours| ours.over_peer)),
            &ratio(ours.and_then(|ours| ours.of_limit)),
            &format!("{}x: {verdict}", self.must_over_peer),
            if ours.is_some_and(|ours| ours.reaches_aim) { "met" } else { "-" },
        ]);
    }
}

impl Report {
    pub fn print(&self) {
        println!("Nanoseconds per op, median of {} rounds.\n", self.rounds);
        print_row([
            "case",
            "API",
            "ours",
            "best peer",
            "",
            "limit",
            "peer/ours",
            "ours/limit",
            "must",
            "aim",
        ]);
        for case in &self.cases {
            case.ours.iter().for_each(|ours| case.print(Some(ours)));
            if case.ours.is_empty() {
                case.print(None);
            }
        }
        for case in &self.cases {
            if let Some((name, ns)) = case.guest {
                println!("{:<16} {name}: {}", case.case, nanoseconds(Some(ns)));
            }
        }
        for (name, why) in &self.missing {
            println!("\nMissing: {name}: {why}");
        }
    }
}

fn print_row([case, api, ours, peer, who, limit, over, of, must, aim]: [&str; 10]) {
    println!(
        "{case:<16} {api:<4} {ours:>9} {peer:>9} {who:<10} {limit:>9} {over:>9} {of:>10}  {must:<24} {aim}"
    );
}

fn nanoseconds(ns: Option<f64>) -> String {
    match ns {
        Some(ns) if ns < 100.0 => format!("{ns:.2}"),
        Some(ns) => format!("{ns:.0}"),
        None => "-".into(),
    }
}

pub fn median(samples: &[f64]) -> f64 {
    let mut sorted = samples.to_vec();
    sorted.sort_by(f64::total_cmp);
    (sorted[(sorted.len() - 1) / 2] + sorted[sorted.len() / 2]) / 2.0
}

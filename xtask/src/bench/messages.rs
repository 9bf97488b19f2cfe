//! `cargo xtask bench --messages`: each case on messages beside its namesake on one-sided ops.

use std::collections::BTreeMap;

use anyhow::Result;

use super::contenders::{Layout, RUST};
use super::launch::Launch;
use super::network::Network;
use super::placement::Placement;
use super::report::median;

const PAIRS: [[&str; 2]; 4] = [
    ["message_histogram", "histogram"],
    ["message_gather", "gather"],
    ["message_pingpong", "pingpong"],
    ["message1m", "put1m"],
];

pub fn run(rounds: u32) -> Result<()> {
    println!("Nanoseconds per op, median of {rounds} rounds.\n");
    let mut placement = Placement::find()?;
    for (title, layout) in [("one machine", Layout::Pair), ("TCP", Layout::Network(Network::Tcp))] {
        let launch = Launch::Cases(layout, PAIRS.concat());
        let mut samples = BTreeMap::<String, Vec<f64>>::new();
        for _ in 0..rounds {
            for (case, ns) in placement.hold(|| launch.measure(&RUST))? {
                samples.entry(case).or_default().push(ns);
            }
        }
        for [case, namesake] in PAIRS {
            let (ns, other) = (median(&samples[case]), median(&samples[namesake]));
            let ratio = ns / other;
            println!(
                "{title:<12} {case:<18} {ns:>9.1}   {namesake:<10} {other:>9.1} {ratio:>6.2}x its time"
            );
        }
    }
    eprintln!("{placement}");
    Ok(())
}

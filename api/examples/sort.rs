//! Sorts random keys across all PEs with a sample sort, and checks the result.
//!
//! ```sh
//! ISOMEM_PES=4 cargo run --release --example sort -- [KEYS]
//! ```

#![forbid(unsafe_code)]

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use isomem::{Max, Sum, World};

fn main() -> Result<()> {
    let world = isomem::init()?;
    let keys = std::env::args().nth(1).unwrap_or("10000000".into());
    let total: usize = keys.trim().parse().with_context(|| format!("KEYS is {keys:?}"))?;

    let mine: Vec<u64> = (world.pe()..total).step_by(world.size()).map(scramble).collect();
    let before = fingerprint(&world, &mine)?;
    let start = Instant::now();
    let sorted = sample_sort(&world, mine)?;
    let [largest] = world.allreduce([sorted.len()], Max)?;
    let seconds = start.elapsed().as_secs_f64();

    ensure!(is_sorted(&world, &sorted)?, "the keys are out of order");
    ensure!(fingerprint(&world, &sorted)? == before, "keys were lost or changed");
    if world.pe() == 0 {
        println!("sorted and checked {total} keys in {seconds:.3} s, at most {largest} on one PE");
    }
    Ok(())
}

/// Returns this PE's part of all keys in order. PE 0 gets the lowest.
fn sample_sort(world: &World, mut keys: Vec<u64>) -> isomem::Result<Vec<u64>> {
    const SAMPLES: usize = 256;
    keys.sort_unstable();

    // All PEs see the same samples, and so pick the same splitters.
    let mine: Vec<u64> = keys.iter().copied().step_by(keys.len() / SAMPLES + 1).collect();
    let (_, mut samples, _) = world.all_gather_varying(mine, Vec::new())?;
    samples.sort_unstable();

    // The keys that go to PEs before `pe`. After the last PE there is no splitter.
    let keys_before = |pe: usize| match samples.get(pe * samples.len() / world.size()) {
        Some(splitter) => keys.partition_point(|key| key < splitter),
        None => keys.len(),
    };
    let counts: Vec<_> =
        (0..world.size()).map(|pe| keys_before(pe + 1) - keys_before(pe)).collect();
    let (_, mut received, _) = world.all_to_all_varying(keys, counts, Vec::new())?;

    // One sorted run came from each PE. The stable sort finds and merges them.
    received.sort();
    Ok(received)
}

/// Whether this PE's keys are in order, and none is below a key of an earlier PE.
fn is_sorted(world: &World, keys: &[u64]) -> isomem::Result<bool> {
    let [highest_before] = world.exclusive_scan([keys.last().copied().unwrap_or(0)], Max)?;
    Ok(keys.is_sorted() && keys.first().is_none_or(|&first| first >= highest_before))
}

/// The number of keys on all PEs, and a checksum that does not depend on their order.
fn fingerprint(world: &World, keys: &[u64]) -> isomem::Result<[u64; 2]> {
    let checksum = keys.iter().map(scramble).fold(0, u64::wrapping_add);
    world.allreduce([keys.len() as u64, checksum], Sum)
}

fn scramble(value: impl std::hash::Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::new().hash_one(value)
}

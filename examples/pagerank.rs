//! Ranks the vertices of a directed graph.
//!
//! ```sh
//! ISOMEM_PES=4 cargo run --release --example pagerank -- [FILE]
//! ```

#![forbid(unsafe_code)]

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::Parser;
use flate2::bufread::MultiGzDecoder;
use isomem::{Max, Sum, World};
use isomem_collections::Map;

const DAMPING: f64 = 0.85;
/// The ranks have settled once they move by less than this in all.
const TOLERANCE: f64 = 1e-10;
const PRINTED: usize = 10;

/// Print the vertices of highest PageRank as VERTEX RANK.
#[derive(Parser)]
#[command(name = "pagerank")]
struct Args {
    /// Lines of FROM TO, as SNAP publishes them, plain or in gzip [default: a generated graph, checked against a serial run]
    file: Option<PathBuf>,
}

#[derive(Default)]
struct Vertex {
    targets: Vec<u64>,
    rank: f64,
    received: f64,
}

fn main() -> Result<()> {
    let Args { file } = Args::parse();
    let world = isomem::init()?;
    let edges = match &file {
        Some(path) => read_share(&world, path).with_context(|| path.display().to_string())?,
        None => generated().skip(world.pe()).step_by(world.size()).collect(),
    };
    let (graph, rounds) = rank(&world, edges)?;

    // The ranks are rounded as they are printed, so that the order of the sums does not decide a tie.
    let mut best = Vec::from_iter(
        graph.local().iter().map(|(&id, it)| [!((it.rank * 1e9).round() as u64), id]),
    );
    best.sort_unstable();
    best.truncate(PRINTED);
    let (_, mut best, _) = world.all_gather_varying(best, Vec::new())?;
    best.sort_unstable();
    for [rank, id] in best.into_iter().take(PRINTED).filter(|_| world.pe() == 0) {
        println!("{id} {:.9}", !rank as f64 / 1e9);
    }

    if file.is_none() {
        let due = rank_serially(rounds);
        let errors = graph.local().iter().map(|(id, vertex)| (vertex.rank - due[id]).abs());
        let (error, vertices) = (world.allreduce(errors.fold(0.0, f64::max), Max)?, graph.len()?);
        ensure!(
            error < 1e-12 && vertices == due.len(),
            "a rank differs from the serial run's by {error}"
        );
        if world.pe() == 0 {
            println!("checked {vertices} vertices after {rounds} rounds");
        }
    }
    Ok(())
}

/// Each PE passes some of the edges. It also returns the number of rounds.
fn rank(world: &World, edges: Vec<(u64, u64)>) -> Result<(Map<u64, Vertex>, usize)> {
    let mut graph = Map::<u64, Vertex>::new(world)?;
    let ends = edges.into_iter().flat_map(|(from, to)| [(from, Some(to)), (to, None)]);
    graph.update(ends, |vertex, to| vertex.targets.extend(to))?;
    let count = graph.len()? as f64;
    ensure!(count > 0.0, "the graph has no edges");
    graph.iter_local_mut().for_each(|(_, vertex)| vertex.rank = 1.0 / count);
    for round in 1.. {
        let vertices = || graph.local().values();
        // A vertex with no edge out gives its rank to all.
        let stranded = world.allreduce(
            vertices().filter(|it| it.targets.is_empty()).map(|it| it.rank).sum::<f64>(),
            Sum,
        )?;
        let shares = vertices()
            .flat_map(|it| it.targets.iter().map(|&to| (to, it.rank / it.targets.len() as f64)));
        graph.update(Vec::from_iter(shares), |vertex, share| vertex.received += share)?;
        let mut change = 0.0;
        for (_, vertex) in graph.iter_local_mut() {
            let rank = (1.0 - DAMPING) / count + DAMPING * (vertex.received + stranded / count);
            change += (rank - vertex.rank).abs();
            (vertex.rank, vertex.received) = (rank, 0.0);
        }
        if world.allreduce(change, Sum)? < TOLERANCE {
            return Ok((graph, round));
        }
    }
    unreachable!("each round shrinks the change by the damping")
}

/// The PEs take turns at the edges. Columns after the second, such as times or signs, play no part.
fn read_share(world: &World, path: &Path) -> Result<Vec<(u64, u64)>> {
    ensure!(path.metadata()?.is_file(), "it is not a regular file, so the PEs cannot share it");
    let mut file = BufReader::new(File::open(path)?);
    let is_gzip = file.fill_buf()?.starts_with(&[0x1f, 0x8b]);
    let text: Box<dyn Read> =
        if is_gzip { Box::new(MultiGzDecoder::new(file)) } else { Box::new(file) };
    let mut edges = Vec::new();
    for (index, line) in BufReader::new(text).lines().enumerate() {
        let line = line.context("it is not UTF-8 text, plain or in gzip")?;
        let line = line.trim_start_matches('\u{feff}').trim();
        ensure!(!line.contains('\r'), "its lines end in a bare carriage return");
        if index % world.size() == world.pe() && !line.is_empty() && !line.starts_with('#') {
            let mut ids = line.split([' ', '\t', ',']).filter(|it| !it.is_empty()).map(str::parse);
            let edge = ids.next().and_then(Result::ok).zip(ids.next().and_then(Result::ok));
            edges.push(edge.with_context(|| {
                format!("line {} is {line:?}, and not two vertex numbers", index + 1)
            })?);
        }
    }
    Ok(edges)
}

/// Low numbers draw most of the edges, and every seventh vertex has none going out.
fn generated() -> impl Iterator<Item = (u64, u64)> {
    const VERTICES: u64 = 5000;
    let target = |from: u64, nth: u64| {
        ((from * 8 + nth).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) % VERTICES
    };
    (0..VERTICES).flat_map(move |from| {
        (0..from % 7).map(move |nth| (from, target(from, nth).pow(2) / VERTICES))
    })
}

fn rank_serially(rounds: usize) -> BTreeMap<u64, f64> {
    let mut degrees = BTreeMap::from_iter(generated().map(|(_, to)| (to, 0.0)));
    generated().for_each(|(from, _)| *degrees.entry(from).or_default() += 1.0);
    let count = degrees.len() as f64;
    let all = |rank: f64| BTreeMap::from_iter(degrees.keys().map(|&id| (id, rank)));
    (0..rounds).fold(all(1.0 / count), |ranks, _| {
        let stranded: f64 =
            ranks.iter().filter(|(id, _)| degrees[id] == 0.0).map(|(_, rank)| rank).sum();
        let mut next = all((1.0 - DAMPING + DAMPING * stranded) / count);
        generated().for_each(|(from, to)| {
            *next.entry(to).or_default() += DAMPING * ranks[&from] / degrees[&from]
        });
        next
    })
}

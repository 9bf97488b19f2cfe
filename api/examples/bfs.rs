//! Searches a random graph breadth first, and checks every distance against a serial search.
//!
//! ```sh
//! ISOMEM_PES=4 cargo run --release --example bfs -- [VERTICES]
//! ```

#![forbid(unsafe_code)]

use std::collections::VecDeque;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::num::NonZero;

use anyhow::{Context, Result, ensure};
use isomem::{Local, Max, Sum, World};

fn main() -> Result<()> {
    let world = isomem::init()?;
    let size = std::env::args().nth(1).unwrap_or("1000000".into());
    let vertices = size.trim().parse().with_context(|| format!("VERTICES is {size:?}"))?;
    let graph = Graph { vertices: NonZero::get(vertices) };

    let levels = search(&world, &graph)?;

    let due = search_serially(&graph).into_iter().skip(world.pe()).step_by(world.size());
    let wrong = due.zip(levels.iter()).filter(|(due, found)| due != *found).count();
    let reached = levels.iter().filter(|&&level| level != UNSEEN).count();
    let [wrong, reached] = world.allreduce([wrong, reached], Sum)?;
    let [deepest] = world.allreduce([levels.iter().copied().fold(0, u32::max)], Max)?;
    ensure!(wrong == 0, "{wrong} vertices are on the wrong level");
    if world.pe() == 0 {
        println!("reached and checked {reached} of {vertices} vertices, on {deepest} levels");
    }
    Ok(())
}

/// Vertex 0 is on level 1.
const UNSEEN: u32 = 0;

/// Returns the levels of this PE's vertices, which are dealt to the PEs in turn.
fn search(world: &World, graph: &Graph) -> isomem::Result<Local<u32>> {
    let home = |vertex: usize| (vertex % world.size(), vertex / world.size());
    let levels = world.alloc::<u32>(graph.vertices.div_ceil(world.size()))?;
    // A vertex joins its owner's queue once, so the queue never wraps.
    let queue = world.alloc::<usize>(levels.len())?;
    let tail = world.alloc::<usize>(1)?;
    let mut head = 0;

    let mut candidates = vec![0];
    for level in 1.. {
        // Of all PEs that reach a vertex, one finds it unseen.
        let homes: Vec<_> = candidates.iter().copied().map(home).collect();
        let mut before = levels.at_each(&homes).compare_exchange(UNSEEN, level).wait()?.into_iter();
        candidates.retain(|_| before.next() == Some(UNSEEN));

        // That one takes a slot of the owner's queue, and fills it.
        let tails: Vec<_> = candidates.iter().map(|&vertex| (home(vertex).0, 0)).collect();
        let tickets = tail.at_each(&tails).fetch_add(1).wait()?;
        let slots: Vec<_> = tails.iter().map(|&(pe, _)| pe).zip(tickets).collect();
        queue.at_each(&slots).put(&candidates)?;
        world.barrier()?;

        let end = tail.mine().at(0).load().wait()?;
        let frontier = queue.mine().slice(head..end).get().wait()?;
        head = end;
        // This also keeps the next level out of the queues until all have been read.
        if world.allreduce([frontier.len()], Sum)? == [0] {
            break;
        }
        candidates = frontier.into_iter().flat_map(|vertex| graph.successors(vertex)).collect();
    }
    world.unshare(levels)
}

fn search_serially(graph: &Graph) -> Vec<u32> {
    let mut levels = vec![UNSEEN; graph.vertices];
    let mut queue = VecDeque::from([(0, 1)]);
    while let Some((vertex, level)) = queue.pop_front() {
        if levels[vertex] == UNSEEN {
            levels[vertex] = level;
            queue.extend(graph.successors(vertex).map(|next| (next, level + 1)));
        }
    }
    levels
}

/// A directed graph with three random edges from each vertex.
struct Graph {
    vertices: usize,
}

impl Graph {
    fn successors(&self, vertex: usize) -> [usize; 3] {
        let hasher = BuildHasherDefault::<DefaultHasher>::new();
        [0, 1, 2].map(|edge| hasher.hash_one((vertex, edge)) as usize % self.vertices)
    }
}

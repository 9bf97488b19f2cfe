//! A random program. Every PE draws the same steps, and takes part in those of its teams.

use crate::{messages, traffic};
use fastrand::Rng;
use isomem::{Compare, Result, Shared, Signal, Team, World};
use isomem_reference::Kind;
use isomem_tests::{Trial, Way};
use std::thread;

const MOST_TEAMS: usize = 5;
const MOST_REGIONS: usize = 6;

/// A region whose words all follow from its stamp, between steps.
struct Kept {
    team: Team,
    region: Shared<u64>,
    stamp: u64,
}

impl Kept {
    fn new(team: &Team, len: usize, stamp: u64) -> Result<Self> {
        let mut fresh = team.unshare(team.alloc::<u64>(len)?)?;
        assert!(fresh.iter().all(|&word| word == 0), "a new region is not zero");
        fresh.iter_mut().zip(0..).for_each(|(word, index)| *word = stamp ^ index);
        Ok(Self { team: team.clone(), region: team.share(fresh)?, stamp })
    }

    fn check(&self, pe: usize) -> Result<()> {
        let words = self.region.on(pe % self.team.size()).get().wait()?;
        assert!(
            words.into_iter().zip(0..).all(|(word, index)| word == self.stamp ^ index),
            "a kept region has changed"
        );
        Ok(())
    }
}

/// A length on one side or the other of any threshold.
pub fn length(random: &mut Rng, longest: usize) -> usize {
    let scale = random.u32(..=longest.ilog2());
    random.usize(..=1 << scale)
}

pub fn run(world: &World, seed: u64, steps: u64) -> Result<()> {
    let mut plan = Rng::with_seed(seed);
    // A PE has `None` for what it is no member of.
    let mut teams: [Option<Team>; MOST_TEAMS] = std::array::from_fn(|_| Some(Team::clone(world)));
    let mut kept: [Option<Kept>; MOST_REGIONS] = Default::default();
    for _ in 0..steps {
        let (kind, random) = (plan.u8(..12), &mut plan.fork());
        let (slot, place) = (random.usize(1..MOST_TEAMS), random.usize(..MOST_REGIONS));
        match (kind, teams[random.usize(..MOST_TEAMS)].clone()) {
            (0, _) => teams[slot] = split(world, random)?,
            (1, _) => side_by_side(world, random)?,
            (2, team) => {
                kept[place].iter().try_for_each(|old| old.check(world.pe() + 1))?;
                let (len, stamp, frees) = (length(random, 1 << 18), random.u64(..), random.bool());
                if let Some(Kept { team, region, .. }) = kept[place].take().filter(|_| frees) {
                    team.free(region)?;
                }
                kept[place] = team.map(|team| Kept::new(&team, len, stamp)).transpose()?;
            }
            (_, None) => {}
            (3, Some(team)) => signals(&team, random)?,
            (4..=6, Some(team)) => collectives(&team, random)?,
            (7..=8, Some(team)) => messages::run(&team, random)?,
            (_, Some(team)) => traffic::run(&team, random)?,
        }
    }
    kept.iter().flatten().try_for_each(|kept| kept.check(kept.team.pe()))
}

fn split(world: &World, random: &mut Rng) -> Result<Option<Team>> {
    let (start, size) = (random.usize(..world.size()), world.size());
    let choices: Vec<(Option<u64>, i64)> =
        (0..size).map(|_| (random.u64(..3).checked_sub(1), random.i64(..))).collect();
    match random.u8(..4) {
        0 => world.split_strided(start, -1, random.usize(1..=start + 1)),
        1 => world.split(choices[world.pe()].0, choices[world.pe()].1),
        2 => world
            .split_2d(start + 1)
            .map(|(row, column)| Some(if random.bool() { row } else { column })),
        _ => (world.pe() >= start).then(|| world.subset(start, 1, size - start)).transpose(),
    }
}

fn collectives(team: &Team, random: &mut Rng) -> Result<()> {
    let longest = length(random, 1 << 16);
    let trial = Trial::new(team, longest)?;
    for _ in 0..random.u8(1..8) {
        let way = [Way::Slices, Way::Handle, Way::Regions, Way::OneRegion][random.usize(..4)];
        let (kind, len) = (Kind::ALL[random.usize(..Kind::ALL.len())], longest >> random.u8(..8));
        if random.u8(..4) == 0 {
            team.nonblocking().barrier().detach();
        }
        trial.run(kind, len, random.usize(..1000), way)?;
    }
    Ok(())
}

/// Two threads of each PE work on two teams.
fn side_by_side(world: &World, random: &mut Rng) -> Result<()> {
    let (rows, columns) = world.split_2d(random.usize(1..=world.size()))?;
    let mut theirs = random.fork();
    thread::scope(|scope| {
        let other = scope.spawn(|| collectives(&columns, &mut theirs));
        let own = if random.bool() { collectives(&rows, random) } else { signals(&rows, random) };
        own.and(other.join().expect("the thread does not panic"))
    })
}

/// In each round every member sends a block with a signal, and answers the one that it gets.
fn signals(team: &Team, random: &mut Rng) -> Result<()> {
    let (len, me, size) = (length(random, 1 << 16), team.pe(), team.size());
    let (inbox, words) = (team.alloc::<u64>(len)?, team.alloc::<u64>(2)?);
    let distance = random.usize(..size);
    let (to, from) = ((me + distance) % size, (me + size - distance) % size);
    for round in 1..=random.u64(1..6) {
        let (len, stamp) = (random.usize(..=len), random.u64(..));
        let signal = if random.bool() { Signal::Add(1) } else { Signal::Set(round) };
        inbox.on(to).put_signal(vec![stamp ^ me as u64; len], words.at(to, 0), signal)?;
        words.mine().at(0).until(Compare::Eq, round).wait()?;
        assert!(
            inbox.mine().slice(..len).get().wait()? == vec![stamp ^ from as u64; len],
            "a signal came before its data"
        );
        words.at(from, 1).add(1)?;
        words.mine().at(1).until(Compare::Eq, round).wait()?;
    }
    Ok(())
}

//! The survivors' agreement in the simulator, with deaths at every step.

use isomem::protocol::{Engine, Layout, Survivors};
use isomem_core::{Membership, PeState};
use isomem_simulator::{Job, Member, Model, Nanoseconds, Outcome};
use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::future::poll_fn;
use std::task::Poll;

const TEAM: u64 = 1;
/// A member that has decided goes on polling for this long, as it would in its later waits.
const LATER: Nanoseconds = 1 << 40;

/// The survivors and their merged vote.
type Decided = (Vec<u32>, [u64; 5]);

struct Run<'a> {
    job: &'a Job,
    agreements: usize,
    /// When each victim dies.
    deaths: BTreeMap<usize, Nanoseconds>,
    /// Whether a member leaves the job as soon as it has decided.
    leaves: bool,
}

impl Run<'_> {
    /// Checks that all who decide, victims included, decide the same, and that all survivors do. The time is that of the last decision.
    fn check(&self) -> Outcome<()> {
        let (pes, decided, last) =
            (self.job.machines.len(), RefCell::new(Vec::new()), Cell::new(0));
        let members = Vec::from_iter(0..pes as u32);
        let outcome = self.job.run(async |member| {
            let death = self.deaths.get(&member.pe()).copied();
            let mut engine = Engine::new(Layout::with_sizes(pes, 512, 1 << 10, 512), member.pe());
            let mut count = 0;
            let life = async |member: &mut Member<'_>| {
                while count < self.agreements {
                    let decision = agree(member, &mut engine, &members, count).await;
                    if decided.borrow().len() == count {
                        decided.borrow_mut().push(decision.clone());
                    }
                    assert_eq!(
                        decision,
                        decided.borrow()[count],
                        "with deaths at {:?}",
                        self.deaths
                    );
                    last.set(last.get().max(member.now()));
                    count += 1;
                }
                poll_fn(|_| {
                    engine.poll(member.transport());
                    if self.leaves && !engine.is_busy() { Poll::Ready(()) } else { Poll::Pending }
                })
                .await;
                member.exit(PeState::Left).await;
            };
            if member.within(death.unwrap_or(LATER), life).await.is_none() && death.is_some() {
                member.die::<()>().await;
            }
            assert_eq!(
                count,
                self.agreements,
                "PE {} has not decided, with deaths at {:?}",
                member.pe(),
                self.deaths
            );
        });
        for (number, (survivors, vote)) in decided.take().into_iter().enumerate() {
            assert!(
                (0..pes)
                    .all(|pe| self.deaths.contains_key(&pe) || survivors.contains(&(pe as u32)))
            );
            let merged = survivors
                .iter()
                .map(|&pe| vote_of(pe as usize, number))
                .reduce(|a, b| std::array::from_fn(|word| a[word].max(b[word])));
            assert_eq!(Some(vote), merged);
        }
        Outcome { time: last.get(), ..outcome }
    }
}

fn vote_of(pe: usize, number: usize) -> [u64; 5] {
    std::array::from_fn(|word| ((pe + word + number) as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15))
}

async fn agree(
    member: &Member<'_>,
    engine: &mut Engine,
    members: &[u32],
    number: usize,
) -> Decided {
    let (transport, mut view) = (member.transport(), None);
    poll_fn(|_| {
        view.take_if(|(departures, _)| *departures != transport.departures());
        let (_, view) = view.get_or_insert_with(|| {
            (transport.departures(), Survivors::of(transport, members).unwrap())
        });
        let decision = engine.agree(transport, TEAM, Some((view, vote_of(member.pe(), number))));
        decision.map_or(Poll::Pending, |it| Poll::Ready((it.survivors.pes.to_vec(), it.vote)))
    })
    .await
}

fn undisturbed(job: &Job, agreements: usize) -> Outcome<()> {
    Run { job, agreements, deaths: BTreeMap::new(), leaves: false }.check()
}

#[test]
fn it_takes_a_logarithmic_number_of_rounds_and_a_constant_one_of_messages() {
    for pes in [1, 2, 5, 16, 100, 1024] {
        let Outcome { time, messages, .. } = undisturbed(&Job::new(pes, 4, Model::ROUNDS), 1);
        let depth = (3 * pes).ilog(4) as u64;
        assert!(
            time <= 4 * depth && messages <= 32,
            "{pes} PEs take {time} rounds and {messages} messages"
        );
    }
}

/// Each round takes one unit of time, so these are all the steps.
#[test]
fn any_member_or_any_two_may_die_at_any_step() {
    for pes in [2, 3, 7] {
        let job = &Job::new(pes, 4, Model::ROUNDS);
        let steps = undisturbed(job, 2).time + 1;
        let deaths = || (0..pes).flat_map(|pe| (0..=steps).map(move |time| (pe, time)));
        for (first, second) in
            deaths().flat_map(|first| deaths().map(move |second| (first, second)))
        {
            // The second may also come in the rounds that the first sets off.
            if first == second || first.0 < second.0 {
                let second = (second.0, second.1 + if first == second { 0 } else { first.1 / 2 });
                Run {
                    job,
                    agreements: 2,
                    deaths: [first, second].into(),
                    leaves: (first.1 + second.1) % 2 == 0,
                }
                .check();
            }
        }
    }
}

#[test]
fn many_may_die_on_a_network_that_reorders_and_loses_their_last_messages() {
    for (seed, pes) in (0..1500).zip([2, 4, 6, 9, 23].into_iter().cycle()) {
        let mut job = Job::new(pes, 4, Model::HOSTILE);
        job.seed += seed;
        let (mut random, span) = (fastrand::Rng::with_seed(job.seed), undisturbed(&job, 3).time);
        // The first members are the roots, one after another.
        let death =
            |nth| (if random.bool() { nth } else { random.usize(..pes) }, random.u64(..=span));
        let deaths = (0..1 + seed as usize / 5 % (pes - 1).min(5)).map(death).collect();
        Run { job: &job, agreements: 3, deaths, leaves: seed % 2 == 0 }.check();
    }
}

#[test]
fn two_of_1024_members_die_in_each_phase() {
    let job = &Job::new(1024, 24, Model::HOSTILE);
    let span = undisturbed(job, 1).time;
    for (eighths, other) in (1..8).zip([1, 1023, 5, 300].into_iter().cycle()) {
        let deaths = [(0, span * eighths / 8), (other, span * (eighths + 1) / 8)].into();
        Run { job, agreements: 1, deaths, leaves: false }.check();
    }
}

//! Mismatches, deaths and abandoned collectives reach every PE.

use crate::LARGE;
use crate::shortcut::with_shortcut;
use isomem_core::collective::{Call, Name};
use isomem_core::{Error, ErrorKind, PeState};
use isomem_reference::{Case, Kind};
use isomem_simulator::{Buffers, Job, Member, Model, Nanoseconds};

const TIMEOUT: Error = Error::new(ErrorKind::Timeout, "timed out");

/// Small teams in each topology, and with the shortcut.
fn small_jobs() -> impl Iterator<Item = Job> {
    let algorithms = ["flat", "doubling", "tree", "two-level", "recursive,clustered,short-passes"];
    let job = |size, names| Job::new(size, 3, Model::HOSTILE).forcing(names);
    [2, 7, 13]
        .into_iter()
        .flat_map(move |size| algorithms.map(|names| job(size, names)))
        .chain([2, 5].map(with_shortcut))
}

fn all_jobs() -> impl Iterator<Item = Job> {
    small_jobs().chain(LARGE.map(|size| Job::new(size, 24, Model::HOSTILE)))
}

fn allreduce(job: &Job, len: usize) -> Case {
    Case { kind: Kind::Allreduce, size: job.machines.len(), len, salt: 1 }
}

#[test]
fn one_differing_call_is_an_error_on_every_pe_that_shows_both() {
    for job in all_jobs() {
        let (usual, size) = (allreduce(&job, 3), job.machines.len());
        let broadcast = Case { kind: Kind::Broadcast, ..usual };
        let differences = [
            (0, usual, broadcast, ["allreduce(length 3", "broadcast(length 3"]),
            (size / 2, usual, Case { len: 500, ..usual }, ["length 3,", "length 500,"]),
            (size - 1, broadcast, Case { salt: 0, ..broadcast }, ["root 1,", "root 0,"]),
        ];
        job.run(async |member| {
            for (odd_one, common, odd, texts) in differences {
                let case = if member.pe() == odd_one { odd } else { common };
                let error = member.check(case, Buffers::PLAIN).await.unwrap_err();
                assert_eq!(error.kind(), ErrorKind::Mismatch);
                assert!(member.pe() == odd_one || error.pe() == Some(odd_one), "{error}");
                let team = member.team();
                let explanation = team.explanation().unwrap();
                assert!(texts.iter().all(|text| explanation.contains(text)), "{explanation}");
            }
            member.check(usual, Buffers::PLAIN).await.expect("the team goes on");
        });
    }
}

#[test]
fn every_pe_hears_of_one_refusal() {
    for job in all_jobs() {
        let (case, refuser) = (allreduce(&job, 500), job.machines.len() * 2 / 3);
        job.run(async |member| {
            let error = if member.pe() == refuser {
                let call = Call::new(Name::new("allreduce"));
                member.team().refuse(&call, ErrorKind::OutOfMemory, &"there is no room").await
            } else {
                member.check(case, Buffers::PLAIN).await.unwrap_err()
            };
            assert_eq!((error.kind(), error.pe()), (ErrorKind::OutOfMemory, Some(refuser)));
            assert!(member.team().explanation().unwrap().contains("there is no room"));
            member.team().sync().await.expect("the team goes on");
        });
    }
}

/// What the victim does.
#[derive(Clone, Copy, Debug)]
enum Mishap {
    Dies,
    GivesUp,
    /// It gives up, and then exits with an error.
    GivesUpAndFails,
    /// It exits between two collectives.
    Exits(PeState),
}

/// Repeats `case` until it fails, and then abandons the team, as a driver must.
async fn repeat(member: &mut Member<'_>, case: Case) -> Error {
    loop {
        if let Err(error) = member.check(case, Buffers::PLAIN).await {
            member.team().abandon(error).await;
            return error;
        }
    }
}

async fn suffer(member: &mut Member<'_>, case: Case, mishap: Mishap, latest: Nanoseconds) {
    if let Mishap::Exits(state) = mishap {
        member.check(case, Buffers::PLAIN).await.unwrap();
        return member.exit(state).await;
    }
    let early = member.within(member.random(latest), async |member| repeat(member, case).await);
    assert_eq!(early.await, None, "nothing fails before the mishap");
    if let Mishap::Dies = mishap {
        member.die::<()>().await;
    }
    member.team().abandon(TIMEOUT).await;
    assert_eq!(member.team().sync().await.unwrap_err().kind(), ErrorKind::Poisoned);
    if let Mishap::GivesUpAndFails = mishap {
        member.exit(PeState::Failed(1)).await;
    }
}

/// With `cascade`, each survivor exits with an error in its turn, which must not hide the first cause.
fn survivors_name(job: &Job, case: Case, victim: usize, mishap: Mishap, cascade: bool) {
    let kinds: &[ErrorKind] = match mishap {
        Mishap::GivesUp => &[ErrorKind::Poisoned],
        Mishap::GivesUpAndFails => &[ErrorKind::Poisoned, ErrorKind::PeerFailed],
        Mishap::Exits(PeState::Left | PeState::Leaving) => &[ErrorKind::PeerLeft],
        Mishap::Dies | Mishap::Exits(_) => &[ErrorKind::PeerFailed],
    };
    job.run(async |member| {
        if member.pe() == victim {
            return suffer(member, case, mishap, 30 * job.model.jitter).await;
        }
        let error = repeat(member, case).await;
        let later = member.team().sync().await.unwrap_err();
        for error in [error, later] {
            let is_right = error.pe() == Some(victim) && kinds.contains(&error.kind());
            assert!(
                is_right,
                "PE {victim} {mishap:?} in {case:?}, but PE {} says: {error}",
                member.pe()
            );
        }
        if cascade {
            member.exit(PeState::Failed(1)).await;
        }
    });
}

const MISHAPS: [Mishap; 6] = [
    Mishap::Dies,
    Mishap::GivesUp,
    Mishap::GivesUpAndFails,
    Mishap::Exits(PeState::Leaving),
    Mishap::Exits(PeState::Left),
    Mishap::Exits(PeState::Failed(3)),
];

fn on_small_teams(mishaps: &[Mishap], cascade: bool) {
    for job in small_jobs() {
        let size = job.machines.len();
        let cases = Kind::ALL.into_iter().flat_map(|kind| [(kind, 1), (kind, 300)]);
        for (salt, (kind, len)) in cases.enumerate() {
            for (index, &mishap) in mishaps.iter().enumerate() {
                let case = Case { kind, size, len, salt };
                survivors_name(&job, case, (salt / 2 + index) % size, mishap, cascade);
            }
        }
    }
}

#[test]
fn a_mishap_in_any_collective_ends_every_wait_and_names_the_pe() {
    on_small_teams(&MISHAPS, false);
}

/// Of several exits between collectives, a PE can only name the first that it hears of.
#[test]
fn survivors_that_exit_do_not_take_the_blame() {
    on_small_teams(&[Mishap::Dies, Mishap::GivesUp, Mishap::GivesUpAndFails], true);
}

#[test]
fn a_mishap_ends_every_wait_on_large_teams() {
    for size in LARGE {
        let job = Job::new(size, 24, Model::HOSTILE);
        for (index, mishap) in MISHAPS.into_iter().enumerate() {
            survivors_name(&job, allreduce(&job, 200), index * (size - 1) / 5, mishap, false);
        }
    }
}

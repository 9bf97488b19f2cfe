//! Every survivor names the PE that has gone, and only that.

use crate::job::{DEADLINE, Pe, USER, add, each, eventually, job, job_with, options};
use isomem_core::{ContextId, ErrorKind, Membership, PeState};
use std::sync::atomic::Ordering::SeqCst;
use std::thread::sleep;
use std::time::Duration;

/// Long enough for a live PE on a busy machine.
const TIMEOUT: Duration = Duration::from_secs(3);

fn impatient_job<const N: usize>(timeout: Duration) -> [Pe; N] {
    let mut options = options();
    options.peer_timeout = timeout;
    job_with(options)
}

fn is_over_tcp() -> bool {
    options().provider.is_none_or(|name| name.starts_with("tcp") || name.starts_with("net"))
}

#[test]
fn a_closed_connection_is_noticed_by_all() {
    // Over TCP the timeout plays no part. With six PEs, PE 3 is no neighbour of PE 0.
    let [victim, survivors @ ..] =
        impatient_job::<6>(if is_over_tcp() { 10 * DEADLINE } else { TIMEOUT });
    drop(victim);
    for survivor in &survivors {
        assert_eq!(survivor.await_alarm(), (0, PeState::Dead));
        assert_eq!(survivor.send(USER, 0, &add(0, 1)), Err(PeState::Dead.error(0)));
    }
    survivors[0].send(USER, 2, &add(0, 1)).unwrap();
    survivors[0].quiet(USER).unwrap();
    assert_eq!(survivors[1].word(0), 1);
}

#[test]
fn an_op_on_a_pe_that_followed_a_death_names_the_dead_one() {
    let [victim, follower, origin] = impatient_job(TIMEOUT);
    drop(victim);
    follower.await_alarm();
    follower.announce(PeState::Failed(1));
    eventually(|| !origin.state(1).is_present());
    assert_eq!(origin.get(1, 0, 8), Err(PeState::Dead.error(0)));
}

#[test]
fn ops_to_a_silent_pe_fail_and_let_go_of_their_buffers() {
    let [origin, target] = impatient_job(TIMEOUT);
    origin.get(1, 0, 1 << 20).unwrap();
    let _frozen = target.host.freezer.lock();
    // The target serves at most one more op, and then its thread stops.
    origin.send(USER, 1, &add(0, 1)).unwrap();
    eventually(|| target.host.waking.load(SeqCst) > 0);

    origin.send(ContextId(2), 1, &add(0, 1)).unwrap();
    let outcomes = each(&[8, 1 << 20], |&len| origin.get(1, 0, len).map(drop));
    // `shm` reads the target's memory without its help.
    let reads_alone = origin.chosen().provider == "shm";
    for outcome in outcomes
        .into_iter()
        .take(if reads_alone { 1 } else { 2 })
        .chain([origin.quiet(ContextId(2))])
    {
        let error = outcome.unwrap_err();
        assert_eq!((error.kind(), error.pe()), (ErrorKind::PeerFailed, Some(1)));
    }
    assert_eq!(origin.alarm(), Some((1, PeState::Dead)));
}

#[test]
fn a_pe_that_computes_is_not_dead() {
    let pes = impatient_job::<2>(TIMEOUT);
    sleep(TIMEOUT + Duration::from_secs(1));
    pes[0].get(1, 0, 8).unwrap();
    assert_eq!(pes.each_ref().map(|pe| pe.alarm()), [None; 2]);
}

#[test]
fn leaving_is_seen_after_the_ops_before_it_and_raises_no_alarm() {
    let [leaver, others @ ..] = job::<6>();
    for other in 1..6 {
        leaver.send(ContextId::LIBRARY, other, &add(0, 1)).unwrap();
    }
    leaver.announce(PeState::Leaving);
    each(&others, |other| {
        eventually(|| other.state(0) == PeState::Leaving);
        assert_eq!(other.word(0), 1);
        other.get(0, 0, 8).unwrap();
    });
    leaver.announce(PeState::Left);
    drop(leaver);
    for other in &others {
        eventually(|| other.state(0) == PeState::Left);
        assert_eq!(other.get(0, 0, 8).unwrap_err().kind(), ErrorKind::PeerLeft);
        assert_eq!(other.alarm(), None);
    }
}

#[test]
fn ending_the_job_outranks_a_failure() {
    let [failing, ending, bystander] = job();
    failing.announce(PeState::Failed(3));
    assert_eq!(bystander.await_alarm(), (0, PeState::Failed(3)));
    ending.announce(PeState::EndedJob(-7));
    eventually(|| bystander.alarm() == Some((1, PeState::EndedJob(-7))));
}

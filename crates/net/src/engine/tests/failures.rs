//! Every survivor names the PE that has gone, and only that. With six PEs, PE 3 is no neighbour of PE 0.

use super::*;
use crate::engine::neighbours;
use crate::heartbeat::Heartbeat;
use isomem_core::Isolation;

fn has_alarm(job: &Job, pes: impl IntoIterator<Item = usize>, alarm: (usize, PeState)) -> bool {
    pes.into_iter().all(|pe| job.alarms()[pe] == Some(alarm))
}

#[test]
fn neighbours_are_mutual_and_few() {
    for pes in [1, 2, 3, 8, 13, 10_000] {
        for pe in [0, pes / 2, pes - 1] {
            let near = neighbours(pe, pes);
            assert!(near.iter().all(|&other| other != pe && neighbours(other, pes).contains(&pe)));
            assert!(near.len() <= 28 && (pes == 1 || near.contains(&((pe + 1) % pes))));
        }
    }
}

#[test]
fn a_kill_is_known_to_all_at_once_and_the_survivors_go_on() {
    on_each(6, |job| {
        job.engines[0] = None;
        assert!(job.until(|job| has_alarm(job, 1..6, (0, PeState::Dead))) < 20 * MAX_DELAY);
        assert_eq!(job.inject((3, 0), &add(0)), Err(PeState::Dead.error(0)));
        job.inject((3, 1), &add(0)).and_then(|()| job.quiet(3, USER)).unwrap();
        assert_eq!(job.word(1, 0), 1);
    });
}

#[test]
fn a_broken_connection_fails_what_was_on_it() {
    on_each(2, |job| {
        job.inject((0, 1), &add(0)).unwrap();
        job.switch.break_connection(0, 1);
        let start = job.now;
        assert_eq!(job.quiet(0, USER), Err(PeState::Dead.error(1)));
        assert!(job.now - start < TICK);
    });
}

#[test]
fn a_silent_pe_is_dead_after_the_timeout_and_stays_so() {
    on_each(6, |job| {
        job.stopped = vec![0];
        let waited = job.until(|job| has_alarm(job, 1..6, (0, PeState::Dead)));
        assert!(waited.abs_diff(TIMEOUT) <= 2 * TICK, "{waited:?}");
        job.stopped.clear();
        job.inject((0, 1), &add(0)).unwrap();
        job.idle_for(TIMEOUT / 2);
        assert_eq!((job.states[1].get(0), job.word(1, 0)), (PeState::Dead, 0));
    });
}

/// Whether PE 0 counts the end of PE 2, `delay` after those that were stopped have woken, as proved.
fn takes_for_proof(job: &mut Job, stopped: &[usize], delay: Duration) -> bool {
    job.stopped = stopped.to_vec();
    job.idle_for(2 * TIMEOUT);
    job.stopped.clear();
    job.idle_for(delay);
    job.engines[2] = None;
    job.engine(0).note_ended(2);
    job.idle_for(TICK);
    job.engine(0).isolate(2) == Isolation::Ended
}

#[test]
fn a_pe_that_the_job_has_outlived_gains_no_majority_by_a_later_death() {
    for delay in (0..7).map(Duration::from_secs) {
        on_each(3, |job| assert!(!takes_for_proof(job, &[0], delay), "{delay:?}"));
    }
    on_each(3, |job| assert!(takes_for_proof(job, &[], TIMEOUT)));
    on_each(3, |job| assert!(takes_for_proof(job, &[0, 1, 2], 2 * TIMEOUT)));
}

#[test]
fn an_endpoint_that_keeps_a_transfer_is_closed() {
    for keeps in [false, true] {
        on_each(3, |job| {
            job.get((0, 1), 0, 1 << 20).unwrap();
            keeps.then(|| job.switch.keep_transfers(0));
            job.switch.cut(0, 1);
            job.stopped = vec![1];
            assert_eq!(job.get((0, 1), 0, 1 << 20), Err(PeState::Dead.error(1)));
            assert_eq!(job.get((0, 2), 0, 8).is_err(), keeps);
        });
    }
}

#[test]
fn packets_after_a_lost_one_do_not_keep_a_peer_alive() {
    on_each(2, |job| {
        job.inject((0, 1), &add(0)).unwrap();
        job.switch.cut(0, 1);
        job.switch.reconnect(0, 1);
        job.admit((0, 1), ContextId::LIBRARY, &add(0), None).unwrap();
        let waited = job.until(|job| has_alarm(job, [1], (0, PeState::Dead)));
        let is_ordered =
            job.engine(0).resources.properties.capabilities.contains(Capabilities::ORDERED);
        assert_eq!((waited < TICK, job.word(1, 0)), (is_ordered, 0));
    });
}

#[test]
fn an_idle_job_lives_and_so_does_one_that_is_stopped_as_a_whole() {
    on_each(3, |job| {
        job.idle_for(2 * TIMEOUT);
        job.step(100 * TIMEOUT);
        job.idle_for(TIMEOUT);
        assert_eq!(job.alarms(), [None; 3]);
    });
}

#[test]
fn a_short_timeout_does_not_hurry_the_start() {
    let (switch, states) = (Switch::new(2, NIC, 0), Arc::new(PeStates::new(2)));
    let mut engine = Engine::new(switch.endpoint(0), states.clone(), &member(0, 2));
    engine.watch_neighbours();
    let ticks = (0..1000).position(|_| {
        engine.poll(switch.advance(TICK), Duration::ZERO);
        states.alarm.get().is_some()
    });
    assert_eq!(ticks, Some(200));
}

#[test]
fn leaving_is_seen_after_the_ops_before_it_and_raises_no_alarm() {
    on_each(6, |job| {
        (1..6).for_each(|pe| job.admit((0, pe), ContextId::LIBRARY, &add(0), None).unwrap());
        job.engine(0).announce(PeState::Left);
        job.until(|job| {
            assert!((1..6).all(|pe| job.states[pe].get(0).is_present() || job.word(pe, 0) == 1));
            !job.engine(0).is_announcing()
        });
        // Its connections close right behind the news.
        job.engines[0] = None;
        job.idle_for(2 * TIMEOUT);
        assert!((1..6).all(|pe| job.states[pe].get(0) == PeState::Left && job.word(pe, 0) == 1));
        assert_eq!(job.alarms(), [None; 6]);
    });
}

#[test]
fn heartbeats_keep_stalled_pes_alive_for_all_and_hide_no_death() {
    // In the second case, no neighbour of PE 3 can pass anything on to PE 0.
    for stalled in [vec![3], vec![1, 2, 3, 4, 5]] {
        on_each(6, |job| {
            let heartbeat = |&pe: &usize| {
                Heartbeat::new(
                    job.engine(pe).resources.endpoint.as_ref().unwrap().opener(),
                    &member(pe, 6),
                )
            };
            let mut heartbeats = Vec::from_iter(stalled.iter().map(heartbeat));
            let mut beat_for = |job: &mut Job, time| {
                for _ in 0..(time as f32 * TIMEOUT.div_duration_f32(TICK / 10)) as u32 {
                    heartbeats.iter_mut().for_each(|it| it.engine_is_held(job.now));
                    job.step(TICK / 10);
                }
            };
            job.stopped = stalled.clone();
            job.inject((0, 3), &add(0)).unwrap();
            beat_for(job, 5);
            job.stopped.clear();
            job.quiet(0, USER).unwrap();
            job.idle_for(TIMEOUT);
            assert_eq!(job.alarms(), [None; 6]);

            job.stopped = vec![3, 1];
            if stalled == [3] {
                beat_for(job, 2);
                assert!(has_alarm(job, [0, 2, 4, 5], (1, PeState::Dead)));
                assert_eq!(job.states[0].get(3), PeState::Running);
            }
        });
    }
}

#[test]
fn a_pe_that_lacks_descriptors_for_long_blames_itself() {
    on_each(6, |job| {
        job.switch.cut(0, 3);
        job.switch.lack_descriptors(3, true);
        job.idle_for(3 * TICK);
        job.switch.lack_descriptors(3, false);
        job.idle_for(TIMEOUT);
        assert_eq!(job.alarms(), [None; 6]);

        job.switch.lack_descriptors(3, true);
        let error = PeState::OutOfDescriptors.error(3);
        assert_eq!(job.get((0, 3), 0, 8), Err(error));
        assert_eq!(job.get((3, 1), 0, 8), Err(error));
        job.idle_for(2 * TIMEOUT);
        assert!(has_alarm(job, 0..6, (3, PeState::OutOfDescriptors)));
        assert!((0..6).all(|pe| job.states[3].get(pe).is_present() == (pe != 3)));
    });
}

#[test]
fn the_timeout_does_not_run_while_others_are_starting() {
    let mut job = Job::starting(3, STREAM, 0);
    job.stopped = vec![2];
    job.idle_for(3 * TIMEOUT);
    assert_eq!(job.alarms(), [None; 3]);
    job.engine(0).watch_neighbours();
    job.until(|job| has_alarm(job, [0], (2, PeState::Dead)));
}

#[test]
fn a_pe_that_has_left_takes_no_later_leaver_for_dead() {
    on_each(2, |job| {
        job.engine(1).announce(PeState::Left);
        job.until(|job| job.states[0].get(1) == PeState::Left);
        job.engine(0).announce(PeState::Left);
        job.engines[0] = None;
        job.idle_for(TICK);
        assert_eq!(job.alarms(), [None; 2]);
    });
}

//! Ops arrive whole, in order where that is asked for, in batches, and within bounded queues.

use super::*;
use crate::wire::{Header, Kind};
use isomem_core::encoding::encode;
use isomem_core::{ErrorKind, Signal};
use zerocopy::{FromZeros, IntoBytes};

const LARGE: usize = 700_000;

fn pattern(len: usize, seed: u8) -> Vec<u8> {
    let mut bytes = Vec::from_iter((0..251).map(|byte: u8| byte ^ seed)).repeat(len / 251 + 1);
    bytes.truncate(len);
    bytes
}

#[test]
fn puts_and_gets_of_every_size_arrive_whole() {
    on_each(2, |job| {
        for len in [0, 1, 9, 5000, 5001, 8193, 300_001, 300_002, 3 << 20] {
            let data = pattern(len, len as u8);
            job.run(&[((0, 1), put(3, &data), Window::EMPTY)], false).unwrap();
            job.quiet(0, USER).unwrap();
            assert!(job.bytes(1, 3, len) == data, "put of {len} bytes");
            assert!(job.get((0, 1), 3, len).unwrap() == data, "get of {len} bytes");
        }
    });
}

#[test]
fn transfers_that_cross_each_other_keep_their_own_data() {
    on_each(2, |job| {
        let (len, data) = (LARGE as u64, [1, 2, 3, 4].map(|seed| pattern(LARGE, seed)));
        (0..2).for_each(|pe| job.memory(pe).write(Bytes::of(&data[pe])));
        let [mut first, mut second] = [vec![0u8; LARGE], vec![0; LARGE]];
        let get = Op::Get { from: at(0), len };
        let ops = [
            ((0, 1), get, Window::of(&mut second)),
            ((1, 0), put(len, &data[2]), Window::EMPTY),
            ((0, 1), put(len, &data[3]), Window::EMPTY),
            ((1, 0), get, Window::of(&mut first)),
        ];
        job.run(&ops, false).unwrap();
        (0..2).for_each(|pe| job.quiet(pe, USER).unwrap());
        assert!([first, second, job.bytes(0, len, LARGE), job.bytes(1, len, LARGE)] == data);
    });
}

#[test]
fn a_fence_orders_batches_and_transfers_both_ways() {
    on_each(2, |job| {
        let (large, other, small) = (vec![1; LARGE], vec![2; LARGE], [3; 8]);
        let (mut seen, end) = (vec![0u8; LARGE], LARGE as u64 - 8);
        let puts = [put(0, &small), put(0, &other), put(0, &large), put(end, &small)];
        let mut ops = Vec::from(puts.map(|op| ((0, 1), op, Window::EMPTY)));
        ops.push(((0, 1), Op::Get { from: at(0), len: LARGE as u64 }, Window::of(&mut seen)));
        job.run(&ops, true).unwrap();
        assert!(seen == [&large[8..], &small].concat());
    });
}

#[test]
fn packets_are_applied_in_order_whatever_the_endpoint_does() {
    on_each(2, |job| {
        // Each of the library's ops is a packet of its own.
        for value in 1..=200u64 {
            let update = Update::compare_exchange(value - 1, value);
            job.admit(
                (0, 1),
                ContextId::LIBRARY,
                &Op::Atomic { at: at(0), update, fetch: false },
                None,
            )
            .unwrap();
        }
        job.quiet(0, ContextId::LIBRARY).unwrap();
        assert_eq!(job.word(1, 0), 200);
    });
}

#[test]
fn a_signal_never_overtakes_its_data() {
    on_each(2, |job| {
        let (data, completion) = (pattern(LARGE, 9), Completion::default());
        let op = Op::PutSignal {
            to: at(8),
            data: Bytes::of(&data),
            word: at(0),
            signal: Signal::Add(1),
        };
        completion.begin();
        let waiter = Waiter { completion: &completion, reply: Window::EMPTY.as_ptr() };
        job.admit((0, 1), USER, &op, Some(waiter)).unwrap();
        job.until(|job| job.word(1, 0) == 1);
        assert!(job.bytes(1, 8, LARGE) == data);
        job.wait(|_| completion.poll()).unwrap();
    });
}

#[test]
fn small_ops_are_batched_and_a_stopped_target_pushes_back() {
    on_each(2, |job| {
        job.stopped = vec![1];
        let is_accepted =
            |_: &u64| job.offer((0, 1), USER, &add(0), None) == Ok(Admission::Accepted);
        let accepted = (0..100_000).take_while(is_accepted).count() as u64;
        // The first op leaves alone, and then 15 full batches.
        assert_eq!((accepted, job.engine(0).resources.batches.count), (1 + 15 * 262, 16));
        job.stopped.clear();
        job.quiet(0, USER).unwrap();
        assert_eq!(job.word(1, 0), accepted);
    });
}

#[test]
fn a_rejected_op_fails_only_its_own_context_and_only_once() {
    on_each(2, |job| {
        let other = ContextId(2);
        for (context, op) in [(USER, add(0)), (other, add(GROWN)), (USER, add(0))] {
            job.admit((0, 1), context, &op, None).unwrap();
        }
        job.quiet(0, USER).unwrap();
        let error = job.quiet(0, other).unwrap_err();
        assert_eq!(
            (error.kind(), error.pe(), job.word(1, 0)),
            (ErrorKind::OutOfBounds, Some(1), 2)
        );
        job.quiet(0, other).unwrap();
    });
}

#[test]
fn memory_that_one_pe_grows_alone_becomes_reachable() {
    on_each(2, |job| {
        let data = pattern(3 << 20, 5);
        for len in [GROWN + 1, 7 << 20, 40 << 20] {
            let offset = len - data.len() as u64;
            let (ops, before) =
                ([((0, 1), put(offset, &data), Window::EMPTY)], job.bytes(1, offset, 8));
            assert_eq!(job.run(&ops, false).unwrap_err().kind(), ErrorKind::OutOfBounds);
            assert_eq!(job.bytes(1, offset, 8), before);
            job.grow(1, len);
            job.run(&ops, false).unwrap();
            job.quiet(0, USER).unwrap();
            assert!(job.bytes(1, offset, data.len()) == data);
        }
    });
}

#[test]
fn nic_atomics_fetch_and_keep_the_data_of_their_caller() {
    let mut job = Job::new(2, NIC, 0);
    (0..2).for_each(|pe| job.engine(pe).resources.segments.offload(Segment::WORLD, 0..8, true));
    let mut data = [5u8; 100];
    let op =
        Op::PutSignal { to: at(8), data: Bytes::of(&data), word: at(0), signal: Signal::Set(41) };
    job.inject((0, 1), &op).unwrap();
    data.fill(0);
    job.quiet(0, USER).unwrap();
    let (mut old, update) = ([0u64], Update::new(AtomicOp::Add, 1u64));
    job.run(
        &[((1, 1), Op::Atomic { at: at(0), update, fetch: true }, Window::of(&mut old))],
        false,
    )
    .unwrap();
    assert_eq!((old, job.word(1, 0), job.bytes(1, 8, 100)), ([41], 42, vec![5; 100]));
    assert_eq!(job.engine(0).resources.batches.count, 0);
}

#[test]
fn the_packets_of_another_job_change_nothing() {
    let mut job = Job::new(1, NIC, 0);
    let packet = |secret: u128, offset| {
        let header =
            Header { secret: secret.into(), kind: Kind::Batch as u8, ..Header::new_zeroed() };
        let mut op = [0; 32];
        encode(&add(offset), &mut op).unwrap();
        [header.as_bytes(), &op].concat()
    };
    job.engine(0).receive(&packet(8, 0));
    job.engine(0).receive(&packet(7, 0)[..20]);
    // They have not even used up their number.
    job.engine(0).receive(&packet(7, 8));
    assert_eq!(([0, 8].map(|offset| job.word(0, offset)), job.alarms()), ([0, 1], vec![None]));
}

#[test]
fn a_put_and_its_answering_put_are_two_packets() {
    let mut job = Job::new(2, STREAM, 0);
    let mut round_trip = |count| {
        for (from, to) in [(0, 1), (1, 0)] {
            job.inject((from, to), &add(0)).unwrap();
            while job.word(to, 0) < count {
                job.switch.advance(MAX_DELAY);
                job.engine(to).poll_once();
            }
        }
        job.switch.packets()
    };
    let warm = (1..=10).map(&mut round_trip).max().unwrap();
    assert_eq!((11..=110).map(round_trip).max(), Some(warm + 200));
}

#[test]
fn a_flag_after_a_fence_leaves_at_once_but_a_stream_of_them_is_batched() {
    on_each(2, |job| {
        // With no acknowledgement, and no poll of the sender, only an urgent op leaves.
        let mut fenced_puts = |count| {
            for _ in 0..count {
                assert_eq!(
                    job.offer((0, 1), USER, &put(8, &[1; 8]), None),
                    Ok(Admission::Accepted)
                );
                job.engine(0).fence(USER);
            }
            job.engine(0).resources.batches.count
        };
        assert_eq!(fenced_puts(2), 2);
        job.quiet(0, USER).unwrap();
        for _ in 0..1000 {
            job.inject((0, 1), &add(0)).unwrap();
            job.engine(0).fence(USER);
        }
        assert!(job.engine(0).resources.batches.count < 50);
    });
}

#[test]
fn on_a_stream_a_flag_follows_a_large_put_with_no_round_trip() {
    let (mut job, data) = (Job::new(2, STREAM, 0), pattern(LARGE, 3));
    // The first transfer asks for the target's bounds.
    job.get((0, 1), 0, LARGE).unwrap();
    job.stopped = vec![1];
    job.run(&[((0, 1), put(8, &data), Window::EMPTY), ((0, 1), add(0), Window::EMPTY)], true)
        .unwrap();
    job.stopped = vec![0];
    job.until(|job| job.word(1, 0) == 1);
    assert!(job.bytes(1, 8, LARGE) == data);
}

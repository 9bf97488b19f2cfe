//! Atomics that the provider applies mean the same as the CPU's.

use crate::job::{DEADLINE, Pe, USER, add, at, each, eventually, job};
use isomem_core::{Atomic, AtomicOp::*, Bytes, ErrorKind, Op, Segment, Signal, Transport, Update};
use std::fmt::Debug;
use std::time::Instant;

/// The first page has NIC atomics, and the next has the CPU's.
const NIC: u64 = 0;
const CPU: u64 = 4096;

/// `None` if the provider has no atomics, which must then be a clear error.
fn offloading_job<const N: usize>() -> Option<[Pe; N]> {
    let pes = job::<N>();
    for pe in &pes {
        let outcome =
            pe.offload_atomics(Segment::WORLD, NIC..CPU, true).map_err(|error| error.kind());
        let lacks_them = matches!(&*pe.chosen().provider, "tcp" | "net");
        assert_eq!(outcome, if lacks_them { Err(ErrorKind::Unsupported) } else { Ok(true) });
    }
    pes[0].chosen().atomics.then_some(pes)
}

fn agree<T: Atomic + Debug>(pe: &Pe, ops: &[isomem_core::AtomicOp], values: [T; 3]) {
    let mut updates = vec![Update::new(Swap, values[0])];
    for value in values {
        updates.extend(ops.iter().map(|&op| Update::new(op, value)));
        updates.extend(
            [value, values[1]].map(|expected| Update::compare_exchange(expected, values[2])),
        );
    }
    for update in updates.into_iter().chain([Update::new(Load, values[0])]) {
        let [nic, cpu] = [NIC, CPU].map(|offset| pe.fetch::<T>(1, offset, update).unwrap());
        assert_eq!(nic.to_operand(), cpu.to_operand(), "{update:?}");
    }
}

#[test]
fn each_op_agrees_with_the_cpu() {
    let Some([origin, _target]) = offloading_job() else { return };
    let integer = [Add, Mul, Sub, Min, Xor, Max, And, Or, Load, Swap];
    agree(&origin, &integer, [200u8, 3, 77]);
    agree(&origin, &integer, [-300i16, 3, 77]);
    agree(&origin, &integer, [-5i32, i32::MAX, 12]);
    agree(&origin, &integer, [u64::MAX, 3, 1 << 40]);
    agree(&origin, &[Add, Mul, Sub, Load, Swap], [1.5f32, -0.0, 8.25]);
    agree(&origin, &[Add, Mul, Sub, Load, Swap], [1.5f64, -0.0, 8.25]);
    let lacking = origin.fetch::<f64>(1, NIC, Update::new(Min, 1.0f64));
    assert_eq!(lacking.unwrap_err().kind(), ErrorKind::Unsupported);
}

#[test]
fn the_owner_and_its_peers_lose_no_adds() {
    let Some(pes) = offloading_job::<3>() else { return };
    each(&pes, |pe| {
        (0..500).for_each(|_| pe.send(USER, 0, &add(NIC, 1)).unwrap());
        pe.quiet(USER).unwrap();
    });
    assert_eq!(pes[0].word(NIC), 1500);
}

#[test]
fn signals_and_fences_hold_between_the_nic_and_the_cpu() {
    let Some([origin, target]) = offloading_job() else { return };
    for round in 1..=30u64 {
        let data = [round; 100];
        let op = Op::PutSignal {
            to: at(CPU + 8),
            data: Bytes::of(&data),
            word: at(NIC),
            signal: Signal::Set(round),
        };
        origin.send(USER, 1, &op).unwrap();
        origin.fence(USER);
        origin.send(USER, 1, &add(CPU, 1)).unwrap();
        eventually(|| target.word(CPU) == round);
        assert_eq!([target.word(NIC), target.word(CPU + 800)], [round; 2]);
    }
}

/// With a search through all the ranges for each, this would miss the deadline many times over.
#[test]
fn many_ranges_cost_no_more_each_than_few() {
    const RANGES: u64 = 200_000;
    let Some([pe]) = offloading_job() else { return };
    let deadline = Instant::now() + DEADLINE;
    for on in [true, false] {
        for start in (0..RANGES).map(|index| CPU + 16 * index) {
            pe.offload_atomics(Segment::WORLD, start..start + 8, on).unwrap();
            assert_eq!([start, start + 8].map(|offset| pe.needs_nic(&add(offset, 1))), [on, false]);
            assert!(Instant::now() < deadline, "the deadline passed");
        }
    }
}

//! Ops that are applied together, going on after a failure, do what they do one by one.

use isomem_core::encoding::encode;
use isomem_core::executor::execute_ops;
use isomem_core::{AtomicOp, Bytes, ErrorKind, Location, Op, Segment, Update, Window};
use proptest::prelude::*;
use std::ops::ControlFlow;

/// Applies `ops` to a world segment, and returns which failed and how.
fn failures(ops: &[u8], world: Window<'_>, replies: &mut [u8]) -> Vec<(usize, ErrorKind)> {
    let mut failures = Vec::new();
    execute_ops(
        ops,
        |segment| (segment == Segment::WORLD).then_some(world),
        replies,
        |op, error| {
            failures.push((op, error.kind()));
            ControlFlow::Continue(())
        },
    );
    failures
}

const GUARD: usize = 64;

fn put(offset: u64) -> Vec<u8> {
    let (to, mut bytes) = (Location { segment: Segment::WORLD, offset }, vec![0; 32]);
    encode(&Op::Put { to, data: Bytes::of(&[u64::MAX]) }, &mut bytes).unwrap();
    bytes
}

/// Serves `ops` on a segment of 64 bytes between two guards.
fn serve(ops: &[u8]) -> ([u8; 3 * GUARD], Vec<(usize, ErrorKind)>) {
    let mut memory = [0; 3 * GUARD];
    let segment = Window::of(&mut memory[GUARD..2 * GUARD]);
    let failures = failures(ops, segment, &mut [0; 16]);
    (memory, failures)
}

#[test]
fn a_failed_op_does_not_stop_the_batch_but_garbage_does() {
    let (memory, seen) = serve(&[put(60), put(0), vec![0xff; 32], put(8)].concat());
    assert_eq!(memory[GUARD..GUARD + 16], [[0xff; 8], [0; 8]].concat());
    assert_eq!(seen, [(0, ErrorKind::OutOfBounds), (2, ErrorKind::Malformed)]);
}

fn atomic(segment: Segment, offset: u64, update: Update) -> Vec<u8> {
    let (at, mut bytes) = (Location { segment, offset }, vec![0; 32]);
    encode(&Op::Atomic { at, update, fetch: false }, &mut bytes).unwrap();
    bytes
}

/// Mostly the same add, so that there are runs. Some ops are out of bounds, misaligned or damaged.
fn any_op() -> impl Strategy<Value = Vec<u8>> {
    let update = prop_oneof![
        8 => any::<u64>().prop_map(|operand| Update::new(AtomicOp::Add, operand)),
        4 => (0..2u8, 0..2u8).prop_map(|(expected, new)| Update::compare_exchange(expected, new)),
        1 => any::<f32>().prop_map(|operand| Update::new(AtomicOp::Xor, operand)),
    ];
    let segment = prop_oneof![9 => Just(Segment::WORLD), 1 => Just(Segment::OWN)];
    let offset = prop_oneof![9 => (0..9u64).prop_map(|word| word * 8), 1 => 0..80u64];
    prop_oneof![
        40 => (segment, offset, update).prop_map(|(segment, offset, update)| atomic(segment, offset, update)),
        4 => (0..64u64).prop_map(put),
        1 => (0..4usize).prop_map(|at| {
            let mut op = atomic(Segment::WORLD, 0, Update::new(AtomicOp::Add, 1u64));
            op[at] = 0xff;
            op
        }),
    ]
}

/// A get and its length, which is mostly 8. Some are out of bounds.
fn any_get() -> impl Strategy<Value = (Vec<u8>, usize)> {
    let segment = prop_oneof![9 => Just(Segment::WORLD), 1 => Just(Segment::OWN)];
    (segment, 0..64u64, prop_oneof![9 => Just(8u64), 1 => 0..20u64]).prop_map(
        |(segment, offset, len)| {
            let mut bytes = vec![0; 32];
            encode(&Op::Get { from: Location { segment, offset }, len }, &mut bytes).unwrap();
            (bytes, len as usize)
        },
    )
}

proptest! {
    #[test]
    fn a_batch_does_what_its_ops_do_one_by_one(ops in prop::collection::vec(any_op(), 0..60)) {
        let serve = |words: &mut [u64; 8], ops: &[u8]| failures(ops, Window::of(words), &mut []);
        let (mut together, mut apart, mut expected) = ([0; 8], [0; 8], Vec::new());
        for (index, op) in ops.iter().enumerate() {
            expected.extend(serve(&mut apart, op).into_iter().map(|(_, kind)| (index, kind)));
            if op[..4].contains(&0xff) {
                break;
            }
        }
        prop_assert_eq!(serve(&mut together, &ops.concat()), expected);
        prop_assert_eq!(together, apart);
    }

    #[test]
    fn a_run_of_gets_returns_what_they_do_one_by_one(gets in prop::collection::vec(any_get(), 0..40), room in 0..400usize) {
        let mut memory: [u8; 64] = std::array::from_fn(|index| index as u8 + 1);
        let (mut together, mut apart, mut expected, mut filled) = (vec![0; room], vec![0; room], Vec::new(), 0);
        for (index, (get, len)) in gets.iter().enumerate() {
            let failed = failures(get, Window::of(&mut memory), &mut apart[filled..]);
            expected.extend(failed.into_iter().map(|(_, kind)| (index, kind)));
            filled = room.min(filled + len);
        }
        let ops = Vec::from_iter(gets.into_iter().flat_map(|(get, _)| get));
        prop_assert_eq!(failures(&ops, Window::of(&mut memory), &mut together), expected);
        prop_assert_eq!(together, apart);
    }

    #[test]
    fn damaged_batches_write_nothing_outside(damage in prop::collection::vec((0..96usize, 0..80u8), 1..8)) {
        let mut ops = [put(0), put(24), put(56)].concat();
        damage.into_iter().for_each(|(at, byte)| ops[at] = byte);
        let (memory, _) = serve(&ops);
        prop_assert_eq!([&memory[..GUARD], &memory[2 * GUARD..]], [[0; GUARD]; 2]);
    }
}

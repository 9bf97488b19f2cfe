//! Seeded property tests of the op encoding and the executor.

mod batches;
mod encoding;
mod executor;

use isomem_core::encoding::{BatchHeader, encode, encoded_len};
use isomem_core::{AtomicOp, AtomicType, Bytes, Location, Op, Segment, Signal, Update, Window};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use zerocopy::{IntoBytes, TryFromBytes};

fn config() -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(1);
    ProptestConfig { cases: 1000, rng_seed, failure_persistence: None, ..Default::default() }
}

/// An op that owns its data, and so can be generated and compared.
#[derive(Clone, Debug, PartialEq)]
enum Owned {
    Put(Location, Vec<u8>),
    PutSignal(Location, Vec<u8>, Location, Signal),
    Get(Location, u64),
    Atomic(Location, Update, bool),
    Accumulate(Location, Vec<u8>, AtomicType, AtomicOp),
}

impl Owned {
    fn op(&self) -> Op<'_> {
        match *self {
            Self::Put(to, ref data) => Op::Put { to, data: Bytes::of(data) },
            Self::PutSignal(to, ref data, word, signal) => {
                Op::PutSignal { to, data: Bytes::of(data), word, signal }
            }
            Self::Get(from, len) => Op::Get { from, len },
            Self::Atomic(at, update, fetch) => Op::Atomic { at, update, fetch },
            Self::Accumulate(to, ref data, ty, op) => {
                Op::Accumulate { to, data: Bytes::of(data), ty, op }
            }
        }
    }
}

impl From<Op<'_>> for Owned {
    fn from(op: Op<'_>) -> Self {
        let copy = |data: Bytes<'_>| {
            let mut copy = vec![0; data.len()];
            Window::of(&mut copy).write(data);
            copy
        };
        match op {
            Op::Put { to, data } => Self::Put(to, copy(data)),
            Op::PutSignal { to, data, word, signal } => {
                Self::PutSignal(to, copy(data), word, signal)
            }
            Op::Get { from, len } => Self::Get(from, len),
            Op::Atomic { at, update, fetch } => Self::Atomic(at, update, fetch),
            Op::Accumulate { to, data, ty, op } => Self::Accumulate(to, copy(data), ty, op),
        }
    }
}

/// Mostly near the executor's small windows, and otherwise where sums overflow or 32 bits run out.
fn offset() -> impl Strategy<Value = u64> {
    prop_oneof![
        8 => (0..9u64).prop_map(|word| 8 * word),
        4 => 0..70u64,
        1 => u64::MAX - 70..,
        1 => (0..70u64).prop_map(|low| 1 << 32 | low),
        1 => any::<u64>(),
    ]
}

fn location() -> impl Strategy<Value = Location> {
    let segment = prop_oneof![15 => 0..2u32, 1 => any::<u32>()].prop_map(Segment);
    (segment, offset()).prop_map(|(segment, offset)| Location { segment, offset })
}

fn any_op() -> impl Strategy<Value = Owned> {
    let data = || prop::collection::vec(any::<u8>(), 0..30);
    let signal =
        prop_oneof![any::<u64>().prop_map(Signal::Set), any::<u64>().prop_map(Signal::Add)];
    let update =
        (0..10u8, 0..12u8, any::<[u64; 2]>()).prop_map(|(ty, op, [operand, expected])| Update {
            ty: AtomicType::try_read_from_bytes(&[ty]).unwrap(),
            op: AtomicOp::try_read_from_bytes(&[op]).unwrap(),
            operand,
            expected,
        });
    prop_oneof![
        (location(), data()).prop_map(|(to, data)| Owned::Put(to, data)),
        (location(), data(), location(), signal)
            .prop_map(|(to, data, word, signal)| Owned::PutSignal(to, data, word, signal)),
        (location(), offset()).prop_map(|(from, len)| Owned::Get(from, len)),
        (location(), prop::collection::vec(any::<u8>(), 0..60), update.clone(), any::<bool>())
            .prop_map(|(to, mut data, update, is_whole)| {
                data.truncate(if is_whole { data.len() & !7 } else { data.len() });
                Owned::Accumulate(to, data, update.ty, update.op)
            }),
        (location(), update, any::<bool>())
            .prop_map(|(at, update, fetch)| Owned::Atomic(at, update, fetch)),
    ]
}

fn any_ops() -> impl Strategy<Value = Vec<Owned>> {
    prop::collection::vec(any_op(), 0..6)
}

/// Encodes into dirty memory, as a reused buffer is.
fn encoded(op: &Owned) -> Vec<u8> {
    let mut bytes = vec![0xee; encoded_len(&op.op())];
    assert_eq!(encode(&op.op(), &mut bytes), Some(bytes.len()));
    bytes
}

fn with_header(body: &[u8]) -> Vec<u8> {
    [BatchHeader::new(body.len()).as_bytes(), body].concat()
}

fn batch(ops: &[Owned]) -> Vec<u8> {
    with_header(&ops.iter().flat_map(encoded).collect::<Vec<u8>>())
}

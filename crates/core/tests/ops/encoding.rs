//! Ops survive their encoding, whose bytes are fixed.

use crate::{Owned, any_op, any_ops, batch, config, encoded, with_header};
use isomem_core::encoding::{decode_batch, encode};
use isomem_core::responder::Responder;
use isomem_core::{AtomicOp, ErrorKind, Location, Result, Segment, Signal, Update, Window};
use proptest::prelude::*;

fn decoded(batch: &[u8]) -> Result<Vec<Owned>> {
    decode_batch(batch)?.map(|op| op.map(Owned::from)).collect()
}

fn is_malformed(batch: &[u8]) -> bool {
    decoded(batch).is_err_and(|error| error.kind() == ErrorKind::Malformed)
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn a_batch_decodes_to_its_ops_at_any_alignment(ops in any_ops(), shift in 0..8usize) {
        let shifted = [vec![0; shift], batch(&ops)].concat();
        prop_assert_eq!(decoded(&shifted[shift..]), Ok(ops));
    }

    #[test]
    fn an_op_that_does_not_fit_writes_nothing(op in any_op(), missing in 1..32usize) {
        let mut out = vec![0xee; encoded(&op).len() - missing];
        prop_assert_eq!(encode(&op.op(), &mut out), None);
        prop_assert!(out.iter().all(|&byte| byte == 0xee));
    }

    #[test]
    fn a_cut_op_is_malformed(op in any_op(), cut in any::<prop::sample::Index>()) {
        let (body, whole) = (encoded(&op), batch(&[op]));
        prop_assert!(is_malformed(&with_header(&body[..1 + cut.index(body.len() - 1)])));
        prop_assert!(is_malformed(&whole[..cut.index(whole.len())]));
    }
}

fn hex(text: &str) -> Vec<u8> {
    let digits = text.split_whitespace().collect::<String>();
    (0..digits.len())
        .step_by(2)
        .map(|at| u8::from_str_radix(&digits[at..at + 2], 16).unwrap())
        .collect()
}

const AT: Location = Location { segment: Segment(0x0302), offset: 0x0102_0304_0506_0708 };

/// Other programs and devices write these bytes, so a change here needs a new version.
#[test]
fn golden_bytes() {
    let exchange = Update::compare_exchange(1.0f64, -2.0);
    for (op, bytes) in [
        (
            Owned::Accumulate(AT, (1..=12).collect(), isomem_core::AtomicType::F32, AtomicOp::Add),
            "06080400 02030000 0807060504030201 0c00000000000000 0000000000000000 0102030405060708 090a0b0c00000000",
        ),
        (
            Owned::Put(AT, vec![0xa1, 0xa2, 0xa3]),
            "01000000 02030000 0807060504030201 0300000000000000 a1a2a30000000000",
        ),
        (
            Owned::Put(AT, (1..=9).collect()),
            "01000000 02030000 0807060504030201 0900000000000000 0000000000000000
             0102030405060708 0900000000000000",
        ),
        (
            Owned::PutSignal(AT, (1..=8).collect(), AT.plus(8), Signal::Add(5)),
            "02000000 02030000 0807060504030201 0800000000000000 0102030405060708
             04060400 02030000 1007060504030201 0500000000000000 0000000000000000",
        ),
        (
            Owned::Get(AT, 1 << 32),
            "03000000 02030000 0807060504030201 0000000001000000 0000000000000000",
        ),
        (
            Owned::Atomic(AT, Update::new(AtomicOp::Min, -2i16), false),
            "04030700 02030000 0807060504030201 feff000000000000 0000000000000000",
        ),
        (
            Owned::Atomic(AT, exchange, true),
            "05090300 02030000 0807060504030201 00000000000000c0 000000000000f03f",
        ),
    ] {
        assert_eq!(encoded(&op), hex(bytes), "{op:?}");
    }
    assert_eq!(with_header(&[0; 32])[..16], hex("69736f6d 01000000 2000000000000000"));
}

#[test]
fn golden_answer() {
    let at = |offset| Location { segment: Segment(0), offset };
    let (mut memory, mut room, mut replies, mut sent) =
        (*b"firmware", [0; 128], [0; 8], Vec::new());
    let memory = Window::of(&mut memory);
    Responder::new(&mut room, &mut replies).feed(
        &batch(&[Owned::Get(at(4), 4), Owned::Get(at(8), 1)]),
        |_| Some(memory),
        |bytes| sent.extend_from_slice(bytes),
    );
    assert_eq!(sent, hex("616e73 05 0100000000000000 0400000000000000 77617265"));
}

#[test]
fn unknown_codes_are_malformed() {
    let good = batch(&[Owned::PutSignal(AT, vec![], AT, Signal::Set(1))]);
    assert!(!is_malformed(&good));
    for (field, index, byte) in [
        ("magic", 0, b'I'),
        ("version", 4, 2),
        ("length", 8, 32),
        ("opcode", 16, 0),
        ("opcode", 16, 0xff),
        ("reserved", 19, 1),
        ("signal's opcode", 48, 5),
        ("signal's type", 49, 4),
        ("type", 49, 0xff),
        ("signal's op", 50, 6),
        ("op", 50, 0xff),
    ] {
        let mut bad = good.clone();
        bad[index] = byte;
        assert!(is_malformed(&bad), "{field}");
    }
}

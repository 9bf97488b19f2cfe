//! The batch decoder, the executor, and the responder that cuts batches out of a stream.

use isomem_core::encoding::{BatchHeader, Decoder, encode};
use isomem_core::executor::{execute, execute_batch, execute_ops};
use isomem_core::responder::{Answer, Responder};
use isomem_core::{AtomicOp, AtomicType, Bytes, Location, Op, Segment, Signal, Update, Window};
use std::ops::ControlFlow;
use zerocopy::IntoBytes;

const WORDS: usize = 32;

/// What `serve` gives, and the segment after it. The words around the segment must stay zero.
fn on_memory<R>(
    serve: impl FnOnce(&dyn Fn(Segment) -> Option<Window<'static>>) -> R,
) -> (R, Vec<u64>) {
    let mut words = vec![0u64; 3 * WORDS];
    // SAFETY: `serve` cannot keep the window, since `R` is only ever plain data.
    let segment = unsafe { Window::from_raw(words[WORDS..].as_mut_ptr().cast(), 8 * WORDS) };
    let outcome = serve(&|number| (number == Segment::WORLD).then_some(segment));
    assert!(words[..WORDS].iter().chain(&words[2 * WORDS..]).all(|&word| word == 0));
    (outcome, words)
}

fn answers(stream: &[u8], piece: usize) -> (Vec<u8>, Vec<u64>) {
    on_memory(|memory| {
        let (mut batch, mut replies, mut sent) = (vec![0; 1024], vec![0; 128], Vec::new());
        let mut responder = Responder::new(&mut batch, &mut replies);
        stream
            .chunks(piece)
            .for_each(|bytes| responder.feed(bytes, memory, |answer| sent.extend(answer)));
        sent
    })
}

/// How many of `ops` were decoded, and the memory after them.
fn applied(ops: &[u8], in_runs: bool) -> (usize, Vec<u64>) {
    on_memory(|memory| {
        if in_runs {
            return execute_ops(ops, memory, &mut [], |_, _| ControlFlow::Continue(())).ops;
        }
        let ops = Decoder::new(ops).map_while(Result::ok);
        ops.inspect(|op| _ = execute(op, memory, Window::EMPTY)).count()
    })
}

pub fn check(input: &[u8]) -> bool {
    let whole = answers(input, usize::MAX);
    assert_eq!(answers(input, 1 + input.len() % 7), whole, "it matters how the stream is cut");
    let mut rest = &whole.0[..];
    while !rest.is_empty() {
        rest = Answer::split(rest).expect("an answer is valid").expect("an answer is whole").2;
    }
    let _ = Answer::split(input);
    let ops = input.get(size_of::<BatchHeader>()..).unwrap_or_default();
    assert_eq!(applied(ops, true), applied(ops, false), "a run differs from its ops");
    on_memory(|memory| execute_batch(input, memory, &mut [0; 128]).is_ok()).0
}

pub fn sample() -> Vec<u8> {
    let at = |offset| Location { segment: Segment::WORLD, offset };
    let (mut ops, mut len) = (vec![0; 512], 0);
    for op in [
        Op::Put { to: at(3), data: Bytes::of(&[7u8; 5]) },
        Op::PutSignal {
            to: at(16),
            data: Bytes::of(&[9u8; 21]),
            word: at(248),
            signal: Signal::Add(1),
        },
        Op::Atomic { at: at(8), update: Update::new(AtomicOp::Mul, 1.5f32), fetch: true },
        Op::Atomic { at: at(64), update: Update::new(AtomicOp::Add, 1u64), fetch: false },
        Op::Atomic { at: at(72), update: Update::new(AtomicOp::Add, 2u64), fetch: false },
        Op::Accumulate {
            to: at(88),
            data: Bytes::of(&[3u16; 21]),
            ty: AtomicType::U16,
            op: AtomicOp::Max,
        },
        Op::Get { from: at(230), len: 26 },
    ] {
        len += encode(&op, &mut ops[len..]).expect("there is room");
    }
    [BatchHeader::new(len).as_bytes(), &ops[..len]].concat()
}

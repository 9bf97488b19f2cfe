//! The frames of a TCP stream. The first byte of the input is how much a read gives, and the rest is the stream.

#[allow(dead_code)]
#[path = "../../../crates/net/src/tcp/frames.rs"]
mod source;

use crate::{BufferPool, Event, Token};
use isomem_core::{Bytes, Window};
use source::{Inbox, Incoming, READ_AHEAD};

const LONGEST_BODY: usize = 100;
/// By tag, the length of the one transfer that is expected.
const TRANSFERS: [usize; 2] = [0, 40];

/// A packet's body, or `None` for a transfer.
type Frame = Option<Vec<u8>>;

/// The whole frames of `stream`, the data of the transfer with tag 1, and whether the stream then ends or goes on in order.
fn reference(mut stream: &[u8]) -> (Vec<Frame>, Option<&[u8]>, bool) {
    let (mut frames, mut data, mut expected) = (Vec::new(), None, [true; 2]);
    while let Some((header, rest)) = stream.split_first_chunk::<16>() {
        let header = u128::from_le_bytes(*header);
        let (kind, len) = (header as u64 as usize, (header >> 64) as usize);
        match kind {
            2 if len <= LONGEST_BODY => {}
            0 | 1 if !std::mem::take(&mut expected[kind]) => break,
            0 | 1 if len == TRANSFERS[kind] => {}
            _ => return (frames, data, false),
        }
        let Some((body, rest)) = rest.split_at_checked(len) else { break };
        frames.push((kind == 2).then(|| body.to_vec()));
        (data, stream) = (data.or((kind == 1).then_some(body)), rest);
    }
    (frames, data, true)
}

pub fn check(input: &[u8]) -> bool {
    let Some((&step, stream)) = input.split_first() else { return false };
    let (mut incoming, mut memory) = (Incoming::default(), [0xa5u8; 3 * TRANSFERS[1]]);
    for (tag, len) in (0..).zip(TRANSFERS) {
        // SAFETY: the range is within `memory`, which is not touched again until the reads have ended.
        let window =
            unsafe { Window::from_raw((&raw mut memory).cast::<u8>().add(TRANSFERS[1]), len) };
        incoming.push_receive(tag, window, Token::default());
    }
    let (mut pool, mut events) = (BufferPool::new(16 + LONGEST_BODY), Vec::new());
    let mut inbox =
        Inbox { secret: 0, pool: &mut pool, events: &mut events, read_ahead: &mut [0; READ_AHEAD] };
    let mut unread = stream;
    let is_sound = loop {
        let read = |first: Window<'_>, second: Window<'_>| {
            let count = unread.len().min(usize::from(step) + 1).min(first.len() + second.len());
            let (head, tail) = unread.split_off(..count).unwrap().split_at(count.min(first.len()));
            first.write(Bytes::of(head));
            second.write(Bytes::of(tail));
            Ok(count)
        };
        match incoming.read(0, &mut inbox, read) {
            Ok(1..) => {}
            outcome => break outcome.is_ok(),
        }
    };

    let frames = events.iter().map(|event| match event {
        Event::Received(buffer) => Some(buffer.packet()[16..].to_vec()),
        _ => None,
    });
    let (due, data, is_due_sound) = reference(stream);
    assert_eq!((Vec::from_iter(frames), is_sound), (due, is_due_sound));
    let [before, transfer, after] = memory.as_chunks::<{ TRANSFERS[1] }>().0 else {
        unreachable!()
    };
    assert!(before == after && *after == [0xa5; _] && data.is_none_or(|data| data == transfer));
    is_sound
}

pub fn sample() -> Vec<u8> {
    let frame = |kind: u64, len: usize| {
        [&kind.to_le_bytes()[..], &len.to_le_bytes(), &vec![len as u8; len]].concat()
    };
    [vec![6], frame(2, 24), frame(1, 40), frame(2, 0), frame(0, 0), frame(2, LONGEST_BODY)].concat()
}

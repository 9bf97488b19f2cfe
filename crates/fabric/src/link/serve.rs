//! Handling the packets that a peer sent.

use super::Link;
use crate::exposed::Reach;
use crate::port::Port;
use crate::wire::{Extent, HEADER, Header, Keys, Kind, Notice, Rejection};
use isomem_core::encoding::{Decoder, Record};
use isomem_core::executor::{LOOK_AHEAD, execute, execute_run};
use isomem_core::{ErrorKind, Op, Segment, Window, racy};
use zerocopy::little_endian::U32;
use zerocopy::{FromBytes, IntoBytes, TryFromBytes};

impl Link {
    /// Handles `packet` in its turn, and adds any notices in it to `news`.
    pub fn receive(&mut self, port: &mut Port, number: u64, packet: &[u8], news: &mut Vec<Notice>) {
        if self.stream.admit(number, packet) {
            // Only now is it a sign of life. A connection that is reset and dialled again loses
            // packets, and the later ones would keep a link alive that can never go on.
            self.health.heard();
            self.health.broken |= self.handle(port, packet, news).is_none();
            while let Some(packet) = self.stream.next_early() {
                self.health.broken |= self.handle(port, &packet, news).is_none();
            }
        }
    }

    /// `None` if the packet makes no sense, after which the peer cannot be understood.
    fn handle(&mut self, port: &mut Port, packet: &[u8], news: &mut Vec<Notice>) -> Option<()> {
        let (header, body) = Header::ref_from_prefix(packet).ok()?;
        let kind = Kind::try_read_from_bytes(&[header.kind]).ok()?;
        self.stream.owes_acknowledgement |= header.ask != 0;
        if self.gone.is_none() {
            self.acknowledge(
                port,
                header.served.get(),
                if kind == Kind::Reply { body } else { &[] },
            )?;
        }
        match kind {
            Kind::Empty | Kind::Reply => {}
            Kind::Batch => self.serve_batch(port, body),
            Kind::Notices => {
                news.extend(<[Notice]>::ref_from_bytes(body).ok()?);
                self.stream.served += 1;
            }
            Kind::Rejections => {
                self.sent.front_mut()?.rejections =
                    <[Rejection]>::ref_from_bytes(body).ok()?.to_vec();
            }
            Kind::KeyQuery => {
                let segment = U32::read_from_bytes(body).ok()?;
                let Reach { len, extents } = port.memory.reach(Segment(segment.get()));
                let keys = Keys { segment, len: len.into() };
                self.send(port, Kind::Keys, &[keys.as_bytes(), extents.as_bytes()]);
            }
            Kind::Keys => {
                let (keys, extents) = Keys::ref_from_prefix(body).ok()?;
                let extents = <[Extent]>::ref_from_bytes(extents).ok()?.to_vec();
                self.transfers
                    .learn(Segment(keys.segment.get()), Reach { len: keys.len.get(), extents });
            }
        }
        Some(())
    }

    /// Ends the requests up to number `served`. The last of them returned `reply`.
    fn acknowledge(&mut self, port: &mut Port, served: u64, reply: &[u8]) -> Option<()> {
        while self.acknowledged < served {
            self.acknowledged += 1;
            let reply = if self.acknowledged == served { reply } else { &[] };
            self.sent.pop_front()?.redeem(port, self.pe, reply);
        }
        Some(())
    }

    fn serve_batch(&mut self, port: &mut Port, batch: &[u8]) {
        let mut buffer = port.take_buffer();
        let mut rejections = Vec::new();
        let replies = &mut buffer.bytes[HEADER..][..port.limit];
        let len =
            execute_ops(batch, |segment| port.memory.window(segment), replies, &mut rejections);
        if !rejections.is_empty() {
            self.send(port, Kind::Rejections, &[rejections.as_bytes()]);
        }
        self.stream.served += 1;
        if len == 0 {
            port.give_back(buffer);
        } else {
            self.send_buffer(port, Kind::Reply, buffer, HEADER + len);
        }
    }
}

/// Applies a batch and returns how much of `replies` it filled.
///
/// A batch mixes contexts, so an op that fails does not stop the rest. Bytes that are no op do.
fn execute_ops<'m>(
    batch: &[u8],
    memory: impl Fn(Segment) -> Option<Window<'m>> + Copy,
    replies: &mut [u8],
    rejections: &mut Vec<Rejection>,
) -> usize {
    let (mut ops, mut index, mut filled) = (Decoder::new(batch), 0, 0);
    while let Some(op) = ops.next() {
        let reply = op.ok().and_then(|op| replies[filled..].get_mut(..op.reply_len() as usize));
        let (Ok(op), Some(reply)) = (op, reply) else {
            rejections.push(Rejection::new(index, ErrorKind::Malformed));
            break;
        };
        prefetch_target(
            ops.rest().get(LOOK_AHEAD * size_of::<Record>()..).unwrap_or_default(),
            memory,
        );
        filled += reply.len();
        if let Err(error) = execute(&op, memory, Window::of(reply)) {
            rejections.push(Rejection::new(index, error.kind()));
        }
        index += 1;
        if matches!(op, Op::Atomic { fetch: false, .. }) {
            index += execute_run(&mut ops, memory) as u32;
        }
    }
    filled
}

/// If `bytes` start in the middle of a put's data, this only wastes a fetch.
#[inline(always)]
fn prefetch_target<'m>(bytes: &[u8], memory: impl Fn(Segment) -> Option<Window<'m>>) {
    if let Ok((record, _)) = Record::ref_from_prefix(bytes)
        && let Some(window) = memory(Segment(record.segment.get()))
    {
        racy::prefetch(window.as_ptr().wrapping_add(record.offset.get() as usize));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use isomem_core::encoding::encode;
    use isomem_core::{AtomicOp, Bytes, Location, Update};
    use proptest::prelude::*;

    const GUARD: usize = 64;

    fn put(offset: u64) -> Vec<u8> {
        let (to, mut bytes) = (Location { segment: Segment::WORLD, offset }, vec![0; 32]);
        encode(&Op::Put { to, data: Bytes::of(&[u64::MAX]) }, &mut bytes).unwrap();
        bytes
    }

    /// Serves `ops` on a segment of 64 bytes between two guards.
    fn serve(ops: &[u8]) -> ([u8; 3 * GUARD], Vec<Rejection>) {
        let (mut memory, mut rejections) = ([0; 3 * GUARD], Vec::new());
        let segment = Window::of(&mut memory[GUARD..2 * GUARD]);
        execute_ops(ops, |_| Some(segment), &mut [0; 16], &mut rejections);
        (memory, rejections)
    }

    #[test]
    fn a_failed_op_does_not_stop_the_batch_but_garbage_does() {
        let (memory, rejections) = serve(&[put(60), put(0), vec![0xff; 32], put(8)].concat());
        assert_eq!(memory[GUARD..GUARD + 16], [[0xff; 8], [0; 8]].concat());
        let seen: Vec<_> = rejections.iter().map(|r| (r.op.get(), r.error(1).kind())).collect();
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

    proptest! {
        #[test]
        fn a_batch_does_what_its_ops_do_one_by_one(ops in prop::collection::vec(any_op(), 0..60)) {
            let serve = |words: &mut [u64; 8], batch: &[u8]| {
                let (world, mut rejections) = (Window::of(words.as_mut_bytes()), Vec::new());
                execute_ops(batch, |segment| (segment == Segment::WORLD).then_some(world), &mut [], &mut rejections);
                rejections.iter().map(|r| (r.op.get() as usize, r.error(1).kind())).collect::<Vec<_>>()
            };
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
        fn damaged_batches_write_nothing_outside(damage in prop::collection::vec((0..96usize, 0..80u8), 1..8)) {
            let mut ops = [put(0), put(24), put(56)].concat();
            damage.into_iter().for_each(|(at, byte)| ops[at] = byte);
            let (memory, _) = serve(&ops);
            prop_assert_eq!([&memory[..GUARD], &memory[2 * GUARD..]], [[0; GUARD]; 2]);
        }
    }
}

//! Messages and mailboxes in the simulator, on a network that reorders and pushes back, with rings as small as they get.

use isomem::protocol::{Engine, Filter, Layout, Route};
use isomem::{Message, Result};
use isomem_collections::exchange::{Exchange, Lane, Link};
use isomem_core::{Bytes, Transport};
use isomem_simulator::{Job, Member, Model};
use std::cell::{Cell, RefCell};
use std::future::poll_fn;
use std::task::Poll;

const TEAM: u64 = 1;
const ANY: Filter = Filter { team: TEAM, from: None, tag: None };
const RING: usize = 1 << 10;

fn layout(pes: usize) -> Layout {
    let limit = Model::HOSTILE.inject_limit;
    Layout::with_sizes(pes, limit, RING, limit)
}

fn route(transport: &dyn Transport, pe: usize, tag: u64) -> Route {
    Route { pe, team: TEAM, rank: transport.pe(), tag }
}

struct Simulated<'a>(&'a RefCell<Engine>, &'a dyn Transport);

impl Link for Simulated<'_> {
    fn try_send(&self, pe: usize, tag: u64, bytes: &[u8]) -> Result<bool> {
        self.0.borrow_mut().try_send(self.1, route(self.1, pe, tag), Bytes::of(bytes))
    }

    fn try_receive(&self) -> Result<Option<Message>> {
        let found = self.0.borrow_mut().receive_eager(self.1, ANY, None).transpose()?;
        Ok(found.map(|(envelope, bytes)| Message { from: envelope.from, tag: envelope.tag, bytes }))
    }
}

/// A message: how many more hops it makes, and padding.
const LEN: usize = 64;

/// Each PE produces `count` messages. Each makes `hops` hops, to the PEs that `next` picks. `is_slow` PEs rest after each batch.
struct Run {
    pes: usize,
    count: fn(usize) -> usize,
    hops: u8,
    next: fn(usize, usize) -> usize,
    is_slow: fn(usize) -> bool,
}

impl Run {
    /// Returns the most bytes that any PE has had queued.
    fn check(&self, seed: u64) -> usize {
        let (in_flight, handled) = (Cell::new(0), Cell::new(0));
        let mut job = Job::new(self.pes, 4, Model::HOSTILE);
        job.seed += seed;
        let outcome = job.run(async |member| self.play(member, &in_flight, &handled).await);
        assert_eq!(
            handled.get(),
            (0..self.pes).map(self.count).sum::<usize>() * usize::from(self.hops)
        );
        outcome.results.into_iter().flatten().max().unwrap()
    }

    async fn play(
        &self,
        member: &mut Member<'_>,
        in_flight: &Cell<usize>,
        handled: &Cell<usize>,
    ) -> usize {
        let (pe, layout) = (member.pe(), layout(self.pes));
        let (engine, mut exchange) = (
            RefCell::new(Engine::new(layout, pe)),
            Exchange::new(pe, self.pes, layout.eager_limit),
        );
        let (nth, mut left, mut most) = (Cell::new(0), (self.count)(pe), 0);
        let send = |exchange: &mut Exchange, hops: u8| {
            in_flight.set(in_flight.get() + 1);
            let to = (self.next)(pe, nth.replace(nth.get() + 1)) % self.pes;
            exchange.push(to, Lane::Requests, |out| {
                out.extend([hops; LEN]);
                Ok(())
            })
        };
        let mut handler = |exchange: &mut Exchange, _, _, batch: &[u8]| {
            for message in batch.chunks(LEN) {
                if message[0] > 1 {
                    send(exchange, message[0] - 1)?;
                }
                in_flight.set(in_flight.get() - 1);
                handled.set(handled.get() + 1);
            }
            Ok(())
        };
        member.sleep(member.random(100_000)).await;
        while !exchange.is_over() {
            let (transport, before) = (member.transport(), handled.get());
            poll_fn(|_| {
                engine.borrow_mut().poll(transport);
                let mut has_worked =
                    exchange.poll(&Simulated(&engine, transport), &mut handler).unwrap();
                while left > 0 && exchange.has_room() {
                    let sent = send(&mut exchange, self.hops).unwrap();
                    exchange.note_produced(sent);
                    (left, has_worked) = (left - 1, true);
                }
                has_worked |= left == 0 && std::mem::take(&mut exchange.is_producing);
                most = most.max(exchange.queued_bytes());
                if has_worked { Poll::Ready(()) } else { Poll::Pending }
            })
            .await;
            if (self.is_slow)(pe) && handled.get() > before {
                member.sleep(1_000_000).await;
            }
        }
        assert_eq!(in_flight.get(), 0, "the run has ended on PE {pe} with messages in flight");
        most
    }
}

#[test]
fn a_run_ends_exactly_when_no_message_is_in_flight() {
    for (seed, pes) in (0..120).zip([1, 2, 3, 9, 10, 27].into_iter().cycle()) {
        // A lone message on a long way is what fools a count.
        Run {
            pes,
            count: |pe| usize::from(pe == 0),
            hops: 40,
            next: |pe, nth| 5 * pe + nth + 1,
            is_slow: |_| false,
        }
        .check(seed);
        Run {
            pes,
            count: |pe| pe % 3 * 9,
            hops: 3,
            next: |pe, nth| pe + nth,
            is_slow: |pe| pe == 1,
        }
        .check(seed);
    }
}

#[test]
fn handlers_send_in_cycles_into_full_queues() {
    for pes in [2, 64, 1024] {
        let run = Run {
            pes,
            count: |_| 150,
            hops: 4,
            next: |pe, nth| pe + (1 << (nth / 40 % 3)),
            is_slow: |pe| pe % 50 == 1,
        };
        assert!(run.check(0) > 2 * RING, "the queues were never full");
    }
}

#[test]
fn a_pe_that_forwards_to_a_slow_one_holds_the_producer_back() {
    let most = |count| {
        Run { pes: 3, count, hops: 2, next: |pe, _| pe + 1, is_slow: |pe| pe == 2 }.check(0)
    };
    let (few, many) =
        (most(|pe| if pe == 0 { 2000 } else { 0 }), most(|pe| if pe == 0 { 40_000 } else { 0 }));
    assert!(many < few * 3 / 2, "{few} bytes were queued, and then {many}");
}

/// Every PE sends PE 0 messages of all lengths, which it takes by sender and against the order of their tags.
#[test]
fn offers_and_credit_with_many_senders() {
    let message = |pe: usize, nth: usize| {
        Vec::from_iter(
            (0..[0, 200, 200, 1500][nth % 4] * (1 + pe % 2)).map(|at| (at + pe + nth) as u8),
        )
    };
    for (pes, count) in [(2, 200), (1024, 8)] {
        Job::new(pes, 4, Model::HOSTILE).run(async |member| {
            let (pe, transport, mut engine) =
                (member.pe(), member.transport(), Engine::new(layout(pes), member.pe()));
            let messages = Vec::from_iter((0..count).map(|nth| message(pe, nth)));
            let start = |(nth, bytes): (usize, &Vec<u8>)| {
                // SAFETY: the messages outlive the engine's last poll.
                unsafe {
                    engine.start_send(
                        transport,
                        route(transport, 0, nth as u64 % 2),
                        Bytes::of(bytes),
                    )
                }
            };
            let sends = Vec::from_iter(messages.iter().enumerate().map(start));
            for (from, tag) in
                (0..pes).rev().flat_map(|from| [(from, 1), (from, 0)]).filter(|_| pe == 0)
            {
                for nth in (tag..count).step_by(2) {
                    // SAFETY: there is no destination.
                    let id = unsafe {
                        engine.post(
                            transport,
                            Filter { from: Some(from), tag: Some(tag as u64), ..ANY },
                            None,
                        )
                    };
                    let (_, bytes) =
                        until(&mut engine, transport, |engine| engine.take_receive(id))
                            .await
                            .unwrap();
                    assert_eq!(bytes, message(from, nth));
                }
            }
            for id in sends {
                until(&mut engine, transport, |engine| engine.take_send(id)).await.unwrap();
            }
        });
    }
}

async fn until<R>(
    engine: &mut Engine,
    transport: &dyn Transport,
    found: impl Fn(&mut Engine) -> Option<R>,
) -> R {
    poll_fn(|_| {
        engine.poll(transport);
        found(engine).map_or(Poll::Pending, Poll::Ready)
    })
    .await
}

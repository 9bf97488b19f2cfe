//! The endpoint on real sockets of the loopback interface. One thread polls them all.

mod bootstrap;
mod connections;
mod strangers;

use super::endpoint::TcpEndpoint;
use super::socket::{Address, Socket};
use crate::{BufferPool, Endpoint, Event, MIN_PACKET, Member, SendFlags};
use isomem_core::Result;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::time::{Duration, Instant};
use zerocopy::IntoBytes;

const SECRET: u128 = u128::from_le_bytes(*b"the job's secret");
const LOOPBACK: IpAddr = IpAddr::V4(Ipv4Addr::LOCALHOST);
const DEADLINE: Duration = Duration::from_secs(120);

/// An [`Event`] that can be compared.
#[derive(Debug, PartialEq)]
enum Seen {
    Packet(Vec<u8>),
    Done(Result<u64>),
    Broken(usize),
}

struct Node {
    endpoint: TcpEndpoint,
    pool: BufferPool,
    seen: Vec<Seen>,
}

impl Node {
    fn new(pe: usize, secret: u128, addresses: &[Address], listening: Option<Socket>) -> Self {
        let member = Member { pe, size: addresses.len(), secret, peer_timeout: DEADLINE };
        let endpoint =
            TcpEndpoint::new(String::new(), member, addresses.into(), listening).unwrap();
        Self { endpoint, pool: BufferPool::new(MIN_PACKET), seen: Vec::new() }
    }

    fn send(&mut self, to: usize, body: &[u8]) {
        let (mut buffer, packet) = (self.pool.take(), [SECRET.as_bytes(), body].concat());
        buffer.room()[..packet.len()].copy_from_slice(&packet);
        buffer.set_len(packet.len());
        self.endpoint.send(to, buffer, SendFlags::empty());
    }

    fn poll(&mut self) {
        let mut events = Vec::new();
        self.endpoint.poll(&mut self.pool, &mut events);
        self.seen.extend(events.into_iter().filter_map(|event| match event {
            Event::Received(buffer) => {
                Some(packet(buffer.packet().strip_prefix(SECRET.as_bytes()).unwrap()))
            }
            Event::Done(_, _, outcome) => Some(Seen::Done(outcome)),
            Event::Broken(pe) => Some(Seen::Broken(pe)),
            Event::Sent(..) | Event::Ended(_) | Event::OutOfDescriptors | Event::Unusable(_) => {
                None
            }
        }));
    }

    fn tick(&mut self) {
        self.endpoint.tick(&mut Vec::new());
    }
}

fn packet(body: &[u8]) -> Seen {
    Seen::Packet(body.into())
}

fn listen(ip: IpAddr) -> (Socket, Address) {
    Socket::listen(Address::any_port(ip, 0)).unwrap()
}

fn on_loopback(address: &Address) -> SocketAddr {
    (LOOPBACK, u16::from_be_bytes([address.as_bytes()[2], address.as_bytes()[3]])).into()
}

fn job(pes: usize, ip: IpAddr) -> (Vec<Node>, Vec<Address>) {
    let (sockets, addresses): (Vec<_>, Vec<_>) = (0..pes).map(|_| listen(ip)).unzip();
    let node = |(pe, socket)| Node::new(pe, SECRET, &addresses, Some(socket));
    (sockets.into_iter().enumerate().map(node).collect(), addresses)
}

/// Polls until `holds`. No tick passes, unless `holds` makes one.
fn until(nodes: &mut [Node], mut holds: impl FnMut(&mut [Node]) -> bool) {
    let start = Instant::now();
    while !holds(nodes) {
        assert!(start.elapsed() < DEADLINE, "it never holds");
        nodes.iter_mut().for_each(Node::poll);
        std::thread::yield_now();
    }
}

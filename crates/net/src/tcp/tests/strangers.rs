//! Whoever lacks the secret gets nothing in, learns nothing, and costs little.

use super::*;
use crate::tcp::handshake::Hello;
use crate::tcp::listener::MOST_STRANGERS;
use isomem_core::{Bytes, Window};
use std::io::{ErrorKind, Read, Write};
use std::net::{TcpListener, TcpStream};

const MOST_UNPROVEN: usize = 2 + MOST_STRANGERS;

struct Stranger {
    stream: TcpStream,
    heard: Vec<u8>,
    is_closed: bool,
}

impl Stranger {
    fn new(stream: TcpStream) -> Self {
        stream.set_nonblocking(true).unwrap();
        Self { stream, heard: Vec::new(), is_closed: false }
    }

    fn dial(address: &Address) -> Self {
        Self::new(TcpStream::connect(on_loopback(address)).unwrap())
    }

    /// Returns what has newly arrived.
    fn listen(&mut self) -> &[u8] {
        let before = self.heard.len();
        let outcome = self.stream.read_to_end(&mut self.heard);
        self.is_closed |= !outcome.is_err_and(|error| error.kind() == ErrorKind::WouldBlock);
        &self.heard[before..]
    }

    fn has_been_closed(&mut self) -> bool {
        self.listen();
        self.is_closed
    }
}

#[test]
fn garbage_ends_only_its_own_connection() {
    let (mut nodes, addresses) = job(2, LOOPBACK);
    for garbage in [
        vec![0; 100],
        vec![255; 5000],
        b"GET / HTTP/1.1\r\nHost: localhost\r\nAccept: */*\r\n\r\n".into(),
    ] {
        let mut stranger = Stranger::dial(&addresses[1]);
        stranger.stream.write_all(&garbage).unwrap();
        until(&mut nodes, |_| stranger.has_been_closed());
        assert!(stranger.heard.len() <= 16, "it got more than a challenge");
    }
    nodes[0].send(1, b"ours");
    until(&mut nodes, |nodes| !nodes[1].seen.is_empty());
    assert_eq!(nodes[1].seen, [packet(b"ours")]);
}

#[test]
fn a_pe_of_another_job_is_turned_away() {
    let (mut nodes, addresses) = job(2, LOOPBACK);
    nodes.push(Node::new(0, SECRET + 1, &addresses, None));
    nodes[2].send(1, b"theirs");
    for _ in 0..20 {
        (0..50).for_each(|_| nodes.iter_mut().for_each(Node::poll));
        nodes[2].tick();
    }
    nodes[0].send(1, b"ours");
    until(&mut nodes, |nodes| !nodes[1].seen.is_empty());
    assert_eq!(nodes[1].seen, [packet(b"ours")]);
}

#[test]
fn silent_connections_are_few_at_a_time_and_do_not_keep_a_pe_out() {
    let (mut nodes, addresses) = job(2, LOOPBACK);
    let mut strangers =
        Vec::from_iter((0..MOST_UNPROVEN + 40).map(|_| Stranger::dial(&addresses[1])));
    let challenged = |strangers: &mut [Stranger]| {
        strangers.iter_mut().for_each(|it| _ = it.listen());
        strangers.iter().filter(|it| !it.heard.is_empty()).count()
    };
    until(&mut nodes, |_| challenged(&mut strangers) >= MOST_UNPROVEN);
    (0..100).for_each(|_| nodes[1].poll());
    assert_eq!(challenged(&mut strangers), MOST_UNPROVEN);

    nodes[0].send(1, b"ours");
    (0..2).for_each(|_| nodes[1].tick());
    until(&mut nodes, |nodes| nodes[1].seen == [packet(b"ours")]);
    (0..50).for_each(|_| nodes[1].tick());
    until(&mut nodes, |_| strangers.iter_mut().all(Stranger::has_been_closed));
}

#[test]
fn an_eavesdropper_does_not_see_the_secret_and_cannot_replay() {
    let ((socket, address), relay) = (listen(LOOPBACK), TcpListener::bind((LOOPBACK, 0)).unwrap());
    let mut relayed = address;
    relayed.as_mut_bytes()[2..4].copy_from_slice(&relay.local_addr().unwrap().port().to_be_bytes());
    let addresses = [relayed; 2];
    let mut nodes =
        [Node::new(0, SECRET, &addresses, None), Node::new(1, SECRET, &addresses, Some(socket))];
    nodes[0].send(1, b"readable");
    let (mut front, mut back) =
        (Stranger::new(relay.accept().unwrap().0), Stranger::dial(&address));
    until(&mut nodes, |nodes| {
        back.stream.write_all(front.listen()).unwrap();
        front.stream.write_all(back.listen()).unwrap();
        !nodes[1].seen.is_empty()
    });
    let heard = [&front.heard[..], &back.heard].concat();
    let has = |text: &[u8]| heard.windows(text.len()).any(|part| part == text);
    assert!(has(b"readable") && !SECRET.as_bytes().chunks(4).any(has));

    let (mut fresh, addresses) = job(2, LOOPBACK);
    let mut replay = Stranger::dial(&addresses[1]);
    replay.stream.write_all(&front.heard).unwrap();
    until(&mut fresh, |_| replay.has_been_closed());
    assert_eq!(fresh[1].seen, []);
}

#[test]
fn a_listener_that_lacks_the_secret_gets_no_packet() {
    let (socket, address) = listen(LOOPBACK);
    let mut nodes = [Node::new(0, SECRET, &[address; 2], None)];
    nodes[0].send(1, b"private");
    let mut accepted = Vec::new();
    until(&mut nodes, |nodes| {
        if let Ok(connection) = socket.accept() {
            connection.write_whole(Bytes::of(&[7u8; 16]));
            accepted.push((connection, 0));
        }
        for (connection, received) in &mut accepted {
            let count = connection.read(Window::EMPTY, Window::of(&mut [0u8; 99])).unwrap_or(0);
            *received += count;
            if count > 0 {
                connection.write_whole(Bytes::of(&[7u8; 16]));
            }
        }
        nodes[0].tick();
        nodes[0].seen == [Seen::Broken(1)]
    });
    assert!(accepted.iter().all(|&(_, received)| received == size_of::<Hello>()));
}

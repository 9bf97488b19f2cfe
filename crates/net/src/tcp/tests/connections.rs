//! Connections are made on first use, keep their order, and are seen to close.

use super::*;
use crate::{Tag, Token, Transfer};
use isomem_core::{Bytes, PeState, Window};
use std::net::Ipv6Addr;
use std::os::fd::AsRawFd;

#[test]
fn pes_that_all_dial_at_once_lose_and_reorder_nothing() {
    // A container may have IPv6 turned off, but can still write an IPv4 address in that form.
    let has_ipv6 = std::net::TcpListener::bind((Ipv6Addr::LOCALHOST, 0)).is_ok();
    let ipv6 = if has_ipv6 { Ipv6Addr::LOCALHOST } else { Ipv4Addr::LOCALHOST.to_ipv6_mapped() };
    for ip in [LOOPBACK, ipv6.into()] {
        let (mut nodes, _) = job(4, ip);
        let body = |from: usize, number: usize| vec![from as u8; 1 + 40 * number];
        for number in 0..100 {
            for (from, node) in nodes.iter_mut().enumerate() {
                (0..4).filter(|&to| to != from).for_each(|to| node.send(to, &body(from, number)));
            }
        }
        until(&mut nodes, |nodes| nodes.iter().all(|node| node.seen.len() >= 300));
        for (to, from) in (0..16).map(|pair| (pair / 4, pair % 4)).filter(|(to, from)| to != from) {
            let is_its = |seen: &&Seen| matches!(seen, Seen::Packet(body) if body[0] == from as u8);
            let due = Vec::from_iter((0..100).map(|number| packet(&body(from, number))));
            assert!(nodes[to].seen.iter().filter(is_its).eq(&due), "from {from} to {to} on {ip}");
        }
    }
}

#[test]
fn a_transfer_keeps_its_place_even_if_its_window_comes_late() {
    let data = Vec::from_iter((0..251).cycle().take(20 << 20));
    let mut arrived = vec![0u8; data.len()];
    let (mut nodes, _) = job(2, LOOPBACK);
    nodes[0].send(1, b"before");
    // SAFETY: the endpoints are dropped before both buffers.
    unsafe {
        nodes[0].endpoint.start(1, Transfer::Send(Bytes::of(&data), Tag::Get), Token::default())
    };
    nodes[0].send(1, b"after");
    until(&mut nodes, |nodes| !nodes[1].seen.is_empty());
    (0..100).for_each(|_| nodes.iter_mut().for_each(Node::poll));
    assert_eq!(nodes[1].seen, [packet(b"before")]);
    assert!(nodes[1].endpoint.may_sleep());

    // SAFETY: as above.
    unsafe {
        nodes[1].endpoint.start(
            0,
            Transfer::Receive(Window::of(&mut arrived), Tag::Get),
            Token::default(),
        )
    };
    until(&mut nodes, |nodes| nodes[1].seen.len() == 3);
    assert_eq!(nodes[1].seen[1..], [Seen::Done(Ok(0)), packet(b"after")]);
    assert_eq!(nodes[0].seen, [Seen::Done(Ok(0))]);
    assert!(arrived == data);
}

#[test]
fn a_close_is_seen_with_no_tick_and_after_the_last_packet() {
    let mut window = [0u8; 100];
    let (mut nodes, _) = job(2, LOOPBACK);
    nodes[1].send(0, b"first");
    until(&mut nodes, |nodes| nodes[0].seen.len() == 1);
    // SAFETY: the endpoints are dropped before the buffer.
    unsafe {
        nodes[0].endpoint.start(
            1,
            Transfer::Receive(Window::of(&mut window), Tag::Put),
            Token::default(),
        )
    };
    nodes.pop().unwrap().send(0, b"last");
    until(&mut nodes, |nodes| nodes[0].seen.len() == 4);
    let failure = Seen::Done(Err(PeState::Dead.error(1)));
    assert_eq!(nodes[0].seen[1..], [packet(b"last"), failure, Seen::Broken(1)]);
}

#[test]
fn a_busy_connection_does_not_hide_the_others() {
    let (mut nodes, _) = job(3, LOOPBACK);
    for count in 1..=100 {
        nodes[1].send(0, b"busy");
        until(&mut nodes, |nodes| nodes[0].seen.len() == count);
    }
    assert!(nodes[0].endpoint.has_backlog(), "the connection is not polled directly");
    nodes[2].send(0, b"other");
    until(&mut nodes, |nodes| {
        nodes[1].send(0, b"busy");
        nodes[0].seen.contains(&packet(b"other"))
    });
}

#[test]
fn a_dial_that_gets_no_challenge_is_made_again() {
    let (socket, address) = listen(LOOPBACK);
    let mut nodes = vec![Node::new(0, SECRET, &[address; 2], None)];
    nodes[0].send(1, b"late");
    let mut forgotten = None;
    until(&mut nodes, |_| {
        forgotten = socket.accept().ok();
        forgotten.is_some()
    });
    nodes.push(Node::new(1, SECRET, &[address; 2], Some(socket)));
    (0..20).for_each(|_| nodes[0].tick());
    until(&mut nodes, |nodes| nodes[1].seen == [packet(b"late")]);
}

#[test]
fn a_large_job_gets_more_sockets_than_the_soft_limit_and_leaves_the_low_numbers() {
    const MARKER: &str = "HAS_OWN_PROCESS";
    if std::env::var_os(MARKER).is_none() {
        let mut alone = std::process::Command::new("sh");
        alone
            .args(["-c", r#"ulimit -Sn 1024 && exec "$0" a_large_job_gets"#])
            .arg(std::env::current_exe().unwrap());
        let output = alone.env(MARKER, "1").output().unwrap();
        return assert!(
            String::from_utf8_lossy(&output.stdout).contains(" 1 passed"),
            "{output:?}"
        );
    }
    crate::tcp::descriptors::make_room(2000);
    let _sockets = Vec::from_iter((0..2000).map(|_| Socket::listen(Address::ANY_UNIX).unwrap()));
    assert_eq!(std::fs::File::open("/").unwrap().as_raw_fd(), 128);
}

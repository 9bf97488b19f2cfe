//! An all-gather over the PEs' own connections, for jobs whose launcher gives out records one at a time.
//!
//! The PEs form a binomial tree. A PE's parent is its number with the lowest one bit cleared, so a subtree is a range of
//! numbers, and most of its edges stay within a machine. Records go up the tree, and all of them come down again. To form
//! it, a PE asks the launcher only for the records of its children, its parent and PE 0.

use super::endpoint::TcpEndpoint;
use super::interface::Interface;
use super::socket::{Address, Socket};
use crate::engine::TICK;
use crate::{BufferPool, Endpoint, Event, MIN_PACKET, Member, Offers, Tag, Token, Transfer};
use isomem_core::process::{notify, random};
use isomem_core::{Bootstrap, Bytes, ErrorKind, SparseGather, Window};
use rustix::event::{PollFd, PollFlags, poll};
use std::io;
use std::ops::Range;
use std::time::{Duration, Instant};
use zerocopy::little_endian::U128;
use zerocopy::{FromBytes, FromZeros, Immutable, IntoBytes};

/// The PEs leave the launcher's barrier together, so a connection that takes this long is not coming.
const TIME_TO_CONNECT: Duration = Duration::from_secs(10);
/// After so many seconds without an answer from a machine's kernel, its PEs count as lost.
const SECONDS_OF_SILENCE: i32 = 60;
const NOTICE_DELAY: Duration = Duration::from_secs(30);

/// What a PE first publishes. Zeros say that it cannot take part.
#[derive(Clone, Copy, FromBytes, IntoBytes, Immutable)]
#[repr(C)]
struct Introduction {
    offers: Offers,
    /// That of PE 0 counts.
    secret: U128,
}

/// A [`Bootstrap`] that costs the launcher O(log N) requests for each PE, however many all-gathers follow.
pub struct TreeBootstrap {
    member: Member,
    /// `None` after a failure. Its closed connections pass that on to every PE.
    endpoint: Option<TcpEndpoint>,
    next_tick: Instant,
}

/// The PEs below `pe` and itself.
fn subtree(pe: usize, size: usize) -> Range<usize> {
    pe..if pe == 0 { size } else { size.min(pe + (1 << pe.trailing_zeros())) }
}

/// The one with the largest subtree comes first.
fn children(pe: usize, size: usize) -> Vec<usize> {
    let distances = (0..usize::BITS - 1).rev().map(|power| 1 << power);
    distances
        .filter(|&distance| distance < subtree(pe, size).len())
        .map(|distance| pe + distance)
        .collect()
}

fn parent(pe: usize) -> Option<usize> {
    (pe > 0).then(|| pe & (pe - 1))
}

fn gather_from<R: FromBytes + IntoBytes + Immutable + Copy>(
    launcher: &mut dyn SparseGather<Error = io::Error>,
    mine: R,
    ranks: &[usize],
) -> io::Result<Vec<R>> {
    let mut records = vec![mine; ranks.len()];
    launcher.gather_from(mine.as_bytes(), ranks, records.as_mut_bytes()).map(|()| records)
}

impl TreeBootstrap {
    /// Forms the tree. Every PE calls this. If the PEs cannot reach each other in this way, all get `None`.
    ///
    /// Only a PE with a child on another machine opens a port, and only until its children have connected. It takes the
    /// interface that is `named`, unless that has no IP address, as an RDMA device has not.
    pub fn connect(
        launcher: &mut dyn SparseGather<Error = io::Error>,
        named: Option<&str>,
    ) -> io::Result<Option<Self>> {
        let (pe, size) = (launcher.rank(), launcher.size());
        let usable =
            Interface::usable(named).or_else(|_| Interface::usable(None)).unwrap_or_default();
        let own = Vec::from_iter(usable.iter().map(Interface::offer));
        let mine =
            Offers::of(&own).and_then(|offers| Ok(Introduction { offers, secret: random()? }));
        let ranks = [vec![0, pe], children(pe, size)].concat();
        let heard =
            gather_from(launcher, *mine.as_ref().unwrap_or(&Introduction::new_zeroed()), &ranks)?;

        let family = Vec::from_iter(heard[1..].iter().map(|it| it.offers));
        let wanted = Offers::choose(&family, &own).ok().filter(|_| family.len() > 1);
        let wanted =
            wanted.map(|chosen| chosen.map_or(Address::ANY_UNIX, |index| usable[index].any_port()));
        let (listening, address) = wanted.and_then(|wanted| Socket::listen(wanted).ok()).unzip();
        let above = parent(pe).unwrap_or(pe);
        let theirs = gather_from(launcher, address.unwrap_or(Address::new_zeroed()), &[above])?;

        let scope = usable.iter().map(|it| it.scope).find(|&scope| scope != 0).unwrap_or(0);
        // Only the parent is ever dialled.
        let addresses = vec![theirs[0].on_link(scope); size].into();
        let member =
            Member { pe, size, secret: heard[0].secret.get(), peer_timeout: Duration::MAX };
        let is_ready = mine.is_ok() && listening.is_some() == (family.len() > 1);
        let endpoint = TcpEndpoint::new(String::new(), member, addresses, listening).ok();
        let mut tree = Self { member, endpoint, next_tick: Instant::now() };
        let is_whole = u8::from(tree.join(is_ready));
        Ok((gather_from(launcher, is_whole, &[0])? == [1]).then_some(tree))
    }

    /// Waits for the children to connect, and tells the parent whether all of this subtree has. It returns that too.
    fn join(&mut self, is_ready: bool) -> bool {
        let Member { pe, size, .. } = self.member;
        let (deadline, children) = (Instant::now() + TIME_TO_CONNECT, children(pe, size));
        let mut reports = vec![0u8; children.len()];
        let room = Window::of(&mut reports);
        let receives = children
            .iter()
            .zip(0..)
            .map(|(&child, at)| (child, Transfer::Receive(room.slice(at..at + 1), Tag::Put)));
        let is_whole = is_ready
            && self.run(&Vec::from_iter(receives), Some(deadline)).is_ok()
            && !reports.contains(&0);

        let report = [u8::from(is_whole)];
        let send = Vec::from_iter(
            parent(pe).map(|parent| (parent, Transfer::Send(Bytes::of(&report), Tag::Put))),
        );
        let has_told = self.run(&send, Some(deadline)).is_ok();
        self.endpoint.iter_mut().for_each(|it| it.keep_only_open_connections(SECONDS_OF_SILENCE));
        is_whole && has_told
    }

    /// Carries out `transfers`, each with its PE.
    fn run(
        &mut self,
        transfers: &[(usize, Transfer<'_>)],
        deadline: Option<Instant>,
    ) -> io::Result<()> {
        // It is put back only once all are done, and is dropped in any other case.
        let mut endpoint = self
            .endpoint
            .take()
            .ok_or_else(|| io::Error::other("an earlier step of start-up has failed"))?;
        for &(pe, transfer) in transfers {
            // SAFETY: the memory is borrowed for this call.
            unsafe { endpoint.start(pe, transfer, Token::default()) };
        }
        let (mut pool, mut events, mut pending) =
            (BufferPool::new(MIN_PACKET), Vec::new(), transfers.len());
        let mut notice = Some(Instant::now() + NOTICE_DELAY);
        while pending > 0 {
            if let (true, Some(descriptor)) = (endpoint.may_sleep(), endpoint.descriptor()) {
                // However the sleep ends, the answer is to look again.
                let _ = poll(
                    &mut [PollFd::new(&descriptor, PollFlags::IN)],
                    TICK.try_into().ok().as_ref(),
                );
            }
            endpoint.poll(&mut pool, &mut events);
            let now = Instant::now();
            if now >= self.next_tick {
                self.next_tick = now + TICK;
                endpoint.tick(&mut events);
            }
            for event in events.drain(..) {
                match event {
                    Event::Done(_, _, Ok(_)) => pending -= 1,
                    Event::Done(pe, _, Err(_)) => {
                        let predicate = "has failed during start-up, or has lost another PE there";
                        return Err(io::Error::other(isomem_core::Error::about(
                            pe,
                            ErrorKind::PeerFailed,
                            predicate,
                        )));
                    }
                    _ => {}
                }
            }
            if pending > 0 && deadline.is_some_and(|deadline| now > deadline) {
                return Err(io::ErrorKind::TimedOut.into());
            }
            if notice.take_if(|notice| now > *notice && self.member.pe == 0).is_some() {
                notify(format_args!("PE 0 still waits for others to start; is one stopped?"));
            }
        }
        self.endpoint = Some(endpoint);
        Ok(())
    }
}

impl Bootstrap for TreeBootstrap {
    type Error = io::Error;

    fn rank(&self) -> usize {
        self.member.pe
    }

    fn size(&self) -> usize {
        self.member.size
    }

    fn all_gather(&mut self, mine: &[u8], all: &mut [u8]) -> io::Result<()> {
        let (Member { pe, size, .. }, all) = (self.member, Window::of(all));
        let part = |pes: Range<usize>| all.slice(pes.start * mine.len()..pes.end * mine.len());
        part(pe..pe + 1).write(Bytes::of(mine));
        let children = children(pe, size).into_iter();
        let up = children
            .clone()
            .map(|child| (child, Transfer::Receive(part(subtree(child, size)), Tag::Put)));
        self.run(&Vec::from_iter(up), None)?;
        if let Some(parent) = parent(pe) {
            // The parent answers only once it has all that is sent here, so the two do not overlap in time.
            let own = part(subtree(pe, size)).bytes();
            self.run(
                &[
                    (parent, Transfer::Send(own, Tag::Put)),
                    (parent, Transfer::Receive(all, Tag::Put)),
                ],
                None,
            )?;
        }
        self.run(
            &Vec::from_iter(children.map(|child| (child, Transfer::Send(all.bytes(), Tag::Put)))),
            None,
        )
    }

    fn secret(&self) -> u128 {
        self.member.secret
    }
}

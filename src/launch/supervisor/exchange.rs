//! The supervisor's half of the all-gather. It never blocks, whatever a PE does.

use std::io::{Read, Write};
use std::os::unix::net::UnixStream;
use std::rc::Rc;

use zerocopy::{FromBytes, IntoBytes};

use crate::launch::wire::{self, Header};

struct Link {
    socket: UnixStream,
    inbox: Vec<u8>,
    record: Option<Vec<u8>>,
    /// A reply and how much of it has been sent.
    outbox: Option<(Rc<[u8]>, usize)>,
}

#[derive(Default)]
pub struct Exchange {
    links: Vec<Link>,
    /// The replies that name the PEs that are gone, in the order they went.
    gone: Vec<Header>,
}

impl Exchange {
    /// `socket` does not block.
    pub fn add(&mut self, socket: UnixStream) {
        self.links.push(Link { socket, inbox: Vec::new(), record: None, outbox: None });
    }

    /// Moves what can be moved on the socket of `pe`. Returns what it said besides its record.
    pub fn serve(&mut self, pe: usize) -> Option<Header> {
        self.links[pe].flush();
        let notice = self.links[pe].receive();
        self.answer();
        notice
    }

    /// Fails every all-gather that needs `pe` from now on.
    pub fn depart(&mut self, pe: usize, failed: bool) {
        self.gone.push(Header {
            kind: if failed { wire::FAILED } else { wire::LEFT },
            value: pe as u32,
        });
        self.answer();
    }

    fn answer(&mut self) {
        if self.links.iter().any(|link| link.record.is_some())
            && let Some(reply) = self.reply()
        {
            for link in &mut self.links {
                if link.record.take().is_some() {
                    link.outbox = Some((Rc::clone(&reply), 0));
                    link.flush();
                }
            }
        }
    }

    /// The outcome of the all-gather in progress, once there is one.
    fn reply(&self) -> Option<Rc<[u8]>> {
        let records: Option<Vec<&[u8]>> =
            self.links.iter().map(|link| link.record.as_deref()).collect();
        let Some(records) = records else {
            return self.gone.first().map(|gone| gone.as_bytes().into());
        };
        if let Some(odd) = records.iter().position(|record| record.len() != records[0].len()) {
            return Some(Header { kind: wire::MISMATCH, value: odd as u32 }.as_bytes().into());
        }
        let all = records.concat();
        Some(
            [Header { kind: wire::GATHER, value: all.len() as u32 }.as_bytes(), &all]
                .concat()
                .into(),
        )
    }
}

impl Link {
    /// A closed socket is no news: the exit follows, with its status.
    fn receive(&mut self) -> Option<Header> {
        let mut chunk = [0; 8192];
        while let Ok(count @ 1..) = self.socket.read(&mut chunk) {
            self.inbox.extend_from_slice(&chunk[..count]);
        }
        let mut notice = None;
        while let Ok((header, rest)) = Header::read_from_prefix(&self.inbox) {
            let mut length = size_of::<Header>();
            if header.kind == wire::GATHER {
                let Some(record) = rest.get(..header.value as usize) else { break };
                length += record.len();
                self.record = Some(record.to_vec());
            } else {
                notice = Some(header);
            }
            self.inbox.drain(..length);
        }
        notice
    }

    fn flush(&mut self) {
        while let Some((reply, sent)) = &mut self.outbox
            && let Ok(count) = self.socket.write(&reply[*sent..])
        {
            *sent += count;
            if *sent == reply.len() {
                self.outbox = None;
            }
        }
    }
}

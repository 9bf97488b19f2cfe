//! The supervisor's half of the all-gather. It never blocks, whatever a PE does.

use std::io::{Read, Write};
use std::os::unix::net::UnixStream;
use std::rc::Rc;

use zerocopy::{FromBytes, IntoBytes};

use crate::protocol::{self, Header};

struct Connection {
    socket: UnixStream,
    received: Vec<u8>,
    record: Option<Vec<u8>>,
    /// A reply and how much of it has been sent.
    unsent: Option<(Rc<[u8]>, usize)>,
}

#[derive(Default)]
pub struct AllGatherServer {
    connections: Vec<Connection>,
    /// The replies that name the PEs that are gone, in the order they went.
    gone: Vec<Header>,
}

impl AllGatherServer {
    /// Adds the next PE, whose `socket` must be non-blocking.
    pub fn add(&mut self, socket: UnixStream) {
        self.connections.push(Connection {
            socket,
            received: Vec::new(),
            record: None,
            unsent: None,
        });
    }

    /// Sends to `pe` and receives from it as far as its socket allows. Returns its messages that
    /// are not records.
    pub fn serve(&mut self, pe: usize) -> Vec<Header> {
        self.connections[pe].flush();
        let messages = self.connections[pe].receive();
        self.answer();
        messages
    }

    /// Fails every all-gather that needs `pe` from now on.
    pub fn mark_exited(&mut self, pe: usize, failed: bool) {
        self.gone.push(Header {
            kind: if failed { protocol::FAILED } else { protocol::LEFT },
            value: pe as u32,
        });
        self.answer();
    }

    fn answer(&mut self) {
        if self.connections.iter().any(|connection| connection.record.is_some())
            && let Some(reply) = self.reply()
        {
            for connection in &mut self.connections {
                if connection.record.take().is_some() {
                    connection.unsent = Some((Rc::clone(&reply), 0));
                    connection.flush();
                }
            }
        }
    }

    /// The outcome of the all-gather in progress, once there is one.
    fn reply(&self) -> Option<Rc<[u8]>> {
        let records: Option<Vec<&[u8]>> =
            self.connections.iter().map(|connection| connection.record.as_deref()).collect();
        let Some(records) = records else {
            return self.gone.first().map(|gone| gone.as_bytes().into());
        };
        if let Some(odd) = records.iter().position(|record| record.len() != records[0].len()) {
            return Some(Header { kind: protocol::MISMATCH, value: odd as u32 }.as_bytes().into());
        }
        let all = records.concat();
        Some(
            [Header { kind: protocol::GATHER, value: all.len() as u32 }.as_bytes(), &all]
                .concat()
                .into(),
        )
    }
}

impl Connection {
    /// A closed socket is ignored, because the PE's exit follows and has its status.
    fn receive(&mut self) -> Vec<Header> {
        let mut chunk = [0; 8192];
        while let Ok(count @ 1..) = self.socket.read(&mut chunk) {
            self.received.extend_from_slice(&chunk[..count]);
        }
        let mut messages = Vec::new();
        while let Ok((header, rest)) = Header::read_from_prefix(&self.received) {
            let mut length = size_of::<Header>();
            if header.kind == protocol::GATHER {
                let Some(record) = rest.get(..header.value as usize) else { break };
                length += record.len();
                self.record = Some(record.to_vec());
            } else {
                messages.push(header);
            }
            self.received.drain(..length);
        }
        messages
    }

    fn flush(&mut self) {
        while let Some((reply, sent)) = &mut self.unsent
            && let Ok(count) = self.socket.write(&reply[*sent..])
        {
            *sent += count;
            if *sent == reply.len() {
                self.unsent = None;
            }
        }
    }
}

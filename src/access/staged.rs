//! Ops on borrowed buffers that must be able to time out.
//!
//! The transport keeps a buffer until its op ends. So these ops work on a copy, which can be left to it.

use crate::error::Result;
use crate::runtime::{Address, Handle, InFlight, zeroed};
use isomem_core::{Bytes, Op, Window};
use std::convert::identity;
use std::task::Poll;
use std::time::Duration;

pub(super) struct Staged<'env> {
    copy: Handle<Vec<u8>>,
    reply: Window<'env>,
    timeout: Duration,
}

impl<'env> Staged<'env> {
    #[cold]
    pub(super) fn start(
        at: Address<'_>,
        op: &Op<'_>,
        reply: Window<'env>,
        timeout: Duration,
    ) -> Result<Self> {
        let (name, data) = (if op.reply_len() == 0 { "put" } else { "get" }, op.data());
        let len = data.len().max(reply.len());
        let mut copy = zeroed(len)?;
        Window::of(&mut copy).write(data);
        let mut in_flight = InFlight::new(copy);
        in_flight.start(at, 0..len, |copy| op.with_data(copy.bytes()));
        if let Poll::Ready(Err(error)) = in_flight.poll() {
            return Err(error);
        }
        let copy = in_flight.into_handle(at.runtime, name, at.scope(), false, identity);
        Ok(Self { copy, reply, timeout })
    }

    /// After a timeout the op is detached, and the caller's buffer is as it was.
    pub(super) fn finish(self) -> Result<()> {
        let copy = self.copy.wait_timeout(self.timeout)?;
        self.reply.write(Bytes::of(&copy[..self.reply.len()]));
        Ok(())
    }
}

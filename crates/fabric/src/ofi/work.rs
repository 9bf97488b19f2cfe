//! Posting messages and RMA (`fi_msg(3)`, `fi_rma(3)`).

use super::{Failure, NicAtomic, Objects, check};
use crate::sys::{self, call};
use isomem_core::Window;
use std::ffi::c_void;
use zerocopy::{FromBytes, Immutable, IntoBytes};

/// Without this, a write may complete before the target has it.
pub(super) const DELIVERED: u64 = sys::FI_COMPLETION | sys::FI_DELIVERY_COMPLETE;
/// Packets have acknowledgements of their own, so a send only needs its buffer back.
const BUFFER_FREE: u64 = sys::FI_COMPLETION | sys::FI_INJECT_COMPLETE;
const FROM_ANYONE: sys::fi_addr_t = u64::MAX;

/// Memory of this PE, inside one [`Region`](super::Region).
#[derive(Clone, Copy)]
pub struct Local {
    pub(super) start: *mut u8,
    pub(super) len: usize,
    pub(super) descriptor: *mut c_void,
}

/// A place in a peer's memory, as the provider names it.
#[derive(Clone, Copy, Default, FromBytes, IntoBytes, Immutable)]
#[repr(C)]
pub struct RemoteAddress {
    pub address: u64,
    pub key: u64,
}

/// What can be posted.
#[derive(Clone, Copy)]
pub enum Work {
    Receive(Local),
    Send(Local),
    Write(Local, RemoteAddress),
    Read(Local, RemoteAddress),
    /// The local memory has [`NicAtomic::ROOM`] bytes, and is aligned for a `u64`.
    Atomic(Local, RemoteAddress, NicAtomic),
}

impl Objects {
    /// Sends a packet of at most [`max_inject`](super::Info::max_inject) bytes. No completion follows.
    pub fn inject(&mut self, pe: usize, packet: &[u8]) -> Result<(), Failure> {
        let _scope = self.caller.enter();
        let (endpoint, start) = (self.endpoint.0, packet.as_ptr().cast());
        // SAFETY: the provider reads the packet only during the call.
        let status =
            unsafe { call!(endpoint, msg.inject(endpoint, start, packet.len(), self.peers[pe])) };
        self.check_post(status)
    }

    /// A connection for which there is no descriptor now may get one later.
    fn check_post(&self, status: isize) -> Result<(), Failure> {
        let is_short = status < 0 && self.caller.has_shortage();
        check("a transfer", if is_short { -sys::FI_EAGAIN } else { status as i32 })
    }

    /// Hands `work` for `pe` to the provider. If that succeeds, one completion with `context` follows.
    ///
    /// # Safety
    /// The local memory and `context` stay valid until then, or until the endpoint closes.
    pub unsafe fn post(
        &mut self,
        pe: usize,
        work: Work,
        context: *mut sys::fi_context2,
    ) -> Result<(), Failure> {
        let _scope = self.caller.enter();
        let (endpoint, context) = (self.endpoint.0, context.cast());
        // SAFETY: the caller vouches for the memory. The descriptions are read only during the calls.
        let status = unsafe {
            match work {
                Work::Receive(Local { start, len, descriptor }) => {
                    call!(
                        endpoint,
                        msg.recv(endpoint, start.cast(), len, descriptor, FROM_ANYONE, context)
                    )
                }
                Work::Send(mut local) => {
                    let message = sys::fi_msg {
                        msg_iov: &local.iovec(),
                        desc: &mut local.descriptor,
                        iov_count: 1,
                        addr: self.peers[pe],
                        context,
                        data: 0,
                    };
                    call!(endpoint, msg.sendmsg(endpoint, &message, BUFFER_FREE))
                }
                Work::Write(mut local, RemoteAddress { address, key }) => {
                    let message = sys::fi_msg_rma {
                        msg_iov: &local.iovec(),
                        desc: &mut local.descriptor,
                        iov_count: 1,
                        addr: self.peers[pe],
                        rma_iov: &sys::fi_rma_iov { addr: address, len: local.len, key },
                        rma_iov_count: 1,
                        context,
                        data: 0,
                    };
                    call!(endpoint, rma.writemsg(endpoint, &message, DELIVERED))
                }
                Work::Read(Local { start, len, descriptor }, RemoteAddress { address, key }) => {
                    let (start, peer) = (start.cast(), self.peers[pe]);
                    call!(
                        endpoint,
                        rma.read(endpoint, start, len, descriptor, peer, address, key, context)
                    )
                }
                Work::Atomic(local, remote, atomic) => {
                    self.post_atomic(pe, local, remote, atomic, context)
                }
            }
        };
        self.check_post(status)
    }
}

impl Local {
    pub fn part(self, offset: usize, len: usize) -> Self {
        assert!(offset + len <= self.len);
        Self { start: self.start.wrapping_add(offset), len, ..self }
    }

    pub(super) fn holds(&self, memory: Window<'_>) -> bool {
        let offset = memory.as_ptr().addr().wrapping_sub(self.start.addr());
        offset <= self.len && memory.len() <= self.len - offset
    }

    fn iovec(self) -> libc::iovec {
        libc::iovec { iov_base: self.start.cast(), iov_len: self.len }
    }
}

//! Passing file descriptors between the PEs of one machine.

use crate::{Error, Result};
use isomem_core::{ErrorKind, PeState};
use rustix::io::Errno;
use rustix::net::{
    AddressFamily, RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, SendAncillaryBuffer,
    SendAncillaryMessage, SendFlags, SocketAddrUnix, SocketFlags, SocketType, bind, recvmsg,
    sendmsg_addr, socket_with,
};
use rustix::rand::{GetRandomFlags, getrandom};
use std::collections::BTreeMap;
use std::io::{IoSlice, IoSliceMut};
use std::mem::MaybeUninit;
use std::os::fd::{BorrowedFd, OwnedFd};
use std::time::{Duration, Instant};
use zerocopy::{FromBytes, FromZeros, Immutable, IntoBytes};

/// The members have just met in an all-gather, so one that takes this long has stopped.
const TIMEOUT: Duration = Duration::from_secs(60);

/// Where a PE takes descriptors. Any local user can see the name, but only the members learn the secret.
#[derive(Clone, Copy, FromBytes, IntoBytes, Immutable)]
#[repr(C)]
pub(crate) struct FdAddress {
    name: [u64; 2],
    secret: [u64; 2],
}

impl FdAddress {
    fn socket_name(&self) -> rustix::io::Result<SocketAddrUnix> {
        let [high, low] = self.name;
        SocketAddrUnix::new_abstract_name(format!("isomem-{high:016x}{low:016x}").as_bytes())
    }
}

#[derive(FromBytes, IntoBytes, Immutable)]
#[repr(C)]
struct Header {
    secret: [u64; 2],
    from: u64,
}

/// A datagram socket that carries one descriptor in each message.
pub(crate) struct FdSocket {
    socket: OwnedFd,
    pub(crate) address: FdAddress,
}

impl FdSocket {
    pub(crate) fn open() -> Result<Self> {
        let mut address = FdAddress::new_zeroed();
        getrandom(address.as_mut_bytes(), GetRandomFlags::empty())?;
        let flags = SocketFlags::CLOEXEC | SocketFlags::NONBLOCK;
        let socket = socket_with(AddressFamily::UNIX, SocketType::DGRAM, flags, None)?;
        bind(&socket, &address.socket_name()?)?;
        Ok(Self { socket, address })
    }

    /// Sends each descriptor of `outgoing` to its address, and takes a descriptor from each PE of `senders`.
    pub(crate) fn exchange(
        &self,
        pe: usize,
        alarm: impl Fn() -> Option<(usize, PeState)>,
        mut outgoing: Vec<(FdAddress, BorrowedFd<'_>)>,
        senders: &[u32],
    ) -> Result<BTreeMap<u32, OwnedFd>> {
        let (mut received, start) = (BTreeMap::new(), Instant::now());
        loop {
            // A full queue must not stop this PE from emptying its own.
            while let Some((address, fd)) = outgoing.last()
                && self.send(pe, address, *fd)?
            {
                outgoing.pop();
            }
            while self.receive(&mut received)? {}
            let missing = senders.iter().find(|pe| !received.contains_key(pe));
            if outgoing.is_empty() && missing.is_none() {
                return Ok(received);
            }
            if let Some((pe, state)) = alarm() {
                return Err(state.error(pe).into());
            }
            if start.elapsed() > TIMEOUT {
                let who = missing.map_or("a PE".to_owned(), |pe| format!("PE {pe}"));
                let message = format_args!("{who} did not exchange its device memory in time");
                return Err(Error::new(ErrorKind::Timeout, message));
            }
            std::thread::sleep(Duration::from_micros(100));
        }
    }

    /// Returns false if the receiver's queue is full.
    fn send(&self, from: usize, to: &FdAddress, fd: BorrowedFd<'_>) -> Result<bool> {
        let (header, fds) = (Header { secret: to.secret, from: from as u64 }, [fd]);
        let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(1))];
        let mut control = SendAncillaryBuffer::new(&mut space);
        control.push(SendAncillaryMessage::ScmRights(&fds));
        let data = [IoSlice::new(header.as_bytes())];
        match sendmsg_addr(
            &self.socket,
            &to.socket_name()?,
            &data,
            &mut control,
            SendFlags::empty(),
        ) {
            Ok(_) => Ok(true),
            Err(Errno::AGAIN) => Ok(false),
            Err(cause) => Err(Error::new(
                ErrorKind::System,
                format_args!("cannot pass device memory to a PE on this machine: {cause}"),
            )),
        }
    }

    /// Returns false if nothing has arrived.
    fn receive(&self, received: &mut BTreeMap<u32, OwnedFd>) -> Result<bool> {
        let mut header = Header::new_zeroed();
        let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(1))];
        let mut control = RecvAncillaryBuffer::new(&mut space);
        let data = &mut [IoSliceMut::new(header.as_mut_bytes())];
        match recvmsg(&self.socket, data, &mut control, RecvFlags::CMSG_CLOEXEC) {
            Err(Errno::AGAIN) => return Ok(false),
            outcome => outcome?,
        };
        if header.secret == self.address.secret {
            let Some(RecvAncillaryMessage::ScmRights(mut fds)) = control.drain().next() else {
                return Err(Errno::MFILE.into());
            };
            received.extend(fds.next().map(|fd| (header.from as u32, fd)));
        }
        Ok(true)
    }
}

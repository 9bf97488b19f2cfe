//! Passes file descriptors between the PEs of one machine, over Unix sockets.
//!
//! That works between users, between user and PID namespaces, and for programs that are not dumpable, where opening a
//! peer's descriptor through `/proc` does not. The PEs must share a network namespace, in which the sockets have their names.

use super::{GuardedFd, ReservedStreams, random};
use core::ffi::c_int;
use core::mem::zeroed;
use std::io;
use std::os::fd::{AsFd, AsRawFd, BorrowedFd, FromRawFd, OwnedFd};
use zerocopy::{FromBytes, FromZeros, Immutable, IntoBytes};

/// Where a PE takes descriptors. Any local user can see the name, but only the job's PEs learn the secret.
#[derive(Clone, Copy, Debug, FromBytes, IntoBytes, Immutable)]
#[repr(C)]
pub struct FdAddress {
    name: [u64; 2],
    secret: [u64; 2],
}

impl FdAddress {
    /// A path that starts with a zero byte is in the abstract namespace, and so leaves no file: `unix(7)`.
    fn socket_name(&self) -> (libc::sockaddr_un, u32) {
        let [high, low] = self.name;
        let name = std::format!("\0isomem-{high:016x}{low:016x}");
        let mut address = libc::sockaddr_un { sun_family: libc::AF_UNIX as u16, sun_path: [0; _] };
        address.sun_path.iter_mut().zip(name.bytes()).for_each(|(place, byte)| *place = byte as _);
        (address, (size_of::<libc::sa_family_t>() + name.len()) as u32)
    }
}

#[derive(FromBytes, IntoBytes, Immutable)]
#[repr(C)]
struct Header {
    secret: [u64; 2],
    label: u64,
}

/// The control data of a message that carries one descriptor: `cmsg(3)`.
#[repr(C)]
struct Rights {
    header: libc::cmsghdr,
    descriptor: c_int,
}

/// Its length without the padding, which leaves the kernel no room for a stranger's second descriptor.
const RIGHTS_LEN: usize = size_of::<libc::cmsghdr>() + size_of::<c_int>();

/// A datagram socket that carries one descriptor in each message. No method waits.
pub struct FdSocket {
    socket: GuardedFd,
    /// What the senders need.
    pub address: FdAddress,
}

fn check(returned: isize) -> io::Result<isize> {
    if returned < 0 { Err(io::Error::last_os_error()) } else { Ok(returned) }
}

impl FdSocket {
    /// Opens one with a new address.
    pub fn open() -> io::Result<Self> {
        let address: FdAddress = random()?;
        let (kind, (name, len)) =
            (libc::SOCK_DGRAM | libc::SOCK_CLOEXEC | libc::SOCK_NONBLOCK, address.socket_name());
        // SAFETY: `socket` returns a new descriptor, and the name has at least that length.
        let socket = GuardedFd::open(|| unsafe {
            let socket = OwnedFd::from_raw_fd(
                check(libc::socket(libc::AF_UNIX, kind, 0) as isize)? as c_int,
            );
            check(libc::bind(socket.as_raw_fd(), (&raw const name).cast(), len) as isize)
                .map(|_| socket)
        })?;
        Ok(Self { socket, address })
    }

    /// Sends `descriptor` with a `label`. Returns false if too many are in flight, until a receiver has taken some.
    pub fn send(&self, to: &FdAddress, label: u64, descriptor: BorrowedFd<'_>) -> io::Result<bool> {
        let (mut header, (mut name, name_len)) =
            (Header { secret: to.secret, label }, to.socket_name());
        let control = libc::cmsghdr {
            cmsg_len: RIGHTS_LEN,
            cmsg_level: libc::SOL_SOCKET,
            cmsg_type: libc::SCM_RIGHTS,
        };
        let mut rights = Rights { header: control, descriptor: descriptor.as_raw_fd() };
        let sent = with_message(&mut header, &mut rights, |message| {
            (message.msg_name, message.msg_namelen) = ((&raw mut name).cast(), name_len);
            // SAFETY: every pointer of the message leads to as many bytes as its length says.
            unsafe { libc::sendmsg(self.socket.as_fd().as_raw_fd(), message, 0) }
        });
        match sent {
            Err(cause)
                if matches!(cause.raw_os_error(), Some(libc::EAGAIN | libc::ETOOMANYREFS)) =>
            {
                Ok(false)
            }
            sent => sent.map(|()| true),
        }
    }

    /// The next descriptor that has arrived, with its label. Strangers' messages are dropped.
    pub fn receive(&self) -> io::Result<Option<(u64, OwnedFd)>> {
        let _streams = ReservedStreams::new();
        loop {
            // SAFETY: zeros are valid for these structures.
            let (mut header, mut rights): (_, Rights) = (Header::new_zeroed(), unsafe { zeroed() });
            // SAFETY: as in `send`.
            let received = with_message(&mut header, &mut rights, |message| unsafe {
                libc::recvmsg(self.socket.as_fd().as_raw_fd(), message, libc::MSG_CMSG_CLOEXEC)
            });
            match received {
                Err(cause) if cause.kind() == io::ErrorKind::WouldBlock => return Ok(None),
                received => received?,
            }
            let has_one =
                (rights.header.cmsg_type, rights.header.cmsg_len) == (libc::SCM_RIGHTS, RIGHTS_LEN);
            // SAFETY: the kernel has just made this descriptor.
            let descriptor = has_one.then(|| unsafe { OwnedFd::from_raw_fd(rights.descriptor) });
            if header.secret == self.address.secret {
                // The kernel drops a descriptor for which the receiver has no room.
                let descriptor = descriptor.ok_or(io::Error::from_raw_os_error(libc::EMFILE))?;
                return Ok(Some((header.label, descriptor)));
            }
        }
    }
}

fn with_message(
    header: &mut Header,
    rights: &mut Rights,
    call: impl FnOnce(&mut libc::msghdr) -> isize,
) -> io::Result<()> {
    let mut data =
        libc::iovec { iov_base: core::ptr::from_mut(header).cast(), iov_len: size_of::<Header>() };
    // SAFETY: zeros are a message with no parts.
    let mut message: libc::msghdr = unsafe { zeroed() };
    (message.msg_iov, message.msg_iovlen) = (&raw mut data, 1);
    (message.msg_control, message.msg_controllen) =
        (core::ptr::from_mut(rights).cast(), RIGHTS_LEN);
    check(call(&mut message)).map(drop)
}

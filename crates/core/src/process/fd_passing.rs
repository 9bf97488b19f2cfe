//! Passes file descriptors between the PEs of one machine, over Unix sockets.
//!
//! That works between user and PID namespaces, and for programs that are not dumpable, where opening a peer's descriptor
//! through `/proc` does not. The PEs must share a network namespace, in which the sockets have their names.
//!
//! Anybody can take a name that has come free, so each descriptor has a connection, on which both ends check the other's user.

use super::{GuardedFd, ReservedStreams, random};
use core::ffi::c_int;
use core::mem::zeroed;
use core::ptr::null_mut;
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

/// A socket that listens for descriptors.
pub struct FdSocket {
    socket: GuardedFd,
    /// What the senders need.
    pub address: FdAddress,
}

fn check(returned: isize) -> io::Result<isize> {
    if returned < 0 { Err(io::Error::last_os_error()) } else { Ok(returned) }
}

/// # Safety
/// `open` returns a new descriptor, or -1 with `errno` set.
unsafe fn own(open: &dyn Fn() -> c_int) -> io::Result<GuardedFd> {
    GuardedFd::open(|| {
        // SAFETY: the caller's promise.
        check(open() as isize).map(|fd| unsafe { OwnedFd::from_raw_fd(fd as c_int) })
    })
}

fn new_socket() -> io::Result<GuardedFd> {
    let kind = libc::SOCK_SEQPACKET | libc::SOCK_CLOEXEC | libc::SOCK_NONBLOCK;
    // SAFETY: `socket` returns a new descriptor.
    unsafe { own(&|| libc::socket(libc::AF_UNIX, kind, 0)) }
}

fn raw(socket: &GuardedFd) -> c_int {
    socket.as_fd().as_raw_fd()
}

/// Whether the other end of `connection` was made by this process's user: `SO_PEERCRED` in `unix(7)`.
fn is_same_user(connection: &GuardedFd) -> bool {
    let (mut peer, mut len) =
        (libc::ucred { pid: 0, uid: 0, gid: 0 }, size_of::<libc::ucred>() as u32);
    // SAFETY: the kernel writes at most `len` bytes.
    unsafe {
        libc::getsockopt(
            raw(connection),
            libc::SOL_SOCKET,
            libc::SO_PEERCRED,
            (&raw mut peer).cast(),
            &mut len,
        ) == 0
            && peer.uid == libc::geteuid()
    }
}

impl FdSocket {
    /// Opens one with a new address.
    pub fn open() -> io::Result<Self> {
        let (address, socket): (FdAddress, _) = (random()?, new_socket()?);
        let (name, len) = address.socket_name();
        // SAFETY: the name has at least that length.
        unsafe {
            check(libc::bind(raw(&socket), (&raw const name).cast(), len) as isize)?;
            check(libc::listen(raw(&socket), c_int::MAX) as isize)?;
        }
        Ok(Self { socket, address })
    }

    /// Sends `descriptor` with a `label`. Returns false if too many are in flight, until a receiver has taken some.
    pub fn send(&self, to: &FdAddress, label: u64, descriptor: BorrowedFd<'_>) -> io::Result<bool> {
        let (mut header, (name, len)) = (Header { secret: to.secret, label }, to.socket_name());
        let control = libc::cmsghdr {
            cmsg_len: RIGHTS_LEN,
            cmsg_level: libc::SOL_SOCKET,
            cmsg_type: libc::SCM_RIGHTS,
        };
        let mut rights = Rights { header: control, descriptor: descriptor.as_raw_fd() };
        let connection = new_socket()?;
        // SAFETY: the name has at least that length.
        let connected =
            check(
                unsafe { libc::connect(raw(&connection), (&raw const name).cast(), len) } as isize
            );
        let sent = connected.and_then(|_| match is_same_user(&connection) {
            // SAFETY: every pointer of the message leads to as many bytes as its length says.
            true => with_message(&mut header, &mut rights, |message| unsafe {
                libc::sendmsg(raw(&connection), message, libc::MSG_NOSIGNAL)
            }),
            false => Err(io::Error::from_raw_os_error(libc::EACCES)),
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

    /// The next descriptor that has arrived, with its label. It waits only for a sender of this user that has just connected.
    pub fn receive(&self) -> io::Result<Option<(u64, OwnedFd)>> {
        /// Strangers' connections must not keep the caller here. A backlog holds fewer than this.
        const MOST_DROPPED: usize = 1 << 16;
        let _streams = ReservedStreams::new();
        for _ in 0..MOST_DROPPED {
            // SAFETY: `accept4` returns a new descriptor, and takes null for an address that is not wanted.
            let accepted = unsafe {
                own(&|| {
                    libc::accept4(raw(&self.socket), null_mut(), null_mut(), libc::SOCK_CLOEXEC)
                })
            };
            let connection = match accepted {
                Err(cause) if cause.kind() == io::ErrorKind::WouldBlock => break,
                Ok(connection) if !is_same_user(&connection) => continue,
                accepted => accepted?,
            };
            // SAFETY: zeros are valid for these structures.
            let (mut header, mut rights): (_, Rights) = (Header::new_zeroed(), unsafe { zeroed() });
            // SAFETY: as in `send`.
            let receive = |message: &mut _| unsafe {
                libc::recvmsg(raw(&connection), message, libc::MSG_CMSG_CLOEXEC)
            };
            while let Err(cause) = with_message(&mut header, &mut rights, receive) {
                if cause.kind() != io::ErrorKind::Interrupted {
                    return Err(cause);
                }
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
        Ok(None)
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

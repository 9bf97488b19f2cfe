//! The system calls of the TCP endpoint. None of them waits.
//!
//! The standard library cannot connect without waiting, so these are made through libc.

use super::descriptors::move_aside;
use arrayvec::ArrayVec;
use isomem_core::process::GuardedFd;
use isomem_core::{Bytes, Window};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::{Errno, Result};
use std::ffi::c_int;
use std::net::IpAddr;
use std::os::fd::{AsFd, AsRawFd, BorrowedFd, FromRawFd, OwnedFd};
use std::ptr::{self, null_mut};
use std::{io, mem};
use zerocopy::{FromBytes, FromZeros, Immutable, IntoBytes};

/// The most parts that one call writes.
pub const MOST_PARTS: usize = 16;

/// A `sockaddr` of IPv4 or IPv6, or an abstract one of a Unix socket. Zeros stand for none.
#[derive(Clone, Copy, FromBytes, IntoBytes, Immutable)]
#[repr(C)]
pub struct Address {
    family: u16,
    /// The port and the address, as the family lays them out.
    data: [u8; 22],
    /// The interface of a link-local IPv6 address, as its own machine numbers it.
    scope: u32,
    /// How many of the bytes before this the kernel is to read.
    len: u32,
}

const _: () = assert!(mem::offset_of!(Address, len) == size_of::<libc::sockaddr_in6>());

impl Address {
    /// A socket that is bound to this gets a name from the kernel, and no port or file: `unix(7)`.
    pub const ANY_UNIX: Self =
        Self { family: libc::AF_UNIX as u16, data: [0; _], scope: 0, len: 2 };

    /// Any free port of `ip`.
    pub fn any_port(ip: IpAddr, scope: u32) -> Self {
        let mut address = Self::new_zeroed();
        match ip {
            IpAddr::V4(ip) => {
                address.data[2..6].copy_from_slice(&ip.octets());
                Self { family: libc::AF_INET as u16, len: 16, ..address }
            }
            IpAddr::V6(ip) => {
                address.data[6..].copy_from_slice(&ip.octets());
                Self { family: libc::AF_INET6 as u16, scope, len: 28, ..address }
            }
        }
    }

    /// A peer's address as this machine must dial it, where `scope` is this machine's number for the link.
    pub fn on_link(self, scope: u32) -> Self {
        Self { scope: if self.scope == 0 { 0 } else { scope }, ..self }
    }

    /// The two arguments that name it in a system call.
    fn raw(&self) -> (*const libc::sockaddr, u32) {
        (ptr::from_ref(self).cast(), self.len.min(size_of::<libc::sockaddr_in6>() as u32))
    }
}

/// A stream socket. A forked child has no use of it.
pub struct Socket(GuardedFd);

const FLAGS: c_int = libc::SOCK_NONBLOCK | libc::SOCK_CLOEXEC;

fn check(returned: libc::c_long) -> Result<usize> {
    usize::try_from(returned)
        .map_err(|_| Errno::from_io_error(&io::Error::last_os_error()).unwrap_or(Errno::IO))
}

impl Socket {
    /// # Safety
    /// `open` returns a new descriptor, or -1 with `errno` set.
    unsafe fn own(open: &dyn Fn() -> c_int) -> Result<Self> {
        // SAFETY: the caller's promise.
        let open = || check(open().into()).map(|fd| unsafe { OwnedFd::from_raw_fd(fd as c_int) });
        GuardedFd::open(|| open().map(move_aside)).map(Self)
    }

    fn new(address: &Address) -> Result<Self> {
        // SAFETY: `socket` returns a new descriptor.
        let socket = unsafe {
            Self::own(&|| libc::socket(address.family.into(), libc::SOCK_STREAM | FLAGS, 0))
        }?;
        // Accepted sockets inherit both options. A Unix socket refuses them, and needs neither.
        set_option(socket.as_fd(), libc::TCP_NODELAY, 1i32.as_bytes());
        avoid_pacing(socket.as_fd());
        Ok(socket)
    }

    fn raw(&self) -> c_int {
        self.0.as_fd().as_raw_fd()
    }

    /// Has the kernel close the connection once the other machine has not answered for about `seconds`.
    pub fn keep_alive(&self, seconds: i32) {
        let (on, interval) = (1i32, seconds / 4);
        // SAFETY: the pointer and the length are those of `on`.
        unsafe {
            libc::setsockopt(
                self.raw(),
                libc::SOL_SOCKET,
                libc::SO_KEEPALIVE,
                (&raw const on).cast(),
                4,
            )
        };
        set_option(self.as_fd(), libc::TCP_KEEPIDLE, interval.as_bytes());
        set_option(self.as_fd(), libc::TCP_KEEPINTVL, interval.as_bytes());
        set_option(self.as_fd(), libc::TCP_KEEPCNT, 3i32.as_bytes());
    }

    /// Listens at `address`, and returns the address with the port or the name that it got.
    pub fn listen(mut address: Address) -> Result<(Self, Address)> {
        let (socket, (start, len)) = (Self::new(&address)?, address.raw());
        let mut bound_len = size_of::<libc::sockaddr_in6>() as u32;
        // SAFETY: each pointer leads to as many bytes as its length says. The kernel caps the backlog at `somaxconn`.
        unsafe {
            check(libc::bind(socket.raw(), start, len).into())?;
            check(libc::listen(socket.raw(), c_int::MAX).into())?;
            check(
                libc::getsockname(socket.raw(), (&raw mut address).cast(), &mut bound_len).into(),
            )?;
        }
        Ok((socket, Address { len: bound_len, ..address }))
    }

    pub fn accept(&self) -> Result<Self> {
        // SAFETY: `accept4` returns a new descriptor, and takes null for an address that is not wanted.
        unsafe { Self::own(&|| libc::accept4(self.raw(), null_mut(), null_mut(), FLAGS)) }
    }

    /// Begins to connect. If that fails later, so does the next read.
    pub fn dial(address: &Address) -> Result<Self> {
        let (socket, (start, len)) = (Self::new(address)?, address.raw());
        // SAFETY: the pointer leads to that many bytes.
        match check(unsafe { libc::connect(socket.raw(), start, len) }.into()) {
            Ok(_) | Err(Errno::INPROGRESS) => Ok(socket),
            Err(errno) => Err(errno),
        }
    }

    /// Reads what has arrived into `first` and then `second`, and returns how much that was. The end of the stream is an error.
    #[inline(always)]
    pub fn read(&self, first: Window<'_>, second: Window<'_>) -> Result<usize> {
        let mut parts = [first, second].map(|part| iovec(part.bytes()));
        // SAFETY: the kernel writes only to the windows, which allow that.
        let outcome = unsafe {
            if first.is_empty() {
                self.call(libc::SYS_recvfrom, second.as_ptr().cast(), second.len(), 0)
            } else {
                self.call(libc::SYS_recvmsg, ptr::from_mut(&mut message(&mut parts)).cast(), 0, 0)
            }
        };
        match outcome {
            Ok(0) => Err(Errno::CONNRESET),
            Err(Errno::AGAIN) => Ok(0),
            outcome => outcome,
        }
    }

    /// Writes as much of at most [`MOST_PARTS`] `parts` as there is room for, and returns how much that was.
    #[inline(always)]
    pub fn write(&self, parts: &[Bytes<'_>]) -> Result<usize> {
        let flags = libc::MSG_NOSIGNAL as usize;
        // SAFETY: the kernel only reads the parts.
        let outcome = unsafe {
            if let [only] = parts {
                self.call(libc::SYS_sendto, only.as_ptr().cast(), only.len(), flags)
            } else {
                let mut parts: ArrayVec<_, MOST_PARTS> = parts.iter().copied().map(iovec).collect();
                self.call(libc::SYS_sendmsg, ptr::from_ref(&message(&mut parts)).cast(), flags, 0)
            }
        };
        outcome.or_else(|errno| if errno == Errno::AGAIN { Ok(0) } else { Err(errno) })
    }

    /// Makes a system call on the socket, whose arguments after these are zero. It bypasses libc's wrappers, which would let
    /// `pthread_cancel` end the thread here, and each of which costs a mispredicted return.
    ///
    /// # Safety
    /// The arguments suit the call.
    #[inline(always)]
    unsafe fn call(
        &self,
        number: libc::c_long,
        data: *const (),
        third: usize,
        fourth: usize,
    ) -> Result<usize> {
        let fd = self.raw() as usize;
        #[cfg(target_arch = "x86_64")]
        {
            let returned: isize;
            // SAFETY: the caller's promise, and the registers are those of `syscall(2)`.
            unsafe {
                std::arch::asm!(
                    "syscall",
                    inlateout("rax") number as isize => returned,
                    in("rdi") fd, in("rsi") data, in("rdx") third, in("r10") fourth, in("r8") 0usize, in("r9") 0usize,
                    lateout("rcx") _, lateout("r11") _,
                    options(nostack),
                );
            }
            usize::try_from(returned).map_err(|_| Errno::from_raw_os_error(-returned as i32))
        }
        #[cfg(not(target_arch = "x86_64"))]
        // SAFETY: the caller's promise.
        check(unsafe { libc::syscall(number, fd, data, third, fourth, 0usize, 0usize) })
    }

    /// Writes a message of the handshake, for which a new connection always has room.
    pub fn write_whole(&self, message: Bytes<'_>) -> Option<()> {
        (self.write(&[message]) == Ok(message.len())).then_some(())
    }

    pub fn is_readable(&self) -> bool {
        poll(&mut [PollFd::new(self, PollFlags::IN)], Some(&Timespec::default())) == Ok(1)
    }

    /// Ends the stream in both directions. What has arrived can still be read.
    pub fn shut_down(&self) {
        // SAFETY: the call takes plain integers.
        unsafe { libc::shutdown(self.raw(), libc::SHUT_RDWR) };
    }
}

impl AsFd for Socket {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.0.as_fd()
    }
}

/// Sets an option of TCP, and returns whether the kernel took it.
fn set_option(socket: BorrowedFd<'_>, name: c_int, value: &[u8]) -> bool {
    let (start, len) = (value.as_ptr().cast(), value.len() as u32);
    // SAFETY: the pointer and the length are those of `value`.
    unsafe { libc::setsockopt(socket.as_raw_fd(), libc::IPPROTO_TCP, name, start, len) == 0 }
}

/// Gives a new TCP socket CUBIC or Reno if it has BBR, which paces a sender by its estimate of the path. That holds back a job's
/// bursts even on loopback. Any other socket stays as it is.
pub fn avoid_pacing(socket: BorrowedFd<'_>) {
    let (mut name, mut len, option) = ([0u8; 16], 16, libc::TCP_CONGESTION);
    // SAFETY: the kernel writes at most `len` bytes.
    unsafe {
        libc::getsockopt(
            socket.as_raw_fd(),
            libc::IPPROTO_TCP,
            option,
            name.as_mut_ptr().cast(),
            &mut len,
        )
    };
    if name.starts_with(b"bbr") && !set_option(socket, option, b"cubic") {
        set_option(socket, option, b"reno");
    }
}

fn iovec(part: Bytes<'_>) -> libc::iovec {
    libc::iovec { iov_base: part.as_ptr().cast_mut().cast(), iov_len: part.len() }
}

fn message(parts: &mut [libc::iovec]) -> libc::msghdr {
    // SAFETY: zeros are a message with no address and no control data.
    libc::msghdr {
        msg_iov: parts.as_mut_ptr(),
        msg_iovlen: parts.len(),
        ..unsafe { mem::zeroed() }
    }
}

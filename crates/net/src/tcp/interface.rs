//! This machine's IP interfaces, in the order that they are preferred.

use super::socket::Address;
use crate::Offer;
use isomem_core::ErrorKind;
use isomem_core::process::{Error, ReservedStreams, Result};
use std::ffi::CStr;
use std::net::{IpAddr, Ipv6Addr};
use std::{fmt, io, ptr};

/// One address of a network interface.
#[derive(Clone, Debug)]
pub struct Interface {
    /// Such as `eth0`.
    pub name: String,
    /// This machine's address on it.
    pub address: IpAddr,
    prefix_len: u32,
    /// The interface's number if the address is link-local, and otherwise 0.
    pub(super) scope: u32,
    is_loopback: bool,
}

impl Interface {
    /// The addresses of the interfaces that are up, best first: IPv4, IPv6, link-local IPv6, and then loopback. With a `name`
    /// (`ISOMEM_INTERFACE`), they are those of that interface. There is at least one.
    pub fn usable(name: Option<&str>) -> Result<Vec<Self>> {
        let mut all = all()?;
        let is_wanted = |it: &Self| name.is_none_or(|name| name.eq_ignore_ascii_case(&it.name));
        if all.iter().any(is_wanted) {
            all.retain(is_wanted);
            return Ok(all);
        }
        let (Some(name), [first, others @ ..]) = (name, &all[..]) else {
            return Err(Error::new(
                ErrorKind::Unsupported,
                "no network interface is up; bring one up",
            ));
        };
        let known = others.iter().fold(first.to_string(), |list, it| format!("{list}, {it}"));
        let message = format_args!(
            "no interface that is up suits ISOMEM_INTERFACE={name}: there are {known}"
        );
        Err(Error::new(ErrorKind::Setting, message))
    }

    pub(super) fn offer(&self) -> Offer {
        let bits = match self.address {
            _ if self.is_loopback => return Offer::LOOPBACK,
            IpAddr::V4(address) => u128::from(address.to_bits()) << 96,
            IpAddr::V6(address) => address.to_bits(),
        };
        let network = bits & !u128::MAX.unbounded_shr(self.prefix_len);
        Offer::new((network, self.prefix_len, self.address.is_ipv4()), &bits.to_le_bytes())
    }

    pub(super) fn any_port(&self) -> Address {
        Address::any_port(self.address, self.scope)
    }

    fn rank(&self) -> (bool, bool, bool) {
        (self.is_loopback, self.scope != 0, self.address.is_ipv6())
    }

    /// # Safety
    /// `entry` is from `getifaddrs(3)`.
    unsafe fn of(entry: &libc::ifaddrs) -> Option<Self> {
        let has = |flag: libc::c_int| entry.ifa_flags & flag as u32 != 0;
        // SAFETY: an address that is there has the type that its family says, as has its mask. The name is a C string.
        let (address, prefix_len, scope, name) = unsafe {
            let (address, mask) =
                (entry.ifa_addr.as_ref()?, ptr::NonNull::new(entry.ifa_netmask)?.as_ptr());
            let name = CStr::from_ptr(entry.ifa_name).to_string_lossy().into_owned();
            match address.sa_family.into() {
                libc::AF_INET => {
                    let [address, mask] = [entry.ifa_addr, mask]
                        .map(|it| (*it.cast::<libc::sockaddr_in>()).sin_addr.s_addr);
                    (address.to_ne_bytes().into(), mask.count_ones(), 0, name)
                }
                libc::AF_INET6 => {
                    let [address, mask] =
                        [entry.ifa_addr, mask].map(|it| *it.cast::<libc::sockaddr_in6>());
                    let prefix_len = Ipv6Addr::from(mask.sin6_addr.s6_addr).to_bits().count_ones();
                    (address.sin6_addr.s6_addr.into(), prefix_len, address.sin6_scope_id, name)
                }
                _ => return None,
            }
        };
        let is_loopback = has(libc::IFF_LOOPBACK);
        (has(libc::IFF_UP) && has(libc::IFF_RUNNING)).then_some(Self {
            name,
            address,
            prefix_len,
            scope,
            is_loopback,
        })
    }
}

impl fmt::Display for Interface {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ({})", self.name, self.address)
    }
}

fn all() -> Result<Vec<Interface>> {
    let (_streams, mut first, mut all) =
        (ReservedStreams::new(), ptr::null_mut(), Vec::<Interface>::new());
    // SAFETY: the list is read only between the two calls.
    unsafe {
        if libc::getifaddrs(&mut first) != 0 {
            let message =
                format_args!("cannot list the network interfaces: {}", io::Error::last_os_error());
            return Err(Error::new(ErrorKind::System, message));
        }
        for entry in std::iter::successors(first.as_ref(), |entry| entry.ifa_next.as_ref()) {
            if let Some(interface) = Interface::of(entry) {
                all.insert(
                    all.partition_point(|earlier| earlier.rank() <= interface.rank()),
                    interface,
                );
            }
        }
        libc::freeifaddrs(first);
    }
    Ok(all)
}

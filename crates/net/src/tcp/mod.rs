//! The endpoint on TCP, which needs nothing installed.
//!
//! A pair of PEs has one connection, which is made when either first sends. Both ends prove the job's secret
//! (`handshake`), and from then on the stream holds frames (`frames`). `bootstrap` uses the same endpoint at start-up.

mod bootstrap;
mod descriptors;
mod endpoint;
mod frames;
mod handshake;
mod interface;
mod link;
mod listener;
mod poller;
mod probe;
mod socket;
#[cfg(test)]
mod tests;

pub use bootstrap::TreeBootstrap;
pub(crate) use handshake::keyed_hash;
pub use interface::Interface;
pub(crate) use socket::avoid_pacing;

use crate::{Endpoint, Offers, Startup};
use endpoint::TcpEndpoint;
use isomem_core::ErrorKind;
use isomem_core::process::{Error, Result};
use socket::Socket;

/// Opens the endpoint for [`Network::connect`](crate::Network::connect), on the best network that all machines have, or on the
/// interface that is `named`.
pub fn open(startup: &mut Startup<'_>, named: Option<&str>) -> Result<Box<dyn Endpoint>> {
    descriptors::make_room(startup.member.size);
    let listening = choose_interface(startup, named).and_then(|interface| {
        let (socket, address) = Socket::listen(interface.any_port()).map_err(|errno| {
            let message = format_args!(
                "cannot listen on {interface}: {errno}; ISOMEM_INTERFACE can name another"
            );
            Error::new(ErrorKind::System, message)
        })?;
        Ok((address, (socket, interface)))
    });
    let (addresses, (socket, interface)) = startup.share(listening)?;
    let addresses = addresses.into_iter().map(|it| it.on_link(interface.scope)).collect();
    let endpoint =
        TcpEndpoint::new(format!("TCP on {interface}"), startup.member, addresses, Some(socket));
    Ok(Box::new(endpoint.map_err(std::io::Error::from)?))
}

/// The interface on the best network that all machines have, among those that are `named`. Every PE calls this.
pub fn choose_interface(startup: &mut Startup<'_>, named: Option<&str>) -> Result<Interface> {
    let usable = Interface::usable(named).and_then(|usable| {
        let own = Vec::from_iter(usable.iter().map(Interface::offer));
        Ok((Offers::of(&own)?, (usable, own)))
    });
    let (all, (mut usable, own)) = startup.share(usable)?;
    let chosen = Offers::choose(&all, &own)?;
    Ok(usable.swap_remove(chosen.or(own.iter().position(|it| it.is_loopback())).unwrap_or(0)))
}

//! A job of threads whose ops all go through the network protocol, on the endpoint in memory.

use isomem::Setup;
use isomem_net::simulation::Switch;
use isomem_net::{Capabilities, Member, Network, TransportHost};
use std::sync::Arc;
use std::time::Duration;

/// The kinds of endpoint that can be simulated.
#[derive(Clone, Copy, Debug, clap::ValueEnum)]
pub enum SimulatedNetwork {
    /// RMA and atomics, and packets in any order
    Nic,
    /// The same, but it can register no memory beside the segments and the protocol's buffers
    PinningNic,
    /// Packets and transfers in order, and no RMA
    Stream,
    /// Packets in any order, and no RMA
    TwoSided,
}

impl SimulatedNetwork {
    /// A setup for one job of `pes` threads.
    pub fn setup(self, pes: usize) -> Setup {
        let capabilities = match self {
            Self::Nic => Capabilities::RMA | Capabilities::ATOMICS,
            Self::PinningNic => {
                Capabilities::RMA | Capabilities::ATOMICS | Capabilities::PINS_MEMORY
            }
            Self::Stream => Capabilities::ORDERED | Capabilities::STREAM,
            Self::TwoSided => Capabilities::empty(),
        };
        let switch = Switch::new(pes, capabilities, pes as u64).free_running();
        // SAFETY: the inner transport only lends its segments, and carries no op.
        unsafe {
            Setup::new().layer(move |memory| {
                let member = Member {
                    pe: memory.pe(),
                    size: pes,
                    secret: 1,
                    peer_timeout: Duration::from_secs(100),
                };
                let network = Network::new(
                    switch.endpoint(member.pe),
                    Arc::new(TransportHost(memory)),
                    &member,
                );
                Arc::new(network.expect("cannot start the network"))
            })
        }
    }
}

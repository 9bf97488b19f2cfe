//! Which providers this machine has, in the order that they are preferred, and why not the others.

use super::Options;
use crate::ofi::Info;
use crate::sys::Library;
use isomem_core::ErrorKind;
use isomem_core::process::{Error, Result};
use isomem_net::MIN_PACKET;
use std::fmt;

/// The TCP providers, fastest first. Any NIC's own provider comes before them.
const TCP: [&str; 4] = ["tcp", "net", "tcp;ofi_rxm", "net;ofi_rxm"];

/// Layers that are used only when they are named.
const ONLY_WHEN_NAMED: [(&str, &str); 8] = [
    ("shm", "reaches only this machine"),
    ("sm2", "reaches only this machine"),
    ("sockets", "takes milliseconds for a round trip"),
    ("ofi_rxd", "fails on large transfers"),
    ("ofi_mrail", "needs a configuration of its own"),
    ("lnx", "needs a configuration of its own"),
    ("ucx", "is UCX, which ISOMEM_TRANSPORT=ucx uses directly"),
    ("strict_", "is for tests"),
];

/// A provider on an interface.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Candidate {
    /// Such as `tcp;ofi_rxm`.
    pub provider: String,
    /// Such as `eth0`.
    pub interface: String,
    /// Whether it has atomics of its own.
    pub atomics: bool,
}

impl Candidate {
    pub(crate) fn of(info: &Info) -> Self {
        Self { provider: info.provider(), interface: info.interface(), atomics: info.has_atomics() }
    }
}

impl fmt::Display for Candidate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} on {}", self.provider, self.interface)
    }
}

/// What libfabric offers on this machine.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Survey {
    /// libfabric's major and minor version.
    pub version: (u32, u32),
    /// The best provider on each of its interfaces. A job takes the first that its machines share.
    pub usable: Vec<Candidate>,
    /// The other providers, each with the reason.
    pub passed_over: Vec<(String, &'static str)>,
}

impl Survey {
    /// Loads libfabric and asks it. This opens no port.
    pub fn take(options: &Options) -> Result<Self> {
        let mut usable: Vec<Candidate> = Vec::new();
        for candidate in self::usable(options, 1)?.iter().map(Candidate::of) {
            let is_new = |seen: &Candidate| {
                seen.provider == candidate.provider && seen.interface != candidate.interface
            };
            if usable.iter().all(is_new) {
                usable.push(candidate);
            }
        }
        let library = load(1)?;
        let suitable = suitable(library);
        let reason = |provider: &String| {
            let mut offers = suitable.iter().filter(|info| info.provider() == *provider);
            let Some(info) = offers.next() else {
                return "lacks reliable messages or RMA with delivery";
            };
            objection(info, options).unwrap_or("comes after the one chosen")
        };
        let mut others = distinct(&Info::all(library), Info::provider);
        others.retain(|provider| *provider != usable[0].provider);
        let passed_over =
            others.into_iter().map(|provider| (provider.clone(), reason(&provider))).collect();
        let version = (library.version)();
        Ok(Self { version: (version >> 16, version & 0xffff), usable, passed_over })
    }
}

fn load(pes: usize) -> Result<&'static Library> {
    let advice = "install libfabric 1.17 or later (Debian: libfabric1), or add its folder to LD_LIBRARY_PATH";
    let lacking = |cause: &str| Error::new(ErrorKind::Unsupported, format!("{cause}; {advice}"));
    let library = crate::ofi::load(pes).map_err(lacking)?;
    let recent = (library.version)() >= crate::sys::API_VERSION;
    recent.then_some(library).ok_or_else(|| lacking("this libfabric is too old"))
}

/// A provider has atomics only if they were asked for, so those offers come first.
fn suitable(library: &'static Library) -> Vec<Info> {
    [true, false].into_iter().flat_map(|atomics| Info::suitable(library, atomics)).collect()
}

/// The offers that may be used, best first. There is at least one.
pub(super) fn usable(options: &Options, pes: usize) -> Result<Vec<Info>> {
    let (usable, refused): (Vec<_>, Vec<_>) =
        suitable(load(pes)?).into_iter().partition(|info| objection(info, options).is_none());
    if usable.is_empty() {
        return Err(nothing_usable(&refused, options));
    }
    let name = named(options);
    let rank = |info: &Info| {
        let provider = info.provider();
        let inexact = !name.as_ref().is_some_and(|name| name.eq_ignore_ascii_case(&provider));
        let speed = TCP
            .iter()
            .position(|tcp| *tcp == provider)
            .or(info.is_psm3_on_sockets().then_some(TCP.len()));
        (inexact, reason_to_avoid(&provider).is_some(), speed, info.is_loopback(), info.is_ipv6())
    };
    let mut ranked = Vec::new();
    for info in usable {
        ranked.insert(ranked.partition_point(|earlier| rank(earlier) <= rank(&info)), info);
    }
    Ok(ranked)
}

/// libfabric applies `FI_PROVIDER` itself. A list that starts with `^` names what to leave out.
fn named(options: &Options) -> Option<String> {
    options
        .provider
        .clone()
        .or_else(|| std::env::var("FI_PROVIDER").ok().filter(|name| !name.starts_with('^')))
}

fn reason_to_avoid(provider: &str) -> Option<&'static str> {
    let has_layer = |name: &str| provider.split(';').any(|layer| layer.starts_with(name));
    ONLY_WHEN_NAMED.iter().find(|(name, _)| has_layer(name)).map(|(_, reason)| *reason)
}

fn objection(info: &Info, options: &Options) -> Option<&'static str> {
    let provider = info.provider();
    let (core, interface) = (provider.split(';').next().unwrap_or_default(), info.interface());
    let differs = |wanted: &Option<String>, names: &[&str]| {
        wanted
            .as_ref()
            .is_some_and(|wanted| !names.iter().any(|name| name.eq_ignore_ascii_case(wanted)))
    };
    if differs(&options.provider, &[&provider, core]) {
        Some("is not the one that ISOMEM_PROVIDER names")
    } else if differs(&options.interface, &[&interface]) {
        Some("is not on the interface that ISOMEM_INTERFACE names")
    } else if options.interface.is_none()
        && (interface.ends_with("-xrc") || interface == "autoselect_one")
    {
        Some("is a second name for an interface")
    } else if options.nic_atomics && !info.has_atomics() {
        Some("has no atomics, which ISOMEM_ATOMICS asks for")
    } else if options.nic_only && (info.is_tcp() || info.is_psm3_on_sockets()) {
        Some("is TCP, and no NIC's own")
    } else if info.max_transfer() < MIN_PACKET {
        Some("cannot send messages of 4 KiB")
    } else {
        reason_to_avoid(&provider).filter(|_| named(options).is_none())
    }
}

/// The `name` of each of `infos`, once and in order.
fn distinct(infos: &[Info], name: fn(&Info) -> String) -> Vec<String> {
    let mut names = Vec::new();
    for name in infos.iter().map(name) {
        if let Err(place) = names.binary_search(&name) {
            names.insert(place, name);
        }
    }
    names
}

fn nothing_usable(refused: &[Info], options: &Options) -> Error {
    let list = |name: fn(&Info) -> String| distinct(refused, name).join(", ");
    let filter = std::env::var("FI_PROVIDER").ok();
    let settings = [
        ("FI_PROVIDER", filter.as_deref()),
        ("ISOMEM_PROVIDER", options.provider.as_deref()),
        ("ISOMEM_INTERFACE", options.interface.as_deref()),
        ("ISOMEM_ATOMICS", options.nic_atomics.then_some("nic")),
    ];
    let settings: Vec<_> =
        settings.iter().filter_map(|(name, value)| Some(format!("{name}={}", (*value)?))).collect();
    let found = match refused {
        [] => "libfabric offers none with reliable messages and RMA".to_owned(),
        _ => format!(
            "the providers are {}; the interfaces are {}",
            list(Info::provider),
            list(Info::interface)
        ),
    };
    if settings.is_empty() && options.nic_only {
        return Error::new(ErrorKind::Unsupported, format!("no provider is a NIC's own: {found}"));
    }
    if settings.is_empty() {
        let advice = "bring up a network interface, or name a provider in ISOMEM_PROVIDER";
        return Error::new(
            ErrorKind::Unsupported,
            format!("no provider is usable: {found}; {advice}"),
        );
    }
    Error::new(ErrorKind::Setting, format!("no provider suits {}: {found}", settings.join(" and ")))
}

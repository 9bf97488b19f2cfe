//! How the PEs of a job start the network together. It fails on all of them or on none.

use crate::tcp::keyed_hash;
use crate::{Endpoint, Host, Network, wire};
use isomem_core::process::{self, Error, ReservedStreams, Result, StepFailure};
use isomem_core::{Bootstrap, ErrorKind, encoding};
use std::sync::Arc;
use std::time::Duration;
use std::{fs, io};
use zerocopy::{FromBytes, Immutable, IntoBytes};

/// What every PE must choose alike. The messages name the `isomem` crate's setting for each.
#[derive(Clone, Copy, Debug)]
pub struct Settings {
    /// How long a PE may be unreachable before it counts as dead (`ISOMEM_PEER_TIMEOUT`).
    pub peer_timeout: Duration,
    /// Whether the job needs an endpoint with atomics (`ISOMEM_ATOMICS`).
    pub nic_atomics: bool,
}

/// A PE's place in its job.
#[derive(Clone, Copy, Debug)]
pub struct Member {
    /// This PE's number.
    pub pe: usize,
    /// The number of PEs.
    pub size: usize,
    /// A random number that the PEs of this job know, and nobody else.
    pub secret: u128,
    /// See [`Settings`].
    pub peer_timeout: Duration,
}

type AllGather<'a> = dyn FnMut(&[u8], &mut [u8]) -> Result<()> + 'a;

/// What an endpoint needs while it opens: its place in the job, and a way to exchange addresses.
pub struct Startup<'a> {
    /// This PE's place.
    pub member: Member,
    all_gather: &'a mut AllGather<'a>,
    /// Whether a step has failed, and every PE knows that.
    has_failed: bool,
}

impl Startup<'_> {
    /// Ends a step on every PE. It returns all their records and this PE's `T`, or the error of the first that had one.
    pub fn share<R, T>(&mut self, outcome: Result<(R, T)>) -> Result<(Vec<R>, T)>
    where
        R: FromBytes + IntoBytes + Immutable + Copy,
    {
        if self.has_failed
            && let Err(error) = outcome
        {
            return Err(error);
        }
        let outcome = outcome.map_err(or_lack_of_descriptors);
        let shared = process::share(self.member.size, &mut self.all_gather, outcome, Error::kind);
        self.has_failed = !matches!(shared, Ok(Ok(_)));
        shared?.map_err(|StepFailure { pe, kind, message, .. }| {
            Error::new(kind, format_args!("PE {pe} cannot use the network: {message}"))
        })
    }

    /// The form in which [`require_equal`](Self::require_equal) takes a text: cut, or padded with zeros.
    pub fn text(text: &str) -> [u8; 32] {
        std::array::from_fn(|index| text.as_bytes().get(index).copied().unwrap_or(0))
    }

    /// Compares a text from each PE's record. `what` is their name in the plural.
    pub fn require_equal(
        &mut self,
        what: &str,
        mut texts: impl Iterator<Item = [u8; 32]>,
    ) -> Result<()> {
        let first = texts.next().unwrap_or_default();
        let Some((pe, other)) = (1..).zip(texts).find(|(_, text)| *text != first) else {
            return Ok(());
        };
        let [first, other] =
            [first, other].map(|text| String::from_utf8_lossy(&text).replace('\0', ""));
        let message =
            format!("the PEs have different {what}: {first} on PE 0, but {other} on PE {pe}");
        self.has_failed = true;
        Err(Error::new(ErrorKind::Setting, message))
    }

    /// Checks that the PEs speak the same protocol with the same settings, and makes the job's secret from a
    /// number that PE 0 draws and from the [bootstrap's](Bootstrap::secret).
    fn agree(&mut self, settings: Settings) -> Result<()> {
        let (package, ops) = (env!("CARGO_PKG_VERSION"), encoding::VERSION);
        let version = format!("{package} (wire {ops}.{})", wire::VERSION);
        let timeout = format!("{:?}", settings.peer_timeout);
        let atomics = if settings.nic_atomics { "nic" } else { "cpu" };
        // Its layout never changes, since it is how two versions tell each other apart.
        let record =
            |drawn| [Self::text(&version), Self::text(&timeout), Self::text(atomics), drawn];
        let (all, ()) =
            self.share(process::random().map(|drawn| (record(drawn), ())).map_err(Error::from))?;
        let names =
            ["versions of isomem", "values of ISOMEM_PEER_TIMEOUT", "values of ISOMEM_ATOMICS"];
        for (index, what) in names.into_iter().enumerate() {
            self.require_equal(what, all.iter().map(|theirs| theirs[index]))?;
        }
        self.member.secret = keyed_hash(self.member.secret, &all[0][3]);
        Ok(())
    }

    fn start(
        &mut self,
        endpoint: Result<Box<dyn Endpoint>>,
        host: Arc<dyn Host>,
    ) -> Result<Network> {
        let started = endpoint.and_then(|endpoint| {
            let name = endpoint.to_string();
            Ok(((), (Network::unwatched(endpoint, host, &self.member)?, name)))
        });
        let (_, (network, name)) = self.share(started)?;
        tracing::info!(target: "isomem", pe = self.member.pe, over = name, "network open");
        // Every PE answers from here on. Until now, one might have been waiting for a library or for the launcher.
        network.watch_neighbours();
        self.meet(&network, &name).map(|()| network)
    }

    /// Waits until every PE has heard from its neighbours.
    fn meet(&mut self, network: &Network, name: &str) -> Result<()> {
        let lost = network.meet_neighbours();
        // A PE that knows its own trouble is heard first, since the others only saw that it did not answer.
        let priority = lost.map_or(0, |(pe, _)| 1 + u8::from(pe == self.member.pe));
        let (priorities, ()) = self.share(Ok((priority, ())))?;
        let highest = priorities.into_iter().fold(0, u8::max);
        let outcome = match lost.filter(|_| priority == highest) {
            None if highest == 0 => return Ok(()),
            None => Ok(((), ())),
            Some((pe, state)) if pe == self.member.pe => Err(state.error(pe).into()),
            Some((pe, _)) => {
                let advice = "set ISOMEM_INTERFACE to one that reaches it";
                let message = format!("PE {pe} does not answer over {name}; {advice}");
                Err(Error::new(ErrorKind::PeerFailed, message))
            }
        };
        self.share(outcome).map(drop)
    }
}

/// A library that can open no descriptor says that it has no device, or cannot be loaded. This finds the real cause.
fn or_lack_of_descriptors(error: Error) -> Error {
    /// More than opening an endpoint takes at once.
    const NEEDED: usize = 16;
    let _streams = ReservedStreams::new();
    let opened: io::Result<Vec<_>> = (0..NEEDED).map(|_| fs::File::open("/")).collect();
    match opened.err().and_then(|error| error.raw_os_error()) {
        Some(libc::EMFILE | libc::ENFILE) => {
            Error::new(ErrorKind::System, "it is out of file descriptors; see `ulimit -n`")
        }
        _ => error,
    }
}

impl Network {
    /// Joins the PEs of `bootstrap`, to serve the segments of `host`. Every one of them calls this.
    ///
    /// `open` returns an endpoint that can reach them all. It shares the outcome of each of its steps but the last.
    pub fn connect<B: Bootstrap + ?Sized>(
        bootstrap: &mut B,
        host: Arc<dyn Host>,
        settings: Settings,
        open: impl FnOnce(&mut Startup<'_>) -> Result<Box<dyn Endpoint>>,
    ) -> Result<Self> {
        let (pe, size, secret) = (bootstrap.rank(), bootstrap.size(), bootstrap.secret());
        let mut all_gather = |mine: &[u8], all: &mut [u8]| {
            bootstrap.all_gather(mine, all).map_err(|cause| Error::new(ErrorKind::System, cause))
        };
        let member = Member { pe, size, secret, peer_timeout: settings.peer_timeout };
        let mut startup = Startup { member, all_gather: &mut all_gather, has_failed: false };
        startup.agree(settings)?;
        let endpoint = open(&mut startup);
        startup.start(endpoint, host)
    }
}

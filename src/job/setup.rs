//! The ways to get a world: the process's own job, one that the caller owns, and one of threads.

use super::connect::SetupOptions;
use super::settings;
use super::{process, thread_job};
use crate::error::Result;
use crate::runtime::SharedTransport;
use crate::team::World;
use isomem_core::Bootstrap;
use std::ffi::OsStr;
use std::io;
use std::time::Duration;

/// Joins the job that this process belongs to, and returns its world.
///
/// Under a launcher that is all its PEs, and alone it is one. With `ISOMEM_PES=4` the program is first
/// executed again four times, and this call does not return in the process that supervises them: so make it
/// early. A second call returns the same world, until that is [finalized](World::finalize).
///
/// Exiting with status 0 finalizes. With any other status, the PEs that wait for this one get an error.
/// In a job of several PEs, C's `stdout` becomes line-buffered. A forked child is no PE, and gets an error here.
///
/// # Errors
/// [`Setting`](crate::ErrorKind::Setting) if an `ISOMEM_` setting is bad on any PE. Other kinds say that the launcher,
/// the network or a peer failed.
///
/// # Example
/// ```standalone_crate
/// let world = isomem::init()?;
/// println!("PE {} of {}", world.pe(), world.size());
/// # Ok::<(), isomem::Error>(())
/// ```
pub fn init() -> Result<World> {
    Setup::new().init()
}

/// Runs a job whose `pes` PEs are threads of this process, and returns what each returned. For tests.
///
/// A PE whose `body` returns an error or panics has failed, and the others' waits end with an error. Once all
/// have ended, the first error is returned, or the first panic goes on.
pub fn threads<R: Send>(pes: usize, body: impl Fn(World) -> Result<R> + Sync) -> Result<Vec<R>> {
    Setup::new().threads(pes, body)
}

/// Settings in code, and the other ways to start a job than [`init`] and [`threads`].
///
/// A setting that is given here wins over the environment variable of the same name.
#[derive(Default)]
#[must_use = "a setup does nothing until it is used to start a job"]
pub struct Setup(pub(crate) SetupOptions);

impl Setup {
    /// No settings.
    pub fn new() -> Self {
        Self::default()
    }

    /// Gives a setting of the manual, such as `ISOMEM_PEER_TIMEOUT`, the value that its variable would have.
    ///
    /// An unknown name or a bad value is a [`Setting`](crate::ErrorKind::Setting) error when the job starts.
    pub fn setting(mut self, name: &str, value: impl AsRef<OsStr>) -> Self {
        self.0.settings.set(name, value.as_ref());
        self
    }

    /// Forces a transport, as `ISOMEM_TRANSPORT` does.
    pub fn transport(self, name: &str) -> Self {
        self.setting("ISOMEM_TRANSPORT", name)
    }

    /// Makes every wait fail after `timeout`, as `ISOMEM_TIMEOUT` does.
    pub fn timeout(self, timeout: Duration) -> Self {
        self.setting("ISOMEM_TIMEOUT", timeout.as_secs_f64().to_string())
    }

    /// Forces algorithms, as `ISOMEM_ALGORITHMS` does: names with commas between.
    pub fn algorithms(self, names: &str) -> Self {
        self.setting("ISOMEM_ALGORITHMS", names)
    }

    /// The names that [`algorithms`](Self::algorithms) knows.
    pub fn algorithm_names() -> impl Iterator<Item = &'static str> {
        settings::algorithm_names()
    }

    /// Wraps each PE's transport, as to count its ops or to delay them.
    ///
    /// # Safety
    /// The transport given to `layer` is used only to serve the one that it returns. Any other op on it could
    /// write memory that a [`Local`](crate::Local) holds, or reach memory that is not allocated.
    pub unsafe fn layer(
        mut self,
        layer: impl Fn(SharedTransport) -> SharedTransport + Send + Sync + 'static,
    ) -> Self {
        self.0.layer = Some(Box::new(layer));
        self
    }

    /// See [`init`].
    pub fn init(self) -> Result<World> {
        process::init(&self.with_environment(), None).map_err(|error| error.during("init"))
    }

    /// Like [`init`], inside a job that something else runs, such as MPI. See [`AllGather`](crate::AllGather).
    ///
    /// It is an error if the process has joined its job already, since `bootstrap` would go unused.
    pub fn init_with(self, bootstrap: impl Bootstrap) -> Result<World> {
        let options = self.with_environment();
        process::init(&options, Some(&mut Erased(bootstrap))).map_err(|error| error.during("init"))
    }

    /// Joins the PEs of `bootstrap` in a world that the caller owns. Every one of them calls this.
    ///
    /// A process may have any number of these beside that of [`init`], and they share nothing. Such a world reads no
    /// environment variable, and never ends the process: a peer's [`exit`](World::exit) is an error here, like its death.
    /// Leave it with [`World::finalize`]. If it is dropped instead, or the process exits, the peers get an error.
    ///
    /// ```
    /// use isomem::{Alone, Setup};
    /// use std::time::Duration;
    ///
    /// let world = Setup::new().timeout(Duration::from_secs(30)).connect(Alone)?;
    /// assert_eq!(world.allreduce([2], isomem::Sum)?, [2]);
    /// world.finalize()?;
    /// # Ok::<(), isomem::Error>(())
    /// ```
    pub fn connect(self, bootstrap: impl Bootstrap) -> Result<World> {
        process::connect(&self.0, &mut Erased(bootstrap)).map_err(|error| error.during("connect"))
    }

    /// See [`threads`].
    pub fn threads<R: Send>(
        self,
        pes: usize,
        body: impl Fn(World) -> Result<R> + Sync,
    ) -> Result<Vec<R>> {
        thread_job::run(&self.with_environment(), pes, body)
    }

    pub(crate) fn with_environment(self) -> SetupOptions {
        SetupOptions { settings: self.0.settings.with_environment(), ..self.0 }
    }
}

/// A caller's bootstrap with the usual type of error, so that start-up is compiled once.
struct Erased<B>(B);

impl<B: Bootstrap> Bootstrap for Erased<B> {
    type Error = io::Error;

    fn rank(&self) -> usize {
        self.0.rank()
    }

    fn size(&self) -> usize {
        self.0.size()
    }

    fn all_gather(&mut self, mine: &[u8], all: &mut [u8]) -> io::Result<()> {
        self.0.all_gather(mine, all).map_err(io::Error::other)
    }

    fn secret(&self) -> u128 {
        self.0.secret()
    }
}

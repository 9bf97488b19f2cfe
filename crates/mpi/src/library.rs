//! Finds the MPI library: the one that the program has loaded, else the one that is named, else the launcher's.

use crate::abi::{Abi, Functions};
use isomem_core::ErrorKind;
use isomem_core::process::{Error, Result, procfs};
use isomem_net::library::keeping_signal_handlers;
use libloading::os::unix::{Library as Loaded, RTLD_GLOBAL, RTLD_LAZY};
use std::ffi::{CStr, c_char, c_int, c_void};
use std::path::{Path, PathBuf};
use std::{env, fs, ptr};

const MPICH: [&str; 4] =
    ["libmpi.so.12", "libmpich.so.12", "libmpi_cray.so.12", "libmpi_gnu.so.12"];
const OPEN_MPI: [&str; 1] = ["libmpi.so.40"];

/// The programs that MPI's launchers start ranks from.
const LAUNCHERS: [&str; 5] = ["hydra_pmi_proxy", "orted", "orterun", "prte", "prted"];

/// The longest text that MPI writes, which is MPICH's version of itself.
const LONGEST_TEXT: usize = 8192;

pub struct Library {
    pub functions: Functions,
    pub abi: Abi,
    /// The first line of what it says of itself.
    pub version: String,
}

/// The files to try, best first.
fn candidates() -> Vec<PathBuf> {
    let is_set = |name| env::var_os(name).is_some();
    let names = match (is_set("PMI_FD"), is_set("OMPI_COMM_WORLD_SIZE"), is_set("PMIX_RANK")) {
        (true, ..) => MPICH.to_vec(),
        (_, true, _) => OPEN_MPI.to_vec(),
        (.., true) => [&OPEN_MPI[..], &MPICH].concat(),
        _ => [&MPICH[..], &OPEN_MPI].concat(),
    };
    // Several MPIs may be installed, and only the launcher's own is sure to work with it.
    let beside = launcher().and_then(|program| Some(program.ancestors().nth(2)?.join("lib")));
    let own = beside
        .iter()
        .flat_map(|folder| names.iter().map(|name| folder.join(name)))
        .filter(|file| file.exists());
    own.chain(names.iter().map(PathBuf::from)).collect()
}

/// The program of the nearest ancestor that is a launcher. A script or a profiler may stand between.
fn launcher() -> Option<PathBuf> {
    procfs::ancestors(std::process::id())
        .filter_map(|process| fs::read_link(format!("/proc/{process}/exe")).ok())
        .find(|program| LAUNCHERS.iter().any(|name| program.ends_with(name)))
}

fn cause(error: libloading::Error) -> String {
    std::error::Error::source(&error).unwrap_or(&error).to_string()
}

fn address(library: &Loaded, name: &CStr) -> *mut c_void {
    // SAFETY: it only takes the address.
    unsafe { library.get::<*mut c_void>(name) }.map_or(ptr::null_mut(), |symbol| *symbol)
}

fn open(named: Option<&Path>) -> std::result::Result<Loaded, String> {
    // Open MPI's plugins need its symbols to be global.
    // SAFETY: MPI's initialisers ask nothing of the caller.
    let open = |file: &Path, more| unsafe {
        Loaded::open(Some(file), RTLD_LAZY | RTLD_GLOBAL | libc::RTLD_NODELETE | more)
    };
    if !address(&Loaded::this(), c"MPI_Init_thread").is_null() {
        return Ok(Loaded::this());
    }
    if let Some(loaded) =
        MPICH.iter().chain(&OPEN_MPI).find_map(|name| open(name.as_ref(), libc::RTLD_NOLOAD).ok())
    {
        return Ok(loaded);
    }
    let mut causes = Vec::new();
    for file in named.map_or_else(candidates, |named| vec![named.into()]) {
        match keeping_signal_handlers(|| open(&file, 0)) {
            Ok(loaded) => return Ok(loaded),
            Err(error) => causes.push(cause(error)),
        }
    }
    // A file that is there and does not load says more than one that is missing.
    let index = causes.iter().position(|cause| !cause.starts_with("libmpi")).unwrap_or(0);
    Err(causes.swap_remove(index))
}

/// The first line of the text that `write` fills in.
pub fn text(write: impl FnOnce(*mut c_char, *mut c_int) -> c_int) -> String {
    let mut text = vec![0u8; LONGEST_TEXT];
    write(text.as_mut_ptr().cast(), &mut 0);
    let line = text.split(|byte| b"\0\n".contains(byte)).next().unwrap_or_default();
    String::from_utf8_lossy(line).replace('\t', " ").trim().into()
}

impl Library {
    /// Loads it for good, and does not initialize it.
    pub fn load(named: Option<&Path>) -> Result<Self> {
        let find = |_kept: Loaded| {
            // The library is global by now. A program that links to it has its own copies of the objects, and only those count.
            let lookup = |name: &CStr| address(&Loaded::this(), name);
            // SAFETY: the library is never unloaded. It gives its version at any time, in a text that fits.
            unsafe {
                let functions = Functions::find(&lookup)?;
                let version = text(|text, len| (functions.MPI_Get_library_version)(text, len));
                Ok(Self { abi: Abi::of(&lookup, &version)?, functions, version })
            }
        };
        open(named).and_then(find).map_err(|cause| {
            let advice = "install the MPI of the job's launcher, and add its folder to LD_LIBRARY_PATH or name its file in ISOMEM_MPI_LIBRARY";
            Error::new(ErrorKind::Unsupported, format_args!("cannot load MPI: {cause}; {advice}"))
        })
    }
}

/// Loads the library that a job would take here, or the file that is `named`, and returns what it says of itself.
pub fn survey(named: Option<&Path>) -> Result<String> {
    Library::load(named).map(|library| library.version)
}

//! PMIx, as Open MPI's `mpirun` and `srun --mpi=pmix` offer it. The library is loaded at run time.

use std::error::Error as _;
use std::ffi::{CStr, CString, OsString, c_void};
use std::sync::{Condvar, Mutex, PoisonError};
use std::time::Duration;
use std::{env, io, ptr};

use isomem_core::process::BlockedSignals;
use rustix::event::{EventfdFlags, eventfd};

use super::pmix_abi::{self as abi, Api, Bytes, Data, Info, OwnedValue, Proc, Status, Value};
use super::{KeyValueStore, launcher, length_differs};
use crate::error;
use crate::{Error, ErrorKind, Launcher, Result};
use isomem_core::process::procfs;

/// Names the library's file, where the dynamic loader would not find it.
const LIBRARY: &str = "ISOMEM_PMIX_LIBRARY";

/// PMIx 4 keeps five descriptors, and opens more for a moment.
const DESCRIPTORS: usize = 7;

/// The outcome of the fence in progress. Static, since its callback may come after we have given up.
static FENCE: (Mutex<Option<Status>>, Condvar) = (Mutex::new(None), Condvar::new());

struct Pmix {
    api: Api,
    me: Proc,
}

pub fn is_offered() -> bool {
    env::var_os("PMIX_NAMESPACE").is_some() && env::var_os("PMIX_RANK").is_some()
}

/// The library's file, and its functions.
pub fn load() -> Result<(OsString, Api)> {
    let file = env::var_os(LIBRARY)
        .filter(|file| !file.is_empty())
        .unwrap_or_else(|| "libpmix.so.2".into());
    let api = Api::load(&file).map_err(|cause| {
        let cause = cause.source().unwrap_or(&cause);
        let advice = format!(
            "install it (Debian: libpmix2), or set {LIBRARY} to the launcher's libpmix.so.2"
        );
        Error::new(ErrorKind::Unsupported, format!("{file:?} does not load ({cause}): {advice}"))
    })?;
    Ok((file, api))
}

pub fn connect() -> Result<Box<dyn Launcher>> {
    // The library's thread inherits this mask. Connecting waits for no other PE.
    let _blocked = BlockedSignals::new();
    // Without descriptors or a thread, the library ends the process or gives an error with no cause.
    check_descriptors()
        .map_err(|cause| error::system("PMIx cannot open its descriptors", cause))?;
    check_thread().map_err(|cause| error::system("PMIx cannot start its thread", cause))?;
    let (file, api) = load().map_err(|cause| {
        Error::new(cause.kind(), format_args!("the launcher speaks PMIx, but {cause}"))
    })?;
    let mut pmix = Pmix { api, me: Proc { namespace: [0; 256], rank: 0 } };
    let earlier: Vec<_> = sockets().collect();
    let size = pmix.init().map_err(|cause| {
        error::system(
            format_args!(
                "cannot join the job through {file:?}; try setting {LIBRARY} to the launcher's own"
            ),
            cause,
        )
    })?;
    // Of the library's descriptors, only its socket to the launcher would stay open on exec.
    for (fd, _) in sockets().filter(|socket| !earlier.contains(socket)) {
        // SAFETY: the call takes plain integers.
        unsafe { libc::fcntl(fd, libc::F_SETFD, libc::FD_CLOEXEC) };
    }
    let rank = pmix.me.rank as usize;
    Ok(launcher(pmix, rank, size))
}

fn check_descriptors() -> rustix::io::Result<()> {
    let spare = [(); DESCRIPTORS].map(|()| eventfd(0, EventfdFlags::CLOEXEC));
    spare.into_iter().try_for_each(|fd| fd.map(drop))
}

/// Starts a thread as the library does, with a stack of the size of `ulimit -s`.
fn check_thread() -> io::Result<()> {
    extern "C" fn end(result: *mut c_void) -> *mut c_void {
        result
    }
    let mut thread = 0;
    // SAFETY: the thread does nothing, and is joined only if it has started.
    unsafe {
        match libc::pthread_create(&mut thread, ptr::null(), end, ptr::null_mut()) {
            0 => _ = libc::pthread_join(thread, ptr::null_mut()),
            errno => return Err(io::Error::from_raw_os_error(errno)),
        }
    }
    Ok(())
}

fn sockets() -> impl Iterator<Item = (i32, String)> {
    procfs::descriptors("self").filter(|(_, file)| file.starts_with("socket:"))
}

impl Pmix {
    /// Returns the size of the job.
    fn init(&mut self) -> io::Result<usize> {
        // SAFETY: `me` is writable, and no directives are passed.
        let status = unsafe { (self.api.init)(&mut self.me, ptr::null_mut(), 0) };
        self.check("PMIx_Init", status)?;
        let size = self
            .fetch(abi::RANK_WILDCARD, abi::JOB_SIZE)?
            .uint32()
            .filter(|&size| self.me.rank < size);
        Ok(size.ok_or_else(|| io::Error::other("PMIx gave no usable job size"))? as usize)
    }

    fn fetch(&self, rank: u32, key: &CStr) -> io::Result<OwnedValue> {
        let mut value = ptr::null_mut();
        // SAFETY: the pointers are valid for the call, which blocks.
        let status = unsafe {
            (self.api.get)(&Proc { rank, ..self.me }, key.as_ptr(), ptr::null(), 0, &mut value)
        };
        self.check("PMIx_Get", status)?;
        // SAFETY: the call succeeded.
        unsafe { OwnedValue::new(value) }.ok_or_else(|| io::Error::other("PMIx_Get gave no value"))
    }

    fn check(&self, call: &str, status: Status) -> io::Result<()> {
        if status == abi::SUCCESS {
            return Ok(());
        }
        // SAFETY: it returns a static string for any status.
        let name = unsafe { CStr::from_ptr((self.api.error_string)(status)) };
        Err(io::Error::other(format!("{call} failed with {} ({status})", name.to_string_lossy())))
    }
}

fn key(round: u64) -> io::Result<CString> {
    Ok(CString::new(format!("isomem-{round}"))?)
}

extern "C" fn fence_ended(status: Status, _context: *mut c_void) {
    *FENCE.0.lock().unwrap_or_else(PoisonError::into_inner) = Some(status);
    FENCE.1.notify_one();
}

impl KeyValueStore for Pmix {
    fn put(&mut self, round: u64, record: &[u8]) -> io::Result<()> {
        let bytes = Bytes { start: record.as_ptr(), length: record.len() };
        let (key, mut value) =
            (key(round)?, Value { kind: abi::BYTE_OBJECT, data: Data { bytes } });
        // SAFETY: the library copies the key and the bytes before it returns.
        self.check("PMIx_Put", unsafe {
            (self.api.put)(abi::SCOPE_GLOBAL, key.as_ptr(), &mut value)
        })?;
        // SAFETY: the library is initialised.
        self.check("PMIx_Commit", unsafe { (self.api.commit)() })
    }

    fn enter_barrier(&mut self) -> io::Result<()> {
        static COLLECT: Info = Info::flag(abi::COLLECT_DATA);
        // SAFETY: a null list stands for the whole job, and what the call keeps is static.
        match unsafe {
            (self.api.fence_nb)(ptr::null(), 0, &COLLECT, 1, fence_ended, ptr::null_mut())
        } {
            abi::OPERATION_SUCCEEDED => fence_ended(abi::SUCCESS, ptr::null_mut()),
            status => self.check("PMIx_Fence_nb", status)?,
        }
        Ok(())
    }

    fn await_barrier(&mut self, timeout: Duration) -> io::Result<bool> {
        let outcome = FENCE.0.lock().unwrap_or_else(PoisonError::into_inner);
        let waited = FENCE.1.wait_timeout_while(outcome, timeout, |outcome| outcome.is_none());
        let status = waited.unwrap_or_else(PoisonError::into_inner).0.take();
        status.map_or(Ok(false), |status| self.check("PMIx_Fence_nb", status).map(|()| true))
    }

    fn get(&mut self, round: u64, rank: usize, record: &mut [u8]) -> io::Result<()> {
        let value = self.fetch(rank as u32, &key(round)?)?;
        let bytes = value.bytes().filter(|bytes| bytes.len() == record.len());
        record.copy_from_slice(bytes.ok_or_else(|| length_differs(rank))?);
        Ok(())
    }

    fn abort(&mut self, status: i32) {
        // SAFETY: a null list stands for the whole job.
        unsafe { (self.api.abort)(status, c"isomem: global exit".as_ptr(), ptr::null_mut(), 0) };
    }

    fn finalize(&mut self) {
        // SAFETY: the library is initialised, and no directives are passed.
        unsafe { (self.api.finalize)(ptr::null(), 0) };
    }
}

//! Memory registration, in whichever mode the provider needs (`fi_mr(3)`).

use super::{Failure, Local, Object, Objects, RemoteAddress};
use crate::sys::{self, call};
use isomem_core::Window;
use isomem_core::process::random;
use rustix::mm::{Advice, madvise};
use std::ptr::null_mut;

/// Short keys collide now and then.
const KEY_ATTEMPTS: usize = 64;

/// Registered memory. It stays so until it is released or the endpoint closes.
#[derive(Clone, Copy)]
pub struct Region(usize);

/// Everything that this PE's own work does with memory.
const LOCAL_ACCESS: u64 = sys::FI_SEND | sys::FI_RECV | sys::FI_WRITE | sys::FI_READ;

impl Objects {
    /// Lets one transfer use `memory`, and write to it if it is `writable`. Memory that is registered for good gets no new region.
    ///
    /// # Safety
    /// The memory stays mapped while it is registered.
    pub unsafe fn register_local(
        &mut self,
        memory: Window<'_>,
        writable: bool,
    ) -> Result<(Option<Region>, Local), Failure> {
        let local = |descriptor| Local { start: memory.as_ptr(), len: memory.len(), descriptor };
        if !self.info.needs(sys::FI_MR_LOCAL) {
            return Ok((None, local(null_mut())));
        }
        let buffer = self.cached_buffers.get(&memory.as_ptr().addr());
        if let Some(whole) =
            buffer.into_iter().chain(&self.exposed).find(|whole| whole.holds(memory))
        {
            return Ok((None, local(whole.descriptor)));
        }
        let access = if writable { LOCAL_ACCESS } else { sys::FI_SEND | sys::FI_WRITE };
        // SAFETY: the caller's promise.
        let (region, registered) = unsafe { self.register(memory, access, 0)? };
        Ok((Some(region), local(registered.mem_desc)))
    }

    /// Registers a buffer that is used many times. It is registered at its first use, and stays so.
    ///
    /// # Safety
    /// The buffer stays allocated while the endpoint is open.
    #[inline]
    pub unsafe fn register_cached(&mut self, buffer: Window<'_>) -> Result<Local, Failure> {
        if !self.info.needs(sys::FI_MR_LOCAL) {
            return Ok(Local { start: buffer.as_ptr(), len: buffer.len(), descriptor: null_mut() });
        }
        if let Some(&local) = self.cached_buffers.get(&buffer.as_ptr().addr()) {
            return Ok(local);
        }
        // SAFETY: the caller's promise.
        let (local, _) = unsafe { self.register_for_good(buffer, LOCAL_ACCESS)? };
        self.cached_buffers.insert(buffer.as_ptr().addr(), local);
        Ok(local)
    }

    /// Lets peers and this PE's own work read and write `memory`, and returns how peers name its first byte.
    ///
    /// # Safety
    /// The memory stays mapped while the endpoint is open, and may be written at any time.
    pub unsafe fn expose(&mut self, memory: Window<'_>) -> Result<RemoteAddress, Failure> {
        let access = LOCAL_ACCESS | sys::FI_REMOTE_READ | sys::FI_REMOTE_WRITE;
        // SAFETY: the caller's promise.
        let (local, key) = unsafe { self.register_for_good(memory, access)? };
        self.exposed.push(local);
        let is_virtual = self.info.needs(sys::FI_MR_VIRT_ADDR);
        let address = if is_virtual { memory.as_ptr().addr() as u64 } else { 0 };
        Ok(RemoteAddress { address, key })
    }

    /// Returns the memory with its descriptor, and its key.
    unsafe fn register_for_good(
        &mut self,
        memory: Window<'_>,
        access: u64,
    ) -> Result<(Local, u64), Failure> {
        // The cache of verbs gives memory the key of any earlier region round it, and rxm refuses a key that is in use.
        let flags = if self.info.family() == "verbs" { sys::MR_NOCACHE } else { 0 };
        // SAFETY: the callers vouch for the memory.
        let (_, sys::fid_mr { mem_desc, key, .. }) =
            unsafe { self.register(memory, access, flags)? };
        Ok((Local { start: memory.as_ptr(), len: memory.len(), descriptor: mem_desc }, key))
    }

    /// Ends a registration that no posted work uses.
    pub fn release(&mut self, region: Region) {
        self.regions.remove(&region.0);
    }

    unsafe fn register(
        &mut self,
        memory: Window<'_>,
        access: u64,
        flags: u64,
    ) -> Result<(Region, sys::fid_mr), Failure> {
        let (start, len) = (memory.as_ptr(), memory.len());
        if self.info.needs(sys::FI_MR_ALLOCATED) {
            populate(start, len, access & (sys::FI_READ | sys::FI_REMOTE_WRITE) != 0);
        }
        let _scope = self.caller.enter();
        let (domain, start) = (&self.domain, start.cast());
        // SAFETY: the domain is open, and the callers vouch for the memory.
        let attempt = || unsafe {
            let key = self.random_key()?;
            Object::open("fi_mr_reg", |out| {
                call!(
                    domain.0,
                    mr.reg(domain.fid(), start, len, access, 0, key, flags, out, null_mut())
                )
            })
        };
        let collided = |outcome: &Result<_, Failure>| {
            outcome.as_ref().is_err_and(|failure| failure.code == sys::FI_ENOKEY as i32)
        };
        let region = (1..KEY_ATTEMPTS).map(|_| attempt()).find(|outcome| !collided(outcome));
        let region = region.unwrap_or_else(attempt)?;
        if self.info.needs(sys::FI_MR_ENDPOINT) {
            region.bind(&*self.endpoint, 0)?;
            region.enable()?;
        }
        // SAFETY: the region is open, and now has its final key.
        let (id, registered) = (region.0.addr(), unsafe { *region.0 });
        self.regions.insert(id, region);
        Ok((Region(id), registered))
    }

    /// A provider that picks its own keys ignores it.
    fn random_key(&self) -> Result<u64, Failure> {
        let failure = |error: std::io::Error| Failure {
            call: "getrandom",
            code: error.raw_os_error().unwrap_or(0),
        };
        let bits = 8 * self.info.domain().mr_key_size.min(size_of::<u64>()) as u32;
        Ok(random::<u64>().map_err(failure)?.unbounded_shr(u64::BITS - bits))
    }
}

/// Backs the range with pages. Kernels before 5.14 cannot, and leave that to the driver's pinning.
fn populate(start: *mut u8, len: usize, writable: bool) {
    let before = start.addr() % rustix::param::page_size();
    let advice = if writable { Advice::LinuxPopulateWrite } else { Advice::LinuxPopulateRead };
    // SAFETY: this advice changes no contents.
    let _ = unsafe { madvise(start.wrapping_sub(before).cast(), before + len, advice) };
}

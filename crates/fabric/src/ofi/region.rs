//! Memory registration, in whichever mode the provider needs (`fi_mr(3)`).

use super::{Failure, Local, Object, Objects, RemoteAddress};
use isomem_core::Window;
use isomem_core::process::random;
use libfabric_sys::{self as sys, call};
use rustix::mm::{Advice, madvise};
use std::ptr::null_mut;

/// Short keys collide now and then.
const KEY_ATTEMPTS: usize = 64;

/// Registered memory. It stays so until it is released or the endpoint closes.
#[derive(Clone, Copy)]
pub struct Region(usize);

impl Objects {
    /// Lets work use `memory`, and write to it if it is `writable`.
    ///
    /// # Safety
    /// The memory stays mapped while it is registered.
    pub unsafe fn register_local(
        &mut self,
        memory: Window<'_>,
        writable: bool,
    ) -> Result<(Region, Local), Failure> {
        let mut local = Local { start: memory.as_ptr(), len: memory.len(), descriptor: null_mut() };
        if !self.info.needs(sys::FI_MR_LOCAL) {
            return Ok((Region(0), local));
        }
        let incoming = if writable { sys::FI_RECV | sys::FI_READ } else { 0 };
        // SAFETY: the caller's promise.
        let (region, registered) =
            unsafe { self.register(memory, sys::FI_SEND | sys::FI_WRITE | incoming)? };
        local.descriptor = registered.mem_desc;
        Ok((region, local))
    }

    /// Registers a buffer that is used many times. It is registered at its first use, and stays so.
    ///
    /// # Safety
    /// The buffer stays allocated while the endpoint is open.
    #[inline]
    pub unsafe fn register_cached(&mut self, buffer: Window<'_>) -> Result<Local, Failure> {
        if let Some(&local) = self.cached_buffers.get(&buffer.as_ptr().addr()) {
            return Ok(local);
        }
        // SAFETY: the caller's promise.
        let (_, local) = unsafe { self.register_local(buffer, true)? };
        if self.info.needs(sys::FI_MR_LOCAL) {
            self.cached_buffers.insert(buffer.as_ptr().addr(), local);
        }
        Ok(local)
    }

    /// Lets peers read and write `memory`, and returns how they name its first byte.
    ///
    /// # Safety
    /// The memory stays mapped while the endpoint is open, and may be written at any time.
    pub unsafe fn expose(&mut self, memory: Window<'_>) -> Result<RemoteAddress, Failure> {
        // SAFETY: the caller's promise.
        let (_, registered) =
            unsafe { self.register(memory, sys::FI_REMOTE_READ | sys::FI_REMOTE_WRITE)? };
        let is_virtual = self.info.needs(sys::FI_MR_VIRT_ADDR);
        let address = if is_virtual { memory.as_ptr().addr() as u64 } else { 0 };
        Ok(RemoteAddress { address, key: registered.key })
    }

    /// Ends a registration that no posted work uses.
    pub fn release(&mut self, region: Region) {
        self.regions.remove(&region.0);
    }

    unsafe fn register(
        &mut self,
        memory: Window<'_>,
        access: u64,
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
                    mr.reg(domain.fid(), start, len, access, 0, key, 0, out, null_mut())
                )
            })
        };
        let collided = |outcome: &Result<_, Failure>| {
            outcome.as_ref().is_err_and(|failure| failure.code == sys::FI_ENOKEY as i32)
        };
        let region = (1..KEY_ATTEMPTS).map(|_| attempt()).find(|outcome| !collided(outcome));
        let region = region.unwrap_or_else(attempt)?;
        if self.info.needs(sys::FI_MR_ENDPOINT) {
            region.bind(&self.endpoint, 0)?;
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

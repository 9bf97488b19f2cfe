//! A context of UCP with one worker, and the registration of memory there.

use crate::bindings::*;
use crate::library::{CALLER, take_logged};
use isomem_core::process::{Error, Result};
use isomem_core::{ErrorKind, Window};
use isomem_net::rdma;
use std::ffi::{CStr, CString};
use std::mem::zeroed;
use std::ptr::{null, null_mut};
use std::slice;

/// The transports that stay on one machine.
const LOCAL_TRANSPORTS: [&str; 6] = ["self", "sysv", "posix", "cma", "knem", "xpmem"];

/// The devices that a worker is to use.
pub struct Devices {
    /// Without it, they are those that UCX's own settings allow.
    pub list: Option<CString>,
    /// Whether they are known to be IP interfaces. The worker then takes no RMA.
    pub is_tcp: bool,
}

pub struct Worker {
    pub ucp: &'static Ucp,
    pub context: ucp_context_h,
    pub raw: ucp_worker_h,
    /// The ways to other machines, such as `rc_verbs/mlx5_0:1`. There is at least one.
    pub resources: Vec<String>,
}

impl Worker {
    /// Opens them for a job of `pes`.
    pub fn open(ucp: &'static Ucp, devices: &Devices, pes: usize) -> Result<Self> {
        let _scope = CALLER.enter_to_open();
        let mut worker = Self { ucp, context: null_mut(), raw: null_mut(), resources: Vec::new() };
        // SAFETY: each call gets open objects, and parameters whose masks name the fields that are set.
        unsafe {
            let mut config = null_mut();
            ucp.check("ucp_config_read", ucp.ucp_config_read(null(), null(), &mut config))?;
            let rma = if devices.is_tcp { 0 } else { UCP_FEATURE_RMA };
            let wanted = ucp_params {
                field_mask: (UCP_PARAM_FIELD_FEATURES | UCP_PARAM_FIELD_ESTIMATED_NUM_EPS).into(),
                features: (UCP_FEATURE_AM | rma | UCP_FEATURE_WAKEUP).into(),
                estimated_num_eps: pes,
                ..zeroed()
            };
            let mut status = devices.list.as_ref().map_or(UCS_OK, |list| {
                ucp.ucp_config_modify(config, c"NET_DEVICES".as_ptr(), list.as_ptr())
            });
            if status == UCS_OK {
                status = ucp.ucp_init_version(
                    UCP_API_MAJOR,
                    UCP_API_MINOR,
                    &wanted,
                    config,
                    &mut worker.context,
                );
            }
            ucp.ucp_config_release(config);
            ucp.check("ucp_init", status)?;
            worker.resources = resources(&worker.describe_context());
            if worker.resources.is_empty() {
                return Err(Error::new(
                    ErrorKind::Unsupported,
                    format_args!("it finds no network device{}", take_logged()),
                ));
            }
            if worker.has_rdma() {
                rdma::require_lockable_memory(&"UCX")?;
            }
            let wanted = ucp_worker_params {
                field_mask: UCP_WORKER_PARAM_FIELD_THREAD_MODE.into(),
                thread_mode: UCS_THREAD_MODE_SERIALIZED,
                ..zeroed()
            };
            ucp.check(
                "ucp_worker_create",
                ucp.ucp_worker_create(worker.context, &wanted, &mut worker.raw),
            )?;
        }
        Ok(worker)
    }

    /// No call lists a context's devices but the one that prints them.
    fn describe_context(&self) -> String {
        let (mut start, mut len) = (null_mut(), 0);
        // SAFETY: once the stream is closed, `start` is a C string that the caller frees (`open_memstream(3)`).
        unsafe {
            let stream = libc::open_memstream(&mut start, &mut len);
            assert!(!stream.is_null(), "out of memory");
            self.ucp.ucp_context_print_info(self.context, stream);
            libc::fclose(stream);
            let text = CStr::from_ptr(start).to_string_lossy().into_owned();
            libc::free(start.cast());
            text
        }
    }

    /// Ends the worker and all its requests. The context and its regions stay.
    pub fn destroy(&mut self) {
        if !self.raw.is_null() {
            let _scope = CALLER.enter();
            // SAFETY: the worker is open, and this is its last use.
            unsafe { self.ucp.ucp_worker_destroy(std::mem::take(&mut self.raw)) };
        }
    }

    pub fn has_rdma(&self) -> bool {
        self.resources.iter().any(|resource| !resource.starts_with("tcp/"))
    }

    /// The address by which peers reach this worker.
    pub fn address(&self) -> Result<Vec<u8>> {
        let (ucp, mut start, mut len) = (self.ucp, null_mut(), 0);
        // SAFETY: the address has that length until it is released.
        unsafe {
            ucp.check(
                "ucp_worker_get_address",
                ucp.ucp_worker_get_address(self.raw, &mut start, &mut len),
            )?;
            let address = slice::from_raw_parts(start.cast(), len).to_vec();
            ucp.ucp_worker_release_address(self.raw, start);
            Ok(address)
        }
    }

    /// # Safety
    /// The memory stays mapped, and the worker open, while the region lives.
    pub unsafe fn register(&self, memory: Window<'_>) -> std::result::Result<Region, ucs_status_t> {
        let mut handle = null_mut();
        // SAFETY: the caller's promise.
        let status = unsafe {
            let wanted = ucp_mem_map_params {
                field_mask: (UCP_MEM_MAP_PARAM_FIELD_ADDRESS
                    | UCP_MEM_MAP_PARAM_FIELD_LENGTH
                    | UCP_MEM_MAP_PARAM_FIELD_MEMORY_TYPE)
                    .into(),
                address: memory.as_ptr().cast(),
                length: memory.len(),
                memory_type: UCS_MEMORY_TYPE_HOST,
                ..zeroed()
            };
            self.ucp.ucp_mem_map(self.context, &wanted, &mut handle)
        };
        if status == UCS_OK {
            Ok(Region { ucp: self.ucp, context: self.context, handle })
        } else {
            Err(status)
        }
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.destroy();
        if !self.context.is_null() {
            let _scope = CALLER.enter();
            // SAFETY: the context is open, and this is its last use.
            unsafe { self.ucp.ucp_cleanup(self.context) };
        }
    }
}

/// Registered memory.
pub struct Region {
    ucp: &'static Ucp,
    context: ucp_context_h,
    pub handle: ucp_mem_h,
}

impl Region {
    /// Appends what a peer needs to reach it.
    pub fn pack(&self, key: &mut Vec<u8>) -> std::result::Result<(), ucs_status_t> {
        let (mut start, mut len) = (null_mut(), 0);
        // SAFETY: the region is open, and the buffer has that length until it is released.
        unsafe {
            let status = self.ucp.ucp_rkey_pack(self.context, self.handle, &mut start, &mut len);
            if status != UCS_OK {
                return Err(status);
            }
            key.extend_from_slice(slice::from_raw_parts(start.cast(), len));
            self.ucp.ucp_rkey_buffer_release(start);
        }
        Ok(())
    }
}

impl Drop for Region {
    fn drop(&mut self) {
        let _scope = CALLER.enter();
        // SAFETY: the context outlives the region, and this is the handle's last use.
        unsafe { self.ucp.ucp_mem_unmap(self.context, self.handle) };
    }
}

/// Each resource has a line of the `description` that ends in `transport/device`.
fn resources(description: &str) -> Vec<String> {
    let is_remote = |name: &&str| {
        let transport = name.split_once('/').map_or("self", |(transport, _)| transport);
        !LOCAL_TRANSPORTS.contains(&transport)
            && !["cuda", "gdr", "rocm", "ze_"].iter().any(|gpu| transport.starts_with(gpu))
    };
    let lines = description.lines().filter(|line| line.contains(" resource "));
    lines
        .filter_map(|line| line.split_whitespace().last())
        .filter(is_remote)
        .map(String::from)
        .collect()
}

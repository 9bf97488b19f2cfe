//! One reliable, connectionless endpoint and its completion queue.

use super::load::{LIBRARIES, exclusively};
use super::slots::SLOTS;
use super::{Caller, Failure, Info, Local, Object, check};
use crate::sys::{self, call};
use arrayvec::ArrayVec;
use isomem_net::library::postponing_frees;
use std::collections::HashMap;
use std::ffi::{c_int, c_void};
use std::mem::{ManuallyDrop, MaybeUninit, zeroed};
use std::os::fd::BorrowedFd;
use std::ptr::null_mut;
use std::sync::MutexGuard;

/// The most completions that one read takes.
pub const READ_AT_ONCE: usize = 16;

/// Room for any address: twice `FI_NAME_MAX`.
pub const ADDRESS_LEN: usize = 128;

/// The default of `FI_OFI_RXM_BUFFER_SIZE`. No attribute of an offer is sure to tell it (`rxm_init.c`).
const RXM_BUFFER: usize = 16 << 10;

/// A piece of work that has ended.
#[derive(Clone, Copy)]
pub struct Completion {
    pub context: *mut c_void,
    /// For a receive, how many bytes came. An error is libfabric's number.
    pub outcome: Result<usize, i32>,
}

/// Dropping it discards the work that is still posted (`fi_endpoint(3)`).
// The fields close in this order. A region must outlive the receives that are posted on it (`fi_efa(7)`).
pub struct Objects {
    pub(super) endpoint: ManuallyDrop<Object<sys::fid_ep>>,
    pub(super) regions: HashMap<usize, Object<sys::fid_mr>>,
    /// By address, the buffers that are registered for good.
    pub(super) cached_buffers: HashMap<usize, Local>,
    /// The parts of the segments. They are few.
    pub(super) exposed: Vec<Local>,
    addresses: Object<sys::fid_av>,
    queue: Object<sys::fid_cq>,
    wait_set: Option<Object<sys::fid_wait>>,
    pub(super) domain: Object<sys::fid_domain>,
    fabric: Object<sys::fid_fabric>,
    pub(super) info: Info,
    /// The handle of each PE.
    pub(super) peers: Vec<sys::fi_addr_t>,
    pub caller: Caller,
    /// It is held while the other fields are dropped.
    closing: Option<MutexGuard<'static, ()>>,
}

impl Objects {
    /// Opens them for a job of `pes`.
    pub fn open(info: Info, pes: usize) -> Result<Self, Failure> {
        // `net` loses an `fi_info` for the endpoint, and more for each connection (`xnet_init_rdm`, `xnet_process_connreq`).
        let leaks = info.provider() == "net";
        let caller = if leaks { Caller::of_leaking_library() } else { Caller::default() };
        let raw = info.raw.as_ptr();
        let outlives_the_scope = caller.clone();
        let _guards = (outlives_the_scope.enter_to_open(), exclusively());
        // SAFETY: each call gets open objects, and attributes whose zeros ask for the defaults.
        unsafe {
            let fabric = Object::open("fi_fabric", |out| {
                (info.library.fabric)((*raw).fabric_attr, out, null_mut())
            })?;
            let domain = Object::open("fi_domain", |out| {
                call!(fabric.0, ops.domain(fabric.0, raw, out, null_mut()))
            })?;
            // `fi_trywait` does nothing on `net`, so a queue's own descriptor stays readable for good.
            let wait_set =
                (info.provider() == "net").then(|| open_wait_set(&fabric)).transpose()?;
            let queue = open_queue(&domain, wait_set.as_ref(), info.wakes_on_arrival())?;
            let mut table =
                sys::fi_av_attr { type_: info.domain().av_type, count: pes, ..zeroed() };
            if table.type_ == sys::FI_AV_UNSPEC {
                table.type_ = sys::FI_AV_TABLE;
            }
            let addresses = Object::open("fi_av_open", |out| {
                call!(domain.0, ops.av_open(domain.0, &mut table, out, null_mut()))
            })?;
            let endpoint = Object::open("fi_endpoint", |out| {
                call!(domain.0, ops.endpoint(domain.0, raw, out, null_mut()))
            })?;
            endpoint.bind(&addresses, 0)?;
            endpoint.bind(&queue, sys::FI_SEND | sys::FI_RECV)?;
            endpoint.enable()?;
            let (regions, cached_buffers, exposed, peers) = Default::default();
            Ok(Self {
                endpoint: ManuallyDrop::new(endpoint),
                regions,
                cached_buffers,
                exposed,
                addresses,
                queue,
                wait_set,
                domain,
                fabric,
                info,
                peers,
                caller,
                closing: None,
            })
        }
    }

    pub fn info(&self) -> &Info {
        &self.info
    }

    /// The most bytes that one message may have. On efa that is far less than of one RMA.
    pub fn max_message(&self) -> usize {
        // rxm sends a longer message in segments. If the sender dies between two of them, the receiver then loops for ever or
        // crashes (`rxm_close_conn`).
        if self.info.provider().ends_with(";ofi_rxm") {
            return RXM_BUFFER;
        }
        let (endpoint, (level, name)) = (&self.endpoint, sys::OPT_MAX_MSG_SIZE);
        let (mut most, mut len) = (0usize, size_of::<usize>());
        // SAFETY: the option is a `size_t`.
        let status = unsafe {
            let most = (&raw mut most).cast();
            call!(endpoint.0, ops.getopt(endpoint.fid(), level, name, most, &mut len))
        };
        if status == 0 { most } else { self.info.max_transfer() }
    }

    /// Writes the address by which peers reach this endpoint to the start of `out`.
    pub fn address(&self, out: &mut [u8]) -> Result<(), Failure> {
        let (endpoint, mut len) = (&self.endpoint, out.len());
        // SAFETY: the provider writes at most `len` bytes.
        check("fi_getname", unsafe {
            call!(endpoint.0, cm.getname(endpoint.fid(), out.as_mut_ptr().cast(), &mut len))
        })
    }

    /// Makes `start`, with zeros after it, the address of the next PE. The same provider gave it.
    pub fn add_peer(&mut self, start: &[u8]) -> Result<(), Failure> {
        let mut address = [0; ADDRESS_LEN];
        address[..start.len()].copy_from_slice(start);
        let _scope = self.caller.enter();
        let (table, address, mut handle) = (self.addresses.0, address.as_ptr().cast(), 0);
        // SAFETY: the provider reads one address of its own format.
        let added =
            unsafe { call!(table, ops.insert(table, address, 1, &mut handle, 0, null_mut())) };
        check("fi_av_insert", if added == 0 { -libc::EADDRNOTAVAIL } else { added })?;
        self.peers.push(handle);
        Ok(())
    }

    /// Lets the provider work, and fills `completions` with what has ended.
    pub fn read(&mut self, completions: &mut ArrayVec<Completion, READ_AT_ONCE>) {
        let (queue, _scope) = (self.queue.0, self.caller.enter());
        let mut entries = [const { MaybeUninit::<sys::fi_cq_msg_entry>::uninit() }; READ_AT_ONCE];
        // SAFETY: the queue has this format, and the provider fills in as many entries as it says.
        unsafe {
            let count = call!(queue, ops.read(queue, entries.as_mut_ptr().cast(), READ_AT_ONCE));
            if count == -(sys::FI_EAVAIL as isize) {
                completions.extend(self.read_error());
            }
            let entries =
                entries[..count.max(0) as usize].iter().map(|entry| entry.assume_init_ref());
            completions.extend(
                entries
                    .map(|entry| Completion { context: entry.op_context, outcome: Ok(entry.len) }),
            );
        }
    }

    fn read_error(&mut self) -> Option<Completion> {
        let queue = self.queue.0;
        // SAFETY: a zeroed entry asks for no detail. The second is room for libfabric 2, whose
        // entry is longer, should a provider not look at the version that was asked for.
        let (count, [entry, _]) = unsafe {
            let mut entries: [sys::fi_cq_err_entry; 2] = zeroed();
            (call!(queue, ops.readerr(queue, entries.as_mut_ptr(), 0)), entries)
        };
        let outcome = Err(entry.err);
        (count > 0).then_some(Completion { context: entry.op_context, outcome })
    }

    /// What becomes readable when there is work, if the provider has such a thing.
    pub fn descriptor(&self) -> Option<BorrowedFd<'_>> {
        if !self.info.wakes_on_arrival() {
            return None;
        }
        let waitable = self.wait_set.as_ref().map_or(self.queue.fid(), Object::fid);
        let (command, mut descriptor) = (sys::FI_GETWAIT as c_int, -1);
        // SAFETY: the wait object is a descriptor or nothing, and is open as long as the objects.
        unsafe {
            let status =
                call!(waitable, ops.control(waitable, command, (&raw mut descriptor).cast()));
            (status == 0 && descriptor >= 0).then(|| BorrowedFd::borrow_raw(descriptor))
        }
    }

    /// Whether the caller may now sleep on the [`descriptor`](Self::descriptor) (`fi_poll(3)`).
    pub fn may_sleep(&self) -> bool {
        let (fabric, _scope) = (self.fabric.0, self.caller.enter());
        // SAFETY: the objects are open.
        unsafe {
            match &self.wait_set {
                Some(set) => call!(set.0, ops.wait(set.0, 0)) == -libc::ETIMEDOUT,
                None => {
                    call!(fabric, ops.trywait(fabric, &mut self.queue.fid(), 1)) != -sys::FI_EAGAIN
                }
            }
        }
    }
}

impl Drop for Objects {
    fn drop(&mut self) {
        self.closing = Some(exclusively());
        // Regions that are bound to the endpoint are the exception, and close first (`fi_mr(3)`).
        if self.info.needs(sys::FI_MR_ENDPOINT) {
            self.regions.clear();
        }
        // SAFETY: this is its last use.
        let endpoint = unsafe { ManuallyDrop::take(&mut self.endpoint) };
        // psm3 frees its table of handlers, and then still calls one for a peer's RMA (`psm3_ep_close`).
        if self.info.family() == "psm3" {
            postponing_frees(&LIBRARIES, || drop(endpoint));
        }
    }
}

fn open_wait_set(fabric: &Object<sys::fid_fabric>) -> Result<Object<sys::fid_wait>, Failure> {
    let mut wanted = sys::fi_wait_attr { wait_obj: sys::FI_WAIT_FD, flags: 0 };
    // SAFETY: the fabric is open.
    unsafe {
        Object::open("fi_wait_open", |out| {
            call!(fabric.0, ops.wait_open(fabric.0, &mut wanted, out))
        })
    }
}

fn open_queue(
    domain: &Object<sys::fid_domain>,
    wait_set: Option<&Object<sys::fid_wait>>,
    wants_descriptor: bool,
) -> Result<Object<sys::fid_cq>, Failure> {
    // SAFETY: the objects are open, and zeros ask for the defaults.
    let open = |wait_obj, wait_set| unsafe {
        let format = sys::FI_CQ_FORMAT_MSG;
        let mut wanted = sys::fi_cq_attr { size: SLOTS, format, wait_obj, wait_set, ..zeroed() };
        Object::open("fi_cq_open", |out| {
            call!(domain.0, ops.cq_open(domain.0, &mut wanted, out, null_mut()))
        })
    };
    match wait_set {
        Some(set) => open(sys::FI_WAIT_SET, set.0),
        None if wants_descriptor => open(sys::FI_WAIT_FD, null_mut()),
        None => open(sys::FI_WAIT_NONE, null_mut()),
    }
}

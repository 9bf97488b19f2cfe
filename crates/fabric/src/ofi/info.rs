//! What the providers offer (`fi_getinfo(3)`).

use super::load::exclusively;
use super::{Caller, text};
use crate::sys::{self, Library, fi_info};
use std::iter::successors;
use std::ptr::{NonNull, null, null_mut};
use std::slice;

/// One provider on one interface.
pub struct Info {
    pub(super) library: &'static Library,
    pub(super) raw: NonNull<fi_info>,
}

// SAFETY: it owns plain data.
unsafe impl Send for Info {}

impl Info {
    /// Every offer that has what the transport needs, in libfabric's order of preference.
    pub fn suitable(library: &'static Library, atomics: bool) -> Vec<Self> {
        let hints = Self::copy(library, null());
        // SAFETY: a new `fi_info` has all its attributes, zeroed.
        unsafe {
            let hints = &mut *hints.raw.as_ptr();
            hints.caps = sys::FI_MSG | sys::FI_RMA | if atomics { sys::FI_ATOMIC } else { 0 };
            // opx asks for the last, which binds only work with several buffers.
            hints.mode = sys::FI_CONTEXT | sys::FI_CONTEXT2 | sys::FI_ASYNC_IOV;
            (*hints.ep_attr).type_ = sys::FI_EP_RDM;
            (*hints.tx_attr).op_flags = sys::FI_DELIVERY_COMPLETE;
            let domain = &mut *hints.domain_attr;
            domain.threading = sys::FI_THREAD_DOMAIN;
            domain.data_progress = sys::FI_PROGRESS_MANUAL;
            domain.resource_mgmt = sys::FI_RM_ENABLED;
            domain.mr_mode = sys::FI_MR_LOCAL
                | sys::FI_MR_VIRT_ADDR
                | sys::FI_MR_ALLOCATED
                | sys::FI_MR_PROV_KEY
                | sys::FI_MR_ENDPOINT;
        }
        let offers = Self::query(library, hints.raw.as_ptr());
        for offer in &offers {
            // Only writes need delivery, and ask for it themselves. As a default it slows every send. Before libfabric 2.1, opx
            // completes a read only if that is the default (`fi_opx_rma.c`).
            // SAFETY: an offer has all its attributes.
            unsafe { (*offer.raw.as_ref().tx_attr).op_flags = sys::FI_COMPLETION };
            if offer.family() == "efa" {
                // This turns off its own shared memory, which would leave files in `/dev/shm` (`efa_shm.c`). It still reaches local PEs.
                // SAFETY: the offer is this function's own.
                let caps = unsafe { &mut (*offer.raw.as_ptr()).caps };
                *caps = (*caps | sys::FI_REMOTE_COMM) & !sys::FI_LOCAL_COMM;
            }
        }
        offers
    }

    /// Every offer, suitable or not.
    pub fn all(library: &'static Library) -> Vec<Self> {
        Self::query(library, null())
    }

    fn query(library: &'static Library, hints: *const fi_info) -> Vec<Self> {
        let (mut list, caller) = (null_mut(), Caller::default());
        let _guards = (caller.enter_to_open(), exclusively());
        // SAFETY: the hints are null or valid. The list is walked before it is freed.
        unsafe {
            if (library.getinfo)(library.api_version(), null(), null(), 0, hints, &mut list) != 0 {
                return Vec::new();
            }
            let entries = successors(NonNull::new(list), |entry| NonNull::new(entry.as_ref().next));
            let offers = entries.map(|entry| Self::copy(library, entry.as_ptr())).collect();
            (library.freeinfo)(list);
            offers
        }
    }

    fn copy(library: &'static Library, original: *const fi_info) -> Self {
        // SAFETY: the callers pass null, which asks for a blank one, or a live entry.
        let raw = unsafe { (library.dupinfo)(original) };
        Self { library, raw: NonNull::new(raw).expect("out of memory") }
    }

    fn get(&self) -> &fi_info {
        // SAFETY: `self` owns it.
        unsafe { self.raw.as_ref() }
    }

    pub(super) fn domain(&self) -> &sys::fi_domain_attr {
        // SAFETY: an offer has all its attributes.
        unsafe { &*self.get().domain_attr }
    }

    /// Such as `tcp;ofi_rxm`.
    pub fn provider(&self) -> String {
        // SAFETY: an offer has all its attributes, and names are C strings.
        unsafe { text((*self.get().fabric_attr).prov_name) }
    }

    /// The provider beneath any layers, such as `tcp`. For the test provider it is the one whose rules that enforces.
    pub fn family(&self) -> String {
        self.provider().split(';').next().unwrap_or_default().trim_start_matches("strict_").into()
    }

    /// The network that the interface is on, such as `10.0.0.0/24`.
    pub fn network(&self) -> String {
        // SAFETY: as for `provider`.
        unsafe { text((*self.get().fabric_attr).name) }
    }

    /// libfabric's domain, such as `eth0` or `mlx5_0`.
    pub fn interface(&self) -> String {
        // SAFETY: as for `provider`.
        unsafe { text(self.domain().name) }
    }

    /// The interface's own address. It is empty if that is not known before an endpoint is open.
    pub fn source(&self) -> &[u8] {
        let fi_info { src_addr, src_addrlen, .. } = *self.get();
        // These two give every machine the same placeholder.
        if src_addr.is_null() || matches!(&*self.family(), "psm3" | "opx") {
            return &[];
        }
        // SAFETY: the address has that length, and lives as long as `self`.
        unsafe { slice::from_raw_parts(src_addr.cast(), src_addrlen) }
    }

    pub fn is_loopback(&self) -> bool {
        self.interface() == "lo"
    }

    pub fn address_format(&self) -> u32 {
        self.get().addr_format
    }

    pub fn is_ipv6(&self) -> bool {
        self.get().addr_format == sys::FI_SOCKADDR_IN6
    }

    /// Whether its connections are TCP's.
    pub fn is_tcp(&self) -> bool {
        matches!(&*self.family(), "tcp" | "net")
    }

    /// Whether it is psm3 on a kernel's sockets, and so on no NIC of its own.
    pub fn is_psm3_on_sockets(&self) -> bool {
        let network = self.network();
        self.family() == "psm3" && (network.contains("TCP-") || network.contains("UDP-"))
    }

    /// Whether the descriptor of its queue is known to become readable whenever a peer needs this PE. That of psm3 does so only
    /// for completions.
    pub fn wakes_on_arrival(&self) -> bool {
        self.is_tcp() || self.family() == "verbs"
    }

    /// The speed of the link in bits a second, or 0.
    pub fn speed(&self) -> usize {
        // SAFETY: each pointer is null, or leads to a structure that `self` owns.
        let link = unsafe { self.get().nic.as_ref().and_then(|nic| nic.link_attr.as_ref()) };
        link.map_or(0, |link| link.speed)
    }

    /// `net` claims atomics, and has no table of functions for them.
    pub fn has_atomics(&self) -> bool {
        self.get().caps & sys::FI_ATOMIC != 0 && self.provider() != "net"
    }

    /// Whether registered pages are pinned, so that freeing them would hide them from the NIC.
    pub fn pins_memory(&self) -> bool {
        self.needs(sys::FI_MR_ALLOCATED)
    }

    pub fn needs(&self, mr_mode: i32) -> bool {
        self.domain().mr_mode & mr_mode != 0
    }

    /// The most bytes of one RMA.
    pub fn max_transfer(&self) -> usize {
        // SAFETY: an offer has all its attributes.
        unsafe { (*self.get().ep_attr).max_msg_size }
    }

    /// The most bytes that `fi_inject` takes.
    pub fn max_inject(&self) -> usize {
        // SAFETY: an offer has all its attributes.
        unsafe { (*self.get().tx_attr).inject_size }
    }

    /// How many receives may be posted.
    pub fn max_receives(&self) -> usize {
        // SAFETY: an offer has all its attributes.
        unsafe { (*self.get().rx_attr).size }
    }
}

impl Clone for Info {
    fn clone(&self) -> Self {
        Self::copy(self.library, self.raw.as_ptr())
    }
}

impl Drop for Info {
    fn drop(&mut self) {
        // SAFETY: it came from `fi_dupinfo`, and this is its last use.
        unsafe { (self.library.freeinfo)(self.raw.as_ptr()) };
    }
}

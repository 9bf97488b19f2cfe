//! The rules of memory registration (`fi_mr(3)`).

use crate::hook::{hook, hooked};
use crate::{MODE, require};
use isomem_fabric::sys;
use std::collections::HashMap;
use std::ffi::{c_int, c_void};
use std::ops::Range;

const KEY_NOT_AVAILABLE: u64 = u64::MAX;

/// By descriptor, which is the region's own address.
#[derive(Default)]
pub struct Regions(HashMap<usize, Region>);

struct Region {
    range: Range<usize>,
    access: u64,
    key: u64,
    bound: bool,
    enabled: bool,
}

/// A local buffer of some work, and what the work does with it.
#[derive(Clone, Copy)]
pub struct Use {
    pub start: *const c_void,
    pub len: usize,
    pub descriptor: *mut c_void,
    pub access: u64,
}

impl Regions {
    pub fn any_bound(&self) -> bool {
        self.0.values().any(|region| region.bound)
    }

    pub fn check(&self, Use { start, len, descriptor, access }: Use) {
        let covers = |region: &Region| {
            let inside =
                region.range.start <= start.addr() && start.addr() + len <= region.range.end;
            region.enabled && inside && region.access & access == access
        };
        let fine =
            !MODE.needs(sys::FI_MR_LOCAL) || self.0.get(&descriptor.addr()).is_some_and(covers);
        require(fine, "FI_MR_LOCAL: a buffer stays registered for its use, and has its descriptor");
    }
}

unsafe fn is_resident(start: *const c_void, len: usize) -> bool {
    let page = libc::sysconf(libc::_SC_PAGESIZE) as usize;
    let before = start.addr() % page;
    let mut pages = vec![0; (before + len).div_ceil(page)];
    libc::mincore(start.byte_sub(before).cast_mut(), before + len, pages.as_mut_ptr()) == 0
        && pages.iter().all(|page| page & 1 == 1)
}

unsafe fn is_writable(start: *const c_void, len: usize) -> bool {
    let before = start.addr() % libc::sysconf(libc::_SC_PAGESIZE) as usize;
    libc::madvise(start.byte_sub(before).cast_mut(), before + len, libc::MADV_POPULATE_WRITE) == 0
}

pub unsafe extern "C" fn register(
    domain: *mut sys::fid,
    start: *const c_void,
    len: usize,
    access: u64,
    offset: u64,
    key: u64,
    flags: u64,
    out: *mut *mut sys::fid_mr,
    context: *mut c_void,
) -> c_int {
    require(len > 0 && offset == 0, "a region has a length and no offset");
    require(u128::from(key) >> (8 * MODE.key_size) == 0, "a key fits mr_key_size");
    let is_cached = MODE.name == "verbs" && flags & sys::MR_NOCACHE == 0;
    // The cache of verbs asks for write access, whatever the caller does.
    if is_cached && !is_writable(start, len) {
        return -libc::EFAULT;
    }
    let backed = !MODE.needs(sys::FI_MR_ALLOCATED) || is_resident(start, len);
    require(backed, "FI_MR_ALLOCATED: pages back a region when it is registered");
    let table = hooked((*domain.cast::<sys::fid_domain>()).mr);
    let mut state = table.shared.state();
    if MODE.name == "verbs" {
        // It also gives a part the key of the whole, which rxm then refuses and forgets.
        let is_exposed = |region: &Region| {
            region.access & sys::FI_REMOTE_WRITE != 0 && region.range.contains(&start.addr())
        };
        require(
            !state.regions.0.values().any(is_exposed),
            "verbs: no part of exposed memory is registered again",
        );
        require(
            !is_cached || access & sys::FI_REMOTE_WRITE == 0,
            "verbs: exposed memory is registered past the cache",
        );
    }
    let flags = flags & !sys::MR_NOCACHE;
    let status =
        table.real.reg.unwrap()(domain, start, len, access, offset, key, flags, out, context);
    if status == 0 {
        let (region, enabled) = (&mut **out, !MODE.needs(sys::FI_MR_ENDPOINT));
        let range = start.addr()..start.addr() + len;
        state.regions.0.insert(
            (*out).addr(),
            Region { range, access, key: region.key, bound: false, enabled },
        );
        region.mem_desc = (*out).cast();
        region.key = if enabled { region.key } else { KEY_NOT_AVAILABLE };
        hook(&mut region.fid.ops, table.shared, |real| sys::fi_ops {
            bind: Some(bind),
            control: Some(enable),
            close: Some(close),
            ..real
        });
    }
    status
}

unsafe fn change(region: *mut sys::fid, change: impl FnOnce(&mut Region)) -> c_int {
    let mut state = hooked((*region).ops).shared.state();
    change(state.regions.0.get_mut(&region.addr()).expect("the region is open"));
    0
}

unsafe extern "C" fn bind(region: *mut sys::fid, _endpoint: *mut sys::fid, flags: u64) -> c_int {
    require(
        MODE.needs(sys::FI_MR_ENDPOINT) && flags == 0,
        "only FI_MR_ENDPOINT binds regions, without flags",
    );
    change(region, |region| region.bound = true)
}

unsafe extern "C" fn enable(object: *mut sys::fid, command: c_int, _: *mut c_void) -> c_int {
    change(object, |region| {
        require(
            command == sys::FI_ENABLE as c_int && region.bound,
            "a region is bound, then enabled",
        );
        region.enabled = true;
        (*object.cast::<sys::fid_mr>()).key = region.key;
    })
}

unsafe extern "C" fn close(region: *mut sys::fid) -> c_int {
    let table = hooked((*region).ops);
    let mut state = table.shared.state();
    state.regions.0.remove(&region.addr());
    state.check_pending_buffers();
    drop(state);
    table.real.close.unwrap()(region)
}

//! Wrapping each object as it is opened.

use crate::hook::{Shared, hook, hooked};
use crate::{MODE, memory, require, traffic, work};
use isomem_fabric::sys;
use std::ffi::{c_int, c_void};
use std::mem::zeroed;

pub unsafe fn wrap_fabric(fabric: *mut sys::fid_fabric, carrier: *mut sys::fi_info) {
    let shared = Box::leak(Box::new(Shared { carrier, state: Default::default() }));
    hook(&mut (*fabric).ops, shared, |real| sys::fi_ops_fabric {
        domain: Some(domain),
        trywait: Some(trywait),
        ..real
    });
}

unsafe extern "C" fn trywait(
    fabric: *mut sys::fid_fabric,
    objects: *mut *mut sys::fid,
    count: c_int,
) -> c_int {
    let table = hooked((*fabric).ops);
    if table.shared.state().traffic.holds_any() {
        return -sys::FI_EAGAIN;
    }
    table.real.trywait.unwrap()(fabric, objects, count)
}

unsafe extern "C" fn domain(
    fabric: *mut sys::fid_fabric,
    info: *mut sys::fi_info,
    out: *mut *mut sys::fid_domain,
    context: *mut c_void,
) -> c_int {
    let reach = (*info).caps & (sys::FI_LOCAL_COMM | sys::FI_REMOTE_COMM);
    require(
        MODE.name != "efa" || reach == sys::FI_REMOTE_COMM,
        "efa keeps its own shared memory unless it is to reach only other machines",
    );
    let table = hooked((*fabric).ops);
    let status = table.real.domain.unwrap()(fabric, table.shared.carrier, out, context);
    if status == 0 {
        hook(&mut (**out).ops, table.shared, |real| sys::fi_ops_domain {
            cq_open: Some(cq_open),
            endpoint: Some(endpoint),
            query_atomic: real.query_atomic.filter(|_| MODE.name != "opx"),
            ..real
        });
        hook(&mut (**out).mr, table.shared, |_| sys::fi_ops_mr {
            reg: Some(memory::register),
            ..zeroed()
        });
    }
    status
}

unsafe extern "C" fn cq_open(
    domain: *mut sys::fid_domain,
    wanted: *mut sys::fi_cq_attr,
    out: *mut *mut sys::fid_cq,
    context: *mut c_void,
) -> c_int {
    require(
        MODE.has_descriptor || (*wanted).wait_obj == sys::FI_WAIT_NONE,
        "a PE sleeps only on a descriptor that is known to wake on arrival",
    );
    if (*wanted).format != sys::FI_CQ_FORMAT_MSG {
        return -sys::FI_ENOSYS;
    }
    let table = hooked((*domain).ops);
    let status = table.real.cq_open.unwrap()(domain, wanted, out, context);
    if status == 0 {
        table.shared.state().traffic.to_signal =
            ((*wanted).wait_obj != sys::FI_WAIT_NONE).then_some(*out);
        hook(&mut (**out).ops, table.shared, |real| sys::fi_ops_cq {
            read: Some(traffic::read),
            readerr: Some(traffic::read_error),
            ..real
        });
    }
    status
}

/// The entries that are not checked are left empty, so that nothing can use them unchecked.
unsafe extern "C" fn endpoint(
    domain: *mut sys::fid_domain,
    info: *mut sys::fi_info,
    out: *mut *mut sys::fid_ep,
    context: *mut c_void,
) -> c_int {
    require(
        MODE.name != "opx" || (*(*info).tx_attr).op_flags & sys::FI_COMPLETION != 0,
        "opx completes a read only with FI_COMPLETION in op_flags",
    );
    let table = hooked((*domain).ops);
    let status = table.real.endpoint.unwrap()(domain, table.shared.carrier, out, context);
    if status == 0 {
        let (endpoint, shared) = (&mut **out, table.shared);
        hook(&mut endpoint.fid.ops, shared, |real| sys::fi_ops { close: Some(close), ..real });
        hook(&mut endpoint.ops, shared, |real| sys::fi_ops_ep { getopt: Some(option), ..real });
        hook(&mut endpoint.msg, shared, |real| sys::fi_ops_msg {
            inject: real.inject.filter(|_| MODE.name == "psm3"),
            recv: Some(work::receive),
            sendmsg: Some(work::send),
            ..zeroed()
        });
        hook(&mut endpoint.rma, shared, |_| sys::fi_ops_rma {
            read: Some(work::read),
            writemsg: Some(work::write),
            ..zeroed()
        });
        hook(&mut endpoint.atomic, shared, |real| sys::fi_ops_atomic {
            readwritevalid: real.readwritevalid,
            compwritevalid: real.compwritevalid,
            readwritemsg: Some(work::fetch_atomic),
            compwritemsg: Some(work::compare_atomic),
            ..zeroed()
        });
    }
    status
}

unsafe extern "C" fn option(
    _endpoint: *mut sys::fid,
    level: c_int,
    name: c_int,
    value: *mut c_void,
    len: *mut usize,
) -> c_int {
    match MODE.max_send {
        Some(most) if (level, name) == sys::OPT_MAX_MSG_SIZE && *len == size_of::<usize>() => {
            value.cast::<usize>().write(most);
            0
        }
        _ => -libc::ENOPROTOOPT,
    }
}

unsafe extern "C" fn close(endpoint: *mut sys::fid) -> c_int {
    let table = hooked((*endpoint).ops);
    let mut state = table.shared.state();
    require(!state.regions.any_bound(), "FI_MR_ENDPOINT: an endpoint closes after its regions");
    state.traffic = Default::default();
    drop(state);
    table.real.close.unwrap()(endpoint)
}

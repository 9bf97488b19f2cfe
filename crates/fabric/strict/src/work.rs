//! The calls that post work. Descriptions are copied at once, and data is read as late as may be.

use crate::hook::hooked;
use crate::memory::Use;
use crate::traffic::{Timing, accept};
use crate::{MODE, require};
use isomem_fabric::sys::{self, fi_addr_t, fi_ioc, fid_ep};
use std::ffi::c_void;
use std::ptr::null_mut;
use std::slice;

type Descriptors = *mut *mut c_void;

unsafe fn buffer(start: *const c_void, len: usize, descriptors: Descriptors, access: u64) -> Use {
    Use { start, len, descriptor: descriptors.as_ref().copied().unwrap_or_default(), access }
}

pub unsafe extern "C" fn receive(
    endpoint: *mut fid_ep,
    start: *mut c_void,
    len: usize,
    mut descriptor: *mut c_void,
    from: fi_addr_t,
    context: *mut c_void,
) -> isize {
    let table = hooked((*endpoint).msg);
    let post =
        move |context| table.real.recv.unwrap()(endpoint, start, len, null_mut(), from, context);
    let buffers = vec![buffer(start, len, &mut descriptor, sys::FI_RECV)];
    accept(table.shared, context, buffers, Timing::AtOnce, Box::new(post))
}

pub unsafe extern "C" fn send(
    endpoint: *mut fid_ep,
    message: *const sys::fi_msg,
    flags: u64,
) -> isize {
    let (table, message) = (hooked((*endpoint).msg), *message);
    require(message.iov_count == 1, "work has one buffer");
    let data = *message.msg_iov;
    require(
        MODE.max_send.is_none_or(|most| data.iov_len <= most),
        "a send fits FI_OPT_MAX_MSG_SIZE",
    );
    let post = move |context| {
        let message = sys::fi_msg { msg_iov: &data, desc: null_mut(), context, ..message };
        table.real.sendmsg.unwrap()(endpoint, &message, flags)
    };
    let buffers = vec![buffer(data.iov_base, data.iov_len, message.desc, sys::FI_SEND)];
    accept(table.shared, message.context, buffers, Timing::Late, Box::new(post))
}

pub unsafe extern "C" fn read(
    endpoint: *mut fid_ep,
    start: *mut c_void,
    len: usize,
    mut descriptor: *mut c_void,
    peer: fi_addr_t,
    address: u64,
    key: u64,
    context: *mut c_void,
) -> isize {
    let table = hooked((*endpoint).rma);
    let post = move |context| {
        table.real.read.unwrap()(endpoint, start, len, null_mut(), peer, address, key, context)
    };
    let buffers = vec![buffer(start, len, &mut descriptor, sys::FI_READ)];
    accept(table.shared, context, buffers, Timing::Late, Box::new(post))
}

pub unsafe extern "C" fn write(
    endpoint: *mut fid_ep,
    message: *const sys::fi_msg_rma,
    flags: u64,
) -> isize {
    let (table, message) = (hooked((*endpoint).rma), *message);
    require(message.iov_count == 1 && message.rma_iov_count == 1, "work has one buffer");
    let (mut data, target) = (*message.msg_iov, *message.rma_iov);
    let buffers = vec![buffer(data.iov_base, data.iov_len, message.desc, sys::FI_WRITE)];
    let early = flags & sys::FI_DELIVERY_COMPLETE == 0;
    let mut copy =
        early.then(|| slice::from_raw_parts(data.iov_base.cast::<u8>(), data.iov_len).to_vec());
    let post = move |context| {
        data.iov_base = copy.as_mut().map_or(data.iov_base, |copy| copy.as_mut_ptr().cast());
        let message = sys::fi_msg_rma {
            msg_iov: &data,
            desc: null_mut(),
            rma_iov: &target,
            context,
            ..message
        };
        table.real.writemsg.unwrap()(endpoint, &message, flags)
    };
    let timing = if early { Timing::LateButCompletesNow } else { Timing::Late };
    accept(table.shared, message.context, buffers, timing, Box::new(post))
}

/// `more` are the buffers beside the operand. Each value is taken to be as long as any can be.
unsafe fn accept_atomic(
    endpoint: *mut fid_ep,
    message: sys::fi_msg_atomic,
    more: &[(fi_ioc, Descriptors, u64)],
    mut post: impl FnMut(&sys::fi_ops_atomic, &sys::fi_msg_atomic) -> isize + 'static,
) -> isize {
    let (table, operand, target) = (hooked((*endpoint).atomic), *message.msg_iov, *message.rma_iov);
    let values = [&[(operand, message.desc, sys::FI_WRITE)], more].concat();
    let buffers = values
        .iter()
        .map(|&(value, desc, access)| buffer(value.addr, 8 * value.count, desc, access));
    let post = move |context| {
        post(
            &table.real,
            &sys::fi_msg_atomic {
                msg_iov: &operand,
                desc: null_mut(),
                rma_iov: &target,
                context,
                ..message
            },
        )
    };
    accept(table.shared, message.context, buffers.collect(), Timing::Late, Box::new(post))
}

pub unsafe extern "C" fn fetch_atomic(
    endpoint: *mut fid_ep,
    message: *const sys::fi_msg_atomic,
    results: *mut fi_ioc,
    descriptors: Descriptors,
    _count: usize,
    flags: u64,
) -> isize {
    let mut result = *results;
    accept_atomic(
        endpoint,
        *message,
        &[(result, descriptors, sys::FI_READ)],
        move |real, message| {
            real.readwritemsg.unwrap()(endpoint, message, &mut result, null_mut(), 1, flags)
        },
    )
}

pub unsafe extern "C" fn compare_atomic(
    endpoint: *mut fid_ep,
    message: *const sys::fi_msg_atomic,
    expectations: *const fi_ioc,
    expected_descriptors: Descriptors,
    _expected_count: usize,
    results: *mut fi_ioc,
    descriptors: Descriptors,
    _count: usize,
    flags: u64,
) -> isize {
    let (expected, mut result) = (*expectations, *results);
    let more =
        [(expected, expected_descriptors, sys::FI_WRITE), (result, descriptors, sys::FI_READ)];
    accept_atomic(endpoint, *message, &more, move |real, message| {
        real.compwritemsg.unwrap()(
            endpoint,
            message,
            &expected,
            null_mut(),
            1,
            &mut result,
            null_mut(),
            1,
            flags,
        )
    })
}

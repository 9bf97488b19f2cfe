//! Work on its way: held back, posted in random order, and completed in random order.

use crate::hook::{Shared, State, hooked};
use crate::memory::Use;
use crate::{MAX_MESSAGE, MODE, require};
use isomem_fabric::sys::{self, call};
use std::collections::HashMap;
use std::ffi::c_void;
use std::hash::{BuildHasher, RandomState};
use std::mem::zeroed;
use std::ptr::without_provenance_mut;
use std::slice;

/// What the provider keeps in an application's context.
const SCRIBBLE: u8 = 0xa5;

/// Posts work to the provider underneath, with the context given.
pub type Post = Box<dyn FnMut(*mut c_void) -> isize>;

#[derive(Default)]
pub struct Traffic {
    pub to_signal: Option<*mut sys::fid_cq>,
    /// By the number that is its context underneath.
    pending: HashMap<usize, Pending>,
    accepted: usize,
    held: Vec<usize>,
    completed: Vec<sys::fi_cq_msg_entry>,
}

struct Pending {
    /// `None` once the application has had its completion.
    context: Option<*mut c_void>,
    buffers: Vec<Use>,
    post: Post,
}

/// When work may go, and when it completes.
#[derive(PartialEq)]
pub enum Timing {
    AtOnce,
    Late,
    /// It completes before it is even posted. `post` has its own copy of the data.
    LateButCompletesNow,
}

fn random(below: usize) -> usize {
    RandomState::new().hash_one(0) as usize % below
}

unsafe fn scratch<'a>(context: *mut c_void) -> &'a mut [u8] {
    let len = match MODE.context {
        sys::FI_CONTEXT => size_of::<sys::fi_context>(),
        sys::FI_CONTEXT2 => size_of::<sys::fi_context2>(),
        _ => return &mut [],
    };
    require(!context.is_null(), "FI_CONTEXT: all work has a context");
    slice::from_raw_parts_mut(context.cast(), len)
}

pub unsafe fn accept(
    shared: &Shared,
    context: *mut c_void,
    buffers: Vec<Use>,
    timing: Timing,
    mut post: Post,
) -> isize {
    let State { regions, traffic } = &mut *shared.state();
    for &buffer in &buffers {
        require(buffer.len <= MAX_MESSAGE, "no work is longer than max_msg_size");
        regions.check(buffer);
    }
    let in_use = traffic.pending.values().any(|pending| pending.context == Some(context));
    require(
        MODE.context == 0 || !in_use,
        "FI_CONTEXT: a context serves one piece of work at a time",
    );
    traffic.accepted += 1;
    let number = traffic.accepted;
    let status = match timing {
        _ if random(8) == 0 => -(sys::FI_EAGAIN as isize),
        Timing::AtOnce => post(without_provenance_mut(number)),
        _ => 0,
    };
    if status != 0 {
        return status;
    }
    let mut pending = Pending { context: Some(context), buffers, post };
    if timing == Timing::LateButCompletesNow {
        traffic.completed.push(sys::fi_cq_msg_entry { op_context: context, flags: 0, len: 0 });
        (pending.context, pending.buffers) = (None, Vec::new());
    } else {
        scratch(context).fill(SCRIBBLE);
    }
    traffic.pending.insert(number, pending);
    if timing != Timing::AtOnce {
        traffic.held.push(number);
        traffic.to_signal.map(|queue| call!(queue, ops.signal(queue)));
    }
    0
}

impl Traffic {
    pub fn holds_any(&self) -> bool {
        !self.held.is_empty() || !self.completed.is_empty()
    }
}

impl State {
    pub fn check_pending_buffers(&self) {
        let buffers = self.traffic.pending.values().flat_map(|pending| &pending.buffers);
        buffers.for_each(|&buffer| self.regions.check(buffer));
    }

    fn release_some(&mut self) {
        let Self { regions, traffic } = self;
        for _ in 0..random(traffic.held.len() + 1) {
            let number = traffic.held.swap_remove(random(traffic.held.len()));
            let pending = traffic.pending.get_mut(&number).expect("held work is pending");
            pending.buffers.iter().for_each(|&buffer| regions.check(buffer));
            if (pending.post)(without_provenance_mut(number)) != 0 {
                traffic.held.push(number);
            }
        }
    }

    /// The application's context for work that has ended underneath, if it still waits for it.
    unsafe fn end(&mut self, number: *mut c_void) -> Option<*mut c_void> {
        let pending = self.traffic.pending.remove(&number.addr())?;
        pending.buffers.iter().for_each(|&buffer| self.regions.check(buffer));
        let untouched = scratch(pending.context?).iter().all(|&byte| byte == SCRIBBLE);
        require(untouched, "FI_CONTEXT: the application leaves a context alone until it completes");
        pending.context
    }
}

pub unsafe extern "C" fn read(queue: *mut sys::fid_cq, out: *mut c_void, room: usize) -> isize {
    let table = hooked((*queue).ops);
    // libfabric looks at its own queue in this way.
    if room == 0 {
        return table.real.read.unwrap()(queue, out, 0);
    }
    let mut state = table.shared.state();
    state.release_some();
    let mut entries: [sys::fi_cq_msg_entry; 16] = zeroed();
    let status = table.real.read.unwrap()(queue, entries.as_mut_ptr().cast(), entries.len());
    if status == -(sys::FI_EAVAIL as isize) {
        return status;
    }
    for entry in &entries[..status.max(0) as usize] {
        let ended = state
            .end(entry.op_context)
            .map(|op_context| sys::fi_cq_msg_entry { op_context, ..*entry });
        state.traffic.completed.extend(ended);
    }
    let completed = &mut state.traffic.completed;
    let count = random(completed.len() + 1).min(room);
    for index in 0..count {
        out.cast::<sys::fi_cq_msg_entry>()
            .add(index)
            .write(completed.swap_remove(random(completed.len())));
    }
    if let (true, Some(queue)) = (state.traffic.holds_any(), state.traffic.to_signal) {
        call!(queue, ops.signal(queue));
    }
    if count == 0 { -(sys::FI_EAGAIN as isize) } else { count as isize }
}

pub unsafe extern "C" fn read_error(
    queue: *mut sys::fid_cq,
    out: *mut sys::fi_cq_err_entry,
    flags: u64,
) -> isize {
    let table = hooked((*queue).ops);
    let status = table.real.readerr.unwrap()(queue, out, flags);
    if status > 0 {
        (*out).op_context = table.shared.state().end((*out).op_context).unwrap_or_default();
    }
    status
}

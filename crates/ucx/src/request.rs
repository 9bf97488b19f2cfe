//! What UCX's callbacks report to. They run inside calls on the worker, so on the one thread that has the endpoint.

use crate::bindings::*;
use crate::matching::{Header, Matching};
use crate::worker::Region;
use isomem_core::PeState;
use isomem_net::{Buffer, BufferPool, Event, Token};
use std::cell::{Cell, RefCell};
use std::ffi::c_void;
use std::mem::zeroed;
use std::ptr::NonNull;
use std::rc::Rc;
use std::slice;

/// An endpoint's events that wait for its next poll.
pub struct Inbox {
    pub matching: RefCell<Matching>,
    pub events: RefCell<Vec<Event>>,
    /// It is there while the endpoint is polled.
    pub pool: Cell<Option<NonNull<BufferPool>>>,
    /// How many operations are not over.
    pub pending: Cell<usize>,
}

/// What an operation reports when it is over.
pub enum Purpose {
    Packet(Buffer),
    /// The region is there if the memory was registered for this transfer alone.
    Transfer(Token, Option<Region>),
    /// The box is the header of the message.
    Piece(Token, Box<Header>),
    Close,
}

/// Work for one PE. Each of its requests holds a reference, and it is over when the last one has gone.
pub struct Operation {
    ucp: &'static Ucp,
    inbox: Rc<Inbox>,
    pe: usize,
    purpose: Purpose,
    status: Cell<ucs_status_t>,
}

impl Operation {
    pub fn new(ucp: &'static Ucp, inbox: &Rc<Inbox>, pe: usize, purpose: Purpose) -> Rc<Self> {
        inbox.pending.set(inbox.pending.get() + 1);
        Rc::new(Self { ucp, inbox: inbox.clone(), pe, purpose, status: Cell::new(UCS_OK) })
    }

    pub fn fail(&self, status: ucs_status_t) {
        self.status.set(status);
    }

    /// Starts one request by `call`, with `flags` and, unless it is null, the `region` of its memory.
    pub fn request(
        self: &Rc<Self>,
        flags: u32,
        region: ucp_mem_h,
        call: impl FnOnce(&ucp_request_param_t) -> ucs_status_ptr_t,
    ) {
        unsafe extern "C" fn completed(
            request: *mut c_void,
            status: ucs_status_t,
            operation: *mut c_void,
        ) {
            // SAFETY: UCX calls this once for the request, with the reference that was kept for it below.
            unsafe {
                let operation = Rc::from_raw(operation.cast::<Operation>());
                operation.ucp.ucp_request_free(request);
                if status != UCS_OK {
                    operation.fail(status);
                }
            }
        }
        if self.status.get() != UCS_OK {
            return;
        }
        let kept = Rc::into_raw(self.clone());
        let fields = UCP_OP_ATTR_FIELD_CALLBACK
            | UCP_OP_ATTR_FIELD_USER_DATA
            | UCP_OP_ATTR_FIELD_FLAGS
            | UCP_OP_ATTR_FIELD_MEMORY_TYPE;
        let outcome = call(&ucp_request_param_t {
            op_attr_mask: fields | if region.is_null() { 0 } else { UCP_OP_ATTR_FIELD_MEMH },
            flags,
            cb: ucp_request_param_t__bindgen_ty_1 { send: Some(completed) },
            user_data: kept.cast_mut().cast(),
            memory_type: UCS_MEMORY_TYPE_HOST,
            memh: region,
            // SAFETY: zeros are valid for the other fields.
            ..unsafe { zeroed() }
        });
        // In place of a request, it returns a status if the work is over already. No callback follows then.
        if let Ok(status @ UCS_ERR_LAST..=UCS_OK) = ucs_status_t::try_from(outcome.addr() as isize)
        {
            self.status.set(status);
            // SAFETY: nothing else takes this reference back.
            drop(unsafe { Rc::from_raw(kept) });
        }
    }

    /// The buffer of a packet that has left already, which then needs no event.
    pub fn take_if_sent(mut self: Rc<Self>) -> Option<Buffer> {
        let operation = Rc::get_mut(&mut self).filter(|it| it.status.get() == UCS_OK)?;
        match std::mem::replace(&mut operation.purpose, Purpose::Close) {
            Purpose::Packet(buffer) => Some(buffer),
            _ => None,
        }
    }
}

impl Drop for Operation {
    fn drop(&mut self) {
        let (pe, status) = (self.pe, self.status.get());
        self.inbox.pending.set(self.inbox.pending.get() - 1);
        let error = || PeState::Dead.error(pe).with_code(status.into());
        let done =
            |token| Event::Done(pe, token, if status == UCS_OK { Ok(0) } else { Err(error()) });
        let event = match std::mem::replace(&mut self.purpose, Purpose::Close) {
            Purpose::Packet(buffer) => Event::Sent(pe, buffer),
            Purpose::Transfer(token, region) => {
                drop(region);
                done(token)
            }
            Purpose::Piece(token, _header) => done(token),
            Purpose::Close => return,
        };
        let mut events = self.inbox.events.borrow_mut();
        events.extend((status != UCS_OK).then_some(Event::Broken(pe)));
        events.push(event);
    }
}

/// The handler of active messages, of which only the pieces of transfers have a header. Its argument is the [`Inbox`].
pub unsafe extern "C" fn receive(
    inbox: *mut c_void,
    header: *const c_void,
    header_len: usize,
    data: *mut c_void,
    len: usize,
    message: *const ucp_am_recv_param_t,
) -> ucs_status_t {
    // SAFETY: the inbox outlives the worker, and has the pool only while that is lent to it. Unless the message is a
    // rendezvous, which no PE sends, `data` has `len` bytes. So has `header` its own length.
    unsafe {
        let inbox = &*inbox.cast::<Inbox>();
        if len == 0 || (*message).recv_attr & u64::from(UCP_AM_RECV_ATTR_FLAG_RNDV) != 0 {
            return UCS_OK;
        }
        let data = slice::from_raw_parts(data.cast(), len);
        if header_len > 0 {
            let header = slice::from_raw_parts(header.cast(), header_len);
            inbox.events.borrow_mut().extend(inbox.matching.borrow_mut().arrive(header, data));
        } else if let Some(mut pool) = inbox.pool.get()
            && len <= pool.as_ref().buffer_len()
        {
            let mut buffer = pool.as_mut().take();
            buffer.room()[..len].copy_from_slice(data);
            buffer.set_len(len);
            inbox.events.borrow_mut().push(Event::Received(buffer));
        }
    }
    UCS_OK
}

/// Whom the failure of a connection concerns.
pub struct ErrorTarget {
    pub inbox: Rc<Inbox>,
    pub pe: usize,
    pub has_failed: Cell<bool>,
}

/// The handler of a connection's errors. Its argument is an [`ErrorTarget`].
pub unsafe extern "C" fn broken(target: *mut c_void, _connection: ucp_ep_h, _status: ucs_status_t) {
    // SAFETY: the target outlives the connection.
    let ErrorTarget { inbox, pe, has_failed } = unsafe { &*target.cast() };
    has_failed.set(true);
    inbox.events.borrow_mut().push(Event::Broken(*pe));
}

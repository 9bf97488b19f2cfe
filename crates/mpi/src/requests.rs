//! The requests that an endpoint has outstanding, in the array that `MPI_Testsome` takes.

use crate::Mpi;
use crate::abi::{Handle, Status, field};
use crate::lifetime::lock;
use std::ffi::c_int;
use zerocopy::IntoBytes;

/// Active requests, each with a `T`.
pub struct Requests<T> {
    mpi: &'static Mpi,
    /// Room for the handles, which are packed at their own size. So are the statuses.
    handles: Vec<Handle>,
    values: Vec<T>,
    indices: Vec<c_int>,
    statuses: Vec<Status>,
}

impl<T> Requests<T> {
    pub fn new(mpi: &'static Mpi) -> Self {
        Self {
            mpi,
            handles: Vec::new(),
            values: Vec::new(),
            indices: Vec::new(),
            statuses: Vec::new(),
        }
    }

    pub fn len(&self) -> usize {
        self.values.len()
    }

    fn handle_bytes(&mut self, index: usize) -> &mut [u8] {
        let size = self.mpi.abi.request_size;
        &mut self.handles.as_mut_bytes()[index * size..][..size]
    }

    fn handle(&mut self, index: usize) -> Handle {
        let (mut handle, bytes): (Handle, _) = (0, self.handle_bytes(index));
        handle.as_mut_bytes()[..bytes.len()].copy_from_slice(bytes);
        handle
    }

    fn set_handle(&mut self, index: usize, handle: Handle) {
        let bytes = self.handle_bytes(index);
        bytes.copy_from_slice(&handle.as_bytes()[..bytes.len()]);
    }

    /// # Safety
    /// The request is active, and `value` keeps the memory that MPI may use for it.
    pub unsafe fn push(&mut self, request: Handle, value: T) {
        let index = self.len();
        self.values.push(value);
        if index == self.handles.len() {
            self.handles.push(0);
            self.indices.push(0);
            self.statuses.push(Status::default());
        }
        self.set_handle(index, request);
    }

    /// Lets MPI work, and passes the value of each request that has ended to `end`, with its status or its error code.
    pub fn test(&mut self, mut end: impl FnMut(T, Result<&Status, c_int>)) {
        let (Mpi { functions, abi, .. }, mut count) = (self.mpi, 0);
        // SAFETY: each array has room for all the requests.
        let code = unsafe {
            let (handles, indices) = (self.handles.as_mut_ptr().cast(), self.indices.as_mut_ptr());
            (functions.MPI_Testsome)(
                self.len() as c_int,
                handles,
                &mut count,
                indices,
                self.statuses.as_mut_ptr(),
            )
        };
        // The count is negative if there is no request.
        let count = count.max(0) as usize;
        for nth in 0..count {
            let mut status = Status::default();
            status.as_mut_bytes()[..abi.status_size].copy_from_slice(
                &self.statuses.as_bytes()[nth * abi.status_size..][..abi.status_size],
            );
            let error =
                if code == abi.err_in_status { field(&status, abi.error_offset) } else { code };
            let (index, last) = (self.indices[nth], self.len() - 1);
            let moved = self.handle(last);
            self.set_handle(index as usize, moved);
            // The last request takes the place of this one, and may have ended too.
            self.indices[nth + 1..count]
                .iter_mut()
                .filter(|it| **it == last as c_int)
                .for_each(|it| *it = index);
            end(
                self.values.swap_remove(index as usize),
                if error == 0 { Ok(&status) } else { Err(error) },
            );
        }
    }

    /// Asks MPI to cancel the requests for which `is_unwanted` holds. They still end in [`test`](Self::test), if at all.
    pub fn cancel(&mut self, mut is_unwanted: impl FnMut(&mut T) -> bool) {
        for index in 0..self.len() {
            if is_unwanted(&mut self.values[index]) {
                // SAFETY: the request is active.
                unsafe { (self.mpi.functions.MPI_Cancel)(&mut self.handle(index)) };
            }
        }
    }
}

impl<T> Drop for Requests<T> {
    /// MPI may go on with these at any later time, so their memory is never freed.
    fn drop(&mut self) {
        let handles = Vec::from_iter((0..self.len()).map(|index| self.handle(index)));
        lock(&self.mpi.state).unfinished.extend(handles);
        self.values.drain(..).for_each(std::mem::forget);
    }
}

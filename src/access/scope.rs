//! Non-blocking transfers on borrowed buffers.

use super::at::At;
use super::remote::Remote;
use super::span::Span;
use super::staged::Staged;
use crate::error::Result;
use crate::memory::Region;
use crate::runtime::{Address, BulkCount, EVERYTHING, Runtime, Site, out_of_line};
use crate::team::Team;
use isomem_core::{Bytes, Completion, ContextId, Element, Op, QuietScope, Window, racy};
use std::cell::{Cell, RefCell};
use std::marker::PhantomData;

/// Starts transfers on borrowed buffers without waiting for them. See [`Team::scope`].
pub struct Scope<'env> {
    runtime: &'env Runtime,
    site: Site,
    completion: Completion,
    count: BulkCount,
    /// What to hurry at the end: nothing, or the narrowest scope that holds every op.
    started: Cell<Option<QuietScope>>,
    /// The ops on contexts that have a timeout.
    staged: RefCell<Vec<Staged<'env>>>,
    /// Invariant, so that a borrow cannot be shortened to end inside the scope.
    buffers: PhantomData<&'env mut &'env ()>,
}

impl Team {
    /// Runs `body`, and blocks until the transport is done with every buffer that it lent, even on a panic.
    ///
    /// The gets have then arrived. The puts take effect by the next quiet. To give up on a slow peer, send the ops
    /// through a [`Context`](crate::Context) that has a timeout.
    ///
    /// ```
    /// # isomem::threads(2, |world| {
    /// let table = world.alloc::<u64>(100)?;
    /// let mut values = [1; 10];
    /// world.scope(|scope| {
    ///     values.iter_mut().enumerate().try_for_each(|(i, value)| scope.get(table.at(i % 2, 7 * i), value))
    /// })?;
    /// assert_eq!(values, [0; 10]);
    /// # Ok(()) }).unwrap();
    /// ```
    #[inline]
    #[track_caller]
    pub fn scope<'env, R>(&'env self, body: impl FnOnce(&Scope<'env>) -> Result<R>) -> Result<R> {
        Scope::run_at(self.runtime(), Site::here(), body)
    }
}

impl<'env> Scope<'env> {
    #[inline]
    pub(super) fn run<R>(
        runtime: &'env Runtime,
        body: impl FnOnce(&Self) -> Result<R>,
    ) -> Result<R> {
        Self::run_at(runtime, Site::default(), body)
    }

    #[inline]
    fn run_at<R>(
        runtime: &'env Runtime,
        site: Site,
        body: impl FnOnce(&Self) -> Result<R>,
    ) -> Result<R> {
        /// A guard, because dropping the scope itself would claim the completion while the transport has it.
        struct Finish<'a, 'env>(&'a Scope<'env>);

        impl Drop for Finish<'_, '_> {
            fn drop(&mut self) {
                let _ = self.0.finish();
            }
        }

        let scope = Self {
            runtime,
            site,
            completion: Completion::default(),
            count: BulkCount::default(),
            started: Cell::new(None),
            staged: RefCell::default(),
            buffers: PhantomData,
        };
        let _on_panic = Finish(&scope);
        let outcome = body(&scope);
        let finished = scope.finish();
        let finished =
            finished.and_then(|()| scope.staged.take().into_iter().try_for_each(Staged::finish));
        racy::acquire_fence();
        outcome.and_then(|value| finished.map(|()| value))
    }

    fn finish(&self) -> Result<()> {
        let Some(scope) = self.started.get() else { return Ok(()) };
        // SAFETY: the scope has one completion.
        unsafe { self.count.settle(&self.completion) };
        let outcome = self.runtime.await_completion(&self.completion, scope, self.site);
        // Only now, so that the guard still waits after a panic in the transport.
        self.started.set(None);
        outcome
    }

    /// Starts reading one element into `value`.
    #[inline(always)]
    pub fn get<T: Element>(&self, from: At<'_, T>, value: &'env mut T) -> Result<()> {
        match from.direct() {
            // SAFETY: `direct` checked the bounds.
            Some(element) => *value = unsafe { racy::read(element.as_ptr()) },
            None => match from.remote() {
                Some(from) => {
                    self.get_remote(from.region, from.context, from.pe, from.offset, value)?
                }
                None => return Err(out_of_line(move || from.out_of_bounds("get"))),
            },
        }
        Ok(())
    }

    /// Starts filling `buffer` from the start of `from`.
    #[inline]
    pub fn get_slice<T: Element>(&self, from: Span<'_, T>, buffer: &'env mut [T]) -> Result<()> {
        let buffer = Window::of(buffer);
        match from.window(buffer.len()) {
            Some(source) => buffer.write(source.bytes()),
            None => out_of_line(move || self.start_get(from, buffer))
                .map_err(|error| error.during("get"))?,
        }
        Ok(())
    }

    /// Starts writing `data` to the start of `to`.
    #[inline]
    pub fn put_slice<T: Element>(&self, to: Span<'_, T>, data: &'env [T]) -> Result<()> {
        let data = Bytes::of(data);
        let start = move || {
            let address = to.address(data.len())?;
            self.start(address, &Op::Put { to: address.location, data }, Window::EMPTY)
        };
        match to.window(data.len()) {
            Some(target) => target.write(data),
            None => out_of_line(start).map_err(|error| error.during("put"))?,
        }
        Ok(())
    }

    /// The arguments are those of a [`Remote`].
    #[inline(never)]
    fn get_remote<T: Element>(
        &self,
        region: &Region,
        context: ContextId,
        pe: usize,
        offset: usize,
        value: &'env mut T,
    ) -> Result<()> {
        let address = Remote { region, context, pe, offset }.address();
        let reply = Window::of(std::slice::from_mut(value));
        self.start(address, &At::<T>::reading(address, None), reply)
            .map_err(|error| error.during("get"))
    }

    pub(super) fn start_get<T: Element>(
        &self,
        from: Span<'_, T>,
        buffer: Window<'env>,
    ) -> Result<()> {
        let address = from.address(buffer.len())?;
        self.start(address, &Op::Get { from: address.location, len: buffer.len() as u64 }, buffer)
    }

    #[inline(always)]
    pub(super) fn start(&self, at: Address<'_>, op: &Op<'env>, reply: Window<'env>) -> Result<()> {
        if at.runtime.can_inject(op) {
            return at.runtime.inject(at.context, at.pe, op);
        }
        if let Some(timeout) = at.runtime.contexts.timeout(at.context) {
            let op = *op;
            return out_of_line(move || {
                Staged::start(at, &op, reply, timeout).map(|op| self.staged.borrow_mut().push(op))
            });
        }
        match self.started.get() {
            None => self.started.set(Some(at.scope())),
            Some(scope) if scope != EVERYTHING && scope != at.scope() => {
                self.started.set(Some(EVERYTHING))
            }
            Some(_) => {}
        }
        // SAFETY: the buffers live for `'env`, and `run` waits for the completion before the scope ends.
        unsafe { at.runtime.submit(at.context, at.pe, op, reply, &(&self.count, &self.completion)) }
            .map(drop)
    }
}

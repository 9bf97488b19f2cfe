//! Ops on a range of elements on one PE.

use super::at::At;
use super::each::Each;
use super::scope::Scope;
use crate::error::{Error, ErrorKind, Result};
use crate::memory::buffer::{BorrowedTarget, Source};
use crate::memory::{BadRange, FOREIGN_CONTEXT, View};
use crate::runtime::{Address, Handle, InFlight, out_of_line, zeroed};
use crate::team::Context;
use isomem_core::{Bytes, Element, Op, Signal, Update, Window, racy};
use std::ops::RangeBounds;
use std::ptr::NonNull;

/// A range of elements on one PE.
///
/// A transfer covers as many elements as its buffer has, from the start of the span. It fails, and writes
/// nothing, if they do not fit. Transfers are not atomic: what races with one may see torn elements.
///
/// Not fitting is [`OutOfBounds`](crate::ErrorKind::OutOfBounds), as for a bad PE or range. Transfers are unordered, like
/// the ops of an [`At`].
///
/// ```
/// # isomem::threads(2, |world| {
/// let inbox = world.alloc::<usize>(8)?;
/// let other = 1 - world.pe();
/// inbox.on(other).slice(4..).put([world.pe(); 2])?;
/// world.barrier()?;
/// assert_eq!(inbox.mine().slice(3..7).get().wait()?, [0, other, other, 0]);
/// # Ok(()) }).unwrap();
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use = "a location does nothing without an op"]
pub struct Span<'a, T: Element> {
    pub(super) view: View<'a, T>,
    pub(super) pe: usize,
    /// If a slice was out of bounds, which. The view is then empty.
    pub(super) range: Result<(), BadRange>,
}

impl<'a, T: Element> Span<'a, T> {
    #[inline(always)]
    pub(crate) fn new(view: View<'a, T>, pe: usize) -> Self {
        Self { view, pe, range: Ok(()) }
    }

    /// The number of elements.
    #[inline(always)]
    pub fn len(self) -> usize {
        self.view.len()
    }

    /// Whether there are no elements.
    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.view.is_empty()
    }

    /// One element. An op on it fails if `index` is out of bounds.
    #[inline(always)]
    pub fn at(self, index: usize) -> At<'a, T> {
        At { span: self, index }
    }

    /// A part of the span. An op on it fails if `range` is out of bounds.
    #[inline(always)]
    pub fn slice(self, range: impl RangeBounds<usize>) -> Self {
        match self.view.part(range) {
            Ok(view) => Self { view, ..self },
            Err(bad) => Self {
                view: self.view.part(..0).unwrap_or(self.view),
                range: self.range.and(Err(bad)),
                ..self
            },
        }
    }

    /// Every `stride`th element from the first on, for a strided transfer. An op on them fails if it is zero.
    #[inline]
    pub fn step_by(
        self,
        stride: usize,
    ) -> Each<'a, T, impl ExactSizeIterator<Item = (usize, usize)> + Clone + use<T>> {
        let zero = || Err(Error::new(ErrorKind::InvalidArgument, "a stride must not be 0"));
        let usable = if stride == 0 { zero() } else { self.address(0).map(drop) };
        let pe = self.pe;
        let locations = (0..self.len()).step_by(stride.max(1)).map(move |index| (pe, index));
        // SAFETY: a range is such an iterator, and this one ends with the view.
        unsafe { Each::new(self.view, locations, Some((pe, stride)), usable) }
    }

    /// The same span, with its ops on `context`.
    #[inline(always)]
    pub fn via(self, context: &'a Context) -> Self {
        Self { view: self.view.via(context), ..self }
    }

    /// Writes `data`. It may be reused when this returns; the handle tells when the target has it.
    #[inline(always)]
    pub fn put(self, data: impl Source<Item = T>) -> Result<Handle<()>> {
        self.put_bytes(data.read().memory, None)
    }

    /// Writes `data`, and then changes `word` on the same PE. Whoever sees the word change sees the data, and a
    /// wait that sleeps there is woken.
    #[inline(always)]
    pub fn put_signal(
        self,
        data: impl Source<Item = T>,
        word: At<'_, u64>,
        signal: Signal,
    ) -> Result<Handle<()>> {
        self.put_bytes(data.read().memory, Some((word, signal)))
    }

    /// Writes `data` without blocking, however long it is. The handle gives it back once the target has it.
    #[must_use = "a handle holds the buffer and any error"]
    pub fn put_owned(self, data: Vec<T>) -> Handle<Vec<T>> {
        if let Some(target) = self.window(size_of_val(&data[..])) {
            target.write(Bytes::of(&data));
            // The handle has a value, so a wait for it orders only reads.
            racy::full_fence();
            return Handle::done(Ok(data));
        }
        self.lend("put", data, |to, data| Op::Put { to, data: data.bytes() })
    }

    /// Reads all elements into a new `Vec`.
    #[must_use = "a handle holds the result"]
    pub fn get(self) -> Handle<Vec<T>> {
        zeroed(self.len())
            .map_or_else(|error| self.view.refused("get", error), |buffer| self.get_owned(buffer))
    }

    /// Fills `buffer` without blocking. The handle gives it back.
    #[must_use = "a handle holds the result"]
    pub fn get_owned(self, mut buffer: Vec<T>) -> Handle<Vec<T>> {
        if let Some(source) = self.window(size_of_val(&buffer[..])) {
            if self.for_reads().direct().is_none() {
                self.view.runtime().note_own_read(source.as_ptr().addr());
            }
            Window::of(&mut buffer).write(source.bytes());
            return Handle::done(Ok(buffer));
        }
        self.lend("get", buffer, |from, buffer| Op::Get { from, len: buffer.len() as u64 })
    }

    /// Fills `buffer`, and blocks until it has. A [`Scope`] does so without blocking.
    #[inline(always)]
    pub fn get_into(self, mut buffer: impl BorrowedTarget<Item = T>) -> Result<()> {
        let buffer = buffer.write().memory;
        match self.for_reads().window(buffer.len()) {
            Some(source) => buffer.write(source.bytes()),
            None => out_of_line(move || self.get_indirectly(buffer))?,
        }
        racy::acquire_fence();
        Ok(())
    }

    /// See [`View::for_reads`].
    #[inline(always)]
    pub(super) fn for_reads(self) -> Self {
        Self { view: self.view.for_reads(), ..self }
    }

    #[inline(always)]
    pub(super) fn direct(self) -> Option<NonNull<T>> {
        self.view.direct(self.pe)
    }

    /// The first `bytes` of the span, if they exist and there is a direct path.
    #[inline(always)]
    pub(super) fn window(self, bytes: usize) -> Option<Window<'a>> {
        let start =
            self.direct().filter(|_| self.range.is_ok() && bytes <= self.len() * size_of::<T>())?;
        // SAFETY: the bytes lie within the view, which is accessed only through `racy`.
        Some(unsafe { Window::from_raw(start.as_ptr().cast(), bytes) })
    }

    /// The start of the span, if it exists and has at least `bytes`.
    #[inline]
    pub(super) fn address(self, bytes: usize) -> Result<Address<'a>> {
        let View { region, context, .. } = self.view;
        if context == FOREIGN_CONTEXT {
            return Err(Error::new(
                ErrorKind::InvalidArgument,
                "the context belongs to another job",
            ));
        }
        region.check_open()?;
        let pe = region.team.world_pe(self.pe)?;
        self.range?;
        self.view.part(..bytes / size_of::<T>())?;
        Ok(Address {
            runtime: self.view.runtime(),
            context,
            pe,
            location: region.location(self.view.offset_of(0)),
        })
    }

    #[inline(always)]
    pub(crate) fn put_bytes(
        self,
        data: Bytes<'_>,
        signal: Option<(At<'_, u64>, Signal)>,
    ) -> Result<Handle<()>> {
        match (self.window(data.len()), signal) {
            (Some(target), None) => target.write(data),
            (Some(target), Some((word, signal)))
                if word.direct().is_some() && self.is_beside(word) =>
            {
                target.write(data);
                racy::release_fence();
                word.fetch_directly(Update::from(signal));
                let team = &self.view.region.team;
                team.runtime.transport.wake(team.members[self.pe] as usize);
            }
            _ => {
                return out_of_line(move || {
                    self.put_indirectly(data, signal).map_err(|error| error.during("put"))
                });
            }
        }
        Ok(Handle::done(Ok(())))
    }

    /// Whether `word` is on the same PE of the same job.
    #[inline(always)]
    fn is_beside(self, word: At<'_, u64>) -> bool {
        let (ours, theirs) = (&self.view.region.team, &word.span.view.region.team);
        std::sync::Arc::ptr_eq(&ours.runtime, &theirs.runtime)
            && ours.members.get(self.pe) == theirs.members.get(word.span.pe)
    }

    fn put_indirectly(
        self,
        data: Bytes<'_>,
        signal: Option<(At<'_, u64>, Signal)>,
    ) -> Result<Handle<()>> {
        let address = self.address(data.len())?;
        let (runtime, to) = (address.runtime, address.location);
        let op = match signal {
            None => Op::Put { to, data },
            Some((word, signal)) => {
                let Address { location, pe, .. } = word.address()?;
                if !self.is_beside(word) {
                    let message = format_args!(
                        "the data goes to PE {}, but its signal is on PE {pe}",
                        address.pe
                    );
                    return Err(Error::new(ErrorKind::InvalidArgument, message));
                }
                if self.view.region.is_on_device() != word.span.view.region.is_on_device() {
                    // One op cannot act on both the host's memory and the device's.
                    self.put_indirectly(data, None)?;
                    runtime.fence(address.context);
                    Op::Atomic { at: location, update: signal.into(), fetch: false }
                } else {
                    Op::PutSignal { to, data, word: location, signal }
                }
            }
        };
        Scope::run(runtime, |scope| scope.start(address, &op, Window::EMPTY))?;
        Ok(Handle::injected(runtime, address.scope()))
    }

    fn get_indirectly(self, buffer: Window<'_>) -> Result<()> {
        if let Some(own) = self.window(buffer.len()) {
            self.view.runtime().note_own_read(own.as_ptr().addr());
            buffer.write(own.bytes());
            return Ok(());
        }
        Scope::run(self.view.runtime(), |scope| scope.start_get(self, buffer))
            .map_err(|error| error.during("get"))
    }

    fn lend(
        self,
        name: &'static str,
        buffer: Vec<T>,
        op: impl FnOnce(isomem_core::Location, Window<'_>) -> Op<'_>,
    ) -> Handle<Vec<T>> {
        let address = match self.address(size_of_val(&buffer[..])) {
            Ok(address) => address,
            Err(error) => return self.view.refused(name, error),
        };
        let all = 0..buffer.len();
        let mut in_flight = InFlight::new(buffer);
        let mut has_reply = false;
        in_flight.start(address, all, |buffer| {
            let op = op(address.location, buffer);
            has_reply = op.reply_len() > 0;
            op
        });
        in_flight.into_handle(address.runtime, name, address.scope(), !has_reply, |buffer| buffer)
    }
}

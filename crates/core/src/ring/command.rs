//! Typed commands for one-sided ops. An op that a type lacks does not compile.

use super::{ALL_CONTEXTS, Control, NO_BUFFER, NO_REPLY, Slice, Slot};
use crate::encoding::{INLINE_DATA, Opcode, Record};
use crate::{Atomic, AtomicOp, Bitwise, Element, Location, Segment, Signal, Update};
use core::marker::PhantomData;
use core::ops::Range;
use zerocopy::FromZeros;

/// What a command gives back.
pub trait Reply: Sized {
    /// Reads the `value` of a reply. `expected` is what a compare-exchange compared with.
    fn from_value(value: u64, expected: u64) -> Self;
}

impl Reply for () {
    #[inline(always)]
    fn from_value(_: u64, _: u64) {}
}

impl<T: Atomic> Reply for T {
    #[inline(always)]
    fn from_value(value: u64, _: u64) -> T {
        T::from_operand(value)
    }
}

impl<T: Atomic> Reply for Result<T, T> {
    #[inline(always)]
    fn from_value(value: u64, expected: u64) -> Self {
        if value == expected { Ok(T::from_operand(value)) } else { Err(T::from_operand(value)) }
    }
}

/// Something for the proxy to do, which gives an `R`.
#[derive(Clone, Copy, Debug)]
#[must_use = "a command does nothing until a client posts, starts or runs it"]
pub struct Command<R = ()> {
    pub(super) slot: Slot,
    reply: PhantomData<fn() -> R>,
}

impl<R> Command<R> {
    /// A command from its bytes. The client fills in the reply word and the sequence number.
    #[inline(always)]
    pub const fn from_slot(slot: Slot) -> Self {
        Self { slot, reply: PhantomData }
    }

    /// The command's bytes.
    pub const fn slot(&self) -> Slot {
        self.slot
    }

    #[inline(always)]
    pub(super) fn new(record: Record, pe: u32) -> Self {
        Self::from_slot(Slot {
            record,
            pe: pe.into(),
            buffer: NO_BUFFER.into(),
            reply: NO_REPLY.into(),
            ..Slot::new_zeroed()
        })
    }

    #[inline(always)]
    pub(super) fn with_buffer<T>(mut self, buffer: Slice<T>) -> Self {
        (self.slot.buffer, self.slot.record.second) = (buffer.grant.into(), buffer.offset.into());
        self
    }

    /// The same command on `context`, which is below [`CONTEXTS`](super::CONTEXTS). Ops are on context 0 otherwise.
    #[inline(always)]
    pub fn via(mut self, context: u8) -> Self {
        self.slot.record.reserved = context;
        self
    }
}

impl Command {
    #[inline]
    pub(super) fn control(kind: Control, first: u64) -> Self {
        Self::new(Record { opcode: kind as u8, first: first.into(), ..Record::new_zeroed() }, 0)
    }

    /// At each PE, a context's earlier ops take effect before its later ones. Without [`via`](Self::via), every context's.
    #[inline]
    pub fn fence() -> Self {
        Self::control(Control::Fence, 0).via(ALL_CONTEXTS)
    }

    /// Ends once the ring's earlier ops have taken effect, or with [`via`](Self::via) one context's. It reports the first
    /// detached op among them that failed.
    #[inline]
    pub fn quiet() -> Self {
        Self::control(Control::Quiet, 0).via(ALL_CONTEXTS)
    }

    /// A quiet, after which the host closes the ring.
    pub fn finalize() -> Self {
        Self::control(Control::Finalize, 0)
    }

    /// Ends every PE of the job with `status`.
    pub fn exit(status: i32) -> Self {
        Self::control(Control::Exit, status as u64)
    }

    /// Makes a put also change `word`, which is on the put's PE. Whoever sees the word change sees the data.
    #[inline]
    fn with_signal(mut self, region: Region<u64>, index: u64, signal: Signal) -> Self {
        let (slot, update) = (&mut self.slot, Update::from(signal));
        (slot.record.opcode, slot.record.op) = (Opcode::PutSignal as u8, update.op as u8);
        (slot.other, slot.third, slot.fourth) =
            (region.grant.into(), update.operand.into(), Slice::<u64>::bytes(index).into());
        self
    }
}

/// A symmetric region that the host has granted.
#[derive(Clone, Copy, Debug)]
pub struct Region<T> {
    grant: u16,
    element: PhantomData<T>,
}

impl<T: Element> Region<T> {
    /// What the host granted as number `grant`.
    pub const fn granted(grant: u16) -> Self {
        Self { grant, element: PhantomData }
    }

    /// One element on one PE, or the start of a transfer there. A command fails if either is out of bounds.
    #[inline(always)]
    pub fn at(self, pe: u32, index: u64) -> At<T> {
        let location =
            Location { segment: Segment(self.grant.into()), offset: Slice::<T>::bytes(index) };
        At { pe, location, element: PhantomData }
    }

    /// Some elements on the proxy's own PE, as the device's side of a transfer or a collective.
    #[inline]
    pub fn slice(self, range: Range<u64>) -> Slice<T> {
        Slice::new(self.grant, range)
    }
}

/// A place in a [`Region`] on some PE.
#[derive(Clone, Copy, Debug)]
pub struct At<T> {
    pe: u32,
    location: Location,
    element: PhantomData<T>,
}

impl<T: Element> At<T> {
    #[inline(always)]
    fn transfer<R>(self, opcode: Opcode, elements: u64) -> Command<R> {
        Command::new(Record::new(opcode, self.location, Slice::<T>::bytes(elements)), self.pe)
    }

    /// Writes one element of at most 8 bytes, which travels in the command.
    #[inline(always)]
    pub fn put(self, mut value: T) -> Command {
        const { assert!(size_of::<T>() <= INLINE_DATA, "a larger element needs a buffer") };
        let mut bytes = [0; INLINE_DATA];
        bytes[..size_of::<T>()].copy_from_slice(value.as_mut_bytes());
        let mut command = self.transfer(Opcode::Put, 1);
        command.slot.record.second = bytes.into();
        command
    }

    /// Writes the elements of `data`. The command ends when they may be changed; the target has them by the next quiet.
    #[inline]
    pub fn put_from(self, data: Slice<T>) -> Command {
        self.transfer(Opcode::Put, data.len).with_buffer(data)
    }

    /// Like [`put_from`](Self::put_from), and then changes element `index` of `words` on the same PE. Whoever sees that word
    /// change sees the data.
    #[inline]
    pub fn put_signal(
        self,
        data: Slice<T>,
        words: Region<u64>,
        index: u64,
        signal: Signal,
    ) -> Command {
        self.put_from(data).with_signal(words, index, signal)
    }

    /// Fills `buffer`.
    #[inline]
    pub fn get_into(self, buffer: Slice<T>) -> Command {
        self.transfer(Opcode::Get, buffer.len).with_buffer(buffer)
    }
}

macro_rules! updates {
    ($($name:ident, $fetch:ident, $op:ident;)*) => {$(
        #[doc = concat!("Applies `", stringify!($name), "` atomically.")]
        #[inline]
        #[allow(clippy::should_implement_trait)]
        pub fn $name(self, operand: T) -> Command {
            self.atomic(Opcode::Atomic, Update::new(AtomicOp::$op, operand))
        }

        #[doc = concat!("Applies `", stringify!($name), "` atomically, and gives the previous value.")]
        #[inline]
        pub fn $fetch(self, operand: T) -> Command<T> {
            self.atomic(Opcode::FetchAtomic, Update::new(AtomicOp::$op, operand))
        }
    )*};
}

impl<T: Atomic> At<T> {
    #[inline(always)]
    fn atomic<R>(self, opcode: Opcode, update: Update) -> Command<R> {
        Command::new(Record::atomic(opcode, self.location, update), self.pe)
    }

    /// Reads one element, which travels in the reply. It is not atomic.
    #[inline]
    pub fn get(self) -> Command<T> {
        self.transfer(Opcode::Get, 1)
    }

    /// Reads the element atomically.
    #[inline]
    pub fn load(self) -> Command<T> {
        self.atomic(Opcode::FetchAtomic, Update::new(AtomicOp::Load, T::new_zeroed()))
    }

    /// Writes `new` if the element has the bits of `expected`. Gives `Ok(previous)`, or `Err(current)`.
    #[inline]
    pub fn compare_exchange(self, expected: T, new: T) -> Command<Result<T, T>> {
        self.atomic(Opcode::FetchAtomic, Update::compare_exchange(expected, new))
    }

    updates! {
        store, swap, Swap;
        add, fetch_add, Add;
        sub, fetch_sub, Sub;
        mul, fetch_mul, Mul;
        min, fetch_min, Min;
        max, fetch_max, Max;
    }
}

impl<T: Bitwise> At<T> {
    updates! {
        and, fetch_and, And;
        or, fetch_or, Or;
        xor, fetch_xor, Xor;
    }
}

//! Which types have which atomic ops, and what each op does.

use crate::number::{Arithmetic, Ordered};
use crate::racy::{Logic, Word};
use zerocopy::{Immutable, IntoBytes, KnownLayout, TryFromBytes, Unaligned};

/// An atomic op. The numbers are part of the op encoding.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, TryFromBytes, IntoBytes, Immutable, KnownLayout, Unaligned,
)]
#[repr(u8)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum AtomicOp {
    Load = 0,
    Store = 1,
    Swap = 2,
    CompareExchange = 3,
    Add = 4,
    Sub = 5,
    Mul = 6,
    Min = 7,
    Max = 8,
    And = 9,
    Or = 10,
    Xor = 11,
}

impl AtomicOp {
    #[inline(always)]
    const fn logic(self) -> Option<Logic> {
        match self {
            Self::And => Some(Logic::And),
            Self::Or => Some(Logic::Or),
            Self::Xor => Some(Logic::Xor),
            _ => None,
        }
    }
}

/// The type that an atomic op works on. The numbers are part of the op encoding.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, TryFromBytes, IntoBytes, Immutable, KnownLayout, Unaligned,
)]
#[repr(u8)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum AtomicType {
    U8 = 0,
    I8 = 1,
    U16 = 2,
    I16 = 3,
    U32 = 4,
    I32 = 5,
    U64 = 6,
    I64 = 7,
    F32 = 8,
    F64 = 9,
}

impl AtomicType {
    /// The size in bytes, which is also the alignment that an atomic needs.
    #[inline]
    pub const fn size(self) -> usize {
        match self {
            Self::U8 | Self::I8 => 1,
            Self::U16 | Self::I16 => 2,
            Self::U32 | Self::I32 | Self::F32 => 4,
            Self::U64 | Self::I64 | Self::F64 => 8,
        }
    }

    #[inline(always)]
    const fn is_float(self) -> bool {
        matches!(self, Self::F32 | Self::F64)
    }
}

/// A type with atomic ops: the integers of 8 to 64 bits, `f32` and `f64`.
///
/// Integers wrap. Compare-exchange compares bits. In `min` and `max` a NaN loses against a number.
#[diagnostic::on_unimplemented(
    note = "atomics exist for the integers of 8 to 64 bits, `f32` and `f64`"
)]
pub trait Atomic: Arithmetic + Ordered + core::fmt::Debug {
    /// The type's code in the op encoding.
    const TYPE: AtomicType;

    /// The unsigned integer of the same size, on which the instructions work.
    type Word: Word;

    /// The value's bits, zero-extended.
    fn to_operand(self) -> u64;

    /// The value with the low bits of `operand`.
    fn from_operand(operand: u64) -> Self;

    /// Applies `op` at `at` and returns the previous value. A store returns `operand`.
    ///
    /// With a constant `op`, this is the instruction itself.
    ///
    /// # Safety
    /// `at` is aligned to the type's size and may be accessed as [`racy`](crate::racy) describes.
    #[inline(always)]
    unsafe fn fetch_update(at: *mut Self, op: AtomicOp, operand: Self, expected: Self) -> Self {
        let at = at.cast::<Self::Word>();
        let word = |value: Self| Self::Word::truncate(value.to_operand());
        let value = |word: Self::Word| Self::from_operand(word.extend());
        // SAFETY: the caller vouches for `at`, and `Word` has the size of `Self`.
        value(unsafe {
            match op {
                AtomicOp::Load => Word::load(at),
                AtomicOp::Store => {
                    Word::store(at, word(operand));
                    word(operand)
                }
                AtomicOp::Swap => Word::swap(at, word(operand)),
                AtomicOp::CompareExchange => {
                    Word::compare_exchange(at, word(expected), word(operand))
                }
                AtomicOp::Add if !Self::TYPE.is_float() => Word::fetch_add(at, word(operand)),
                AtomicOp::Sub if !Self::TYPE.is_float() => {
                    Word::fetch_add(at, word(Self::ZERO.minus(operand)))
                }
                _ => Word::fetch_map(at, |old| word(combine(op, value(old), operand))),
            }
        })
    }

    /// Applies `op` at `at`, for a caller who does not need the previous value.
    ///
    /// # Safety
    /// As for [`fetch_update`](Self::fetch_update).
    #[inline(always)]
    unsafe fn update(at: *mut Self, op: AtomicOp, operand: Self, expected: Self) {
        // SAFETY: the caller vouches for `at`, and `Word` has the size of `Self`.
        unsafe {
            match op.logic() {
                Some(logic) => {
                    Self::Word::apply(at.cast(), logic, Word::truncate(operand.to_operand()))
                }
                None => _ = Self::fetch_update(at, op, operand, expected),
            }
        }
    }
}

/// An [`Atomic`] type that also has `and`, `or` and `xor`: the integers.
#[diagnostic::on_unimplemented(note = "bitwise atomics exist for integers only")]
pub trait Bitwise: Atomic {}

#[inline(always)]
pub(crate) fn combine<T: Atomic>(op: AtomicOp, old: T, operand: T) -> T {
    match (op, op.logic()) {
        (_, Some(logic)) => T::from_operand(logic.of(old.to_operand(), operand.to_operand())),
        (AtomicOp::Add, _) => old.plus(operand),
        (AtomicOp::Sub, _) => old.minus(operand),
        (AtomicOp::Mul, _) => old.times(operand),
        (AtomicOp::Min, _) => old.lesser(operand),
        (AtomicOp::Max, _) => old.greater(operand),
        _ => operand,
    }
}

macro_rules! atomic {
    ($($ty:ty: $code:ident as $word:ty $(, $bitwise:ident)?;)*) => {$(
        impl Atomic for $ty {
            const TYPE: AtomicType = AtomicType::$code;
            type Word = $word;
            #[inline(always)]
            fn to_operand(self) -> u64 {
                <$word>::from_ne_bytes(self.to_ne_bytes()).extend()
            }
            #[inline(always)]
            fn from_operand(operand: u64) -> Self {
                Self::from_ne_bytes(<$word>::truncate(operand).to_ne_bytes())
            }
        }
        $(impl $bitwise for $ty {})?
    )*};
}

atomic! {
    u8: U8 as u8, Bitwise; i8: I8 as u8, Bitwise;
    u16: U16 as u16, Bitwise; i16: I16 as u16, Bitwise;
    u32: U32 as u32, Bitwise; i32: I32 as u32, Bitwise;
    u64: U64 as u64, Bitwise; i64: I64 as u64, Bitwise;
    f32: F32 as u32; f64: F64 as u64;
}
#[cfg(target_pointer_width = "64")]
atomic! { usize: U64 as u64, Bitwise; isize: I64 as u64, Bitwise; }
#[cfg(target_pointer_width = "32")]
atomic! { usize: U32 as u32, Bitwise; isize: I32 as u32, Bitwise; }

/// An atomic op with its type and operands, as it travels to another PE.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Update {
    /// The type of the location.
    pub ty: AtomicType,
    /// What to do there.
    pub op: AtomicOp,
    /// The operand's bits, zero-extended.
    pub operand: u64,
    /// What a compare-exchange expects. Other ops ignore it.
    pub expected: u64,
}

impl Update {
    /// `op` with `operand`, on a location of type `T`.
    #[inline]
    pub fn new<T: Atomic>(op: AtomicOp, operand: T) -> Self {
        Self { ty: T::TYPE, op, operand: operand.to_operand(), expected: 0 }
    }

    /// Stores `new` if the location holds the bits of `expected`.
    #[inline]
    pub fn compare_exchange<T: Atomic>(expected: T, new: T) -> Self {
        Self { expected: expected.to_operand(), ..Self::new(AtomicOp::CompareExchange, new) }
    }

    /// Whether the type has the op. Floats have no bitwise ones.
    #[inline]
    pub const fn is_supported(&self) -> bool {
        !(self.ty.is_float() && self.op.logic().is_some())
    }

    /// Applies the update, and writes the previous value to `previous` unless that is null.
    ///
    /// # Safety
    /// `at` is as [`Atomic::fetch_update`] requires, and `previous` is null or has room for the type.
    #[inline]
    pub(crate) unsafe fn apply(&self, at: *mut u8, previous: *mut u8) {
        // SAFETY: the caller's promise, with the type that the code names.
        unsafe {
            match self.ty {
                AtomicType::U8 => self.apply_as::<u8>(at, previous),
                AtomicType::I8 => self.apply_as::<i8>(at, previous),
                AtomicType::U16 => self.apply_as::<u16>(at, previous),
                AtomicType::I16 => self.apply_as::<i16>(at, previous),
                AtomicType::U32 => self.apply_as::<u32>(at, previous),
                AtomicType::I32 => self.apply_as::<i32>(at, previous),
                AtomicType::U64 => self.apply_as::<u64>(at, previous),
                AtomicType::I64 => self.apply_as::<i64>(at, previous),
                AtomicType::F32 => self.apply_as::<f32>(at, previous),
                AtomicType::F64 => self.apply_as::<f64>(at, previous),
            }
        }
    }

    #[inline]
    unsafe fn apply_as<T: Atomic>(&self, at: *mut u8, previous: *mut u8) {
        let (operand, expected) = (T::from_operand(self.operand), T::from_operand(self.expected));
        // SAFETY: the promise made to `apply`.
        unsafe {
            if previous.is_null() {
                T::update(at.cast(), self.op, operand, expected);
            } else {
                crate::racy::write(
                    previous.cast(),
                    T::fetch_update(at.cast(), self.op, operand, expected),
                );
            }
        }
    }
}

/// How a wait compares a word with a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Compare {
    /// The word equals the value.
    Eq,
    /// The word differs from the value.
    Ne,
    /// The word is greater.
    Gt,
    /// The word is greater or equal.
    Ge,
    /// The word is less.
    Lt,
    /// The word is less or equal.
    Le,
}

impl Compare {
    /// Whether `word` stands in this relation to `value`.
    #[inline(always)]
    pub fn holds<T: PartialOrd>(self, word: T, value: T) -> bool {
        match self {
            Self::Eq => word == value,
            Self::Ne => word != value,
            Self::Gt => word > value,
            Self::Ge => word >= value,
            Self::Lt => word < value,
            Self::Le => word <= value,
        }
    }
}

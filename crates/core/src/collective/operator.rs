//! The operators of reductions.

use super::Name;
use crate::Element;
use crate::number::{Arithmetic, Complex32, Complex64, Ordered};
use half::{bf16, f16};

/// A way to combine two `T`: [`Sum`], [`Product`], [`Min`], [`Max`], [`And`], [`Or`], [`Xor`], or a
/// closure `Fn(T, T) -> T`.
///
/// A closure must be associative and the same on every PE. It need not be commutative: its left
/// argument always comes from lower ranks.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot reduce `{T}`",
    note = "the built-in operators take numbers, the bitwise ones only integers, and complex numbers have no minimum or maximum; \
            a closure takes any element"
)]
pub trait Reduce<T: Element>: Operator<T> {
    /// Combines `values` on this PE alone, from left to right. With none, it gives the operator's identity if there is one.
    #[inline]
    fn fold(&self, values: &[T]) -> Option<T> {
        let partials = values.iter().map(|&value| Self::lift(value));
        partials
            .reduce(|left, right| self.combine(left, right))
            .map(Self::lower)
            .or_else(Self::identity)
    }
}

impl<T: Element, O: Operator<T>> Reduce<T> for O {}

/// What [`Reduce`] is made of. Other crates cannot name it.
pub trait Operator<T>: Send + Sync {
    /// The type of partial results.
    type Partial: Element;
    const NAME: Name;
    /// Whether the operator is known to take no address and no loop bound from the data.
    const BUILT_IN: bool;

    fn lift(value: T) -> Self::Partial;
    fn lower(partial: Self::Partial) -> T;
    fn combine(&self, left: Self::Partial, right: Self::Partial) -> Self::Partial;
    fn identity() -> Option<T>;
}

impl<T: Element, F: Fn(T, T) -> T + Send + Sync> Operator<T> for F {
    type Partial = T;
    const NAME: Name = Name::new("a closure");
    const BUILT_IN: bool = false;

    #[inline(always)]
    fn lift(value: T) -> T {
        value
    }
    #[inline(always)]
    fn lower(partial: T) -> T {
        partial
    }
    #[inline(always)]
    fn combine(&self, left: T, right: T) -> T {
        self(left, right)
    }
    fn identity() -> Option<T> {
        None
    }
}

/// A type that the built-in operators take, and the type in which it accumulates.
pub trait Accumulate: Element {
    type Wide: Element;
    fn widen(self) -> Self::Wide;
    fn narrow(wide: Self::Wide) -> Self;
}

macro_rules! accumulate {
    ($($ty:ty),* => $wide:ty, $widen:path, $narrow:path) => {$(
        impl Accumulate for $ty {
            type Wide = $wide;
            #[inline(always)]
            fn widen(self) -> $wide {
                $widen(self)
            }
            #[inline(always)]
            fn narrow(wide: $wide) -> Self {
                $narrow(wide)
            }
        }
    )*};
}

accumulate!(u8, i8, u16, i16, u32, i32, u64, i64, u128, i128, usize, isize, f32, f64, Complex32, Complex64
    => Self, core::convert::identity, core::convert::identity);
// The `const` conversions are plain arithmetic, which vectorises. The others test the CPU on each call.
accumulate!(f16, bf16 => f32, Self::to_f32_const, Self::from_f32_const);

/// The integers, for the bitwise operators.
pub trait Integer:
    Arithmetic
    + core::ops::BitAnd<Output = Self>
    + core::ops::BitOr<Output = Self>
    + core::ops::BitXor<Output = Self>
{
}

impl<T> Integer for T where
    T: Arithmetic
        + core::ops::BitAnd<Output = T>
        + core::ops::BitOr<Output = T>
        + core::ops::BitXor<Output = T>
{
}

macro_rules! operators {
    ($($(#[$doc:meta])* $name:ident, $text:literal, $bound:ident, $combine:path, $identity:expr;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default)]
        pub struct $name;

        impl<T: Accumulate<Wide: $bound>> Operator<T> for $name {
            type Partial = T::Wide;
            const NAME: Name = Name::new($text);
            const BUILT_IN: bool = true;

            #[inline(always)]
            fn lift(value: T) -> T::Wide {
                value.widen()
            }
            #[inline(always)]
            fn lower(partial: T::Wide) -> T {
                T::narrow(partial)
            }
            #[inline(always)]
            fn combine(&self, left: T::Wide, right: T::Wide) -> T::Wide {
                $combine(left, right)
            }
            fn identity() -> Option<T> {
                Some(T::narrow($identity))
            }
        }
    )*};
}

operators! {
    /// Adds. Integers wrap.
    Sum, "sum", Arithmetic, Arithmetic::plus, T::Wide::ZERO;
    /// Multiplies. Integers wrap.
    Product, "product", Arithmetic, Arithmetic::times, T::Wide::ONE;
    /// Keeps the least. A NaN loses against a number.
    Min, "min", Ordered, Ordered::lesser, T::Wide::GREATEST;
    /// Keeps the greatest. A NaN loses against a number.
    Max, "max", Ordered, Ordered::greater, T::Wide::LEAST;
    /// Bitwise and, on integers.
    And, "and", Integer, core::ops::BitAnd::bitand, T::Wide::ZERO.minus(T::Wide::ONE);
    /// Bitwise or, on integers.
    Or, "or", Integer, core::ops::BitOr::bitor, T::Wide::ZERO;
    /// Bitwise exclusive or, on integers.
    Xor, "xor", Integer, core::ops::BitXor::bitxor, T::Wide::ZERO;
}

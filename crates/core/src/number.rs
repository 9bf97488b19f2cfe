//! Element types, and the one definition of arithmetic that atomics and reductions share.

use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout};

/// What symmetric memory can hold: plain data, for which even a torn value is valid.
///
/// Derive zerocopy's `FromBytes` and `IntoBytes` to make a struct an element. It cannot have padding.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be an element, since any bytes must be a valid one",
    note = "for `bool`, `char` or an enum use an integer; for a tuple use an array, or a `#[repr(C)]` struct that derives \
            `Clone`, `Copy` and zerocopy's `FromBytes` and `IntoBytes`"
)]
pub trait Element: FromBytes + IntoBytes + Copy + Send + Sync + 'static {}

#[diagnostic::do_not_recommend]
impl<T: FromBytes + IntoBytes + Copy + Send + Sync + 'static> Element for T {}

/// Arithmetic that gives the same bits everywhere. Integers wrap.
pub trait Arithmetic: Element {
    const ZERO: Self;
    const ONE: Self;
    fn plus(self, other: Self) -> Self;
    fn minus(self, other: Self) -> Self;
    fn times(self, other: Self) -> Self;
}

/// Minimum and maximum. A NaN loses against a number, and a tie keeps `self`.
pub trait Ordered: Element + PartialOrd {
    const LEAST: Self;
    const GREATEST: Self;

    #[inline(always)]
    fn lesser(self, other: Self) -> Self {
        if other < self || self.partial_cmp(&self).is_none() { other } else { self }
    }

    #[inline(always)]
    fn greater(self, other: Self) -> Self {
        if other > self || self.partial_cmp(&self).is_none() { other } else { self }
    }
}

macro_rules! real {
    ($($ty:ty),*: $least:ident..$greatest:ident, $plus:path, $minus:path, $times:path) => {$(
        impl Arithmetic for $ty {
            const ZERO: Self = 0 as $ty;
            const ONE: Self = 1 as $ty;
            #[inline(always)]
            fn plus(self, other: Self) -> Self { $plus(self, other) }
            #[inline(always)]
            fn minus(self, other: Self) -> Self { $minus(self, other) }
            #[inline(always)]
            fn times(self, other: Self) -> Self { $times(self, other) }
        }
        impl Ordered for $ty {
            const LEAST: Self = Self::$least;
            const GREATEST: Self = Self::$greatest;
        }
    )*};
}

real!(u8, i8, u16, i16, u32, i32, u64, i64, u128, i128, usize, isize:
    MIN..MAX, Self::wrapping_add, Self::wrapping_sub, Self::wrapping_mul);
real!(f32, f64: NEG_INFINITY..INFINITY, core::ops::Add::add, core::ops::Sub::sub, core::ops::Mul::mul);

macro_rules! complex {
    ($name:ident, $part:ty) => {
        #[doc = concat!("A complex number of two `", stringify!($part), "`, laid out as in C.")]
        #[derive(
            Clone, Copy, Debug, Default, PartialEq, FromBytes, IntoBytes, Immutable, KnownLayout,
        )]
        #[repr(C)]
        pub struct $name {
            /// The real part.
            pub re: $part,
            /// The imaginary part.
            pub im: $part,
        }

        impl Arithmetic for $name {
            const ZERO: Self = Self { re: 0.0, im: 0.0 };
            const ONE: Self = Self { re: 1.0, im: 0.0 };
            #[inline(always)]
            fn plus(self, other: Self) -> Self {
                Self { re: self.re + other.re, im: self.im + other.im }
            }
            #[inline(always)]
            fn minus(self, other: Self) -> Self {
                Self { re: self.re - other.re, im: self.im - other.im }
            }
            #[inline(always)]
            fn times(self, other: Self) -> Self {
                Self {
                    re: self.re * other.re - self.im * other.im,
                    im: self.re * other.im + self.im * other.re,
                }
            }
        }
    };
}

complex!(Complex32, f32);
complex!(Complex64, f64);

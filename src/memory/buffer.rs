//! What transfers and collectives take as buffers.

use super::region::Operand;
use super::shared::{Local, Shared};
use super::view::View;
use half::{bf16, f16};
use isomem_core::{Bytes, Complex32, Complex64, Element, Window};
use sealed::{Pair, Plain, Readable, Writable};
use std::sync::Arc;

/// Memory to read elements from.
///
/// - The caller's own: a reference to a slice, array, `Vec` or [`Local`], or an array, `Vec` or boxed slice
///   by value.
/// - This PE's part of symmetric memory: a [`View`], a [`Shared`] by reference, by value or in an `Arc`, or a
///   [`Local`] by value. Where every member of a collective passes the same range, peers reach it with no copy.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a buffer of elements",
    note = "pass an array, a slice, a `Vec` or a region; for one value, write `[value]`, and for a `bool`, write `u8::from(flag)`"
)]
pub trait Source: Readable {}

impl<B: Readable> Source for B {}

/// Memory to write elements to: as [`Source`], except that references to the caller's own must be `&mut`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a buffer of elements",
    note = "pass an array, a slice, a `Vec` or a region; for one value, write `[value]`, and for a `bool`, write `u8::from(flag)`"
)]
pub trait Target: Source + Writable {}

impl<B: Writable> Target for B {}

/// A [`Target`] that the caller still has after the call, for calls that do not give their buffer back: a `&mut` to the
/// caller's own memory, a [`View`], or a [`Shared`] by reference or in an `Arc`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` would be filled and then dropped",
    label = "pass `&mut` and the buffer"
)]
pub trait BorrowedTarget: Target {}

impl<P: Plain + ?Sized> BorrowedTarget for &mut P {}
impl<T: Element> BorrowedTarget for View<'_, T> {}
impl<T: Element> BorrowedTarget for &Shared<T> {}
impl<T: Element> BorrowedTarget for Arc<Shared<T>> {}

/// The buffers of a reduction: one [`Target`] to work in place, a pair of a [`Source`] and a [`Target`], or a single number.
pub trait InOut: Pair {}

impl<B: Pair> InOut for B {}

pub(crate) mod sealed {
    use super::{Bytes, Element, Operand, Window};

    #[diagnostic::on_unimplemented(
        message = "`{Self}` is not a buffer of elements",
        note = "pass an array, a slice, a `Vec` or a region; for one value, write `[value]`, and for a `bool`, write `u8::from(flag)`"
    )]
    pub trait Readable {
        type Item: Element;
        fn read(&self) -> Operand<'_, Bytes<'_>>;
    }

    #[diagnostic::on_unimplemented(
        message = "`{Self}` is not a buffer of elements",
        note = "pass an array, a slice, a `Vec` or a region; for one value, write `[value]`, and for a `bool`, write `u8::from(flag)`"
    )]
    pub trait Writable: Readable {
        fn write(&mut self) -> Operand<'_, Window<'_>>;
        /// Takes on a length that only a collective can know, if it is a `Vec`.
        fn resize_to(&mut self, _len: usize) {}
    }

    #[diagnostic::on_unimplemented(
        message = "`{Self}` is not a buffer of elements",
        note = "pass an array, a slice, a `Vec` or a region; for one value, write `[value]`, and for a `bool`, write `u8::from(flag)`"
    )]
    pub trait Pair {
        type Item: Element;
        fn split(&mut self) -> (Operand<'_, Bytes<'_>>, Operand<'_, Window<'_>>);
    }

    /// The caller's own memory.
    #[diagnostic::on_unimplemented(
        message = "`{Self}` is not a buffer of elements",
        note = "pass an array, a slice, a `Vec` or a region; for one value, write `[value]`, and for a `bool`, write `u8::from(flag)`"
    )]
    pub trait Plain {
        type Item: Element;
        fn elements(&self) -> &[Self::Item];
        fn elements_mut(&mut self) -> &mut [Self::Item];
        fn resize_to(&mut self, _len: usize) {}
    }
}

macro_rules! plain {
    ($([$($generics:tt)*] $ty:ty $({ $($more:tt)* })?;)*) => {$(
        impl<T: Element, $($generics)*> Plain for $ty {
            type Item = T;
            #[inline]
            fn elements(&self) -> &[T] {
                self
            }
            #[inline]
            fn elements_mut(&mut self) -> &mut [T] {
                self
            }
            $($($more)*)?
        }
    )*};
}

plain! {
    [] [T];
    [const N: usize] [T; N];
    [] Box<[T]>;
    [] Local<T>;
    [] Vec<T> {
        fn resize_to(&mut self, len: usize) {
            self.resize(len, T::new_zeroed());
        }
    };
}

impl<P: Plain + ?Sized> Readable for &P {
    type Item = P::Item;
    #[inline]
    fn read(&self) -> Operand<'_, Bytes<'_>> {
        Operand { memory: Bytes::of(self.elements()), home: None }
    }
}

macro_rules! exclusive {
    ($([$($generics:tt)*] $ty:ty as $plain:ty;)*) => {$(
        impl<$($generics)*> Readable for $ty {
            type Item = <$plain as Plain>::Item;
            #[inline]
            fn read(&self) -> Operand<'_, Bytes<'_>> {
                Operand { memory: Bytes::of(<$plain>::elements(self)), home: None }
            }
        }

        impl<$($generics)*> Writable for $ty {
            #[inline]
            fn write(&mut self) -> Operand<'_, Window<'_>> {
                Operand { memory: Window::of(<$plain>::elements_mut(self)), home: None }
            }
            fn resize_to(&mut self, len: usize) {
                <$plain as Plain>::resize_to(self, len);
            }
        }
    )*};
}

exclusive! {
    [P: Plain + ?Sized] &mut P as P;
    [T: Element, const N: usize] [T; N] as [T; N];
    [T: Element] Box<[T]> as Box<[T]>;
    [T: Element] Vec<T> as Vec<T>;
}

macro_rules! symmetric {
    ($($ty:ty),*) => {$(
        impl<T: Element> Readable for $ty {
            type Item = T;
            #[inline]
            fn read(&self) -> Operand<'_, Bytes<'_>> {
                self.view().operand().readable()
            }
        }

        impl<T: Element> Writable for $ty {
            #[inline]
            fn write(&mut self) -> Operand<'_, Window<'_>> {
                self.view().operand()
            }
        }
    )*};
}

symmetric!(View<'_, T>, Shared<T>, &Shared<T>, Arc<Shared<T>>, Local<T>);

impl<B: Writable> Pair for B {
    type Item = B::Item;
    #[inline]
    fn split(&mut self) -> (Operand<'_, Bytes<'_>>, Operand<'_, Window<'_>>) {
        let both = self.write();
        (both.readable(), both)
    }
}

impl<S: Readable, D: Writable<Item = S::Item>> Pair for (S, D) {
    type Item = S::Item;
    #[inline]
    fn split(&mut self) -> (Operand<'_, Bytes<'_>>, Operand<'_, Window<'_>>) {
        (self.0.read(), self.1.write())
    }
}

/// A number is no [`Target`], or a tuple of two would pass for a source and a target.
macro_rules! numbers {
    ($($ty:ty),*) => {$(
        impl Pair for $ty {
            type Item = Self;
            #[inline]
            fn split(&mut self) -> (Operand<'_, Bytes<'_>>, Operand<'_, Window<'_>>) {
                let both = Operand { memory: Window::of(std::slice::from_mut(self)), home: None };
                (both.readable(), both)
            }
        }
    )*};
}

numbers!(
    u8, i8, u16, i16, u32, i32, u64, i64, u128, i128, usize, isize, f16, bf16, f32, f64, Complex32,
    Complex64
);

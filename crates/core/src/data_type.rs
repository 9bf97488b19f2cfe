//! Element types and reduction operators as values, for callers that learn them at run time.

use crate::{AtomicOp, Bytes, Complex32, Complex64, Element};
use core::fmt;
use half::{bf16, f16};
use zerocopy::TryFromBytes;

/// An element type that has a [`DataType`].
pub trait Number: Element {
    /// The type as a value.
    const CODE: DataType;
}

macro_rules! data_types {
    ($($variant:ident = $code:literal: $ty:ident),*) => {
        /// The type of a collective's elements.
        ///
        /// The numbers are part of the ring's layout, and the first ten are those of [`AtomicType`](crate::AtomicType).
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, TryFromBytes)]
        #[repr(u8)]
        #[non_exhaustive]
        pub enum DataType {
            $(#[doc = concat!("`", stringify!($ty), "`.")] $variant = $code),*
        }

        impl DataType {
            /// The size of an element in bytes.
            #[inline]
            pub const fn size(self) -> usize {
                match self { $(Self::$variant => size_of::<$ty>()),* }
            }

            /// The alignment of an element in bytes.
            #[inline]
            pub const fn align(self) -> usize {
                match self { $(Self::$variant => align_of::<$ty>()),* }
            }
        }

        /// Shows the name of the Rust type.
        impl fmt::Display for DataType {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(match self { $(Self::$variant => stringify!($ty)),* })
            }
        }

        $(impl Number for $ty {
            const CODE: DataType = DataType::$variant;
        })*
    };
}

data_types! {
    U8 = 0: u8, I8 = 1: i8, U16 = 2: u16, I16 = 3: i16, U32 = 4: u32, I32 = 5: i32, U64 = 6: u64, I64 = 7: i64,
    F32 = 8: f32, F64 = 9: f64, U128 = 10: u128, I128 = 11: i128, F16 = 12: f16, Bf16 = 13: bf16,
    Complex32 = 14: Complex32, Complex64 = 15: Complex64
}

impl DataType {
    /// Whether `bytes` is a whole number of aligned elements. An empty buffer may lie anywhere.
    #[inline(always)]
    pub fn suits(self, bytes: Bytes<'_>) -> bool {
        // Sizes and alignments are powers of two, so no division is needed.
        let is_aligned = bytes.as_ptr().addr() & (self.align() - 1) == 0;
        bytes.is_empty() || (is_aligned && bytes.len() & (self.size() - 1) == 0)
    }
}

/// The operator of a reduction. The bitwise ones take integers, and complex numbers have only sum and product.
///
/// The numbers are part of the ring's layout.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, TryFromBytes)]
#[repr(u8)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum ReduceOp {
    Sum = AtomicOp::Add as u8,
    Product = AtomicOp::Mul as u8,
    Min = AtomicOp::Min as u8,
    Max = AtomicOp::Max as u8,
    And = AtomicOp::And as u8,
    Or = AtomicOp::Or as u8,
    Xor = AtomicOp::Xor as u8,
}

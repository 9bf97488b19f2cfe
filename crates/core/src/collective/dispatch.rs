//! The one dispatch from a [`DataType`] and a [`ReduceOp`] to typed code.
//!
//! Everything here is generic or inline, so that the hundred kernels are compiled only into programs that use it.

use super::{And, ElementType, Max, Min, Or, Product, Reduce, Reducer, Sum, Vectors, Xor};
use crate::{Complex32, Complex64, DataType, Number, ReduceOp};
use half::{bf16, f16};

/// Code that is generic over the element type and the operator.
pub(super) trait Visitor {
    type Output;
    fn visit<T: Number, O: Reduce<T>>(self, operator: &'static O) -> Self::Output;
}

/// Runs `visitor` with the type and the operator, or returns `None` if the type lacks the operator.
#[inline(always)]
pub(super) fn dispatch<V: Visitor>(
    data_type: DataType,
    op: ReduceOp,
    visitor: V,
) -> Option<V::Output> {
    macro_rules! table {
        ($($operators:tt: $($ty:ty),*;)*) => {
            match data_type { $($(<$ty>::CODE => table!(@row $ty, $operators),)*)* }
        };
        (@row $ty:ty, [$($operator:ident),*]) => {
            match op {
                $(ReduceOp::$operator => Some(visitor.visit::<$ty, _>(&$operator)),)*
                #[allow(unreachable_patterns)]
                _ => None,
            }
        };
    }
    table! {
        [Sum, Product, Min, Max, And, Or, Xor]: u8, i8, u16, i16, u32, i32, u64, i64, u128, i128;
        [Sum, Product, Min, Max]: f16, bf16, f32, f64;
        [Sum, Product]: Complex32, Complex64;
    }
}

impl Reducer<'static> {
    /// The same as [`new`](Self::new) gives for that type and operator, or `None` if the type lacks the operator.
    #[inline]
    pub fn built_in(data_type: DataType, op: ReduceOp, vectors: Vectors) -> Option<Self> {
        struct MakeReducer(Vectors);
        impl Visitor for MakeReducer {
            type Output = Reducer<'static>;
            #[inline(always)]
            fn visit<T: Number, O: Reduce<T>>(self, operator: &'static O) -> Self::Output {
                Reducer::new::<T, O>(operator, self.0)
            }
        }
        dispatch(data_type, op, MakeReducer(vectors))
    }
}

impl From<DataType> for ElementType {
    #[inline]
    fn from(data_type: DataType) -> Self {
        struct Describe;
        impl Visitor for Describe {
            type Output = ElementType;
            #[inline(always)]
            fn visit<T: Number, O: Reduce<T>>(self, _: &'static O) -> ElementType {
                ElementType::of::<T>()
            }
        }
        dispatch(data_type, ReduceOp::Sum, Describe).expect("every type has a sum")
    }
}

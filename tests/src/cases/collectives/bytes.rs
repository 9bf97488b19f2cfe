//! Reductions and scans whose type and operator are values.

use crate::cases::{peek, poke};
use crate::refused;
use isomem::ErrorKind::{InvalidArgument, Misaligned, Mismatch};
use isomem::{DataType, ReduceOp, Result, Sum, World};
use zerocopy::IntoBytes;

cases![
    each_meets_its_typed_call,
    every_type_meets_its_typed_call,
    a_bad_pair_length_or_address_is_an_error_on_every_member,
];

/// A third of the members each make the typed call, the blocking call on bytes, and the non-blocking one.
fn each_meets_its_typed_call(world: &World) -> Result<()> {
    let (ty, op, root) = (DataType::F32, ReduceOp::Sum, world.size() - 1);
    let mut random = fastrand::Rng::with_seed(world.pe() as u64);
    for (turn, block) in [0, 1, 1, 1, 300, 2000].into_iter().enumerate() {
        // Magnitudes so far apart that the sum depends on the order.
        let value = |_| (random.f32() - 0.5) * 2f32.powi(random.i32(0..24));
        let values: Vec<f32> = (0..block * world.size()).map(value).collect();
        let words: Vec<u32> = values.iter().map(|value| value.to_bits()).collect();
        macro_rules! compare {
            ($($typed:ident, $on_bytes:ident $(, $root:ident)?;)*) => {$(
                let due = world.$typed(values.clone(), Sum $(, $root)?)?;
                let found = match (world.pe() + turn) % 3 {
                    0 => world.$typed(values.clone(), Sum $(, $root)?)?.as_bytes().to_vec(),
                    1 => world.$on_bytes(words.clone(), ty, op $(, $root)?)?.as_bytes().to_vec(),
                    _ => world.nonblocking().$on_bytes(words.clone(), ty, op $(, $root)?).wait()?.as_bytes().to_vec(),
                };
                assert!(found == due.as_bytes(), "{} of {}", stringify!($on_bytes), values.len());
            )*};
        }
        compare! {
            allreduce, allreduce_bytes;
            reduce, reduce_bytes, root;
            reduce_scatter, reduce_scatter_bytes;
            inclusive_scan, inclusive_scan_bytes;
            exclusive_scan, exclusive_scan_bytes;
        }
    }
    Ok(())
}

/// Two elements fit the shortcut. The ring's cases try every operator, through the same dispatch.
fn every_type_meets_its_typed_call(world: &World) -> Result<()> {
    use isomem::{Complex32, Complex64, bf16, f16};
    let region = world.alloc::<u8>(32)?;
    macro_rules! compare {
        ($($code:ident: $make:expr),*) => {$({
            let values = [world.pe() as u8 % 4, 1].map($make);
            let (due, bytes) = (world.allreduce(values, Sum)?, region.slice(..size_of_val(&values))?);
            if world.pe() % 2 == 0 {
                poke(bytes, values.as_bytes());
                world.allreduce_bytes(bytes, DataType::$code, ReduceOp::Sum)?;
                assert_eq!(peek(bytes), due.as_bytes(), stringify!($code));
            } else {
                assert_eq!(world.allreduce(values, Sum)?, due);
            }
        })*};
    }
    compare!(
        U8: u8::from, I8: |n| -(n as i8), U16: u16::from, I16: i16::from, U32: u32::from, I32: i32::from,
        U64: u64::from, I64: i64::from, U128: u128::from, I128: i128::from,
        F16: f16::from, Bf16: bf16::from, F32: f32::from, F64: f64::from,
        Complex32: |n| Complex32 { re: n.into(), im: 1.0 }, Complex64: |n| Complex64 { re: n.into(), im: 1.0 }
    );
    Ok(())
}

fn a_bad_pair_length_or_address_is_an_error_on_every_member(world: &World) -> Result<()> {
    let region = world.alloc::<u8>(64)?;
    let before = [1; 64];
    poke(region.view(), &before);
    let (odd, is_odd) = (format!("PE {}", world.size() - 1), world.pe() == world.size() - 1);
    let good = (DataType::U32, ReduceOp::Max, 0..8, 32..40);
    let mut bad_calls = vec![
        ((DataType::F32, ReduceOp::Xor, 0..8, 32..40), InvalidArgument, "f32 has no operator Xor"),
        (
            (DataType::Complex32, ReduceOp::Max, 0..8, 32..40),
            InvalidArgument,
            "Complex32 has no operator Max",
        ),
        ((DataType::U32, ReduceOp::Max, 0..9, 32..44), Misaligned, "the source has 9 bytes"),
        ((DataType::U32, ReduceOp::Max, 0..8, 32..42), Misaligned, "the destination has 10 bytes"),
        ((DataType::U32, ReduceOp::Max, 2..10, 32..40), Misaligned, "is not aligned to 4 bytes"),
        ((DataType::U32, ReduceOp::Max, 0..8, 33..41), Misaligned, "the destination at"),
        ((DataType::U32, ReduceOp::Max, 0..8, 32..36), InvalidArgument, "too short"),
    ];
    if world.size() > 1 {
        bad_calls.push(((DataType::I32, ReduceOp::Max, 0..8, 32..40), Mismatch, "type i32"));
    }
    for (bad, kind, reason) in bad_calls {
        let (ty, op, source, target) = if is_odd { bad } else { good.clone() };
        let buffers = (region.slice(source)?, region.slice(target)?);
        refused(world.allreduce_bytes(buffers, ty, op), kind, &[&odd, reason]);
        refused(world.inclusive_scan_bytes(buffers, ty, op), kind, &[&odd, reason]);
    }
    assert_eq!(peek(region.view()), before);
    assert_eq!(
        world.allreduce_bytes([world.pe() as u32], good.0, good.1)?,
        [world.size() as u32 - 1]
    );
    Ok(())
}

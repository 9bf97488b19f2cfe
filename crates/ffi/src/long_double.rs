//! C's `long double`, which Rust lacks: x87's 80 bits on x86-64, and IEEE's 128 on AArch64.

use crate::collective::Blocks;
use crate::context::ContextHandle;
use crate::group::Group;
use crate::{outcome, rma};
use isomem::Result;
use isomem::raw::Bytes;
use std::arch::asm;
use std::ffi::c_int;

/// Its 16 bytes.
pub type LongDouble = [u64; 2];

#[cfg(target_arch = "x86_64")]
macro_rules! x87 {
    ($top:expr, $below:expr, [$($line:literal),*], $($operands:tt)*) => {
        asm!(
            "fld tbyte ptr [{below}]", "fld tbyte ptr [{top}]", $($line,)*
            top = in(reg) $top.as_ptr(), below = in(reg) $below.as_ptr(), $($operands)*,
            out("st(0)") _, out("st(1)") _, out("st(2)") _, out("st(3)") _,
            out("st(4)") _, out("st(5)") _, out("st(6)") _, out("st(7)") _,
        )
    };
}

#[cfg(target_arch = "x86_64")]
macro_rules! arithmetic {
    ($left:ident, $right:ident, $instruction:literal, $_:literal) => {{
        let mut result = [0; 2];
        // SAFETY: it reads and writes three local values, and leaves the x87 stack empty.
        unsafe {
            x87!($left, $right, [$instruction, "fstp tbyte ptr [{result}]"], result = in(reg) result.as_mut_ptr());
        }
        result
    }};
}

#[cfg(target_arch = "x86_64")]
fn is_less(left: LongDouble, right: LongDouble) -> bool {
    let less: u8;
    // SAFETY: it reads two local values, and leaves the x87 stack empty.
    unsafe {
        x87!(right, left, ["fucomip st, st(1)", "seta {less}", "fstp st(0)"], less = out(reg_byte) less);
    }
    less != 0
}

#[cfg(target_arch = "x86_64")]
fn is_nan([fraction, exponent]: LongDouble) -> bool {
    exponent & 0x7fff == 0x7fff && fraction << 1 != 0
}

/// Calls one of the compiler's routines for 128-bit floats, and gives both registers that may hold its result.
#[cfg(target_arch = "aarch64")]
macro_rules! soft_float {
    ($routine:literal, $left:ident, $right:ident) => {{
        let (mut float, integer): (LongDouble, i32);
        float = $left;
        // SAFETY: it reads and writes two local values, and calls a pure function by the C convention.
        unsafe {
            asm!(
                "ldr q0, [x20]", "ldr q1, [x1]", concat!("bl ", $routine), "str q0, [x20]",
                in("x20") float.as_mut_ptr(), in("x1") $right.as_ptr(), lateout("w0") integer,
                clobber_abi("C"),
            );
        }
        (float, integer)
    }};
}

#[cfg(target_arch = "aarch64")]
macro_rules! arithmetic {
    ($left:ident, $right:ident, $_:literal, $routine:literal) => {
        soft_float!($routine, $left, $right).0
    };
}

#[cfg(target_arch = "aarch64")]
fn is_less(left: LongDouble, right: LongDouble) -> bool {
    soft_float!("__lttf2", left, right).1 < 0
}

#[cfg(target_arch = "aarch64")]
fn is_nan([low, high]: LongDouble) -> bool {
    (u128::from(high) << 64 | u128::from(low)) << 1 > 0x7fff << 113
}

/// One type for all four operators, so that the collectives are compiled once.
type Operator = fn(LongDouble, LongDouble) -> LongDouble;

pub const SUM: Operator = |left, right| arithmetic!(left, right, "faddp", "__addtf3");
pub const PRODUCT: Operator = |left, right| arithmetic!(left, right, "fmulp", "__multf3");
// As for the other floats, a NaN loses against a number.
pub const MIN: Operator = |l, r| if is_less(r, l) || is_nan(l) { r } else { l };
pub const MAX: Operator = |l, r| if is_less(l, r) || is_nan(l) { r } else { l };

// `long double` has no `DataType`, so its reductions are the typed calls with a closure.

#[inline(never)]
pub unsafe fn all(group: Group, blocks: Blocks, operator: Operator) -> Result<()> {
    // SAFETY: the crate's contract.
    group.team()?.allreduce(unsafe { blocks.pair::<LongDouble>() }?, operator).map(drop)
}

pub unsafe fn inclusive_scan(group: Group, blocks: Blocks, sum: Operator) -> Result<()> {
    // SAFETY: the crate's contract.
    group.team()?.inclusive_scan(unsafe { blocks.pair::<LongDouble>() }?, sum).map(drop)
}

pub unsafe fn exclusive_scan(group: Group, blocks: Blocks, sum: Operator) -> Result<()> {
    let team = group.team()?;
    // SAFETY: the crate's contract.
    let (_, dest) = team.exclusive_scan(unsafe { blocks.pair::<LongDouble>() }?, sum)?;
    // A closure has no identity to give to the first PE.
    if team.pe() == 0 {
        let (dest, zero) = (dest.window(), [0u8; size_of::<LongDouble>()]);
        for start in (0..dest.len()).step_by(zero.len()) {
            dest.slice(start..start + zero.len()).write(Bytes::of(&zero));
        }
    }
    Ok(())
}

/// What the four routines that pass a value come to, once that is in memory.
pub extern "C" fn put(ctx: ContextHandle, dest: *mut LongDouble, pe: c_int, value: &LongDouble) {
    let is_default = ctx == ContextHandle::DEFAULT;
    let routine = if is_default { "shmem_longdouble_p" } else { "shmem_ctx_longdouble_p" };
    outcome::value(routine, rma::put_one(ctx, dest, *value, pe));
}

/// See [`put`].
pub extern "C" fn get(
    ctx: ContextHandle,
    source: *const LongDouble,
    pe: c_int,
    value: &mut LongDouble,
) {
    let is_default = ctx == ContextHandle::DEFAULT;
    let routine = if is_default { "shmem_longdouble_g" } else { "shmem_ctx_longdouble_g" };
    *value = outcome::value(routine, rma::get_one(ctx, source, pe));
}

/// The body of such a routine. The System V convention passes the value on the stack and returns it in `st(0)`.
#[cfg(target_arch = "x86_64")]
macro_rules! by_value {
    (default $target:ident) => {
        std::arch::naked_asm!("mov edx, esi", "mov rsi, rdi", "mov edi, 1", "jmp {}", sym $target)
    };
    (put) => {
        std::arch::naked_asm!("lea rcx, [rsp + 8]", "jmp {}", sym long_double::put)
    };
    (get) => {
        std::arch::naked_asm!(
            "push 0", "push 0", "push 0", "mov rcx, rsp", "call {}", "fld tbyte ptr [rsp]", "add rsp, 24", "ret",
            sym long_double::get
        )
    };
}

/// The body of such a routine. AAPCS64 passes and returns the value in `q0`.
#[cfg(target_arch = "aarch64")]
macro_rules! by_value {
    (default $target:ident) => {
        std::arch::naked_asm!("mov w2, w1", "mov x1, x0", "mov x0, #1", "b {}", sym $target)
    };
    ($function:ident) => {
        std::arch::naked_asm!(
            "stp x29, x30, [sp, #-32]!", "mov x29, sp", "str q0, [sp, #16]", "add x3, sp, #16", "bl {}",
            "ldr q0, [sp, #16]", "ldp x29, x30, [sp], #32", "ret",
            sym long_double::$function
        )
    };
}
pub(crate) use by_value;

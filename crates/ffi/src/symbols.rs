//! The entry points. Each is defined under its profiling name, and its plain name is a weak alias of that.
//!
//! They are all in one module, because an alias must be in the object file of its target.

#![allow(non_snake_case, unused_unsafe, unused_variables)]

use crate::atomic::{by, exchange, load};
use crate::collective::{blocks, count};
use crate::context::{By, ContextHandle};
use crate::group::Group;
use crate::init::AllGatherFn;
use crate::long_double::{LongDouble, by_value};
use crate::rma::{signal, strided, transfer};
use crate::team::{TeamConfig, TeamHandle};
use crate::wait::{Against, Set};
use crate::{
    address, alloc, atomic, collective, context, init, job, lock, long_double, outcome, recovery,
    reduce, rma, split, team, timeout, wait,
};
use isomem::raw::AtomicOp as Amo;
use isomem::{Complex32, Complex64, Number, ReduceOp, bf16, f16};
use std::ffi::{c_char, c_int, c_long, c_void};

/// Runs when the library is loaded: before the program has threads, and before it registers fork handlers.
#[used]
#[unsafe(link_section = ".init_array.00101")]
static ON_LOAD: extern "C" fn() = {
    extern "C" fn on_load() {
        // Init tries again, and reports the error.
        // SAFETY: the loader runs one constructor at a time.
        let _ = unsafe { isomem::raw::globals::make_shareable() };
    }
    on_load
};

/// Called by every object file that has the header's inline code.
#[unsafe(no_mangle)]
extern "C" fn isomem_expect_layout(version: c_int) {
    outcome::value("loading a module", init::expect_layout(version));
}

/// Called by the header's inline code after it has stored a signal.
#[unsafe(no_mangle)]
extern "C" fn isomem_wake(ctx: ContextHandle, pe: c_int) {
    outcome::value("a put with a signal", atomic::wake(ctx, pe));
}

macro_rules! routines {
    ($($name:ident($($argument:ident: $ty:ty),*) $(-> $output:ty)? = $finish:ident($body:expr);)*) => {$(
        #[unsafe(export_name = concat!("p", stringify!($name)))]
        unsafe extern "C" fn $name($($argument: $ty),*) $(-> $output)? {
            // SAFETY: the caller follows the specification.
            outcome::$finish(stringify!($name), unsafe { $body })
        }
    )*};
}

/// Routines whose signatures Rust cannot write.
macro_rules! naked {
    ($($name:ident = $($how:ident)*;)*) => {$(
        #[unsafe(naked)]
        #[unsafe(export_name = concat!("p", stringify!($name)))]
        unsafe extern "C" fn $name() {
            by_value!($($how)*)
        }
    )*};
}

naked! {
    shmem_ctx_longdouble_p = put;
    shmem_ctx_longdouble_g = get;
    shmem_longdouble_p = default shmem_ctx_longdouble_p;
    shmem_longdouble_g = default shmem_ctx_longdouble_g;
}

macro_rules! aliases {
    (inlined: $($inlined:ident)*; others: $($other:ident)*) => {
        aliases!($($inlined)* $($other)*);

        /// The plain names, as the linker or the loader has resolved them.
        mod resolved {
            unsafe extern "C" {
                $(pub fn $inlined();)*
            }
        }

        /// Each routine that the header inlines, as resolved and as defined here.
        const INLINED: &[[*const c_void; 2]] = &[$([resolved::$inlined as _, $inlined as _]),*];

        // The linker's `--wrap=X` sends a program's calls to `__wrap_X`. A weak reference finds that function, and makes the
        // linker export it from an executable.
        std::arch::global_asm!(
            ".pushsection .data.rel.ro.isomem_wrappers, \"aw\"",
            ".balign 8",
            ".globl isomem_wrappers",
            ".hidden isomem_wrappers",
            "isomem_wrappers:",
            $(concat!(".weak __wrap_", stringify!($inlined), "\n.quad __wrap_", stringify!($inlined)),)*
            ".popsection",
        );
    };
    ($($name:ident)*) => {
        std::arch::global_asm!($(concat!(
            ".weak ", stringify!($name), "\n.set ", stringify!($name), ", p", stringify!($name)
        )),*);
    };
}

include!("generated.rs");

// SAFETY: the assembly above defines it with this length, and only the loader writes it.
unsafe extern "C" {
    /// For each routine that the header inlines, the address of its wrapper, or 0.
    #[link_name = "isomem_wrappers"]
    safe static WRAPPERS: [usize; INLINED.len()];
}

/// Whether a profiler has replaced or wrapped a routine that the header inlines.
fn any_is_replaced() -> bool {
    // The compiler takes functions with different names to differ.
    let mut routines = std::hint::black_box(INLINED).iter();
    routines.any(|&[resolved, own]| resolved != own && !is_stub(resolved))
        || WRAPPERS.iter().any(|&wrapper| wrapper != 0)
}

/// Whether `function` is only the PLT entry that stands for ours in an executable that is no PIE.
fn is_stub(function: *const c_void) -> bool {
    /// `dladdr1`'s request for the symbol's entry, and the section of one that is not defined.
    const RTLD_DL_SYMENT: c_int = 1;
    const SHN_UNDEF: u16 = 0;
    let mut info = std::mem::MaybeUninit::uninit();
    let mut symbol: *const libc::Elf64_Sym = std::ptr::null();
    // SAFETY: it fills both places, with an entry that stays mapped or with null.
    unsafe {
        libc::dladdr1(function, info.as_mut_ptr(), (&raw mut symbol).cast(), RTLD_DL_SYMENT);
        symbol.as_ref().is_some_and(|symbol| symbol.st_shndx == SHN_UNDEF)
    }
}

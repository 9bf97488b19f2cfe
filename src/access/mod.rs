//! One-sided ops.
//!
//! Each has a direct path, which is inlined: a bounds check and the instruction. Everything else, errors
//! included, is in a function of its own that goes through the transport.

mod accumulate;
mod at;
mod each;
mod own;
mod remote;
mod scope;
mod span;
mod staged;
mod values;
mod view;
mod watch;
mod words;

pub use at::At;
pub use each::Each;
pub use own::{Own, Reference};
pub use scope::Scope;
pub use span::Span;
pub use values::Values;
pub use watch::Watch;

/// Calls `$define!` for each read-modify-write op: its method, its fetching method, its code and its words.
macro_rules! for_each_update {
    ($define:ident, arithmetic) => {
        $define!(add, fetch_add, Add, "Adds");
        $define!(sub, fetch_sub, Sub, "Subtracts");
        $define!(mul, fetch_mul, Mul, "Multiplies by");
        $define!(min, fetch_min, Min, "Takes the minimum with");
        $define!(max, fetch_max, Max, "Takes the maximum with");
    };
    ($define:ident, bitwise) => {
        $define!(and, fetch_and, And, "Takes the bitwise and with");
        $define!(or, fetch_or, Or, "Takes the bitwise or with");
        $define!(xor, fetch_xor, Xor, "Takes the bitwise exclusive or with");
    };
}
use for_each_update;

//! The Rust programs of the released manual, as doctests. `xtask/src/api.rs` runs them.

#[cfg(all(doctest, feature = "check"))]
#[doc = include_str!("manual.md")]
struct ReleasedManual;

// Made by `cargo xtask codegen` from Open MPI's headers. Do not edit.

pub const ANY_SOURCE: ::core::ffi::c_int = -1;
pub const ERR_IN_STATUS: ::core::ffi::c_int = 18;
pub const THREAD_MULTIPLE: ::core::ffi::c_int = 3;
pub const REQUEST_SIZE: usize = 8;
pub const STATUS_SIZE: usize = 24;
pub const SOURCE_OFFSET: usize = 0;
pub const TAG_OFFSET: usize = 4;
pub const ERROR_OFFSET: usize = 8;

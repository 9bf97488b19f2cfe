// Made by `cargo xtask codegen` from MPICH's headers. Do not edit.

pub const ANY_SOURCE: ::core::ffi::c_int = -2;
pub const ERR_IN_STATUS: ::core::ffi::c_int = 17;
pub const THREAD_MULTIPLE: ::core::ffi::c_int = 3;
pub const REQUEST_SIZE: usize = 4;
pub const STATUS_SIZE: usize = 20;
pub const SOURCE_OFFSET: usize = 8;
pub const TAG_OFFSET: usize = 12;
pub const ERROR_OFFSET: usize = 16;
pub const COMM_WORLD: usize = 1140850688;
pub const COMM_SELF: usize = 1140850689;
pub const BYTE: usize = 1275068685;
pub const ERRORS_RETURN: usize = 1409286145;

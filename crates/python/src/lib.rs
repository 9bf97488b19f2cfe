//! The native part of the Python package, `isomem._native`.
//!
//! It is private to the package, and takes memory as an address and a length. The package's Python code keeps
//! that memory alive for the call, and gives only writable memory as a target. Each `unsafe` block here rests on that.

mod command;
mod cuda;
mod join;
mod memory;
mod messages;
mod one_sided;
mod reduction;
mod team;
mod types;
mod wait;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        command::command,
        cuda::{CudaChannel, CudaDevice, CudaRegion},
        join::{connect, init},
        memory::Region,
        messages::Request,
        one_sided::{atomic, get, locate, put, wait_until},
        team::Team,
    };
}

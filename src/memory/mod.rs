//! Symmetric memory: who has which range of a segment, and the types that own and borrow one.

mod allocations;
mod bases;
pub(crate) mod buffer;
mod free_list;
mod heaps;
mod region;
mod shared;
mod tables;
mod team_state;
mod view;

pub(crate) use allocations::{Allocation, AllocationTable, Hazard, TableStatus};
#[cfg(feature = "proxy")]
pub(crate) use bases::Bases;
pub(crate) use heaps::{Block, Heaps, Request};
pub(crate) use region::{Operand, Region};
pub use shared::{Local, Shared};
pub(crate) use team_state::{Origin, Recovery, TeamState};
pub use view::View;
pub(crate) use view::{BadRange, FOREIGN_CONTEXT};

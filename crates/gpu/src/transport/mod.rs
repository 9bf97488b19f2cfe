//! The host's ops on device memory, as core's [`Transport`](isomem_core::Transport).
//!
//! A [`DeviceTransport`] puts each op on device memory into an [`OpQueue`], from which a progress thread takes it. If this
//! PE's device maps the target, that device carries the op out. Otherwise the thread sends the op, in core's encoding, to
//! the progress thread of the target's PE.

mod device;
mod op_queue;
mod progress;
mod request_slots;
mod round;
mod standalone;

pub use device::DeviceTransport;
pub use op_queue::OpQueue;
pub(crate) use progress::ProgressThread;
pub use request_slots::request_slots_len;
pub(crate) use standalone::StandaloneTransport;

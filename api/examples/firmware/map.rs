//! What the host and the firmware agree on: where things lie in the board's RAM.

/// How many harts the board has.
pub const HARTS: usize = 2;
/// The firmware's own code, data and stacks come first.
pub const PRIVATE_LEN: usize = 1 << 20;
/// Then come the rings: one for each hart, and one that they share.
pub const RINGS: usize = HARTS + 1;
/// The bytes of each ring, which are followed by those of its buffer.
pub const RING_LEN: usize = 8 << 10;
/// The bytes of each ring's buffer.
pub const BUFFER_LEN: usize = 4 << 10;

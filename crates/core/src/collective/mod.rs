//! Collectives, written once over [`Transport`](crate::Transport).
//!
//! Programs call them through the `isomem` crate. A *driver*, such as that crate or a simulator, makes a [`MemberState`] on
//! each member, and runs its [`Collectives`].
//!
//! Each is an `async fn`, that is, a resumable state machine that allocates nothing. It registers no
//! waker: its driver polls it again whenever the transport may have made progress.
//!
//! # The protocol
//!
//! Every collective opens with an *agreement*: an exchange whose pattern depends only on the team.
//! Each member sends a *proposal* with a signature of its call, so PEs that make different calls
//! all find out, and nobody waits for a message that will not come. A small collective's data is
//! *inline* in the proposals, and nothing more is sent.
//!
//! After an agreement every member's scratch space is free. Larger data then moves in *passes*. A pass
//! divides the scratch space in a way that every member can work out, and a further agreement starts the
//! next. A message adds its length to a counter at the receiver, so the order of arrival does not matter.
//!
//! The transport copies whatever it is given, so dropping a collective's future is always safe for the
//! caller's own memory. Peers reach a buffer only if it comes with its `Input::home` or `Output::home`.

mod agree;
mod binomial;
mod broadcast;
mod buffer;
mod call;
mod clustered;
mod dispatch;
mod exchange;
mod halving;
mod kernel;
mod operator;
mod pad;
mod pipelined;
mod plan;
mod reduce;
mod scan;
mod shortcut;
mod team;
mod ticket_lock;
mod transfer;
mod tuning;

pub use buffer::{Input, Output};
pub use call::{Call, ElementType, Name};
pub use exchange::Exchange;
pub use kernel::{Reducer, Vectors};
pub use operator::{And, Max, Min, Or, Product, Reduce, Sum, Xor};
pub use pad::{PAD_LEN, SENT_WORD};
pub use reduce::Keep;
pub use scan::Scan;
pub use shortcut::{Peers, Shortcut};
pub use team::{Collectives, MemberState, machine_runs};
pub use ticket_lock::TicketLock;
pub use tuning::{Topology, Tuning};

//! Turns a launch into a built-in kernel's arguments. Every member comes to the same algorithm.

use super::memory::Memory;
use crate::Algorithm;
use crate::launch::{Combine, Launch, Operand, Task as Asked};
use crate::layout::cuda::{Arguments, Task};
use isomem_core::Update;

/// Up to this many bytes, an allreduce takes one block and one barrier, and no collective is pipelined.
const SHORT: u64 = 32 << 10;
/// Among more machines, a pipeline's pieces would be under 1 KiB, and the hosts' collectives send fewer messages.
const MOST_PIPELINED_MACHINES: u32 = 64;

/// Whether a collective goes straight between that many `machines`, and not through the hosts' collectives.
pub(super) fn is_pipelined(task: Task, arguments: &Arguments, machines: u32) -> bool {
    let suits = match task {
        Task::Broadcast | Task::AllGather | Task::ReduceScatter => true,
        Task::OneShot | Task::StagedOneShot | Task::TwoShot => true,
        // In place, a block would arrive before the one that it replaces has left.
        Task::AllToAll => arguments.in_place == 0,
        _ => false,
    };
    suits
        && (2..=MOST_PIPELINED_MACHINES).contains(&machines)
        && arguments.source_len.max(arguments.target_len) > SHORT
}

/// The channel is left out.
pub(super) fn arguments(launch: &Launch<'_, Memory>, pes: usize) -> (Task, Arguments) {
    let wants_multicast = match launch.algorithm {
        // Between two devices it saves no traffic.
        Algorithm::Automatic => pes > 2,
        algorithm => algorithm == Algorithm::Multicast,
    };
    let on =
        |source: &Operand<'_, Memory>, target: &Operand<'_, Memory>, in_place: bool| Arguments {
            source: source.table,
            source_offset: source.offset,
            source_len: source.len,
            target: target.table,
            target_offset: target.offset,
            target_len: target.len,
            in_place: in_place.into(),
            multicast: (wants_multicast && source.has_multicast && target.has_multicast).into(),
            ..Arguments::default()
        };
    let reducing = |combine: &Combine, rest: Arguments| Arguments {
        ty: combine.ty as u32,
        op: combine.op as u32,
        ..rest
    };
    let (task, arguments) = match &launch.task {
        Asked::Put { pe, source, target } => {
            (Task::Put, Arguments { pe: *pe as u32, ..on(source, target, false) })
        }
        Asked::Get { pe, source, target } => {
            (Task::Get, Arguments { pe: *pe as u32, ..on(source, target, false) })
        }
        Asked::Signal { pe, word, signal } => {
            let Update { op, operand: value, .. } = (*signal).into();
            (
                Task::Signal,
                Arguments { pe: *pe as u32, op: op as u32, value, ..on(word, word, true) },
            )
        }
        Asked::Wait { word, compare, value } => {
            (Task::Wait, Arguments { op: *compare as u32, value: *value, ..on(word, word, true) })
        }
        Asked::Barrier => (Task::Barrier, Arguments::default()),
        Asked::Broadcast { root, buffer } => {
            (Task::Broadcast, Arguments { pe: *root as u32, ..on(buffer, buffer, true) })
        }
        Asked::AllGather { source, target, in_place } => {
            (Task::AllGather, on(source, target, *in_place))
        }
        Asked::ReduceScatter { source, target, in_place, combine } => {
            (Task::ReduceScatter, reducing(combine, on(source, target, *in_place)))
        }
        Asked::AllToAll { source, target, in_place } => {
            (Task::AllToAll, on(source, target, *in_place))
        }
        Asked::AllToAllVarying { source, sent, target, received, element_size } => {
            let arguments = Arguments {
                sent: sent.table,
                sent_offset: sent.offset,
                received: received.table,
                received_offset: received.offset,
                value: *element_size,
                ..on(source, target, false)
            };
            (Task::AllToAllVarying, arguments)
        }
        Asked::Allreduce { source, target, in_place, combine } => {
            let is_short = source.len <= SHORT;
            let task = match launch.algorithm {
                Algorithm::Automatic if is_short => Task::StagedOneShot,
                // In place, a member would overwrite what its peers still read.
                Algorithm::OneShot if is_short || *in_place => Task::StagedOneShot,
                Algorithm::OneShot => Task::OneShot,
                _ => Task::TwoShot,
            };
            (task, reducing(combine, on(source, target, *in_place)))
        }
    };
    (task, Arguments { task: task as u32, call: launch.call, ..arguments })
}

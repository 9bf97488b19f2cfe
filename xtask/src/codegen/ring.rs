//! The ring's constants and the fields of its slot, read from core, for the header of each device language.

use std::fmt::Debug;
use std::mem::offset_of;

use anyhow::{Result, ensure};
use heck::ToShoutySnakeCase;
use isomem_core::encoding::Opcode;
use isomem_core::ring::layout::{self, State};
use isomem_core::ring::{self, Control, Slot, Status};
use isomem_core::{AtomicOp, DataType};
use zerocopy::{FromZeros, TryFromBytes};

macro_rules! constants {
    ($module:ident: $($name:ident)*) => {
        [$(define(stringify!($name), $module::$name as u32)),*].concat()
    };
}
pub(super) use constants;

/// Every constant as `#define ISOMEM_NAME 1u`, under comments. C, CUDA and GLSL all read that.
pub fn defines() -> String {
    let states = [State::Open, State::Asleep, State::Closing, State::Closed];
    let sections = [
        (
            "The ring's shape.",
            define("RING_VERSION", layout::VERSION)
                + &define("RING_MAGIC", layout::MAGIC)
                + &constants!(layout: HEADER_WORDS SLOT_WORDS CELL_WORDS CELL_BITS LONGEST),
        ),
        (
            "How many commands of one client can await their replies.",
            constants!(ring: CELLS_PER_CLIENT),
        ),
        (
            "The header's words that the host writes once.",
            constants!(layout: MAGIC_WORD VERSION_WORD SLOTS_WORD CELLS_WORD PE_WORD PES_WORD FIRST_WORD),
        ),
        (
            "Those that it keeps writing.",
            constants!(layout: CONSUMED_WORD STATE_WORD HEARTBEAT_WORD),
        ),
        ("The one that the device writes.", constants!(layout: DEVICE_VERSION_WORD)),
        (
            "What the proxy is doing.",
            states.map(|state| variant("STATE_", state, state as u32)).concat(),
        ),
        (
            "Special values of a slot's fields.",
            constants!(ring: CONTEXTS ALL_CONTEXTS NO_BUFFER ACTIVE_SET NO_REPLY),
        ),
        ("Opcodes.", ring_opcodes() + &variants::<Control>("OPCODE_")),
        ("Element types. Atomics have the first ten.", variants::<DataType>("TYPE_")),
        ("Atomic ops, and the operators of signals and reductions.", variants::<AtomicOp>("OP_")),
        ("Statuses.", define("OK", 0) + &variants::<Status>("")),
    ];
    sections.map(|(comment, code)| format!("/* {comment} */\n{code}\n")).concat()
}

pub fn define(name: &str, value: u32) -> String {
    let value = if value < 255 { value.to_string() } else { format!("{value:#x}") };
    format!("#define ISOMEM_{name} {value}u\n")
}

pub fn variant(prefix: &str, variant: impl Debug, value: u32) -> String {
    define(&format!("{prefix}{}", format!("{variant:?}").to_shouty_snake_case()), value)
}

/// Tries every small number, so that a new variant cannot be left out.
pub fn variants<T: TryFromBytes + Debug>(prefix: &str) -> String {
    let named = |value: u32| {
        let (found, _) = T::try_read_from_prefix(&value.to_le_bytes()).ok()?;
        Some(variant(prefix, found, value))
    };
    (0..256).filter_map(named).collect()
}

/// An unsigned little-endian integer in a slot. Its offset and size count bytes.
pub struct Field {
    pub name: &'static str,
    pub offset: usize,
    pub size: usize,
}

/// The fields in order. Each is aligned to its size and none is missing, so a plain struct of them is a slot.
pub fn slot_fields() -> Result<Vec<Field>> {
    macro_rules! fields {
        ($($name:ident: $($path:ident).+,)*) => {
            vec![$(Field {
                name: stringify!($name),
                offset: offset_of!(Slot, $($path).+),
                size: size_of_val(&Slot::new_zeroed().$($path).+),
            }),*]
        };
    }
    let fields = fields! {
        opcode: record.opcode,
        ty: record.ty,
        op: record.op,
        context: record.reserved,
        segment: record.segment,
        offset: record.offset,
        first: record.first,
        second: record.second,
        pe: pe,
        buffer: buffer,
        other: other,
        third: third,
        fourth: fourth,
        reply: reply,
        sequence: sequence,
    };
    let mut end = 0;
    for &Field { name, offset, size } in &fields {
        ensure!(offset == end && offset % size == 0, "C would not put `{name}` at byte {offset}");
        end += size;
    }
    ensure!(end == size_of::<Slot>(), "a slot has a field at byte {end} that is not listed");
    Ok(fields)
}

/// Only a batch has accumulates.
fn ring_opcodes() -> String {
    variants::<Opcode>("OPCODE_")
        .split_inclusive('\n')
        .filter(|line| !line.contains("ACCUMULATE"))
        .collect()
}

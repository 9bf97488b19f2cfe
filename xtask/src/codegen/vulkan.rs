//! The layouts in the GLSL include, and the SPIR-V beside every shader.

use std::path::Path;

use anyhow::Result;
use isomem_gpu::layout::vulkan::{
    self, BatchResult, Checkpoint, Dispatch, DispatchFlags, HostOp, Side,
};
use isomem_gpu::layout::{self};
use xshell::{Shell, cmd};

use super::Generated;
use super::ring::{self, Field, constants, define};
use super::tables::{self, Table, table};

const INCLUDE: &str = "crates/gpu/include";
const LAYOUT: &str = "isomem/glsl/layout.glsl";
/// The folders that hold shaders.
const SHADERS: &[&str] = &[
    "crates/gpu/src/vulkan/kernels",
    "examples/gpu_experts",
    "examples/gpu_stencil",
    "tests/gpu/src/cases/vulkan",
];

pub fn generate(sh: &Shell) -> Result<Vec<Generated>> {
    // The shaders are compiled against the new layout, which is not in the tree yet.
    let (layout, scratch) = (layout()?, sh.create_temp_dir()?);
    let (include, output) = (scratch.path().join("include"), scratch.path().join("shader.spv"));
    cmd!(sh, "cp -r {INCLUDE} {include}").quiet().run()?;
    sh.write_file(include.join(LAYOUT), &layout)?;

    let mut files = vec![Generated::new(format!("{INCLUDE}/{LAYOUT}"), layout)];
    for folder in SHADERS {
        let is_shader = |path: &Path| path.extension().is_some_and(|it| it == "comp");
        for source in sh.read_dir(folder)?.into_iter().filter(|path| is_shader(path)) {
            let compile =
                cmd!(sh, "glslangValidator --quiet --target-env vulkan1.2 -g0 -I{include}");
            compile.arg("-o").args([&output, &source]).quiet().run()?;
            cmd!(sh, "spirv-val --target-env vulkan1.2 {output}").quiet().run()?;
            let path = source.strip_prefix(crate::root())?.with_extension("spv");
            files.push(Generated::new(path.display().to_string(), sh.read_binary_file(&output)?));
        }
    }
    Ok(files)
}

fn layout() -> Result<String> {
    let [peer, region, channel] = tables::tables()?;
    let result = table!(BatchResult: halted suspended failed progressed)?;
    let structs = [
        peer,
        table!(Dispatch: channel halt result ticket invocations pass_cost flags wait_failure)?,
        table!(Checkpoint: batch moved answer saved_x saved_y round done failed phase cell reply)?,
        table!(Side: region offset stride)?,
        table!(HostOp: to from operand expected ty op)?,
        Table { name: "Slot", fields: ring::slot_fields()? },
    ];
    let declare =
        |Table { name, fields }| format!("struct Isomem{name} {{\n{}}};\n\n", members(&fields));
    let reference = |head: &str, table: Table, rest: &str| {
        let layout = "layout(buffer_reference, std430, buffer_reference_align = 8)";
        format!("{layout} {head} {{\n{}{rest}}};\n\n", members(&table.fields))
    };
    let pieces = [
        "/* Generated from isomem-core and isomem-gpu by `cargo xtask codegen`. Do not edit. */\n\n".to_owned(),
        ring::defines(),
        tables::defines(),
        "/* The Vulkan backend's own. */\n".to_owned(),
        constants!(layout: LOOPS_CUT),
        constants!(vulkan: HOST_OP_COPY BATCH_BITS CHECKPOINTS_OFFSET FUEL),
        DispatchFlags::all().iter_names().map(|(name, flag)| define(name, flag.bits())).collect(),
        constants!(vulkan: BARRIER_GROUPS RING_SLOTS RING_CELLS CELL_STAGING BOX_LEN OUTBOX INBOX),
        constants!(vulkan: CLAIMS_WORD TICKETS_WORD QUIETED_WORD CELL_STATE_WORDS EPOCH_WORDS),
        constants!(vulkan: CONTROL_BARRIER CONTROL_SIGNAL CONTROL_WAIT CONTROL_QUIET CONTROL_COMMAND),
        "\n".to_owned(),
        structs.map(declare).concat(),
        reference("readonly buffer IsomemRegion", region, "    IsomemPeer peers[];\n"),
        reference("readonly buffer IsomemChannel", channel, ""),
        reference("devicecoherent buffer IsomemBatchResult", result, ""),
        slot_functions(&ring::slot_fields()?),
    ];
    Ok(pieces.concat())
}

/// A field of fewer than 4 bytes is widened.
fn members(fields: &[Field]) -> String {
    let ty = |field: &Field| if field.size == 8 { "uint64_t" } else { "uint" };
    fields.iter().map(|field| format!("    {} {};\n", ty(field), name(field))).collect()
}

/// `buffer` is a keyword.
fn name(field: &Field) -> &str {
    if field.name == "buffer" { "buffer_grant" } else { field.name }
}

fn slot_functions(fields: &[Field]) -> String {
    let mut words = vec![Vec::new(); isomem_core::ring::layout::SLOT_WORDS];
    for field in fields {
        let (word, name) = (field.offset / 4, name(field));
        if field.size == 8 {
            words[word].push(format!("uint(slot.{name})"));
            words[word + 1].push(format!("uint(slot.{name} >> 32)"));
        } else {
            let mask = u32::MAX >> (32 - 8 * field.size);
            words[word].push(format!("(slot.{name} & {mask:#x}u) << {}", field.offset % 4 * 8));
        }
    }
    let words: Vec<String> = words.iter().map(|parts| parts.join(" | ")).collect();
    let (zeros, words) = (vec!["0"; fields.len()].join(", "), words.join(",\n        "));
    format!(
        "const IsomemSlot ISOMEM_EMPTY_SLOT = IsomemSlot({zeros});

uint[ISOMEM_SLOT_WORDS] isomem_encode(IsomemSlot slot) {{
    return uint[](
        {words});
}}
"
    )
}

//! The layouts in the CUDA header, and the PTX of the built-in kernels.

use anyhow::Result;
use isomem_gpu::layout::cuda::{self, Arguments, Machines, Step, Task};
use xshell::{Shell, cmd};

use super::Generated;
use super::ring::{self, Field, constants, define, variants};
use super::tables::{self, Table, table};
use crate::cuda::nvrtc::Nvrtc;
use crate::cuda::{INCLUDE, KERNELS};

const LAYOUT: &str = "isomem/cuda/layout.h";
const ARGUMENTS: &str = "arguments.h";
const SHIPPED: [(&str, u32); 3] = [("builtin", 80), ("collective", 80), ("collective", 90)];

pub fn generate(sh: &Shell) -> Result<Vec<Generated>> {
    // The kernels are compiled against the new layouts, which are not in the tree yet.
    let (layout, arguments, scratch) = (layout()?, arguments()?, sh.create_temp_dir()?);
    let (include, kernels) = (scratch.path().join("include"), scratch.path().join("kernels"));
    cmd!(sh, "cp -r {INCLUDE} {include}").quiet().run()?;
    cmd!(sh, "cp -r {KERNELS} {kernels}").quiet().run()?;
    sh.write_file(include.join(LAYOUT), &layout)?;
    sh.write_file(kernels.join(ARGUMENTS), &arguments)?;

    let mut files = vec![
        Generated::new(format!("{INCLUDE}/{LAYOUT}"), layout),
        Generated::new(format!("{KERNELS}/{ARGUMENTS}"), arguments),
    ];
    let nvrtc = Nvrtc::load()?;
    for (name, architecture) in SHIPPED {
        let source = kernels.join(name).with_extension("cu");
        let ptx = nvrtc.ptx(&source, &include, architecture)?;
        files.push(Generated::new(format!("{KERNELS}/{name}.sm_{architecture}.ptx"), ptx));
    }
    Ok(files)
}

fn layout() -> Result<String> {
    let defines = [
        ring::defines(),
        tables::defines(),
        "/* The CUDA backend's own. */\n".to_owned(),
        constants!(cuda: MAX_BLOCKS LANES PAD_LEN STATE_LEN RING_SLOTS RING_CELLS PIECE_LEN RELAY_LEN),
    ];
    let integers =
        [(8, "char"), (16, "short"), (32, "int"), (64, "long long")].map(|(bits, ty)| {
            format!("using u{bits} = unsigned {ty};\nusing i{bits} = signed {ty};\n")
        });
    let slot = Table { name: "Slot", fields: ring::slot_fields()? };
    let structs: String = tables::tables()?.into_iter().chain([slot]).map(declare).collect();
    Ok(header(&defines.concat(), "isomem", &format!("\n{}{structs}", integers.concat())))
}

fn arguments() -> Result<String> {
    let defines =
        constants!(cuda: THREADS BLOCK_RANGE_LEN SCRATCH_HALF_LEN) + &variants::<Task>("TASK_");
    let structs = [
        table!(Arguments: channel source source_offset source_len target target_offset target_len
            sent sent_offset received received_offset value task call pe ty op in_place multicast pipelined)?,
        table!(Machines: count mine position smallest largest)?,
        table!(Step: address first second ty op)?,
    ];
    let defines = format!("#include <{LAYOUT}>\n\n{defines}");
    Ok(header(&defines, "isomem::builtin", &structs.map(declare).concat()))
}

fn header(defines: &str, namespace: &str, types: &str) -> String {
    format!(
        "/* Generated from isomem-core and isomem-gpu by `cargo xtask codegen`. Do not edit. */
#pragma once

{defines}
namespace {namespace} {{
{types}
}} // namespace {namespace}
"
    )
}

fn declare(Table { name, fields }: Table) -> String {
    let member = |Field { name, size, .. }| format!("    u{} {name};\n", 8 * size);
    format!("\nstruct {name} {{\n{}}};\n", fields.into_iter().map(member).collect::<String>())
}

//! The OpenSHMEM headers and entry points, which all come from one table.

mod generic;
mod overloads;
mod routine;
#[rustfmt::skip] // A row reads best on one line.
mod table;
mod types;

use anyhow::Result;
use xshell::Shell;

use super::Generated;
use routine::{Declaration, Routine, Row};

const NOTICE: &str = "Written by `cargo xtask codegen` from xtask/src/codegen/openshmem/table.rs.";

pub fn generate(_: &Shell) -> Result<Vec<Generated>> {
    let all: Vec<Routine> = table::rows().iter().flat_map(Row::routines).collect();
    let each = |show: fn(&Routine) -> Option<String>| -> String {
        all.iter().filter_map(show).map(|line| line + "\n").collect()
    };
    let header = |name: &str, text: String| {
        Generated::new(
            format!("crates/ffi/include/isomem/{name}.h"),
            format!("/* {NOTICE} */\n\n{text}"),
        )
    };
    let entry_points = format!(
        "// {NOTICE}\n\nroutines! {{\n{}}}\n\naliases! {{\ninlined:\n{};\nothers:\n{}}}\n",
        each(entry_point),
        each(|routine| routine.inline.is_some().then(|| routine.name.clone())),
        each(|routine| routine.inline.is_none().then(|| routine.name.clone())),
    );
    Ok(vec![
        header(
            "routines",
            each(|routine| (!is_extension(routine)).then(|| declaration(routine, ""))),
        ),
        header(
            "extensions",
            each(|routine| is_extension(routine).then(|| declaration(routine, ""))),
        ),
        header("profiling", each(|routine| Some(declaration(routine, "p")))),
        header("inline", each(inline_definition)),
        header("generic", generic::header(&all)),
        header("overloads", overloads::header(&all)),
        Generated::new("crates/ffi/src/generated.rs", entry_points),
    ])
}

fn is_extension(routine: &Routine) -> bool {
    routine.name.starts_with("shmemx_")
}

fn declaration(routine: &Routine, prefix: &str) -> String {
    let type_of = |parameter: &Declaration| match parameter.may_be_volatile {
        // `isomem/flags.h` has these.
        true => {
            format!("isomem_{}_flags ", parameter.c.trim_end_matches([' ', '*']).replace(' ', "_"))
        }
        false => parameter.c.clone(),
    };
    format!(
        "{}{};",
        routine.result.c,
        routine.signature(&format!("{prefix}{}", routine.name), type_of)
    )
}

fn inline_definition(routine: &Routine) -> Option<String> {
    let call = routine.forward(&format!("ISOMEM_SYMBOL({})", routine.name));
    let body = routine.with_reserved_names(routine.inline.as_ref()?).replace("{CALL}", &call);
    Some(format!("ISOMEM_ROUTINE {} {{ {body} }}", routine.prototype(&routine.name)))
}

fn entry_point(routine: &Routine) -> Option<String> {
    let Routine { name, result, parameters, rust, .. } = routine;
    // Nothing reads variable arguments, and ignoring them takes no other calling convention.
    let fixed = parameters.iter().filter(|parameter| parameter.name != "...");
    let parameters: Vec<String> = fixed.map(|p| format!("{}: {}", p.name, p.rust)).collect();
    let output =
        if routine.returns_value() { format!(" -> {}", result.rust) } else { String::new() };
    let finish = if result.is_status { "status" } else { "value" };
    Some(format!("{name}({}){output} = {finish}({});", parameters.join(", "), rust.as_ref()?))
}

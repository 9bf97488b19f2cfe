//! Checks that the compiler's first error for a common mistake says what to write.

use anyhow::{Context, Result, ensure};
use xshell::{Shell, cmd};

/// A statement, and words that its first error must have.
const MISTAKES: [(&str, &str); 6] = [
    ("world.allreduce([true], Or)", "for `bool`, `char` or an enum use an integer"),
    ("world.allreduce(true, Or)", "write `u8::from(flag)`"),
    ("world.alloc::<(u32, u32)>(1)", "for a tuple use an array"),
    ("world.allreduce([(1, 2)], Sum)", "for a tuple use an array"),
    ("world.allreduce((1.0, 2.0), Sum)", "a buffer"),
    ("world.broadcast(1.0, 0)", "write `[value]`"),
];

pub fn check(sh: &Shell) -> Result<()> {
    cmd!(sh, "cargo build --package isomem").run()?;
    let (built, folder) = (crate::target_dir().join("debug"), sh.create_temp_dir()?);
    let output = folder.path().join("output");
    for (statement, advice) in MISTAKES {
        let rustc = cmd!(
            sh,
            "rustc --edition 2024 --crate-type lib --emit metadata -o {output} -L {built}/deps --extern isomem={built}/libisomem.rlib -"
        );
        let program = format!("use isomem::*; pub fn f(world: &World) {{ let _ = {statement}; }}");
        let errors = rustc.stdin(program).ignore_status().read_stderr()?;
        let first = errors
            .split("\n\n")
            .find(|it| it.starts_with("error"))
            .with_context(|| format!("`{statement}` compiles"))?;
        ensure!(
            first.contains(advice),
            "the error for `{statement}` does not say {advice:?}:\n{first}"
        );
    }
    Ok(())
}

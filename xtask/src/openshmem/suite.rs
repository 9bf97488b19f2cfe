//! The suite in `crates/ffi/tests/suite`, in each language, and inlined or not.

use std::collections::BTreeSet;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use xshell::{Shell, cmd};

use super::{
    ALWAYS_INLINE, STRICT, all_done, built, installed, on_transport, oshcc, oshrun, source,
};
use crate::install;
use crate::network;

/// A compiler and its flags, separated by spaces.
type Dialect = (&'static str, &'static str);

/// Every call goes to the library.
const CALLED: Dialect = ("gcc", "-std=c99 -DISOMEM_NO_INLINE");
const INLINED: Dialect = ("clang", "-std=c11 -DGENERIC");
const OVERLOADED: Dialect = ("g++", "-std=c++17 -xc++ -DGENERIC -DISOMEM_NO_INLINE");
/// The generic names under the other compiler. `header.c` covers the other standards.
const ONLY_PARSED: [Dialect; 2] =
    [("gcc", "-std=c11 -DGENERIC"), ("clang++", "-std=c++17 -xc++ -DGENERIC")];

/// The suite as users build their programs, with the inline code.
pub fn inlined() -> PathBuf {
    built("inlined")
}

pub fn build_inlined(sh: &Shell) -> Result<()> {
    install::staged(sh)?;
    build(sh, INLINED, "inlined")
}

fn compile(sh: &Shell, (compiler, flags): Dialect) -> Result<xshell::Cmd<'_>> {
    let wrapper = installed(if compiler.ends_with("++") { "bin/oshc++" } else { "bin/oshcc" });
    let mut sources = sh.read_dir(source("suite"))?;
    sources.retain(|path| path.extension().is_some_and(|extension| extension == "c"));
    let command =
        cmd!(sh, "{wrapper} {STRICT...} {ALWAYS_INLINE} -D_POSIX_C_SOURCE=200809L").quiet();
    let command = command.env("ISOMEM_CC", compiler).env("ISOMEM_CXX", compiler);
    Ok(command.args(flags.split(' ')).args(sources))
}

fn build(sh: &Shell, dialect: Dialect, name: &str) -> Result<()> {
    sh.create_dir(built(""))?;
    Ok(compile(sh, dialect)?.arg("-o").arg(built(name)).run()?)
}

pub fn build_all(sh: &Shell) -> Result<()> {
    sh.remove_path(built(""))?;
    build(sh, INLINED, "inlined")?;
    build(sh, OVERLOADED, "overloaded")?;
    for dialect in ONLY_PARSED {
        compile(sh, dialect)?.arg("-fsyntax-only").run()?;
    }
    // One object, which is linked as it is, and again with each routine under its profiling name.
    let [plain, shifted, names] = ["called.o", "shifted.o", "names"].map(built);
    compile(sh, CALLED)?.args(["-r", "-o"]).arg(&plain).run()?;
    let exported = exported(sh)?;
    let routines = exported.iter().filter(|name| !name.starts_with('p'));
    sh.write_file(&names, routines.map(|name| format!("{name} p{name}\n")).collect::<String>())?;
    cmd!(sh, "objcopy --redefine-syms={names} {plain} {shifted}").quiet().run()?;
    for object in [plain, shifted] {
        oshcc(sh).arg(&object).arg("-o").arg(object.with_extension("")).run()?;
    }
    Ok(())
}

fn symbols(sh: &Shell, which: &str, file: PathBuf) -> Result<BTreeSet<String>> {
    let names = cmd!(sh, "nm --dynamic --just-symbols {which} {file}").read()?;
    Ok(names.lines().map(str::to_owned).collect())
}

/// The library's functions, without the symbols that only the header uses.
fn exported(sh: &Shell) -> Result<BTreeSet<String>> {
    let mut all = symbols(sh, "--defined-only", installed("lib/libisomem.so"))?;
    all.retain(|name| !name.starts_with("isomem_"));
    Ok(all)
}

pub fn calls_everything(sh: &Shell) -> Result<()> {
    let mut missed = exported(sh)?;
    ensure!(missed.contains("shmem_init") && missed.contains("pshmem_init"), "nm found no routine");
    for program in ["called", "shifted"] {
        missed = &missed - &symbols(sh, "--undefined-only", built(program))?;
    }
    ensure!(missed.is_empty(), "it never calls {missed:?}");
    Ok(())
}

pub fn on_one_machine(_: &Shell) -> Result<()> {
    let jobs = [("inlined", 1), ("inlined", 2), ("inlined", 5), ("called", 3)];
    for (program, pes) in jobs.into_iter().chain([("shifted", 2), ("overloaded", 2)]) {
        all_done(pes, &mut oshrun(pes, &built(program)))?;
    }
    Ok(())
}

pub fn over_a_network(sh: &Shell) -> Result<()> {
    for (network, pes) in [("tcp", 3), ("fabric", 3), ("ucx", 3)] {
        all_done(pes, &mut on_transport(sh, network, &oshrun(pes, &inlined())))?;
    }
    // The PEs share memory here, and yet must not reach it by pointers. Two count as one machine, and the third as another.
    let apart = r#"[ "$ISOMEM_PE" != 2 ] || { cat /proc/sys/kernel/random/uuid >/dev/shm/id &&
        exec unshare --mount sh -c 'mount --bind /dev/shm/id /proc/sys/kernel/random/boot_id && exec "$0"' "$0"; }; exec "$0""#;
    let mut job = oshrun(3, "sh".as_ref());
    job.args(["-c", apart]).arg(built("nic_atomics"));
    oshcc(sh).arg(source("programs/nic_atomics.c")).arg("-o").arg(built("nic_atomics")).run()?;
    let job = network::isolated_with_interface(sh).arg(job.get_program()).args(job.get_args());
    all_done(3, &mut job.env("ISOMEM_ATOMICS", "nic").into())?;
    Ok(())
}

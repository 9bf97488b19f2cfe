//! The ways in which a program comes by the library. The programs are in `crates/ffi/tests/programs`.

use std::path::PathBuf;

use anyhow::{Context, Result};
use xshell::{Cmd, Shell, cmd};

use super::{STRICT, all_done, built, installed, on_transport, oshcc, oshrun, run, source};

/// Compiles and links `program` of the tests with `compiler`, to which `after` is appended.
fn link(compiler: Cmd<'_>, program: &str, after: &[&str], name: &str) -> Result<PathBuf> {
    let source = source("programs").join(program);
    compiler.args(["-O2", "-o"]).arg(built(name)).arg(source).args(after).quiet().run()?;
    Ok(built(name))
}

pub fn ways(sh: &Shell) -> Result<()> {
    let query = cmd!(sh, "pkg-config --cflags --libs isomem oshmem-c");
    let flags = query.env("PKG_CONFIG_PATH", installed("lib/pkgconfig")).read()?;
    let flags = shlex::split(&flags).context("pkg-config left a quote open")?;
    let flags: Vec<&str> = flags.iter().map(String::as_str).collect();

    // The wrapper finds its own installation, wherever that has been moved.
    let (prefix, moved) = (installed(""), built("it's a copy, of the $prefix"));
    cmd!(sh, "cp --archive {prefix} {moved}").quiet().run()?;

    let (project, package, wrapped) = (source("programs"), built("package"), built("wrapped"));
    for (folder, compiler) in [(&package, "cc".into()), (&wrapped, installed("bin/oshcc"))] {
        let configure = cmd!(sh, "cmake -S {project} -B {folder} -DCMAKE_PREFIX_PATH={prefix}");
        configure.env("CC", compiler).quiet().ignore_stdout().run()?;
        cmd!(sh, "cmake --build {folder}").quiet().ignore_stdout().run()?;
        cmd!(sh, "cmake --install {folder} --prefix {folder}/installed")
            .quiet()
            .ignore_stdout()
            .run()?;
    }
    for program in [
        link(oshcc(sh), "ring.c", &["-fno-pie", "-no-pie"], "no-pie")?,
        link(oshcc(sh), "ring.c", &["-flto", "-Wl,-z,now,-z,relro"], "hardened")?,
        link(oshcc(sh), "ring.c", &["-fuse-ld=gold", "-Wl,--gc-sections", "-loshmem"], "gold")?,
        // The linker warns of glibc's functions that load libraries.
        link(oshcc(sh).ignore_stderr(), "ring.c", &["-static"], "static")?,
        link(oshcc(sh).ignore_stderr(), "ring.c", &["-static-pie"], "static-pie")?,
        link(cmd!(sh, "cc"), "ring.c", &flags, "pkg-config")?,
        link(sh.cmd(moved.join("bin/oshcc")), "ring.c", &[], "moved")?,
        package.join("ring"),
        package.join("ring-static"),
        package.join("installed/bin/ring"),
        wrapped.join("installed/bin/ring"),
    ] {
        let mut job = oshrun(3, &program);
        all_done(3, job.env("SHMEM_DEBUG", "1"))?.complains(&["the inline path is on"])?;
    }
    Ok(())
}

pub fn loaded_late(sh: &Shell) -> Result<()> {
    let loader = link(cmd!(sh, "cc {STRICT...}"), "loader.c", &["-pthread", "-ldl"], "loader")?;
    all_done(2, oshrun(2, &loader).arg(installed("lib/libisomem.so"))).map(drop)
}

pub fn under_valgrind(sh: &Shell) -> Result<()> {
    let program = link(oshcc(sh), "ring.c", &[], "checked")?;
    let mut job = oshrun(2, "valgrind".as_ref());
    all_done(2, job.args(["--quiet", "--error-exitcode=9"]).arg(program)).map(drop)
}

pub fn under_leak_sanitizer(sh: &Shell) -> Result<()> {
    let program = link(oshcc(sh), "leaks.c", &["-O0", "-fsanitize=address"], "leaks")?;
    let job = |transport, arguments: &[&str]| {
        let mut job = on_transport(sh, transport, oshrun(2, &program).args(arguments));
        // gcc 12's sanitizer may crash on the thread-local storage of a library that is loaded late.
        job.env("ASAN_OPTIONS", "intercept_tls_get_addr=0");
        job
    };
    for transport in ["shmem", "tcp", "fabric", "ucx"] {
        run(&mut job(transport, &[]), 0)?;
    }
    run(&mut job("fabric", &["leak"]), 1)?.complains(&["1234 byte(s) leaked in 1 allocation"])
}

pub fn profiled(sh: &Shell) -> Result<()> {
    let (tool, include) = (source("programs/profiler.c"), installed("include"));
    let linked = link(oshcc(sh).arg(&tool), "ring.c", &[], "profiled")?;
    let archive = installed("lib/libisomem.a").display().to_string();
    let compiler = cmd!(sh, "cc -I {include} {tool}");
    let archived = link(compiler, "ring.c", &[&archive, "-lm"], "profiled-static")?;
    let mut preloaded = oshrun(2, "env".as_ref());
    let library = link(oshcc(sh), "profiler.c", &["-shared", "-fPIC"], "profiler.so")?;
    preloaded.arg(format!("LD_PRELOAD={}", library.display()));
    preloaded.arg(link(oshcc(sh), "ring.c", &[], "ring")?);
    let wrapper = oshcc(sh).arg(source("programs/wrapper.c"));
    let wrapped = link(wrapper, "ring.c", &["-Wl,--wrap=shmem_long_p"], "wrapped-put")?;
    for mut job in [oshrun(2, &linked), oshrun(2, &archived), preloaded, oshrun(2, &wrapped)] {
        all_done(2, &mut job)?.prints(2, "saw a put")?;
    }
    Ok(())
}

pub fn other_layout(sh: &Shell) -> Result<()> {
    let program = link(oshcc(sh), "ring.c", &["-DISOMEM_LAYOUT=0"], "other-layout")?;
    run(&mut oshrun(2, &program), 1)?.complains(&["shmem_init", "layout 0", "rebuild it"])
}

//! What build systems ask of `oshcc` besides compiling and linking.

use anyhow::{Result, ensure};
use xshell::Shell;

use super::{built, installed, oshcc, source};

pub fn queries(sh: &Shell) -> Result<()> {
    let [include, lib] = ["include", "lib"].map(|it| installed(it).display().to_string());
    let link = format!("-L{lib} -Xlinker -rpath={lib} -lisomem -lm");
    let version = format!("isomem {}, OpenSHMEM 1.6 (Language: C++)", env!("CARGO_PKG_VERSION"));
    for (tool, query, expected) in [
        ("oshcc", "--showme:incdirs", &*include),
        ("oshcc", "-showme:libdirs", &lib),
        ("oshcc", "--showme:libs", "isomem m"),
        ("oshcc", "--showme:link", &link),
        ("shmemcc", "--showme:command", "clang"),
        ("oshcc", "-showlibs", &format!("clang -I{include} -pthread {link}")),
        ("oshc++", "--showme:version", &version),
    ] {
        let command = sh.cmd(installed("bin").join(tool)).arg(query).env("OSHMEM_CC", "clang");
        let answer = command.env_remove("ISOMEM_CC").quiet().read()?;
        ensure!(answer == expected, "{tool} {query} says {answer:?}, and not {expected:?}");
    }
    Ok(())
}

/// As the main file the header is no system header, so this also shows that its own code causes no warning.
pub fn precompiles(sh: &Shell) -> Result<()> {
    let folder = sh.create_dir(built("precompiled"))?;
    oshcc(sh).arg(installed("include/shmem.h")).arg("-o").arg(folder.join("all.h.gch")).run()?;
    // There is no `all.h`, so only the precompiled one can serve. The options come from a file, as in long commands.
    sh.write_file(folder.join("options"), "-fsyntax-only -include all.h")?;
    let _inside = sh.push_dir(&folder);
    oshcc(sh).arg("@options").arg(source("programs/ring.c")).run()?;
    // Unlike gcc, clang complains of a library that it has no use for.
    sh.write_file("options", "-c -o ring.o")?;
    Ok(oshcc(sh).env("ISOMEM_CC", "clang").arg("@options").arg(source("programs/ring.c")).run()?)
}

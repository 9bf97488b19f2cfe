//! The header must not break a valid program, whatever its standard, its macros and its compiler's options.

use std::collections::BTreeSet;

use anyhow::{Result, ensure};
use xshell::{Cmd, Shell, cmd};

use super::{STRICT, all_done, built, installed, oshrun, source};

/// Each compiler with the oldest standard, the newest, and those at which the header changes.
const STANDARDS: [(&str, &[&str]); 4] = [
    ("gcc", &["c89", "gnu99", "c11", "c2x"]),
    ("clang", &["c89", "c99", "c11", "c2x"]),
    ("g++", &["c++98", "c++11", "c++23"]),
    ("clang++", &["c++98", "c++2b"]),
];

/// What the header may spell without a prefix: keywords, and names from the specification.
const PLAIN_NAMES: &str = "bool char class const const_cast default double else extern false float if inline int long \
    reinterpret_cast return short signed sizeof static struct template true typedef typename union unsigned void volatile \
    num_contexts total_ops start_pes shmalloc shrealloc shfree";

fn warnings(compiler: &str) -> String {
    let gcc = "-Wshadow -Wconversion -Wsign-conversion -Wcast-align=strict -Wcast-qual -Wundef -Wredundant-decls \
               -Winline -Wpadded -Wlong-long -Wmissing-declarations";
    // These two are about `header.c` itself.
    let clang = "-Weverything -Wno-unused-macros -Wno-zero-as-null-pointer-constant";
    match compiler {
        "gcc" => format!("{gcc} -Wc++-compat -Wstrict-prototypes -Wdeclaration-after-statement"),
        "g++" => format!("{gcc} -Wold-style-cast -Wuseless-cast"),
        _ => clang.into(),
    }
}

/// The wrapper as users run it, where the compiler decides what to inline.
fn wrapper<'a>(sh: &'a Shell, compiler: &str) -> Cmd<'a> {
    let language = if compiler.ends_with("++") { "-xc++" } else { "-xc" };
    sh.cmd(installed("bin/oshcc")).env("ISOMEM_CC", compiler).args(STRICT).arg(language).quiet()
}

pub fn standards(sh: &Shell) -> Result<()> {
    for (compiler, standards) in STANDARDS {
        for standard in standards {
            let parse = wrapper(sh, compiler).args(warnings(compiler).split(' '));
            parse
                .args(["-fsyntax-only", &format!("-std={standard}")])
                .arg(source("programs/header.c"))
                .run()?;
        }
    }
    Ok(())
}

pub fn options(sh: &Shell) -> Result<()> {
    let program = built("header");
    for (compiler, options) in [
        ("gcc", "-O2"),
        ("clang", "-O2"),
        ("g++", "-O2 -finstrument-functions -fvisibility=hidden"),
    ] {
        let build = wrapper(sh, compiler).args(options.split(' '));
        build.arg(source("programs/header.c")).arg("-o").arg(&program).run()?;
        all_done(2, &mut oshrun(2, &program))?;
    }
    let compile = |compiler, options: &[&str], code: &str| {
        let command = wrapper(sh, compiler).args(["-O2", "-S", "-o", "-", "-"]).args(options);
        command.stdin(format!("#include <shmem.h>\n{code}\n")).read()
    };
    let puts = "void f(long *p, size_t n) { for (int pe = 0; pe < 99; pe++) shmem_long_put(p, p, n, pe); }";
    for compiler in ["gcc", "clang"] {
        // Only inlined code reads that table.
        ensure!(
            compile(compiler, &[], puts)?.contains("isomem_direct"),
            "{compiler} does not inline a put"
        );
    }
    compile("gcc", &["-fsanitize=thread"], "long f(long *p) { return shmem_long_g(p, 0); }")?;
    // A profiler may define a routine as the specification does, or as Open MPI does.
    let profiler =
        "void shmem_set_lock(long *p) { ++*p; } void shmem_clear_lock(volatile long *p) { --*p; }";
    compile("gcc", &["-Wno-pedantic"], profiler).and(compile("clang", &[], profiler))?;
    // Flags of the right size need no cast, and those of another size do not pass.
    let flags = "_Atomic long a; long b[4]; volatile long c[4]; int narrow;\n\
                 void f(void) { shmem_long_wait_until(&a, 1, 1); shmem_set_lock(&b); shmem_set_lock(&c); }";
    for compiler in ["gcc", "clang"] {
        compile(compiler, &["-Wno-pedantic"], flags)?;
        let narrow = format!("#include <shmem.h>\n{}\n", flags.replace("&b", "&narrow"));
        let parse = wrapper(sh, compiler).args(["-Wno-pedantic", "-fsyntax-only", "-"]);
        let output = parse.stdin(narrow).ignore_status().output()?;
        ensure!(!output.status.success(), "{compiler} takes an int for a lock");
    }
    Ok(())
}

/// A program may define a macro with any name that is not reserved.
pub fn names(sh: &Shell) -> Result<()> {
    let include = installed("include");
    let words = |language: &str, code: &str| -> Result<BTreeSet<String>> {
        let text = cmd!(sh, "cc -E -I {include} -x {language} -").stdin(code).quiet().read()?;
        let (mut words, mut is_ours) = (BTreeSet::new(), false);
        for line in text.lines() {
            if line.starts_with("# ") {
                is_ours = line.contains(&*include.to_string_lossy());
            } else if is_ours && !line.starts_with('#') {
                let outside_strings = line.split('"').step_by(2);
                let found = outside_strings
                    .flat_map(|it| it.split(|c: char| !c.is_alphanumeric() && c != '_'));
                words.extend(
                    found.filter(|word| word.starts_with(char::is_alphabetic)).map(String::from),
                );
            }
        }
        Ok(words)
    };
    let mut used = words("c", "#include <shmem.h>\n#include <pshmem.h>\n")?;
    used.extend(words("c++", "#include <shmem.h>\n")?);
    ensure!(used.contains("shmem_init"), "the preprocessor showed no routine");
    let is_plain = |word: &str| PLAIN_NAMES.split(' ').any(|name| name == word);
    used.retain(|word| {
        let unshifted = word.strip_prefix('p').unwrap_or(word);
        !(word.starts_with("isomem_")
            || word.ends_with("_t")
            || ["shmem", "_my_pe", "_num_pes"].iter().any(|prefix| unshifted.starts_with(prefix))
            || is_plain(unshifted))
    });
    ensure!(used.is_empty(), "a macro with one of these names would break the header: {used:?}");
    Ok(())
}

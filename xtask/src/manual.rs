//! Compiles the manual's C, CUDA and GLSL programs. Those in Rust are doctests.

use anyhow::{Context, Result, bail, ensure};
use xshell::{Shell, cmd};

use crate::cuda::{INCLUDE, nvrtc::Nvrtc};

const DOCTESTS: &str = "src/manual.rs";

pub fn compile(sh: &Shell) -> Result<()> {
    let doctests = sh.read_file(DOCTESTS)?;
    for page in pages(sh)? {
        let has_rust = programs(&sh.read_file(&page)?).any(|(language, _)| is_rust(language));
        ensure!(!has_rust || doctests.contains(&page), "add {page} to {DOCTESTS}");
        compile_page(sh, &page)?;
    }
    Ok(())
}

/// The paths of the manual's pages, from the top of the workspace.
pub fn pages(sh: &Shell) -> Result<Vec<String>> {
    let mut pages = vec!["README.md".to_owned()];
    for path in sh.read_dir("docs")? {
        pages.push(path.strip_prefix(crate::root())?.display().to_string());
    }
    pages.retain(|page| page.ends_with(".md"));
    Ok(pages)
}

/// The language and the text of each block of code on a page.
pub fn blocks(text: &str) -> impl Iterator<Item = (&str, &str)> {
    text.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n'))
}

/// Those of the [`blocks`] that can be compiled.
pub fn programs(text: &str) -> impl Iterator<Item = (&str, &str)> {
    blocks(text).filter(|&(language, code)| match language {
        // Without an include, the block is a few statements and no program.
        "c" => code.contains("#include"),
        "cuda" | "glsl" => true,
        _ => is_rust(language),
    })
}

fn is_rust(language: &str) -> bool {
    language.starts_with("rust")
}

/// Compiles the programs of `page` that are not in Rust.
pub fn compile_page(sh: &Shell, page: &str) -> Result<()> {
    let text = sh.read_file(page)?;
    for (language, code) in programs(&text).filter(|(language, _)| !is_rust(language)) {
        compile_program(sh, language, code)
            .with_context(|| format!("in the {language} of {page}"))?;
        println!("ok the {language} of {page}");
    }
    Ok(())
}

pub fn compile_program(sh: &Shell, language: &str, code: &str) -> Result<()> {
    let folder = sh.create_temp_dir()?;
    let (source, output) = (folder.path().join("source"), folder.path().join("output"));
    sh.write_file(&source, code)?;
    let include = crate::root().join(INCLUDE);
    match language {
        "c" => {
            let headers = ["core", "ffi"].map(|it| format!("-Icrates/{it}/include"));
            let compile = cmd!(sh, "cc -Wall -Wextra -Werror {headers...} -c -o {output} -xc");
            compile.arg(source).quiet().run()?;
        }
        "cuda" => drop(Nvrtc::load()?.ptx(&source, &include, 80)?),
        "glsl" => {
            let compile = cmd!(sh, "glslangValidator --quiet --target-env vulkan1.2 -S comp");
            compile
                .arg(format!("-I{}", include.display()))
                .arg("-o")
                .args([output, source])
                .quiet()
                .run()?;
        }
        _ => bail!("there is no compiler for {language}"),
    }
    Ok(())
}

//! Every kernel assembles for each architecture, and its PTX has the instructions that are meant.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use xshell::Shell;

use super::nvrtc::Nvrtc;
use super::{INCLUDE, KERNELS, TESTS};

const ARCHITECTURES: [u32; 2] = [80, 90];

/// What the cases' PTX must have. `{a,b}` stands for each of those.
const FORMS: &[&str] = &[
    "ld.{relaxed,acquire}.sys.b{32,64}",
    "st.{relaxed,release}.sys.b{32,64}",
    "atom.relaxed.sys.{cas,exch,and,or,xor}.b{32,64}",
    "atom.relaxed.sys.{min,max}.{u,s}{32,64}",
    "atom.relaxed.sys.add.{u,f}{32,64}",
    "atom.release.sys.{add,max}.u64",
    "atom.acquire.sys.exch.b32",
    "fence.{acq_rel.sys,sc.sys,proxy.alias}",
    "nanosleep.u32",
];
const MULTIMEM_FORMS: &[&str] = &[
    "multimem.ld_reduce.relaxed.sys.global.add{,.v2,.v4}.f32",
    "multimem.ld_reduce.relaxed.sys.global.add.acc::f32{,.v2,.v4}.{f16x2,bf16x2}",
    "multimem.st.relaxed.sys.global.{b32,v2.f32,v4.f32}",
];

/// The same for the built-in collectives.
const COLLECTIVE_FORMS: &[&str] = &[
    "st.release.sys.b64",
    "ld.acquire.sys.b{32,64}",
    "atom.{acq_rel,release}.sys.add.u32",
    "fence.proxy.alias",
];
const COLLECTIVE_MULTIMEM_FORMS: &[&str] = &[
    "multimem.ld_reduce.relaxed.sys.global.add{.v4.f32,.acc::f32.v4.f16x2,.acc::f32.v4.bf16x2}",
    "multimem.st.relaxed.sys.global.v4.f32",
];

pub fn test(sh: &Shell) -> Result<()> {
    let nvrtc = Nvrtc::load()?;
    for architecture in ARCHITECTURES {
        let sources = [
            (format!("{TESTS}/cases.cu"), FORMS, MULTIMEM_FORMS),
            (format!("{KERNELS}/collective.cu"), COLLECTIVE_FORMS, COLLECTIVE_MULTIMEM_FORMS),
            (format!("{KERNELS}/builtin.cu"), &[], &[]),
            ("crates/gpu/examples/tensor_parallel.cu".to_owned(), &[], &[]),
        ];
        for (source, forms, multimem_forms) in sources {
            let ptx = compile(sh, &nvrtc, &source, architecture)?;
            let due = forms.iter().chain(multimem_forms.iter().filter(|_| architecture >= 90));
            let count = check_forms(&ptx, due.flat_map(|form| expand(form)), architecture)
                .map_err(|error| error.context(format!("{source} for sm_{architecture}")))?;
            println!("ok {source} for sm_{architecture}, with {count} forms that order memory");
        }
    }
    Ok(())
}

/// Puts the PTX of the suite's kernels into `folder`, and returns the files.
pub fn build_cases(sh: &Shell, folder: &Path) -> Result<Vec<PathBuf>> {
    let (nvrtc, source) = (Nvrtc::load()?, format!("{TESTS}/cases.cu"));
    let build = |architecture| {
        let file = folder.join(format!("cases.sm_{architecture}.ptx"));
        sh.write_file(
            &file,
            nvrtc.ptx(&sh.current_dir().join(&source), &include(), architecture)?,
        )?;
        Ok(file)
    };
    ARCHITECTURES.into_iter().map(build).collect()
}

fn include() -> PathBuf {
    crate::root().join(INCLUDE)
}

fn compile(sh: &Shell, nvrtc: &Nvrtc, source: &str, architecture: u32) -> Result<String> {
    let compiled = nvrtc.assemble(&sh.current_dir().join(source), &include(), architecture)?;
    ensure!(compiled.cubin.starts_with(b"\x7fELF"), "{source} gave no cubin");
    Ok(compiled.ptx)
}

/// Returns how many different instructions are atomic, ordered or `multimem`.
fn check_forms(ptx: &str, due: impl Iterator<Item = String>, architecture: u32) -> Result<usize> {
    const KINDS: [&str; 5] = ["atom.", "red.", "fence.", "membar.", "multimem."];
    const ORDERS: [&str; 4] = [".relaxed", ".acquire", ".release", ".volatile"];
    let found: BTreeSet<&str> = ptx.split([' ', '\t', '\n', ';']).collect();
    for form in due {
        ensure!(found.contains(&form[..]), "there is no `{form}`");
    }
    let is_ordered = |word: &&&str| {
        KINDS.iter().any(|kind| word.starts_with(kind)) || ORDERS.iter().any(|it| word.contains(it))
    };
    let ordered: Vec<_> = found.iter().filter(is_ordered).collect();
    for form in &ordered {
        ensure!(
            form.contains(".sys") || **form == "fence.proxy.alias",
            "`{form}` lacks system scope"
        );
        ensure!(architecture >= 90 || !form.starts_with("multimem"), "`{form}` needs sm_90");
    }
    Ok(ordered.len())
}

fn expand(pattern: &str) -> Vec<String> {
    let Some((head, rest)) = pattern.split_once('{') else { return vec![pattern.to_owned()] };
    let (choices, tail) = rest.split_once('}').expect("a brace is closed");
    choices.split(',').flat_map(|choice| expand(&format!("{head}{choice}{tail}"))).collect()
}

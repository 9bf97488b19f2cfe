//! `isomem cc` and `isomem c++`, also known as `oshcc` and `oshc++`.

mod linking;

use std::env;
use std::ffi::OsString;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

use anyhow::{Context, Result, bail, ensure};

use linking::Linking;

const LIBRARIES: [&str; 2] = ["isomem", "m"];

const QUERIES: &str = "\
--showme          The whole command, for the other arguments
--showme:command  The compiler
--showme:compile  The flags for compiling
--showme:link     The flags for linking
--showme:incdirs  The folder of the headers
--showme:libdirs  The folder of the library
--showme:libs     The libraries
--showme:version  The version
--showme:help     This list";

pub struct Language {
    name: &'static str,
    compiler: &'static str,
    /// The variables that name another compiler: ours, and then that of Open MPI.
    settings: [&'static str; 2],
    /// Open MPI's variable for more flags.
    flags: &'static str,
}

pub const C: Language = Language {
    name: "C",
    compiler: "cc",
    settings: ["ISOMEM_CC", "OSHMEM_CC"],
    flags: "OSHMEM_CFLAGS",
};
pub const CXX: Language = Language {
    name: "C++",
    compiler: "c++",
    settings: ["ISOMEM_CXX", "OSHMEM_CXX"],
    flags: "OSHMEM_CXXFLAGS",
};

impl Language {
    fn compiler(&self) -> Vec<OsString> {
        let mut values = self.settings.iter().filter_map(|name| env::var(name).ok());
        let chosen = values.find(|value| !value.trim().is_empty());
        let chosen = chosen.as_deref().unwrap_or(self.compiler);
        // As in CC, a launcher such as ccache may come first.
        if Path::new(chosen).is_file() { vec![chosen.into()] } else { words(chosen) }
    }
}

#[derive(clap::Args)]
#[command(disable_help_flag = true, disable_version_flag = true)]
pub struct Compile {
    /// The compiler's arguments. --showme prints the command instead of running it.
    #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
    arguments: Vec<OsString>,
}

impl Compile {
    pub fn execute(mut self, language: &Language) -> Result<ExitCode> {
        let prefix = prefix()?;
        let (include, lib) = (prefix.join("include"), prefix.join("lib"));
        let is_query = |argument: &mut OsString| query(argument).is_some();
        let asked = self.arguments.extract_if(.., is_query).last();
        let linking = Linking::of(&self.arguments);
        let links = linking != Linking::None || (asked.is_some() && self.arguments.is_empty());
        let compiler = language.compiler();
        let (compile, link) = (compile_flags(&include, language), link_flags(&lib, linking));
        // The user's own folders come first, so that they can wrap our headers.
        let command = [&compiler, &self.arguments, &compile, &link][..3 + usize::from(links)]
            .iter()
            .flat_map(|words| words.iter().cloned())
            .collect::<Vec<OsString>>();
        let Some(asked) = asked.as_ref().and_then(query) else {
            let error = Command::new(&command[0]).args(&command[1..]).exec();
            let (compiler, setting) = (compiler.join(" ".as_ref()), language.settings[0]);
            return Err(error).context(format!(
                "cannot run the compiler {compiler:?}; {setting} chooses another"
            ));
        };
        let shown = match asked.strip_suffix("_static").unwrap_or(asked) {
            "" => command,
            "command" => compiler,
            "compile" => compile,
            "link" => link,
            "incdirs" => vec![include.into()],
            "libdirs" => vec![lib.into()],
            "libs" => LIBRARIES.map(OsString::from).into(),
            "version" => {
                let (version, name) = (env!("CARGO_PKG_VERSION"), language.name);
                vec![format!("isomem {version}, OpenSHMEM 1.6 (Language: {name})").into()]
            }
            "help" => vec![QUERIES.into()],
            _ => bail!("--showme:{asked} is unknown; --showme:help lists the queries"),
        };
        println!("{}", shown.join(" ".as_ref()).display());
        Ok(ExitCode::SUCCESS)
    }
}

/// What follows `--showme:`, in the spellings of other wrappers too. It is empty for the whole command.
fn query(argument: &OsString) -> Option<&str> {
    let flag = argument.to_str()?.strip_prefix('-')?.trim_start_matches('-');
    let (name, topic) = flag.split_once(':').unwrap_or((flag, ""));
    ["show", "showme", "showlibs"].contains(&name).then_some(topic)
}

/// The installation that this program is part of, wherever that has been moved.
fn prefix() -> Result<PathBuf> {
    let program = env::current_exe().context("cannot find this program's file")?;
    let prefix = program.ancestors().nth(2).unwrap_or(&program).to_owned();
    let header = prefix.join("include/shmem.h");
    ensure!(
        header.exists(),
        "{} is missing; `cargo xtask install --prefix DIR` installs the C interface",
        header.display()
    );
    Ok(prefix)
}

fn words(text: &str) -> Vec<OsString> {
    text.split_whitespace().map(OsString::from).collect()
}

fn words_of(variable: &str) -> Vec<OsString> {
    words(&env::var(variable).unwrap_or_default())
}

fn joined(flag: &str, path: &Path) -> OsString {
    [flag.as_ref(), path.as_os_str()].join("".as_ref())
}

fn compile_flags(include: &Path, language: &Language) -> Vec<OsString> {
    let own = vec![joined("-I", include), "-pthread".into()];
    [words_of("OSHMEM_CPPFLAGS"), own, words_of(language.flags)].concat()
}

fn link_flags(lib: &Path, linking: Linking) -> Vec<OsString> {
    let mut flags = vec![joined("-L", lib)];
    // A static PIE that has a run path crashes in glibc's start-up.
    if linking != Linking::Static {
        // `-Wl,` would split the path at its commas.
        flags.extend(["-Xlinker".into(), joined("-rpath=", lib)]);
    }
    let libraries = LIBRARIES.map(|name| format!("-l{name}").into()).into();
    [flags, words_of("OSHMEM_LDFLAGS"), libraries, words_of("OSHMEM_LIBS")].concat()
}

//! Rewrites the options of Open MPI's launcher so that clap can parse them.
//!
//! That launcher takes every long option with one dash too, which clap would read as several short options. Those that mean
//! nothing here and those that are unknown become values of the hidden options in [`Respelled`].

use std::ffi::OsString;

use anyhow::{Result, bail};

use super::Run;

/// Options with no effect here. They permit what needs no permission, concern other machines or Open MPI's daemons, or add
/// diagnostics.
const IGNORED_FLAGS: &str = "allow-run-as-root oversubscribe nooversubscribe q quiet v verbose d \
    bycore bynode byslot bysocket bind-to-socket noprefix s preload-binary novm hetero-nodes \
    fwd-mpirun-port disable-recovery debug-devel debug-daemons debug-daemons-file \
    leave-session-attached display-map display-devel-map display-allocation \
    display-devel-allocation display-topo show-progress report-state-on-timeout get-stack-traces \
    report-child-jobs-separately timestamp-output";
/// The same for options that take a value.
const IGNORED_WITH_VALUE: &str = "rank-by prefix preload-files launch-agent max-vm-size \
    display personality tmpdir spawn-timeout pset";

#[derive(clap::Args)]
pub struct Respelled {
    #[arg(long, hide = true)]
    ignored: Vec<OsString>,
    #[arg(long, hide = true)]
    unknown: Vec<String>,
}

impl Respelled {
    pub fn check(&self) -> Result<()> {
        let Some(option) = self.unknown.first() else { return Ok(()) };
        bail!(
            "{option} is not an option here; see --help. For Open MPI's other options, start the same \
             program with its mpirun"
        )
    }
}

/// Rewrites `-np` and the other options that precede the program.
pub fn respell_np(args: &mut [OsString]) {
    let mut grammar = Run::grammar();
    grammar.build();
    let mut rest = args;
    while let Some((word, later)) = rest.split_first_mut() {
        let text = word.to_string_lossy().into_owned();
        if text == "--" {
            return;
        }
        let Some(body) = text.strip_prefix("--").or(text.strip_prefix('-')) else { return };
        let (name, has_value) =
            body.split_once('=').map_or((body, false), |(name, _)| (name, true));
        let is_in = |list: &str| list.split(' ').any(|known| known == name);
        let values = if let Some(option) = grammar.get_arguments().find(|it| has_long(it, name)) {
            if !text.starts_with("--") {
                *word = prefixed("-", word);
            }
            value_count(option).saturating_sub(has_value.into())
        } else if is_in(IGNORED_FLAGS) || is_in(IGNORED_WITH_VALUE) {
            *word = prefixed("--ignored=", word);
            let count = usize::from(is_in(IGNORED_WITH_VALUE) && !has_value);
            later.iter_mut().take(count).for_each(|value| *value = prefixed("--ignored=", value));
            count
        } else if let Some(count) = grammar.get_arguments().find_map(|it| as_short(it, &text)) {
            count
        } else {
            *word = format!("--unknown={text}").into();
            0
        };
        rest = later.get_mut(values..).unwrap_or_default();
    }
}

fn prefixed(prefix: &str, word: &OsString) -> OsString {
    OsString::from_iter([prefix.as_ref(), word.as_os_str()])
}

fn has_long(option: &clap::Arg, name: &str) -> bool {
    option.get_long() == Some(name)
        || option.get_all_aliases().is_some_and(|all| all.contains(&name))
}

/// If `word` is the short form of `option`, how many of the next words are its values. `-n4` has its own.
fn as_short(option: &clap::Arg, word: &str) -> Option<usize> {
    let mut letters =
        option.get_short().into_iter().chain(option.get_all_short_aliases().unwrap_or_default());
    match letters.find_map(|letter| word.strip_prefix('-')?.strip_prefix(letter))? {
        "" => Some(value_count(option)),
        value => {
            value.starts_with(|first: char| first.is_ascii_digit() || first == '=').then_some(0)
        }
    }
}

fn value_count(option: &clap::Arg) -> usize {
    option.get_num_args().map_or(0, |range| range.min_values())
}

//! Counts the words of text files.
//!
//! ```sh
//! ISOMEM_PES=4 cargo run --release --example wordcount -- --top 5 README.md
//! ```

#![forbid(unsafe_code)]

use std::cmp::Reverse;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::Parser;
use foldhash::HashMap;
use isomem::World;
use isomem_collections::{Mailbox, Map};

/// The PEs take turns at the blocks of each file.
const BLOCK: u64 = 256 << 10;

/// Print the commonest words as COUNT WORD. A word is a run of ASCII letters, in lower case.
#[derive(Parser)]
#[command(name = "wordcount")]
struct Args {
    /// How many words to print
    #[arg(long, value_name = "N", default_value_t = 20)]
    top: usize,
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
}

fn main() -> Result<()> {
    let Args { top, files } = Args::parse();
    let world = isomem::init()?;

    // Most words come again and again, so each PE adds up its own before it sends any.
    let mut seen = HashMap::default();
    for (nth, path) in files.iter().enumerate() {
        count_share(&world, path, nth, &mut seen).with_context(|| path.display().to_string())?;
    }
    let mut counts = Map::<Vec<u8>, u64>::new(&world)?;
    counts.update(seen, |count, more| *count += more)?;

    let mut own =
        Vec::from_iter(counts.local().iter().map(|(word, &count)| (Reverse(count), word)));
    own.sort_unstable();
    let mut best = Vec::new();
    Mailbox::new(&world)?.run(
        |out| {
            own.iter().take(top).try_for_each(|&(count, word)| out.send(0, (count, word.clone())))
        },
        |_, _, entry| {
            best.push(entry);
            Ok(())
        },
    )?;
    best.sort_unstable();
    let lines =
        best.iter().take(top).map(|(count, word)| format!("{} {}\n", count.0, word.escape_ascii()));
    Ok(io::stdout().write_all(String::from_iter(lines).as_bytes())?)
}

/// Counts the words that begin in this PE's blocks of the `nth` file.
fn count_share(
    world: &World,
    path: &Path,
    nth: usize,
    seen: &mut HashMap<Vec<u8>, u64>,
) -> Result<()> {
    ensure!(path.metadata()?.is_file(), "it is not a regular file, so the PEs cannot share it");
    let mut file = BufReader::new(File::open(path)?);
    ensure!(
        !matches!(file.fill_buf()?, [0xff, 0xfe, ..] | [0xfe, 0xff, ..]),
        "it is UTF-16; save it as UTF-8"
    );
    let mut text = Vec::new();
    for block in ((world.pe() + nth) as u64 % world.size() as u64..).step_by(world.size()) {
        // The byte before the block tells whether a word runs into it.
        let before = u64::from(block > 0);
        file.seek(SeekFrom::Start(block * BLOCK - before))?;
        text.clear();
        if file.by_ref().take(before + BLOCK).read_to_end(&mut text)? == 0 {
            break;
        }
        let is_break = |byte: &u8| !byte.is_ascii_alphabetic();
        let Some(start) = (if block > 0 { text.iter().position(is_break) } else { Some(0) }) else {
            continue;
        };
        while !text.last().is_some_and(is_break)
            && file.by_ref().take(1).read_to_end(&mut text)? > 0
        {}
        text.make_ascii_lowercase();
        for word in text[start..].split(is_break).filter(|word| !word.is_empty()) {
            match seen.get_mut(word) {
                Some(count) => *count += 1,
                None => _ = seen.insert(word.to_vec(), 1),
            }
        }
    }
    Ok(())
}

//! Counts the canonical k-mers of DNA or RNA files, in a table spread over all PEs.
//!
//! ```sh
//! ISOMEM_PES=4 cargo run --release --example kmer -- -k 21 reads.fastq.gz
//! ```
//!
//! A k-mer's hash picks the PE that counts it. The job works in rounds: PEs that have a file read a
//! chunk and deal it out, every PE hashes the k-mers of its share, and a mailbox carries them to their
//! owners. Start with [`count`]: the other modules are plain Rust.

#![forbid(unsafe_code)]

mod decompress;
mod fastx;
mod input;
mod kmers;
mod stdin;
mod table;

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Instant;

use anyhow::Result;
use clap::Parser;
use indicatif::{HumanCount, ProgressBar, ProgressStyle};
use isomem::{Min, Sum, World};
use isomem_collections::Mailbox;

use input::Input;
use table::{Spectrum, Table};

/// Count the canonical k-mers of DNA or RNA files. Each line of output is COUNT NUMBER: that number
/// of distinct k-mers occur COUNT times.
#[derive(Parser)]
#[command(name = "kmer")]
struct Args {
    /// The length of a k-mer, from 1 to 32
    #[arg(short, value_name = "N", default_value_t = 21, allow_negative_numbers = true)]
    #[arg(value_parser = clap::value_parser!(u8).range(1..=32))]
    k: u8,
    /// Count this number of synthetic reads [default: 400000]
    #[arg(long, value_name = "N", conflicts_with = "files")]
    reads: Option<u32>,
    /// Count synthetic reads from this seed [default: 1]
    #[arg(long, value_name = "N", conflicts_with = "files")]
    seed: Option<u64>,
    /// FASTA or FASTQ, plain or in gzip, bzip2, xz or zstd; - is standard input [default: standard
    /// input if it has data, or else synthetic reads]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
}

fn main() -> Result<()> {
    let world = isomem::init()?;
    let Args { k, reads, seed, mut files } = Args::try_parse().unwrap_or_else(|usage| {
        exit_together(&world, 0, usage.exit_code(), || _ = usage.print());
    });
    let k = usize::from(k);

    // Only PE 0 has the job's standard input.
    let watches_stdin = world.pe() == 0 && !files.iter().any(|path| stdin::is_named_by(path));
    let has_input = !files.is_empty() || reads.is_some() || seed.is_some();
    let found = if watches_stdin { stdin::is_the_input(has_input) } else { Ok(false) };
    let [reads_stdin] = world.allreduce([u64::from(agree(&world, found, || ())?)], Sum)?;
    if reads_stdin > 0 {
        files.push("-".into());
    }

    let start = Instant::now();
    let is_synthetic = files.is_empty();
    let input = if is_synthetic {
        let (reads, seed) = (reads.unwrap_or(400_000), seed.unwrap_or(1));
        if world.pe() == 0 {
            eprintln!("kmer: no file given: counting {reads} synthetic reads from seed {seed}");
        }
        Input::synthetic(&world, reads, seed, k)
    } else {
        Input::files(&world, files, k)?
    };
    let spectrum = merge(&world, count(&world, &input, k)?.spectrum())?;

    // Data may have come since. The spectrum of the named files, which may have taken hours, is
    // printed even then, because that data may be no more than keys that a launcher has passed on.
    let unread = if watches_stdin && reads_stdin == 0 { stdin::check_unused() } else { Ok(()) };
    if world.pe() == 0 && (unread.is_ok() || !is_synthetic) {
        let lines = spectrum.iter().map(|(count, number)| format!("{count} {number}\n"));
        io::stdout().write_all(lines.collect::<String>().as_bytes())?;
        print_totals(&spectrum, k, world.size(), start);
    }
    agree(&world, unread, || ())
}

/// Returns this PE's part of the table.
fn count(world: &World, input: &Input, k: usize) -> Result<Table> {
    let bar = progress_bar(world, input.size)?;
    let mut table = Table::new();
    let mut mailbox = Mailbox::plain(world)?;
    let mut bases = Vec::new();
    loop {
        let chunk = agree(world, input.next_chunk(), || bar.finish_and_clear())?;
        let [dealt, bytes_read] = world.allreduce([chunk.len() as u64, input.bytes_read()], Sum)?;
        if dealt == 0 {
            bar.finish_and_clear();
            return Ok(table);
        }
        bar.set_position(bytes_read);

        // All PEs share the work on each chunk, even if there is just one file or one record.
        let (shares, lengths) = kmers::cut(&chunk, k, world.size());
        world.all_to_all_varying(&shares, lengths, &mut bases)?;
        // The low bits of a hash pick its owner, since the table uses the high ones.
        let pes = world.size();
        let owner = |hash: u64| ((hash as usize & 0xff_ffff) * pes) >> 24;
        mailbox.run(
            |out| kmers::try_for_each_hash(&bases, k, |hash| out.send(owner(hash), hash)),
            |_, _, hash| {
                table.add(hash);
                Ok(())
            },
        )?;
    }
}

/// Adds up the PEs' spectra. No k-mer is in two of them.
fn merge(world: &World, mine: Spectrum) -> Result<Spectrum> {
    let mine: Vec<[u64; 2]> = mine.into_iter().map(Into::into).collect();
    let (_, all, _) = world.all_gather_varying(mine, Vec::new())?;
    let mut spectrum = Spectrum::new();
    for [count, number] in all {
        *spectrum.entry(count).or_default() += number;
    }
    Ok(spectrum)
}

/// A collective that tidies up and ends the job if any PE brings an error. That PE must not just
/// leave, since the others are about to wait for it.
fn agree<T>(world: &World, mine: Result<T>, tidy_up: impl FnOnce()) -> Result<T> {
    let [failed] = world.allreduce([if mine.is_ok() { usize::MAX } else { world.pe() }], Min)?;
    if failed != usize::MAX {
        tidy_up();
        exit_together(world, failed, 1, || _ = mine.map_err(|error| eprintln!("kmer: {error:#}")));
    }
    mine
}

/// Ends the job with `status`, once the PE `speaker` alone has said why.
fn exit_together(world: &World, speaker: usize, status: i32, explain: impl FnOnce()) -> ! {
    if world.pe() == speaker {
        explain();
    }
    let _ = world.barrier();
    world.exit(status)
}

/// It shows only on PE 0, and only on a terminal.
fn progress_bar(world: &World, bytes: Option<u64>) -> Result<ProgressBar> {
    let template = match bytes {
        _ if world.pe() != 0 => return Ok(ProgressBar::hidden()),
        Some(_) => "{wide_bar} {bytes}/{total_bytes}, {eta} left",
        None => "{spinner} {bytes} read",
    };
    Ok(ProgressBar::new(bytes.unwrap_or(u64::MAX))
        .with_style(ProgressStyle::with_template(template)?))
}

fn print_totals(spectrum: &Spectrum, k: usize, pes: usize, start: Instant) {
    let total: u64 = spectrum.iter().map(|(count, number)| count * number).sum();
    let seconds = start.elapsed().as_secs_f64();
    eprintln!(
        "kmer: {} {k}-mers, {} distinct, in {seconds:.2} s on {pes} PE{}: {:.1} million a second",
        HumanCount(total),
        HumanCount(spectrum.values().sum()),
        if pes == 1 { "" } else { "s" },
        total as f64 / seconds / 1e6,
    );
}

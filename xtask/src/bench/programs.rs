//! `cargo xtask bench --programs`: whole examples from start to exit, each beside another way to the same answer.

use std::io::Write;
use std::path::PathBuf;
use std::process::Command;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use xshell::{Shell, cmd};

use super::launch;
use super::report::median;
use crate::{debian, genomes};

const TEXT_BYTES: usize = 100_000_000;
const VOCABULARY: f64 = 1e6;

fn genomes_file() -> PathBuf {
    super::build_dir().join("genomes.fa")
}

fn text_file() -> PathBuf {
    super::build_dir().join("text")
}

pub fn build(sh: &Shell, installs: bool) -> Result<()> {
    if installs {
        debian::install(sh, &[genomes::PACKAGE, "jellyfish"])?;
    }
    cmd!(sh, "cargo build --release --example kmer --example wordcount").run()?;
    let packed = genomes::files()?;
    sh.write_file(genomes_file(), cmd!(sh, "gzip -dc {packed...}").quiet().output()?.stdout)?;
    Ok(sh.write_file(text_file(), text())?)
}

/// Words whose frequencies fall with their rank, as Zipf's law has it for prose.
fn text() -> Vec<u8> {
    let (mut text, mut random) = (Vec::with_capacity(TEXT_BYTES), fastrand::Rng::with_seed(0));
    while text.len() < TEXT_BYTES {
        let rank = VOCABULARY.powf(random.f64()) as u32;
        let digits = text.len();
        write!(text, "{rank} ").expect("a vector takes any bytes");
        for digit in text[digits..].iter_mut().filter(|byte| byte.is_ascii_digit()) {
            *digit += b'a' - b'0';
        }
    }
    text
}

fn example(name: &str, pes: usize, transport: &str, file: PathBuf) -> Command {
    let mut command = Command::new(crate::target_dir().join("release/examples").join(name));
    command.arg(file).env("ISOMEM_PES", pes.to_string()).env("ISOMEM_TRANSPORT", transport);
    command
}

/// The seconds that a command takes, and what it prints.
fn timed(command: Command) -> Result<(f64, String)> {
    let start = Instant::now();
    launch::run(command).map(|printed| (start.elapsed().as_secs_f64(), printed))
}

fn kmer(transport: &str) -> Result<f64> {
    let (seconds, spectrum) = timed(example("kmer", 2, transport, genomes_file()))?;
    genomes::check(&Vec::from_iter(spectrum.lines().map(String::from))).map(|()| seconds)
}

fn jellyfish() -> Result<f64> {
    let mut command = Command::new("jellyfish");
    command.args("count -C -m 21 -s 32M -t 2 -o /dev/null".split(' ')).arg(genomes_file());
    Ok(timed(command).context("cannot run Jellyfish (--install installs it)")?.0)
}

pub fn run(rounds: u32) -> Result<()> {
    println!("Seconds, median of {rounds} rounds.\n");
    let mut samples: [Vec<f64>; 5] = Default::default();
    for _ in 0..rounds {
        let (alone, expected) = timed(example("wordcount", 1, "shmem", text_file()))?;
        let (pair, counts) = timed(example("wordcount", 2, "shmem", text_file()))?;
        ensure!(counts == expected && !counts.is_empty(), "wordcount on 2 PEs gives other counts");
        let round = [jellyfish()?, kmer("shmem")?, kmer("tcp")?, alone, pair];
        samples.iter_mut().zip(round).for_each(|(samples, seconds)| samples.push(seconds));
    }
    let [jellyfish, kmer, over_tcp, alone, pair] = samples.map(|samples| median(&samples));
    for (name, seconds, other, theirs) in [
        ("kmer on 2 PEs", kmer, "Jellyfish", jellyfish),
        ("kmer over TCP", over_tcp, "Jellyfish", jellyfish),
        ("wordcount on 2 PEs", pair, "on one", alone),
    ] {
        println!(
            "{name:<20} {seconds:>6.2}   {other:<10} {theirs:>6.2} {:>6.1}x",
            theirs / seconds
        );
    }
    Ok(())
}

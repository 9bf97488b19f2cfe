//! Decides what each PE reads, and reads it on a thread, a chunk ahead of the counting.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::{mem, thread};

use anyhow::{Context, Result, anyhow};
use indicatif::ProgressBar;
use isomem::{Min, World};

use crate::fastx;
use crate::kmers::{BREAK, hash};

/// The letters that a PE reads in a round.
const CHUNK: usize = 1 << 19;

const READ_LENGTH: u64 = 150;

pub struct Input {
    /// The bytes that all PEs will read, if that is known.
    pub size: Option<u64>,
    meter: ProgressBar,
    chunks: Receiver<Result<Vec<u8>>>,
}

impl Input {
    /// A collective. The PEs take the files in turn.
    pub fn files(world: &World, files: Vec<PathBuf>, k: usize) -> Result<Self> {
        // Only PE 0 may read a pipe, its own stdin or a file that other hosts lack. All have size 0.
        let size = |path: &PathBuf| {
            fs::metadata(path)
                .ok()
                .filter(|it| it.is_file() && path != "-")
                .map_or(0, |it| it.len())
        };
        let sizes = world.allreduce(files.iter().map(size).collect::<Vec<u64>>(), Min)?;
        let reader = |index: usize| if sizes[index] == 0 { 0 } else { index % world.size() };
        let mine = (0..files.len()).filter(|&index| reader(index) == world.pe());
        let mine: Vec<PathBuf> = mine.map(|index| files[index].clone()).collect();

        let size = (!sizes.contains(&0)).then(|| sizes.iter().sum());
        Ok(Self::spawn(size, k, move |chunker, meter| {
            let name = |path: &Path| path.display().to_string();
            // A mistyped name should not show only after hours of counting.
            for path in mine.iter().filter(|path| *path != "-") {
                fs::metadata(path).with_context(|| name(path))?;
            }
            mine.iter()
                .try_for_each(|path| read_file(path, chunker, meter).with_context(|| name(path)))
        }))
    }

    /// Reads that cover a random genome 15 times, with 1 base in 256 drawn anew.
    /// They are the same for any number of PEs.
    pub fn synthetic(world: &World, reads: u32, seed: u64, k: usize) -> Self {
        let total = u64::from(reads) * READ_LENGTH;
        let mine = (world.pe() as u64..reads.into()).step_by(world.size());
        let random =
            move |stream: u64, index: u64| hash(hash(hash(seed) ^ stream).wrapping_add(index));
        Self::spawn(Some(total), k, move |chunker, meter| {
            for read in mine {
                let start = random(0, read) % (total / 15);
                let letters: [u8; READ_LENGTH as usize] = std::array::from_fn(|offset| {
                    let noise = random(1, read * READ_LENGTH + offset as u64);
                    let is_error = noise >> 56 == 0;
                    let bits = if is_error { noise << 8 } else { random(2, start + offset as u64) };
                    b"ACGT"[(bits >> 62) as usize]
                });
                chunker.push(&letters);
                chunker.push(&[BREAK]);
                meter.inc(READ_LENGTH);
            }
            Ok(())
        })
    }

    fn spawn(
        size: Option<u64>,
        k: usize,
        read: impl FnOnce(&mut Chunker, &ProgressBar) -> Result<()> + Send + 'static,
    ) -> Self {
        let (sender, chunks) = sync_channel(1);
        let input = Self { size, meter: ProgressBar::hidden(), chunks };
        let meter = input.meter.clone();
        thread::spawn(move || {
            let mut chunker = Chunker { chunk: Vec::new(), overlap: k - 1, sender };
            let last = read(&mut chunker, &meter).map(|()| chunker.chunk);
            // The end is sent as empty chunks, so that a panic here cannot pass for it.
            let mut sent = chunker.sender.send(last);
            while sent.is_ok() {
                sent = chunker.sender.send(Ok(Vec::new()));
            }
        });
        input
    }

    /// More letters, or none once this PE has read all that it has to.
    pub fn next_chunk(&self) -> Result<Vec<u8>> {
        self.chunks.recv().map_err(|_| anyhow!("the thread that reads has failed"))?
    }

    pub fn bytes_read(&self) -> u64 {
        self.meter.position()
    }
}

fn read_file(path: &Path, chunker: &mut Chunker, meter: &ProgressBar) -> Result<()> {
    let file: Box<dyn Read + Send> =
        if path == "-" { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
    if fastx::read(meter.wrap_read(file), |letters| chunker.push(letters))? == 0 {
        eprintln!("kmer: warning: {} is empty", path.display());
    }
    Ok(())
}

/// Cuts a stream of letters into chunks that overlap, so that each k-mer is in exactly one.
struct Chunker {
    chunk: Vec<u8>,
    overlap: usize,
    sender: SyncSender<Result<Vec<u8>>>,
}

impl Chunker {
    fn push(&mut self, mut letters: &[u8]) {
        while let Some((head, rest)) = letters.split_at_checked(CHUNK - self.chunk.len()) {
            self.chunk.extend_from_slice(head);
            let mut next = Vec::with_capacity(CHUNK);
            next.extend_from_slice(&self.chunk[CHUNK - self.overlap..]);
            // Sending fails only when the process is on its way out.
            let _ = self.sender.send(Ok(mem::replace(&mut self.chunk, next)));
            letters = rest;
        }
        self.chunk.extend_from_slice(letters);
    }
}

//! Reads FASTA and FASTQ with needletail, and refuses what is not DNA.

use std::io::{self, BufRead, BufReader, Cursor, Read};

use anyhow::{Result, anyhow, bail, ensure};
use flate2::bufread::MultiGzDecoder;
use needletail::errors::{ParseError, ParseErrorKind};
use needletail::parser::{FastaReader, FastqReader, FastxReader};

use crate::kmers::BREAK;

/// The letters at the start of a file that decide whether it is DNA.
const SAMPLE: usize = 1 << 16;
const BARE_CR: &str = "its lines end in CR, not LF or CRLF";

/// Passes on the letters of a file, with a [`BREAK`] after each record. Returns the number of records.
pub fn read(file: impl Read + Send + 'static, mut emit: impl FnMut(&[u8])) -> Result<u64> {
    let mut parser = parser(file)?;
    let (mut records, mut sample) = (0, Vec::new());
    while let Some(record) = parser.next() {
        records += 1;
        let record = record.map_err(|error| explain(error, records))?;
        ensure!(!record.id().trim_ascii().contains(&b'\r'), BARE_CR);
        for line in record.raw_seq().split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii) {
            if sample.len() < SAMPLE {
                sample.extend(line.iter().take_while(|&&byte| byte != b'>').take(SAMPLE));
                if sample.len() >= SAMPLE {
                    check_dna(&sample)?;
                }
            }
            emit_line(line, records, &mut emit)?;
        }
        emit(&[BREAK]);
    }
    check_dna(&sample).map(|()| records)
}

fn parser(file: impl Read + Send + 'static) -> Result<Box<dyn FastxReader>> {
    let mut file = BufReader::with_capacity(1 << 16, file);
    let mut text: Box<dyn BufRead + Send> = match file.fill_buf()? {
        [0x1f] | [0x1f, 0x8b, ..] => Box::new(BufReader::new(MultiGzDecoder::new(file))),
        _ => Box::new(file),
    };
    loop {
        match text.fill_buf().map_err(|error| explain(error.into(), 1))? {
            // A byte order mark, or a blank line.
            [0xef | 0xbb | 0xbf | b' ' | b'\t' | b'\r' | b'\n', ..] => text.consume(1),
            // The blank line lets the last record be empty, like any other.
            [b'>', ..] => return Ok(Box::new(FastaReader::new(text.chain(&b"\n\n"[..])))),
            [] | [b'@', ..] => {
                return Ok(Box::new(FastqReader::new(FourLines {
                    text,
                    record: Cursor::default(),
                })));
            }
            other => bail!(
                "not FASTA or FASTQ, plain or gzipped: it starts with \"{}\", not with > or @",
                other[..other.len().min(12)].escape_ascii()
            ),
        }
    }
}

fn explain(error: ParseError, record: u64) -> anyhow::Error {
    match error.kind {
        ParseErrorKind::Io => anyhow!("truncated or damaged: {}", error.msg),
        ParseErrorKind::UnexpectedEnd => anyhow!("truncated in record {record}"),
        _ => anyhow!("truncated or damaged in record {record}: {}", error.msg),
    }
}

fn emit_line(line: &[u8], record: u64, emit: &mut impl FnMut(&[u8])) -> Result<()> {
    // Unlike `all`, this compiles to vector instructions.
    if line.iter().fold(true, |plain, byte| plain & byte.is_ascii_alphabetic()) {
        emit(line);
        return Ok(());
    }
    for &byte in line.iter().filter(|byte| !byte.is_ascii_whitespace()) {
        ensure!(byte.is_ascii_graphic(), "not DNA: record {record} holds the byte {byte:#04x}");
        emit(&[byte]);
        // A header in mid-line, as `cat` leaves after a file with no last newline.
        if byte == b'>' {
            break;
        }
    }
    Ok(())
}

/// Odd letters may occur in DNA, but they are a third of protein or prose, and a quarter of RNA.
fn check_dna(sample: &[u8]) -> Result<()> {
    let is_odd = |byte: &&u8| !b"ACGTNRYSWKMBDHVX-.* \t".contains(&byte.to_ascii_uppercase());
    let odd: Vec<&u8> = sample.iter().filter(is_odd).collect();
    ensure!(
        odd.len() <= sample.len() / 8 + 1,
        "not DNA: {} of its first {} letters, such as '{}', are no code for a base",
        odd.len(),
        sample.len(),
        odd[0].escape_ascii()
    );
    Ok(())
}

/// FASTQ without blank or wrapped lines, which needletail does not take. Faults are left for it to find.
struct FourLines<R> {
    text: R,
    record: Cursor<Vec<u8>>,
}

impl<R: BufRead> FourLines<R> {
    fn refill(&mut self) -> io::Result<()> {
        self.record.set_position(0);
        let record = self.record.get_mut();
        record.clear();
        // Appends a line that is not blank, without its end. Returns its length, or 0 after the last.
        let mut append_line = |record: &mut Vec<u8>| loop {
            let start = record.len();
            let is_last = self.text.read_until(b'\n', record)? == 0;
            record.truncate(start + record[start..].trim_ascii_end().len());
            if is_last || record.len() > start {
                return io::Result::Ok(record.len() - start);
            }
        };
        if append_line(record)? == 0 {
            return Ok(());
        }
        if record.trim_ascii().contains(&b'\r') {
            return Err(io::Error::other(BARE_CR));
        }
        record.push(b'\n');
        let start = record.len();
        let mut end = start;
        while append_line(record)? > 0 && record[end] != b'+' {
            end = record.len();
        }
        record.insert(end, b'\n');
        record.push(b'\n');
        let full = record.len() + end - start;
        while record.len() < full && append_line(record)? > 0 {}
        record.push(b'\n');
        Ok(())
    }
}

impl<R: BufRead> Read for FourLines<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.record.fill_buf()?.is_empty() {
            self.refill()?;
        }
        self.record.read(buffer)
    }
}

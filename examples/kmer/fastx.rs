//! Reads FASTA and FASTQ with needletail, and refuses what is not DNA or RNA.

use std::io::{self, BufRead, Cursor, Read};

use anyhow::{Result, anyhow, bail, ensure};
use needletail::errors::{ParseError, ParseErrorKind};
use needletail::parser::{FastaReader, FastqReader, FastxReader};

use crate::decompress::decompress;
use crate::kmers::BREAK;

const BARE_CR: &str = "its lines end in CR, not LF or CRLF";

/// Passes on the letters of a file, with a [`BREAK`] after each record. Returns the number of records.
pub fn read(file: impl Read + Send + 'static, mut emit: impl FnMut(&[u8])) -> Result<u64> {
    let mut parser = parser(decompress(file)?)?;
    let (mut records, mut in_file) = (0, Letters::default());
    while let Some(record) = parser.next() {
        records += 1;
        let record = record.map_err(|error| explain(error, records))?;
        check_line_end(record.id())?;
        let mut in_record = Letters::default();
        for line in record.raw_seq().split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii) {
            emit_line(line, records, &mut in_record, &mut emit)?;
        }
        emit(&[BREAK]);
        in_record.check(format_args!("record {records}"))?;
        in_file.add(in_record);
    }
    // Peptides are too short to tell one by one.
    in_file.check(format_args!("the file")).map(|()| records)
}

fn parser(mut text: impl BufRead + Send + 'static) -> Result<Box<dyn FastxReader>> {
    let damaged = |error: io::Error| explain(error.into(), 1);
    loop {
        match text.fill_buf().map_err(damaged)? {
            // A byte order mark, or a blank line.
            [0xef | 0xbb | 0xbf | b' ' | b'\t' | b'\r' | b'\n', ..] => text.consume(1),
            line if is_comment(line) => {
                let mut comment = Vec::new();
                text.read_until(b'\n', &mut comment).map_err(damaged)?;
                check_line_end(&comment)?;
            }
            // The blank line lets the last record be empty, like any other.
            [b'>', ..] => return Ok(Box::new(FastaReader::new(text.chain(&b"\n\n"[..])))),
            [] | [b'@', ..] => {
                return Ok(Box::new(FastqReader::new(FourLines {
                    text,
                    record: Cursor::default(),
                })));
            }
            other => bail!(
                "not FASTA or FASTQ, plain or in gzip, bzip2, xz or zstd: \
                 it starts with \"{}\", not with > or @",
                other[..other.len().min(12)].escape_ascii()
            ),
        }
    }
}

fn is_comment(text: &[u8]) -> bool {
    matches!(text.trim_ascii_start(), [b';' | b'#', ..])
}

/// If lines end in CR alone, a header or a comment would hide all that follows it.
fn check_line_end(line: &[u8]) -> io::Result<()> {
    if line.trim_ascii().contains(&b'\r') { Err(io::Error::other(BARE_CR)) } else { Ok(()) }
}

fn explain(error: ParseError, record: u64) -> anyhow::Error {
    match error.kind {
        ParseErrorKind::Io => anyhow!("truncated or damaged: {}", error.msg),
        ParseErrorKind::UnexpectedEnd => anyhow!("truncated in record {record}"),
        _ => anyhow!("truncated or damaged in record {record}: {}", error.msg),
    }
}

fn emit_line(
    line: &[u8],
    record: u64,
    letters: &mut Letters,
    emit: &mut impl FnMut(&[u8]),
) -> Result<()> {
    // Unlike `all` and `contains`, these folds compile to vector instructions.
    let is_plain = |byte: u8| b"acgtun".iter().fold(false, |is, &it| is | (it == byte | 0x20));
    if line.iter().fold(true, |plain, &byte| plain & is_plain(byte)) {
        letters.all += line.len();
        emit(line);
        return Ok(());
    }
    ensure!(line[0] != b'@', "record {record} holds a FASTQ header: give each file by its name");
    // A `>` is a header in mid-line, as `cat` leaves after a file with no last newline.
    let end = line.iter().position(|byte| matches!(byte, b';' | b'>')).unwrap_or(line.len());
    for word in line[..end].split(u8::is_ascii_whitespace) {
        if is_comment(word) {
            return Ok(check_line_end(line)?);
        }
        for &byte in word.iter().filter(|&&byte| !is_plain(byte)) {
            ensure!(byte.is_ascii_graphic(), "not DNA: record {record} holds the byte {byte:#04x}");
            if !b"RYSWKMBDHVX-.*".contains(&byte.to_ascii_uppercase()) {
                letters.add(Letters { all: 0, odd: 1, example: byte });
            }
        }
        letters.all += word.len();
        emit(word);
    }
    if line.get(end) == Some(&b'>') {
        emit(&[BREAK]);
    }
    Ok(check_line_end(&line[end..])?)
}

/// How many letters a sequence has, and how many are odd: no code for a base or a gap.
#[derive(Default)]
struct Letters {
    all: usize,
    odd: usize,
    /// The greatest odd letter.
    example: u8,
}

impl Letters {
    fn add(&mut self, other: Self) {
        self.all += other.all;
        self.odd += other.odd;
        self.example = self.example.max(other.example);
    }

    /// Odd letters may occur in DNA, but they are a third of protein or prose.
    fn check(&self, place: std::fmt::Arguments) -> Result<()> {
        let Self { all, odd, example } = *self;
        ensure!(
            odd <= all / 8 + 1,
            "not DNA: {odd} of the {all} letters in {place}, such as '{}', are no code for a base",
            example.escape_ascii()
        );
        Ok(())
    }
}

/// FASTQ without comments, blank or wrapped lines, which needletail does not take. Faults are left for it to find.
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
        // Comments are skipped, except where qualities are due: those may start with any letter.
        let mut append_line = |record: &mut Vec<u8>, is_quality: bool| loop {
            let start = record.len();
            let is_last = self.text.read_until(b'\n', record)? == 0;
            record.truncate(start + record[start..].trim_ascii_end().len());
            if !is_quality && is_comment(&record[start..]) {
                check_line_end(&record[start..])?;
                record.truncate(start);
            }
            if is_last || record.len() > start {
                return io::Result::Ok(record.len() - start);
            }
        };
        if append_line(record, false)? == 0 {
            return Ok(());
        }
        check_line_end(record)?;
        record.push(b'\n');
        let start = record.len();
        let mut end = start;
        while append_line(record, false)? > 0 && record[end] != b'+' {
            end = record.len();
        }
        record.insert(end, b'\n');
        record.push(b'\n');
        let full = record.len() + end - start;
        while record.len() < full && append_line(record, true)? > 0 {}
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

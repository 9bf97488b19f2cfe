//! Compressed input to `kmer`.

use std::io::{Read, Write};

use crate::kmer::{fasta, fastq, naive_spectrum, reads};
use crate::kmer_errors::assert_refused;
use crate::{file, gzip, output, run};

type Compress = fn(&str) -> Vec<u8>;

const FORMATS: [(&str, Compress); 5] =
    [("gz", gzip), ("bz2", bzip2), ("xz", xz), ("zst", zstd), ("pzst", pzstd)];

fn read_all(mut encoder: impl Read) -> Vec<u8> {
    let mut bytes = Vec::new();
    encoder.read_to_end(&mut bytes).unwrap();
    bytes
}

fn bzip2(text: &str) -> Vec<u8> {
    read_all(bzip2::read::BzEncoder::new(text.as_bytes(), bzip2::Compression::fast()))
}

fn xz(text: &str) -> Vec<u8> {
    read_all(liblzma::read::XzEncoder::new(text.as_bytes(), 1))
}

fn zstd(text: &str) -> Vec<u8> {
    zstd::encode_all(text.as_bytes(), 1).unwrap()
}

/// pzstd puts each frame's length before it, in a skippable frame.
fn pzstd(text: &str) -> Vec<u8> {
    let frame = zstd(text);
    [[0x184d_2a50, 4, frame.len() as u32].map(u32::to_le_bytes).concat(), frame].concat()
}

/// One member as bgzip writes it. The empty one is the end-of-file marker.
fn bgzf(text: &str) -> Vec<u8> {
    let builder = flate2::GzBuilder::new().extra(*b"BC\x02\0\0\0");
    let mut encoder = builder.write(Vec::new(), flate2::Compression::default());
    encoder.write_all(text.as_bytes()).unwrap();
    let mut member = encoder.finish().unwrap();
    let size = u16::try_from(member.len() - 1).unwrap();
    member[16..18].copy_from_slice(&size.to_le_bytes());
    member
}

#[test]
fn every_stream_of_a_file_is_counted() {
    let expected = naive_spectrum(&reads(), 21);
    for text in [fasta(&reads(), 60), fastq(&reads(), 60)] {
        let (head, tail) = text.split_at(1000);
        for (format, compress) in FORMATS {
            let path = file("one-stream", compress(&text));
            assert_eq!(output("kmer", 2, &[&path]), expected, "{format}");
            let streams = ["", head, "", tail].map(compress).concat();
            assert_eq!(run("kmer", 2, &["-"], &streams).stdout, expected, "{format}");
        }
    }
}

#[test]
fn a_file_that_is_cut_inside_any_stream_is_refused() {
    for (format, compress) in FORMATS {
        let stream = compress(&fasta(&reads(), 60));
        let (one, two) = (stream.len(), stream.repeat(2));
        for length in [8, one / 2, one - 1, one + 1, one + one / 2, 2 * one - 1] {
            assert_refused(&file(&format!("cut-{length}.{format}"), &two[..length]), "truncated");
        }
    }
}

#[test]
fn text_after_the_last_stream_is_refused() {
    for (format, compress) in FORMATS {
        let bytes = [compress(">a\nACGT\n"), b">b\nACGTACGTACGTACGTACGT\n".into()].concat();
        assert_refused(&file(&format!("trailing.{format}"), bytes), "damaged");
    }
}

#[test]
fn bgzf_must_have_its_end_marker() {
    let text = fasta(&reads(), 60);
    let (head, tail) = text.split_at(1000);
    let whole = file("whole.bgz", [head, "", tail, ""].map(bgzf).concat());
    assert_eq!(output("kmer", 2, &[&whole]), naive_spectrum(&reads(), 21));
    for members in [&[head][..], &[head, tail], &[head, "", tail]] {
        let bytes: Vec<u8> = members.iter().flat_map(|it| bgzf(it)).collect();
        assert_refused(&file("cut.bgz", bytes), "no BGZF end-of-file marker");
    }
}

#[test]
fn zstd_may_have_a_long_window() {
    let mut encoder = zstd::Encoder::new(Vec::new(), 1).unwrap();
    encoder.window_log(28).unwrap();
    encoder.write_all(b">a\nACGT\n").unwrap();
    assert_eq!(output("kmer", 1, &["-k3", &file("long.zst", encoder.finish().unwrap())]), "2 1\n");
}

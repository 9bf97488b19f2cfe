//! `kmer` against a naive counter.

use std::collections::{BTreeMap, HashMap};

use crate::{file, gzip, output, run};

pub fn naive_spectrum(records: &[String], k: usize) -> String {
    let mut counts = HashMap::<Vec<u8>, u64>::new();
    let complement = |base: &u8| Some(b"TGCA"[b"ACGT".iter().position(|it| it == base)?]);
    for kmer in records.iter().flat_map(|record| record.as_bytes().windows(k)) {
        if let Some(reverse) = kmer.iter().rev().map(complement).collect::<Option<Vec<u8>>>() {
            *counts.entry(reverse.min(kmer.to_vec())).or_default() += 1;
        }
    }
    let mut spectrum = BTreeMap::<u64, u64>::new();
    counts.into_values().for_each(|count| *spectrum.entry(count).or_default() += 1);
    spectrum.iter().map(|(count, number)| format!("{count} {number}\n")).collect()
}

/// Random bases, with an N now and then.
pub fn genome(length: usize) -> String {
    let mut state = 1u64;
    let base = |_| {
        state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        if state >> 40 & 0x3ff == 0 { 'N' } else { b"ACGT"[(state >> 62) as usize].into() }
    };
    (0..length).map(base).collect()
}

/// Reads that overlap, and some that are special. The last is empty.
pub fn reads() -> Vec<String> {
    let genome = genome(3000);
    let mut reads: Vec<_> = (0..200).map(|i| genome[i * 13..][..i % 150].to_owned()).collect();
    reads.extend(["A", "T", "G", "AT"].map(|unit| unit.repeat(400)));
    reads.extend(["ACGTRACGT-ACGTEACGT".to_owned(), String::new()]);
    reads
}

fn wrap(line: &str, width: usize) -> String {
    let lines = line.as_bytes().chunks(width).map(|part| str::from_utf8(part).unwrap());
    lines.collect::<Vec<_>>().join("\n")
}

pub fn fasta(records: &[String], width: usize) -> String {
    records.iter().map(|record| format!(">a cat\n{}\n", wrap(record, width))).collect()
}

/// Its quality lines start with the letters that start other lines.
pub fn fastq(records: &[String], width: usize) -> String {
    let record = |bases: &String| {
        let quality: String = "@+>".chars().cycle().take(bases.len()).collect();
        format!("@a cat\n{}\n+\n{}\n", wrap(bases, width), wrap(&quality, width))
    };
    records.iter().map(record).collect()
}

#[test]
fn any_k_on_any_number_of_pes() {
    let path = file("reads.fa", fasta(&reads(), 60));
    for k in [1, 2, 21, 31, 32] {
        let expected = naive_spectrum(&reads(), k);
        for pes in [1, 2, 3, 8] {
            assert_eq!(output("kmer", pes, &["-k", &k.to_string(), &path]), expected, "{k} {pes}");
        }
    }
}

#[test]
fn the_form_of_a_file_changes_nothing() {
    let expected = naive_spectrum(&reads(), 21);
    for text in
        [fasta(&reads(), 1000), fasta(&reads(), 7), fastq(&reads(), 1000), fastq(&reads(), 7)]
    {
        let (head, tail) = text.split_at(1000);
        let forms = [
            ("clean", text.clone().into()),
            ("lower case", text.to_lowercase().into()),
            ("CRLF", text.replace('\n', "\r\n").into()),
            ("blank lines", format!("\n \n{}", text.replace('\n', "\n\n")).into()),
            ("trailing spaces", text.replace('\n', " \t\n").into()),
            ("no last newline", text.trim_end().into()),
            ("byte order mark", format!("\u{feff}{text}").into()),
            ("gzip", gzip(&text)),
            ("gzip members", [gzip(head), gzip(""), gzip(tail)].concat()),
        ];
        for (form, bytes) in forms {
            assert_eq!(output("kmer", 2, &[&file("form", bytes)]), expected, "{form}: {head}");
        }
    }
}

#[test]
fn u_counts_as_t() {
    let dna = [genome(70_000), genome(5000)];
    let expected = naive_spectrum(&dna, 21);
    for (form, rna) in [
        ("all", dna.clone().map(|it| it.replace('T', "U"))),
        ("lower case", dna.clone().map(|it| it.replace('T', "u"))),
        ("a few", dna.clone().map(|it| it.replace("AT", "AU"))),
        ("after DNA", [dna[0].clone(), dna[1].replace('T', "U")]),
    ] {
        for text in [fasta(&rna, 60), fastq(&rna, 60)] {
            assert_eq!(output("kmer", 2, &[&file("rna", text)]), expected, "{form}");
        }
    }
}

#[test]
fn comments_are_not_counted_and_end_no_run() {
    let expected = naive_spectrum(&reads(), 21);
    let (fasta, fastq) = (fasta(&reads(), 60), fastq(&reads(), 1000));
    for comment in [";", ";GATTACAGATTACAGATTACAGATTACA", " ; 5' -> 3', 37 °C\r", "# a cat"] {
        for (place, text) in [
            ("once", fasta.replacen("\nA", &format!("\n{comment}\nA"), 1)),
            ("first", format!("{comment}\n\n{comment}\n{fasta}")),
            ("last", format!("{fasta}{comment}")),
            ("after each line", fasta.replace('\n', &format!("\n{comment}\n"))),
            ("on each line", fasta.replace('\n', &format!(" {comment}\n"))),
            ("around FASTQ", format!("{comment}\n{fastq}{comment}")),
            ("in FASTQ", fastq.replace("@a cat\n", &format!("{comment}\n@a cat\n{comment}\n"))),
        ] {
            let path = file("comments", text);
            assert_eq!(output("kmer", 1, &[&path]), expected, "{comment:?} {place}");
        }
    }
}

#[test]
fn qualities_are_no_comments() {
    let path = file("qualities.fq", "@a\nACGT\n+\n;;;;\n@b\nAC\nGT\n+\n#I\n;I\n");
    assert_eq!(output("kmer", 1, &["-k3", &path]), "4 1\n");
}

#[test]
fn files_joined_without_a_newline_stay_apart() {
    let path = file("joined.fa", fasta(&reads(), 60).replace("\n>", ">").replace("cat>", "cat\n>"));
    assert_eq!(output("kmer", 2, &["-k3", &path]), naive_spectrum(&reads(), 3));
}

#[test]
fn many_files_and_a_pipe_add_up() {
    let reads = reads();
    let (piped, rest) = reads.split_at(100);
    let write = |(index, part)| file(&format!("part {index}.fq.gz"), gzip(&fastq(part, 1000)));
    let paths: Vec<String> = rest.chunks(5).enumerate().map(write).collect();
    for pipe in ["-", "/dev/stdin"] {
        let mut args: Vec<&str> = paths.iter().map(String::as_str).collect();
        args.insert(1, pipe);
        let outcome = run("kmer", 3, &args, fasta(piped, 60).as_bytes());
        assert_eq!(outcome.stdout, naive_spectrum(&reads, 21), "{}", outcome.stderr);
    }
}

#[test]
fn one_record_may_span_many_rounds() {
    let record = [genome(400_000).repeat(3)];
    let path = file("long.fa", fasta(&record, usize::MAX));
    assert_eq!(output("kmer", 3, &["-k12", &path]), naive_spectrum(&record, 12));
}

#[test]
fn a_homopolymer_may_overflow_one_inbox() {
    let path = file("poly-a.fa", fasta(&["A".repeat(700_020)], 80));
    assert_eq!(output("kmer", 4, &[path.as_str(); 4]), "2800000 1\n");
}

#[test]
fn there_may_be_next_to_nothing_to_count() {
    assert_eq!(output("kmer", 8, &["-k3", &file("tiny.fa", ">\nACGT")]), "2 1\n");
    let outcome = run("kmer", 2, &[&file("empty.fa", "")], b"");
    assert_eq!((outcome.status, outcome.stdout.as_str()), (0, ""));
    assert!(outcome.stderr.contains("empty.fa is empty"), "{outcome:?}");
}

#[test]
fn synthetic_reads_depend_on_the_seed_alone() {
    let alone = run("kmer", 1, &["--reads=1000"], b"");
    assert!(alone.stderr.contains("1000 synthetic reads from seed 1"), "{alone:?}");
    assert!(alone.stderr.contains("130,000 21-mers"), "{alone:?}");
    assert_eq!(output("kmer", 3, &["--reads=1000"]), alone.stdout);
    assert_ne!(output("kmer", 3, &["--reads=1000", "--seed=2"]), alone.stdout);
}

//! Bad input to `kmer`.

use crate::kmer::{fastq, genome};
use crate::{file, gzip, output, run};

/// The job fails with one line, whichever PE meets the file.
#[track_caller]
pub fn assert_refused(path: &str, cause: &str) {
    let good = file(&format!("beside-{}", path.rsplit('/').next().unwrap()), ">a\nACGTACGT\n");
    for (pes, args) in [(1, vec!["-k3", path]), (3, vec!["-k3", &good, path, path])] {
        let outcome = run("kmer", pes, &args, b"");
        assert_eq!((outcome.status, outcome.stdout.as_str()), (1, ""), "{outcome:?}");
        assert_eq!(outcome.stderr.lines().count(), 1, "{outcome:?}");
        assert!(outcome.stderr.starts_with(&format!("kmer: {path}: ")), "{outcome:?}");
        assert!(outcome.stderr.contains(cause), "{outcome:?}");
    }
}

#[test]
fn a_file_that_cannot_be_read() {
    assert_refused("no such.fa", "No such file");
    assert_refused("examples", "Is a directory");
}

#[test]
fn a_truncated_gzip() {
    let whole = gzip(&format!(">a\n{}\n", genome(700_000)));
    for length in [2, 5, 20, whole.len() - 1000, whole.len() - 1] {
        assert_refused(&file("cut.fa.gz", &whole[..length]), "truncated");
    }
}

#[test]
fn a_fastq_truncated_anywhere_in_a_record() {
    let record = fastq(&["ACGT".to_owned()], 80);
    for length in 1..record.len() - 1 {
        let path = file("cut.fq", format!("{record}{}", &record[..length]));
        assert_refused(&path, "in record 2");
    }
}

#[test]
fn a_file_that_is_not_dna() {
    let protein = ">insulin\nMALWMRLLPLLALLALWGPDPAAAFVNQHLCGSHLVEALYLVCGERGFFYTPKT\n";
    assert_refused(&file("protein.fa", protein), "not DNA");
    assert_refused(&file("proteins.fa.gz", gzip(&protein.repeat(5000))), "not DNA");
    assert_refused(&file("peptides.fa", ">a\nMALWMRK\n".repeat(9)), "letters in the file");
    assert_refused(&file("zeros.fa", ">a\nACGT\n>b\nAC\0\0"), "record 2 holds the byte 0x00");
    assert_refused(&file("text", "Dear reader\n"), "it starts with \"Dear reader");
    assert_refused(&file("binary", b"\x7fELF\x02"), "not FASTA or FASTQ");
    assert_refused(&file("cr.fa", ">a\rACGT\r"), "lines end in CR");
    assert_refused(&file("cr.fq", "@a\rACGT\r+\rIIII\r"), "lines end in CR");
}

#[test]
fn a_good_start_hides_nothing() {
    let dna = format!(">a\n{}\n", genome(70_000));
    let protein = ">insulin\nMALWMRLLPLLALLALWGPDPAAAFVNQHLCGSHLVEALYLVCGERGFFYTPKT\n";
    assert_refused(&file("late-protein.fa", format!("{dna}{protein}")), "letters in record 2");
    assert_refused(&file("late-fastq.fa", format!("{dna}@b\nACGT\n+\nCCCC\n")), "FASTQ header");
    assert_refused(&file("late-cr.fa", format!("{dna};b\r>c\rACGT\r")), "lines end in CR");
    assert_refused(&file("comment-cr.fa", ";a\r>b\rACGT\r"), "lines end in CR");
}

#[test]
fn usage_shows_once() {
    for k in ["0", "33", "-1", "many"] {
        let outcome = run("kmer", 3, &["-k", k], b"");
        assert_eq!((outcome.status, outcome.stdout.as_str()), (2, ""), "{outcome:?}");
        assert_eq!(outcome.stderr.matches(&format!("invalid value '{k}'")).count(), 1);
    }
    assert_eq!(output("kmer", 3, &["--help"]).matches("Usage:").count(), 1);
}

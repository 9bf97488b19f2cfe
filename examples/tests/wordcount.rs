use crate::{file, output, run};
use std::collections::BTreeMap;

fn serially(texts: &[&str], top: usize) -> String {
    let mut counts = BTreeMap::<String, u64>::new();
    for word in texts
        .iter()
        .flat_map(|text| text.split(|it: char| !it.is_ascii_alphabetic()))
        .filter(|it| !it.is_empty())
    {
        *counts.entry(word.to_lowercase()).or_default() += 1;
    }
    let mut counts = Vec::from_iter(counts);
    counts.sort_by_key(|&(_, count)| !count);
    counts.iter().take(top).map(|(word, count)| format!("{count} {word}\n")).collect()
}

#[test]
fn it_counts_as_one_thread_does() {
    const BLOCK: usize = 256 << 10;
    let word = |nth: usize| {
        ["The", "cat's", "naïve", "x", "DOG,\r\n", "9lives"][nth * nth % 6].repeat(1 + nth % 11 / 9)
    };
    let prose = String::from_iter((0..150_000).map(|nth| word(nth) + " " + &word(nth / 7)));
    // Words end and begin at the edges of blocks, and one covers a whole block.
    let edges = [
        " ".repeat(BLOCK - 3),
        "end ".into(),
        " ".repeat(BLOCK - 1),
        "begin ".into(),
        "a".repeat(2 * BLOCK),
        " b".into(),
    ]
    .concat();
    let texts = [&*prose, &edges, "", "\u{feff}tie Tie two"];
    let paths = Vec::from_iter(
        texts.iter().enumerate().map(|(nth, text)| file(&format!("words-{nth}"), text)),
    );
    let paths = Vec::from_iter(paths.iter().map(String::as_str));
    for pes in [1, 2, 3] {
        assert!(
            output("wordcount", pes, &[&["--top", "1000"], &paths[..]].concat())
                == serially(&texts, 1000),
            "on {pes}"
        );
    }
    assert_eq!(output("wordcount", 2, &paths[..1]), serially(&texts[..1], 20));
    assert_eq!(output("wordcount", 5, &["--top", "1", paths[3]]), "2 tie\n");
    assert_eq!(output("wordcount", 2, &[paths[2]]), "");
}

#[test]
fn a_file_that_it_cannot_count_is_named() {
    let wide = file("words-utf16", b"\xff\xfea\0b\0");
    for (path, cause) in
        [(&*wide, "UTF-16"), ("/no/such/file", "No such file"), ("/", "not a regular file")]
    {
        let outcome = run("wordcount", 2, &[path], b"");
        assert!(outcome.status == 1 && outcome.stdout.is_empty(), "{outcome:?}");
        assert!(outcome.stderr.contains(path) && outcome.stderr.contains(cause), "{outcome:?}");
    }
}

use crate::{file, gzip, output, run};

#[test]
fn it_passes_its_own_check() {
    let alone = output("pagerank", 1, &[]);
    assert!(alone.contains("checked"), "{alone}");
    assert_eq!(output("pagerank", 3, &[]), alone);
}

/// With one edge, the rank `r` of its start is `0.075 + 0.425 * (1 - r)`.
#[test]
fn it_reads_an_edge_list_however_it_was_saved() {
    let snap = "# Directed graph\n# FromNodeId\tToNodeId\n7\t90000000000\n";
    let forms = [
        snap.into(),
        gzip(snap),
        "\u{feff}7 90000000000\r\n\r\n".into(),
        "7,90000000000,-1,1407470400".into(),
    ];
    for (nth, form) in forms.into_iter().enumerate() {
        let ranks = output("pagerank", 1 + nth, &[&file(&format!("edges-{nth}"), form)]);
        assert_eq!(ranks, "90000000000 0.649122807\n7 0.350877193\n");
    }
}

#[test]
fn a_bad_file_is_an_error_that_names_the_cause() {
    let bad: [(&[u8], _); 4] = [
        (b"1 2\n3 x\n", "line 2"),
        (b"# none\n", "no edges"),
        (b"1 2\r2 3\r", "carriage"),
        (b"\xff\xfe1\0", "UTF-8"),
    ];
    for (nth, (text, cause)) in bad.into_iter().enumerate() {
        let outcome = run("pagerank", 2, &[&file(&format!("bad-edges-{nth}"), text)], b"");
        assert!(
            outcome.status == 1 && outcome.stdout.is_empty() && outcome.stderr.contains(cause),
            "{outcome:?}"
        );
    }
}

//! `isomem bench`. Each case checks its own results; no test looks at how long it took.

use serde_json::Value;

use crate::{ISOMEM, bounded, outcome};

/// The name and the number of PEs of each figure.
fn figures(args: &[&str]) -> Vec<(String, u64)> {
    let (status, stdout, stderr) = outcome(bounded(ISOMEM).args(args).arg("--json"));
    assert_eq!(status, 0, "{stderr}");
    let figure = |figure: &Value| {
        assert!(figure["ns"].is_f64(), "{figure}");
        (figure["case"].as_str().unwrap().to_owned(), figure["pes"].as_u64().unwrap())
    };
    serde_json::from_str::<Vec<Value>>(&stdout).unwrap().iter().map(figure).collect()
}

#[test]
fn starts_its_own_pes() {
    let expected = [("put8".into(), 2), ("crowded_barrier".into(), 8), ("start".into(), 2)];
    assert_eq!(figures(&["bench", "PUT8", "crowded barrier", "start"]), expected);
}

#[test]
fn every_case_is_right_under_a_launcher() {
    let figures = figures(&["run", "-n", "3", ISOMEM, "bench"]);
    assert_eq!(figures.len(), 18);
    assert!(figures.iter().all(|&(_, pes)| pes == 3));
}

#[test]
fn an_unknown_case_is_named_once() {
    let (status, _, stderr) = outcome(bounded(ISOMEM).args(["bench", "--sweep", "put9"]));
    assert_eq!((status, stderr.lines().count()), (1, 1));
    assert!(stderr.contains("\"put9\"") && stderr.contains("all_to_all"), "{stderr}");
}

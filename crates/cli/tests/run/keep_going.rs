use crate::{job, outcome};

/// PE 1 is killed. The others outlast the grace period, and exit with their number times `$0`.
const LOSES_ONE: &str = r#"[ $ISOMEM_PE = 1 ] && kill -9 $$; sleep 0.5; echo "$ISOMEM_KEEP_GOING"; exit $((ISOMEM_PE * $0))"#;
const LOSS: &str = "isomem: PE 1 was killed by signal 9 (Killed); the job goes on\n";

#[test]
fn the_survivors_run_on_and_give_the_status() {
    let run = |status| outcome(job("-n 3 --keep-going --grace 1ms", LOSES_ONE).arg(status));
    assert_eq!(run("0"), (0, "1\n1\n".into(), LOSS.into()));
    let (status, _, stderr) = run("3");
    assert!(status == 6 && stderr.ends_with("isomem: PE 2 exited with status 6\n"), "{stderr}");
}

#[test]
fn a_setting_does_the_same() {
    let run = |value| outcome(job("-n 2", LOSES_ONE).arg("0").env("ISOMEM_KEEP_GOING", value));
    assert_eq!(run(" Yes\r").0, 0);
    let (status, _, stderr) = run("maybe");
    assert!(status != 0 && stderr.contains("ISOMEM_KEEP_GOING is \"maybe\""), "{stderr}");
}

#[test]
fn a_job_with_no_survivor_fails() {
    assert_eq!(outcome(&mut job("-n 2 --keep-going", "kill -9 $$")).0, 137);
}

#[test]
fn the_grace_period_can_be_set() {
    let script = "[ $ISOMEM_PE = 1 ] && exit 7; sleep 2; echo saved";
    for mut job in [job("-n 2 --grace 1h", script), job("-n 2", script)] {
        let (status, stdout, _) = outcome(job.env("ISOMEM_GRACE", "50 S"));
        assert_eq!((status, &*stdout), (7, "saved\n"));
    }
    assert!(outcome(&mut job("-n 2 --grace soon", script)).2.contains("must be seconds"));
}

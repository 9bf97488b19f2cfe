//! Programs that a PE spawns run alone, and a PE behind a wrapper is never taken for one.

use std::io::{BufRead, BufReader};
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio, exit};
use std::time::Duration;
use std::{env, fs, thread};

use rustix::process::{Resource, Rlimit, setrlimit};

use super::{Launch, PASSED, again, connect, job, join, role, this_test};

/// What this test does when it is the program that is started.
fn report_and_exit() -> ! {
    let outcome = connect().map(|launcher| launcher.is_some());
    let file = env::var("REPORT").unwrap();
    fs::write(format!("{file}.part"), format!("{outcome:?}")).unwrap();
    fs::rename(format!("{file}.part"), file).unwrap();
    exit(0)
}

/// Runs a job of one PE, which calls `start` with a shell that runs `script`. Returns the report
/// of the program, which is `"$@"` in the script.
fn report_of(script: &str, start: impl FnOnce(&mut Command)) -> String {
    if role().is_some() {
        report_and_exit();
    }
    if env::var_os("REPORT").is_some() {
        let mut shell = Command::new("sh");
        shell.args(["-c", script, "sh"]).arg(env::current_exe().unwrap()).args(this_test());
        start(shell.env("ROLE", "program"));
        exit(0);
    }
    let test = thread::current().name().unwrap().replace(':', "-");
    let file = env::temp_dir().join(format!("isomem-{}-{test}", std::process::id()));
    let launch = Launch::new("timeout", 1).args(["--foreground", "60"]);
    let launch = launch.args([env::current_exe().unwrap()]).args(this_test());
    assert_eq!(launch.env("REPORT", &file).run().unwrap(), 0);
    fs::write(file.with_extension("job-ended"), "").unwrap();
    let report = (0..6000).find_map(|_| {
        thread::sleep(Duration::from_millis(10));
        fs::read_to_string(&file).ok()
    });
    let _ = (fs::remove_file(file.with_extension("job-ended")), fs::remove_file(file));
    report.expect("the program reports")
}

fn spawn_from_pe(shell: &mut Command) {
    let _launcher = join();
    assert!(shell.output().unwrap().status.success());
}

#[test]
fn a_child_runs_alone() {
    assert_eq!(report_of(r#""$@""#, spawn_from_pe), "Ok(false)");
}

#[test]
fn an_orphan_runs_alone() {
    let script = r#"(while [ -e /proc/$$ ] && ! grep -q zombie /proc/$$/status; do sleep 0.01; done; "$@") &"#;
    assert_eq!(report_of(script, spawn_from_pe), "Ok(false)");
}

#[test]
fn a_daemon_that_starts_after_the_job_runs_alone() {
    let script = r#"
        later='for _ in $(seq 600); do [ -e "$REPORT.job-ended" ] && exec "$@"; sleep 0.1; done'
        setsid --fork sh -c "exec >/dev/null 2>&1; $later" sh "$@""#;
    assert_eq!(report_of(script, spawn_from_pe), "Ok(false)");
}

#[test]
fn a_child_runs_alone_where_the_limit_on_locks_is_fixed() {
    let report = report_of(r#""$@""#, |shell| {
        setrlimit(Resource::Locks, Rlimit { current: Some(100), maximum: Some(100) }).unwrap();
        spawn_from_pe(shell);
    });
    assert_eq!(report, "Ok(false)");
}

#[test]
fn a_pe_that_executes_another_program_is_an_error() {
    let report = report_of(r#"exec "$@""#, |shell| {
        let _launcher = join();
        panic!("{}", shell.exec());
    });
    assert!(report.contains("were closed"), "{report}");
}

#[test]
fn a_wrapper_that_closes_the_descriptors_is_an_error_in_the_background_too() {
    let report = report_of(r#"(sleep 0.1; "$@") &"#, |shell| {
        for descriptor in super::guest::launcher_descriptors() {
            // SAFETY: nothing in this process owns the inherited descriptors.
            unsafe { libc::close(descriptor) };
        }
        shell.output().unwrap();
    });
    assert!(report.contains("have the wrapper pass them on"), "{report}");
}

#[test]
fn the_child_of_a_rank_that_joined_in_another_way_runs_alone() {
    match role().as_deref() {
        None => {
            let torchrun = [("RANK", "1"), ("WORLD_SIZE", "2"), ("LOCAL_RANK", "1")];
            assert_eq!(again("rank").envs(torchrun).output().unwrap().status.code(), Some(PASSED));
        }
        Some("rank") => {
            isomem_launch::mark_as_pe().unwrap();
            exit(again("child").status().unwrap().code().unwrap());
        }
        Some(_) => exit(if connect().unwrap().is_none() { PASSED } else { 1 }),
    }
}

#[test]
fn a_pe_can_launch_a_job_of_its_own() {
    let status = job(1, |_| {
        let launcher = join();
        if role().is_some() {
            exit(if launcher.size() == 2 { PASSED } else { 1 });
        }
        let inner = Launch::new(env::current_exe().unwrap(), 2).args(this_test());
        exit(inner.env("ROLE", "inner").run().unwrap());
    });
    assert_eq!(status, PASSED);
}

/// The child holds no descriptor of the job, and the PE has gone, so only the supervisor can do it.
#[test]
fn killing_the_supervisor_kills_the_child_of_a_pe_that_has_exited() {
    if role().is_some() {
        job(2, |rank| {
            let _launcher = join();
            if rank == 0 {
                thread::sleep(Duration::MAX);
            }
            let (pe, supervisor) = (std::process::id(), std::os::unix::process::parent_id());
            let script = format!(
                "while [ -e /proc/{pe} ]; do sleep 0.01; done; echo ids {supervisor} $$; exec sleep 100"
            );
            drop(Command::new("sh").args(["-c", &script]).spawn());
        });
    }
    let mut running = again("supervisor").stdout(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(running.stdout.take().unwrap()).lines().map(Result::unwrap);
    let ids = lines.find_map(|line| Some(line.split_once("ids ")?.1.to_owned())).unwrap();
    let (supervisor, child) = ids.split_once(' ').unwrap();
    // SAFETY: the call takes plain integers.
    unsafe { libc::kill(supervisor.parse().unwrap(), libc::SIGKILL) };
    running.wait().unwrap();
    assert!((0..3000).any(|_| {
        thread::sleep(Duration::from_millis(10));
        fs::read_to_string(format!("/proc/{child}/status")).map_or(true, |it| it.contains("zombie"))
    }));
}

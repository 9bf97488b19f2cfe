//! Command lines that were written for Open MPI's `oshrun`.

use std::fs;
use std::io::Write;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::{ISOMEM, bounded, finish, job, outcome, sorted};

/// A folder with the programs `a`, `b`, `true` and `sub/c`, which say who they are, and with `oshrun`.
fn folder(test: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("open_mpi").join(test);
    // Another process writes the programs, or a child of another test could inherit them open, and they would not run.
    let script = r#"mkdir -p "$0/sub" && cd "$0" && for name in a b true sub/c; do printf "$1" >$name; done"#;
    let program = "#!/bin/sh\necho $ISOMEM_PE/$ISOMEM_NPES ${0##*/} $A $B \"$@\"\n";
    assert_eq!(outcome(bounded("sh").args(["-c", script]).arg(&folder).arg(program)).0, 0);
    for name in ["a", "b", "true", "sub/c"] {
        fs::set_permissions(folder.join(name), fs::Permissions::from_mode(0o755)).unwrap();
    }
    assert_eq!(outcome(bounded("ln").args(["-sf", ISOMEM]).arg(folder.join("oshrun"))).0, 0);
    folder
}

fn run(folder: &Path, line: &str) -> Command {
    let mut command = bounded(folder.join("oshrun"));
    command.current_dir(folder).env_remove("A").env_remove("B").args(line.split(' '));
    command
}

/// Each command line must succeed quietly and print these lines, which commas separate.
fn prints(folder: &Path, cases: &[(&str, &str)]) {
    for (line, expected) in cases {
        let (status, stdout, stderr) = outcome(&mut run(folder, line));
        assert_eq!((status, &*sorted(&stdout).join(","), &*stderr), (0, *expected, ""), "{line}");
    }
}

#[test]
fn a_colon_starts_another_program() {
    let folder = folder("colon");
    fs::write(
        folder.join("apps"),
        "\u{feff} # two programs\n-np 1 -- ./a x#y #z\n\n-np 1 -x B=2 ./b\n",
    )
    .unwrap();
    prints(
        &folder,
        &[
            ("-np 1 ./a x : -np 2 ./b -np y", "0/3 a x,1/3 b -np y,2/3 b -np y"),
            (
                "-x A=1 -np 1 ./a : -x B=2=3 -n 1 ./b : -n 1 -x A=4 ./a :",
                "0/3 a 1,1/3 b 1 2=3,2/3 a 4",
            ),
            ("-np 1 ./a : -np 1 -- ./b -- c", "0/2 a,1/2 b -- c"),
            ("-np 1 -- ./a : -np 1 ./b", "0/2 a,1/2 b"),
            ("-x A=1 --app apps", "0/2 a 1 x#y #z,1/2 b 1 2"),
        ],
    );
}

#[test]
fn isomem_run_passes_a_colon_on() {
    let stdout = outcome(job("-n 1", r#"echo "$@""#).args(["sh", ":", "-n", "1", "b", ":"])).1;
    assert_eq!(stdout, ": -n 1 b :\n");
}

#[test]
fn parameters_come_from_files_and_the_environment() {
    let folder = folder("parameters");
    fs::write(folder.join("options"), "# A comment\n-x A=7 --mca btl self\n").unwrap();
    fs::write(folder.join("values"), "mca_base_env_list = B=8\n").unwrap();
    prints(
        &folder,
        &[
            ("--tune options,values -np 1 ./a", "0/1 a 7 8"),
            ("--tune options -x A=1 -np 1 ./a", "0/1 a 1"),
            (
                "-mca mca_base_env_list_delimiter + -mca mca_base_env_list A=1+B=2 -n 1 a",
                "0/1 a 1 2",
            ),
        ],
    );
    let stdout = |line| {
        let mut command = run(&folder, line);
        command.env("OMPI_MCA_mca_base_env_list", "A=9");
        outcome(command.env("PRTE_MCA_rmaps_default_mapping_policy", "ppr:1:node")).1
    };
    assert_eq!(stdout("./a"), "0/1 a 9\n");
    assert_eq!(stdout("--mca mca_base_env_list A=1 ./a"), "0/1 a 1\n");
}

#[test]
fn a_program_is_found_in_its_folder_after_the_path() {
    prints(
        &folder("search"),
        &[
            ("-np 2 a", "0/2 a,1/2 a"),
            ("-np 1 true", ""),
            ("-np 1 --path . true", "0/1 true"),
            ("-np 1 -wdir sub c : -np 1 ./a : -np 1 --wd sub ./c", "0/3 c,1/3 a,2/3 c"),
        ],
    );
}

#[test]
fn options_give_the_number_of_pes() {
    let folder = folder("count");
    let name = rustix::system::uname().nodename().to_string_lossy().into_owned();
    fs::write(folder.join("hosts"), format!("# this one\n{name} slots=2 max_slots=8\n")).unwrap();
    for options in [
        "-n2",
        "-c 2",
        "--n 2",
        "-N 2",
        "-npernode 2",
        "--map-by ppr:2:node",
        "-N 3 -np 2",
        "-H localhost:2",
        &format!("--host {name},127.0.0.1"),
        "-host localhost:8 -np 2",
        "-machinefile hosts",
    ] {
        prints(&folder, &[(&format!("{options} ./a"), "0/2 a,1/2 a")]);
    }
    fs::write(folder.join("three"), "\u{feff}localhost slots=3\r\n").unwrap();
    fs::write(folder.join("apps"), "./a\n").unwrap();
    for line in [
        "--default-hostfile three ./a",
        "--mca prte_default_hostfile three ./a",
        "--default-hostfile hosts --hostfile three ./a",
        "--mca rmaps_default_mapping_policy ppr:3:node ./a",
        "--hostfile three --app apps",
        "-N 3 --app apps",
    ] {
        prints(&folder, &[(line, "0/3 a,1/3 a,2/3 a")]);
    }
    let threads = rustix::thread::sched_getaffinity(None).unwrap().count() as usize;
    assert_eq!(outcome(&mut run(&folder, "--use-hwthread-cpus ./a")).1.lines().count(), threads);
}

#[test]
fn options_without_a_meaning_are_accepted() {
    let ignored = "--oversubscribe -allow-run-as-root -q --rank-by core --prefix=/opt -x HOME \
                   --mca btl ^openib -mca x -1 --map-by slot:OVERSUBSCRIBE --bind-to socket";
    prints(
        &folder("ignored"),
        &[
            (&format!("{ignored} -np 1 ./a --oversubscribe"), "0/1 a --oversubscribe"),
            ("--mca mca_base_env_list A=1;HOME;B=2 -np 1 ./a", "0/1 a 1 2"),
        ],
    );
}

#[test]
fn what_cannot_be_done_is_explained() {
    let folder = folder("refused");
    // The address is reserved for documentation, and needs no look-up.
    fs::write(folder.join("hosts"), "localhost\n192.0.2.1 slots=2\n").unwrap();
    fs::write(folder.join("apps"), "-np 1 ./a\n").unwrap();
    for (line, parts) in [
        ("-np 2 --default-hostfile hosts ./a", ["is not this machine", "mpirun"]),
        ("--mca rmaps_default_mapping_policy seq ./a", ["mapping policy", "mpirun"]),
        ("--tune apps ./a", ["\"-np 1 ./a\"", "on the command line"]),
        ("-np 3 --app apps", ["--app", "in a line of that file"]),
        ("--app apps ./b", ["--app", "in a line of that file"]),
        ("--wdir sub --app apps", ["--wdir", "in the lines of"]),
        ("-np 1 ./a : --app apps ./b", ["after `:`", "--app once"]),
        ("-np 2 --host localhost,192.0.2.1:4 ./a", ["\"192.0.2.1\" is not this machine", "srun"]),
        ("-np 2 --hostfile hosts ./a", ["\"192.0.2.1\" is not this machine", "mpirun"]),
        ("-np 2 -nolocal ./a", ["-nolocal is not an option", "mpirun"]),
        ("-np 2 --rankfile hosts ./a", ["--rankfile is not an option", "mpirun"]),
        ("-np 1 ./a : -f 1", ["after `:`", "-f is not an option"]),
        ("-np 1 ./a : -np 1", ["after `:`", "no program"]),
        ("-np 1 ./a : -np 0 ./b", ["0 PEs", "from 1"]),
        ("-np 1 ./a : -np 1 ./missing", ["\"./missing\"", "No such file"]),
        ("-np 1 -wdir missing ./a", ["\"missing\"", "no folder"]),
        ("-np 1 --stdin 1 ./a", ["PE 1", "stdin"]),
        ("-np 1 --bind-to cores ./a", ["'cores'", "none"]),
    ] {
        let (status, _, stderr) = outcome(&mut run(&folder, line));
        assert!(status > 0 && parts.iter().all(|part| stderr.contains(part)), "{line}: {stderr}");
    }
}

#[test]
fn an_allocation_of_several_machines_is_pointed_out() {
    let stderr = |options| {
        outcome(job(options, "true").env("SLURM_JOB_NUM_NODES", "4").env_remove("SLURM_STEP_ID")).2
    };
    assert!(stderr("-np 1").contains("one of the allocation's 4 machines"));
    assert_eq!(stderr("-np 1 -H localhost"), "");
}

#[test]
fn binding_is_honoured() {
    let script = "sed -n 's/^Cpus_allowed_list:.//p' /proc/self/status";
    let cpus = |options: &str| outcome(&mut job(options, script)).1;
    let all = cpus("-np 1");
    assert_eq!(cpus("-np 2 --bind-to none"), all.repeat(2));
    assert_eq!(cpus("-np 2 --mca hwloc_base_binding_policy none"), all.repeat(2));

    let last = all.trim().rsplit([',', '-']).next().unwrap();
    let (_, stdout, stderr) =
        outcome(&mut job(&format!("--cpu-set {last} --report-bindings"), script));
    assert_eq!(
        (stdout.trim(), stderr),
        (last, format!("isomem: PE 0 is pinned to CPUs [{last}]\n"))
    );

    // A job inside that PE has one PE for each core that it was given.
    for options in ["-np 1 --bind-to core", "-np 1 --map-by slot:PE=1"] {
        assert_eq!(outcome(&mut job(options, &format!("exec '{ISOMEM}' run echo PE"))).1, "PE\n");
    }
}

#[test]
fn streams_go_where_they_are_told() {
    for (options, expected) in [
        ("-np 2 --stdin 1 --tag-output --merge-stderr-to-stdout", "[PE 1] a\n"),
        ("-np 2 --output tag,merge", "[PE 0] a\n"),
    ] {
        let mut child = job(options, "cat >&2").spawn().unwrap();
        child.stdin.take().unwrap().write_all(b"a\n").unwrap();
        assert_eq!(finish(child), (0, expected.into(), String::new()));
    }
    let stdin = outcome(&mut job("-np 1 --stdin none", "readlink /proc/self/fd/0")).1;
    assert_eq!(stdin, "/dev/null\n");
}

#[test]
fn a_timeout_ends_the_job() {
    let ended =
        (110, String::new(), "isomem: the job has reached its timeout, and is ended\n".into());
    assert_eq!(outcome(&mut job("-np 2 --timeout 0.1", "exec sleep 600")), ended);
    assert_eq!(outcome(job("-np 2", "exec sleep 600").env("MPIEXEC_TIMEOUT", "0.1")), ended);
    assert_eq!(outcome(&mut job("-np 2 --timeout 600", "true")).0, 0);
}

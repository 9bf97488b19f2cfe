//! What a process concludes from the variables of a launcher that it cannot join.

use std::io::{self, Write};
use std::process::exit;

use super::{again, connect, role};

const ALONE: &str = "Ok(false)";

/// Checks that `connect`, with only these variables, gives a result whose text has `expected`.
fn check(cases: &[(&str, &str)]) {
    if role().is_some() {
        let outcome = connect().map(|launcher| launcher.is_some());
        io::stderr().write_all(format!("{outcome:?}").as_bytes()).unwrap();
        exit(0);
    }
    for (variables, expected) in cases {
        let mut program = again("program");
        program.env_clear().env("ROLE", "program");
        program.envs(variables.split(',').flat_map(|pair| pair.split_once('=')));
        let said = String::from_utf8(program.output().unwrap().stderr).unwrap();
        assert!(said.contains(expected), "{variables}: {said}");
    }
}

#[test]
fn a_launcher_that_cannot_be_used_says_what_to_do() {
    check(&[
        ("SLURM_STEP_NUM_TASKS=4", "--mpi=pmi2"),
        ("PMI_FD=99,PMI_RANK=0,PMI_SIZE=2", "keep PMI_FD open"),
        (
            "PMIX_NAMESPACE=job,PMIX_RANK=0,ISOMEM_PMIX_LIBRARY=/no/libpmix.so",
            "\"/no/libpmix.so\" does not load",
        ),
        ("ISOMEM_SUPERVISOR=0:1", "of its own version"),
        ("RANK=0,WORLD_SIZE=2,LOCAL_RANK=0", "isomem run -n"),
        ("RANK=1,WORLD_SIZE=2,MASTER_ADDR=localhost", "WORLD_SIZE=2"),
        ("RANK=0,WORLD_SIZE=2,LOCAL_RANK=0,ISOMEM_PES=4", "WORLD_SIZE=2"),
        ("HOROVOD_RANK=0,HOROVOD_SIZE=2", "horovodrun --mpi"),
        ("JSM_NAMESPACE_RANK=0,JSM_NAMESPACE_SIZE=6", "JSM_NAMESPACE_SIZE=6"),
        ("FLUX_TASK_RANK=0,FLUX_JOB_SIZE=2", "pmi=simple"),
        ("MP_CHILD=0,MP_PROCS=2", "MP_PROCS=2"),
        ("PALS_APID=4f2c", "--pmi=pmix"),
        ("ALPS_APP_PE=1", "ALPS_APP_PE=1"),
        ("NETSTART=1 127.0.0.1 4000 77 0", "NETSTART=1 "),
        // A launcher of one task must not hide the launcher of several that it started.
        ("SLURM_STEP_NUM_TASKS=1,RANK=0,WORLD_SIZE=2,LOCAL_RANK=0", "WORLD_SIZE=2"),
        ("PMI_SIZE=1,SLURM_STEP_NUM_TASKS=1,HOROVOD_RANK=0,HOROVOD_SIZE=2", "HOROVOD_SIZE=2"),
    ]);
}

#[test]
fn one_task_and_stray_variables_run_alone() {
    let cases = [
        "SLURM_STEP_NUM_TASKS=1",
        "SLURM_STEP_NUM_TASKS=4,ISOMEM_PES=1",
        "SLURM_NTASKS=4,SLURM_PROCID=0,SLURM_JOB_ID=7",
        "RANK=0,WORLD_SIZE=1,LOCAL_RANK=0",
        "RANK=1,WORLD_SIZE=2,LOCAL_RANK=1,ISOMEM_PES=1",
        "WORLD_SIZE=8,MASTER_ADDR=localhost,MASTER_PORT=29500",
        "RANK=,WORLD_SIZE=8,MASTER_ADDR=localhost",
        "RANK=3,SIZE=8,WORLD_SIZE=100",
        "MP_PROCS=4",
        "ALPS_APP_PE=0",
    ];
    check(&cases.map(|variables| (variables, ALONE)));
}

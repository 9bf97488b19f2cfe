"""The package `isomem`, under each launcher."""

import pytest
from jobs import ISOMEM, check, run, two_ranks

CASES = [
    "one_sided",
    "atomics",
    "collectives",
    "messages",
    "a_view_keeps_its_memory",
    "bad_arguments",
    "waits_let_python_run",
]


@pytest.mark.parametrize("transport", ["shmem", "tcp"])
@pytest.mark.parametrize("size", [2, 3])
def test_the_package(size, transport):
    job = run([ISOMEM, "run", "-n", str(size)], *CASES, transport=transport)
    check(job, CASES, range(size), size)


@pytest.mark.parametrize("transport", ["shmem", "tcp"])
def test_survivors_shrink(transport):
    job = run([ISOMEM, "run", "--keep-going", "-n", "3"], "shrinks", transport=transport)
    check(job, ["shrinks"], [1, 2], 3)


def test_an_exception_fails_the_job_and_its_peers_name_the_pe():
    job = run([ISOMEM, "run", "--grace", "60s", "-n", "2"], "raises")
    assert job.returncode == 1
    assert "a bug of the program" in job.stderr
    assert "isomem.Error: barrier: PE 1" in job.stderr


@pytest.mark.parametrize(
    "launcher",
    [
        "env ISOMEM_PES=2",
        "mpiexec.hydra -n 2",
        "mpirun.openmpi --allow-run-as-root --oversubscribe -n 2",
    ],
)
def test_it_joins_under(launcher):
    check(run(launcher.split(), "joins"), ["joins"], range(2), 2)


def test_it_joins_under_torchrun_and_takes_tensors():
    job = run(two_ranks(), "joins", "tensors")
    check(job, ["joins", "tensors"], range(2), 2)


def test_alone_it_is_a_job_of_one():
    check(run([], "joins"), ["joins"], [0], 1)

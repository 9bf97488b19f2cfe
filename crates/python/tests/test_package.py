"""The package `isomem`, under each launcher."""

import os
import socket
import subprocess
import sys
from pathlib import Path

import pytest

PROGRAM = [sys.executable, Path(__file__).parent / "pes" / "cases.py"]
ISOMEM = Path(sys.executable).with_name("isomem")
CASES = [
    "one_sided",
    "atomics",
    "collectives",
    "messages",
    "a_view_keeps_its_memory",
    "bad_arguments",
    "waits_let_python_run",
]


def run(launcher, *cases, transport="shmem"):
    command = ["timeout", "--kill-after", "5", "240", *launcher, *PROGRAM, *cases]
    environment = os.environ | {"ISOMEM_TRANSPORT": transport, "ISOMEM_INTERFACE": "lo"}
    return subprocess.run(command, env=environment, capture_output=True, text=True, check=False)


def check(job, cases, pes, size):
    expected = [f"{case}: PE {pe} of {size} is done" for case in cases for pe in pes]
    assert (job.returncode, sorted(job.stdout.splitlines())) == (0, sorted(expected)), job.stderr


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
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    torchrun = [sys.executable, "-m", "torch.distributed.run", "--no-python", "--nproc-per-node=2"]
    job = run([*torchrun, "--master-addr=127.0.0.1", f"--master-port={port}"], "joins", "tensors")
    check(job, ["joins", "tensors"], range(2), 2)


def test_alone_it_is_a_job_of_one():
    check(run([], "joins"), ["joins"], [0], 1)

"""Runs the programs in `pes/`, and checks what their PEs print."""

import os
import socket
import subprocess
import sys
from pathlib import Path

ISOMEM = Path(sys.executable).with_name("isomem")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as free:
        return free.getsockname()[1]


def two_ranks():
    torchrun = [sys.executable, "-m", "torch.distributed.run", "--no-python", "--nproc-per-node=2"]
    return [*torchrun, "--master-addr=127.0.0.1", f"--master-port={free_port()}"]


def run(launcher, *cases, program="cases.py", transport="shmem", **variables):
    script = Path(__file__).parent / "pes" / program
    command = ["timeout", "--kill-after", "5", "240", *launcher, sys.executable, script, *cases]
    variables |= {
        "ISOMEM_TRANSPORT": transport,
        "ISOMEM_INTERFACE": "lo",
        "GLOO_SOCKET_IFNAME": "lo",
    }
    environment = os.environ | variables
    return subprocess.run(command, env=environment, capture_output=True, text=True, check=False)


def check(job, cases, pes, size):
    expected = [f"{case}: PE {pe} of {size} is done" for case in cases for pe in pes]
    assert (job.returncode, sorted(job.stdout.splitlines())) == (0, sorted(expected)), job.stderr

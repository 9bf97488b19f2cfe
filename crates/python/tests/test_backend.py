"""Runs the backend's cases in `ranks/` under torchrun, and reports each as a test.

Importing torch takes seconds, so all the cases of one size and transport share a job.
"""

import os
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

import pytest
from jobs import free_port
from ranks.cases import CASES
from ranks.job import PASSED, outcome_path

JOB_DEADLINE_S = 600


def torchrun(size: int, transport: str, folder: Path, names: list[str]) -> tuple[int, str]:
    """Runs the named cases, and returns the job's exit status and all that it printed."""
    env = {name: value for name, value in os.environ.items() if not name.startswith("ISOMEM_")}
    env |= {"OMP_NUM_THREADS": "1", "GLOO_SOCKET_IFNAME": "lo"}
    if transport == "tcp":
        env |= {"ISOMEM_TRANSPORT": "tcp", "ISOMEM_INTERFACE": "lo"}
    command = [sys.executable, "-m", "torch.distributed.run", f"--nproc-per-node={size}"]
    command += ["--master-addr=127.0.0.1", f"--master-port={free_port()}"]
    command += ["-m", "ranks.main", str(folder), *names]
    log = folder / "log"
    with log.open("w") as output:
        launcher = subprocess.Popen(
            command, cwd=Path(__file__).parent, env=env, stdout=output, stderr=output
        )
        try:
            launcher.wait(JOB_DEADLINE_S)
        except subprocess.TimeoutExpired:
            pass
        finally:
            # Torchrun passes SIGTERM on to its ranks, which SIGKILL would leave running.
            launcher.terminate()
            launcher.wait()
    return launcher.returncode, log.read_text(errors="replace")


@pytest.fixture(
    scope="module",
    params=[(2, "shmem"), (3, "shmem"), (2, "tcp"), (3, "tcp")],
    ids=lambda param: f"{param[0]}-{param[1]}",
)
def outcomes(
    request: pytest.FixtureRequest, tmp_path_factory: pytest.TempPathFactory
) -> Iterator[dict[str, list[str]]]:
    """Maps the name of each selected case to its outcome on every rank."""
    size, transport = request.param
    folder = tmp_path_factory.mktemp(f"{size}-{transport}-")
    selected = {
        item.callspec.params["name"]
        for item in request.session.items
        if getattr(item, "function", None) is test_case
        and item.callspec.params["outcomes"] == request.param
    }
    names = [name for name in CASES if name in selected]
    status, log = torchrun(size, transport, folder, names)

    def read(name: str, rank: int) -> str:
        path = outcome_path(folder, name, rank)
        return path.read_text() if path.exists() else f"The job ended first:\n{log[-2000:]}"

    yield {name: [read(name, rank) for rank in range(size)] for name in names}
    assert status == 0, log[-8000:]


@pytest.mark.parametrize("name", CASES)
def test_case(outcomes: dict[str, list[str]], name: str) -> None:
    failures = [
        f"On rank {rank}: {outcome}"
        for rank, outcome in enumerate(outcomes[name])
        if outcome != PASSED
    ]
    if failures:
        pytest.fail("\n".join(failures), pytrace=False)

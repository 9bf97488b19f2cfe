"""`isomem.cuda` on the project's test driver, which is no GPU, and on a real GPU if there is one.

`TEST_CUDA_DRIVER` is the folder of the test driver, which `cargo xtask test` builds and passes.
"""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from jobs import ISOMEM, check, run, two_ranks

TWO_PES = [ISOMEM, "run", "-n", "2"]
ANY_SHARING = ["opens", "addresses", "collectives", "transfers"]
CASES = [
    *ANY_SHARING,
    "capsules",
    "launches_go_to_the_stream",
    "an_export_waits_for_the_channel",
    "lifetimes",
    "bad_arguments",
    "waits_let_python_run",
    "a_child_is_refused",
]
HAS_GPU = any(Path("/dev").glob("nvidia[0-9]*"))


def with_test_driver(devices):
    folder = os.environ["TEST_CUDA_DRIVER"]
    return {"LD_LIBRARY_PATH": folder, "TEST_CUDA_DEVICES": devices, "TEST_CUDA_MEMORY_MIB": "256"}


@pytest.mark.parametrize(
    ("sharing", "devices", "cases"),
    [("automatic", "2", CASES), ("host", "1", ANY_SHARING), ("proxy", "1", ANY_SHARING)],
    ids=["automatic", "host", "proxy"],
)
def test_on_the_test_driver(sharing, devices, cases):
    job = run(
        TWO_PES, *cases, program="cuda_cases.py", TEST_SHARING=sharing, **with_test_driver(devices)
    )
    check(job, cases, range(2), 2)


def test_with_pytorch_groups_and_tensors_on_the_test_driver():
    cases = ["tensors", "other_worlds"]
    check(
        run(two_ranks(), *cases, program="cuda_cases.py", **with_test_driver("2")),
        cases,
        range(2),
        2,
    )


def failure_to_open(index, **variables):
    program = f"import isomem.cuda; isomem.cuda.Device(isomem.init(), {index})"
    command, environment = [sys.executable, "-c", program], os.environ | variables
    job = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=120)
    assert job.returncode == 1
    return job.stderr


@pytest.mark.skipif(HAS_GPU, reason="this machine has a CUDA driver")
def test_a_missing_driver_is_named():
    assert "isomem.Error: open: no CUDA driver" in failure_to_open(0, LD_LIBRARY_PATH="")


def test_a_missing_device_is_named():
    assert "there is no CUDA device 2" in failure_to_open(2, **with_test_driver("2"))


@pytest.mark.skipif(not HAS_GPU, reason="NOT RUN on a GPU: this machine has none of NVIDIA's")
def test_on_a_real_gpu():
    import torch

    if torch.version.cuda is None:
        pytest.skip("NOT RUN on the GPU, which this build of PyTorch cannot use")
    check(run(two_ranks(), program="cuda_torch.py"), ["real"], range(2), 2)

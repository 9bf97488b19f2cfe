"""The program that torchrun starts: `python -m ranks.main FOLDER CASE...`.

The cases run in a forked child. Torchrun would end the whole job if a rank of its own were killed,
and a fork gives the cases after a failure a clean process without importing torch again.
"""

import ctypes
import faulthandler
import gc
import multiprocessing
import signal
import sys
import traceback
from pathlib import Path
from typing import TextIO

import torch.distributed as dist

from .cases import CASES
from .job import CASE_DEADLINE_S, PASSED, Job, outcome_path

PR_SET_PDEATHSIG = 1


def run_until_failure(job: Job, names: list[str], current: ctypes.c_int, stacks: TextIO) -> None:
    # A rank that is stuck in native code must not outlive a job that was ended.
    ctypes.CDLL(None).prctl(PR_SET_PDEATHSIG, signal.SIGKILL)
    # A shell starts background jobs with SIGINT ignored, and Python then installs no handler.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    faulthandler.enable(stacks)
    for current.value, job.case in enumerate(names):
        faulthandler.dump_traceback_later(CASE_DEADLINE_S, exit=True, file=stacks)
        try:
            if not dist.is_initialized():
                job.init()
            CASES[job.case](job)
        except BaseException:
            # This is so wide because `pytest.raises` fails with something that is no `Exception`.
            job.report(traceback.format_exc())
            return
        job.report(PASSED)
        if not job.all_passed():
            return
    if dist.is_initialized():
        dist.destroy_process_group()


def run_batch(folder: Path, generation: int, names: list[str]) -> int:
    """Runs cases in one child until one fails, and returns how many have an outcome."""
    job = Job(folder, generation)
    fork = multiprocessing.get_context("fork")
    current = fork.RawValue("i", 0)
    with (folder / f"stacks.{generation}.{job.rank}").open("w+") as stacks:
        child = fork.Process(target=run_until_failure, args=(job, names, current, stacks))
        child.start()
        child.join()
        stacks.seek(0)
        ending = f"The process ended with status {child.exitcode}.\n{stacks.read()}"
    job.case = names[current.value]
    if not outcome_path(folder, job.case, job.rank).exists():
        job.report(ending)
    elif child.exitcode not in (0, -signal.SIGKILL):
        job.report(outcome_path(folder, job.case, job.rank).read_text() + "\n" + ending)
    job.announce("ended")
    job.wait_for("ended", *job.ranks, after_case=True)
    return current.value + 1


def main() -> None:
    folder, names = Path(sys.argv[1]), sys.argv[2:]
    # The collector would otherwise copy all of torch's pages in every child.
    gc.freeze()
    generation = 0
    while names:
        # A rank is missing after a case that kills one, so such a case ends its batch.
        end = next((i + 1 for i, name in enumerate(names) if "killed" in name), len(names))
        names = names[run_batch(folder, generation, names[:end]) :]
        generation += 1


if __name__ == "__main__":
    main()

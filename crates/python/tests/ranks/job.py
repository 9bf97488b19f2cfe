"""A rank's view of its job, with ways to meet the others that do not use the backend."""

import os
import signal
import time
from datetime import timedelta
from pathlib import Path

import torch.distributed as dist

BACKEND = "isomem"
PASSED = "passed"
CASE_DEADLINE_S = 90


def outcome_path(folder: Path, name: str, rank: int) -> Path:
    return folder / f"{name}.outcome.{rank}"


class Job:
    def __init__(self, folder: Path, generation: int) -> None:
        self.rank = int(os.environ["RANK"])
        self.size = int(os.environ["WORLD_SIZE"])
        self.ranks = range(self.size)
        self.last = self.size - 1
        self.next = (self.rank + 1) % self.size
        self.previous = (self.rank - 1) % self.size
        self.case = None
        self._folder = folder
        self._generation = generation

    def init(self) -> None:
        """Makes the default group, as a user would unless earlier processes have used the store."""
        timeout = timedelta(seconds=CASE_DEADLINE_S / 3)
        if self._generation == 0:
            dist.init_process_group(BACKEND, timeout=timeout)
            return
        store = dist.TCPStore(os.environ["MASTER_ADDR"], int(os.environ["MASTER_PORT"]))
        store = dist.PrefixStore(f"generation{self._generation}", store)
        dist.init_process_group(
            BACKEND, store=store, rank=self.rank, world_size=self.size, timeout=timeout
        )

    def announce(self, event: str) -> None:
        (self._folder / f"{self.case}.{event}.{self.rank}").touch()

    def wait_for(self, event: str, *ranks: int, after_case: bool = False) -> None:
        """Waits until the ranks announce an event. One that ends the case first never will."""
        deadline = time.monotonic() + 2 * CASE_DEADLINE_S
        for rank in ranks:
            while not self._has(event, rank):
                # The event may have come between the first two looks, so it gets another.
                gave_up = (
                    not after_case and self._has("outcome", rank) and not self._has(event, rank)
                )
                if gave_up or time.monotonic() > deadline:
                    raise TimeoutError(f"rank {rank} never announced {event!r}")
                time.sleep(0.002)

    def _has(self, event: str, rank: int) -> bool:
        return (self._folder / f"{self.case}.{event}.{rank}").exists()

    def meet(self, event: str) -> None:
        self.announce(event)
        self.wait_for(event, *self.ranks)

    def report(self, outcome: str) -> None:
        """Records this rank's outcome of the case by a rename, so that nobody reads half of it."""
        draft = self._folder / f"draft.{self.rank}"
        draft.write_text(outcome)
        draft.rename(outcome_path(self._folder, self.case, self.rank))

    def all_passed(self) -> bool:
        self.wait_for("outcome", *self.ranks)
        paths = (outcome_path(self._folder, self.case, rank) for rank in self.ranks)
        return all(path.read_text() == PASSED for path in paths)

    def die(self) -> None:
        """Kills this rank, whose part in the case is then done."""
        self.report(PASSED)
        os.kill(os.getpid(), signal.SIGKILL)

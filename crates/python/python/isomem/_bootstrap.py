"""The all-gather that starts a world, on one of PyTorch's stores or process groups.

It is apart from `isomem.torch`, whose backend needs a newer PyTorch than this does.
"""

import itertools
import secrets
import time
from collections.abc import Callable, Iterator
from datetime import timedelta

import torch.distributed as dist
from torch._C._distributed_c10d import PrefixStore, Store
from torch.distributed.rendezvous import rendezvous

from ._errors import Error

Ranks = tuple[int, int, Callable[[bytes], bytes]]


class _Meeting:
    """It polls, since a store's own wait answers no Ctrl-C and names no rank."""

    def __init__(self, store: Store, rank: int, size: int, timeout: timedelta) -> None:
        self._store = PrefixStore("isomem", store)
        self._rank, self._size, self._timeout = rank, size, timeout
        self._rounds = itertools.count()
        self._job = self._lead() if rank == 0 else self._follow()

    def _polls(self) -> Iterator[None]:
        start = time.monotonic()
        while (waited := time.monotonic() - start) <= self._timeout.total_seconds():
            yield
            time.sleep(min(waited / 8, 0.05))

    def _timed_out(self, absent: int) -> Error:
        message = f"PE {absent} has not joined within {self._timeout.total_seconds():g} s"
        return Error(message, "Timeout", absent)

    def _gather(self, prefix: str, mine: bytes) -> bytes:
        keys = [f"{prefix}/{rank}" for rank in range(self._size)]
        self._store.set(keys[self._rank], mine)  # type: ignore[arg-type]
        for _ in self._polls():
            if self._store.check(keys):
                break
        else:
            for rank, key in enumerate(keys):
                if not self._store.check([key]):
                    raise self._timed_out(rank)
        return b"".join(self._store.multi_get(keys))

    def _lead(self) -> str:
        """A store may hold the keys of an earlier group of this name, so each gets new ones."""
        job = secrets.token_hex(8)
        self._store.set("job", job)
        self._store.set(f"{job}/members", self._gather(f"{job}/here", b"").decode())
        return job

    def _follow(self) -> str:
        """The name that it reads may be an old one, until rank 0 answers this very process."""
        me = secrets.token_hex(8)
        for _ in self._polls():
            if self._store.check(["job"]):
                job = self._store.get("job").decode()
                self._store.set(f"{job}/here/{self._rank}", me)
                members = f"{job}/members"
                if self._store.check([members]) and me in self._store.get(members).decode():
                    return job
        raise self._timed_out(self._first_absent())

    def _first_absent(self) -> int:
        if not self._store.check(["job"]):
            return 0
        job = self._store.get("job").decode()
        here = (self._store.check([f"{job}/here/{rank}"]) for rank in range(self._size))
        return next((rank for rank, is_here in enumerate(here) if not is_here), 0)

    def all_gather(self, mine: bytes) -> bytes:
        return self._gather(f"{self._job}/{next(self._rounds)}", mine)


def ranks_of_store(store: Store, rank: int, size: int, timeout: timedelta) -> Ranks:
    return rank, size, _Meeting(store, rank, size, timeout).all_gather


def ranks_of_torchrun() -> Ranks:
    store, rank, size = next(rendezvous("env://"))
    return ranks_of_store(PrefixStore("init", store), rank, size, store.timeout)


def ranks_of_group(group: dist.ProcessGroup | None) -> Ranks:
    rank, size = dist.get_rank(group), dist.get_world_size(group)
    if rank < 0:
        raise ValueError("this process is not a member of the group")

    def all_gather(mine: bytes) -> bytes:
        parts = [b""] * size
        dist.all_gather_object(parts, mine, group)
        return b"".join(parts)

    return rank, size, all_gather

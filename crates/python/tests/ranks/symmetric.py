"""Checks the symmetric tensors of `isomem.torch`."""

import os

import isomem
import isomem.torch as symm
import pytest
import torch
import torch.distributed as dist

from .job import Job
from .tensors import LARGE, assert_equal


def case_put_then_signal(job: Job) -> None:
    data, flag = symm.empty(3, 2, dtype=torch.bfloat16), symm.empty(1, dtype=torch.int64)
    assert not data.any()
    dist.barrier()
    symm.put(data[0], torch.tensor([job.rank, 7], dtype=torch.bfloat16), job.next)
    symm.put(data[1, :1], torch.tensor([[5, 0]], dtype=torch.bfloat16)[:, 0], job.next)
    symm.put(data[2], torch.tensor(job.rank + 0.5), job.next, signal=flag, value=3)
    assert symm.wait(flag, 2, timeout=60) == 3
    assert data.tolist() == [[job.previous, 7], [5, 0], [job.previous + 0.5] * 2]
    dist.barrier()


def case_peer_is_the_other_ranks_memory(job: Job) -> None:
    data, count = symm.empty(4), symm.empty(1, dtype=torch.int64)
    theirs = symm.peer(data[1:3], job.next)
    assert (theirs is None) == (os.environ.get("ISOMEM_TRANSPORT") == "tcp")
    if theirs is not None:
        theirs.fill_(job.rank + 1)
    for rank in job.ranks:
        symm.signal(count, rank, add=True)
    assert symm.wait(count, job.size, timeout=60) == job.size
    written = 0 if theirs is None else job.previous + 1
    assert data.tolist() == [0, written, written, 0]
    dist.barrier()


def case_collectives(job: Job) -> None:
    data = symm.empty(LARGE).fill_(job.rank + 1)
    dist.all_reduce(data)
    assert_equal(data, torch.full([LARGE], job.size * (job.size + 1) / 2))
    rows = symm.empty(job.size, 1000)
    dist.all_gather_single(rows.view(-1), rows[job.rank].fill_(job.rank))
    assert rows.tolist() == [[rank] * 1000 for rank in job.ranks]


def case_bad_arguments(job: Job) -> None:
    with pytest.raises(ValueError, match="not symmetric"):
        symm.peer(torch.ones(2), job.next)
    with pytest.raises(ValueError, match="contiguous"):
        symm.put(symm.empty(2, 2)[:, 0], torch.ones(2), job.next)
    with pytest.raises(isomem.Error, match="timed out"):
        symm.wait(symm.empty(1, dtype=torch.int64), timeout=0.01)

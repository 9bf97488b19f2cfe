"""Checks that a failure raises an error that names the rank at fault, which is always the last.

`main.py` starts new processes after each case that has "killed" in its name.
"""

import os
import signal
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from datetime import timedelta

import pytest
import torch
import torch.distributed as dist
from torch.nn.parallel import DistributedDataParallel

from .groups import check_sum
from .job import Job
from .tensors import LARGE

SHORT_TIMEOUT = timedelta(seconds=1.5)


def blames(
    rank: int | str, error: type[Exception] = dist.DistBackendError
) -> AbstractContextManager:
    return pytest.raises(error, match=rf"\brank {rank}\b")


def start_again(job: Job) -> None:
    dist.destroy_process_group()
    job.init()
    check_sum(job)


def check_mismatch(job: Job, usual: Callable, odd: Callable) -> None:
    if job.rank == job.last:
        # The odd rank cannot know that it is the one at fault, and may name any rank.
        with blames(r"\d+"):
            odd()
    else:
        with blames(job.last):
            usual()
    job.meet("raised")
    start_again(job)


def summing(
    *shape: int, dtype: torch.dtype = torch.float32, op: dist.ReduceOp = dist.ReduceOp.SUM
) -> Callable:
    return lambda: dist.all_reduce(torch.ones(*shape, dtype=dtype), op)


def case_mismatched_collective(job: Job) -> None:
    check_mismatch(job, summing(4), lambda: dist.broadcast(torch.ones(4), 0))


def case_mismatched_size(job: Job) -> None:
    check_mismatch(job, summing(4), summing(5))


def case_mismatched_large_size(job: Job) -> None:
    check_mismatch(job, summing(LARGE), summing(LARGE + 1))


def case_mismatched_empty_tensor(job: Job) -> None:
    check_mismatch(job, summing(4), summing(0))


def case_mismatched_dtype(job: Job) -> None:
    check_mismatch(job, summing(4), summing(4, dtype=torch.int32))


def case_mismatched_dtype_of_broadcast(job: Job) -> None:
    check_mismatch(
        job,
        lambda: dist.broadcast(torch.ones(4), 0),
        lambda: dist.broadcast(torch.ones(4, dtype=torch.int32), 0),
    )


def case_mismatched_operator(job: Job) -> None:
    check_mismatch(job, summing(4), summing(4, op=dist.ReduceOp.AVG))


def case_mismatch_reaches_work_and_future(job: Job) -> None:
    def start(length: int) -> None:
        work = dist.all_reduce(torch.ones(length), async_op=True)
        with blames(r"\d+", RuntimeError):
            work.get_future().wait()
        work.wait()

    check_mismatch(job, lambda: start(4), lambda: start(5))


def case_message_longer_than_its_receive(job: Job) -> None:
    if job.rank == job.last:
        dist.isend(torch.ones(5), 0)
    elif job.rank == 0:
        with blames(job.last):
            dist.recv(torch.ones(4), job.last)
    job.meet("raised")
    start_again(job)


def ddp_step(model: torch.nn.Module) -> None:
    model(torch.ones(2, 4)).sum().backward()


def warm_ddp(group: dist.ProcessGroup | None = None) -> DistributedDataParallel:
    """Gives a model that is past rebuilding its buckets, so that it next fails in `backward`."""
    model = DistributedDataParallel(torch.nn.Linear(4, 4), process_group=group)
    ddp_step(model)
    ddp_step(model)
    return model


@contextmanager
def impatient_group(job: Job) -> Iterator[dist.ProcessGroup]:
    job.meet("ready")
    group = dist.new_group(timeout=SHORT_TIMEOUT)
    yield group
    job.meet("raised")
    dist.destroy_process_group(group)
    # The default group must not have suffered.
    check_sum(job)


def case_timeout(job: Job) -> None:
    with impatient_group(job) as group:
        if job.rank != job.last:
            with blames(job.last):
                dist.all_reduce(torch.ones(4), group=group)
    start_again(job)


def case_timeout_of_receive(job: Job) -> None:
    with impatient_group(job) as group:
        if job.rank != job.last:
            with blames(job.last):
                dist.recv(torch.ones(4), job.last, group)


def case_timeout_under_ddp(job: Job) -> None:
    with impatient_group(job) as group:
        model = warm_ddp(group)
        if job.rank != job.last:
            with blames(job.last, RuntimeError):
                ddp_step(model)


def case_mismatch_under_ddp(job: Job) -> None:
    model = warm_ddp()
    if job.rank == job.last:
        with blames(r"\d+"):
            dist.barrier()
    else:
        with blames(job.last, RuntimeError):
            ddp_step(model)
    job.meet("raised")
    start_again(job)


def case_subgroup_blames_by_rank_in_the_job(job: Job) -> None:
    members = [job.last - 1, job.last]
    group = dist.new_group(members)
    if job.rank in members:
        with blames(sum(members) - job.rank):
            dist.all_reduce(torch.ones(4 + job.rank), group=group)
        dist.destroy_process_group(group)


def case_wait_with_a_timeout_can_be_repeated(job: Job) -> None:
    tensor = torch.ones(1)
    if job.rank != 0:
        job.wait_for("timed out", 0)
    work = dist.all_reduce(tensor, async_op=True)
    if job.rank == 0:
        with pytest.raises(dist.DistBackendError, match="timed out"):
            work.wait(timedelta(milliseconds=20))
        job.announce("timed out")
    work.wait()
    assert tensor.item() == job.size


def case_device_tensor(job: Job) -> None:
    with pytest.raises(RuntimeError, match="nccl"):
        dist.all_reduce(torch.ones(4, device="meta"))
    check_sum(job)


def check_interrupt(job: Job, blocked: Callable) -> None:
    if job.rank == 0:
        with pytest.raises(KeyboardInterrupt):
            threading.Timer(0.3, os.kill, (os.getpid(), signal.SIGINT)).start()
            blocked()
    job.meet("interrupted")
    start_again(job)


def case_ctrl_c(job: Job) -> None:
    check_interrupt(job, summing(4))


def case_ctrl_c_in_wait(job: Job) -> None:
    check_interrupt(job, lambda: dist.all_reduce(torch.ones(4), async_op=True).wait())


def case_ctrl_c_in_receive(job: Job) -> None:
    check_interrupt(job, lambda: dist.recv(torch.ones(4), job.last))


def kill_last_rank(job: Job) -> None:
    job.meet("ready")
    if job.rank == job.last:
        job.die()


def case_killed_rank(job: Job) -> None:
    survivors = dist.new_group(list(range(job.last)))
    kill_last_rank(job)
    with blames(job.last):
        dist.all_reduce(torch.ones(LARGE))
    with blames(job.last):
        dist.barrier()
    check_sum(job, survivors)
    dist.destroy_process_group()


def case_killed_amid_collectives(job: Job) -> None:
    tensor = torch.zeros(LARGE)
    dist.all_reduce(tensor)
    if job.rank == job.last:
        threading.Timer(0.05, job.die).start()
    with blames(job.last):
        for _ in range(100_000):
            dist.all_reduce(tensor)


def case_killed_sender(job: Job) -> None:
    work = dist.irecv(torch.ones(4), job.last) if job.rank != job.last else None
    kill_last_rank(job)
    with blames(job.last):
        work.wait()


def case_killed_under_ddp(job: Job) -> None:
    model = warm_ddp()
    kill_last_rank(job)
    with blames(job.last, RuntimeError):
        ddp_step(model)


def case_killed_with_a_forked_child(job: Job) -> None:
    # A data loader's worker inherits the rank's descriptors, and must not make it seem alive.
    if job.rank == job.last and os.fork() == 0:
        try:
            job.wait_for("outcome", *range(job.last))
        finally:
            os._exit(0)
    kill_last_rank(job)
    with blames(job.last) as raised:
        dist.all_reduce(torch.ones(4))
    assert "timed out" not in str(raised.value)


def case_destroy_in_a_signal_handler(job: Job) -> None:
    group = dist.new_group()
    if job.rank == 0:

        def clean_up(*_: object) -> None:
            dist.destroy_process_group(group)
            raise SystemExit

        previous = signal.signal(signal.SIGUSR1, clean_up)

        def queue_another_and_signal() -> None:
            while not group._get_sequence_number_for_group():
                time.sleep(0.01)
            time.sleep(0.3)
            dist.all_reduce(torch.ones(1), group=group, async_op=True)
            os.kill(os.getpid(), signal.SIGUSR1)

        threading.Thread(target=queue_another_and_signal).start()
        with pytest.raises(SystemExit):
            dist.all_reduce(torch.ones(1), group=group)
        signal.signal(signal.SIGUSR1, previous)
    job.meet("destroyed")
    start_again(job)

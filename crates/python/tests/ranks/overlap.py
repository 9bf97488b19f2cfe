"""Checks that `async_op` overlaps. Each case would hang if it did not, so none reads a clock."""

import gc
import threading
import time

import torch
import torch.distributed as dist
from torch.distributed._functional_collectives import allow_inflight_collective_as_graph_input_ctx

from .job import Job
from .tensors import LARGE, Tensors, assert_equal


def case_call_returns_before_the_others_join(job: Job) -> None:
    tensors = Tensors()
    tensor = tensors.input(job.rank)
    if job.rank == 0:
        work = dist.all_reduce(tensor, async_op=True)
        assert not work.is_completed()
        assert not work.get_future().done()
        job.announce("started")
    else:
        job.wait_for("started", 0)
        work = dist.all_reduce(tensor, async_op=True)
    assert work.wait()
    assert work.is_completed()
    assert_equal(tensor, tensors.total(job.ranks))


def case_progress_needs_no_wait(job: Job) -> None:
    tensors = Tensors(shape=(LARGE,))
    tensor = tensors.input(job.rank)
    if job.rank == 0:
        work = dist.all_reduce(tensor, async_op=True)
        job.wait_for("finished", *job.ranks[1:])
        work.wait()
    else:
        dist.all_reduce(tensor)
        job.announce("finished")
    assert_equal(tensor, tensors.total(job.ranks))


def case_message_passes_a_pending_collective(job: Job) -> None:
    tensor = torch.ones(1)
    if job.rank == 1:
        dist.recv(tensor, 0)
    work = dist.all_reduce(tensor, async_op=True)
    if job.rank == 0:
        dist.send(torch.tensor([10.0]), 1)
    work.wait()
    assert tensor.item() == 10 + job.size - 1


def case_callback_runs_without_a_wait(job: Job) -> None:
    tensors, called = Tensors(layout="transposed"), threading.Event()

    def double(future: torch.Future) -> torch.Tensor:
        called.set()
        return 2 * future.value()[0]

    future = dist.all_reduce(tensors.input(job.rank), async_op=True).get_future().then(double)
    called.wait()
    assert_equal(future.wait(), 2 * tensors.total(job.ranks))


def case_future_of_finished_work(job: Job) -> None:
    tensors = Tensors()
    work = dist.broadcast(tensors.input(job.rank), job.last, async_op=True)
    work.wait()
    assert_equal(work.get_future().wait()[0], tensors.values(job.last))


def case_many_in_flight(job: Job) -> None:
    sources = [Tensors(shape=(4**power + 1,)) for power in range(10)] * 2
    batch = [source.input(job.rank, index) for index, source in enumerate(sources)]
    works = [dist.all_reduce(tensor, async_op=True) for tensor in batch]
    blocking = torch.ones(1)
    dist.all_reduce(blocking)
    assert blocking.item() == job.size
    for index in reversed(range(len(works))):
        works[index].wait()
        assert_equal(batch[index], sources[index].total(job.ranks, index))


def case_dropped_work_keeps_its_tensor(job: Job) -> None:
    tensors = Tensors(shape=(LARGE,))
    if job.rank == 0:
        dist.all_reduce(tensors.input(0), async_op=True)
        gc.collect()
        # This would take over the tensor's memory, had it been freed.
        reuse = torch.zeros(LARGE)
        job.announce("dropped")
        dist.barrier()
        assert not reuse.any()
    else:
        job.wait_for("dropped", 0)
        tensor = tensors.input(job.rank)
        dist.all_reduce(tensor)
        dist.barrier()
        assert_equal(tensor, tensors.total(job.ranks))


def case_wait_covers_the_callbacks(job: Job) -> None:
    tensor, is_running = torch.ones(1), threading.Event()

    def average(_: torch.Future) -> None:
        is_running.set()
        time.sleep(0.05)
        tensor.div_(job.size)

    if job.rank != 0:
        job.wait_for("attached", 0)
    work = dist.all_reduce(tensor, async_op=True)
    work.get_future().then(average)
    job.announce("attached")
    assert is_running.wait(120)
    work.wait()
    assert tensor.item() == 1


def case_callback_waits_for_a_later_op(job: Job) -> None:
    first, second = (dist.all_reduce(torch.ones(1), async_op=True).get_future() for _ in range(2))
    assert first.then(lambda _: second.wait()).wait()[0].item() == job.size


def case_send_keeps_its_storage(job: Job) -> None:
    if job.rank == 0:
        tensor = torch.ones(LARGE)
        work = dist.isend(tensor, 1)
        tensor.data = torch.empty(1)
        torch.zeros(LARGE)
        job.announce("replaced")
        work.wait()
    elif job.rank == 1:
        job.wait_for("replaced", 0)
        dist.recv(tensor := torch.empty(LARGE), 0)
        assert_equal(tensor, torch.ones(LARGE))


def case_wait_unregisters_the_work(job: Job) -> None:
    registered = torch._C._distributed_c10d._get_work_registry_size
    with allow_inflight_collective_as_graph_input_ctx():
        before, work = registered(), dist.all_reduce(torch.ones(1), async_op=True)
        assert registered() == before + 1
        work.wait()
        assert registered() == before

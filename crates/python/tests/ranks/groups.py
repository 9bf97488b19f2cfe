"""Checks that groups are independent, give back what they took, and survive a fork."""

import gc
import itertools
import os
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import torch
import torch.distributed as dist
from torch.utils.data import DataLoader

from .job import Job
from .tensors import LARGE, Tensors, assert_equal


def check_sum(
    job: Job, group: dist.ProcessGroup | None = None, length: int = 5, key: int = 0
) -> None:
    tensors = Tensors(shape=(length,))
    tensor = tensors.input(job.rank, key)
    dist.all_reduce(tensor, group=group)
    assert_equal(tensor, tensors.total(dist.get_process_group_ranks(group), key))


def case_every_subset(job: Job) -> None:
    for count in range(1, job.size + 1):
        for members in itertools.combinations(job.ranks, count):
            group = dist.new_group(list(members))
            if job.rank in members:
                check_sum(job, group)
                tensor = torch.tensor(job.rank)
                dist.broadcast(tensor, members[-1], group)
                assert tensor.item() == members[-1]
                dist.destroy_process_group(group)


def case_outsiders_take_no_part(job: Job) -> None:
    members = [job.last - 1, job.last]
    if job.rank not in members:
        job.wait_for("finished", *members)
    group = dist.new_group(members)
    if job.rank in members:
        tensor = torch.tensor(job.rank)
        if job.rank == job.last:
            dist.send(tensor, members[0], group)
        else:
            assert dist.recv(tensor, group=group) == job.last
        assert tensor.item() == job.last
        dist.destroy_process_group(group)
        job.announce("finished")


def case_ranks_use_groups_in_different_orders(job: Job) -> None:
    groups = [dist.new_group(), dist.new_group()]
    batch = [torch.tensor(1), torch.tensor(100)]
    order = (0, 1) if job.rank == 0 else (1, 0)
    for work in [dist.all_reduce(batch[i], group=groups[i], async_op=True) for i in order]:
        work.wait()
    assert [tensor.item() for tensor in batch] == [job.size, 100 * job.size]
    dist.destroy_process_group(groups[0])
    check_sum(job, groups[1])
    dist.destroy_process_group(groups[1])


def case_a_thread_for_each_group(job: Job) -> None:
    def use(key: int, group: dist.ProcessGroup) -> dist.ProcessGroup:
        for _ in range(10):
            check_sum(job, group, 10_001, key)
        return group

    groups = [dist.new_group(), dist.new_group()]
    with ThreadPoolExecutor(2) as pool:
        for group in list(pool.map(use, range(2), groups)):
            dist.destroy_process_group(group)


def case_transport_is_the_one_asked_for(job: Job) -> None:
    def tcp_sockets() -> set[str]:
        tables = (Path("/proc/self/net") / name for name in ("tcp", "tcp6"))
        rows = [row for table in tables if table.exists() for row in table.read_text().splitlines()]
        tcp = {f"socket:[{row.split()[9]}]" for row in rows}
        return tcp & {fd.resolve().name for fd in Path("/proc/self/fd").iterdir()}

    before = tcp_sockets()
    group = dist.new_group()
    check_sum(job, group)
    assert bool(tcp_sockets() - before) == (os.environ.get("ISOMEM_TRANSPORT") == "tcp")
    job.meet("counted")
    dist.destroy_process_group(group)


def resources() -> dict[str, int]:
    # Private mappings are left out, since malloc and the C library's thread stacks keep theirs.
    maps = Path("/proc/self/maps").read_text().splitlines()
    return {
        "descriptors": len(os.listdir("/proc/self/fd")),
        "threads": len(os.listdir("/proc/self/task")),
        "shared mappings": sum(line.split()[1].endswith("s") for line in maps),
    }


def case_destroying_frees_resources(job: Job) -> None:
    def use_a_group() -> None:
        group = dist.new_group()
        check_sum(job, group, LARGE)
        dist.barrier(group, async_op=True).wait()
        dist.destroy_process_group(group)

    # The first group may start things that the whole process shares.
    use_a_group()
    gc.collect()
    before = resources()
    for _ in range(4):
        use_a_group()
    gc.collect()
    # A thread that has been joined can stay in /proc for a moment.
    deadline = time.monotonic() + 5
    while any(count > before[kind] for kind, count in resources().items()):
        assert time.monotonic() < deadline, f"{before} grew to {resources()}"
        time.sleep(0.01)


def case_default_group_is_made_again(job: Job) -> None:
    for _ in range(2):
        dist.destroy_process_group()
        # The last rank comes late, so the others meet its old keys in torchrun's store.
        if job.rank == job.last:
            time.sleep(0.1)
        job.init()
        check_sum(job)


def case_forked_data_loader(job: Job) -> None:
    loader = DataLoader(range(8), batch_size=4, num_workers=1, multiprocessing_context="fork")
    pending = torch.ones(LARGE)
    # The first fork happens with a collective in flight, and the second after a worker's exit.
    work = dist.all_reduce(pending, async_op=True)
    for _ in range(2):
        for batch in loader:
            total = batch.clone()
            dist.all_reduce(total)
            assert_equal(total, job.size * batch)
    work.wait()
    assert_equal(pending, torch.full((LARGE,), float(job.size)))
    check_sum(job, length=LARGE)

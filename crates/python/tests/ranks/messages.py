"""Checks sends and receives: their tags, their order, and that large ones do not deadlock."""

import torch
import torch.distributed as dist

from .job import Job
from .tensors import LARGE, VARIANTS, Tensors, assert_equal, for_each

SMALL_AND_LARGE = (Tensors(), Tensors(shape=(LARGE,)))


def wait_all(works: list[dist.Work]) -> None:
    for work in works:
        work.wait()


def case_every_variant(job: Job) -> None:
    def check(job: Job, tensors: Tensors) -> None:
        output = tensors.output()
        if job.rank == 0:
            dist.send(tensors.input(job.rank), job.next)
        assert dist.recv(output, job.previous) == job.previous
        if job.rank != 0:
            dist.send(tensors.input(job.rank), job.next)
        assert_equal(output, tensors.values(job.previous))

    for sources in VARIANTS.values():
        for_each(sources, check, job)


def case_tags_out_of_order(job: Job) -> None:
    tags = (0, 5, 2**31 - 1)
    for tensors in SMALL_AND_LARGE:
        sends = [dist.isend(tensors.input(job.rank, tag), job.next, tag=tag) for tag in tags]
        for tag in reversed(tags):
            output = tensors.output()
            dist.recv(output, job.previous, tag=tag)
            assert_equal(output, tensors.values(job.previous, tag))
        wait_all(sends)


def case_one_tag_keeps_its_order(job: Job) -> None:
    sources = [SMALL_AND_LARGE[index % 10 == 0] for index in range(20)]
    sends = [dist.isend(source.input(index), job.next) for index, source in enumerate(sources)]
    outputs = [source.output() for source in sources]
    wait_all([dist.irecv(output, job.previous) for output in outputs] + sends)
    for index, source in enumerate(sources):
        assert_equal(outputs[index], source.values(index))


def case_any_source(job: Job) -> None:
    for tag, tensors in enumerate(SMALL_AND_LARGE):
        if job.rank != 0:
            dist.send(tensors.input(job.rank), 0, tag=tag)
            continue
        senders = []
        for _ in job.ranks[1:]:
            output = tensors.output()
            senders.append(dist.recv(output, tag=tag))
            assert_equal(output, tensors.values(senders[-1]))
        assert sorted(senders) == list(job.ranks[1:])


def case_isend_before_irecv(job: Job) -> None:
    for tensors in SMALL_AND_LARGE:
        output = tensors.output()
        wait_all([dist.isend(tensors.input(job.rank), job.next), dist.irecv(output, job.previous)])
        assert_equal(output, tensors.values(job.previous))


def case_irecv_before_isend(job: Job) -> None:
    for tensors in SMALL_AND_LARGE:
        output = tensors.output()
        wait_all([dist.irecv(output, job.previous), dist.isend(tensors.input(job.rank), job.next)])
        assert_equal(output, tensors.values(job.previous))


def case_batch(job: Job) -> None:
    peers = [rank for rank in job.ranks if rank != job.rank]
    for tensors in SMALL_AND_LARGE:
        outputs = {peer: tensors.output() for peer in peers}
        ops = [dist.P2POp(dist.irecv, outputs[peer], peer) for peer in peers]
        ops += [dist.P2POp(dist.isend, tensors.input(job.rank, peer), peer) for peer in peers]
        wait_all(dist.batch_isend_irecv(ops))
        for peer in peers:
            assert_equal(outputs[peer], tensors.values(peer, job.rank))


def case_pending_receive_lets_collectives_pass(job: Job) -> None:
    output, total = torch.zeros(1), torch.ones(1)
    receive = dist.irecv(output, job.previous)
    dist.all_reduce(total)
    dist.send(total + job.rank, job.next)
    receive.wait()
    assert output.item() == job.size + job.previous


def case_objects(job: Job) -> None:
    if job.rank == 0:
        dist.send_object_list(["text", {"number": 3}], job.last)
    elif job.rank == job.last:
        received = [None, None]
        dist.recv_object_list(received, 0)
        assert received == ["text", {"number": 3}]

"""Checks every collective against arithmetic, on every variant of tensor."""

import functools
from collections.abc import Callable, Iterator

import torch
import torch.distributed as dist

from .job import Job
from .tensors import LARGE, VARIANTS, Tensors, assert_equal, for_each


def all_reduce(job: Job, tensors: Tensors) -> None:
    tensor = tensors.input(job.rank)
    dist.all_reduce(tensor)
    assert_equal(tensor, tensors.total(job.ranks))


def reduce(job: Job, tensors: Tensors) -> None:
    for root in (0, job.last):
        tensor = tensors.input(job.rank)
        dist.reduce(tensor, root)
        if job.rank == root:
            assert_equal(tensor, tensors.total(job.ranks))


def broadcast(job: Job, tensors: Tensors) -> None:
    for root in (0, job.last):
        tensor = tensors.input(job.rank)
        dist.broadcast(tensor, root)
        assert_equal(tensor, tensors.values(root))


def all_gather(job: Job, tensors: Tensors) -> None:
    outputs = [tensors.output() for _ in job.ranks]
    dist.all_gather(outputs, tensors.input(job.rank))
    for rank, output in enumerate(outputs):
        assert_equal(output, tensors.values(rank))


def all_gather_single(job: Job, tensors: Tensors) -> None:
    output, tensor = tensors.joined_output(job.size), tensors.input(job.rank)
    dist.all_gather_single(output, tensor)
    assert_equal(output, tensors.joined(tensors.values(rank) for rank in job.ranks))
    assert_equal(tensor, tensors.values(job.rank))


def gather(job: Job, tensors: Tensors) -> None:
    for root in (0, job.last):
        outputs = [tensors.output() for _ in job.ranks] if job.rank == root else None
        dist.gather(tensors.input(job.rank), outputs, root)
        for rank, output in enumerate(outputs or []):
            assert_equal(output, tensors.values(rank))


def gather_single(job: Job, tensors: Tensors) -> None:
    output = tensors.joined_output(job.size) if job.rank == job.last else None
    dist.gather_single(tensors.input(job.rank), output, job.last)
    if job.rank == job.last:
        assert_equal(output, tensors.joined(tensors.values(rank) for rank in job.ranks))


def scatter(job: Job, tensors: Tensors) -> None:
    for root in (0, job.last):
        inputs = [tensors.input(root, rank) for rank in job.ranks] if job.rank == root else None
        output = tensors.output()
        dist.scatter(output, inputs, root)
        assert_equal(output, tensors.values(root, job.rank))


def reduce_scatter(job: Job, tensors: Tensors) -> None:
    output, inputs = tensors.output(), [tensors.input(job.rank, rank) for rank in job.ranks]
    dist.reduce_scatter(output, inputs)
    assert_equal(output, tensors.total(job.ranks, job.rank))
    for rank, tensor in enumerate(inputs):
        assert_equal(tensor, tensors.values(job.rank, rank))


def part_for_each_rank(job: Job, tensors: Tensors) -> torch.Tensor:
    return tensors.joined(tensors.values(job.rank, rank) for rank in job.ranks)


def reduce_scatter_single(job: Job, tensors: Tensors) -> None:
    output, values = tensors.output(), part_for_each_rank(job, tensors)
    tensor = tensors.arrange(values)
    dist.reduce_scatter_single(output, tensor)
    assert_equal(output, tensors.total(job.ranks, job.rank))
    assert_equal(tensor, values)


def all_to_all(job: Job, tensors: Tensors) -> None:
    outputs = [tensors.output() for _ in job.ranks]
    dist.all_to_all(outputs, [tensors.input(job.rank, rank) for rank in job.ranks])
    for rank, output in enumerate(outputs):
        assert_equal(output, tensors.values(rank, job.rank))


def all_to_all_single(job: Job, tensors: Tensors) -> None:
    output = tensors.joined_output(job.size)
    dist.all_to_all_single(output, tensors.arrange(part_for_each_rank(job, tensors)))
    assert_equal(output, tensors.joined(tensors.values(rank, job.rank) for rank in job.ranks))


def all_reduce_coalesced(job: Job, tensors: Tensors) -> None:
    sources = (tensors, Tensors(tensors.dtype, (3,)))
    batch = [source.input(job.rank) for source in sources]
    dist.all_reduce_coalesced(batch)
    for source, tensor in zip(sources, batch, strict=True):
        assert_equal(tensor, source.total(job.ranks))


def all_gather_single_coalesced(job: Job, tensors: Tensors) -> None:
    sources = (tensors, Tensors(tensors.dtype, (3,)))
    outputs = [source.joined_output(job.size) for source in sources]
    inputs = [source.input(job.rank) for source in sources]
    dist.group.WORLD.all_gather_single_coalesced(outputs, inputs).wait()
    for source, output in zip(sources, outputs, strict=True):
        assert_equal(output, source.joined(source.values(rank) for rank in job.ranks))


def reduce_scatter_single_coalesced(job: Job, tensors: Tensors) -> None:
    sources = (tensors, Tensors(tensors.dtype, (3,)))
    outputs = [source.output() for source in sources]
    with dist._coalescing_manager():
        for source, output in zip(sources, outputs, strict=True):
            dist.reduce_scatter_single(output, source.arrange(part_for_each_rank(job, source)))
    for source, output in zip(sources, outputs, strict=True):
        assert_equal(output, source.total(job.ranks, job.rank))


def all_gather_coalesced(job: Job) -> None:
    sources = (Tensors(layout="transposed"), Tensors(shape=(3,)))
    outputs = [[source.output() for source in sources] for _ in job.ranks]
    dist.all_gather_coalesced(outputs, [source.input(job.rank) for source in sources])
    for rank in job.ranks:
        for source, output in zip(sources, outputs[rank], strict=True):
            assert_equal(output, source.values(rank))


def older_names(job: Job) -> None:
    tensors = Tensors()
    gathered, reduced = tensors.joined_output(job.size), tensors.output()
    dist.all_gather_into_tensor(gathered, tensors.input(job.rank))
    dist.reduce_scatter_tensor(reduced, gathered)
    assert_equal(reduced, job.size * tensors.values(job.rank))


def all_gather_stacked(job: Job) -> None:
    tensors = Tensors()
    output = torch.empty(job.size, *tensors.shape)
    dist.all_gather_single(output, tensors.input(job.rank))
    assert_equal(output, torch.stack([tensors.values(rank) for rank in job.ranks]))


def all_gather_of_expanded(job: Job) -> None:
    output = torch.empty(job.size * 4)
    dist.all_gather_single(output, torch.tensor(float(job.rank)).expand(4))
    assert_equal(output, torch.arange(float(job.size)).repeat_interleave(4))


def all_gather_of_conjugate(job: Job) -> None:
    # A conjugate is only a flag on a view, so its memory holds the wrong sign.
    tensors = Tensors(torch.complex64)
    output = tensors.joined_output(job.size)
    dist.group.WORLD.all_gather_single(output, tensors.input(job.rank).conj()).wait()
    assert_equal(output, tensors.joined(tensors.values(rank).conj() for rank in job.ranks))


def uneven_part(source: int, target: int, scale: int) -> torch.Tensor:
    """Gives the rows that one rank sends another. Some pairs exchange none."""
    rows = (2 * source + target) % 4 * scale
    return Tensors(shape=(rows, 3)).values(source, target)


def all_to_all_uneven(job: Job) -> None:
    for scale in (1, LARGE // 9):
        inputs = [uneven_part(job.rank, rank, scale) for rank in job.ranks]
        expected = [uneven_part(rank, job.rank, scale) for rank in job.ranks]
        outputs = [torch.full_like(part, torch.nan) for part in expected]
        output = torch.cat(outputs)
        dist.all_to_all_single(
            output, torch.cat(inputs), list(map(len, expected)), list(map(len, inputs))
        )
        assert_equal(output, torch.cat(expected))
        dist.all_to_all(outputs, inputs)
        assert_equal(torch.cat(outputs), torch.cat(expected))


def all_gather_uneven(job: Job) -> None:
    sources = [Tensors(shape=(3 * rank, 2)) for rank in job.ranks]
    outputs = [source.output() for source in sources]
    dist.all_gather(outputs, sources[job.rank].input(job.rank))
    for rank in job.ranks:
        assert_equal(outputs[rank], sources[rank].values(rank))


def reduce_scatter_uneven(job: Job) -> None:
    sources = [Tensors(shape=(3 * rank, 2)) for rank in job.ranks]
    output = sources[job.rank].output()
    dist.reduce_scatter(output, [source.input(job.rank) for source in sources])
    assert_equal(output, sources[job.rank].total(job.ranks))


def all_gather_in_place(job: Job, tensors: Tensors) -> None:
    whole = tensors.joined_output(job.size)
    dist.all_gather_single(whole, whole.chunk(job.size)[job.rank].copy_(tensors.values(job.rank)))
    assert_equal(whole, tensors.joined(tensors.values(rank) for rank in job.ranks))


def reduce_scatter_in_place(job: Job, tensors: Tensors) -> None:
    whole = part_for_each_rank(job, tensors)
    own = whole.chunk(job.size)[job.rank]
    dist.reduce_scatter_single(own, whole)
    assert_equal(own, tensors.total(job.ranks, job.rank))


def all_to_all_in_place(job: Job, tensors: Tensors) -> None:
    whole = part_for_each_rank(job, tensors)
    dist.all_to_all_single(whole, whole)
    assert_equal(whole, tensors.joined(tensors.values(rank, job.rank) for rank in job.ranks))


def barrier(job: Job) -> None:
    if job.rank == job.last:
        job.wait_for("entered", *range(job.last))
        dist.barrier()
    else:
        work = dist.barrier(async_op=True)
        assert not work.is_completed()
        job.announce("entered")
        work.wait()


def objects(job: Job) -> None:
    def item(rank: int) -> dict:
        return {"rank": rank, "text": "x" * 1000 * rank}

    items = [item(rank) for rank in job.ranks]
    received = [None] * job.size
    dist.all_gather_object(received, item(job.rank))
    assert received == items

    received = [None] * job.size if job.rank == job.last else None
    dist.gather_object(item(job.rank), received, job.last)
    assert job.rank != job.last or received == items

    received = [item(job.rank)]
    dist.broadcast_object_list(received, job.last)
    assert received == [item(job.last)]

    received = [None]
    dist.scatter_object_list(received, items if job.rank == 0 else None, 0)
    assert received == [item(job.rank)]


def cases() -> Iterator[tuple[str, Callable[[Job], None]]]:
    for check in (
        all_reduce,
        reduce,
        broadcast,
        all_gather,
        all_gather_single,
        gather,
        gather_single,
        scatter,
        reduce_scatter,
        reduce_scatter_single,
        all_to_all,
        all_to_all_single,
        all_reduce_coalesced,
        all_gather_single_coalesced,
        reduce_scatter_single_coalesced,
    ):
        for variant, sources in VARIANTS.items():
            yield f"{check.__name__}.{variant}", functools.partial(for_each, sources, check)
    for check in (all_gather_in_place, reduce_scatter_in_place, all_to_all_in_place):
        sources = [Tensors(), Tensors(shape=(LARGE,))]
        yield check.__name__, functools.partial(for_each, sources, check)
    for case in (
        all_gather_coalesced,
        older_names,
        all_gather_stacked,
        all_gather_of_expanded,
        all_gather_of_conjugate,
        all_to_all_uneven,
        all_gather_uneven,
        reduce_scatter_uneven,
        barrier,
        objects,
    ):
        yield case.__name__, case

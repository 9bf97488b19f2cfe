"""Checks every reduction operator, and sparse sums, against arithmetic."""

import functools
from collections.abc import Callable

import torch
import torch.distributed as dist
from torch.distributed import ReduceOp

from .job import Job
from .tensors import COMPLEX, FLOATS, INTEGERS, LARGE, Tensors, assert_equal, for_each

ORDERED = (*FLOATS, *INTEGERS, torch.bool)
BITS = (*INTEGERS, torch.bool)


def check_operator(
    job: Job, op: dist.ReduceOp, combine: Callable, dtypes: tuple[torch.dtype, ...]
) -> None:
    def expect(actual: torch.Tensor, tensors: Tensors, *key: int) -> None:
        expected = functools.reduce(combine, (tensors.values(rank, *key) for rank in job.ranks))
        if op == ReduceOp.AVG:
            torch.testing.assert_close(actual, expected / job.size)
        else:
            assert_equal(actual, expected)

    def check(job: Job, tensors: Tensors) -> None:
        tensor = tensors.input(job.rank)
        dist.all_reduce(tensor, op)
        expect(tensor, tensors)

        tensor = tensors.input(job.rank)
        dist.reduce(tensor, job.last, op)
        if job.rank == job.last:
            expect(tensor, tensors)

        inputs = [tensors.input(job.rank, rank) for rank in job.ranks]
        from_list, from_single = tensors.output(), tensors.output()
        dist.reduce_scatter_single(from_single, torch.cat(inputs), op)
        dist.reduce_scatter(from_list, inputs, op)
        expect(from_single, tensors, job.rank)
        expect(from_list, tensors, job.rank)

    sources = [Tensors(dtype) for dtype in dtypes] + [Tensors(dtypes[0], (LARGE // 5,))]
    for_each(sources, check, job)


def case_avg(job: Job) -> None:
    check_operator(job, ReduceOp.AVG, torch.add, (*FLOATS, *COMPLEX))


def case_product(job: Job) -> None:
    check_operator(job, ReduceOp.PRODUCT, torch.mul, ORDERED)


def case_min(job: Job) -> None:
    check_operator(job, ReduceOp.MIN, torch.minimum, ORDERED)


def case_max(job: Job) -> None:
    check_operator(job, ReduceOp.MAX, torch.maximum, ORDERED)


def case_and(job: Job) -> None:
    check_operator(job, ReduceOp.BAND, torch.bitwise_and, BITS)


def case_or(job: Job) -> None:
    check_operator(job, ReduceOp.BOR, torch.bitwise_or, BITS)


def case_xor(job: Job) -> None:
    check_operator(job, ReduceOp.BXOR, torch.bitwise_xor, BITS)


def case_wide_integers_stay_exact(job: Job) -> None:
    tensor = torch.tensor([2**60 + 1 + job.rank])
    dist.all_reduce(tensor)
    assert tensor.item() == sum(2**60 + 1 + rank for rank in job.ranks)


def case_sum_of_bools_is_a_valid_bool(job: Job) -> None:
    tensor = torch.ones(3, dtype=torch.bool)
    dist.all_reduce(tensor)
    assert tensor.view(torch.uint8).tolist() == [1, 1, 1]


def case_sum_keeps_infinity_and_nan(job: Job) -> None:
    # Loss scaling relies on one rank's overflow reaching all of them.
    for dtype in FLOATS:
        special = torch.tensor([torch.inf, -torch.inf, torch.nan], dtype=dtype)
        tensor = special.clone() if job.rank == job.last else torch.ones_like(special)
        dist.all_reduce(tensor)
        torch.testing.assert_close(tensor, special, equal_nan=True)


def case_ranks_round_alike(job: Job) -> None:
    # Replicas of a model drift apart unless they all get the same bits.
    for length in (11, LARGE):
        tensor = torch.randn(length, generator=torch.Generator().manual_seed(job.rank))
        dist.all_reduce(tensor)
        first = tensor.clone()
        dist.broadcast(first, 0)
        assert_equal(tensor, first)


def case_sparse(job: Job) -> None:
    def sparse(rank: int, row_shape: tuple[int, ...]) -> torch.Tensor:
        # Rank 0 has no entries, and the others repeat an index and share one.
        rows = torch.tensor([[rank, 7, rank][: 3 * rank]], dtype=torch.int64)
        values = Tensors(shape=(rows.numel(), *row_shape)).values(rank)
        return torch.sparse_coo_tensor(rows, values, (9, *row_shape), check_invariants=True)

    for row_shape in ((), (4,)):
        tensor = sparse(job.rank, row_shape)
        dist.all_reduce(tensor)
        assert_equal(tensor.to_dense(), sum(sparse(r, row_shape).to_dense() for r in job.ranks))


def case_sparse_with_no_entries(job: Job) -> None:
    tensor = torch.zeros(4, 3).to_sparse()
    dist.all_reduce(tensor)
    assert_equal(tensor.to_dense(), torch.zeros(4, 3))


def case_a_nan_wins_min_and_max(job: Job) -> None:
    for dtype in (torch.float16, torch.bfloat16, torch.float32, torch.float64):
        for op, extreme in ((dist.ReduceOp.MIN, 0), (dist.ReduceOp.MAX, job.last)):
            tensor = torch.full((100_000,), job.rank, dtype=dtype)
            tensor[job.rank] = torch.nan
            dist.all_reduce(tensor, op)
            assert tensor[: job.size].isnan().all() and (tensor[job.size :] == extreme).all()


def case_lists_under_autocast(job: Job) -> None:
    result = torch.empty(2, dtype=torch.float16)
    with torch.autocast("cpu", torch.bfloat16):
        dist.reduce_scatter(result, [torch.full_like(result, rank) for rank in job.ranks])
    assert result.tolist() == [job.rank * job.size] * 2

"""PyTorch's collectives, as blocking calls on a team."""

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor
from torch.distributed import ReduceOp

from .._errors import Error
from .._native import Team
from ._tensors import (
    NAMES,
    NOTHING,
    check_alike,
    check_device,
    dense,
    empty,
    joined,
    memory,
    store,
    store_each,
)

_SUM = ReduceOp.SUM
_OPERATORS = {
    ReduceOp.PRODUCT: "product",
    ReduceOp.MIN: "min",
    ReduceOp.MAX: "max",
    ReduceOp.BAND: "and",
    ReduceOp.BOR: "or",
    ReduceOp.BXOR: "xor",
}


def _terms(team: Team, tensor: Tensor, op: Any) -> tuple[Tensor, str]:
    """What to reduce for `op`, and with which operator."""
    # The comparison takes a fraction of the lookup's time.
    if operator := "sum" if op == _SUM else _OPERATORS.get(op.op):
        return dense(tensor), operator
    values = dense(tensor).detach()
    if op.op == ReduceOp.PREMUL_SUM:
        return (values * op.__getstate__()[1]).to(values.dtype), "sum"
    if op.op != ReduceOp.AVG or values.dtype == torch.bool:
        raise ValueError(f"{op.op.name} is no reduction of {values.dtype}")
    team.agree_on_average()
    # The sum may not fit a type that holds the average.
    if values.dtype == torch.float16:
        return values.float(), "sum"
    return values if values.is_floating_point() or values.is_complex() else values.long(), "sum"


def _deliver(target: Tensor, result: Tensor, op: Any, size: int) -> None:
    if op == ReduceOp.AVG:
        is_exact = result.is_floating_point() or result.is_complex()
        with torch.inference_mode(result.is_inference()):
            result.data.div_(size, rounding_mode=None if is_exact else "trunc")
        if result.data_ptr() == target.data_ptr():
            return
    store(target, result)


def reduce(team: Team, tensor: Tensor, op: Any, root: int | None = None) -> None:
    """A reduce, or with no root an all-reduce."""
    if tensor.is_sparse and root is None:
        return _allreduce_sparse(team, tensor, op)
    terms, operator = _terms(team, tensor, op)
    team.reduce(memory(terms), NAMES[terms.dtype], operator, root)
    if (terms is not tensor) and (root is None or root == team.pe):
        _deliver(tensor, terms, op, team.size)


def _allreduce_sparse(team: Team, tensor: Tensor, op: Any) -> None:
    check_device(tensor)
    if op.op not in (ReduceOp.SUM, ReduceOp.AVG):
        raise ValueError(f"sparse tensors are reduced with SUM or AVG, and not {op.op.name}")
    mine = tensor.detach().coalesce()
    signature = hash(
        (op.op == ReduceOp.AVG, *mine.shape, mine.sparse_dim(), list(NAMES).index(mine.dtype))
    )
    described = torch.empty(team.size, 2, dtype=torch.int64, device="cpu")
    gather(team, described, torch.tensor([mine._nnz(), signature], device="cpu"))
    counts, signatures = described.T.tolist()
    for pe, theirs in enumerate(signatures):
        if theirs != signature:
            raise Error(f"PE {pe} has another sparse shape, type or operator", "Mismatch", pe)

    def gathered(rows: Tensor) -> Tensor:
        source, everyone = dense(rows), rows.new_empty(sum(counts), *rows.shape[1:])
        team.exchange_varying(memory(source), None, memory(everyone))
        return everyone

    indices, values = gathered(mine.indices().T).T, gathered(mine.values())
    total = torch.sparse_coo_tensor(indices, values, mine.shape, check_invariants=False).coalesce()
    store(tensor, total / team.size if op.op == ReduceOp.AVG else total)


def reduce_each(team: Team, tensors: Sequence[Tensor], op: Any) -> None:
    if len(tensors) > 1 and all(
        it.dtype == tensors[0].dtype and not it.is_sparse for it in tensors
    ):
        everything = joined(tensors)
        reduce(team, everything, op)
        return store_each(tensors, everything)
    for tensor in tensors:
        reduce(team, tensor, op)


def reduce_scatter(team: Team, output: Tensor, tensor: Tensor, op: Any) -> None:
    check_alike([tensor], output, output.numel() * team.size)
    terms, operator = _terms(team, tensor, op)
    result = dense(output) if terms.dtype == output.dtype else empty(output.numel(), terms)
    team.reduce_scatter(memory(terms), memory(result), NAMES[terms.dtype], operator)
    _deliver(output, result, op, team.size)


def reduce_scatter_list(team: Team, output: Tensor, tensors: Sequence[Tensor], op: Any) -> None:
    _check_list(team, tensors, output)
    check_alike([tensors[team.pe]], output, output.numel())
    if all(it.numel() == output.numel() for it in tensors):
        return reduce_scatter(team, output, joined(tensors), op)
    everything = joined(tensors)
    reduce(team, everything, op)
    store(output, everything.split([it.numel() for it in tensors])[team.pe])


def broadcast(team: Team, tensor: Tensor, root: int) -> None:
    data = dense(tensor)
    team.broadcast(memory(data), NAMES[data.dtype], root)
    if data is not tensor and root != team.pe:
        store(tensor, data)


def gather(team: Team, output: Tensor, tensor: Tensor, root: int | None = None) -> None:
    """A gather into one tensor, or with no root an all-gather."""
    source = dense(tensor)
    if root is not None and root != team.pe:
        return team.gather(memory(source), NOTHING, NAMES[source.dtype], root)
    check_alike([output], tensor, tensor.numel() * team.size)
    target = dense(output)
    team.gather(memory(source), memory(target), NAMES[source.dtype], root)
    store(output, target)


def gather_list(
    team: Team, outputs: Sequence[Tensor], tensor: Tensor, root: int | None = None
) -> None:
    if root is not None and root != team.pe:
        return gather(team, tensor, tensor, root)
    _check_list(team, outputs, tensor)
    everything = empty(sum(it.numel() for it in outputs), tensor)
    if root is None and any(it.numel() != outputs[0].numel() for it in outputs):
        _exchange(team, everything, [it.nbytes for it in outputs], dense(tensor), None)
    else:
        check_alike(outputs, tensor, tensor.numel())
        gather(team, everything, tensor, root)
    store_each(outputs, everything)


def scatter(team: Team, output: Tensor, tensors: Sequence[Tensor], root: int) -> None:
    if root == team.pe:
        _check_list(team, tensors, output, output.numel())
    source, target = joined(tensors) if root == team.pe else empty(0, output), dense(output)
    team.scatter(memory(source), memory(target), NAMES[target.dtype], root)
    store(output, target)


def all_to_all(
    team: Team, output: Tensor, tensor: Tensor, received: Sequence[int], sent: Sequence[int]
) -> None:
    """The splits count rows. With none, the rows are dealt out evenly."""
    source, target = dense(tensor), dense(output)
    if received or sent:
        check_alike([output], tensor)
        counts = _split(team, source, sent)
        _exchange(team, target, _split(team, target, received), source, counts)
    else:
        check_alike([output], tensor, tensor.numel())
        _split(team, source, sent)
        team.all_to_all(memory(source), memory(target), NAMES[source.dtype])
    store(output, target)


def all_to_all_list(team: Team, outputs: Sequence[Tensor], tensors: Sequence[Tensor]) -> None:
    _check_list(team, tensors, tensors[0])
    _check_list(team, outputs, tensors[0])
    everything = empty(sum(it.numel() for it in outputs), tensors[0])
    counts = [it.nbytes for it in tensors]
    _exchange(team, everything, [it.nbytes for it in outputs], joined(tensors), counts)
    store_each(outputs, everything)


def _split(team: Team, tensor: Tensor, splits: Sequence[int]) -> list[int]:
    """The bytes for each member."""
    rows = tensor.shape[0] if tensor.dim() else 1
    splits = splits or [rows // team.size] * team.size
    if len(splits) != team.size or sum(splits) != rows or min(splits) < 0:
        raise ValueError(f"{rows} rows cannot be split as {list(splits)} among {team.size} ranks")
    return [split * (tensor.nbytes // max(rows, 1)) for split in splits]


def _exchange(
    team: Team, target: Tensor, expected: list[int], source: Tensor, counts: list[int] | None
) -> None:
    arrived = team.exchange_varying(memory(source), counts, memory(target))
    for pe, (came, room) in enumerate(zip(arrived, expected, strict=True)):
        if came != room:
            raise Error(f"PE {pe} sent {came} bytes where {room} were expected", "Mismatch", pe)


def _check_list(
    team: Team, tensors: Sequence[Tensor], like: Tensor, length: int | None = None
) -> None:
    if len(tensors) != team.size:
        raise ValueError(f"a list has {len(tensors)} tensors, and the group {team.size} ranks")
    check_alike(tensors, like, length)

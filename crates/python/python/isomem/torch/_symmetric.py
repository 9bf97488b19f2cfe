"""Tensors that the ranks of a group can reach on each other. Ranks are numbered in that group."""

from collections.abc import Sequence

import torch
import torch.distributed as dist
from torch import Tensor

from .. import _one_sided
from .._arrays import at_address
from ._group import ProcessGroup
from ._tensors import dense


def empty(
    *size: int | Sequence[int],
    dtype: torch.dtype | None = None,
    group: dist.ProcessGroup | None = None,
) -> Tensor:
    """Allocates a symmetric tensor of zeros, collectively. Collectives on it copy nothing."""
    group = group or dist.group.WORLD
    if not isinstance(group, ProcessGroup):
        raise ValueError('symmetric tensors need a group whose backend is "isomem"')
    like = torch.empty(*size, dtype=dtype, device="meta")  # type: ignore[arg-type]
    region = group.alloc(like.nbytes)
    return _tensor(region.address, like, region)


def peer(tensor: Tensor, rank: int) -> Tensor | None:
    """The memory of `tensor` on `rank` with no copy, or None if that rank does not share memory."""
    theirs = _one_sided.peer(_bytes(tensor), rank)
    return None if theirs is None else _tensor(theirs.ctypes.data, tensor, theirs)


def put(
    target: Tensor, values: Tensor, rank: int, *, signal: Tensor | None = None, value: int = 1
) -> None:
    """Does `target.copy_(values)` on `rank`, and then sets its `signal`, if any, to `value`."""
    source = dense(values.detach().to("cpu", target.dtype).expand(target.shape))
    _one_sided.put(_bytes(target), _bytes(source), rank, signal=signal, value=value)


def signal(word: Tensor, rank: int, value: int = 1, *, add: bool = False) -> None:
    """Sets or raises `word`, one symmetric int64, on `rank`, after this rank's earlier writes."""
    _one_sided.signal(word, rank, value, add=add)


def wait(word: Tensor, value: int = 1, *, timeout: float | None = None) -> int:
    """Blocks until this rank's `word` is at least `value`, and returns it."""
    return int(_one_sided.wait_until(word, ">=", value, timeout=timeout))


def _bytes(tensor: Tensor) -> Tensor:
    if not tensor.is_contiguous():
        raise ValueError("a part of a symmetric tensor must be contiguous")
    # A contiguous tensor of one element may have any stride, which a view as bytes refuses.
    return tensor.detach().as_strided([tensor.numel()], [1]).view(torch.uint8)


def _tensor(address: int, like: Tensor, owner: object) -> Tensor:
    if like.numel() == 0:
        return torch.empty(like.shape, dtype=like.dtype, device="cpu")
    storage = torch.from_numpy(at_address(address, like.nbytes, owner))
    return storage.view(like.dtype).view(like.shape)

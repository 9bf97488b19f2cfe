"""Tensors as the addresses that the native module takes."""

from collections.abc import Sequence

import torch
from torch import Tensor

from .._arrays import Memory

NAMES = {
    dtype: str(dtype).removeprefix("torch.")
    for dtype in vars(torch).values()
    if isinstance(dtype, torch.dtype)
}
NOTHING: Memory = (0, 0)

_ON_A_DEVICE = """\
isomem takes CPU tensors, and this one is on {device}. Pair it with NCCL:
    dist.init_process_group("nccl")
    cpu_group = dist.new_group(backend="isomem")
    dist.all_reduce(cpu_tensor, group=cpu_group)"""


def check_device(tensor: Tensor) -> None:
    if not tensor.is_cpu:
        raise RuntimeError(_ON_A_DEVICE.format(device=tensor.device))


def dense(tensor: Tensor) -> Tensor:
    """`tensor` itself if its memory holds its elements in order, or else a copy that does."""
    check_device(tensor)
    if tensor.layout is not torch.strided:
        raise RuntimeError(f"only all_reduce takes sparse tensors, and not {tensor.layout} here")
    # A subclass that wraps another tensor has no address.
    if tensor.is_contiguous() and tensor.data_ptr() and not (tensor.is_conj() or tensor.is_neg()):
        return tensor
    return torch.empty(tensor.shape, dtype=tensor.dtype, device="cpu").copy_(tensor.detach())


def memory(tensor: Tensor) -> Memory:
    """The bytes of a dense tensor, which the caller must keep for as long as they are used."""
    return tensor.data_ptr(), tensor.nbytes


def store(target: Tensor, values: Tensor) -> None:
    """Writes a result to its tensor, on any thread and whatever autograd knows of it."""
    if values is not target:
        with torch.inference_mode(target.is_inference()):
            if target.is_sparse:
                with torch.no_grad():
                    target.copy_(values)
            else:
                target.data.copy_(values.reshape(target.shape))


def empty(length: int, like: Tensor) -> Tensor:
    return torch.empty(length, dtype=like.dtype, device="cpu")


def joined(tensors: Sequence[Tensor]) -> Tensor:
    """A new tensor with the elements of all, end to end."""
    parts = [dense(tensor).detach().view(-1) for tensor in tensors]
    # With `out`, autocast leaves the call alone.
    return torch.cat(parts, out=empty(sum(map(len, parts)), parts[0]))


def store_each(targets: Sequence[Tensor], values: Tensor) -> None:
    """The inverse of `joined`."""
    for target, part in zip(targets, values.split([it.numel() for it in targets]), strict=True):
        store(target, part)


def check_alike(tensors: Sequence[Tensor], like: Tensor, length: int | None = None) -> None:
    for tensor in tensors:
        check_device(tensor)
        if tensor.dtype != like.dtype:
            raise ValueError(f"a tensor of {tensor.dtype} stands where {like.dtype} is needed")
        if length is not None and tensor.numel() != length:
            raise ValueError(f"a tensor has {tensor.numel()} elements where {length} are needed")

"""Any array as NumPy's, and NumPy's as the addresses that the native module takes."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]
Memory: TypeAlias = tuple[int, int]

# NumPy lacks this type, so its elements are moved under a name of their own.
_BFLOAT16 = np.dtype([("bfloat16", "u2")])


class _Mapping:
    """Bytes at an address, which last as long as `owner`."""

    def __init__(self, address: int, length: int, owner: object) -> None:
        self.owner = owner
        self.__array_interface__ = {
            "version": 3,
            "shape": (length,),
            "typestr": "|u1",
            "data": (address, False),
        }


def at_address(address: int, length: int, owner: object) -> Array:
    """An array of these bytes, which keeps `owner` alive, as do all its views."""
    return np.asarray(_Mapping(address, length, owner))


def _from_dlpack(data: Any) -> Array:
    array: Array = np.from_dlpack(data)
    # An older PyTorch gives the legacy capsule, which NumPy takes for read-only.
    if not array.flags.writeable and hasattr(data, "is_neg"):
        array = data.numpy()
    return array


def _without_copy(data: Any) -> Array | None:
    if isinstance(data, np.ndarray):
        return np.asarray(data)
    if isinstance(data, np.generic):
        return None
    if hasattr(data, "__dlpack__"):
        if hasattr(data, "is_neg"):
            # DLPack would drop the sign that such a tensor has yet to apply.
            if data.is_neg() or data.is_conj():
                raise ValueError("the tensor is a lazy view: call resolve_conj() or resolve_neg()")
            data = data.detach()
        if str(getattr(data, "dtype", "")) == "torch.bfloat16":
            import torch

            return _from_dlpack(data.view(torch.int16)).view(_BFLOAT16)
        return _from_dlpack(data)
    try:
        return np.asarray(memoryview(data))
    except TypeError:
        return None


def readable(data: Any) -> Array:
    """The elements of `data`, contiguous, aligned and in this machine's byte order."""
    array = _without_copy(data)
    array = np.asarray(data) if array is None else array
    if array.dtype.hasobject:
        raise TypeError("Python objects cannot be sent: use numbers, or pickle them")
    return np.require(array, array.dtype.newbyteorder("="), ["C", "A"])


@contextmanager
def updating(data: Any) -> Iterator[Array]:
    """Like `readable`, and what is written to the result reaches `data`."""
    array = _without_copy(data)
    if array is None or not array.flags.writeable:
        raise TypeError(f"this {type(data).__name__} cannot be written in place: pass an array")
    dense = readable(array)
    yield dense
    if dense is not array:
        array[...] = dense


def symmetric(data: Any) -> Array:
    """`data` itself, since its address is what names the same elements on another PE."""
    array = _without_copy(data)
    if array is None:
        raise TypeError("a symmetric array is needed: for one element, write array[i : i + 1]")
    if not array.flags.c_contiguous:
        raise ValueError("a part of a symmetric array must be contiguous")
    return array


def memory(array: Array) -> Memory:
    return array.__array_interface__["data"][0], array.nbytes


def type_name(array: Array) -> str:
    return "bfloat16" if array.dtype == _BFLOAT16 else array.dtype.name

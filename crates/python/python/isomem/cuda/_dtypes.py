"""Element types, by the names that NumPy and PyTorch give them."""

from typing import Any

import numpy as np

# Each has its `DLDataTypeCode` and its bits.
_TYPES = {
    **{f"int{bits}": (0, bits) for bits in (8, 16, 32, 64)},
    **{f"uint{bits}": (1, bits) for bits in (8, 16, 32, 64)},
    **{f"float{bits}": (2, bits) for bits in (16, 32, 64)},
    "bfloat16": (4, 16),
    "complex64": (5, 64),
    "complex128": (5, 128),
    "bool": (6, 8),
    "float8_e4m3fn": (10, 8),
    "float8_e5m2": (12, 8),
}


def name_of(dtype: Any) -> str:
    """Takes a name, or a type of PyTorch's, NumPy's or Python's."""
    name = str(dtype).removeprefix("torch.")
    if name not in _TYPES and not str(dtype).startswith("torch."):
        # In another byte order, this is no name of the table.
        name = str(np.dtype(dtype))
    if name not in _TYPES:
        raise TypeError(f"a device region cannot hold {name}, only {', '.join(_TYPES)}")
    return name


def size_of(name: str) -> int:
    return _TYPES[name][1] // 8


def for_dlpack(name: str) -> tuple[int, int, int]:
    return (*_TYPES[name], 1)

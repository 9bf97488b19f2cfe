"""Ops on other PEs' copies of symmetric arrays.

An array from `Team.zeros`, or any contiguous view of one, names the same elements on every member.
`pe` is a number in the team that allocated it.
"""

from typing import Any, Literal

import numpy as np

from . import _native
from ._arrays import Array, Memory, at_address, memory, readable, symmetric, type_name, updating


def put(
    target: Any,
    values: Any,
    pe: int,
    *,
    signal: Any = None,
    value: int = 1,
    add: bool = False,
    wait: bool = True,
) -> None:
    """Does `target[...] = values` on `pe`.

    `signal` is one 64-bit integer of a symmetric array. Once the data is there, it is set to
    `value` on `pe`, or with `add` raised by that. With `wait=False` the put may still be under way
    on return, until `Team.quiet` or a barrier. `values` may be reused at once in any case.
    """
    part = symmetric(target)
    source = readable(values)
    if source.dtype != part.dtype or source.shape != part.shape:
        if "bfloat16" in (type_name(source), type_name(part)) and source.dtype != part.dtype:
            raise TypeError("bfloat16 is not converted: pass a tensor of the target's type")
        # NumPy refuses a Python integer that the type cannot hold, and wraps one in an array.
        given = values if isinstance(values, int | list | tuple) else source
        source = np.empty_like(part)
        source[...] = given
    word = None if signal is None else (_signal_word(signal), value % 2**64, add)
    _native.put(memory(part), memory(source), pe, word, wait)


def signal(word: Any, pe: int, value: int = 1, *, add: bool = False) -> None:
    """Sets or raises `word` on `pe` and wakes its waiters, after this PE's completed puts."""
    at = _signal_word(word)
    _native.put((at[0], 0), (0, 0), pe, (at, value % 2**64, add), True)


def get(source: Any, pe: int, *, out: Any = None) -> Any:
    """Returns a copy of `source` as it is on `pe`, in `out` or else in a new NumPy array."""
    part = symmetric(source)
    out = np.empty_like(part) if out is None else out
    with updating(out) as target:
        if (target.shape, target.dtype) != (part.shape, part.dtype):
            raise ValueError(f"out must have the shape {part.shape} and the type {part.dtype}")
        if np.may_share_memory(part, target):
            target[...] = get(part, pe)
        else:
            _native.get(memory(part), memory(target), pe)
    return out


def peer(array: Any, pe: int) -> Array | None:
    """The memory of `array` on `pe` with no copy, or None if that PE does not share memory."""
    part = symmetric(array)
    address = _native.locate(memory(part), pe)
    if address is None:
        return None
    return at_address(address, part.nbytes, part).view(part.dtype).reshape(part.shape)


def wait_until(
    word: Any,
    compare: Literal["==", "!=", "<", "<=", ">", ">="],
    value: float,
    *,
    timeout: float | None = None,
) -> Any:
    """Blocks until this PE's `word`, an array of one element, compares so. Returns its value."""
    element = _element(word)
    return _native.wait_until(memory(element), type_name(element), compare, value, timeout)


class Atomic:
    """`word`, a symmetric array of one element, on `pe`. Each update returns the old value."""

    def __init__(self, word: Any, pe: int) -> None:
        self._element = _element(word)
        self._place = (memory(self._element), type_name(self._element), pe)

    def _apply(self, op: str, operand: float = 0, expected: float = 0) -> Any:
        return _native.atomic(*self._place, op, operand, expected)

    def load(self) -> Any:
        return self._apply("load")

    def swap(self, value: float) -> Any:
        return self._apply("swap", value)

    def compare_exchange(self, expected: float, new: float) -> Any:
        """Stores `new` if the word is `expected`."""
        return self._apply("compare_exchange", new, expected)

    def fetch_add(self, operand: float) -> Any:
        return self._apply("add", operand)

    def fetch_min(self, operand: float) -> Any:
        return self._apply("min", operand)

    def fetch_max(self, operand: float) -> Any:
        return self._apply("max", operand)

    def fetch_and(self, operand: int) -> Any:
        return self._apply("and", operand)

    def fetch_or(self, operand: int) -> Any:
        return self._apply("or", operand)

    def fetch_xor(self, operand: int) -> Any:
        return self._apply("xor", operand)


def _element(word: Any) -> Array:
    element = symmetric(word)
    if element.size != 1:
        raise ValueError(f"a word is one element, as array[i : i + 1] is, and not {element.size}")
    return element


def _signal_word(word: Any) -> Memory:
    element = _element(word)
    if type_name(element) not in ("int64", "uint64"):
        raise TypeError(f"a signal is an int64 or a uint64, and not a {type_name(element)}")
    return memory(element)

"""Joining a job, and its teams."""

import math
import os
from collections.abc import Sequence
from typing import Any, Literal, NamedTuple, Self, TypeAlias, TypeVar

import numpy as np
from numpy.typing import DTypeLike

from . import _native
from ._arrays import Array, at_address, memory, readable, type_name, updating
from ._errors import Error

Operator: TypeAlias = Literal["sum", "product", "min", "max", "and", "or", "xor"]
Data = TypeVar("Data")


class Message(NamedTuple):
    """What `Team.receive` gives. `numpy.frombuffer` turns `data` into an array."""

    data: bytes
    pe: int
    tag: int


class Team:
    """A group of PEs, numbered from 0. Its members make the same collectives in the same order.

    Collectives take NumPy arrays, CPU tensors, and anything with DLPack or the buffer protocol.
    """

    def __init__(self, native: _native.Team) -> None:
        self._native = native
        self.pe = native.pe
        self.size = native.size

    def __repr__(self) -> str:
        return f"<isomem.{type(self).__name__}: PE {self.pe} of {self.size}>"

    def with_timeout(self, seconds: float) -> Self:
        """The same team, whose collectives and messages raise `Error` after that long."""
        return type(self)(self._native.with_timeout(seconds))

    def zeros(self, shape: int | Sequence[int], dtype: DTypeLike = float) -> Array:
        """Allocates a symmetric array, collectively. It is freed once no member has a view."""
        element, sides = np.dtype(dtype), np.broadcast_shapes(shape)
        if element.hasobject or not element.isnative:
            raise TypeError(f"symmetric memory holds plain data in native order, not {element}")
        length = math.prod(sides) * element.itemsize
        region = self._native.alloc(length)
        return np.ndarray(sides, element, at_address(region.address, length, region))

    def barrier(self) -> None:
        """Returns once every member has called it, and their puts have taken effect."""
        self._native.barrier()

    def quiet(self) -> None:
        """Returns once this PE's puts have taken effect."""
        self._native.quiet()

    def broadcast(self, array: Data, root: int) -> Data:
        """Overwrites `array` with that of `root`, and returns it."""
        with updating(array) as data:
            self._native.broadcast(memory(data), type_name(data), root)
        return array

    def allreduce(self, array: Any, op: Operator = "sum") -> Any:
        """Combines the members' arrays in place, and returns the result. A number gives one."""
        if isinstance(array, int | float | complex | np.generic):
            result = self.allreduce(np.array(array), op)[()]
            return result if isinstance(array, np.generic) else result.item()
        with updating(array) as data:
            self._native.reduce(memory(data), type_name(data), op, None)
        return array

    def reduce(self, array: Data, root: int, op: Operator = "sum") -> Data:
        """Like `allreduce`, but only the array of `root` is written."""
        with updating(array) as data:
            self._native.reduce(memory(data), type_name(data), op, root)
        return array

    def reduce_scatter(self, array: Any, op: Operator = "sum") -> Array:
        """Combines arrays that have one row for each member, and returns this member's row."""
        source = self._rows(array)
        row = np.empty(source.shape[1:], source.dtype)
        self._native.reduce_scatter(memory(source), memory(row), type_name(source), op)
        return row

    def all_gather(self, array: Any) -> Array:
        """Returns the members' arrays, stacked along a new first axis."""
        source = readable(array)
        rows = np.empty((self.size, *source.shape), source.dtype)
        self._native.gather(memory(source), memory(rows), type_name(source), None)
        return rows

    def all_to_all(self, array: Any) -> Array:
        """Sends row `j` to member `j`, and returns the rows that came, in the members' order."""
        source = self._rows(array)
        rows = np.empty_like(source)
        self._native.all_to_all(memory(source), memory(rows), type_name(source))
        return rows

    def _rows(self, array: Any) -> Array:
        source = readable(array)
        if source.shape[:1] != (self.size,):
            raise ValueError(f"the shape {source.shape} has not one row for each of {self.size}")
        return source

    def send(self, data: Any, pe: int, tag: int = 0) -> None:
        """Sends the bytes of `data` to member `pe`. A long message waits for its receive."""
        source = readable(data)
        if request := self._native.send(pe, tag, memory(source), source):
            request.wait(None)

    def receive(self, pe: int | None = None, tag: int | None = None) -> Message:
        """Waits for a message from member `pe` with `tag`. None stands for any."""
        return Message(*self._native.receive(pe, tag))

    def split(self, colour: int | None, key: int = 0) -> "Team | None":
        """Makes a team of each colour, in the order of the keys. None joins no team."""
        native = self._native.split(colour, key)
        return None if native is None else Team(native)

    def shrink(self) -> "Team":
        """Makes a team of the members that are still alive, in their old order."""
        return Team(self._native.shrink())

    def agree(self, has_succeeded: bool) -> bool:
        """Whether all have succeeded and none is lost. Every survivor gets the same answer."""
        return self._native.agree(has_succeeded)

    def lost(self) -> list[int]:
        """The members that are known to be gone."""
        return self._native.lost()


class World(Team):
    """The team of all PEs. Exiting with status 0 leaves the job of `init` in good order."""

    def finalize(self) -> None:
        """Leaves the job before the process ends, and waits for the others to leave."""
        self._native.finalize()


def init() -> World:
    """Joins the job that started this process, or else is a job of one PE."""
    try:
        return World(_native.init(None))
    except Error as error:
        # Only the library knows whether another launcher stands between torchrun and this process.
        if error.kind != "Unsupported" or "WORLD_SIZE=" not in str(error):
            raise
        if "MASTER_ADDR" not in os.environ:
            raise
    from ._bootstrap import ranks_of_torchrun

    return World(_native.init(ranks_of_torchrun()))


def from_process_group(group: Any = None) -> World:
    """Makes a world of the ranks of a `torch.distributed` group, or of the default one.

    It is collective, on any backend. The world shares nothing with another, and its members end it
    with `finalize`: a process that exits before then is an error for the others.
    """
    from ._bootstrap import ranks_of_group

    return World(_native.connect(ranks_of_group(group)))


def from_store(store: Any, rank: int, size: int) -> World:
    """Like `from_process_group`, for processes that share only a `torch.distributed.Store`."""
    from ._bootstrap import ranks_of_store

    if not 0 <= rank < size:
        raise ValueError(f"there is no rank {rank} among {size}")
    return World(_native.connect(ranks_of_store(store, rank, size, store.timeout)))

"""A team's calls in the order of a stream."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any, Literal, NamedTuple, Self

from .. import _native
from .._errors import Error
from .._team import Operator, Team
from . import _dtypes
from ._region import Region


class _Operand(NamedTuple):
    # A region, the number of the first element, and that of the one after the last.
    part: tuple[_native.CudaRegion, int, int]
    dtype: str
    size: int
    itemsize: int


class Channel:
    """A team on one stream, from `Device.channel`. Its calls queue kernels there, and do not wait.

    An operand is a region of the team, a part of one, or a contiguous tensor that is a view of one.
    The members make the same collectives in the same order, on the same parts. `finish` raises what
    the kernels have found wrong.
    """

    def __init__(self, native: _native.CudaChannel, device: _native.CudaDevice, team: Team) -> None:
        self._native, self._device = native, device
        self.pe, self.size = team.pe, team.size

    def __repr__(self) -> str:
        return f"<isomem.cuda.Channel: PE {self.pe} of {self.size}>"

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def table(self) -> int:
        """What a kernel on this stream that includes `isomem.cuh` takes as an `isomem::Channel`."""
        return self._native.table

    def finish(self) -> None:
        """Waits for the stream, and raises the first failure of a kernel since last time.

        Until then, the channel keeps the regions that it has used.
        """
        self._native.finish()

    def close(self) -> None:
        """Finishes the channel and ends it. The caller may then destroy the stream."""
        self._native.close()

    def set_max_blocks(self, blocks: int) -> None:
        """Caps the grids of later calls, to leave room for other kernels. All set the same."""
        self._native.set_max_blocks(blocks)

    def barrier(self) -> None:
        """Holds the stream until every member's has come this far."""
        self._native.barrier()

    def broadcast(self, data: Any, root: int) -> None:
        """Overwrites `data` with that of member `root`."""
        with self._collective():
            operand = self._operand(data)
            self._native.broadcast(operand.part, operand.itemsize, _member(root))

    def allreduce(self, data: Any, op: Operator = "sum", *, out: Any = None) -> None:
        """Combines the members' `data` in place, or into `out`. All get the same bits."""
        with self._collective():
            source, target = self._pair(data, data if out is None else out)
            self._native.reduce(source.part, target.part, source.dtype, op, False)

    def reduce_scatter(self, data: Any, op: Operator = "sum", *, out: Any) -> None:
        """Combines the members' `data`, and gives each its block. `out` may be that of `data`."""
        with self._collective():
            source, target = self._pair(data, out)
            self._native.reduce(source.part, target.part, source.dtype, op, True)

    def all_gather(self, data: Any, *, out: Any) -> None:
        """Lays the members' `data` end to end in `out`. `data` may be this member's block of it."""
        with self._collective():
            source, target = self._pair(data, out)
            self._native.all_gather(source.part, target.part, source.itemsize)

    def all_to_all(self, data: Any, *, out: Any = None) -> None:
        """Sends block `j` to member `j`, and lays those that come in `data`, or in `out`."""
        with self._collective():
            source, target = self._pair(data, data if out is None else out)
            self._native.all_to_all(source.part, target.part, source.itemsize)

    def put(self, target: Any, values: Any, pe: int) -> None:
        """Copies this PE's `values` to the `target` of member `pe`."""
        theirs, mine = self._transfer(target, values)
        self._native.put(theirs.part, mine.part, mine.itemsize, _member(pe))

    def get(self, source: Any, pe: int, *, out: Any) -> None:
        """Copies the `source` of member `pe` to this PE's `out`."""
        theirs, mine = self._transfer(source, out)
        self._native.get(theirs.part, mine.part, mine.itemsize, _member(pe))

    def signal(self, word: Any, pe: int, value: int = 1, *, add: bool = False) -> None:
        """Sets or raises `word`, one 64-bit integer, on member `pe`, after the stream's writes."""
        self._native.signal(self._word(word).part, _member(pe), value % 2**64, add)

    def wait_until(
        self, word: Any, compare: Literal["==", "!=", "<", "<=", ">", ">="], value: int
    ) -> None:
        """Holds the stream until this PE's `word`, taken as unsigned, compares so with `value`."""
        if not 0 <= value < 2**64:
            raise ValueError(f"a word is compared as a uint64, which cannot hold {value}")
        self._native.wait_until(self._word(word).part, compare, value)

    @contextmanager
    def _collective(self) -> Iterator[None]:
        """After a bad argument, the other members get a mismatch and do not wait for this one."""
        try:
            yield
        except (TypeError, ValueError, OverflowError):
            with suppress(Error):
                self._native.refuse_collective()
            raise

    def _operand(self, data: Any) -> _Operand:
        if isinstance(data, Region):
            part = (data._native, data._start, data._start + data.size)
            return _Operand(part, data.dtype, data.size, data.itemsize)
        if not hasattr(data, "data_ptr"):
            raise TypeError(f"a region or a tensor of one is needed, not a {type(data).__name__}")
        if not data.is_contiguous():
            raise ValueError("a part of a region must be contiguous")
        if data.is_neg() or data.is_conj():
            raise ValueError("the tensor is a lazy view, whose memory holds other values")
        dtype, size = _dtypes.name_of(data.dtype), data.numel()
        itemsize = _dtypes.size_of(dtype)
        # An empty view has no address of its own.
        address = data.data_ptr() or (
            data.untyped_storage().data_ptr() + data.storage_offset() * itemsize
        )
        found = self._device.find(address, size * itemsize)
        if found is None:
            raise ValueError("the tensor is not symmetric: it must be a view of a device region")
        region, offset = found
        start, excess = divmod(offset, itemsize)
        if excess:
            raise ValueError(f"byte {offset} of the region is not aligned for {dtype}")
        return _Operand((region, start, start + size), dtype, size, itemsize)

    def _pair(self, data: Any, other: Any) -> tuple[_Operand, _Operand]:
        first, second = self._operand(data), self._operand(other)
        if first.dtype != second.dtype:
            raise TypeError(f"the operands have different types, {first.dtype} and {second.dtype}")
        return first, second

    def _transfer(self, remote: Any, local: Any) -> tuple[_Operand, _Operand]:
        theirs, mine = self._pair(remote, local)
        if theirs.size != mine.size:
            raise ValueError(f"the operands have {theirs.size} and {mine.size} elements")
        return theirs, mine

    def _word(self, word: Any) -> _Operand:
        operand = self._operand(word)
        if operand.dtype not in ("int64", "uint64"):
            raise TypeError(f"a signal is an int64 or a uint64, and not a {operand.dtype}")
        if operand.size != 1:
            raise ValueError(f"a word is one element, as region[i] is, and not {operand.size}")
        return operand


def _member(pe: int) -> int:
    if pe < 0:
        raise ValueError(f"there is no PE {pe}")
    return pe

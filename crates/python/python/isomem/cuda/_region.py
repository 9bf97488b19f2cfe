"""Device regions, their addresses, and their export through DLPack."""

import math
import operator
from collections.abc import Iterator
from typing import Any, NamedTuple, NoReturn

from .. import _native
from . import _dtypes

# These are `DLDeviceType`s.
_CPU, _CUDA = 1, 2
# DLPack's `stream` argument has these values beside handles.
_NO_ORDERING, _DEFAULT_STREAM = -1, 1


class Placement(NamedTuple):
    """Where a region lies, and how this PE's device reaches the other members' parts."""

    in_host_memory: bool
    through_proxy: list[int]
    """The members whose parts have no address here."""
    fallback: str | None
    """Why automatic sharing has not shared device memory on this machine, if it has not."""
    no_multicast: str | None
    """Why the region has no multicast address, if it has none."""


class Region:
    """Contiguous elements on the device of every member of a team, from `Device.zeros`.

    `torch.from_dlpack(region)` is this PE's, with no copy. An index or a slice of the first axis
    gives a part. The memory lasts as long as any part or tensor of it. `dtype` is a name, such as
    "bfloat16".
    """

    def __init__(
        self,
        native: _native.CudaRegion,
        start: int,
        shape: tuple[int, ...],
        dtype: str,
        *,
        device_index: int,
        members: int,
    ) -> None:
        self._native, self._device_index, self._members = native, device_index, members
        self._start = start
        self.shape, self.dtype = shape, dtype
        self.size, self.itemsize = math.prod(shape), _dtypes.size_of(dtype)
        self.nbytes = self.size * self.itemsize
        self._offset = start * self.itemsize

    def __repr__(self) -> str:
        return f"<isomem.cuda.Region: {self.shape} of {self.dtype} on cuda:{self._device_index}>"

    def __len__(self) -> int:
        if not self.shape:
            raise TypeError("the region has no axis")
        return self.shape[0]

    def __iter__(self) -> Iterator["Region"]:
        return (self[index] for index in range(len(self)))

    def __array__(self, dtype: object = None, copy: object = None) -> NoReturn:
        # NumPy would otherwise make an array of objects, one for each element.
        raise TypeError('the region is on a device: call numpy.from_dlpack(region, device="cpu")')

    def __getitem__(self, index: int | slice) -> "Region":
        rows, shape = range(len(self))[index], self.shape[1:]
        if isinstance(rows, int):
            first = rows
        elif rows.step == 1:
            first, shape = rows.start, (len(rows), *shape)
        else:
            raise ValueError("a part of a region must be contiguous")
        start = self._start + first * math.prod(self.shape[1:])
        return Region(
            self._native,
            start,
            shape,
            self.dtype,
            device_index=self._device_index,
            members=self._members,
        )

    @property
    def address(self) -> int:
        """The device address of this PE's first element."""
        return self._native.address + self._offset

    def peer_address(self, pe: int) -> int | None:
        """The same for member `pe`, or None if this device does not map its memory."""
        if not 0 <= pe < self._members:
            raise IndexError(f"PE {pe} is out of bounds for {self._members} PEs")
        address = self._native.peer_address(pe)
        return None if address is None else address + self._offset

    @property
    def multicast_address(self) -> int | None:
        """The same for all members at once, for `multimem` instructions, if there is one."""
        address = self._native.multicast_address
        return None if address is None else address + self._offset

    @property
    def placement(self) -> Placement:
        return Placement(*self._native.placement)

    @property
    def table(self) -> int:
        """What a kernel that includes `isomem.cuh` takes as an `isomem::Region`."""
        if self.nbytes != self._native.len:
            raise ValueError("only a whole region has a table: pass the kernel an index beside it")
        return self._native.table

    def __dlpack_device__(self) -> tuple[int, int]:
        return _CUDA, self._device_index

    def __dlpack__(
        self,
        *,
        stream: int | None = None,
        max_version: tuple[int, int] | None = None,
        dl_device: tuple[int, int] | None = None,
        copy: bool | None = None,
    ) -> Any:
        """Exports this PE's elements, or a copy of them in host memory.

        `stream` waits for what is queued on the channels that have used the region.
        """
        is_versioned = max_version is not None and max_version[0] >= 1
        dtype, here = _dtypes.for_dlpack(self.dtype), self.__dlpack_device__()
        wanted = here if dl_device is None else tuple(dl_device)
        if wanted == (_CPU, 0):
            if copy is False:
                raise BufferError("the region is on a device, so the CPU can only have a copy")
            if stream is not None:
                raise ValueError("the CPU has no streams")
            return self._native.export_to_host(
                self._offset, self.nbytes, self.shape, dtype, is_versioned
            )
        if wanted != here:
            raise BufferError(f"the region is on the DLPack device {here}, and not on {wanted}")
        if copy:
            raise BufferError("the region is copied only to the CPU: clone the tensor instead")
        stream = _DEFAULT_STREAM if stream is None else operator.index(stream)
        if stream != _NO_ORDERING and stream < _DEFAULT_STREAM:
            raise ValueError(f"DLPack has no stream {stream}: the default stream is 1 or None")
        consumer = None if stream == _NO_ORDERING else stream
        return self._native.export(self._offset, self.shape, dtype, consumer, is_versioned)

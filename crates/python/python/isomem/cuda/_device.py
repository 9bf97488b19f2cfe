"""Opening a device, and what is made on it."""

import math
import operator
from collections.abc import Sequence
from typing import Any, Literal

import numpy as np

from .. import _native
from .._team import Team, World
from . import _dtypes
from ._channel import Channel
from ._region import Region

_PER_THREAD_STREAM = 2


class Device:
    """This PE's GPU, in the primary context, which PyTorch uses too.

    Opening it is collective, and a world opens one. With no `index`, the PEs of a machine take its
    GPUs in turn. `timeout` is how many seconds a channel's kernels may wait.
    """

    def __init__(
        self,
        world: World,
        index: int | None = None,
        *,
        sharing: Literal["automatic", "host", "proxy"] = "automatic",
        timeout: float = 600,
    ) -> None:
        if not isinstance(world, World):
            raise TypeError(f"a device is opened on an isomem.World, and not on {world!r}")
        if index is not None and operator.index(index) < 0:
            raise ValueError(f"there is no CUDA device {index}")
        self._native = _native.CudaDevice(world._native, index, sharing, timeout)
        self._world, self._timeout = world, timeout
        self.index, self.name = self._native.index, self._native.name

    def __repr__(self) -> str:
        return f"<isomem.cuda.Device {self.index}: {self.name}>"

    def zeros(
        self, shape: int | Sequence[int], dtype: Any = "float32", *, team: Team | None = None
    ) -> Region:
        """Allocates a region on each member of `team`, or of the world. It is collective.

        `dtype` is PyTorch's, NumPy's or a name. This first does what `reclaim` does.
        """
        team, name, sides = team or self._world, _dtypes.name_of(dtype), np.broadcast_shapes(shape)
        native = self._native.alloc(team._native, math.prod(sides) * _dtypes.size_of(name))
        return Region(native, 0, sides, name, device_index=self.index, members=team.size)

    def reclaim(self, team: Team | None = None) -> None:
        """Frees the regions of `team` that no member has a tensor of. It is collective.

        If this PE has dropped one, it waits for all streams, whose kernels may still be using it.
        """
        self._native.reclaim((team or self._world)._native)

    def channel(
        self, stream: Any, *, team: Team | None = None, timeout: float | None = None
    ) -> Channel:
        """Makes a channel for `team`, or for the world, on `stream`. It is collective.

        `stream` is a handle, or has `__cuda_stream__` or `cuda_stream`, as PyTorch's have. The
        channel keeps that object alive, and never destroys the stream.
        """
        team, seconds = team or self._world, self._timeout if timeout is None else timeout
        native = self._native.channel(team._native, self._handle(stream), stream, seconds)
        return Channel(native, self._native, team)

    def _handle(self, stream: Any) -> int:
        if (index := getattr(stream, "device_index", self.index)) != self.index:
            raise ValueError(f"the stream is one of device {index}, and not of {self.index}")
        if protocol := getattr(stream, "__cuda_stream__", None):
            # In the protocol's first draft, it was no method.
            version, handle = protocol() if callable(protocol) else protocol
            if version != 0:
                raise ValueError(f"the stream has version {version} of __cuda_stream__, and not 0")
        else:
            handle = getattr(stream, "cuda_stream", stream)
        if not isinstance(handle, int):
            raise TypeError(
                f"{stream!r} is no stream: pass torch.cuda.current_stream(), or a handle"
            )
        if handle < 0:
            raise ValueError(f"{handle} is no handle of a stream")
        if handle == _PER_THREAD_STREAM:
            raise ValueError("a channel needs one stream, and the per-thread default is many")
        return handle

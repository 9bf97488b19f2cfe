"""The process group: PyTorch's methods, on a world of its own."""

import atexit
import os
import re
import sys
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import timedelta
from functools import partial
from typing import Any

import torch
import torch.distributed as dist
from torch import Tensor

from .. import _native
from .._errors import Error
from . import _collectives as collectives
from ._bootstrap import ranks_of_store
from ._queue import Queue
from ._tensors import check_device, dense, memory
from ._work import Transfer, Work, finished

# A group that is destroyed owes its peers nothing, so it does not wait long for them to follow.
_LEAVING_SECONDS = 1.0
_FINISHED = finished()
_live: "set[ProcessGroup]" = set()

Tensors = list[Tensor]


class ProcessGroup(dist.ProcessGroup):
    """PyTorch's `opts` say whether the caller will wait at once, and give the root and operator."""

    supports_coalescing = False
    supports_splitting = False
    supports_time_estimate = False

    def __init__(self, options: Any, _backend_options: object = None) -> None:
        rank, size = options.group_rank, options.group_size
        super().__init__(options.store, rank, size)
        self._ranks = list(options.global_ranks_in_group) or list(range(size))
        self._name, self._description = options.group_id, ""
        self._explain = partial(_explain, self._ranks)
        try:
            world = _native.connect(ranks_of_store(options.store, rank, size, options.timeout))
        except Error as error:
            raise self._explain(error) from None
        self.timeout = options.timeout.total_seconds()
        self._team: _native.Team | None = world.with_timeout(self.timeout)
        self._queue = Queue(self._explain)
        self._has_symmetric_memory = False
        _live.add(self)

    def team(self) -> _native.Team:
        if self._team is None:
            raise dist.DistBackendError(
                "isomem: the process group has been destroyed, or this is a forked child of a rank"
            )
        return self._team

    def alloc(self, length: int) -> _native.Region:
        self._has_symmetric_memory = True
        region: _native.Region = self._queue.run(self.team().alloc, length)
        return region

    def _start(self, opts: Any, outputs: Tensors, call: Callable[..., None], *args: Any) -> Work:
        if not opts.asyncOp:
            self._queue.run(call, self.team(), *args)
            return _FINISHED
        for tensor in outputs:
            check_device(tensor)
        return self._queue.submit(partial(call, self.team(), *args), outputs)

    def _start_each(
        self,
        opts: Any,
        outputs: Sequence[Any],
        inputs: Tensors,
        call: Callable[..., None],
        *args: Any,
    ) -> Work:
        pairs = list(zip(outputs, inputs, strict=True))

        def each(team: _native.Team) -> None:
            for output, tensor in pairs:
                call(team, output, tensor, *args)

        flat = [
            it for output in outputs for it in (output if isinstance(output, list) else [output])
        ]
        return self._start(opts, flat, each)

    def allreduce(self, tensors: Tensors | Tensor, opts: Any = None) -> Work:
        opts = _options(opts, dist.AllreduceOptions)
        tensor = _only(tensors)
        return self._start(opts, [tensor], collectives.reduce, tensor, opts.reduceOp)

    def allreduce_coalesced(self, tensors: Tensors, opts: Any = None) -> Work:
        opts = _options(opts, dist.AllreduceCoalescedOptions)
        return self._start(opts, tensors, collectives.reduce_each, list(tensors), opts.reduceOp)

    def reduce(self, tensors: Tensors | Tensor, opts: Any = None) -> Work:
        opts = _options(opts, dist.ReduceOptions)
        tensor = _only(tensors)
        return self._start(opts, [tensor], collectives.reduce, tensor, opts.reduceOp, opts.rootRank)

    def broadcast(self, tensors: Tensors | Tensor, opts: Any = None) -> Work:
        opts = _options(opts, dist.BroadcastOptions)
        tensor = _only(tensors)
        return self._start(opts, [tensor], collectives.broadcast, tensor, opts.rootRank)

    def allgather(self, outputs: list[Tensors], tensors: Tensors, opts: Any = None) -> Work:
        opts = _options(opts, _AllgatherOptions)
        return self._start_each(opts, outputs, tensors, collectives.gather_list)

    def allgather_coalesced(
        self, outputs: list[Tensors], tensors: Tensors, opts: Any = None
    ) -> Work:
        by_tensor = [list(of_ranks) for of_ranks in zip(*outputs, strict=True)]
        return self.allgather(by_tensor, tensors, opts)

    def all_gather_single(self, output: Tensor, tensor: Tensor, opts: Any = None) -> Work:
        opts = _options(opts, _AllgatherOptions)
        return self._start(opts, [output], collectives.gather, output, tensor)

    def all_gather_single_coalesced(
        self, outputs: Tensors, tensors: Tensors, opts: Any = None
    ) -> Work:
        opts = _options(opts, _AllgatherOptions)
        return self._start_each(opts, outputs, tensors, collectives.gather)

    def gather(self, outputs: list[Tensors], tensors: Tensors, opts: Any = None) -> Work:
        opts = _options(opts, dist.GatherOptions)
        parts = list(outputs[0]) if outputs else []
        return self._start(
            opts, parts, collectives.gather_list, parts, _only(tensors), opts.rootRank
        )

    def gather_single(self, output: Tensor, tensor: Tensor, opts: Any = None) -> Work:
        opts = _options(opts, dist.GatherOptions)
        return self._start(opts, [output], collectives.gather, output, tensor, opts.rootRank)

    def scatter(self, outputs: Tensors, tensors: list[Tensors], opts: Any = None) -> Work:
        opts = _options(opts, dist.ScatterOptions)
        parts = list(tensors[0]) if tensors else []
        return self._start(opts, outputs, collectives.scatter, _only(outputs), parts, opts.rootRank)

    def reduce_scatter(self, outputs: Tensors, tensors: list[Tensors], opts: Any = None) -> Work:
        opts = _options(opts, dist.ReduceScatterOptions)
        call, parts = collectives.reduce_scatter_list, list(_only(tensors))
        return self._start(opts, outputs, call, _only(outputs), parts, opts.reduceOp)

    def reduce_scatter_single(self, output: Tensor, tensor: Tensor, opts: Any = None) -> Work:
        opts = _options(opts, dist.ReduceScatterOptions)
        return self._start(
            opts, [output], collectives.reduce_scatter, output, tensor, opts.reduceOp
        )

    def reduce_scatter_single_coalesced(
        self, outputs: Tensors, tensors: Tensors, opts: Any = None
    ) -> Work:
        opts = _options(opts, dist.ReduceScatterOptions)
        return self._start_each(opts, outputs, tensors, collectives.reduce_scatter, opts.reduceOp)

    def alltoall(self, outputs: Tensors, tensors: Tensors, opts: Any = None) -> Work:
        opts = _options(opts, dist.AllToAllOptions)
        return self._start(opts, outputs, collectives.all_to_all_list, list(outputs), list(tensors))

    def all_to_all_single(
        self, output: Tensor, tensor: Tensor, received: list[int], sent: list[int], opts: Any = None
    ) -> Work:
        opts = _options(opts, dist.AllToAllOptions)
        call = collectives.all_to_all
        return self._start(opts, [output], call, output, tensor, list(received), list(sent))

    def barrier(self, opts: Any = None) -> Work:
        return self._start(_options(opts, dist.BarrierOptions), [], _native.Team.barrier)

    def send(self, tensors: Tensors, rank: int, tag: int = 0) -> Work:
        data = dense(_only(tensors))
        try:
            request = self.team().send(rank, tag % 2**64, memory(data), data)
        except Error as error:
            raise self._explain(error) from None
        return _FINISHED if request is None else Transfer(request, self._explain, tensors)

    def recv(self, tensors: Tensors, rank: int | None, tag: int = 0) -> Work:
        data = dense(_only(tensors))
        request = self.team().receive_into(rank, tag % 2**64, memory(data), data)
        return Transfer(request, self._explain, tensors, data)

    def recv_anysource(self, tensors: Tensors, tag: int = 0) -> Work:
        return self.recv(tensors, None, tag)

    def set_timeout(self, timeout: timedelta) -> None:
        self.timeout = timeout.total_seconds()
        self._team = self.team().with_timeout(self.timeout)

    def shutdown(self) -> None:
        """Ends the pending collectives, and frees the group's thread, descriptors and memory."""
        self._leave(is_orderly=True)

    def abort(self) -> None:
        self._leave(is_orderly=False)

    def _leave(self, is_orderly: bool) -> None:
        team, self._team = self._team, None
        _live.discard(self)
        if team is None:
            return
        if is_orderly:
            self._queue.close()
        # Peers may still be using symmetric memory, which this rank must go on serving.
        seconds = self.timeout if self._has_symmetric_memory else _LEAVING_SECONDS
        # A failure has been raised by the op that it concerned, and must not stop a clean-up.
        with suppress(Error):
            team.with_timeout(seconds if is_orderly else 0).finalize()
        self._queue.close()

    def _get_backend(self, _device: torch.device) -> "ProcessGroup":
        return self

    @property
    def _device_types(self) -> list[torch.device]:
        return [torch.device("cpu")]

    def getBackendName(self) -> str:
        return "isomem"

    def getGroupName(self) -> str:
        return str(self._name)

    def setGroupName(self, name: str) -> None:
        self._name = name

    def getGroupDesc(self) -> str:
        return self._description

    def setGroupDesc(self, description: str) -> None:
        self._description = description


_AllgatherOptions = torch._C._distributed_c10d.AllgatherOptions


def _options(given: Any, kind: type) -> Any:
    """PyTorch's own groups also take an operator, or nothing, in the place of options."""
    if type(given) is kind or hasattr(given, "asyncOp"):
        return given
    options = kind()
    if isinstance(given, dist.ReduceOp | dist.ReduceOp.RedOpType):
        options.reduceOp = given
    elif isinstance(given, int):
        options.rootRank = given
    return options


def _only(tensors: Any) -> Any:
    if isinstance(tensors, Tensor):
        return tensors
    if len(tensors) != 1:
        raise ValueError(f"isomem takes one tensor for each rank, and not {len(tensors)}")
    return tensors[0]


def _explain(ranks: list[int], error: Error) -> Exception:
    """The error with the group's PEs named by their ranks in the job."""

    def renumber(match: re.Match[str]) -> str:
        numbers = re.sub(r"\d+", lambda pe: rank_of(int(pe[0])), match[2])
        return f"rank{match[1]} {numbers}"

    def rank_of(pe: int) -> str:
        return str(ranks[pe] if pe < len(ranks) else pe)

    text = re.sub(r"\bPE(s?) (\d+(?:(?:, | and |-)\d+)*)", renumber, str(error))
    explained = dist.DistBackendError(f"isomem: {text}")
    explained.__cause__ = error
    return explained


@atexit.register
def _leave_all() -> None:
    """After an uncaught exception it waits for nobody, so that the launcher hears of it soon."""
    is_orderly = not hasattr(sys, "last_value")
    for group in sorted(_live, key=ProcessGroup.getGroupName, reverse=True):
        group._leave(is_orderly)


def _forget_all() -> None:
    """A forked child is no rank, and the groups' locks may be held by threads that it lacks."""
    for group in _live:
        group._team = None
    _live.clear()


os.register_at_fork(after_in_child=_forget_all)

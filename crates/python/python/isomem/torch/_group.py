"""The process group: PyTorch's methods, on a world of its own."""

# One method here stands for several overloads of the base class.
# mypy: disable-error-code="override"

import atexit
import inspect
import os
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
from torch._C import _distributed_c10d as _c10d

from .. import _native
from .._bootstrap import ranks_of_store
from .._errors import Error
from . import _collectives as collectives
from ._blame import Blame
from ._queue import Queue
from ._tensors import check_device, dense, memory
from ._work import Transfer, Work, deliver, finished

# A group that is destroyed owes its peers nothing, so it does not wait long for them to follow.
_LEAVING_SECONDS = 1.0
# For ops that nobody has waited for. Python does not tell whether the exit is a failure.
_EXIT_SECONDS = 5.0
_FINISHED = finished()
_BLOCKING_RECV = inspect.unwrap(dist.recv).__code__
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
        self._blame = Blame(list(options.global_ranks_in_group) or list(range(size)))
        self._name, self._description = options.group_id, ""
        try:
            world = _native.connect(ranks_of_store(options.store, rank, size, options.timeout))
        except Error as error:
            raise self._blame.explain(error) from None
        self.timeout = options.timeout.total_seconds()
        self._team: _native.Team | None = world.with_timeout(self.timeout)
        self._queue = Queue()
        self._collectives = 0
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
        region: _native.Region = self._queue.run(
            self._call, _native.Team.alloc, self.team(), length
        )
        return region

    def _call(self, call: Callable[..., Any], team: _native.Team, *args: Any) -> Any:
        try:
            return call(team, *args)
        except Error as error:
            raise self._blame.explain_collective(error, team) from None

    def _start(self, opts: Any, outputs: Tensors, call: Callable[..., None], *args: Any) -> Work:
        team, timeout = self.team(), opts.timeout
        # PyTorch writes no timeout as a negative one.
        if timeout.days >= 0:
            team = team.with_timeout(timeout.total_seconds())
        self._collectives += 1
        if not opts.asyncOp:
            self._queue.run(self._call, call, team, *args)
            return _FINISHED
        for tensor in outputs:
            check_device(tensor)
        work = self._queue.submit(partial(self._call, call, team, *args), outputs)
        work.sequence_number = self._collectives
        if _c10d._allow_inflight_collective_as_graph_input():
            work.register()
        return work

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

    def allreduce(self, tensors: Tensors | Tensor, *opts: Any, **named: Any) -> Work:
        options = _options(dist.AllreduceOptions, opts, named)
        tensor = _only(tensors)
        return self._start(options, [tensor], collectives.reduce, tensor, options.reduceOp)

    def allreduce_coalesced(self, tensors: Tensors, *opts: Any, **named: Any) -> Work:
        options = _options(dist.AllreduceCoalescedOptions, opts, named)
        return self._start(
            options, tensors, collectives.reduce_each, list(tensors), options.reduceOp
        )

    def reduce(self, tensors: Tensors | Tensor, *opts: Any, **named: Any) -> Work:
        options = _options(dist.ReduceOptions, opts, named)
        tensor = _only(tensors)
        return self._start(
            options, [tensor], collectives.reduce, tensor, options.reduceOp, options.rootRank
        )

    def broadcast(self, tensors: Tensors | Tensor, *opts: Any, **named: Any) -> Work:
        options = _options(dist.BroadcastOptions, opts, named)
        tensor = _only(tensors)
        return self._start(options, [tensor], collectives.broadcast, tensor, options.rootRank)

    def allgather(self, outputs: list[Tensors], tensors: Tensors, *opts: Any, **named: Any) -> Work:
        options = _options(_c10d.AllgatherOptions, opts, named)
        return self._start_each(
            options, _lists(outputs), _tensors(tensors), collectives.gather_list
        )

    def allgather_coalesced(
        self, outputs: list[Tensors], tensors: Tensors, *opts: Any, **named: Any
    ) -> Work:
        by_tensor = [list(of_ranks) for of_ranks in zip(*outputs, strict=True)]
        return self.allgather(by_tensor, tensors, *opts, **named)

    def all_gather_single(self, output: Tensor, tensor: Tensor, *opts: Any, **named: Any) -> Work:
        options = _options(_c10d.AllgatherOptions, opts, named)
        return self._start(options, [output], collectives.gather, output, tensor)

    def all_gather_single_coalesced(
        self, outputs: Tensors, tensors: Tensors, *opts: Any, **named: Any
    ) -> Work:
        options = _options(_c10d.AllgatherOptions, opts, named)
        return self._start_each(options, outputs, tensors, collectives.gather)

    def gather(self, outputs: list[Tensors], tensors: Tensors, *opts: Any, **named: Any) -> Work:
        options = _options(dist.GatherOptions, opts, named)
        parts = list(_only(_lists(outputs))) if outputs else []
        return self._start(
            options, parts, collectives.gather_list, parts, _only(tensors), options.rootRank
        )

    def gather_single(self, output: Tensor, tensor: Tensor, *opts: Any, **named: Any) -> Work:
        options = _options(dist.GatherOptions, opts, named)
        return self._start(options, [output], collectives.gather, output, tensor, options.rootRank)

    def scatter(self, outputs: Tensors, tensors: list[Tensors], *opts: Any, **named: Any) -> Work:
        options = _options(dist.ScatterOptions, opts, named)
        parts = list(_only(_lists(tensors))) if tensors else []
        return self._start(
            options, _tensors(outputs), collectives.scatter, _only(outputs), parts, options.rootRank
        )

    def reduce_scatter(
        self, outputs: Tensors, tensors: list[Tensors], *opts: Any, **named: Any
    ) -> Work:
        options = _options(dist.ReduceScatterOptions, opts, named)
        call, parts = collectives.reduce_scatter_list, list(_only(_lists(tensors)))
        return self._start(
            options, _tensors(outputs), call, _only(outputs), parts, options.reduceOp
        )

    def reduce_scatter_single(
        self, output: Tensor, tensor: Tensor, *opts: Any, **named: Any
    ) -> Work:
        options = _options(dist.ReduceScatterOptions, opts, named)
        return self._start(
            options, [output], collectives.reduce_scatter, output, tensor, options.reduceOp
        )

    def reduce_scatter_single_coalesced(
        self, outputs: Tensors, tensors: Tensors, *opts: Any, **named: Any
    ) -> Work:
        options = _options(dist.ReduceScatterOptions, opts, named)
        return self._start_each(
            options, outputs, tensors, collectives.reduce_scatter, options.reduceOp
        )

    def alltoall(self, outputs: Tensors, tensors: Tensors, *opts: Any, **named: Any) -> Work:
        options = _options(dist.AllToAllOptions, opts, named)
        return self._start(
            options, outputs, collectives.all_to_all_list, list(outputs), list(tensors)
        )

    def all_to_all_single(
        self,
        output: Tensor,
        tensor: Tensor,
        received: list[int],
        sent: list[int],
        *opts: Any,
        **named: Any,
    ) -> Work:
        options = _options(dist.AllToAllOptions, opts, named)
        call = collectives.all_to_all
        return self._start(options, [output], call, output, tensor, list(received), list(sent))

    def barrier(self, *opts: Any, **named: Any) -> Work:
        return self._start(_options(dist.BarrierOptions, opts, named), [], _native.Team.barrier)

    def send(self, tensors: Tensors, rank: int, tag: int = 0) -> Work:
        data = dense(_only(tensors))
        try:
            request = self.team().send(rank, tag % 2**64, memory(data), _storage(data))
        except Error as error:
            raise self._blame.explain(error) from None
        return (
            _FINISHED
            if request is None
            else Transfer(request, partial(self._blame.explain, awaited=rank), tensors)
        )

    def recv(self, tensors: Tensors, rank: int, tag: int = 0) -> Work:
        # PyTorch does not say that its caller will wait at once, which saves waking a thread.
        caller = sys._getframe().f_back
        if caller is None or caller.f_back is None or caller.f_back.f_code is not _BLOCKING_RECV:
            return self._post_receive(tensors, rank, tag)
        data = dense(_only(tensors))
        try:
            length = self.team().receive_into(rank, tag % 2**64, memory(data))
            deliver(tensors[0], data, rank, length)
        except Error as error:
            raise self._blame.explain(error, rank) from None
        return _FINISHED

    def recv_anysource(self, tensors: Tensors, tag: int = 0) -> Work:
        return self._post_receive(tensors, None, tag)

    def _post_receive(self, tensors: Tensors, rank: int | None, tag: int) -> Work:
        data = dense(_only(tensors))
        request = self.team().post_receive(rank, tag % 2**64, memory(data), _storage(data))
        return Transfer(request, partial(self._blame.explain, awaited=rank), tensors, data)

    def set_timeout(self, timeout: timedelta) -> None:
        self.timeout = timeout.total_seconds()
        self._team = self.team().with_timeout(self.timeout)

    def shutdown(self) -> None:
        """Ends the pending collectives, and frees the group's threads, descriptors and memory."""
        self._leave(patience=self.timeout)

    def abort(self) -> None:
        self._leave(patience=0)

    def _leave(self, patience: float) -> None:
        """Pending collectives get `patience` seconds. With none, the peers are not waited for."""
        team, self._team = self._team, None
        _live.discard(self)
        if team is None:
            return
        if self._queue.is_interrupted():
            # The call that the signal has interrupted must end first, and this thread is inside it.
            threading.Thread(target=self._finalize, args=(team, patience), daemon=True).start()
        else:
            self._finalize(team, patience)

    def _finalize(self, team: _native.Team, patience: float) -> None:
        self._queue.close(patience)
        # Peers may still be using symmetric memory, which this rank must go on serving.
        seconds = self.timeout if self._has_symmetric_memory else _LEAVING_SECONDS
        # A failure has been raised by the op that it concerned, and must not stop a clean-up.
        with suppress(Error):
            team.with_timeout(seconds if patience else 0).finalize()
        self._queue.close(_LEAVING_SECONDS)

    def _get_sequence_number_for_group(self) -> int:
        return self._collectives

    def _get_backend(self, _device: torch.device) -> "ProcessGroup":
        return self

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


def _options(kind: type, given: tuple[Any, ...], named: dict[str, Any]) -> Any:
    """PyTorch's own groups also take a root, an operator and a timeout in the place of options."""
    values = (*given, *named.values()) if named else given
    if values and type(values[0]) is kind:
        return values[0]
    options = kind()
    for value in values:
        if isinstance(value, dist.ReduceOp | dist.ReduceOp.RedOpType):
            options.reduceOp = value
        elif isinstance(value, int):
            options.rootRank = value
        elif isinstance(value, timedelta):
            options.timeout = value
        elif value is not None:
            return value
    return options


def _tensors(given: Tensors | Tensor) -> Tensors:
    return [given] if isinstance(given, Tensor) else given


def _lists(given: list[Any]) -> list[Tensors]:
    return [given] if given and isinstance(given[0], Tensor) else given


def _storage(tensor: Tensor) -> object:
    """What keeps the bytes alive, even if the tensor is given others meanwhile."""
    return tensor.untyped_storage()


def _only(tensors: Any) -> Any:
    if isinstance(tensors, Tensor):
        return tensors
    if len(tensors) != 1:
        raise ValueError(f"isomem takes one tensor for each rank, and not {len(tensors)}")
    return tensors[0]


@atexit.register
def _leave_all() -> None:
    """After an uncaught exception it waits for nobody, so that the launcher hears of it soon."""
    patience = 0 if hasattr(sys, "last_value") else _EXIT_SECONDS
    for group in sorted(_live, key=ProcessGroup.getGroupName, reverse=True):
        group._leave(patience)


def _forget_all() -> None:
    """A forked child is no rank, and the groups' locks may be held by threads that it lacks."""
    for group in _live:
        group._team = None
    _live.clear()


os.register_at_fork(after_in_child=_forget_all)

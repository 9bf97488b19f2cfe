"""What an asynchronous op returns."""

import threading
from collections.abc import Callable
from datetime import timedelta
from typing import Any

import torch
import torch.distributed as dist
from torch import Tensor
from torch.futures import Future

from .._errors import Error
from .._native import Request
from ._tensors import store

_callbacks = threading.local()


def is_in_callback() -> bool:
    return getattr(_callbacks, "are_running", False)


class Work(dist.Work):
    """An op that one thread will `finish`."""

    sequence_number = 0

    def __init__(self, outputs: list[Tensor]) -> None:
        super().__init__()
        self._outputs = outputs
        self._error: BaseException | None = None
        self._has_ended = False
        # This is later: the callbacks of the future have run too.
        self._is_settled = False
        self._is_registered = False
        self._future: Future[Any] | None = None
        self._guard = threading.Lock()

    def finish(self, error: BaseException | None = None) -> None:
        with self._guard:
            self._error, self._has_ended, future = error, True, self._future
        if future is not None:
            outer, _callbacks.are_running = is_in_callback(), True
            try:
                self._complete(future)
            finally:
                _callbacks.are_running = outer
        self._is_settled = True

    def register(self) -> None:
        """Lets a compiled graph wait for the outputs, and not for the work."""
        self._is_registered = True
        for tensor in self._outputs:
            torch._C._distributed_c10d._register_work(tensor, self)

    def _complete(self, future: Future[Any]) -> None:
        if self._error is None:
            future.set_result(self._outputs)
        elif isinstance(self._error, Exception):
            future.set_exception(self._error)
        else:
            future.set_exception(dist.DistBackendError("isomem: the op was interrupted"))

    def _block(self, seconds: float | None) -> None:
        """Returns once the op is settled."""
        raise NotImplementedError

    def wait(self, timeout: timedelta | None = None) -> bool:
        if not self._is_settled and not (self._has_ended and is_in_callback()):
            # PyTorch writes no timeout as zero.
            self._block(timeout.total_seconds() if timeout and timeout > timedelta() else None)
        if self._is_registered:
            # Python has no other way to take a work off PyTorch's list.
            self._is_registered = False
            for tensor in self._outputs:
                torch.ops._c10d_functional.wait_tensor(tensor)
        if self._error is not None:
            raise self._error
        return True

    def get_future(self) -> Future[Any]:
        with self._guard:
            is_late = self._has_ended and self._future is None
            if self._future is None:
                self._future = Future()
            future = self._future
        if is_late:
            self._complete(future)
        # C++ takes the exception of a Python future for its value, but not that of a callback.
        return future.then(lambda done: done.value())

    def is_completed(self) -> bool:
        return self._has_ended

    def is_success(self) -> bool:
        return self._error is None

    def exception(self) -> BaseException | None:
        return self._error

    def result(self) -> list[Tensor]:
        self.wait()
        return self._outputs

    def _get_sequence_number(self) -> int:
        return self.sequence_number

    def synchronize(self) -> None:
        self.wait()


def timed_out(seconds: float | None) -> Exception:
    return dist.DistBackendError(f"isomem: the wait timed out after {seconds:g} s")


def finished() -> Work:
    work = Work([])
    work.finish()
    return work


def deliver(tensor: Tensor, staged: Tensor, source: int, length: int) -> None:
    """Ends the receive of `length` bytes into `staged`, which stands for `tensor`."""
    if length != staged.nbytes:
        message = f"PE {source} sent {length} bytes where {staged.nbytes} were expected"
        raise Error(message, "Mismatch", source)
    store(tensor, staged)


class Transfer(Work):
    """A send, or a receive into `staged` for the one tensor of `outputs`."""

    def __init__(
        self,
        request: Request,
        explain: Callable[[Error], Exception],
        outputs: list[Tensor],
        staged: Tensor | None = None,
    ) -> None:
        super().__init__(outputs)
        self._request, self._explain, self._staged = request, explain, staged
        self._waiter = threading.RLock()
        self._source = -1

    def _block(self, seconds: float | None) -> None:
        if not self._waiter.acquire(timeout=-1 if seconds is None else seconds):
            raise timed_out(seconds)
        try:
            if not self._has_ended:
                self.finish(self._await(seconds))
        finally:
            self._waiter.release()

    def _await(self, seconds: float | None) -> BaseException | None:
        try:
            if (received := self._request.wait(seconds)) and self._staged is not None:
                self._source, length = received
                deliver(self._outputs[0], self._staged, self._source, length)
        except Error as error:
            return self._explain(error)
        except BaseException as error:
            return error
        return None

    def is_completed(self) -> bool:
        if not self._has_ended and self._request.is_done():
            self._block(None)
        return self._has_ended

    def get_future(self) -> Future[Any]:
        if not self.is_completed():
            threading.Thread(target=self._block, args=(None,), daemon=True).start()
        return super().get_future()

    def _source_rank(self) -> int:
        return self._source

    source_rank = _source_rank

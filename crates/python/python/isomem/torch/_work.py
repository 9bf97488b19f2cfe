"""What an asynchronous op returns."""

import threading
from collections.abc import Callable
from datetime import timedelta
from typing import Any

import torch.distributed as dist
from torch import Tensor
from torch.futures import Future

from .._errors import Error
from .._native import Request
from ._tensors import store


class Work(dist.Work):
    """An op that some thread will `finish`."""

    sequence_number = 0

    def __init__(self, outputs: list[Tensor]) -> None:
        super().__init__()
        self._outputs = outputs
        self._error: BaseException | None = None
        self._has_ended = False
        self._future: Future[Any] | None = None
        self._guard = threading.Lock()

    def finish(self, error: BaseException | None = None) -> None:
        with self._guard:
            self._error, self._has_ended, future = error, True, self._future
        if future is not None:
            self._complete(future)

    def _complete(self, future: Future[Any]) -> None:
        if self._error is None:
            future.set_result(self._outputs)
        elif isinstance(self._error, Exception):
            future.set_exception(self._error)
        else:
            future.set_exception(dist.DistBackendError("isomem: the op was interrupted"))

    def _block(self, seconds: float | None) -> None:
        """Returns once the op has ended."""
        raise NotImplementedError

    def wait(self, timeout: timedelta | None = None) -> bool:
        if not self._has_ended:
            # PyTorch writes no timeout as zero.
            self._block(timeout.total_seconds() if timeout and timeout > timedelta() else None)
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


def finished() -> Work:
    work = Work([])
    work.finish()
    return work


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
        with self._waiter:
            if self._has_ended:
                return
            try:
                if (received := self._request.wait(seconds)) and self._staged is not None:
                    self._source, length = received
                    if length != self._staged.nbytes:
                        sent = f"sent {length} bytes where {self._staged.nbytes} were expected"
                        raise Error(f"PE {self._source} {sent}", "Mismatch", self._source)
                    store(self._outputs[0], self._staged)
            except Error as error:
                self.finish(self._explain(error))
            except BaseException as error:
                self.finish(error)
            else:
                self.finish()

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

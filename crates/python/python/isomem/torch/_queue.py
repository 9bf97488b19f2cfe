"""Runs a group's collectives in the order of their calls, on its own thread or on a waiter's."""

import threading
from collections import deque
from collections.abc import Callable
from queue import SimpleQueue
from typing import Any

import torch.distributed as dist
from torch import Tensor

from ._work import Work

_completing = threading.local()


class _Queued(Work):
    def __init__(self, queue: "Queue", call: Callable[[], object], outputs: list[Tensor]) -> None:
        super().__init__(outputs)
        self._queue = queue
        self.call: Callable[[], object] | None = call
        self.outcome: BaseException | None = None
        self.has_run = threading.Event()

    def _block(self, seconds: float | None) -> None:
        if seconds is None:
            self._queue.run_pending(until=self)
        if not self.has_run.wait(seconds):
            raise dist.DistBackendError(f"isomem: the wait timed out after {seconds:g} s")
        self.finish_once()

    def finish_once(self) -> None:
        """Ends the op, and runs the callbacks of its future."""
        with self._guard:
            call, self.call = self.call, None
            self._error, self._has_ended = self.outcome, True
        if call is None:
            return
        outer, _completing.is_active = getattr(_completing, "is_active", False), True
        try:
            self.finish(self.outcome)
        finally:
            _completing.is_active = outer


class Queue:
    """A thread that would wait anyway runs the pending calls itself, which saves two wake-ups."""

    def __init__(self) -> None:
        self._pending: deque[_Queued] = deque()
        self._turn = threading.RLock()
        self._wakes: SimpleQueue[bool] = SimpleQueue()
        self._thread: threading.Thread | None = None

    def run(self, call: Callable[..., Any], *arguments: Any) -> Any:
        """Makes `call` now, after those that are pending."""
        while True:
            with self._turn:
                if not self._pending:
                    return call(*arguments)
            self.run_pending()

    def submit(self, call: Callable[[], object], outputs: list[Tensor]) -> Work:
        work = _Queued(self, call, outputs)
        self._pending.append(work)
        if getattr(_completing, "is_active", False):
            # A callback may block on this op, and it may be holding up the very thread to run it.
            self.run_pending(until=work)
            return work
        if self._thread is None:
            self._thread = threading.Thread(target=self._serve, name="isomem", daemon=True)
            self._thread.start()
        self._wakes.put(True)
        return work

    def _serve(self) -> None:
        while self._wakes.get():
            self.run_pending()

    def run_pending(self, until: _Queued | None = None) -> None:
        while self._pending and not (until and until.has_run.is_set()):
            # A waiter must not stay behind later ops, which the other thread may go on to.
            if not self._turn.acquire(blocking=until is None):
                if until is not None and not getattr(_completing, "is_active", False):
                    return
                self._turn.acquire()
            try:
                work = self._run_next()
            finally:
                self._turn.release()
            if work is not None:
                work.finish_once()
                if work.outcome is not None and not isinstance(work.outcome, Exception):
                    raise work.outcome

    def _run_next(self) -> _Queued | None:
        if not self._pending:
            return None
        work = self._pending.popleft()
        try:
            if work.call is not None:
                work.call()
        except BaseException as error:
            work.outcome = error
        work.has_run.set()
        return work

    def close(self) -> None:
        """Ends the thread, once the pending calls have ended."""
        thread, self._thread = self._thread, None
        if thread is not None:
            self._wakes.put(False)
            if thread is not threading.current_thread():
                thread.join()

"""Runs a group's collectives in the order of their calls, on its own threads or on a waiter's."""

import threading
from collections import deque
from collections.abc import Callable
from queue import SimpleQueue
from typing import Any

from torch import Tensor

from ._work import Work, is_in_callback, timed_out

# While a future's callback holds up one thread, the other runs the op that it may wait for.
_THREADS = 2


class _Queued(Work):
    def __init__(self, queue: "Queue", outputs: list[Tensor]) -> None:
        super().__init__(outputs)
        self._queue = queue
        self._settled = threading.Event()
        self.is_taken = False

    def finish(self, error: BaseException | None = None) -> None:
        try:
            super().finish(error)
        finally:
            self._settled.set()

    def _block(self, seconds: float | None) -> None:
        if seconds is None:
            self._queue.run_pending(until=self)
        if not self._settled.wait(seconds):
            raise timed_out(seconds)


class Queue:
    """A thread that would wait anyway runs the pending calls itself, which saves two wake-ups."""

    def __init__(self) -> None:
        self._pending: deque[tuple[_Queued, Callable[[], object]]] = deque()
        self._turn: Any = threading.RLock()
        self._wakes: SimpleQueue[bool] = SimpleQueue()
        self._threads: list[threading.Thread] = []

    def run(self, call: Callable[..., Any], *arguments: Any) -> Any:
        """Makes `call` now, after those that are pending."""
        while True:
            with self._turn:
                if not self._pending:
                    return call(*arguments)
            self.run_pending()

    def submit(self, call: Callable[[], object], outputs: list[Tensor]) -> Work:
        work = _Queued(self, outputs)
        self._pending.append((work, call))
        if is_in_callback():
            # A callback may block on this op, and others may be holding up the threads to run it.
            self.run_pending(until=work)
            return work
        while len(self._threads) < _THREADS:
            self._threads.append(threading.Thread(target=self._serve, name="isomem", daemon=True))
            self._threads[-1].start()
        self._wakes.put(True)
        return work

    def _serve(self) -> None:
        while self._wakes.get():
            self.run_pending()

    def run_pending(self, until: _Queued | None = None) -> None:
        while self._pending and not (until and until.is_taken):
            # A waiter must not stay behind later ops, which another thread may go on to.
            if not self._turn.acquire(blocking=until is None or is_in_callback()):
                return
            error = None
            try:
                if not self._pending:
                    return
                work, call = self._pending.popleft()
                work.is_taken = True
                try:
                    call()
                except BaseException as raised:
                    error = raised
            finally:
                self._turn.release()
            work.finish(error)
            if error is not None and not isinstance(error, Exception):
                raise error

    def is_interrupted(self) -> bool:
        """Whether the caller is a signal handler, which runs inside one of the queue's calls."""
        return bool(self._turn._is_owned())

    def close(self, seconds: float) -> None:
        """Ends the threads, and waits that long for each to have ended its calls."""
        for _ in self._threads:
            self._wakes.put(False)
        for thread in self._threads:
            if thread is not threading.current_thread():
                thread.join(seconds)

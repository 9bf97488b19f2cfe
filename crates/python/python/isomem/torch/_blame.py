"""Turns the library's errors into PyTorch's, which name ranks of the job."""

import re
import time
from contextlib import suppress

import torch.distributed as dist

from .._errors import Error
from .._native import Team
from ._tensors import NOTHING

# PyTorch's tags have 32 bits.
_ROLL_CALL_TAG = 1 << 62
_ROLL_CALL_SECONDS = 2.0


class Blame:
    """`ranks` has the rank in the job of each PE of one group."""

    def __init__(self, ranks: list[int]) -> None:
        self._ranks = ranks
        self._absent: list[int] | None = None

    def explain(self, error: Error, awaited: int | None = None) -> Exception:
        """`awaited` is the other end of a message."""
        is_late = error.kind == "Timeout" and awaited is not None
        return self._exception(error, f", waiting for PE {awaited}" if is_late else "")

    def explain_collective(self, error: Error, team: Team) -> Exception:
        if self._absent is None and error.kind in ("Timeout", "Poisoned"):
            self._absent = _roll_call(team)
        absent = "".join(f"; PE {pe} did not take part" for pe in (self._absent or [])[:8])
        return self._exception(error, absent)

    def _exception(self, error: Error, remark: str) -> Exception:
        def rank_of(pe: re.Match[str]) -> str:
            return str(self._ranks[int(pe[0])]) if int(pe[0]) < len(self._ranks) else pe[0]

        def renumber(pes: re.Match[str]) -> str:
            return f"rank{pes[1]} " + re.sub(r"\d+", rank_of, pes[2])

        text = re.sub(r"^(\w+)_bytes:", r"\1:", f"{error}{remark}")
        text = re.sub(r"\bPE(s?) (\d+(?:(?:, | and )\d+)*)", renumber, text)
        exception = dist.DistBackendError(f"isomem: {text}")
        exception.__cause__ = error
        return exception


def _roll_call(team: Team) -> list[int]:
    """The PEs that are not in the collective. One that times out fails it for all that are."""
    others = [pe for pe in range(team.size) if pe != team.pe]
    for pe in others:
        with suppress(Error):
            team.send(pe, _ROLL_CALL_TAG, NOTHING, None)
    deadline, absent = time.monotonic() + _ROLL_CALL_SECONDS, []
    for pe in others:
        try:
            team.with_timeout(max(deadline - time.monotonic(), 0)).receive(pe, _ROLL_CALL_TAG)
        except Error:
            absent.append(pe)
    return absent

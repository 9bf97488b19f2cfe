"""The `torch.distributed` backend "isomem", and symmetric tensors.

The backend needs no import: `dist.init_process_group("isomem")` finds it.
"""

import torch.distributed as dist

from ._group import ProcessGroup
from ._symmetric import empty, peer, put, signal, wait

__all__ = ["empty", "peer", "put", "signal", "wait"]


def register() -> None:
    """Makes the backend known to PyTorch, which calls this through the wheel's entry point."""
    dist.Backend.register_backend("isomem", ProcessGroup, extended_api=True, devices=["cpu"])

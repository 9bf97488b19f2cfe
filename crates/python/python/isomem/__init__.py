"""One-sided communication on symmetric memory.

>>> world = isomem.init()
>>> ranks = world.zeros(world.size, int)
>>> isomem.put(ranks[world.pe : world.pe + 1], world.pe, pe=0)
>>> world.barrier()
"""

from ._errors import Error
from ._one_sided import Atomic, get, peer, put, signal, wait_until
from ._team import Message, Team, World, from_process_group, from_store, init

__all__ = [
    "Atomic",
    "Error",
    "Message",
    "Team",
    "World",
    "from_process_group",
    "from_store",
    "get",
    "init",
    "peer",
    "put",
    "signal",
    "wait_until",
]

"""Times a backend of torch.distributed, for `cargo xtask bench --pytorch` or alone:

    torchrun --nproc-per-node 2 benches/pytorch.py --backend isomem [WORD...]

Each line of output is a case and the microseconds of one call: the median over batches, on the
slowest rank. A size is that of the largest tensor of the call. Each case checks its result first.
"""

import argparse
import os
import statistics
import time
from collections.abc import Callable
from datetime import timedelta
from functools import partial

import torch
import torch.distributed as dist

KIB = 1 << 10
MIB = 1 << 20
FLOATS_IN_MIB = MIB // 4
ALL_REDUCE_BYTES = {"4B": 4, "4KiB": 4 * KIB, "1MiB": MIB, "25MiB": 25 * MIB}
BATCHES = 7
BATCH_SECONDS = 0.04

Call = Callable[[], object]


def pattern(length: int, rank: int) -> torch.Tensor:
    """Returns what a rank contributes: integers so small that their sums are exact in bf16."""
    return (torch.arange(length) % 13 + rank + 1).float()


def total(length: int) -> torch.Tensor:
    return sum(pattern(length, rank) for rank in range(dist.get_world_size()))


def checked(call: Call, result: torch.Tensor, expected: torch.Tensor) -> Call:
    call()
    if not torch.equal(result.float(), expected):
        raise RuntimeError(f"rank {dist.get_rank()} got {result}, and expected {expected}")
    return call


def all_reduce(
    size: int, dtype: torch.dtype = torch.float32, empty: Callable[..., torch.Tensor] = torch.empty
) -> Call:
    length = size // dtype.itemsize
    tensor = empty(length, dtype=dtype).copy_(pattern(length, dist.get_rank()))
    call = checked(partial(dist.all_reduce, tensor), tensor, total(length))
    # Any other value would overflow after a few sums in place.
    tensor.zero_()
    return call


def symmetric_all_reduce(size: int) -> Call:
    import isomem.torch

    return all_reduce(size, empty=isomem.torch.empty)


def all_gather() -> Call:
    share = FLOATS_IN_MIB // dist.get_world_size()
    shares = [pattern(share, rank) for rank in range(dist.get_world_size())]
    result = torch.zeros(share * len(shares))
    call = partial(dist.all_gather_single, result, shares[dist.get_rank()])
    return checked(call, result, torch.cat(shares))


def reduce_scatter() -> Call:
    rank, ranks = dist.get_rank(), dist.get_world_size()
    result = torch.zeros(FLOATS_IN_MIB // ranks)
    length = len(result) * ranks
    call = partial(dist.reduce_scatter_single, result, pattern(length, rank))
    return checked(call, result, total(length).chunk(ranks)[rank])


def all_to_all() -> Call:
    rank, ranks = dist.get_rank(), dist.get_world_size()
    length = FLOATS_IN_MIB // ranks * ranks
    result = torch.zeros(length)
    expected = torch.cat([pattern(length, peer).chunk(ranks)[rank] for peer in range(ranks)])
    return checked(partial(dist.all_to_all_single, result, pattern(length, rank)), result, expected)


def broadcast() -> Call:
    tensor = pattern(FLOATS_IN_MIB, dist.get_rank())
    return checked(partial(dist.broadcast, tensor, 0), tensor, pattern(FLOATS_IN_MIB, 0))


def round_trip() -> Call:
    rank = dist.get_rank()
    sent, received = pattern(1, rank), torch.zeros(1)

    def ping() -> None:
        dist.send(sent, 1)
        dist.recv(received, 1)

    def pong() -> None:
        dist.recv(received, 0)
        dist.send(sent, 0)

    if rank > 1:
        return lambda: None
    return checked(pong if rank else ping, received, pattern(1, 1 - rank))


def cases(backend: str) -> dict[str, Callable[[], Call]]:
    """Maps the name of each case to a function that sets it up."""
    sizes = ALL_REDUCE_BYTES.items()
    ordinary = {
        **{f"all_reduce_{name}": partial(all_reduce, size) for name, size in sizes},
        "all_reduce_bf16_16KiB": partial(all_reduce, 16 * KIB, torch.bfloat16),
        "all_gather_1MiB": all_gather,
        "reduce_scatter_1MiB": reduce_scatter,
        "all_to_all_1MiB": all_to_all,
        "broadcast_1MiB": broadcast,
        "barrier": lambda: dist.barrier,
        "round_trip": round_trip,
    }
    symmetric = {
        f"symmetric_all_reduce_{name}": partial(symmetric_all_reduce, size) for name, size in sizes
    }
    return ordinary | symmetric if backend == "isomem" else ordinary


def batch_seconds(call: Call, count: int) -> float:
    """Every rank gets the slowest rank's time, so that all choose the same counts."""
    dist.barrier()
    start = time.perf_counter()
    for _ in range(count):
        call()
    seconds = torch.tensor([time.perf_counter() - start], dtype=torch.float64)
    dist.all_reduce(seconds, dist.ReduceOp.MAX)
    return seconds.item()


def microseconds(call: Call) -> float:
    count = 2
    while (seconds := batch_seconds(call, count)) < BATCH_SECONDS / 2:
        count *= 2
    count = max(2, round(count * BATCH_SECONDS / seconds))
    return statistics.median(batch_seconds(call, count) for _ in range(BATCHES)) / count * 1e6


def main() -> None:
    parser = argparse.ArgumentParser(description="Times a backend of torch.distributed.")
    parser.add_argument("words", nargs="*", help="run only the cases with one of these in the name")
    parser.add_argument("--backend", default="isomem")
    parser.add_argument("--pin", action="store_true", help="keep each rank to a CPU of its own")
    args = parser.parse_args()
    every = cases(args.backend)
    chosen = [name for name in every if any(word in name for word in args.words or [""])]
    if not chosen:
        parser.error(f"no case matches; the cases are {', '.join(every)}")
    if args.pin:
        # The backend's threads start later, and inherit this.
        cpus = sorted(os.sched_getaffinity(0))
        os.sched_setaffinity(0, {cpus[int(os.environ["LOCAL_RANK"]) % len(cpus)]})

    dist.init_process_group(args.backend, timeout=timedelta(seconds=60))
    for name in chosen:
        figure = microseconds(every[name]())
        if dist.get_rank() == 0:
            print(f"{name:<28} {figure:10.2f}", flush=True)
    dist.destroy_process_group()


if __name__ == "__main__":
    main()

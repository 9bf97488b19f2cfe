"""Times allreduce in NCCL and in PyTorch's symmetric memory, and sets isomem's times beside them.

Usage: python3 gpu_peers.py FILE, where FILE has the output of cuda-bench. It needs PyTorch and two
or more GPUs. The method is cuda-bench's: the median over batches of f32 sums, each ended by a wait,
on the slowest rank.
"""

import importlib.util
import math
import re
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

ROUNDS = 7
BATCH_SECONDS = 0.05
MOST_OPS = 200


def isomem_times(report: str) -> dict[int, float]:
    """Microseconds, by bytes."""
    rows = re.findall(r"^allreduce +(\d+) bytes +([\d.]+) us", report, re.MULTILINE)
    return {int(size): float(micros) for size, micros in rows}


def measure(op: Callable[[], object]) -> float:
    """Microseconds for one call."""
    import torch
    import torch.distributed as dist

    def batch(ops: int) -> float:
        dist.barrier()
        torch.cuda.synchronize()
        start = time.perf_counter()
        for _ in range(ops):
            op()
        torch.cuda.synchronize()
        seconds = torch.tensor((time.perf_counter() - start) / ops, device="cuda")
        dist.all_reduce(seconds, dist.ReduceOp.MAX)
        return seconds.item()

    batch(1)
    ops = min(MOST_OPS, math.ceil(BATCH_SECONDS / batch(4)))
    return 1e6 * statistics.median(batch(ops) for _ in range(ROUNDS))


def run_rank(rank: int, ranks: int, store: str, ours: dict[int, float]) -> None:
    import torch
    import torch.distributed as dist
    import torch.distributed._symmetric_memory as symm_mem

    device = torch.device("cuda", rank)
    torch.cuda.set_device(device)
    dist.init_process_group(
        "nccl", f"file://{store}", rank=rank, world_size=ranks, device_id=device
    )
    group, ops = dist.group.WORLD.group_name, torch.ops.symm_mem
    for size, our_time in ours.items():
        plain = torch.empty(size // 4, dtype=torch.float32, device=device)
        shared = symm_mem.empty(size // 4, dtype=torch.float32, device=device)
        has_multicast = symm_mem.rendezvous(shared, group).multicast_ptr != 0
        # Each returns the tensor that has the sums.
        peers: dict[str, Callable[[], torch.Tensor]] = {
            "NCCL": lambda: (dist.all_reduce(plain), plain)[1],
            "PyTorch one-shot": lambda: ops.one_shot_all_reduce(shared, "sum", group),
            "PyTorch two-shot": lambda: ops.two_shot_all_reduce_(shared, "sum", group),
            "PyTorch multimem": lambda: ops.multimem_all_reduce_(shared, "sum", group),
        }
        if not has_multicast:
            del peers["PyTorch multimem"]
        for name, op in peers.items():
            plain.fill_(1)
            shared.fill_(1)
            try:
                if not bool((op() == ranks).all()):
                    sys.exit(f"{name} gave a wrong sum")
                micros = measure(op)
                row = f"{micros:10.1f} us; isomem has {micros / our_time:5.2f}x its rate"
            except RuntimeError as refusal:
                # PyTorch's kernels take only some numbers of ranks.
                row = f"not run: {str(refusal).splitlines()[0]}"
            if rank == 0:
                print(f"allreduce {size:9} bytes, {name:17}{row}", flush=True)
    dist.destroy_process_group()


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    ours = isomem_times(Path(sys.argv[1]).read_text())
    if not ours:
        print("NCCL and PyTorch: not run: isomem has no CUDA times to set beside them")
        return
    if importlib.util.find_spec("torch") is None:
        print("NCCL and PyTorch: not run: python3 has no torch")
        return
    import torch

    ranks = torch.cuda.device_count()
    if ranks < 2:
        print(f"NCCL and PyTorch: not run: NCCL needs two GPUs, and PyTorch finds {ranks}")
        return
    with tempfile.TemporaryDirectory() as folder:
        torch.multiprocessing.spawn(run_rank, (ranks, f"{folder}/store", ours), ranks)


if __name__ == "__main__":
    main()

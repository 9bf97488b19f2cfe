"""Trains a small network with DistributedDataParallel. Only the backend's name is isomem's.

Run it with `torchrun --nproc-per-node 2 ddp.py`.
"""

import argparse
import statistics
import time
from datetime import timedelta

import torch
import torch.distributed as dist
from torch import nn
from torch.nn.parallel import DistributedDataParallel

FEATURES = 256
HIDDEN = 1024
CLASSES = 10
BATCH = 32


def train(steps: int) -> None:
    # Every rank has the same rule for the labels, and draws samples of its own.
    torch.manual_seed(0)
    rule = torch.randn(FEATURES, CLASSES)
    torch.manual_seed(1 + dist.get_rank())

    network = nn.Sequential(
        nn.Linear(FEATURES, HIDDEN),
        nn.ReLU(),
        nn.Linear(HIDDEN, HIDDEN),
        nn.ReLU(),
        nn.Linear(HIDDEN, CLASSES),
    )
    model = DistributedDataParallel(network)
    optimizer = torch.optim.SGD(model.parameters(), lr=0.2)

    seconds = []
    for step in range(1, steps + 1):
        samples = torch.randn(BATCH, FEATURES)
        labels = (samples @ rule).argmax(dim=1)

        start = time.perf_counter()
        optimizer.zero_grad()
        loss = nn.functional.cross_entropy(model(samples), labels)
        loss.backward()  # The ranks average their gradients here.
        optimizer.step()
        seconds.append(time.perf_counter() - start)

        if dist.get_rank() == 0 and (step % 20 == 0 or step in (1, steps)):
            print(f"step {step}: loss {loss.item():.4f}", flush=True)

    if dist.get_rank() == 0:
        print(f"milliseconds per step: {statistics.median(seconds) * 1e3:.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--backend", default="isomem")
    parser.add_argument("--steps", type=int, default=200)
    args = parser.parse_args()
    if args.steps < 1:
        parser.error("--steps must be at least 1")

    dist.init_process_group(args.backend, timeout=timedelta(minutes=2))
    train(args.steps)
    dist.destroy_process_group()


if __name__ == "__main__":
    main()

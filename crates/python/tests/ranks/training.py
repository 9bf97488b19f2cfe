"""Trains small models in each of PyTorch's parallel styles, and compares losses with gloo's."""

from collections.abc import Callable

import torch
import torch.distributed as dist
from torch import nn
from torch.distributed import _functional_collectives as functional
from torch.distributed.device_mesh import DeviceMesh
from torch.distributed.fsdp import fully_shard
from torch.distributed.pipelining import PipelineStage, Schedule1F1B
from torch.distributed.tensor.parallel import ColwiseParallel, RowwiseParallel, parallelize_module
from torch.nn.functional import mse_loss
from torch.nn.parallel import DistributedDataParallel

from .job import Job

STEPS = 4
WIDTH = 12


def mlp(seed: int, hidden: int = 24) -> nn.Sequential:
    torch.manual_seed(seed)
    return nn.Sequential(nn.Linear(WIDTH, hidden), nn.Tanh(), nn.Linear(hidden, WIDTH))


def batch(seed: int) -> tuple[torch.Tensor, ...]:
    return torch.randn(2, 6, WIDTH, generator=torch.Generator().manual_seed(seed)).unbind()


def train(model: torch.nn.Module, inputs: torch.Tensor, targets: torch.Tensor) -> torch.Tensor:
    optimizer = torch.optim.SGD(model.parameters(), lr=0.3)
    losses = []
    for _ in range(STEPS):
        optimizer.zero_grad()
        loss = mse_loss(model(inputs), targets)
        loss.backward()
        optimizer.step()
        losses.append(loss.item())
    return torch.tensor(losses)


def assert_matches_gloo(losses_on: Callable[[dist.ProcessGroup], object]) -> None:
    ours = losses_on(dist.group.WORLD)
    gloo = dist.new_group(backend="gloo")
    torch.testing.assert_close(ours, losses_on(gloo))
    dist.barrier(gloo)
    dist.destroy_process_group(gloo)


def case_ddp(job: Job) -> None:
    def losses_on(group: dist.ProcessGroup) -> torch.Tensor:
        # The ranks start from different weights, and tiny buckets keep several calls in flight.
        model = DistributedDataParallel(mlp(job.rank), process_group=group, bucket_cap_mb=0.0005)
        return train(model, *batch(job.rank))

    assert_matches_gloo(losses_on)


def case_ddp_with_unused_parameters(job: Job) -> None:
    def losses_on(group: dist.ProcessGroup) -> torch.Tensor:
        model = mlp(job.rank)
        model.unused = nn.Parameter(torch.ones(3))
        model = DistributedDataParallel(model, process_group=group, find_unused_parameters=True)
        return train(model, *batch(job.rank))

    assert_matches_gloo(losses_on)


def case_ddp_with_sparse_gradients(job: Job) -> None:
    def losses_on(group: dist.ProcessGroup) -> torch.Tensor:
        layers = mlp(job.rank)
        model = nn.Sequential(nn.Embedding(20, WIDTH, sparse=True), layers)
        tokens = torch.tensor([0, 1, 1, 2 + job.rank, 9 + job.rank, 19])
        model = DistributedDataParallel(model, process_group=group)
        return train(model, tokens, batch(job.rank)[1])

    assert_matches_gloo(losses_on)


def case_fsdp2(job: Job) -> None:
    def losses_on(group: dist.ProcessGroup) -> torch.Tensor:
        # Neither 2 nor 3 ranks share 25 rows evenly.
        model, mesh = mlp(0, hidden=25), DeviceMesh.from_group(group, "cpu")
        for module in (model[0], model[2], model):
            fully_shard(module, mesh=mesh)
        return train(model, *batch(job.rank))

    assert_matches_gloo(losses_on)


def case_tensor_parallel(job: Job) -> None:
    def losses_on(group: dist.ProcessGroup) -> torch.Tensor:
        plan = {"0": ColwiseParallel(), "2": RowwiseParallel()}
        model = parallelize_module(mlp(0), DeviceMesh.from_group(group, "cpu"), plan)
        return train(model, *batch(0))

    assert_matches_gloo(losses_on)
    # Splitting the layers must not change what a single process computes, either.
    torch.testing.assert_close(losses_on(dist.group.WORLD), train(mlp(0), *batch(0)))


def case_pipeline(job: Job) -> None:
    def losses_on(group: dist.ProcessGroup) -> tuple[torch.Tensor, torch.Tensor]:
        model, (inputs, targets) = mlp(job.rank), batch(0)
        stage = PipelineStage(model, job.rank, job.size, torch.device("cpu"), group=group)
        schedule = Schedule1F1B(stage, n_microbatches=3, loss_fn=mse_loss)
        optimizer = torch.optim.SGD(model.parameters(), lr=0.3)
        history = []
        for _ in range(STEPS):
            optimizer.zero_grad()
            losses = []
            if job.rank == 0:
                schedule.step(inputs)
            elif job.rank == job.last:
                schedule.step(target=targets, losses=losses)
            else:
                schedule.step()
            optimizer.step()
            history += [loss.item() for loss in losses]
        # Only the last stage has losses, so the weights speak for the others.
        return torch.tensor(history), model[0].weight.detach()

    assert_matches_gloo(losses_on)


class CenteredOnAllRanks(nn.Module):
    """Has a collective in its forward pass, for the compiler to trace."""

    def __init__(self, group: dist.ProcessGroup) -> None:
        super().__init__()
        self.group = group

    def forward(self, inputs: torch.Tensor) -> torch.Tensor:
        return inputs - functional.all_reduce(inputs.mean(0), "sum", self.group)


def case_compiled(job: Job) -> None:
    def losses_on(group: dist.ProcessGroup) -> torch.Tensor:
        model = nn.Sequential(CenteredOnAllRanks(group), mlp(job.rank))
        # This traces the same collectives as Inductor, without a minute in the C++ compiler.
        model = torch.compile(model, backend="aot_eager", fullgraph=True)
        return train(DistributedDataParallel(model, process_group=group), *batch(job.rank))

    assert_matches_gloo(losses_on)

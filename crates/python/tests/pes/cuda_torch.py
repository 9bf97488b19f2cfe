"""What each rank runs under torchrun on a real GPU, with a PyTorch that has CUDA."""

import os

import isomem
import isomem.cuda
import torch
import torch.distributed as dist

torch.cuda.set_device(int(os.environ["LOCAL_RANK"]) % torch.cuda.device_count())
# NCCL refuses ranks that share a GPU.
dist.init_process_group("nccl" if torch.cuda.device_count() > 1 else "gloo")
world = isomem.from_process_group().with_timeout(120)
me = world.pe
device = isomem.cuda.Device(world, torch.cuda.current_device(), timeout=120)
region = device.zeros((2, 4096), torch.bfloat16)
values = torch.from_dlpack(region)
assert (values.device, values.data_ptr()) == (torch.device("cuda", device.index), region.address)
assert (values.dtype, values.shape, values.any().item()) == (torch.bfloat16, (2, 4096), False)

# Loading a kernel may wait for running ones, so each runs once before any collective does.
values.fill_(0).mul_(2)
torch.cuda.synchronize()
side = torch.cuda.Stream()
for stream in (torch.cuda.default_stream(), side):
    with device.channel(stream) as channel, torch.cuda.stream(stream):
        values.fill_(me + 1)
        channel.allreduce(values[1])
        values.mul_(2)
    assert values.tolist() == [[2 * me + 2] * 4096, [6] * 4096]

with device.channel(side) as channel:
    channel.all_gather(region[me], out=region)
    # The export makes the current stream wait for the channel's.
    assert torch.from_dlpack(region)[:, 0].tolist() == [2, 6]
    graph = torch.cuda.CUDAGraph()
    with torch.cuda.graph(graph, stream=side, capture_error_mode="thread_local"):
        channel.allreduce(values)
    with torch.cuda.stream(side):
        graph.replay()
        graph.replay()

del region, graph
device.reclaim()
assert values[:, -1].tolist() == [8, 24]
world.finalize()
dist.destroy_process_group()
os.write(1, f"real: PE {me} of 2 is done\n".encode())

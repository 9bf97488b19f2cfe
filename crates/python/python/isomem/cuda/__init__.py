"""Symmetric memory on NVIDIA GPUs, and collectives in the order of a stream.

>>> device = isomem.cuda.Device(world, torch.cuda.current_device())
>>> channel = device.channel(torch.cuda.current_stream())
>>> values = torch.from_dlpack(device.zeros(1024, torch.bfloat16))
>>> channel.allreduce(values)

It imports no PyTorch, and loads the driver only when a device is opened.
"""

from ._channel import Channel
from ._device import Device
from ._region import Placement, Region

__all__ = ["Channel", "Device", "Placement", "Region"]

"""What each PE runs on the test driver for `test_cuda.py`: the cases that its arguments name."""

import ctypes
import gc
import os
import sys
import threading
import warnings
import weakref
from contextlib import contextmanager
from types import SimpleNamespace

import isomem
import isomem.cuda
import numpy as np
import pytest
from cuda_driver import Legacy, Versioned, ask, at, call, delete, elements, new_stream, peek, take

SHARING = os.environ.get("TEST_SHARING", "automatic")

if "RANK" in os.environ:
    import torch
    import torch.distributed as dist

    dist.init_process_group("gloo")
    world = isomem.from_process_group().with_timeout(120)
else:
    world = isomem.init().with_timeout(120)
me, other = world.pe, 1 - world.pe
index = other % int(os.environ["TEST_CUDA_DEVICES"])
device = isomem.cuda.Device(world, index, sharing=SHARING, timeout=120)
context_after_open = ask("cuCtxGetCurrent")
# This is what PyTorch's `set_device` comes to.
context = ask("cuDevicePrimaryCtxRetain", index)
call("cuCtxSetCurrent", context)
stream = new_stream()
channel = device.channel(stream)


def filled(values, dtype):
    region = device.zeros(np.shape(values), dtype)
    elements(region)[...] = values
    return region


def result(region):
    channel.finish()
    return elements(region).tolist()


@contextmanager
def raising(kind, text=None):
    with pytest.raises(isomem.Error, match=text) as raised:
        yield
    assert raised.value.kind == kind


@contextmanager
def held(handle):
    """Nothing that is queued on the stream meanwhile runs before the end of the block."""
    flag, gate_stream, event = device.zeros(1, "int64"), new_stream(), ask("cuEventCreate", 0)
    gate = device.channel(gate_stream)
    gate.wait_until(flag, "==", 1)
    call("cuEventRecord", event, gate_stream)
    call("cuStreamWaitEvent", handle, event, 0)
    yield lambda: elements(flag).fill(1)
    elements(flag).fill(1)
    gate.close()
    call("cuEventDestroy_v2", event)


def opens():
    assert "torch" not in sys.modules
    assert (device.index, device.name, context_after_open) == (index, "Test driver on the CPU", 0)
    assert (channel.pe, channel.size) == (me, 2)


def capsules():
    grid = filled(np.arange(24).reshape(4, 3, 2), "int32")
    assert grid.__dlpack_device__() == (2, index)
    for kind, version in [
        (Legacy, None),
        (Legacy, (0, 8)),
        (Versioned, (1, 0)),
        (Versioned, (2, 0)),
    ]:
        capsule = grid[1:3].__dlpack__(max_version=version, dl_device=(2, index), copy=False)
        managed = take(capsule, kind)
        del capsule
        tensor = managed.tensor
        assert kind is Legacy or (managed.major, managed.flags) == (1, 0)
        assert (tensor.device_type, tensor.device_id, tensor.byte_offset) == (2, index, 0)
        assert (tensor.ndim, tensor.shape[:3], tensor.strides[:3]) == (3, [2, 3, 2], [6, 2, 1])
        assert (tensor.code, tensor.bits, tensor.lanes) == (0, 32, 1)
        assert at(tensor.data, 12, np.int32).tolist() == [*range(6, 18)]
        delete(managed)
    word, empty = grid[-1][2][1].__dlpack__(), grid[3:1].__dlpack__(stream=-1)
    assert (peek(word, Legacy).tensor.ndim, peek(word, Legacy).tensor.data) == (
        0,
        grid.address + 92,
    )
    assert (peek(empty, Legacy).tensor.shape[:3], peek(empty, Legacy).tensor.data) == (
        [0, 3, 2],
        None,
    )

    assert np.from_dlpack(grid[3], device="cpu").tolist() == [[18, 19], [20, 21], [22, 23]]
    copy = grid.__dlpack__(max_version=(1, 0), dl_device=(1, 0), copy=True)
    assert peek(copy, Versioned).flags == 2
    assert peek(copy, Versioned).tensor.data != grid.address
    for dtype in (bool, int, float, np.uint16, np.float16, np.dtype("c8"), "complex128"):
        zeros = np.from_dlpack(device.zeros((2, 1), dtype), device="cpu")
        assert (zeros.dtype, zeros.tolist()) == (np.dtype(dtype), [[0], [0]])
    assert np.from_dlpack(device.zeros((0, 3)), device="cpu").shape == (0, 3)

    for refused in ({"copy": True}, {"dl_device": (2, 7)}, {"dl_device": (1, 0), "copy": False}):
        pytest.raises(BufferError, grid.__dlpack__, **refused)
    for wrong in ({"stream": 0}, {"stream": -2}, {"dl_device": (1, 0), "stream": 1}):
        pytest.raises(ValueError, grid.__dlpack__, **wrong)


def addresses():
    words = filled([10 + me, 20 + me], "int64")
    part = words[1:]
    assert part.peer_address(me) == part.address == words.address + 8
    world.barrier()
    if SHARING == "proxy":
        assert part.peer_address(other) is None
    else:
        assert at(part.peer_address(other), 1, np.int64)[0] == 20 + other
    if SHARING == "automatic" and os.environ["TEST_CUDA_DEVICES"] == "2":
        assert part.multicast_address == words.multicast_address + 8
    else:
        assert part.multicast_address is None
    in_host_memory, through_proxy, fallback, no_multicast = part.placement
    assert (in_host_memory, fallback) == (SHARING == "host", None)
    assert through_proxy == ([other] if SHARING == "proxy" else [])
    assert bool(no_multicast) == (part.multicast_address is None)
    # A region's table starts with its length, and a channel's with the table of its pads.
    length, _, multicast, pe_and_size = at(words.table, 4, np.uint64).tolist()
    assert (length, multicast, pe_and_size) == (16, words.multicast_address or 0, me + (2 << 32))
    assert at(int(at(channel.table, 1, np.uint64)[0]), 4, np.uint64)[3] == pe_and_size
    pytest.raises(ValueError, lambda: part.table)
    pytest.raises(IndexError, part.peer_address, 2)
    world.barrier()


def collectives():
    channel.barrier()
    for dtype in ("uint8", "float16", "int32", "float64", "complex128"):
        rows = filled([[me, 1], [me, 2], [9, 9], [9, 9], [me + 5, 5]], dtype)
        channel.all_to_all(rows[:2], out=rows[2:4])
        channel.broadcast(rows[4], root=1)
        assert result(rows)[2:] == [[0, me + 1], [1, me + 1], [6, 5]]
        channel.all_to_all(rows[2:4])
        channel.all_gather(rows[me], out=rows[:2])
        assert result(rows)[:4] == [[0, 1], [1, 2], [me, 1], [me, 2]]

    of_numbers = {"sum": [8, 7], "product": [15, 12], "min": [3, 3], "max": [5, 4]}
    of_bits = {"and": [1, 0], "or": [7, 7], "xor": [6, 7]}
    for dtype in ("float16", "float32", "float64", "int32", "uint32", "int64", "uint64"):
        expected = of_numbers | (of_bits if "int" in dtype else {})
        rows = filled([[[3, 4], [5, 3]][me]] * (len(expected) + 1), dtype)
        for row, op in zip(rows[1:], expected, strict=True):
            channel.allreduce(rows[0], op, out=row)
        channel.reduce_scatter(rows[0], "max", out=rows[0][me])
        assert result(rows[1:]) == [*expected.values()]
        assert result(rows[0][me]) == of_numbers["max"][me]
    signed = filled([-1, 1][me], "int32")
    channel.allreduce(signed, "min")
    assert result(signed) == -1

    alone = world.split(me)
    mine = device.zeros(2 + me, team=alone)
    with device.channel(stream, team=alone) as own:
        elements(mine).fill(4)
        own.allreduce(mine)
        with raising("InvalidArgument", "another team"):
            own.allreduce(signed)
    assert (own.size, result(mine)) == (1, [4] * (2 + me))


def transfers():
    rows, flags = filled([[me, 7], [9, 9], [9, 9]], "int16"), device.zeros(2, "int64")
    world.barrier()
    channel.put(rows[1], rows[0], other)
    channel.signal(flags[1], other, 5)
    channel.signal(flags[1], other, -2, add=True)
    channel.wait_until(flags[1], "==", 3)
    channel.get(rows[1], other, out=rows[2])
    assert (result(rows), result(flags)) == ([[me, 7], [other, 7], [me, 7]], [0, 3])
    world.barrier()


def launches_go_to_the_stream():
    values, fresh = device.zeros(2, "int32"), np.int32([me + 1, 10])

    class Protocol:
        def __cuda_stream__(self):
            return 0, stream

    # A graph captures only what is launched on its stream.
    for given in (stream, SimpleNamespace(cuda_stream=stream), Protocol()):
        elements(values)[...] = fresh
        with device.channel(given) as captured:
            call("cuStreamBeginCapture_v2", stream, 0)
            captured.allreduce(values)
            graph = ctypes.c_size_t()
            call("cuStreamEndCapture", stream, ctypes.byref(graph))
            call("cuCtxSynchronize")
            assert elements(values).tolist() == fresh.tolist()
            executable = ask("cuGraphInstantiateWithFlags", graph, 0)
            call("cuGraphLaunch", executable, stream)
            call("cuGraphLaunch", executable, stream)
        # The driver would end the process here if closing had destroyed the stream.
        call("cuStreamSynchronize", stream)
        assert elements(values).tolist() == [6, 40]

    # The default stream cannot be captured, so a copy that is held back on it shows the order.
    for default in (0, 1):
        with device.channel(default) as on_default, held(0):
            call("cuMemcpyHtoDAsync_v2", values.address, fresh.ctypes.data, 8, 0)
            on_default.allreduce(values)
            world.barrier()
        assert elements(values).tolist() == [3, 20]

    given = Protocol()
    kept, alive = device.channel(given), weakref.ref(given)
    del given
    assert alive() is not None
    kept.close()
    assert alive() is None


def an_export_waits_for_the_channel():
    values, seen, consumer = filled([me + 1], "int32"), device.zeros(2, "int32"), new_stream()
    with held(stream):
        channel.allreduce(values)
        values.__dlpack__(stream=-1)
        call("cuMemcpyDtoDAsync_v2", seen.address, values.address, 4, consumer)
        call("cuStreamSynchronize", consumer)
        values.__dlpack__(stream=consumer)
        call("cuMemcpyDtoDAsync_v2", seen[1].address, values.address, 4, consumer)
        world.barrier()
    call("cuStreamSynchronize", consumer)
    assert result(seen) == [me + 1, 3]

    channel.allreduce(values)
    call("cuCtxSetCurrent", 0)
    assert np.from_dlpack(values, device="cpu").tolist() == [6]
    assert ask("cuCtxGetCurrent") == 0
    call("cuCtxSetCurrent", context)
    channel.finish()


def lifetimes():
    # Two of these do not fit in the device.
    most = int(os.environ["TEST_CUDA_MEMORY_MIB"]) * 5 // 8 << 20

    def is_full():
        try:
            device.zeros(most, "uint8")
        except isomem.Error as error:
            assert error.kind == "OutOfMemory"
            return True
        return False

    region = device.zeros(most, "uint8")
    elements(region)[-1] = 7
    managed = take(region[-1].__dlpack__(max_version=(1, 0)), Versioned)
    untaken = region.__dlpack__()
    del region
    if me == 0:
        del untaken
    assert is_full() and at(managed.tensor.data, 1, np.uint8)[0] == 7
    deleter = threading.Thread(target=delete, args=[managed])
    deleter.start()
    deleter.join()
    assert is_full()
    untaken = None
    assert not is_full()

    # A tensor may be dropped while its kernels are queued.
    source, target = filled([7] * 4, "uint8"), device.zeros(4, "uint8")
    with held(stream) as release:
        call("cuMemcpyDtoDAsync_v2", target.address, source.address, 4, stream)
        if me == 0:
            del source
        # The right outcome does not depend on this delay, which gives a wrong one the time to show.
        timer = threading.Timer(0.2, release)
        timer.start()
        device.reclaim()
        assert me == 1 or elements(target).tolist() == [7] * 4
    timer.join()


def bad_arguments():
    floats, shorts, flag = device.zeros(4), device.zeros(4, "int16"), device.zeros(1, "uint64")
    for dtype in (object, ">f4", "U3", "float128"):
        pytest.raises(TypeError, device.zeros, 1, dtype).match("cannot hold")
    pytest.raises(ValueError, device.zeros, -1)
    pytest.raises(ValueError, lambda: floats[::2]).match("contiguous")
    pytest.raises(IndexError, lambda: floats[4])
    pytest.raises(TypeError, np.asarray, floats).match("from_dlpack")
    with raising("Mismatch"):
        device.zeros(1 + me)
    with raising("InvalidArgument", "already"):
        isomem.cuda.Device(world, index)
    pytest.raises(TypeError, isomem.cuda.Device, world.split(0))
    pytest.raises(TypeError, device.channel, None).match("no stream")
    for wrong in (-1, 2, SimpleNamespace(cuda_stream=0, device_index=7)):
        pytest.raises(ValueError, device.channel, wrong)

    pytest.raises(TypeError, channel.allreduce, shorts).match('no "sum" reduction of int16')
    pytest.raises(TypeError, channel.allreduce, floats, "xor").match("float32")
    pytest.raises(ValueError, channel.allreduce, floats, "mean").match("none of")
    pytest.raises(TypeError, channel.all_gather, floats[:2], out=shorts).match("different types")
    pytest.raises(TypeError, channel.broadcast, np.zeros(4), 0).match("ndarray")
    pytest.raises(ValueError, channel.put, floats, floats[:1], other).match("4 and 1")
    pytest.raises(TypeError, channel.signal, floats[0], other).match("int64")
    pytest.raises(ValueError, channel.wait_until, flag, "=", 0).match("comparison")
    with raising("InvalidArgument", "not 2 times 1"):
        channel.all_gather(floats[:1], out=floats[1:])
    with raising("OutOfBounds"):
        channel.put(floats, floats, 2)
    channel.finish()

    # A member whose argument is refused does not leave the other waiting.
    if me == 0:
        pytest.raises(TypeError, channel.allreduce, [1.0])
    else:
        channel.allreduce(floats)
    with raising("Mismatch"):
        channel.finish()

    with raising("Mismatch"), device.channel(stream) as capped:
        capped.set_max_blocks(1 + me)
        capped.allreduce(floats)

    impatient = device.channel(stream, timeout=0.01)
    impatient.wait_until(flag, "!=", 0)
    with raising("Timeout"):
        impatient.close()
    impatient.close()
    with raising("InvalidArgument", "closed"):
        impatient.barrier()


def waits_let_python_run():
    for wait in (lambda channels: channels[0].finish(), list.clear):
        flag, channels = device.zeros(1, "int64"), [device.channel(stream)]
        channels[0].wait_until(flag, "==", 1)
        timer = threading.Timer(0.05, elements(flag).fill, [1])
        timer.start()
        wait(channels)
        assert elements(flag)[0] == 1
        timer.join()
    # It would report the timeout of a channel that was dropped.
    world.quiet()


def a_child_is_refused():
    values, own = filled([me + 1], "int32"), device.channel(stream)
    capsule = values.__dlpack__()
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
        child = os.fork()
    if child == 0:
        try:
            for refused in (
                lambda: isomem.cuda.Device(world),
                lambda: device.zeros(1),
                lambda: device.channel(0),
                lambda: np.from_dlpack(values, device="cpu"),
                lambda: own.allreduce(values),
                values.__dlpack__,
                own.finish,
                own.close,
            ):
                with raising("Unsupported", "forked"):
                    refused()
            values = own = capsule = refused = None
            gc.collect()
            os._exit(0)
        except BaseException:
            sys.excepthook(*sys.exc_info())
            os._exit(1)
    assert os.waitpid(child, 0)[1] == 0
    own.allreduce(values)
    own.close()
    assert at(peek(capsule, Legacy).tensor.data, 1, np.int32)[0] == 3


def as_tensor(region, kind=Versioned):
    """This PyTorch has no CUDA, so the capsule is made to say that the memory is the CPU's."""
    capsule = region.__dlpack__(max_version=(1, 0) if kind is Versioned else None)
    peek(capsule, kind).tensor.device_type, peek(capsule, kind).tensor.device_id = 1, 0
    return torch.from_dlpack(capsule)


def tensors():
    for dtype in (torch.bool, torch.int8, torch.float16, torch.bfloat16, torch.complex64):
        tensor = as_tensor(device.zeros((2, 3), dtype), Legacy)
        assert (tensor.dtype, tensor.shape, tensor.any().item()) == (dtype, (2, 3), False)
    # An older one, on which this case may be run too, lacks version 1 and the 8-bit floats.
    if torch.__version__ >= "2.14":
        for dtype in (torch.float8_e4m3fn, torch.float8_e5m2):
            assert as_tensor(device.zeros(1, dtype)).dtype == dtype

    # Only the tensor keeps the region, while later allocations free the others.
    raw = as_tensor(device.zeros(64, torch.uint8), Legacy)
    device.reclaim()
    halves, flag = raw[16:32].view(torch.bfloat16).view(4, 2), raw[56:].view(torch.int64)
    halves.fill_(me + 0.5)
    channel.allreduce(torch.nn.Parameter(halves[1:3]))
    channel.allreduce(halves[4:])
    channel.signal(flag, other)
    channel.wait_until(flag, ">=", 1)
    channel.finish()
    assert halves[:, 0].tolist() == [me + 0.5, 2, 2, me + 0.5]
    assert not raw[:16].any() and not raw[32:56].any()

    pytest.raises(ValueError, channel.allreduce, torch.ones(4)).match("not symmetric")
    pytest.raises(ValueError, channel.allreduce, torch.ones(4, device="meta")).match(
        "not symmetric"
    )
    pytest.raises(ValueError, channel.allreduce, halves.T).match("contiguous")
    pytest.raises(ValueError, channel.broadcast, raw.view(torch.complex64).conj(), 0).match("lazy")
    pytest.raises(TypeError, device.zeros, 1, torch.qint8).match("cannot hold qint8")
    channel.finish()


def other_worlds():
    store = dist.TCPStore(os.environ["MASTER_ADDR"], int(os.environ["MASTER_PORT"]))
    second = isomem.from_store(store, other, 2)
    values = isomem.cuda.Device(second, index).zeros(1, torch.int32)
    assert second.all_gather(me).tolist() == [1, 0]
    with raising("InvalidArgument", "another team"):
        channel.put(values, values, other)

    # A tensor outlasts its world.
    tensor = as_tensor(values, Legacy).fill_(5)
    second.finalize()
    del second, values
    gc.collect()
    assert tensor.item() == 5

    first_only = dist.new_group([0])
    if me == 0:
        isomem.from_process_group(first_only).finalize()
    else:
        pytest.raises(ValueError, isomem.from_process_group, first_only).match("not a member")
    assert "isomem.torch" not in sys.modules


for name in sys.argv[1:]:
    globals()[name]()
    os.write(1, f"{name}: PE {me} of {world.size} is done\n".encode())
if "RANK" in os.environ:
    world.finalize()
    dist.destroy_process_group()

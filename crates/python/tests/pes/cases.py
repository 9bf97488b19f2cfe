"""What each PE runs for `test_package.py`: the function that its argument names."""

import array
import gc
import os
import pickle
import signal
import sys
import threading

import isomem
import numpy as np
import pytest

world = isomem.init().with_timeout(120)
me, size = world.pe, world.size
left, right = (me - 1) % size, (me + 1) % size
total = size * (size + 1) // 2


def joins():
    assert world.allreduce(me + 1) == total


def one_sided():
    grid = world.zeros((4, 3), np.float32)
    isomem.put(grid[1], [me, 1, 2], right)
    isomem.put(grid[2:], me + 0.5, right, wait=False)
    isomem.put(grid[4:], 7, right)
    world.barrier()
    assert grid.tolist() == [[0] * 3, [left, 1, 2], [left + 0.5] * 3, [left + 0.5] * 3]
    assert isomem.get(grid[1], right).tolist() == [me, 1, 2]
    columns = np.zeros((3, 2), np.float32)
    isomem.get(grid[1:3], right, out=columns.T)
    assert columns.T.tolist() == [[me, 1, 2], [me + 0.5] * 3]
    theirs = isomem.peer(grid[1], right)
    assert (theirs is None) == (os.environ.get("ISOMEM_TRANSPORT") == "tcp")
    assert theirs is None or theirs.tolist() == [me, 1, 2]

    long, flag = world.zeros(1 << 20, np.int32), world.zeros(1, np.int64)
    isomem.put(long, np.arange(1 << 20)[::-1] + me, right, signal=flag, value=5)
    assert isomem.wait_until(flag, "!=", 0, timeout=120) == 5
    assert np.array_equal(long, np.arange(1 << 20)[::-1] + left)
    isomem.signal(flag, me, -2, add=True)
    assert flag[0] == 3
    world.barrier()


def atomics():
    for dtype in (np.int8, np.uint16, np.int32, np.uint64, np.float32, np.float64):
        words = world.zeros(4, dtype)
        tickets = world.all_gather(isomem.Atomic(words[:1], 0).fetch_add(1))
        assert sorted(tickets) == list(range(size))
        isomem.Atomic(words[1:2], 0).fetch_max(me + 1)
        assert world.allreduce(int(isomem.Atomic(words[2:3], 0).compare_exchange(0, 9) == 0)) == 1
        assert isomem.get(words, 0).tolist() == [size, size, 9, 0]
        world.barrier()
    word = isomem.Atomic(world.zeros(1, np.uint8), right)
    steps = [word.swap(12), word.fetch_and(6), word.fetch_or(3), word.fetch_xor(1)]
    assert [*steps, word.fetch_min(5), word.load()] == [0, 12, 4, 7, 6, 5]
    world.barrier()


def collectives():
    for dtype in (np.int8, np.uint32, np.float16, np.float64, np.complex64, ">i4"):
        for length in (0, 1, 300_001):
            base = np.arange(2 * length) % 5
            data = (base + me + 1).astype(dtype)
            assert world.allreduce(data[::2]).base is data
            assert np.array_equal(data[::2], size * base[::2] + total)
            assert np.array_equal(data[1::2], base[1::2] + me + 1)
    shared = world.zeros(100_000)
    shared += me + 1
    assert set(world.allreduce(shared, "max")) == {size}
    assert world.allreduce(np.array([True, me == 1, False])).view("u1").tolist() == [1, 1, 0]
    assert world.allreduce(array.array("i", [me + 1]))[0] == total
    assert world.reduce(np.array([me + 1]), 1)[0] == (total if me == 1 else me + 1)
    assert world.broadcast(bytearray([me]), 1) == b"\1"
    assert world.all_gather([me, 7]).tolist() == [[pe, 7] for pe in range(size)]
    assert world.all_gather(np.array(f"pe{me}")).tolist() == [f"pe{pe}" for pe in range(size)]
    rows = 10 * me + np.arange(size)
    assert world.all_to_all(rows).tolist() == [10 * pe + me for pe in range(size)]
    assert world.reduce_scatter(rows) == 10 * (total - size) + size * me
    team = world.split(None if me == 0 else 1, key=-me)
    assert team is None if me == 0 else team.all_gather(me).tolist() == [*range(size - 1, 0, -1)]


def messages():
    world.send(np.array([me, 2.5]), right, tag=3)
    world.send(b"first", right, tag=4)
    assert world.receive(left, 4) == (b"first", left, 4)
    data, pe, tag = world.receive()
    assert (np.frombuffer(data).tolist(), pe, tag) == ([left, 2.5], left, 3)
    world.barrier()
    if me == 0:
        world.send(np.arange(1 << 20), 1)
    elif me == 1:
        assert world.receive(0).data == np.arange(1 << 20).tobytes()


def tensors():
    import torch

    shared = world.zeros(6, np.float32)
    tensor = torch.from_dlpack(shared)
    isomem.put(tensor[2:4], torch.tensor([me, 1]), right)
    world.barrier()
    assert memoryview(shared).tolist() == tensor.tolist() == [0, 0, left, 1, 0, 0]
    weights = torch.full((2, 3), me + 1, dtype=torch.bfloat16, requires_grad=True)
    world.allreduce(weights.T)
    assert weights.tolist() == [[total] * 3] * 2


def a_view_keeps_its_memory():
    view = world.zeros(1 << 18)[5:7]
    view[:] = me + 1
    gc.collect()
    for _ in range(4):
        world.barrier()
        world.zeros(1 << 18)[:] = -1
    assert isomem.get(view, right).tolist() == [right + 1] * 2
    addresses = set()
    for _ in range(50):
        addresses.add(world.zeros(1 << 18).ctypes.data)
        world.barrier()
    assert len(addresses) < 10, "dropped arrays are not reused"


def bad_arguments():
    words = world.zeros((2, 2), np.uint8)
    for error, text, call in [
        (ValueError, "not symmetric", lambda: isomem.put(np.zeros(1), 1, 0)),
        (ValueError, "contiguous", lambda: isomem.get(words[:, 0], 0)),
        (TypeError, "one element", lambda: isomem.put(words[0, 0], 1, 0)),
        (ValueError, "broadcast", lambda: isomem.put(words[0], [1, 2, 3], 0)),
        (OverflowError, "300", lambda: isomem.put(words, 300, 0)),
        (TypeError, "int64", lambda: isomem.signal(words[0, :1], 0)),
        (isomem.Error, "PE 99", lambda: isomem.get(words, 99)),
        (TypeError, "in place", lambda: world.broadcast(b"frozen", 0)),
        (TypeError, "objects", lambda: world.all_gather([{}])),
        (ValueError, "mean", lambda: world.allreduce(1, "mean")),
        (ValueError, "timeout", lambda: world.with_timeout(-1)),
    ]:
        with pytest.raises(error, match=text):
            call()
    with pytest.raises(isomem.Error, match="length") as raised:
        world.allreduce(np.zeros(1 + (me == 1)))
    assert pickle.loads(pickle.dumps(raised.value)).kind == "Mismatch"
    assert not words.any()
    joins()


def waits_let_python_run():
    flag = world.zeros(1, np.int64)
    threading.Timer(0.2, isomem.signal, [flag, right]).start()
    assert isomem.wait_until(flag, "==", 1, timeout=120) == 1
    world.barrier()
    signal.signal(signal.SIGINT, signal.default_int_handler)
    for wait in (lambda: isomem.wait_until(flag, "==", 2, timeout=120), world.receive):
        with pytest.raises(KeyboardInterrupt):
            threading.Timer(0.2, os.kill, [os.getpid(), signal.SIGINT]).start()
            wait()
    joins()


def shrinks():
    numbers = world.zeros(1, int)
    numbers[0] = me
    world.barrier()
    if me == 0:
        os.kill(os.getpid(), signal.SIGKILL)
    with pytest.raises(isomem.Error) as raised:
        world.receive(0)
    assert (raised.value.kind, raised.value.pe) == ("PeerFailed", 0)
    assert not world.agree(True)
    rest = world.shrink()
    assert (world.lost(), rest.all_gather(me).tolist()) == ([0], [*range(1, size)])
    assert isomem.get(numbers, size - 1)[0] == size - 1
    rest.barrier()


def raises():
    if me == 1:
        raise ValueError("a bug of the program")
    world.barrier()


for name in sys.argv[1:]:
    globals()[name]()
    # One write keeps the line whole.
    os.write(1, f"{name}: PE {me} of {size} is done\n".encode())

"""The test driver through ctypes, and DLPack as a consumer in C would read it.

That driver's device addresses are host addresses, so a test can load and store there.
"""

import ctypes as c
import os

import numpy as np

library = c.CDLL(os.path.join(os.environ["TEST_CUDA_DRIVER"], "libcuda.so"))


def call(name, *arguments):
    """Passes each integer as wide as a pointer."""
    wide = (c.c_size_t(it) if isinstance(it, int) else it for it in arguments)
    assert getattr(library, name)(*wide) == 0, name


def ask(name, *arguments):
    answer = c.c_size_t()
    call(name, c.byref(answer), *arguments)
    return answer.value


def new_stream():
    non_blocking = 1
    return ask("cuStreamCreate", non_blocking)


def at(address, count, dtype):
    return np.frombuffer(
        (c.c_char * (count * np.dtype(dtype).itemsize)).from_address(address), dtype
    )


def elements(region, dtype=None):
    return at(region.address, region.size, dtype or region.dtype).reshape(region.shape)


class DLTensor(c.Structure):
    _fields_ = [
        ("data", c.c_void_p),
        ("device_type", c.c_int32),
        ("device_id", c.c_int32),
        ("ndim", c.c_int32),
        ("code", c.c_uint8),
        ("bits", c.c_uint8),
        ("lanes", c.c_uint16),
        ("shape", c.POINTER(c.c_int64)),
        ("strides", c.POINTER(c.c_int64)),
        ("byte_offset", c.c_uint64),
    ]


# A call of this type releases the GIL.
Deleter = c.CFUNCTYPE(None, c.c_void_p)


class Legacy(c.Structure):
    _fields_ = [("tensor", DLTensor), ("manager_ctx", c.c_void_p), ("deleter", Deleter)]


class Versioned(c.Structure):
    _fields_ = [
        ("major", c.c_uint32),
        ("minor", c.c_uint32),
        ("manager_ctx", c.c_void_p),
        ("deleter", Deleter),
        ("flags", c.c_uint64),
        ("tensor", DLTensor),
    ]


# A capsule keeps no copy of its name, so these last.
_USED = {Legacy: b"used_dltensor", Versioned: b"used_dltensor_versioned"}
_pointer = c.PYFUNCTYPE(c.c_void_p, c.py_object, c.c_char_p)(("PyCapsule_GetPointer", c.pythonapi))
_rename = c.PYFUNCTYPE(c.c_int, c.py_object, c.c_char_p)(("PyCapsule_SetName", c.pythonapi))


def peek(capsule, kind):
    return kind.from_address(_pointer(capsule, _USED[kind].removeprefix(b"used_")))


def take(capsule, kind):
    """The caller then owns the tensor, and must `delete` it."""
    managed = peek(capsule, kind)
    _rename(capsule, _USED[kind])
    return managed


def delete(managed):
    managed.deleter(c.addressof(managed))

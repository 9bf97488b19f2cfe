// A libcuda for tests. It runs the kernels on the CPU, and ends the process when a rule of `cuda.h` is broken.
//
// TEST_CUDA_DEVICES, _VERSION, _ARCHITECTURE, _MEMORY_MIB, _MULTICAST, _PEER_ACCESS, _PEER_ATOMICS and _HOST_REGISTER
// describe the machine that it plays, and so do _MULTICAST_SLOTS, _REGISTER_FILES, _MULTIPROCESSORS and _WIDE_STREAM_WRITES.
// With _SHARED_QUEUE, a context's streams have one hardware queue for kernels: each starts when all earlier ones have ended.
#pragma once

#include <shim.h>

#include <atomic>
#include <cuda.h>
#include <future>
#include <mutex>
#include <set>
#include <string>

struct CUctx_st {
    CUdevice device;
    int references = 0;
    // Streams, events, modules and host memory, which have to go before the context does.
    std::atomic<int> objects = 0;
    // A kernel's failure, which every later call returns.
    std::atomic<CUresult> failure = CUDA_SUCCESS;
    CUstream default_stream = nullptr;
    // It is ready once the latest kernel in the shared hardware queue has ended.
    std::shared_future<void> latest_kernel;
};

namespace driver {

long setting(const char *name, long otherwise);

[[noreturn]] void violation(const char *call, const std::string &rule);
#define REQUIRE(condition, rule) ((condition) ? void() : driver::violation(__func__, rule))

// What a call begins with: the failure that is injected there, if any.
CUresult begin(const char *call);
#define MAY_FAIL() \
    if (const CUresult failure = driver::begin(__func__)) return failure

// The same, for a call that needs a context which no kernel has broken.
#define IN_CONTEXT(name)                                                                           \
    MAY_FAIL();                                                                                    \
    const CUcontext name = driver::current(__func__);                                              \
    if (name->failure) return name->failure

CUcontext current(const char *call);
void check_device(const char *call, CUdevice device);
bool can_reach(CUdevice device, CUdevice owner);

// For the calls that a capture by any thread forbids, unless this one has relaxed that.
void check_no_capture(const char *call);

// What calls that are synchronous do first, so that a deadlock with a waiting kernel shows.
void await_kernels(CUcontext context);

// Orders `work` on a stream, or adds it to its capture. It returns false if a kernel has trapped.
CUresult submit(const char *call, CUstream stream, std::function<bool()> work, bool is_kernel = false);

// Whether the device may read and write the range.
bool is_accessible(CUdeviceptr start, size_t len);

// Finds the members of the multicast objects that have been bound since the last time.
void resolve_multicast();

// Takes a launch's parameters, and returns what each of its threads runs. It is null for an unknown name.
using Kernel = std::function<std::function<void()>(void **parameters)>;
Kernel find_kernel(const std::string &name);

// All that has been made and not freed, in any context.
extern std::atomic<int> live_objects;

inline void count(CUcontext context, int change) { context->objects += change, live_objects += change; }

// It is never destroyed, since streams may still run when the process exits.
template <class T> T &lasting() {
    static T *value = new T();
    return *value;
}

} // namespace driver

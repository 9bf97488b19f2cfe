// Devices, contexts, errors, and the tests' own entry points.
#include "driver.h"

#include <cstdio>
#include <utility>

namespace driver {

std::atomic<int> live_objects;

namespace {

constexpr int MOST_DEVICES = 8;

std::atomic<bool> is_started;
std::mutex contexts_lock;
CUctx_st contexts[MOST_DEVICES];
// They have no destructors, since a thread may use the driver from its own.
__thread CUcontext stack[16];
__thread int depth;
__thread long calls_until_failure;
__thread const char *failed_call;

} // namespace

long setting(const char *name, long otherwise) {
    const char *value = getenv((std::string("TEST_CUDA_") + name).c_str());
    return value ? atol(value) : otherwise;
}

void violation(const char *call, const std::string &rule) { shim::die((call + (": " + rule)).c_str()); }

CUresult begin(const char *call) {
    if (!is_started) violation(call, "cuInit comes first");
    if (calls_until_failure == 0 || --calls_until_failure > 0) return CUDA_SUCCESS;
    failed_call = call;
    return CUDA_ERROR_OUT_OF_MEMORY;
}

CUcontext current(const char *call) {
    if (depth == 0) violation(call, "no context is current");
    if (stack[depth - 1]->references == 0) violation(call, "the current context has been released");
    return stack[depth - 1];
}

void check_device(const char *call, CUdevice device) {
    if (device < 0 || device >= setting("DEVICES", 1)) violation(call, "there is no such device");
}

bool can_reach(CUdevice device, CUdevice owner) { return device == owner || setting("PEER_ACCESS", 1); }

} // namespace driver

using namespace driver;

// Has this thread's `nth` call from now run out of memory, or none for 0. Calls that only clean up are not counted.
// Returns the name of the call that failed since the last time, or null.
extern "C" const char *test_cuda_fail(long nth) {
    calls_until_failure = nth;
    return std::exchange(failed_call, nullptr);
}

extern "C" int test_cuda_live_objects() { return live_objects; }

CUresult cuGetErrorString(CUresult error, const char **text) {
    *text = error == CUDA_ERROR_OUT_OF_MEMORY ? "out of memory"
            : error == CUDA_ERROR_NO_DEVICE   ? "no device is there"
                                              : "an error of the test driver";
    return CUDA_SUCCESS;
}

CUresult cuDriverGetVersion(int *version) { return *version = setting("VERSION", CUDA_VERSION), CUDA_SUCCESS; }

CUresult cuInit(unsigned flags) {
    REQUIRE(flags == 0 && setting("DEVICES", 1) <= MOST_DEVICES, "bad flags, or too many devices");
    is_started = setting("DEVICES", 1) > 0;
    return is_started ? begin(__func__) : CUDA_ERROR_NO_DEVICE;
}

CUresult cuDeviceGetCount(int *count) {
    MAY_FAIL();
    return *count = setting("DEVICES", 1), CUDA_SUCCESS;
}

CUresult cuDeviceGet(CUdevice *device, int ordinal) {
    MAY_FAIL();
    check_device(__func__, ordinal);
    return *device = ordinal, CUDA_SUCCESS;
}

CUresult cuDeviceGetName(char *name, int len, CUdevice device) {
    MAY_FAIL();
    check_device(__func__, device);
    return snprintf(name, len, "Test driver on the CPU"), CUDA_SUCCESS;
}

CUresult cuDeviceGetUuid(CUuuid *uuid, CUdevice device) {
    MAY_FAIL();
    check_device(__func__, device);
    return *uuid = {{'t', 'e', 's', 't', char(device)}}, CUDA_SUCCESS;
}

CUresult cuDeviceTotalMem(size_t *bytes, CUdevice device) {
    MAY_FAIL();
    check_device(__func__, device);
    return *bytes = setting("MEMORY_MIB", 4096) << 20, CUDA_SUCCESS;
}

CUresult cuDeviceGetAttribute(int *value, CUdevice_attribute attribute, CUdevice device) {
    MAY_FAIL();
    check_device(__func__, device);
    switch (attribute) {
    case CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR: *value = setting("ARCHITECTURE", 90) / 10; break;
    case CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR: *value = setting("ARCHITECTURE", 90) % 10; break;
    case CU_DEVICE_ATTRIBUTE_MULTICAST_SUPPORTED: *value = setting("MULTICAST", 1); break;
    case CU_DEVICE_ATTRIBUTE_HOST_REGISTER_SUPPORTED: *value = setting("HOST_REGISTER", 1); break;
    case CU_DEVICE_ATTRIBUTE_INTEGRATED:
    case CU_DEVICE_ATTRIBUTE_MEMORY_POOLS_SUPPORTED: *value = 0; break;
    case CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT: *value = setting("MULTIPROCESSORS", 5); break;
    case CU_DEVICE_ATTRIBUTE_CAN_USE_64_BIT_STREAM_MEM_OPS: *value = setting("WIDE_STREAM_WRITES", 1); break;
    case CU_DEVICE_ATTRIBUTE_UNIFIED_ADDRESSING:
    case CU_DEVICE_ATTRIBUTE_CAN_MAP_HOST_MEMORY:
    case CU_DEVICE_ATTRIBUTE_VIRTUAL_ADDRESS_MANAGEMENT_SUPPORTED:
    case CU_DEVICE_ATTRIBUTE_HANDLE_TYPE_POSIX_FILE_DESCRIPTOR_SUPPORTED: *value = 1; break;
    default: violation(__func__, "the test driver lacks attribute " + std::to_string(attribute));
    }
    return CUDA_SUCCESS;
}

CUresult cuDeviceCanAccessPeer(int *can, CUdevice device, CUdevice peer) {
    MAY_FAIL();
    return *can = device != peer && can_reach(device, peer), CUDA_SUCCESS;
}

CUresult cuDeviceGetP2PAttribute(int *value, CUdevice_P2PAttribute attribute, CUdevice from, CUdevice to) {
    MAY_FAIL();
    REQUIRE(from != to, "the devices must differ");
    REQUIRE(attribute == CU_DEVICE_P2P_ATTRIBUTE_NATIVE_ATOMIC_SUPPORTED, "the test driver lacks the attribute");
    return *value = setting("PEER_ATOMICS", 1), CUDA_SUCCESS;
}

CUresult cuDevicePrimaryCtxRetain(CUcontext *context, CUdevice device) {
    check_device(__func__, device);
    const std::lock_guard held(contexts_lock);
    *context = &contexts[device];
    if ((*context)->references++ == 0) (*context)->device = device, (*context)->failure = CUDA_SUCCESS;
    return CUDA_SUCCESS;
}

CUresult cuDevicePrimaryCtxRelease(CUdevice device) {
    const std::lock_guard held(contexts_lock);
    CUctx_st &context = contexts[device];
    REQUIRE(context.references-- > 0, "the context is not retained");
    REQUIRE(context.references > 0 || context.objects == 0, "objects of the context have leaked");
    return CUDA_SUCCESS;
}

CUresult cuCtxGetCurrent(CUcontext *context) { return *context = depth ? stack[depth - 1] : nullptr, CUDA_SUCCESS; }

CUresult cuCtxSetCurrent(CUcontext context) {
    depth -= depth > 0;
    return context ? cuCtxPushCurrent(context) : CUDA_SUCCESS;
}

CUresult cuCtxPushCurrent(CUcontext context) {
    REQUIRE(context && depth < int(std::size(stack)), "no context, or one that was never popped");
    return stack[depth++] = context, CUDA_SUCCESS;
}

CUresult cuCtxPopCurrent(CUcontext *context) {
    REQUIRE(depth > 0, "no context is current");
    return *context = stack[--depth], CUDA_SUCCESS;
}

CUresult cuCtxSynchronize() {
    IN_CONTEXT(context);
    check_no_capture(__func__);
    await_kernels(context);
    return context->failure;
}

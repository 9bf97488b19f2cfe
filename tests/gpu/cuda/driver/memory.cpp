// Virtual memory, multicast objects and host memory. An allocation is a memfd, and a device address a mapping of it.
#include "driver.h"

#include <fcntl.h>
#include <map>
#include <memory>
#include <shared_mutex>
#include <sys/mman.h>
#include <unistd.h>

using namespace driver;

namespace {

// Neither is the 64 KiB that isomem rounds to by itself, and they differ.
constexpr size_t GRANULARITY = 256 << 10, MULTICAST_GRANULARITY = 512 << 10;
constexpr size_t HEADER_LEN = 64 << 10;
constexpr auto DESCRIPTOR = CU_MEM_HANDLE_TYPE_POSIX_FILE_DESCRIPTOR;

// The start of the file, which tells importers what it is.
struct Header {
    size_t len;
    CUdevice device;
    bool is_shareable;
    // 0 unless it is a multicast object.
    unsigned members;
    std::atomic<unsigned> added_devices;
    // By device, the process and the descriptor of the memory that is bound.
    std::atomic<uint64_t> bound[8];

    bool is_complete() const { return unsigned(__builtin_popcount(added_devices)) == members; }
    // An object takes one of the switch's slots while its first device is bound.
    bool takes_slot(CUdevice bound) const { return bound == __builtin_ctz(added_devices); }
};

struct Allocation {
    int fd;
    Header *header;
    // What it takes of the device's memory.
    size_t charge = 0;
    // For a multicast object, this process's memory that is bound to it.
    std::shared_ptr<Allocation> bound;
    size_t bound_len = 0;

    explicit Allocation(int fd)
        : fd(fd), header(static_cast<Header *>(mmap(nullptr, HEADER_LEN, PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0))) {
        REQUIRE(header != MAP_FAILED, "the descriptor is not one that the driver exported");
    }
    ~Allocation();
};

struct Range {
    size_t len;
    std::shared_ptr<Allocation> mapped = {};
    bool is_accessible = false;
    // A multicast range stays inaccessible to plain loads and stores.
    shim::Spread spread = {};
};

struct Pinned {
    size_t len;
    CUdeviceptr address;
    bool is_registered;
    CUcontext context;
};

struct State {
    std::shared_mutex lock;
    std::map<CUmemGenericAllocationHandle, std::shared_ptr<Allocation>> handles;
    CUmemGenericAllocationHandle last_handle = 0;
    std::map<CUdeviceptr, Range> ranges;
    std::map<void *, Pinned> pinned;
    std::atomic<size_t> used;
    // The switch's slots that this process has taken.
    long multicast_slots = 0;
};

State &state = lasting<State>();
#define LOCKED() const std::lock_guard held(state.lock)

Allocation::~Allocation() {
    REQUIRE(!bound, "a multicast object is released while memory is bound to it");
    state.used -= charge;
    munmap(header, HEADER_LEN);
    close(fd);
}

std::shared_ptr<Allocation> &enter(CUmemGenericAllocationHandle *handle, int fd) {
    ++live_objects;
    return state.handles[*handle = ++state.last_handle] = std::make_shared<Allocation>(fd);
}

// It gives -1 if the process has no descriptor left.
int new_file(size_t len) {
    const int fd = memfd_create("test-cuda", MFD_CLOEXEC);
    REQUIRE(fd < 0 || ftruncate(fd, HEADER_LEN + len) == 0, "the test driver cannot make a file");
    return fd;
}

const std::shared_ptr<Allocation> &find(const char *call, CUmemGenericAllocationHandle handle) {
    if (!state.handles.contains(handle)) violation(call, "the handle is not valid");
    return state.handles[handle];
}

Range &whole_range(const char *call, CUdeviceptr start, size_t len) {
    if (!state.ranges.contains(start) || state.ranges[start].len != len) violation(call, "not a whole reservation");
    return state.ranges[start];
}

void *map(CUdeviceptr at, size_t len, int access, int fd) {
    const int flags = (fd < 0 ? MAP_PRIVATE | MAP_ANONYMOUS : MAP_SHARED) | (at ? MAP_FIXED : 0);
    void *start = mmap(reinterpret_cast<void *>(at), len, access, flags, fd, fd < 0 ? 0 : HEADER_LEN);
    REQUIRE(start != MAP_FAILED, "the test driver cannot map memory");
    return start;
}

void check_properties(const char *call, const CUmemAllocationProp *properties) {
    if (properties->type != CU_MEM_ALLOCATION_TYPE_PINNED || properties->location.type != CU_MEM_LOCATION_TYPE_DEVICE)
        violation(call, "bad properties");
    check_device(call, properties->location.id);
}

CUresult unpin(const char *call, void *start, bool is_registered) {
    check_no_capture(call);
    await_kernels(current(call));
    LOCKED();
    const auto node = state.pinned.extract(start);
    if (!node || node.mapped().is_registered != is_registered) violation(call, "that is not such memory");
    count(node.mapped().context, -1);
    if (is_registered) munmap(reinterpret_cast<void *>(node.mapped().address), node.mapped().len);
    else free(start);
    return CUDA_SUCCESS;
}

} // namespace

bool driver::is_accessible(CUdeviceptr start, size_t len) {
    LOCKED();
    const auto holds = [&](CUdeviceptr from, size_t room) { return from <= start && start + len <= from + room; };
    for (const auto &[from, range] : state.ranges)
        if (holds(from, range.len)) return range.is_accessible && !range.mapped->header->members;
    for (const auto &[_, pinned] : state.pinned)
        if (holds(pinned.address, pinned.len)) return true;
    return false;
}

void driver::resolve_multicast() {
    LOCKED();
    for (auto &[_, range] : state.ranges) {
        if (!range.is_accessible || range.spread.count == range.mapped->header->members) continue;
        std::vector<int> files;
        for (const uint64_t place : range.mapped->header->bound) {
            const auto path = "/proc/" + std::to_string(place >> 32) + "/fd/" + std::to_string(uint32_t(place));
            if (const int fd = place ? open(path.c_str(), O_RDWR | O_CLOEXEC) : -1; fd >= 0) files.push_back(fd);
        }
        for (const int fd : files) {
            if (files.size() == range.mapped->header->members)
                range.spread.places[range.spread.count++] =
                    static_cast<unsigned char *>(map(0, range.len, PROT_READ | PROT_WRITE, fd));
            close(fd);
        }
    }
}

shim::Spread shim::spread(uint64_t address) {
    const std::shared_lock held(state.lock);
    auto found = state.ranges.upper_bound(address);
    REQUIRE(found != state.ranges.begin(), "multimem needs a multicast address");
    const auto &[start, range] = *--found;
    REQUIRE(address < start + range.len && range.spread.count > 0, "multimem needs a bound multicast address");
    Spread spread = range.spread;
    for (unsigned n = 0; n < spread.count; ++n) spread.places[n] += address - start;
    return spread;
}

CUresult cuMemGetAllocationGranularity(size_t *granularity, const CUmemAllocationProp *properties,
                                       CUmemAllocationGranularity_flags) {
    MAY_FAIL();
    check_properties(__func__, properties);
    return *granularity = GRANULARITY, CUDA_SUCCESS;
}

CUresult cuMemCreate(CUmemGenericAllocationHandle *handle, size_t len, const CUmemAllocationProp *properties,
                     unsigned long long flags) {
    MAY_FAIL();
    check_no_capture(__func__);
    check_properties(__func__, properties);
    REQUIRE(len > 0 && len % GRANULARITY == 0 && flags == 0, "the size is not a multiple of the granularity");
    LOCKED();
    if (state.used + len > size_t(setting("MEMORY_MIB", 4096)) << 20) return CUDA_ERROR_OUT_OF_MEMORY;
    const int fd = new_file(len);
    if (fd < 0) return CUDA_ERROR_OUT_OF_MEMORY;
    Allocation &allocation = *enter(handle, fd);
    state.used += allocation.charge = len;
    allocation.header->len = len;
    allocation.header->device = properties->location.id;
    allocation.header->is_shareable = properties->requestedHandleTypes == DESCRIPTOR;
    // New memory is not promised to be zero.
    munmap(memset(map(0, len, PROT_WRITE, allocation.fd), 0xcd, len), len);
    return CUDA_SUCCESS;
}

CUresult cuMemRelease(CUmemGenericAllocationHandle handle) {
    LOCKED();
    find(__func__, handle);
    return state.handles.erase(handle), --live_objects, CUDA_SUCCESS;
}

CUresult cuMemExportToShareableHandle(void *fd, CUmemGenericAllocationHandle handle, CUmemAllocationHandleType type,
                                      unsigned long long flags) {
    MAY_FAIL();
    LOCKED();
    const Allocation &allocation = *find(__func__, handle);
    REQUIRE(type == DESCRIPTOR && flags == 0 && allocation.header->is_shareable, "that type was not requested");
    return *static_cast<int *>(fd) = fcntl(allocation.fd, F_DUPFD_CLOEXEC, 0), CUDA_SUCCESS;
}

CUresult cuMemImportFromShareableHandle(CUmemGenericAllocationHandle *handle, void *fd, CUmemAllocationHandleType type) {
    MAY_FAIL();
    REQUIRE(type == DESCRIPTOR, "only descriptors are exported");
    LOCKED();
    return enter(handle, fcntl(intptr_t(fd), F_DUPFD_CLOEXEC, 0)), CUDA_SUCCESS;
}

CUresult cuMemAddressReserve(CUdeviceptr *start, size_t len, size_t alignment, CUdeviceptr, unsigned long long flags) {
    MAY_FAIL();
    REQUIRE(len > 0 && len % getpagesize() == 0 && !(alignment & (alignment - 1)) && flags == 0, "bad arguments");
    alignment = std::max(alignment, GRANULARITY);
    const auto wide = CUdeviceptr(map(0, len + alignment, PROT_NONE, -1));
    *start = (wide + alignment - 1) / alignment * alignment;
    munmap(reinterpret_cast<void *>(wide), *start - wide);
    munmap(reinterpret_cast<void *>(*start + len), wide + alignment - *start);
    LOCKED();
    return state.ranges[*start] = {len}, ++live_objects, CUDA_SUCCESS;
}

CUresult cuMemAddressFree(CUdeviceptr start, size_t len) {
    LOCKED();
    REQUIRE(!whole_range(__func__, start, len).mapped, "the range is still mapped");
    munmap(reinterpret_cast<void *>(start), len);
    return state.ranges.erase(start), --live_objects, CUDA_SUCCESS;
}

CUresult cuMemMap(CUdeviceptr start, size_t len, size_t offset, CUmemGenericAllocationHandle handle,
                  unsigned long long flags) {
    MAY_FAIL();
    LOCKED();
    Range &range = whole_range(__func__, start, len);
    const Header &header = *find(__func__, handle)->header;
    REQUIRE(!range.mapped && offset == 0 && flags == 0 && len <= header.len, "mapped already, or out of bounds");
    REQUIRE((start | len) % (header.members ? MULTICAST_GRANULARITY : GRANULARITY) == 0, "not at the granularity");
    REQUIRE(header.is_complete(), "it would block until every device has been added");
    range.mapped = find(__func__, handle);
    if (!header.members) map(start, len, PROT_NONE, range.mapped->fd);
    return CUDA_SUCCESS;
}

CUresult cuMemSetAccess(CUdeviceptr start, size_t len, const CUmemAccessDesc *access, size_t count) {
    IN_CONTEXT(context);
    LOCKED();
    Range &range = whole_range(__func__, start, len);
    REQUIRE(range.mapped, "the range is not mapped");
    REQUIRE(count == 1 && access->location.type == CU_MEM_LOCATION_TYPE_DEVICE &&
                access->location.id == context->device && access->flags == CU_MEM_ACCESS_FLAGS_PROT_READWRITE,
            "the context's own device needs to read and write");
    const Header &header = *range.mapped->header;
    REQUIRE(header.members || can_reach(context->device, header.device), "there is no peer access");
    range.is_accessible = true;
    if (!header.members) mprotect(reinterpret_cast<void *>(start), len, PROT_READ | PROT_WRITE);
    return CUDA_SUCCESS;
}

// It need not wait for queued work, so it does not. Work that then touches the range ends the process with SIGSEGV.
CUresult cuMemUnmap(CUdeviceptr start, size_t len) {
    current(__func__);
    LOCKED();
    Range &range = whole_range(__func__, start, len);
    REQUIRE(range.mapped, "the range is not mapped");
    for (unsigned n = 0; n < range.spread.count; ++n) munmap(range.spread.places[n], len);
    map(start, len, PROT_NONE, -1);
    return range = {len}, CUDA_SUCCESS;
}

CUresult cuMulticastGetGranularity(size_t *granularity, const CUmulticastObjectProp *, CUmulticastGranularity_flags) {
    MAY_FAIL();
    return *granularity = MULTICAST_GRANULARITY, setting("MULTICAST", 1) ? CUDA_SUCCESS : CUDA_ERROR_NOT_SUPPORTED;
}

CUresult cuMulticastCreate(CUmemGenericAllocationHandle *handle, const CUmulticastObjectProp *properties) {
    MAY_FAIL();
    REQUIRE(setting("MULTICAST", 1), "the devices have no multicast");
    REQUIRE(properties->numDevices >= 2 && properties->flags == 0, "an object takes two or more devices");
    if (properties->size % MULTICAST_GRANULARITY != 0) return CUDA_ERROR_INVALID_VALUE;
    LOCKED();
    const int fd = new_file(0);
    if (fd < 0) return CUDA_ERROR_OUT_OF_MEMORY;
    Header &header = *enter(handle, fd)->header;
    header.len = properties->size;
    header.members = properties->numDevices;
    header.is_shareable = properties->handleTypes == DESCRIPTOR;
    return CUDA_SUCCESS;
}

CUresult cuMulticastAddDevice(CUmemGenericAllocationHandle handle, CUdevice device) {
    MAY_FAIL();
    check_device(__func__, device);
    LOCKED();
    Header &header = *find(__func__, handle)->header;
    REQUIRE(!header.is_complete(), "that is no multicast object, or it is full");
    REQUIRE(!(header.added_devices.fetch_or(1 << device) & 1 << device), "the device has been added already");
    return CUDA_SUCCESS;
}

CUresult cuMulticastBindMem(CUmemGenericAllocationHandle handle, size_t offset, CUmemGenericAllocationHandle memory,
                            size_t memory_offset, size_t len, unsigned long long flags) {
    MAY_FAIL();
    LOCKED();
    Allocation &object = *find(__func__, handle);
    const Header &part = *find(__func__, memory)->header;
    REQUIRE(object.header->members && object.header->is_complete(), "it would block until every device has been added");
    REQUIRE(object.header->added_devices >> part.device & 1, "the memory's device is not in the team");
    REQUIRE(part.is_shareable && !part.members && !object.bound, "the memory is not shareable, or the place is taken");
    REQUIRE(offset == 0 && memory_offset == 0 && flags == 0 && len % MULTICAST_GRANULARITY == 0 &&
                len <= std::min(part.len, object.header->len),
            "not at the granularity, or out of bounds");
    if (object.header->takes_slot(part.device)) {
        if (state.multicast_slots == setting("MULTICAST_SLOTS", 128)) return CUDA_ERROR_OUT_OF_MEMORY;
        ++state.multicast_slots;
    }
    object.bound = find(__func__, memory);
    object.bound_len = len;
    object.header->bound[part.device] = uint64_t(getpid()) << 32 | object.bound->fd;
    return CUDA_SUCCESS;
}

CUresult cuMulticastUnbind(CUmemGenericAllocationHandle handle, CUdevice device, size_t offset, size_t len) {
    LOCKED();
    Allocation &object = *find(__func__, handle);
    REQUIRE(object.bound && object.bound->header->device == device && offset == 0 && len == object.bound_len,
            "that is not what was bound");
    state.multicast_slots -= object.header->takes_slot(device);
    object.header->bound[device] = 0;
    return object.bound = nullptr, CUDA_SUCCESS;
}

CUresult cuMemHostAlloc(void **start, size_t len, unsigned flags) {
    IN_CONTEXT(context);
    check_no_capture(__func__);
    REQUIRE(len > 0 && flags & CU_MEMHOSTALLOC_DEVICEMAP, "the memory is empty, or not mapped for the device");
    *start = memset(malloc(len), 0xcd, len);
    LOCKED();
    return state.pinned[*start] = {len, CUdeviceptr(*start), false, context}, count(context, 1), CUDA_SUCCESS;
}

CUresult cuMemHostRegister(void *start, size_t len, unsigned flags) {
    IN_CONTEXT(context);
    REQUIRE(setting("HOST_REGISTER", 1) && flags & CU_MEMHOSTREGISTER_DEVICEMAP, "the device cannot map it");
    // Like amdgpu, a driver may import host memory and yet refuse a mapping of a file.
    if (!setting("REGISTER_FILES", 1)) return CUDA_ERROR_INVALID_VALUE;
    // The device's address for it differs from the host's, as it may.
    void *alias = mremap(start, 0, len, MREMAP_MAYMOVE);
    LOCKED();
    REQUIRE(alias != MAP_FAILED && !state.pinned.contains(start), "not shared pages, or registered already");
    // It is a device address, so a forked child cannot reach it.
    madvise(alias, len, MADV_DONTFORK);
    return state.pinned[start] = {len, CUdeviceptr(alias), true, context}, count(context, 1), CUDA_SUCCESS;
}

CUresult cuMemHostGetDevicePointer(CUdeviceptr *address, void *start, unsigned flags) {
    IN_CONTEXT(context);
    LOCKED();
    REQUIRE(state.pinned.contains(start) && state.pinned[start].context == context && flags == 0, "it is not pinned");
    return *address = state.pinned[start].address, CUDA_SUCCESS;
}

CUresult cuMemFreeHost(void *start) { return unpin(__func__, start, false); }
CUresult cuMemHostUnregister(void *start) { return unpin(__func__, start, true); }

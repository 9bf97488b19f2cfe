// Modules and launches. An image is only checked: what runs is the kernel of the same name that g++ has compiled.
#include "driver.h"

#include <list>
#include <utility>

using namespace driver;

struct CUfunc_st {
    CUcontext context;
    Kernel kernel;
    int most_threads;
    std::atomic<bool> has_been_launched = false;
};

struct CUmod_st {
    CUcontext context;
    // Empty for a cubin.
    std::string ptx;
    std::list<CUfunc_st> functions = {};
};

namespace {

// The built-in kernels take the size that they are told. This one is quick, and has a warp that is not full.
constexpr int BUILTIN_THREADS = 40;
constexpr unsigned RESIDENT_BLOCKS = 32;

// This thread's launches since a test last asked, and the blocks of the latest.
__thread unsigned launches, latest_blocks;
// The launches of all threads.
std::atomic<unsigned> all_launches;

CUresult launch(const char *call, CUfunction function, shim::Dim grid, shim::Dim block, unsigned shared,
                CUstream stream, void **parameters) {
    if (function->context != current(call)) violation(call, "the function belongs to another context");
    if (grid.count() == 0 || block.count() == 0 || int(block.count()) > function->most_threads || shared != 0)
        violation(call, "the grid is empty, or the block too large");
    // Loading is lazy, and may be finished only by the first launch.
    if (!function->has_been_launched.exchange(true)) await_kernels(function->context);
    resolve_multicast();
    ++all_launches, ++launches, latest_blocks = grid.count();
    return submit(call, stream, [=, body = function->kernel(parameters)] { return shim::launch(grid, block, body); }, true);
}

} // namespace

extern "C" unsigned test_cuda_all_launches() { return all_launches; }
extern "C" unsigned test_cuda_launches(unsigned *blocks) { return *blocks = latest_blocks, std::exchange(launches, 0); }

CUresult cuModuleLoadData(CUmodule *module, const void *image) {
    IN_CONTEXT(context);
    await_kernels(context);
    const char *text = static_cast<const char *>(image);
    if (strncmp(text, "\177ELF", 4) == 0) text = "";
    else if (const char *target = strstr(text, "\n.target sm_"); !target) return CUDA_ERROR_INVALID_IMAGE;
    else REQUIRE(atoi(strchr(target, '_') + 1) <= setting("ARCHITECTURE", 90), "the PTX is for a later device");
    return *module = new CUmod_st{context, text}, count(context, 1), CUDA_SUCCESS;
}

CUresult cuModuleUnload(CUmodule module) {
    REQUIRE(module->context == current(__func__), "the module belongs to another context");
    await_kernels(module->context);
    return count(module->context, -1), delete module, CUDA_SUCCESS;
}

CUresult cuModuleGetFunction(CUfunction *function, CUmodule module, const char *text) {
    MAY_FAIL();
    // Loading is lazy, and begins here.
    await_kernels(module->context);
    const std::string name = text;
    if (!module->ptx.empty() && module->ptx.find(".entry " + name + "(") == name.npos) return CUDA_ERROR_NOT_FOUND;
    const Kernel kernel = find_kernel(name);
    REQUIRE(kernel, "the test driver was built without " + name);
    const int most_threads = name.starts_with("isomem_") ? BUILTIN_THREADS : 1024;
    return *function = &module->functions.emplace_back(module->context, kernel, most_threads), CUDA_SUCCESS;
}

CUresult cuFuncGetAttribute(int *value, CUfunction_attribute attribute, CUfunction function) {
    MAY_FAIL();
    REQUIRE(attribute == CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK, "the test driver lacks the attribute");
    return *value = function->most_threads, CUDA_SUCCESS;
}

CUresult cuLaunchKernel(CUfunction function, unsigned gx, unsigned gy, unsigned gz, unsigned bx, unsigned by,
                        unsigned bz, unsigned shared, CUstream stream, void **parameters, void **extra) {
    REQUIRE(!extra, "the parameters are given twice");
    return launch(__func__, function, {gx, gy, gz}, {bx, by, bz}, shared, stream, parameters);
}

CUresult cuLaunchCooperativeKernel(CUfunction function, unsigned gx, unsigned gy, unsigned gz, unsigned bx, unsigned by,
                                   unsigned bz, unsigned shared, CUstream stream, void **parameters) {
    if (gx * gy * gz > RESIDENT_BLOCKS) return CUDA_ERROR_COOPERATIVE_LAUNCH_TOO_LARGE;
    return launch(__func__, function, {gx, gy, gz}, {bx, by, bz}, shared, stream, parameters);
}

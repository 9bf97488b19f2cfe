// Lets g++ compile CUDA source and run it on the CPU. A block is a thread of the system, and each of its CUDA threads
// a fiber, which ThreadSanitizer takes for a thread. It shows nothing of inline PTX, caches or timing.
#pragma once

#include <cstdint>
#include <cstring>
#include <functional>
#include <vector>

namespace shim {

struct Dim {
    unsigned x = 1, y = 1, z = 1;
    unsigned count() const { return x * y * z; }
};

// Runs `kernel` as every thread, with all blocks at once. Returns false if one trapped.
bool launch(Dim grid, Dim block, const std::function<void()> &kernel);

// Returns how many of the block's threads passed true, and how many took part.
std::pair<unsigned, unsigned> sync_block(bool vote);
void sync_warp(unsigned mask);
uint64_t shuffle(unsigned mask, uint64_t value, unsigned lane);
void pause(unsigned nanoseconds);
[[noreturn]] void trap();
[[noreturn]] void die(const char *why);

// The places that a multicast address stands for. The program that has the shim supplies it.
struct Spread {
    unsigned char *places[8];
    unsigned count;
};
Spread spread(uint64_t address);

// While this is set, a kernel's clock stands still, so what it does cannot depend on how busy the machine is.
inline bool is_clock_frozen = false;

// Where a call was made.
struct Site {
    const char *function, *file;
    Site(const char *function = __builtin_FUNCTION(), const char *file = __builtin_FILE())
        : function(function), file(file) {}
};

// Whether `what` is to be left out at `site`, to show that ThreadSanitizer then complains.
#ifdef __SANITIZE_THREAD__
bool is_planted(const char *what, Site site);
#else
inline bool is_planted(const char *, Site) { return false; }
#endif

} // namespace shim

extern __thread shim::Dim threadIdx, blockIdx, blockDim, gridDim;

#define __device__
#define __global__
#define __launch_bounds__(...)
#define __shared__ static __thread

inline void __syncthreads(shim::Site site = {}) {
    if (!shim::is_planted("barrier", site)) shim::sync_block(true);
}
inline int __syncthreads_and(bool vote) {
    const auto [ayes, voters] = shim::sync_block(vote);
    return ayes == voters;
}
inline int __syncthreads_or(bool vote) { return shim::sync_block(vote).first != 0; }
inline void __syncwarp(unsigned mask = ~0u) { shim::sync_warp(mask); }
template <class T> T __shfl_sync(unsigned mask, T value, unsigned lane) {
    return T(shim::shuffle(mask, value, lane));
}
// Every thread of the CPU reaches all memory.
inline bool __isGlobal(const void *) { return true; }
inline int __ffs(int bits) { return __builtin_ffs(bits); }
inline void __trap() { shim::trap(); }

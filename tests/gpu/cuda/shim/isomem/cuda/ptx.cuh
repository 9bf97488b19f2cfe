// Stands in for the header of the same name, which is all inline PTX.
#pragma once

#include <shim.h>

#include <chrono>
#include <isomem/cuda/layout.h>
#include <type_traits>

#define ISOMEM_DEVICE inline
#define ISOMEM_CALLED inline __attribute__((noinline))
#define ISOMEM_HAS_MULTIMEM 1

namespace isomem::ptx {

using shim::Site;

template <class T> T *aligned(T *at, size_t size = sizeof(T)) {
    if (u64(at) % size != 0) shim::die("a misaligned access");
    return at;
}

template <class T> using Value = std::type_identity_t<T>;

template <class T> T load(const T *at) { return __atomic_load_n(aligned(at), __ATOMIC_RELAXED); }
template <class T> void store(T *at, Value<T> value) { __atomic_store_n(aligned(at), value, __ATOMIC_RELAXED); }

template <class T> T load_acquire(const T *at, Site site = {}) {
    return shim::is_planted("acquire", site) ? load(at) : __atomic_load_n(aligned(at), __ATOMIC_ACQUIRE);
}

template <class T> void store_release(T *at, Value<T> value, Site site = {}) {
    shim::is_planted("release", site) ? store(at, value) : __atomic_store_n(aligned(at), value, __ATOMIC_RELEASE);
}

template <int ORDER, class T, class Change> T change(T *at, Change make) {
    T old, changed;
    __atomic_load(aligned(at), &old, __ATOMIC_RELAXED);
    do changed = make(old);
    while (!__atomic_compare_exchange(at, &old, &changed, true, ORDER, __ATOMIC_RELAXED));
    return old;
}

#define SHIM_ATOM(name, order, what, result)                                                       \
    template <class T> T name(T *at, Value<T> operand, Site site = {}) {                           \
        const auto make = [&]([[maybe_unused]] T old) { return result; };                          \
        return shim::is_planted(what, site) ? change<__ATOMIC_RELAXED>(at, make) : change<order>(at, make); \
    }

SHIM_ATOM(swap, __ATOMIC_RELAXED, "", operand)
SHIM_ATOM(swap_acquire, __ATOMIC_ACQUIRE, "acquire", operand)
SHIM_ATOM(fetch_add, __ATOMIC_RELAXED, "", old + operand)
SHIM_ATOM(fetch_add_release, __ATOMIC_RELEASE, "release", old + operand)
SHIM_ATOM(fetch_add_acq_rel, __ATOMIC_ACQ_REL, "release", old + operand)
SHIM_ATOM(fetch_and, __ATOMIC_RELAXED, "", old & operand)
SHIM_ATOM(fetch_or, __ATOMIC_RELAXED, "", old | operand)
SHIM_ATOM(fetch_xor, __ATOMIC_RELAXED, "", old ^ operand)
SHIM_ATOM(fetch_min, __ATOMIC_RELAXED, "", std::min(old, operand))
SHIM_ATOM(fetch_max, __ATOMIC_RELAXED, "", std::max(old, operand))
SHIM_ATOM(fetch_max_release, __ATOMIC_RELEASE, "release", std::max(old, operand))

template <class T> T compare_exchange(T *at, Value<T> expected, Value<T> value) {
    __atomic_compare_exchange_n(aligned(at), &expected, value, false, __ATOMIC_RELAXED, __ATOMIC_RELAXED);
    return expected;
}

// ThreadSanitizer does not model fences, so what it passes does not rely on them.
inline void full_fence() {
#ifndef __SANITIZE_THREAD__
    __atomic_thread_fence(__ATOMIC_SEQ_CST);
#endif
}
inline void fence() { full_fence(); }
inline void alias_fence() {}

inline i64 nanoseconds() {
    return shim::is_clock_frozen ? 0 : std::chrono::steady_clock::now().time_since_epoch().count();
}
inline void pause(u32 time) { shim::pause(time); }

inline float from_f16(u16 bits) { return __builtin_bit_cast(_Float16, bits); }
inline u16 to_f16(float value) { return __builtin_bit_cast(u16, _Float16(value)); }
inline float from_bf16(u16 bits) { return __builtin_bit_cast(float, u32(bits) << 16); }

inline u16 to_bf16(float value) {
    const u32 bits = __builtin_bit_cast(u32, value);
    return value != value ? 0x7fff : (bits + 0x7fff + (bits >> 16 & 1)) >> 16;
}

template <u32 TYPE, int WORDS> void multimem_sum(u64 at, u32 *sum) {
    using Lane = std::conditional_t<TYPE == ISOMEM_TYPE_F32, float, u16>;
    const shim::Spread spread = shim::spread(at);
    for (size_t lane = 0; lane < 4 * WORDS / sizeof(Lane); ++lane) {
        float total = -0.0f;
        for (unsigned n = 0; n < spread.count; ++n) {
            const Lane value = reinterpret_cast<const Lane *>(aligned(spread.places[n], 4 * WORDS))[lane];
            total += TYPE == ISOMEM_TYPE_F32 ? value : TYPE == ISOMEM_TYPE_F16 ? from_f16(value) : from_bf16(value);
        }
        reinterpret_cast<Lane *>(sum)[lane] =
            TYPE == ISOMEM_TYPE_F32 ? total : TYPE == ISOMEM_TYPE_F16 ? to_f16(total) : to_bf16(total);
    }
}

template <int WORDS> void multimem_store(u64 at, const u32 *words) {
    const shim::Spread spread = shim::spread(at);
    for (unsigned n = 0; n < spread.count; ++n)
        for (int word = 0; word < WORDS; ++word)
            reinterpret_cast<u32 *>(aligned(spread.places[n], 4 * WORDS))[word] = words[word];
}

} // namespace isomem::ptx

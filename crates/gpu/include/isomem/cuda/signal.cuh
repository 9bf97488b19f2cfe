// Signals on 64-bit words, and waits for them.
#pragma once

#include <isomem/cuda/atomic.cuh>
#include <isomem/cuda/transfer.cuh>

namespace isomem {

enum class Signal : u32 { Set = ISOMEM_OP_STORE, Add = ISOMEM_OP_ADD };

enum class Compare : u32 {
    Eq = ISOMEM_CMP_EQ,
    Ne = ISOMEM_CMP_NE,
    Gt = ISOMEM_CMP_GT,
    Ge = ISOMEM_CMP_GE,
    Lt = ISOMEM_CMP_LT,
    Le = ISOMEM_CMP_LE,
};

namespace detail {

template <class T> ISOMEM_DEVICE bool holds(const T *at, Compare compare, T value) {
    static_assert(sizeof(T) >= 4 && !IS_FLOAT<T>, "a wait is on an integer of 32 or 64 bits");
    const T word = T(ptx::load_acquire(reinterpret_cast<const Bits<T> *>(at)));
    if (word == value) return compare == Compare::Eq || compare == Compare::Ge || compare == Compare::Le;
    return compare == Compare::Ne || (word > value ? compare == Compare::Gt || compare == Compare::Ge
                                                   : compare == Compare::Lt || compare == Compare::Le);
}

} // namespace detail

// Changes `word`. Who sees that sees what this thread wrote to that PE before, and what the threads that it has
// synced with did. After `store_all`, call `fence` first.
template <class T> ISOMEM_DEVICE bool signal(Channel channel, At<T> word, Signal how, u64 value) {
    using namespace detail;
    static_assert(TYPE_CODE<T> == ISOMEM_TYPE_U64, "a signal is an unsigned word of 64 bits");
    Place place;
    if (!locate(channel, word, 1, place)) return false;
    if (!is_direct(channel, place, Op(how), sizeof(u64)))
        return fence_ring(channel) &&
               update_by_proxy(channel, place, ISOMEM_TYPE_U64, Op(how), value, 0, false).is_ok;
    u64 *at = reinterpret_cast<u64 *>(place.address);
    if (how == Signal::Set) ptx::store_release(at, value);
    else ptx::fetch_add_release(at, value);
    return true;
}

// A put, and then a signal by the group's first thread. Both go to the same PE.
template <class Group, class T, class Word>
ISOMEM_DEVICE bool put_signal(Channel channel, Group group, At<T> target, const T *source, u64 count,
                              At<Word> word, Signal how, u64 value) {
    detail::Place place;
    if (!detail::locate(channel, word, 1, place)) return false;
    if (word.pe != target.pe) return detail::fail(channel, ISOMEM_BAD_ARGUMENT);
    if (!put(channel, group, target, source, count)) return false;
    return group.from_first(group.rank() == 0 && signal(channel, word, how, value));
}

// Whether this PE's `words[index]` compares so with `value` now. If so, the group sees what came before the signal.
template <class Group, class T>
ISOMEM_DEVICE bool test(Channel channel, Group group, Region<T> words, u64 index, Compare compare,
                        detail::Same<T> value) {
    detail::Place place;
    if (!detail::locate(channel, words.at(words.pe(), index), 1, place)) return false;
    return group.from_first(group.rank() == 0 && detail::holds(words.mine() + index, compare, value));
}

// Waits until one of this PE's `count` words from `first` on compares so with `value`. The group then sees what came
// before that signal. It returns the word's index in `words`, or -1 if it fails.
template <class Group, class T>
ISOMEM_DEVICE i64 wait_any(Channel channel, Group group, Region<T> words, u64 first, u32 count, Compare compare,
                           detail::Same<T> value) {
    using namespace detail;
    Place place;
    if (!locate(channel, words.at(words.pe(), first), count, place)) return -1;
    if (count == 0) return fail(channel, ISOMEM_BAD_ARGUMENT), -1;
    u32 found = 0;
    const auto finds = [&] {
        for (found = 0; found < count; ++found)
            if (holds(reinterpret_cast<const T *>(place.address) + found, compare, value)) return true;
        return false;
    };
    if (group.rank() == 0) report(channel, poll(channel, ISOMEM_NO_PE, finds, [] { return Failure{}; }));
    found = group.from_first(found);
    return found < count ? i64(first + found) : -1;
}

// Waits until this PE's `words[index]` compares so with `value`. The group then sees what came before the signal.
template <class Group, class T>
ISOMEM_DEVICE bool wait_until(Channel channel, Group group, Region<T> words, u64 index, Compare compare,
                              detail::Same<T> value) {
    return wait_any(channel, group, words, index, 1, compare, value) >= 0;
}

} // namespace isomem

// The kernels of the device suite's CUDA cases. Between them they instantiate the whole header.
#include <isomem.cuh>

namespace trial {

using namespace isomem;

// Every kernel's parameter. Each says what its regions and numbers are.
struct Trial {
    Channel channel;
    const RegionTable *regions[3];
    u64 numbers[4];

    template <class T> ISOMEM_DEVICE Region<T> region(int n) const { return {regions[n]}; }
    ISOMEM_DEVICE int right() const { return (channel.pe() + 1) % channel.size(); }
    ISOMEM_DEVICE int left() const { return (channel.pe() + channel.size() - 1) % channel.size(); }
};

// Calls `work` in the last thread, the last warp or the whole of the block.
#define AS_GROUP(kind, work, t)                                                                    \
    if (kind == 0 && Block().rank() + 1 == Block().size()) work(t, Thread());                      \
    if (kind == 1 && Block().rank() / 32 == (Block().size() - 1) / 32) work(t, Warp());            \
    if (kind == 2) work(t, Block());

template <class Group> ISOMEM_DEVICE void put_or_get(const Trial &t, Group group) {
    const At<u8> remote = t.region<u8>(0).at(t.right(), t.numbers[2]);
    u8 *local = t.region<u8>(1).mine() + t.numbers[3];
    if (t.numbers[0] % 2) put(t.channel, group, remote, local, t.numbers[1]);
    else get(t.channel, group, local, remote, t.numbers[1]);
}

template <class Group> ISOMEM_DEVICE void there_and_back(const Trial &t, Group group) {
    const Region<u8> remote = t.region<u8>(0);
    u8 *sent = t.region<u8>(1).mine(), *fetched = t.region<u8>(2).mine() + 3;
    const u64 len = t.numbers[1], each = t.numbers[2];
    for (u64 at = 0; at < len; at += each)
        put_nbi(t.channel, group, remote.at(t.right(), at), sent + at, detail::least(each, len - at));
    if (group.rank() == 0) quiet(t.channel);
    for (u64 at = 0; at < len; at += each)
        get_nbi(t.channel, group, fetched + at, remote.at(t.right(), at), detail::least(each, len - at));
    if (t.numbers[3]) quiet(t.channel, group);
    else quiet(t.channel);
    for (u64 n = group.rank(); n < len; n += group.size()) sent[n] = fetched[len - 1 - n];
}

template <class Group> ISOMEM_DEVICE void select(const Trial &t, Group group) {
    const Region<u64> words = t.region<u64>(0), slots = t.region<u64>(1);
    const u64 me = t.channel.pe(), values[2] = {100 + me, 200 + me}, signalled[2] = {2 + me % 3, 0};
    for (int n = 0; n < 2 && group.rank() == 0; ++n)
        put_signal(t.channel, Thread(), slots.at(t.right(), n), values + n, 1, words.at(t.right(), signalled[n]), Signal::Set, 7);
    const i64 index = wait_any(t.channel, group, words, 1, 4, Compare::Eq, 7);
    if (index < 0) return;
    const u64 first = slots.mine()[0];
    while (!test(t.channel, group, words, 0, Compare::Gt, 6)) ptx::pause(10000);
    const u64 seen[4] = {u64(index), first, slots.mine()[1], test(t.channel, group, words, 1, Compare::Ne, 0)};
    for (int n = 0; n < 4 && group.rank() + 1 == group.size(); ++n) t.region<u64>(2).mine()[n] = seen[n];
}

template <class Group> ISOMEM_DEVICE void pass_on(const Trial &t, Group group) {
    const Region<u32> slots = t.region<u32>(0), values = t.region<u32>(1);
    const At<u64> count = t.region<u64>(2).at(t.right(), 0);
    const u64 len = values.len();
    for (u64 round = 0; round < t.numbers[1]; ++round) {
        const At<u32> slot = slots.at(t.right(), round * len);
        if (round % 3 == 0) put_signal(t.channel, group, slot, values.mine(), len, count, Signal::Add, 1);
        if (round % 3 == 1) put_signal(t.channel, group, slot, values.mine(), len, count, Signal::Set, round + 1);
        if (round % 3 == 2 && put(t.channel, group, slot, values.mine(), len) && group.rank() == 0)
            fence(t.channel), atomic_add(t.channel, count, 1);
        if (!wait_until(t.channel, group, t.region<u64>(2), 0, Compare::Gt, round)) return;
        for (u64 n = group.rank(); n < len; n += group.size()) values.mine()[n] = slots.mine()[round * len + n] + 1;
    }
}

template <class T> ISOMEM_DEVICE T fetching(Channel channel, At<T> at, Op op, T operand, T expected) {
    if constexpr (!detail::IS_FLOAT<T>) {
        if (op == Op::And) return fetch_and(channel, at, operand);
        if (op == Op::Or) return fetch_or(channel, at, operand);
        if (op == Op::Xor) return fetch_xor(channel, at, operand);
    }
    switch (op) {
    case Op::Store:
    case Op::Swap: return atomic_swap(channel, at, operand);
    case Op::CompareExchange: return compare_exchange(channel, at, expected, operand);
    case Op::Add: return fetch_add(channel, at, operand);
    case Op::Sub: return fetch_sub(channel, at, operand);
    case Op::Mul: return fetch_mul(channel, at, operand);
    case Op::Min: return fetch_min(channel, at, operand);
    case Op::Max: return fetch_max(channel, at, operand);
    default: return atomic_load(channel, at);
    }
}

template <class T> ISOMEM_DEVICE void posting(Channel channel, At<T> at, Op op, T operand) {
    if constexpr (!detail::IS_FLOAT<T>) {
        if (op == Op::And) atomic_and(channel, at, operand);
        if (op == Op::Or) atomic_or(channel, at, operand);
        if (op == Op::Xor) atomic_xor(channel, at, operand);
    }
    if (op == Op::Store) atomic_store(channel, at, operand);
    if (op == Op::Add) atomic_add(channel, at, operand);
    if (op == Op::Sub) atomic_sub(channel, at, operand);
    if (op == Op::Mul) atomic_mul(channel, at, operand);
    if (op == Op::Min) atomic_min(channel, at, operand);
    if (op == Op::Max) atomic_max(channel, at, operand);
}

template <class T> ISOMEM_DEVICE void every_op(const Trial &t) {
    constexpr u32 OPS = ISOMEM_OP_XOR + 1;
    const u32 n = Block().rank();
    const T operand = detail::from_operand<T>(t.numbers[1]), expected = detail::from_operand<T>(t.numbers[2]);
    const At<T> at = t.region<T>(0).at(t.right(), n);
    if (n < OPS) t.region<T>(1).mine()[n] = fetching(t.channel, at, Op(n), operand, expected);
    else if (n < 2 * OPS) posting(t.channel, at, Op(n - OPS), operand);
}

ISOMEM_DEVICE void rotate(const Trial &t, u32 block) {
    const Region<u32> inbox = t.region<u32>(0), values = t.region<u32>(1);
    const u32 start = block * Block().size(), own = start + Block().rank();
    const u32 opposite = start + Block().size() - 1 - Block().rank();
    bool is_ok = entry_barrier(t.channel, block);
    for (u64 round = 0; is_ok && round < t.numbers[0]; ++round) {
        put(t.channel, inbox.at(t.right(), own), get(t.channel, values.at(t.left(), opposite)) + 1);
        if (!barrier(t.channel, block)) return;
        values.mine()[own] = inbox.mine()[opposite];
        is_ok = barrier(t.channel, block);
    }
}

template <class T, int BYTES> ISOMEM_DEVICE void sum_vectors(const Trial &t) {
    constexpr int N = BYTES / sizeof(T);
    const u64 pes = t.channel.size(), end = t.region<T>(0).len() / N;
    for (u64 n = Block().rank() * pes + t.channel.pe(); n < end; n += Block().size() * pes)
        store_all(t.channel, t.region<T>(1), n * N, load_sum<N>(t.channel, t.region<T>(0), n * N));
}

template <class T> ISOMEM_DEVICE void sum_as(const Trial &t) {
    if (t.numbers[1] == 4) sum_vectors<T, 4>(t);
    if (t.numbers[1] == 8) sum_vectors<T, 8>(t);
    if (t.numbers[1] == 16) sum_vectors<T, 16>(t);
}

ISOMEM_DEVICE bool misuse(const Trial &t) {
    const Region<u64> words = t.region<u64>(0);
    u64 local[2] = {7, 7};
    switch (t.numbers[0]) {
    case 0: return put(t.channel, words.at(words.team_size(), 0), 7);
    case 1: return atomic_add(t.channel, words.at(-1, 0), 7);
    case 2: return put(t.channel, Thread(), words.at(t.right(), words.len() - 1), local, 2);
    case 3: return get(t.channel, Thread(), local, words.at(t.right(), 1), ~0ull);
    case 4: return store_all(t.channel, t.region<float>(0), 1, Vector<float, 2>{{7, 7}});
    case 5: return entry_barrier(t.channel, ISOMEM_MAX_BLOCKS);
    case 6: return wait_until(t.channel, Thread(), t.region<i32>(0), 0, Compare::Lt, 0);
    case 7: return get_nbi(t.channel, Thread(), words.mine(), words.at(t.right(), 3), 2);
    case 8: return test(t.channel, Thread(), words, words.len(), Compare::Eq, 0);
    case 9: return wait_any(t.channel, Thread(), words, 1, words.len(), Compare::Eq, 0) != -1;
    case 10: return wait_any(t.channel, Thread(), words, 0, 0, Compare::Eq, 0) != -1;
    default: return __trap(), true;
    }
}

// Regions: remote, local. Numbers: twice the group's kind and 1 for a put, length, remote offset, local offset.
extern "C" __global__ void case_transfer(Trial t) { AS_GROUP(t.numbers[0] / 2, put_or_get, t) }

// Bytes go to the right and come back, in many calls, and are then written over their source in reverse.
// Regions: remote, source, fetched. Numbers: the group's kind, length, bytes in a call, 1 for a quiet by the group.
extern "C" __global__ void case_nonblocking(Trial t) { AS_GROUP(t.numbers[0], there_and_back, t) }

// Two values go to the right. One is found with `wait_any`, and the other with `test`.
// Regions: five words, two slots, what was seen. Numbers: the group's kind.
extern "C" __global__ void case_select(Trial t) { AS_GROUP(t.numbers[0], select, t) }

// Thread n applies op n to element n on the right, and the next twelve do so without fetching.
// Regions: elements, previous values. Numbers: type, operand, expected.
extern "C" __global__ void case_atomics(Trial t) {
    switch (t.numbers[0]) {
    case ISOMEM_TYPE_U8: return every_op<u8>(t);
    case ISOMEM_TYPE_I8: return every_op<i8>(t);
    case ISOMEM_TYPE_U16: return every_op<u16>(t);
    case ISOMEM_TYPE_I16: return every_op<i16>(t);
    case ISOMEM_TYPE_U32: return every_op<u32>(t);
    case ISOMEM_TYPE_I32: return every_op<i32>(t);
    case ISOMEM_TYPE_U64: return every_op<u64>(t);
    case ISOMEM_TYPE_I64: return every_op<i64>(t);
    case ISOMEM_TYPE_F32: return every_op<float>(t);
    default: return every_op<double>(t);
    }
}

// Every thread updates the words of PE 0, and adds the ticket that it drew there to its own PE's sum.
// Regions: four words, the sum. Numbers: rounds.
extern "C" __global__ void case_contend(Trial t) {
    for (u64 round = 0; round < t.numbers[0]; ++round) {
        atomic_add(t.channel, t.region<u8>(0).at(0, 0), 1);
        atomic_add(t.channel, t.region<u8>(0).at(0, 1), 3);
        atomic_sub(t.channel, t.region<u16>(0).at(0, 1), 1);
        atomic_mul(t.channel, t.region<u32>(0).at(0, 1), 3);
        atomic_add(t.channel, t.region<double>(0).at(0, 1), 0.5);
        atomic_add(t.channel, t.region<u64>(0).at(0, 2), 1);
    }
    const u64 ticket = fetch_add(t.channel, t.region<u64>(0).at(0, 3), 1);
    atomic_add(t.channel, t.region<u64>(1).at(t.channel.pe(), 0), ticket);
    quiet(t.channel);
}

// Every thread adds to a word on the right. Regions: the word. Numbers: how often.
extern "C" __global__ void case_flood(Trial t) {
    for (u64 n = 0; n < t.numbers[0]; ++n) atomic_add(t.channel, t.region<u64>(0).at(t.right(), 0), 1);
}

// In each round the values go to the right, and grow by one. Every third has a fence in place of a signal.
// Regions: a slot for each round, values, a count. Numbers: the group's kind, rounds.
extern "C" __global__ void case_pass_on(Trial t) { AS_GROUP(t.numbers[0], pass_on, t) }

// In each round a value goes two PEs to the right, by way of another thread, and grows by one.
// Regions: an inbox and a value for each thread. Numbers: rounds.
extern "C" __global__ void case_rotate(Trial t) { rotate(t, Block().index()); }

extern "C" __global__ void case_rotate_together(Together<Trial> all) { rotate(all.mine(), all.block()); }

// An allreduce by one block. Regions: source, target. Numbers: type, the bytes of an access.
extern "C" __global__ void case_multimem(Trial t) {
    if (!entry_barrier(t.channel)) return;
    if (t.numbers[0] == ISOMEM_TYPE_F32) sum_as<float>(t);
    if (t.numbers[0] == ISOMEM_TYPE_F16) sum_as<f16>(t);
    if (t.numbers[0] == ISOMEM_TYPE_BF16) sum_as<bf16>(t);
    barrier(t.channel);
}

// One of the proxy's collectives. Regions: source, target. Numbers: which, count.
extern "C" __global__ void case_proxied(Trial t) {
    u32 *source = t.region<u32>(0).mine(), *target = t.region<u32>(1).mine();
    const u64 count = t.numbers[1];
    if (!proxy_barrier(t.channel)) return;
    if (t.numbers[0] == 0) proxy_broadcast(t.channel, target, count, t.channel.size() - 1);
    if (t.numbers[0] == 1) proxy_all_gather(t.channel, target, source, count);
    if (t.numbers[0] == 2) proxy_all_to_all(t.channel, target, source, count);
    if (t.numbers[0] == 3) proxy_allreduce(t.channel, target, source, count, Op::Add);
}

// Regions: words that are 0, what each thread's call returned. Numbers: which.
extern "C" __global__ void case_misuse(Trial t) { t.region<u64>(1).mine()[Block().rank()] = misuse(t); }

} // namespace trial

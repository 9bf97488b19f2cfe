// The loop that reads a range from some members, combines it, and writes it to some members.
//
// It is bound by memory, so the same code serves every type and operator.
#pragma once

#include "meet.cuh"

namespace isomem::builtin {

using Chunk = Vector<u32, 4>;

// The same range in several places.
struct Places {
    // With a region, they are `offset` in the parts of `count` members from `first` on, wrapping around.
    const RegionTable *table;
    // Without, they are `count` addresses from `offset` on, `stride` apart.
    u64 offset;
    u64 stride;
    u32 first;
    u32 count;
    // The start of the region's multicast range, if that may stand for them. Otherwise 0.
    u64 multicast;
    // With a list of `listed` members, `first` and `count` refer to that and not to the team.
    const u32 *list = nullptr;
    u32 listed = 0;

    ISOMEM_DEVICE u8 *operator[](u32 n) const {
        if (!table) return reinterpret_cast<u8 *>(offset + n * stride);
        const u32 all = list ? listed : table->pes, index = first + n < all ? first + n : first + n - all;
        return reinterpret_cast<u8 *>(peer(table, list ? list[index] : index).address + offset);
    }
};

ISOMEM_DEVICE Places at(const u8 *start, u32 count = 1, u64 stride = 0) {
    return {nullptr, u64(start), stride, 0, count, 0};
}

ISOMEM_DEVICE Places members(u64 table, u64 offset, u32 first, u32 count, bool multicast = false) {
    return {region(table), offset, 0, first, count, multicast ? region(table)->multicast : 0};
}

ISOMEM_DEVICE u32 element_size(u32 type) {
    if (type == ISOMEM_TYPE_U8) return 1;
    if (type == ISOMEM_TYPE_F16 || type == ISOMEM_TYPE_BF16) return 2;
    return type == ISOMEM_TYPE_U64 || type == ISOMEM_TYPE_I64 || type == ISOMEM_TYPE_F64 ? 8 : 4;
}

// A range, cut into the widest accesses that it allows and then the single elements at its edges.
struct Accesses {
    u32 width, shift, element;
    // The bytes before the first wide access, the number of those, and the number of all.
    u64 head, wide, count;

    // The range has `len` bytes at `start`. Its other places differ from that in the bits of `skew`.
    ISOMEM_DEVICE Accesses(u64 start, u64 skew, u64 len, u32 element)
        : width(u32(skew | 16) & -u32(skew | 16)), shift(__ffs(width) - 1), element(element),
          head(least(len, -start & (width - 1))), wide((len - head) >> shift),
          count(wide + u32(len - (wide << shift)) / element) {}

    ISOMEM_DEVICE u32 width_of(u64 n) const { return n < wide ? width : element; }
    ISOMEM_DEVICE u64 offset_of(u64 n) const {
        const u64 edge = (n - wide) * element;
        return n < wide ? head + (n << shift) : edge < head ? edge : edge + (wide << shift);
    }
};

// The wide accesses alone, where they are of 16 bytes. With the width constant, each load is one instruction.
struct Vectors {
    u64 head, count;

    ISOMEM_DEVICE u32 width_of(u64) const { return 16; }
    ISOMEM_DEVICE u64 offset_of(u64 n) const { return head + 16 * n; }
};

ISOMEM_DEVICE Chunk load_chunk(const u8 *from, u32 width) {
    if (width == 16) return *reinterpret_cast<const Chunk *>(from);
    const u64 bits = width == 8   ? *reinterpret_cast<const u64 *>(from)
                     : width == 4 ? *reinterpret_cast<const u32 *>(from)
                     : width == 2 ? *reinterpret_cast<const u16 *>(from)
                                  : *from;
    return {{u32(bits), u32(bits >> 32)}};
}

ISOMEM_DEVICE void store_chunk(u8 *to, u32 width, Chunk chunk) {
    if (width == 16) *reinterpret_cast<Chunk *>(to) = chunk;
    else if (width == 8) *reinterpret_cast<u64 *>(to) = u64(chunk.lanes[1]) << 32 | chunk.lanes[0];
    else if (width == 4) *reinterpret_cast<u32 *>(to) = chunk.lanes[0];
    else if (width == 2) *reinterpret_cast<u16 *>(to) = chunk.lanes[0];
    else *to = chunk.lanes[0];
}

// A chunk as it is accumulated. Half types become floats: the even lanes in `low`, and the odd ones in `high`.
struct Partial {
    Chunk low, high;
};

template <class Half> ISOMEM_DEVICE Partial widen_as(Chunk chunk) {
    Partial partial;
#pragma unroll
    for (int n = 0; n < 4; ++n) {
        partial.low.lanes[n] = bit_cast<u32>(to_float(Half{u16(chunk.lanes[n])}));
        partial.high.lanes[n] = bit_cast<u32>(to_float(Half{u16(chunk.lanes[n] >> 16)}));
    }
    return partial;
}

template <class Half> ISOMEM_DEVICE Chunk narrow_as(Partial partial) {
    Chunk chunk;
#pragma unroll
    for (int n = 0; n < 4; ++n)
        chunk.lanes[n] = from_float<Half>(bit_cast<float>(partial.low.lanes[n])).bits |
                         u32(from_float<Half>(bit_cast<float>(partial.high.lanes[n])).bits) << 16;
    return chunk;
}

template <class T, Op OP> ISOMEM_DEVICE Chunk combine_lanes(Chunk left, Chunk right) {
    auto sum = bit_cast<Vector<T, 16 / sizeof(T)>>(left), next = bit_cast<decltype(sum)>(right);
#pragma unroll
    for (u32 n = 0; n < 16 / sizeof(T); ++n) sum.lanes[n] = combine(OP, sum.lanes[n], next.lanes[n]);
    return bit_cast<Chunk>(sum);
}

// Only min and max care about an integer's sign, and for those `T` is signed.
template <class T, class Plain = T> ISOMEM_DEVICE Chunk combine_as(Op op, bool is_signed, Chunk left, Chunk right) {
    if (op == Op::Add) return combine_lanes<Plain, Op::Add>(left, right);
    if (op == Op::Mul) return combine_lanes<Plain, Op::Mul>(left, right);
    if (op == Op::Min)
        return is_signed ? combine_lanes<T, Op::Min>(left, right) : combine_lanes<Plain, Op::Min>(left, right);
    return is_signed ? combine_lanes<T, Op::Max>(left, right) : combine_lanes<Plain, Op::Max>(left, right);
}

ISOMEM_DEVICE Partial accumulate(u32 type, Op op, Partial sum, Partial next) {
    const Chunk left = sum.low, right = next.low;
    if (element_size(type) == 2 || type == ISOMEM_TYPE_F32)
        return {combine_as<float>(op, true, left, right), combine_as<float>(op, true, sum.high, next.high)};
    if (type == ISOMEM_TYPE_F64) return {combine_as<double>(op, true, left, right), {}};
    if (op == Op::And) return {combine_lanes<u32, Op::And>(left, right), {}};
    if (op == Op::Or) return {combine_lanes<u32, Op::Or>(left, right), {}};
    if (op == Op::Xor) return {combine_lanes<u32, Op::Xor>(left, right), {}};
    if (element_size(type) == 4) return {combine_as<i32, u32>(op, type == ISOMEM_TYPE_I32, left, right), {}};
    return {combine_as<i64, u64>(op, type == ISOMEM_TYPE_I64, left, right), {}};
}

// What place `n` holds, or with `by_switch` the sum of them all.
ISOMEM_DEVICE Chunk fetch(const Places &from, u32 n, u64 offset, u32 width, u32 type, bool by_switch) {
#if ISOMEM_HAS_MULTIMEM
    if (by_switch) {
        const u64 address = from.multicast + from.offset + offset;
        Chunk sum;
        if (type == ISOMEM_TYPE_F32) ptx::multimem_sum<ISOMEM_TYPE_F32, 4>(address, sum.lanes);
        else if (type == ISOMEM_TYPE_F16) ptx::multimem_sum<ISOMEM_TYPE_F16, 4>(address, sum.lanes);
        else ptx::multimem_sum<ISOMEM_TYPE_BF16, 4>(address, sum.lanes);
        return sum;
    }
#endif
    return load_chunk(from[n] + offset, width);
}

ISOMEM_DEVICE void scatter(const Places &to, u64 offset, u32 width, Chunk chunk) {
#if ISOMEM_HAS_MULTIMEM
    if (to.multicast && width == 16) return ptx::multimem_store<4>(to.multicast + to.offset + offset, chunk.lanes);
#endif
#pragma unroll 1
    for (u32 n = 0; n < to.count; ++n) store_chunk(to[n] + offset, width, chunk);
}

// Carries out this thread's share of the accesses from `first` on. It combines the places from the first to the last.
//
// `FLIGHT` loads are issued at once. They run on into the thread's next accesses, so even a copy has that many.
template <u32 FLIGHT, class Cut>
ISOMEM_DEVICE void combine_accesses(Grid grid, const Places &to, const Places &from, Cut cut, u64 first, u32 type, Op op,
                                    bool by_switch) {
    const u32 places = by_switch ? 1 : from.count;
    Chunk queue[FLIGHT] = {};
    u32 taken = 0;
#pragma unroll 1
    for (u64 access = first + grid.rank(); access < cut.count; access += grid.size()) {
        Partial sum = {};
#pragma unroll 1
        for (u32 place = 0; place < places; ++place) {
            if (taken++ % FLIGHT == 0) {
                u64 ahead = access;
#pragma unroll
                for (u32 n = 0, next = place; n < FLIGHT; ++n) {
                    if (ahead < cut.count)
                        queue[n] = fetch(from, next, cut.offset_of(ahead), cut.width_of(ahead), type, by_switch);
                    if (++next == places) next = 0, ahead += grid.size();
                }
            }
            const Partial next = type == ISOMEM_TYPE_F16    ? widen_as<f16>(queue[0])
                                 : type == ISOMEM_TYPE_BF16 ? widen_as<bf16>(queue[0])
                                                            : Partial{queue[0], {}};
            sum = place == 0 ? next : accumulate(type, op, sum, next);
            // An index that is not constant would move the queue from registers to memory.
#pragma unroll
            for (u32 n = 1; n < FLIGHT; ++n) queue[n - 1] = queue[n];
        }
        scatter(to, cut.offset_of(access), cut.width_of(access),
                type == ISOMEM_TYPE_F16 ? narrow_as<f16>(sum) : type == ISOMEM_TYPE_BF16 ? narrow_as<bf16>(sum) : sum.low);
    }
}

// The whole of `grid` calls it. A thread writes only what it has read, so a target may be one of the sources.
ISOMEM_CALLED void combine_places(Grid grid, Places to, Places from, u64 len, u32 type = ISOMEM_TYPE_U8, Op op = Op::Add) {
    const Accesses all(to.offset, (to.offset ^ from.offset) | from.stride, len, element_size(type));
    const u64 vectors = all.width == 16 ? all.wide : 0;
    combine_accesses<8>(grid, to, from, Vectors{all.head, vectors}, 0, type, op, ISOMEM_HAS_MULTIMEM && from.multicast);
    combine_accesses<2>(grid, to, from, all, vectors, type, op, false);
}

} // namespace isomem::builtin

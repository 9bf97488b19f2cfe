// The collectives of members that map each other. Between the two barriers, no member waits for another.
#pragma once

#include "combine.cuh"
#include "block_ranges.cuh"

namespace isomem::builtin {

struct Share {
    u64 start, len;
};

// Part `n` of `parts` nearly equal ones of `len` bytes at `offset`. The cuts are at multiples of 16 in the region.
ISOMEM_DEVICE Share share_of(u64 offset, u64 len, u32 n, u32 parts) {
    const u64 each = (len / parts + 15) / 16 * 16, head = -offset % 16;
    const u64 start = n == 0 ? 0 : least(len, head + n * each);
    return {start, (n + 1 == parts ? len : least(len, head + (n + 1) * each)) - start};
}

// The two members of a pair each swap a half of their blocks for each other.
ISOMEM_DEVICE void swap_blocks(Grid grid, const Arguments &a, u32 me, u32 other, u64 block) {
    const Share half = share_of(0, block, me < other, 2);
    u8 *mine = part(a.target, me, a.target_offset + other * block + half.start);
    u8 *theirs = part(a.target, other, a.target_offset + me * block + half.start);
    const Accesses all = {u64(mine), u64(mine) ^ u64(theirs), half.len, 1};
#pragma unroll 1
    for (u64 n = grid.rank(); n < all.count; n += grid.size()) {
        const u64 offset = all.offset_of(n);
        const u32 width = all.width_of(n);
        const Chunk outgoing = load_chunk(mine + offset, width), incoming = load_chunk(theirs + offset, width);
        store_chunk(theirs + offset, width, outgoing);
        store_chunk(mine + offset, width, incoming);
    }
}

// Each PE starts at another member, so that no link is everybody's first.
ISOMEM_DEVICE void exchange_blocks(Channel channel, Grid grid, const Arguments &a) {
    const u32 me = channel.pe(), pes = channel.size();
    const u64 block = a.source_len / pes;
#pragma unroll 1
    for (u32 n = 0; n < pes; ++n) {
        const u32 other = (me + n) % pes;
        if (a.task == ISOMEM_TASK_ALL_TO_ALL_VARYING) {
            const BlockRange range = block_ranges(channel)[other];
            copy(grid, part(a.target, me, a.target_offset + range.to * a.value),
                 part(a.source, other, a.source_offset + range.from * a.value), range.len * a.value);
        } else if (!a.in_place) {
            copy(grid, part(a.target, other, a.target_offset + me * block),
                 part(a.source, me, a.source_offset + other * block), block);
        } else if (other != me) {
            swap_blocks(grid, a, me, other, block);
        }
    }
}

// A switch only adds, and only these types.
ISOMEM_DEVICE bool switch_reduces(const Arguments &a) {
    return a.multicast && Op(a.op) == Op::Add &&
           (a.ty == ISOMEM_TYPE_F32 || a.ty == ISOMEM_TYPE_F16 || a.ty == ISOMEM_TYPE_BF16);
}

ISOMEM_DEVICE void work(Channel channel, Grid grid, const Arguments &a) {
    const u32 me = channel.pe(), pes = channel.size();
    Places from = members(a.source, a.source_offset, 0, pes, switch_reduces(a));
    Places to = members(a.target, a.target_offset, me, 1);
    Share share = {0, a.source_len};
    switch (a.task) {
    case ISOMEM_TASK_BROADCAST:
        // With multicast the root writes it all. Without, each other member passes on a share.
        from = members(a.source, a.source_offset, a.pe, 1);
        to = members(a.target, a.target_offset, a.pe + 1, pes - 1, a.multicast);
        if (bool(a.multicast) != (me == a.pe)) return;
        if (!a.multicast) share = share_of(a.target_offset, a.source_len, me - (me > a.pe), pes - 1);
        break;
    case ISOMEM_TASK_ALL_GATHER:
        from = members(a.source, a.source_offset, me, 1);
        to = members(a.target, a.target_offset + me * a.source_len, me + a.in_place, pes - a.in_place, a.multicast);
        break;
    case ISOMEM_TASK_REDUCE_SCATTER:
        from.offset += me * a.target_len;
        share.len = a.target_len;
        break;
    case ISOMEM_TASK_TWO_SHOT:
        to = members(a.target, a.target_offset, me, pes, a.multicast);
        share = share_of(a.target_offset, a.source_len, me, pes);
        break;
    case ISOMEM_TASK_ONE_SHOT: break;
    default: return exchange_blocks(channel, grid, a);
    }
    from.offset += share.start;
    to.offset += share.start;
    combine_places(grid, to, from, share.len, a.ty, Op(a.op));
}

// The first barrier, and what one block does for all.
ISOMEM_DEVICE bool enter(Channel channel, const Arguments &a) {
    if (!meet(channel, a.call)) return false;
    if (a.task != ISOMEM_TASK_ALL_TO_ALL_VARYING) return true;
#pragma unroll 1
    for (int member = threadIdx.x; member < channel.size(); member += blockDim.x) {
        const u64 *sent = reinterpret_cast<const u64 *>(part(a.sent, member, a.sent_offset));
        block_ranges(channel)[member] = find_block_range(sent, channel.size(), channel.pe(), a.source_len / a.value);
    }
    lay_out_blocks(channel, a);
    return true;
}

// An allreduce by one block, with one barrier. Peers read a copy of the source, in the half of the scratch space
// that goes with the barrier's epoch. That half is written again only when they have come to the next barrier.
ISOMEM_DEVICE void allreduce_staged(Channel channel, const Arguments &a) {
    const u32 me = channel.pe();
    const u64 longest = ISOMEM_SCRATCH_HALF_LEN - 16;
    u64 done = 0;
    do {
        const u64 len = least(longest, a.source_len - done), scratch = channel.table->scratch;
        const u64 half = (channel.state()->epoch + 1) % 2 * ISOMEM_SCRATCH_HALF_LEN + a.target_offset % 16;
        // A slow member may still be reading for the barrier that failed.
        if (!ptx::load(&channel.state()->is_poisoned))
            copy(Grid(), part(scratch, me, half), part(a.source, me, a.source_offset + done), len);
        if (!meet(channel, a.call)) return;
        combine_places(Grid(), members(a.target, a.target_offset + done, me, 1),
                       members(scratch, half, 0, channel.size()), len, a.ty, Op(a.op));
        done += len;
    } while (done < a.source_len);
}

ISOMEM_DEVICE void direct_collective(Channel channel, const Arguments &a) {
    if (a.task == ISOMEM_TASK_STAGED_ONE_SHOT) return allreduce_staged(channel, a);
    run_collective(
        channel, [&] { return enter(channel, a) && a.task != ISOMEM_TASK_BARRIER; },
        [&](Grid grid) { work(channel, grid, a); }, [&] { meet(channel, a.call); });
}

} // namespace isomem::builtin

// The blocks of an all-to-all whose lengths only the device knows.
#pragma once

#include "meet.cuh"

namespace isomem::builtin {

// Where a member's block for this PE lies. All three numbers count elements.
struct BlockRange {
    // Where it starts in the sender's source, and in this PE's target.
    u64 from, to;
    u64 len;
};

static_assert(sizeof(BlockRange) <= ISOMEM_BLOCK_RANGE_LEN);

// There is one for each member.
ISOMEM_DEVICE BlockRange *block_ranges(Channel channel) {
    return reinterpret_cast<BlockRange *>(channel.table->state + ISOMEM_STATE_LEN);
}

constexpr u64 TOO_LONG = ~0ull;

// The block for `receiver` among a member's `sent`. If those do not all fit the source, its length is `TOO_LONG`.
ISOMEM_CALLED BlockRange find_block_range(const u64 *sent, u32 pes, u32 receiver, u64 room) {
    BlockRange range = {};
    u64 end = 0;
#pragma unroll 1
    for (u32 member = 0; member < pes; end += sent[member++]) {
        if (sent[member] > room - end) return {0, 0, TOO_LONG};
        if (member == receiver) range = {end, 0, sent[member]};
    }
    return range;
}

// Lays the blocks end to end in the target, and writes their lengths. If they do not fit, nothing arrives.
// One block calls it.
ISOMEM_DEVICE void lay_out_blocks(Channel channel, const Arguments &a) {
    __syncthreads();
    if (threadIdx.x == 0) {
        const int me = channel.pe(), pes = channel.size();
        const u64 room = a.target_len / a.value;
        u64 *received = reinterpret_cast<u64 *>(part(a.received, me, a.received_offset)), end = 0;
        BlockRange *all = block_ranges(channel);
        bool fits = true;
#pragma unroll 1
        for (int member = 0; fits && member < pes; end += all[member++].len) {
            const u64 len = all[member].len;
            fits = len <= room - end ||
                   fail(channel, ISOMEM_BAD_RANGE, channel.world_pe(len == TOO_LONG ? member : me));
            all[member].to = end;
        }
#pragma unroll 1
        for (int member = 0; member < pes; ++member) received[member] = all[member].len *= fits;
    }
    __syncthreads();
}

} // namespace isomem::builtin

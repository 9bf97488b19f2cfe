// How a built-in collective begins and ends, in one launch.
//
// Only one block of a PE waits for the other members: the first to start, and at the end the last to finish. So the
// members' grids need not be equal, nor all of a grid's blocks resident at once.
#pragma once

#include "arguments.h"

#include <isomem.cuh>

namespace isomem::builtin {

using namespace detail;

// The blocks that share some work, and which of them this one is. By default it is alone.
struct Grid {
    u32 block = 0, blocks = 1;

    ISOMEM_DEVICE u32 rank() const { return block * blockDim.x + threadIdx.x; }
    ISOMEM_DEVICE u32 size() const { return blocks * blockDim.x; }
};

ISOMEM_DEVICE const RegionTable *region(u64 table) { return reinterpret_cast<const RegionTable *>(table); }

ISOMEM_DEVICE u8 *part(u64 table, u32 member, u64 offset) {
    return reinterpret_cast<u8 *>(peer(region(table), member).address + offset);
}

// A barrier for one block, which also compares the members' calls. After a mismatch their epochs still agree.
//
// A member can be one barrier ahead of another but never two, so two words for it are enough.
ISOMEM_CALLED bool meet(Channel channel, u32 call) {
    const u32 epoch = channel.state()->epoch + 1, pes = channel.size();
    if (!__syncthreads_and(threadIdx.x != 0 || prepare(channel))) return false;
    if (threadIdx.x == 0) channel.state()->epoch = epoch;
#pragma unroll 1
    for (u32 member = threadIdx.x; member < pes; member += blockDim.x)
        ptx::store_release(&channel.pads().on(member)[channel.pe()].calls[epoch % 2], u64(epoch) << 32 | call);
    bool is_ok = true;
#pragma unroll 1
    for (u32 member = threadIdx.x; member < pes; member += blockDim.x) {
        const u64 *word = &channel.pads().mine()[member].calls[epoch % 2];
        u64 seen;
        is_ok &= await_member(channel, member, [&] { return (seen = ptx::load_acquire(word)) >> 32 == epoch; }) &&
                 (u32(seen) == call || fail(channel, ISOMEM_MISMATCH, channel.world_pe(member)));
    }
    return __syncthreads_and(is_ok);
}

// Whether this block is the last of the launch to get here. It then sees what all of them wrote.
ISOMEM_DEVICE bool is_last_block(Channel channel) {
    u32 *finished = &channel.state()->finished_blocks;
    __syncthreads();
    const bool is_last = threadIdx.x == 0 && ptx::fetch_add_acq_rel(finished, 1u) == gridDim.x - 1;
    if (is_last) ptx::store(finished, 0u);
    return __syncthreads_or(is_last);
}

// Gives the block the next number from `counter`.
ISOMEM_DEVICE u32 draw(u32 *counter) { return Block().from_first(threadIdx.x == 0 ? ptx::fetch_add(counter, 1u) : 0); }

// The bits of the state's `admission`. The first block adds one of the first two.
constexpr u32 ADMITTED = 1, REFUSED = 2, DISMISSED = 4;

// After this many nanoseconds without admission, the other blocks end and leave the work to the first. They might be
// filling the GPU while a kernel that the members wait for needs room.
constexpr i64 PATIENCE = 100000000;

ISOMEM_DEVICE bool await_admission(u32 *admission) {
    const i64 start = ptx::nanoseconds();
    for (;;) {
        if (const u32 seen = ptx::load_acquire(admission)) return seen == ADMITTED;
        const i64 waited = ptx::nanoseconds() - start;
        if (waited > PATIENCE) ptx::compare_exchange(admission, 0u, DISMISSED);
        else ptx::pause(least(u64(waited) / 16, LONGEST_PAUSE));
    }
}

// One block calls `enter`. If that returns true, the blocks call `work` with their grid, and then one calls `leave`.
template <class Enter, class Work, class Leave>
ISOMEM_DEVICE void run_collective(Channel channel, Enter enter, Work work, Leave leave) {
    State *state = channel.state();
    const bool is_alone = gridDim.x == 1, leads = threadIdx.x == 0;
    Grid grid = {is_alone ? 0 : draw(&state->started_blocks), gridDim.x};
    bool is_admitted;
    if (grid.block == 0) {
        is_admitted = enter();
        const u32 verdict = is_admitted ? ADMITTED : REFUSED;
        if (!is_alone && __syncthreads_or(leads && ptx::fetch_add_release(&state->admission, verdict) == DISMISSED))
            grid.blocks = 1;
    } else {
        is_admitted = __syncthreads_or(leads && await_admission(&state->admission));
    }
    if (is_admitted) work(grid);
    if (!is_alone) {
        if (!is_last_block(channel)) return;
        if (leads) ptx::store(&state->started_blocks, 0u);
        is_admitted = __syncthreads_or(leads && (ptx::swap(&state->admission, 0u) & ADMITTED));
    }
    __syncthreads();
    if (is_admitted) leave();
}

} // namespace isomem::builtin

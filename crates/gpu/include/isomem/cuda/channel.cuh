// A team on one stream: its state on the device, its failures and its waits.
#pragma once

#include <isomem/cuda/region.cuh>

namespace isomem {

namespace detail {

// Who has a reply cell of the ring also has a piece of the staging memory.
struct Cell {
    u32 lock;
    // The reply word of its latest command.
    u32 reply;
    // The proxy keeps the cell until it has replied, even if nobody waits any longer.
    u32 is_detached;
    // It counts up as a non-blocking transfer starts and as it is completed, so it is odd in between.
    u32 turns;
    // That transfer's local side, the bytes that are to be copied there, and its PE.
    u8 *local;
    u32 due;
    u32 pe;
};

// Only this PE's kernels use it. The host never resets it, so a graph can be replayed.
struct State {
    // Ring commands are counted from 0: those begun, and those whose slots the host is known to have freed.
    u64 tickets;
    u64 consumed;
    // How many commands there were up to the last that needs a quiet, and up to the last that has had one.
    u64 posted;
    u64 quieted;
    // The host's number for the first command.
    u32 first;
    // Why the ring takes no more commands, or 0.
    u32 ring_failure;
    u32 report_lock;
    u32 is_poisoned;
    // How many cells have a non-blocking transfer, and whether one has failed since the last `finish`.
    u32 open_transfers;
    u32 has_lost_transfer;
    // For the built-in collectives. A launch leaves the next four at 0.
    u32 epoch;
    u32 started_blocks;
    u32 admission;
    u32 claimed_lanes;
    u32 finished_blocks;
    u64 lane_steps[ISOMEM_LANES];
    Cell cells[ISOMEM_RING_CELLS];
};

// Each PE has one for each member, which that member writes with plain stores, so any link will do.
struct Pad {
    // The epochs and digests of built-in collectives. The two are used in turn.
    u64 calls[2];
    // For each of the owner's lanes, the latest step for which the member has sent its partial result, and its result.
    u64 lane_steps[ISOMEM_LANES][2];
    u32 has_given_up;
    u32 arrivals[ISOMEM_MAX_BLOCKS];
    // The owner's own count of its arrivals at the member.
    u32 sent[ISOMEM_MAX_BLOCKS];
};

static_assert(sizeof(State) <= ISOMEM_STATE_LEN && sizeof(Pad) <= ISOMEM_PAD_LEN);

struct Failure {
    u32 status;
    u32 pe;
};

} // namespace detail

// Kernels that use it are launched on its stream.
struct Channel {
    const ChannelTable *table;

    ISOMEM_DEVICE int pe() const { return pads().pe(); }
    ISOMEM_DEVICE int size() const { return pads().team_size(); }

    // The rest is the header's own.
    ISOMEM_DEVICE Region<detail::Pad> pads() const {
        return {reinterpret_cast<const RegionTable *>(table->pads)};
    }
    ISOMEM_DEVICE u32 world_pe(int pe) const { return detail::peer(pads().table, pe).world_pe; }
    ISOMEM_DEVICE detail::State *state() const {
        return reinterpret_cast<detail::State *>(table->state);
    }
    ISOMEM_DEVICE u32 *status() const { return reinterpret_cast<u32 *>(table->status); }
    ISOMEM_DEVICE u32 *ring() const { return reinterpret_cast<u32 *>(table->ring); }
    ISOMEM_DEVICE u8 *staging() const { return reinterpret_cast<u8 *>(table->staging); }
};

namespace detail {

// Tells the host, unless an earlier failure awaits it. The lock is in device memory because only loads and stores
// are atomic in the host's.
ISOMEM_CALLED void record(Channel channel, u32 status, u32 pe) {
    u32 *lock = &channel.state()->report_lock, *words = channel.status();
    if (ptx::swap_acquire(lock, 1u) != 0) return;
    if (ptx::load(words + ISOMEM_FAILURE_WORD) == 0) {
        ptx::store(words + ISOMEM_FAILURE_PE_WORD, pe);
        ptx::store_release(words + ISOMEM_FAILURE_WORD, status);
    }
    ptx::store_release(lock, 0u);
}

ISOMEM_DEVICE bool fail(Channel channel, u32 status, u32 pe = ISOMEM_NO_PE) {
    record(channel, status, pe);
    return false;
}

// How often a wait looks at host memory, and the longest that it sleeps, in nanoseconds.
constexpr i64 LOOK_TIME = 100000;
constexpr i64 LONGEST_PAUSE = 20000;

// Waits until `is_done`, unless a PE dies, the deadline passes or `trouble` gives a failure. A timeout blames `pe`.
template <class Done, class Trouble>
ISOMEM_DEVICE Failure poll(Channel channel, u32 pe, Done is_done, Trouble trouble) {
    const i64 start = ptx::nanoseconds();
    Failure failure = {};
    i64 looked = 0;
    // It is asked once more after a failure, since a peer may do its part and then go.
    while (!is_done()) {
        if (failure.status) return failure;
        const i64 waited = ptx::nanoseconds() - start;
        if (waited - looked > LOOK_TIME) {
            looked = waited;
            const u32 alarm = ptx::load_acquire(channel.status() + ISOMEM_ALARM_WORD);
            failure = alarm ? Failure{ISOMEM_PEER_FAILED, alarm - 1} : trouble();
            if (!failure.status && u64(waited) > channel.table->timeout)
                failure = {ISOMEM_TIMED_OUT, pe};
        }
        ptx::pause(least(u64(waited) / 16, LONGEST_PAUSE));
    }
    return {};
}

ISOMEM_DEVICE bool report(Channel channel, Failure failure) {
    return !failure.status || fail(channel, failure.status, failure.pe);
}

// A checked range of a region.
struct Place {
    // Null if only the proxy reaches it.
    u8 *address;
    // In the ring's device grant.
    u64 offset;
    u32 world_pe;
    bool has_atomics;
};

template <class T>
ISOMEM_DEVICE bool locate(Channel channel, At<T> remote, u64 count, Place &place) {
    const RegionTable *table = remote.table;
    if (u32(remote.pe) >= table->pes) return fail(channel, ISOMEM_BAD_PE, remote.pe);
    const Peer &part = peer(table, remote.pe);
    const u64 len = table->len / sizeof(T), offset = remote.index * sizeof(T);
    if (remote.index > len || count > len - remote.index)
        return fail(channel, ISOMEM_BAD_RANGE, part.world_pe);
    place = {part.address ? reinterpret_cast<u8 *>(part.address + offset) : nullptr,
             table->offset + offset, part.world_pe, part.atomics != 0};
    return true;
}

} // namespace detail
} // namespace isomem

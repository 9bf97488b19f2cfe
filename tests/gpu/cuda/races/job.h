// A job whose PEs are threads, with the tables that the host would write, and a plain proxy for each PE.
#pragma once

#include "../../../../crates/gpu/src/cuda/kernels/builtin.cu"
#include "../../../../crates/gpu/src/cuda/kernels/collective.cu"
#include "../cases.cu"

#include <barrier>
#include <sanitizer/tsan_interface.h>
#include <thread>

using namespace isomem;
using builtin::Arguments;

constexpr u32 PES = 3;
// One warp and a part of another.
constexpr u32 THREADS = 34;
constexpr u64 PART_LEN = 3 * ISOMEM_SCRATCH_HALF_LEN;
constexpr u64 STAGING_LEN = ISOMEM_RING_CELLS * ISOMEM_PIECE_LEN + ISOMEM_RELAY_LEN;

// A multicast address is this, plus an offset in the device segment.
constexpr u64 MULTICAST = 1ull << 60;

// With `Machines`, the first and the last PE share one, and reach the PE between them through the proxy.
enum class Route { Mapped, Multicast, Proxy, Machines };

// The proxy fails the gets of this length.
constexpr u64 FAILING_LEN = 1237;

enum Name { PADS, SCRATCH, A, B, C, D, REGIONS };

inline void check(bool holds, const char *what) {
    if (!holds) shim::die(what);
}

struct Pe {
    struct Table {
        RegionTable head;
        Peer peers[PES];
    };

    u32 me;
    Table tables[REGIONS];
    ChannelTable table;
    u8 *segment, *staging;
    u32 *ring;
    u32 status[ISOMEM_LEFT_WORDS + PES] = {};

    Channel channel() const { return {&table}; }
    template <class T> T *own(Name region) { return reinterpret_cast<T *>(segment + region * PART_LEN); }

    void launch(u32 blocks, u32 threads, const std::function<void()> &kernel) {
        check(shim::launch({blocks}, {threads}, kernel), "a kernel trapped");
        check(ptx::load(status + ISOMEM_FAILURE_WORD) == 0, "a kernel failed");
    }

    // Runs one of `cases.cu` on the regions A, B and C.
    void run(void (*kernel)(trial::Trial), u32 blocks, u64 first = 0, u64 second = 0, u64 third = 0, u64 fourth = 0) {
        const trial::Trial t = {channel(), {&tables[A].head, &tables[B].head, &tables[C].head},
                                {first, second, third, fourth}};
        launch(blocks, THREADS, [&] { kernel(t); });
    }
};

inline Pe pes[PES];

struct Proxy {
    Pe &pe;
    std::barrier<> &meeting;

    // Returns what the command fetches.
    u64 carry_out(const Slot &slot) {
        const bool is_inline = slot.buffer == ISOMEM_NO_BUFFER;
        const auto remote = [&] { return pes[slot.pe].segment + slot.offset; };
        u64 value = 0;
        switch (slot.opcode) {
        case ISOMEM_OPCODE_PUT:
            memcpy(remote(), is_inline ? detail::bytes(&slot.second) : pe.staging + slot.second, slot.first);
            break;
        case ISOMEM_OPCODE_PUT_SIGNAL:
            memcpy(remote(), pe.staging + slot.second, slot.first);
            ptx::store_release(reinterpret_cast<u64 *>(pes[slot.pe].segment + slot.fourth), slot.third);
            break;
        case ISOMEM_OPCODE_GET:
            memcpy(is_inline ? detail::bytes(&value) : pe.staging + slot.second, remote(), slot.first);
            break;
        case ISOMEM_OPCODE_ATOMIC:
        case ISOMEM_OPCODE_FETCH_ATOMIC:
            // The host's atomics release what came before.
            __tsan_release(remote());
            return builtin::update_any({u64(remote()), slot.first, slot.second, slot.ty, slot.op});
        case ISOMEM_OPCODE_ALL_GATHER:
        case ISOMEM_OPCODE_ALL_TO_ALL: {
            const bool deals = slot.opcode == ISOMEM_OPCODE_ALL_TO_ALL;
            const u64 len = deals ? slot.first / PES : slot.first;
            meeting.arrive_and_wait();
            for (const Pe &other : pes)
                memcpy(pe.staging + slot.offset + other.me * len, other.staging + slot.second + deals * pe.me * len, len);
            meeting.arrive_and_wait();
            break;
        }
        default: check(slot.opcode == ISOMEM_OPCODE_FENCE || slot.opcode == ISOMEM_OPCODE_QUIET, "an unknown command");
        }
        return value;
    }

    void serve(std::stop_token stop) {
        const Slot *slots = reinterpret_cast<Slot *>(pe.ring + ISOMEM_HEADER_WORDS);
        for (u32 number = pe.ring[ISOMEM_FIRST_WORD];; ++number) {
            const Slot &place = slots[number % ISOMEM_RING_SLOTS];
            while (ptx::load_acquire(&place.sequence) != number + 1) {
                if (stop.stop_requested()) return;
                std::this_thread::sleep_for(std::chrono::microseconds(50));
            }
            const Slot slot = place;
            ptx::store_release(pe.ring + ISOMEM_CONSUMED_WORD, number + 1);
            const u64 value = carry_out(slot);
            if (slot.reply == ISOMEM_NO_REPLY) continue;
            u32 *words = const_cast<u32 *>(detail::reply_words(pe.channel(), slot.reply % (1 << ISOMEM_CELL_BITS)));
            const bool fails = slot.opcode == ISOMEM_OPCODE_GET && slot.first == FAILING_LEN;
            words[0] = value, words[1] = value >> 32, words[2] = fails ? ISOMEM_PEER_LEFT : ISOMEM_OK;
            ptx::store_release(words + 3, slot.reply);
        }
    }
};

// Runs `work` on every PE, with regions of `len` bytes. Only the kernels order one PE with another.
inline void run_job(Route route, u64 len, const std::function<void(Pe &)> &work) {
    std::vector<void *> memory;
    const auto zeroed = [&](u64 len) { return static_cast<u8 *>(memory.emplace_back(calloc(len, 1))); };
    for (Pe &pe : pes) pe.segment = zeroed(REGIONS * PART_LEN);
    for (u32 me = 0; me < PES; ++me) {
        Pe &pe = pes[me];
        pe.me = me;
        for (u32 region = 0; region < REGIONS; ++region) {
            const u64 offset = region * PART_LEN, multicast = route == Route::Multicast ? MULTICAST + offset : 0;
            pe.tables[region].head = {region < A ? PART_LEN : len, offset, multicast, me, PES};
            for (u32 other = 0; other < PES; ++other) {
                const bool maps = route == Route::Machines ? other % 2 == me % 2 : other == me || route != Route::Proxy;
                pe.tables[region].peers[other] = {maps ? u64(pes[other].segment + offset) : 0, other, maps};
            }
        }
        pe.staging = zeroed(STAGING_LEN);
        pe.ring = reinterpret_cast<u32 *>(zeroed(4 * ISOMEM_HEADER_WORDS + 2 * sizeof(Slot) * ISOMEM_RING_SLOTS));
        const u32 header[] = {ISOMEM_RING_MAGIC, ISOMEM_RING_VERSION, ISOMEM_RING_SLOTS, ISOMEM_RING_CELLS};
        memcpy(pe.ring, header, sizeof(header));
        // The numbers of the commands soon wrap.
        pe.ring[ISOMEM_FIRST_WORD] = pe.ring[ISOMEM_CONSUMED_WORD] = -100;
        for (u32 slot = 0; slot < ISOMEM_RING_SLOTS; ++slot)
            reinterpret_cast<Slot *>(pe.ring + ISOMEM_HEADER_WORDS)[slot].sequence = -100;
        pe.table = {u64(&pe.tables[PADS]), u64(&pe.tables[SCRATCH]), u64(zeroed(2 * ISOMEM_STATE_LEN)), u64(pe.status),
                    u64(pe.ring), u64(pe.staging), STAGING_LEN, 60'000'000'000};
        // Only pipelined collectives read this: the head, where each machine starts, and the members.
        const u32 machines[] = {2, me % 2, me / 2, 1, 2, 0, 2, 3, 0, 2, 1};
        memcpy(builtin::block_ranges(pe.channel()) + PES, machines, sizeof(machines));
        detail::open_ring(pe.channel());
    }
    {
        std::barrier<> meeting(PES);
        std::vector<std::jthread> proxies, hosts;
        for (Pe &pe : pes) {
            proxies.emplace_back([&](std::stop_token stop) { Proxy{pe, meeting}.serve(stop); });
            hosts.emplace_back([&] { work(pe); });
        }
    }
    for (void *block : memory) free(block);
}

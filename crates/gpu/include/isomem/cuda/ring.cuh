// The ring's client: any thread can have the host's proxy carry out a command.
//
// The ring is host memory, where only loads and stores are atomic. So threads take their turns in device memory.
#pragma once

#include <isomem/cuda/channel.cuh>

namespace isomem {

namespace detail {

// When the ring is full, this many of the threads that are next look at the host's count.
constexpr u64 POLLING_THREADS = 32;

// Run once, before the channel's first kernel.
ISOMEM_DEVICE void open_ring(Channel channel) {
    State *state = channel.state();
    u32 *ring = channel.ring();
    if (!ring) {
        state->ring_failure = ISOMEM_CLOSED;
        return;
    }
    const bool suits = ptx::load_acquire(ring + ISOMEM_MAGIC_WORD) == ISOMEM_RING_MAGIC &&
                       ring[ISOMEM_VERSION_WORD] == ISOMEM_RING_VERSION &&
                       ring[ISOMEM_SLOTS_WORD] == ISOMEM_RING_SLOTS &&
                       ring[ISOMEM_CELLS_WORD] >= ISOMEM_RING_CELLS;
    state->ring_failure = suits ? ISOMEM_OK : ISOMEM_INCOMPATIBLE;
    state->first = ring[ISOMEM_FIRST_WORD];
    ptx::store_release(ring + ISOMEM_DEVICE_VERSION_WORD, ISOMEM_RING_VERSION);
}

ISOMEM_DEVICE bool has_ring(Channel channel, u32 pe) {
    return report(channel, {ptx::load(&channel.state()->ring_failure), pe});
}

template <class Done> ISOMEM_DEVICE Failure await_proxy(Channel channel, u32 pe, Done is_done) {
    return poll(channel, pe, is_done, [&] {
        const u32 state = ptx::load_acquire(channel.ring() + ISOMEM_STATE_WORD);
        return Failure{state == ISOMEM_STATE_CLOSED ? ISOMEM_CLOSED : ISOMEM_OK, pe};
    });
}

// A command that concerns no PE in particular.
ISOMEM_DEVICE Slot command(u32 opcode) {
    Slot slot = {};
    slot.opcode = opcode;
    slot.pe = ISOMEM_NO_PE;
    slot.buffer = ISOMEM_NO_BUFFER;
    slot.reply = ISOMEM_NO_REPLY;
    return slot;
}

ISOMEM_DEVICE Slot command(u32 opcode, const Place &place, u64 first, u64 second) {
    Slot slot = command(opcode);
    slot.pe = place.world_pe;
    slot.segment = ISOMEM_DEVICE_GRANT;
    slot.offset = place.offset;
    slot.first = first;
    slot.second = second;
    return slot;
}

// The proxy sees what this thread wrote before. Without a reply, the command's failure goes to the next quiet.
ISOMEM_CALLED bool post(Channel channel, Slot slot) {
    if (!has_ring(channel, slot.pe)) return false;
    State *state = channel.state();
    u32 *ring = channel.ring();
    const u64 ticket = ptx::fetch_add(&state->tickets, 1ull);
    const u32 number = state->first + u32(ticket);
    const Failure failure = await_proxy(channel, slot.pe, [&] {
        const u64 room_until = ptx::load_acquire(&state->consumed) + ISOMEM_RING_SLOTS;
        if (ticket < room_until || ticket >= room_until + POLLING_THREADS) return ticket < room_until;
        const u32 ahead = number - ptx::load_acquire(ring + ISOMEM_CONSUMED_WORD);
        ptx::fetch_max_release(&state->consumed, ticket - ahead);
        return ahead < ISOMEM_RING_SLOTS;
    });
    if (failure.status) {
        // The proxy will never get past this ticket's slot.
        ptx::store(&state->ring_failure, ISOMEM_POISONED);
        return report(channel, failure);
    }
    if (slot.opcode == ISOMEM_OPCODE_PUT || slot.opcode == ISOMEM_OPCODE_ATOMIC)
        ptx::fetch_max(&state->posted, ticket + 1);

    Slot *place = reinterpret_cast<Slot *>(ring + ISOMEM_HEADER_WORDS) + number % ISOMEM_RING_SLOTS;
    const auto quarters = bit_cast<Vector<Vector<u32, 4>, 4>>(slot);
    for (int n = 0; n < 3; ++n) reinterpret_cast<Vector<u32, 4> *>(place)[n] = quarters.lanes[n];
    place->fourth = slot.fourth;
    place->reply = slot.reply;
    ptx::store_release(&place->sequence, number + 1);
    return true;
}

// The value's two words, the status, and the reply word.
ISOMEM_DEVICE const u32 *reply_words(Channel channel, u32 cell) {
    return channel.ring() + ISOMEM_HEADER_WORDS + ISOMEM_RING_SLOTS * ISOMEM_SLOT_WORDS +
           cell * ISOMEM_CELL_WORDS;
}

ISOMEM_DEVICE bool has_replied(Channel channel, u32 cell) {
    return ptx::load_acquire(reply_words(channel, cell) + 3) == channel.state()->cells[cell].reply;
}

constexpr u32 NO_CELL = ~0u;

ISOMEM_DEVICE void release_cell(Channel channel, u32 cell) {
    ptx::store_release(&channel.state()->cells[cell].lock, 0u);
}

// Waits for a free cell, for commands that concern `pe`. If that fails it gives `NO_CELL`.
ISOMEM_CALLED u32 claim_cell(Channel channel, u32 pe) {
    if (!has_ring(channel, pe)) return NO_CELL;
    u32 cell = 7 * blockIdx.x + threadIdx.x + threadIdx.x / 32;
    const Failure failure = await_proxy(channel, pe, [&] {
        cell = (cell + 1) % ISOMEM_RING_CELLS;
        Cell &candidate = channel.state()->cells[cell];
        if (ptx::swap_acquire(&candidate.lock, 1u) != 0) return false;
        if (!candidate.is_abandoned || has_replied(channel, cell)) return true;
        release_cell(channel, cell);
        return false;
    });
    return report(channel, failure) ? cell : NO_CELL;
}

struct Reply {
    bool is_ok;
    u64 value;
};

// Posts `slot` and waits for its reply in `cell`, which the caller has claimed.
ISOMEM_CALLED Reply run_in(Channel channel, u32 cell, Slot slot) {
    Cell &mine = channel.state()->cells[cell];
    slot.reply = mine.reply = ((mine.reply >> ISOMEM_CELL_BITS) + 1) << ISOMEM_CELL_BITS | cell;
    mine.is_abandoned = false;
    if (!post(channel, slot)) return {};
    // The root of a broadcast is not what it waits for.
    const u32 pe = slot.opcode < ISOMEM_OPCODE_FENCE ? slot.pe : ISOMEM_NO_PE;
    if (!report(channel, await_proxy(channel, pe, [&] { return has_replied(channel, cell); }))) {
        mine.is_abandoned = true;
        return {};
    }
    const u32 *words = reply_words(channel, cell);
    const u32 low = words[0], high = words[1];
    return report(channel, {words[2], low}) ? Reply{true, u64(high) << 32 | low} : Reply{};
}

ISOMEM_CALLED Reply run(Channel channel, Slot slot) {
    const u32 cell = claim_cell(channel, slot.pe);
    if (cell == NO_CELL) return {};
    const Reply reply = run_in(channel, cell, slot);
    release_cell(channel, cell);
    return reply;
}

// How many commands the next quiet has to cover, or 0 if it has nothing to do.
ISOMEM_DEVICE u64 unquieted(Channel channel) {
    const u64 posted = ptx::load(&channel.state()->posted);
    return posted > ptx::load_acquire(&channel.state()->quieted) ? posted : 0;
}

ISOMEM_DEVICE Slot of_all_contexts(u32 opcode) {
    Slot slot = command(opcode);
    slot.context = ISOMEM_ALL_CONTEXTS;
    return slot;
}

ISOMEM_DEVICE bool fence_ring(Channel channel) {
    return !unquieted(channel) || post(channel, of_all_contexts(ISOMEM_OPCODE_FENCE));
}

ISOMEM_DEVICE bool quiet_ring(Channel channel) {
    const u64 posted = unquieted(channel);
    if (!posted) return true;
    if (!run(channel, of_all_contexts(ISOMEM_OPCODE_QUIET)).is_ok) return false;
    ptx::fetch_max_release(&channel.state()->quieted, posted);
    return true;
}

} // namespace detail

// At each PE, this thread's earlier ops take effect before its later ones.
ISOMEM_DEVICE bool fence(Channel channel) {
    ptx::alias_fence();
    ptx::fence();
    return detail::fence_ring(channel);
}

// Returns once this thread's earlier ops have taken effect, with those of the threads that it has synced with.
ISOMEM_DEVICE bool quiet(Channel channel) {
    const bool is_ok = detail::quiet_ring(channel);
    ptx::alias_fence();
    ptx::full_fence();
    return is_ok;
}

} // namespace isomem

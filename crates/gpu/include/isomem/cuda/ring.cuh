// The ring's client: any thread can have the host's proxy carry out a command.
//
// The ring is host memory, where only loads and stores are atomic. So threads take their turns in device memory.
#pragma once

#include <isomem/cuda/channel.cuh>
#include <isomem/cuda/group.cuh>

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
    if (slot.opcode == ISOMEM_OPCODE_PUT || slot.opcode == ISOMEM_OPCODE_PUT_SIGNAL || slot.opcode == ISOMEM_OPCODE_ATOMIC)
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

// Locks a cell that awaits no reply, for commands that concern `pe`. If that fails it gives `NO_CELL`.
// In its first round it passes over the cells that would leave the caller more than `most_due` bytes to copy.
ISOMEM_CALLED u32 lock_cell(Channel channel, u32 pe, u32 most_due) {
    if (!has_ring(channel, pe)) return NO_CELL;
    u32 cell = 7 * blockIdx.x + threadIdx.x + threadIdx.x / 32, passed = 0;
    const Failure failure = await_proxy(channel, pe, [&] {
        cell = (cell + 1) % ISOMEM_RING_CELLS;
        Cell &candidate = channel.state()->cells[cell];
        if (ptx::swap_acquire(&candidate.lock, 1u) != 0) return false;
        const bool suits = candidate.due <= most_due || ++passed > ISOMEM_RING_CELLS;
        if (suits && (!candidate.is_detached || has_replied(channel, cell))) return true;
        release_cell(channel, cell);
        return false;
    });
    return report(channel, failure) ? cell : NO_CELL;
}

// A cell's piece of the staging memory. It is aligned like `local`, so that whole vectors cross the bus.
ISOMEM_DEVICE u64 piece_start(u32 cell, const u8 *local) { return u64(cell) * ISOMEM_PIECE_LEN + u64(local) % 16; }
constexpr u64 LONGEST_PIECE = ISOMEM_PIECE_LEN - 16;

// Whether the reply to a cell's non-blocking transfer says that it worked. It waits for the reply only if `is_patient`.
ISOMEM_CALLED bool has_transferred(Channel channel, u32 cell, bool is_patient) {
    const u32 pe = channel.state()->cells[cell].pe, *words = reply_words(channel, cell);
    return is_patient && report(channel, await_proxy(channel, pe, [&] { return has_replied(channel, cell); })) &&
           report(channel, {words[2], words[0]});
}

// Completes the non-blocking transfer of a cell that the group has locked, if it has one, whoever started it.
template <class Group> ISOMEM_CALLED bool complete_cell(Channel channel, Group group, u32 cell, bool is_patient) {
    enum : u32 { NONE, FAILED, DONE };
    State *state = channel.state();
    Cell &mine = state->cells[cell];
    const bool leads = group.rank() == 0;
    const bool is_open = leads && ptx::load(&mine.turns) % 2;
    const u32 outcome = group.from_first(!is_open ? NONE : has_transferred(channel, cell, is_patient) ? DONE : FAILED);
    if (outcome == NONE) return true;
    if (outcome == DONE && mine.due) copy(group, mine.local, channel.staging() + piece_start(cell, mine.local), mine.due);
    group.sync();
    if (leads) {
        mine.due = 0;
        if (outcome == FAILED) ptx::store(&state->has_lost_transfer, 1u);
        ptx::store_release(&mine.turns, ptx::load(&mine.turns) + 1);
        ptx::fetch_add_release(&state->open_transfers, ~0u);
    }
    return outcome == DONE;
}

// Waits for a free cell. The group's first thread then holds it. If that fails it gives `NO_CELL`.
template <class Group> ISOMEM_DEVICE u32 claim_cell(Channel channel, Group group, u32 pe) {
    const u32 cell = group.from_first(group.rank() == 0 ? lock_cell(channel, pe, 4096 * group.size()) : 0);
    if (cell != NO_CELL) complete_cell(channel, group, cell, true);
    return cell;
}

// Posts `slot` for a reply in `cell`, which the caller has claimed.
ISOMEM_DEVICE bool post_in(Channel channel, u32 cell, Slot slot) {
    Cell &mine = channel.state()->cells[cell];
    slot.reply = mine.reply = ((mine.reply >> ISOMEM_CELL_BITS) + 1) << ISOMEM_CELL_BITS | cell;
    mine.is_detached = false;
    return post(channel, slot);
}

// Posts a transfer of the claimed `cell`'s piece, and releases the cell. The thread that next claims it, or a quiet,
// copies `due` bytes of the piece to `local`.
ISOMEM_CALLED bool detach(Channel channel, u32 cell, Slot slot, u8 *local, u32 due) {
    Cell &mine = channel.state()->cells[cell];
    const bool is_ok = post_in(channel, cell, slot);
    if (is_ok) {
        mine.is_detached = true, mine.local = local, mine.due = due, mine.pe = slot.pe;
        ptx::fetch_add(&channel.state()->open_transfers, 1u);
        ptx::store_release(&mine.turns, ptx::load(&mine.turns) + 1);
    }
    release_cell(channel, cell);
    return is_ok;
}

// Locks a cell that has a non-blocking transfer, and returns true; or sees that another thread has completed that.
ISOMEM_CALLED bool lock_if_open(Channel channel, u32 cell) {
    Cell &mine = channel.state()->cells[cell];
    const u32 turns = ptx::load_acquire(&mine.turns);
    if (turns % 2 == 0) return false;
    bool holds = false;
    const Failure failure = await_proxy(channel, ISOMEM_NO_PE, [&] {
        return ptx::load_acquire(&mine.turns) != turns || (holds = ptx::swap_acquire(&mine.lock, 1u) == 0);
    });
    if (!report(channel, failure)) ptx::store(&channel.state()->has_lost_transfer, 1u);
    return holds;
}

// Completes the non-blocking transfers. After one has failed it drops the rest, so that none writes later.
template <class Group> ISOMEM_CALLED void complete_transfers(Channel channel, Group group) {
    const bool leads = group.rank() == 0;
    bool is_patient = true;
#pragma unroll 1
    for (u32 cell = 0; cell < ISOMEM_RING_CELLS; ++cell) {
        if (!group.from_first(leads && lock_if_open(channel, cell))) continue;
        is_patient &= complete_cell(channel, group, cell, is_patient);
        if (leads) release_cell(channel, cell);
    }
}

ISOMEM_DEVICE bool has_open_transfers(Channel channel) { return ptx::load_acquire(&channel.state()->open_transfers); }

struct Reply {
    bool is_ok;
    u64 value;
};

// Posts `slot` and waits for its reply in `cell`, which the caller has claimed.
ISOMEM_CALLED Reply run_in(Channel channel, u32 cell, Slot slot) {
    if (!post_in(channel, cell, slot)) return {};
    // The root of a broadcast is not what it waits for.
    const u32 pe = slot.opcode < ISOMEM_OPCODE_FENCE ? slot.pe : ISOMEM_NO_PE;
    if (!report(channel, await_proxy(channel, pe, [&] { return has_replied(channel, cell); }))) {
        channel.state()->cells[cell].is_detached = true;
        return {};
    }
    const u32 *words = reply_words(channel, cell);
    const u32 low = words[0], high = words[1];
    return report(channel, {words[2], low}) ? Reply{true, u64(high) << 32 | low} : Reply{};
}

ISOMEM_CALLED Reply run(Channel channel, Slot slot) {
    const u32 cell = claim_cell(channel, Thread(), slot.pe);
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
    if (has_open_transfers(channel)) complete_transfers(channel, Thread());
    // The lost transfer may be any thread's, so every quiet fails until the host's `finish`.
    if (ptx::load(&channel.state()->has_lost_transfer)) return false;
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

// The same for the ops of a group. Its threads share the copying that a `get_nbi` through the proxy has left.
template <class Group> ISOMEM_DEVICE bool quiet(Channel channel, Group group) {
    const bool leads = group.rank() == 0;
    group.sync();
    if (group.from_first(leads && detail::has_open_transfers(channel))) detail::complete_transfers(channel, group);
    return group.from_first(leads && quiet(channel));
}

} // namespace isomem

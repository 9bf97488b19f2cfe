// Puts and gets. The local side is any memory that the threads can reach.
#pragma once

#include <isomem/cuda/ring.cuh>

namespace isomem {

namespace detail {

// Up to 8 bytes travel in the command or its reply.
ISOMEM_CALLED bool transfer_inline(Channel channel, bool is_put, Place place, u8 *local, u32 len) {
    if (is_put) {
        u64 data = 0;
#pragma unroll 1
        for (u32 n = 0; n < len; ++n) data |= u64(local[n]) << 8 * n;
        return post(channel, command(ISOMEM_OPCODE_PUT, place, len, data));
    }
    const Reply reply = run(channel, command(ISOMEM_OPCODE_GET, place, len, 0));
#pragma unroll 1
    for (u32 n = 0; reply.is_ok && n < len; ++n) local[n] = u8(reply.value >> 8 * n);
    return reply.is_ok;
}

// A transfer whose local side is at `start` in the staging memory.
ISOMEM_DEVICE Slot staged(bool is_put, const Place &place, u64 len, u64 start) {
    Slot slot = command(is_put ? ISOMEM_OPCODE_PUT : ISOMEM_OPCODE_GET, place, len, start);
    slot.buffer = ISOMEM_STAGING_GRANT;
    return slot;
}

// Moves the bytes through a cell's piece of the staging memory.
template <class Group>
ISOMEM_CALLED bool transfer_staged(Channel channel, Group group, bool is_put, Place place, u8 *local, u64 len) {
    const bool leads = group.rank() == 0;
    if (len <= sizeof(u64))
        return group.from_first(leads && transfer_inline(channel, is_put, place, local, len));
    const u32 cell = claim_cell(channel, group, place.world_pe);
    if (cell == NO_CELL) return false;
    u8 *piece = channel.staging() + piece_start(cell, local);
    bool is_ok = true;
    for (u64 done = 0; is_ok && done < len; done += LONGEST_PIECE) {
        const u64 part = least(LONGEST_PIECE, len - done);
        Slot slot = staged(is_put, place, part, piece_start(cell, local));
        slot.offset += done;
        if (is_put) copy(group, piece, local + done, part);
        group.sync();
        is_ok = group.from_first(leads && run_in(channel, cell, slot).is_ok);
        if (is_ok && !is_put) copy(group, local + done, piece, part);
    }
    group.sync();
    if (leads) release_cell(channel, cell);
    return is_ok;
}

// Starts the transfer, with a cell for each piece. It waits for the proxy only when all cells are in use.
template <class Group>
ISOMEM_CALLED bool start_staged(Channel channel, Group group, bool is_put, Place place, u8 *local, u64 len) {
    bool is_ok = true;
    for (u64 done = 0; is_ok && done < len; done += LONGEST_PIECE) {
        const u32 cell = claim_cell(channel, group, place.world_pe), part = least(LONGEST_PIECE, len - done);
        if (cell == NO_CELL) return false;
        Slot slot = staged(is_put, place, part, piece_start(cell, local));
        slot.offset += done;
        if (is_put) copy(group, channel.staging() + piece_start(cell, local), local + done, part);
        group.sync();
        is_ok = group.from_first(group.rank() == 0 && detach(channel, cell, slot, local + done, is_put ? 0 : part));
    }
    return is_ok;
}

template <bool BLOCKS, class Group, class T>
ISOMEM_DEVICE bool transfer(Channel channel, Group group, bool is_put, At<T> remote, T *local, u64 count) {
    Place place;
    bool is_ok = locate(channel, remote, count, place);
    const u64 len = count * sizeof(T);
    u8 *bytes = reinterpret_cast<u8 *>(local);
    group.sync();
    if (is_ok && place.address)
        copy(group, is_put ? place.address : bytes, is_put ? bytes : place.address, len);
    // A short put waits for nothing anyway. Any thread may complete a get, so all must be able to reach its target.
    else if (is_ok && !BLOCKS && (is_put ? len > sizeof(u64) : __isGlobal(bytes)))
        is_ok = start_staged(channel, group, is_put, place, bytes, len);
    else if (is_ok && len > 0)
        is_ok = transfer_staged(channel, group, is_put, place, bytes, len);
    group.sync();
    return is_ok;
}

} // namespace detail

// Copies `count` elements to a PE. The group syncs before and after, and `source` may then be changed. The target has
// them by the next quiet or barrier.
template <class Group, class T>
ISOMEM_DEVICE bool put(Channel channel, Group group, At<T> target, const T *source, u64 count) {
    return detail::transfer<true>(channel, group, true, target, const_cast<T *>(source), count);
}

// Copies `count` elements from a PE. The group syncs before and after, and they are then there.
template <class Group, class T>
ISOMEM_DEVICE bool get(Channel channel, Group group, T *target, At<T> source, u64 count) {
    return detail::transfer<true>(channel, group, false, source, target, count);
}

// Like `put`, but it need not wait for the proxy. `source` may be changed after the next quiet or barrier.
template <class Group, class T>
ISOMEM_DEVICE bool put_nbi(Channel channel, Group group, At<T> target, const T *source, u64 count) {
    return detail::transfer<false>(channel, group, true, target, const_cast<T *>(source), count);
}

// Like `get`, but the elements are there only after the next quiet or barrier, which must come before the kernel ends.
template <class Group, class T>
ISOMEM_DEVICE bool get_nbi(Channel channel, Group group, T *target, At<T> source, u64 count) {
    return detail::transfer<false>(channel, group, false, source, target, count);
}

// One element, by one thread.
template <class T> ISOMEM_DEVICE bool put(Channel channel, At<T> target, detail::Same<T> value) {
    detail::Place place;
    if (!detail::locate(channel, target, 1, place)) return false;
    if (place.address) {
        *reinterpret_cast<T *>(place.address) = value;
        return true;
    }
    // Only a copy has its address taken, so that the direct path stays in registers.
    T copy = value;
    return detail::transfer_staged(channel, Thread(), true, place, reinterpret_cast<u8 *>(&copy), sizeof(T));
}

template <class T> ISOMEM_DEVICE T get(Channel channel, At<T> source) {
    detail::Place place;
    if (!detail::locate(channel, source, 1, place)) return T();
    if (place.address) return *reinterpret_cast<const T *>(place.address);
    T value = T();
    detail::transfer_staged(channel, Thread(), false, place, reinterpret_cast<u8 *>(&value), sizeof(T));
    return value;
}

} // namespace isomem

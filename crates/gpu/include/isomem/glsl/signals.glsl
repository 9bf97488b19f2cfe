// Signals, and the waits and tests for them. What was written before a signal is visible once a call has seen it.

// How a signal changes its word.
#define ISOMEM_SIGNAL_SET ISOMEM_OP_STORE
#define ISOMEM_SIGNAL_ADD ISOMEM_OP_ADD

// Sets a `uint64_t` or adds to it, after a fence.
uint isomem_signal(IsomemAt word, uint op, uint64_t value) {
    isomem_fence();
    return isomem_atomic(word, op, value);
}

bool isomem_holds(uint64_t word, uint compare, uint64_t value) {
    return compare == ISOMEM_CMP_EQ ? word == value
         : compare == ISOMEM_CMP_NE ? word != value
         : compare == ISOMEM_CMP_GT ? word > value
         : compare == ISOMEM_CMP_GE ? word >= value
         : compare == ISOMEM_CMP_LT ? word < value
         : word <= value;
}

// Looks for the first of `count` words of this PE that compares so with `value`, and sets `index` in the pass in
// which the call ends. Unless it `waits`, it ends with `count` if there is none.
uint isomem_find(IsomemRegion region, uint64_t offset, uint count, uint compare, uint64_t value, bool waits, inout uint index) {
    IsomemPeer peer = IsomemPeer(0, ISOMEM_NO_PE, 0);
    bool is_valid = isomem_require(compare <= ISOMEM_CMP_LE && count != 0, ISOMEM_BAD_ARGUMENT, ISOMEM_NO_PE)
        && isomem_resolve(isomem_at(region, region.pe, offset), 8 * uint64_t(count), peer)
        && isomem_require((offset & 7) == 0, ISOMEM_MISALIGNED, peer.world_pe);
    if (isomem_enter()) {
        // A word that has been found may change during the handover, so it is not read again.
        bool was_found = isomem_checkpoint.moved != 0;
        uint found = was_found ? uint(isomem_checkpoint.answer) : 0;
        while (is_valid && !was_found && found < count
            && !isomem_holds(atomicLoad(IsomemUlongs(peer.address).at[found], ISOMEM_ACQUIRE), compare, value)) found++;
        isomem_checkpoint.answer = found;
        isomem_fuel -= int(found);
        if (!is_valid) {
            isomem_complete();
        } else if (found < count) {
            if (isomem_complete_with_handover()) index = found;
        } else if (waits) {
            isomem_await(ISOMEM_NO_PE);
        } else {
            index = found;
            isomem_complete();
        }
    }
    return isomem_outcome_if(is_valid);
}

// Ends once a `uint64_t` of this PE compares so with `value`.
uint isomem_wait_until(IsomemRegion region, uint64_t offset, uint compare, uint64_t value) {
    uint unused = 0;
    return isomem_find(region, offset, 1, compare, value, true, unused);
}

// The same, for a whole workgroup.
uint isomem_wait_until_group(IsomemRegion region, uint64_t offset, uint compare, uint64_t value) {
    if (gl_LocalInvocationIndex == 0) isomem_wait_until(region, offset, compare, value);
    return isomem_sync_group();
}

// Looks at such a word once. `holds` is set in the pass in which the call ends.
uint isomem_test(IsomemRegion region, uint64_t offset, uint compare, uint64_t value, inout bool holds) {
    uint index = holds ? 0 : 1;
    uint outcome = isomem_find(region, offset, 1, compare, value, false, index);
    holds = index == 0;
    return outcome;
}

// Ends once any of `count` such words from `offset` on compares so. `index` is set to the first that does, in the
// pass in which the call ends.
uint isomem_wait_any(IsomemRegion region, uint64_t offset, uint count, uint compare, uint64_t value, inout uint index) {
    return isomem_find(region, offset, count, compare, value, true, index);
}

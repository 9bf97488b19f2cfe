// Puts and gets. Their local side is any device address, such as one from `isomem_mine`.

// The bytes for each lane between two looks at the fuel.
const uint ISOMEM_STRIDE = 4096;

// Goes on with a lane's share of the current call's copy.
void isomem_carry_on(uint64_t to, uint64_t from, uint64_t bytes, uint lane, uint lanes) {
    while (isomem_checkpoint.moved < bytes && isomem_fuel > 0) {
        uint64_t moved = isomem_checkpoint.moved;
        uint piece = uint(min(bytes - moved, uint64_t(ISOMEM_STRIDE * lanes)));
        isomem_fuel -= int(isomem_copy(to + moved, from + moved, piece, lane, lanes));
        isomem_checkpoint.moved += piece;
        isomem_progressed = true;
    }
    if (isomem_checkpoint.moved < bytes) {
        isomem_pass_state = ISOMEM_NOT_YET;
    } else {
        isomem_complete();
    }
}

// One lane's share of a put or a get. Through the proxy, the lanes take the pieces in turn.
bool isomem_transfer(uint opcode, bool blocks, IsomemAt remote, uint64_t local, uint64_t bytes, uint lane, uint lanes) {
    IsomemPeer peer;
    bool is_valid = isomem_resolve(remote, bytes, peer)
        && isomem_require(local != 0 || bytes == 0, ISOMEM_BAD_ARGUMENT, ISOMEM_NO_PE);
    if (isomem_enter()) {
        bool is_put = opcode == ISOMEM_OPCODE_PUT;
        if (!is_valid) {
            isomem_complete();
        } else if (isomem_all_direct || peer.address != 0) {
            isomem_carry_on(is_put ? peer.address : local, is_put ? local : peer.address, bytes, lane, lanes);
        } else {
            if (isomem_take_answer()) isomem_checkpoint.moved += ISOMEM_PIECE * lanes;
            uint64_t start = isomem_checkpoint.moved + ISOMEM_PIECE * lane;
            remote.offset += start;
            if (start < bytes) {
                uint64_t piece = min(bytes - start, uint64_t(ISOMEM_PIECE));
                IsomemSlot slot = isomem_slot_at(opcode, remote, peer, piece);
                if (!blocks) slot.third = local + start;
                isomem_ask(slot, peer.world_pe, true, local + start);
            } else {
                isomem_complete();
            }
        }
    }
    return is_valid;
}

bool isomem_transfer_group(uint opcode, bool blocks, IsomemAt remote, uint64_t local, uint64_t bytes) {
    isomem_sync_group();
    bool is_valid = isomem_transfer(opcode, blocks, remote, local, bytes, gl_LocalInvocationIndex, gl_WorkGroupSize.x);
    isomem_sync_group();
    return is_valid;
}

// Signals after a put to the same PE, if that was valid.
uint isomem_signal_put(bool is_valid, IsomemAt word, uint op, uint64_t value) {
    if (!is_valid) return isomem_outcome_if(false);
    if (isomem_enter()) {
        if (isomem_all_direct || isomem_on(word.region, word.pe, word.offset, 8) != 0) {
            isomem_memory_barrier();
            isomem_complete_with_handover();
        } else {
            isomem_run(isomem_ordering(ISOMEM_OPCODE_FENCE), ISOMEM_NO_PE, false);
        }
    }
    return isomem_atomic(word, op, value);
}

// Ends once the source may be changed. The target has the bytes by the next quiet or barrier.
uint isomem_put(IsomemAt to, uint64_t from, uint64_t bytes) {
    return isomem_outcome_if(isomem_transfer(ISOMEM_OPCODE_PUT, true, to, from, bytes, 0, 1));
}

// Ends once the bytes are there.
uint isomem_get(uint64_t to, IsomemAt from, uint64_t bytes) {
    return isomem_outcome_if(isomem_transfer(ISOMEM_OPCODE_GET, true, from, to, bytes, 0, 1));
}

// Starts a put, and waits for no reply. Keep the source until the next quiet or barrier, which completes the put.
uint isomem_put_nbi(IsomemAt to, uint64_t from, uint64_t bytes) {
    return isomem_outcome_if(isomem_transfer(ISOMEM_OPCODE_PUT, false, to, from, bytes, 0, 1));
}

// Starts a get. The bytes are there after the next quiet or barrier.
uint isomem_get_nbi(uint64_t to, IsomemAt from, uint64_t bytes) {
    return isomem_outcome_if(isomem_transfer(ISOMEM_OPCODE_GET, false, from, to, bytes, 0, 1));
}

// A put, and then a signal in `words` on the same PE. Whoever sees the signal sees the bytes.
uint isomem_put_signal(IsomemAt to, uint64_t from, uint64_t bytes, IsomemRegion words, uint64_t offset, uint op, uint64_t value) {
    bool is_valid = isomem_transfer(ISOMEM_OPCODE_PUT, true, to, from, bytes, 0, 1);
    return isomem_signal_put(is_valid, isomem_at(words, to.pe, offset), op, value);
}

// The same five for a whole workgroup, whose invocations all pass the same arguments.

uint isomem_put_group(IsomemAt to, uint64_t from, uint64_t bytes) {
    return isomem_outcome_if(isomem_transfer_group(ISOMEM_OPCODE_PUT, true, to, from, bytes));
}

uint isomem_get_group(uint64_t to, IsomemAt from, uint64_t bytes) {
    return isomem_outcome_if(isomem_transfer_group(ISOMEM_OPCODE_GET, true, from, to, bytes));
}

uint isomem_put_nbi_group(IsomemAt to, uint64_t from, uint64_t bytes) {
    return isomem_outcome_if(isomem_transfer_group(ISOMEM_OPCODE_PUT, false, to, from, bytes));
}

uint isomem_get_nbi_group(uint64_t to, IsomemAt from, uint64_t bytes) {
    return isomem_outcome_if(isomem_transfer_group(ISOMEM_OPCODE_GET, false, from, to, bytes));
}

uint isomem_put_signal_group(IsomemAt to, uint64_t from, uint64_t bytes, IsomemRegion words, uint64_t offset, uint op, uint64_t value) {
    bool is_valid = isomem_transfer_group(ISOMEM_OPCODE_PUT, true, to, from, bytes);
    if (gl_LocalInvocationIndex == 0) isomem_signal_put(is_valid, isomem_at(words, to.pe, offset), op, value);
    isomem_sync_group();
    return isomem_outcome_if(is_valid);
}

// A quiet for what the whole workgroup did before.
uint isomem_quiet_group() {
    isomem_sync_group();
    if (gl_LocalInvocationIndex == 0) isomem_quiet();
    return isomem_sync_group();
}

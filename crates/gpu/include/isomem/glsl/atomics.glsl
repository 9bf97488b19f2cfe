// Atomics and ordering, for one invocation.

// How often a compare-and-swap loop goes round in one pass.
const int ISOMEM_TRIES = 32;

bool isomem_has_op(uint type, uint op) {
    uint last = type == ISOMEM_TYPE_F64 ? ISOMEM_OP_COMPARE_EXCHANGE : type == ISOMEM_TYPE_F32 ? ISOMEM_OP_MAX : ISOMEM_OP_XOR;
    return type <= ISOMEM_TYPE_F64 && op <= last;
}

// Any atomic, on the bits of an `ISOMEM_TYPE_`. `previous` is set in the pass in which a fetch ends.
uint isomem_update(IsomemAt at, uint type, uint op, uint64_t operand, uint64_t expected, bool fetch, inout uint64_t previous) {
    IsomemPeer peer = IsomemPeer(0, ISOMEM_NO_PE, 0);
    bool is_valid = isomem_require(isomem_has_op(type, op), ISOMEM_BAD_ARGUMENT, ISOMEM_NO_PE)
        && isomem_resolve_word(at, isomem_size_of(type), peer);
    if (isomem_enter()) {
        if (!is_valid) {
            isomem_complete();
        } else if (isomem_all_direct || peer.atomics != 0) {
            uint64_t found;
            int tries = 0;
            while (!isomem_try_update(peer.address, type, op, operand, expected, found) && ++tries < ISOMEM_TRIES) {}
            isomem_fuel -= tries;
            if (tries < ISOMEM_TRIES) {
                previous = found;
                isomem_complete();
            } else {
                isomem_pass_state = ISOMEM_NOT_YET;
            }
        } else {
            IsomemSlot slot = isomem_slot_at(fetch ? ISOMEM_OPCODE_FETCH_ATOMIC : ISOMEM_OPCODE_ATOMIC, at, peer, operand);
            slot.ty = type;
            slot.op = op;
            slot.second = expected;
            if (isomem_run(slot, peer.world_pe, fetch) && fetch) previous = isomem_checkpoint.answer;
        }
    }
    return isomem_outcome_if(is_valid);
}

// `isomem_atomic`, `isomem_fetch` and `isomem_compare_exchange` take their type from the operand.
#define ISOMEM_ATOMICS(Number, type, to_bits, from_bits) \
    uint isomem_atomic(IsomemAt at, uint op, Number operand) { \
        uint64_t unused = 0; \
        return isomem_update(at, type, op, to_bits(operand), 0, false, unused); \
    } \
    uint isomem_fetch(IsomemAt at, uint op, Number operand, Number expected, inout Number previous) { \
        uint64_t bits = to_bits(previous); \
        uint outcome = isomem_update(at, type, op, to_bits(operand), to_bits(expected), true, bits); \
        previous = from_bits(bits); \
        return outcome; \
    } \
    uint isomem_fetch(IsomemAt at, uint op, Number operand, inout Number previous) { \
        return isomem_fetch(at, op, operand, Number(0), previous); \
    } \
    uint isomem_compare_exchange(IsomemAt at, Number expected, Number desired, inout Number previous) { \
        return isomem_fetch(at, ISOMEM_OP_COMPARE_EXCHANGE, desired, expected, previous); \
    }

float isomem_float_of(uint64_t bits) {
    return uintBitsToFloat(uint(bits));
}

ISOMEM_ATOMICS(uint, ISOMEM_TYPE_U32, uint, uint)
ISOMEM_ATOMICS(int, ISOMEM_TYPE_I32, uint, int)
ISOMEM_ATOMICS(uint64_t, ISOMEM_TYPE_U64, uint64_t, uint64_t)
ISOMEM_ATOMICS(int64_t, ISOMEM_TYPE_I64, uint64_t, int64_t)
ISOMEM_ATOMICS(float, ISOMEM_TYPE_F32, floatBitsToUint, isomem_float_of)

IsomemSlot isomem_ordering(uint opcode) {
    IsomemSlot slot = ISOMEM_EMPTY_SLOT;
    slot.opcode = opcode;
    return slot;
}

// Whether the ring has had a command since the last quiet.
bool isomem_ring_is_busy() {
    IsomemUints state = isomem_state();
    uint quieted = atomicLoad(state.at[ISOMEM_QUIETED_WORD], ISOMEM_RELAXED);
    return quieted != atomicLoad(state.at[ISOMEM_TICKETS_WORD], ISOMEM_RELAXED);
}

// This invocation's earlier puts and atomics take effect before its later ones.
uint isomem_fence() {
    if (isomem_enter()) {
        if (isomem_all_direct || (isomem_checkpoint.phase == ISOMEM_UNSENT && !isomem_ring_is_busy())) {
            isomem_complete();
        } else if (isomem_run(isomem_ordering(ISOMEM_OPCODE_QUIET), ISOMEM_NO_PE, true)) {
            atomicStore(isomem_state().at[ISOMEM_QUIETED_WORD], uint(isomem_checkpoint.answer), ISOMEM_RELAXED);
        }
        isomem_memory_barrier();
    }
    isomem_hand_over();
    return isomem_outcome();
}

shared uint isomem_quiets;

// Ends once this invocation's earlier puts, non-blocking gets and atomics have taken effect, and those of earlier dispatches.
uint isomem_quiet() {
    // A driver for x86 drops the memory barrier, and only a locked instruction keeps later loads behind stores.
    if (isomem_is_live()) atomicAdd(isomem_quiets, 1u);
    return isomem_fence();
}

// The client of the command ring. A call only describes its command, and `isomem_serve` carries that on after the
// pass, so a shader has this code once.
//
// The ring is host memory, which gets only loads and stores. Invocations take turns through the channel's state.
// It is a copy of the proxy's ring: the host passes commands on after a dispatch, and replies before one.

// The phases of a command.
const uint ISOMEM_UNSENT = 0;
const uint ISOMEM_HOLDS_CELL = 1;
const uint ISOMEM_SENT = 2;
const uint ISOMEM_ANSWERED = 3;

// The most bytes in one command of a transfer. They are staged as far from a vector's start as their local side.
const uint ISOMEM_PIECE = ISOMEM_CELL_STAGING - 16;

// The command of the suspended call, if it has one.
bool isomem_is_asking;
IsomemSlot isomem_command;
bool isomem_needs_reply;
// The local side of a transfer that goes through the reply cell's staging memory, or 0.
uint64_t isomem_local_side;
// Whether the invocation has put a command in the ring during this dispatch.
bool isomem_has_posted;

IsomemUints isomem_state() {
    return IsomemUints(isomem_channel().state);
}

// Takes the proxy's answer to the current call, if it has come.
bool isomem_take_answer() {
    bool has_come = isomem_checkpoint.phase == ISOMEM_ANSWERED;
    if (has_come) isomem_checkpoint.phase = ISOMEM_UNSENT;
    return has_come;
}

// Suspends the current call until the proxy has answered `command`, or without a reply, until that is in the ring.
void isomem_ask(IsomemSlot command, uint world_pe, bool needs_reply, uint64_t local_side) {
    isomem_await(world_pe);
    isomem_is_asking = true;
    isomem_command = command;
    isomem_needs_reply = needs_reply;
    isomem_local_side = local_side;
}

// Ends the current call through one command. True in the pass in which it has ended.
bool isomem_run(IsomemSlot command, uint world_pe, bool needs_reply) {
    bool has_ended = isomem_take_answer();
    if (has_ended) {
        isomem_complete();
    } else {
        isomem_ask(command, world_pe, needs_reply, 0);
    }
    return has_ended;
}

IsomemUints isomem_cell(IsomemUints ring) {
    uint word = ISOMEM_HEADER_WORDS + ISOMEM_RING_SLOTS * ISOMEM_SLOT_WORDS + isomem_checkpoint.cell * ISOMEM_CELL_WORDS;
    return IsomemUints(uint64_t(ring) + 4 * word);
}

// A cell is free if nobody holds it and its last command has been answered, which one comparison tells.
bool isomem_take_cell(IsomemUints ring) {
    isomem_checkpoint.cell = (gl_GlobalInvocationID.x + 37 * isomem_votes) % ISOMEM_RING_CELLS;
    isomem_checkpoint.reply = atomicLoad(isomem_cell(ring).at[3], ISOMEM_ACQUIRE);
    uint word = ISOMEM_CELL_STATE_WORDS + isomem_checkpoint.cell;
    bool is_taken = atomicCompSwap(isomem_state().at[word], isomem_checkpoint.reply, ISOMEM_NO_REPLY) == isomem_checkpoint.reply;
    isomem_memory_barrier();
    return is_taken;
}

void isomem_free_cell() {
    atomicStore(isomem_state().at[ISOMEM_CELL_STATE_WORDS + isomem_checkpoint.cell], isomem_checkpoint.reply, ISOMEM_RELEASE);
}

// Takes the next ticket if its slot is free. A ticket cannot be given back, so room is claimed first.
bool isomem_take_ticket(IsomemUints ring, uint first, out uint ticket) {
    IsomemUints state = isomem_state();
    uint limit = atomicLoad(ring.at[ISOMEM_CONSUMED_WORD], ISOMEM_ACQUIRE) - first + ISOMEM_RING_SLOTS;
    ticket = 0;
    // Without this look, claims that fail could keep the count high for ever.
    if (int(limit - atomicLoad(state.at[ISOMEM_CLAIMS_WORD], ISOMEM_RELAXED)) <= 0) {
        // No slot is freed during a dispatch.
        isomem_fuel = 0;
        return false;
    }
    if (int(limit - atomicAdd(state.at[ISOMEM_CLAIMS_WORD], 1u)) <= 0) {
        atomicAdd(state.at[ISOMEM_CLAIMS_WORD], ~0u);
        return false;
    }
    ticket = atomicAdd(state.at[ISOMEM_TICKETS_WORD], 1u, gl_ScopeDevice, gl_StorageSemanticsBuffer, ISOMEM_BOTH_WAYS);
    return true;
}

void isomem_post(IsomemUints ring) {
    uint first = atomicLoad(ring.at[ISOMEM_FIRST_WORD], ISOMEM_RELAXED), ticket;
    if (!isomem_take_ticket(ring, first, ticket)) return;
    isomem_checkpoint.reply = ((isomem_checkpoint.reply >> ISOMEM_CELL_BITS) + 1) << ISOMEM_CELL_BITS | isomem_checkpoint.cell;
    isomem_command.reply = isomem_needs_reply ? isomem_checkpoint.reply : ISOMEM_NO_REPLY;
    uint number = first + ticket, words[] = isomem_encode(isomem_command);
    uint64_t slot = uint64_t(ring) + 4 * (ISOMEM_HEADER_WORDS + number % ISOMEM_RING_SLOTS * ISOMEM_SLOT_WORDS);
    atomicStore(ring.at[ISOMEM_DEVICE_VERSION_WORD], ISOMEM_RING_VERSION, ISOMEM_RELAXED);
    IsomemVectors(slot).at[0] = uvec4(words[0], words[1], words[2], words[3]);
    IsomemVectors(slot).at[1] = uvec4(words[4], words[5], words[6], words[7]);
    IsomemVectors(slot).at[2] = uvec4(words[8], words[9], words[10], words[11]);
    IsomemUlongs(slot).at[6] = packUint2x32(uvec2(words[12], words[13]));
    IsomemUints(slot).at[14] = words[14];
    atomicStore(IsomemUints(slot).at[15], number + 1, ISOMEM_RELEASE);
    // A non-blocking transfer names its local side, and the host completes it. Its reply then frees the cell.
    bool is_non_blocking = isomem_command.third != 0;
    if (is_non_blocking) isomem_free_cell();
    isomem_checkpoint.phase = isomem_needs_reply && !is_non_blocking ? ISOMEM_SENT : ISOMEM_ANSWERED;
    isomem_has_posted = true;
    // A quiet's answer is how many commands it covers.
    isomem_checkpoint.answer = ticket + 1;
    isomem_progressed = true;
}

void isomem_take_reply(IsomemUints cell) {
    uint status = cell.at[2];
    uint64_t value = IsomemUlongs(uint64_t(cell)).at[0];
    isomem_free_cell();
    isomem_checkpoint.phase = ISOMEM_ANSWERED;
    isomem_progressed = true;
    if (isomem_command.opcode != ISOMEM_OPCODE_QUIET) isomem_checkpoint.answer = value;
    if (status != ISOMEM_OK) {
        // Every member hears of a call that they do not agree on, so they are still in step.
        bool is_refusal = status <= ISOMEM_MISALIGNED || status == ISOMEM_MISMATCH;
        isomem_give_up(status, uint(value), isomem_awaits_collective && !is_refusal);
    }
}

// Takes the suspended call's command as far as it can go without waiting.
void isomem_serve() {
    IsomemUints ring = IsomemUints(isomem_channel().ring);
    if (uint64_t(ring) == 0 || atomicLoad(ring.at[ISOMEM_STATE_WORD], ISOMEM_RELAXED) == ISOMEM_STATE_CLOSED) {
        isomem_give_up(ISOMEM_CLOSED, isomem_awaited, false);
        return;
    }
    uint phase = isomem_checkpoint.phase;
    bool is_new = phase == ISOMEM_UNSENT && isomem_needs_reply && isomem_take_cell(ring);
    bool has_reply = phase == ISOMEM_SENT && atomicLoad(isomem_cell(ring).at[3], ISOMEM_ACQUIRE) == isomem_checkpoint.reply;
    if (is_new) isomem_checkpoint.phase = ISOMEM_HOLDS_CELL;
    if (isomem_local_side != 0) {
        isomem_command.second = isomem_checkpoint.cell * ISOMEM_CELL_STAGING + (isomem_local_side & 15);
        uint64_t staged = isomem_channel().staging + isomem_command.second, local = isomem_local_side;
        bool is_get = isomem_command.opcode == ISOMEM_OPCODE_GET;
        if (is_get ? has_reply && isomem_cell(ring).at[2] == ISOMEM_OK : is_new) {
            isomem_fuel -= int(isomem_copy(is_get ? local : staged, is_get ? staged : local, uint(isomem_command.first), 0, 1));
        }
    }
    if (has_reply) {
        isomem_take_reply(isomem_cell(ring));
    } else if (isomem_checkpoint.phase == (isomem_needs_reply ? ISOMEM_HOLDS_CELL : ISOMEM_UNSENT)) {
        isomem_post(ring);
    }
}

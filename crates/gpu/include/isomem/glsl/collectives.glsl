// Calls that one workgroup of every member makes.

// What a shader's own barrier shows its peers. That of a built-in collective is never 0.
const uint ISOMEM_SHADER_CALL = 0;

void isomem_enter_collective() {
    isomem_in_collective = true;
    if (isomem_is_live() && (isomem_dispatch.flags & ISOMEM_AFTER_POISON) != 0) {
        isomem_give_up(ISOMEM_POISONED, ISOMEM_NO_PE, true);
    }
}

// A pad has a word for each workgroup and sender, twice over, since a sender can be one barrier ahead.
uint64_t isomem_pad_offset(uint epoch, uint sender) {
    return 8 * uint64_t((2 * gl_WorkGroupID.x + (epoch & 1)) * isomem_size() + sender);
}

void isomem_arrive(uint pe, uint epoch, uint call) {
    if (!isomem_enter()) return;
    IsomemAt at = isomem_at(isomem_pads(), pe, isomem_pad_offset(epoch, isomem_pe()));
    IsomemPeer peer = at.region.peers[pe];
    uint64_t word = packUint2x32(uvec2(call, epoch));
    // The word has one writer, so a store will do even where this device has no atomics.
    if (isomem_all_direct || peer.address != 0) {
        atomicStore(IsomemUlongs(peer.address + at.offset).at[0], word, ISOMEM_RELEASE);
        isomem_complete();
    } else {
        IsomemSlot slot = isomem_slot_at(ISOMEM_OPCODE_ATOMIC, at, peer, word);
        slot.ty = ISOMEM_TYPE_U64;
        slot.op = ISOMEM_OP_STORE;
        isomem_run(slot, peer.world_pe, false);
    }
}

void isomem_expect(uint pe, uint epoch, uint call) {
    if (!isomem_enter()) return;
    IsomemRegion pads = isomem_pads();
    // Looked at first: a PE may arrive and then leave.
    bool has_left = isomem_is_resumed()
        && atomicLoad(IsomemUints(isomem_channel().status).at[ISOMEM_LEFT_WORDS + pe], ISOMEM_ACQUIRE) != 0;
    IsomemUlongs pad = IsomemUlongs(pads.peers[pads.pe].address + isomem_pad_offset(epoch, pe));
    uvec2 shown = unpackUint2x32(atomicLoad(pad.at[0], ISOMEM_ACQUIRE));
    uint world_pe = pads.peers[pe].world_pe;
    if (shown.y == epoch) {
        if (shown.x != call) isomem_complain(ISOMEM_MISMATCH, world_pe);
        isomem_complete();
    } else if (has_left && isomem_checkpoint.moved != 0) {
        isomem_give_up(ISOMEM_PEER_LEFT, world_pe, true);
    } else {
        // The host may have set that word during this dispatch. Only the next one is sure to see an arrival before it.
        if (has_left) {
            isomem_checkpoint.moved = 1;
            isomem_fuel = 0;
        }
        isomem_await(world_pe);
    }
}

// A barrier, in which the members also compare their `call`.
uint isomem_meet(uint call) {
    bool is_valid = isomem_require(gl_WorkGroupID.x < ISOMEM_BARRIER_GROUPS, ISOMEM_BAD_ARGUMENT, ISOMEM_NO_PE);
    uint lane = gl_LocalInvocationIndex, pes = is_valid ? isomem_size() : 0;
    uint word = ISOMEM_EPOCH_WORDS + gl_WorkGroupID.x % ISOMEM_BARRIER_GROUPS;
    isomem_enter_collective();
    if (isomem_all_direct) {
        isomem_sync_group();
        isomem_hand_over();
    } else {
        isomem_quiet_group();
    }
    uint epoch = atomicLoad(isomem_state().at[word], ISOMEM_RELAXED) + 1;
    for (uint pe = lane; pe < pes; pe += gl_WorkGroupSize.x) isomem_arrive(pe, epoch, call);
    for (uint pe = lane; pe < pes; pe += gl_WorkGroupSize.x) isomem_expect(pe, epoch, call);
    isomem_sync_group();
    isomem_hand_over();
    if (isomem_once() && lane == 0 && is_valid) atomicStore(isomem_state().at[word], epoch, ISOMEM_RELAXED);
    isomem_in_collective = false;
    return isomem_outcome_if(is_valid);
}

// Ends once the workgroup of the same number on every member has come here. What those wrote before is then
// visible, and so is what earlier dispatches on their queues wrote.
uint isomem_barrier() {
    return isomem_meet(ISOMEM_SHADER_CALL);
}

// A collective of the proxy's, from one offset of the staging memory to another.
IsomemSlot isomem_collective_slot(uint opcode, uint type, uint64_t count, uint64_t source, uint64_t target) {
    IsomemSlot slot = ISOMEM_EMPTY_SLOT;
    slot.opcode = opcode;
    slot.ty = type;
    slot.segment = ISOMEM_STAGING_GRANT;
    slot.offset = target;
    slot.first = count;
    slot.second = source;
    slot.buffer_grant = ISOMEM_STAGING_GRANT;
    slot.other = ISOMEM_CHANNEL_TEAM;
    // The inbox ends where the grant does, and the proxy checks that.
    slot.fourth = ~0ul << 32;
    return slot;
}

void isomem_stage(uint64_t to, uint64_t from, uint64_t bytes) {
    isomem_sync_group();
    if (isomem_enter()) isomem_carry_on(to, from, bytes, gl_LocalInvocationIndex, gl_WorkGroupSize.x);
    isomem_sync_group();
}

// With a bad argument it still takes part, so that the other members hear of it.
uint isomem_collective(IsomemSlot slot, uint64_t target, uint64_t written, uint64_t source, uint64_t read) {
    uint64_t staging = isomem_channel().staging;
    bool fits = slot.first <= ISOMEM_BOX_LEN && max(read, written) <= ISOMEM_BOX_LEN;
    bool has_sides = (source != 0 || read == 0) && (target != 0 || written == 0);
    if (!isomem_require(fits, ISOMEM_BAD_RANGE, ISOMEM_NO_PE) || !has_sides) slot.ty = 0xff;
    bool copies = slot.ty != 0xff && staging != 0;
    isomem_enter_collective();
    isomem_stage(staging + slot.second, source, copies ? read : 0);
    if (gl_LocalInvocationIndex == 0 && isomem_enter()) isomem_run(slot, ISOMEM_NO_PE, true);
    isomem_stage(target, staging + slot.offset, copies ? written : 0);
    isomem_in_collective = false;
    return isomem_outcome();
}

// The proxy carries out the four below, for one workgroup of the dispatch at a time. A source or a target is any
// device address, and has at most ISOMEM_BOX_LEN bytes.

// Copies the bytes of member `root` to every other's.
uint isomem_proxy_broadcast(uint64_t address, uint64_t bytes, uint root) {
    IsomemSlot slot = isomem_collective_slot(ISOMEM_OPCODE_BROADCAST, ISOMEM_TYPE_U8, bytes, ISOMEM_INBOX, ISOMEM_INBOX);
    slot.pe = root;
    isomem_require(root < isomem_size(), ISOMEM_BAD_PE, root);
    bool is_root = root == isomem_pe();
    return isomem_collective(slot, address, is_root ? 0 : bytes, address, is_root ? bytes : 0);
}

// Lays the members' sources, of `bytes` each, end to end in every target.
uint isomem_proxy_all_gather(uint64_t target, uint64_t source, uint64_t bytes) {
    IsomemSlot slot = isomem_collective_slot(ISOMEM_OPCODE_ALL_GATHER, ISOMEM_TYPE_U8, bytes, ISOMEM_OUTBOX, ISOMEM_INBOX);
    return isomem_collective(slot, target, bytes * isomem_size(), source, bytes);
}

// Sends each member its block of the source, and lays what arrives end to end. A block has `bytes`.
uint isomem_proxy_all_to_all(uint64_t target, uint64_t source, uint64_t bytes) {
    uint64_t whole = min(bytes, uint64_t(ISOMEM_BOX_LEN + 1)) * isomem_size();
    IsomemSlot slot = isomem_collective_slot(ISOMEM_OPCODE_ALL_TO_ALL, ISOMEM_TYPE_U8, whole, ISOMEM_OUTBOX, ISOMEM_INBOX);
    return isomem_collective(slot, target, whole, source, whole);
}

// Combines `count` elements of an `ISOMEM_TYPE_` of at most 8 bytes with an `ISOMEM_OP_`.
uint isomem_proxy_allreduce(uint64_t target, uint64_t source, uint64_t count, uint type, uint op) {
    uint size = isomem_size_of(type);
    IsomemSlot slot = isomem_collective_slot(ISOMEM_OPCODE_ALLREDUCE, size == 0 ? 0xff : type, count, ISOMEM_OUTBOX, ISOMEM_INBOX);
    slot.op = op;
    return isomem_collective(slot, target, count * size, source, count * size);
}

// The collectives of a team in which some members are not mapped. A long one is pipelined between the machines. In the
// others, one block passes all data through the hosts' collectives.
//
// The hosts only move bytes, and the devices reduce.
#pragma once

#include "pipelined.cuh"

namespace isomem::builtin {

// A barrier that compares the members' calls.
ISOMEM_DEVICE bool agree(Relay relay, u32 call) {
    if (!relay.begin()) return false;
    if (threadIdx.x == 0) *reinterpret_cast<u32 *>(relay.outbox()) = call;
    if (!relay.exchange(ISOMEM_OPCODE_ALL_GATHER, sizeof(call))) return false;
    const Channel channel = relay.channel;
    bool is_ok = true;
#pragma unroll 1
    for (int member = threadIdx.x; member < channel.size(); member += blockDim.x)
        is_ok &= reinterpret_cast<const u32 *>(relay.inbox())[member] == call ||
                 fail(channel, ISOMEM_MISMATCH, channel.world_pe(member));
    return __syncthreads_and(is_ok);
}

// Each member reduces a share of every part, and then they gather the shares.
ISOMEM_DEVICE void allreduce(Relay relay, const Arguments &a, u8 *target, const u8 *source) {
    const u32 pes = relay.channel.size();
    const u64 longest = pes * relay.share();
    for (u64 done = 0; done < a.source_len; done += longest) {
        const u64 len = least(longest, a.source_len - done), share = ((len + pes - 1) / pes + 15) / 16 * 16;
        copy(Block(), relay.outbox(), source + done, len);
        if (!relay.exchange(ISOMEM_OPCODE_ALL_TO_ALL, pes * share)) return;
        combine_places(Grid(), at(relay.outbox()), at(relay.inbox(), pes, share), share, a.ty, Op(a.op));
        if (!relay.exchange(ISOMEM_OPCODE_ALL_GATHER, share)) return;
        copy(Block(), target + done, relay.inbox(), len);
    }
}

// What a member first tells each other one of a varying all-to-all, in elements.
struct Notice {
    u64 len;
    // Its longest block for anyone. The greatest of these tells all members how many exchanges follow.
    u64 longest;
};

// Exchanges the notices, and returns the longest block in bytes. It is 0 after a failure.
ISOMEM_DEVICE u64 announce_blocks(Relay relay, const Arguments &a, const u64 *sent, bool fits) {
    const Channel channel = relay.channel;
    const int pes = channel.size();
    Notice *outgoing = reinterpret_cast<Notice *>(relay.outbox());
    const Notice *incoming = reinterpret_cast<const Notice *>(relay.inbox());
    u64 longest = 0;
#pragma unroll 1
    for (int member = 0; fits && member < pes; ++member) longest = combine(Op::Max, longest, sent[member]);
#pragma unroll 1
    for (int member = threadIdx.x; member < pes; member += blockDim.x)
        outgoing[member] = {fits ? sent[member] : TOO_LONG, longest};
    if (!relay.exchange(ISOMEM_OPCODE_ALL_TO_ALL, pes * sizeof(Notice))) return 0;
#pragma unroll 1
    for (int member = 0; member < pes; ++member) {
        longest = combine(Op::Max, longest, incoming[member].longest);
        if (threadIdx.x == 0) block_ranges(channel)[member].len = incoming[member].len;
    }
    lay_out_blocks(channel, a);
    return longest * a.value;
}

ISOMEM_DEVICE void all_to_all_varying(Relay relay, const Arguments &a, u8 *target, const u8 *source) {
    const int pes = relay.channel.size();
    const u64 *sent = reinterpret_cast<const u64 *>(part(a.sent, relay.channel.pe(), a.sent_offset));
    const bool fits = find_block_range(sent, pes, 0, a.source_len / a.value).len != TOO_LONG;
    const u64 longest = announce_blocks(relay, a, sent, fits);
    for (u64 done = 0; done < longest; done += relay.share()) {
        const u64 stride = (least(relay.share(), longest - done) + 15) / 16 * 16;
        const auto due = [&](u64 elements) { return least(stride, elements * a.value - least(done, elements * a.value)); };
        const u8 *block = source;
#pragma unroll 1
        for (int member = 0; fits && member < pes; block += sent[member++] * a.value)
            copy(Block(), relay.outbox() + member * stride, block + done, due(sent[member]));
        if (!relay.exchange(ISOMEM_OPCODE_ALL_TO_ALL, pes * stride)) return;
#pragma unroll 1
        for (int member = 0; member < pes; ++member) {
            const BlockRange range = block_ranges(relay.channel)[member];
            copy(Block(), target + range.to * a.value + done, relay.inbox() + member * stride, due(range.len));
        }
    }
}

ISOMEM_DEVICE void through_the_hosts(Relay relay, const Arguments &a) {
    const u32 me = relay.channel.pe(), pes = relay.channel.size();
    u8 *target = part(a.target, me, a.target_offset);
    const u8 *source = part(a.source, me, a.source_offset);
    switch (a.task) {
    case ISOMEM_TASK_BROADCAST: relay.broadcast(target, a.target_len, a.pe); break;
    case ISOMEM_TASK_ALL_GATHER: relay.collect(target, source, a.source_len, true); break;
    case ISOMEM_TASK_ALL_TO_ALL: relay.collect(target, source, a.source_len / pes, false); break;
    case ISOMEM_TASK_ALL_TO_ALL_VARYING: all_to_all_varying(relay, a, target, source); break;
    case ISOMEM_TASK_REDUCE_SCATTER:
        relay.deal(source, a.target_len, false, [&](u64 done, u64 len, u64 stride) {
            combine_places(Grid(), at(target + done), at(relay.inbox(), pes, stride), len, a.ty, Op(a.op));
        });
        break;
    default: allreduce(relay, a, target, source);
    }
}

ISOMEM_DEVICE void relayed_collective(Channel channel, const Arguments &a) {
    const Relay relay = {channel};
    run_collective(
        channel, [&] { return agree(relay, a.call) && a.task != ISOMEM_TASK_BARRIER; },
        [&](Grid grid) { a.pipelined ? between_machines(channel, grid, a) : through_the_hosts(relay, a); },
        [&] {
            if (!a.pipelined) return;
            if (threadIdx.x == 0) ptx::store(&channel.state()->claimed_lanes, 0u);
            agree(relay, a.call);
        });
}

} // namespace isomem::builtin

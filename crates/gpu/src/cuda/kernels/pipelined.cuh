// The long collectives of a team that spans machines. The data crosses the network once for each machine, and not once
// for each member.
//
// The data is cut into pieces, and each piece is owned by one machine. A step deals with one piece of every machine:
//
// 1. Each machine reduces every piece over its own members, and sends that partial result to the piece's owner.
// 2. The owner reduces the partial results, and sends the result to every other machine.
// 3. Each machine writes the results to all its members.
//
// An all-gather has no data in the first phase, and a reduce-scatter none in the others. In a broadcast, only the root's
// machine has partial results. The signals are always sent, since they also say that a buffer is free again.
//
// The steps are dealt out to lanes. On each machine, one block of one member runs a lane. Lanes do not wait for each
// other, so some reduce while the pieces of others are on the network.
#pragma once

#include "block_ranges.cuh"
#include "combine.cuh"

namespace isomem::builtin {

// Reduces `count` elements of a half type to `float`s, or with `narrows` as many `float`s to that type.
ISOMEM_CALLED void combine_halves(Places to, Places from, u64 count, u32 type, Op op, bool narrows) {
#pragma unroll 1
    for (u64 n = threadIdx.x; n < count; n += blockDim.x) {
        float sum = 0;
#pragma unroll 1
        for (u32 place = 0; place < from.count; ++place) {
            const u8 *start = from[place];
            const float next = narrows                   ? reinterpret_cast<const float *>(start)[n]
                               : type == ISOMEM_TYPE_F16 ? to_float(reinterpret_cast<const f16 *>(start)[n])
                                                         : to_float(reinterpret_cast<const bf16 *>(start)[n]);
            sum = place == 0 ? next : combine(op, sum, next);
        }
        const u16 bits = type == ISOMEM_TYPE_F16 ? from_float<f16>(sum).bits : from_float<bf16>(sum).bits;
#pragma unroll 1
        for (u32 place = 0; place < to.count; ++place) {
            if (narrows) reinterpret_cast<u16 *>(to[place])[n] = bits;
            else reinterpret_cast<float *>(to[place])[n] = sum;
        }
    }
}

struct Piece {
    // Its offsets in the regions of the source and of the target, and its bytes.
    u64 from, to, len;
    // In an all-gather or a reduce-scatter, the member whose block it is a part of.
    u32 holder;
};

// Who is where, and how a collective's data is cut. Every member comes to the same pieces.
struct Pipeline {
    Channel channel;
    const Arguments &a;
    const Machines &machines = *reinterpret_cast<const Machines *>(channel.table->state + ISOMEM_STATE_LEN +
                                                                   ISOMEM_BLOCK_RANGE_LEN * channel.size());

    ISOMEM_DEVICE const u32 *starts() const { return reinterpret_cast<const u32 *>(&machines + 1); }
    ISOMEM_DEVICE const u32 *members_of(u32 machine) const { return starts() + machines.count + 1 + starts()[machine]; }
    ISOMEM_DEVICE u32 size_of(u32 machine) const { return starts()[machine + 1] - starts()[machine]; }

    ISOMEM_DEVICE u32 machine_of(u32 member) const {
        u32 index = 0, machine = 0;
        while (members_of(0)[index] != member) ++index;
        while (starts()[machine + 1] <= index) ++machine;
        return machine;
    }

    // The members of this machine, or with `skipped` at 1 the others.
    ISOMEM_DEVICE Places here(u64 table, u64 offset, u32 skipped = 0) const {
        const u32 size = size_of(machines.mine), first = skipped * (machines.position + 1);
        return {region(table), offset, 0, first, size - skipped, 0, members_of(machines.mine), size};
    }

    ISOMEM_DEVICE bool gathers() const { return a.task == ISOMEM_TASK_ALL_GATHER; }
    ISOMEM_DEVICE bool scatters() const { return a.task == ISOMEM_TASK_REDUCE_SCATTER; }
    ISOMEM_DEVICE bool broadcasts() const { return a.task == ISOMEM_TASK_BROADCAST; }
    // Partial results of half types travel as `float`s, so that they are rounded only once.
    ISOMEM_DEVICE bool widens() const { return element_size(a.ty) == 2 && machines.largest > 1; }

    // No member has more than ISOMEM_LANES of them.
    ISOMEM_DEVICE u32 lanes() const { return ISOMEM_LANES * machines.smallest; }
    // In the scratch space, each of a member's lanes has this many bytes for each machine's partial result.
    ISOMEM_DEVICE u32 room() const { return 2 * ISOMEM_SCRATCH_HALF_LEN / ISOMEM_LANES / machines.count / 32 * 32; }
    ISOMEM_DEVICE u32 longest() const { return widens() ? room() / 2 : room() - 16; }
    ISOMEM_DEVICE u64 block_len() const { return least(a.source_len, a.target_len); }

    ISOMEM_DEVICE u64 steps() const {
        const u64 pieces = (block_len() + longest() - 1) / longest();
        return gathers() || scatters() ? pieces * machines.largest : (pieces + machines.count - 1) / machines.count;
    }

    ISOMEM_CALLED Piece piece(u64 step, u32 owner) const {
        const u64 len = block_len();
        if (!gathers() && !scatters()) {
            const u64 start = least(len, (step * machines.count + owner) * longest());
            return {a.source_offset + start, a.target_offset + start, least(longest(), len - start), 0};
        }
        const u32 position = step % machines.largest, holder = members_of(owner)[position % size_of(owner)];
        const u64 start = step / machines.largest * longest();
        const u64 part = position < size_of(owner) ? least(longest(), len - start) : 0;
        const u64 in_whole = (gathers() ? a.target_offset : a.source_offset) + holder * len + start;
        const u64 in_block = a.in_place ? in_whole : (gathers() ? a.source_offset : a.target_offset) + start;
        return gathers() ? Piece{in_block, in_whole, part, holder} : Piece{in_whole, in_block, part, holder};
    }
};

static_assert(ISOMEM_SCRATCH_HALF_LEN / ISOMEM_LANES <= LONGEST_PIECE, "a piece fits a cell's staging memory");

// One block's part of a lane.
struct Lane : Pipeline {
    u32 number;
    // The machine of a broadcast's root.
    u32 origin;
    // It counts the lane's steps in all collectives, and is the value of their signals.
    u64 count;

    enum Phase : u32 { PARTIAL, RESULT };

    // The member that runs this lane on `machine`, and which of that member's lanes it is.
    ISOMEM_DEVICE u32 runner(u32 machine) const { return members_of(machine)[number % size_of(machine)]; }
    ISOMEM_DEVICE u32 index(u32 machine) const { return number / size_of(machine); }

    // Where the partial result of machine `sender` lies in the scratch space of the owner's runner.
    ISOMEM_DEVICE u64 inbox(u32 owner, u32 sender, const Piece &piece) const {
        return (index(owner) * machines.count + sender) * room() + (widens() ? 0 : piece.from % 16);
    }

    // Puts `len` bytes of a claimed cell's piece, from `start`, into a region of the runner on `machine`. Its signal follows.
    ISOMEM_CALLED bool send(u32 machine, Phase phase, u32 cell, u64 start, u64 table, u64 offset, u64 len) const {
        const Region<Pad> pads = channel.pads();
        const u64 word = u64(&pads.mine()[pads.pe()].lane_steps[index(machine)][phase]) - u64(pads.mine());
        const Place place = {nullptr, region(table)->offset + offset, channel.world_pe(runner(machine)), false};
        Slot slot = staged(true, place, len, start);
        slot.opcode = ISOMEM_OPCODE_PUT_SIGNAL;
        slot.op = ISOMEM_OP_STORE;
        slot.other = ISOMEM_DEVICE_GRANT;
        slot.third = count;
        slot.fourth = pads.table->offset + word;
        __syncthreads();
        return __syncthreads_and(threadIdx.x != 0 || detach(channel, cell, slot, nullptr, 0) || poison(channel));
    }

    ISOMEM_DEVICE u32 claim(u32 machine) const {
        const u32 cell = claim_cell(channel, Block(), channel.world_pe(runner(machine)));
        if (cell == NO_CELL && threadIdx.x == 0) poison(channel);
        return cell;
    }

    // Waits for every other machine's signal. None can be a step ahead, since it needs this machine's other signal first.
    ISOMEM_CALLED bool receive(Phase phase) const {
        bool is_ok = true;
#pragma unroll 1
        for (u32 machine = threadIdx.x; is_ok && machine < machines.count; machine += blockDim.x) {
            const u64 *word = &channel.pads().mine()[runner(machine)].lane_steps[index(machines.mine)][phase];
            is_ok = machine == machines.mine ||
                    await_member(channel, runner(machine), [&] { return ptx::load_acquire(word) == count; });
        }
        return __syncthreads_and(is_ok);
    }

    // Writes this machine's partial result of `piece`, and returns its bytes.
    ISOMEM_DEVICE u64 reduce_here(u8 *to, const Piece &piece) const {
        if (gathers() || (broadcasts() && machines.mine != origin)) return 0;
        const Places from = broadcasts() ? members(a.source, piece.from, a.pe, 1) : here(a.source, piece.from);
        if (widens()) combine_halves(at(to), from, piece.len / 2, a.ty, Op(a.op), false);
        else combine_places(Grid(), at(to), from, piece.len, a.ty, Op(a.op));
        return widens() ? 2 * piece.len : piece.len;
    }

    // This machine's own piece comes last, while the others are under way.
    ISOMEM_DEVICE bool exchange_partial_results(u64 step) const {
        const u64 scratch = channel.table->scratch;
#pragma unroll 1
        for (u32 n = 1; n <= machines.count; ++n) {
            const u32 owner = (machines.mine + n) % machines.count;
            const bool is_own = owner == machines.mine;
            const Piece it = piece(step, owner);
            const u32 cell = is_own ? 0 : claim(owner);
            if (cell == NO_CELL) return false;
            const u64 offset = inbox(owner, machines.mine, it), start = u64(cell) * ISOMEM_PIECE_LEN + offset % 16;
            const u64 len = reduce_here(is_own ? part(scratch, channel.pe(), offset) : channel.staging() + start, it);
            if (!is_own && !send(owner, PARTIAL, cell, start, scratch, offset, len)) return false;
        }
        return receive(PARTIAL);
    }

    // A result goes straight into the runner's target. Its machine has read the piece by then, so this works in place.
    ISOMEM_DEVICE bool exchange_results(u64 step) const {
        const u32 me = channel.pe(), mine = machines.mine;
        const Piece own = piece(step, mine);
        const u8 *partial = part(channel.table->scratch, me, inbox(mine, broadcasts() ? origin : 0, own));
        const Places from = gathers() ? members(a.source, own.from, own.holder, 1)
                                      : at(partial, broadcasts() ? 1 : machines.count, room());
        const Places to = scatters() ? members(a.target, own.to, own.holder, 1) : here(a.target, own.to);
        if (widens()) combine_halves(to, from, own.len / 2, a.ty, Op(a.op), true);
        else combine_places(Grid(), to, from, own.len, a.ty, Op(a.op));
#pragma unroll 1
        for (u32 n = 1; n < machines.count; ++n) {
            const u32 machine = (mine + n) % machines.count;
            // The claim also syncs the block.
            const u32 cell = claim(machine);
            if (cell == NO_CELL) return false;
            const u64 len = scatters() || (broadcasts() && machine == origin) ? 0 : own.len;
            const u8 *result = part(a.target, me, own.to);
            copy(Block(), channel.staging() + piece_start(cell, result), result, len);
            if (!send(machine, RESULT, cell, piece_start(cell, result), a.target, own.to, len)) return false;
        }
        return receive(RESULT);
    }

    // The root's machine has been sent nothing, and takes a broadcast's pieces from the root.
    ISOMEM_DEVICE void spread_results(u64 step) const {
        const bool is_origin = broadcasts() && machines.mine == origin;
        if (scatters() || size_of(machines.mine) == 1) return;
#pragma unroll 1
        for (u32 n = 1; n < machines.count; ++n) {
            const Piece it = piece(step, (machines.mine + n) % machines.count);
            combine_places(Grid(), here(a.target, it.to, !is_origin),
                           members(a.target, it.to, is_origin ? a.pe : channel.pe(), 1), it.len);
        }
    }
};

// Starts this block's run of a put to a member, or of a get from it.
ISOMEM_CALLED bool transfer_run(Channel channel, Grid grid, bool is_put, At<u8> remote, u8 *local, u64 len) {
    Place place;
    if (!locate(channel, remote, len, place)) return false;
    if (place.address) return copy(grid, is_put ? place.address : local, is_put ? local : place.address, len), true;
    const u64 each = len / grid.blocks + 1, start = least(len, grid.block * each);
    place.offset += start;
    return start_staged(channel, Block(), is_put, place, local + start, least(each, len - start));
}

// Every block of an all-to-all has one receiver, so it is simply put there.
ISOMEM_DEVICE void put_blocks(Channel channel, Grid grid, const Arguments &a) {
    const u32 me = channel.pe(), pes = channel.size();
    const u64 block = a.source_len / pes;
#pragma unroll 1
    for (u32 n = 1; n <= pes; ++n) {
        const u32 other = (me + n) % pes;
        const At<u8> target = {region(a.target), int(other), a.target_offset + me * block};
        if (transfer_run(channel, grid, true, target, part(a.source, me, a.source_offset + other * block), block)) continue;
        if (threadIdx.x == 0) poison(channel);
        return;
    }
}

// Blocks claim their member's lanes in order, and run each to its end. So the first lane that has not ended is running
// on every machine, however few blocks each member has resident.
ISOMEM_DEVICE void between_machines(Channel channel, Grid grid, const Arguments &a) {
    if (a.task == ISOMEM_TASK_ALL_TO_ALL) return put_blocks(channel, grid, a);
    State *state = channel.state();
    const Pipeline pipeline = {channel, a};
    const u32 lanes = pipeline.lanes(), origin = pipeline.broadcasts() ? pipeline.machine_of(a.pe) : 0;
    const u64 steps = pipeline.steps();
    for (;;) {
        const u32 index = draw(&state->claimed_lanes);
        const u32 number = pipeline.machines.position + index * pipeline.size_of(pipeline.machines.mine);
        if (number >= least(lanes, steps)) return;
        Lane lane = {pipeline, number, origin, state->lane_steps[index]};
        for (u64 step = number; step < steps; step += lanes) {
            ++lane.count;
            if (!lane.exchange_partial_results(step) || !lane.exchange_results(step)) return;
            lane.spread_results(step);
        }
        if (threadIdx.x == 0) state->lane_steps[index] = lane.count;
    }
}

} // namespace isomem::builtin

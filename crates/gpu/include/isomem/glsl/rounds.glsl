// Runs a shader's rounds for a bounded time, and keeps its place for the next dispatch.

ISOMEM_ARRAY(IsomemCheckpoints, IsomemCheckpoint, 8);

// Beside the outcomes of calls, what an invocation votes after a pass.
const uint ISOMEM_ANOTHER_ROUND = 1;
const uint ISOMEM_OUT_OF_FUEL = 4;

// The workgroup's latest vote.
uint isomem_ending;

IsomemCheckpoints isomem_checkpoints() {
    return IsomemCheckpoints(isomem_dispatch.halt + ISOMEM_CHECKPOINTS_OFFSET);
}

bool isomem_is_resumed() {
    return (isomem_dispatch.flags & ISOMEM_RESUMED) != 0;
}

void isomem_begin_pass() {
    isomem_calls = 0;
    isomem_pass_state = isomem_checkpoint.failed != 0 ? ISOMEM_FAILED : ISOMEM_DONE;
    isomem_is_waiting = false;
    isomem_is_asking = false;
    isomem_in_collective = false;
}

// Whether the workgroup has anything to do in this dispatch.
bool isomem_begin(IsomemDispatch dispatch) {
    isomem_dispatch = dispatch;
    isomem_checkpoint = IsomemCheckpoint(0, 0, 0, 0, 0, 0, 0, 0, ISOMEM_UNSENT, 0, 0);
    isomem_fuel = int(ISOMEM_FUEL);
    isomem_progressed = false;
    isomem_failure = uvec2(ISOMEM_OK, ISOMEM_NO_PE);
    isomem_votes = 0;
    isomem_ending = ISOMEM_DONE;
    isomem_awaited = ISOMEM_NO_PE;
    isomem_awaits_collective = false;
    isomem_command = ISOMEM_EMPTY_SLOT;
    isomem_needs_reply = false;
    isomem_local_side = 0;
    isomem_has_posted = false;
    if (gl_LocalInvocationIndex == 0) {
        isomem_ballots = uint[](0, 0);
        isomem_voters = 0;
    }
    barrier();

    if (isomem_is_skipped(dispatch)) return false;
    uint invocations = gl_NumWorkGroups.x * gl_WorkGroupSize.x;
    if (invocations > dispatch.invocations || gl_NumWorkGroups.yz != uvec2(1)) {
        isomem_complain(ISOMEM_BAD_ARGUMENT, ISOMEM_NO_PE);
        return false;
    }
    if (isomem_is_resumed()) {
        isomem_checkpoint = isomem_checkpoints().at[gl_GlobalInvocationID.x];
        if (isomem_checkpoint.batch + 1 != dispatch.ticket >> ISOMEM_BATCH_BITS) {
            isomem_checkpoint.failed = 0;
            return false;
        }
    }
    isomem_saved = u64vec2(isomem_checkpoint.saved_x, isomem_checkpoint.saved_y);
    isomem_begin_pass();
    return true;
}

// Fails the suspended call's wait if there is no hope for it. The host keeps the time.
void isomem_judge_wait() {
    uint wait_failure = isomem_dispatch.wait_failure, pe = isomem_awaited;
    if (wait_failure == ISOMEM_PEER_FAILED) {
        pe = atomicLoad(IsomemUints(isomem_channel().status).at[ISOMEM_ALARM_WORD], ISOMEM_RELAXED) - 1;
    }
    if (wait_failure != ISOMEM_OK && !isomem_progressed) {
        if (isomem_is_asking && isomem_checkpoint.phase != ISOMEM_UNSENT) isomem_free_cell();
        isomem_give_up(wait_failure, pe, isomem_awaits_collective);
    }
}

// Whether to make another pass.
bool isomem_end_pass(bool wants_another_round) {
    if (isomem_is_asking) isomem_serve();
    if (isomem_is_waiting) isomem_judge_wait();
    // No reply comes during a dispatch, and a peer that is waited for may first need the commands so far.
    bool holds_commands_back = isomem_has_posted && isomem_pass_state == ISOMEM_NOT_YET && !isomem_is_asking;
    if (isomem_checkpoint.phase == ISOMEM_SENT || holds_commands_back) isomem_fuel = 0;
    isomem_fuel -= int(isomem_dispatch.pass_cost);
    uint level = isomem_pass_state == ISOMEM_DONE && wants_another_round ? ISOMEM_ANOTHER_ROUND : isomem_pass_state;
    bool is_out_of_fuel = isomem_fuel <= 0 && isomem_pass_state == ISOMEM_NOT_YET;
    isomem_ending = isomem_vote(is_out_of_fuel ? ISOMEM_OUT_OF_FUEL : level);
    if (isomem_ending == ISOMEM_ANOTHER_ROUND) {
        isomem_checkpoint.round++;
        isomem_checkpoint.done = 0;
        isomem_progressed = true;
        isomem_ending = isomem_vote(isomem_fuel <= 0 ? ISOMEM_OUT_OF_FUEL : ISOMEM_NOT_YET);
    }
    isomem_begin_pass();
    return isomem_ending == ISOMEM_NOT_YET;
}

// Mesa 22.3's lavapipe runs every loop only once after an invocation's first 65,535 iterations.
bool isomem_loops_are_cut() {
    // The address is even, which the compiler cannot know.
    uint laps = 0, wanted = uint(isomem_dispatch.channel & 1) + 2;
    while (laps < wanted) laps++;
    return laps != wanted;
}

void isomem_end() {
    IsomemBatchResult result = IsomemBatchResult(isomem_dispatch.result);
    if (isomem_loops_are_cut()) isomem_failure = uvec2(ISOMEM_LOOPS_CUT, ISOMEM_NO_PE);
    bool is_suspended = isomem_ending == ISOMEM_OUT_OF_FUEL, has_failed = isomem_failure.x != ISOMEM_OK;
    if (is_suspended) {
        isomem_checkpoint.batch = isomem_dispatch.ticket >> ISOMEM_BATCH_BITS;
        isomem_checkpoint.saved_x = isomem_saved.x;
        isomem_checkpoint.saved_y = isomem_saved.y;
        isomem_checkpoints().at[gl_GlobalInvocationID.x] = isomem_checkpoint;
    }
    if (has_failed) {
        // The failure and its PE are neighbours, so one store keeps them together.
        IsomemUlongs failure = IsomemUlongs(isomem_channel().status + 4 * ISOMEM_FAILURE_WORD);
        if (uint(atomicLoad(failure.at[0], ISOMEM_RELAXED)) == ISOMEM_OK) {
            atomicStore(failure.at[0], packUint2x32(isomem_failure), ISOMEM_RELAXED);
        }
        if (isomem_checkpoint.failed > 1) {
            atomicStore(IsomemUints(isomem_channel().status).at[ISOMEM_POISONED_WORD], 1u, ISOMEM_RELAXED);
        }
        atomicStore(result.failed, 1u, ISOMEM_RELAXED);
    }
    if (has_failed || (is_suspended && gl_LocalInvocationIndex == 0)) {
        atomicStore(IsomemUlongs(isomem_dispatch.halt).at[0], isomem_dispatch.ticket, ISOMEM_RELAXED);
        atomicStore(result.halted, uint(isomem_dispatch.ticket) % (1u << ISOMEM_BATCH_BITS) + 1, ISOMEM_RELAXED);
        if (is_suspended) atomicStore(result.suspended, 1u, ISOMEM_RELAXED);
    }
    if (isomem_progressed && isomem_is_resumed()) atomicStore(result.progressed, 1u, ISOMEM_RELAXED);
}

// Defines `main`. It runs `bool body(uint round)` for round 0, and for the next while any invocation of the
// workgroup returns true.
#define ISOMEM_MAIN(dispatch, body) \
    void main() { \
        if (isomem_begin(dispatch)) { \
            while (isomem_end_pass(body(isomem_checkpoint.round))) {} \
        } \
        isomem_end(); \
    }

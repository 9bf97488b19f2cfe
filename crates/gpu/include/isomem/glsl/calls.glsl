// What makes a call resumable.
//
// No call spins. One that cannot end suspends its invocation, whose later calls then do nothing. The shader is run
// again from the top, in this dispatch or a later one, and the calls that have ended are skipped by their count.

// What a call returns.
const uint ISOMEM_DONE = 0;
const uint ISOMEM_FAILED = 2;
const uint ISOMEM_NOT_YET = 3;

// The invocation's own. It starts as zero, and outlasts rounds and dispatches.
u64vec2 isomem_saved;

IsomemDispatch isomem_dispatch;
IsomemCheckpoint isomem_checkpoint;
int isomem_fuel;
bool isomem_progressed;
// The invocation's first failure in this dispatch, and its PE.
uvec2 isomem_failure;

// The rest is about the current pass through the shader.
uint isomem_calls;
uint isomem_pass_state;
// Whether the suspended call waits for another PE or the proxy, and for whom.
bool isomem_is_waiting;
uint isomem_awaited;
bool isomem_awaits_collective;
// Whether a failure now would leave the members out of step.
bool isomem_in_collective;

shared uint isomem_ballots[2];
shared uint isomem_voters;
uint isomem_votes;

IsomemChannel isomem_channel() {
    return IsomemChannel(isomem_dispatch.channel);
}

// Whether the pass has caught up with the last one, and is not suspended.
bool isomem_is_live() {
    return isomem_calls >= isomem_checkpoint.done && isomem_pass_state == ISOMEM_DONE;
}

// Counts a call, and says whether to work on it.
bool isomem_enter() {
    bool is_live = isomem_is_live();
    isomem_calls++;
    return is_live;
}

// That of the latest call.
uint isomem_outcome() {
    return isomem_calls <= isomem_checkpoint.done ? ISOMEM_DONE : isomem_pass_state;
}

void isomem_complete() {
    isomem_checkpoint.done = isomem_calls;
    isomem_checkpoint.moved = 0;
    isomem_progressed = true;
}

void isomem_await(uint world_pe) {
    isomem_pass_state = ISOMEM_NOT_YET;
    isomem_is_waiting = true;
    isomem_awaited = world_pe;
    isomem_awaits_collective = isomem_in_collective;
}

bool isomem_shares_memory() {
    return (isomem_dispatch.flags & ISOMEM_SHARES_MEMORY) != 0;
}

// Ends the current call, and says whether it has. If other PEs' devices map the memory, that takes a new dispatch,
// before which the host releases the memory to them and acquires it again.
bool isomem_complete_with_handover() {
    bool has_ended = !isomem_shares_memory() || isomem_checkpoint.moved != 0;
    if (has_ended) {
        isomem_complete();
    } else {
        isomem_checkpoint.moved = 1;
        isomem_progressed = true;
        isomem_pass_state = ISOMEM_NOT_YET;
        isomem_fuel = 0;
    }
    return has_ended;
}

// A call that does only that.
void isomem_hand_over() {
    if (isomem_enter()) isomem_complete_with_handover();
}

// Tells the host of a failure after which the shader goes on.
void isomem_complain(uint status, uint pe) {
    if (isomem_failure.x == ISOMEM_OK) isomem_failure = uvec2(status, pe);
}

// Checks an argument, which counts only where the pass is live.
bool isomem_require(bool holds, uint status, uint pe) {
    if (!holds && isomem_is_live()) isomem_complain(status, pe);
    return holds;
}

// Ends the invocation, and at the next workgroup call its workgroup.
void isomem_give_up(uint status, uint pe, bool poisons) {
    isomem_complain(status, pe);
    isomem_pass_state = ISOMEM_FAILED;
    isomem_is_waiting = false;
    isomem_checkpoint.failed |= poisons ? 3 : 1;
}

// The highest `level` in the workgroup, which is below 8. Ballots are numbered, so none is ever cleared.
uint isomem_vote(uint level) {
    uint number = ++isomem_votes;
    if (level != 0) atomicMax(isomem_ballots[number & 1], number << 3 | level);
    atomicAdd(isomem_voters, 1u);
    // On a correct driver this is one barrier. On Mesa 22.3's lavapipe, a subgroup that has passed more memory
    // barriers than the others comes late. The unused lanes of a subgroup read 0 there, which has to end the loop.
    do {
        barrier();
    } while (atomicAdd(isomem_voters, 0u) - 1 < number * gl_WorkGroupSize.x - 1);
    uint ballot = isomem_ballots[number & 1];
    return ballot >> 3 == number ? ballot & 7 : 0;
}

// True in exactly one pass: the first in which all earlier calls of this invocation have ended.
bool isomem_once() {
    bool is_live = isomem_enter();
    if (is_live) isomem_complete();
    return is_live;
}

// Ends once every invocation of the workgroup has come here, and orders their accesses.
uint isomem_sync_group() {
    if (isomem_calls++ >= isomem_checkpoint.done) {
        isomem_memory_barrier();
        uint worst = isomem_vote(isomem_pass_state);
        isomem_memory_barrier();
        if (worst == ISOMEM_DONE) isomem_complete();
        if (isomem_pass_state == ISOMEM_DONE) isomem_pass_state = worst;
    }
    return isomem_outcome();
}

// True in exactly one pass, for the whole workgroup at once. What it guards may use `barrier()`.
bool isomem_once_group() {
    isomem_sync_group();
    return isomem_once();
}

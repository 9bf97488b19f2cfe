// The device code under ThreadSanitizer, against the CPU's results.
//
//     races                      runs every check
//     races CHECK WHAT WHERE     runs one, without the releases, acquires or barriers of a function or a file
#include "job.h"

#include <map>
#include <string_view>

namespace {

std::string_view planted_what, planted_where;

constexpr u32 LEN = 3 * 203;

u32 value(u32 pe, u32 index, u32 round) { return (pe + 1) * (index % 97 + round); }

u32 total(u32 index, u32 round) { return value(PES * (PES + 1) / 2 - 1, index, round); }

// What a collective is given, and what is then due at each index of its target.
struct Collective {
    u32 task;
    bool in_place;
    u32 source_len, target_len;
    float (*due)(u32 me, u32 index, u32 round);
};

constexpr u32 EACH = LEN / PES;
const auto SUM = [](u32, u32 index, u32 round) -> float { return total(index, round); };
const auto DEALT = [](u32 me, u32 n, u32 round) -> float { return value(n / EACH, me * EACH + n % EACH, round); };

const Collective COLLECTIVES[] = {
    {ISOMEM_TASK_TWO_SHOT, true, LEN, LEN, SUM},
    {ISOMEM_TASK_ONE_SHOT, false, LEN, LEN, SUM},
    {ISOMEM_TASK_STAGED_ONE_SHOT, true, LEN, LEN, SUM},
    {ISOMEM_TASK_STAGED_ONE_SHOT, false, LEN, LEN, SUM},
    {ISOMEM_TASK_STAGED_ONE_SHOT, true, LEN, LEN, SUM},
    {ISOMEM_TASK_REDUCE_SCATTER, false, LEN, EACH, [](u32 me, u32 n, u32 round) -> float { return total(me * EACH + n, round); }},
    {ISOMEM_TASK_ALL_GATHER, false, EACH, LEN, [](u32, u32 n, u32 round) -> float { return value(n / EACH, n % EACH, round); }},
    {ISOMEM_TASK_ALL_TO_ALL, true, LEN, LEN, DEALT},
    {ISOMEM_TASK_ALL_TO_ALL, false, LEN, LEN, DEALT},
    {ISOMEM_TASK_ALL_TO_ALL_VARYING, false, LEN, LEN, DEALT},
    {ISOMEM_TASK_BROADCAST, true, LEN, LEN, [](u32, u32 n, u32 round) -> float { return value(1, n, round); }},
};

// Runs a collective on `float`s from the second element of A on.
void launch(Pe &pe, Route route, const Collective &it, u32 blocks) {
    const Name target = it.in_place ? A : B;
    Arguments a = {u64(&pe.table),
                   u64(&pe.tables[A]), 4, 4 * it.source_len,
                   u64(&pe.tables[target]), 4, 4 * it.target_len,
                   u64(&pe.tables[C]), 0, u64(&pe.tables[D]), 0, 4,
                   it.task, it.task, 1, ISOMEM_TYPE_F32, ISOMEM_OP_ADD, it.in_place, route == Route::Multicast,
                   route == Route::Machines};
    // Those that only move data take bytes.
    if (it.task == ISOMEM_TASK_ALL_GATHER || it.task == ISOMEM_TASK_BROADCAST) a.ty = ISOMEM_TYPE_U8;
    const bool is_relayed = route == Route::Proxy || route == Route::Machines;
    pe.launch(blocks, THREADS, [&] { is_relayed ? isomem_relayed(a) : isomem_collective(a); });
}

// Each PE writes its source just before a collective, and reads its target just after.
void check_collective(Pe &pe, Route route, const Collective &it, u32 blocks, u32 round) {
    for (u32 n = 0; n < it.source_len; ++n) pe.own<float>(A)[1 + n] = value(pe.me, n, round);
    for (u32 n = 0; n < PES; ++n) pe.own<u64>(C)[n] = EACH;
    launch(pe, route, it, blocks);
    for (u32 n = 0; n < it.target_len; ++n)
        check(pe.own<float>(it.in_place ? A : B)[1 + n] == it.due(pe.me, n, round), "a collective's result is wrong");
}

// The PEs' grids differ.
void collectives(Route route) {
    run_job(route, PART_LEN, [&](Pe &pe) {
        u32 round = 0;
        for (const Collective &it : COLLECTIVES) {
            // This job's proxy has no broadcast.
            if (route == Route::Proxy && it.task == ISOMEM_TASK_BROADCAST) continue;
            const bool is_staged = it.task == ISOMEM_TASK_STAGED_ONE_SHOT;
            const bool swaps = it.task == ISOMEM_TASK_ALL_TO_ALL && it.in_place;
            if (route == Route::Machines && (is_staged || swaps || it.task == ISOMEM_TASK_ALL_TO_ALL_VARYING)) continue;
            check_collective(pe, route, it, route == Route::Proxy || is_staged ? 1 : 1 + (pe.me + round) % 3, round);
            ++round;
        }
    });
}

// Each lane has two steps or one, and some blocks run several lanes.
void lanes(Route route) {
    constexpr u32 LONG = 270'000;
    run_job(route, PART_LEN, [&](Pe &pe) {
        check_collective(pe, route, {ISOMEM_TASK_TWO_SHOT, true, LONG, LONG, SUM}, 1 + pe.me, 0);
    });
}

// PE 0 comes only once the others' spare blocks have ended, as if it needed their room on the GPU.
void late_member(Route route) {
    constexpr u32 BLOCKS = 3;
    run_job(route, PART_LEN, [&](Pe &pe) {
        for (u32 other = 1; pe.me == 0 && other < PES; ++other)
            while (ptx::load(&pes[other].channel().state()->finished_blocks) != BLOCKS - 1)
                std::this_thread::sleep_for(std::chrono::milliseconds(1));
        for (u32 round = 0; round < 2; ++round) check_collective(pe, route, COLLECTIVES[0], BLOCKS, round);
    });
}

// There are more calls than reply cells. Every thread then quiets by itself, or the group does.
void nonblocking(Route route) {
    constexpr u32 BYTES = 1500;
    for (u64 by_group = 0; by_group < 2; ++by_group)
        run_job(route, PART_LEN, [&](Pe &pe) {
            for (u32 n = 0; n < BYTES; ++n) pe.own<u8>(B)[n] = value(pe.me, n, 0);
            pe.run(trial::case_nonblocking, 1, 2, BYTES, 21, by_group);
            for (u32 n = 0; n < BYTES; ++n)
                check(pe.own<u8>(B)[BYTES - 1 - n] == u8(value(pe.me, n, 0)), "a quiet came early");
            pe.launch(1, 1, [&] {
                const At<u8> remote = {&pe.tables[A].head, int(pe.me + 1) % int(PES), 0};
                for (const auto is_put : {false, true}) {
                    if (is_put) put_nbi(pe.channel(), Thread(), remote, pe.own<u8>(B), 100);
                    else get_nbi(pe.channel(), Thread(), pe.own<u8>(C), remote, 100);
                    check(ptx::load(&pe.channel().state()->open_transfers) == 1, "a call has waited for the proxy");
                    quiet(pe.channel());
                }
            });
        });
}

// One thread's get fails, and its quiet may drop the other's. Neither may hear that all is well, until the host has.
void lost_transfer(Route route) {
    run_job(route, PART_LEN, [&](Pe &pe) {
        const At<u8> remote = {&pe.tables[A].head, int(pe.me + 1) % int(PES), 0};
        const auto get = [&](u64 len) { get_nbi(pe.channel(), Thread(), pe.own<u8>(threadIdx.x == 0 ? B : C), remote, len); };
        check(shim::launch({1}, {2}, [&] {
            get(threadIdx.x == 0 ? FAILING_LEN : 100);
            for (u32 turn = 0; turn < 2; ++turn) {
                __syncthreads();
                check(turn != threadIdx.x || !quiet(pe.channel()), "a quiet has hidden a lost transfer");
            }
        }), "a kernel trapped");
        check(ptx::swap(pe.status + ISOMEM_FAILURE_WORD, 0u) == ISOMEM_PEER_LEFT, "the host was not told");
        Arguments finish = {u64(&pe.table)};
        finish.task = ISOMEM_TASK_QUIET;
        pe.launch(1, 1, [&] { isomem_transfer(finish); });
        pe.launch(1, 1, [&] { get(100), check(quiet(pe.channel()), "a failure has outlasted the host's quiet"); });
    });
}

void barriers(Route route) {
    constexpr u32 BLOCKS = 2, ROUNDS = 2;
    run_job(route, 4 * BLOCKS * THREADS, [](Pe &pe) {
        for (u32 n = 0; n < BLOCKS * THREADS; ++n) pe.own<u32>(B)[n] = value(pe.me, n, 0);
        pe.run(trial::case_rotate, BLOCKS, ROUNDS);
        for (u32 n = 0; n < BLOCKS * THREADS; ++n)
            check(pe.own<u32>(B)[n] == value((pe.me + ROUNDS * (PES - 2)) % PES, n, 0) + ROUNDS, "a value was lost");
    });
}

void signals(Route route) {
    // A third round would rely on a fence.
    constexpr u32 ROUNDS = 2;
    for (u64 group = 0; group < 3; ++group)
        run_job(route, PART_LEN, [&](Pe &pe) {
            pe.tables[B].head.len = 4 * LEN;
            for (u32 n = 0; n < LEN; ++n) pe.own<u32>(B)[n] = value(pe.me, n, 0);
            pe.run(trial::case_pass_on, 1, group, ROUNDS);
            for (u32 n = 0; n < LEN; ++n)
                check(pe.own<u32>(B)[n] == value((pe.me + PES - ROUNDS) % PES, n, 0) + ROUNDS, "a signal came early");
        });
}

// Through the proxy, this is more than one lap of the ring.
void atomics(Route route) {
    constexpr u32 BLOCKS = 2, ROUNDS = 12, ALL = PES * BLOCKS * THREADS;
    std::atomic<u64> tickets = 0;
    std::barrier<> ended(PES);
    run_job(route, 32, [&](Pe &pe) {
        pe.run(trial::case_contend, BLOCKS, ROUNDS);
        tickets += *pe.own<u64>(B);
        ended.arrive_and_wait();
        const bool is_whole = pe.own<u8>(A)[1] == u8(3 * ALL * ROUNDS) && pe.own<u64>(A)[2] == ALL * ROUNDS;
        check(pe.me > 0 || (is_whole && tickets == ALL * (ALL - 1) / 2), "an atomic was lost");
    });
}

void multimem(Route route) {
    constexpr u32 COUNT = 200;
    run_job(route, 4 * COUNT, [](Pe &pe) {
        for (u32 bytes : {4, 8, 16}) {
            for (u32 n = 0; n < COUNT; ++n) pe.own<float>(A)[n] = value(pe.me, n, bytes);
            pe.run(trial::case_multimem, 1, ISOMEM_TYPE_F32, bytes);
            for (u32 n = 0; n < COUNT; ++n) check(pe.own<float>(B)[n] == total(n, bytes), "a sum is wrong");
        }
    });
}

// Each of the host's atomics finds what the one before it left, in another lane.
void host_ops(Route) {
    constexpr u32 STEPS = 40;
    u32 word = 0;
    builtin::Step steps[STEPS];
    for (u32 n = 0; n < STEPS; ++n) steps[n] = {u64(&word), n + 1, 0, ISOMEM_TYPE_U32, ISOMEM_OP_SWAP};
    check(shim::launch({1}, {32}, [&] { isomem_apply({steps, STEPS}); }), "a kernel trapped");
    for (u32 n = 0; n < STEPS; ++n) check(steps[n].first == n, "the ops are out of order");
}

const std::map<std::string_view, std::pair<void (*)(Route), Route>> CHECKS = {
    {"collectives", {collectives, Route::Mapped}},
    {"collectives-multicast", {collectives, Route::Multicast}},
    {"collectives-proxy", {collectives, Route::Proxy}},
    {"collectives-machines", {collectives, Route::Machines}},
    {"lanes", {lanes, Route::Machines}},
    {"late-member", {late_member, Route::Mapped}},
    {"nonblocking-proxy", {nonblocking, Route::Proxy}},
    {"lost-transfer", {lost_transfer, Route::Proxy}},
    {"barriers", {barriers, Route::Mapped}},
    {"barriers-proxy", {barriers, Route::Proxy}},
    {"signals", {signals, Route::Mapped}},
    {"signals-proxy", {signals, Route::Proxy}},
    {"atomics", {atomics, Route::Mapped}},
    {"atomics-proxy", {atomics, Route::Proxy}},
    {"multimem", {multimem, Route::Mapped}},
    {"multimem-multicast", {multimem, Route::Multicast}},
    {"host-ops", {host_ops, Route::Mapped}},
};

} // namespace

bool shim::is_planted(const char *what, Site site) {
    return !planted_what.empty() && what == planted_what &&
           (site.function == planted_where || std::string_view(site.file).ends_with(planted_where));
}

shim::Spread shim::spread(uint64_t address) {
    check(address >= MULTICAST, "multimem needs a multicast address");
    Spread spread = {};
    for (const Pe &pe : pes) spread.places[spread.count++] = pe.segment + (address - MULTICAST);
    return spread;
}

int main(int count, char **arguments) {
    if (count == 4) planted_what = arguments[2], planted_where = arguments[3];
    for (const auto &[name, check] : CHECKS) {
        if (count > 1 && name != arguments[1]) continue;
        // Spare blocks that ran out of patience would leave the work to one, which races with none.
        shim::is_clock_frozen = check.first != late_member;
        check.first(check.second);
        printf("ok %s\n", name.data());
    }
}

/* The cases, written once so that every contender does the same work.
 *
 * Each does `ops` operations between start_clock and stop_clock, and says whether the results were
 * right. `salt` differs from one call to the next, so that what an earlier one left cannot pass.
 * crates/cli/src/bench does the same in Rust. */
#ifndef CASES_H
#define CASES_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>
#include <time.h>

#include "memory.h"

static long salt;
static double started_ns, elapsed_ns;

static double now_ns(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e9 + (double)now.tv_nsec;
}

static void start_clock(void) {
    barrier();
    started_ns = now_ns();
}

static void stop_clock(void) {
    elapsed_ns = now_ns() - started_ns;
    barrier();
}

static int next_pe(void) { return (me + 1) % pes; }

/* In the point-to-point cases PE 0 works while the other waits in a barrier. */
static long ops_of_origin(long ops) { return me == 0 ? ops : 0; }

static long pattern(int pe, size_t index) { return (salt << 32) + (long)pe * TABLE_WORDS + (long)index; }

static void fill(long *words, size_t count) {
    for (size_t i = 0; i < count; i++) words[i] = pattern(me, i);
}

static bool came_from(int pe, size_t first, const long *words, size_t count) {
    bool ok = true;
    for (size_t i = 0; i < count; i++) ok &= words[i] == pattern(pe, first + i);
    return ok;
}

static bool put8(long ops) {
    long *word = &heap->word, count = ops_of_origin(ops);
    int pe = next_pe();
    *word = 0;
    start_clock();
    for (long i = 1; i <= count; i++) put_quiet(word, i, pe);
    stop_clock();
    return *word == ops - count;
}

static bool get8(long ops) {
    long *word = &heap->word, count = ops_of_origin(ops), sum = 0;
    int pe = next_pe();
    *word = salt + me;
    start_clock();
    for (long i = 0; i < count; i++) sum += get(word, pe);
    stop_clock();
    return sum == count * (salt + pe);
}

static bool fetch_add_heap(long ops) {
    long *word = &heap->word, count = ops_of_origin(ops), wrong = 0;
    int pe = next_pe();
    *word = 0;
    start_clock();
    for (long i = 0; i < count; i++) wrong |= fetch_add(word, 1, pe) ^ i;
    stop_clock();
    return !wrong && *word == ops - count;
}

static bool put1m(long ops) {
    long *source = heap->source.words, *dest = heap->dest.words, count = ops_of_origin(ops);
    int pe = next_pe();
    fill(source, MIB_WORDS);
    start_clock();
    for (long i = 0; i < count; i++) put_many_quiet(dest, source, MIB_WORDS, pe);
    stop_clock();
    return me == 0 || came_from(0, 0, dest, MIB_WORDS);
}

static bool barriers(long ops) {
    start_clock();
    for (long i = 0; i < ops; i++) barrier();
    stop_clock();
    put_soon(&heap->word, salt, next_pe());
    barrier();
    return heap->word == salt;
}

/* Small whole numbers, whose sums are exact in any order. */
static float addend(int pe, long index) { return (float)((salt + index) % 1024 + pe); }
static float total(long index) { return addend(0, index) * (float)pes + (float)(pes * (pes - 1) / 2); }

static bool allreduce8(long ops) {
    bool ok = true;
    start_clock();
    for (long i = 0; i < ops; i++) {
        float *source = heap->small[i & 1].source, *dest = heap->small[i & 1].dest;
        source[0] = addend(me, i);
        source[1] = addend(me, i + 1);
        sum_floats(dest, source, 2);
        ok &= dest[0] == total(i) && dest[1] == total(i + 1);
    }
    stop_clock();
    return ok;
}

static bool allreduce1m(long ops) {
    float *source = heap->source.floats, *dest = heap->dest.floats;
    bool ok = true;
    for (long i = 0; i < MIB_FLOATS; i++) source[i] = addend(me, i);
    start_clock();
    for (long i = 0; i < ops; i++) sum_floats(dest, source, MIB_FLOATS);
    stop_clock();
    for (long i = 0; i < MIB_FLOATS; i++) ok &= dest[i] == total(i);
    return ok;
}

static bool pingpong(long ops) {
    long *word = &heap->word;
    int pe = next_pe();
    bool serves = me == 0;
    *word = 0;
    start_clock();
    for (long i = 1; i <= ops; i++) {
        if (serves) put_soon(word, i, pe);
        wait_for(word, i);
        if (!serves) put_soon(word, i, pe);
    }
    stop_clock();
    return *word == ops;
}

static bool alltoall64k(long ops) {
    long *source = heap->source.words, *dest = heap->dest.words;
    bool ok = true;
    fill(source, (size_t)pes * PAIR_WORDS);
    start_clock();
    for (long i = 0; i < ops; i++) alltoall(dest, source, PAIR_WORDS);
    stop_clock();
    for (int pe = 0; pe < pes; pe++)
        ok &= came_from(pe, (size_t)me * PAIR_WORDS, dest + pe * PAIR_WORDS, PAIR_WORDS);
    return ok;
}

#ifndef ROUND_TRIPS_ONLY

static bool fetch_add_on_global(long ops) {
    long count = ops_of_origin(ops), wrong = 0;
    int pe = next_pe();
    *global = 0;
    start_clock();
    for (long i = 0; i < count; i++) wrong |= fetch_add_global(1, pe) ^ i;
    stop_clock();
    return !wrong && *global == ops - count;
}

/* The root rotates, since a fixed one would run ahead. Each root counts in the last word. */
static inline bool broadcasts(long ops, size_t count) {
    long *buffer = heap->dest.words;
    fill(buffer, count);
    start_clock();
    for (long i = 0, root = 0; i < ops; i++, root = root + 1 == pes ? 0 : root + 1) {
        if (root == me) buffer[count - 1]++;
        broadcast(buffer, count, (int)root);
    }
    stop_clock();
    return came_from(0, 0, buffer, count - 1) && buffer[count - 1] == pattern(0, count - 1) + ops;
}

static bool broadcast8(long ops) { return broadcasts(ops, 1); }
static bool broadcast1m(long ops) { return broadcasts(ops, MIB_WORDS); }

struct place {
    int pe;
    size_t index;
};

static uint64_t seed_of(int pe) { return (uint64_t)pattern(pe, 0); }

/* The high bits of a linear congruential generator: cheap enough not to hide the operation. */
static inline struct place random_place(uint64_t *state, int among) {
    *state = *state * 6364136223846793005u + 1442695040888963407u;
    return (struct place){(int)((*state >> 44) * (uint64_t)among >> 20), (*state >> 24) % TABLE_WORDS};
}

static bool histogram(long ops) {
    long *table = heap->table, weight = 0;
    int among = pes;
    uint64_t state = seed_of(me);
    memset(table, 0, sizeof heap->table);
    start_clock();
    for (long i = 0; i < ops; i++) {
        struct place at = random_place(&state, among);
        increment(&table[at.index], at.pe);
    }
    barrier();
    stop_clock();
    /* Replay every PE's draws: an add that is lost, doubled or misplaced changes the weight. */
    for (size_t i = 0; i < TABLE_WORDS; i++) weight += table[i] * (long)(i + 1);
    for (int pe = 0; pe < pes; pe++) {
        state = seed_of(pe);
        for (long i = 0; i < ops; i++) {
            struct place at = random_place(&state, among);
            weight -= (at.pe == me) * (long)(at.index + 1);
        }
    }
    return weight == 0;
}

static bool gather(long ops) {
    static long window[GATHER_WINDOW];
    long *table = heap->table;
    int among = pes;
    uint64_t state = seed_of(me), sum = 0;
    fill(table, TABLE_WORDS);
    start_clock();
    for (long left = ops; left > 0; left -= GATHER_WINDOW) {
        long count = left < GATHER_WINDOW ? left : GATHER_WINDOW;
        for (long i = 0; i < count; i++) {
            struct place at = random_place(&state, among);
            get_nbi(&window[i], &table[at.index], at.pe);
        }
        quiet();
        for (long i = 0; i < count; i++) sum += (uint64_t)window[i];
    }
    stop_clock();
    state = seed_of(me);
    for (long i = 0; i < ops; i++) {
        struct place at = random_place(&state, among);
        sum -= (uint64_t)pattern(at.pe, at.index);
    }
    return sum == 0;
}

#endif /* ROUND_TRIPS_ONLY */
#endif

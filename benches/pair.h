/* What the limits over a network share: two processes with private memory, and the collectives on two exchanges. */
#ifndef PAIR_H
#define PAIR_H

#define ROUND_TRIPS_ONLY
#include "driver.h"
#include "processes.h"

static struct memory {
    struct symmetric heap;
    union buffer scratch;
} memory;

/* Gives `value` to the other PE, and returns what that one gave. */
static long meet(long value);
/* Writes to `dest` on the other PE while that one writes here. */
static void swap(void *dest, const void *source, size_t bytes);

static uint32_t offset_of(const void *address) { return (uint32_t)((const char *)address - (const char *)&memory); }

/* The IPv4 address of the interface to use. */
static const char *own_address(void) {
    const char *named = getenv("BENCH_ADDRESS");
    return named ? named : "127.0.0.1";
}

static void expect_two_pes(const char *count) {
    read_pe_count(count);
    if (pes != 2) fail("usage", "this program needs 2 PEs");
    heap = &memory.heap;
}

static inline void barrier(void) { meet(0); }

static inline void sum_floats(float *dest, const float *source, size_t count) {
    if (count == 2) {
        union {
            float floats[2];
            long word;
        } pair = {{source[0], source[1]}};
        pair.word = meet(pair.word);
        for (int i = 0; i < 2; i++) dest[i] = source[i] + pair.floats[i];
        return;
    }
    size_t half = count / 2, mine = (size_t)me * half;
    swap(memory.scratch.floats, source + (half - mine), half * sizeof *source);
    for (size_t i = 0; i < half; i++) dest[mine + i] = source[mine + i] + memory.scratch.floats[i];
    swap(dest + mine, dest + mine, half * sizeof *dest);
}

static inline void alltoall(long *dest, const long *source, size_t count) {
    size_t mine = (size_t)me * count;
    swap(dest + mine, source + (count - mine), count * sizeof *source);
    memcpy(dest + mine, source + mine, count * sizeof *source);
}

#endif

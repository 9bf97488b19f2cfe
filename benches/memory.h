/* The memory that every contender allocates on each PE, and the operations that it supplies. */
#ifndef MEMORY_H
#define MEMORY_H

#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    PAGE = 4096,
    LINE = 128, /* two cache lines, since CPUs fetch them in pairs */
    MIB = 1 << 20,
    MIB_WORDS = MIB / sizeof(long),
    MIB_FLOATS = MIB / sizeof(float),
    PAIR_WORDS = 64 * 1024 / sizeof(long),
    TABLE_WORDS = 8 * MIB_WORDS,
    GATHER_WINDOW = 65536,
};

union buffer {
    long words[MIB_WORDS];
    float floats[MIB_FLOATS];
};

struct symmetric {
    _Alignas(PAGE) union buffer source;
    union buffer dest;
    long table[TABLE_WORDS];
    _Alignas(LINE) long word;
    _Alignas(LINE) long mail;
    /* Successive small reductions alternate between these. */
    struct {
        _Alignas(LINE) float source[2];
        _Alignas(LINE) float dest[2];
    } small[2];
};

/* A contender sets these before it calls run_cases. */
static int me, pes;
static struct symmetric *heap;

/* Symmetric addresses are those of the caller's own `heap`. Counts are in elements. */
static inline void put_quiet(long *dest, long value, int pe);
static inline void put_many_quiet(long *dest, const long *source, size_t count, int pe);
static inline void put_soon(long *dest, long value, int pe); /* arrives with no further call */
static inline long get(const long *source, int pe);
static inline long fetch_add(long *dest, long value, int pe);
static inline void barrier(void); /* with quiet */
static inline void sum_floats(float *dest, const float *source, size_t count);
static inline void wait_for(long *word, long value);
static inline void alltoall(long *dest, const long *source, size_t count);

/* A contender that defines this leaves out the cases that need the rest. */
#ifndef ROUND_TRIPS_ONLY
static long *global; /* a C global that other PEs can reach */
static inline long fetch_add_global(long value, int pe);
static inline void get_nbi(long *dest, const long *source, int pe);
static inline void increment(long *dest, int pe);
static inline void quiet(void);
static inline void broadcast(long *buffer, size_t count, int root);
#endif

static _Noreturn void fail(const char *what, const char *why) {
    fprintf(stderr, "PE %d: %s: %s\n", me, what, why);
    exit(EXIT_FAILURE);
}

#endif

/* Times the cases named on the command line. PE 0 prints `CASE NANOSECONDS_PER_OP` for each. */
#ifndef DRIVER_H
#define DRIVER_H

#include "cases.h"

static const double BATCH_NS = 16e6;
enum { GROWTH = 8 };

static const struct bench_case {
    const char *name;
    bool (*run)(long ops);
} CASES[] = {
    {"put8", put8},
    {"get8", get8},
    {"fetch_add", fetch_add_heap},
    {"put1m", put1m},
    {"barrier", barriers},
    {"allreduce8", allreduce8},
    {"allreduce1m", allreduce1m},
    {"pingpong", pingpong},
    {"alltoall64k", alltoall64k},
#ifndef ROUND_TRIPS_ONLY
    {"fetch_add_global", fetch_add_on_global},
    {"broadcast8", broadcast8},
    {"broadcast1m", broadcast1m},
    {"histogram", histogram},
    {"gather", gather},
    {"crowded_barrier", barriers},
#endif
};

/* Runs one batch, and gives every PE the time that PE 0 saw, so that all decide alike. */
static double time_batch(const struct bench_case *bench, long ops) {
    salt++;
    if (!bench->run(ops)) fail(bench->name, "wrong result");
    for (int pe = 0; me == 0 && pe < pes; pe++) put_quiet(&heap->mail, (long)elapsed_ns + 1, pe);
    barrier();
    return (double)heap->mail;
}

/* Grows the batch, which also warms up, until one that was sized to take BATCH_NS comes near it. */
static double time_per_op(const struct bench_case *bench) {
    bool sized = false;
    for (long ops = 1;;) {
        double ns = time_batch(bench, ops);
        if (sized && ns >= BATCH_NS / 2) return ns / (double)ops;
        sized = ns * GROWTH >= BATCH_NS;
        ops = sized ? (long)((double)ops * BATCH_NS / ns) + 1 : ops * GROWTH;
    }
}

static const struct bench_case *find_case(const char *name) {
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++)
        if (strcmp(name, CASES[i].name) == 0) return &CASES[i];
    fail(name, "no such case");
}

/* `names` ends with a null pointer. */
static void run_cases(char **names) {
    for (; *names; names++) {
        const struct bench_case *bench = find_case(*names);
        if (pes != 2 && bench->run != barriers) fail(bench->name, "needs 2 PEs");
        double ns = time_per_op(bench);
        if (me == 0) printf("%s %.3f\n", bench->name, ns);
        fflush(stdout);
    }
}

#endif

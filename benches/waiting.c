/* How soon a waiting PE sees what it waits for, in plain OpenSHMEM 1.5. PE 0 prints `CASE NANOSECONDS` for each
 * case that is named. tests/src/bin/waiting.rs does the same in Rust.
 *
 *     oshcc -O3 waiting.c -o waiting -lpthread && oshrun -np 2 ./waiting poll_wait poll_load */
#define _POSIX_C_SOURCE 200809L
#include <pthread.h>
#include <shmem.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { TRIPS = 1001, DATA_WORDS = 1000, BARRIERS = 2000, WAKES = 5, SLEEP_NS = 200000000 };
enum { BY_WAIT, BY_GET, BY_FETCH, BY_LOAD };

static int me;
static long turn, *data;
static uint64_t *flag;

static long now_ns(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1000000000 + now.tv_nsec;
}

static int ascending(const void *a, const void *b) { return (*(long *)a > *(long *)b) - (*(long *)a < *(long *)b); }

static double median(long *times, size_t count) {
    qsort(times, count, sizeof *times, ascending);
    return (double)times[count / 2];
}

static void await_turn(int how) {
    uint64_t wanted = (uint64_t)turn;
    if (how == BY_WAIT) shmem_uint64_wait_until(flag, SHMEM_CMP_GE, wanted);
    while (how == BY_GET && shmem_uint64_g(flag, me) < wanted) {}
    while (how == BY_FETCH && shmem_uint64_atomic_fetch(flag, me) < wanted) {}
    while (how == BY_LOAD && __atomic_load_n(flag, __ATOMIC_ACQUIRE) < wanted) {}
    if (data[DATA_WORDS - 1] != turn) shmem_global_exit(EXIT_FAILURE);
}

/* Data, a fence and a flag, there and back. */
static double round_trip(int how) {
    long times[TRIPS], source[DATA_WORDS] = {0};
    for (int i = 0; i < TRIPS; i++) {
        long start = now_ns();
        source[DATA_WORDS - 1] = ++turn;
        if (me == 1) await_turn(how);
        shmem_long_put(data, source, DATA_WORDS, !me);
        shmem_fence();
        shmem_uint64_atomic_set(flag, (uint64_t)turn, !me);
        if (me == 0) await_turn(how);
        times[i] = now_ns() - start;
    }
    return median(times, TRIPS);
}

static double barriers(int by_pthread) {
    pthread_barrier_t *own = shmem_malloc(sizeof *own), *shared = shmem_ptr(own, 0);
    pthread_barrierattr_t attributes;
    pthread_barrierattr_init(&attributes);
    pthread_barrierattr_setpshared(&attributes, PTHREAD_PROCESS_SHARED);
    pthread_barrier_init(own, &attributes, (unsigned)shmem_n_pes());
    shmem_barrier_all();
    long start = now_ns();
    for (int i = 0; i < BARRIERS; i++) {
        if (by_pthread) pthread_barrier_wait(shared);
        else shmem_barrier_all();
    }
    return (double)(now_ns() - start) / BARRIERS;
}

/* From PE 1's call, after a long sleep, to the end of PE 0's wait. The PEs share a clock. */
static double wake(int by_signal) {
    long times[WAKES];
    for (int i = 0; i < WAKES; i++) {
        turn++;
        if (me == 1) {
            nanosleep(&(struct timespec){.tv_nsec = SLEEP_NS}, NULL);
            long start = now_ns();
            if (by_signal) shmem_long_put_signal(data, &start, 1, flag, (uint64_t)turn, SHMEM_SIGNAL_SET, 0);
            else shmem_long_p(data, start, 0);
        }
        if (!by_signal) shmem_barrier_all();
        else if (me == 0) shmem_signal_wait_until(flag, SHMEM_CMP_GE, (uint64_t)turn);
        times[i] = now_ns() - data[0];
        shmem_barrier_all();
    }
    return median(times, WAKES);
}

static const struct {
    const char *name;
    double (*run)(int);
    int variant;
} CASES[] = {
    {"poll_wait", round_trip, BY_WAIT}, {"poll_get", round_trip, BY_GET}, {"poll_fetch", round_trip, BY_FETCH},
    {"poll_load", round_trip, BY_LOAD}, {"busy_barrier", barriers, 0},    {"busy_pthread", barriers, 1},
    {"wake_barrier", wake, 0},          {"wake_signal", wake, 1},
};

int main(int argc, char **argv) {
    shmem_init();
    me = shmem_my_pe();
    data = shmem_calloc(DATA_WORDS, sizeof *data);
    flag = shmem_calloc(1, sizeof *flag);
    for (int named = 1; named < argc; named++) {
        for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
            if (strcmp(argv[named], CASES[i].name) != 0) continue;
            shmem_barrier_all();
            double ns = CASES[i].run(CASES[i].variant);
            if (me == 0) printf("%s %.0f\n", CASES[i].name, ns);
        }
    }
    shmem_finalize();
    return 0;
}

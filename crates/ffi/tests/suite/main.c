/* With no argument it runs every case, and each PE says "done". An argument names a scenario instead. */
#include "check.h"

int me, pes, left, right;
shmem_team_t reversed;
shmem_ctx_t ctx;

static void (*const CASES[])(void) = {
    queries, heap, globals, transfers, atomics, waits, locks, teams, contexts,
    collectives, active_sets, reductions, children, errors_as_values, recovery, threads,
};

void fail(const char *file, int line, const char *function, const char *condition) {
    fprintf(stderr, "PE %d: %s:%d: in %s, this is false: %s\n", me, file, line, function, condition);
    exit(2);
}

void quiet(void) {
    shmem_quiet();
    shmem_ctx_quiet(ctx);
}

unsigned char pattern(int pe, int salt, size_t index) {
    return (unsigned char)(1 + ((size_t)pe * 37 + (size_t)salt * 101 + index * 7) % 251);
}

void start(void) {
    shmem_init();
    me = shmem_my_pe();
    pes = shmem_n_pes();
    left = (me + pes - 1) % pes;
    right = (me + 1) % pes;
}

static int run_scenario(const struct named *list, const char *name) {
    while (list->name && strcmp(list->name, name) != 0) list++;
    if (list->name) list->run();
    return list->name != NULL;
}

int main(int argc, char **argv) {
    if (argc > 1) {
        CHECK(run_scenario(LIVES, argv[1]) || run_scenario(MISUSES, argv[1]));
        return 0;
    }
    start();
    CHECK(shmem_team_split_strided(SHMEM_TEAM_WORLD, pes - 1, -1, pes, NULL, 0, &reversed) == 0);
    CHECK(shmem_team_create_ctx(reversed, 0, &ctx) == 0);
    for (size_t i = 0; i < LENGTH(CASES); i++) {
        CASES[i]();
        shmem_barrier_all();
    }
    shmem_finalize();
    printf("PE %d: done\n", me);
    return 0;
}

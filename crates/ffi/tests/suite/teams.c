/* Teams, contexts and threads. */
#include <pthread.h>

#include "check.h"

static void strided(void) {
    shmem_team_config_t config = {3};
    shmem_team_t evens;
    CHECK(shmem_team_split_strided(SHMEM_TEAM_WORLD, 0, 2, (pes + 1) / 2, &config, SHMEM_TEAM_NUM_CONTEXTS, &evens) == 0);
    config.num_contexts = 0;
    if (me % 2) {
        CHECK(evens == SHMEM_TEAM_INVALID && shmem_team_my_pe(evens) == -1 && shmem_team_n_pes(evens) == -1);
        CHECK(shmem_team_get_config(evens, SHMEM_TEAM_NUM_CONTEXTS, &config) != 0);
        CHECK(shmem_team_translate_pe(evens, 0, SHMEM_TEAM_WORLD) == -1);
    } else {
        CHECK(shmem_team_my_pe(evens) == me / 2 && shmem_team_n_pes(evens) == (pes + 1) / 2);
        CHECK(shmem_team_get_config(evens, SHMEM_TEAM_NUM_CONTEXTS, &config) == 0 && config.num_contexts == 3);
        CHECK(shmem_team_translate_pe(evens, me / 2, reversed) == REVERSE(me));
        CHECK(shmem_team_translate_pe(SHMEM_TEAM_WORLD, 1, evens) == -1);
        CHECK(shmem_team_sync(evens) == 0);
#ifdef GENERIC
        CHECK(shmem_sync(evens) == 0);
#endif
    }
    shmem_team_destroy(evens);
}

static void refused_splits(void) {
    const int triplets[][3] = {{0, 1, pes + 1}, {-1, 1, 1}, {0, 1, 0}, {0, -1, 2}, {0, 0, 2}};
    shmem_team_t team;
    for (size_t i = 0; i < LENGTH(triplets); i++) {
        const int *triplet = triplets[i];
        team = SHMEM_TEAM_WORLD;
        CHECK(shmem_team_split_strided(SHMEM_TEAM_WORLD, triplet[0], triplet[1], triplet[2], NULL, 0, &team) != 0);
        CHECK(team == SHMEM_TEAM_INVALID);
    }
    CHECK(shmem_team_split_strided(SHMEM_TEAM_INVALID, 0, 1, 1, NULL, 0, &team) != 0);
    CHECK(shmem_team_split_strided(SHMEM_TEAM_WORLD, 0, 0, 1, NULL, 0, &team) == 0);
    CHECK(shmem_team_n_pes(team) == (me == 0 ? 1 : -1));
    shmem_team_destroy(team);
}

static void grid(int width) {
    shmem_team_t row, column;
    int in_row = pes - me / width * width;
    CHECK(shmem_team_split_2d(SHMEM_TEAM_WORLD, width, NULL, 0, &row, NULL, 0, &column) == 0);
    CHECK(shmem_team_my_pe(row) == me % width && shmem_team_n_pes(row) == (in_row < width ? in_row : width));
    CHECK(shmem_team_my_pe(column) == me / width);
    CHECK(shmem_team_translate_pe(column, 0, SHMEM_TEAM_WORLD) == me % width);
    shmem_team_destroy(row);
    shmem_team_destroy(column);
}

void teams(void) {
    int here = shmem_team_my_pe(SHMEM_TEAM_SHARED);
    CHECK(shmem_team_translate_pe(SHMEM_TEAM_SHARED, here, SHMEM_TEAM_WORLD) == me);
    CHECK(shmem_team_my_pe(reversed) == REVERSE(me));
    strided();
    refused_splits();
    grid(2);
    grid(pes + 1);
}

void contexts(void) {
    static long count;
    const long options[] = {0, SHMEM_CTX_PRIVATE, SHMEM_CTX_SERIALIZED | SHMEM_CTX_NOSTORE};
    const shmem_ctx_session_config_t session = {10};
    int target = REVERSE(right);
    shmem_ctx_t own;
    shmem_team_t team;
    for (size_t i = 0; i < LENGTH(options); i++) {
        CHECK(shmem_ctx_create(options[i], &own) == 0);
        CHECK(shmem_ctx_get_team(own, &team) == 0 && team == SHMEM_TEAM_WORLD);
        shmem_ctx_session_start(own, SHMEM_CTX_SESSION_BATCH, &session, SHMEM_CTX_SESSION_TOTAL_OPS);
        for (int op = 0; op < 10; op++) shmem_ctx_long_atomic_inc(own, &count, right);
        shmem_ctx_session_stop(own);
        shmem_ctx_destroy(own);
    }
    shmem_ctx_long_atomic_inc(ctx, &count, target);
    shmem_ctx_pe_quiet(ctx, &target, 1);
    shmem_sync_all();
    CHECK(count == 31);

    CHECK(shmem_ctx_get_team(ctx, &team) == 0 && team == reversed);
    CHECK(shmem_ctx_get_team(SHMEM_CTX_DEFAULT, &team) == 0 && team == SHMEM_TEAM_WORLD);
    CHECK(shmem_team_create_ctx(SHMEM_TEAM_INVALID, 0, &own) != 0 && own == SHMEM_CTX_INVALID);
    CHECK(shmem_ctx_get_team(own, &team) != 0 && team == SHMEM_TEAM_INVALID);
    shmem_ctx_fence(own);
    shmem_ctx_quiet(own);
    shmem_ctx_destroy(own);
    shmem_pe_quiet(NULL, 0);
}

enum { THREADS = 3, ROUNDS = 10 };
static long increments;
static struct lane {
    long sync[2][SHMEM_REDUCE_SYNC_SIZE], work[SHMEM_REDUCE_MIN_WRKDATA_SIZE], source, dest;
    shmem_team_t team;
} lanes[THREADS];

/* Threads reduce side by side, on teams of their own and on one active set with arrays of their own. */
static void *work(void *argument) {
    struct lane *lane = (struct lane *)argument;
    shmem_ctx_t own;
    CHECK(shmem_ctx_create(SHMEM_CTX_PRIVATE, &own) == 0);
    for (int round = 0; round < ROUNDS; round++) {
        shmem_ctx_long_atomic_inc(own, &increments, right);
        shmem_long_atomic_inc(&increments, left);
        lane->source = 100 * (lane - lanes) + round;
        shmem_long_sum_to_all(&lane->dest, &lane->source, 1, 0, 0, pes, lane->work, lane->sync[round % 2]);
        CHECK(lane->dest == lane->source * pes);
        CHECK(shmem_long_max_reduce(lane->team, &lane->dest, &lane->source, 1) == 0 && lane->dest == lane->source);
    }
    shmem_ctx_destroy(own);
    return NULL;
}

/* Nobody is lost here. programs/recovers.c loses a PE. */
void recovery(void) {
    shmem_team_t same;
    int ok = me != pes - 1;
    CHECK(shmemx_team_agree(reversed, &ok) == 0 && !ok);
    CHECK(shmemx_team_shrink(reversed, &same) == 0 && shmem_team_my_pe(same) == REVERSE(me));
    CHECK(shmemx_team_lost(reversed, NULL, 0) == 0);
    shmem_barrier_all();
    shmemx_team_revoke(same);
    shmemx_return_errors(1);
    shmem_team_destroy(same);
    CHECK(shmemx_take_error() == SHMEMX_ERR_POISONED);
    shmemx_return_errors(0);
}

void threads(void) {
    pthread_t workers[THREADS];
    int provided, queried;
    CHECK(shmem_init_thread(SHMEM_THREAD_MULTIPLE, &provided) == 0);
    shmem_query_thread(&queried);
    CHECK(provided == SHMEM_THREAD_MULTIPLE && queried == provided);
    for (int i = 0; i < THREADS; i++) shmem_team_split_strided(SHMEM_TEAM_WORLD, 0, 1, pes, NULL, 0, &lanes[i].team);
    for (int i = 0; i < THREADS; i++) CHECK(pthread_create(&workers[i], NULL, work, &lanes[i]) == 0);
    for (int i = 0; i < THREADS; i++) pthread_join(workers[i], NULL);
    /* It is not the last, so it is only a barrier. */
    shmem_finalize();
    CHECK(increments == 2 * THREADS * ROUNDS);
}

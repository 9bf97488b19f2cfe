/* A program that uses MPI itself while isomem runs over it. Its argument is the order in which the two start and end. */
#include <mpi.h>
#include <shmem.h>
#include <shmemx.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { WORDS = 300000, ROUNDS = 20 };

static void check(int holds) {
    if (!holds) MPI_Abort(MPI_COMM_WORLD, 3);
}

static void finalize_mpi(void) {
    MPI_Finalize();
}

static int all_gather(const void *mine, void *all, size_t len, void *ranks) {
    return MPI_Allgather(mine, (int)len, MPI_BYTE, all, (int)len, MPI_BYTE, *(MPI_Comm *)ranks);
}

/* A receive that takes anything stays posted while isomem communicates, and must get only the program's own message. */
static void exchange(MPI_Comm ranks) {
    int me = shmem_my_pe(), pes = shmem_n_pes(), next = (me + 1) % pes;
    long *words = shmem_calloc(WORDS, sizeof *words), *source = malloc(WORDS * sizeof *source);
    for (long round = 1; round <= ROUNDS; round++) {
        long received = 0, sum = 0;
        MPI_Request any;
        MPI_Irecv(&received, 1, MPI_LONG, MPI_ANY_SOURCE, MPI_ANY_TAG, ranks, &any);
        for (int i = 0; i < WORDS; i++) source[i] = round * i;
        shmem_long_put(words, source, WORDS, next);
        shmem_quiet();
        shmem_long_atomic_fetch_add(words, round, next);
        /* The target of those ops may be inside this call, and is served all the same. */
        MPI_Allreduce(&round, &sum, 1, MPI_LONG, MPI_SUM, ranks);
        check(sum == round * pes && words[0] == round && words[WORDS - 1] == round * (WORDS - 1));
        MPI_Send(&round, 1, MPI_LONG, next, 0, ranks);
        MPI_Wait(&any, MPI_STATUS_IGNORE);
        check(received == round);
        shmem_barrier_all();
    }
    free(source);
    printf("PE %d shares memory with %d: done\n", me, shmem_team_n_pes(SHMEM_TEAM_SHARED));
}

int main(int argc, char **argv) {
    const char *order = argv[1];
    int level, rank, calls_init = strcmp(order, "no-mpi-init") != 0;
    MPI_Comm ranks = MPI_COMM_WORLD;
    if (calls_init) {
        MPI_Init_thread(&argc, &argv, strcmp(order, "low-thread-level") ? MPI_THREAD_MULTIPLE : MPI_THREAD_FUNNELED, &level);
    }
    if (strcmp(order, "half-of-the-ranks") == 0) {
        /* The odd and the even ranks are a job each, in reverse order. */
        MPI_Comm_rank(MPI_COMM_WORLD, &rank);
        MPI_Comm_split(MPI_COMM_WORLD, rank % 2, -rank, &ranks);
        MPI_Comm_rank(ranks, &rank);
        check(shmemx_init_with(SHMEM_THREAD_SINGLE, rank, 2, all_gather, &ranks) == 0);
    } else if (calls_init) {
        /* A receive that takes anything is posted while isomem starts, too. */
        MPI_Request any;
        MPI_Comm_rank(ranks, &rank);
        MPI_Irecv(&level, 1, MPI_INT, MPI_ANY_SOURCE, MPI_ANY_TAG, ranks, &any);
        shmem_init();
        MPI_Send(&rank, 1, MPI_INT, rank, 0, ranks);
        MPI_Wait(&any, MPI_STATUS_IGNORE);
        check(level == rank);
    } else {
        shmem_init();
    }
    exchange(ranks);
    if (strcmp(order, "global-exit") == 0) {
        /* The others are then on their way into MPI_Finalize, or wait in it. */
        atexit(finalize_mpi);
        if (shmem_my_pe() == 0) shmem_global_exit(7);
        return 0;
    }
    if (strcmp(order, "mpi-finalizes-first") == 0) {
        MPI_Finalize();
        shmem_finalize();
        return 0;
    }
    if (strcmp(order, "isomem-left-to-exit") != 0) shmem_finalize();
    if (calls_init) MPI_Finalize();
    return 0;
}

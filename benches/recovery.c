/* The last of the PEs kills itself amid allreduces. Each PE prints when it died, or when its first allreduce among the
 * survivors had ended. With WITH_MPI it is a program for Open MPI's fault tolerance. */
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static long one = 1, count;

#ifdef WITH_MPI
#include <mpi.h>

#include <mpi-ext.h>

static MPI_Comm team;

static void start(int *me, int *pes) {
    MPI_Init(NULL, NULL);
    MPI_Comm_dup(MPI_COMM_WORLD, &team);
    MPI_Comm_set_errhandler(team, MPI_ERRORS_RETURN);
    MPI_Comm_rank(team, me);
    MPI_Comm_size(team, pes);
}
static int allreduce(void) { return MPI_Allreduce(&one, &count, 1, MPI_LONG, MPI_SUM, team); }
static int shrink(void) {
    MPIX_Comm_revoke(team);
    return MPIX_Comm_shrink(team, &team);
}
static void finish(void) { MPI_Finalize(); }
#else
#include <shmemx.h>

static shmem_team_t team;

static void start(int *me, int *pes) {
    shmem_init();
    shmemx_return_errors(1);
    team = SHMEM_TEAM_WORLD;
    *me = shmem_my_pe();
    *pes = shmem_n_pes();
}
static int allreduce(void) { return shmem_long_sum_reduce(team, &count, &one, 1); }
static int shrink(void) { return shmemx_team_shrink(team, &team); }
static void finish(void) { shmem_finalize(); }
#endif

static long long now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec * 1000000000LL + time.tv_nsec;
}

static void say(const char *what) {
    printf("%s %lld\n", what, now());
    fflush(stdout);
}

int main(void) {
    int me, pes;
    start(&me, &pes);
    /* The death comes at any point of a library's period for looking. */
    long long death = now() + 100000000 + now() % 1000 * 20000;
    while (allreduce() == 0) {
        if (me == pes - 1 && now() > death) {
            say("killed");
            raise(SIGKILL);
        }
    }
    if (shrink() != 0 || allreduce() != 0 || count != pes - 1) abort();
    say("recovered");
    finish();
}

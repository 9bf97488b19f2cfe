/* PE 0 is killed, and the other three go on. */
#define _POSIX_C_SOURCE 200809L
#include <assert.h>
#include <shmemx.h>
#include <signal.h>
#include <stdio.h>

static long arrived, flag, one = 1, count, fetched;

int main(void) {
    shmem_init();
    shmemx_return_errors(1);
    int me = shmem_my_pe(), ok = 1, lost[2];
    long *old = shmem_malloc(sizeof *old);
    *old = 100 + me;
    assert(shmemx_team_agree(SHMEM_TEAM_WORLD, &ok) == 0 && ok);
    shmem_long_atomic_inc(&arrived, 0);
    if (me == 0) {
        shmem_long_wait_until(&arrived, SHMEM_CMP_EQ, 4);
        raise(SIGKILL);
    }

    shmem_long_wait_until(&flag, SHMEM_CMP_EQ, 1);
    assert(shmemx_take_error() == SHMEMX_ERR_PEER_FAILED);
    shmem_long_get_nbi(&fetched, old, 1, 0);
    shmemx_take_error();
    assert(shmemx_team_agree(SHMEM_TEAM_WORLD, &ok) == 0 && !ok);
    shmem_team_t rest;
    assert(shmemx_team_shrink(SHMEM_TEAM_WORLD, &rest) == 0);
    assert(shmem_team_n_pes(rest) == 3 && shmem_team_my_pe(rest) == me - 1);
    assert(shmemx_team_lost(SHMEM_TEAM_WORLD, lost, 2) == 1 && lost[0] == 0);

    /* PEs keep their numbers, and the heap is the survivors'. */
    int right = 1 + me % 3;
    long *fresh = shmem_malloc(sizeof *fresh);
    shmem_long_p(fresh, shmem_long_g(old, right), right);
    shmem_fence();
    shmem_long_atomic_set(&flag, 1, right);
    shmem_long_wait_until(&flag, SHMEM_CMP_EQ, 1);
    assert(*fresh == 100 + me);
    shmem_free(old);
    assert(shmem_malloc(1) == old);
    assert(shmem_long_sum_reduce(rest, &count, &one, 1) == 0 && count == 3);
    shmem_barrier_all();
    assert(shmemx_take_error() == SHMEMX_ERR_PEER_FAILED);

    if (me == 1) shmemx_team_revoke(rest);
    assert(shmem_team_sync(rest) == SHMEMX_ERR_POISONED);
    shmemx_return_errors(0);
    shmem_finalize();
    printf("PE %d: done\n", me);
}

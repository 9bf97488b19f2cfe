/* With NIC atomics, SHMEM_TEAM_SHARED has just the PEs for which shmem_ptr gives a pointer: the caller alone. */
#include <shmem.h>
#include <stdio.h>

int main(void) {
    shmem_init();
    long *word = shmem_calloc(1, sizeof *word);
    for (int pe = 0; pe < shmem_n_pes(); pe++) {
        int is_shared = shmem_team_translate_pe(SHMEM_TEAM_WORLD, pe, SHMEM_TEAM_SHARED) >= 0;
        if (is_shared != (shmem_ptr(word, pe) != NULL) || is_shared != (pe == shmem_my_pe())) return 1;
        shmem_long_atomic_inc(word, pe);
    }
    shmem_barrier_all();
    if (shmem_long_atomic_fetch(word, shmem_my_pe()) != shmem_n_pes()) return 2;
    printf("PE %d: done\n", shmem_my_pe());
    shmem_finalize();
    return 0;
}

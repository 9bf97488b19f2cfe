/* A program in two builds, of which -DNEWER has one more global. argv[1] says what PE 0 reaches on PE 1. */
#include <shmem.h>
#include <stdio.h>
#include <string.h>

#ifdef NEWER
long limit = 100;
const long version = 2;
#else
const long version = 1;
#endif
long counter = 1;

int main(int argc, char **argv) {
    const char *what = argv[argc - 1];
    long *word, sum;
    shmem_init();
    word = shmem_malloc(sizeof *word);
    if (shmem_my_pe() == 0 && strcmp(what, "global") == 0) shmem_long_p(&counter, 7, 1);
    if (shmem_my_pe() == 0 && strcmp(what, "constant") == 0) printf("version %ld\n", shmem_long_g(&version, 1));
    shmem_long_atomic_add(word, 3, 1);
    shmem_barrier_all();
    shmem_long_sum_reduce(SHMEM_TEAM_WORLD, &sum, word, 1);
    printf("PE %d: counter %ld, sum %ld\n", shmem_my_pe(), counter, sum);
    shmem_finalize();
    return 0;
}

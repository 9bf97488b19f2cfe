/* Like profiler.c, for the linker's --wrap=shmem_long_p. */
#include <stdio.h>

void __real_shmem_long_p(long *dest, long value, int pe);

void __wrap_shmem_long_p(long *dest, long value, int pe) {
    printf("saw a put to PE %d\n", pe);
    __real_shmem_long_p(dest, value, pe);
}

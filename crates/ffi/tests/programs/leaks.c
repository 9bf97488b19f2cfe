/* For LeakSanitizer. With an argument it loses a block of its own, which must still be reported. */
#include <shmem.h>
#include <stdlib.h>

static void *volatile block;

int main(int argc, char **argv) {
    (void)argv;
    shmem_init();
    if (argc > 1) block = malloc(1234);
    block = NULL;
    shmem_finalize();
    return 0;
}

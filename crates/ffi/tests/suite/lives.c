/* Queries, and the ways in which a job starts and ends. */
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "check.h"

static long word;

void queries(void) {
    char name[SHMEM_MAX_NAME_LEN];
    int major, minor;
    shmem_info_get_version(&major, &minor);
    shmem_info_get_name(name);
    CHECK(major == 1 && minor == 6 && major == SHMEM_MAJOR_VERSION && minor == _SHMEM_MINOR_VERSION);
    CHECK(strcmp(name, SHMEM_VENDOR_STRING) == 0);
    CHECK(_my_pe() == me && _num_pes() == pes && shmem_team_my_pe(SHMEM_TEAM_WORLD) == me);
    CHECK(shmem_pe_accessible(right) && !shmem_pe_accessible(pes) && !shmem_pe_accessible(-1));
    /* These are defined to have no effect. */
    shmem_pcontrol(2, "more", 1.5);
    shmem_set_cache_inv(), shmem_set_cache_line_inv(&word), shmem_udcflush();
    shmem_clear_cache_inv(), shmem_clear_cache_line_inv(&word), shmem_udcflush_line(&word);
    CHECK(word == 0);
}

void errors_as_values(void) {
    long on_stack = 0;
    CHECK(shmemx_return_errors(1) == 0);
    shmem_long_p(&on_stack, 1, right);
    CHECK(shmemx_take_error() == SHMEMX_ERR_OUT_OF_BOUNDS && shmemx_take_error() == SHMEMX_SUCCESS);
    CHECK(strstr(shmemx_error_message(), "shmem_long_p: address"));
    shmemx_set_timeout(0.01);
    shmem_long_wait_until(&word, SHMEM_CMP_EQ, 1);
    CHECK(shmemx_take_error() == SHMEMX_ERR_TIMEOUT);
    shmemx_set_timeout(0);
    CHECK(shmem_long_broadcast(SHMEM_TEAM_WORLD, &word, &word, 1, me) == (pes > 1 ? SHMEMX_ERR_MISMATCH : 0));
    CHECK(shmem_team_sync(SHMEM_TEAM_WORLD) == 0 && shmemx_return_errors(0) == 1);
}

static int is_initialized(void) {
    int initialized;
    shmem_query_initialized(&initialized);
    return initialized;
}

static void count_pes(void) {
    long *on_heap = NEW(long, 1), before = shmem_long_g(&word, 0);
    shmem_barrier_all();
    shmem_long_atomic_inc(on_heap, 0);
    shmem_long_atomic_inc(&word, 0);
    shmem_barrier_all();
    CHECK(shmem_long_g(on_heap, 0) == shmem_n_pes() && shmem_long_g(&word, 0) == before + shmem_n_pes());
}

static void restarts(void) {
    for (int life = 0; life < 3; life++) {
        CHECK(!is_initialized());
        shmem_init();
        shmem_init();
        shmem_finalize();
        CHECK(is_initialized());
        count_pes();
        shmem_finalize();
    }
    puts("restarted");
}

static void *block;

static void clean_up(void) {
    shmem_free(block);
    shmem_finalize();
}

/* The handler is registered before init, as the destructor of a C++ global is. */
static void never_finalizes(void) {
    atexit(clean_up);
    start_pes(0);
    start_pes(0);
    block = shmem_malloc(8);
    count_pes();
    puts("left");
}

static void exits_globally(void) {
    start();
    printf("PE %d was flushed;", me);
    shmem_barrier_all();
    if (me == pes - 1) shmem_global_exit(7);
    shmem_long_wait_until(&word, SHMEM_CMP_EQ, 1);
}

static int swap_with_peer(const void *mine, void *all, size_t size, void *argument) {
    int peer = *(int *)argument;
    memcpy((char *)all + (size_t)me * size, mine, size);
    if (write(peer, mine, size) != (ssize_t)size) return 1;
    return size && recv(peer, (char *)all + (size_t)(1 - me) * size, size, MSG_WAITALL) != (ssize_t)size;
}

/* With no launcher: the process forks, and the two are a job. */
static void own_all_gather(void) {
    int ends[2], status;
    CHECK(socketpair(AF_UNIX, SOCK_STREAM, 0, ends) == 0);
    me = fork() == 0;
    close(ends[1 - me]);
    CHECK(shmemx_init_with(SHMEM_THREAD_SINGLE, me, 2, swap_with_peer, &ends[me]) == 0);
    CHECK(shmem_my_pe() == me && shmem_n_pes() == 2);
    count_pes();
    shmem_finalize();
    if (me == 0) CHECK(wait(&status) > 0 && status == 0 && puts("gathered"));
}

/* The job has a setting that cannot be used. */
static void survives_failed_init(void) {
    int provided;
    CHECK(shmem_init_thread(SHMEM_THREAD_MULTIPLE + 1, &provided) == SHMEMX_ERR_INVALID_ARGUMENT);
    CHECK(shmem_init_thread(SHMEM_THREAD_MULTIPLE, &provided) == SHMEMX_ERR_SETTING && !is_initialized());
    puts("went on");
}

const struct named LIVES[] = {
    {"survives_failed_init", survives_failed_init},
    {"restarts", restarts},
    {"never_finalizes", never_finalizes},
    {"exits_globally", exits_globally},
    {"own_all_gather", own_all_gather},
    {NULL, NULL},
};

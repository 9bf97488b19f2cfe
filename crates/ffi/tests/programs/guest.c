/* The library in an ordinary C process: signals, fork, closed streams and buffered output. argv[1] names the scenario. */
#define _GNU_SOURCE
#include <fcntl.h>
#include <pthread.h>
#include <shmemx.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#define CHECK(condition) ((condition) ? (void)0 : (fprintf(stderr, "line %d: %s\n", __LINE__, #condition), _exit(2)))

static long global, *block;
static shmem_ctx_t ctx;
static shmem_team_t team;
static const char *variant;
static int me;

static void start(void) {
    shmem_init();
    me = shmem_my_pe();
    block = shmem_malloc(1 << 20);
    CHECK(shmem_ctx_create(0, &ctx) == 0);
    CHECK(shmem_team_split_strided(SHMEM_TEAM_WORLD, 0, 1, shmem_n_pes(), NULL, 0, &team) == 0);
}

static void clean_up(void) {
    shmem_ctx_destroy(ctx);
    shmem_team_destroy(team);
    shmem_free(block);
    shmem_finalize();
}

static void blocked_signal(void) {
    sigset_t term;
    int taken;
    start();
    usleep(200000 * me);
    shmem_barrier_all();
    sigemptyset(&term);
    sigaddset(&term, SIGTERM);
    sigprocmask(SIG_BLOCK, &term, NULL);
    kill(getpid(), SIGTERM);
    usleep(100000);
    CHECK(sigwait(&term, &taken) == 0);
}

static int status_of_child(void (*child)(void)) {
    int status;
    if (fork() == 0) child(), exit(0);
    CHECK(wait(&status) > 0 && WIFEXITED(status));
    return WEXITSTATUS(status);
}

static void reads_and_writes(void) {
    CHECK(block[0] == 42 && global == 42 && shmem_my_pe() == me);
    block[0] = global = 7;
}
static void puts_to_a_peer(void) { shmem_long_p(&global, 7, 1 - me); }
static void enters_a_barrier(void) { shmem_barrier_all(); }
static void exits_globally(void) { shmem_global_exit(5); }

/* Each child also runs the exit handler. */
static void children(void) {
    start();
    atexit(clean_up);
    block[0] = global = 42;
    shmem_barrier_all();
    CHECK(status_of_child(reads_and_writes) == 0 && status_of_child(exits_globally) == 5);
    CHECK(status_of_child(puts_to_a_peer) == 1 && status_of_child(enters_a_barrier) == 1);
    shmem_barrier_all();
    CHECK(block[0] == 42 && global == 42);
}

static void closed_streams(void) {
    static char text[3 << 20];
    int out = fcntl(1, F_DUPFD_CLOEXEC, 10);
    for (int stream = 0; stream < 3; stream++) close(stream);
    start();
    memset(text, 'x', sizeof text);
    for (int stream = 0; stream < 3; stream++) CHECK(write(stream, text, sizeof text) == -1);
    shmem_barrier_all();
    CHECK(block[0] == 0 && shmem_long_g(block, 1 - me) == 0);
    dup2(out, 1);
}

/* PE 0 prints and computes, while PE 1 ends the job or crashes. */
static void printed_lines(void) {
    puts("before init");
    fflush(stdout);
    start();
    puts("after init");
    printf("%s init\n", "long after");
    shmem_barrier_all();
    if (me == 1 && strcmp(variant, "crash") == 0) raise(SIGKILL);
    if (me == 1) shmem_global_exit(0);
    for (;;) pause();
}

static void quit(int signal) {
    if (strstr(variant, "finalize")) shmem_finalize();
    if (strstr(variant, "global")) shmem_global_exit(0);
    exit(signal - SIGTERM);
}

/* It takes longer than a PE is given when it is stuck in a signal handler, or computes while the job ends. */
static void checkpoint(void) { printf("checkpoint: %u s left\n", sleep(7)); }

static void slow_exit_handlers(void) {
    start();
    atexit(checkpoint);
    shmem_barrier_all();
    signal(SIGTERM, quit);
    if (me == 0) raise(SIGTERM);
    shmem_barrier_all();
}

static void add_to_peer(int signal) { shmem_long_atomic_add(&global, signal, 1); }

/* Sooner or later the handler interrupts a call that is using the network. */
static void op_in_handler(void) {
    start();
    if (me == 1) shmem_barrier_all();
    signal(SIGALRM, add_to_peer);
    ualarm(200000, 10000);
    for (;;) add_to_peer(1);
}

/* PE 1 is killed while it owes PE 0 a reply. */
static void failed_get(void) {
    static long reply[4096];
    global = getpid();
    start();
    pid_t peer = shmem_long_g(&global, 1);
    shmem_barrier_all();
    while (me == 1) pause();
    shmemx_return_errors(1);
    kill(peer, SIGSTOP);
    usleep(300000);
    shmem_getmem_nbi(reply, block, sizeof reply, 1);
    kill(peer, SIGKILL);
    shmem_quiet();
    CHECK(shmemx_take_error() != 0);
    shmem_quiet();
    CHECK(shmemx_take_error() == 0);
    puts("reported once");
    _exit(0);
}

/* PE 0 runs a command. */
static void command(void) {
    start();
    CHECK(me != 0 || system(variant) == 0);
}

static void *await_signal(void *set) {
    int signal;
    sigwait(set, &signal);
    exit(0);
}

/* The test sends the launcher SIGTERM once both PEs are ready. */
static void preempted(void) {
    static sigset_t term;
    pthread_t thread;
    sigaddset(&term, SIGTERM);
    if (strstr(variant, "thread")) {
        pthread_sigmask(SIG_BLOCK, &term, NULL);
        pthread_create(&thread, NULL, await_signal, &term);
    } else {
        signal(SIGTERM, quit);
    }
    start();
    if (strstr(variant, "atexit")) atexit(clean_up);
    puts("ready");
    fflush(stdout);
    for (;;) {
        if (strstr(variant, "atomics")) shmem_long_atomic_add(&global, 1, 1 - me);
        else if (strstr(variant, "wait")) shmem_long_wait_until(&global, SHMEM_CMP_EQ, 1);
        else usleep(me == 0 ? 100000 : 0), shmem_barrier_all();
    }
}

int main(int argc, char **argv) {
    static const struct {
        const char *name;
        void (*run)(void);
    } scenarios[] = {
        {"blocked-signal", blocked_signal}, {"children", children},   {"closed-streams", closed_streams},
        {"printed-lines", printed_lines},   {"preempted", preempted}, {"slow-exit-handlers", slow_exit_handlers},
        {"op-in-handler", op_in_handler},   {"command", command},     {"failed-get", failed_get},
    };
    size_t index = 0;
    variant = argv[argc - 1];
    while (strcmp(scenarios[index].name, argv[1]) != 0) index++;
    scenarios[index].run();
    printf("PE %d: done\n", me);
    return 0;
}

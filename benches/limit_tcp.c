/* The limit over TCP: the same exchanges on one non-blocking socket with TCP_NODELAY and Reno, between
 * two pinned processes that poll it without pause.
 *
 *     cc -O3 -march=native limit_tcp.c -o limit && ./limit 2 put8 */
#define _GNU_SOURCE
#include <arpa/inet.h>
#include <errno.h>
#include <netinet/tcp.h>
#include <sys/ioctl.h>
#include <sys/socket.h>

#include "pair.h"

/* A WRITE or a SWAP is followed by `value` bytes. */
struct message {
    enum { MEET, REPLY, STORE, PUT, GET, FETCH_ADD, WRITE, SWAP } kind;
    uint32_t offset;
    long value;
};

static int stream;
/* Counts of what has come, each beside what has been waited for. */
static struct tally {
    long seen, awaited;
} meetings, replies, swaps;
static long met[2], reply;

/* The message that is being read, and where its next bytes go. */
static struct message incoming;
static struct iovec unread = {&incoming, sizeof incoming};
static bool reads_data;

static size_t check(const char *call, ssize_t outcome) {
    if (outcome < 0 && errno != EAGAIN) fail(call, strerror(errno));
    return outcome < 0 ? 0 : (size_t)outcome;
}

/* Takes up to `count` bytes from the start of `part`, and returns how many that were. */
static size_t skip(struct iovec *part, size_t count) {
    if (count > part->iov_len) count = part->iov_len;
    *part = (struct iovec){(char *)part->iov_base + count, part->iov_len - count};
    return count;
}

static void progress(void);

static void send_message(struct message message) {
    if (check("send", send(stream, &message, sizeof message, 0)) != sizeof message) fail("send", "the socket is full");
}

static void send_data(struct message message, const void *data) {
    struct iovec parts[] = {{&message, sizeof message}, {(void *)data, (size_t)message.value}};
    for (;; progress()) {
        size_t sent = check("sendmsg", sendmsg(stream, &(struct msghdr){.msg_iov = parts, .msg_iovlen = 2}, 0));
        skip(&parts[1], sent - skip(&parts[0], sent));
        if (parts[1].iov_len == 0) return;
    }
}

static void serve(struct message message) {
    long *word = (long *)((char *)&memory + message.offset), old = *word;
    if (message.kind == MEET) met[meetings.seen++ & 1] = message.value;
    if (message.kind == REPLY) reply = message.value, replies.seen++;
    if (message.kind == SWAP) swaps.seen++;
    if (message.kind == STORE || message.kind == PUT) *word = message.value;
    if (message.kind == FETCH_ADD) *word += message.value;
    if (message.kind >= PUT && message.kind <= WRITE) send_message((struct message){REPLY, 0, old});
}

static void progress(void) {
    skip(&unread, check("recv", recv(stream, unread.iov_base, unread.iov_len, 0)));
    if (unread.iov_len > 0) return;
    reads_data = !reads_data && incoming.kind >= WRITE;
    if (reads_data) {
        unread = (struct iovec){(char *)&memory + incoming.offset, (size_t)incoming.value};
    } else {
        unread = (struct iovec){&incoming, sizeof incoming};
        serve(incoming);
    }
}

static void await_next(struct tally *tally) {
    for (tally->awaited++; tally->seen < tally->awaited;) progress();
}

static long ask(int kind, const long *word, long value) {
    send_message((struct message){kind, offset_of(word), value});
    await_next(&replies);
    return reply;
}

static long meet(long value) {
    send_message((struct message){MEET, 0, value});
    await_next(&meetings);
    return met[(meetings.awaited - 1) & 1];
}

static void swap(void *dest, const void *source, size_t bytes) {
    send_data((struct message){SWAP, offset_of(dest), (long)bytes}, source);
    await_next(&swaps);
}

static inline void put_quiet(long *dest, long value, int pe) {
    if (pe == me) *dest = value;
    else ask(PUT, dest, value);
}

static inline void put_many_quiet(long *dest, const long *source, size_t count, int pe) {
    (void)pe;
    send_data((struct message){WRITE, offset_of(dest), (long)(count * sizeof *source)}, source);
    await_next(&replies);
}

static inline void put_soon(long *dest, long value, int pe) { (void)pe, send_message((struct message){STORE, offset_of(dest), value}); }
static inline long get(const long *source, int pe) { return (void)pe, ask(GET, source, 0); }
static inline long fetch_add(long *dest, long value, int pe) { return (void)pe, ask(FETCH_ADD, dest, value); }

static inline void wait_for(long *word, long value) {
    while (__atomic_load_n(word, __ATOMIC_ACQUIRE) < value) progress();
}

/* An accepted socket inherits both options. */
static int new_socket(void) {
    int fd = (int)check("socket", socket(AF_INET, SOCK_STREAM, 0));
    check("TCP_NODELAY", setsockopt(fd, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int)));
    check("TCP_CONGESTION", setsockopt(fd, IPPROTO_TCP, TCP_CONGESTION, "reno", 4));
    return fd;
}

int main(int argc, char **argv) {
    (void)argc;
    expect_two_pes(argv[1]);
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr.s_addr = inet_addr(own_address())};
    int listener = new_socket(), dialler = new_socket();
    check("bind", bind(listener, (void *)&address, sizeof address));
    check("listen", listen(listener, 1));
    check("getsockname", getsockname(listener, (void *)&address, &(socklen_t){sizeof address}));
    check("connect", connect(dialler, (void *)&address, sizeof address));
    int ends[] = {dialler, (int)check("accept", accept(listener, NULL, NULL))};
    fork_pes();
    stream = ends[me];
    check("FIONBIO", ioctl(stream, FIONBIO, &(int){1}));
    run_cases(argv + 2);
    return 0;
}

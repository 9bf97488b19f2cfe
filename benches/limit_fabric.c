/* The limit over a network: the same exchanges on bare libfabric, between two pinned processes
 * that poll without pause. The shared mapping carries only their addresses.
 *
 *     cc -O3 -march=native -DPROVIDER='"net"' limit_fabric.c -lfabric -o limit && ./limit 2 put8 */
#define _GNU_SOURCE
#include <rdma/fabric.h>
#include <rdma/fi_cm.h>
#include <rdma/fi_domain.h>
#include <rdma/fi_endpoint.h>
#include <rdma/fi_rma.h>

#include "pair.h"

#define CHECK(call) check(#call, call)

/* Sends, serving the other PE for as long as the provider pushes back. */
#define POST(call)                                      \
    for (ssize_t status; (status = (call)) != 0;) {     \
        if (status != -FI_EAGAIN) check(#call, status); \
        progress();                                     \
    }

enum { KEY = 1, INBOXES = 16 };

/* Not every TCP provider has atomics, so a fetch-add is a request and a reply. */
struct message {
    enum { MEET, FETCH_ADD, REPLY } kind;
    uint32_t offset;
    long value;
};

static struct fid_ep *endpoint;
static struct fid_cq *queue;
static fi_addr_t peer;

static struct message inboxes[INBOXES];
/* Counts of what has come, each beside what has been waited for. */
static struct tally {
    long seen, awaited;
} completions, arrivals, meetings, replies;
static long met[2], reply;

static void check(const char *call, ssize_t status) {
    if (status < 0) fail(call, fi_strerror((int)-status));
}

static void listen_on(struct message *inbox) { CHECK(fi_recv(endpoint, inbox, sizeof *inbox, NULL, FI_ADDR_UNSPEC, inbox)); }
static void progress(void);
static void send_message(struct message message) { POST(fi_inject(endpoint, &message, sizeof message, peer)); }

static void receive(struct message *inbox) {
    if (inbox->kind == MEET) met[meetings.seen++ & 1] = inbox->value;
    if (inbox->kind == REPLY) reply = inbox->value, replies.seen++;
    if (inbox->kind == FETCH_ADD) {
        long *word = (long *)((char *)&memory + inbox->offset);
        send_message((struct message){REPLY, 0, __atomic_fetch_add(word, inbox->value, __ATOMIC_RELAXED)});
    }
    listen_on(inbox);
}

static void progress(void) {
    struct fi_cq_data_entry entry;
    ssize_t count = fi_cq_read(queue, &entry, 1);
    if (count == -FI_EAGAIN) return;
    check("fi_cq_read", count);
    if (entry.flags & FI_REMOTE_CQ_DATA) arrivals.seen++;
    else if (entry.flags & FI_RECV) receive(entry.op_context);
    else completions.seen++;
}

static void await_next(struct tally *tally) {
    for (tally->awaited++; tally->seen < tally->awaited;) progress();
}

static long meet(long value) {
    send_message((struct message){MEET, 0, value});
    await_next(&meetings);
    return met[(meetings.awaited - 1) & 1];
}

static inline void put_many_quiet(long *dest, const long *source, size_t count, int pe) {
    struct iovec from = {(void *)source, count * sizeof *source};
    struct fi_rma_iov to = {offset_of(dest), from.iov_len, KEY};
    struct fi_msg_rma write = {.msg_iov = &from, .iov_count = 1, .addr = peer, .rma_iov = &to, .rma_iov_count = 1};
    if (pe == me) {
        memcpy(dest, source, from.iov_len);
        return;
    }
    POST(fi_writemsg(endpoint, &write, FI_COMPLETION | FI_DELIVERY_COMPLETE));
    await_next(&completions);
}

static inline void put_quiet(long *dest, long value, int pe) { put_many_quiet(dest, &value, 1, pe); }
static inline void put_soon(long *dest, long value, int pe) { put_quiet(dest, value, pe); }

static inline void wait_for(long *word, long value) {
    while (__atomic_load_n(word, __ATOMIC_ACQUIRE) < value) progress();
}

static inline long get(const long *source, int pe) {
    long value;
    (void)pe;
    POST(fi_read(endpoint, &value, sizeof value, NULL, peer, offset_of(source), KEY, NULL));
    await_next(&completions);
    return value;
}

static inline long fetch_add(long *dest, long value, int pe) {
    (void)pe;
    send_message((struct message){FETCH_ADD, offset_of(dest), value});
    await_next(&replies);
    return reply;
}

static void swap(void *dest, const void *source, size_t bytes) {
    POST(fi_writedata(endpoint, source, bytes, NULL, 0, peer, offset_of(dest), KEY, NULL));
    await_next(&completions);
    await_next(&arrivals);
}

static struct fi_info *find_provider(void) {
    struct fi_info *hints = fi_allocinfo(), *info;
    hints->caps = FI_MSG | FI_RMA;
    hints->ep_attr->type = FI_EP_RDM;
    hints->tx_attr->msg_order = hints->rx_attr->msg_order = FI_ORDER_SAS;
    hints->domain_attr->threading = FI_THREAD_DOMAIN;
    hints->domain_attr->data_progress = FI_PROGRESS_MANUAL;
    hints->domain_attr->cq_data_size = 4;
    hints->fabric_attr->prov_name = strdup(PROVIDER);
    CHECK(fi_getinfo(FI_VERSION(1, 17), own_address(), NULL, FI_SOURCE, hints, &info));
    fi_freeinfo(hints);
    return info;
}

struct address {
    char name[FI_NAME_MAX];
    bool ready;
};

static void connect_to_peer(struct address *addresses) {
    struct fi_info *info = find_provider();
    struct fid_fabric *fabric;
    struct fid_domain *domain;
    struct fid_av *peers;
    struct fid_mr *region;
    CHECK(fi_fabric(info->fabric_attr, &fabric, NULL));
    CHECK(fi_domain(fabric, info, &domain, NULL));
    CHECK(fi_cq_open(domain, &(struct fi_cq_attr){.format = FI_CQ_FORMAT_DATA}, &queue, NULL));
    CHECK(fi_av_open(domain, &(struct fi_av_attr){.type = FI_AV_TABLE}, &peers, NULL));
    CHECK(fi_mr_reg(domain, &memory, sizeof memory, FI_REMOTE_READ | FI_REMOTE_WRITE, 0, KEY, 0, &region, NULL));
    CHECK(fi_endpoint(domain, info, &endpoint, NULL));
    CHECK(fi_ep_bind(endpoint, &queue->fid, FI_TRANSMIT | FI_RECV));
    CHECK(fi_ep_bind(endpoint, &peers->fid, 0));
    CHECK(fi_enable(endpoint));
    for (int i = 0; i < INBOXES; i++) listen_on(&inboxes[i]);

    CHECK(fi_getname(&endpoint->fid, addresses[me].name, &(size_t){FI_NAME_MAX}));
    __atomic_store_n(&addresses[me].ready, true, __ATOMIC_RELEASE);
    while (!__atomic_load_n(&addresses[!me].ready, __ATOMIC_ACQUIRE)) sched_yield();
    CHECK(fi_av_insert(peers, addresses[!me].name, 1, &peer, 0, NULL));
}

int main(int argc, char **argv) {
    (void)argc;
    expect_two_pes(argv[1]);
    struct address *addresses = map_shared(2 * sizeof *addresses);
    fork_pes();
    connect_to_peer(addresses);
    run_cases(argv + 2);
    return 0;
}

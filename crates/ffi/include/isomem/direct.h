/* What the inline routines are made of. Include <shmem.h> instead. */

/* It changes with the two structs below. The library refuses to start with code compiled for another. */
#ifndef ISOMEM_LAYOUT
#define ISOMEM_LAYOUT 1
#endif

/* Symmetric addresses, and where this process has them mapped for each PE, or 0. */
struct isomem_span {
    uintptr_t start;
    size_t len;
    const uintptr_t *bases;
};

/* `pes` is 0 outside a job, and while a profiler must see every call. */
struct isomem_direct_table {
    size_t pes;
    int my_pe, quiet_is_a_fence;
    struct isomem_span heap, globals;
};

/* The head of a context. */
struct isomem_ctx {
    size_t pes;
    const int *world_pes;
};

extern __attribute__((__visibility__("default"))) struct isomem_direct_table isomem_direct;

/* For a get or fetch that waits for its value. In a job with a network it lacks this PE's own memory, so that a program
 * which polls there calls the library, and serves its peers. */
extern __attribute__((__visibility__("default"))) struct isomem_direct_table isomem_direct_reads;

/* Ends the sleep of the waits on a PE that has been signalled. */
__attribute__((__visibility__("default"))) void isomem_wake(shmem_ctx_t ctx, int pe);

/* Weak, so that a file may include the header for its types alone. */
__attribute__((__weak__, __visibility__("default"))) void isomem_expect_layout(int version);

__attribute__((__constructor__(102))) static void isomem_declare_layout(void) {
    if (isomem_expect_layout) isomem_expect_layout(ISOMEM_LAYOUT);
}

/* Such a definition is only ever inlined. The routine's address is still the library's symbol. */
#define ISOMEM_INLINE extern __inline__ __attribute__((__gnu_inline__, __always_inline__))

/* The symbol behind an inline routine. The compiler must not see that this is the routine itself. */
#define ISOMEM_SYMBOL(routine) \
    (__extension__({ __typeof__(routine) *isomem_symbol = routine; __asm__("" : "+r"(isomem_symbol)); isomem_symbol; }))

/* Runs `instruction` with `at` pointing to the `count` elements at `address` on `pe`, or else `call`. */
#define ISOMEM_REACH(table, ctx, type, address, count, size, provided, instruction, call) \
    uintptr_t isomem_at; \
    if (__builtin_expect((provided) && isomem_reach(&table, ctx, (uintptr_t)(address), count, size, pe, &isomem_at), 1)) { \
        type *at = (type *)isomem_at; \
        instruction; \
    } else { \
        call; \
    }

#define ISOMEM_ALIGNED(word) ((uintptr_t)(word) % sizeof *(word) == 0)

ISOMEM_INLINE int isomem_within(const struct isomem_span *span, uintptr_t address, size_t count, size_t size) {
    size_t offset = address - span->start;
    /* A span starts on a page, so an aligned element that ends inside also starts inside. */
    if (__builtin_constant_p(count) && count == 1) return offset + (size - 1) < span->len;
    return offset < span->len && count - 1 < (span->len - offset) / size;
}

ISOMEM_INLINE int isomem_reach(const struct isomem_direct_table *table, shmem_ctx_t ctx, uintptr_t address, size_t count,
                               size_t size, int pe, uintptr_t *at) {
    size_t target = (unsigned)pe;
    uintptr_t base;
    if (ctx != SHMEM_CTX_DEFAULT) {
        if (!ctx || target >= ctx->pes) return 0;
        target = (unsigned)ctx->world_pes[target];
    }
    if (__builtin_expect(target >= table->pes, 0)) return 0;
    if (__builtin_expect(isomem_within(&table->heap, address, count, size), 1)) {
        base = table->heap.bases[target];
        *at = base + (address - table->heap.start);
    } else if (isomem_within(&table->globals, address, count, size)) {
        base = table->globals.bases[target];
        *at = base + (address - table->globals.start);
    } else {
        return 0;
    }
    return base != 0;
}

/* memmove stores a single word twice, and the second store could undo the target's reset of a flag. */
ISOMEM_INLINE void isomem_write(void *at, const void *source, size_t len) {
    if (__builtin_constant_p(len)) {
        __builtin_memmove(at, source, len);
    } else {
        /* Or the compiler would warn that a short source has no 8 bytes. */
        __asm__("" : "+r"(source));
        if (len == 8) __builtin_memcpy(at, source, 8);
        else if (len == 4) __builtin_memcpy(at, source, 4);
        else if (len == 2) __builtin_memcpy(at, source, 2);
        else __builtin_memmove(at, source, len);
    }
    /* A put is not merged with a later one, or moved out of a loop. */
    __atomic_signal_fence(__ATOMIC_SEQ_CST);
}

ISOMEM_INLINE int isomem_reach_signal(shmem_ctx_t ctx, const uint64_t *word, int op, int pe, uintptr_t *at) {
    int is_valid = ISOMEM_ALIGNED(word) && (op == SHMEM_SIGNAL_SET || op == SHMEM_SIGNAL_ADD);
    return is_valid && isomem_reach(&isomem_direct, ctx, (uintptr_t)word, 1, sizeof *word, pe, at);
}

ISOMEM_INLINE void isomem_signal(shmem_ctx_t ctx, uintptr_t at, uint64_t value, int op, int pe) {
    if (op == SHMEM_SIGNAL_SET) __atomic_store_n((uint64_t *)at, value, __ATOMIC_RELEASE);
    else __atomic_fetch_add((uint64_t *)at, value, __ATOMIC_RELEASE);
    isomem_wake(ctx, pe);
}

/* A blocking get comes before every later access, so a loop of them sees a change. */
ISOMEM_INLINE void isomem_read(void *dest, const void *at, size_t len) {
    __builtin_memmove(dest, at, len);
    __atomic_thread_fence(__ATOMIC_ACQUIRE);
}

/* Whether ordering the context's ops takes no more than ordering loads and stores. */
ISOMEM_INLINE int isomem_is_direct(shmem_ctx_t ctx) {
    return __builtin_expect(isomem_direct.quiet_is_a_fence && (ctx == SHMEM_CTX_DEFAULT || (ctx && ctx->pes)), 1) != 0;
}

ISOMEM_INLINE void isomem_full_fence(void) {
#ifdef __x86_64__
    /* Several times cheaper than mfence. Below the stack pointer it does not stall on the caller's spills. */
    __asm__ __volatile__("lock {orl $0, -64(%%rsp)|or dword ptr [rsp - 64], 0}" : : : "memory", "cc");
#else
    __atomic_thread_fence(__ATOMIC_SEQ_CST);
#endif
}

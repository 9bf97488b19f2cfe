/* What the inline routines are made of. Include <shmem.h> instead.
 * Members, parameters and locals start with an underscore, so that no macro of a program can have their names. */

/* It changes with the two structs below. The library refuses to start with code compiled for another. */
#ifndef ISOMEM_LAYOUT
#define ISOMEM_LAYOUT 1
#endif

/* Symmetric addresses, and where this process has them mapped for each PE, or 0. */
struct isomem_span {
    uintptr_t _start;
    size_t _len;
    const uintptr_t *_bases;
};

/* `_pes` is 0 outside a job, and while a profiler must see every call. */
struct isomem_direct_table {
    size_t _pes;
    int _my_pe, _quiet_is_a_fence;
    struct isomem_span _heap, _globals;
};

/* The head of a context. */
struct isomem_ctx {
    size_t _pes;
    const int *_world_pes;
};

extern struct isomem_direct_table isomem_direct;

/* For a get or fetch that waits for its value. In a job with a network it lacks this PE's own memory, so that a program
 * which polls there calls the library, and serves its peers. */
extern struct isomem_direct_table isomem_direct_reads;

/* Ends the sleep of the waits on a PE that has been signalled. */
void isomem_wake(shmem_ctx_t _ctx, int _pe);

/* Weak, so that a file may include the header for its types alone. */
__attribute__((__weak__)) void isomem_expect_layout(int _version);

__attribute__((__constructor__(102))) static void isomem_declare_layout(void) {
    if (isomem_expect_layout) isomem_expect_layout(ISOMEM_LAYOUT);
}

/* Such a definition is only ever inlined, and the routine's address is still the library's symbol. It is not forced on the
 * compiler, which must call the library from a function whose `target` attribute forbids inlining. */
#ifndef ISOMEM_ROUTINE
#define ISOMEM_ROUTINE extern __inline__ __attribute__((__gnu_inline__))
#endif

/* The parts of those routines have no symbol, whose address -finstrument-functions would take. */
#define ISOMEM_INLINE extern __inline__ __attribute__((__gnu_inline__, __always_inline__, __no_instrument_function__))

/* The symbol behind an inline routine. The compiler must not see that this is the routine itself. */
#define ISOMEM_SYMBOL(routine) \
    (__extension__({ __typeof__(routine) *isomem_symbol = routine; __asm__("" : "+r"(isomem_symbol)); isomem_symbol; }))

/* Runs `instruction` with `_at` pointing to the `_count` elements at `_address` on `_pe`, or else `call`. */
#define ISOMEM_REACH(_table, _ctx, type, _address, _count, _size, provided, instruction, call) \
    uintptr_t isomem_at; \
    if (__builtin_expect((provided) && isomem_reach(&_table, _ctx, (uintptr_t)(_address), _count, _size, _pe, &isomem_at), 1)) { \
        type *_at = (type *)isomem_at; \
        instruction; \
    } else { \
        call; \
    }

/* Without -mprfchw the builtin prefetches for reading, and an atomic would then fetch the line a second time. */
#ifdef __x86_64__
#define ISOMEM_PREFETCH(_word) __asm__ __volatile__("prefetchw %0" : : "m"(*(_word)))
#else
#define ISOMEM_PREFETCH(_word) __builtin_prefetch(_word, 1)
#endif

#define ISOMEM_ALIGNED(_word) ((uintptr_t)(_word) % sizeof *(_word) == 0)

ISOMEM_INLINE int isomem_within(const struct isomem_span *_span, uintptr_t _address, size_t _count, size_t _size) {
    size_t _offset = _address - _span->_start;
    /* A span starts on a page, so an aligned element that ends inside also starts inside. */
    if (__builtin_constant_p(_count) && _count == 1) return _offset + (_size - 1) < _span->_len;
    return _offset < _span->_len && _count - 1 < (_span->_len - _offset) / _size;
}

ISOMEM_INLINE int isomem_reach(const struct isomem_direct_table *_table, shmem_ctx_t _ctx, uintptr_t _address, size_t _count,
                               size_t _size, int _pe, uintptr_t *_at) {
    size_t _target = (unsigned)_pe;
    uintptr_t _base;
    if (_ctx != SHMEM_CTX_DEFAULT) {
        if (!_ctx || _target >= _ctx->_pes) return 0;
        _target = (unsigned)_ctx->_world_pes[_target];
    }
    if (__builtin_expect(_target >= _table->_pes, 0)) return 0;
    if (__builtin_expect(isomem_within(&_table->_heap, _address, _count, _size), 1)) {
        _base = _table->_heap._bases[_target];
        *_at = _base + (_address - _table->_heap._start);
    } else if (isomem_within(&_table->_globals, _address, _count, _size)) {
        _base = _table->_globals._bases[_target];
        *_at = _base + (_address - _table->_globals._start);
    } else {
        return 0;
    }
    return _base != 0;
}

/* memmove stores a single word twice, and the second store could undo the target's reset of a flag. */
ISOMEM_INLINE void isomem_write(void *_at, const void *_source, size_t _len) {
    if (__builtin_constant_p(_len)) {
        __builtin_memmove(_at, _source, _len);
    } else {
        /* Or the compiler would warn that a short source has no 8 bytes. */
        __asm__("" : "+r"(_source));
        if (_len == 8) __builtin_memcpy(_at, _source, 8);
        else if (_len == 4) __builtin_memcpy(_at, _source, 4);
        else if (_len == 2) __builtin_memcpy(_at, _source, 2);
        else __builtin_memmove(_at, _source, _len);
    }
    /* A put is not merged with a later one, or moved out of a loop. */
    __atomic_signal_fence(__ATOMIC_SEQ_CST);
}

ISOMEM_INLINE int isomem_reach_signal(shmem_ctx_t _ctx, const uint64_t *_word, int _op, int _pe, uintptr_t *_at) {
    int _is_valid = ISOMEM_ALIGNED(_word) && (_op == SHMEM_SIGNAL_SET || _op == SHMEM_SIGNAL_ADD);
    return _is_valid && isomem_reach(&isomem_direct, _ctx, (uintptr_t)_word, 1, sizeof *_word, _pe, _at);
}

ISOMEM_INLINE void isomem_signal(shmem_ctx_t _ctx, uintptr_t _at, uint64_t _value, int _op, int _pe) {
    if (_op == SHMEM_SIGNAL_SET) __atomic_store_n((uint64_t *)_at, _value, __ATOMIC_RELEASE);
    else __atomic_fetch_add((uint64_t *)_at, _value, __ATOMIC_RELEASE);
    isomem_wake(_ctx, _pe);
}

/* A blocking get comes before every later access, so a loop of them sees a change. */
ISOMEM_INLINE void isomem_read(void *_dest, const void *_at, size_t _len) {
    __builtin_memmove(_dest, _at, _len);
    __atomic_thread_fence(__ATOMIC_ACQUIRE);
}

/* Whether ordering the context's ops takes no more than ordering loads and stores. */
ISOMEM_INLINE int isomem_is_direct(shmem_ctx_t _ctx) {
    return __builtin_expect(isomem_direct._quiet_is_a_fence && (_ctx == SHMEM_CTX_DEFAULT || (_ctx && _ctx->_pes)), 1) != 0;
}

ISOMEM_INLINE void isomem_full_fence(void) {
#ifdef __x86_64__
    /* Several times cheaper than mfence. Below the stack pointer it does not stall on the caller's spills. */
    __asm__ __volatile__("lock {orl $0, -64(%%rsp)|or dword ptr [rsp - 64], 0}" : : : "memory", "cc");
#else
    __atomic_thread_fence(__ATOMIC_SEQ_CST);
#endif
}

/* The types of the parameters that point to flags or to a lock. Include <shmem.h> instead.
 *
 * Those were volatile before OpenSHMEM 1.4, and are in Open MPI. In C, a transparent union takes both kinds of pointer, and
 * agrees with a profiler's definition of either kind. It also takes the other integers of that size, atomic ones and whole arrays,
 * for which a plain pointer would cause no more than a warning. A `void *` member would take those too, but would let a flag of
 * the wrong size pass without a word. C++ has overloads instead. */

#if defined(__cplusplus) || !defined(__GNUC__)
#define ISOMEM_FLAGS(name, type, kin) typedef type *isomem_##name##_flags;
#else
#define ISOMEM_FLAGS(name, type, kin) \
    typedef union __attribute__((__transparent_union__)) { \
        type *_plain; \
        volatile type *_volatile; \
        kin \
    } isomem_##name##_flags;
#endif

#if defined(__STDC_VERSION__) && __STDC_VERSION__ >= 201112L && !defined(__STDC_NO_ATOMICS__)
#define ISOMEM_ATOMIC_KIN(name, type) const volatile _Atomic(type) *name##_atomic;
#else
#define ISOMEM_ATOMIC_KIN(name, type)
#endif
#define ISOMEM_KIN(name, type) \
    const volatile type *name; type (*name##_array)[]; volatile type (*name##_volatile_array)[]; \
    ISOMEM_ATOMIC_KIN(name, type)

#define ISOMEM_SHORTS ISOMEM_KIN(_signed, short) ISOMEM_KIN(_unsigned, unsigned short)
#define ISOMEM_INTS ISOMEM_KIN(_signed, int) ISOMEM_KIN(_unsigned, unsigned)
#define ISOMEM_LONGS \
    ISOMEM_KIN(_signed, long) ISOMEM_KIN(_unsigned, unsigned long) \
    ISOMEM_KIN(_signed_long, long long) ISOMEM_KIN(_unsigned_long, unsigned long long)

ISOMEM_FLAGS(short, short, ISOMEM_SHORTS)
ISOMEM_FLAGS(unsigned_short, unsigned short, ISOMEM_SHORTS)
ISOMEM_FLAGS(int, int, ISOMEM_INTS)
ISOMEM_FLAGS(unsigned_int, unsigned int, ISOMEM_INTS)
ISOMEM_FLAGS(int32_t, int32_t, ISOMEM_INTS)
ISOMEM_FLAGS(uint32_t, uint32_t, ISOMEM_INTS)
ISOMEM_FLAGS(long, long, ISOMEM_LONGS)
ISOMEM_FLAGS(unsigned_long, unsigned long, ISOMEM_LONGS)
ISOMEM_FLAGS(long_long, long long, ISOMEM_LONGS)
ISOMEM_FLAGS(unsigned_long_long, unsigned long long, ISOMEM_LONGS)
ISOMEM_FLAGS(int64_t, int64_t, ISOMEM_LONGS)
ISOMEM_FLAGS(uint64_t, uint64_t, ISOMEM_LONGS)
ISOMEM_FLAGS(size_t, size_t, ISOMEM_LONGS)
ISOMEM_FLAGS(ptrdiff_t, ptrdiff_t, ISOMEM_LONGS)

/* The types of the parameters that point to flags or to a lock. Include <shmem.h> instead.
 *
 * Those were volatile before OpenSHMEM 1.4, and are in Open MPI. In C, a transparent union takes both kinds of pointer, and
 * agrees with a profiler's definition of either kind. It also takes the integers that differ only in their sign or their name,
 * for which a plain pointer would cause no more than a warning. C++ has overloads instead. */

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

#define ISOMEM_SHORTS volatile short *_signed; volatile unsigned short *_unsigned;
#define ISOMEM_INTS volatile int *_signed; volatile unsigned *_unsigned;
#define ISOMEM_LONGS \
    volatile long *_signed; volatile unsigned long *_unsigned; \
    volatile long long *_signed_long; volatile unsigned long long *_unsigned_long;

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

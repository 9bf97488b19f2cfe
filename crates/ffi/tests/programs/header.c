/* What the header must put up with. This is C89 and C++98, and is also compiled as each later standard. */
#ifdef __cplusplus
#include <complex>
#endif
#include <stdio.h>

/* The program's own macros. */
#define base 10
#define offset 1
#define op +
#define version 2.0
#define pe 0
#define size (base op offset)

/* A library may hide whatever it declares, and C++ programs often take a header for one that knows only C. */
#pragma GCC visibility push(hidden)
#ifdef __cplusplus
extern "C" {
#endif
#include <shmem.h>
#include <shmemx.h>
#ifdef __cplusplus
}
#endif
#pragma GCC visibility pop

#if defined(__cplusplus) || (defined(__STDC_VERSION__) && __STDC_VERSION__ >= 201112L)
#define TYPED(type, name) shmem_##name
#else
#define TYPED(type, name) shmem_##type##_##name
#endif

static long count;
static volatile long lock;
static volatile int flags[2];

static int waits_on_volatile_flags(void) {
    flags[0] = size;
    flags[1] = size;
    shmem_int_wait(&flags[0], 0);
    shmem_int_wait_until(&flags[0], SHMEM_CMP_EQ, size);
    shmem_int_wait_until_all(NULL, 0, NULL, SHMEM_CMP_EQ, size);
    TYPED(int, wait_until)(&flags[0], SHMEM_CMP_EQ, size);
    return shmem_int_test(&flags[1], SHMEM_CMP_EQ, size) && TYPED(int, test_all)(flags, 2, NULL, SHMEM_CMP_GT, base);
}

/* A compiler cannot inline into these what was compiled for the default processor, or with other options. */
#if defined(__x86_64__) && defined(__clang__)
__attribute__((target("no-sse2")))
#elif defined(__x86_64__)
__attribute__((target("arch=nocona"), optimize("O1")))
#endif
__attribute__((noinline)) static void counts_under_a_volatile_lock(void) {
    shmem_set_lock(&lock);
    shmem_long_p(&count, shmem_long_g(&count, pe) + 1, pe);
    shmem_quiet();
    shmem_ctx_long_atomic_inc(SHMEM_CTX_DEFAULT, &count, pe);
    shmem_clear_lock(&lock);
}

#ifdef __cplusplus
static bool reduces_complex_numbers(int pes) {
    static std::complex<double> term(1, 2), sum, total, work[SHMEM_REDUCE_MIN_WRKDATA_SIZE];
    static std::complex<float> factor(0, 1), product;
    static long sync[SHMEM_REDUCE_SYNC_SIZE];
    shmem_complexd_sum_to_all(&sum, &term, 1, 0, 0, pes, work, sync);
    shmem_sum_reduce(SHMEM_TEAM_WORLD, &total, &term, 1);
    shmem_complexf_prod_reduce(SHMEM_TEAM_WORLD, &product, &factor, 1);
    return sum == std::complex<double>(2, 4) && total == sum && product == std::complex<float>(-1, 0);
}
#endif

/* It runs on two PEs. */
int main(void) {
    shmem_init();
    counts_under_a_volatile_lock();
    shmem_barrier_all();
    if (!waits_on_volatile_flags() || TYPED(long, g)(&count, pe) != 4) return 2;
#ifdef __cplusplus
    if (!reduces_complex_numbers(shmem_n_pes())) return 3;
#endif
    printf("PE %d: done\n", shmem_my_pe());
    shmem_finalize();
    return 0;
}

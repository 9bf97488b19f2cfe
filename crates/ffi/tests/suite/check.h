/* What the cases share. The suite is C99, C11 and C++17 at once, and runs on any number of PEs. */
#ifndef CHECK_H
#define CHECK_H

#include <shmemx.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "types.h"

#define CHECK(condition) ((condition) ? (void)0 : fail(__FILE__, __LINE__, __func__, #condition))
#define LENGTH(array) (sizeof(array) / sizeof *(array))
#define NEW(T, count) ((T *)shmem_calloc(count, sizeof(T)))

__attribute__((noreturn)) void fail(const char *file, int line, const char *function, const char *condition);

extern int me, pes, left, right;

/* All PEs in reverse order, so that a routine that forgets to translate a PE's number goes wrong. */
extern shmem_team_t reversed;
extern shmem_ctx_t ctx;
#define REVERSE(pe) (pes - 1 - (pe))

/* Completes the ops of both contexts. */
void quiet(void);

/* A byte that depends on all three, and is never 0. */
unsigned char pattern(int pe, int salt, size_t index);

/* With GENERIC, the same cases go through the C11 macros or the C++ overloads. */
#ifdef GENERIC
#define TYPED(N, op) shmem_##op
#define TYPED_CTX(N, op) shmem_##op
#else
#define TYPED(N, op) shmem_##N##_##op
#define TYPED_CTX(N, op) shmem_ctx_##N##_##op
#endif

/* Ways to call a routine on the PE to the right. */
#define PLAIN(N, op, ...) TYPED(N, op)(__VA_ARGS__, right)
#define IN_CTX(N, op, ...) TYPED_CTX(N, op)(ctx, __VA_ARGS__, REVERSE(right))

struct named {
    const char *name;
    void (*run)(void);
};

/* Cases, which run one after another in one job. */
void transfers(void), atomics(void), waits(void), collectives(void), active_sets(void), reductions(void);
void teams(void), contexts(void), heap(void), globals(void), children(void), locks(void), recovery(void), threads(void);
void queries(void), errors_as_values(void);

/* Scenarios, each of which is a job of its own. Both lists end with a null name. */
extern const struct named LIVES[], MISUSES[];

/* Starts the library, and sets `me`, `pes`, `left` and `right`. */
void start(void);

#endif

/* What isomem offers beyond OpenSHMEM. */
#ifndef ISOMEM_SHMEMX_H
#define ISOMEM_SHMEMX_H

/* A program's warning flags and language standard are about its own code. */
#if defined(__GNUC__) && __INCLUDE_LEVEL__ > 0
#pragma GCC system_header
#endif

#include "shmem.h"

/* What shmemx_take_error returns. The names are those of Rust's ErrorKind. */
#define SHMEMX_SUCCESS 0
#define SHMEMX_ERR_OUT_OF_BOUNDS 1 /* an address is not symmetric, or a PE does not exist */
#define SHMEMX_ERR_MISALIGNED 2
#define SHMEMX_ERR_INVALID_ARGUMENT 3
#define SHMEMX_ERR_OUT_OF_MEMORY 4
#define SHMEMX_ERR_MISMATCH 5      /* the PEs made different collective calls */
#define SHMEMX_ERR_PEER_FAILED 6
#define SHMEMX_ERR_PEER_LEFT 7
#define SHMEMX_ERR_TIMEOUT 8
#define SHMEMX_ERR_POISONED 9      /* an earlier collective on the team was given up */
#define SHMEMX_ERR_SETTING 10
#define SHMEMX_ERR_UNSUPPORTED 11
#define SHMEMX_ERR_DEADLOCK 12
#define SHMEMX_ERR_SYSTEM 13

/* The bits of an IEEE 754 binary16, and of a bfloat16. */
typedef uint16_t shmemx_half_t;
typedef uint16_t shmemx_bfloat16_t;

ISOMEM_BEGIN_DECLARATIONS

/* Fills `_all` with every PE's `_size` bytes at `_mine`, in the order of the PEs, and returns 0. */
typedef int (*shmemx_all_gather_t)(const void *_mine, void *_all, size_t _size, void *_argument);

#include "isomem/extensions.h"

ISOMEM_END_DECLARATIONS

#endif

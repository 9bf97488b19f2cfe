/* OpenSHMEM 1.6, as isomem implements it, with the deprecated interfaces. */
#ifndef ISOMEM_SHMEM_H
#define ISOMEM_SHMEM_H

/* A program's warning flags and language standard are about its own code. */
#if defined(__GNUC__) && __INCLUDE_LEVEL__ > 0
#pragma GCC system_header
#endif

#include <stddef.h>
#include <stdint.h>

#define SHMEM_MAJOR_VERSION 1
#define SHMEM_MINOR_VERSION 6
#define SHMEM_MAX_NAME_LEN 256
#define SHMEM_VENDOR_STRING "isomem"

#define SHMEM_THREAD_SINGLE 0
#define SHMEM_THREAD_FUNNELED 1
#define SHMEM_THREAD_SERIALIZED 2
#define SHMEM_THREAD_MULTIPLE 3

#define SHMEM_CMP_EQ 1
#define SHMEM_CMP_NE 2
#define SHMEM_CMP_GT 3
#define SHMEM_CMP_GE 4
#define SHMEM_CMP_LT 5
#define SHMEM_CMP_LE 6

#define SHMEM_SIGNAL_SET 0
#define SHMEM_SIGNAL_ADD 1

#define SHMEM_MALLOC_ATOMICS_REMOTE 1L
#define SHMEM_MALLOC_SIGNAL_REMOTE 2L

typedef struct isomem_team *shmem_team_t;
#define SHMEM_TEAM_INVALID ((shmem_team_t)0)
#define SHMEM_TEAM_WORLD ((shmem_team_t)1)
#define SHMEM_TEAM_SHARED ((shmem_team_t)2)

typedef struct {
    int num_contexts;
} shmem_team_config_t;
#define SHMEM_TEAM_NUM_CONTEXTS 1L

typedef struct isomem_ctx *shmem_ctx_t;
#define SHMEM_CTX_INVALID ((shmem_ctx_t)0)
#define SHMEM_CTX_DEFAULT ((shmem_ctx_t)1)
#define SHMEM_CTX_SERIALIZED 1L
#define SHMEM_CTX_PRIVATE 2L
#define SHMEM_CTX_NOSTORE 4L

typedef struct {
    size_t total_ops;
} shmem_ctx_session_config_t;
#define SHMEM_CTX_SESSION_TOTAL_OPS 1L
#define SHMEM_CTX_SESSION_BATCH 1L

/* The active-set collectives never touch pSync or pWrk. Some programs divide these sizes, so none is tiny. */
#define SHMEM_SYNC_VALUE 0L
#define SHMEM_SYNC_SIZE 16
#define SHMEM_BARRIER_SYNC_SIZE SHMEM_SYNC_SIZE
#define SHMEM_BCAST_SYNC_SIZE SHMEM_SYNC_SIZE
#define SHMEM_COLLECT_SYNC_SIZE SHMEM_SYNC_SIZE
#define SHMEM_REDUCE_SYNC_SIZE SHMEM_SYNC_SIZE
#define SHMEM_ALLTOALL_SYNC_SIZE SHMEM_SYNC_SIZE
#define SHMEM_ALLTOALLS_SYNC_SIZE SHMEM_SYNC_SIZE
#define SHMEM_REDUCE_MIN_WRKDATA_SIZE 16

#define _SHMEM_MAJOR_VERSION SHMEM_MAJOR_VERSION
#define _SHMEM_MINOR_VERSION SHMEM_MINOR_VERSION
#define _SHMEM_MAX_NAME_LEN SHMEM_MAX_NAME_LEN
#define _SHMEM_VENDOR_STRING SHMEM_VENDOR_STRING
#define _SHMEM_CMP_EQ SHMEM_CMP_EQ
#define _SHMEM_CMP_NE SHMEM_CMP_NE
#define _SHMEM_CMP_GT SHMEM_CMP_GT
#define _SHMEM_CMP_GE SHMEM_CMP_GE
#define _SHMEM_CMP_LT SHMEM_CMP_LT
#define _SHMEM_CMP_LE SHMEM_CMP_LE
#define _SHMEM_SYNC_VALUE SHMEM_SYNC_VALUE
#define _SHMEM_BARRIER_SYNC_SIZE SHMEM_BARRIER_SYNC_SIZE
#define _SHMEM_BCAST_SYNC_SIZE SHMEM_BCAST_SYNC_SIZE
#define _SHMEM_COLLECT_SYNC_SIZE SHMEM_COLLECT_SYNC_SIZE
#define _SHMEM_REDUCE_SYNC_SIZE SHMEM_REDUCE_SYNC_SIZE
#define _SHMEM_ALLTOALL_SYNC_SIZE SHMEM_ALLTOALL_SYNC_SIZE
#define _SHMEM_ALLTOALLS_SYNC_SIZE SHMEM_ALLTOALLS_SYNC_SIZE
#define _SHMEM_REDUCE_MIN_WRKDATA_SIZE SHMEM_REDUCE_MIN_WRKDATA_SIZE

#ifdef __GNUC__
#define ISOMEM_EXTENSION __extension__
#define ISOMEM_NORETURN __attribute__((__noreturn__))
#else
#define ISOMEM_EXTENSION
#define ISOMEM_NORETURN
#endif

ISOMEM_EXTENSION typedef float _Complex isomem_complexf;
ISOMEM_EXTENSION typedef double _Complex isomem_complexd;

/* The routines stay the library's, even if the program hides its own symbols with a pragma. */
#if defined(__cplusplus) && defined(__GNUC__)
#define ISOMEM_BEGIN_DECLARATIONS extern "C" { _Pragma("GCC visibility push(default)")
#define ISOMEM_END_DECLARATIONS _Pragma("GCC visibility pop") }
#elif defined(__cplusplus)
#define ISOMEM_BEGIN_DECLARATIONS extern "C" {
#define ISOMEM_END_DECLARATIONS }
#elif defined(__GNUC__)
#define ISOMEM_BEGIN_DECLARATIONS _Pragma("GCC visibility push(default)")
#define ISOMEM_END_DECLARATIONS _Pragma("GCC visibility pop")
#else
#define ISOMEM_BEGIN_DECLARATIONS
#define ISOMEM_END_DECLARATIONS
#endif

ISOMEM_BEGIN_DECLARATIONS

#include "isomem/flags.h"
#include "isomem/routines.h"

/* A Python module that cffi writes wraps every routine. It would take long to compile, and gain nothing.
 * gcc's ThreadSanitizer does not support the fences. */
#if defined(__GNUC__) && !defined(ISOMEM_NO_INLINE) && !defined(_CFFI_) && !defined(__SANITIZE_THREAD__)
#include "isomem/direct.h"
#include "isomem/inline.h"
#endif

ISOMEM_END_DECLARATIONS

#ifdef __cplusplus
extern "C++" {
#include "isomem/overloads.h"
}
#elif defined(__STDC_VERSION__) && __STDC_VERSION__ >= 201112L
#include "isomem/generic.h"
#endif

#ifdef _CFFI_
#include "isomem/shmem4py.h"
#endif

#endif

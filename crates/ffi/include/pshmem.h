/* The profiling names. A tool defines shmem_X, and calls pshmem_X from there. */
#ifndef ISOMEM_PSHMEM_H
#define ISOMEM_PSHMEM_H

/* A program's warning flags and language standard are about its own code. */
#if defined(__GNUC__) && __INCLUDE_LEVEL__ > 0
#pragma GCC system_header
#endif

/* A tool that includes this header first gets no inline definitions to override. */
#ifndef ISOMEM_NO_INLINE
#define ISOMEM_NO_INLINE
#endif

#include "shmemx.h"

ISOMEM_BEGIN_DECLARATIONS

#include "isomem/profiling.h"

ISOMEM_END_DECLARATIONS

#endif

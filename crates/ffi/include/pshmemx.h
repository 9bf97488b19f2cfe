/* Open MPI keeps the profiling names of its extensions here. */
#include "pshmem.h"

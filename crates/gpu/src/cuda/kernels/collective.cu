// The collectives among mapped members. This is the only kernel that has a build for sm_90, with multicast.
#include "direct.cuh"

extern "C" __global__ void __launch_bounds__(ISOMEM_THREADS, 1) isomem_collective(isomem::builtin::Arguments a) {
    if (a.task == ISOMEM_TASK_NOTHING) return;
    isomem::builtin::direct_collective({reinterpret_cast<const isomem::ChannelTable *>(a.channel)}, a);
}

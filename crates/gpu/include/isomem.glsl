// isomem for Vulkan compute shaders. The manual is docs/vulkan.md.
//
//     #version 460
//     #extension GL_GOOGLE_include_directive : require
//     #include "isomem.glsl"
//
//     layout(push_constant) uniform Arguments { IsomemDispatch dispatch; IsomemRegion counts; };
//
//     bool count_in(uint round) {
//         isomem_atomic(isomem_at(counts, 0, 0), ISOMEM_OP_ADD, 1u);
//         isomem_barrier();
//         return false;
//     }
//
//     ISOMEM_MAIN(dispatch, count_in)
#ifndef ISOMEM_GLSL
#define ISOMEM_GLSL

#include "isomem/glsl/memory.glsl"
#include "isomem/glsl/update.glsl"
#include "isomem/glsl/calls.glsl"
#include "isomem/glsl/ring.glsl"
#include "isomem/glsl/rounds.glsl"
#include "isomem/glsl/regions.glsl"
#include "isomem/glsl/atomics.glsl"
#include "isomem/glsl/signals.glsl"
#include "isomem/glsl/transfers.glsl"
#include "isomem/glsl/collectives.glsl"

#endif

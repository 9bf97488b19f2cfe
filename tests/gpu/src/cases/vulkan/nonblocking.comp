// A non-blocking transfer, or a look at some words, as `Call` in nonblocking.rs numbers them.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "isomem.glsl"

layout(push_constant) uniform Arguments {
    IsomemDispatch dispatch;
    IsomemRegion remote;
    IsomemRegion local;
    // Gets what the shader itself sees at its end.
    IsomemRegion seen;
    uint64_t offset;
    // Or how many words a wait looks at.
    uint64_t bytes;
    uint pe;
    uint call;
};

void look() {
    IsomemUints results = IsomemUints(isomem_mine(seen, 0, 12));
    uint index = 99;
    isomem_wait_any(remote, offset, uint(bytes), ISOMEM_CMP_GE, 5, index);
    if (isomem_once()) results.at[0] = index;
    for (uint word = 1; word <= 2; word++) {
        // It starts out wrong.
        bool holds = word == 1;
        isomem_test(remote, 8 * word, ISOMEM_CMP_GE, 5, holds);
        if (isomem_once()) results.at[word] = holds ? 1 : 0;
    }
}

bool run(uint round) {
    bool is_first = gl_LocalInvocationIndex == 0;
    if (call == 4) {
        if (is_first) look();
        return false;
    }
    IsomemAt there = isomem_at(remote, pe, offset);
    uint64_t here = isomem_mine(local, 0, bytes);
    if (call == 0 && is_first) isomem_put_nbi(there, here, bytes);
    if (call == 1 && is_first) isomem_get_nbi(here, there, bytes);
    if (call == 2) isomem_put_nbi_group(there, here, bytes);
    if (call == 3) isomem_get_nbi_group(here, there, bytes);
    isomem_quiet_group();
    if (isomem_once()) isomem_copy(isomem_mine(seen, 0, bytes), here, uint(bytes), gl_LocalInvocationIndex, gl_WorkGroupSize.x);
    return false;
}

ISOMEM_MAIN(dispatch, run)

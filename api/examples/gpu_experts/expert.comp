// This PE's expert: it scales and shifts the tokens that have arrived, in place. Each workgroup takes a token.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "isomem.glsl"

layout(push_constant) uniform Arguments {
    IsomemDispatch dispatch;
    IsomemRegion tokens;
    // How many tokens came from each PE.
    IsomemRegion received;
};

bool apply(uint round) {
    IsomemUlongs counts = IsomemUlongs(isomem_mine(received, 0, 8 * isomem_size()));
    uint64_t count = 0;
    for (uint pe = 0; pe < isomem_size(); pe++) count += counts.at[pe];

    uint bytes = 4 * gl_WorkGroupSize.x, x = gl_LocalInvocationIndex;
    IsomemFloats token = IsomemFloats(isomem_mine(tokens, gl_WorkGroupID.x * bytes, bytes));
    if (isomem_once() && gl_WorkGroupID.x < count) token.at[x] = token.at[x] * (isomem_pe() + 2) + 1;
    return false;
}

ISOMEM_MAIN(dispatch, apply)

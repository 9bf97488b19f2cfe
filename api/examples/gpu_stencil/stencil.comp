// One step of the heat equation on a PE's strip of a torus. Each workgroup takes a row.
//
// Rows count from 1, between two halo rows. The first and the last wait for their halo, and then fill a neighbour's.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "isomem.glsl"

layout(push_constant) uniform Arguments {
    IsomemDispatch dispatch;
    IsomemRegion before;
    IsomemRegion after;
    // How many rows have arrived from above, and from below.
    IsomemRegion arrivals;
    uint64_t steps_done;
    uint width;
    float rate;
};

bool diffuse(uint round) {
    uint row = gl_WorkGroupID.x + 1, rows = gl_NumWorkGroups.x, bytes = 4 * width;
    bool is_top = row == 1, is_edge = is_top || row == rows;
    if (is_edge) isomem_wait_until_group(arrivals, is_top ? 0 : 8, ISOMEM_CMP_GE, steps_done);

    IsomemFloats old = IsomemFloats(isomem_mine(before, (row - 1) * bytes, 3 * bytes));
    uint64_t result = isomem_mine(after, row * bytes, bytes);
    // A workgroup that has to wait starts again from the top, so its own work is guarded.
    if (isomem_once_group()) {
        for (uint x = gl_LocalInvocationIndex; x < width; x += gl_WorkGroupSize.x) {
            float cell = old.at[width + x], beside = old.at[width + (x + width - 1) % width] + old.at[width + (x + 1) % width];
            IsomemFloats(result).at[x] = cell + rate * (old.at[x] + old.at[2 * width + x] + beside - 4 * cell);
        }
    }

    if (is_edge) {
        uint neighbour = (isomem_pe() + (is_top ? isomem_size() - 1 : 1)) % isomem_size();
        IsomemAt halo = isomem_at(after, neighbour, is_top ? (rows + 1) * bytes : 0);
        isomem_put_signal_group(halo, result, bytes, arrivals, is_top ? 8 : 0, ISOMEM_SIGNAL_ADD, 1);
    }
    return false;
}

ISOMEM_MAIN(dispatch, diffuse)

// Carries out the host's atomics and short copies in order, as far as its fuel goes. It runs as one invocation.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "isomem/glsl/memory.glsl"
#include "isomem/glsl/update.glsl"

ISOMEM_ARRAY(HostOps, IsomemHostOp, 8);

layout(push_constant) uniform Arguments {
    HostOps host_ops;
    // Gets the number of the first op that has not been done.
    IsomemUints reached;
    uint first;
    uint count;
};

void main() {
    uint next = first;
    for (int fuel = int(ISOMEM_FUEL); next < count && fuel > 0; fuel -= 8) {
        IsomemHostOp host_op = host_ops.at[next];
        uint64_t previous;
        isomem_memory_barrier();
        if (host_op.op == ISOMEM_HOST_OP_COPY) {
            fuel -= int(isomem_copy(host_op.to, host_op.from, uint(host_op.operand), 0, 1));
            next++;
        } else if (isomem_try_update(host_op.to, host_op.ty, host_op.op, host_op.operand, host_op.expected, previous)) {
            host_ops.at[next++].from = previous;
        }
    }
    reached.at[0] = next;
}

// y = relu(x W1) W2, with the hidden units divided among the PEs. A block takes one token.
#include <isomem.cuh>

constexpr int WIDTH = 256;
constexpr int HIDDEN_PER_PE = 64;

struct Layer {
    isomem::Channel channel;
    // This PE's columns of W1 and its rows of W2.
    const float *input, *up, *down;
    isomem::Region<float> partial, output;
};

extern "C" __global__ void tensor_parallel_layer(isomem::Together<Layer> all) {
    const Layer layer = all.mine();
    const int token = all.block(), row = token * WIDTH;

    __shared__ float hidden[HIDDEN_PER_PE];
    for (int unit = threadIdx.x; unit < HIDDEN_PER_PE; unit += blockDim.x) {
        float sum = 0;
        for (int n = 0; n < WIDTH; ++n) sum += layer.input[row + n] * layer.up[n * HIDDEN_PER_PE + unit];
        hidden[unit] = sum > 0 ? sum : 0;
    }
    __syncthreads();
    for (int n = threadIdx.x; n < WIDTH; n += blockDim.x) {
        float sum = 0;
        for (int unit = 0; unit < HIDDEN_PER_PE; ++unit) sum += hidden[unit] * layer.down[unit * WIDTH + n];
        layer.partial.mine()[row + n] = sum;
    }

    // The allreduce. A token waits only for its own blocks, and each PE sums a share of its row for all.
    const isomem::Channel channel = layer.channel;
    if (!isomem::barrier(channel, token)) return;
    for (int n = 4 * (threadIdx.x * channel.size() + channel.pe()); n < WIDTH; n += 4 * blockDim.x * channel.size())
        isomem::store_all(channel, layer.output, row + n, isomem::load_sum<4>(channel, layer.partial, row + n));
    isomem::barrier(channel, token);
}

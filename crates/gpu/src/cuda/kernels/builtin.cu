// The other built-in kernels.
#include "relayed.cuh"

namespace isomem::builtin {

// A mapped part is copied by the whole grid. Through the proxy, each block moves a run of its own.
ISOMEM_DEVICE void put_or_get(Channel channel, const Arguments &a) {
    const bool is_put = a.task == ISOMEM_TASK_PUT;
    const At<u8> remote = {region(is_put ? a.target : a.source), int(a.pe), is_put ? a.target_offset : a.source_offset};
    u8 *local = is_put ? part(a.source, channel.pe(), a.source_offset) : part(a.target, channel.pe(), a.target_offset);
    const bool is_ok = transfer_run(channel, {blockIdx.x, gridDim.x}, is_put, remote, local, a.source_len);
    if (is_ok && !peer(remote.table, a.pe).address) quiet(channel, Block());
}

// What one thread does.
ISOMEM_DEVICE void control(Channel channel, const Arguments &a) {
    const Region<u64> words = {region(a.target)};
    const u64 index = a.target_offset / sizeof(u64);
    switch (a.task) {
    case ISOMEM_TASK_NOTHING: break;
    case ISOMEM_TASK_OPEN: open_ring(channel); break;
    case ISOMEM_TASK_QUIET:
        // The kernels have ended, and the status tells the host of any transfer that they have lost.
        if (has_open_transfers(channel)) complete_transfers(channel, Thread());
        ptx::store(&channel.state()->has_lost_transfer, 0u);
        quiet_ring(channel);
        break;
    case ISOMEM_TASK_WAIT: wait_until(channel, Thread(), words, index, Compare(a.op), a.value); break;
    default:
        if (quiet_ring(channel) && signal(channel, words.at(a.pe, index), Signal(a.op), a.value)) quiet_ring(channel);
    }
}

template <class T> ISOMEM_DEVICE u64 update_as(const Step &step) {
    const T operand = from_operand<T>(step.first), expected = from_operand<T>(step.second);
    return to_operand(update(reinterpret_cast<T *>(step.address), Op(step.op), operand, expected));
}

ISOMEM_DEVICE u64 update_any(const Step &step) {
    switch (step.ty) {
    case ISOMEM_TYPE_U8: return update_as<u8>(step);
    case ISOMEM_TYPE_I8: return update_as<i8>(step);
    case ISOMEM_TYPE_U16: return update_as<u16>(step);
    case ISOMEM_TYPE_I16: return update_as<i16>(step);
    case ISOMEM_TYPE_U32: return update_as<u32>(step);
    case ISOMEM_TYPE_I32: return update_as<i32>(step);
    case ISOMEM_TYPE_U64: return update_as<u64>(step);
    case ISOMEM_TYPE_I64: return update_as<i64>(step);
    case ISOMEM_TYPE_F32: return update_as<float>(step);
    default: return update_as<double>(step);
    }
}

struct Steps {
    Step *first;
    u64 count;
};

} // namespace isomem::builtin

extern "C" __global__ void __launch_bounds__(ISOMEM_THREADS, 2) isomem_transfer(isomem::builtin::Arguments a) {
    using namespace isomem::builtin;
    const isomem::Channel channel = {reinterpret_cast<const isomem::ChannelTable *>(a.channel)};
    if (a.task == ISOMEM_TASK_PUT || a.task == ISOMEM_TASK_GET) put_or_get(channel, a);
    else control(channel, a);
}

extern "C" __global__ void __launch_bounds__(ISOMEM_THREADS) isomem_relayed(isomem::builtin::Arguments a) {
    if (a.task == ISOMEM_TASK_NOTHING) return;
    isomem::builtin::relayed_collective({reinterpret_cast<const isomem::ChannelTable *>(a.channel)}, a);
}

// One warp carries out the host's atomics in order. Its lanes fetch the steps from host memory together, and take turns.
extern "C" __global__ void __launch_bounds__(32) isomem_apply(isomem::builtin::Steps list) {
    using namespace isomem;
    using builtin::Step;
    Step *steps = list.first;
    const u32 count = list.count;
    for (u32 first = 0; first < count; first += 32) {
        const u32 mine = first + threadIdx.x;
        const Step step = mine < count ? steps[mine] : Step{};
#pragma unroll 1
        for (u32 lane = 0; lane < 32 && first + lane < count; ++lane) {
            if (lane == threadIdx.x) {
                ptx::fence();
                steps[mine].first = builtin::update_any(step);
            }
            __syncwarp();
        }
    }
}

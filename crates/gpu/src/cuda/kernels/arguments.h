/* Generated from isomem-core and isomem-gpu by `cargo xtask codegen`. Do not edit. */
#pragma once

#include <isomem/cuda/layout.h>

#define ISOMEM_THREADS 0x200u
#define ISOMEM_BLOCK_RANGE_LEN 24u
#define ISOMEM_SCRATCH_HALF_LEN 0x80000u
#define ISOMEM_TASK_OPEN 0u
#define ISOMEM_TASK_QUIET 1u
#define ISOMEM_TASK_PUT 2u
#define ISOMEM_TASK_GET 3u
#define ISOMEM_TASK_SIGNAL 4u
#define ISOMEM_TASK_WAIT 5u
#define ISOMEM_TASK_BARRIER 6u
#define ISOMEM_TASK_BROADCAST 7u
#define ISOMEM_TASK_ALL_GATHER 8u
#define ISOMEM_TASK_REDUCE_SCATTER 9u
#define ISOMEM_TASK_ALL_TO_ALL 10u
#define ISOMEM_TASK_ALL_TO_ALL_VARYING 11u
#define ISOMEM_TASK_ONE_SHOT 12u
#define ISOMEM_TASK_STAGED_ONE_SHOT 13u
#define ISOMEM_TASK_TWO_SHOT 14u
#define ISOMEM_TASK_NOTHING 15u

namespace isomem::builtin {

struct Arguments {
    u64 channel;
    u64 source;
    u64 source_offset;
    u64 source_len;
    u64 target;
    u64 target_offset;
    u64 target_len;
    u64 sent;
    u64 sent_offset;
    u64 received;
    u64 received_offset;
    u64 value;
    u32 task;
    u32 call;
    u32 pe;
    u32 ty;
    u32 op;
    u32 in_place;
    u32 multicast;
    u32 pipelined;
};

struct Machines {
    u32 count;
    u32 mine;
    u32 position;
    u32 smallest;
    u32 largest;
};

struct Step {
    u64 address;
    u64 first;
    u64 second;
    u32 ty;
    u32 op;
};

} // namespace isomem::builtin

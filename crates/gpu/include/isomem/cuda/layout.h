/* Generated from isomem-core and isomem-gpu by `cargo xtask codegen`. Do not edit. */
#pragma once

/* The ring's shape. */
#define ISOMEM_RING_VERSION 1u
#define ISOMEM_RING_MAGIC 0x676e6972u
#define ISOMEM_HEADER_WORDS 64u
#define ISOMEM_SLOT_WORDS 16u
#define ISOMEM_CELL_WORDS 4u
#define ISOMEM_CELL_BITS 24u
#define ISOMEM_LONGEST 0xffffffu

/* How many commands of one client can await their replies. */
#define ISOMEM_CELLS_PER_CLIENT 16u

/* The header's words that the host writes once. */
#define ISOMEM_MAGIC_WORD 0u
#define ISOMEM_VERSION_WORD 1u
#define ISOMEM_SLOTS_WORD 2u
#define ISOMEM_CELLS_WORD 3u
#define ISOMEM_PE_WORD 4u
#define ISOMEM_PES_WORD 5u
#define ISOMEM_FIRST_WORD 6u

/* Those that it keeps writing. */
#define ISOMEM_CONSUMED_WORD 16u
#define ISOMEM_STATE_WORD 32u
#define ISOMEM_HEARTBEAT_WORD 33u

/* The one that the device writes. */
#define ISOMEM_DEVICE_VERSION_WORD 48u

/* What the proxy is doing. */
#define ISOMEM_STATE_OPEN 1u
#define ISOMEM_STATE_ASLEEP 2u
#define ISOMEM_STATE_CLOSING 3u
#define ISOMEM_STATE_CLOSED 4u

/* Special values of a slot's fields. */
#define ISOMEM_CONTEXTS 8u
#define ISOMEM_ALL_CONTEXTS 0xffu
#define ISOMEM_NO_BUFFER 0xffffu
#define ISOMEM_ACTIVE_SET 0xffffu
#define ISOMEM_NO_REPLY 0xffffffffu

/* Opcodes. */
#define ISOMEM_OPCODE_PUT 1u
#define ISOMEM_OPCODE_PUT_SIGNAL 2u
#define ISOMEM_OPCODE_GET 3u
#define ISOMEM_OPCODE_ATOMIC 4u
#define ISOMEM_OPCODE_FETCH_ATOMIC 5u
#define ISOMEM_OPCODE_FENCE 16u
#define ISOMEM_OPCODE_QUIET 17u
#define ISOMEM_OPCODE_FINALIZE 18u
#define ISOMEM_OPCODE_EXIT 19u
#define ISOMEM_OPCODE_BARRIER 32u
#define ISOMEM_OPCODE_SYNC 33u
#define ISOMEM_OPCODE_BROADCAST 34u
#define ISOMEM_OPCODE_ALL_GATHER 35u
#define ISOMEM_OPCODE_ALL_TO_ALL 36u
#define ISOMEM_OPCODE_ALLREDUCE 37u

/* Element types. Atomics have the first ten. */
#define ISOMEM_TYPE_U8 0u
#define ISOMEM_TYPE_I8 1u
#define ISOMEM_TYPE_U16 2u
#define ISOMEM_TYPE_I16 3u
#define ISOMEM_TYPE_U32 4u
#define ISOMEM_TYPE_I32 5u
#define ISOMEM_TYPE_U64 6u
#define ISOMEM_TYPE_I64 7u
#define ISOMEM_TYPE_F32 8u
#define ISOMEM_TYPE_F64 9u
#define ISOMEM_TYPE_U128 10u
#define ISOMEM_TYPE_I128 11u
#define ISOMEM_TYPE_F16 12u
#define ISOMEM_TYPE_BF16 13u
#define ISOMEM_TYPE_COMPLEX32 14u
#define ISOMEM_TYPE_COMPLEX64 15u

/* Atomic ops, and the operators of signals and reductions. */
#define ISOMEM_OP_LOAD 0u
#define ISOMEM_OP_STORE 1u
#define ISOMEM_OP_SWAP 2u
#define ISOMEM_OP_COMPARE_EXCHANGE 3u
#define ISOMEM_OP_ADD 4u
#define ISOMEM_OP_SUB 5u
#define ISOMEM_OP_MUL 6u
#define ISOMEM_OP_MIN 7u
#define ISOMEM_OP_MAX 8u
#define ISOMEM_OP_AND 9u
#define ISOMEM_OP_OR 10u
#define ISOMEM_OP_XOR 11u

/* Statuses. */
#define ISOMEM_OK 0u
#define ISOMEM_UNKNOWN_OPCODE 1u
#define ISOMEM_BAD_PE 2u
#define ISOMEM_BAD_RANGE 3u
#define ISOMEM_BAD_TEAM 4u
#define ISOMEM_BAD_ARGUMENT 5u
#define ISOMEM_MISALIGNED 6u
#define ISOMEM_PEER_FAILED 7u
#define ISOMEM_PEER_LEFT 8u
#define ISOMEM_MISMATCH 9u
#define ISOMEM_POISONED 10u
#define ISOMEM_HOST_FAILED 11u
#define ISOMEM_FULL 12u
#define ISOMEM_CLOSED 13u
#define ISOMEM_PROXY_GONE 14u
#define ISOMEM_INCOMPATIBLE 15u

/* What a channel's ring is granted. */
#define ISOMEM_DEVICE_GRANT 0u
#define ISOMEM_STAGING_GRANT 1u
#define ISOMEM_CHANNEL_TEAM 1u

/* A channel's status words. */
#define ISOMEM_FAILURE_WORD 0u
#define ISOMEM_FAILURE_PE_WORD 1u
#define ISOMEM_POISONED_WORD 2u
#define ISOMEM_ALARM_WORD 16u
#define ISOMEM_LEFT_WORDS 32u

/* What they may hold beside a status and a PE. */
#define ISOMEM_TIMED_OUT 64u
#define ISOMEM_NO_PE 0xffffffffu

/* Comparisons. */
#define ISOMEM_CMP_EQ 0u
#define ISOMEM_CMP_NE 1u
#define ISOMEM_CMP_GT 2u
#define ISOMEM_CMP_GE 3u
#define ISOMEM_CMP_LT 4u
#define ISOMEM_CMP_LE 5u

/* The CUDA backend's own. */
#define ISOMEM_MAX_BLOCKS 0x400u
#define ISOMEM_LANES 16u
#define ISOMEM_PAD_LEN 0x2140u
#define ISOMEM_STATE_LEN 0x1000u
#define ISOMEM_RING_SLOTS 0x1000u
#define ISOMEM_RING_CELLS 64u
#define ISOMEM_PIECE_LEN 0x10000u
#define ISOMEM_RELAY_LEN 0x400000u

namespace isomem {

using u8 = unsigned char;
using i8 = signed char;
using u16 = unsigned short;
using i16 = signed short;
using u32 = unsigned int;
using i32 = signed int;
using u64 = unsigned long long;
using i64 = signed long long;

struct Peer {
    u64 address;
    u32 world_pe;
    u32 atomics;
};

struct RegionTable {
    u64 len;
    u64 offset;
    u64 multicast;
    u32 pe;
    u32 pes;
};

struct ChannelTable {
    u64 pads;
    u64 scratch;
    u64 state;
    u64 status;
    u64 ring;
    u64 staging;
    u64 staging_len;
    u64 timeout;
};

struct Slot {
    u8 opcode;
    u8 ty;
    u8 op;
    u8 context;
    u32 segment;
    u64 offset;
    u64 first;
    u64 second;
    u32 pe;
    u16 buffer;
    u16 other;
    u64 third;
    u64 fourth;
    u32 reply;
    u32 sequence;
};

} // namespace isomem

/* Generated from isomem-core and isomem-gpu by `cargo xtask codegen`. Do not edit. */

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

/* The Vulkan backend's own. */
#define ISOMEM_LOOPS_CUT 65u
#define ISOMEM_HOST_OP_COPY 0xffu
#define ISOMEM_BATCH_BITS 8u
#define ISOMEM_CHECKPOINTS_OFFSET 64u
#define ISOMEM_FUEL 0x4000u
#define ISOMEM_RESUMED 1u
#define ISOMEM_AFTER_POISON 2u
#define ISOMEM_SHARES_MEMORY 4u
#define ISOMEM_BARRIER_GROUPS 0x100u
#define ISOMEM_RING_SLOTS 0x400u
#define ISOMEM_RING_CELLS 128u
#define ISOMEM_CELL_STAGING 0x4000u
#define ISOMEM_BOX_LEN 0x200000u
#define ISOMEM_OUTBOX 0x200000u
#define ISOMEM_INBOX 0x400000u
#define ISOMEM_CLAIMS_WORD 0u
#define ISOMEM_TICKETS_WORD 1u
#define ISOMEM_QUIETED_WORD 2u
#define ISOMEM_CELL_STATE_WORDS 16u
#define ISOMEM_EPOCH_WORDS 144u
#define ISOMEM_CONTROL_BARRIER 0u
#define ISOMEM_CONTROL_SIGNAL 1u
#define ISOMEM_CONTROL_WAIT 2u
#define ISOMEM_CONTROL_QUIET 3u
#define ISOMEM_CONTROL_COMMAND 4u

struct IsomemPeer {
    uint64_t address;
    uint world_pe;
    uint atomics;
};

struct IsomemDispatch {
    uint64_t channel;
    uint64_t halt;
    uint64_t result;
    uint64_t ticket;
    uint invocations;
    uint pass_cost;
    uint flags;
    uint wait_failure;
};

struct IsomemCheckpoint {
    uint64_t batch;
    uint64_t moved;
    uint64_t answer;
    uint64_t saved_x;
    uint64_t saved_y;
    uint round;
    uint done;
    uint failed;
    uint phase;
    uint cell;
    uint reply;
};

struct IsomemSide {
    uint64_t region;
    uint64_t offset;
    uint64_t stride;
};

struct IsomemHostOp {
    uint64_t to;
    uint64_t from;
    uint64_t operand;
    uint64_t expected;
    uint ty;
    uint op;
};

struct IsomemSlot {
    uint opcode;
    uint ty;
    uint op;
    uint context;
    uint segment;
    uint64_t offset;
    uint64_t first;
    uint64_t second;
    uint pe;
    uint buffer_grant;
    uint other;
    uint64_t third;
    uint64_t fourth;
    uint reply;
    uint sequence;
};

layout(buffer_reference, std430, buffer_reference_align = 8) readonly buffer IsomemRegion {
    uint64_t len;
    uint64_t offset;
    uint64_t multicast;
    uint pe;
    uint pes;
    IsomemPeer peers[];
};

layout(buffer_reference, std430, buffer_reference_align = 8) readonly buffer IsomemChannel {
    uint64_t pads;
    uint64_t scratch;
    uint64_t state;
    uint64_t status;
    uint64_t ring;
    uint64_t staging;
    uint64_t staging_len;
    uint64_t timeout;
};

layout(buffer_reference, std430, buffer_reference_align = 8) devicecoherent buffer IsomemBatchResult {
    uint halted;
    uint suspended;
    uint failed;
    uint progressed;
};

const IsomemSlot ISOMEM_EMPTY_SLOT = IsomemSlot(0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0);

uint[ISOMEM_SLOT_WORDS] isomem_encode(IsomemSlot slot) {
    return uint[](
        (slot.opcode & 0xffu) << 0 | (slot.ty & 0xffu) << 8 | (slot.op & 0xffu) << 16 | (slot.context & 0xffu) << 24,
        (slot.segment & 0xffffffffu) << 0,
        uint(slot.offset),
        uint(slot.offset >> 32),
        uint(slot.first),
        uint(slot.first >> 32),
        uint(slot.second),
        uint(slot.second >> 32),
        (slot.pe & 0xffffffffu) << 0,
        (slot.buffer_grant & 0xffffu) << 0 | (slot.other & 0xffffu) << 16,
        uint(slot.third),
        uint(slot.third >> 32),
        uint(slot.fourth),
        uint(slot.fourth >> 32),
        (slot.reply & 0xffffffffu) << 0,
        (slot.sequence & 0xffffffffu) << 0);
}

//! Atomics that the provider applies (`fi_atomic(3)`).

use super::work::DELIVERED;
use super::{Local, Objects, RemoteAddress};
use crate::sys::{self, call};
use isomem_core::{AtomicOp, AtomicType, Update};
use std::ffi::c_void;

const OPERAND: usize = 0;
const EXPECTED: usize = 8;

/// An [`Update`] in libfabric's terms. It always fetches, which costs no more than being told of
/// delivery. `shm` 1.17 frees a buffer twice when an atomic that does not fetch asks for that.
#[derive(Clone, Copy)]
pub struct NicAtomic {
    datatype: sys::fi_datatype,
    op: sys::fi_op,
    operand: u64,
    expected: u64,
}

impl NicAtomic {
    /// Where in the local memory the previous value arrives.
    pub const RESULT: usize = 16;
    /// How much local memory an atomic needs.
    pub const ROOM: usize = 24;

    /// `None` if libfabric has no op with exactly this meaning.
    pub fn new(update: Update) -> Option<Self> {
        let Update { ty, op, mut operand, expected } = update;
        let float = matches!(ty, AtomicType::F32 | AtomicType::F64);
        if op == AtomicOp::Sub {
            operand =
                if float { operand ^ 1 << (8 * ty.size() - 1) } else { operand.wrapping_neg() };
        }
        // An op that only moves or compares bits works on the unsigned type of that width.
        let bits = [sys::FI_UINT8, sys::FI_UINT16, sys::FI_UINT32, sys::FI_UINT64]
            [ty.size().ilog2() as usize];
        let (datatype, op) = match op {
            AtomicOp::Load => (bits, sys::FI_ATOMIC_READ),
            AtomicOp::Store | AtomicOp::Swap => (bits, sys::FI_ATOMIC_WRITE),
            AtomicOp::CompareExchange => (bits, sys::FI_CSWAP),
            AtomicOp::Add | AtomicOp::Sub => (datatype(ty)?, sys::FI_SUM),
            AtomicOp::Mul => (datatype(ty)?, sys::FI_PROD),
            // libfabric's minimum and maximum keep a NaN, where ours drop it.
            _ if float => return None,
            AtomicOp::Min => (datatype(ty)?, sys::FI_MIN),
            AtomicOp::Max => (datatype(ty)?, sys::FI_MAX),
            AtomicOp::And => (bits, sys::FI_BAND),
            AtomicOp::Or => (bits, sys::FI_BOR),
            AtomicOp::Xor => (bits, sys::FI_BXOR),
            _ => return None,
        };
        Some(Self { datatype, op, operand, expected })
    }
}

fn datatype(ty: AtomicType) -> Option<sys::fi_datatype> {
    Some(match ty {
        AtomicType::U8 => sys::FI_UINT8,
        AtomicType::I8 => sys::FI_INT8,
        AtomicType::U16 => sys::FI_UINT16,
        AtomicType::I16 => sys::FI_INT16,
        AtomicType::U32 => sys::FI_UINT32,
        AtomicType::I32 => sys::FI_INT32,
        AtomicType::U64 => sys::FI_UINT64,
        AtomicType::I64 => sys::FI_INT64,
        AtomicType::F32 => sys::FI_FLOAT,
        AtomicType::F64 => sys::FI_DOUBLE,
        _ => return None,
    })
}

impl Objects {
    /// It asks the endpoint, since opx leaves the domain's `query_atomic` null.
    pub fn has_atomic(&self, NicAtomic { datatype, op, .. }: NicAtomic) -> bool {
        let (endpoint, mut count) = (self.endpoint.0, 0);
        // SAFETY: the endpoint is open.
        unsafe {
            let Some(table) = (*endpoint).atomic.as_ref() else { return false };
            let is_valid =
                if op == sys::FI_CSWAP { table.compwritevalid } else { table.readwritevalid };
            is_valid.is_some_and(|is_valid| is_valid(endpoint, datatype, op, &mut count) == 0)
        }
    }

    /// # Safety
    /// As for [`post`](Self::post).
    pub(super) unsafe fn post_atomic(
        &mut self,
        pe: usize,
        local: Local,
        remote: RemoteAddress,
        atomic: NicAtomic,
        context: *mut c_void,
    ) -> isize {
        let value = |at| sys::fi_ioc { addr: local.start.wrapping_add(at).cast(), count: 1 };
        let (expected, mut result) = (value(EXPECTED), value(NicAtomic::RESULT));
        let (endpoint, mut descriptor) = (self.endpoint.0, local.descriptor);
        let desc = &raw mut descriptor;
        let message = sys::fi_msg_atomic {
            msg_iov: &value(OPERAND),
            desc,
            iov_count: 1,
            addr: self.peers[pe],
            rma_iov: &sys::fi_rma_ioc { addr: remote.address, count: 1, key: remote.key },
            rma_iov_count: 1,
            datatype: atomic.datatype,
            op: atomic.op,
            context,
            data: 0,
        };
        // SAFETY: the caller vouches for the memory, and `has_atomic` found the table.
        unsafe {
            local.start.cast::<[u64; 2]>().write([atomic.operand, atomic.expected]);
            if atomic.op == sys::FI_CSWAP {
                call!(
                    endpoint,
                    atomic.compwritemsg(
                        endpoint,
                        &message,
                        &expected,
                        desc,
                        1,
                        &mut result,
                        desc,
                        1,
                        DELIVERED
                    )
                )
            } else {
                call!(
                    endpoint,
                    atomic.readwritemsg(endpoint, &message, &mut result, desc, 1, DELIVERED)
                )
            }
        }
    }
}

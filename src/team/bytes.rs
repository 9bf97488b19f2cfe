//! Reductions and scans on bytes, for callers that learn the type and the operator at run time.
//!
//! They are generic over their buffers, so only a program that calls one compiles the kernels.

use super::collective_context::CollectiveContext;
use super::collectives::collectives;
use super::{Nonblocking, Team};
use crate::error::{ErrorKind, Result};
use crate::memory::buffer::InOut;
use crate::runtime::{Call, Handle};
use isomem_core::collective::{self, Keep, Name, Reducer, Scan};
use isomem_core::{Bytes, DataType, ReduceOp};

collectives! {
    /// Like [`allreduce`](Self::allreduce), on buffers whose bytes are taken as elements of `data_type`.
    ///
    /// It is the same collective as the typed call, which other members may make instead, and gives the same bits.
    /// The buffers' own element type does not matter.
    ///
    /// # Errors
    /// Every member gets [`InvalidArgument`](ErrorKind::InvalidArgument) if one names an operator that its type lacks,
    /// and [`Misaligned`](ErrorKind::Misaligned) if the length or the address of one's buffer does not suit the type.
    ///
    /// ```
    /// # use isomem::{DataType, ReduceOp};
    /// # isomem::threads(3, |world| {
    /// let bytes = world.alloc::<u8>(4)?;
    /// bytes.mine().put(1.5f32.to_ne_bytes())?.wait()?;
    /// world.allreduce_bytes(&bytes, DataType::F32, ReduceOp::Sum)?;
    /// assert_eq!(bytes.mine().get().wait()?, 4.5f32.to_ne_bytes());
    /// # Ok(()) }).unwrap();
    /// ```
    fn allreduce_bytes<B: [InOut]>(context, buffers: B, data_type: DataType, op: ReduceOp) -> B {
        context.reduce_as(&mut buffers, data_type, op, Keep::All).await.map(|()| buffers)
    } unless |core| {
        let (input, output) = buffers.split();
        core.allreduce_bytes(data_type, op, input.memory, output.memory)
    } => buffers

    /// [`reduce`](Self::reduce) on bytes. See [`allreduce_bytes`](Self::allreduce_bytes).
    fn reduce_bytes<B: [InOut]>(context, buffers: B, data_type: DataType, op: ReduceOp, root: usize) -> B {
        context.reduce_as(&mut buffers, data_type, op, Keep::Root(root)).await.map(|()| buffers)
    }

    /// [`reduce_scatter`](Self::reduce_scatter) on bytes. See [`allreduce_bytes`](Self::allreduce_bytes).
    fn reduce_scatter_bytes<B: [InOut]>(context, buffers: B, data_type: DataType, op: ReduceOp) -> B {
        context.reduce_as(&mut buffers, data_type, op, Keep::Blocks).await.map(|()| buffers)
    }

    /// [`inclusive_scan`](Self::inclusive_scan) on bytes. See [`allreduce_bytes`](Self::allreduce_bytes).
    fn inclusive_scan_bytes<B: [InOut]>(context, buffers: B, data_type: DataType, op: ReduceOp) -> B {
        context.scan_as(&mut buffers, data_type, op, Scan::Inclusive).await.map(|()| buffers)
    }

    /// [`exclusive_scan`](Self::exclusive_scan) on bytes. See [`allreduce_bytes`](Self::allreduce_bytes).
    fn exclusive_scan_bytes<B: [InOut]>(context, buffers: B, data_type: DataType, op: ReduceOp) -> B {
        context.scan_as(&mut buffers, data_type, op, Scan::Exclusive).await.map(|()| buffers)
    }
}

impl Team {
    #[inline]
    pub(crate) fn agree_on_call(&self, name: &'static str) -> Result<()> {
        let call = collective::Call::new(Name::new(name));
        self.block(name, async |context| context.core.agree(&call, [], u64::max).await.map(drop))
    }
}

impl CollectiveContext<'_> {
    #[inline]
    async fn reduce_as(
        &mut self,
        buffers: &mut impl InOut,
        data_type: DataType,
        op: ReduceOp,
        keep: Keep,
    ) -> isomem_core::Result<()> {
        let (source, target) = buffers.split();
        match self.reducer(data_type, op, source.memory, target.memory.bytes()) {
            Ok(reducer) => self.reduce_bytes(&reducer, source, target, keep).await,
            Err((kind, reason)) => self.refuse(&REDUCTION, kind, reason).await,
        }
    }

    #[inline]
    async fn scan_as(
        &mut self,
        buffers: &mut impl InOut,
        data_type: DataType,
        op: ReduceOp,
        scan: Scan,
    ) -> isomem_core::Result<()> {
        let (source, target) = buffers.split();
        match self.reducer(data_type, op, source.memory, target.memory.bytes()) {
            Ok(reducer) => self.core.scan(&reducer, source.memory, target.memory, scan).await,
            Err((kind, reason)) => self.refuse(&SCAN, kind, reason).await,
        }
    }

    /// The reducer for these arguments, or what to tell the other members of why there is none.
    #[inline]
    fn reducer(
        &self,
        data_type: DataType,
        op: ReduceOp,
        source: Bytes<'_>,
        target: Bytes<'_>,
    ) -> std::result::Result<Reducer<'static>, (ErrorKind, String)> {
        let reducer = Reducer::built_in(data_type, op, self.team.runtime.config.vectors)
            .ok_or_else(|| {
                (ErrorKind::InvalidArgument, format!("{data_type} has no operator {op:?}"))
            })?;
        for (name, buffer) in [("source", source), ("destination", target)] {
            if !data_type.suits(buffer) {
                return Err((ErrorKind::Misaligned, why_unsuited(data_type, name, buffer)));
            }
        }
        Ok(reducer)
    }
}

const REDUCTION: collective::Call<'static> = collective::Call::new(Name::new("a reduction"));
const SCAN: collective::Call<'static> = collective::Call::new(Name::new("a scan"));

#[cold]
fn why_unsuited(data_type: DataType, name: &str, buffer: Bytes<'_>) -> String {
    let (len, start, align) = (buffer.len(), buffer.as_ptr(), data_type.align());
    if len.is_multiple_of(data_type.size()) {
        format!("the {name} at {start:p} is not aligned to {align} bytes, as {data_type} needs")
    } else {
        format!("the {name} has {len} bytes, which is no whole number of {data_type}")
    }
}

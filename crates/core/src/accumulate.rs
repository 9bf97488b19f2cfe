//! One atomic op on many consecutive elements, as `MPI_Accumulate` has it.

use crate::{AtomicOp, AtomicType, Bytes, Error, ErrorKind, Result, Update, Window};
use core::ptr::null_mut;

impl Window<'_> {
    /// Applies `op` to the window's first elements of type `ty`, each atomically, with the elements of `data` as the
    /// operands. On an error nothing has changed.
    #[inline(never)]
    pub fn accumulate(self, ty: AtomicType, op: AtomicOp, data: Bytes<'_>) -> Result<()> {
        let (update, size) = (Update { ty, op, operand: 0, expected: 0 }, ty.size());
        if matches!(op, AtomicOp::Load | AtomicOp::Swap | AtomicOp::CompareExchange) {
            return Err(Error::new(ErrorKind::Malformed, "an accumulate has no op that fetches"));
        }
        if data.len() & (size - 1) != 0 {
            return Err(Error::new(ErrorKind::Malformed, "an accumulate has part of an element"));
        }
        if data.is_empty() {
            return Ok(());
        }
        let to = self.part(0, data.len() as u64)?.target(0, &update)?;
        let mut done = 0;
        while done < data.len() {
            // SAFETY: the target has room for the data, and is aligned for the type, which has the op. `done` is a
            // multiple of its size.
            unsafe {
                #[cfg(all(target_arch = "x86_64", not(isomem_tsan)))]
                if let wide @ 1.. = wide::apply(ty, op, to.add(done), data.slice(done..data.len()))
                {
                    done += wide;
                    continue;
                }
                let mut operand = [0; 8];
                Window::of(&mut operand).write(data.slice(done..done + size));
                Update { operand: u64::from_le_bytes(operand), ..update }
                    .apply(to.add(done), null_mut());
            }
            done += size;
        }
        Ok(())
    }
}

/// A locked instruction costs about the same at any width, so x86-64 updates 16 bytes of elements with one.
#[cfg(all(target_arch = "x86_64", not(isomem_tsan)))]
mod wide {
    use crate::atomic::combine;
    use crate::racy::{self, Wide};
    use crate::{Atomic, AtomicOp, AtomicType, Bytes};

    type Block = [u64; 2];

    /// Returns how many bytes it has updated: all the whole blocks of `data`, or none if `to` is not at the start of one.
    ///
    /// # Safety
    /// `to` has room for `data`, under the promise of [`racy`].
    pub unsafe fn apply(ty: AtomicType, op: AtomicOp, to: *mut u8, data: Bytes<'_>) -> usize {
        let (to, from) = (to.cast::<Wide>(), data.as_ptr().cast::<Block>());
        let blocks = if to.is_aligned() { data.len() / size_of::<Wide>() } else { 0 };
        let apply = match ty {
            AtomicType::U8 => apply_as::<u8>,
            AtomicType::I8 => apply_as::<i8>,
            AtomicType::U16 => apply_as::<u16>,
            AtomicType::I16 => apply_as::<i16>,
            AtomicType::U32 => apply_as::<u32>,
            AtomicType::I32 => apply_as::<i32>,
            AtomicType::U64 => apply_as::<u64>,
            AtomicType::I64 => apply_as::<i64>,
            AtomicType::F32 => apply_as::<f32>,
            AtomicType::F64 => apply_as::<f64>,
        };
        // SAFETY: the caller's promise, and `to` is aligned.
        unsafe { apply(op, to, from, blocks) };
        blocks * size_of::<Wide>()
    }

    /// # Safety
    /// `to` is aligned, and it and `from` are valid for that many `blocks`, under the promise of [`racy`].
    unsafe fn apply_as<T: Atomic>(op: AtomicOp, to: *mut Wide, from: *const Block, blocks: usize) {
        let combined = |old: Block, operands: Block| -> Block {
            let word = |old: u64, operands: u64| {
                (0..64).step_by(8 * size_of::<T>()).fold(0, |new, shift| {
                    let lane = |word: u64| T::from_operand(word >> shift);
                    new | combine(op, lane(old), lane(operands)).to_operand() << shift
                })
            };
            [word(old[0], operands[0]), word(old[1], operands[1])]
        };
        // A load waits for the locked instruction before it. So the arithmetic of many blocks is done first.
        let mut staged = [[[0; 2]; 2]; 32];
        for first in (0..blocks).step_by(staged.len()) {
            // SAFETY: the caller's promise.
            unsafe {
                let read = |at: *const Block| {
                    [racy::read(at.cast::<u64>()), racy::read(at.cast::<u64>().add(1))]
                };
                for (block, staged) in (first..blocks).zip(&mut staged) {
                    let old = read(to.add(block).cast());
                    *staged = [old, combined(old, read(from.add(block)))];
                }
                for (block, &[mut old, mut new]) in (first..blocks).zip(&staged) {
                    while let seen = Wide::compare_exchange(to.add(block), old, new)
                        && (seen[0] != old[0] || seen[1] != old[1])
                    {
                        (old, new) = (seen, combined(seen, read(from.add(block))));
                    }
                }
            }
        }
    }
}

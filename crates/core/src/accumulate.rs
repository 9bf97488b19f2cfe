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
                // Firmware has little room for that code.
                #[cfg(not(target_os = "none"))]
                if let len @ 1.. = words::apply(ty, op, to.add(done), data.slice(done..data.len()))
                {
                    done += len;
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

/// A locked instruction costs the same at any width, so all the elements in a word share one.
#[cfg(not(target_os = "none"))]
mod words {
    use crate::atomic::combine;
    use crate::racy::{self, Word};
    use crate::{Atomic, AtomicOp, AtomicType, Bytes};

    /// Returns how many bytes it has updated: all the whole words of `data`, or none if `to` is not at the start of one.
    ///
    /// # Safety
    /// `to` has room for `data`, under the promise of [`racy`].
    pub unsafe fn apply(ty: AtomicType, op: AtomicOp, to: *mut u8, data: Bytes<'_>) -> usize {
        let (to, from) = (to.cast::<u64>(), data.as_ptr().cast::<u64>());
        let words = if to.addr().is_multiple_of(8) { data.len() / 8 } else { 0 };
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
        unsafe { apply(op, to, from, words) };
        8 * words
    }

    /// # Safety
    /// `to` is aligned, and it and `from` are valid for that many `words`, under the promise of [`racy`].
    unsafe fn apply_as<T: Atomic>(op: AtomicOp, to: *mut u64, from: *const u64, words: usize) {
        let combined = |old: u64, operands: u64| {
            (0..64).step_by(8 * size_of::<T>()).fold(0, |new, shift| {
                let lane = |word: u64| T::from_operand(word >> shift);
                new | combine(op, lane(old), lane(operands)).to_operand() << shift
            })
        };
        // SAFETY: the caller's promise.
        unsafe {
            if op == AtomicOp::Store {
                return (0..words)
                    .for_each(|index| Word::store(to.add(index), racy::read(from.add(index))));
            }
            // A load waits for the locked instruction before it. So the arithmetic of many words is done first.
            let mut staged = [(0, 0); 64];
            for first in (0..words).step_by(staged.len()) {
                for (index, staged) in (first..words).zip(&mut staged) {
                    let old = Word::load(to.add(index));
                    *staged = (old, combined(old, racy::read(from.add(index))));
                }
                for (index, &(old, new)) in (first..words).zip(&staged) {
                    if Word::compare_exchange(to.add(index), old, new) != old {
                        u64::fetch_map(to.add(index), |old| {
                            combined(old, racy::read(from.add(index)))
                        });
                    }
                }
            }
        }
    }
}

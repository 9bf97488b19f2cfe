//! Atomic ops on a range of elements, each with an operand of its own.

use super::for_each_update;
use super::span::Span;
use crate::error::Result;
use crate::memory::buffer::Source;
use crate::runtime::{Handle, out_of_line};
use isomem_core::{Atomic, AtomicOp, Bitwise, Bytes, Op, Window};

macro_rules! accumulate {
    ($name:ident, $fetch:ident, $op:ident, $verb:literal) => {
        #[doc = concat!($verb, " each of `operands` at the element of the same index. See [`store`](Self::store).")]
        #[inline]
        #[allow(clippy::should_implement_trait)]
        pub fn $name(self, operands: impl Source<Item = T>) -> Result<Handle<()>> {
            self.accumulate(stringify!($name), AtomicOp::$op, operands.read().memory)
        }
    };
}

impl<T: Atomic> Span<'_, T> {
    /// Writes `values` to the first elements. Each element changes atomically, and the range as a whole does not.
    ///
    /// This and the other updates of a span are what MPI calls an accumulate. They cross a network as one op for each
    /// packet, and the operands may be reused when the call returns. For the previous values, use `step_by(1)`.
    /// Operands that overlap the elements race with their updates.
    ///
    /// ```
    /// # isomem::threads(3, |world| {
    /// let forces = world.alloc::<f64>(4)?;
    /// forces.on(0).slice(1..).add([0.5, 1.0, 2.0])?;
    /// world.barrier()?;
    /// assert_eq!(forces.on(0).get().wait()?, [0.0, 1.5, 3.0, 6.0]);
    /// # Ok(()) }).unwrap();
    /// ```
    #[inline]
    pub fn store(self, values: impl Source<Item = T>) -> Result<Handle<()>> {
        self.accumulate("store", AtomicOp::Store, values.read().memory)
    }

    for_each_update!(accumulate, arithmetic);

    #[inline]
    fn accumulate(self, name: &'static str, op: AtomicOp, data: Bytes<'_>) -> Result<Handle<()>> {
        let outcome = match self.window(data.len()) {
            Some(target) => target
                .accumulate(T::TYPE, op, data)
                .map(|()| Handle::done(Ok(())))
                .map_err(Into::into),
            None => out_of_line(move || self.accumulate_indirectly(name, op, data)),
        };
        outcome.map_err(|error| error.during(name))
    }

    fn accumulate_indirectly(
        self,
        name: &'static str,
        op: AtomicOp,
        data: Bytes<'_>,
    ) -> Result<Handle<()>> {
        let address = self.address(data.len())?;
        let (runtime, region) = (address.runtime, self.view.region);
        if region.has_nic_atomics || region.is_on_device() {
            // Neither a NIC nor a GPU is asked for more than one element at a time.
            for (index, start) in (0..data.len()).step_by(size_of::<T>()).enumerate() {
                let mut operand = [T::new_zeroed()];
                Window::of(&mut operand).write(data.slice(start..start + size_of::<T>()));
                self.at(index).update(name, op, operand[0])?;
            }
        } else {
            // A multiple of 8 keeps the pieces whole elements, and as well aligned as the first.
            let longest = runtime.inject_limit & !7;
            for start in (0..data.len()).step_by(longest) {
                let data = data.slice(start..data.len().min(start + longest));
                let piece =
                    Op::Accumulate { to: address.location.plus(start), data, ty: T::TYPE, op };
                runtime.inject(address.context, address.pe, &piece)?;
            }
        }
        Ok(Handle::injected(runtime, address.scope()))
    }
}

impl<T: Bitwise> Span<'_, T> {
    for_each_update!(accumulate, bitwise);
}

//! The host's puts, gets and atomics on device memory.
//!
//! Atomics and short copies are listed for one kernel, which takes them in order. Long copies are transfer commands.
//! Both go through a buffer in host memory.

use super::external::SharedBuffer;
use super::memory::Memory;
use super::queue::{Queue, Submitter};
use super::shader::Kernels;
use crate::Result;
use crate::backend::{Access, Action};
use crate::heap::lock;
use crate::layout::vulkan::{HOST_OP_COPY, HostOp};
use ash::vk;
use isomem_core::{Atomic, AtomicOp, AtomicType, Bytes, Update, Window};
use std::mem::offset_of;
use std::sync::{Arc, Mutex};
use zerocopy::IntoBytes;

/// The longest copy that the kernel makes. An aligned number is then one access, which an atomic cannot tear.
const SHORT: usize = 256;
const MOST_OPS: usize = 4096;
/// In the buffer, the kernel's count is followed by the list, and then by the data of each op.
const LIST: usize = 64;
const DATA: usize = LIST + MOST_OPS * size_of::<HostOp>();
const BUFFER_LEN: usize = 4 << 20;
const _: () = assert!(DATA.is_multiple_of(16) && DATA + MOST_OPS * (SHORT + 16) <= BUFFER_LEN);

pub(super) struct HostOps {
    kernels: Arc<Kernels>,
    submitter: Mutex<Submitter>,
    /// Used only under the submitter's lock.
    buffer: Memory,
}

/// The ops that are listed in the buffer and have not been run.
struct Batch<'a> {
    host_ops: &'a HostOps,
    submitter: &'a mut Submitter,
    /// The shared buffers that the ops reach.
    shared: Vec<SharedBuffer>,
    count: usize,
    /// Where a reply will be in the buffer, and where it goes.
    replies: Vec<(usize, Window<'a>)>,
}

impl HostOps {
    pub(super) fn new(kernels: &Arc<Kernels>, queue: Queue) -> Result<Self> {
        let buffer = Memory::on_host(&kernels.context, BUFFER_LEN as u64)?;
        Ok(Self { kernels: kernels.clone(), submitter: Mutex::new(Submitter::new(queue)?), buffer })
    }

    pub(super) fn clear(&self, memory: &Memory) -> Result<()> {
        let (buffer, start) = memory.at(0);
        // SAFETY: the buffer outlasts the submission.
        lock(&self.submitter).run(memory.shared.get().copied().as_slice(), |commands| unsafe {
            commands.device.cmd_fill_buffer(commands.buffer, buffer, start, memory.extent(), 0);
        })
    }

    pub(super) fn release(&self, shared: SharedBuffer) -> Result<()> {
        lock(&self.submitter).run(&[], |commands| commands.release(&[shared]))
    }

    pub(super) fn apply(&self, accesses: &[Access<'_, Memory>]) -> Result<()> {
        let mut shared: Vec<_> =
            accesses.iter().filter_map(|it| it.memory.shared.get().copied()).collect();
        shared.sort_unstable_by_key(|it| it.buffer);
        shared.dedup_by_key(|it| it.buffer);
        let submitter = &mut *lock(&self.submitter);
        let mut batch = Batch { host_ops: self, submitter, shared, count: 0, replies: Vec::new() };
        for &Access { memory, offset, action } in accesses {
            let address = memory.address + offset;
            match action {
                Action::Write(data) if data.len() <= SHORT => batch.write(address, data)?,
                Action::Read(into) if into.len() <= SHORT => batch.read(address, into)?,
                Action::Write(data) => batch.write_long(memory.at(offset), data)?,
                Action::Read(into) => batch.read_long(memory.at(offset), into)?,
                Action::Update(update, previous) if is_f64_arithmetic(update) => {
                    batch.update_f64(address, update, previous)?;
                }
                Action::Update(update, previous) => batch.update(address, update, previous)?,
            }
        }
        batch.run()
    }

    fn part(&self, start: usize, len: usize) -> Window<'_> {
        self.buffer.window().slice(start..start + len)
    }
}

impl<'a> Batch<'a> {
    /// Where the next op's data goes in the buffer: as far from a vector's start as `address`.
    fn place(&self, address: u64) -> usize {
        DATA + self.count * (SHORT + 16) + address as usize % 16
    }

    fn next_entry(&self) -> usize {
        LIST + self.count * size_of::<HostOp>()
    }

    fn list(&mut self, host_op: HostOp) -> Result<()> {
        self.host_ops.part(self.next_entry(), size_of::<HostOp>()).write(Bytes::of(&[host_op]));
        self.count += 1;
        if self.count == MOST_OPS { self.run() } else { Ok(()) }
    }

    fn copy(&mut self, to: u64, from: u64, len: usize) -> Result<()> {
        self.list(HostOp { to, from, operand: len as u64, expected: 0, ty: 0, op: HOST_OP_COPY })
    }

    fn write(&mut self, to: u64, data: Bytes<'_>) -> Result<()> {
        let place = self.place(to);
        self.host_ops.part(place, data.len()).write(data);
        self.copy(to, self.host_ops.buffer.address + place as u64, data.len())
    }

    fn read(&mut self, from: u64, into: Window<'a>) -> Result<()> {
        let place = self.place(from);
        self.replies.push((place, into));
        self.copy(self.host_ops.buffer.address + place as u64, from, into.len())
    }

    fn update(&mut self, to: u64, update: Update, previous: Window<'a>) -> Result<()> {
        let Update { ty, op, operand, expected } = update;
        self.replies.push((self.next_entry() + offset_of!(HostOp, from), previous));
        self.list(HostOp { to, from: 0, operand, expected, ty: ty as u32, op: op as u32 })
    }

    /// Many GPUs have no `f64`, so the host computes, and the device compares and exchanges.
    fn update_f64(&mut self, at: u64, update: Update, previous: Window<'_>) -> Result<()> {
        self.run()?;
        let mut guess = 0;
        loop {
            let mut result = f64::from_bits(guess);
            // SAFETY: `result` is this thread's own.
            unsafe { f64::update(&raw mut result, update.op, f64::from_bits(update.operand), 0.0) };
            self.update(at, Update::compare_exchange(guess, result.to_bits()), Window::EMPTY)?;
            self.run()?;
            let found =
                self.host_ops.buffer.window().load((LIST + offset_of!(HostOp, from)) as u64)?;
            if found == guess {
                previous.write(Bytes::of(&[found]).slice(0..previous.len()));
                return Ok(());
            }
            guess = found;
        }
    }

    /// Carries out what is listed. The kernel's time is bounded, so that may take several dispatches.
    fn run(&mut self) -> Result<()> {
        let HostOps { kernels, buffer, .. } = self.host_ops;
        let (mut reached, count) = (0, std::mem::take(&mut self.count) as u32);
        while reached < count {
            let pipeline = kernels.host_ops.pipeline(&[1])?;
            let (addresses, range) =
                ([buffer.address + LIST as u64, buffer.address], [reached, count]);
            // SAFETY: the ops' ranges have been checked against their memory, which the caller holds.
            self.submitter.run(&self.shared, |commands| unsafe {
                pipeline.dispatch(commands, &[addresses.as_bytes(), range.as_bytes()], [1, 1]);
            })?;
            reached = buffer.window().load(0)? as u32;
        }
        for (place, reply) in self.replies.drain(..) {
            reply.write(self.host_ops.part(place, reply.len()).bytes());
        }
        Ok(())
    }

    fn write_long(&mut self, (to, offset): (vk::Buffer, u64), data: Bytes<'_>) -> Result<()> {
        self.run()?;
        for start in (0..data.len()).step_by(BUFFER_LEN) {
            let piece = data.slice(start..data.len().min(start + BUFFER_LEN));
            self.host_ops.buffer.window().write(piece);
            self.transfer(
                (to, offset + start as u64),
                (self.host_ops.buffer.buffer, 0),
                piece.len(),
            )?;
        }
        Ok(())
    }

    fn read_long(&mut self, (from, offset): (vk::Buffer, u64), into: Window<'_>) -> Result<()> {
        self.run()?;
        for start in (0..into.len()).step_by(BUFFER_LEN) {
            let piece = into.slice(start..into.len().min(start + BUFFER_LEN));
            self.transfer(
                (self.host_ops.buffer.buffer, 0),
                (from, offset + start as u64),
                piece.len(),
            )?;
            piece.write(self.host_ops.part(0, piece.len()).bytes());
        }
        Ok(())
    }

    fn transfer(
        &mut self,
        to: (vk::Buffer, u64),
        from: (vk::Buffer, u64),
        len: usize,
    ) -> Result<()> {
        // SAFETY: one range is in our buffer, and the other has been checked against memory that the caller holds.
        self.submitter.run(&self.shared, |commands| unsafe { commands.copy(to, from, len as u64) })
    }
}

fn is_f64_arithmetic(update: Update) -> bool {
    use AtomicOp::{CompareExchange, Load, Store, Swap};
    update.ty == AtomicType::F64 && !matches!(update.op, Load | Store | Swap | CompareExchange)
}

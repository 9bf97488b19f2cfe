//! The caller's own work, in a channel's order.

use super::queue::Commands;
use super::runner::Step;
use super::shader::PUSH_CONSTANTS;
use super::{Dispatch, DispatchFlags, Shader, Vulkan};
use crate::{Channel, Error, Region, Result};
use ash::vk;
use isomem_core::{Element, ErrorKind};
use zerocopy::{Immutable, IntoBytes};

impl Channel<Vulkan> {
    /// Runs `groups` workgroups of `shader`, and resumes them until all have ended.
    ///
    /// In its push constants, `arguments` follow the `IsomemDispatch`. They have at most 80 bytes.
    ///
    /// # Safety
    /// With these arguments the shader is a valid program, and all the memory that it uses, regions included, is kept
    /// until the next [`finish`](Self::finish).
    pub unsafe fn dispatch<A: IntoBytes + Immutable>(
        &mut self,
        shader: &Shader,
        groups: u32,
        arguments: &A,
    ) -> Result<()> {
        const {
            assert!(
                size_of::<Dispatch>() + size_of::<A>() <= PUSH_CONSTANTS,
                "the arguments are too long"
            )
        };
        self.runner.check_not_forked()?;
        let Shader { program, group_size, constants } = shader;
        self.gpu.device().check_owns(&program.context, "shader")?;
        let most = program.context.properties.limits.max_compute_work_group_count[0]
            .min(u32::MAX / group_size);
        if groups > most {
            let message = format_args!("a dispatch has at most {most} workgroups, not {groups}");
            return Err(Error::new(ErrorKind::InvalidArgument, message));
        }
        let constants = [&[*group_size, self.runner.all_direct().into()], &constants[..]].concat();
        let (pipeline, arguments) = (program.pipeline(&constants)?, arguments.as_bytes().to_vec());
        // SAFETY: the caller's promise.
        self.resume(groups * group_size, move |commands, dispatch| unsafe {
            pipeline.dispatch(commands, &[dispatch.as_bytes(), &arguments], [groups, 1]);
        })
    }

    /// Like [`dispatch`](Self::dispatch), for a pipeline of the caller's that has at most that many `invocations`.
    ///
    /// The channel's thread calls `record` for each attempt. It binds what the shader needs, hands it the
    /// [`Dispatch`], and records one `vkCmdDispatch`.
    ///
    /// # Safety
    /// The commands are valid, and all that they use is kept until the next [`finish`](Self::finish).
    pub unsafe fn dispatch_with(
        &mut self,
        invocations: u32,
        record: impl Fn(&ash::Device, vk::CommandBuffer, Dispatch) + Send + 'static,
    ) -> Result<()> {
        self.resume(invocations.max(1), move |Commands { device, buffer }, dispatch| {
            record(device, buffer, dispatch)
        })
    }

    fn resume(
        &mut self,
        invocations: u32,
        record: impl Fn(Commands<'_>, Dispatch) + Send + 'static,
    ) -> Result<()> {
        self.runner.check_not_forked()?;
        self.note_new_work();
        self.runner.owes_quiet = true;
        // The shader may reach regions of other teams too. A built-in kernel needs no such flag, since each of its
        // waits and signals is a dispatch of its own.
        let shares_memory = !self.gpu.device().context.shared.is_empty();
        let record = move |commands: Commands<'_>, mut dispatch: Dispatch| {
            dispatch.flags.set(DispatchFlags::SHARES_MEMORY, shares_memory);
            record(commands, dispatch);
        };
        self.runner.enqueue(vec![Step::Kernel { invocations, record: Box::new(record) }])
    }

    /// Runs any other commands after the channel's earlier work, and before its later work. The channel's thread calls
    /// `record` once, and puts a full barrier on both sides.
    ///
    /// # Safety
    /// As for [`dispatch_with`](Self::dispatch_with).
    pub unsafe fn record(
        &mut self,
        record: impl Fn(&ash::Device, vk::CommandBuffer) + Send + 'static,
    ) -> Result<()> {
        self.runner.check_not_forked()?;
        let record =
            Box::new(move |Commands { device, buffer }: Commands<'_>| record(device, buffer));
        self.runner.enqueue(vec![Step::Plain(record)])
    }
}

impl<T: Element> Region<T, Vulkan> {
    /// The buffer that starts with this PE's elements, for storage and transfers. The bytes after them are isomem's.
    ///
    /// Ownership barriers do not name it, so for a region that peers map use [`pool_buffer`](Self::pool_buffer).
    pub fn buffer(&self) -> vk::Buffer {
        self.own().buffer
    }

    /// The buffer that changes queue families if peers map the region, and the offset of this PE's elements in it.
    /// Its other bytes belong to isomem and to other regions.
    pub fn pool_buffer(&self) -> (vk::Buffer, u64) {
        self.own().at(0)
    }
}

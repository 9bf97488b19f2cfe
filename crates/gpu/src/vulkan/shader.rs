//! Compute pipelines, made on first use: the built-in kernels', and those of users' shaders.

use super::Vulkan;
use super::context::{Context, During};
use super::queue::Commands;
use crate::guest::{ParentOnly, shield_from_driver};
use crate::heap::lock;
use crate::{Error, Result};
use ash::vk;
use isomem_core::ErrorKind;
use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use zerocopy::IntoBytes;

/// The bytes of push constants that every device has.
pub(super) const PUSH_CONSTANTS: usize = 128;

pub(super) struct Pipeline {
    context: Arc<Context>,
    layout: vk::PipelineLayout,
    raw: vk::Pipeline,
}

impl Pipeline {
    /// # Safety
    /// `code` is a valid compute shader for the device, which takes no descriptors.
    unsafe fn new(context: &Arc<Context>, code: &[u32], constants: &[u32]) -> Result<Self> {
        let device = &context.device;
        let (layout, raw) = Default::default();
        let mut this = Self { context: context.clone(), layout, raw };
        let stage = vk::ShaderStageFlags::COMPUTE;
        let range =
            [vk::PushConstantRange { stage_flags: stage, offset: 0, size: PUSH_CONSTANTS as u32 }];
        let layout = vk::PipelineLayoutCreateInfo::default().push_constant_ranges(&range);
        let entry = |id| vk::SpecializationMapEntry { constant_id: id, offset: 4 * id, size: 4 };
        let entries: Vec<_> = (0..constants.len() as u32).map(entry).collect();
        let constants =
            vk::SpecializationInfo::default().map_entries(&entries).data(constants.as_bytes());
        // SAFETY: the caller's promise. A pipeline does not need its module once it is made.
        unsafe {
            this.layout =
                device.create_pipeline_layout(&layout, None).during("vkCreatePipelineLayout")?;
            let module = device
                .create_shader_module(&vk::ShaderModuleCreateInfo::default().code(code), None);
            let module = module.during("vkCreateShaderModule")?;
            let stage = vk::PipelineShaderStageCreateInfo::default()
                .stage(stage)
                .module(module)
                .name(c"main")
                .specialization_info(&constants);
            let info = vk::ComputePipelineCreateInfo::default().stage(stage).layout(this.layout);
            let made = device.create_compute_pipelines(vk::PipelineCache::null(), &[info], None);
            device.destroy_shader_module(module, None);
            this.raw = made.map_err(|(_, code)| code).during("vkCreateComputePipelines")?[0];
        }
        Ok(this)
    }

    /// # Safety
    /// With `arguments` as its push constants, the shader stays within memory that outlasts the submission.
    pub(super) unsafe fn dispatch(
        &self,
        commands: Commands<'_>,
        arguments: &[&[u8]],
        [x, y]: [u32; 2],
    ) {
        let Commands { device, buffer } = commands;
        let mut constants = [0; PUSH_CONSTANTS];
        constants
            .iter_mut()
            .zip(arguments.iter().copied().flatten())
            .for_each(|(to, from)| *to = *from);
        // SAFETY: the buffer is being recorded, and the rest is the caller's promise.
        unsafe {
            device.cmd_bind_pipeline(buffer, vk::PipelineBindPoint::COMPUTE, self.raw);
            device.cmd_push_constants(
                buffer,
                self.layout,
                vk::ShaderStageFlags::COMPUTE,
                0,
                &constants,
            );
            device.cmd_dispatch(buffer, x, y, 1);
        }
    }
}

impl Drop for Pipeline {
    fn drop(&mut self) {
        // SAFETY: a step holds its pipeline until it has ended. A null handle is ignored.
        unsafe {
            self.context.device.destroy_pipeline(self.raw, None);
            self.context.device.destroy_pipeline_layout(self.layout, None);
        }
    }
}

/// SPIR-V, and its pipelines by their specialisation constants.
pub(super) struct Program {
    pub(super) context: Arc<Context>,
    code: Vec<u32>,
    pipelines: Mutex<HashMap<Vec<u32>, Arc<Pipeline>>>,
}

impl Program {
    /// # Safety
    /// As for [`Pipeline::new`], if `spirv` starts as SPIR-V does.
    unsafe fn new(context: &Arc<Context>, spirv: &[u8]) -> Result<Self> {
        let code = ash::util::read_spv(&mut std::io::Cursor::new(spirv)).map_err(|cause| {
            Error::new(
                ErrorKind::InvalidArgument,
                format_args!("the shader is not SPIR-V: {cause}"),
            )
        })?;
        Ok(Self { context: context.clone(), code, pipelines: Mutex::default() })
    }

    /// `constants` have the ids from 0 on. In the include, 0 is the workgroup's size and 1 `isomem_all_direct`.
    pub(super) fn pipeline(&self, constants: &[u32]) -> Result<Arc<Pipeline>> {
        let mut pipelines = lock(&self.pipelines);
        if let Some(known) = pipelines.get(constants) {
            return Ok(known.clone());
        }
        // A driver may compile on threads of its own, and opens its cache.
        let _shield = shield_from_driver();
        // SAFETY: the promise made to `new`.
        let made = Arc::new(unsafe { Pipeline::new(&self.context, &self.code, constants) }?);
        pipelines.insert(constants.to_vec(), made.clone());
        Ok(made)
    }
}

pub(super) struct Kernels {
    pub(super) context: Arc<Context>,
    pub(super) control: Program,
    pub(super) copy: Program,
    pub(super) reduce: Program,
    pub(super) host_ops: Program,
}

impl Kernels {
    pub(super) fn new(context: &Arc<Context>) -> Self {
        // SAFETY: codegen has validated them, and they need only the required features.
        let program = |spirv| unsafe { Program::new(context, spirv) }.expect("it is SPIR-V");
        Self {
            context: context.clone(),
            control: program(include_bytes!("kernels/control.spv")),
            copy: program(include_bytes!("kernels/copy.spv")),
            reduce: program(include_bytes!("kernels/reduce.spv")),
            host_ops: program(include_bytes!("kernels/host_ops.spv")),
        }
    }
}

/// A compute shader that includes `isomem.glsl`, for [`Channel::dispatch`](crate::Channel::dispatch).
pub struct Shader {
    pub(super) program: ParentOnly<Program>,
    pub(super) group_size: u32,
    pub(super) constants: Vec<u32>,
}

impl Shader {
    /// A shader whose workgroups have `group_size` invocations. Its own specialisation constants have the ids from 2
    /// on, and get the values of `constants`.
    ///
    /// # Safety
    /// `spirv` is valid for the device. It takes no descriptors, and its push constants start with an
    /// `IsomemDispatch`.
    pub unsafe fn new(
        device: &Vulkan,
        spirv: &[u8],
        group_size: u32,
        constants: &[u32],
    ) -> Result<Self> {
        let limits = &device.context.properties.limits;
        let largest =
            limits.max_compute_work_group_invocations.min(limits.max_compute_work_group_size[0]);
        if !(1..=largest).contains(&group_size) {
            let message =
                format_args!("a workgroup has 1 to {largest} invocations, not {group_size}");
            return Err(Error::new(ErrorKind::InvalidArgument, message));
        }
        // SAFETY: the caller's promise.
        let program = unsafe { Program::new(&device.context, spirv) }?;
        Ok(Self { program: ParentOnly::new(program), group_size, constants: constants.to_vec() })
    }
}

impl std::fmt::Debug for Shader {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Shader").field("group_size", &self.group_size).finish_non_exhaustive()
    }
}

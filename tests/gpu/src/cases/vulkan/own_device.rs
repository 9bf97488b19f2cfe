//! A device that the caller has made, with `isomem-gpu` alone. Some of its functions can be made to fail.

use isomem::ErrorKind::{InvalidArgument, OutOfMemory, System, Unsupported};
use isomem::gpu::vulkan::ash::{self, vk};
use isomem::gpu::vulkan::{Dispatch, Vulkan};
use isomem::gpu::{Description, Device, Options};
use isomem::{Result, Sum};
use isomem_gpu::Gpu;
use zerocopy::IntoBytes;

use super::wrapper::{sharing_extensions, state, with_device};
use super::{Case, GROUP, Rig};
use crate::rig::{expect, group, refused};

pub fn cases() -> Vec<Case<Vulkan>> {
    cases![
        works_and_reports_faults,
        without_the_extensions,
        without_the_features,
        a_pipeline_of_the_callers,
        missing_on_one_pe,
        an_integrated_gpu_comes_second
    ]
}

fn works_and_reports_faults(rig: &Rig) -> Result<()> {
    let here = rig.world.split_by_machine()?;
    let (members, last) = (&mut group(&here, |_| ()), here.size() - 1);
    with_device(rig, sharing_extensions(rig), |device| {
        let gpu = Gpu::standalone(members, Ok(device), Options::default())?;
        let (word, mut channel) =
            (gpu.alloc::<u64>(members, 1)?, gpu.channel(members, gpu.device().queue())?);
        channel.signal(here.pe(), &word, isomem::Signal::Set(5))?;
        channel.allreduce(&word, &word, Sum)?;
        channel.wait_until(&word, isomem::Compare::Eq, 5 * here.size() as u64)?;
        channel.finish()?;

        state().is_full = here.pe() == last;
        // No pool has room for that many.
        let large = gpu.alloc::<u8>(members, 3 << 20);
        refused(large, OutOfMemory, &["the Vulkan device is out of memory"]);
        gpu.alloc::<u64>(members, 1)?;
        state().is_full = false;
        gpu.alloc::<u8>(members, 3 << 20)?;

        state().is_lost = true;
        channel.barrier()?;
        refused(channel.finish(), System, &["the Vulkan device is lost", "vkQueueSubmit"]);
        refused(gpu.alloc::<u64>(members, 1), System, &["the Vulkan device is lost"]);
        state().is_lost = false;
        Ok(())
    })
}

fn without_the_extensions(rig: &Rig) -> Result<()> {
    let here = rig.world.split_by_machine()?;
    with_device(rig, &[], |device| {
        let members = &mut group(&here, |_| ());
        let region =
            Gpu::standalone(members, Ok(device), Options::default())?.alloc::<u8>(members, 1);
        if here.size() > 1 {
            refused(
                region,
                Unsupported,
                &["VK_KHR_external_memory_fd", "VK_EXT_external_memory_host"],
            );
        } else {
            region?;
        }
        Ok(())
    })
}

fn without_the_features(rig: &Rig) -> Result<()> {
    extern "system" fn has_none(_: vk::PhysicalDevice, _: *mut vk::PhysicalDeviceFeatures2<'_>) {}

    let (known, real) = (rig.gpu.device(), rig.gpu.device().instance());
    let modest =
        ash::InstanceFnV1_1 { get_physical_device_features2: has_none, ..real.fp_v1_1().clone() };
    let instance = ash::Instance::from_parts_1_3(
        real.handle(),
        real.fp_v1_0().clone(),
        modest,
        real.fp_v1_3().clone(),
    );
    let queue = (known.family(), *known.queue().lock());
    // SAFETY: the handles are the rig's, which is idle.
    let opened = unsafe { Vulkan::from_raw(&instance, known.physical(), known.raw(), &[], queue) };
    refused(
        opened,
        Unsupported,
        &["lacks shaderInt64", "bufferDeviceAddress", "vulkanMemoryModel"],
    );
    Ok(())
}

fn missing_on_one_pe(rig: &Rig) -> Result<()> {
    let here = rig.world.split_by_machine()?;
    let device = Vulkan::open(if here.pe() == 0 { 99 } else { 0 });
    let opened = Gpu::standalone(&mut group(&here, |_| ()), device, Options::default());
    refused(opened, InvalidArgument, &["no Vulkan device 99"]);
    Ok(())
}

fn an_integrated_gpu_comes_second(rig: &Rig) -> Result<()> {
    state().is_integrated = true;
    with_device(rig, &[], |device| {
        let integrated = device.description();
        let (mut discrete, mut software) = (integrated.clone(), integrated.clone());
        discrete.is_integrated = false;
        (software.is_integrated, software.is_hardware) = (false, false);
        let all = [&software, integrated, &discrete, integrated, &discrete].map(Clone::clone);
        assert_eq!(Description::preferred(&all), [2, 4]);
        assert_eq!(Description::preferred(&all[..2]), [1]);
        assert_eq!(Description::preferred(&all[..1]), [0]);
        Ok(())
    })
}

fn a_pipeline_of_the_callers(rig: &Rig) -> Result<()> {
    const LAPS: u32 = 9;
    let (count, mut channel, device) =
        (rig.alloc::<u32>(1)?, rig.channel()?, rig.gpu.device().raw());
    let code = ash::util::read_spv(&mut std::io::Cursor::new(include_bytes!("long_loop.spv")))?;
    let (stage, size) = (vk::ShaderStageFlags::COMPUTE, (GROUP as u32).to_ne_bytes());
    let range = [vk::PushConstantRange { stage_flags: stage, offset: 0, size: 128 }];
    let entry = [vk::SpecializationMapEntry { constant_id: 0, offset: 0, size: 4 }];
    let constants = vk::SpecializationInfo::default().map_entries(&entry).data(&size);
    let (buffer, arguments) = (count.buffer(), [count.address(), LAPS.into()]);
    // SAFETY: the shader is valid and writes only the count, and all that the commands use outlasts `finish`.
    unsafe {
        let layout = vk::PipelineLayoutCreateInfo::default().push_constant_ranges(&range);
        let layout = device.create_pipeline_layout(&layout, None).unwrap();
        let module = device
            .create_shader_module(&vk::ShaderModuleCreateInfo::default().code(&code), None)
            .unwrap();
        let entry_point =
            vk::PipelineShaderStageCreateInfo::default().stage(stage).module(module).name(c"main");
        let info = vk::ComputePipelineCreateInfo::default()
            .stage(entry_point.specialization_info(&constants));
        let pipeline = device
            .create_compute_pipelines(Default::default(), &[info.layout(layout)], None)
            .unwrap()[0];

        channel
            .record(move |device, commands| device.cmd_fill_buffer(commands, buffer, 0, 4, 1000))?;
        channel.dispatch_with(GROUP as u32, move |device, commands, dispatch: Dispatch| {
            let constants = [dispatch.as_bytes(), arguments.as_bytes()].concat();
            device.cmd_bind_pipeline(commands, vk::PipelineBindPoint::COMPUTE, pipeline);
            device.cmd_push_constants(commands, layout, stage, 0, &constants);
            device.cmd_dispatch(commands, 1, 1, 1);
        })?;
        channel.finish()?;
        device.destroy_pipeline(pipeline, None);
        device.destroy_shader_module(module, None);
        device.destroy_pipeline_layout(layout, None);
    }
    expect(&count, &[1000 + LAPS * GROUP as u32], "the count")
}

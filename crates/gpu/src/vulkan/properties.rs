//! What the backend needs of a physical device, and what one has.

use super::context::{During, unsupported};
use crate::{Description, Result, vulkan::Vulkan};
use ash::vk;
use std::ffi::CStr;

pub(super) const USAGE: vk::BufferUsageFlags = vk::BufferUsageFlags::from_raw(
    vk::BufferUsageFlags::STORAGE_BUFFER.as_raw()
        | vk::BufferUsageFlags::TRANSFER_SRC.as_raw()
        | vk::BufferUsageFlags::TRANSFER_DST.as_raw()
        | vk::BufferUsageFlags::SHADER_DEVICE_ADDRESS.as_raw(),
);

pub(super) const ALL_EXTENSIONS: [&CStr; 3] =
    [Vulkan::EXTENSIONS[0], Vulkan::EXTENSIONS[1], Vulkan::FOREIGN_EXTENSION];

/// A device's features, for its `VkDeviceCreateInfo`.
#[derive(Clone, Copy, Debug, Default)]
#[allow(missing_docs)]
pub struct Features {
    pub core: vk::PhysicalDeviceFeatures,
    pub vulkan_1_1: vk::PhysicalDeviceVulkan11Features<'static>,
    pub vulkan_1_2: vk::PhysicalDeviceVulkan12Features<'static>,
}

impl Features {
    /// What the built-in kernels and the GLSL include need.
    pub fn required() -> Self {
        let mut features = Self::default();
        features.needed().into_iter().for_each(|(_, has)| *has = vk::TRUE);
        features
    }

    fn needed(&mut self) -> [(&'static str, &mut vk::Bool32); 7] {
        let Self { core, vulkan_1_1, vulkan_1_2 } = self;
        [
            ("shaderInt64", &mut core.shader_int64),
            ("storageBuffer16BitAccess", &mut vulkan_1_1.storage_buffer16_bit_access),
            ("storageBuffer8BitAccess", &mut vulkan_1_2.storage_buffer8_bit_access),
            ("shaderBufferInt64Atomics", &mut vulkan_1_2.shader_buffer_int64_atomics),
            ("bufferDeviceAddress", &mut vulkan_1_2.buffer_device_address),
            ("vulkanMemoryModel", &mut vulkan_1_2.vulkan_memory_model),
            ("vulkanMemoryModelDeviceScope", &mut vulkan_1_2.vulkan_memory_model_device_scope),
        ]
    }

    fn check(mut self, device: &str) -> Result<()> {
        let lacking = self.needed().into_iter().filter(|(_, has)| **has == vk::FALSE);
        let lacking: Vec<_> = lacking.map(|(name, _)| name).collect();
        let lack = || unsupported(format_args!("{device} lacks {}", lacking.join(", ")));
        lacking.is_empty().then_some(()).ok_or_else(lack)
    }
}

pub(super) struct DeviceProperties {
    pub(super) physical: vk::PhysicalDevice,
    pub(super) description: Description,
    pub(super) limits: vk::PhysicalDeviceLimits,
    pub(super) memory: vk::PhysicalDeviceMemoryProperties,
    pub(super) largest_allocation: u64,
    pub(super) family: u32,
    /// With a second queue, the host's ops do not wait behind the caller's work.
    pub(super) queues: u32,
    /// Those of [`ALL_EXTENSIONS`] that are in use.
    pub(super) extensions: Vec<&'static CStr>,
    pub(super) shares_by_fd: bool,
}

impl DeviceProperties {
    /// Looks at a device, of which only the `allowed` extensions count. An error says what it lacks.
    pub(super) fn of(
        instance: &ash::Instance,
        physical: vk::PhysicalDevice,
        allowed: &[&CStr],
        family: Option<u32>,
    ) -> Result<Self> {
        // SAFETY: these only ask about a device of the instance.
        let (properties, memory, families, offered) = unsafe {
            (
                instance.get_physical_device_properties(physical),
                instance.get_physical_device_memory_properties(physical),
                instance.get_physical_device_queue_family_properties(physical),
                instance.enumerate_device_extension_properties(physical),
            )
        };
        let name = properties.device_name_as_c_str().unwrap_or_default().to_string_lossy();
        if properties.api_version < vk::API_VERSION_1_2 {
            return Err(unsupported(format_args!("{name} lacks Vulkan 1.2")));
        }
        features(instance, physical).check(&name)?;

        let computes = |&(index, found): &(u32, &vk::QueueFamilyProperties)| {
            found.queue_flags.contains(vk::QueueFlags::COMPUTE) && family.is_none_or(|f| f == index)
        };
        let (family, found) = (0..).zip(&families).find(computes).ok_or_else(|| {
            unsupported(format_args!("the queues of {name} lack VK_QUEUE_COMPUTE_BIT"))
        })?;

        let offered = offered.during("vkEnumerateDeviceExtensionProperties")?;
        let has = |name: &CStr| {
            allowed.contains(&name)
                && offered.iter().any(|it| it.extension_name_as_c_str() == Ok(name))
        };
        let [has_fd, has_host] = Vulkan::EXTENSIONS.map(has);
        let mut ids = vk::PhysicalDeviceIDProperties::default();
        let mut sizes = vk::PhysicalDeviceMaintenance3Properties::default();
        let mut more =
            vk::PhysicalDeviceProperties2::default().push_next(&mut ids).push_next(&mut sizes);
        // SAFETY: the device has Vulkan 1.2, and so both structs.
        unsafe { instance.get_physical_device_properties2(physical, &mut more) };

        let is_own =
            |heap: &&vk::MemoryHeap| heap.flags.contains(vk::MemoryHeapFlags::DEVICE_LOCAL);
        let own_heaps = memory.memory_heaps_as_slice().iter().filter(is_own);
        let description = Description {
            name: name.into_owned(),
            is_hardware: properties.device_type != vk::PhysicalDeviceType::CPU,
            is_integrated: properties.device_type == vk::PhysicalDeviceType::INTEGRATED_GPU,
            memory: own_heaps.map(|heap| heap.size).max().unwrap_or(0),
            has_multicast: false,
            imports_host_memory: has_host,
            identity: zerocopy::transmute!([ids.device_uuid, ids.driver_uuid]),
        };
        Ok(Self {
            physical,
            description,
            limits: properties.limits,
            memory,
            largest_allocation: sizes.max_memory_allocation_size,
            family,
            queues: found.queue_count.min(2),
            extensions: ALL_EXTENSIONS.into_iter().filter(|name| has(name)).collect(),
            shares_by_fd: has_fd && shares_buffers_by_fd(instance, physical),
        })
    }
}

fn features(instance: &ash::Instance, physical: vk::PhysicalDevice) -> Features {
    let Features { mut vulkan_1_1, mut vulkan_1_2, .. } = Features::default();
    let mut all = vk::PhysicalDeviceFeatures2::default()
        .push_next(&mut vulkan_1_1)
        .push_next(&mut vulkan_1_2);
    // SAFETY: the device has Vulkan 1.2.
    unsafe { instance.get_physical_device_features2(physical, &mut all) };
    Features { core: all.features, vulkan_1_1, vulkan_1_2 }
}

fn shares_buffers_by_fd(instance: &ash::Instance, physical: vk::PhysicalDevice) -> bool {
    let buffer = vk::PhysicalDeviceExternalBufferInfo::default()
        .usage(USAGE)
        .handle_type(vk::ExternalMemoryHandleTypeFlags::OPAQUE_FD);
    let mut found = vk::ExternalBufferProperties::default();
    // SAFETY: the device has Vulkan 1.2.
    unsafe {
        instance.get_physical_device_external_buffer_properties(physical, &buffer, &mut found)
    };
    use vk::ExternalMemoryFeatureFlags as Feature;
    let features = found.external_memory_properties.external_memory_features;
    // Regions are buffers on a pool's memory, which therefore cannot be dedicated to one.
    features.contains(Feature::EXPORTABLE | Feature::IMPORTABLE)
        && !features.contains(Feature::DEDICATED_ONLY)
}

//! The loader, the instance and the device, and what their errors mean.

use super::external::SharedBuffers;
use super::properties::{ALL_EXTENSIONS, DeviceProperties, Features};
use crate::{Error, Result};
use ash::vk;
use isomem_core::ErrorKind;
use std::ffi::CStr;
use std::sync::LazyLock;

/// It is never unloaded, since a driver's threads may outlast its last instance.
static LOADER: LazyLock<Result<ash::Entry>> = LazyLock::new(|| {
    // SAFETY: the library is the system's Vulkan loader.
    unsafe { ash::Entry::load() }
        .map_err(|cause| unsupported(format_args!("cannot load the Vulkan loader: {cause}")))
});

pub(super) struct Instance {
    pub(super) raw: ash::Instance,
    is_ours: bool,
}

impl Instance {
    pub(super) fn create() -> Result<Self> {
        let loader = LOADER.as_ref().map_err(Clone::clone)?;
        let application =
            vk::ApplicationInfo::default().engine_name(c"isomem").api_version(vk::API_VERSION_1_2);
        let info = vk::InstanceCreateInfo::default().application_info(&application);
        // SAFETY: `info` is complete.
        match unsafe { loader.create_instance(&info, None) } {
            Err(vk::Result::ERROR_INCOMPATIBLE_DRIVER) => Err(no_device("no driver is installed")),
            made => Ok(Self { raw: made.during("vkCreateInstance")?, is_ours: true }),
        }
    }

    /// The devices that have all that the backend needs. If there is none, the error says what each lacks.
    pub(super) fn usable_devices(&self) -> Result<Vec<DeviceProperties>> {
        // SAFETY: the instance is alive.
        let all = match unsafe { self.raw.enumerate_physical_devices() } {
            // The loader's answer when no driver finds its hardware.
            Err(vk::Result::ERROR_INITIALIZATION_FAILED) => Vec::new(),
            all => all.during("vkEnumeratePhysicalDevices")?,
        };
        let (mut fit, mut lacks) = (Vec::new(), Vec::new());
        for physical in all {
            match DeviceProperties::of(&self.raw, physical, &ALL_EXTENSIONS, None) {
                Ok(properties) => fit.push(properties),
                Err(lack) => lacks.push(lack.to_string()),
            }
        }
        match (fit.is_empty(), lacks.is_empty()) {
            (true, true) => Err(no_device("no driver has found one")),
            (true, false) => Err(no_device(&lacks.join("; "))),
            _ => Ok(fit),
        }
    }
}

impl Drop for Instance {
    fn drop(&mut self) {
        if self.is_ours {
            // SAFETY: a context destroys its device before it drops this.
            unsafe { self.raw.destroy_instance(None) };
        }
    }
}

/// Everything that is made on the device holds this.
pub(super) struct Context {
    pub(super) device: ash::Device,
    pub(super) properties: DeviceProperties,
    pub(super) instance: Instance,
    pub(super) shared: SharedBuffers,
}

impl Context {
    pub(super) fn open(index: usize) -> Result<Self> {
        let instance = Instance::create()?;
        let usable_devices = instance.usable_devices()?;
        let count = usable_devices.len();
        let properties = usable_devices.into_iter().nth(index).ok_or_else(|| {
            let message = format_args!("there is no Vulkan device {index} among {count}");
            Error::new(ErrorKind::InvalidArgument, message)
        })?;
        let priorities = vec![1.0; properties.queues as usize];
        let queues = [vk::DeviceQueueCreateInfo::default()
            .queue_family_index(properties.family)
            .queue_priorities(&priorities)];
        let extensions: Vec<_> = properties.extensions.iter().map(|name| name.as_ptr()).collect();
        let Features { core, mut vulkan_1_1, mut vulkan_1_2 } = Features::required();
        let info = vk::DeviceCreateInfo::default()
            .queue_create_infos(&queues)
            .enabled_extension_names(&extensions)
            .enabled_features(&core)
            .push_next(&mut vulkan_1_1)
            .push_next(&mut vulkan_1_2);
        // SAFETY: `usable_devices` has found all that `info` asks for.
        let device = unsafe { instance.raw.create_device(properties.physical, &info, None) };
        let device = device.during("vkCreateDevice")?;
        Ok(Self { device, properties, instance, shared: SharedBuffers::default() })
    }

    pub(super) fn borrow(
        instance: &ash::Instance,
        physical: vk::PhysicalDevice,
        device: &ash::Device,
        extensions: &[&CStr],
        family: u32,
    ) -> Result<Self> {
        let properties = DeviceProperties::of(instance, physical, extensions, Some(family))?;
        let instance = Instance { raw: instance.clone(), is_ours: false };
        Ok(Self { device: device.clone(), properties, instance, shared: SharedBuffers::default() })
    }

    /// Those that [`open`](Self::open) asked for.
    pub(super) fn queues(&self) -> impl Iterator<Item = vk::Queue> {
        // SAFETY: the device was made with that many queues of the family.
        let queue = |index| unsafe { self.device.get_device_queue(self.properties.family, index) };
        (0..self.properties.queues).map(queue)
    }
}

impl Drop for Context {
    fn drop(&mut self) {
        if self.instance.is_ours {
            // SAFETY: all that we made on it has gone, and every submission has been waited for.
            unsafe { self.device.destroy_device(None) };
        }
    }
}

pub(super) trait During<T> {
    /// Names the `call` that failed, and why.
    fn during(self, call: &str) -> Result<T>;
}

impl<T> During<T> for ash::prelude::VkResult<T> {
    fn during(self, call: &str) -> Result<T> {
        self.map_err(|code| {
            let (kind, cause) = match code {
                vk::Result::ERROR_OUT_OF_DEVICE_MEMORY => {
                    (ErrorKind::OutOfMemory, "the Vulkan device is out of memory")
                }
                vk::Result::ERROR_OUT_OF_HOST_MEMORY => {
                    (ErrorKind::OutOfMemory, "the Vulkan driver is out of host memory")
                }
                vk::Result::ERROR_DEVICE_LOST => (ErrorKind::System, "the Vulkan device is lost"),
                _ => (ErrorKind::System, "a Vulkan call failed"),
            };
            Error::new(kind, format_args!("{cause}: {call} gave VK_{code:?}"))
                .with_code(code.as_raw())
        })
    }
}

pub(super) fn unsupported(message: impl std::fmt::Display) -> Error {
    Error::new(ErrorKind::Unsupported, message)
}

fn no_device(why: &str) -> Error {
    unsupported(format_args!("there is no Vulkan device to use: {why}"))
}

//! A second logical device of the rig's GPU, whose calls pass through this file.
//!
//! The wrapper injects failures, lets a case act around each submission, and checks the specification's rules for
//! external memory, of which the validation layer knows nothing. A process has one such device at a time.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::{CStr, c_char, c_void};
use std::sync::{LazyLock, Mutex, MutexGuard, OnceLock};

use isomem::Result;
use isomem::gpu::Device;
use isomem::gpu::vulkan::ash::{self, vk};
use isomem::gpu::vulkan::{Features, Vulkan};

use super::Rig;

/// When [`State::observer`] is called.
#[derive(Clone, Copy, PartialEq)]
pub enum Moment {
    /// The library has called `vkQueueSubmit`, and the device is about to start.
    Submitted,
    /// The device has ended, and the library's wait is about to return.
    Ended,
}

/// Which shared memory a dispatch must own. The wrapper cannot see the addresses that a shader uses.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Reach {
    #[default]
    Unknown,
    Some,
    All,
}

#[derive(Default)]
pub struct State {
    pub is_lost: bool,
    pub is_full: bool,
    /// Whether the device is to call itself an integrated GPU.
    pub is_integrated: bool,
    pub observer: Option<Box<dyn FnMut(Moment) + Send>>,
    pub reach: Reach,
    pub dispatches: usize,
    pub violations: BTreeSet<&'static str>,
    /// The memory that has been exported or imported, and the queue family that stands for its other users.
    pub shared: BTreeMap<vk::DeviceMemory, u32>,
    /// What has been exported and not yet released. Its first use has made this device the owner.
    unreleased: BTreeSet<vk::DeviceMemory>,
    memory_of: BTreeMap<vk::Buffer, vk::DeviceMemory>,
    recordings: BTreeMap<vk::CommandBuffer, Recording>,
}

#[derive(Default)]
struct Recording {
    owned: BTreeSet<vk::DeviceMemory>,
    /// The buffers that acquires have named. Another buffer on the same memory has not changed hands.
    named: BTreeSet<vk::Buffer>,
    /// Whether there has been a dispatch since the last acquire.
    has_dispatched: bool,
}

pub fn state() -> MutexGuard<'static, State> {
    static STATE: LazyLock<Mutex<State>> = LazyLock::new(Mutex::default);
    STATE.lock().unwrap()
}

impl State {
    fn require(&mut self, holds: bool, violation: &'static str) {
        self.violations.extend((!holds).then_some(violation));
    }

    fn transfer(&mut self, commands: vk::CommandBuffer, barrier: &vk::BufferMemoryBarrier<'_>) {
        let memory = self.memory_of[&barrier.buffer];
        let outer = self.shared.get(&memory).copied();
        let recording = self.recordings.entry(commands).or_default();
        if outer == Some(barrier.src_queue_family_index) {
            recording.has_dispatched = false;
            recording.named.insert(barrier.buffer);
            let is_free = recording.owned.insert(memory) && !self.unreleased.contains(&memory);
            self.require(is_free, "an acquire that follows no release");
        } else if outer == Some(barrier.dst_queue_family_index) {
            let is_owned = recording.owned.remove(&memory) || self.unreleased.remove(&memory);
            self.require(is_owned, "a release of memory that is not owned");
        } else {
            self.require(false, "a transfer with the wrong queue family, or of private memory");
        }
    }

    fn access(&mut self, commands: vk::CommandBuffer, buffer: vk::Buffer) {
        let memory = self.memory_of[&buffer];
        let recording = self.recordings.entry(commands).or_default();
        let is_owned = recording.owned.contains(&memory) && recording.named.contains(&buffer);
        self.require(
            is_owned || !self.shared.contains_key(&memory),
            "a write or a copy without ownership",
        );
    }

    fn dispatch(&mut self, commands: vk::CommandBuffer) {
        self.dispatches += 1;
        let recording = self.recordings.entry(commands).or_default();
        let (owned, is_second) =
            (recording.owned.len(), std::mem::replace(&mut recording.has_dispatched, true));
        let due = match self.reach {
            Reach::Unknown => 0,
            Reach::Some => self.shared.len().min(1),
            Reach::All => self.shared.len(),
        };
        self.require(owned >= due, "a dispatch without ownership");
        self.require(due == 0 || !is_second, "two dispatches with no handover between them");
    }

    fn observe(&mut self, moment: Moment) {
        self.observer.iter_mut().for_each(|observer| observer(moment));
    }
}

static INSTANCE: OnceLock<ash::InstanceFnV1_0> = OnceLock::new();
static DEVICE: OnceLock<ash::DeviceFnV1_0> = OnceLock::new();
static EXPORT: OnceLock<ash::khr::external_memory_fd::DeviceFn> = OnceLock::new();

/// Defines stand-ins for the device's functions, and `stand_in`, which finds them by name.
macro_rules! stand_ins {
    ($($name:literal fn $function:ident($($argument:ident: $ty:ty),*) $(-> $result:ty)? $body:block)*) => {
        $(unsafe extern "system" fn $function($($argument: $ty),*) $(-> $result)? {
            // SAFETY: the library's arguments are valid, and the driver gets them as they came or an equivalent.
            unsafe { $body }
        })*

        fn stand_in(name: &CStr) -> Option<*const c_void> {
            [$(($name, $function as *const c_void)),*].into_iter().find(|it| it.0 == name).map(|it| it.1)
        }
    };
}

type Callbacks<'a> = *const vk::AllocationCallbacks<'a>;

stand_ins! {
    c"vkQueueSubmit"
    fn submit(queue: vk::Queue, count: u32, work: *const vk::SubmitInfo<'_>, fence: vk::Fence) -> vk::Result {
        if state().is_lost {
            return vk::Result::ERROR_DEVICE_LOST;
        }
        state().observe(Moment::Submitted);
        (DEVICE.wait().queue_submit)(queue, count, work, fence)
    }

    c"vkWaitForFences"
    fn wait(device: vk::Device, count: u32, fences: *const vk::Fence, all: vk::Bool32, timeout: u64) -> vk::Result {
        let result = (DEVICE.wait().wait_for_fences)(device, count, fences, all, timeout);
        state().observe(Moment::Ended);
        result
    }

    c"vkAllocateMemory"
    fn allocate(
        device: vk::Device,
        info: *const vk::MemoryAllocateInfo<'_>,
        callbacks: Callbacks<'_>,
        memory: *mut vk::DeviceMemory
    ) -> vk::Result {
        if state().is_full {
            return vk::Result::ERROR_OUT_OF_DEVICE_MEMORY;
        }
        let result = (DEVICE.wait().allocate_memory)(device, info, callbacks, memory);
        let mut link = (*info).p_next.cast::<vk::BaseInStructure<'_>>();
        while let Some(extension) = link.as_ref().filter(|_| result == vk::Result::SUCCESS) {
            let outer = match extension.s_type {
                vk::StructureType::IMPORT_MEMORY_FD_INFO_KHR => Some(vk::QUEUE_FAMILY_EXTERNAL),
                vk::StructureType::IMPORT_MEMORY_HOST_POINTER_INFO_EXT => Some(vk::QUEUE_FAMILY_FOREIGN_EXT),
                _ => None,
            };
            state().shared.extend(outer.map(|outer| (*memory, outer)));
            link = extension.p_next;
        }
        result
    }

    c"vkGetMemoryFdKHR"
    fn export(device: vk::Device, info: *const vk::MemoryGetFdInfoKHR<'_>, descriptor: *mut i32) -> vk::Result {
        let mut state = state();
        if state.shared.insert((*info).memory, vk::QUEUE_FAMILY_EXTERNAL).is_none() {
            state.unreleased.insert((*info).memory);
        }
        (EXPORT.wait().get_memory_fd_khr)(device, info, descriptor)
    }

    c"vkFreeMemory"
    fn free(device: vk::Device, memory: vk::DeviceMemory, callbacks: Callbacks<'_>) {
        state().shared.remove(&memory);
        state().unreleased.remove(&memory);
        (DEVICE.wait().free_memory)(device, memory, callbacks)
    }

    c"vkBindBufferMemory"
    fn bind(device: vk::Device, buffer: vk::Buffer, memory: vk::DeviceMemory, offset: u64) -> vk::Result {
        state().memory_of.insert(buffer, memory);
        (DEVICE.wait().bind_buffer_memory)(device, buffer, memory, offset)
    }

    c"vkCmdPipelineBarrier"
    fn barrier(
        commands: vk::CommandBuffer,
        before: vk::PipelineStageFlags,
        after: vk::PipelineStageFlags,
        flags: vk::DependencyFlags,
        global_count: u32,
        global: *const vk::MemoryBarrier<'_>,
        count: u32,
        buffers: *const vk::BufferMemoryBarrier<'_>,
        image_count: u32,
        images: *const vk::ImageMemoryBarrier<'_>
    ) {
        let mut buffers: Vec<_> = (0..count as usize).map(|index| *buffers.add(index)).collect();
        for barrier in &mut buffers {
            state().transfer(commands, barrier);
            // The real device has not been made with the extension for the foreign family.
            for family in [&mut barrier.src_queue_family_index, &mut barrier.dst_queue_family_index] {
                if *family == vk::QUEUE_FAMILY_FOREIGN_EXT {
                    *family = vk::QUEUE_FAMILY_EXTERNAL;
                }
            }
        }
        let real = DEVICE.wait().cmd_pipeline_barrier;
        real(commands, before, after, flags, global_count, global, count, buffers.as_ptr(), image_count, images)
    }

    c"vkCmdCopyBuffer"
    fn copy(commands: vk::CommandBuffer, from: vk::Buffer, to: vk::Buffer, count: u32, ranges: *const vk::BufferCopy) {
        [from, to].into_iter().for_each(|buffer| state().access(commands, buffer));
        (DEVICE.wait().cmd_copy_buffer)(commands, from, to, count, ranges)
    }

    c"vkCmdFillBuffer"
    fn fill(commands: vk::CommandBuffer, buffer: vk::Buffer, offset: u64, len: u64, word: u32) {
        state().access(commands, buffer);
        (DEVICE.wait().cmd_fill_buffer)(commands, buffer, offset, len, word)
    }

    c"vkCmdDispatch"
    fn dispatch(commands: vk::CommandBuffer, x: u32, y: u32, z: u32) {
        state().dispatch(commands);
        (DEVICE.wait().cmd_dispatch)(commands, x, y, z)
    }

    c"vkEndCommandBuffer"
    fn end(commands: vk::CommandBuffer) -> vk::Result {
        let recording = state().recordings.remove(&commands).unwrap_or_default();
        state().require(recording.owned.is_empty(), "a submission that ends with no release");
        (DEVICE.wait().end_command_buffer)(commands)
    }
}

unsafe extern "system" fn look_up(
    device: vk::Device,
    name: *const c_char,
) -> vk::PFN_vkVoidFunction {
    // SAFETY: `name` is a string, and each stand-in has the type of the function that it is named for.
    unsafe {
        match stand_in(CStr::from_ptr(name)) {
            Some(found) => std::mem::transmute::<*const c_void, vk::PFN_vkVoidFunction>(found),
            None => (INSTANCE.wait().get_device_proc_addr)(device, name),
        }
    }
}

/// Adds the extension for the foreign queue family to those of the device.
unsafe extern "system" fn list_extensions(
    physical: vk::PhysicalDevice,
    layer: *const c_char,
    count: *mut u32,
    list: *mut vk::ExtensionProperties,
) -> vk::Result {
    let real = INSTANCE.wait().enumerate_device_extension_properties;
    let foreign = vk::ExtensionProperties::default().extension_name(Vulkan::FOREIGN_EXTENSION);
    // SAFETY: the caller's list has the length that it was told, which is one more than the driver fills.
    unsafe {
        let result = real(physical, layer, count, list);
        if !list.is_null() {
            *list.add(*count as usize) = foreign.unwrap();
        }
        *count += 1;
        result
    }
}

unsafe extern "system" fn describe(
    physical: vk::PhysicalDevice,
    properties: *mut vk::PhysicalDeviceProperties,
) {
    // SAFETY: the caller has room for the properties.
    unsafe {
        (INSTANCE.wait().get_physical_device_properties)(physical, properties);
        if state().is_integrated {
            (*properties).device_type = vk::PhysicalDeviceType::INTEGRATED_GPU;
        }
    }
}

/// Runs `body` on a wrapped device that has `extensions`, and asserts that no rule was broken.
pub fn with_device(
    rig: &Rig,
    extensions: &[&CStr],
    body: impl FnOnce(Vulkan) -> Result<()>,
) -> Result<()> {
    let known = rig.gpu.device();
    let (real, physical, family) = (known.instance(), known.physical(), known.family());
    let functions = ash::InstanceFnV1_0 {
        get_device_proc_addr: look_up,
        enumerate_device_extension_properties: list_extensions,
        get_physical_device_properties: describe,
        ..INSTANCE.get_or_init(|| real.fp_v1_0().clone()).clone()
    };
    let (v1_1, v1_3) = (real.fp_v1_1().clone(), real.fp_v1_3().clone());
    let instance = ash::Instance::from_parts_1_3(real.handle(), functions, v1_1, v1_3);

    let queues =
        [vk::DeviceQueueCreateInfo::default().queue_family_index(family).queue_priorities(&[1.0])];
    let names: Vec<_> = extensions.iter().map(|name| name.as_ptr()).collect();
    let Features { core, mut vulkan_1_1, mut vulkan_1_2 } = Features::required();
    let info = vk::DeviceCreateInfo::default()
        .queue_create_infos(&queues)
        .enabled_extension_names(&names)
        .enabled_features(&core)
        .push_next(&mut vulkan_1_1)
        .push_next(&mut vulkan_1_2);
    // SAFETY: the rig's device has all that `info` asks for, and `body` drops all that it makes before the device is
    // destroyed.
    unsafe {
        let made = real.create_device(physical, &info, None).expect("cannot make a device");
        DEVICE.get_or_init(|| made.fp_v1_0().clone());
        if extensions.contains(&ash::khr::external_memory_fd::NAME) {
            EXPORT.get_or_init(|| {
                ash::khr::external_memory_fd::Device::new(real, &made).fp().clone()
            });
        }
        let device = ash::Device::load(instance.fp_v1_0(), made.handle());
        let extensions = [extensions, &[Vulkan::FOREIGN_EXTENSION]].concat();
        let queue = (family, made.get_device_queue(family, 0));
        body(Vulkan::from_raw(&instance, physical, &device, &extensions, queue)?)?;
        made.destroy_device(None);
    }
    let violations = std::mem::take(&mut *state()).violations;
    assert!(violations.is_empty(), "the device's calls had {violations:?}");
    Ok(())
}

/// Those extensions for sharing that the rig's GPU has.
pub fn sharing_extensions(rig: &Rig) -> &'static [&'static CStr] {
    &Vulkan::EXTENSIONS[..1 + usize::from(rig.gpu.device().description().imports_host_memory)]
}

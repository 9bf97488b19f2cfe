//! A buffer with a device address, and the memory that it is bound to.

use super::Vulkan;
use super::context::{Context, During, unsupported};
use super::external::SharedBuffer;
use super::properties::USAGE;
use crate::{Error, Result};
use ash::vk::{self, ExternalMemoryHandleTypeFlags as Handle, MemoryPropertyFlags as Property};
use isomem_core::{ErrorKind, Window};
use std::os::fd::{FromRawFd, IntoRawFd, OwnedFd};
use std::sync::{Arc, OnceLock};

const COHERENT: Property =
    Property::from_raw(Property::HOST_VISIBLE.as_raw() | Property::HOST_COHERENT.as_raw());

pub struct Memory {
    context: Arc<Context>,
    pub(super) buffer: vk::Buffer,
    /// The buffer that changes queue families, which is the pool's in a slice, and the start and the length in it.
    whole: (vk::Buffer, u64, u64),
    /// Null in a slice, whose memory is another's.
    memory: vk::DeviceMemory,
    /// How the memory is exported or imported, which each buffer on it has to name.
    handle: Handle,
    pub(super) address: u64,
    /// The host's mapping, or an empty one.
    window: Window<'static>,
    /// It is set once another PE's device may use the memory.
    pub(super) shared: OnceLock<SharedBuffer>,
}

// SAFETY: Vulkan's handles belong to no thread, and a window allows for races.
unsafe impl Send for Memory {}
// SAFETY: as above.
unsafe impl Sync for Memory {}

impl Memory {
    /// It is not cleared. Peers can import it if the device shares by descriptor.
    pub(super) fn on_device(context: &Arc<Context>, len: u64) -> Result<Self> {
        if !context.properties.shares_by_fd {
            return Self::private(context, len);
        }
        let mut export = vk::ExportMemoryAllocateInfo::default().handle_types(Handle::OPAQUE_FD);
        Self::shared_by_fd(context, len, |info| info.push_next(&mut export))
    }

    /// It is not cleared.
    pub(super) fn private(context: &Arc<Context>, len: u64) -> Result<Self> {
        let this = Self::unbound(context, len, Handle::empty())?;
        this.bind(vk::MemoryAllocateInfo::default(), !0, &[Property::DEVICE_LOCAL])
    }

    pub(super) fn import(context: &Arc<Context>, exported: OwnedFd, len: u64) -> Result<Self> {
        // The driver takes the descriptor over. After a failure it may or may not have, so it is never closed here.
        let mut import = vk::ImportMemoryFdInfoKHR::default()
            .handle_type(Handle::OPAQUE_FD)
            .fd(exported.into_raw_fd());
        let this = Self::shared_by_fd(context, len, |info| info.push_next(&mut import));
        this.inspect(|this| this.share(vk::QUEUE_FAMILY_EXTERNAL))
    }

    /// An import has to match its export in size and type, so both come through here. It is not dedicated to its
    /// buffer, since slices are bound to it too.
    fn shared_by_fd<'a>(
        context: &Arc<Context>,
        len: u64,
        chain: impl FnOnce(vk::MemoryAllocateInfo<'a>) -> vk::MemoryAllocateInfo<'a>,
    ) -> Result<Self> {
        let this = Self::unbound(context, len, Handle::OPAQUE_FD)?;
        this.bind(chain(vk::MemoryAllocateInfo::default()), !0, &[Property::DEVICE_LOCAL])
    }

    /// Another buffer, on a range of the same memory.
    ///
    /// # Safety
    /// As for [`Backend::slice`](crate::backend::Backend::slice), and this is no slice itself.
    pub(super) unsafe fn slice(&self, start: u64, len: u64) -> Result<Self> {
        let mut slice = Self::unbound(&self.context, len, self.handle)?;
        // SAFETY: the buffer is alive.
        let needs = unsafe { self.context.device.get_buffer_memory_requirements(slice.buffer) };
        if needs.size > len || !start.is_multiple_of(needs.alignment) {
            return Err(unsupported("the device cannot bind buffers to pieces of 4 KiB"));
        }
        // SAFETY: the range fits. Buffers of equal flags, usage and handle types take the same types of memory.
        unsafe { slice.attach(self.memory, start)? };
        // The whole buffer is the one that changes queue families, so shaders go through its addresses.
        (slice.address, slice.shared) = (self.address + start, self.shared.clone());
        slice.whole = (self.buffer, start, len);
        Ok(slice)
    }

    /// What a transfer command names for the byte at `offset`: the buffer that the ownership barriers name too.
    pub(super) fn at(&self, offset: u64) -> (vk::Buffer, u64) {
        (self.whole.0, self.whole.1 + offset)
    }

    /// The length that a command takes for all that follows `at(0)`.
    pub(super) fn extent(&self) -> u64 {
        self.whole.2
    }

    pub(super) fn export(&self) -> Result<OwnedFd> {
        let Context { instance, device, properties, .. } = &*self.context;
        if !properties.shares_by_fd {
            return Err(unsupported("the device lacks VK_KHR_external_memory_fd"));
        }
        let info =
            vk::MemoryGetFdInfoKHR::default().memory(self.memory).handle_type(Handle::OPAQUE_FD);
        let extension = ash::khr::external_memory_fd::Device::new(&instance.raw, device);
        // SAFETY: the memory was made for export, and the new descriptor is the caller's.
        unsafe {
            Ok(OwnedFd::from_raw_fd(extension.get_memory_fd(&info).during("vkGetMemoryFdKHR")?))
        }
    }

    /// Zeroed, and mapped.
    pub(super) fn on_host(context: &Arc<Context>, len: u64) -> Result<Self> {
        let choices = [COHERENT | Property::HOST_CACHED, COHERENT];
        let this = Self::unbound(context, len, Handle::empty())?;
        let mut this = this.bind(vk::MemoryAllocateInfo::default(), !0, &choices)?;
        // SAFETY: the memory is host-visible and new. It stays mapped until it is freed.
        unsafe {
            let start =
                context.device.map_memory(this.memory, 0, vk::WHOLE_SIZE, Default::default());
            let start = start.during("vkMapMemory")?.cast::<u8>();
            start.write_bytes(0, len as usize);
            this.window = Window::from_raw(start, len as usize);
        }
        Ok(this)
    }

    /// # Safety
    /// As for [`Backend::import_host`](crate::backend::Backend::import_host).
    pub(super) unsafe fn import_host(
        context: &Arc<Context>,
        start: *mut u8,
        len: u64,
    ) -> Result<Self> {
        let Context { instance, device, properties, .. } = &**context;
        if !properties.description.imports_host_memory {
            return Err(unsupported("the device lacks VK_EXT_external_memory_host"));
        }
        let extension = ash::ext::external_memory_host::Device::new(&instance.raw, device);
        let (kind, ask) =
            (Handle::HOST_ALLOCATION_EXT, extension.fp().get_memory_host_pointer_properties_ext);
        let mut found = vk::MemoryHostPointerPropertiesEXT::default();
        // SAFETY: the extension is enabled, and the caller vouches for `start`.
        let asked = unsafe { ask(device.handle(), kind, start.cast(), &mut found) };
        asked.result().during("vkGetMemoryHostPointerPropertiesEXT")?;
        let mut import = vk::ImportMemoryHostPointerInfoEXT::default()
            .handle_type(kind)
            .host_pointer(start.cast());
        let info = vk::MemoryAllocateInfo::default().allocation_size(len).push_next(&mut import);
        let this =
            Self::unbound(context, len, kind)?.bind(info, found.memory_type_bits, &[COHERENT])?;
        // The external family stands only for this GPU under this driver, and any GPU may import host memory.
        let knows_foreign = properties.extensions.contains(&Vulkan::FOREIGN_EXTENSION);
        this.share(if knows_foreign {
            vk::QUEUE_FAMILY_FOREIGN_EXT
        } else {
            vk::QUEUE_FAMILY_EXTERNAL
        });
        Ok(this)
    }

    /// From now on, submissions acquire the buffer from `outer_family`.
    pub(super) fn share(&self, outer_family: u32) {
        self.context.shared.insert(*self.shared.get_or_init(|| self.as_shared(outer_family)));
    }

    pub(super) fn as_shared(&self, outer_family: u32) -> SharedBuffer {
        SharedBuffer {
            buffer: self.buffer,
            own_family: self.context.properties.family,
            outer_family,
        }
    }

    fn unbound(context: &Arc<Context>, len: u64, handle: Handle) -> Result<Self> {
        let largest = context.properties.largest_allocation;
        if len > largest {
            let message =
                format_args!("cannot allocate {len} bytes where Vulkan's limit is {largest}");
            return Err(Error::new(ErrorKind::OutOfMemory, message));
        }
        let mut external = vk::ExternalMemoryBufferCreateInfo::default().handle_types(handle);
        let info = vk::BufferCreateInfo::default().size(len).usage(USAGE).push_next(&mut external);
        // SAFETY: `info` is complete, and no caller asks for 0 bytes.
        let buffer =
            unsafe { context.device.create_buffer(&info, None) }.during("vkCreateBuffer")?;
        let (memory, window) = (vk::DeviceMemory::null(), Window::EMPTY);
        Ok(Self {
            context: context.clone(),
            buffer,
            whole: (buffer, 0, vk::WHOLE_SIZE),
            memory,
            handle,
            address: 0,
            window,
            shared: OnceLock::new(),
        })
    }

    /// Allocates memory of one of the `types`, with the first of the `choices` that there is.
    fn bind(
        mut self,
        info: vk::MemoryAllocateInfo<'_>,
        types: u32,
        choices: &[Property],
    ) -> Result<Self> {
        let Context { device, properties, .. } = &*self.context;
        // SAFETY: the buffer is alive.
        let needs = unsafe { device.get_buffer_memory_requirements(self.buffer) };
        let has = |&wanted: &Property| {
            let mut all = (0..).zip(properties.memory.memory_types_as_slice());
            all.find(|(index, ty)| {
                (types & needs.memory_type_bits) >> index & 1 == 1
                    && ty.property_flags.contains(wanted)
            })
        };
        let (index, _) = choices.iter().find_map(has).ok_or_else(|| {
            unsupported(format_args!("the device has no memory that is {:?}", choices[0]))
        })?;
        let mut flags =
            vk::MemoryAllocateFlagsInfo::default().flags(vk::MemoryAllocateFlags::DEVICE_ADDRESS);
        let size = if info.allocation_size == 0 { needs.size } else { info.allocation_size };
        let info = info.allocation_size(size).memory_type_index(index).push_next(&mut flags);
        // SAFETY: the memory has the type and the size that the buffer needs.
        unsafe {
            self.memory = device.allocate_memory(&info, None).during("vkAllocateMemory")?;
            self.attach(self.memory, 0)?;
        }
        Ok(self)
    }

    /// # Safety
    /// The buffer is unbound, and `memory` from `start` meets its requirements and outlives it.
    unsafe fn attach(&mut self, memory: vk::DeviceMemory, start: u64) -> Result<()> {
        let device = &self.context.device;
        let buffer = vk::BufferDeviceAddressInfo::default().buffer(self.buffer);
        // SAFETY: the caller's promise.
        unsafe {
            device.bind_buffer_memory(self.buffer, memory, start).during("vkBindBufferMemory")?;
            self.address = device.get_buffer_device_address(&buffer);
        }
        Ok(())
    }

    pub(super) fn window(&self) -> Window<'_> {
        self.window
    }
}

impl Drop for Memory {
    fn drop(&mut self) {
        if self.shared.get().is_some_and(|shared| shared.buffer == self.buffer) {
            self.context.shared.remove(self.buffer);
        }
        // SAFETY: its owner has waited for the work that uses it. Null memory is ignored.
        unsafe {
            self.context.device.destroy_buffer(self.buffer, None);
            self.context.device.free_memory(self.memory, None);
        }
    }
}

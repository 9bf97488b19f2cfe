//! Which driver and which devices there are, and what they can do.

use super::driver::{ask, call, is_present, unsupported};
use super::sys::CU_DEVICE_ATTRIBUTE_MULTICAST_SUPPORTED;
use crate::backend::{Identity, PeerAccess};
use crate::{Description, Result};
use cudarc::driver::sys::{CUdevice, CUdevice_P2PAttribute, CUdevice_attribute as Attribute};
use std::ffi::CStr;

/// The release of the compiler that made the kernels, as the driver numbers it.
const OLDEST_DRIVER: i32 = 13_000;
const OLDEST_ARCHITECTURE: u32 = 80;
/// The first that has `multimem` instructions.
pub(super) const MULTIMEM_ARCHITECTURE: u32 = 90;

const REQUIRED: [(Attribute, &str); 4] = [
    (Attribute::CU_DEVICE_ATTRIBUTE_UNIFIED_ADDRESSING, "unified addressing"),
    (Attribute::CU_DEVICE_ATTRIBUTE_CAN_MAP_HOST_MEMORY, "mapped host memory"),
    (Attribute::CU_DEVICE_ATTRIBUTE_VIRTUAL_ADDRESS_MANAGEMENT_SUPPORTED, "virtual memory API"),
    (
        Attribute::CU_DEVICE_ATTRIBUTE_HANDLE_TYPE_POSIX_FILE_DESCRIPTOR_SUPPORTED,
        "export of memory as a file descriptor",
    ),
];

/// A device that the driver has listed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct PhysicalDevice(pub(super) CUdevice);

impl PhysicalDevice {
    /// Loads and starts the driver.
    pub(super) fn all() -> Result<Vec<Self>> {
        // SAFETY: loading the driver runs only its own initialisers, and each call writes one integer.
        unsafe {
            if !is_present!(driver) {
                return unsupported(format_args!("no CUDA driver: libcuda.so.1 cannot be loaded"));
            }
            let version = ask!(cuDriverGetVersion())?;
            if version < OLDEST_DRIVER {
                let [has, needs] = [version, OLDEST_DRIVER].map(|it| (it / 1000, it % 1000 / 10));
                return unsupported(format_args!(
                    "the driver is too old: it has CUDA {}.{}, and isomem needs {}.{}",
                    has.0, has.1, needs.0, needs.1
                ));
            }
            call!(cuInit(0))?;
            let count = ask!(cuDeviceGetCount())?;
            if count == 0 {
                return unsupported(format_args!("the CUDA driver finds no device"));
            }
            (0..count).map(|ordinal| ask!(cuDeviceGet(ordinal)).map(Self)).collect()
        }
    }

    pub(super) fn attribute(self, attribute: Attribute) -> Result<u32> {
        self.numbered_attribute(attribute as i32)
    }

    /// For an attribute that older bindings lack.
    pub(super) fn numbered_attribute(self, attribute: i32) -> Result<u32> {
        // SAFETY: it writes one integer.
        unsafe { ask!(cuDeviceGetAttribute(attribute, self.0)) }.map(|value| value as u32)
    }

    /// 90 for sm_90.
    pub(super) fn architecture(self) -> Result<u32> {
        let major = self.attribute(Attribute::CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR)?;
        Ok(10 * major + self.attribute(Attribute::CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR)?)
    }

    pub(super) fn describe(self) -> Result<Description> {
        let mut name = [0_u8; 256];
        // SAFETY: the driver writes at most the length that it is given, and one integer.
        let memory = unsafe {
            call!(cuDeviceGetName(name.as_mut_ptr().cast(), name.len() as i32 - 1, self.0))?;
            ask!(cuDeviceTotalMem_v2(self.0))?
        };
        let name = CStr::from_bytes_until_nul(&name).unwrap_or_default().to_string_lossy();
        let has = |attribute| self.attribute(attribute).map(|value| value != 0);
        Ok(Description {
            // The driver has no attribute for this, and the one that the tests use says so in its name.
            is_hardware: !name.contains("on the CPU"),
            is_integrated: has(Attribute::CU_DEVICE_ATTRIBUTE_INTEGRATED)?,
            name: name.into_owned(),
            memory: memory as u64,
            has_multicast: self.numbered_attribute(CU_DEVICE_ATTRIBUTE_MULTICAST_SUPPORTED)? != 0
                && self.architecture()? >= MULTIMEM_ARCHITECTURE,
            imports_host_memory: has(Attribute::CU_DEVICE_ATTRIBUTE_HOST_REGISTER_SUPPORTED)?,
            identity: self.identity()?,
        })
    }

    /// An error that says what the device lacks.
    pub(super) fn check(self, name: &str) -> Result<()> {
        let architecture = self.architecture()?;
        if architecture < OLDEST_ARCHITECTURE {
            return unsupported(format_args!(
                "{name} is sm_{architecture}, and isomem needs sm_{OLDEST_ARCHITECTURE}"
            ));
        }
        for (attribute, feature) in REQUIRED {
            if self.attribute(attribute)? == 0 {
                return unsupported(format_args!("{name} has no {feature}"));
            }
        }
        Ok(())
    }

    /// By identity, what this device can do with the memory of each that the process sees.
    pub(super) fn peers(self, all: &[Self]) -> Result<Vec<(Identity, PeerAccess)>> {
        let atomics = CUdevice_P2PAttribute::CU_DEVICE_P2P_ATTRIBUTE_NATIVE_ATOMIC_SUPPORTED;
        let peer_access = |peer: Self| -> Result<PeerAccess> {
            // Both calls refuse a pair of equal devices.
            if peer == self {
                return Ok(PeerAccess { imports: true, atomics: true });
            }
            // SAFETY: each writes one integer.
            unsafe {
                let imports = ask!(cuDeviceCanAccessPeer(self.0, peer.0))? != 0;
                let atomics =
                    imports && ask!(cuDeviceGetP2PAttribute(atomics, self.0, peer.0))? != 0;
                Ok(PeerAccess { imports, atomics })
            }
        };
        all.iter().map(|&peer| Ok((peer.identity()?, peer_access(peer)?))).collect()
    }

    fn identity(self) -> Result<Identity> {
        // SAFETY: it writes one UUID.
        let uuid = unsafe { ask!(cuDeviceGetUuid_v2(self.0))? };
        Ok(std::array::from_fn(|n| uuid.bytes.get(n).map_or(0, |byte| byte.to_ne_bytes()[0])))
    }
}

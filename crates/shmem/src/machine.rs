//! Facts about the machine that a PE runs on.

use std::path::Path;
use std::{fs, io};
use zerocopy::{FromBytes, Immutable, IntoBytes};

/// Equal for processes that belong to the same host, and so can try to share memory.
///
/// The network namespace counts because it is what tells two hosts on one kernel apart. The sockets that carry the shared
/// files have their names in it too.
#[derive(Clone, Copy, PartialEq, Eq, FromBytes, IntoBytes, Immutable)]
#[repr(C)]
pub(crate) struct Identity {
    pub(crate) boot: [u8; 36],
    padding: u32,
    network_namespace: u64,
}

impl Identity {
    pub(crate) fn read() -> io::Result<Self> {
        Ok(Self { boot: boot_id()?, padding: 0, network_namespace: namespace("net")? })
    }
}

/// The number of one of this process's namespaces.
pub(crate) fn namespace(kind: &str) -> io::Result<u64> {
    Ok(rustix::fs::stat(format!("/proc/self/ns/{kind}"))?.st_ino)
}

/// The start of the host's name.
pub(crate) fn host_name() -> [u8; 32] {
    let system = rustix::system::uname();
    std::array::from_fn(|index| system.nodename().to_bytes().get(index).copied().unwrap_or(0))
}

/// Names the running kernel. Processes with the same one compete for the same CPUs.
pub fn boot_id() -> io::Result<[u8; 36]> {
    let mut id = [0; 36];
    io::Read::read_exact(&mut fs::File::open("/proc/sys/kernel/random/boot_id")?, &mut id)?;
    Ok(id)
}

/// The machine's RAM in bytes.
pub fn ram() -> u64 {
    let system = rustix::system::sysinfo();
    system.totalram * u64::from(system.mem_unit)
}

/// The bytes that this process and its neighbours may use: the RAM, or a lower cgroup limit.
pub fn memory_limit() -> u64 {
    let groups = fs::read_to_string("/proc/self/cgroup").unwrap_or_default();
    cgroup_limit(&groups, Path::new("/sys/fs/cgroup")).unwrap_or(u64::MAX).min(ram())
}

/// The lowest memory limit on the way up from the cgroups that `groups` lists, per `cgroups(7)`.
fn cgroup_limit(groups: &str, mount: &Path) -> Option<u64> {
    let lowest = |line: &str| {
        let (controllers, path) = line.split_once(':')?.1.split_once(":/")?;
        let (root, file) = match controllers {
            "" => (mount.to_owned(), "memory.max"),
            "memory" => (mount.join("memory"), "memory.limit_in_bytes"),
            _ => return None,
        };
        let limit = |group: &Path| {
            fs::read_to_string(root.join(group).join(file)).ok()?.trim().parse().ok()
        };
        Path::new(path).ancestors().filter_map(limit).min()
    };
    groups.lines().filter_map(lowest).min()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_lowest_limit_of_any_ancestor_counts() {
        let mount = std::env::temp_dir().join(format!("isomem-cgroups-{}", std::process::id()));
        for (file, limit) in [
            ("job/memory.max", "4096\n"),
            ("job/step/memory.max", "max\n"),
            ("memory/old/memory.limit_in_bytes", "1024\n"),
        ] {
            fs::create_dir_all(mount.join(file).parent().unwrap()).unwrap();
            fs::write(mount.join(file), limit).unwrap();
        }
        assert_eq!(cgroup_limit("0::/job/step\n", &mount), Some(4096));
        assert_eq!(cgroup_limit("4:memory:/old\n0::/job/step\n", &mount), Some(1024));
        assert_eq!(cgroup_limit("3:cpu:/old\n0::/\n", &mount), None);
        fs::remove_dir_all(mount).unwrap();
    }
}

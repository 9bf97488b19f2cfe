//! An emulated guest with Debian's kernel, whose Soft-RoCE devices give real verbs and no NIC.
//!
//! It sees the host's files through an overlay, so what it writes is lost. It has no network that leads out.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use xshell::{Shell, cmd};

use crate::debian;

/// These are unpacked and not installed, since installing the emulator or a kernel can disturb the host.
const UNPACKED: [&str; 5] =
    ["qemu-system-x86", "qemu-system-common", "qemu-system-data", "seabios", "busybox-static"];

/// It is on the command line of the guest's kernel.
pub const MARK: &str = "isomem.guest";

const MODULES: [&str; 9] = [
    "virtio_pci",
    "9pnet_virtio",
    "9p",
    "overlay",
    "dummy",
    "veth",
    "crc32_generic",
    "rdma_rxe",
    "rdma_ucm",
];

/// The guest's first process. The second serial port carries the command's output, and the third its status.
const INIT: &str = r#"#!/busybox sh
/busybox mkdir -p /bin /dev /lower /upper /root
/busybox --install /bin
set -e
mount -t devtmpfs none /dev
for module in $(cat /modules); do modprobe "$module"; done
mount -t 9p -o ro,trans=virtio,cache=loose,msize=262144 files /lower
mount -t tmpfs none /upper
mkdir /upper/files /upper/work
mount -t overlay -o lowerdir=/lower,upperdir=/upper/files,workdir=/upper/work none /root
mkdir /dev/shm
ln -s /proc/self/fd /dev/fd
for kind in devtmpfs:dev tmpfs:dev/shm tmpfs:run proc:proc sysfs:sys; do mount -t "${kind%:*}" none "/root/${kind#*:}"; done
hostname localhost
ip link set lo up
ulimit -l unlimited
stty -F /dev/ttyS1 raw
set +e
{ chroot /root /bin/sh -c "$(cat /command)" </dev/null 2>&1; echo $? >/dev/ttyS2; } | cat >/dev/ttyS1
reboot -f
"#;

fn tools() -> PathBuf {
    crate::target_dir().join("guest")
}

pub fn install(sh: &Shell) -> Result<()> {
    debian::install(sh, &["iproute2", "ibverbs-providers"])?;
    let (tools, stamp) = (tools(), tools().join("xtask-packages"));
    if stamp.exists() {
        return Ok(());
    }
    debian::update(sh)?;
    let downloads = sh.create_temp_dir()?;
    let _inside = sh.push_dir(downloads.path());
    let second_word = |line: &str| line.split_whitespace().nth(1).map(String::from);
    let plan =
        cmd!(sh, "apt-get --simulate --no-install-recommends install {UNPACKED...}").read()?;
    let libraries = Vec::from_iter(
        plan.lines().filter(|line| line.starts_with("Inst lib")).filter_map(second_word),
    );
    let depends = cmd!(sh, "apt-cache depends linux-image-amd64").read()?;
    let kernel =
        depends.lines().find(|line| line.contains("Depends: linux-image-")).and_then(second_word);
    let kernel = kernel.context("Debian has no kernel for x86-64 here")?;
    cmd!(
        sh,
        "apt-get -qq -o APT::Sandbox::User=root download {UNPACKED...} {libraries...} {kernel}"
    )
    .run()?;
    sh.remove_path(&tools)?;
    sh.create_dir(&tools)?;
    for package in sh.read_dir(".")? {
        cmd!(sh, "dpkg-deb --extract {package} {tools}").quiet().run()?;
    }
    let release = kernel.trim_start_matches("linux-image-");
    cmd!(sh, "{tools}/bin/busybox depmod -b {tools} {release}").quiet().run()?;
    Ok(sh.write_file(stamp, release)?)
}

/// Makes an archive of busybox, the [`MODULES`] with all that they need, and `command`.
fn build_initramfs(sh: &Shell, release: &str, command: &str, folder: &Path) -> Result<()> {
    let (modules, root) = (Path::new("lib/modules").join(release), folder.join("root"));
    let dependencies = sh.read_file(tools().join(&modules).join("modules.dep"))?;
    let is_wanted = |line: &&str| MODULES.iter().any(|name| line.contains(&format!("/{name}.ko:")));
    let files = dependencies.lines().filter(is_wanted).flat_map(|line| line.split([':', ' ']));
    for file in
        files.filter(|file| !file.is_empty()).chain(["modules.dep"]).map(|file| modules.join(file))
    {
        sh.write_file(root.join(&file), sh.read_binary_file(tools().join(&file))?)?;
    }
    sh.copy_file(tools().join("bin/busybox"), &root)?;
    for (file, text) in [("init", INIT), ("modules", &MODULES.join(" ")), ("command", command)] {
        sh.write_file(root.join(file), text)?;
    }
    let _inside = sh.push_dir(root);
    let pack = "chmod +x init && find . | ./busybox cpio -o -H newc >../initramfs 2>/dev/null";
    Ok(cmd!(sh, "sh -c {pack}").quiet().run()?)
}

/// Runs `words` in a new guest, in the workspace, with their output as ours. They must succeed within `limit`.
pub fn run(sh: &Shell, words: &[String], limit: Duration) -> Result<()> {
    let (tools, folder) = (tools(), sh.create_temp_dir()?);
    let release = sh
        .read_file(tools.join("xtask-packages"))
        .context("the guest's kernel is missing; pass --install")?;
    let (root, program) =
        (crate::root().to_string_lossy(), shlex::try_join(words.iter().map(String::as_str))?);
    let command = format!(
        "export PATH=/usr/sbin:/usr/bin:/sbin:/bin HOME=/root; cd {} && exec {program}",
        shlex::try_quote(&root)?
    );
    build_initramfs(sh, &release, &command, folder.path())?;

    let _inside = sh.push_dir(folder.path());
    let options = "-nodefaults -nic none -display none -no-reboot -accel tcg -cpu Nehalem -smp 2 -m 4G -initrd initramfs \
        -virtfs local,path=/,mount_tag=files,readonly=on,security_model=none,multidevs=remap \
        -serial file:console -serial stdio -serial file:status";
    let (seconds, libraries) =
        (limit.as_secs().to_string(), tools.join("usr/lib/x86_64-linux-gnu"));
    let emulator = cmd!(sh, "timeout --foreground {seconds} {tools}/usr/bin/qemu-system-x86_64 -kernel {tools}/boot/vmlinuz-{release}")
        .args(["-append", &format!("console=ttyS0 quiet panic=-1 mitigations=off {MARK}")])
        .args(options.split_whitespace())
        .args(["qemu", "seabios"].into_iter().flat_map(|data| ["-L".into(), tools.join("usr/share").join(data)]))
        .env("LD_LIBRARY_PATH", std::env::join_paths([&libraries, &tools.join("lib/x86_64-linux-gnu")])?)
        .env("QEMU_MODULE_DIR", libraries.join("qemu"));
    let ended = emulator.quiet().run();
    let status = sh.read_file("status").unwrap_or_default();
    let console = sh.read_file("console").unwrap_or_default();
    ensure!(
        !status.trim().is_empty(),
        "the guest did not finish within {limit:?} ({ended:?}). Its console:\n{console}"
    );
    ensure!(status.trim() == "0", "the run in the guest ended with status {}", status.trim());
    Ok(())
}

//! The library is a guest in its process: signals, descriptors and fork. Each case has a job of its own.

use std::cell::RefCell;
use std::fs;
use std::io::Read;
use std::os::fd::{AsRawFd, OwnedFd, RawFd};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicI32, Ordering};

use isomem::ErrorKind::{System, Unsupported};
use isomem::gpu::{Channel, Device, Gpu};
use isomem::{Result, Sum};
use isomem_tests::Deadline;
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

use super::Case;
use crate::rig::{Rig, expect, group, refused};

pub fn cases<D: Device>() -> Vec<Case<D>> {
    cases![
        no_thread_takes_a_signal,
        descriptors_stay_out_of_the_way,
        a_lack_of_descriptors_is_named,
        a_forked_child_changes_nothing
    ]
}

/// A second device, through `isomem-gpu` alone, with a region and a channel that has run a kernel.
struct Standalone<D: Device> {
    gpu: isomem_gpu::Gpu<D>,
    region: isomem_gpu::Region<u32, D>,
    channel: Channel<D>,
}

impl<D: Device> Standalone<D> {
    fn new(rig: &Rig<D>, members: &mut impl isomem_gpu::Group) -> Result<Self> {
        let gpu = isomem_gpu::Gpu::<D>::standalone(members, Gpu::pick(&rig.world), rig.options)?;
        let region = gpu.alloc(members, 1)?;
        let mut channel = gpu.channel(members, gpu.device().queue())?;
        channel.allreduce(&region, &region, Sum)?;
        channel.finish()?;
        Ok(Self { gpu, region, channel })
    }
}

/// The rest of the line that starts with `key`, in a file of `/proc`.
fn field<'a>(text: &'a str, key: &str) -> &'a str {
    text.lines().find_map(|line| line.strip_prefix(key)).expect("the field is there").trim()
}

fn no_thread_takes_a_signal<D: Device>(rig: &Rig<D>) -> Result<()> {
    let _standalone = Standalone::new(rig, &mut group(&rig.world, |_| ()))?;
    let _channel = rig.channel()?;
    let wanted = [libc::SIGINT, libc::SIGTERM, libc::SIGUSR1, libc::SIGALRM];
    let wanted: u64 = wanted.iter().map(|signal| 1 << (signal - 1)).sum();
    let mut others = 0;
    for thread in fs::read_dir("/proc/self/task")? {
        // A thread may end meanwhile. The kernel then shows no mask, and a count of 0.
        let status = fs::read_to_string(thread?.path().join("status"));
        let Some(status) = status.ok().filter(|it| field(it, "Threads:") != "0") else { continue };
        let blocked = u64::from_str_radix(field(&status, "SigBlk:"), 16).unwrap() & wanted;
        let is_main = field(&status, "Pid:") == field(&status, "Tgid:");
        let name = field(&status, "Name:");
        assert_eq!(blocked, if is_main { 0 } else { wanted }, "the signals that {name} blocks");
        others += usize::from(!is_main);
    }
    assert!(others >= 2, "the devices' threads were not found");
    Ok(())
}

fn descriptor_flags(descriptor: RawFd, command: i32) -> Option<i32> {
    // SAFETY: the commands only ask, and take any number.
    Some(unsafe { libc::fcntl(descriptor, command) }).filter(|&flags| flags != -1)
}

fn descriptors_stay_out_of_the_way<D: Device>(rig: &Rig<D>) -> Result<()> {
    let outlasts_exec = |&it: &RawFd| descriptor_flags(it, libc::F_GETFD) == Some(0);
    let inherited: Vec<RawFd> = (3..256).filter(outlasts_exec).collect();
    let findings = RefCell::new(Vec::new());
    // It runs in each all-gather, so it also sees the descriptors that last for one step of an allocation.
    let inspect = |_| {
        let is_usable = |flags: i32| flags & libc::O_PATH == 0;
        let streams =
            (0..3).filter(|&it| descriptor_flags(it, libc::F_GETFL).is_some_and(is_usable));
        let leaking = (3..256).filter(outlasts_exec).filter(|it| !inherited.contains(it));
        let target =
            |descriptor| (descriptor, fs::read_link(format!("/proc/self/fd/{descriptor}")));
        findings.borrow_mut().extend(streams.chain(leaking).map(target));
    };

    let (input, output, errors) = (std::io::stdin(), std::io::stdout(), std::io::stderr());
    let keep = |stream| rustix::io::fcntl_dupfd_cloexec(stream, 3).expect("the stream is open");
    let kept: [OwnedFd; 3] = [&input as &dyn std::os::fd::AsFd, &output, &errors].map(keep);
    // SAFETY: nothing owns the standard streams, and they are put back below.
    (0..3).for_each(|stream| _ = unsafe { libc::close(stream) });
    let made = Standalone::new(rig, &mut group(&rig.world, inspect));
    let made_in_the_job = rig.channel();
    inspect(0);
    let are_closed = (0..3).all(|stream| descriptor_flags(stream, libc::F_GETFD).is_none());
    // SAFETY: as above.
    (0..).zip(&kept).for_each(|(stream, file)| _ = unsafe { libc::dup2(file.as_raw_fd(), stream) });

    assert!(findings.borrow().is_empty(), "below 3, or open after exec: {:?}", findings.borrow());
    assert!(are_closed, "a placeholder has stayed");
    made.map(drop).and(made_in_the_job.map(drop))
}

fn a_lack_of_descriptors_is_named<D: Device>(rig: &Rig<D>) -> Result<()> {
    let limit = getrlimit(Resource::Nofile);
    let mut free = (3..).filter(|&it| descriptor_flags(it, libc::F_GETFD).is_none());
    // That leaves one for the allocation's socket, and none for its memory.
    let current = free.nth(1).map(|second| second as u64);
    setrlimit(Resource::Nofile, Rlimit { current, ..limit }).expect("a limit may be lowered");
    let outcome = rig.alloc::<u8>(1);
    setrlimit(Resource::Nofile, limit).expect("it may be raised again");
    refused(outcome, System, &["out of file descriptors", "ulimit -n"]);
    rig.alloc::<u8>(1).map(drop)
}

fn a_forked_child_changes_nothing<D: Device>(rig: &Rig<D>) -> Result<()> {
    // The program's own exit handler must still run in the child, which alone sets the descriptor.
    static PIPE: AtomicI32 = AtomicI32::new(-1);
    extern "C" fn say_goodbye() {
        // SAFETY: the text is that long, and the call takes any descriptor.
        unsafe { libc::write(PIPE.load(Ordering::Relaxed), c"bye".as_ptr().cast(), 3) };
    }
    // SAFETY: the handler may run at any time.
    unsafe { libc::atexit(say_goodbye) };
    let (mut reader, writer) = std::io::pipe()?;

    let (values, mut channel) = (rig.holding(&[7_u32; 100])?, rig.channel()?);
    let members = &mut group(&rig.world, |_| ());
    let mut standalone = Standalone::new(rig, members)?;

    // SAFETY: the child takes no lock that another thread may hold, other than the allocator's, which glibc resets.
    let child = unsafe { libc::fork() };
    if child == 0 {
        PIPE.store(writer.as_raw_fd(), Ordering::Relaxed);
        // SAFETY: it only sets a timer, whose signal ends a child that hangs.
        unsafe { libc::alarm(Deadline::LIMIT.as_secs() as u32 / 2) };
        let checks = catch_unwind(AssertUnwindSafe(|| {
            let maps = fs::read_to_string("/proc/self/maps").unwrap();
            let is_shared = |line: &&str| line.contains("isomem-gpu") && line.contains(" rw-s ");
            assert_eq!(maps.lines().find(is_shared), None);

            let cause = &["forked child"];
            refused(values.at(rig.right(), 0).store(1), Unsupported, cause);
            refused(values.mine().get().wait(), Unsupported, cause);
            rig.world.fence();
            refused(values.quiet(), Unsupported, cause);
            refused(rig.alloc::<u8>(1), Unsupported, cause);
            refused(channel.allreduce(&values, &values, Sum), Unsupported, cause);
            refused(
                channel.put(rig.right(), values.slice(1..).unwrap(), values.slice(..1).unwrap()),
                Unsupported,
                cause,
            );
            refused(channel.finish(), Unsupported, cause);
            refused(standalone.gpu.alloc::<u8>(members, 1), Unsupported, cause);
            refused(standalone.gpu.reclaim(members), Unsupported, cause);
            drop((values, channel, standalone));
        }));
        std::process::exit(checks.is_err().into());
    }
    let mut status = -1;
    // SAFETY: it writes one status.
    unsafe { libc::waitpid(child, &mut status, 0) };
    assert_eq!(status, 0, "the child's wait status");
    drop(writer);
    let mut farewell = String::new();
    reader.read_to_string(&mut farewell)?;
    assert_eq!(farewell, "bye");

    channel.allreduce(&values, &values, Sum)?;
    channel.finish()?;
    expect(&values, &[7 * rig.world.size() as u32; 100], "after the child")?;
    standalone.gpu.alloc::<u8>(members, 1)?;
    standalone.channel.allreduce(&standalone.region, &standalone.region, Sum)?;
    standalone.channel.finish()?;
    assert!(
        standalone.gpu.transport().gone(rig.right()).is_none(),
        "the child has made a PE leave"
    );
    rig.world.barrier()
}

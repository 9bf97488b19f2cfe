//! What only the test driver can show: machines that lack something, calls that fail, and leaks.
//!
//! Each scenario is a process of its own, since the driver is loaded once.

mod cuda_launches;

use std::ffi::{CStr, c_char, c_long};
use std::process::Command;

use isomem::ErrorKind::{InvalidArgument, OutOfMemory, Unsupported};
use isomem::gpu::cuda::Cuda;
use isomem::gpu::cuda::cudarc::driver::{CudaContext, CudaStream, sys};
use isomem::gpu::{Device, Gpu, Options, Sharing};
use isomem::{ErrorKind, Result, Sum, World};
use isomem_tests::{Deadline, refused};

const PES: usize = 3;

/// The name, the driver's settings, and what to do.
const SCENARIOS: &[(&str, &str, fn())] = &[
    ("no device", "DEVICES=0", || fails(Unsupported, "CUDA_ERROR_NO_DEVICE")),
    ("an old driver", "VERSION=12040", || {
        fails(Unsupported, "it has CUDA 12.4, and isomem needs 13.0")
    }),
    ("an old device", "ARCHITECTURE=75", || fails(Unsupported, "is sm_75, and isomem needs sm_80")),
    ("no peer access", "DEVICES=3 PEER_ACCESS=0 HOST_REGISTER=0", || {
        lies(&["in device memory", "through the proxy", "does not offer"]);
    }),
    ("host memory in its place", "DEVICES=3 PEER_ACCESS=0", || {
        lies(&["in host memory, since", "takes peer access", "no multicast"]);
    }),
    ("host memory is refused", "DEVICES=3 PEER_ACCESS=0 REGISTER_FILES=0", || {
        lies(&["in device memory", "through the proxy", "cuMemHostRegister_v2 failed"]);
        // What the program has chosen does not fall back.
        on_every_pe(|world| {
            let region = open(world, Sharing::Host)?.alloc::<u8>(world, 1);
            refused(region, ErrorKind::System, &["cuMemHostRegister_v2"]);
            Ok(())
        });
    }),
    ("multicast", "DEVICES=3", || lies(&["in device memory; with multicast"])),
    ("no multicast", "DEVICES=3 MULTICAST=0", || lies(&["the device of PE 0 has none"])),
    ("sm_80", "DEVICES=3 ARCHITECTURE=80", || lies(&["the device of PE 0 has none"])),
    ("two PEs on one device", "DEVICES=2", || lies(&["PEs 0 and 2 share a device"])),
    ("a full switch", "DEVICES=3 MULTICAST_SLOTS=0", || {
        lies(&["in device memory; with no multicast", "cuMulticastBindMem failed"]);
    }),
    ("more regions than slots", "DEVICES=3", many_regions),
    ("small regions are small", "DEVICES=3 MEMORY_MIB=32", many_regions),
    ("large regions and channels", "DEVICES=3 MULTICAST_SLOTS=12", large_regions_and_channels),
    ("a nearly full device", "DEVICES=3 MEMORY_MIB=96", nearly_full),
    ("a queue that cannot be waited for", "DEVICES=3", unfinished_channel),
    ("leaving with work queued", "DEVICES=3", leaving_with_work_queued),
    ("exhausted memory", "MEMORY_MIB=64", exhausted_memory),
    ("bad arguments", "DEVICES=2", bad_arguments),
    ("first launches beside a kernel that waits", "DEVICES=3", cuda_launches::first_launches),
    ("a shared hardware queue", "DEVICES=3 SHARED_QUEUE=1", cuda_launches::shared_queue),
    ("no 64-bit stream writes", "DEVICES=3 WIDE_STREAM_WRITES=0", cuda_launches::first_launches),
    ("one launch for a collective", "DEVICES=3 MULTIPROCESSORS=132", cuda_launches::shapes),
    ("stores in host memory", "DEVICES=3", cuda_launches::stores),
    ("every call fails once", "DEVICES=3", || every_call_fails_once(Sharing::Automatic)),
    ("and with host memory", "DEVICES=3", || every_call_fails_once(Sharing::Host)),
];

/// The scenarios in which the library has something to say, and how its one line starts. In others it says nothing.
const NOTICES: &[(&str, &str)] = &[
    ("no peer access", "GPU regions are reached through the proxy: the devices of PEs 0 and 1"),
    ("host memory in its place", "GPU regions lie in host memory: the devices of PEs 0 and 1"),
    ("host memory is refused", "GPU regions are reached through the proxy"),
    ("a full switch", "some GPU regions have no multicast: cuMulticastBindMem failed"),
];

/// Rules that are broken on purpose, to show that the driver is strict: its complaint, and what to do.
const VIOLATIONS: &[(&str, unsafe fn())] = &[
    ("multiple of the granularity", broken::granularity),
    ("range is not accessible", broken::access),
    ("until every device has been added", broken::binding),
    ("objects of the context have leaked", broken::leak),
];

fn main() {
    if let Some(name) = std::env::args().nth(1) {
        let _deadline = Deadline::new(&name);
        return play(&name);
    }
    let run = |name: &str, settings: &str| {
        let settings = settings.split_whitespace().filter_map(|setting| setting.split_once('='));
        let mut child = Command::new(std::env::current_exe().unwrap());
        child.arg(name).envs(settings.map(|(name, value)| (format!("TEST_CUDA_{name}"), value)));
        let output = child.output().unwrap();
        print!("{}", String::from_utf8_lossy(&output.stdout));
        (output.status.success(), String::from_utf8_lossy(&output.stderr).into_owned())
    };
    for (name, settings, _) in SCENARIOS {
        let (passed, complaints) = run(name, settings);
        assert!(passed, "{name}: {complaints}");
        let said: Vec<_> =
            complaints.lines().filter_map(|it| it.strip_prefix("isomem: ")).collect();
        let is_right = match NOTICES.iter().find(|notice| notice.0 == *name) {
            Some((_, due)) => said.len() == 1 && said[0].starts_with(due),
            // That one has a job for each call, and some of the calls are for multicast.
            None => said.is_empty() || *name == "every call fails once",
        };
        assert!(is_right, "{name}: the library says {said:?}");
        println!("ok {name}");
    }
    for (complaint, _) in VIOLATIONS {
        let (passed, complaints) = run(complaint, "DEVICES=2");
        assert!(!passed && complaints.contains(complaint), "{complaint} went unseen: {complaints}");
        println!("ok the driver says: {complaint}");
    }
}

fn play(name: &str) {
    if name == "no driver" {
        return fails(Unsupported, "no CUDA driver");
    }
    if let Some((.., scenario)) = SCENARIOS.iter().find(|scenario| scenario.0 == name) {
        scenario();
        return assert_eq!(live_objects(), 0, "objects have leaked");
    }
    let (_, violation) = VIOLATIONS.iter().find(|it| it.0 == name).expect("no such scenario");
    // SAFETY: the driver ends the process at the call that is wrong.
    unsafe { violation() }
}

fn live_objects() -> i32 {
    // SAFETY: that is the function's type.
    unsafe {
        sys::culib().get::<unsafe extern "C" fn() -> i32>("test_cuda_live_objects").unwrap()()
    }
}

/// Has this thread's `nth` call fail, or none. Returns the call that failed since the last time.
fn fail_call(nth: c_long) -> Option<&'static str> {
    type Fail = unsafe extern "C" fn(c_long) -> *const c_char;
    // SAFETY: that is the function's type, and it returns null or a lasting text.
    unsafe {
        let name = sys::culib().get::<Fail>("test_cuda_fail").unwrap()(nth);
        (!name.is_null()).then(|| CStr::from_ptr(name).to_str().unwrap())
    }
}

fn open(world: &World, sharing: Sharing) -> Result<Gpu<Cuda>> {
    let mut options = Options::default();
    options.sharing = sharing;
    Gpu::with(world, Gpu::pick(world), options)
}

/// Returns whether the region has a multicast address.
fn add_up(world: &World, gpu: &Gpu<Cuda>) -> Result<bool> {
    let (values, queue) = (gpu.alloc::<f32>(world, 20_000)?, gpu.device().queue());
    let mut channel = gpu.channel(world, queue)?;
    values.mine().put(&[1.5; 20_000])?.wait()?;
    channel.allreduce(&values, &values, Sum)?;
    channel.finish()?;
    assert_eq!(values.mine().get().wait()?, [1.5 * PES as f32; 20_000]);
    Ok(values.multicast_address().is_some())
}

fn on_every_pe(work: impl Fn(&World) -> Result<()> + Sync) {
    isomem::threads(PES, |world| work(&world)).unwrap();
}

fn fails(kind: ErrorKind, text: &str) {
    on_every_pe(|world| {
        refused(open(world, Sharing::Automatic).and_then(|gpu| add_up(world, &gpu)), kind, &[text]);
        Ok(())
    });
}

/// Checks that an allreduce works, and that the description of a region's place has each of `words`.
fn lies(words: &[&str]) {
    on_every_pe(|world| {
        let gpu = open(world, Sharing::Automatic)?;
        let has_multicast = add_up(world, &gpu)?;
        let placement = gpu.alloc::<u8>(world, 1)?.placement().clone();
        assert_eq!(placement.multicast.is_ok(), has_multicast);
        assert!(words.iter().all(|word| placement.to_string().contains(word)), "{placement}");
        Ok(())
    });
}

fn many_regions() {
    on_every_pe(|world| {
        let gpu = open(world, Sharing::Automatic)?;
        let count_objects = || -> Result<i32> {
            gpu.reclaim(world)?;
            world.barrier()?;
            let count = live_objects();
            world.barrier().map(|()| count)
        };
        let before = count_objects()?;
        let regions = (0..130).map(|_| gpu.alloc::<u8>(world, 1000)).collect::<Result<Vec<_>>>()?;
        assert_eq!(regions.iter().position(|it| it.multicast_address().is_none()), None);
        drop(regions);
        assert_eq!(count_objects()?, before, "the memory has not been given back");
        Ok(())
    });
}

fn large_regions_and_channels() {
    on_every_pe(|world| {
        let gpu = open(world, Sharing::Automatic)?;
        let pair =
            |_| Ok((gpu.alloc::<u8>(world, 1 << 20)?, gpu.channel(world, gpu.device().queue())?));
        let pairs = (0..13).map(pair).collect::<Result<Vec<_>>>()?;
        assert_eq!(pairs.iter().position(|it| it.0.multicast_address().is_none()), None);
        assert!(add_up(world, &gpu)?);
        Ok(())
    });
}

/// The last regions fit, although a pool with room for more would not.
fn nearly_full() {
    on_every_pe(|world| {
        let gpu = open(world, Sharing::Automatic)?;
        // Each PE has 32 MiB, and a pool for small regions takes 2.
        let _large = gpu.alloc::<u8>(world, 31 << 20)?;
        let small = gpu.alloc::<u8>(world, 1000)?;
        assert_eq!(small.mine().get().wait()?, [0; 1000]);
        Ok(())
    });
}

/// One PE cannot wait for the kernel that it has queued. No PE may then reuse that kernel's operands.
fn unfinished_channel() {
    on_every_pe(|world| {
        let (gpu, me) = (open(world, Sharing::Automatic)?, world.pe());
        let (kept, target) = (gpu.alloc::<usize>(world, 1)?, gpu.alloc::<usize>(world, 1)?);
        let (mut channel, address) = (gpu.channel(world, gpu.device().queue())?, target.address());
        channel.put(0, &target, &kept)?;
        // This one is the last region of its pool.
        let large = gpu.alloc::<usize>(world, 1 << 18)?;
        channel.put(0, large.slice(..1)?, &kept)?;
        let large_address = large.address();
        let stream = channel.stream().clone();
        if me == 1 {
            stream.begin_capture(sys::CUstreamCaptureMode::CU_STREAM_CAPTURE_MODE_RELAXED).unwrap();
        }
        drop((channel, target, large));
        if me == 1 {
            stream.end_capture(sys::CUgraphInstantiate_flags_enum(0)).unwrap();
        }
        let next = gpu.alloc::<usize>(world, 1)?;
        assert_ne!(next.address(), address);
        // The members' free ranges now differ, and they have still taken the same.
        next.at((me + 1) % PES, 0).store(me)?;
        world.barrier()?;
        assert_eq!(next.mine().at(0).get().wait()?, (me + PES - 1) % PES);
        if me == 1 {
            fill(&stream, large_address, 1);
        }
        stream.synchronize().unwrap();
        Ok(())
    });
}

/// Queues a write that the library knows nothing of.
fn fill(stream: &CudaStream, address: u64, len: usize) {
    stream.context().bind_to_thread().unwrap();
    // SAFETY: the driver ends the process if the range is not mapped.
    unsafe { sys::cuMemsetD8Async(address, 1, len, stream.cu_stream()) }.result().unwrap();
}

/// PyTorch's users drop a tensor while its kernels are still queued.
fn leaving_with_work_queued() {
    const LEN: usize = 4 << 20;
    on_every_pe(|world| {
        let gpu = open(world, Sharing::Automatic)?;
        let (values, stream) = (gpu.alloc::<u8>(world, LEN)?, gpu.device().queue());
        (0..200).for_each(|_| fill(&stream, values.address(), LEN));
        Ok(())
    });
}

/// The PEs share the device, which has room for the parts of two.
fn exhausted_memory() {
    on_every_pe(|world| {
        let gpu = open(world, Sharing::Automatic)?;
        refused(gpu.alloc::<u8>(world, 30 << 20), OutOfMemory, &["cuMemCreate", "out of memory"]);
        world.barrier()?;
        add_up(world, &gpu).map(drop)
    });
}

fn bad_arguments() {
    refused(Cuda::open(2).map_err(Into::into), InvalidArgument, &["no CUDA device 2"]);
    let broken = Cuda::open(0).unwrap().compile("#include <isomem.cuh>\nisomem::Chanel c;");
    refused(broken.map_err(Into::into), InvalidArgument, &["does not compile", "Chanel"]);
    on_every_pe(|world| {
        let (gpu, context) = (open(world, Sharing::Automatic)?, CudaContext::new(1).unwrap());
        refused(
            gpu.channel(world, context.default_stream()),
            InvalidArgument,
            &["another CUDA context"],
        );
        add_up(world, &gpu).map(drop)
    });
}

/// One PE's calls fail in turn. Then every PE gets the error or none does, and nothing leaks.
fn every_call_fails_once(sharing: Sharing) {
    // cudarc itself keeps a context whose making fails half way.
    let contexts: Vec<_> = (0..PES).map(|device| CudaContext::new(device).unwrap()).collect();
    let mut calls = std::collections::BTreeSet::new();
    for nth in 1.. {
        let outcomes = isomem::threads(PES, |world| {
            let (context, mut options) = (&contexts[world.pe()], Options::default());
            options.sharing = sharing;
            fail_call(if world.pe() == 0 { nth } else { 0 });
            let gpu = Gpu::with(&world, Cuda::from_context(context.clone()), options);
            let made = gpu.and_then(|gpu| gpu.channel(&world, gpu.device().queue()).map(|_| gpu));
            let call = fail_call(0);
            if let Ok(gpu) = &made {
                // The call that failed may have been the wait in the channel's drop.
                if let Err(error) = world.quiet() {
                    assert!(error.kind() == OutOfMemory && call.is_some(), "{error}");
                }
                add_up(&world, gpu)?;
            }
            Ok((made.err().map(|error| error.kind()), call))
        });
        let outcomes = outcomes.unwrap();
        let (kind, Some(call)) = outcomes[0] else { break };
        let is_alike = outcomes.iter().all(|outcome| outcome.0 == kind);
        assert!(is_alike && kind.is_none_or(|kind| kind == OutOfMemory), "{nth}: {outcomes:?}");
        assert_eq!(live_objects(), 0, "objects have leaked after call {nth}, {call}");
        calls.insert(call);
    }
    let due = if sharing == Sharing::Host { "cuMemHostRegister_v2" } else { "cuMulticastBindMem" };
    assert!(calls.contains(due) && calls.contains("cuLaunchKernel"), "only {calls:?} failed");
    println!("{} functions have failed", calls.len());
}

mod broken {
    use super::{CudaContext, sys};

    unsafe fn create(len: usize) -> sys::CUmemGenericAllocationHandle {
        // SAFETY: zero is valid in every field, and the call writes one handle.
        unsafe {
            let (mut handle, mut properties) = (0, std::mem::zeroed::<sys::CUmemAllocationProp>());
            properties.type_ = sys::CUmemAllocationType::CU_MEM_ALLOCATION_TYPE_PINNED;
            properties.location.type_ = sys::CUmemLocationType::CU_MEM_LOCATION_TYPE_DEVICE;
            sys::cuMemCreate(&mut handle, len, &properties, 0);
            handle
        }
    }

    pub unsafe fn granularity() {
        let _context = CudaContext::new(0).unwrap();
        // SAFETY: the driver refuses it.
        unsafe { create(64 << 10) };
    }

    pub unsafe fn access() {
        let (_context, mut address) = (CudaContext::new(0).unwrap(), 0);
        // SAFETY: the driver refuses the last call, since no access has been set.
        unsafe {
            sys::cuMemAddressReserve(&mut address, 1 << 20, 0, 0, 0);
            sys::cuMemMap(address, 1 << 20, 0, create(1 << 20), 0);
            sys::cuMemsetD8Async(address, 0, 1, std::ptr::null_mut());
        }
    }

    pub unsafe fn binding() {
        let (_context, mut object) = (CudaContext::new(0).unwrap(), 0);
        let team =
            sys::CUmulticastObjectProp { numDevices: 2, size: 1 << 20, handleTypes: 0, flags: 0 };
        // SAFETY: the driver refuses the last call.
        unsafe {
            sys::cuMulticastCreate(&mut object, &team);
            sys::cuMulticastAddDevice(object, 0);
            sys::cuMulticastBindMem(object, 0, create(1 << 20), 0, 1 << 20, 0);
        }
    }

    pub unsafe fn leak() {
        let (_context, mut stream) = (CudaContext::new(0).unwrap(), std::ptr::null_mut());
        // SAFETY: it writes one handle.
        unsafe { sys::cuStreamCreate(&mut stream, 1) };
    }
}

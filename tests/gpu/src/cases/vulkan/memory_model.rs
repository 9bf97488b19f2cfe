//! What Vulkan demands before a shader sees another's writes, checked on a wrapped device. lavapipe alone would show
//! no fault, since its memory is the host's.

use std::any::Any;
use std::sync::atomic::{AtomicU32, AtomicUsize, Ordering};

use isomem::gpu::vulkan::{Shader, Vulkan};
use isomem::gpu::{Device, Options, Sharing};
use isomem::{ErrorKind, Result, Signal, Sum};
use isomem_core::ring::{Consumer, Data, Failure, Request};
use isomem_core::{Bytes, Window};
use isomem_gpu::{Gpu, RingMemory};

use super::nonblocking::{Call, call};
use super::wrapper::{Moment, Reach, sharing_extensions, state, with_device};
use super::{Case, Channel, GROUP, Rig};
use crate::rig::{group, refused};

pub fn cases() -> Vec<Case<Vulkan>> {
    cases![shared_memory_changes_hands, the_ring_moves_between_submissions]
}

fn load(gpu: &Gpu<Vulkan>) -> Result<Shader> {
    // SAFETY: codegen has validated it.
    Ok(unsafe { Shader::new(gpu.device(), include_bytes!("nonblocking.spv"), GROUP as u32, &[]) }?)
}

fn open(rig: &Rig, device: Vulkan, sharing: Sharing) -> Result<Gpu<Vulkan>> {
    let mut options = Options::default();
    (options.sharing, options.timeout) = (sharing, rig.options.timeout);
    Ok(Gpu::standalone(&mut group(&rig.world, |_| ()), Ok(device), options)?)
}

/// How many dispatches `work` takes.
fn count_dispatches(
    channel: &mut Channel,
    work: impl FnOnce(&mut Channel) -> Result<(), isomem::gpu::Error>,
) -> Result<usize> {
    channel.finish()?;
    state().dispatches = 0;
    work(channel).and_then(|()| channel.finish())?;
    Ok(state().dispatches)
}

fn shared_memory_changes_hands(rig: &Rig) -> Result<()> {
    let imports_host_memory = rig.gpu.device().description().imports_host_memory;
    let members = &mut group(&rig.world, |_| ());
    for &sharing in &[Sharing::Automatic, Sharing::Host][..1 + usize::from(imports_host_memory)] {
        with_device(rig, sharing_extensions(rig), |device| {
            let gpu = open(rig, device, sharing)?;
            // The host's ops write a region's table.
            state().reach = Reach::Some;
            let (words, seen) = (gpu.alloc::<u64>(members, 4)?, gpu.alloc::<u64>(members, 4)?);
            state().reach = Reach::Unknown;
            let mut channel = gpu.channel(members, gpu.device().queue())?;
            assert!(state().shared.len() >= rig.world.size(), "the PEs share no memory");

            state().reach = Reach::All;
            channel.signal(rig.world.pe(), words.slice(2..)?, Signal::Set(5))?;
            channel.allreduce(&words, &words, Sum)?;
            channel.copy(&words, &seen)?;
            channel.barrier()?;
            if sharing == Sharing::Automatic {
                let (shader, tables) = (load(&gpu)?, [words.table(), words.table(), seen.table()]);
                let mut count = |what, shape| {
                    count_dispatches(&mut channel, |it| {
                        call((it, &shader), tables, (what, 0), shape)
                    })
                };
                assert!(count(Call::Put, (0, 0))? >= 2, "no release came before a quiet's end");
                assert!(count(Call::Look, (0, 4))? >= 3, "no acquire followed a wait and a test");
            }
            Ok(channel.finish()?)
        })?;
    }
    Ok(())
}

fn the_ring_moves_between_submissions(rig: &Rig) -> Result<()> {
    const LEN: usize = 3 * (16 << 10);
    let (members, right) = (&mut group(&rig.world, |_| ()), rig.right());
    with_device(rig, &[], |device| {
        let gpu = open(rig, device, Sharing::Proxy)?;
        let [remote, local, seen] = [(); 3].map(|()| gpu.alloc::<u64>(members, LEN / 8 + 1));
        let (remote, local, seen) = (remote?, local?, seen?);
        let mut serve = |memory| Ok(Box::new(LateProxy::start(memory)) as Box<dyn Any + Send>);
        let queue = gpu.device().queue();
        let mut channel =
            gpu.channel_with(members, queue, rig.options.timeout, Some(&mut serve))?;
        let holds_the_data = |channel: &mut Channel, region: &isomem_gpu::Region<u64, Vulkan>| {
            // Nothing changes the word any more, so a wrong one ends in a timeout.
            let word = region.slice(LEN / 8 - 1..)?;
            channel.wait_until(word, isomem::Compare::Eq, u64::from_ne_bytes([DATA; 8]))?;
            channel.finish()
        };
        channel.get(right, &remote, &remote)?;
        channel.finish()?;
        assert_eq!(EARLY_COMMANDS.load(Ordering::Relaxed), 0, "commands before a host barrier");
        holds_the_data(&mut channel, &remote)?;

        let (shader, tables) = (load(&gpu)?, [&remote, &local, &seen].map(|it| it.table()));
        for what in [Call::Put, Call::Get] {
            MOST_AT_ONCE.store(0, Ordering::Relaxed);
            call((&mut channel, &shader), tables, (what, right), (0, LEN))?;
            channel.finish()?;
            assert!(MOST_AT_ONCE.load(Ordering::Relaxed) > 1, "a {what:?} waited for a reply");
            call((&mut channel, &shader), tables, (what, right), (0, FAILING_LEN as usize))?;
            refused(channel.finish(), ErrorKind::PeerLeft, &["PE 77"]);
        }
        holds_the_data(&mut channel, &seen)?;

        // No quiet can tell whose transfer has failed, so each fails until the host has heard of it.
        let unseen = gpu.alloc::<u64>(members, LEN / 8 + 1)?;
        for len in [FAILING_LEN as usize, LEN] {
            let tables = [remote.table(), local.table(), unseen.table()];
            call((&mut channel, &shader), tables, (Call::Get, right), (0, len))?;
        }
        refused(channel.finish(), ErrorKind::PeerLeft, &["PE 77"]);
        channel.wait_until(unseen.slice(LEN / 8 - 1..)?, isomem::Compare::Eq, 0)?;
        Ok(channel.finish()?)
    })
}

/// What every byte of a [`LateProxy`]'s gets has.
const DATA: u8 = 0x5a;
/// It fails the transfers of this length.
const FAILING_LEN: u64 = 7;
/// How many commands it could see before the library had waited for the submission that wrote them.
static EARLY_COMMANDS: AtomicUsize = AtomicUsize::new(0);
/// The most transfers that it has found in the ring at once.
static MOST_AT_ONCE: AtomicUsize = AtomicUsize::new(0);

/// A proxy whose writes arrive in the worst order that Vulkan allows.
///
/// It replies while a submission is under way, and that submission sees the reply but not the data before it. It also
/// answers a quiet before the transfers that came with it.
struct LateProxy {
    consumer: Consumer<'static>,
    staging: Window<'static>,
    /// The reply word and the length of each transfer that has been taken, and a get's offset in the staging memory.
    taken: Vec<(u32, u64, Option<u64>)>,
    /// The ranges of the gets that have been answered during this submission.
    unwritten: Vec<(u64, u64)>,
    _owner: std::sync::Arc<dyn Any + Send + Sync>,
}

// SAFETY: the window is on memory that the proxy keeps, and allows for races.
unsafe impl Send for LateProxy {}

/// Stops the proxy when it is dropped.
struct Serving;

impl Drop for Serving {
    fn drop(&mut self) {
        let _proxy = { state().observer.take() };
    }
}

impl LateProxy {
    fn start(memory: RingMemory) -> Serving {
        let RingMemory { words, staging, slots, cells, owner } = memory;
        // SAFETY: the proxy keeps `owner`, and the ring is used only as atomics.
        let (words, staging) = unsafe {
            (
                std::slice::from_raw_parts(words.0.cast::<AtomicU32>(), words.1 / 4),
                Window::from_raw(staging.0, staging.1),
            )
        };
        let consumer = Consumer::create(words, slots, cells, (0, 1), u32::MAX - 2).unwrap();
        let (taken, unwritten) = Default::default();
        let mut proxy = Self { consumer, staging, taken, unwritten, _owner: owner };
        state().observer = Some(Box::new(move |moment| match moment {
            Moment::Submitted => proxy.answer(),
            Moment::Ended => proxy.write_data(),
        }));
        Serving
    }

    fn answer(&mut self) {
        for (reply, len, offset) in self.taken.drain(..) {
            let failure = (len == FAILING_LEN).then(|| Failure::new(ErrorKind::PeerLeft, Some(77)));
            self.consumer.reply(reply, failure.map_or(Ok(0), Err));
            self.unwritten.extend(offset.map(|offset| (offset, len)));
        }
        while let Some(slot) = self.consumer.peek().unwrap() {
            let reply = slot.reply.get();
            match slot.request().unwrap() {
                Request::Get { len, into: Data::Buffer(at), .. } => {
                    self.staging
                        .slice(at.offset as usize..(at.offset + len) as usize)
                        .write(Bytes::of(&vec![!DATA; len as usize]));
                    self.taken.push((reply, len, Some(at.offset)));
                }
                Request::Put { len, .. } => self.taken.push((reply, len, None)),
                _ => self.consumer.reply(reply, Ok(0)),
            }
            self.consumer.advance();
        }
        self.consumer.free_slots();
        MOST_AT_ONCE.fetch_max(self.taken.len(), Ordering::Relaxed);
    }

    fn write_data(&mut self) {
        EARLY_COMMANDS.fetch_add(self.consumer.has_command().unwrap().into(), Ordering::Relaxed);
        for (offset, len) in self.unwritten.drain(..) {
            let range = self.staging.slice(offset as usize..(offset + len) as usize);
            range.write(Bytes::of(&vec![DATA; len as usize]));
        }
    }
}

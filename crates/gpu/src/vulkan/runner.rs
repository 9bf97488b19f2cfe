//! The thread that takes a channel's steps to its queue, and dispatches again those that had to stop.
//!
//! Steps go in batches. When one stops short, those after it in the batch see that on the device and do nothing, so
//! the order holds without a round trip to the host between any two.

use super::Vulkan;
use super::context::Context;
use super::memory::Memory;
use super::mirror::{Delivery, RingMirror};
use super::queue::{Commands, Queue, Submitter};
use super::shader::Kernels;
use super::steps::{ChannelContext, Plan};
use crate::backend::ChannelInfo;
use crate::layout::vulkan::{
    BATCH_BITS, BatchResult, CHECKPOINTS_OFFSET, Checkpoint, Dispatch, DispatchFlags, FUEL, Side,
};
use crate::layout::{ALARM_WORD, TIMED_OUT};
use crate::proxy_link::QueueState;
use crate::{Error, Result};
use ash::vk;
use isomem_core::process::spawn;
use isomem_core::ring::Status as Code;
use isomem_core::{Bytes, ErrorKind, Window};
use std::collections::VecDeque;
use std::sync::atomic::Ordering;
use std::sync::{Arc, mpsc};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};
use zerocopy::FromZeros;

const LONGEST_BATCH: usize = 1 << BATCH_BITS;
/// How many tasks may wait before a launch does.
const BACKLOG: usize = 4096;
const SHORTEST_REPLY_WAIT: Duration = Duration::from_micros(100);
const LONGEST_SLEEP: Duration = Duration::from_millis(1);
/// How often a shader is run through in one dispatch. A driver on the CPU takes that time from the peers.
const PASSES_ON_HARDWARE: u32 = 512;
const PASSES_ON_CPU: u32 = 16;

pub(super) enum Step {
    /// A shader that takes a [`Dispatch`]. It may stop short, unless `invocations`, the number of its checkpoints, is 0.
    Kernel { invocations: u32, record: Box<dyn Fn(Commands<'_>, Dispatch) + Send> },
    /// Commands that the device cannot skip. So no step that may stop short comes before it in a batch.
    Plain(Box<dyn Fn(Commands<'_>) + Send>),
    /// Gives the steps that take its place, once those before it have ended.
    Later(Box<dyn FnOnce() -> Result<Vec<Step>> + Send>),
}

impl Step {
    /// The driver's copy. Each side is memory and an offset.
    ///
    /// # Safety
    /// As for [`Commands::copy`], until the step has ended.
    pub(super) unsafe fn copy(to: (&Memory, u64), from: (&Memory, u64), len: u64) -> Self {
        let (to, from) = (to.0.at(to.1), from.0.at(from.1));
        // SAFETY: the caller's promise.
        Self::Plain(Box::new(move |commands| unsafe { commands.copy(to, from, len) }))
    }

    fn record(&self, commands: Commands<'_>, dispatch: Dispatch) {
        match self {
            &Self::Kernel { invocations, ref record } => {
                record(commands, Dispatch { invocations, ..dispatch })
            }
            Self::Plain(record) => record(commands),
            Self::Later(_) => unreachable!("a batch ends before it"),
        }
    }
}

enum Message {
    /// After a failure, the rest of a task's steps are left out.
    Task(Vec<Step>),
    Reply(mpsc::SyncSender<Result<()>>),
}

pub struct Runner {
    channel: Arc<ChannelContext>,
    sender: Option<mpsc::SyncSender<Message>>,
    thread: Option<JoinHandle<()>>,
    /// Whether a user's shader may have left ops in the ring.
    pub(super) owes_quiet: bool,
}

impl Runner {
    pub(super) fn start(
        kernels: &Arc<Kernels>,
        queue: Queue,
        info: ChannelInfo<Vulkan>,
    ) -> Result<Self> {
        let channel = Arc::new(ChannelContext { kernels: kernels.clone(), info });
        let context = &kernels.context;
        let mut worker = Worker {
            channel: channel.clone(),
            submitter: Submitter::new(queue)?,
            result: Memory::on_host(context, size_of::<BatchResult>() as u64)?,
            ring: channel.info.proxy.clone().map(RingMirror::new),
            checkpoints: None,
            steps: VecDeque::new(),
            batch: 0,
            window: LONGEST_BATCH,
            stalled_since: None,
        };
        let (sender, inbox) = mpsc::sync_channel(BACKLOG);
        let thread = spawn("vulkan", move || worker.serve(&inbox))?;
        Ok(Self { channel, sender: Some(sender), thread: Some(thread), owes_quiet: false })
    }

    pub(super) fn plan(&self) -> Plan {
        Plan::new(&self.channel)
    }

    pub(super) fn all_direct(&self) -> bool {
        self.channel.info.all_direct
    }

    pub(super) fn enqueue(&mut self, steps: Vec<Step>) -> Result<()> {
        self.send(Message::Task(steps))
    }

    pub(super) fn finish(&mut self) -> Result<()> {
        if std::mem::take(&mut self.owes_quiet) && !self.all_direct() {
            let mut plan = self.plan();
            plan.quiet()?;
            self.enqueue(plan.steps)?;
        }
        let (reply, outcome) = mpsc::sync_channel(1);
        self.send(Message::Reply(reply))?;
        outcome.recv().map_err(|_| panicked())?
    }

    fn send(&self, message: Message) -> Result<()> {
        self.sender.as_ref().and_then(|sender| sender.send(message).ok()).ok_or_else(panicked)
    }
}

impl Drop for Runner {
    fn drop(&mut self) {
        self.sender = None;
        let _ = self.thread.take().map(JoinHandle::join);
    }
}

fn panicked() -> Error {
    Error::new(ErrorKind::Poisoned, "a function that records the channel's commands has panicked")
}

struct Worker {
    channel: Arc<ChannelContext>,
    submitter: Submitter,
    result: Memory,
    ring: Option<RingMirror>,
    /// The halt word and the checkpoints, with how many of those there are.
    checkpoints: Option<(Memory, u32)>,
    /// The steps that have not ended, each with the number of its task.
    steps: VecDeque<(u64, Step)>,
    batch: u64,
    /// The most steps in the next batch. After a stop it is small, since those behind may be recorded in vain.
    window: usize,
    /// If the first step is to be resumed: when it last got further, and whether it has failed.
    stalled_since: Option<(Instant, bool)>,
}

impl Worker {
    fn serve(&mut self, inbox: &mpsc::Receiver<Message>) {
        let (mut tasks, mut outcome, mut reply) = (0.., Ok(()), None);
        loop {
            while reply.is_none() && self.steps.len() < LONGEST_BATCH {
                let message =
                    if self.steps.is_empty() { inbox.recv().ok() } else { inbox.try_recv().ok() };
                match message {
                    Some(Message::Task(steps)) => {
                        let task = tasks.next().unwrap_or_default();
                        self.steps.extend(steps.into_iter().map(|step| (task, step)));
                    }
                    Some(Message::Reply(to)) => reply = Some(to),
                    None if self.steps.is_empty() => return,
                    None => break,
                }
            }
            self.tell_proxy();
            // The driver's first error is final, since the members are out of step, or the device is lost.
            outcome = outcome.and_then(|()| self.advance());
            if outcome.is_err() {
                self.steps.clear();
            }
            self.tell_proxy();
            if let Some(to) = reply.take_if(|_| self.steps.is_empty()) {
                self.ring.iter_mut().for_each(RingMirror::finish);
                let _ = to.send(outcome.clone());
            }
        }
    }

    fn tell_proxy(&self) {
        let state = if self.steps.is_empty() { QueueState::Idle } else { QueueState::Busy };
        self.channel.info.proxy.iter().for_each(|proxy| proxy.report(state));
    }

    fn context(&self) -> &Arc<Context> {
        &self.channel.kernels.context
    }

    fn advance(&mut self) -> Result<()> {
        match self.steps.pop_front_if(|(_, step)| matches!(step, Step::Later(_))) {
            Some((task, Step::Later(plan))) => {
                plan()?.into_iter().rev().for_each(|step| self.steps.push_front((task, step)));
            }
            _ if self.steps.is_empty() => {}
            _ => {
                let len = self.prepare_batch()?;
                let result = self.submit(len)?;
                self.retire_batch(len, result);
            }
        }
        Ok(())
    }

    /// Returns how many steps the next batch has, and makes room for their checkpoints.
    fn prepare_batch(&mut self) -> Result<usize> {
        let room = self.checkpoints.as_ref().map(|&(_, room)| room);
        let (mut needed, mut len) = (0, 0);
        for (_, step) in self.steps.iter().take(self.window) {
            match *step {
                // The checkpoints of a step that is resumed must stay where they are.
                Step::Kernel { invocations, .. }
                    if self.stalled_since.is_none() || Some(invocations) <= room =>
                {
                    needed = needed.max(invocations);
                }
                Step::Plain(_) if needed == 0 => {}
                _ => break,
            }
            len += 1;
            // The proxy gets a step's commands only when the batch has ended, and a peer may be waiting for them.
            if needed > 0 && !self.channel.info.all_direct {
                break;
            }
        }
        if Some(needed) > room {
            let bytes =
                u64::from(CHECKPOINTS_OFFSET) + u64::from(needed) * size_of::<Checkpoint>() as u64;
            let memory = Memory::private(self.context(), bytes)?;
            // SAFETY: the buffer outlasts the submission.
            self.submitter.run(&[], |commands| unsafe {
                commands.device.cmd_fill_buffer(
                    commands.buffer,
                    memory.buffer,
                    0,
                    vk::WHOLE_SIZE,
                    0,
                );
            })?;
            self.checkpoints = Some((memory, needed));
        }
        Ok(len)
    }

    fn submit(&mut self, len: usize) -> Result<BatchResult> {
        let deliveries = self.collect_replies()?;
        let ChannelInfo { table, status, .. } = &self.channel.info;
        let is_hardware = self.context().properties.description.is_hardware;
        self.batch += 1;
        let mut dispatch = Dispatch {
            channel: *table,
            halt: self.checkpoints.as_ref().map_or(0, |(memory, _)| memory.address),
            result: self.result.address,
            ticket: self.batch << BATCH_BITS,
            invocations: 0,
            pass_cost: FUEL / if is_hardware { PASSES_ON_HARDWARE } else { PASSES_ON_CPU },
            flags: DispatchFlags::empty(),
            wait_failure: self.wait_failure(),
        };
        dispatch.flags.set(DispatchFlags::AFTER_POISON, status.is_poisoned());
        dispatch.flags.set(DispatchFlags::RESUMED, self.stalled_since.is_some());
        let mut result = [BatchResult::new_zeroed()];
        self.result.window().write(Bytes::of(&result));
        let shared = self.channel.kernels.context.shared.snapshot();
        self.submitter.run(&shared.buffers, |commands| {
            deliveries.iter().for_each(|step| step.record(commands, dispatch));
            for (index, (_, step)) in self.steps.iter().take(len).enumerate() {
                // Any step may signal what those before it wrote, or read what they waited for.
                if index > 0 || !deliveries.is_empty() {
                    commands.release(&shared.buffers);
                    commands.barrier();
                    commands.acquire(&shared.buffers);
                }
                step.record(commands, dispatch);
                dispatch.ticket += 1;
                dispatch.flags.remove(DispatchFlags::RESUMED);
                dispatch.wait_failure = 0;
            }
        })?;
        self.ring.iter_mut().for_each(RingMirror::publish_commands);
        Window::of(&mut result).write(self.result.window().bytes());
        Ok(result[0])
    }

    /// Returns the copies that complete non-blocking gets.
    fn collect_replies(&mut self) -> Result<Vec<Step>> {
        let mut plan = Plan::new(&self.channel);
        for Delivery { to, from, len } in self.ring.iter_mut().flat_map(RingMirror::collect_replies)
        {
            plan.copy(Side::at(to), plan.staging(from), len, 1)?;
        }
        Ok(plan.steps)
    }

    /// The status with which a resumed wait is to fail if it gets no further, or 0 if it may go on waiting.
    fn wait_failure(&self) -> u32 {
        let ChannelInfo { status, timeout, .. } = &self.channel.info;
        match self.stalled_since {
            Some(_) if status.words()[ALARM_WORD].load(Ordering::Acquire) != 0 => {
                Code::PeerFailed as u32
            }
            Some((since, _)) if since.elapsed() >= *timeout => TIMED_OUT,
            _ => 0,
        }
    }

    /// Drops those of the batch's `len` steps that have ended, and prepares to resume the one that stopped short.
    fn retire_batch(&mut self, len: usize, result: BatchResult) {
        let earlier = self.stalled_since.take();
        let had_failed = earlier.is_some_and(|(_, has_failed)| has_failed);
        // The first step has stopped short, if it failed in an earlier dispatch: the window was 1 since.
        let halted = if had_failed { 1 } else { (result.halted as usize).min(len) };
        if halted == 0 {
            self.steps.drain(..len);
            self.window = (4 * self.window).min(LONGEST_BATCH);
            return;
        }
        self.steps.drain(..halted - 1);
        if result.suspended == 0 {
            let task = self.steps[0].0;
            self.steps.retain(|step| step.0 != task);
            return;
        }
        let has_failed = had_failed || result.failed != 0;
        let stuck_since =
            earlier.filter(|_| halted == 1 && result.progressed == 0).map(|(since, _)| since);
        self.stalled_since = Some((stuck_since.unwrap_or_else(Instant::now), has_failed));
        self.window = if has_failed || stuck_since.is_some() { 1 } else { 4 };
        self.pause(stuck_since.map_or(Duration::ZERO, |since| since.elapsed() / 8));
    }

    /// Gives peers and the proxy time before the next dispatch. A reply ends the pause early.
    fn pause(&self, length: Duration) {
        const LOOKS: u32 = 4;
        match self.ring.as_ref().filter(|ring| ring.awaits_reply()) {
            Some(ring) => {
                let nap = length.clamp(SHORTEST_REPLY_WAIT, LONGEST_SLEEP) / LOOKS;
                (0..LOOKS).take_while(|_| !ring.has_reply()).for_each(|_| thread::sleep(nap));
            }
            None => thread::sleep(length.min(LONGEST_SLEEP)),
        }
    }
}

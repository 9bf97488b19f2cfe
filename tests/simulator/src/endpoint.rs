//! One PE's [`Transport`].

use crate::Job;
use crate::job::Scheduler;
use crate::memory::Memory;
use crate::network::Network;
use isomem_core::{
    Admission, Completion, ContextId, Departures, Error, ErrorKind, Membership, Op, PeState,
    QuietScope, Result, Segment, Transport, Window,
};
use std::cell::RefCell;
use std::ops::Range;
use std::rc::Rc;
use std::task::Poll;
use std::time::Duration;

const UNUSED: Error = Error::new(ErrorKind::Unsupported, "the simulator serves collectives only");

/// A simulated PE's way to the others.
pub struct Endpoint<'a> {
    pub(crate) pe: usize,
    pub(crate) job: &'a Job,
    pub(crate) memory: &'a Memory,
    pub(crate) network: &'a RefCell<Network<'a>>,
    pub(crate) scheduler: Rc<dyn Scheduler + 'a>,
}

// SAFETY: segments change only when an op lands or a peer runs, and no op borrows a buffer. Collectives use no fence.
unsafe impl Transport for Endpoint<'_> {
    fn pe(&self) -> usize {
        self.pe
    }

    fn size(&self) -> usize {
        self.job.machines.len()
    }

    fn machine(&self, pe: usize) -> usize {
        self.job.machines[pe]
    }

    fn inject_limit(&self) -> usize {
        self.job.model.inject_limit
    }

    fn inject(&self, _: ContextId, pe: usize, op: &Op<'_>) -> Result<Admission> {
        match self.state(pe) {
            state if state.is_present() => Ok(self.network.borrow_mut().send(self.pe, pe, op)),
            state => Err(state.error(pe)),
        }
    }

    unsafe fn start(
        &self,
        _: ContextId,
        _: usize,
        _: &Op<'_>,
        _: Window<'_>,
        _: &Completion,
    ) -> Result<Admission> {
        Err(UNUSED)
    }

    fn fence(&self, _: ContextId) {
        panic!("{UNUSED}");
    }

    fn flush(&self, _: QuietScope) -> u64 {
        0
    }

    fn poll_quiet(&self, _: QuietScope, _: u64) -> Poll<Result<()>> {
        let node = &mut self.network.borrow_mut().nodes[self.pe];
        node.awaits_landing = node.in_flight > 0;
        if node.awaits_landing { Poll::Pending } else { Poll::Ready(Ok(())) }
    }

    fn progress(&self) -> bool {
        false
    }

    fn prepare_park(&self) -> u32 {
        0
    }

    fn park(&self, _: u32, _: Duration) {}

    fn wake(&self, pe: usize) {
        let mut network = self.network.borrow_mut();
        let time = network.nodes[self.pe].clock + self.job.model.within.latency;
        network.wake_at(pe, time);
    }

    fn local(&self, segment: Segment) -> Option<Window<'_>> {
        self.memory.segment(self.pe, segment)
    }

    fn direct(&self, pe: usize, segment: Segment) -> Option<Window<'_>> {
        let reaches = self.job.direct && self.machine(pe) == self.machine(self.pe);
        reaches.then(|| self.memory.segment(pe, segment))?
    }

    fn grow(&self, _: Segment, _: u64) -> Result<()> {
        Ok(())
    }

    fn clear(&self, _: Segment, _: Range<u64>) -> Result<()> {
        Err(UNUSED)
    }
}

impl Membership for Endpoint<'_> {
    fn announce(&self, state: PeState) {
        self.network.borrow_mut().announce(self.pe, state);
    }

    fn state(&self, pe: usize) -> PeState {
        let news = &self.network.borrow().nodes[self.pe].news;
        news.iter().rfind(|news| news.0 == pe).map_or(PeState::Running, |news| news.1)
    }

    fn alarm(&self) -> Option<(usize, PeState)> {
        let alarm = isomem_core::Alarm::default();
        for &(pe, state) in &self.network.borrow().nodes[self.pe].news {
            alarm.raise(pe, state);
        }
        alarm.get()
    }

    fn departures(&self) -> Departures {
        let news = &self.network.borrow().nodes[self.pe].news;
        let failed = news.iter().filter(|(_, state)| state.is_alarming()).count();
        Departures { all: news.len() as u32, failed: failed as u32 }
    }
}

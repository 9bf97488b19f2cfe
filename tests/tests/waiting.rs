//! What a waiting PE relies on to be served and woken. How soon is for `cargo xtask bench --waiting`.

use isomem::{Setup, SharedTransport, Signal};
use isomem_core::{
    Admission, Completion, ContextId, Membership, Op, QuietScope, Result, Segment, Transport,
    Window,
};
use isomem_tests::forward_to_inner;
use std::cell::Cell;
use std::sync::Arc;
use std::task::Poll;

thread_local! {
    static POLLS: Cell<u32> = const { Cell::new(0) };
    static WAKES: Cell<u32> = const { Cell::new(0) };
}

/// Counts each thread's polls, and its wakes of other PEs.
struct Counted {
    inner: SharedTransport,
    /// Whether the other PEs have no direct path, as on a network.
    hides_peers: bool,
}

// SAFETY: every op goes to the inner transport.
unsafe impl Transport for Counted {
    forward_to_inner!(pe, size, machine, prepare_park, park, local, grow, clear);

    fn inject_limit(&self) -> usize {
        self.inner.inject_limit()
    }

    fn inject(&self, context: ContextId, pe: usize, op: &Op<'_>) -> Result<Admission> {
        self.inner.inject(context, pe, op)
    }

    unsafe fn start(
        &self,
        context: ContextId,
        pe: usize,
        op: &Op<'_>,
        reply: Window<'_>,
        completion: &Completion,
    ) -> Result<Admission> {
        // SAFETY: the caller's promise.
        unsafe { self.inner.start(context, pe, op, reply, completion) }
    }

    fn fence(&self, context: ContextId) {
        self.inner.fence(context);
    }

    fn flush(&self, scope: QuietScope) -> u64 {
        self.inner.flush(scope)
    }

    fn poll_quiet(&self, scope: QuietScope, mark: u64) -> Poll<Result<()>> {
        self.inner.poll_quiet(scope, mark)
    }

    fn progress(&self) -> bool {
        POLLS.set(POLLS.get() + 1);
        self.inner.progress()
    }

    fn wake(&self, pe: usize) {
        WAKES.set(WAKES.get() + u32::from(pe != self.pe()));
        self.inner.wake(pe);
    }

    fn direct(&self, pe: usize, segment: Segment) -> Option<Window<'_>> {
        self.inner.direct(pe, segment).filter(|_| pe == self.pe() || !self.hides_peers)
    }
}

impl Membership for Counted {
    forward_to_inner!(membership);
}

fn counted(hides_peers: bool) -> Setup {
    // SAFETY: the layer passes every op on.
    unsafe { Setup::new().layer(move |inner| Arc::new(Counted { inner, hides_peers })) }
}

#[test]
fn polling_ones_own_word_drives_progress_only_in_a_job_with_a_network() {
    for has_network in [false, true] {
        let job = counted(has_network).threads(2, |world| {
            let words = world.alloc::<u64>(1000)?;
            let polls = |read: &dyn Fn(usize) -> isomem::Handle<u64>| {
                POLLS.set(0);
                (0..1000)
                    .try_for_each(|index| read(index).wait().map(drop))
                    .map(|()| POLLS.get() > 0)
            };
            let own = words.mine();
            assert_eq!(polls(&|_| own.at(0).get())?, has_network);
            assert_eq!(polls(&|_| own.at(1).load())?, has_network);
            assert_eq!(polls(&|_| own.at(2).fetch_add(0))?, has_network);
            assert!(!polls(&|index| own.at(3 + index % 997).get())?, "a sweep is no wait");
            Ok(())
        });
        job.unwrap();
    }
}

#[test]
fn a_signal_wakes_its_target_and_a_plain_put_does_not() {
    let job = counted(false).threads(2, |world| {
        let words = world.alloc::<u64>(2)?;
        let theirs = words.on(1 - world.pe());
        WAKES.set(0);
        theirs.at(0).put(1)?;
        assert_eq!(WAKES.get(), 0);
        theirs.put_signal([1], theirs.at(1), Signal::Set(1))?;
        assert_eq!(WAKES.get(), 1);
        world.barrier()
    });
    job.unwrap();
}

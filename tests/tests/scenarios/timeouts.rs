//! A context with a timeout, on a transport that has stalled.

use isomem::{ErrorKind, Setup, SharedTransport, Signal, View, World};
use isomem_core::{Admission, Completion, ContextId, Op, QuietScope, Result, Segment};
use isomem_core::{Transport, Window};
use isomem_tests::{Deadline, forward_to_inner, refused};
use std::sync::{Arc, Mutex};
use std::task::Poll;
use std::time::Duration;

/// What becomes of the user's ops.
#[derive(Clone, Copy, Default, PartialEq)]
enum Flow {
    #[default]
    Free,
    Refused,
    /// Ops on buffers are accepted, and kept with them.
    Held,
}

struct Held(ContextId, usize, Op<'static>, Window<'static>, *const Completion);

// SAFETY: a transport may finish an op on any thread.
unsafe impl Send for Held {}

struct Stalling {
    inner: SharedTransport,
    flow: Arc<Mutex<Flow>>,
    held: Mutex<Vec<Held>>,
}

impl Stalling {
    fn flow(&self) -> Flow {
        *self.flow.lock().unwrap()
    }
}

// SAFETY: the inner transport applies every op, and no quiet ends while one is held.
unsafe impl Transport for Stalling {
    forward_to_inner!(pe, size, machine, prepare_park, park, wake, local, grow, clear);
    forward_to_inner!(= fence(context: ContextId) -> ());
    forward_to_inner!(= flush(scope: QuietScope) -> u64);

    fn inject_limit(&self) -> usize {
        512
    }

    fn direct(&self, _: usize, _: Segment) -> Option<Window<'_>> {
        None
    }

    fn inject(&self, context: ContextId, pe: usize, op: &Op<'_>) -> Result<Admission> {
        match self.flow() {
            Flow::Refused => Ok(Admission::Busy),
            Flow::Free | Flow::Held => self.inner.inject(context, pe, op),
        }
    }

    unsafe fn start(
        &self,
        context: ContextId,
        pe: usize,
        op: &Op<'_>,
        reply: Window<'_>,
        completion: &Completion,
    ) -> Result<Admission> {
        if self.flow() == Flow::Refused {
            return Ok(Admission::Busy);
        }
        // SAFETY: the caller keeps the buffers valid until the op is finished.
        let (op, reply) = unsafe {
            std::mem::transmute::<(Op<'_>, Window<'_>), (Op<'static>, Window<'static>)>((
                *op, reply,
            ))
        };
        self.held.lock().unwrap().push(Held(context, pe, op, reply, completion));
        Ok(Admission::Accepted)
    }

    fn progress(&self) -> bool {
        let mut held = self.held.lock().unwrap();
        while let (Flow::Free, Some(Held(context, pe, op, reply, done))) =
            (self.flow(), held.last())
        {
            // SAFETY: the promises made to `start` still hold.
            if unsafe { self.inner.start(*context, *pe, op, *reply, &**done) }
                != Ok(Admission::Accepted)
            {
                break;
            }
            held.pop();
        }
        self.inner.progress()
    }

    fn poll_quiet(&self, scope: QuietScope, _: u64) -> Poll<Result<()>> {
        if !self.held.lock().unwrap().is_empty() {
            return Poll::Pending;
        }
        self.inner.poll_quiet(scope, self.inner.flush(scope))
    }
}

impl isomem_core::Membership for Stalling {
    forward_to_inner!(membership);
}

const LEN: usize = 1000;
const MOMENT: Duration = Duration::from_millis(5);

/// Runs `stalled` on a region of ones under `stall`, and returns what that holds once ops flow again.
fn after(
    stall: Flow,
    timeout: Duration,
    stalled: impl Fn(&World, View<'_, u64>) + Sync,
) -> Vec<u64> {
    let (_deadline, flow) = (Deadline::new("a stalled transport"), Arc::new(Mutex::default()));
    let shared = flow.clone();
    let wrap = move |inner| {
        Arc::new(Stalling { inner, flow: shared.clone(), held: Mutex::default() }) as _
    };
    let pe = |world: World| {
        let (region, context) = (world.alloc::<u64>(LEN)?, world.with_timeout(timeout).context());
        region.mine().put(vec![1; LEN])?.wait()?;
        *flow.lock().unwrap() = stall;
        stalled(&world, region.via(&context));
        *flow.lock().unwrap() = Flow::Free;
        world.quiet()?;
        Ok(world.unshare(region)?.to_vec())
    };
    // SAFETY: the wrapper passes on only the ops that it is given.
    unsafe { Setup::new().layer(wrap) }.threads(1, pe).unwrap().remove(0)
}

#[test]
fn an_op_that_is_pushed_back_for_too_long_never_starts() {
    let contents = after(Flow::Refused, MOMENT, |world, view| {
        let mut word = 0;
        for outcome in [
            view.at(0, 0).put(2).map(drop),
            view.at(0, 0).add(1).map(drop),
            view.at(0, 0).fetch_add(1).wait().map(drop),
            view.on(0).put([2; LEN]).map(drop),
            view.on(0).put_owned(vec![2; LEN]).wait().map(drop),
            world.scope(|scope| scope.get(view.at(0, 0), &mut word)),
        ] {
            refused(outcome, ErrorKind::Timeout, &["5ms"]);
        }
    });
    assert_eq!(contents, [1; LEN]);
}

#[test]
fn borrowed_buffers_are_the_callers_again_after_a_timeout() {
    let buffer = Mutex::new([2; LEN]);
    let contents = after(Flow::Held, MOMENT, |world, view| {
        let buffer = &mut *buffer.lock().unwrap();
        let (front, back) = buffer.split_at_mut(LEN / 2);
        let both = world.scope(|scope| {
            scope.get_slice(view.on(0), front)?;
            scope.put_slice(view.on(0), back)
        });
        refused(both, ErrorKind::Timeout, &["get"]);
        refused(view.on(0).get_into(&mut *buffer), ErrorKind::Timeout, &["get"]);
        refused(view.on(0).slice(LEN / 2..).put(&buffer[LEN / 2..]), ErrorKind::Timeout, &["put"]);
        buffer.fill(3);
    });
    assert_eq!(contents, [2; LEN], "the puts went on, with the data of their calls");
    assert_eq!(buffer.into_inner().unwrap(), [3; LEN]);
}

#[test]
fn ops_that_end_in_time_are_as_on_any_context() {
    let contents = after(Flow::Free, Deadline::LIMIT, |world, view| {
        let (data, mut copy, mut last) = (Vec::from_iter(0..LEN as u64 - 1), [0; LEN - 1], 0);
        view.on(0).put_signal(&data, view.at(0, LEN - 1), Signal::Add(6)).unwrap().wait().unwrap();
        let gets = world.scope(|scope| {
            scope.get_slice(view.on(0), &mut copy)?;
            scope.get(view.at(0, LEN - 1), &mut last)
        });
        gets.unwrap();
        assert_eq!((&copy[..], last), (&data[..], 7));
    });
    assert_eq!(contents[LEN - 2..], [LEN as u64 - 2, 7]);
}

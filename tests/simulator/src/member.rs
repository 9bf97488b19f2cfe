//! What a simulated PE's program can do.

use crate::endpoint::Endpoint;
use crate::{Attempts, Nanoseconds, Preempted};
use isomem_core::collective::{
    Collectives, ElementType, Exchange, Input, Keep, MemberState, Output, Reducer, Scan, Shortcut,
    Vectors,
};
use isomem_core::{
    Bytes, Location, Membership, PeState, QuietScope, Result, Segment, Transport, Window,
};
use isomem_reference::{Case, Kind, join};
use std::future::{pending, poll_fn};
use std::pin::pin;
use std::rc::Rc;
use std::task::Poll;

/// Where the target lies in the heap. The source lies at its start.
const TARGET_OFFSET: u64 = 3 << 20;

/// Where a collective's buffers lie.
#[derive(Clone, Copy, Debug)]
pub struct Buffers {
    /// Whether peers may reach the source.
    pub symmetric_source: bool,
    /// Whether peers may reach the target.
    pub symmetric_target: bool,
    /// Whether a reduction writes over its source.
    pub in_place: bool,
}

impl Buffers {
    /// Two buffers that only their PE reaches.
    pub const PLAIN: Self =
        Self { symmetric_source: false, symmetric_target: false, in_place: false };
    /// Two buffers in the symmetric heap.
    pub const SYMMETRIC: Self =
        Self { symmetric_source: true, symmetric_target: true, in_place: false };

    /// Goes through all eight combinations as `index` counts up.
    pub fn nth(index: usize) -> Self {
        let [symmetric_source, symmetric_target, in_place] = [1, 2, 4].map(|bit| index & bit != 0);
        Self { symmetric_source, symmetric_target, in_place }
    }
}

/// One PE of a simulated job.
pub struct Member<'a> {
    pub(crate) endpoint: Endpoint<'a>,
    pub(crate) team: MemberState<Rc<[u32]>>,
    pub(crate) attempts: Attempts,
}

impl<'a> Member<'a> {
    /// This PE's number.
    pub fn pe(&self) -> usize {
        self.endpoint.pe
    }

    /// This PE's transport, which takes only ops that can be injected.
    pub fn transport(&self) -> &(impl Transport + use<'a>) {
        &self.endpoint
    }

    /// The team's collectives.
    pub fn team(&mut self) -> Collectives<'_, impl Transport + use<'a>> {
        self.team.on(&self.endpoint)
    }

    /// Most times, lets `attempt` try the team's shortcut, if it has one. Returns whether the collective is done.
    pub fn try_shortcut(
        &mut self,
        attempt: impl FnOnce(Shortcut<'_, Preempted<'_, 'a>>) -> bool,
    ) -> bool {
        try_shortcut(&mut self.team, &self.endpoint, &mut self.attempts, attempt)
    }

    /// How this PE's attempts at the shortcut have ended.
    pub fn attempts(&self) -> Attempts {
        self.attempts
    }

    /// This PE's time.
    pub fn now(&self) -> Nanoseconds {
        self.endpoint.network.borrow().nodes[self.pe()].clock
    }

    /// A number up to `limit`, from the job's seed.
    pub fn random(&self, limit: u64) -> u64 {
        self.endpoint.network.borrow_mut().random.u64(..=limit)
    }

    /// Does nothing for `time`.
    pub async fn sleep(&mut self, time: Nanoseconds) {
        self.within(time, async |_| pending::<()>().await).await;
    }

    /// Runs `task`, and drops it if it has not ended after `time`.
    pub async fn within<R>(
        &mut self,
        time: Nanoseconds,
        task: impl AsyncFnOnce(&mut Self) -> R,
    ) -> Option<R> {
        let (network, deadline) = (self.endpoint.network, self.now() + time);
        network.borrow_mut().wake_at(self.pe(), deadline);
        let mut task = pin!(task(self));
        poll_fn(|context| match task.as_mut().poll(context) {
            Poll::Pending if network.borrow().now < deadline => Poll::Pending,
            Poll::Pending => Poll::Ready(None),
            Poll::Ready(result) => Poll::Ready(Some(result)),
        })
        .await
    }

    /// Vanishes. Messages that are under way may be lost.
    pub async fn die<R>(&mut self) -> R {
        self.endpoint.announce(PeState::Dead);
        pending().await
    }

    /// Waits for its messages to land, and then tells the others that it is in `state`.
    pub async fn exit(&mut self, state: PeState) {
        let everything = QuietScope { context: None, pe: None };
        let mark = self.endpoint.flush(everything);
        poll_fn(|_| self.endpoint.poll_quiet(everything, mark)).await.expect("a quiet");
        self.endpoint.announce(state);
    }

    /// Runs `case`. It panics if a success has the wrong result, or if a refused call wrote anything.
    pub async fn check(&mut self, case: Case, buffers: Buffers) -> Result<()> {
        let (rank, endpoint) = (self.pe(), &self.endpoint);
        let in_place = case.kind == Kind::Broadcast || buffers.in_place && case.kind.reduces();
        let (mut source, mut target) = (case.source(rank), case.target(rank));
        let input = place(endpoint, &mut source, buffers.symmetric_source.then_some(0));
        let output = match in_place {
            true => input,
            false => {
                place(endpoint, &mut target, buffers.symmetric_target.then_some(TARGET_OFFSET))
            }
        };
        // The reference's operator is a closure, which no shortcut takes.
        let is_done = matches!(case.kind, Kind::Broadcast | Kind::AllToAll)
            && try_shortcut(&mut self.team, endpoint, &mut self.attempts, |shortcut| {
                match case.kind {
                    Kind::Broadcast => shortcut.broadcast::<u32>(output.window, case.root()),
                    _ => shortcut.all_to_all::<u32>(input.window.bytes(), output, |pe, segment| {
                        endpoint.direct(pe, segment)
                    }),
                }
            });
        let mut team = self.team.on(endpoint);
        let outcome =
            if is_done { Ok(()) } else { call(&mut team, case, input.as_input(), output).await };
        let found = read(output);
        match outcome {
            Ok(()) if in_place => case.check_in_place(rank, &found),
            Ok(()) => case.check(rank, &found),
            Err(_) if team.explanation().is_some() => {
                let before = if in_place { case.source(rank) } else { case.target(rank) };
                assert!(found == before, "{case:?} was turned down, but wrote on rank {rank}");
            }
            Err(_) => {}
        }
        outcome
    }
}

fn try_shortcut<'a>(
    team: &mut MemberState<Rc<[u32]>>,
    endpoint: &Endpoint<'a>,
    attempts: &mut Attempts,
    attempt: impl FnOnce(Shortcut<'_, Preempted<'_, 'a>>) -> bool,
) -> bool {
    // A quarter of the calls take the ordinary way from the start, as a non-blocking call does.
    let is_blocking = || endpoint.network.borrow_mut().random.u32(..4) != 0;
    let Some(shortcut) = team.shortcut(Preempted(endpoint)).filter(|_| is_blocking()) else {
        return false;
    };
    let is_done = attempt(shortcut);
    *(if is_done { &mut attempts.finished } else { &mut attempts.fell_back }) += 1;
    is_done
}

/// The memory of `elements`, or a copy of them at `offset` in the heap.
fn place<'b>(
    endpoint: &'b Endpoint<'_>,
    elements: &'b mut [u32],
    offset: Option<u64>,
) -> Output<'b> {
    let Some(offset) = offset else { return Window::of(elements).into() };
    let heap = endpoint.local(Segment::WORLD).expect("a heap");
    let window = heap.part(offset, size_of_val(elements) as u64).expect("room in the heap");
    window.write(Bytes::of(elements));
    Output { window, home: Some(Location { segment: Segment::WORLD, offset }) }
}

fn read(output: Output<'_>) -> Vec<u32> {
    let mut elements = vec![0; output.window.len() / size_of::<u32>()];
    Window::of(&mut elements).write(output.window.bytes());
    elements
}

async fn call(
    team: &mut Collectives<'_, Endpoint<'_>>,
    case: Case,
    input: Input<'_>,
    output: Output<'_>,
) -> Result<()> {
    let (rank, root, element) = (team.rank(), case.root(), ElementType::of::<u32>());
    let reducer = Reducer::new(&join, Vectors::BASELINE);
    let (sent, received);
    let exchange = match case.kind {
        Kind::Broadcast => return team.broadcast(element, output, root).await,
        Kind::Allreduce => return team.reduce(&reducer, input, output, Keep::All).await,
        Kind::Reduce => return team.reduce(&reducer, input, output, Keep::Root(root)).await,
        Kind::ReduceScatter => return team.reduce(&reducer, input, output, Keep::Blocks).await,
        Kind::InclusiveScan | Kind::ExclusiveScan => {
            let inclusive = case.kind == Kind::InclusiveScan;
            let scan = if inclusive { Scan::Inclusive } else { Scan::Exclusive };
            return team.scan(&reducer, input.bytes, output.window, scan).await;
        }
        Kind::AllGather => Exchange::AllGather,
        Kind::Gather => Exchange::Gather { root },
        Kind::Scatter => Exchange::Scatter { root },
        Kind::AllToAll => Exchange::AllToAll,
        Kind::AllGatherVarying => {
            received = bounds(&case.received(rank));
            Exchange::AllGatherVarying { bounds: &received }
        }
        Kind::AllToAllVarying => {
            (sent, received) = (bounds(&case.sent(rank)), bounds(&case.received(rank)));
            Exchange::AllToAllVarying { sent: &sent, received: &received }
        }
    };
    team.exchange(exchange, element, input, output).await
}

fn bounds(counts: &[usize]) -> Vec<usize> {
    let mut bounds = vec![0; counts.len() + 1];
    for (index, count) in counts.iter().enumerate() {
        bounds[index + 1] = bounds[index] + count;
    }
    bounds
}

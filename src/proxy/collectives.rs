//! A ring's collectives. Each team has a queue of commands, and one long-lived future that works through it.
//!
//! So a command allocates nothing, and one that waits for a slow peer holds up neither the ring nor other teams.

use super::served_ring::{HostEnd, ReplyTo};
use super::streams::Progress;
use crate::team::{Team, Untyped, World, poll_once, strided};
use isomem_core::collective::{ElementType, Exchange, Reducer, Vectors};
use isomem_core::ring::{Collective, Control, Failure, Members, Status};
use isomem_core::{DataType, ReduceOp};
use std::cell::RefCell;
use std::collections::VecDeque;
use std::future::poll_fn;
use std::pin::Pin;
use std::rc::Rc;
use std::sync::Arc;
use std::task::Poll;

/// [`Reducer::built_in`]. It is passed in, so that only programs that attach a ring compile the kernels.
pub(super) type FindReducer = fn(DataType, ReduceOp, Vectors) -> Option<Reducer<'static>>;

/// A command stays in its queue until it has ended.
type Commands = Rc<RefCell<VecDeque<(Collective, ReplyTo)>>>;

struct TeamQueue {
    members: Members,
    commands: Commands,
    /// The future ends only if the members of an active set fail to meet.
    worker: Pin<Box<dyn Future<Output = ()>>>,
}

pub(super) struct TeamQueues {
    world: World,
    granted: Vec<Team>,
    queues: Vec<TeamQueue>,
    queued: usize,
}

impl TeamQueues {
    pub(super) fn new(world: &World, granted: Vec<Team>) -> Self {
        Self { world: world.clone(), granted, queues: Vec::new(), queued: 0 }
    }

    pub(super) fn start(
        &mut self,
        host_end: &Rc<HostEnd>,
        collective: Collective,
        reply: ReplyTo,
    ) -> Result<Progress, Failure> {
        let members = self.canonical(collective.members)?;
        let queue = match self.queues.iter().position(|queue| queue.members == members) {
            Some(known) => &self.queues[known],
            None => self.open(host_end, members),
        };
        queue.commands.borrow_mut().push_back((collective, reply));
        self.queued += 1;
        Ok(Progress::UnderWay)
    }

    /// The one name for a team that has several. They must share a queue, which keeps the team's collectives in order.
    fn canonical(&self, members: Members) -> Result<Members, Status> {
        Ok(match members {
            Members::ActiveSet { start, stride, size } => {
                let stride = if size == 1 { 1 } else { stride };
                // Checked here, so that a bad set costs no thread and leaves nothing behind.
                let pes =
                    strided(start as usize, stride as isize, size as usize, self.world.size());
                if !pes.is_ok_and(|mut pes| pes.any(|pe| pe == self.world.pe())) {
                    return Err(Status::BadTeam);
                }
                let is_world = (start, stride, size as usize) == (0, 1, self.world.size());
                if is_world { Members::Team(0) } else { Members::ActiveSet { start, stride, size } }
            }
            Members::Team(number) => {
                let team = self.granted.get(usize::from(number)).ok_or(Status::BadTeam)?;
                let same = |other: &Team| Arc::ptr_eq(&other.inner, &team.inner);
                Members::Team(self.granted.iter().position(same).map_or(number, |at| at as u16))
            }
        })
    }

    fn open(&mut self, host_end: &Rc<HostEnd>, members: Members) -> &TeamQueue {
        let (host_end, commands) = (host_end.clone(), Commands::default());
        let worker: Pin<Box<dyn Future<Output = ()>>> = match members {
            Members::Team(number) => {
                let team = self.granted[usize::from(number)].clone();
                Box::pin(work(host_end, commands.clone(), std::future::ready(Ok(team))))
            }
            Members::ActiveSet { start, stride, size } => Box::pin(work(
                host_end,
                commands.clone(),
                active_set(self.world.clone(), start as usize, stride as isize, size as usize),
            )),
        };
        self.queues.push_mut(TeamQueue { members, commands, worker })
    }

    /// Returns whether a collective ended.
    #[inline]
    pub(super) fn advance(&mut self) -> bool {
        !self.is_idle() && self.advance_queued()
    }

    fn advance_queued(&mut self) -> bool {
        self.queues.retain_mut(|queue| {
            queue.commands.borrow().is_empty() || poll_once(queue.worker.as_mut()).is_pending()
        });
        let queued = self.queues.iter().map(|queue| queue.commands.borrow().len()).sum();
        std::mem::replace(&mut self.queued, queued) > queued
    }

    #[inline]
    pub(super) fn is_idle(&self) -> bool {
        self.queued == 0
    }
}

/// The first use of a subset blocks until its members meet, so that happens on a thread of its own.
async fn active_set(
    world: World,
    start: usize,
    stride: isize,
    size: usize,
) -> Result<Team, Failure> {
    let meeting = isomem_core::process::spawn("subset", move || world.subset(start, stride, size));
    let meeting = meeting.map_err(|_| Status::HostFailed)?;
    poll_fn(|_| if meeting.is_finished() { Poll::Ready(()) } else { Poll::Pending }).await;
    let team = meeting.join().map_err(|_| Status::HostFailed)?;
    team.map_err(|error| Failure::new(error.kind(), error.pe()))
}

async fn work(
    host_end: Rc<HostEnd>,
    commands: Commands,
    team: impl Future<Output = Result<Team, Failure>>,
) {
    let team = match team.await {
        Ok(team) => team,
        Err(failure) => {
            return commands
                .take()
                .into_iter()
                .for_each(|(_, reply)| host_end.reply(reply, Err(failure)));
        }
    };
    loop {
        let (collective, reply) =
            poll_fn(|_| commands.borrow().front().copied().map_or(Poll::Pending, Poll::Ready))
                .await;
        let checked = check(&host_end, &collective, team.size());
        let bad_argument = checked.as_ref().err().copied();
        // With a bad argument this PE still takes part, so that the other members hear of it.
        let outcome = team.run_untyped(checked.unwrap_or(Untyped::Refused)).await;
        let failure = |error: crate::error::Error| {
            bad_argument.map_or(Failure::new(error.kind(), error.pe()), Failure::from)
        };
        host_end.reply(reply, outcome.map(|()| 0).map_err(failure));
        commands.borrow_mut().pop_front();
    }
}

fn check<'a>(
    host_end: &'a HostEnd,
    collective: &Collective,
    size: usize,
) -> Result<Untyped<'a>, Status> {
    let Collective { kind, ty, op, count, room, root, .. } = *collective;
    match kind {
        Control::Barrier => return Ok(Untyped::Barrier),
        Control::Sync => return Ok(Untyped::Sync),
        _ => {}
    }
    let ty = ty.ok_or(Status::BadArgument)?;
    let element = ElementType::from(ty);
    let written = count.saturating_mul(if kind == Control::AllGather { size as u64 } else { 1 });
    if written > room {
        return Err(Status::BadRange);
    }
    let buffer = |at, elements: u64| {
        host_end.shared.grants.local(at, elements.saturating_mul(element.size() as u64))
    };
    let (source, target) = (
        || buffer(collective.source, count).map(|source| source.readable()),
        buffer(collective.target, written)?,
    );
    Ok(match kind {
        Control::Broadcast if root as usize >= size => return Err(Status::BadPe),
        Control::Broadcast => Untyped::Broadcast { element, buffer: target, root: root as usize },
        Control::AllGather => {
            Untyped::Exchange { kind: Exchange::AllGather, element, source: source()?, target }
        }
        Control::AllToAll => {
            Untyped::Exchange { kind: Exchange::AllToAll, element, source: source()?, target }
        }
        Control::Allreduce => {
            let vectors = host_end.shared.runtime.config.vectors;
            let reducer = op
                .and_then(|op| (host_end.find_reducer)(ty, op, vectors))
                .ok_or(Status::BadArgument)?;
            Untyped::Allreduce { reducer, source: source()?, target }
        }
        _ => return Err(Status::UnknownOpcode),
    })
}

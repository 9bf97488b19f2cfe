//! Going on after a team has lost members. The agreement itself is in `messages`.

use super::Team;
use super::alloc::PAD;
use super::eviction::{Obstacle, evict};
use crate::error::{Error, ErrorKind, Result};
use crate::memory::{AllocationTable, Origin, Recovery, TeamState};
use crate::messages::{DROPPABLE, Decision, Survivors, Vote};
use crate::runtime::{Awaited, Call, EVERYTHING, LIBRARY, TeamKey, Wait, WaitTarget, lock};
use isomem_core::collective::{self, Name};
use isomem_core::{FailureWatch, PeState, Segment};
use std::future::poll_fn;
use std::pin::pin;
use std::task::{Poll, ready};
use std::time::Instant;

/// The words of a vote, of each of which the decision has the greatest.
const HAS_FAILED: usize = 0;
const IS_NO_SHRINK: usize = 1;
const OBSTACLE: usize = 2;
const PAD_OFFSET: usize = 3;
const NOT_PAD_OFFSET: usize = 4;

impl Team {
    /// The members that this PE knows to have died or failed, and those that a [`shrink`](Self::shrink) of this team has left
    /// out, in ascending order. It does not communicate, so another member may know of more or fewer.
    pub fn lost(&self) -> Vec<usize> {
        self.runtime.drive();
        let (team, left_out) = (&self.inner, lock(&self.inner.left_out));
        let has_failed =
            |rank: usize| self.runtime.transport.state(team.members[rank] as usize).is_alarming();
        (0..self.size())
            .filter(|&rank| has_failed(rank) || left_out.binary_search(&rank).is_ok())
            .collect()
    }

    /// Whether every member is still there and has passed `true`. Every member that returns gets the same answer, even if
    /// others die meanwhile. It is collective among the survivors, and works on a poisoned team.
    ///
    /// A member may come here early from a step that has failed. A collective of the team that it has left out then fails on the
    /// others, and so does a wait for its messages once the team has lost a member. A member that calls [`shrink`](Self::shrink) instead counts as passing `false`.
    ///
    /// Like a shrink, it fails on the smaller side of a partition. After a [timeout](Self::with_timeout), call it again. The first call's argument counts.
    #[track_caller]
    pub fn agree(&self, has_succeeded: bool) -> Result<bool> {
        let call = Call::here("agree");
        let agree = || {
            self.runtime.fork_generation.check()?;
            let recovery = &mut *lock(&self.inner.recovery);
            match recovery.vote {
                Some(vote) if vote[IS_NO_SHRINK] == 0 => {
                    let message =
                        "a shrink of this team has timed out, and must be called again first";
                    return Err(Error::new(ErrorKind::InvalidArgument, message));
                }
                Some(_) => {}
                None => {
                    let mut vote = self.open_agreement(call, recovery)?;
                    (vote[HAS_FAILED], vote[IS_NO_SHRINK]) =
                        (vote[HAS_FAILED] | u64::from(!has_succeeded), 1);
                    recovery.vote = Some(vote);
                }
            }
            let Decision { survivors, vote, .. } = self.decide(call, recovery)?;
            Ok(vote[HAS_FAILED] == 0 && survivors.pes.len() == self.size())
        };
        agree().map_err(|error: Error| error.during(call.name))
    }

    /// Makes the team of the members that have not died, failed or left, in their old order. It is collective among them, works
    /// on a poisoned team, and completes their earlier ops. Every member that returns gets the same team, or the same error.
    /// That team may have a member that has just died, and is then shrunk in turn.
    ///
    /// The old team's regions stay as they are, with its numbering, and the survivors can still reach each other's parts. Once
    /// all have dropped one, a barrier or an allocation on the new team reclaims it. Ops that have failed because their target had
    /// gone are forgotten, and the lost members no longer end waits on words.
    ///
    /// A member that was declared dead and shares this machine's memory is killed, if its process belongs to the job.
    ///
    /// # Errors
    ///
    /// | Kind | Cause |
    /// |---|---|
    /// | [`PeerFailed`](crate::ErrorKind::PeerFailed) | The survivors are no majority beside the members that only fell silent, or this PE was declared dead itself |
    /// | [`Unsupported`](crate::ErrorKind::Unsupported) | A member that was declared dead could still write the survivors' memory |
    /// | [`Timeout`](crate::ErrorKind::Timeout) | See [`with_timeout`](Self::with_timeout). The others may still get their team, and this PE gets it by calling again. |
    ///
    /// ```
    /// # isomem::threads(3, |world| {
    /// if world.pe() == 1 {
    ///     return Ok(()); // It leaves early.
    /// }
    /// assert!(world.barrier().is_err());
    /// let rest = world.shrink()?;
    /// assert_eq!((rest.size(), world.lost()), (2, vec![1]));
    /// rest.barrier()
    /// # }).unwrap();
    /// ```
    #[track_caller]
    pub fn shrink(&self) -> Result<Self> {
        let call = Call::here("shrink");
        self.runtime
            .fork_generation
            .check()
            .map_err(Error::from)
            .and_then(|()| self.shrink_as(call))
            .map_err(|error| error.during(call.name))
    }

    /// Gives the team up, so that no member waits for this one on it. Its collectives fail on every member, and so does a wait for
    /// this member to send or to receive. It is not a collective, and does not wait.
    ///
    /// A member calls this for its other teams before it turns to [`agree`](Self::agree) or [`shrink`](Self::shrink) on one.
    #[track_caller]
    pub fn revoke(&self) {
        if !self.runtime.fork_generation.is_inherited() {
            drop(self.take_turn(Call::here("revoke")));
            let TeamState { message_key, members, .. } = &*self.inner;
            self.runtime
                .with_messages(|engine, transport| engine.revoke(transport, *message_key, members));
        }
    }

    fn shrink_as(&self, call: Call) -> Result<Self> {
        let (team, runtime) = (&self.inner, &self.runtime);
        let (recovery, mut floor) = (&mut *lock(&team.recovery), 0);
        loop {
            let message_key =
                TeamKey::of(&[], (team.message_key, "shrink", recovery.decided)).0 | DROPPABLE;
            if recovery.vote.is_none() {
                let vote = self.open_agreement(call, recovery)?;
                recovery.vote = Some(self.propose_successor(vote, message_key, floor, recovery));
            }
            let Decision { survivors, vote, .. } = self.decide(call, recovery)?;
            let is_agreed =
                [vote[IS_NO_SHRINK], vote[OBSTACLE], vote[PAD_OFFSET] ^ !vote[NOT_PAD_OFFSET]]
                    == [0; 3];
            match recovery.successor.take() {
                Some((block, allocations, pad)) if is_agreed => {
                    let origin =
                        Origin::Shrunk { allocations, pad, message_key, segment: team.segment };
                    let state = TeamState::new(
                        runtime,
                        &team.heaps,
                        survivors.pes,
                        block.location().offset,
                        origin,
                    );
                    return Ok(self.hand_over(call, Self::new(state), recovery.is_poisoned));
                }
                Some((block, ..)) => {
                    team.heaps.give_back_untouched(block);
                    runtime
                        .with_messages(|engine, transport| engine.forget(transport, message_key));
                }
                None => {}
            }
            // A member that has called `agree` has got `false`, and will come here next.
            if vote[IS_NO_SHRINK] == 0 {
                Obstacle::error_of(vote[OBSTACLE]).map_or(Ok(()), Err)?;
                floor = vote[PAD_OFFSET];
            }
        }
    }

    /// Makes ready all that a faster survivor may use as soon as it has the new team, and adds the pad to `vote`.
    fn propose_successor(
        &self,
        mut vote: Vote,
        message_key: u64,
        floor: u64,
        recovery: &mut Recovery,
    ) -> Vote {
        let heaps = &self.inner.heaps;
        vote[HAS_FAILED] = 1;
        let Ok(block) = heaps.take(PAD, floor) else {
            vote[OBSTACLE] = Obstacle::NoRoom(self.runtime.transport.pe()).to_word();
            return vote;
        };
        let (table, offset) = (AllocationTable::new(), block.location().offset);
        (vote[PAD_OFFSET], vote[NOT_PAD_OFFSET]) = (offset, !offset);
        let pad = table.enter_own_pad(block.clone());
        heaps.tables.register(message_key, &table);
        self.runtime.with_messages(|engine, _| engine.register(message_key));
        recovery.successor = Some((block, table, pad));
        vote
    }

    /// Meets the others in an ordinary collective if the team still has those. That puts the agreement in order with the
    /// team's other calls, and gets out those members that are still in one.
    fn open_agreement(&self, call: Call, recovery: &mut Recovery) -> Result<Vote> {
        const OPENING: collective::Call<'static> =
            collective::Call::new(Name::new("agree or shrink"));
        let (mut vote, runtime) = (Vote::default(), &self.runtime);
        recovery.is_poisoned = loop {
            let outcome = self.block_as(call, async |context| {
                let met = {
                    // A collective would wait on for a member that is still there, and that may itself be waiting for this one.
                    let (mut meeting, mut departures) =
                        (pin!(context.core.agree(&OPENING, [], u64::max)), 0);
                    poll_fn(|waker| match self.new_departure(&mut departures) {
                        Some(cause) => Poll::Ready(Err(cause)),
                        None => meeting.as_mut().poll(waker),
                    })
                    .await
                };
                // A call that was turned down leaves the team as it is.
                met.map(|[]| true)
                    .or_else(|cause| context.core.explanation().map(|_| false).ok_or(cause))
            });
            match outcome {
                Ok(true) => break false,
                Ok(false) => vote[HAS_FAILED] = 1,
                Err(error) => match error.kind() {
                    ErrorKind::PeerFailed | ErrorKind::PeerLeft | ErrorKind::Poisoned => {
                        break true;
                    }
                    _ => return Err(error),
                },
            }
        };
        runtime.note_agreement();
        runtime.with_messages(|engine, _| {
            if recovery.decided == 0 {
                engine.forget_agreements(|key| self.inner.heaps.tables.find(key).is_some());
            }
            if recovery.is_poisoned {
                engine.begin_recovery(self.inner.message_key);
            }
        });
        Ok(vote)
    }

    /// The error about a member that is no longer running, if the count of departures is no longer `known`.
    fn new_departure(&self, known: &mut u32) -> Option<isomem_core::Error> {
        let transport = &self.runtime.transport;
        let count = transport.departures().all;
        if std::mem::replace(known, count) == count {
            return None;
        }
        let mut states =
            self.inner.members.iter().map(|&pe| (pe as usize, transport.state(pe as usize)));
        let (pe, state) = states.find(|&(_, state)| state != PeState::Running)?;
        Some(transport.gone(pe).unwrap_or(state.error(pe)))
    }

    /// Runs the agreement that has been opened to its end.
    fn decide(&self, call: Call, recovery: &mut Recovery) -> Result<Decision> {
        let (team, runtime, transport) = (&self.inner, &self.runtime, &*self.runtime.transport);
        let own = recovery.vote.expect("the agreement has been opened");
        let is_shrink = own[IS_NO_SHRINK] == 0;
        let mut drains = Vec::from_iter(
            [EVERYTHING, LIBRARY].into_iter().filter(|_| is_shrink).map(|it| runtime.drain(it)),
        );
        let (mut departures, mut view, watch) =
            (None, None::<(Survivors, Instant)>, FailureWatch::default());
        let mut vote = None;
        let target = || WaitTarget {
            call,
            awaited: Awaited::Other("for the survivors of its team".into(), None),
        };
        let decision = runtime.block(Wait::on(&target).within(self.timeout), &mut || {
            drains.retain_mut(|drained| drained().is_pending());
            ready!(if drains.is_empty() { Poll::Ready(()) } else { Poll::Pending });
            let count = transport.departures().all;
            if departures.replace(count) != Some(count) {
                let now =
                    Survivors::of(transport, &team.members).ok_or_else(|| self.expulsion())?;
                if view.as_ref().is_none_or(|(old, _)| old.pes != now.pes) {
                    (view, vote) = (Some((now, Instant::now())), None);
                }
            }
            runtime.failure_among(&watch, std::iter::empty()).map_or(Ok(()), Err)?;
            let (view, since) = view.as_ref().expect("the first poll has made one");
            if vote.is_none() {
                // This member is not blocked by a peer, and so is no part of a deadlock.
                runtime.end_epoch();
                if let Poll::Ready(obstacle) = evict(team, view, since.elapsed(), is_shrink) {
                    vote.insert(own)[OBSTACLE] =
                        own[OBSTACLE].max(obstacle.map_or(0, Obstacle::to_word));
                }
            }
            let round = vote.map(|vote| (view, vote));
            let decision = runtime.with_messages(|engine, transport| {
                engine.agree(transport, team.message_key, round)
            });
            decision.map_or(Poll::Pending, |decision| Poll::Ready(Ok(decision)))
        })?;
        (recovery.vote, recovery.decided) = (None, recovery.decided + 1);
        let obstacle = decision.vote[OBSTACLE].max(decision.last_vote[OBSTACLE]);
        if let Some(error) =
            Obstacle::error_of(obstacle).filter(|_| Obstacle::is_no_quorum(obstacle))
        {
            // The other side may have decided otherwise, and may use the pad, which therefore stays taken.
            recovery.successor = None;
            return Err(error);
        }
        Ok(decision)
    }

    fn expulsion(&self) -> Error {
        let pe = self.runtime.transport.pe();
        match self.runtime.transport.state(pe) {
            PeState::Dead => Error::new(
                ErrorKind::PeerFailed,
                format_args!("this PE, {pe}, has been declared dead"),
            )
            .about(pe),
            state => state.error(pe).into(),
        }
    }

    /// Passes what this team leaves behind to its `successor`, and returns that.
    fn hand_over(&self, call: Call, successor: Self, is_poisoned: bool) -> Self {
        let (old, new) = (&self.inner, &successor.inner);
        let mut survivors = new.members.iter().peekable();
        let left_out = Vec::from_iter(
            (0..self.size()).filter(|&rank| survivors.next_if_eq(&&old.members[rank]).is_none()),
        );
        let lost = Vec::from_iter(left_out.iter().map(|&rank| old.members[rank] as usize));
        *lock(&old.left_out) = left_out;
        if is_poisoned {
            old.allocations.close();
        }
        old.heaps.tables.assign_orphans(old, new);
        for pe in self.runtime.accept_losses(&lost, new.rank == 0) {
            if self.runtime.transport.is_isolated(pe) {
                self.runtime.with_messages(|engine, transport| engine.disconnect(transport, pe));
                if new.local_members.1 {
                    new.heaps.on_demand.clear(
                        pe,
                        Segment::SYNC,
                        self.runtime.config.messages.range(),
                    );
                }
            }
        }
        // This reclaims what earlier teams have left. If it fails, so does the caller's first collective on the new team.
        let meeting = const { collective::Call::new(Name::new("shrink")) };
        let timed = Self { timeout: self.timeout, ..successor.clone() };
        let _ = timed.block_as(call, async |context| context.meet(&meeting).await);
        successor
    }
}

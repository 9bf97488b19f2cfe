//! Teams that their members make alone, with no collective on a larger team.

use super::alloc::PAD;
use super::split::strided;
use super::{Team, World, poll_once};
use crate::error::{Error, ErrorKind, Result};
use crate::memory::{Heaps, Origin, TeamState};
use crate::messages::{Engine, Filter, LIBRARY_TEAM, Route};
use crate::runtime::{Awaited, Call, Runtime, TeamKey, Wait, WaitTarget, lock};
use isomem_core::{Bytes, FailureWatch, PeState, Transport};
use std::collections::HashMap;
use std::future::poll_fn;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::pin::Pin;
use std::sync::{Arc, Mutex};
use std::task::{Poll, ready};

/// Set in the first member's answer when all proposed the same offset.
const AGREED: u64 = 1 << 63;
/// The proposal of a member that has no room. It beats every offset.
const NO_ROOM: u64 = GONE - 1;
/// Set in an answer that names a member who has left instead of proposing.
const GONE: u64 = 1 << 62;

/// Says whether a member has failed.
type Failure<'a> = &'a (dyn Fn() -> Option<isomem_core::Error> + Sync);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Key {
    start: usize,
    stride: isize,
    size: usize,
    tag: u64,
}

/// A meeting outlives a call that times out, since the other members may be halfway through it.
enum Subset {
    Meeting(Pin<Box<dyn Future<Output = Result<Team>> + Send>>),
    Met(Team),
}

impl Subset {
    fn poll(&mut self) -> Poll<Result<Team>> {
        let team = match self {
            Self::Meeting(meeting) => ready!(poll_once(meeting.as_mut()))?,
            Self::Met(team) => return Poll::Ready(Ok(team.clone())),
        };
        *self = Self::Met(team.clone());
        Poll::Ready(Ok(team))
    }
}

/// The subsets that this PE has been in. They are kept, so only the first use of each costs messages.
#[derive(Default)]
pub(super) struct Subsets {
    teams: Mutex<HashMap<Key, Subset>>,
}

impl Subsets {
    /// Begins the subset's meeting, or goes on with it. After an error the next call begins afresh.
    fn poll(&self, world: &TeamState, key: Key) -> Poll<Result<Team>> {
        let mut teams = lock(&self.teams);
        let meet =
            || Subset::Meeting(Box::pin(world.runtime.clone().meet(world.heaps.clone(), key)));
        let outcome = ready!(teams.entry(key).or_insert_with(meet).poll());
        if outcome.is_err() {
            teams.remove(&key);
        }
        Poll::Ready(outcome)
    }
}

impl Key {
    fn members(self, me: usize, pes: usize) -> Result<Arc<[u32]>> {
        let Self { start, stride, size, .. } = self;
        let members: Arc<[u32]> = strided(start, stride, size, pes)?.map(|pe| pe as u32).collect();
        if !members.contains(&(me as u32)) {
            let message = format_args!(
                "PE {me} is not in the subset with start {start}, stride {stride} and size {size}"
            );
            return Err(Error::new(ErrorKind::InvalidArgument, message));
        }
        Ok(members)
    }
}

impl Runtime {
    /// Finds a pad at the same offset on all members, as a collective allocation does, through the first.
    async fn meet(self: Arc<Self>, heaps: Arc<Heaps>, key: Key) -> Result<Team> {
        let me = self.transport.pe();
        let members = key.members(me, self.transport.size())?;
        let mut hasher = DefaultHasher::new();
        key.hash(&mut hasher);
        let mut floor = 0;
        loop {
            let block = heaps.take(PAD, floor).ok();
            let proposal = block.as_ref().map_or(NO_ROOM, |block| block.location().offset);
            let answer = self.compare(me, &members, hasher.finish(), proposal).await?;
            floor = answer & !AGREED;
            if answer & AGREED != 0 && floor < NO_ROOM {
                return Ok(Team::new(TeamState::new(
                    &self,
                    &heaps,
                    members,
                    floor,
                    Origin::Subset,
                )));
            }
            block.into_iter().for_each(|block| heaps.give_back_untouched(block));
            if floor & GONE != 0 {
                return Err(PeState::Left.error((floor & !GONE) as usize).into());
            }
            if floor == NO_ROOM {
                return Err(Error::new(
                    ErrorKind::OutOfMemory,
                    "a member has no address space left for another team",
                ));
            }
        }
    }

    /// The highest proposal, with [`AGREED`] if there was no other.
    async fn compare(&self, me: usize, members: &[u32], topic: u64, proposal: u64) -> Result<u64> {
        let (first, others) = (members[0] as usize, &members[1..]);
        let watch = FailureWatch::default();
        // A member that a shrink has left behind counts too.
        let failure = &|| {
            let found = watch.find(&*self.transport, members.iter().map(|&pe| pe as usize));
            found.map(|(pe, state)| self.transport.gone(pe).unwrap_or(state.error(pe)))
        };
        if me != first {
            self.send_word(first, topic, proposal, failure).await?;
            return self.receive_word(first, topic, failure).await;
        }
        let (mut highest, mut agreed) = (proposal, AGREED);
        for &pe in others {
            let theirs = match self.receive_word(pe as usize, topic, failure).await {
                // The others watch only this member, so they must be told.
                Err(error) if error.kind() == ErrorKind::PeerLeft => GONE | u64::from(pe),
                theirs => theirs?,
            };
            (highest, agreed) = (highest.max(theirs), if theirs == proposal { agreed } else { 0 });
        }
        for &pe in others {
            // One that has gone by now shows in the team's first collective.
            let _ = self.send_word(pe as usize, topic, highest | agreed, failure).await;
        }
        Ok(highest | agreed)
    }

    async fn send_word(&self, pe: usize, tag: u64, word: u64, failure: Failure<'_>) -> Result<()> {
        let route = Route { pe, team: LIBRARY_TEAM, rank: self.transport.pe(), tag };
        self.exchange_with(pe, failure, |engine, transport| {
            Ok(engine.try_send(transport, route, Bytes::of(&[word]))?.then_some(()))
        })
        .await
    }

    async fn receive_word(&self, pe: usize, tag: u64, failure: Failure<'_>) -> Result<u64> {
        let filter = Filter { team: LIBRARY_TEAM, from: Some(pe), tag: Some(tag) };
        let (_, bytes) = self
            .exchange_with(pe, failure, |engine, transport| {
                engine.receive_eager(transport, filter, None).transpose()
            })
            .await?;
        Ok(u64::from_ne_bytes(bytes.try_into().expect("a word was sent")))
    }

    /// Repeats `attempt` until it gives something, `pe` has left, or there is a `failure`.
    async fn exchange_with<R>(
        &self,
        pe: usize,
        failure: Failure<'_>,
        attempt: impl Fn(&mut Engine, &dyn Transport) -> Result<Option<R>>,
    ) -> Result<R> {
        poll_fn(|_| {
            // Read first: the peer may send and then leave.
            let failure = failure().map(Error::from).or_else(|| self.cannot_take_part(pe));
            let outcome = self.with_messages(|engine, transport| {
                engine.poll(transport);
                attempt(engine, transport)
            });
            outcome.transpose().or(failure.map(Err)).map_or(Poll::Pending, Poll::Ready)
        })
        .await
    }
}

impl World {
    /// The team of the `size` PEs `start`, `start + stride` and so on. Only they call this.
    ///
    /// The first call for a subset waits for its other members. Later calls return the same team at once, and
    /// it lasts as long as the job. All PEs in order are the world itself.
    ///
    /// On a world [with a timeout](Self::with_timeout) that wait may fail. The others can still get the team,
    /// and this PE gets it by calling again.
    #[track_caller]
    pub fn subset(&self, start: usize, stride: isize, size: usize) -> Result<Team> {
        self.tagged_subset(start, stride, size, 0)
    }

    /// Like [`subset`](Self::subset), with a separate team for each `tag`, as for threads that work side by side.
    #[track_caller]
    pub fn tagged_subset(
        &self,
        start: usize,
        stride: isize,
        size: usize,
        tag: u64,
    ) -> Result<Team> {
        let key = Key { start, stride: if size == 1 { 1 } else { stride }, size, tag };
        if key == (Key { start: 0, stride: 1, size: self.size(), tag: 0 }) {
            return Ok(Team { timeout: None, ..Team::clone(self) });
        }
        let (runtime, call) = (self.runtime(), Call::here("subset"));
        runtime.fork_generation.check()?;
        let target = || {
            let members = key.members(self.pe(), self.size()).unwrap_or_default();
            WaitTarget {
                call,
                awaited: Awaited::Meeting(members.clone(), TeamKey::of(&members, !tag)),
            }
        };
        runtime
            .block(Wait::on(&target).within(self.timeout), &mut || {
                self.state.subsets.poll(&self.inner, key)
            })
            .map_err(|error| error.during("subset"))
    }
}

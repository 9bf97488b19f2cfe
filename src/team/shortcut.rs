//! What core's shortcut needs: the members' pads, and ways to send and to wait.

use crate::memory::{Operand, TeamState};
use isomem_core::collective::{self, Output, PAD_LEN, Shortcut};
use isomem_core::process::try_yield;
use isomem_core::{Admission, Bytes, ContextId, Element, Op, Window};

/// On an oversubscribed machine, how often the shortcut hands over the CPU before it falls back.
const YIELDS: u32 = 4;

pub(super) struct Peers<'a> {
    team: &'a TeamState,
    pauses: u32,
}

impl<'a> Peers<'a> {
    #[inline(always)]
    pub(super) fn of(team: &'a TeamState) -> Self {
        Self { team, pauses: 0 }
    }
}

impl collective::Peers for Peers<'_> {
    #[inline(always)]
    fn pad(&self, rank: usize) -> Window<'_> {
        // SAFETY: `Bases::of_part` checked the range of each member in reach, and the team keeps the transport alive.
        unsafe { Window::from_raw(self.team.pads.as_slice()[rank], PAD_LEN) }
    }

    #[inline(always)]
    fn send(&self, rank: usize, op: &Op<'_>) -> bool {
        let (transport, pe) = (&self.team.runtime.transport, self.team.members[rank] as usize);
        matches!(transport.inject(ContextId::LIBRARY, pe, op), Ok(Admission::Accepted))
    }

    #[inline(always)]
    fn wake(&self, rank: usize) {
        self.team.runtime.transport.wake(self.team.members[rank] as usize);
    }

    #[inline(always)]
    fn pause(&mut self) -> bool {
        let runtime = &self.team.runtime;
        self.pauses += 1;
        if runtime.config.oversubscribed {
            return try_yield() && self.pauses < YIELDS;
        }
        if self.pauses <= runtime.config.tuning.polls {
            runtime.transport.progress();
            return true;
        }
        std::hint::spin_loop();
        self.pauses < runtime.config.tuning.spins
    }
}

#[inline]
pub(super) fn all_to_all<T: Element>(
    core: Shortcut<'_, Peers<'_>>,
    team: &TeamState,
    source: Bytes<'_>,
    target: Operand<'_, Window<'_>>,
) -> bool {
    let TeamState { runtime, members, .. } = team;
    let home = target.home_in(team).filter(|(region, _)| !region.is_on_device());
    let output = Output { window: target.memory, home: home.map(|(_, location)| location) };
    core.all_to_all::<T>(source, output, |rank, segment| {
        runtime.transport.direct(members[rank] as usize, segment)
    })
}

#[cfg(test)]
mod tests {
    use crate::{DataType, ErrorKind, ReduceOp, Setup, Sum, Team, World, threads};
    use isomem_core::Segment;
    use isomem_core::collective::SENT_WORD;
    use std::time::Duration;
    use tracing::level_filters::LevelFilter;

    fn on_teams(body: impl Fn(World) -> crate::Result<()> + Sync) {
        for pes in [1, 2, 3] {
            threads(pes, &body).unwrap();
        }
    }

    /// A shortcut posts with plain stores, so the transport gets no message even if it then falls back.
    fn takes_the_shortcut(world: World) -> crate::Result<()> {
        let team = world.with_timeout(Duration::from_secs(60));
        let sent = |team: &Team| {
            let sync = team.runtime().transport.local(Segment::SYNC).unwrap();
            sync.load(team.inner.pad + SENT_WORD as u64).unwrap()
        };
        let (me, before) = (team.pe(), sent(&team));
        team.barrier()?;
        assert_eq!(team.broadcast([me], 1)?, [1]);
        assert_eq!(team.allreduce([me + 1], Sum)?, [3]);
        assert_eq!(team.allreduce_bytes([me as u32 + 1], DataType::U32, ReduceOp::Xor)?, [3]);
        assert_eq!(sent(&team), before, "a collective went through the transport");
        team.nonblocking().barrier().wait()?;
        assert!(sent(&team) > before, "the count does not show the ordinary way");
        Ok(())
    }

    #[test]
    fn the_shortcut_runs_at_every_log_level() {
        for level in ["off", "error", "warn", "info", "debug", "trace"] {
            let level: LevelFilter = level.parse().unwrap();
            threads(2, |world| {
                let subscriber = tracing_subscriber::fmt().with_max_level(level).with_test_writer();
                tracing::subscriber::with_default(subscriber.finish(), || {
                    assert!(level < LevelFilter::DEBUG || world.runtime().is_recorded());
                    takes_the_shortcut(world)
                })
            })
            .unwrap();
        }
    }

    #[test]
    fn the_shortcut_runs_with_a_timeline_and_shows_in_it() {
        let path =
            std::env::temp_dir().join(format!("isomem-shortcut-{}.json", std::process::id()));
        let outcome = Setup::new().setting("ISOMEM_TRACE", &path).threads(2, takes_the_shortcut);
        let timeline = std::fs::read_to_string(&path).unwrap();
        std::fs::remove_file(path).unwrap();
        outcome.unwrap();
        for name in ["broadcast", "allreduce", "allreduce_bytes"] {
            assert_eq!(timeline.matches(&format!("\"{name}\"")).count(), 2, "{name} in {timeline}");
        }
    }

    /// A handle never takes the shortcut.
    #[test]
    fn members_may_take_either_way() {
        on_teams(|world| {
            let team = world.with_timeout(Duration::from_secs(60));
            let (me, pes) = (world.pe(), world.size());
            for round in 0..200 {
                let (mine, root) = (vec![(me + round) as u16; round % 27], round % pes);
                let (sums, copy) = if (me + round) % 3 == 0 {
                    let handles = team.nonblocking();
                    handles.barrier().wait()?;
                    let sums = handles.allreduce(mine.clone(), Sum).wait()?;
                    (sums, handles.broadcast(mine, root).wait()?)
                } else {
                    team.barrier()?;
                    (team.allreduce(mine.clone(), Sum)?, team.broadcast(mine, root)?)
                };
                assert_eq!(sums, vec![(pes * round + pes * (pes - 1) / 2) as u16; round % 27]);
                assert_eq!(copy, vec![(root + round) as u16; round % 27]);
            }
            Ok(())
        });
    }

    /// The long blocks take longer than the shortcut waits, and in some rounds one member's target is no region.
    #[test]
    fn an_all_to_all_goes_on_from_wherever_its_shortcut_stops() {
        on_teams(|world| {
            let team = world.with_timeout(Duration::from_secs(60));
            let (me, pes) = (world.pe(), world.size());
            let region = team.alloc::<usize>(pes << 16)?;
            for round in 0..120 {
                let block = [100, 1000, 100, 1 << 16][round % 4];
                let blocks = |value: &dyn Fn(usize) -> usize| -> Vec<usize> {
                    (0..pes).flat_map(|pe| vec![round + value(pe); block]).collect()
                };
                let (source, target) = (blocks(&|to| me * pes + to), region.slice(..pes * block)?);
                let arrived = match (me + round) % 7 {
                    0 => team.nonblocking().all_to_all(source, vec![0; pes * block]).wait()?.1,
                    _ => team.all_to_all(source, target)?.1.mine().get().wait()?,
                };
                assert!(arrived == blocks(&|from| from * pes + me), "in round {round}");
            }
            Ok(())
        });
    }

    #[test]
    fn a_mismatch_writes_nothing_and_the_team_goes_on() {
        on_teams(|world| {
            let team = world.with_timeout(Duration::from_secs(60));
            let mut word = [world.pe()];
            let outcome = team.broadcast(&mut word, world.pe()).map(drop).map_err(|e| e.kind());
            assert_eq!(outcome.err(), (world.size() > 1).then_some(ErrorKind::Mismatch));
            assert_eq!(word, [world.pe()]);
            assert_eq!(team.allreduce([1], Sum)?, [world.size()]);
            Ok(())
        });
    }
}

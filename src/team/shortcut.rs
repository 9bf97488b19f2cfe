//! What core's shortcut needs: the members' pads, and a way to wait.

use super::TeamInner;
use crate::Element;
use crate::buffer::Operand;
use crate::runtime::Runtime;
use isomem_core::collective::{self, Output, PAD_LEN, Shortcut};
use isomem_core::{Bytes, Segment, Window};

/// On a crowded machine, how often the shortcut hands over the CPU before it gives way.
const YIELDS: u32 = 4;

/// Where the team's pad lies for each member, if this process can address them all.
pub(super) struct Pads(Box<[*mut u8]>);

// SAFETY: the addresses are those of mappings of the whole process, accessed only through `racy`.
unsafe impl Send for Pads {}
// SAFETY: as above.
unsafe impl Sync for Pads {}

impl Pads {
    pub(super) fn new(runtime: &Runtime, members: &[u32], offset: u64) -> Self {
        let pad = |&pe: &u32| {
            let segment = runtime.transport.direct(pe as usize, Segment::SYNC)?;
            Some(segment.part(offset, PAD_LEN as u64).ok()?.as_ptr())
        };
        Self(members.iter().map(pad).collect::<Option<_>>().unwrap_or_default())
    }
}

pub(super) struct Neighbours<'a> {
    team: &'a TeamInner,
    pauses: u32,
}

impl<'a> Neighbours<'a> {
    #[inline(always)]
    pub(super) fn of(team: &'a TeamInner) -> Self {
        Self { team, pauses: 0 }
    }
}

impl collective::Neighbours for Neighbours<'_> {
    #[inline(always)]
    fn pad(&self, rank: usize) -> Window<'_> {
        // SAFETY: `Pads::new` checked the range, and the team keeps the transport alive.
        unsafe { Window::from_raw(self.team.pads.0[rank], PAD_LEN) }
    }

    #[inline(always)]
    fn wake(&self, rank: usize) {
        self.team.runtime.transport.wake(self.team.members[rank] as usize);
    }

    #[inline(always)]
    fn pause(&mut self) -> bool {
        let runtime = &self.team.runtime;
        self.pauses += 1;
        if runtime.crowded {
            std::thread::yield_now();
            return self.pauses < YIELDS;
        }
        std::hint::spin_loop();
        self.pauses < runtime.tuning.spins
    }
}

#[inline]
pub(super) fn all_to_all<T: Element>(
    core: Shortcut<'_, Neighbours<'_>>,
    team: &TeamInner,
    source: Bytes<'_>,
    target: Operand<'_, Window<'_>>,
) -> bool {
    let TeamInner { runtime, members, .. } = team;
    let home = target.home_in(runtime).filter(|(region, _)| !region.is_on_device());
    let output = Output { window: target.memory, home: home.map(|(_, location)| location) };
    core.all_to_all::<T>(source, output, |rank, segment| {
        runtime.transport.direct(members[rank] as usize, segment)
    })
}

#[cfg(test)]
mod tests {
    use crate::{ErrorKind, Sum, World, threads};
    use std::time::Duration;

    fn on_teams(body: impl Fn(World) -> crate::Result<()> + Sync) {
        for pes in [1, 2, 3] {
            threads(pes, &body).unwrap();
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

    /// The long blocks outlast the shortcut's patience, and in some rounds one member's target is no region.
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

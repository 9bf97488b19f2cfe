//! Whether a team's survivors may go on without its lost members, as far as this member can tell.
//!
//! No member that was declared dead may be able to write here any longer. And those that only fell silent may be alive
//! beyond a partition, so the survivors must outnumber them.

use crate::error::{Error, ErrorKind};
use crate::memory::TeamState;
use crate::messages::Survivors;
use crate::runtime::lock;
use isomem_core::{Isolation, PeState};
use std::task::Poll;
use std::time::Duration;

/// How long a member that has failed gets to exit by itself, before it is killed.
const EXIT_TIME: Duration = Duration::from_secs(1);
/// How long the proof of a death may take to arrive from the PE that has it.
const PROOF_TIME: Duration = Duration::from_secs(2);
/// How long a process may take to end. Unmapping much memory is slow.
const ENDING_TIME: Duration = Duration::from_secs(30);

/// Why a shrink fails on every survivor. The lack of a quorum fails an agreement too. The PEs are numbered in the world.
#[derive(Clone, Copy)]
pub(super) enum Obstacle {
    NoRoom(usize),
    MayWrite(usize),
    /// With one of the silent members.
    NoQuorum(usize),
}

impl Obstacle {
    /// A word that is never zero, and greater for a graver obstacle.
    pub(super) fn to_word(self) -> u64 {
        match self {
            Self::NoRoom(pe) => 1 << 32 | pe as u64,
            Self::MayWrite(pe) => 2 << 32 | pe as u64,
            Self::NoQuorum(pe) => 3 << 32 | pe as u64,
        }
    }

    pub(super) fn is_no_quorum(word: u64) -> bool {
        word >= Self::NoQuorum(0).to_word()
    }

    pub(super) fn error_of(word: u64) -> Option<Error> {
        let pe = word as u32 as usize;
        let (kind, why) = match word >> 32 {
            0 => return None,
            1 => (ErrorKind::OutOfMemory, "has no address space left for another team"),
            2 => (
                ErrorKind::Unsupported,
                "was declared dead, but is not known to have ended, and could still write the survivors' memory directly or by RDMA",
            ),
            _ => (
                ErrorKind::PeerFailed,
                "cannot be reached, and the members on this side are no majority; the others may be going on without them",
            ),
        };
        Some(Error::new(kind, format_args!("PE {pe} {why}")).about(pe))
    }
}

/// Whether the survivors outnumber the silent. Between two halves, that with the first member wins. `sides` has one item for
/// each member that may be alive, in their order: whether it is a survivor.
fn has_quorum(sides: &[bool]) -> bool {
    let survivors = sides.iter().filter(|&&is_survivor| is_survivor).count();
    2 * survivors + usize::from(sides[0]) > sides.len()
}

/// Isolates the members outside `view`, which has not changed for `waited`. It is pending while an obstacle may yet pass.
/// Unless it `is_shrink`, it only looks for a quorum.
pub(super) fn evict(
    team: &TeamState,
    view: &Survivors,
    waited: Duration,
    is_shrink: bool,
) -> Poll<Option<Obstacle>> {
    let (transport, settled) = (&team.runtime.transport, lock(&team.left_out));
    let (mut survivors, mut sides) = (view.pes.iter().peekable(), Vec::new());
    let (mut silent, mut may_write, mut is_ending) = (None, None, false);
    for (rank, member) in team.members.iter().enumerate() {
        if survivors.next_if_eq(&member).is_some() {
            sides.push(true);
            continue;
        }
        let (pe, state) = (*member as usize, transport.state(*member as usize));
        // One that has left in good order takes no further part, and one that an earlier shrink left out has been seen to.
        let matters = if is_shrink { state.is_alarming() } else { state == PeState::Dead };
        if !matters || settled.binary_search(&rank).is_ok() {
            continue;
        }
        let isolation =
            transport.isolate(pe, is_shrink && (state.is_dead() || waited >= EXIT_TIME));
        is_ending |= is_shrink && isolation == Isolation::Pending;
        may_write =
            may_write.or((state.is_dead() && isolation >= Isolation::Pending).then_some(pe));
        if state == PeState::Dead && isolation != Isolation::Ended {
            sides.push(false);
            silent.get_or_insert(pe);
        }
    }
    let obstacle = silent
        .filter(|_| !has_quorum(&sides))
        .map(Obstacle::NoQuorum)
        .or(may_write.filter(|_| is_shrink).map(Obstacle::MayWrite));
    let is_patient = is_ending && waited < ENDING_TIME || obstacle.is_some() && waited < PROOF_TIME;
    if is_patient { Poll::Pending } else { Poll::Ready(obstacle) }
}

#[cfg(test)]
mod tests {
    use super::has_quorum;

    /// Each member is on one of two sides, or is dead and known to be so on neither side, on either or on both.
    #[test]
    fn of_two_sides_at_most_one_has_a_quorum() {
        for (size, code) in
            (1..=6).flat_map(|size| (0..6usize.pow(size)).map(move |code| (size, code)))
        {
            let fates = Vec::from_iter((0..size).map(|member| code / 6usize.pow(member) % 6));
            let wins = [0, 1].map(|side| {
                let may_live = fates.iter().filter(|&&fate| fate != 3 + side && fate != 5);
                fates.contains(&side)
                    && has_quorum(&Vec::from_iter(may_live.map(|&fate| fate == side)))
            });
            assert_ne!(wins, [true; 2], "{fates:?}");
            assert!(wins.contains(&true) || fates.iter().any(|&fate| fate > 1), "{fates:?}");
        }
    }
}

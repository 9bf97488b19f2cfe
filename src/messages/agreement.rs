//! An agreement among a team's survivors, which ends however many of them are lost meanwhile. `Team::agree` and
//! `Team::shrink` are its front.
//!
//! A member's *view* is the members that it takes to be running. Views only shrink, and the news of each departure reaches
//! all, so the views become equal. A *round* runs on a tree over one view, and ends only if all in that view have just that view:
//!
//! 1. The votes are merged on the way up.
//! 2. The root proposes the result, and each member *accepts* it on the way down. Its *ballot* is the name of the view.
//! 3. The ballots go up again.
//! 4. Once the root sees one ballot on all members, it commits that, and the commit goes down.
//!
//! A member whose view changes begins a new round, and its vote brings along the ballot that it has accepted. If all
//! bring the same, the root commits it at once. So no two members decide differently: a commit means that every member of
//! its view had accepted, a later view has only such members, and its root therefore proposes nothing new. Only views with no
//! member in common can differ, so the caller's votes say whether their view has a quorum, and it discards
//! a decision that a round without one has committed.
//!
//! A member that has decided answers whoever is still in that agreement, whenever its engine is polled.

use super::link::Frame;
use super::{Engine, Queued, Table};
use isomem_core::{PeState, Transport};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::Arc;
use zerocopy::{FromBytes, Immutable, IntoBytes};

/// How many children a member has in the tree.
const FAN_OUT: usize = 4;

/// The decision has the greatest of each word.
pub type Vote = [u64; 5];

/// The members of a team that this PE takes to be running.
#[derive(Clone)]
pub struct Survivors {
    /// Numbered in the world, and in the team's order.
    pub pes: Arc<[u32]>,
    /// This PE's index.
    place: usize,
    /// It is never zero.
    id: u64,
}

impl Survivors {
    /// `None` if this PE is not running itself.
    pub fn of(transport: &dyn Transport, members: &[u32]) -> Option<Self> {
        let is_running = |&pe: &u32| transport.state(pe as usize) == PeState::Running;
        let pes: Arc<[u32]> = members.iter().copied().filter(is_running).collect();
        let place = pes.iter().position(|&pe| pe as usize == transport.pe())?;
        Some(Self { id: BuildHasherDefault::<DefaultHasher>::new().hash_one(&pes) | 1, pes, place })
    }

    fn parent(&self) -> Option<usize> {
        Some(self.pes[self.place.checked_sub(1)? / FAN_OUT] as usize)
    }

    fn children(&self) -> impl Iterator<Item = usize> {
        self.pes.iter().skip(FAN_OUT * self.place + 1).take(FAN_OUT).map(|&pe| pe as usize)
    }
}

/// What every member that ends an agreement gets.
#[derive(Clone)]
pub struct Decision {
    /// Those whose votes it has. Some may have been lost since.
    pub survivors: Survivors,
    /// Their votes, merged.
    pub vote: Vote,
    /// The merged votes of the round that has committed it, which may have had fewer members.
    pub last_vote: Vote,
}

/// The kinds of note. The first two go to a parent, and the last answers an `ASK`.
const VOTE: u64 = 0;
const ACCEPT: u64 = 1;
const PROPOSE: u64 = 2;
const COMMIT: u64 = 3;
/// Asks for the commit, and for word as soon as the receiver is recovering.
const ASK: u64 = 4;
const RECOVERING: u64 = 5;
const REVOKED: u64 = 6;

/// What one member tells another.
#[derive(Clone, Copy, Default, FromBytes, IntoBytes, Immutable)]
#[repr(C)]
pub(super) struct Note {
    kind: u64,
    /// Which of the team's agreements it is about, from 0.
    number: u64,
    view: u64,
    /// The ballot that all of the sender's subtree has accepted, or zero.
    ballot: u64,
    vote: Vote,
}

struct Round {
    view: Survivors,
    vote: Vote,
    /// The kind of note that is to go up next, if any is.
    due: Option<u64>,
}

/// One member's side of a team's agreements.
#[derive(Default)]
pub(super) struct Agreement {
    /// How many have been decided, which is also the number of the next.
    number: u64,
    /// That of the last decision.
    commit: Note,
    /// The last decision, until it is taken.
    outcome: Option<Decision>,
    round: Option<Round>,
    accepted: Option<Decision>,
    /// By PE, the last note from below. It may be for a round that this member has yet to begin.
    votes: Table<Note>,
    /// By PE, the number of the agreement that it has asked about.
    askers: Table<u64>,
    /// By PE that has been asked, whether it has answered that it is recovering.
    asked: Table<bool>,
    revokers: Vec<usize>,
    /// Whether this member is in an agreement that a failure has brought it to.
    is_recovering: bool,
    outbox: Vec<(usize, Note)>,
}

impl Agreement {
    /// Whether this member has voted, so that others may need it after it has dropped the team.
    pub(super) fn has_begun(&self) -> bool {
        self.number > 0 || self.round.is_some()
    }

    fn send(&mut self, pes: impl IntoIterator<Item = usize>, kind: u64, note: Note) {
        self.outbox.extend(pes.into_iter().map(|pe| (pe, Note { kind, ..note })));
    }

    /// A note about the current agreement.
    fn note(&self) -> Note {
        Note { number: self.number, ..Note::default() }
    }

    fn begin_round(&mut self, view: &Survivors, vote: Vote) {
        if self.outcome.is_some()
            || self.round.as_ref().is_some_and(|round| round.view.id == view.id)
        {
            return;
        }
        // A child may have decided already, and would then send nothing by itself.
        if self.accepted.is_some() {
            self.send(view.children(), ASK, self.note());
        }
        self.round = Some(Round { view: view.clone(), vote, due: Some(VOTE) });
        self.advance();
    }

    /// Passes the subtree's notes up once they are all there. The root acts on them instead.
    fn advance(&mut self) {
        let Some(Round { view, vote, due: Some(kind) }) = &self.round else { return };
        let ballot = self.accepted.as_ref().map_or(0, |accepted| accepted.survivors.id);
        let mut sum = Note { kind: *kind, number: self.number, view: view.id, ballot, vote: *vote };
        for child in view.children() {
            let is_current =
                |it: &&Note| (it.kind, it.number, it.view) == (sum.kind, sum.number, sum.view);
            let Some(note) = self.votes.get(&(child as u64)).filter(is_current) else { return };
            sum.ballot = if note.ballot == sum.ballot { sum.ballot } else { 0 };
            sum.vote = std::array::from_fn(|word| sum.vote[word].max(note.vote[word]));
        }
        match view.parent() {
            Some(parent) => {
                self.outbox.push((parent, sum));
                self.round.iter_mut().for_each(|round| round.due = None);
            }
            None if sum.ballot != 0 => self.commit(None, sum),
            None => self.accept(sum),
        }
    }

    fn accept(&mut self, proposal: Note) {
        let Some(round) = self.round.as_mut().filter(|round| round.view.id == proposal.view) else {
            return;
        };
        round.due = Some(ACCEPT);
        let survivors = round.view.clone();
        self.send(survivors.children(), PROPOSE, proposal);
        self.accepted = Some(Decision { survivors, vote: proposal.vote, last_vote: proposal.vote });
        self.advance();
    }

    /// Decides what this member has accepted, and tells all that may be waiting for it but the PE that it heard `from`.
    fn commit(&mut self, from: Option<usize>, commit: Note) {
        let (Some(decision), Some(round)) = (self.accepted.take(), self.round.take()) else {
            return;
        };
        let number = self.number;
        let mut waiting =
            Vec::from_iter(decision.survivors.children().chain(round.view.children()));
        waiting.extend(round.view.parent());
        waiting.extend(
            self.votes.extract_if(|_, note| note.number <= number).map(|(pe, _)| pe as usize),
        );
        waiting
            .extend(self.askers.extract_if(|_, asked| *asked <= number).map(|(pe, _)| pe as usize));
        waiting.sort_unstable();
        waiting.dedup();
        waiting.retain(|&pe| Some(pe) != from);
        self.send(waiting, COMMIT, commit);
        self.asked.clear();
        (self.number, self.commit) = (number + 1, commit);
        (self.outcome, self.is_recovering) =
            (Some(Decision { last_vote: commit.vote, ..decision }), false);
    }

    fn hear(&mut self, pe: usize, note: Note) {
        let is_accepted = |decision: &Decision| decision.survivors.id == note.ballot;
        match note.kind {
            REVOKED => self.revokers.push(pe),
            VOTE | ACCEPT | ASK if note.number + 1 == self.number => {
                self.send([pe], COMMIT, self.commit);
            }
            _ if note.number < self.number => {}
            VOTE | ACCEPT => {
                self.votes.insert(pe as u64, note);
                self.advance();
            }
            ASK => {
                self.askers.insert(pe as u64, note.number);
                self.send(self.is_recovering.then_some(pe), RECOVERING, self.note());
            }
            _ if note.number > self.number => {}
            PROPOSE => self.accept(note),
            COMMIT if self.accepted.as_ref().is_some_and(is_accepted) => {
                self.commit(Some(pe), note)
            }
            RECOVERING => _ = self.asked.insert(pe as u64, true),
            _ => {}
        }
    }
}

impl Engine {
    fn with_agreement<R>(&mut self, team: u64, work: impl FnOnce(&mut Agreement) -> R) -> R {
        let agreement = self.agreements.entry(team).or_default();
        let outcome = work(agreement);
        for (pe, note) in std::mem::take(&mut agreement.outbox) {
            self.queue(pe, Queued::Note(team, Box::new(note)));
        }
        outcome
    }

    pub(super) fn hear_note(&mut self, pe: usize, team: u64, bytes: &[u8]) {
        let note = Note::read_from_bytes(bytes).expect("a note was sent");
        self.with_agreement(team, |agreement| agreement.hear(pe, note));
    }

    pub(super) fn send_note(
        &mut self,
        transport: &dyn Transport,
        pe: usize,
        team: u64,
        note: &Note,
    ) -> isomem_core::Result<bool> {
        let (context, bytes) =
            (isomem_core::ContextId::LIBRARY, isomem_core::Bytes::of(note.as_bytes()));
        self.links.send(transport, context, pe, Frame::Note([team]), bytes)
    }

    /// Takes part in the team's next agreement with this `view`, and gives the decision once there is one. The caller comes
    /// back with each new view. With none, it only looks.
    pub fn agree(
        &mut self,
        transport: &dyn Transport,
        team: u64,
        view: Option<(&Survivors, Vote)>,
    ) -> Option<Decision> {
        self.poll(transport);
        let decision = self.with_agreement(team, |agreement| {
            view.into_iter().for_each(|(view, vote)| agreement.begin_round(view, vote));
            agreement.outcome.take()
        });
        self.flush(transport);
        decision
    }

    /// Says that this member will send and receive nothing on the team before its next agreement has ended.
    pub fn begin_recovery(&mut self, team: u64) {
        self.with_agreement(team, |agreement| {
            agreement.is_recovering = true;
            let askers = Vec::from_iter(agreement.askers.keys().map(|&pe| pe as usize));
            agreement.send(askers, RECOVERING, agreement.note());
        });
    }

    /// Says to `members` that this one will do so no more at all.
    pub fn revoke(&mut self, transport: &dyn Transport, team: u64, members: &[u32]) {
        self.with_agreement(team, |agreement| {
            if !agreement.revokers.contains(&transport.pe()) {
                agreement.revokers.push(transport.pe());
                let others =
                    members.iter().map(|&pe| pe as usize).filter(|&pe| pe != transport.pe());
                agreement.send(others, REVOKED, Note::default());
            }
        });
        self.flush(transport);
    }

    /// The member that makes it vain to wait for `pe`, or for any member, because it has said one of those two things.
    /// All that it sent before has arrived by then.
    #[inline]
    pub fn withdrawn_member(
        &mut self,
        transport: &dyn Transport,
        team: u64,
        pe: Option<usize>,
    ) -> Option<usize> {
        let may_recover = pe.filter(|&pe| transport.departures().all > 0 && pe != transport.pe());
        if may_recover.is_none() && !self.agreements.contains_key(&team) {
            return None;
        }
        let found = self.with_agreement(team, |agreement| {
            let revoker =
                agreement.revokers.iter().copied().find(|&it| pe.is_none_or(|pe| pe == it));
            // While another thread is in the agreement too, that will end.
            let Some(pe) = may_recover.filter(|_| !agreement.is_recovering) else { return revoker };
            if !agreement.asked.contains_key(&(pe as u64)) {
                agreement.send([pe], ASK, agreement.note());
            }
            revoker.or(agreement.asked.entry(pe as u64).or_default().then_some(pe))
        });
        self.flush(transport);
        found
    }

    /// Forgets the agreements of the teams that every member has dropped. It is for before the first agreement on a team.
    pub fn forget_agreements(&mut self, is_in_use: impl Fn(u64) -> bool) {
        self.agreements.retain(|&team, agreement| {
            !agreement.has_begun() && self.teams.contains_key(&team) || is_in_use(team)
        });
    }
}

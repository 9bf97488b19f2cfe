//! What a wait is for. It is plain data until the wait has lasted, and only then put into words.

use super::runs::{Pes, runs};
use super::slate::{NO_PEER, Notice, Text};
use crate::memory::Region;
use crate::order::sorted;
use crate::team::TeamInner;
use crate::{Atomic, Compare};
use isomem_core::Segment;
use std::fmt;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::panic::Location;
use std::sync::Arc;
use zerocopy::FromZeros;

/// Where in the user's source a call is. It shows as ` (src/main.rs:88)`, or as nothing.
#[derive(Clone, Copy, Default)]
pub(crate) struct Site(pub(crate) Option<&'static Location<'static>>);

impl Site {
    #[inline(always)]
    #[track_caller]
    pub(crate) fn here() -> Self {
        Self(Some(Location::caller()))
    }

    #[inline(always)]
    pub(super) fn address(self) -> usize {
        self.0.map_or(0, |location| std::ptr::from_ref(location).addr())
    }

    pub(crate) fn filter(self, is_shown: bool) -> Self {
        Self(self.0.filter(|_| is_shown))
    }
}

impl fmt::Display for Site {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.map_or(Ok(()), |site| write!(f, " ({}:{})", site.file(), site.line()))
    }
}

/// A call of the user's.
#[derive(Clone, Copy)]
pub(crate) struct Call {
    pub(crate) name: &'static str,
    pub(crate) site: Site,
}

impl Call {
    #[inline(always)]
    #[track_caller]
    pub(crate) fn here(name: &'static str) -> Self {
        Self { name, site: Site::here() }
    }

    /// One whose site is not known, since that would cost a put something.
    #[inline(always)]
    pub(crate) fn named(name: &'static str) -> Self {
        Self { name, site: Site(None) }
    }
}

/// A team's name among all PEs.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct TeamKey(pub(super) u64);

impl TeamKey {
    pub(crate) const NONE: Self = Self(0);
    pub(crate) const WORLD: Self = Self(1);

    /// `mark` tells apart the teams that have these members.
    pub(crate) fn of(members: &[u32], mark: u64) -> Self {
        Self(BuildHasherDefault::<DefaultHasher>::new().hash_one((members, mark)) | 2)
    }
}

/// What one word must come to.
#[derive(Clone, Copy)]
pub(crate) struct Condition {
    compare: Compare,
    operand: u64,
    show: fn(u64) -> String,
}

impl Condition {
    #[inline(always)]
    pub(crate) fn new<T: Atomic>(compare: Compare, value: T) -> Self {
        Self {
            compare,
            operand: value.to_operand(),
            show: |bits| format!("{:?}", T::from_operand(bits)),
        }
    }
}

impl fmt::Display for Condition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let relation = match self.compare {
            Compare::Eq => "",
            Compare::Ne => "other than ",
            Compare::Gt => "over ",
            Compare::Ge => "at least ",
            Compare::Lt => "under ",
            Compare::Le => "at most ",
        };
        write!(f, " to be {relation}{}", (self.show)(self.operand))
    }
}

#[derive(Clone)]
pub(crate) enum Awaited {
    /// The other members, in the team's collective of this number.
    Members(Arc<TeamInner>, u64),
    /// The other members, in a call that has no number.
    Meeting(Arc<[u32]>, TeamKey),
    /// `len` of this PE's words, of `size` bytes each, from `offset` of the region's segment.
    Words {
        region: Arc<Region>,
        offset: usize,
        len: usize,
        size: usize,
        condition: Option<Condition>,
    },
    /// This PE's own ops, at one PE or at any.
    Ops(Option<usize>),
    /// What follows the call's name, and the PE that is waited for.
    Other(String, Option<usize>),
}

#[derive(Clone)]
pub(crate) struct Subject {
    pub(crate) call: Call,
    pub(crate) awaited: Awaited,
}

impl Subject {
    #[inline]
    pub(crate) fn ops(call: Call, pe: Option<usize>) -> Self {
        Self { call, awaited: Awaited::Ops(pe) }
    }

    /// A transfer does not note its site, so that of the wait stands in.
    pub(crate) fn or_at(mut self, site: Site) -> Self {
        self.call.site = Site(self.call.site.0.or(site.0));
        self
    }

    /// As in `barrier 41 on team world (src/main.rs:88)`.
    pub(crate) fn text(&self, shows_sites: bool) -> String {
        let detail = match &self.awaited {
            Awaited::Members(team, number) if team.key == TeamKey::WORLD => {
                format!(" {number} on team world")
            }
            Awaited::Members(team, number) => {
                format!(" {number} on the team of {}", Pes(&sorted(team.members.to_vec())))
            }
            Awaited::Meeting(members, _) => format!(" of {}", Pes(&sorted(members.to_vec()))),
            &Awaited::Words { ref region, offset, len, size, condition } => {
                let condition =
                    condition.map(|condition| condition.to_string()).unwrap_or_default();
                format!(" for {}{condition}", words(region, offset, len, size, shows_sites))
            }
            Awaited::Ops(pe) => pe.map(|pe| format!(" of ops on PE {pe}")).unwrap_or_default(),
            Awaited::Other(detail, _) => format!(" {detail}"),
        };
        format!("{}{detail}{}", self.call.name, self.call.site.filter(shows_sites))
    }

    pub(super) fn notice(&self, shows_sites: bool) -> Notice {
        let (members, team, number, peer): (&[u32], _, _, _) = match self.awaited {
            Awaited::Members(ref team, number) => (&team.members, team.key, number, None),
            Awaited::Meeting(ref members, key) => (members, key, 0, None),
            Awaited::Words { .. } => (&[], TeamKey::NONE, 0, None),
            Awaited::Ops(pe) | Awaited::Other(_, pe) => (&[], TeamKey::NONE, 0, pe),
        };
        let (peer, text) =
            (peer.map_or(NO_PEER, |pe| pe as u32), Text::new(&self.text(shows_sites)));
        let mut notice = Notice { team: team.0, number, peer, text, ..Notice::new_zeroed() };
        notice
            .members
            .iter_mut()
            .zip(runs(&sorted(members.to_vec())))
            .for_each(|(place, run)| *place = run);
        notice
    }
}

fn words(region: &Region, offset: usize, len: usize, size: usize, shows_sites: bool) -> String {
    if let Some(site) = region.site.filter(shows_sites).0 {
        let (first, (file, line)) =
            ((offset - region.start.offset as usize) / size, (site.file(), site.line()));
        return match len {
            1 => format!("word {first} of the region from {file}:{line}"),
            _ => format!("words {first}..{} of the region from {file}:{line}", first + len),
        };
    }
    let words = if len == 1 { "the word".to_owned() } else { format!("{len} words") };
    format!("{words} at {}", place_name(region.location(offset)))
}

/// The same on every PE, unlike an address.
pub(crate) fn place_name(place: isomem_core::Location) -> String {
    let memory = match place.segment {
        Segment::GLOBALS => "the globals",
        Segment::OWN => "the PE's own allocations",
        Segment::DEVICE => "device memory",
        _ => "the symmetric heap",
    };
    format!("byte {} of {memory}", place.offset)
}

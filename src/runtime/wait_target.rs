//! What a wait is for. It is plain data until the wait has lasted, and only then do diagnostics put it into words.

use isomem_core::{Atomic, Compare, Segment};
use std::fmt;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::panic::Location;
use std::sync::Arc;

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
pub(crate) struct TeamKey(pub(crate) u64);

impl TeamKey {
    pub(crate) const NONE: Self = Self(0);
    pub(crate) const WORLD: Self = Self(1);

    /// `mark` tells apart the teams that have these members.
    pub(crate) fn of(members: &[u32], mark: impl std::hash::Hash) -> Self {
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
    Members(Arc<[u32]>, TeamKey, u64),
    /// The other members, in a call that has no number.
    Meeting(Arc<[u32]>, TeamKey),
    /// `len` of this PE's words, of `size` bytes each, from `first` on.
    Words {
        first: isomem_core::Location,
        /// The offset of their region, and where that was allocated.
        region: (u64, Site),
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
pub(crate) struct WaitTarget {
    pub(crate) call: Call,
    pub(crate) awaited: Awaited,
}

impl WaitTarget {
    #[inline]
    pub(crate) fn ops(call: Call, pe: Option<usize>) -> Self {
        Self { call, awaited: Awaited::Ops(pe) }
    }

    /// A transfer does not note its site, so that of the wait stands in.
    pub(crate) fn or_at(mut self, site: Site) -> Self {
        self.call.site = Site(self.call.site.0.or(site.0));
        self
    }
}

/// Words for a location that are the same on every PE, unlike its address.
pub(crate) fn location_name(location: isomem_core::Location) -> String {
    let memory = match location.segment {
        Segment::GLOBALS => "the globals",
        Segment::OWN => "the PE's own allocations",
        Segment::DEVICE => "device memory",
        _ => "the symmetric heap",
    };
    format!("byte {} of {memory}", location.offset)
}

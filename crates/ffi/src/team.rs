//! Team handles, and the routines that ask about a team.

use crate::address::is_constant;
use crate::argument::{give, refuse};
use crate::job::job;
use crate::pool::Pool;
use isomem::{Result, Team};
use std::ffi::{c_int, c_long, c_void};
use std::ptr::{null_mut, without_provenance_mut};

bitflags::bitflags! {
    /// The `SHMEM_TEAM_` flags, which say what fields of a [`TeamConfig`] a routine is to use.
    struct ConfigMask: c_long {
        const NUM_CONTEXTS = 1;
    }
}

/// `None` once it is destroyed.
type Entry = Option<(Team, TeamConfig)>;

static TEAMS: Pool<Entry> = Pool::new();

/// `shmem_team_config_t`. It is only remembered: a team can have any number of contexts.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct TeamConfig {
    num_contexts: c_int,
}

impl TeamConfig {
    pub unsafe fn read(config: *const Self, mask: c_long) -> Result<Self> {
        if !ConfigMask::from_bits_retain(mask).contains(ConfigMask::NUM_CONTEXTS) {
            return Ok(Self::default());
        }
        let missing =
            || refuse!(InvalidArgument, "config is a null pointer, but its mask is {mask}");
        // SAFETY: the crate's contract.
        unsafe { config.as_ref() }.copied().ok_or_else(missing)
    }
}

/// `shmem_team_t`.
#[derive(Clone, Copy, PartialEq)]
#[repr(transparent)]
pub struct TeamHandle(*mut Entry);

impl TeamHandle {
    pub const INVALID: Self = Self(null_mut());
    pub const WORLD: Self = Self(without_provenance_mut(1));
    pub const SHARED: Self = Self(without_provenance_mut(2));

    pub fn new(team: Option<Team>, config: TeamConfig) -> Self {
        team.map_or(Self::INVALID, |team| Self(TEAMS.add(Some((team, config)))))
    }

    #[inline(always)]
    fn entry(self) -> Result<Option<(&'static Team, TeamConfig)>> {
        let job = job()?;
        match self {
            Self::WORLD => Ok(Some((&job.world, TeamConfig::default()))),
            Self::SHARED => Ok(Some((&job.machine, TeamConfig::default()))),
            // SAFETY: any other handle is null or came from the pool.
            _ => match unsafe { self.0.as_ref() } {
                Some(Some((team, config))) => Ok(Some((team, *config))),
                Some(None) => Err(refuse!(InvalidArgument, "the team has been destroyed")),
                None => Ok(None),
            },
        }
    }

    /// Makes the handle stale.
    ///
    /// # Safety
    /// No other thread uses it.
    pub unsafe fn remove(self) {
        // SAFETY: the caller's promise.
        unsafe { TEAMS.remove(self.0) }
    }

    pub fn address(self) -> usize {
        self.0.addr()
    }

    /// `None` for `SHMEM_TEAM_INVALID`.
    #[inline(always)]
    pub fn get(self) -> Result<Option<&'static Team>> {
        Ok(self.entry()?.map(|(team, _)| team))
    }
}

/// For the last finalize.
pub fn forget_all() {
    // SAFETY: no other call may overlap that.
    unsafe { TEAMS.clear() };
}

fn number(pe: Option<usize>) -> c_int {
    pe.map_or(-1, |pe| pe as c_int)
}

pub fn my_pe(team: TeamHandle) -> Result<c_int> {
    Ok(number(team.get()?.map(Team::pe)))
}

pub fn n_pes(team: TeamHandle) -> Result<c_int> {
    Ok(number(team.get()?.map(Team::size)))
}

pub fn translate(from: TeamHandle, pe: c_int, to: TeamHandle) -> Result<c_int> {
    Ok(number(from.get()?.zip(to.get()?).and_then(|(from, to)| from.translate(pe as usize, to))))
}

pub unsafe fn get_config(team: TeamHandle, mask: c_long, config: *mut TeamConfig) -> Result<bool> {
    let Some((_, own)) = team.entry()? else { return Ok(false) };
    if ConfigMask::from_bits_retain(mask).contains(ConfigMask::NUM_CONTEXTS) {
        // SAFETY: the crate's contract.
        unsafe { give("config", config, own) }?;
    }
    Ok(true)
}

/// Null where loads and stores cannot reach, and for anything that does not exist.
pub fn ptr(team: TeamHandle, address: *const c_void, pe: c_int) -> Result<*mut c_void> {
    let job = job()?;
    let pe = team.get()?.and_then(|team| team.translate(pe as usize, &job.world));
    let reach = |pe: usize| match job.find(address.addr(), 1) {
        Some(_) if pe == job.world.pe() => Some(address.cast_mut()),
        Some(at) => job.mapped(at, pe).map(<*mut u8>::cast),
        None => is_constant(address.addr(), 1).then_some(address.cast_mut()),
    };
    Ok(pe.and_then(reach).unwrap_or_default())
}

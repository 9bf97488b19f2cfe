//! Contexts, and the ordering and completion of their ops.

use crate::address::{bytes, window};
use crate::argument::{give, refuse};
use crate::job::{Job, job, running};
use crate::locked;
use crate::pool::Pool;
use crate::team::TeamHandle;
use isomem::raw::{Location, Op, RawContext, Update, Window};
use isomem::{Error, Result};
use std::collections::BTreeSet;
use std::ffi::c_int;
use std::ptr::{null_mut, with_exposed_provenance_mut, without_provenance_mut};
use std::sync::Mutex;

static CONTEXTS: Pool<Context> = Pool::new();
/// The addresses of each live context's team and of the context, so that destroying a team finds its own at once.
static BY_TEAM: Mutex<BTreeSet<(usize, usize)>> = Mutex::new(BTreeSet::new());

/// What a `shmem_ctx_t` points to. Inline code reads the first two fields, as `struct isomem_ctx`.
#[derive(Default)]
#[repr(C)]
pub struct Context {
    pes: usize,
    world_pes: *const c_int,
    /// `None` once the context is destroyed.
    parts: Option<Parts>,
}

struct Parts {
    raw: RawContext,
    team: TeamHandle,
    world_pes: Vec<c_int>,
}

/// `shmem_ctx_t`.
#[derive(Clone, Copy, PartialEq)]
#[repr(transparent)]
pub struct ContextHandle(*mut Context);

/// A routine's context and PE arguments, checked. The PE is numbered in the world.
#[derive(Clone, Copy)]
pub struct Route {
    pub job: &'static Job,
    raw: &'static RawContext,
    pe: usize,
}

/// By when an op must have finished with the caller's buffers, which OpenSHMEM calls local completion.
#[derive(Clone, Copy, PartialEq)]
pub enum By {
    /// By the return of the routine, as in `shmem_put`.
    Return,
    /// By the context's next quiet, as in `shmem_put_nbi`.
    Quiet,
}

impl Route {
    /// Starts `op`. With [`By::Return`], it also waits until the buffers may be reused.
    ///
    /// # Safety
    /// With [`By::Quiet`], the op's data and `reply` stay valid until the context's next quiet.
    #[inline(always)]
    pub unsafe fn send(self, by: By, op: &Op<'_>, reply: Window<'_>) -> Result<()> {
        match by {
            By::Return => self.run(op, reply),
            // SAFETY: the caller's promise, and a context has a quiet before it is dropped.
            By::Quiet => unsafe { self.job.memory.start(self.raw, self.pe, op, reply) },
        }
    }

    #[inline(always)]
    pub fn run(self, op: &Op<'_>, reply: Window<'_>) -> Result<()> {
        self.job.memory.run(self.raw, self.pe, op, reply)
    }

    #[inline(always)]
    pub fn try_update(self, at: Location, update: Update) -> bool {
        self.job.memory.try_update(self.raw, self.pe, at, update)
    }

    /// Where the target has `at` in this process, if loads and stores reach it.
    pub fn direct(self, at: Location) -> Option<*mut u8> {
        self.job.mapped(at, self.pe)
    }

    pub fn wake(self) {
        self.job.memory.wake(self.pe);
    }

    pub fn quiet(self) -> Result<()> {
        self.job.memory.quiet(self.raw, Some(self.pe))
    }
}

impl ContextHandle {
    const INVALID: Self = Self(null_mut());
    pub const DEFAULT: Self = Self(without_provenance_mut(1));

    /// `None` is the default context.
    #[inline(always)]
    fn parts(self) -> Result<Option<&'static Parts>> {
        if self == Self::DEFAULT {
            return Ok(None);
        }
        // SAFETY: any other handle is null or came from the pool.
        match unsafe { self.0.as_ref() } {
            Some(Context { parts: Some(parts), .. }) => Ok(Some(parts)),
            Some(_) => Err(refuse!(InvalidArgument, "the context has been destroyed")),
            None => Err(refuse!(InvalidArgument, "the context is SHMEM_CTX_INVALID")),
        }
    }

    #[inline(always)]
    pub fn find_route(self, pe: c_int) -> Option<Route> {
        let (job, pe) = (running()?, pe as usize);
        if self == Self::DEFAULT {
            return (pe < job.world.size()).then_some(Route { job, raw: &job.default_context, pe });
        }
        // SAFETY: any other handle is null or came from the pool.
        let Parts { raw, world_pes, .. } = unsafe { self.0.as_ref() }?.parts.as_ref()?;
        Some(Route { job, raw, pe: *world_pes.get(pe)? as usize })
    }

    /// Like [`find_route`](Self::find_route), with an error that says why not.
    #[inline(always)]
    pub fn route(self, pe: c_int) -> Result<Route> {
        self.find_route(pe).ok_or_else(|| self.no_route(pe))
    }

    #[cold]
    fn no_route(self, pe: c_int) -> Error {
        let size = || {
            let all = job()?.world.size();
            Ok(self.parts()?.map_or(all, |parts| parts.world_pes.len()))
        };
        size().map_or_else(
            |error| error,
            |size| refuse!(OutOfBounds, "PE {pe} is out of bounds for {size} PEs"),
        )
    }

    /// Does `action` with the context, or nothing for `SHMEM_CTX_INVALID`.
    #[inline(always)]
    fn with_raw(self, action: impl FnOnce(&Job, &RawContext) -> Result<()>) -> Result<()> {
        let job = job()?;
        if self == Self::INVALID {
            return Ok(());
        }
        action(job, self.parts()?.map_or(&job.default_context, |parts| &parts.raw))
    }
}

pub unsafe fn create(team: TeamHandle, handle: *mut ContextHandle) -> Result<bool> {
    let world = &job()?.world;
    // SAFETY: the crate's contract.
    unsafe { give("ctx", handle, ContextHandle::INVALID) }?;
    let Some(members) = team.get()? else { return Ok(false) };
    let in_world = |pe| members.translate(pe, world).map(|pe| pe as c_int);
    let world_pes: Vec<c_int> = (0..members.size()).filter_map(in_world).collect();
    let context = CONTEXTS.add(Context {
        pes: world_pes.len(),
        world_pes: world_pes.as_ptr(),
        parts: Some(Parts { raw: RawContext::new(world), team, world_pes }),
    });
    locked(&BY_TEAM).insert((team.address(), context.expose_provenance()));
    // SAFETY: the crate's contract.
    unsafe { give("ctx", handle, ContextHandle(context)) }.map(|()| true)
}

pub unsafe fn destroy(context: ContextHandle) -> Result<()> {
    if crate::job::skips_clean_up() {
        return Ok(());
    }
    if context == ContextHandle::DEFAULT {
        return Err(refuse!(InvalidArgument, "SHMEM_CTX_DEFAULT cannot be destroyed"));
    }
    quiet(context)?;
    if let Ok(Some(parts)) = context.parts() {
        locked(&BY_TEAM).remove(&(parts.team.address(), context.0.addr()));
    }
    // SAFETY: the crate's contract.
    unsafe { CONTEXTS.remove(context.0) };
    Ok(())
}

pub unsafe fn destroy_those_of(team: TeamHandle) -> Result<()> {
    let of_team = (team.address(), 0)..=(team.address(), usize::MAX);
    let own: Vec<*mut Context> = locked(&BY_TEAM)
        .range(of_team)
        .map(|&(_, context)| with_exposed_provenance_mut(context))
        .collect();
    // SAFETY: the crate's contract.
    own.into_iter().try_for_each(|context| unsafe { destroy(ContextHandle(context)) })
}

/// Frees every context without a quiet. The last finalize calls this after it has completed all ops.
pub fn forget_all() {
    locked(&BY_TEAM).clear();
    // SAFETY: no other call may overlap the last finalize.
    unsafe { CONTEXTS.clear() };
}

pub unsafe fn get_team(context: ContextHandle, team: *mut TeamHandle) -> Result<bool> {
    job()?;
    let found = match context {
        ContextHandle::INVALID => TeamHandle::INVALID,
        _ => context.parts()?.map_or(TeamHandle::WORLD, |parts| parts.team),
    };
    // SAFETY: the crate's contract.
    unsafe { give("team", team, found) }.map(|()| found != TeamHandle::INVALID)
}

/// A session's hints ask for nothing new: small remote ops are always batched.
pub fn session(context: ContextHandle) -> Result<()> {
    context.with_raw(|_, _| Ok(()))
}

pub fn fence(context: ContextHandle) -> Result<()> {
    context.with_raw(|job, raw| {
        job.memory.fence(raw);
        Ok(())
    })
}

pub fn quiet(context: ContextHandle) -> Result<()> {
    context.with_raw(|job, raw| job.memory.quiet(raw, None))
}

pub unsafe fn quiet_pes(context: ContextHandle, pes: *const c_int, count: usize) -> Result<()> {
    if count == 0 || context == ContextHandle::INVALID {
        return job().map(drop);
    }
    // SAFETY: the crate's contract, and `window` refuses a null pointer.
    let pes = unsafe {
        window(pes, bytes::<c_int>(count))?;
        std::slice::from_raw_parts(pes, count)
    };
    pes.iter().try_for_each(|&pe| context.route(pe)?.quiet())
}

//! Contexts, and the ordering and completion of their ops.

use crate::address::{bytes, window};
use crate::job::{Job, job, running};
use crate::outcome::{give, refuse};
use crate::pool::Pool;
use crate::team::TeamHandle;
use isomem::raw::{Location, Op, Stream, Update, Window};
use isomem::{Error, Result};
use std::ffi::c_int;
use std::ptr::{null_mut, without_provenance_mut};

static CONTEXTS: Pool<Context> = Pool::new();

/// Inline code reads the first two fields.
#[derive(Default)]
#[repr(C)]
pub struct Context {
    pes: usize,
    world_pes: *const c_int,
    /// `None` once it is destroyed.
    parts: Option<Parts>,
}

struct Parts {
    stream: Stream,
    team: TeamHandle,
    world_pes: Vec<c_int>,
}

/// `shmem_ctx_t`.
#[derive(Clone, Copy, PartialEq)]
#[repr(transparent)]
pub struct ContextHandle(*mut Context);

/// Where an op goes.
#[derive(Clone, Copy)]
pub struct Route {
    pub job: &'static Job,
    stream: &'static Stream,
    pe: usize,
}

/// When an op must be done with the caller's buffers.
#[derive(Clone, Copy, PartialEq)]
pub enum By {
    Return,
    Quiet,
}

impl Route {
    /// # Safety
    /// With [`By::Quiet`], the op's data and `reply` stay valid until then.
    #[inline(always)]
    pub unsafe fn send(self, by: By, op: &Op<'_>, reply: Window<'_>) -> Result<()> {
        match by {
            By::Return => self.run(op, reply),
            // SAFETY: the caller's promise, and a stream is quiet before it is dropped.
            By::Quiet => unsafe { self.job.memory.start(self.stream, self.pe, op, reply) },
        }
    }

    #[inline(always)]
    pub fn run(self, op: &Op<'_>, reply: Window<'_>) -> Result<()> {
        self.job.memory.run(self.stream, self.pe, op, reply)
    }

    #[inline(always)]
    pub fn try_update(self, at: Location, update: Update) -> bool {
        self.job.memory.try_update(self.stream, self.pe, at, update)
    }

    /// Where the target has `at` in this process, if loads and stores reach it.
    pub fn direct(self, at: Location) -> Option<*mut u8> {
        self.job.mapped(at, self.pe)
    }

    pub fn quiet(self) -> Result<()> {
        self.job.memory.quiet(self.stream, Some(self.pe))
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
            return (pe < job.world.size()).then_some(Route { job, stream: &job.stream, pe });
        }
        // SAFETY: any other handle is null or came from the pool.
        let Parts { stream, world_pes, .. } = unsafe { self.0.as_ref() }?.parts.as_ref()?;
        Some(Route { job, stream, pe: *world_pes.get(pe)? as usize })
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

    /// Does `action` with the stream, or nothing for `SHMEM_CTX_INVALID`.
    #[inline(always)]
    fn with_stream(self, action: impl FnOnce(&Job, &Stream) -> Result<()>) -> Result<()> {
        let job = job()?;
        if self == Self::INVALID {
            return Ok(());
        }
        action(job, self.parts()?.map_or(&job.stream, |parts| &parts.stream))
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
        parts: Some(Parts { stream: Stream::new(world), team, world_pes }),
    });
    // SAFETY: the crate's contract.
    unsafe { give("ctx", handle, ContextHandle(context)) }.map(|()| true)
}

pub unsafe fn destroy(context: ContextHandle) -> Result<()> {
    if context == ContextHandle::DEFAULT {
        return Err(refuse!(InvalidArgument, "SHMEM_CTX_DEFAULT cannot be destroyed"));
    }
    quiet(context)?;
    // SAFETY: the crate's contract.
    unsafe { CONTEXTS.remove(context.0) };
    Ok(())
}

pub unsafe fn destroy_those_of(team: TeamHandle) -> Result<()> {
    let own = CONTEXTS.select(|context| context.parts.as_ref().is_some_and(|p| p.team == team));
    // SAFETY: the crate's contract.
    own.into_iter().try_for_each(|context| unsafe { destroy(ContextHandle(context)) })
}

/// For the last finalize, which has completed their ops.
pub fn forget_all() {
    // SAFETY: no other call may overlap that.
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
    context.with_stream(|_, _| Ok(()))
}

pub fn fence(context: ContextHandle) -> Result<()> {
    context.with_stream(|job, stream| {
        job.memory.fence(stream);
        Ok(())
    })
}

pub fn quiet(context: ContextHandle) -> Result<()> {
    context.with_stream(|job, stream| job.memory.quiet(stream, None))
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

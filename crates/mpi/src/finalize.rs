//! How MPI ends: what must close before it is finalized, and who finalizes or aborts it.

use crate::Mpi;
use crate::abi::{Handle, Status, field};
use crate::lifetime::{Communicator, STARTED, State, lock};
use isomem_core::process::Result;
use isomem_net::library::intercept;
use std::ffi::{c_int, c_void};
use std::mem::take;
use std::ptr::null_mut;
use std::sync::Weak;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::time::Duration;

/// It is the same in both binary interfaces.
const ANY_TAG: c_int = -1;

impl Mpi {
    /// Makes the program's `MPI_Finalize` close this crate's endpoints first.
    pub(crate) fn watch_for_finalize(&self) -> Result<()> {
        let (calls, mut key) = (&self.functions, 0);
        // SAFETY: MPI is initialized, and each function has the signature that its place asks for.
        unsafe {
            // `MPI_Finalize` begins by deleting the attributes of `MPI_COMM_SELF`. That tells of a call that is not intercepted.
            self.check(
                "MPI_Comm_create_keyval",
                (calls.MPI_Comm_create_keyval)(never_copy, finalizing, &mut key, null_mut()),
            )?;
            self.check(
                "MPI_Comm_set_attr",
                (calls.MPI_Comm_set_attr)(self.abi.comm_self, key, null_mut()),
            )?;
            let _ = intercept("", c"MPI_Finalize", close_and_finalize as *const () as usize);
        }
        Ok(())
    }

    /// Has `hook` run when `MPI_Finalize` begins, while endpoints still work. Only the first hook counts.
    pub fn before_finalize(&self, hook: fn()) {
        self.before_finalize.get_or_init(|| hook);
    }

    /// For a process that is about to exit with `status`. It finalizes MPI if this crate has initialized it, which waits for all ranks.
    ///
    /// After a failure it waits only for `grace`, and then the first rank that has failed has MPI kill the others. MPICH's launcher
    /// often reports success for a job whose ranks just exit.
    pub fn finish(&self, status: i32, grace: Duration) {
        if !self.may_finalize() {
            return;
        }
        let follows_another = self.has_lost_a_rank.load(SeqCst);
        let limit = if status != 0 || follows_another { grace } else { Duration::MAX };
        if self.close(limit) {
            // SAFETY: it has not been called before, and this crate's use of MPI has ended.
            unsafe { (self.functions.MPI_Finalize)() };
        } else if !follows_another {
            self.abort(status);
        }
    }

    /// Ends the job with `status`, for a process that exits next. It waits up to `grace` for all ranks to end. If they do, and MPI is
    /// this crate's, it leaves the rest to [`finish`](Self::finish), by when each has flushed its output. Otherwise MPI kills them.
    pub fn end_job(&self, status: i32, grace: Duration) {
        if !(self.is_closed() || self.close(grace) && self.may_finalize()) {
            self.abort(status);
        }
    }

    /// A program that has initialized MPI may be using it on another thread, or finalize it in an exit handler.
    fn may_finalize(&self) -> bool {
        self.is_ours && !self.is_finalizing.load(SeqCst)
    }

    fn abort(&self, status: c_int) {
        // Some libraries run the exit handlers from here.
        self.is_finalizing.store(true, SeqCst);
        // SAFETY: MPI has not been finalized.
        unsafe { (self.functions.MPI_Abort)(self.abi.comm_world, status) };
    }

    /// After this, no thread of isomem calls MPI. It returns false if a rank has stayed away for the first caller's `limit`.
    fn close(&self, limit: Duration) -> bool {
        self.before_finalize.get().filter(|_| !self.is_closed()).inspect(|hook| hook());
        *self.have_ranks_met.get_or_init(|| self.close_channels_and_meet(limit))
    }

    fn close_channels_and_meet(&self, limit: Duration) -> bool {
        self.is_closed.store(true, SeqCst);
        // A channel takes the state's lock as it closes.
        let channels = take(&mut lock(&self.state).channels);
        channels.iter().filter_map(Weak::upgrade).for_each(|channel| *lock(&channel) = None);
        let state = lock(&self.state);
        let have_all_come = self.drain(&state, limit);
        let size = self.place().map_or(0, |[_, size]| size as usize);
        let spans_world = state.own_world.is_some()
            || state.communicators.iter().any(|it| it.ranks.len() == size);
        if have_all_come && spans_world && self.version.contains("MPICH") {
            // SAFETY: the signatures agree, and null means that the call has ended.
            let _ = unsafe {
                intercept("libmpi", c"ucp_disconnect_nb", stay_connected as *const () as usize)
            };
        }
        have_all_come
    }

    fn is_closed(&self) -> bool {
        self.is_closed.load(SeqCst)
    }

    /// Receives what peers sent to endpoints that had closed, until all have stopped sending. MPI requires that before it is finalized.
    /// It returns false if a wait has lasted for `limit`.
    fn drain(
        &self,
        State { communicators, own_world, unfinished, .. }: &State,
        limit: Duration,
    ) -> bool {
        let Self { functions: calls, abi, .. } = self;
        // SAFETY: the communicators are open, and no other thread receives on them any more. Each buffer has its message's length,
        // and each request is active.
        unsafe {
            let discard = || {
                for &Communicator { handle, .. } in communicators {
                    let (mut is_there, mut status, mut len) = (0, Status::default(), 0);
                    while (calls.MPI_Iprobe)(
                        abi.any_source,
                        ANY_TAG,
                        handle,
                        &mut is_there,
                        &mut status,
                    ) == 0
                        && is_there != 0
                    {
                        (calls.MPI_Get_count)(&status, abi.byte, &mut len);
                        let [source, tag] =
                            [abi.source_offset, abi.tag_offset].map(|at| field(&status, at));
                        (calls.MPI_Recv)(
                            vec![0; len as usize].as_mut_ptr(),
                            len,
                            abi.byte,
                            source,
                            tag,
                            handle,
                            &mut status,
                        );
                    }
                }
            };
            let ends = |request| self.wait(request, limit, discard).unwrap_or(true);
            // All are entered before any is awaited, since the members may list them in different orders.
            let enter = |handle: Handle| {
                let mut request = 0;
                ((calls.MPI_Ibarrier)(handle, &mut request) == 0).then_some(request)
            };
            let handles = || communicators.iter().map(|it| it.handle).chain(*own_world);
            let meet = || Vec::from_iter(handles().filter_map(enter)).into_iter().all(ends);
            // A peer's receive of a long message needs this rank's calls, so those go first. A rank that gives up on the
            // first meeting has entered it all the same, and only the second shows that it has gone.
            unfinished.iter().copied().all(ends) && meet() && meet()
        }
    }
}

unsafe extern "C" fn never_copy(
    _: Handle,
    _: c_int,
    _: *mut c_void,
    _: *mut c_void,
    _: *mut c_void,
    is_copied: *mut c_int,
) -> c_int {
    // SAFETY: MPI passes a flag to fill in.
    unsafe { *is_copied = 0 };
    0
}

/// Stands in for the program's `MPI_Finalize`. MPICH turns its locks off before it deletes attributes (`mpir_init.c`), and aborts if
/// another thread was inside a call then.
unsafe extern "C" fn close_and_finalize() -> c_int {
    static IS_ENTERED: AtomicBool = AtomicBool::new(false);
    let Some(Ok(Mpi { functions, .. })) = STARTED.get() else { return 0 };
    Mpi::started().map(|mpi| mpi.close(Duration::MAX));
    // In a program that is not position-independent, the address of `MPI_Finalize` may lead back here.
    let finalize = if IS_ENTERED.swap(true, SeqCst) {
        functions.PMPI_Finalize
    } else {
        functions.MPI_Finalize
    };
    // SAFETY: the program has asked for this call.
    unsafe { finalize() }
}

/// Over UCX's TCP, MPICH's last flush can wait for ever for a rank that has gone on to its launcher's barrier (`ucx_init.c`). Once
/// all ranks have met, nothing is left to flush, and the connections close with their worker.
extern "C" fn stay_connected(_connection: *mut c_void) -> *mut c_void {
    null_mut()
}

unsafe extern "C" fn finalizing(_: Handle, _: c_int, _: *mut c_void, _: *mut c_void) -> c_int {
    if let Some(mpi) = Mpi::started() {
        mpi.is_finalizing.store(true, SeqCst);
        mpi.close(Duration::MAX);
    }
    0
}

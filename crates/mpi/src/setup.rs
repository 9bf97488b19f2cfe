//! Starting a job from MPI, and giving its PEs a communicator.

use crate::Mpi;
use crate::abi::Handle;
use crate::endpoint::{Channel, MpiEndpoint, TAGS};
use crate::lifetime::{Communicator, lock};
use isomem_core::process::{Error, Result};
use isomem_core::{Bootstrap, ErrorKind};
use isomem_net::{Endpoint, Host, Startup};
use std::ffi::c_int;
use std::io;
use std::sync::{Arc, Mutex};
use std::time::Duration;

/// The ranks of `MPI_COMM_WORLD` as a [`Bootstrap`], on a communicator of its own.
pub struct MpiWorld {
    communicator: Handle,
    rank: usize,
    size: usize,
}

impl Mpi {
    /// This process's rank in `MPI_COMM_WORLD`, and the size of that.
    pub(crate) fn place(&self) -> Result<[c_int; 2]> {
        let (mut rank, mut size) = (0, 0);
        // SAFETY: the calls only fill in the numbers.
        unsafe {
            self.check(
                "MPI_Comm_rank",
                (self.functions.MPI_Comm_rank)(self.abi.comm_world, &mut rank),
            )?;
            self.check(
                "MPI_Comm_size",
                (self.functions.MPI_Comm_size)(self.abi.comm_world, &mut size),
            )?;
        }
        Ok([rank, size])
    }

    /// Makes a communicator by `create`, on which a call returns its error. MPICH still aborts when a request fails.
    fn communicator(
        &self,
        call: &str,
        create: impl FnOnce(*mut Handle) -> c_int,
    ) -> Result<Handle> {
        let mut handle = 0;
        self.check(call, create(&mut handle))?;
        // SAFETY: the communicator has just been made.
        let code =
            unsafe { (self.functions.MPI_Comm_set_errhandler)(handle, self.abi.errors_return) };
        self.check("MPI_Comm_set_errhandler", code).map(|()| handle)
    }

    /// A new communicator of `ranks`, each of which calls this with the same `id`. The others take no part.
    fn communicator_of(&self, ranks: Vec<c_int>, id: u64) -> Result<Handle> {
        // Open MPI sends ordinary messages on the parent, which a receive of the program's could match (`comm_cid.c`).
        let world = lock(&self.state).own_world.unwrap_or(self.abi.comm_world);
        let (calls, mut all, mut members) = (&self.functions, 0, 0);
        // The tag keeps apart calls that overlap. Every MPI has those below 32,768.
        let tag = (id % 32_768) as c_int;
        // SAFETY: the ranks are distinct ones of the world, and each group is freed once.
        let handle = unsafe {
            self.check("MPI_Comm_group", (calls.MPI_Comm_group)(world, &mut all))?;
            self.check(
                "MPI_Group_incl",
                (calls.MPI_Group_incl)(all, ranks.len() as c_int, ranks.as_ptr(), &mut members),
            )?;
            let made = self.communicator("MPI_Comm_create_group", |out| {
                (calls.MPI_Comm_create_group)(world, members, tag, out)
            });
            (calls.MPI_Group_free)(&mut members);
            (calls.MPI_Group_free)(&mut all);
            made?
        };
        lock(&self.state).communicators.push(Communicator { handle, ranks, id });
        Ok(handle)
    }
}

impl MpiWorld {
    /// Every rank calls this, in the same order as the program's own collectives on `MPI_COMM_WORLD`.
    pub fn new(mpi: &'static Mpi) -> Result<Self> {
        let [rank, size] = mpi.place()?.map(|number| number as usize);
        // SAFETY: it only fills in the handle.
        let duplicate = |out| unsafe { (mpi.functions.MPI_Comm_dup)(mpi.abi.comm_world, out) };
        let communicator = mpi.communicator("MPI_Comm_dup", duplicate)?;
        lock(&mpi.state).own_world.get_or_insert(communicator);
        Ok(Self { communicator, rank, size })
    }
}

impl Bootstrap for MpiWorld {
    type Error = io::Error;

    fn rank(&self) -> usize {
        self.rank
    }

    fn size(&self) -> usize {
        self.size
    }

    fn all_gather(&mut self, mine: &[u8], all: &mut [u8]) -> io::Result<()> {
        assert_eq!(
            Some(all.len()),
            mine.len().checked_mul(self.size),
            "there is room for every rank"
        );
        // This fails once MPI has been finalized.
        let mpi = Mpi::start(None).map_err(io::Error::other)?;
        let (len, byte, mut request) =
            (c_int::try_from(mine.len()).map_err(io::Error::other)?, mpi.abi.byte, 0);
        // SAFETY: the buffers have these lengths, and are borrowed until the request has ended.
        let gathered = unsafe {
            let code = (mpi.functions.MPI_Iallgather)(
                mine.as_ptr(),
                len,
                byte,
                all.as_mut_ptr(),
                len,
                byte,
                self.communicator,
                &mut request,
            );
            mpi.check("MPI_Iallgather", code).and_then(|()| mpi.wait(request, Duration::MAX, || {}))
        };
        gathered.map(drop).map_err(io::Error::other)
    }
}

/// Opens the endpoint for [`Network::connect`](isomem_net::Network::connect), with what [`Mpi::start`] has returned and the
/// network's `host`. The PEs may be any ranks of `MPI_COMM_WORLD`, in any order.
pub fn open(
    startup: &mut Startup<'_>,
    mpi: Result<&'static Mpi>,
    host: Arc<dyn Host>,
) -> Result<Box<dyn Endpoint>> {
    let own = mpi.and_then(|mpi| {
        let ([rank, size], mut state) = (mpi.place()?, lock(&mpi.state));
        state.opened += 1;
        Ok(([rank, size, TAGS * (state.opened - 1)], mpi))
    });
    let (records, mpi) = startup.share(own)?;
    let (ranks, size) = (Vec::from_iter(records.iter().map(|[rank, ..]| *rank)), records[0][1]);
    let mut is_taken = vec![false; size as usize];
    let is_distinct = |&[rank, its_size, _]: &[c_int; 3]| {
        its_size == size && !std::mem::replace(&mut is_taken[rank as usize], true)
    };
    if !records.iter().all(is_distinct) {
        let message = format_args!(
            "the PEs are not distinct ranks of one MPI job; start them with the launcher of {}",
            mpi.version
        );
        return Err(Error::new(ErrorKind::Setting, message));
    }

    let known = lock(&mpi.state)
        .communicators
        .iter()
        .find(|it| it.ranks == ranks)
        .map(|it| (it.id, it.handle));
    let (ids, ()) = startup.share(Ok((known.map_or(0, |(id, _)| id), ())))?;
    let communicator = match known.filter(|(id, _)| ids.iter().all(|theirs| theirs == id)) {
        Some((_, handle)) => handle,
        None => mpi.communicator_of(ranks, startup.member.secret as u64 | 1)?,
    };
    let first_tags = records.iter().map(|[.., first_tag]| *first_tag).collect();
    let channel = Arc::new(Mutex::new(Some(Channel::new(
        mpi,
        communicator,
        startup.member.pe,
        first_tags,
        host,
    ))));
    let channels = &mut lock(&mpi.state).channels;
    channels.retain(|earlier| earlier.strong_count() > 0);
    channels.push(Arc::downgrade(&channel));
    Ok(Box::new(MpiEndpoint { mpi, channel, events: Vec::new(), is_busy: false }))
}

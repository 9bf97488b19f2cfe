//! MPI's functions, and the values in which its two binary interfaces differ.

mod mpich;
mod open_mpi;

use std::ffi::{CStr, c_char, c_int, c_void};
use std::mem::transmute_copy;

/// An `int` in MPICH and a pointer in Open MPI. On x86-64 and AArch64 either is passed in one word, low bytes first. So one
/// declaration fits both, provided that a handle which MPI is to fill in starts as 0.
pub type Handle = usize;

/// Room for an `MPI_Status` of either.
pub type Status = [u64; 3];
const _: () = assert!(
    mpich::STATUS_SIZE <= size_of::<Status>() && open_mpi::STATUS_SIZE <= size_of::<Status>()
);

pub const THREAD_MULTIPLE: c_int = mpich::THREAD_MULTIPLE;
const _: () = assert!(THREAD_MULTIPLE == open_mpi::THREAD_MULTIPLE);

pub type DeleteAttribute = unsafe extern "C" fn(Handle, c_int, *mut c_void, *mut c_void) -> c_int;
pub type CopyAttribute =
    unsafe extern "C" fn(Handle, c_int, *mut c_void, *mut c_void, *mut c_void, *mut c_int) -> c_int;

/// Gives the address of a symbol, or null.
pub type Lookup<'a> = &'a dyn Fn(&CStr) -> *mut c_void;

macro_rules! functions {
    ($($name:ident($($parameter:ty),*);)*) => {
        /// Each returns 0 or an error code.
        #[allow(non_snake_case)]
        pub struct Functions {
            $(pub $name: unsafe extern "C" fn($($parameter),*) -> c_int,)*
        }

        impl Functions {
            /// # Safety
            /// `lookup` gives the symbols of an MPI library that stays loaded.
            pub unsafe fn find(lookup: Lookup<'_>) -> Result<Self, String> {
                // SAFETY: the standard fixes the signatures, and the caller vouches for the addresses.
                Ok(Self { $($name: unsafe { transmute_copy(&require(lookup, concat!(stringify!($name), "\0"))?) },)* })
            }
        }
    };
}

functions! {
    MPI_Initialized(*mut c_int);
    MPI_Finalized(*mut c_int);
    MPI_Init_thread(*mut c_int, *mut c_void, c_int, *mut c_int);
    MPI_Query_thread(*mut c_int);
    MPI_Finalize();
    PMPI_Finalize();
    MPI_Abort(Handle, c_int);
    MPI_Get_library_version(*mut c_char, *mut c_int);
    MPI_Error_string(c_int, *mut c_char, *mut c_int);
    MPI_Comm_rank(Handle, *mut c_int);
    MPI_Comm_size(Handle, *mut c_int);
    MPI_Comm_dup(Handle, *mut Handle);
    MPI_Comm_group(Handle, *mut Handle);
    MPI_Group_incl(Handle, c_int, *const c_int, *mut Handle);
    MPI_Group_free(*mut Handle);
    MPI_Comm_create_group(Handle, Handle, c_int, *mut Handle);
    MPI_Comm_set_errhandler(Handle, Handle);
    MPI_Comm_create_keyval(CopyAttribute, DeleteAttribute, *mut c_int, *mut c_void);
    MPI_Comm_set_attr(Handle, c_int, *mut c_void);
    MPI_Iallgather(*const u8, c_int, Handle, *mut u8, c_int, Handle, Handle, *mut Handle);
    MPI_Ibarrier(Handle, *mut Handle);
    MPI_Isend(*const u8, c_int, Handle, c_int, c_int, Handle, *mut Handle);
    MPI_Irecv(*mut u8, c_int, Handle, c_int, c_int, Handle, *mut Handle);
    MPI_Recv(*mut u8, c_int, Handle, c_int, c_int, Handle, *mut Status);
    MPI_Iprobe(c_int, c_int, Handle, *mut c_int, *mut Status);
    MPI_Test(*mut Handle, *mut c_int, *mut Status);
    MPI_Testsome(c_int, *mut c_void, *mut c_int, *mut c_int, *mut Status);
    MPI_Get_count(*const Status, Handle, *mut c_int);
    MPI_Cancel(*mut Handle);
}

/// `name` ends in a zero.
fn require(lookup: Lookup<'_>, name: &str) -> Result<*mut c_void, String> {
    let name = CStr::from_bytes_with_nul(name.as_bytes()).expect("it ends in a zero");
    let address = lookup(name);
    if address.is_null() {
        Err(format!("it lacks {}, so it is too old or no MPI", name.to_string_lossy()))
    } else {
        Ok(address)
    }
}

/// The values of one binary interface.
pub struct Abi {
    pub comm_world: Handle,
    pub comm_self: Handle,
    pub byte: Handle,
    pub errors_return: Handle,
    pub any_source: c_int,
    pub err_in_status: c_int,
    pub request_size: usize,
    pub status_size: usize,
    pub source_offset: usize,
    pub tag_offset: usize,
    pub error_offset: usize,
}

macro_rules! abi {
    ($numbers:ident, $handles:expr) => {{
        let [comm_world, comm_self, byte, errors_return] = $handles;
        Abi {
            comm_world,
            comm_self,
            byte,
            errors_return,
            any_source: $numbers::ANY_SOURCE,
            err_in_status: $numbers::ERR_IN_STATUS,
            request_size: $numbers::REQUEST_SIZE,
            status_size: $numbers::STATUS_SIZE,
            source_offset: $numbers::SOURCE_OFFSET,
            tag_offset: $numbers::TAG_OFFSET,
            error_offset: $numbers::ERROR_OFFSET,
        }
    }};
}

impl Abi {
    /// That of the library which gives this `version` of itself.
    pub fn of(lookup: Lookup<'_>, version: &str) -> Result<Self, String> {
        let object = |name| require(lookup, name).map(|address| address.expose_provenance());
        if has_standard_abi(lookup) {
            Err("it has MPI 5's standard binary interface, and isomem needs that of MPICH or of Open MPI".into())
        } else if let Ok(world) = object("ompi_mpi_comm_world\0") {
            Ok(abi!(
                open_mpi,
                [
                    world,
                    object("ompi_mpi_comm_self\0")?,
                    object("ompi_mpi_byte\0")?,
                    object("ompi_mpi_errors_return\0")?
                ]
            ))
        } else if ["MPICH", "Intel(R) MPI", "MVAPICH", "ParaStation"]
            .iter()
            .any(|name| version.contains(name))
        {
            Ok(abi!(
                mpich,
                [mpich::COMM_WORLD, mpich::COMM_SELF, mpich::BYTE, mpich::ERRORS_RETURN]
            ))
        } else {
            Err(format!(
                "it is {version:?}, which has the binary interface of neither MPICH nor Open MPI"
            ))
        }
    }
}

/// A library of MPI 5 that keeps its own interface gives -1 here.
fn has_standard_abi(lookup: Lookup<'_>) -> bool {
    let mut major = -1;
    // SAFETY: the function has this signature, and may be called at any time. An `Option` of it is null if it is missing.
    unsafe {
        let get: Option<unsafe extern "C" fn(*mut c_int, *mut c_int) -> c_int> =
            transmute_copy(&lookup(c"MPI_Abi_get_version"));
        get.is_some_and(|get| get(&mut major, &mut 0) == 0 && major > 0)
    }
}

/// The `int` at `offset` in a status.
pub fn field(status: &Status, offset: usize) -> c_int {
    let bytes = zerocopy::IntoBytes::as_bytes(status);
    c_int::from_ne_bytes(*bytes[offset..].first_chunk().expect("the offset is that of a field"))
}

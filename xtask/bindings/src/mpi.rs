//! The numbers in which the two binary interfaces of MPI differ.

use anyhow::Context;

/// What both have. bindgen evaluates a constant, but no macro with a cast.
const COMMON: &str = "
#include <mpi.h>
#include <stddef.h>
static const int ANY_SOURCE = MPI_ANY_SOURCE;
static const int ERR_IN_STATUS = MPI_ERR_IN_STATUS;
static const int THREAD_MULTIPLE = MPI_THREAD_MULTIPLE;
static const size_t REQUEST_SIZE = sizeof(MPI_Request);
static const size_t STATUS_SIZE = sizeof(MPI_Status);
static const size_t SOURCE_OFFSET = offsetof(MPI_Status, MPI_SOURCE);
static const size_t TAG_OFFSET = offsetof(MPI_Status, MPI_TAG);
static const size_t ERROR_OFFSET = offsetof(MPI_Status, MPI_ERROR);
";

/// In Open MPI these are the addresses of exported objects.
const MPICH_HANDLES: &str = "
static const size_t COMM_WORLD = MPI_COMM_WORLD;
static const size_t COMM_SELF = MPI_COMM_SELF;
static const size_t BYTE = MPI_BYTE;
static const size_t ERRORS_RETURN = MPI_ERRORS_RETURN;
";

pub fn generate_mpich() -> anyhow::Result<String> {
    generate("MPICH's", "mpich", &[COMMON, MPICH_HANDLES].concat())
}

pub fn generate_open_mpi() -> anyhow::Result<String> {
    generate("Open MPI's", "openmpi", COMMON)
}

fn generate(whose: &str, folder: &str, header: &str) -> anyhow::Result<String> {
    let bindings = crate::builder(whose, header)
        .clang_arg(format!("-I/usr/include/{}-linux-gnu/{folder}", std::env::consts::ARCH))
        .allowlist_file(".*wrapper\\.h")
        .generate()
        .with_context(|| {
            format!("cannot read {whose} headers (Debian: lib{folder}-dev and libclang-dev)")
        })?;
    Ok(bindings.to_string())
}

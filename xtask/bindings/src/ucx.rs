//! The part of UCP that isomem uses, as a table of functions that is filled at run time.

use anyhow::Context;

/// Later libraries take the structures of older headers, since a mask says which fields are there.
const HEADER: &str = "
#include <ucp/api/ucp.h>
#if UCP_API_MAJOR != 1 || UCP_API_MINOR != 13
#error the bindings are made from the headers of UCX 1.13, which Debian 12 has
#endif
";

const FUNCTIONS: &str = "ucs_status_string|ucp_(get_version|config_(read|modify|release)|init_version|cleanup\
    |context_print_info|worker_(create|destroy|get_address|release_address|set_am_recv_handler|get_efd|arm|progress)\
    |ep_(create|close_nbx|flush_nbx|rkey_unpack)|(am_send|put|get)_nbx|request_free|mem_(map|unmap)\
    |rkey_(pack|buffer_release|destroy))";

const FLAGS: &str = "ucp_(params_field|feature|worker_params_field|ep_params_field|ep_close_flags_t|op_attr_t|send_am_flags\
    |am_cb_flags|am_handler_param_field|am_recv_attr_t|mem_map_params_field)";

pub fn generate() -> anyhow::Result<String> {
    let bindings = crate::builder("UCX's", HEADER)
        .raw_line("\nuse libc::{FILE, sockaddr, socklen_t};")
        .blocklist_type("FILE|_IO_.*|__off(64)?_t|sockaddr|sa_family_t|(__)?socklen_t")
        .allowlist_function(FUNCTIONS)
        .allowlist_type(FLAGS)
        .allowlist_var("UCP_API_M(AJ|IN)OR")
        .dynamic_library_name("Ucp")
        .dynamic_link_require_all(true)
        .generate()
        .context("cannot read UCX's headers (Debian: libucx-dev and libclang-dev)")?;
    // bindgen writes for an older libloading.
    Ok(bindings.to_string().replace("AsRef<::std::ffi::OsStr>", "::libloading::AsFilename"))
}

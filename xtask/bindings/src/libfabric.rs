//! The part of libfabric's interface that isomem uses.

use anyhow::Context;
use bindgen::callbacks::{IntKind, ParseCallbacks};

/// Newer headers lay out `fi_info` for symbol versions that older libraries lack.
const HEADER: &str = "
#include <rdma/fi_atomic.h>
#include <rdma/fi_cm.h>
#include <rdma/providers/fi_prov.h>
#if FI_MAJOR_VERSION != 1 || FI_MINOR_VERSION != 17
#error the bindings are made from the headers of libfabric 1.17, which Debian 12 has
#endif
";

const TYPES: &str = "fi_(info|mr_mode|provider|context2|cq_msg_entry)|fid_(ep|mr)";
const FLAGS: &str = "FI_(MSG|RMA|ATOMIC|READ|WRITE|RECV|SEND|REMOTE_READ|REMOTE_WRITE|COMPLETION\
    |(INJECT|DELIVERY)_COMPLETE|CONTEXT2?|ASYNC_IOV|(LOCAL|REMOTE)_COMM)";
const COMMANDS: &str = "FI_(ENABLE|GETWAIT|SOCKADDR_IN6?)";
const MODES: &str = "FI_MR_(LOCAL|VIRT_ADDR|ALLOCATED|PROV_KEY|ENDPOINT)";
const ERRORS: [&str; 5] = ["FI_EAGAIN", "FI_EAVAIL", "FI_ENODATA", "FI_ENOKEY", "FI_ENOSYS"];

/// Gives each macro the type of the field that it goes into.
#[derive(Debug)]
struct MacroTypes;

impl ParseCallbacks for MacroTypes {
    fn int_macro(&self, name: &str, _value: i64) -> Option<IntKind> {
        let is_int = name.starts_with("FI_MR_") || ERRORS.contains(&name);
        Some(if is_int { IntKind::I32 } else { IntKind::U64 })
    }
}

pub fn generate() -> anyhow::Result<String> {
    let bindings = crate::builder("libfabric's", HEADER)
        .raw_line("\nuse libc::iovec;")
        .blocklist_type("iovec")
        .allowlist_type(TYPES)
        .allowlist_var([FLAGS, COMMANDS, MODES, &ERRORS.join("|")].join("|"))
        .parse_callbacks(Box::new(MacroTypes))
        .generate()
        .context("cannot read libfabric's headers (Debian: libfabric-dev and libclang-dev)")?;
    Ok(bindings.to_string())
}

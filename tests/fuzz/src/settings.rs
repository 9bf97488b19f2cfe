//! The `ISOMEM_` settings. The input is their values, with a zero byte after each.

use isomem::{ErrorKind, Sum};
use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;

const NAMES: [&str; 7] =
    ["ALGORITHMS", "TIMEOUT", "WARN_AFTER", "PEER_TIMEOUT", "ATOMICS", "STATS", "TRANSPORT"];

pub fn check(input: &[u8]) -> bool {
    // Those would open a port.
    let text = String::from_utf8_lossy(input).to_lowercase();
    if text.contains("fabric") || text.contains("tcp") {
        return false;
    }
    let set = |values: &[u8]| {
        for (name, value) in
            NAMES.iter().zip(values.split(|&byte| byte == 0).chain([&[][..]; NAMES.len()]))
        {
            // SAFETY: no other thread reads the environment between two jobs.
            unsafe { std::env::set_var(format!("ISOMEM_{name}"), OsStr::from_bytes(value)) };
        }
    };
    set(input);
    let outcome = isomem::threads(1, |world| world.allreduce(vec![3u8; 600], Sum));
    set(b"");
    match outcome {
        Ok(ref sums) => assert_eq!(*sums, [[3; 600]]),
        Err(ref error) => assert!(
            error.kind() == ErrorKind::Setting && error.to_string().starts_with("ISOMEM_"),
            "{error}"
        ),
    }
    outcome.is_ok()
}

pub fn sample() -> Vec<u8> {
    b"tree, Staged\x00500ms\x002.5 min\x0020\x00cpu\x00off\x00shmem".into()
}

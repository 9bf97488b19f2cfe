//! What `/proc` tells about processes.

use std::string::String;
use std::{format, fs, iter};

/// The parent of `pid`, its parent, and so on.
pub fn ancestors(pid: u32) -> impl Iterator<Item = u32> {
    let parent = |&pid: &u32| stat_field(pid, 4).filter(|&parent| parent != 0);
    iter::successors(parent(&pid), parent)
}

/// Whether `pid` is `ancestor`, or one of its descendants.
pub fn descends_from(pid: u32, ancestor: u32) -> bool {
    pid == ancestor || ancestors(pid).any(|earlier| earlier == ancestor)
}

/// Whether a signal or a tracer has stopped the process.
pub fn is_stopped(pid: u32) -> bool {
    matches!(stat_field(pid, 3), Some('T' | 't'))
}

/// A field of `/proc/PID/stat`, numbered as in proc(5).
pub fn stat_field<T: std::str::FromStr>(pid: u32, field: usize) -> Option<T> {
    let stat = fs::read(format!("/proc/{pid}/stat")).ok()?;
    // Field 2 is the command in parentheses, and may hold any bytes.
    String::from_utf8_lossy(&stat)
        .rsplit_once(')')?
        .1
        .split_whitespace()
        .nth(field - 3)?
        .parse()
        .ok()
}

/// Whether the process started with the variable `name` set to `value`.
pub fn started_with(pid: u32, name: &str, value: &str) -> bool {
    let environment = fs::read(format!("/proc/{pid}/environ")).unwrap_or_default();
    let wanted = format!("{name}={value}");
    environment.split(|&byte| byte == 0).any(|entry| entry == wanted.as_bytes())
}

/// The descriptors of `process`, which is an id or `self`, each with the name of its file.
pub fn descriptors(process: impl std::fmt::Display) -> impl Iterator<Item = (i32, String)> {
    let entries = fs::read_dir(format!("/proc/{process}/fd")).into_iter().flatten().flatten();
    entries.filter_map(|entry| {
        let file = fs::read_link(entry.path()).ok()?.to_string_lossy().into_owned();
        Some((entry.file_name().to_str()?.parse().ok()?, file))
    })
}

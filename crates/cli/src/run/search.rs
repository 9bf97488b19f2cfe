//! Looks for a program where Open MPI's launcher does: in `--path`, then in `PATH`, and last in the folder where it starts.

use std::env::split_paths;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use rustix::fs::{Access, access};

/// A name that is in `path`, or nowhere, stays as it is.
pub fn find(
    program: &OsStr,
    first: Option<&OsStr>,
    path: Option<&OsStr>,
    start: Option<&Path>,
) -> OsString {
    if program.as_encoded_bytes().contains(&b'/') {
        return program.into();
    }
    let runs = |file: &PathBuf| {
        let file = start.unwrap_or(Path::new(".")).join(file);
        file.is_file() && access(&file, Access::EXEC_OK).is_ok()
    };
    // The dot keeps a slash in the result, also for an empty entry.
    let search = |folders: Option<&OsStr>| {
        split_paths(folders?).map(|folder| Path::new(".").join(folder).join(program)).find(runs)
    };
    let here = || search(Some("".as_ref())).filter(|_| search(path).is_none());
    search(first).or_else(here).map_or_else(|| program.into(), PathBuf::into_os_string)
}

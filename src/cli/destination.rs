//! Files that a flag names for writing. None may be a file that the run reads or prints to.

use std::fs::{self, File};
use std::path::Path;

use super::invocation::Loaded;
use super::report::Failure;
use crate::MemoryHost;
use crate::host::exit_status::REFUSED;

/// Creates or empties the file that `flag` names, unless the run has another use for it.
pub fn create<F>(loaded: &Loaded<F>, flag: &str, path: &Path) -> Result<File, Failure> {
    if let Some(role) = other_role(loaded, path) {
        let name = label(path);
        return Err(Failure::usage(format_args!("`{flag}` would overwrite {name}, {role}")));
    }
    // Starting a machine checks the options. A bad value must leave the old file as it is.
    loaded.start(MemoryHost::default())?;
    File::create(path).map_err(|error| {
        Failure::new(REFUSED, format_args!("cannot create {}: {error}", label(path)))
    })
}

/// What else the file at `path` is to the run, in words.
fn other_role<F>(loaded: &Loaded<F>, path: &Path) -> Option<&'static str> {
    let is_it = |other: &Path| is_same_file(other, path);
    if loaded.inputs.paths.iter().any(|source| is_it(source)) {
        Some("a source of the program")
    } else if loaded.config.arguments.iter().filter_map(|bytes| as_path(bytes)).any(is_it) {
        Some("an argument of the program")
    } else if is_it(Path::new("/dev/stdin")) {
        Some("the standard input")
    } else if is_it(Path::new("/dev/stdout")) {
        Some("where standard output goes")
    } else if is_it(Path::new("/dev/stderr")) {
        Some("where standard error goes")
    } else {
        None
    }
}

/// How messages speak of a file.
pub fn label(path: &Path) -> String {
    format!("'{}'", path.display())
}

/// Whether two paths lead to one ordinary file. Devices and pipes hold nothing to lose.
pub fn is_same_file(one: &Path, other: &Path) -> bool {
    one.is_file() && identity(one) == identity(other)
}

/// A value that is equal for all paths of one file, hard links included.
#[cfg(unix)]
fn identity(path: &Path) -> Option<impl Eq> {
    use std::os::unix::fs::MetadataExt;
    fs::metadata(path).map(|metadata| (metadata.dev(), metadata.ino())).ok()
}

#[cfg(not(unix))]
fn identity(path: &Path) -> Option<impl Eq> {
    fs::canonicalize(path).ok()
}

/// The file that the program would open for an argument.
#[cfg(unix)]
fn as_path(bytes: &[u8]) -> Option<&Path> {
    use std::os::unix::ffi::OsStrExt;
    Some(std::ffi::OsStr::from_bytes(bytes).as_ref())
}

#[cfg(not(unix))]
fn as_path(bytes: &[u8]) -> Option<&Path> {
    str::from_utf8(bytes).ok().map(Path::new)
}

//! Files that a flag names for writing. None may be a file that the run reads or prints to.

use std::fs::{self, File};
use std::path::Path;

use super::invocation::Loaded;
use super::report::{Failure, REFUSED};
use crate::MemoryHost;

const STREAMS: [(&str, &str); 3] = [
    ("/dev/stdin", "the standard input"),
    ("/dev/stdout", "where standard output goes"),
    ("/dev/stderr", "where standard error goes"),
];

/// Creates or empties the file that `flag` names, unless the run has another use for it.
pub fn create<F>(loaded: &Loaded<F>, flag: &str, path: &Path) -> Result<File, Failure> {
    let arguments = loaded.config.arguments.iter().filter_map(|bytes| as_path(bytes));
    let sources = loaded.inputs.paths.iter().map(|source| (&**source, "a source of the program"));
    let mut used = sources
        .chain(arguments.map(|argument| (argument, "an argument of the program")))
        .chain(STREAMS.map(|(stream, what)| (Path::new(stream), what)));
    if let Some((_, what)) = used.find(|(other, _)| is_same_file(other, path)) {
        let name = label(path);
        return Err(Failure::usage(format_args!("`{flag}` would overwrite {name}, {what}")));
    }
    // A bad value of an option must leave the old file as it is.
    loaded.start(MemoryHost::default())?;
    File::create(path).map_err(|error| {
        Failure::new(REFUSED, format_args!("cannot create {}: {error}", label(path)))
    })
}

/// How messages speak of a file.
pub fn label(path: &Path) -> String {
    format!("'{}'", path.display())
}

/// Devices and pipes hold nothing to lose, so only ordinary files count.
pub fn is_same_file(one: &Path, other: &Path) -> bool {
    #[cfg(unix)]
    let identity = |path| {
        use std::os::unix::fs::MetadataExt;
        fs::metadata(path).map(|about| (about.dev(), about.ino())).ok()
    };
    #[cfg(not(unix))]
    let identity = |path| fs::canonicalize(path).ok();
    one.is_file() && identity(one) == identity(other)
}

#[cfg(unix)]
fn as_path(bytes: &[u8]) -> Option<&Path> {
    use std::os::unix::ffi::OsStrExt;
    Some(std::ffi::OsStr::from_bytes(bytes).as_ref())
}

#[cfg(not(unix))]
fn as_path(bytes: &[u8]) -> Option<&Path> {
    str::from_utf8(bytes).ok().map(Path::new)
}

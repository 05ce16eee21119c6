//! Between the protocol's URIs and paths on the disk.

use std::path::{Path, PathBuf};

use lsp_types::Uri;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

/// What a URI may not hold as it is.
const ESCAPED: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b':').remove(b'.').remove(b'-').remove(b'_').remove(b'~');

/// The path of a `file:` URI on this machine.
pub fn to_path(uri: &Uri) -> Option<PathBuf> {
    let rest = uri.0.strip_prefix("file:")?;
    let rest = rest.strip_prefix("//localhost").or(rest.strip_prefix("//")).unwrap_or(rest);
    let path = percent_decode_str(rest).decode_utf8().ok()?;
    // On Windows the path follows a slash of its own, as in `file:///C:/games`.
    let path = if cfg!(windows) { path.strip_prefix('/')? } else { &path };
    Some(PathBuf::from(path)).filter(|path| path.is_absolute())
}

/// The URI of an absolute path.
pub fn from_path(path: &Path) -> Uri {
    let mut path = path.to_string_lossy().into_owned();
    if cfg!(windows) {
        path = format!("/{}", path.trim_start_matches(r"\\?\").replace('\\', "/"));
    }
    Uri(format!("file://{}", utf8_percent_encode(&path, ESCAPED)))
}

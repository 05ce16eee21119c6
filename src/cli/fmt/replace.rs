//! Gives a file new contents in one step, so that a full disk or a crash cannot leave half of it.

use std::fs::{self, File, Metadata, OpenOptions};
use std::io::{self, ErrorKind, Write};
use std::path::Path;

/// Writes `contents` to a new file beside the one at `path`, and renames that over it. The file
/// keeps its permissions and its owner, and a symbolic link keeps leading to it.
pub fn replace(path: &Path, contents: &[u8]) -> io::Result<()> {
    let path = fs::canonicalize(path)?;
    let metadata = fs::metadata(&path)?;
    // Renaming needs no right to the file itself, so it would override these two refusals.
    if metadata.permissions().readonly() {
        return Err(io::Error::new(ErrorKind::PermissionDenied, "it is read-only"));
    }
    OpenOptions::new().write(true).open(&path)?;

    let folder = path.parent().unwrap_or(&path);
    let mut new = tempfile::Builder::new().prefix(".mass-fmt-").tempfile_in(folder)?;
    new.as_file_mut().write_all(contents)?;
    keep_owner(new.as_file(), &metadata);
    new.as_file().set_permissions(metadata.permissions())?;
    new.as_file().sync_all()?;
    new.persist(&path)?;
    Ok(())
}

/// Not everyone may give a file away. Those who may not become its owner, as with most editors.
#[cfg(unix)]
fn keep_owner(new: &File, old: &Metadata) {
    use std::os::unix::fs::{MetadataExt, fchown};
    let _ = fchown(new, None, Some(old.gid()));
    let _ = fchown(new, Some(old.uid()), None);
}

#[cfg(not(unix))]
fn keep_owner(_: &File, _: &Metadata) {}

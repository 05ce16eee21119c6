//! `mass source --to`: copies a program with all of its parts.
//!
//! No file is changed, so each goes where the `use` that names it will look. If `games/snake.mass`
//! says `use "snake/board.mass";` and `use "../common.mass";`, the folder gets
//!
//! ```text
//! common.mass   games/snake.mass   games/snake/board.mass
//! ```
//!
//! and without the second `use` it gets only `snake.mass` and `snake/board.mass`. The bundled
//! library is not copied, since a `use` finds it from anywhere.

use std::collections::{HashMap, VecDeque};
use std::fs::{self, OpenOptions};
use std::io::{self, Write};
use std::path::{Component, Path, PathBuf};

use super::disk::{canonical, path_as_text};
use super::files::{self, MainFile};
use super::report::Failure;
use crate::host::exit_status::REFUSED;
use crate::source::{File, FileRole, SourceMap, bundle};

/// A file of the program, and the path of its copy.
struct Placed<'a> {
    file: &'a File,
    path: PathBuf,
}

/// Copies the program into `folder`, whole or not at all. Returns the paths of the new files, of
/// which the first is the main one.
pub fn copy_program(main_file: &MainFile, folder: &Path) -> Result<Vec<PathBuf>, Failure> {
    let name = &main_file.source.name;
    let home = match (bundle::path_of(name), main_file.path()) {
        (Some(path), _) => PathBuf::from(path),
        (None, Some(path)) if path.is_file() => canonical(path),
        _ => return Err(Failure::usage(format!("only a file can be copied, and {name} is none"))),
    };
    let program = main_file.compile(u64::MAX)?;
    let sources = &program.image.sources;
    let placed = if main_file.is_c() { place_c(sources, home)? } else { place(sources, home)? };
    let files = moved_into(folder, placed);
    if let Some(taken) = files.iter().find(|placed| placed.path.symlink_metadata().is_ok()) {
        let message = format!("'{}' exists already", path_as_text(&taken.path));
        return Err(Failure::usage(message).with_hint("nothing was copied; name another folder"));
    }

    let mut made = Made::default();
    for Placed { file, path } in &files {
        made.write(path, &file.as_it_was_read().bytes).map_err(|error| {
            Failure::new(REFUSED, format!("cannot write '{}': {error}", path_as_text(path)))
                .with_hint("nothing was copied")
        })?;
    }
    if !main_file.is_c() && !is_same_program(&files[0].path, sources) {
        let message = format!("a copy in '{}' would use other files", path_as_text(folder));
        let hint = "nothing was copied; a file there, or a link among the parts, misleads a `use`";
        return Err(Failure::usage(message).with_hint(hint));
    }
    Ok(made.keep())
}

/// Gives each file a path, by following every `use` from a main file at `home`.
fn place(sources: &SourceMap, home: PathBuf) -> Result<Vec<Placed<'_>>, Failure> {
    let is_part = |file: &&File| file.role == FileRole::Used && !bundle::is_library(&file.name);
    let parts = sources.files().iter().filter(is_part);
    let mut unplaced: HashMap<_, _> = parts.map(|file| (file.name.as_str(), file)).collect();
    let main = sources.main_file().expect("a program has a main file");
    let mut waiting = VecDeque::from([Placed { file: main, path: home }]);
    let mut placed = Vec::new();
    while let Some(user) = waiting.pop_front() {
        for (written, name) in &user.file.uses {
            let Some(file) = unplaced.remove(&**name) else { continue };
            let path = beside(&user.path, written);
            let path = path.ok_or_else(|| cannot_be_copied(user.file, written))?;
            waiting.push_back(Placed { file, path });
        }
        placed.push(user);
    }
    Ok(placed)
}

/// Gives each file of a C program the path that it has now, so that `#include`, `--with` and `-I`
/// find the copies by the same relative paths.
fn place_c(sources: &SourceMap, home: PathBuf) -> Result<Vec<Placed<'_>>, Failure> {
    let mut placed = Vec::new();
    for file in sources.program_files() {
        if let Some(written) = file.uses.keys().find(|path| Path::new(path).is_absolute()) {
            return Err(cannot_be_copied(file, written));
        }
        let path = Path::new(&file.name);
        // A link is copied as a file, and keeps its own name.
        let folder = canonical(&Path::new(".").join(path.parent().unwrap_or(path)));
        let path = folder.join(path.file_name().unwrap_or_default());
        placed.push(Placed { file, path: if placed.is_empty() { home.clone() } else { path } });
    }
    Ok(placed)
}

fn cannot_be_copied(user: &File, written: &str) -> Failure {
    Failure::usage(format!("'{}' uses '{written}', which no copy can", user.name))
        .with_hint("make that path a relative one")
}

/// Where the path `written` leads from the file at `user`, if it is relative and leads anywhere.
fn beside(user: &Path, written: &str) -> Option<PathBuf> {
    let mut path = user.parent()?.to_owned();
    for part in Path::new(written).components() {
        match part {
            Component::Normal(name) => path.push(name),
            Component::CurDir => {}
            Component::ParentDir => path = path.parent()?.to_owned(),
            Component::RootDir | Component::Prefix(_) => return None,
        }
    }
    Some(path)
}

/// The same files, with `folder` in place of the innermost folder that holds them all.
fn moved_into<'a>(folder: &Path, mut files: Vec<Placed<'a>>) -> Vec<Placed<'a>> {
    let holds_all = |root: &&Path| files.iter().all(|placed| placed.path.starts_with(root));
    let root = files[0].path.ancestors().skip(1).find(holds_all);
    let depth = root.map_or(0, |root| root.components().count());
    for Placed { path, .. } in &mut files {
        *path = folder.join(path.components().skip(depth).collect::<PathBuf>());
    }
    files
}

/// Whether the program at `path` is made of the same texts as `original`.
fn is_same_program(path: &Path, original: &SourceMap) -> bool {
    // With `./` before it, a path is never taken for the name of a bundled program.
    let path = Path::new(".").join(path);
    files::find(path.as_os_str()).and_then(|copy| copy.compile(u64::MAX)).is_ok_and(|copy| {
        let copied = copy.image.sources.files().iter().map(|file| &file.text);
        copied.eq(original.files().iter().map(|file| &file.text))
    })
}

/// The files and folders that a copy has made. Unless they are kept, dropping it removes them.
#[derive(Default)]
struct Made {
    files: Vec<PathBuf>,
    /// Each comes after the one that it is in.
    folders: Vec<PathBuf>,
}

impl Made {
    /// Makes a new file, with any folders that it needs.
    fn write(&mut self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        let folders: Vec<_> = path.ancestors().skip(1).collect();
        for folder in folders.into_iter().rev() {
            if !folder.as_os_str().is_empty() && !folder.is_dir() {
                fs::create_dir(folder)?;
                self.folders.push(folder.to_owned());
            }
        }
        let mut file = OpenOptions::new().write(true).create_new(true).open(path)?;
        self.files.push(path.to_owned());
        file.write_all(bytes)
    }

    fn keep(mut self) -> Vec<PathBuf> {
        self.folders.clear();
        std::mem::take(&mut self.files)
    }
}

impl Drop for Made {
    /// An error is being reported already, so one more here would only hide it.
    fn drop(&mut self) {
        for file in &self.files {
            _ = fs::remove_file(file);
        }
        for folder in self.folders.iter().rev() {
            _ = fs::remove_dir(folder);
        }
    }
}

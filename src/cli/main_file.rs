//! Finds the program that a file is a part of.
//!
//! A part does not say who uses it, so this reads the `use` items of the files around it. Of all
//! files that lead to the part, the main files are those that no other of them leads to:
//!
//! ```text
//! life.mass ─▶ life/board.mass ─▶ life/step.mass ─▶ life/rules.mass
//! main file    used by life.mass  the part          does not lead to the part
//! ```

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::{fs, io};

use super::disk::{open_regular_file, read_source};
use crate::notation::Outline;
use crate::source::{MAX_SOURCE_BYTES, has_program_extension};

/// What the search needs to know of one file.
#[derive(Clone, Default)]
pub struct Node {
    uses: Vec<PathBuf>,
    has_start: bool,
}

impl Node {
    /// The node of the file at `path`. One that is unreadable or over the limit uses nothing.
    pub fn new(path: &Path, content: io::Result<Vec<u8>>) -> Self {
        let content = content.ok().filter(|bytes| bytes.len() <= MAX_SOURCE_BYTES);
        let Outline { uses, has_start, .. } = content.map(Outline::of).unwrap_or_default();
        Self { uses: uses.iter().map(|used| used_path(path, used)).collect(), has_start }
    }
}

/// The main file of the program that uses `part`, if that is in its folder or in one above.
pub fn main_file_of(part: &Path) -> Option<PathBuf> {
    let part = canonical(part);
    let mut graph = UseGraph::new(|path| Node::new(path, read_file(path)));
    graph.add_surroundings(&part);
    graph.main_files(&part).into_iter().next().filter(|main| *main != part)
}

/// Which file uses which. All paths are canonical.
pub struct UseGraph<Read> {
    read: Read,
    nodes: HashMap<PathBuf, Node>,
    /// For each file, those that use it.
    users: HashMap<PathBuf, Vec<PathBuf>>,
}

impl<Read: FnMut(&Path) -> Node> UseGraph<Read> {
    /// A graph of no files yet, which gets each from `read`.
    pub fn new(read: Read) -> Self {
        Self { read, nodes: HashMap::new(), users: HashMap::new() }
    }

    /// Adds a file and all that it leads to.
    pub fn add(&mut self, file: PathBuf) {
        let mut waiting = vec![file];
        while let Some(file) = waiting.pop() {
            if self.nodes.contains_key(&file) {
                continue;
            }
            let node = (self.read)(&file);
            for used in &node.uses {
                self.users.entry(used.clone()).or_default().push(file.clone());
                waiting.push(used.clone());
            }
            self.nodes.insert(file, node);
        }
    }

    /// Adds `file`, and the MASS files in its folder and in each folder above that.
    pub fn add_surroundings(&mut self, file: &Path) {
        self.add(file.to_owned());
        for folder in file.ancestors().skip(1) {
            for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
                if has_program_extension(&entry.file_name().to_string_lossy()) {
                    self.add(canonical(&entry.path()));
                }
            }
        }
    }

    /// The main files of the programs that `part` belongs to. It is its own if nothing uses it.
    /// Programs that can start come first, and among those the nearest.
    pub fn main_files(&self, part: &Path) -> Vec<PathBuf> {
        let users = self.leading_to(part);
        let is_main = |file: &&Path| {
            // In a circle of uses, every file is as good as another.
            let reached = self.reached_from(file);
            self.leading_to(file).iter().all(|user| reached.contains(user))
        };
        let mut main_files: Vec<&Path> = users.into_iter().filter(is_main).collect();
        main_files.sort_by_cached_key(|&file| {
            (!self.can_start(file), !self.has_start(file), distance(file, part))
        });
        main_files.into_iter().map(Path::to_owned).collect()
    }

    /// Whether the program with this main file says in which state a run starts.
    pub fn can_start(&self, main: &Path) -> bool {
        self.reached_from(main).iter().any(|file| self.has_start(file))
    }

    fn has_start(&self, file: &Path) -> bool {
        self.nodes.get(file).is_some_and(|node| node.has_start)
    }

    fn reached_from<'g>(&'g self, file: &'g Path) -> BTreeSet<&'g Path> {
        closure(file, |file| self.nodes.get(file).map(|node| &node.uses))
    }

    fn leading_to<'g>(&'g self, file: &'g Path) -> BTreeSet<&'g Path> {
        closure(file, |file| self.users.get(file))
    }
}

/// `first`, and all that any number of steps lead to from it.
fn closure<'g>(
    first: &'g Path,
    step: impl Fn(&Path) -> Option<&'g Vec<PathBuf>>,
) -> BTreeSet<&'g Path> {
    let mut found = BTreeSet::new();
    let mut waiting = vec![first];
    while let Some(file) = waiting.pop() {
        if found.insert(file) {
            waiting.extend(step(file).into_iter().flatten().map(PathBuf::as_path));
        }
    }
    found
}

/// How many parts the two paths do not share.
fn distance(one: &Path, other: &Path) -> usize {
    let shared = one.iter().zip(other).take_while(|(one, other)| one == other).count();
    one.iter().count() + other.iter().count() - 2 * shared
}

/// The file on the disk that `use "path"` means in the file `user`.
pub fn used_path(user: &Path, path: &str) -> PathBuf {
    canonical(&user.parent().unwrap_or(user).join(path))
}

/// The path without links, also for a file that has not been saved yet.
pub fn canonical(path: &Path) -> PathBuf {
    let in_its_folder = || Some(fs::canonicalize(path.parent()?).ok()?.join(path.file_name()?));
    fs::canonicalize(path).ok().or_else(in_its_folder).unwrap_or_else(|| path.to_owned())
}

/// The content of a regular file.
pub fn read_file(path: &Path) -> io::Result<Vec<u8>> {
    read_source(open_regular_file(path)?)
}

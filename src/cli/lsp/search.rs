//! Looks through the disk for the programs that use a file, and remembers what it has read.

use std::collections::{HashMap, VecDeque};
use std::fs;
use std::path::{Path, PathBuf};

use super::documents::Documents;
use crate::cli::main_file::{Node, UseGraph, canonical};
use crate::source::has_program_extension;

/// The workspace may be a home folder, so the search for MASS files gives up after so many entries.
const MAX_SEARCHED_ENTRIES: usize = 50_000;
/// Folders that hold what tools have made. Hidden folders are not searched either.
const UNSEARCHED_FOLDERS: [&str; 2] = ["target", "node_modules"];

/// What has been read for the search so far.
#[derive(Default)]
pub struct Search {
    nodes: HashMap<PathBuf, Node>,
    /// The MASS files under the workspace's folders.
    listing: Option<Vec<PathBuf>>,
}

impl Search {
    /// Forgets a file whose text has changed.
    pub fn forget(&mut self, file: &Path) {
        self.nodes.remove(file);
    }

    /// The main file of the program in which `file` is best checked. The workspace is searched only
    /// if no program around the file will do.
    pub fn main_file(
        &mut self,
        file: &Path,
        documents: &Documents,
        folders: &[PathBuf],
    ) -> PathBuf {
        let mut graph = graph(&mut self.nodes, documents);
        graph.add_surroundings(file);
        if !graph.main_files(file).iter().any(|main| graph.can_start(main)) {
            for other in all_files(&mut self.listing, documents, folders) {
                graph.add(other);
            }
        }
        graph.main_files(file).into_iter().next().unwrap_or_else(|| file.to_owned())
    }

    /// The graph of the files around `file` and of the whole workspace.
    pub fn whole_graph<'a>(
        &'a mut self,
        file: &Path,
        documents: &'a Documents,
        folders: &[PathBuf],
    ) -> UseGraph<impl FnMut(&Path) -> Node + use<'a>> {
        let mut graph = graph(&mut self.nodes, documents);
        graph.add_surroundings(file);
        for other in all_files(&mut self.listing, documents, folders) {
            graph.add(other);
        }
        graph
    }
}

fn graph(
    nodes: &mut HashMap<PathBuf, Node>,
    documents: &Documents,
) -> UseGraph<impl FnMut(&Path) -> Node> {
    UseGraph::new(|path: &Path| {
        nodes
            .entry(path.to_owned())
            .or_insert_with(|| Node::new(path, documents.read(path)))
            .clone()
    })
}

/// The open files and those under `folders`.
fn all_files(
    listing: &mut Option<Vec<PathBuf>>,
    documents: &Documents,
    folders: &[PathBuf],
) -> Vec<PathBuf> {
    let listed = listing.get_or_insert_with(|| list(folders)).iter().cloned();
    let open = documents.open.keys().map(PathBuf::from).filter(|path| path.is_absolute());
    open.chain(listed).collect()
}

/// The MASS files under `folders`, the shallowest first.
fn list(folders: &[PathBuf]) -> Vec<PathBuf> {
    let mut files = Vec::new();
    let mut waiting: VecDeque<PathBuf> = folders.iter().cloned().collect();
    let mut entries_left = MAX_SEARCHED_ENTRIES;
    while entries_left > 0
        && let Some(folder) = waiting.pop_front()
    {
        for entry in fs::read_dir(folder).into_iter().flatten().flatten().take(entries_left) {
            entries_left -= 1;
            let name = entry.file_name().to_string_lossy().into_owned();
            if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                if !name.starts_with('.') && !UNSEARCHED_FOLDERS.contains(&&*name) {
                    waiting.push_back(entry.path());
                }
            } else if has_program_extension(&name) {
                files.push(canonical(&entry.path()));
            }
        }
    }
    files
}

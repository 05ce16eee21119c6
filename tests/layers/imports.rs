//! Reads Rust files, and finds out which of them uses which.

use std::collections::{BTreeMap, BTreeSet};

use syn::visit::{self, Visit};
use syn::{ItemMod, ItemUse, UseTree, Visibility};

/// A file, named as its module: `src/fast/vm/stack.rs` is `["fast", "vm", "stack"]`.
pub type Module = Vec<String>;

/// A path from the root of the crate, to a module or to something in one.
type Path = Vec<String>;

#[derive(Default)]
struct File {
    /// Every path into the crate that it mentions.
    paths: Vec<Path>,
    /// What each name that it imports stands for.
    aliases: BTreeMap<String, Path>,
    /// The modules from which it imports everything.
    globs: Vec<Path>,
    /// The names of its own items.
    items: BTreeSet<String>,
}

/// For each file, the other files that define what it uses. A re-export is looked through.
pub fn dependencies(sources: &BTreeMap<Module, String>) -> BTreeMap<Module, BTreeSet<Module>> {
    let mut files = BTreeMap::new();
    for (module, text) in sources {
        let mut reader = Reader { sources, module: module.clone(), file: File::default() };
        reader.visit_file(&syn::parse_file(text).unwrap());
        files.insert(module.clone(), reader.file);
    }
    let used_by = |(module, file): (&Module, &File)| {
        let used = file.paths.iter().map(|path| defining_module(&files, path));
        (module.clone(), used.filter(|used| used != module).collect())
    };
    files.iter().map(used_by).collect()
}

fn defining_module(files: &BTreeMap<Module, File>, path: &[String]) -> Module {
    let length = (0..=path.len()).rfind(|&length| files.contains_key(&path[..length])).unwrap();
    let (module, rest) = path.split_at(length);
    let Some(name) = rest.first() else { return module.to_vec() };
    if let Some(original) = files[module].aliases.get(name)
        && !original.starts_with(&path[..=length])
    {
        return defining_module(files, &[original, &rest[1..]].concat());
    }
    let defines_it = |glob: &&Path| files.get(*glob).is_some_and(|file| file.items.contains(name));
    files[module].globs.iter().find(defines_it).map_or(module, |glob| glob).to_vec()
}

struct Reader<'a> {
    sources: &'a BTreeMap<Module, String>,
    /// The module that is being read, which may be one written inside the file.
    module: Module,
    file: File,
}

impl Reader<'_> {
    /// `path` from the root, unless it leads out of the crate or to something local.
    fn absolute(&self, path: &[String]) -> Option<Path> {
        let (first, rest) = path.split_first()?;
        match first.as_str() {
            "crate" => Some(rest.to_vec()),
            "self" => Some([&self.module, rest].concat()),
            "super" => {
                let up = path.iter().take_while(|part| *part == "super").count();
                Some([&self.module[..self.module.len() - up], &path[up..]].concat())
            }
            _ if rest.is_empty() => None,
            _ if let Some(original) = self.file.aliases.get(first) => {
                Some([original, rest].concat())
            }
            _ => {
                let child = [&self.module[..], &path[..1]].concat();
                self.sources.contains_key(&child).then(|| [&self.module, path].concat())
            }
        }
    }

    fn import(&mut self, mut path: Vec<String>, tree: &UseTree) {
        let name = match tree {
            UseTree::Path(step) => {
                path.push(step.ident.to_string());
                return self.import(path, &step.tree);
            }
            UseTree::Group(group) => {
                return group.items.iter().for_each(|tree| self.import(path.clone(), tree));
            }
            UseTree::Glob(_) => None,
            UseTree::Name(leaf) if leaf.ident == "self" => path.last().cloned(),
            UseTree::Name(leaf) => {
                path.push(leaf.ident.to_string());
                Some(leaf.ident.to_string())
            }
            UseTree::Rename(leaf) => {
                path.push(leaf.ident.to_string());
                Some(leaf.rename.to_string())
            }
        };
        // The extra part makes the name of a child module count as a path.
        path.push(String::new());
        let Some(mut path) = self.absolute(&path) else { return };
        path.pop();
        self.file.paths.push(path.clone());
        match name {
            Some(name) => _ = self.file.aliases.insert(name, path),
            None => self.file.globs.push(path),
        }
    }
}

impl Visit<'_> for Reader<'_> {
    fn visit_item(&mut self, item: &syn::Item) {
        let name = match item {
            syn::Item::Struct(item) => Some(&item.ident),
            syn::Item::Enum(item) => Some(&item.ident),
            syn::Item::Const(item) => Some(&item.ident),
            syn::Item::Fn(item) => Some(&item.sig.ident),
            _ => None,
        };
        self.file.items.extend(name.map(|name| name.to_string()));
        visit::visit_item(self, item);
    }

    fn visit_item_use(&mut self, item: &ItemUse) {
        self.import(Vec::new(), &item.tree);
    }

    fn visit_item_mod(&mut self, item: &ItemMod) {
        self.module.push(item.ident.to_string());
        visit::visit_item_mod(self, item);
        self.module.pop();
    }

    fn visit_path(&mut self, path: &syn::Path) {
        let parts: Vec<_> = path.segments.iter().map(|part| part.ident.to_string()).collect();
        self.file.paths.extend(self.absolute(&parts));
        visit::visit_path(self, path);
    }

    /// The path in `pub(super)` imports nothing.
    fn visit_visibility(&mut self, _: &Visibility) {}
}

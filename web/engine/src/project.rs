//! The files of a program, in place of a disk.

use mass::editor::bundled_files;
use mass::{COptions, DEFAULT_MAX_MEMORY, Loader, Program, Source};
use serde::{Deserialize, Serialize};

use crate::boundary::Refusal;

/// What the name of a file that is built in starts with.
pub const BUNDLED: &str = "bundled:";

#[derive(PartialEq, Deserialize, Serialize)]
pub struct SourceFile {
    pub name: String,
    pub text: String,
}

#[derive(PartialEq, Deserialize)]
pub struct Project {
    pub main: String,
    pub files: Vec<SourceFile>,
}

impl Project {
    pub fn compile(&self) -> Result<Program, Refusal> {
        let main = self.main_source()?;
        Ok(if self.is_c() {
            Program::build_c(main, &self.c_options(), &mut &*self, DEFAULT_MAX_MEMORY)?
        } else {
            Program::build(main, &mut &*self, DEFAULT_MAX_MEMORY)?
        })
    }

    pub fn is_c(&self) -> bool {
        self.main.ends_with(".c")
    }

    /// All the `.c` files are linked with the main one.
    pub fn c_options(&self) -> COptions {
        let names = self.files.iter().map(|file| file.name.clone());
        let mut options = COptions::default();
        options.further_files =
            names.filter(|name| name.ends_with(".c") && *name != self.main).collect();
        options
    }

    pub fn main_source(&self) -> Result<Source, Refusal> {
        let name = &self.main;
        let bundled = || Some(Source { name: name.clone(), bytes: bundled_text(name)?.into() });
        let source = self.source(name).or_else(bundled);
        source.ok_or_else(|| Refusal::usage(format_args!("there is no file '{name}'")))
    }

    /// Argument 0, as the command line would give it.
    pub fn command_name(&self) -> &str {
        match self.main.strip_prefix(BUNDLED) {
            Some(path) => path.trim_end_matches(".mass"),
            None => &self.main,
        }
    }

    pub fn text(&self, name: &str) -> Option<&str> {
        Some(&self.files.iter().find(|file| file.name == name)?.text)
    }

    fn source(&self, name: &str) -> Option<Source> {
        Some(Source { name: name.into(), bytes: self.text(name)?.into() })
    }
}

impl Loader for &Project {
    fn load(&mut self, from: &str, path: &str) -> Result<Option<Source>, String> {
        // A bundled file uses nothing of the project.
        if from.starts_with(BUNDLED) {
            return Ok(None);
        }
        Ok(name_beside(from, path).and_then(|name| self.source(&name)))
    }
}

pub fn bundled_text(name: &str) -> Option<&'static str> {
    bundled_files().find(|(known, _)| known == name).map(|(_, text)| text)
}

/// The name that `path` means in the file called `from`, unless it climbs out of the project.
fn name_beside(from: &str, path: &str) -> Option<String> {
    let mut parts: Vec<&str> = from.split('/').collect();
    parts.pop();
    for part in path.split('/') {
        match part {
            "." => {}
            ".." => _ = parts.pop()?,
            _ => parts.push(part),
        }
    }
    Some(parts.join("/"))
}

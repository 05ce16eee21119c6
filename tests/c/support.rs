//! Ways to run C source text.

use crate::common::{Folder, Run, command, finish};

pub const ENGINES: [&str; 3] = ["interpreter", "jit", "tiny"];

/// A folder with a C program in it, as `main.c`. Commands run there, so messages have short names.
pub struct Project {
    pub folder: Folder,
}

impl Project {
    pub fn new(source: &str) -> Self {
        let folder = Folder::new();
        folder.file("main.c", source);
        Self { folder }
    }

    /// Runs `mass` with empty input.
    pub fn mass(&self, arguments: &[&str]) -> Run {
        self.mass_with_input(arguments, "")
    }

    /// Runs `mass` with `input` on a pipe.
    pub fn mass_with_input(&self, arguments: &[&str], input: impl AsRef<[u8]>) -> Run {
        finish(command(arguments).current_dir(self.folder.path()), input)
    }
}

/// Runs `source` as `main.c`, with no arguments and empty input.
pub fn run(source: &str) -> Run {
    Project::new(source).mass(&["run", "main.c"])
}

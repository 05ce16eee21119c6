//! A file of commands.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use crate::cli::report::Failure;
use crate::source::{MAX_SOURCE_BYTES, decode, printable};

/// What `--script` names.
pub struct Script {
    /// The path, safe to show.
    pub name: String,
    pub text: String,
}

impl Script {
    /// Reads a script as a source file is read, with the same limit and the same encodings.
    pub fn read(path: &Path) -> Result<Self, Failure> {
        let name = printable(&path.to_string_lossy());
        let refuse =
            |reason: String| Failure::usage(format_args!("cannot read '{name}': {reason}"));
        let mut bytes = Vec::new();
        File::open(path)
            .and_then(|file| file.take(MAX_SOURCE_BYTES as u64 + 1).read_to_end(&mut bytes))
            .map_err(|error| refuse(error.to_string()))?;
        if bytes.len() > MAX_SOURCE_BYTES {
            return Err(refuse(format!("it is over the limit of {} MiB", MAX_SOURCE_BYTES >> 20)));
        }
        let text = decode(&bytes).map_err(|reason| refuse(format!("it {reason}")))?;
        Ok(Self { name, text })
    }
}

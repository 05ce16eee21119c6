//! Where a trace or a profile goes.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

use crate::Stream;
use crate::cli::destination::{create, is_same_file, label};
use crate::cli::report::{Failure, stream};
use crate::cli::subject::Subject;

/// A standard stream, which the program may write to as well, or a file.
pub enum Output {
    Stream(Stream),
    File {
        file: File,
        /// How messages speak of it.
        name: String,
    },
}

impl Output {
    /// Opens the file that `flag` names. `-` is standard output, and no file is standard error.
    pub fn open<F>(subject: &Subject<F>, flag: &str, path: Option<&Path>) -> Result<Self, Failure> {
        Ok(match path {
            None => Self::Stream(Stream::Error),
            Some(path) if path == "/dev/stderr" => Self::Stream(Stream::Error),
            Some(path) if path == "-" || path == "/dev/stdout" => Self::Stream(Stream::Output),
            Some(path) => Self::create(subject, flag, path)?,
        })
    }

    fn create<F>(subject: &Subject<F>, flag: &str, path: &Path) -> Result<Self, Failure> {
        let name = label(path);
        if subject.recorded.as_ref().is_some_and(|recorded| is_same_file(&recorded.path, path)) {
            return Err(Failure::usage(format_args!(
                "`{flag}` would overwrite {name}, the recording"
            )));
        }
        Ok(Self::File { file: create(&subject.loaded, flag, path)?, name })
    }

    /// Has `write` write a whole report, once the run is over.
    pub fn write_report(
        self,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), Failure> {
        match self {
            Self::Stream(Stream::Output) => stream(io::stdout(), "the output", write),
            Self::Stream(Stream::Error) => stream(io::stderr(), "to standard error", write),
            Self::File { file, name } => stream(file, name, write),
        }
    }
}

//! The command line's way to the C front end. `without_c.rs` stands in for it in a build that has
//! none.

use super::c_flags::CFlags;
use super::disk::Disk;
use super::report::Failure;
use crate::c::{bundled, compile};
use crate::source::{COptions, Diagnostics, File, Source, SourceMap};
use crate::{CompileError, Program};

pub fn build(
    main: &Source,
    flags: &CFlags,
    disk: &mut Disk,
    max_memory: u64,
) -> Result<Program, Failure> {
    Ok(Program::build_c(main.clone(), &options(flags), disk, max_memory)?)
}

/// The program as the preprocessor leaves it. It need not be valid C.
pub fn preprocessed_text(
    main: &Source,
    flags: &CFlags,
    new_disk: impl Fn() -> Disk,
) -> Result<String, Failure> {
    let mut sources = SourceMap::default();
    match compile::preprocessed_text(main.clone(), &options(flags), &mut new_disk(), &mut sources) {
        Ok(text) => {
            // Only compiling can show that a file of another name is a part of the program, and
            // not one that just happens to be there.
            if !sources.files().iter().all(File::may_be_quoted) {
                build(main, flags, &mut new_disk(), u64::MAX)?;
            }
            Ok(text)
        }
        Err(error) => {
            let mut diagnostics = Diagnostics::default();
            diagnostics.push(error);
            Err(CompileError::new(sources, diagnostics).into())
        }
    }
}

/// The file of the C library at `path`, such as `stdio.h`.
pub fn library_file(path: &str) -> Option<Source> {
    bundled::file(path)
}

fn options(flags: &CFlags) -> COptions {
    let CFlags { further_files, defines, include_folders } = flags.clone();
    COptions { further_files, defines, include_folders }
}

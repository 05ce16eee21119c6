//! What stands in for `c_program.rs` in a build without the feature `c`.

use super::c_flags::CFlags;
use super::disk::Disk;
use super::report::Failure;
use crate::Program;
use crate::source::Source;

pub fn build(main: &Source, _: &CFlags, _: &mut Disk, _: u64) -> Result<Program, Failure> {
    Err(refusal(main))
}

pub fn preprocessed_text(
    main: &Source,
    _: &CFlags,
    _: impl Fn() -> Disk,
) -> Result<String, Failure> {
    Err(refusal(main))
}

pub fn library_file(_: &str) -> Option<Source> {
    None
}

fn refusal(Source { name, .. }: &Source) -> Failure {
    Failure::usage(format_args!("'{name}' is C, and this mass was built without the feature `c`"))
}

//! The formatter, for those who embed the machine.

use crate::CompileError;
use crate::notation;
use crate::source::{FileRole, MAX_SOURCE_BYTES, Source, SourceMap};

/// One file of MASS source in the one style, as `mass fmt` writes it. Errors call the file `name`.
///
/// Only white space and trailing commas change. The files that it uses are not read.
///
/// ```
/// let formatted = mass::format_source("hello.mass", "do 1{print(\"hello\\n\",) ;}")?;
/// assert_eq!(formatted, b"do 1 { print(\"hello\\n\"); }\n");
/// # Ok::<(), mass::CompileError>(())
/// ```
///
/// # Errors
///
/// The file has a syntax error, or it is over the limit for a source before or after formatting.
pub fn format_source(name: &str, source: impl AsRef<[u8]>) -> Result<Vec<u8>, CompileError> {
    let bytes = source.as_ref();
    if bytes.len() > MAX_SOURCE_BYTES {
        let limit = MAX_SOURCE_BYTES >> 20;
        let message = format!("`{name}` is over the limit of {limit} MiB for a source");
        return Err(CompileError::without_position(message));
    }
    let mut sources = SourceMap::default();
    let file = sources
        .add_source(FileRole::Main, Source { name: name.into(), bytes: bytes.into() })
        .map_err(|reason| CompileError::without_position(reason.to_string()))?;
    notation::format(file, bytes).map_err(|errors| CompileError::new(sources, errors))
}

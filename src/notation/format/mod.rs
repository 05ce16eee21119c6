//! The formatter: one layout for any source, by changing only its spaces and its trailing commas.
//!
//! A file is a row of *words*, which are its tokens, with a *gap* before each. Formatting decides
//! which gaps end a line, and all else follows from that:
//!
//! | file | job |
//! |---|---|
//! | `document`, `read` | the words, the gaps and the groups of a file, from its syntax tree |
//! | `rules` | says for each gap whether it has a space, and whether it can end a line |
//! | `settle` | ends the lines that must end because others do, as in a block of several lines |
//! | `lines`, `wrap` | indent the lines, and break those that are too long |
//! | `align`, `table` | pad neighbouring lines, so that they line up |
//! | `print`, `encoding` | make the text, and spell it as the file was spelt |
//! | `check` | refuses a file that is too large, or whose tokens or comments would differ |
//!
//! `settle` and `wrap` take turns until neither has anything to do. Both see only the words and
//! which gaps end a line, and the result shows just that. So formatting it again changes nothing.

mod align;
mod check;
mod document;
mod encoding;
mod lines;
mod print;
mod read;
mod rules;
mod settle;
mod table;
mod wrap;

use super::syntax::SyntaxTree;
use crate::source::{Diagnostics, File};

/// `file` in the one style, where `bytes` are what it was decoded from. Its encoding and its kind
/// of line end are kept. A file with a syntax error is not formatted.
pub fn format(file: &File, bytes: &[u8]) -> Result<Vec<u8>, Diagnostics> {
    check::size(file)?;
    let tree = SyntaxTree::parse(file);
    if tree.diagnostics.has_errors() {
        return Err(tree.diagnostics);
    }
    let text = lay_out(&tree).ok_or_else(|| check::too_long(file))?;
    let formatted = encoding::spell_like(&text, &file.text, bytes);
    check::same_program(file, &formatted)?;
    Ok(formatted)
}

/// `text` in the one style, except for the items that have a syntax error, which stay as they are.
/// Its lines end in `\n`. A text that cannot be formatted at all comes back unchanged.
#[cfg(feature = "editor")]
pub fn format_sound_items(text: &str) -> String {
    use crate::source::{FileRole, Source, SourceMap};

    let mut sources = SourceMap::default();
    let source = Source { name: String::new(), bytes: text.into() };
    let formatted = sources.add_source(FileRole::Main, source).ok().and_then(|file| {
        check::size(file).ok()?;
        let formatted = lay_out(&SyntaxTree::parse(file))?;
        check::same_program(file, formatted.as_bytes()).is_ok().then_some(formatted)
    });
    formatted.unwrap_or_else(|| text.into())
}

/// The formatted text, unless it would be longer than a source may be.
fn lay_out(tree: &SyntaxTree) -> Option<String> {
    let mut document = read::read(tree);
    rules::apply(&mut document);
    let lines = loop {
        settle::settle(&mut document);
        if let Some(lines) = wrap::lines_that_fit(&mut document) {
            break lines;
        }
    };
    align::align_signs(&mut document, &lines);
    table::align_tables(&mut document, &lines);
    print::print(&document, &lines)
}

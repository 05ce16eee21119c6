//! The preprocessed text, for people to read.

use crate::c::token::{Token, TokenKind};
use crate::source::SourceMap;

/// A file may be included many times, so its white space must not multiply.
const MAX_INDENT: usize = 80;

/// `tokens` as text. Each line has what came from one line of the source, with that line's indent.
pub fn as_text<'t>(tokens: impl Iterator<Item = &'t Token>, sources: &SourceMap) -> String {
    let mut text = String::new();
    let mut current_line = None;
    let mut previous = None;
    for token in tokens.filter(|token| token.kind != TokenKind::End) {
        let Some(file) = sources.file_of(token.written_at) else { continue };
        let line = file.line_of(token.written_at);
        // A macro that is used over several lines goes back to the first for each token of its
        // body.
        if current_line.is_none_or(|(base, current)| base != file.base || line > current) {
            if current_line.replace((file.base, line)).is_some() {
                text.push('\n');
            }
            let written = file.text[file.line_range(line)].chars();
            text.extend(written.take_while(|&first| matches!(first, ' ' | '\t')).take(MAX_INDENT));
        } else if previous.is_some_and(|previous| needs_space(previous, token)) {
            text.push(' ');
        }
        text.push_str(&token.text);
        previous = Some(token);
    }
    text + "\n"
}

/// Tokens cannot run together if they were spelt side by side, or if a bracket or the like parts
/// them.
fn needs_space(first: &Token, second: &Token) -> bool {
    first.spelt_at.end != second.spelt_at.start
        && !matches!(&*first.text, "(" | "[")
        && !matches!(&*second.text, ")" | "]" | "," | ";")
}

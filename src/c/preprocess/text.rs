//! The preprocessed text, for people to read.

use crate::c::token::{Token, TokenKind};
use crate::source::SourceMap;

/// A file may be included many times, so its white space must not multiply.
const MAX_INDENT: usize = 80;

/// `tokens` as text. Each line has what came from one line of the source, with that line's indent.
pub fn as_text<'t>(tokens: impl Iterator<Item = &'t Token>, sources: &SourceMap) -> String {
    let mut text = String::new();
    let mut current_line = None;
    let mut previous_end = 0;
    for token in tokens.filter(|token| token.kind != TokenKind::End) {
        let Some(file) = sources.file_of(token.written_at) else { continue };
        let line = file.line_of(token.written_at);
        // A macro that is used over several lines goes back to the first for each token of its body.
        if current_line.is_none_or(|(base, current)| base != file.base || line > current) {
            if current_line.replace((file.base, line)).is_some() {
                text.push('\n');
            }
            let written = file.text[file.line_range(line)].chars();
            text.extend(written.take_while(|&first| matches!(first, ' ' | '\t')).take(MAX_INDENT));
        } else if token.spelt_at.start != previous_end {
            // Only tokens that were spelt side by side are sure not to run together.
            text.push(' ');
        }
        text.push_str(&token.text);
        previous_end = token.spelt_at.end;
    }
    text + "\n"
}

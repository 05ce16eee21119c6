//! Why the formatter refuses a file that has no syntax error. It reads its own output back, so that
//! a mistake of its own can cost no one their code.

use super::read::trailing_commas;
use crate::notation::syntax::{LeafKind, leaves};
use crate::source::{
    Diagnostic, Diagnostics, File, FileRole, MAX_SOURCE_BYTES, Source, SourceMap, Span,
};

/// A token takes up to 200 bytes while it is formatted. An expansion has no more nodes than this.
const MAX_TOKENS: usize = 4_000_000;

/// Makes sure that `file` is small enough to be formatted.
pub fn size(file: &File) -> Result<(), Diagnostics> {
    let mut tokens = leaves(&file.text).filter(|leaf| leaf.kind != LeafKind::Space);
    if file.text.len() <= MAX_TOKENS || tokens.nth(MAX_TOKENS).is_none() {
        return Ok(());
    }
    let message = format!("`{}` is over the formatter's limit of {MAX_TOKENS} tokens", file.name);
    Err(refusal(Diagnostic::error(Span::NOWHERE, message)))
}

/// Makes sure that `formatted` has the tokens and the comments of `file`, in the same order.
pub fn same_program(file: &File, formatted: &[u8]) -> Result<(), Diagnostics> {
    if formatted.len() > MAX_SOURCE_BYTES {
        return Err(too_long(file));
    }
    let mut sources = SourceMap::default();
    let source = Source { name: file.name.clone(), bytes: formatted.to_vec() };
    let read_back = sources.add_source(FileRole::Main, source);
    if read_back.is_ok_and(|new| substance(&new.text).eq(substance(&file.text))) {
        return Ok(());
    }
    let message = format!("`{}` is left as it is: formatting would change its meaning", file.name);
    Err(refusal(Diagnostic::error(Span::NOWHERE, message).hint("this is a bug in the formatter")))
}

/// The error for a file that could no longer be compiled once it was formatted.
pub fn too_long(file: &File) -> Diagnostics {
    let limit = MAX_SOURCE_BYTES >> 20;
    let message = format!("formatting would take `{}` over the limit of {limit} MiB", file.name);
    refusal(Diagnostic::error(Span::NOWHERE, message))
}

fn refusal(error: Diagnostic) -> Diagnostics {
    let mut diagnostics = Diagnostics::default();
    diagnostics.push(error);
    diagnostics
}

/// All of `text` that is no white space and no trailing comma, a token or a comment at a time.
fn substance(text: &str) -> impl Iterator<Item = &str> {
    let mut commas = trailing_commas(text).peekable();
    leaves(text).filter_map(move |leaf| match leaf.kind {
        LeafKind::Space => None,
        LeafKind::Comment => Some(text[leaf.range].trim_end()),
        LeafKind::Token(_) if commas.next_if_eq(&leaf.range.start).is_some() => None,
        LeafKind::Token(_) => Some(&text[leaf.range]),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_spaces_and_trailing_commas_may_differ() {
        let mut sources = SourceMap::default();
        let source = Source { name: "t.mass".into(), bytes: "main{g(& &x,\" \");}# c".into() };
        let file = sources.add_source(FileRole::Main, source).unwrap();
        let passes = |text: &str| same_program(file, text.as_bytes()).is_ok();
        assert!(passes("main { g(& &x, \" \",); }  # c\n"));
        assert!(!passes("main { g(&&x, \" \"); }  # c\n"));
        assert!(!passes("main { g(& &x, \"\"); }  # c\n"));
        assert!(!passes("main { g(& &x \" \"); }  # c\n"));
        assert!(!passes("main { g(& &x, \" \") }  # c\n"));
        assert!(!passes("main { g(& &x, \" \"); }\n"));
    }
}

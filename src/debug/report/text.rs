//! Pieces of text that several views of a run have in common.

/// Where the comment in a line of MASS starts: at the first `#` that is outside quotes.
pub fn comment_start(line: &str) -> Option<usize> {
    let mut open_quote = None;
    let mut characters = line.char_indices();
    while let Some((at, character)) = characters.next() {
        match (open_quote, character) {
            (None, '#') => return Some(at),
            (None, '"' | '\'') => open_quote = Some(character),
            (Some(_), '\\') => _ = characters.next(),
            (Some(quote), _) if character == quote => open_quote = None,
            _ => {}
        }
    }
    None
}

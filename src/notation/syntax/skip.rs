//! Steps over the body of a test that is not wanted, so that tests do not slow a program's start.
//!
//! It counts braces, and knows only as much of the tokens as it takes to tell which braces count:
//! those in comments, strings and characters do not.

/// What the parser does with the body of a `test`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum TestBodies {
    Parse,
    /// Skip it if its end is plain to see. Such a test makes no item.
    Skip,
}

/// The length of the block that starts `text`. There is none if the block is not closed, or if it
/// has a quote that is not closed on its line, since only the lexer can tell what that means.
pub fn block_length(text: &str) -> Option<usize> {
    let bytes = text.as_bytes();
    let mut depth = 0_usize;
    let mut next = 0;
    loop {
        next += bytes[next..].iter().position(|&byte| IS_SPECIAL[usize::from(byte)])? + 1;
        match bytes[next - 1] {
            b'{' => depth += 1,
            b'}' if depth <= 1 => return Some(next),
            b'}' => depth -= 1,
            b'#' => next += text[next..].find('\n')?,
            quote => next += rest_of_literal(&bytes[next..], quote)?,
        }
    }
}

/// Whether each byte is a brace, or starts a comment or a literal.
const IS_SPECIAL: [bool; 256] = {
    let mut table = [false; 256];
    table[b'{' as usize] = true;
    table[b'}' as usize] = true;
    table[b'#' as usize] = true;
    table[b'"' as usize] = true;
    table[b'\'' as usize] = true;
    table
};

/// How many of `bytes` belong to the literal that `quote` has just opened.
fn rest_of_literal(bytes: &[u8], quote: u8) -> Option<usize> {
    let mut length = 0;
    loop {
        match *bytes.get(length)? {
            b'\n' => return None,
            b'\\' => length += 2,
            byte if byte == quote => return Some(length + 1),
            _ => length += 1,
        }
    }
}

//! Spells a formatted text as its file was spelt.
//!
//! The compiler reads a byte order mark, CRLF and Windows-1252 as if they were not there. They are
//! the choice of an editor or a checkout and no matter of style, so the formatter puts them back.

const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// The bytes for `formatted`, which was made of `text`, which in turn was decoded from `bytes`.
/// Its lines end in CRLF if the first line of `bytes` does.
pub fn spell_like(formatted: &str, text: &str, bytes: &[u8]) -> Vec<u8> {
    let unmarked = bytes.strip_prefix(BYTE_ORDER_MARK).unwrap_or(bytes);
    let first_line = bytes.split_inclusive(|&byte| byte == b'\n').next().unwrap_or_default();
    let line_end: &[u8] = if first_line.ends_with(b"\r\n") { b"\r\n" } else { b"\n" };
    // Formatting only leaves characters out, so the spelling of each is found by reading on.
    let mut spellings = text.chars().filter(|one| !one.is_ascii()).zip(beyond_ascii(unmarked));

    let mut spelt = bytes[..bytes.len() - unmarked.len()].to_vec();
    for character in formatted.chars() {
        if character == '\n' {
            spelt.extend(line_end);
        } else if character.is_ascii() {
            spelt.push(character as u8);
        } else if let Some((_, spelling)) = spellings.find(|&(read, _)| read == character) {
            spelt.extend(spelling);
        }
    }
    spelt
}

/// The bytes of each character that is not ASCII. A byte that is not UTF-8 is a character.
fn beyond_ascii(bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    bytes.utf8_chunks().flat_map(|chunk| {
        let valid = chunk.valid().matches(|character: char| !character.is_ascii());
        valid.map(str::as_bytes).chain(chunk.invalid().chunks(1))
    })
}

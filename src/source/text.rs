//! Text on its way in from a file, and on its way out in a message.

const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();
/// DOS editors end a file with Ctrl-Z.
const DOS_END_OF_FILE: &[u8] = b"\x1a";

/// A file's text, with `\n` for every line end and no byte order mark. Bytes that are not UTF-8 are
/// read as Windows-1252. The error completes a sentence about the file.
pub fn decode(bytes: &[u8]) -> Result<String, &'static str> {
    if looks_like_utf16(bytes) {
        return Err("is UTF-16 text; save it as UTF-8");
    }
    let bytes = bytes.strip_suffix(DOS_END_OF_FILE).unwrap_or(bytes);
    let bytes = bytes.strip_prefix(BYTE_ORDER_MARK).unwrap_or(bytes);
    // Checking a whole text is far quicker than taking it in chunks.
    let mut text = str::from_utf8(bytes).map_or_else(|_| with_windows_1252(bytes), String::from);
    if text.contains('\r') {
        text = text.replace("\r\n", "\n").replace('\r', "\n");
    }
    Ok(text)
}

fn with_windows_1252(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        text.extend(chunk.invalid().iter().map(|&byte| from_windows_1252(byte)));
    }
    text
}

/// UTF-16 starts with its byte order mark, or else every other byte of plain text is 0.
fn looks_like_utf16(bytes: &[u8]) -> bool {
    let has_mark = matches!(bytes, [0xff, 0xfe, ..] | [0xfe, 0xff, ..]);
    let alternates = matches!(bytes, [1..=255, 0, 1..=255, 0, ..] | [0, 1..=255, 0, 1..=255, ..]);
    has_mark || alternates
}

/// Windows-1252 agrees with Unicode, except for the 32 bytes from 0x80.
fn from_windows_1252(byte: u8) -> char {
    const FROM_0X80: &str = "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8d}Ž\u{8f}\u{90}‘’“”•–—˜™š›œ\u{9d}žŸ";
    let special = byte.checked_sub(0x80).and_then(|index| FROM_0X80.chars().nth(index.into()));
    special.unwrap_or(byte.into())
}

/// `text`, with everything that a terminal would act on written out as an escape.
pub fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        if acts_on_terminal(character) {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    shown
}

/// Whether this is a control character, or one that reorders the text around it.
pub fn acts_on_terminal(character: char) -> bool {
    character.is_control() || matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// The comment that opens a file, without its `#`s. A `#!` line is no part of it.
pub fn header_comment(text: &str) -> String {
    let is_preamble = |line: &&str| line.starts_with("#!") || line.is_empty();
    let mut comment = Vec::new();
    for line in text.lines().map(str::trim_start).skip_while(is_preamble) {
        let Some(line) = line.strip_prefix('#') else { break };
        let line = line.strip_prefix(' ').unwrap_or(line);
        comment.push(printable(line.trim_end()));
    }
    comment.join("\n")
}

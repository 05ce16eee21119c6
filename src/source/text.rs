//! Text on its way in from a file, and on its way out in a message.

/// A file's text with `\n` for every line end and no byte order mark, or why it is not text.
/// Bytes that are not UTF-8 are read as Windows-1252.
pub fn decode(bytes: &[u8]) -> Result<String, &'static str> {
    if let [0xff, 0xfe, ..]
    | [0xfe, 0xff, ..]
    | [1..=255, 0, 1..=255, 0, ..]
    | [0, 1..=255, 0, 1..=255, ..] = bytes
    {
        return Err("is UTF-16 text; save it as UTF-8");
    }
    let mut text = String::with_capacity(bytes.len());
    // DOS editors end a file with Ctrl-Z.
    let bytes = bytes.strip_suffix(b"\x1a").unwrap_or(bytes);
    for chunk in bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes).utf8_chunks() {
        text.push_str(chunk.valid());
        text.extend(chunk.invalid().iter().map(|&byte| windows_1252(byte)));
    }
    if text.contains('\r') {
        text = text.replace("\r\n", "\n").replace('\r', "\n");
    }
    Ok(text)
}

fn windows_1252(byte: u8) -> char {
    const FROM_0X80: &str = "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8d}Ž\u{8f}\u{90}‘’“”•–—˜™š›œ\u{9d}žŸ";
    match byte {
        0x80..0xa0 => FROM_0X80.chars().nth(usize::from(byte - 0x80)).unwrap_or(byte.into()),
        _ => byte.into(),
    }
}

/// `text` with everything that a terminal would act on written out as an escape.
pub fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for c in text.chars() {
        if acts_on_terminal(c) { shown.extend(c.escape_default()) } else { shown.push(c) }
    }
    shown
}

/// Control characters, and those that reorder the text around them.
pub fn acts_on_terminal(c: char) -> bool {
    c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// The comment that opens a file, without its `#`s.
pub fn header_comment(text: &str) -> String {
    let lines = text.lines().skip_while(|line| line.starts_with("#!") || line.trim().is_empty());
    let comment = lines.map_while(|line| line.strip_prefix('#'));
    let lines: Vec<_> =
        comment.map(|line| printable(line.strip_prefix(' ').unwrap_or(line).trim_end())).collect();
    lines.join("\n")
}

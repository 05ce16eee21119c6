//! The values that `key` yields, and the bytes that stand for them.

/// What `get`, `read` and `key` yield at the end of input.
pub const END: i64 = -1;
/// What `key` yields when its time is up.
pub const TIMEOUT: i64 = -2;
/// The up arrow. Down, right and left follow it.
const FIRST_ARROW: i64 = 256;

const ESCAPE: u8 = 0x1b;
const CONTROL_D: u8 = 4;

/// The first key of piped input and its length: a byte as it is, or a whole `ESC [ A` to `ESC [ D`.
pub fn first_piped_key(bytes: &[u8]) -> (i64, usize) {
    match *bytes {
        [] => (END, 0),
        [ESCAPE, b'[', letter @ b'A'..=b'D', ..] => (arrow(letter), 3),
        [byte, ..] => (byte.into(), 1),
    }
}

/// The keys in what the page's terminal has sent at once, which never ends inside a sequence.
///
/// Of the escape sequences, only the arrows are keys. Any other is dropped whole: F5 is
/// `ESC [ 1 5 ~`, and a game must not take it for Escape and four more keys.
pub fn typed_keys(mut bytes: &[u8]) -> Vec<i64> {
    let mut keys = Vec::new();
    loop {
        let (key, length) = match *bytes {
            [] => return keys,
            [ESCAPE, b'[' | b'O', ref body @ ..] => {
                let end = body.iter().position(|&byte| byte >= b'@').unwrap_or(body.len());
                let letter = body.get(end).filter(|letter| matches!(letter, b'A'..=b'D'));
                (letter.copied().map(arrow), 2 + end + 1)
            }
            // A key with Alt, or a report of the terminal. Nothing else is sent along with these.
            [ESCAPE, next, ..] if next != ESCAPE => (None, bytes.len()),
            [b'\r', ..] => (Some(b'\n'.into()), 1),
            [CONTROL_D, ..] => (Some(END), 1),
            [byte, ..] => (Some(byte.into()), 1),
        };
        keys.extend(key);
        bytes = bytes.get(length..).unwrap_or_default();
    }
}

fn arrow(letter: u8) -> i64 {
    FIRST_ARROW + i64::from(letter - b'A')
}

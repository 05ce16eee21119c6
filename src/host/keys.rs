//! The values that `key` yields for the bytes of input. The prelude has names for the same numbers.

/// What `get`, `read` and `key` yield at the end of input.
pub const END: i64 = -1;
/// What `key` yields when its time is up.
#[cfg(feature = "cli")]
pub const TIMEOUT: i64 = -2;
/// What `key` yields for the up arrow. Down, right and left follow it.
const FIRST_ARROW: i64 = 256;

/// The arrow whose sequence ends in `letter`, `A` to `D`.
pub fn arrow(letter: u8) -> i64 {
    FIRST_ARROW + i64::from(letter - b'A')
}

/// The first key in `bytes` and its length: a byte as it is, or a whole `ESC [ A` to `ESC [ D`.
pub fn first_key(bytes: &[u8]) -> (i64, usize) {
    match *bytes {
        [] => (END, 0),
        [0x1b, b'[', letter @ b'A'..=b'D', ..] => (arrow(letter), 3),
        [byte, ..] => (byte.into(), 1),
    }
}

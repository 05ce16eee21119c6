//! What a terminal sends, as keys. Unlike a pipe, it sends sequences that mean no key of ours.

use crate::host::keys::{END, arrow};

pub const ESCAPE: u8 = 0x1b;
pub const BELL: u8 = 0x07;
const CTRL_D: u8 = 0x04;

/// What some bytes from a terminal begin with.
#[derive(Debug, PartialEq, Eq)]
pub enum Typed {
    /// A key, and its length.
    Key(i64, usize),
    /// So many bytes for a function key, a key with Alt, the mouse or a report.
    Unknown(usize),
    /// Nothing, or only the start of a sequence.
    Incomplete,
}

pub fn first_typed(bytes: &[u8]) -> Typed {
    let fixed =
        |length| if bytes.len() < length { Typed::Incomplete } else { Typed::Unknown(length) };
    match *bytes {
        [] | [ESCAPE] => Typed::Incomplete,
        // The Linux console's function keys, and the oldest kind of mouse report.
        [ESCAPE, b'[', b'[', ..] => fixed(4),
        [ESCAPE, b'[', b'M', ..] => fixed(6),
        [ESCAPE, b'[' | b'O', ref rest @ ..] => {
            // The modified keys of rxvt end in `$`.
            match rest.iter().position(|&byte| byte == b'$' || !(b' '..b'@').contains(&byte)) {
                None => Typed::Incomplete,
                Some(at) => match rest[at] {
                    letter @ b'A'..=b'D' => Typed::Key(arrow(letter), at + 3),
                    b' '..=b'~' => Typed::Unknown(at + 3),
                    _ => Typed::Unknown(at + 2),
                },
            }
        }
        // A string. If `ESC \` ends it, that is dropped next, as a key with Alt is.
        [ESCAPE, b']' | b'P' | b'_', ref rest @ ..] => {
            match rest.iter().position(|&byte| byte == BELL || byte == ESCAPE) {
                None => Typed::Incomplete,
                Some(at) => Typed::Unknown(at + 2 + usize::from(rest[at] == BELL)),
            }
        }
        [ESCAPE, b' '..=0x7f, ..] => Typed::Unknown(2),
        [CTRL_D, ..] => Typed::Key(END, 1),
        [byte, ..] => Typed::Key(byte.into(), 1),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn keys(mut bytes: &[u8]) -> Vec<i64> {
        let mut keys = Vec::new();
        loop {
            match first_typed(bytes) {
                Typed::Key(key, length) => {
                    keys.push(key);
                    bytes = &bytes[length..];
                }
                Typed::Unknown(length) => bytes = &bytes[length..],
                Typed::Incomplete => return keys,
            }
        }
    }

    #[test]
    fn arrows_come_in_several_spellings() {
        assert_eq!(keys(b"\x1b[A\x1bOB\x1b[1;5C\x1b\x1b[D"), [256, 257, 258, 27, 259]);
    }

    #[test]
    fn no_part_of_another_sequence_is_a_key() {
        let sequences = [
            "[15~",
            "OP",
            "[[A",
            "[3$",
            "[Mabc",
            "[<0;10;20M",
            "[?62;4c",
            "]11;rgb:0/0/0\x07",
            "P>|term\x1b\\",
            "q",
        ];
        for sequence in sequences.map(|tail| format!("\x1b{tail}")) {
            assert_eq!(keys(format!("1{sequence}2").as_bytes()), [49, 50], "{sequence:?}");
            for cut in 0..sequence.len() {
                assert!(keys(&sequence.as_bytes()[..cut]).is_empty(), "{sequence:?} cut at {cut}");
            }
        }
    }
}

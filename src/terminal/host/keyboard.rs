//! Decodes the bytes from a terminal as the keys that `key` yields.
//!
//! A terminal sends most keys as one byte, and the rest as escape sequences. Of those, only the
//! arrows are keys to a program. Any other sequence has to be dropped whole: F5 is `ESC [ 1 5 ~`,
//! and a game must not take it for Escape and four more keys.
//!
//! Alt is sent in two ways. It puts `ESC` before whatever the key sends by itself, or it sets a bit
//! in a sequence's last parameter: Alt with the up arrow is `ESC ESC [ A` or `ESC [ 1 ; 3 A`.

use super::ascii::{BELL, END_OF_TRANSMISSION, ESCAPE};
use crate::host::keys::{END, arrow};

/// What some bytes from a terminal begin with.
#[derive(Debug, PartialEq, Eq)]
pub enum Decoded {
    /// The first `length` bytes are this key.
    Key { key: i64, length: usize },
    /// The first `length` bytes are a function key, a key with Alt, the mouse or a report.
    Ignored { length: usize },
    /// There are no bytes, or only the start of a sequence.
    Incomplete,
}

/// The length of `ESC [`, and of the other pairs that open a long sequence.
const INTRODUCER: usize = 2;

/// Decodes the first key or sequence in `bytes`.
pub fn decode(bytes: &[u8]) -> Decoded {
    match *bytes {
        [] | [ESCAPE] | [ESCAPE, ESCAPE] => Decoded::Incomplete,
        // A function key of the Linux console.
        [ESCAPE, b'[', b'[', ..] => fixed_length(bytes, 4),
        // The oldest kind of mouse report.
        [ESCAPE, b'[', b'M', ..] => fixed_length(bytes, 6),
        [ESCAPE, b'[' | b'O', ref body @ ..] => control_sequence(body),
        [ESCAPE, b']' | b'P' | b'_', ref body @ ..] => control_string(body),
        [ESCAPE, ESCAPE, b'[' | b'O', ..] => match decode(&bytes[1..]) {
            Decoded::Key { length, .. } | Decoded::Ignored { length } => {
                Decoded::Ignored { length: 1 + length }
            }
            Decoded::Incomplete => Decoded::Incomplete,
        },
        // This could be Alt with Escape, but it is also what holding Escape down sends.
        [ESCAPE, ESCAPE, ..] => Decoded::Key { key: ESCAPE.into(), length: 1 },
        [ESCAPE, lead, ref rest @ ..] => character_with_alt(lead, rest),
        [END_OF_TRANSMISSION, ..] => Decoded::Key { key: END, length: 1 },
        [byte, ..] => Decoded::Key { key: byte.into(), length: 1 },
    }
}

/// Decodes bytes that [`decode`] found incomplete, once it is clear that no more will come.
pub fn decode_unfinished(bytes: &[u8]) -> Decoded {
    match bytes {
        [ESCAPE] | [ESCAPE, ESCAPE] => Decoded::Key { key: ESCAPE.into(), length: 1 },
        _ => Decoded::Ignored { length: bytes.len() },
    }
}

/// Decodes what follows the `ESC` of Alt: one character, which may take several bytes of UTF-8.
fn character_with_alt(lead: u8, rest: &[u8]) -> Decoded {
    let expected = match lead {
        0xc2..=0xdf => 1,
        0xe0..=0xef => 2,
        0xf0..=0xf4 => 3,
        _ => 0,
    };
    let is_continuation = |byte: &&u8| matches!(byte, 0x80..=0xbf);
    let found = rest.iter().take(expected).take_while(is_continuation).count();
    if found < expected && found == rest.len() {
        return Decoded::Incomplete;
    }
    Decoded::Ignored { length: 2 + found }
}

fn fixed_length(bytes: &[u8], length: usize) -> Decoded {
    if bytes.len() < length { Decoded::Incomplete } else { Decoded::Ignored { length } }
}

/// Decodes what follows `ESC [` or `ESC O`: any parameters, and then one final byte.
fn control_sequence(body: &[u8]) -> Decoded {
    // In the standard `$` is no final byte, but rxvt ends its shifted keys with it.
    let is_parameter = |byte: u8| (b' '..b'@').contains(&byte) && byte != b'$';
    let Some(end) = body.iter().position(|&byte| !is_parameter(byte)) else {
        return Decoded::Incomplete;
    };
    let length = INTRODUCER + end + 1;
    match body[end] {
        letter @ b'A'..=b'D' if !has_alt(&body[..end]) => {
            Decoded::Key { key: arrow(letter), length }
        }
        b' '..=b'~' => Decoded::Ignored { length },
        // The sequence is broken off, and this byte belongs to the next key.
        _ => Decoded::Ignored { length: length - 1 },
    }
}

/// Whether the last parameter names Alt or Meta. It is 1 more than the sum of the modifiers held.
fn has_alt(parameters: &[u8]) -> bool {
    const ALT: u32 = 2;
    const META: u32 = 8;
    let parameters = String::from_utf8_lossy(parameters);
    let last = parameters.rsplit(';').next().and_then(|number| number.parse::<u32>().ok());
    last.is_some_and(|number| number.saturating_sub(1) & (ALT | META) != 0)
}

/// Decodes the text of a report, such as the answer to a question about a colour.
fn control_string(body: &[u8]) -> Decoded {
    match body.iter().position(|&byte| byte == BELL || byte == ESCAPE) {
        None => Decoded::Incomplete,
        Some(end) if body[end] == BELL => Decoded::Ignored { length: INTRODUCER + end + 1 },
        // The closing `ESC \` is dropped next, as a key with Alt is.
        Some(end) => Decoded::Ignored { length: INTRODUCER + end },
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn keys(mut bytes: &[u8]) -> Vec<i64> {
        let mut keys = Vec::new();
        loop {
            match decode(bytes) {
                Decoded::Key { key, length } => {
                    keys.push(key);
                    bytes = &bytes[length..];
                }
                Decoded::Ignored { length } => bytes = &bytes[length..],
                Decoded::Incomplete => return keys,
            }
        }
    }

    #[test]
    fn arrows_come_in_several_spellings() {
        assert_eq!(keys(b"\x1b[A\x1bOB\x1b[1;5C\x1b[1;2D"), [256, 257, 258, 259]);
    }

    #[test]
    fn escape_is_a_key_when_it_is_repeated_or_alone() {
        assert_eq!(keys(b"\x1b\x1b\x1b\x1b"), [27, 27]);
        assert_eq!(decode_unfinished(b"\x1b\x1b"), Decoded::Key { key: 27, length: 1 });
        assert_eq!(decode_unfinished(b"\x1b"), Decoded::Key { key: 27, length: 1 });
        assert_eq!(decode_unfinished(b"\x1b\x1b["), Decoded::Ignored { length: 3 });
    }

    #[test]
    fn a_broken_character_after_alt_does_not_take_the_next_key() {
        assert_eq!(keys(b"\x1b\xe9x\x1b\xe2\x82y\x1b\xffz"), [120, 121, 122]);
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
            "\n",
            "\t",
            "\x04",
            "\x7f",
            "é",
            "€",
            "🙂",
            "\x1b[A",
            "\x1bOB",
            "\x1b[15~",
            "[1;3C",
            "[1;7D",
            "[1;9A",
            "O3B",
        ];
        for sequence in sequences.map(|tail| format!("\x1b{tail}")) {
            assert_eq!(keys(format!("1{sequence}2").as_bytes()), [49, 50], "{sequence:?}");
            for cut in 0..sequence.len() {
                assert!(keys(&sequence.as_bytes()[..cut]).is_empty(), "{sequence:?} cut at {cut}");
            }
        }
    }
}

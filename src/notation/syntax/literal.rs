//! The values of numbers, characters and strings. Each function takes a whole token's text.

use std::num::IntErrorKind;
use std::str::Chars;

/// Why a literal has no value.
#[derive(Debug, thiserror::Error)]
pub enum BadLiteral {
    #[error("this number is too large: the largest is 2^64 - 1")]
    TooLarge,
    #[error("`{0}` is not a number: all have 64 bits, and none a suffix")]
    HasSuffix(String),
    #[error("`{0}` is not a number")]
    NotANumber(String),
    #[error("single quotes hold exactly one character; a string goes in double quotes")]
    NotOneCharacter,
    #[error("`\\x` needs two hex digits")]
    ShortHexEscape,
    #[error(r#"unknown escape `\{0}`: there are \n \r \t \0 \e \\ \' \" \xHH"#)]
    UnknownEscape(char),
}

/// A decimal, hexadecimal or binary number. Those from 2^63 on wrap round to negative ones.
pub fn number(text: &str) -> Result<i64, BadLiteral> {
    let (digits, radix) = match text.split_at_checked(2) {
        Some(("0x" | "0X", digits)) => (digits, 16),
        Some(("0b" | "0B", digits)) => (digits, 2),
        _ => (text, 10),
    };
    match u64::from_str_radix(&digits.replace('_', ""), radix) {
        Ok(number) => Ok(number.cast_signed()),
        Err(error) if *error.kind() == IntErrorKind::PosOverflow => Err(BadLiteral::TooLarge),
        Err(_) if digits.ends_with(['u', 'U', 'l', 'L']) => Err(BadLiteral::HasSuffix(text.into())),
        Err(_) => Err(BadLiteral::NotANumber(text.into())),
    }
}

/// The code point of the character between single quotes, or the byte of an escape.
pub fn character(quoted: &str) -> Result<i64, BadLiteral> {
    if let Ok(character) = quoted[1..quoted.len() - 1].parse::<char>() {
        return Ok(u32::from(character).into());
    }
    match bytes(quoted)?[..] {
        [byte] => Ok(byte.into()),
        _ => Err(BadLiteral::NotOneCharacter),
    }
}

/// What stands between the quotes, with its escapes resolved.
pub fn bytes(quoted: &str) -> Result<Vec<u8>, BadLiteral> {
    let mut bytes = Vec::with_capacity(quoted.len());
    let mut rest = &quoted[1..quoted.len() - 1];
    while let Some((plain, after_backslash)) = rest.split_once('\\') {
        bytes.extend_from_slice(plain.as_bytes());
        // A backslash at the end of a line joins it to the next, less that line's indentation.
        if let Some(next_line) = after_backslash.strip_prefix('\n') {
            rest = next_line.trim_start_matches([' ', '\t']);
            continue;
        }
        let mut characters = after_backslash.chars();
        bytes.push(escape(&mut characters)?);
        rest = characters.as_str();
    }
    bytes.extend_from_slice(rest.as_bytes());
    Ok(bytes)
}

/// Takes the characters of an escape that follow its backslash.
fn escape(characters: &mut Chars) -> Result<u8, BadLiteral> {
    // The lexer has seen to it that a character follows.
    match characters.next().unwrap_or('\\') {
        'n' => Ok(b'\n'),
        'r' => Ok(b'\r'),
        't' => Ok(b'\t'),
        '0' => Ok(0),
        'e' => Ok(0x1b),
        itself @ ('\\' | '\'' | '"') => Ok(itself as u8),
        'x' => {
            let high = hex_digit(characters)?;
            let low = hex_digit(characters)?;
            Ok(high << 4 | low)
        }
        unknown => Err(BadLiteral::UnknownEscape(unknown)),
    }
}

fn hex_digit(characters: &mut Chars) -> Result<u8, BadLiteral> {
    let digit = characters.next().and_then(|character| character.to_digit(16));
    digit.map(|digit| digit as u8).ok_or(BadLiteral::ShortHexEscape)
}

/// Whether C would read this number as octal.
pub fn has_leading_zero(number: &str) -> bool {
    matches!(number.as_bytes(), [b'0', b'0'..=b'9', ..])
}

/// Whether a string has what C would read as an octal escape, such as `\033`.
pub fn has_octal_escape(quoted: &str) -> bool {
    // The backslashes of `\\` start no other escape, so those pairs are cut out first.
    let mut escapes = quoted.split(r"\\").flat_map(|piece| piece.split('\\').skip(1));
    escapes.any(|escape| matches!(escape.as_bytes(), [b'0', b'0'..=b'7', b'0'..=b'7', ..]))
}

//! The values of numbers, character constants and string literals. Each error is a message.

use std::iter::Peekable;
use std::str::Chars;

use crate::c::types::Integer::{self, *};

/// What the text of a number means.
pub enum Number {
    Integer(i64, Integer),
    /// Only the size of its type is kept.
    Floating(u64),
}

pub fn number(text: &str) -> Result<Number, String> {
    let lower = text.to_ascii_lowercase();
    let (radix, rest) = match lower.split_at_checked(2) {
        Some(("0x", rest)) => (16, rest),
        Some(("0b", rest)) => (2, rest),
        _ => (if lower.starts_with('0') { 8 } else { 10 }, &*lower),
    };
    let end = rest.find(|c: char| !c.is_digit(radix.max(10))).unwrap_or(rest.len());
    let (digits, suffix) = rest.split_at(end);
    if suffix.starts_with(['.', 'e', 'p']) {
        return Ok(Number::Floating(match suffix.chars().next_back() {
            Some('f') => 4,
            Some('l') => 16,
            _ => 8,
        }));
    }
    let not_a_number = || format!("`{text}` is not a number");
    let candidates: &[Integer] = match suffix {
        "" if radix == 10 => &[Int, Long, UnsignedLong],
        "" => &[Int, UnsignedInt, Long, UnsignedLong],
        "u" => &[UnsignedInt, UnsignedLong],
        "l" => &[Long, UnsignedLong],
        "ul" | "lu" => &[UnsignedLong],
        "ll" => &[LongLong, UnsignedLongLong],
        "ull" | "llu" => &[UnsignedLongLong],
        _ => return Err(not_a_number()),
    };
    if digits.is_empty() || !digits.chars().all(|c| c.is_digit(radix)) {
        return Err(not_a_number());
    }
    let too_large = || format!("`{text}` does not fit in 64 bits");
    let value = u64::from_str_radix(digits, radix).map_err(|_| too_large())?;
    let holds_it =
        |ty: &&Integer| value <= u64::MAX >> (64 - 8 * ty.size()) >> ty.is_signed() as u8;
    let ty = candidates.iter().find(holds_it).ok_or_else(too_large)?;
    Ok(Number::Integer(value as i64, *ty))
}

/// The value and the type of a character constant.
pub fn character(text: &str) -> Result<(i64, Integer), String> {
    let unit = unit_type(text);
    let mut units = Vec::new();
    decode(text, unit, &mut units)?;
    match (unit, &units[..]) {
        (_, []) => Err("this character constant is empty".into()),
        (Char, &[only]) => Ok((only, Int)),
        // As in gcc, the last four bytes make a big-endian number.
        (Char, _) => {
            Ok((Int.convert(units.iter().fold(0, |sum, byte| sum << 8 | byte & 255)), Int))
        }
        (_, &[.., last]) => Ok((last, unit)),
    }
}

/// The type of the elements of a string literal, which its prefix gives.
pub fn unit_type(text: &str) -> Integer {
    match text.as_bytes() {
        [b'L', ..] => Int,
        [b'U', ..] => UnsignedInt,
        [b'u', b'"' | b'\'', ..] => UnsignedShort,
        _ => Char,
    }
}

/// Adds what is between the quotes of `text` to `units`, in UTF-8, UTF-16 or UTF-32.
pub fn decode(text: &str, unit: Integer, units: &mut Vec<i64>) -> Result<(), String> {
    let mut chars = text.trim_start_matches(['L', 'U', 'u', '8']).chars();
    chars.next();
    chars.next_back();
    let mut chars = chars.peekable();
    while let Some(next) = chars.next() {
        let element = if next == '\\' { escape(&mut chars)? } else { Element::Character(next) };
        match (element, unit.size()) {
            (Element::Unit(value), _) => units.push(unit.convert(value.into())),
            (Element::Character(c), 1) => {
                units.extend(c.encode_utf8(&mut [0; 4]).bytes().map(|it| unit.convert(it.into())));
            }
            (Element::Character(c), 2) => {
                units.extend(c.encode_utf16(&mut [0; 2]).iter().map(|&it| i64::from(it)));
            }
            (Element::Character(c), _) => units.push(c as i64),
        }
    }
    Ok(())
}

/// A part of a literal.
enum Element {
    /// It is encoded, so it may take several units.
    Character(char),
    /// An octal or hexadecimal escape is one unit as it stands.
    Unit(u32),
}

/// Takes what follows a backslash.
fn escape(chars: &mut Peekable<Chars>) -> Result<Element, String> {
    if let Some(value) = digits(chars, 8, 3) {
        return Ok(Element::Unit(value));
    }
    Ok(Element::Character(match chars.next().unwrap_or('\\') {
        'x' => {
            let value = digits(chars, 16, usize::MAX).ok_or("`\\x` needs a hexadecimal digit")?;
            return Ok(Element::Unit(value));
        }
        letter @ ('u' | 'U') => digits(chars, 16, if letter == 'u' { 4 } else { 8 })
            .and_then(char::from_u32)
            .ok_or_else(|| format!("`\\{letter}` needs the number of a Unicode character"))?,
        'a' => '\x07',
        'b' => '\x08',
        'e' | 'E' => '\x1b',
        'f' => '\x0c',
        'n' => '\n',
        'r' => '\r',
        't' => '\t',
        'v' => '\x0b',
        other => other,
    }))
}

/// Takes a number of at least one digit and at most `most`.
fn digits(chars: &mut Peekable<Chars>, radix: u32, most: usize) -> Option<u32> {
    std::iter::from_fn(|| chars.next_if(|c| c.is_digit(radix))?.to_digit(radix))
        .take(most)
        .reduce(|value, digit| value.wrapping_mul(radix) + digit)
}

//! Fills a format with values, as C's `printf` would.

use std::io::Write;

use crate::kernel::{Conversion, Field, Format, MAX_WIDTH, Piece, Width};

/// The most bytes that one host call may write.
const MAX_TEXT_BYTES: usize = 1 << 27;

/// No number takes more bytes than this one.
const LONGEST_NUMBER: usize = "-9223372036854775808".len();

/// Why a format could not be filled. Each of these is a fault of the program.
#[derive(Debug, thiserror::Error)]
pub enum FormatError {
    #[error("a field's width, {width}, is over the limit of {MAX_WIDTH}")]
    TooWide { width: i64 },
    #[error("address {address}, given to `%s`, is out of range")]
    BadAddress { address: i64 },
    #[error("the string at address {address} runs out of range: no 0 cell ends it")]
    UnterminatedString { address: i64 },
    #[error("the text of this call is over the limit of {} MiB", MAX_TEXT_BYTES >> 20)]
    TooLong,
    #[error("there is no memory for the text of this call")]
    OutOfMemory,
}

/// Appends `format`, filled with `arguments`, to `text`. `%s` reads its string from `mass`.
pub fn fill(
    format: &Format,
    arguments: &[i64],
    mass: &[i64],
    text: &mut Vec<u8>,
) -> Result<(), FormatError> {
    // The compiler has checked that there are as many arguments as the format takes.
    let mut arguments = arguments.iter().copied();
    let mut next_argument = || arguments.next().unwrap_or(0);
    for piece in &format.pieces {
        match piece {
            Piece::Text(literal) => {
                reserve(text, literal.len())?;
                // Most literals between fields are one byte, which is not worth a call to copy it.
                match **literal {
                    [byte] => text.push(byte),
                    _ => text.extend_from_slice(literal),
                }
            }
            Piece::Field(field) => {
                let width = match field.width {
                    Width::Fixed(width) => width as i64,
                    Width::Argument => next_argument(),
                };
                fill_field(*field, width, next_argument(), mass, text)?;
            }
        }
    }
    Ok(())
}

/// Appends `value` as `field` says, padded to `width`. A negative width aligns it to the left.
fn fill_field(
    field: Field,
    width: i64,
    value: i64,
    mass: &[i64],
    text: &mut Vec<u8>,
) -> Result<(), FormatError> {
    if width.unsigned_abs() > MAX_WIDTH {
        return Err(FormatError::TooWide { width });
    }
    let is_left_aligned = field.left_aligned || width < 0;
    let width = width.unsigned_abs() as usize;
    let string = match field.conversion {
        Conversion::String => string_at(value, mass)?,
        _ => &[],
    };
    reserve(text, width.max(string.len()).max(LONGEST_NUMBER))?;

    let start = text.len();
    match field.conversion {
        Conversion::Decimal => push_decimal(text, value),
        Conversion::Hex => write!(text, "{value:x}").expect("a vector takes any bytes"),
        Conversion::Byte => text.push(value as u8),
        Conversion::String => text.extend(string.iter().map(|&cell| cell as u8)),
    }

    let padding = width.saturating_sub(text.len() - start);
    match field.conversion {
        _ if is_left_aligned => pad(text, text.len(), b' ', padding),
        // Zeros go after the minus sign.
        Conversion::Decimal if field.zero_padded && value < 0 => {
            pad(text, start + 1, b'0', padding)
        }
        Conversion::Decimal | Conversion::Hex if field.zero_padded => {
            pad(text, start, b'0', padding)
        }
        _ => pad(text, start, b' ', padding),
    }
    Ok(())
}

/// Appends `value` in decimal. This is the commonest field, and `write!` takes twice as long.
fn push_decimal(text: &mut Vec<u8>, value: i64) {
    if value < 0 {
        text.push(b'-');
    }
    let mut rest = value.unsigned_abs();
    let length = rest.checked_ilog10().map_or(1, |power| power as usize + 1);
    // Appending a fixed number of bytes takes a few instructions, and the extra ones are cut off.
    let start = text.len();
    text.extend_from_slice(&[0; LONGEST_NUMBER - 1]);
    text.truncate(start + length);
    for digit in text[start..].iter_mut().rev() {
        *digit = b'0' + (rest % 10) as u8;
        rest /= 10;
    }
}

/// Inserts `count` copies of `filler` at `position`.
fn pad(text: &mut Vec<u8>, position: usize, filler: u8, count: usize) {
    if count > 0 {
        text.resize(text.len() + count, filler);
        text[position..].rotate_right(count);
    }
}

/// The cells from `address` up to the first that holds 0.
fn string_at(address: i64, mass: &[i64]) -> Result<&[i64], FormatError> {
    let cells = match usize::try_from(address) {
        Ok(start) if start < mass.len() => &mass[start..],
        _ => return Err(FormatError::BadAddress { address }),
    };
    match cells.iter().position(|&cell| cell == 0) {
        Some(length) => Ok(&cells[..length]),
        None => Err(FormatError::UnterminatedString { address }),
    }
}

/// Makes room for `bytes` more, so that appending them cannot abort the process.
fn reserve(text: &mut Vec<u8>, bytes: usize) -> Result<(), FormatError> {
    if text.len() + bytes > MAX_TEXT_BYTES {
        return Err(FormatError::TooLong);
    }
    text.try_reserve(bytes).map_err(|_| FormatError::OutOfMemory)
}

//! Fills a format with values, as C's `printf` would.

use std::io::Write;

use crate::kernel::{Conversion, Field, Format, MAX_WIDTH, Piece, Width};

/// The most that one host call may write.
const MAX_OUTPUT: usize = 1 << 27;

/// Appends to `out`, or says why that is a fault. `%s` reads from `mass`.
pub fn fill(
    format: &Format,
    arguments: &[i64],
    mass: &[i64],
    out: &mut Vec<u8>,
) -> Result<(), String> {
    let mut arguments = arguments.iter().copied();
    for piece in &format.pieces {
        match piece {
            Piece::Text(text) => {
                reserve(out, text.len())?;
                out.extend_from_slice(text);
            }
            Piece::Field(field) => {
                let width = match field.width {
                    Width::Fixed(width) => width as i64,
                    Width::Argument => arguments.next().unwrap_or(0),
                };
                fill_field(*field, width, arguments.next().unwrap_or(0), mass, out)?;
            }
        }
    }
    Ok(())
}

fn fill_field(
    field: Field,
    width: i64,
    value: i64,
    mass: &[i64],
    out: &mut Vec<u8>,
) -> Result<(), String> {
    if width.unsigned_abs() > MAX_WIDTH {
        return Err(format!("a field's width, {width}, is over the limit of {MAX_WIDTH}"));
    }
    let (left_aligned, width) = (field.left_aligned || width < 0, width.unsigned_abs() as usize);
    let string = if field.conversion == Conversion::String { string_at(value, mass)? } else { &[] };
    reserve(out, width.max(string.len()).max("-9223372036854775808".len()))?;
    let start = out.len();
    match field.conversion {
        Conversion::Decimal => _ = write!(out, "{value}"),
        Conversion::Hex => _ = write!(out, "{value:x}"),
        Conversion::Byte => out.push(value as u8),
        Conversion::String => out.extend(string.iter().map(|&cell| cell as u8)),
    }
    let padding = width.saturating_sub(out.len() - start);
    let (at, filler) = match field.conversion {
        _ if left_aligned => (out.len(), b' '),
        Conversion::Decimal if field.zero_padded => (start + usize::from(value < 0), b'0'),
        Conversion::Hex if field.zero_padded => (start, b'0'),
        _ => (start, b' '),
    };
    out.resize(out.len() + padding, filler);
    out[at..].rotate_right(padding);
    Ok(())
}

fn string_at(address: i64, mass: &[i64]) -> Result<&[i64], String> {
    let cells = usize::try_from(address)
        .ok()
        .and_then(|start| mass.get(start..))
        .filter(|cells| !cells.is_empty());
    let cells =
        cells.ok_or_else(|| format!("address {address}, given to `%s`, is out of range"))?;
    let length = cells.iter().position(|&cell| cell == 0);
    Ok(&cells[..length.ok_or_else(|| {
        format!("the string at address {address} runs out of range: no 0 cell ends it")
    })?])
}

fn reserve(out: &mut Vec<u8>, bytes: usize) -> Result<(), String> {
    if out.len() + bytes > MAX_OUTPUT {
        return Err(format!("the text of this call is over the limit of {} MiB", MAX_OUTPUT >> 20));
    }
    out.try_reserve(bytes).map_err(|_| "there is no memory for the text of this call".into())
}

//! The values of numbers, characters and strings.

use std::num::IntErrorKind;

pub fn number(text: &str) -> Result<i64, String> {
    let (digits, radix) = match text.split_at_checked(2) {
        Some(("0x" | "0X", digits)) => (digits, 16),
        Some(("0b" | "0B", digits)) => (digits, 2),
        _ => (text, 10),
    };
    match u64::from_str_radix(&digits.replace('_', ""), radix) {
        Ok(number) => Ok(number as i64),
        Err(error) if *error.kind() == IntErrorKind::PosOverflow => {
            Err("this number is too large: the largest is 2^64 - 1".into())
        }
        Err(_) if digits.ends_with(['u', 'U', 'l', 'L']) => {
            Err(format!("`{text}` is not a number: all have 64 bits, and none a suffix"))
        }
        Err(_) => Err(format!("`{text}` is not a number")),
    }
}

pub fn character(quoted: &str) -> Result<i64, String> {
    match bytes(quoted)?[..] {
        [byte] => Ok(byte.into()),
        _ => Err("a character is exactly one byte; a string goes in double quotes".into()),
    }
}

/// Whether a string has what C would take for an octal escape.
pub fn looks_octal(quoted: &str) -> bool {
    let mut escapes = quoted.split(r"\\").flat_map(|piece| piece.split('\\').skip(1));
    escapes.any(|escape| matches!(escape.as_bytes(), [b'0', b'0'..=b'7', b'0'..=b'7', ..]))
}

/// What stands between the quotes, with its escapes resolved.
pub fn bytes(quoted: &str) -> Result<Vec<u8>, String> {
    let mut bytes = Vec::with_capacity(quoted.len());
    let mut rest = &quoted[1..quoted.len() - 1];
    while let Some((plain, escape)) = rest.split_once('\\') {
        bytes.extend_from_slice(plain.as_bytes());
        let mut after = escape.chars();
        bytes.push(match after.next().unwrap_or('\\') {
            'n' => b'\n',
            'r' => b'\r',
            't' => b'\t',
            '0' => 0,
            'e' => 0x1b,
            c @ ('\\' | '\'' | '"') => c as u8,
            'x' => {
                let mut digit = || after.next()?.to_digit(16);
                let (high, low) = digit().zip(digit()).ok_or("`\\x` needs two hex digits")?;
                (high * 16 + low) as u8
            }
            c => {
                return Err(format!(
                    r#"unknown escape `\{c}`: there are \n \r \t \0 \e \\ \' \" \xHH"#
                ));
            }
        });
        rest = after.as_str();
    }
    bytes.extend_from_slice(rest.as_bytes());
    Ok(bytes)
}

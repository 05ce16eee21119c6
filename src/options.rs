//! From the text of a program's options to the cells that it finds them in.

use crate::config::SetupError;
use crate::kernel::{OptionKind, ProgramOption};

/// A message quotes at most this many characters of a bad value.
const LONGEST_QUOTE: usize = 60;

/// Writes every option's value, given or default, into `mass`. The last of a repeated flag counts.
pub(crate) fn set_options(
    declared: &[ProgramOption],
    given: &[(String, Vec<u8>)],
    mass: &mut [i64],
) -> Result<(), SetupError> {
    for (flag, _) in given {
        if !declared.iter().any(|option| option.flag() == *flag) {
            return Err(SetupError::UnknownOption(flag.clone()));
        }
    }
    for option in declared {
        let flag = option.flag();
        let value = given.iter().rfind(|(other, _)| *other == flag).map(|(_, value)| &value[..]);
        match cells_of(&option.kind, value) {
            Ok(cells) => mass[option.address.index()..][..cells.len()].copy_from_slice(&cells),
            Err(expected) => {
                let given = quote(value.unwrap_or_default());
                return Err(SetupError::BadValue { flag, expected, given });
            }
        }
    }
    Ok(())
}

/// Reads a number as a program would write it: `1000000`, `-1_000_000` or `0xf4240`. A number that
/// is too large even for the result saturates, so it is still out of any range of 64 bits.
pub(crate) fn parse_number(text: &str) -> Option<i128> {
    let sign = if text.starts_with('-') { -1 } else { 1 };
    let unsigned = text.strip_prefix(['-', '+']).unwrap_or(text).replace('_', "");
    let (digits, radix) = match unsigned.strip_prefix("0x") {
        Some(hexadecimal) => (hexadecimal, 16),
        None => (&*unsigned, 10),
    };
    let mut magnitude: i128 = 0;
    for digit in digits.chars() {
        let digit = digit.to_digit(radix)?;
        magnitude = magnitude.saturating_mul(radix.into()).saturating_add(digit.into());
    }
    (!digits.is_empty()).then_some(sign * magnitude)
}

/// The cells of an option. The error says, in words, what it would have accepted.
fn cells_of(kind: &OptionKind, given: Option<&[u8]>) -> Result<Vec<i64>, String> {
    let value = match (kind, given) {
        (OptionKind::Switch, None | Some([])) => given.is_some().into(),
        (OptionKind::Switch, Some(_)) => return Err("no value".into()),
        (OptionKind::Number { default, .. }, None) => *default,
        (&OptionKind::Number { low, high, .. }, Some(text)) => {
            let number = str::from_utf8(text).ok().and_then(|text| parse_number(text.trim()));
            number
                .and_then(|number| i64::try_from(number).ok())
                .filter(|number| (low..=high).contains(number))
                .ok_or(format!("a number from {low} to {high}"))?
        }
        (OptionKind::Choice { default, .. }, None) => default.map_or(-1, |index| index as i64),
        (OptionKind::Choice { choices, .. }, Some(text)) => {
            let index = choices.iter().position(|choice| choice.as_bytes() == text);
            index.ok_or(format!("one of {}", choices.join(", ")))? as i64
        }
        (OptionKind::Text { capacity, default }, _) => {
            let text = given.unwrap_or(default);
            if text.len() >= *capacity as usize {
                return Err(format!("at most {} bytes", capacity - 1));
            }
            return Ok(text.iter().map(|&byte| byte.into()).chain([0]).collect());
        }
    };
    Ok(vec![value])
}

fn quote(value: &[u8]) -> String {
    let text = String::from_utf8_lossy(value);
    let more = if text.chars().count() > LONGEST_QUOTE { "..." } else { "" };
    format!("{text:.LONGEST_QUOTE$}{more}")
}

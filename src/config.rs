//! The settings of one run, and how the program's options reach its MASS.

use crate::Engine;
use crate::kernel::{OptionKind, ProgramOption};
use crate::source::printable;

/// The settings of one run. Start from [`Config::default`] and change what you need.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Config {
    /// What `seed()` yields, and what `random` starts from.
    pub seed: u64,
    /// Argument 0.
    pub name: Vec<u8>,
    /// The arguments from 1 on.
    pub arguments: Vec<Vec<u8>>,
    /// The program's own flags, each without its `--` and with its value as it would be typed. A
    /// switch has an empty value.
    pub options: Vec<(String, Vec<u8>)>,
    /// The most frames that the stack may have.
    pub max_depth: u64,
    /// What runs the program.
    pub engine: Engine,
}

impl Default for Config {
    fn default() -> Self {
        Self {
            seed: 0,
            name: b"mass".into(),
            arguments: Vec::new(),
            options: Vec::new(),
            max_depth: 10_000_000,
            engine: Engine::Auto,
        }
    }
}

/// Why a machine could not be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SetupError {
    /// The program declares no such flag.
    #[error("the program has no option `--{}`", printable(.0))]
    UnknownOption(String),
    /// A flag's value is not one that the program allows.
    #[error("`--{flag}` takes {}, not '{}'", printable(.expected), printable(.given))]
    BadValue {
        /// The flag, without its `--`.
        flag: String,
        /// What it takes, in words.
        expected: String,
        /// What it was given, cut short if it is long.
        given: String,
    },
    /// The system refused the memory.
    #[error("out of memory: the system refused a MASS of {0} cells")]
    OutOfMemory(usize),
}

/// Writes every option's value, given or default, into `mass`.
pub(crate) fn set_options(
    declared: &[ProgramOption],
    given: &[(String, Vec<u8>)],
    mass: &mut [i64],
) -> Result<(), SetupError> {
    if let Some((flag, _)) =
        given.iter().find(|(flag, _)| declared.iter().all(|option| option.flag() != *flag))
    {
        return Err(SetupError::UnknownOption(flag.clone()));
    }
    for option in declared {
        let value =
            given.iter().rfind(|(flag, _)| *flag == option.flag()).map(|(_, value)| &value[..]);
        let cells = cells_of(&option.kind, value).map_err(|expected| {
            let given = String::from_utf8_lossy(value.unwrap_or_default());
            let more = if given.chars().nth(60).is_some() { "..." } else { "" };
            SetupError::BadValue {
                flag: option.flag(),
                expected,
                given: format!("{given:.60}{more}"),
            }
        })?;
        mass[option.address.0 as usize..][..cells.len()].copy_from_slice(&cells);
    }
    Ok(())
}

/// Reads a number as a program would write it: `1000000`, `-1_000_000` or `0xf4240`. One that is
/// far beyond 64 bits is cut down, to a number that is still beyond them.
pub(crate) fn parse_number(text: &str) -> Option<i128> {
    let sign = if text.starts_with('-') { -1 } else { 1 };
    let digits = text.strip_prefix(['-', '+']).unwrap_or(text).replace('_', "");
    let (digits, radix) = digits.strip_prefix("0x").map_or((&*digits, 10), |hex| (hex, 16));
    let size = digits.chars().try_fold(0_i128, |size, digit| {
        Some(size.saturating_mul(radix.into()).saturating_add(digit.to_digit(radix)?.into()))
    })?;
    (!digits.is_empty()).then_some(sign * size)
}

/// The option's cells, or what it would have taken.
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

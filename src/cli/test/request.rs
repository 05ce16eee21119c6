//! How a test speaks to its host, with no host call of its own.
//!
//! The prelude's `give_key('q', 250)` is one `eprint` of `ESC _ mass key 113 250 ESC \`. That is an
//! application program command, which a terminal does not show. The host takes it for a request,
//! and gives its reply, [`YES`] or [`NO`], as the value of the next `rows()`. No real terminal has
//! a negative height, so outside a test the prelude can tell that no one has heard.

/// The reply to a request that was granted, or to a check that holds.
pub const YES: i64 = -1;
/// The reply to any other.
pub const NO: i64 = -2;

/// Something that a test asks of its host. Each is a macro of the prelude.
pub enum Request<'a> {
    GiveInput(&'a [u8]),
    GiveKey { key: i64, time: Option<i64> },
    GiveTerminal { columns: i64, rows: i64 },
    AssertPrinted(&'a [u8]),
    HasPrinted(&'a [u8]),
    ForgetPrinted,
    AssertScreenRow { row: i64, text: &'a [u8] },
    ExpectFailure(&'a [u8]),
    ExpectExit(i64),
}

impl<'a> Request<'a> {
    /// The request that one call of `eprint` makes, unless its `bytes` are plain output.
    pub fn parse(bytes: &'a [u8]) -> Option<Self> {
        let command = bytes.strip_prefix(b"\x1b_mass ")?.strip_suffix(b"\x1b\\")?;
        let (name, operands) = split_word(command);
        let (first, rest) = split_word(operands);
        Some(match name {
            b"input" => Self::GiveInput(operands),
            b"key" => Self::GiveKey { key: number(first)?, time: number(rest) },
            b"terminal" => Self::GiveTerminal { columns: number(first)?, rows: number(rest)? },
            b"printed" => Self::AssertPrinted(operands),
            b"contains" => Self::HasPrinted(operands),
            b"forget" => Self::ForgetPrinted,
            b"row" => Self::AssertScreenRow { row: number(first)?, text: rest },
            b"failure" => Self::ExpectFailure(operands),
            b"exit" => Self::ExpectExit(number(first)?),
            _ => return None,
        })
    }
}

/// What stands before the first space, and what stands after it.
fn split_word(bytes: &[u8]) -> (&[u8], &[u8]) {
    match bytes.iter().position(|&byte| byte == b' ') {
        Some(space) => (&bytes[..space], &bytes[space + 1..]),
        None => (bytes, &[]),
    }
}

fn number(word: &[u8]) -> Option<i64> {
    str::from_utf8(word).ok()?.parse().ok()
}

//! A variable of a C program, as a front end shows it.

use std::fmt;
use std::ops::Range;

use super::bits::Bits;

/// A variable of a C program, or the value of a C expression. It shows as `x = 3`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Variable {
    /// Its name, or the expression.
    pub name: String,
    /// Its type, such as `char *[3]`.
    pub type_name: String,
    /// Its value, such as `97 'a'`, `0x1010 (&board[2])` or `{.x = 1, .y = 2}`. A long one is cut.
    pub value: String,
    /// Whether it is a parameter.
    pub is_parameter: bool,
    /// The cells that hold it, which it may share with others. There are none if it is only a
    /// value, or if a deeper call is using its cell.
    pub cells: Range<u32>,
    /// Which bits of those cells are its own.
    pub(crate) bits: Bits,
}

impl fmt::Display for Variable {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{} = {}", self.name, self.value)
    }
}

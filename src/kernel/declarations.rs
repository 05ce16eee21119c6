//! What is in the MASS when a run starts: first values and options.

use super::numbers::Address;
use super::records::Shape;
use crate::source::Span;

/// A cell, an array or a string, with the values that it has when the run starts.
#[derive(Debug)]
pub struct Data {
    /// The name that it was declared with. A string literal has no name.
    pub name: Option<String>,
    /// The address of its first cell.
    pub address: Address,
    /// How many cells an array, a record or a string has. It is `None` for a single cell.
    pub length: Option<u32>,
    /// How those cells are divided.
    #[cfg_attr(not(feature = "debug"), expect(dead_code, reason = "only the debugger looks"))]
    pub shape: Shape,
    /// The values of its first cells. There may be fewer of them than cells.
    pub first_values: Vec<i64>,
    /// Where it is written.
    #[cfg_attr(not(feature = "debug"), expect(dead_code, reason = "only the debugger looks"))]
    pub span: Span,
}

/// One of the program's own flags. Its value is in the MASS when the run starts.
#[derive(Debug)]
pub struct ProgramOption {
    pub name: String,
    pub help: String,
    pub kind: OptionKind,
    pub address: Address,
    #[cfg_attr(not(feature = "debug"), expect(dead_code, reason = "only the debugger looks"))]
    pub span: Span,
}

impl ProgramOption {
    /// Its name on the command line, without the leading `--`.
    pub fn flag(&self) -> String {
        self.name.replace('_', "-")
    }
}

/// What an option accepts, and what it leaves in the MASS.
#[derive(Clone, Debug)]
pub enum OptionKind {
    /// The cell is 1 if the flag is given, and 0 if not.
    Switch,
    /// The cell is a number from `low` to `high`. A default outside that range lets
    /// the program see that the flag was not given.
    Number { low: i64, high: i64, default: i64 },
    /// The cell is the index of the choice. With no flag and no default, it is -1.
    Choice { choices: Vec<String>, default: Option<usize> },
    /// The option is an array of `capacity` cells, which holds a string and the 0 that ends it.
    Text { capacity: u32, default: Vec<u8> },
}

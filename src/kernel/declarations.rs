//! What is in the MASS when a run starts: first values and options.

use super::numbers::Address;
use crate::source::Span;

/// A cell, an array or a string, with the values that it has when the run starts.
#[derive(Debug)]
pub struct Data {
    /// A string has none.
    pub name: Option<String>,
    pub address: Address,
    /// A single cell has none.
    pub length: Option<u32>,
    pub first_values: Vec<i64>,
    pub span: Span,
}

/// One of the program's own flags. Its value is in the MASS when the run starts.
#[derive(Debug)]
pub struct ProgramOption {
    pub name: String,
    pub help: String,
    pub kind: OptionKind,
    pub address: Address,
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
    /// A default outside the range lets the program see that the flag was not given.
    Number { low: i64, high: i64, default: i64 },
    /// The cell is the index of the choice, or -1 if there is none.
    Choice { choices: Vec<String>, default: Option<usize> },
    /// The option is an array of `capacity` cells, which holds a string and the 0 that ends it.
    Text { capacity: u32, default: Vec<u8> },
}

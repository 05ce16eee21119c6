//! The calls that reach outside the expression.

use std::sync::Arc;

use super::Format;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HostFunction {
    Print,
    Eprint,
    Put,
    Get,
    Key,
    Argc,
    Arg,
    Open,
    Read,
    Seed,
    Random,
    Time,
    Sleep,
    Tty,
    Color,
    Columns,
    Rows,
    Exit,
    Fail,
    Trap,
}

use HostFunction::*;

/// Each function's name and argument count, in the order above. `None`: a format and its values.
const SIGNATURES: [(HostFunction, &str, Option<usize>); 20] = [
    (Print, "print", None),
    (Eprint, "eprint", None),
    (Put, "put", Some(1)),
    (Get, "get", Some(0)),
    (Key, "key", Some(1)),
    (Argc, "argc", Some(0)),
    (Arg, "arg", Some(2)),
    (Open, "open", Some(1)),
    (Read, "read", Some(0)),
    (Seed, "seed", Some(0)),
    (Random, "random", Some(1)),
    (Time, "time", Some(0)),
    (Sleep, "sleep", Some(1)),
    (Tty, "tty", Some(1)),
    (Color, "color", Some(0)),
    (Columns, "columns", Some(0)),
    (Rows, "rows", Some(0)),
    (Exit, "exit", Some(1)),
    (Fail, "fail", None),
    (Trap, "trap", None),
];

impl HostFunction {
    pub fn all() -> impl Iterator<Item = Self> {
        SIGNATURES.iter().map(|signature| signature.0)
    }

    pub fn name(self) -> &'static str {
        SIGNATURES[self as usize].1
    }

    /// `None` if it takes a format, which then says.
    pub fn argument_count(self) -> Option<usize> {
        SIGNATURES[self as usize].2
    }

    pub fn ends_the_run(self) -> bool {
        matches!(self, Exit | Fail | Trap)
    }

    pub fn yields_zero(self) -> bool {
        self.ends_the_run() || matches!(self, Print | Eprint | Put | Sleep)
    }
}

/// A host call, less the expressions for its arguments.
#[derive(Clone, Debug)]
pub struct HostCall {
    pub function: HostFunction,
    pub format: Option<Arc<Format>>,
}

impl HostCall {
    pub fn argument_count(&self) -> usize {
        let from_format = self.format.as_ref().map(|format| format.argument_count);
        from_format.or(self.function.argument_count()).unwrap_or(0)
    }
}

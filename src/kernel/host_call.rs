//! The calls that reach outside the expression.

use std::sync::Arc;

use super::format::Format;

/// A function that the host provides. `docs/language.md` says what each one does.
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

impl HostFunction {
    pub fn all() -> impl Iterator<Item = Self> {
        [
            Print, Eprint, Put, Get, Key, Argc, Arg, Open, Read, Seed, Random, Time, Sleep, Tty,
            Color, Columns, Rows, Exit, Fail, Trap,
        ]
        .into_iter()
    }

    /// Its name in the language.
    pub fn name(self) -> &'static str {
        match self {
            Print => "print",
            Eprint => "eprint",
            Put => "put",
            Get => "get",
            Key => "key",
            Argc => "argc",
            Arg => "arg",
            Open => "open",
            Read => "read",
            Seed => "seed",
            Random => "random",
            Time => "time",
            Sleep => "sleep",
            Tty => "tty",
            Color => "color",
            Columns => "columns",
            Rows => "rows",
            Exit => "exit",
            Fail => "fail",
            Trap => "trap",
        }
    }

    /// How many arguments it takes. For a function that takes a format, the format decides.
    pub fn argument_count(self) -> Option<usize> {
        match self {
            Print | Eprint | Fail | Trap => None,
            Get | Argc | Read | Seed | Time | Color | Columns | Rows => Some(0),
            Put | Key | Open | Random | Sleep | Tty | Exit => Some(1),
            Arg => Some(2),
        }
    }

    /// Whether the program ends with this call, which then yields nothing.
    pub fn ends_the_run(self) -> bool {
        matches!(self, Exit | Fail | Trap)
    }

    /// Whether it never yields anything but 0.
    pub fn yields_zero(self) -> bool {
        self.ends_the_run() || matches!(self, Print | Eprint | Put | Sleep)
    }
}

/// A host call, without the expressions for its arguments.
#[derive(Clone, Debug)]
pub struct HostCall {
    pub function: HostFunction,
    /// The format of `print` and its kin. It is part of the call, not an argument.
    pub format: Option<Arc<Format>>,
}

impl HostCall {
    /// How many values it takes. A format is not one of them.
    pub fn argument_count(&self) -> usize {
        match &self.format {
            Some(format) => format.argument_count,
            None => self.function.argument_count().unwrap_or(0),
        }
    }
}

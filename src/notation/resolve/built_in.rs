//! The calls that need no item: the kernel's forms, and a few that no macro could stand for.

use crate::kernel::{HostFunction, UnaryOp};

/// What a call means if no item has its name and its number of arguments.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BuiltIn {
    /// `R(address)`
    Read,
    /// `W(address, value)`
    Write,
    /// `f(state)`
    Call,
    /// `within(index, length)`
    Within,
    /// `keep(from, count, body)`
    Keep,
    /// `popcount(x)`, `ctz(x)` or `clz(x)`
    Unary(UnaryOp),
    /// `len(array)`
    Length,
    /// `size_of(record)`
    SizeOf,
    /// `call(state, arguments…)`
    CallWithArguments,
    /// `format(buffer, format, values…)`
    Format,
    /// `state(body)`
    State,
    /// `state(number, body)`
    NumberedState,
    /// `put(byte)`, `print(format, …)` and the rest.
    Host(HostFunction),
}

impl BuiltIn {
    /// Every built-in.
    pub fn all() -> impl Iterator<Item = Self> {
        let own = [
            Self::Read,
            Self::Write,
            Self::Call,
            Self::State,
            Self::NumberedState,
            Self::Within,
            Self::Keep,
            Self::Length,
            Self::SizeOf,
            Self::CallWithArguments,
            Self::Format,
            Self::Unary(UnaryOp::Popcount),
            Self::Unary(UnaryOp::Ctz),
            Self::Unary(UnaryOp::Clz),
        ];
        own.into_iter().chain(HostFunction::all().map(Self::Host))
    }

    /// The one that is called `name` and takes `given` arguments.
    pub fn find(name: &str, given: usize) -> Option<Self> {
        let fits = |built_in: Self| {
            built_in.argument_count().map_or(given >= built_in.fewest_arguments(), |n| n == given)
        };
        Self::all().find(|&built_in| fits(built_in) && built_in.name() == name)
    }

    /// What a program calls it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Read => "R",
            Self::Write => "W",
            Self::Call => "f",
            Self::Within => "within",
            Self::Keep => "keep",
            Self::Unary(op) => op.symbol(),
            Self::Length => "len",
            Self::SizeOf => "size_of",
            Self::CallWithArguments => "call",
            Self::Format => "format",
            Self::State | Self::NumberedState => "state",
            Self::Host(function) => function.name(),
        }
    }

    /// Whether it is called for a number, and not for an effect or a truth.
    pub fn yields_number(self) -> bool {
        match self {
            Self::Call | Self::CallWithArguments | Self::Write | Self::Keep => false,
            Self::Host(HostFunction::Open | HostFunction::Tty | HostFunction::Color) => false,
            Self::Host(function) => !function.yields_zero(),
            _ => true,
        }
    }

    /// The number of its arguments, unless it takes any number of values.
    pub fn argument_count(self) -> Option<usize> {
        match self {
            Self::Read
            | Self::Call
            | Self::Unary(_)
            | Self::Length
            | Self::SizeOf
            | Self::State => Some(1),
            Self::Write | Self::Within | Self::NumberedState => Some(2),
            Self::Keep => Some(3),
            Self::CallWithArguments | Self::Format => None,
            Self::Host(function) => function.argument_count(),
        }
    }

    /// The fewest arguments that it takes.
    pub fn fewest_arguments(self) -> usize {
        self.argument_count().unwrap_or(if self == Self::Format { 2 } else { 1 })
    }
}

//! What one line of a trace says, in whichever format.

use crate::debug::dialect::Description;
use crate::debug::names::{Line, StateLabel};
use crate::debug::report::text::HostArguments;
use crate::kernel::Event;

/// A step or an operand, with where in the run and in the source it happened.
pub struct Entry<'a> {
    /// For an operand, this is the step that it follows.
    pub step: u64,
    pub detail: Detail<'a>,
    /// The running state, or for a call the one entered. There is none while `start` is evaluated.
    pub state: Option<StateLabel<'a>>,
    /// The depth of that state.
    pub depth: u64,
    /// There is none for what no one wrote.
    pub line: Option<Line<'a>>,
}

/// What happened.
#[derive(Clone, Copy)]
pub enum Detail<'a> {
    Step {
        event: Event,
        /// These count only if the event is a host call.
        arguments: HostArguments<'a>,
        /// The step in C's terms, if the program is C.
        description: Option<&'a Description>,
    },
    /// An operand of `&&` or `||` got its value.
    Operand {
        /// As the expansion spells it, or the preprocessed text.
        text: &'a str,
        value: i64,
        /// How many later operands of its chain it cut off.
        skips: usize,
    },
}

impl Detail<'_> {
    pub fn kind(self) -> EventKind {
        match self {
            Self::Step { event, .. } => EventKind::of(event),
            Self::Operand { .. } => EventKind::Operand,
        }
    }
}

/// An event without its details.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum EventKind {
    Call,
    Tail,
    Return,
    Write,
    Host,
    Operand,
}

impl EventKind {
    pub const ALL: &[Self] =
        &[Self::Call, Self::Tail, Self::Return, Self::Write, Self::Host, Self::Operand];

    pub fn of(event: Event) -> Self {
        match event {
            Event::Call(_) => Self::Call,
            Event::Tail(_) => Self::Tail,
            Event::Return(_) => Self::Return,
            Event::Write { .. } => Self::Write,
            Event::Host { .. } => Self::Host,
        }
    }

    /// Its name in a trace and on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Call => "call",
            Self::Tail => "tail",
            Self::Return => "return",
            Self::Write => "write",
            Self::Host => "host",
            Self::Operand => "operand",
        }
    }
}

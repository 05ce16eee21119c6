//! What one line of a trace says, in whichever format.

use crate::debug::names::{Line, StateLabel};
use crate::debug::report::text::HostArguments;
use crate::kernel::Event;

/// An event, with where in the run and in the source it happened.
pub struct Entry<'a> {
    pub step: u64,
    pub event: Event,
    /// These count only if the event is a host call.
    pub arguments: HostArguments<'a>,
    /// The running state, or for a call the one entered. There is none while `start` is evaluated.
    pub state: Option<StateLabel<'a>>,
    /// The depth of that state.
    pub depth: u64,
    /// There is none for what no one wrote.
    pub line: Option<Line<'a>>,
}

/// An event without its details.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum EventKind {
    Call,
    Tail,
    Return,
    Write,
    Host,
}

impl EventKind {
    pub const ALL: &[Self] = &[Self::Call, Self::Tail, Self::Return, Self::Write, Self::Host];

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
        }
    }
}

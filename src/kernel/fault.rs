//! What can go wrong in a run, and how that is reported. Every engine uses these words.

use std::fmt;
use std::sync::Arc;

use super::names::Names;
use super::numbers::{Layout, StateNumber};
use super::tree::NodeId;
use crate::source::{Diagnostic, Location, SourceMap, Span};

/// The most kept cells and pending operands that the stack may hold.
pub const MAX_HELD_VALUES: usize = 1 << 26;

/// Of a deep stack, a report shows this many of the innermost frames.
const INNERMOST_FRAMES: usize = 12;
/// It also shows this many of the outermost.
const OUTERMOST_FRAMES: usize = 4;

/// Why a run went wrong.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum FaultCause {
    DivisionByZero,
    /// `within` was given an index that is out of range.
    BadIndex {
        index: i64,
        length: i64,
    },
    /// `R`, `W` or `keep` was given an address that it cannot reach.
    BadAddress {
        address: i64,
        layout: Layout,
    },
    /// A call would have made the stack deeper than `limit` frames.
    TooDeep {
        limit: u64,
    },
    /// The stack would have held more than [`MAX_HELD_VALUES`].
    TooManyHeldValues,
    /// The system refused memory for the stack.
    NoMemoryForStack,
    /// The run has made all the `calls` that its user allowed.
    #[cfg(feature = "debug")]
    OutOfFuel {
        calls: u64,
    },
    /// The host panicked, and left the machine in the middle of a host call.
    HostPanicked,
    /// The program called `trap`, or misused another host call.
    Trap(String),
}

impl fmt::Display for FaultCause {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::DivisionByZero => write!(out, "division by zero"),
            Self::BadIndex { index, length } => {
                write!(out, "index {index} is out of range: the length is {length}")
            }
            Self::BadAddress { address, layout } => {
                let public = layout.public;
                write!(out, "address {address} is out of range: ")?;
                if (public.into()..layout.total.into()).contains(address) {
                    write!(out, "it is private, and a computed address must be below {public}")
                } else {
                    write!(out, "an address is at least 0 and below {public}")
                }
            }
            Self::TooDeep { limit } => {
                write!(out, "out of stack: the call depth is over the limit of {limit}")
            }
            Self::TooManyHeldValues => write!(
                out,
                "out of stack: kept cells and pending operands are over the limit of \
                 {MAX_HELD_VALUES}"
            ),
            Self::NoMemoryForStack => write!(out, "out of stack: there is no more memory for it"),
            #[cfg(feature = "debug")]
            Self::OutOfFuel { calls: 1 } => write!(out, "out of fuel after 1 call"),
            #[cfg(feature = "debug")]
            Self::OutOfFuel { calls } => write!(out, "out of fuel after {calls} calls"),
            Self::HostPanicked => write!(out, "the host panicked in an earlier run"),
            Self::Trap(message) => out.write_str(message),
        }
    }
}

/// Where a run is: a node of the kernel, and the source text to show for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    pub node: NodeId,
    /// This is the node's own span, except at a return, where it is the end of the state.
    pub span: Span,
}

/// A run-time error. Its `Display` is the whole report: the cause, the source line and the stack.
#[derive(Clone)]
pub struct Fault {
    sources: Arc<SourceMap>,
    report: Box<Report>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Report {
    message: String,
    span: Span,
    /// The innermost comes first. The middle of a deep stack is missing.
    stack: Vec<ReportedFrame>,
    frames_left_out: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct ReportedFrame {
    state: StateNumber,
    name: Option<String>,
    span: Span,
}

/// What an engine knows when a run goes wrong.
pub struct FaultSite<Frames> {
    /// The expression to blame.
    pub blamed: Position,
    /// The number of `frames`.
    pub depth: u64,
    /// Each state on the stack and where it is, from the running one outwards.
    pub frames: Frames,
}

impl Fault {
    pub(crate) fn new(
        cause: &FaultCause,
        site: FaultSite<impl Iterator<Item = (StateNumber, Position)>>,
        names: &Names,
        sources: Arc<SourceMap>,
    ) -> Self {
        let frames_left_out =
            (site.depth as usize).saturating_sub(INNERMOST_FRAMES + OUTERMOST_FRAMES);
        let left_out = INNERMOST_FRAMES..INNERMOST_FRAMES + frames_left_out;
        let mut stack = Vec::new();
        for (number, (state, position)) in site.frames.enumerate() {
            if !left_out.contains(&number) {
                let name = names.state(state).and_then(|state| state.name.clone());
                stack.push(ReportedFrame { state, name, span: position.span });
            }
        }
        let message = cause.to_string();
        let report = Report { message, span: site.blamed.span, stack, frames_left_out };
        Self { sources, report: Box::new(report) }
    }

    /// The cause, such as `division by zero`.
    pub fn message(&self) -> &str {
        &self.report.message
    }

    /// Where in the source it happened, if anyone wrote that.
    pub fn location(&self) -> Option<Location> {
        self.sources.locate(self.report.span)
    }

    #[cfg(feature = "debug")]
    pub(crate) fn span(&self) -> Span {
        self.report.span
    }

    pub(crate) fn render(&self, color: bool) -> String {
        let Report { message, span, stack, frames_left_out } = &*self.report;
        let mut text = Diagnostic::error(*span, message).render(&self.sources, color);
        if !stack.is_empty() {
            text += "stack, innermost first:\n";
        }
        for (number, frame) in stack.iter().enumerate() {
            if number == INNERMOST_FRAMES && *frames_left_out > 0 {
                text += &format!("  ... {frames_left_out} more\n");
            }
            text += &format!("  state {}", frame.state);
            if let Some(name) = &frame.name {
                text += &format!(" ({name})");
            }
            if let Some(location) = self.sources.locate(frame.span) {
                text += &format!(" at {location}");
            }
            text += "\n";
        }
        text
    }
}

impl PartialEq for Fault {
    fn eq(&self, other: &Self) -> bool {
        self.report == other.report
    }
}

impl Eq for Fault {}

impl fmt::Debug for Fault {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.report.fmt(out)
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(self.render(false).trim_end())
    }
}

impl std::error::Error for Fault {}

//! What can go wrong in a run, and how that is reported. Every engine uses these words.

use std::fmt;
use std::sync::Arc;

#[cfg(feature = "c")]
use super::bytes::ByteAddress;
use super::names::{Language, Names, Owner};
use super::numbers::{Layout, StateNumber};
use super::tree::NodeId;
use crate::source::{Diagnostic, Location, SourceMap, Span};

/// The most kept cells and pending operands that the stack may hold.
pub const MAX_HELD_VALUES: usize = 1 << 26;

/// Of a deep stack, a report shows this many of the innermost frames.
const INNERMOST_FRAMES: usize = 12;
/// It also shows this many of the outermost.
const OUTERMOST_FRAMES: usize = 4;
/// Of macros that use macros, a frame shows this many of the innermost uses, and the outermost.
const INNERMOST_MACRO_USES: usize = 7;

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
    /// The system refused memory for the code of a state.
    NoMemoryForCode,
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

impl FaultCause {
    /// The cause as a programmer in `language` knows it.
    fn message(&self, language: Language) -> String {
        match (self, language) {
            #[cfg(feature = "c")]
            (&Self::BadAddress { address, .. }, Language::C) => {
                ByteAddress::of_cell(address).why_it_is_bad()
            }
            _ => self.to_string(),
        }
    }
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
            Self::NoMemoryForCode => {
                write!(out, "there is no memory for more of the program's code")
            }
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
    /// If `span` is in the body of a macro, the use of a macro that led there from outside any.
    used_at: Option<Span>,
    hint: Option<String>,
    /// The innermost comes first. The middle of a deep stack is missing.
    stack: Vec<ReportedFrame>,
    frames_left_out: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct ReportedFrame {
    state: StateNumber,
    name: Option<String>,
    /// In C, the name is that of a function, and the number means nothing to the reader.
    language: Language,
    span: Span,
    /// The uses of macros that lead to `span`, the innermost first.
    macro_uses: Vec<ReportedUse>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct ReportedUse {
    /// The macro's name, if the file that uses it may be quoted.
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
    /// The report of `cause`, which happened at `site`.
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
                stack.push(ReportedFrame::new(state, position, names, &sources));
            }
        }
        let Position { node, mut span } = site.blamed;
        if names.language != Language::Mass {
            // A fault in C's library is nearly always the mistake of the line that called it.
            let mut places = std::iter::once(span).chain(stack.iter().map(|frame| frame.span));
            span = places.find(|&span| sources.is_in_program(span)).unwrap_or(span);
        }
        let used_at = names.macro_backtrace(node, span).last().map(|used| used.span);
        let message = cause.message(names.language);
        let report = Report { message, span, used_at, hint: None, stack, frames_left_out };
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

    /// The text to blame.
    #[cfg(feature = "debug")]
    pub(crate) fn span(&self) -> Span {
        self.report.span
    }

    /// The report without its stack.
    pub(crate) fn headline(&self) -> Diagnostic {
        let Report { message, span, used_at, hint, .. } = &*self.report;
        let error = Diagnostic::error(*span, message).maybe_hint(hint.as_ref());
        match used_at {
            Some(used_at) => error.related(*used_at, "that is in a macro, which is used here"),
            None => error,
        }
    }

    /// The whole report, with or without the colours of a terminal.
    pub(crate) fn render(&self, color: bool) -> String {
        let Report { stack, frames_left_out, .. } = &*self.report;
        let mut text = self.headline().render(&self.sources, color);
        if !stack.is_empty() {
            text += "stack, innermost first:\n";
        }
        for (number, frame) in stack.iter().enumerate() {
            if number == INNERMOST_FRAMES && *frames_left_out > 0 {
                text += &format!("  ... {frames_left_out} more\n");
            }
            text += &frame.render(&self.sources);
        }
        text
    }
}

/// The command line has other layouts for a report, and explains the faults of tests.
#[cfg(feature = "cli")]
impl Fault {
    /// The files that its spans are in.
    pub(crate) fn sources(&self) -> &SourceMap {
        &self.sources
    }

    /// The number, the name and the position of each state that the report shows.
    pub(crate) fn frames(&self) -> impl Iterator<Item = (StateNumber, Option<&str>, Span)> {
        self.report.stack.iter().map(|frame| (frame.state, frame.name.as_deref(), frame.span))
    }

    /// The innermost place on the stack that is not in the bundled library. An editor cannot open
    /// that, and a fault in it is most often its caller's mistake.
    pub(crate) fn span_outside_library(&self) -> Span {
        let Report { span, stack, .. } = &*self.report;
        let callers = stack.iter().flat_map(|frame| {
            std::iter::once(frame.span).chain(frame.macro_uses.iter().map(|used| used.span))
        });
        let is_outside = |&span: &Span| {
            self.sources
                .file_of(span)
                .is_some_and(|file| !crate::source::bundle::is_library(&file.name))
        };
        std::iter::once(*span).chain(callers).find(is_outside).unwrap_or(*span)
    }

    /// Adds advice on what to do.
    pub(crate) fn hint(mut self, hint: String) -> Self {
        self.report.hint = Some(hint);
        self
    }

    /// Blames the text at `span` instead.
    pub(crate) fn blaming(mut self, span: Span) -> Self {
        self.report.span = span;
        self.report.used_at = None;
        self
    }
}

impl ReportedFrame {
    fn new(state: StateNumber, position: Position, names: &Names, sources: &SourceMap) -> Self {
        let uses = names.macro_backtrace(position.node, position.span).map(|used| ReportedUse {
            name: Some(used.name.into()).filter(|_| sources.may_quote(used.span)),
            span: used.span,
        });
        let language = names.language;
        let named = match names.state(state).map(|state| state.owner) {
            Some(Owner::Do(function)) if language != Language::Mass => function,
            _ => state,
        };
        let name = quotable_name(named, names, sources);
        Self { state, name, language, span: position.span, macro_uses: uses.collect() }
    }

    /// A line for the state, and one under it for each use of a macro.
    fn render(&self, sources: &SourceMap) -> String {
        let at = |span| sources.locate(span).map(|it| format!(" at {it}")).unwrap_or_default();
        let label = match &self.name {
            Some(function) if self.language != Language::Mass => function.clone(),
            Some(name) => format!("state {} ({name})", self.state),
            None => format!("state {}", self.state),
        };
        let mut text = format!("  {label}{}\n", at(self.span));

        let left_out = INNERMOST_MACRO_USES..self.macro_uses.len().saturating_sub(1);
        for (number, used) in self.macro_uses.iter().enumerate() {
            if !left_out.contains(&number) {
                let name = used.name.as_ref().map_or("a macro".into(), |name| format!("`{name}`"));
                text += &format!("    in {name}, used{}\n", at(used.span));
            } else if number == left_out.start {
                text += &format!("    ... {} more\n", left_out.len());
            }
        }
        text
    }
}

/// The name of `state`, unless it comes from a file that may not be quoted.
fn quotable_name(state: StateNumber, names: &Names, sources: &SourceMap) -> Option<String> {
    let state = names.state(state)?;
    // The name of an inner state includes that of the `do` around it.
    let owner = if let Owner::Do(owner) = state.owner { names.state(owner)? } else { state };
    let may_quote = sources.may_quote(state.span) && sources.may_quote(owner.span);
    if may_quote { state.name.clone() } else { None }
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

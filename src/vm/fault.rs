//! What went wrong, where, and in which states.

use std::fmt;
use std::sync::Arc;

use super::Image;
use super::core::Core;
use crate::kernel::{Layout, StateNumber};
use crate::source::{Diagnostic, Location, Span};

/// Of a deep stack, this many of the innermost frames are shown, and this many of the outermost.
const INNERMOST: usize = 12;
const OUTERMOST: usize = 4;

/// A run-time error. Its `Display` is the whole report: the cause, the source line and the stack.
#[derive(Clone)]
pub struct Fault {
    image: Arc<Image>,
    report: Box<Report>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Report {
    message: String,
    span: Span,
    /// Innermost first, less `left_out` after the first `INNERMOST`.
    stack: Vec<(StateNumber, Span)>,
    left_out: usize,
}

impl Fault {
    pub(crate) fn new(core: &Core, message: String) -> Self {
        let places = &core.image.flow.places;
        let mut span = places[core.place().point].span;
        // No one wrote the test for a missing state, so the call is to blame.
        if span == Span::NOWHERE && core.stack.depth > 0 {
            span = core.last_general_call.map_or(span, |call| places[call].span);
        }
        let left_out = (core.stack.depth as usize).saturating_sub(INNERMOST + OUTERMOST);
        let shown = core
            .frames()
            .enumerate()
            .filter(|(n, _)| !(INNERMOST..INNERMOST + left_out).contains(n));
        let stack = shown.map(|(_, frame)| (frame.state, places[frame.point].span)).collect();
        Self {
            image: core.image.clone(),
            report: Box::new(Report { message, span, stack, left_out }),
        }
    }

    /// The cause, such as `division by zero`.
    pub fn message(&self) -> &str {
        &self.report.message
    }

    /// Where in the source it happened, if anyone wrote that.
    pub fn location(&self) -> Option<Location> {
        self.image.sources.locate(self.report.span)
    }

    pub(crate) fn span(&self) -> Span {
        self.report.span
    }

    pub(crate) fn render(&self, color: bool) -> String {
        let (Image { sources, kernel, .. }, Report { message, span, stack, left_out }) =
            (&*self.image, &*self.report);
        let mut text = Diagnostic::error(*span, message).render(sources, color);
        if !stack.is_empty() {
            text += "stack, innermost first:\n";
        }
        for (position, &(state, span)) in stack.iter().enumerate() {
            if position == INNERMOST && *left_out > 0 {
                text += &format!("  ... {left_out} more\n");
            }
            let name = kernel.names.state(state).and_then(|state| state.name.as_ref());
            let name = name.map(|name| format!(" ({name})")).unwrap_or_default();
            let at = sources.locate(span).map(|at| format!(" at {at}")).unwrap_or_default();
            text += &format!("  state {state}{name}{at}\n");
        }
        text
    }
}

pub fn bad_address(address: i64, layout: Layout) -> String {
    let public = layout.public;
    if (public.into()..layout.total.into()).contains(&address) {
        format!(
            "address {address} is out of range: it is private, and a computed address must be below {public}"
        )
    } else {
        format!("address {address} is out of range: an address is at least 0 and below {public}")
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

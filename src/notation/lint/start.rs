//! A program whose first call can only be a fault.

use super::context::DraftProgram;
use crate::kernel::NodeId;
use crate::notation::layout::Numbers;
use crate::notation::report::Reporter;
use crate::source::{Diagnostic, Span};

/// Looks for the state in which a run starts. `numbers` has the number of each state.
pub fn check_start(program: &DraftProgram, numbers: &Numbers, reporter: &mut Reporter) {
    let warning = match program.declarations.start {
        // `main` takes every number.
        _ if program.declarations.main.is_some() => None,
        Some(start) => check_written_start(program, numbers, start),
        None => check_default_start(program, numbers),
    };
    if let Some(warning) = warning {
        reporter.warn(warning);
    }
}

fn check_written_start(
    program: &DraftProgram,
    numbers: &Numbers,
    start: NodeId,
) -> Option<Diagnostic> {
    let tree = &program.draft.tree;
    let first = numbers.get(tree.number(start)?)?;
    if numbers.states.iter().any(|state| state.0 == first) {
        return None;
    }
    let message = format!("this program cannot start: it has no state {first}");
    let hint = format!("add `do {first} {{ … }}`, or name another state");
    Some(Diagnostic::warning(tree.span(start), message).hint(hint))
}

/// Without `start`, a run starts in state `argc()`, which is at least 1.
fn check_default_start(program: &DraftProgram, numbers: &Numbers) -> Option<Diagnostic> {
    let mut states = program.draft.tables.states.iter().zip(&numbers.states);
    if states.any(|(state, number)| state.number.is_some() && number.0 >= 1) {
        return None;
    }
    let main_file = program.sources.main_file()?;
    let mut heads = program.items.program_states().map(|id| program.items[id].syntax.head);
    let first_in_main_file = heads.find(|&head| main_file.contains(head));
    let span = first_in_main_file.unwrap_or(Span::empty_at(main_file.base));
    let message = "this program cannot start: it has no `do 1`, no `start` and no `main { … }`";
    let hint = "a run starts in `do 1 { … }`, or in the state that `start name;` names; \
                if this file is part of a program, check the file that uses it";
    Some(Diagnostic::warning(span, message).hint(hint))
}

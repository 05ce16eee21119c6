//! A state with parameters or a result whose number is on its way to a bare `f`.
//!
//! Only a call by name sets the parameters and yields the result. A number that is stored, listed
//! in a table or handed to another state can only be called by `f`, so those get the warning too.

use super::context::DraftProgram;
use crate::kernel::{Node, NodeId};
use crate::notation::draft::{FirstValues, Group, Number, StateKind};
use crate::notation::report::Reporter;
use crate::source::Diagnostic;

/// Looks at each `f`, each value that is stored, and `start`.
pub fn check_bare_calls(program: &DraftProgram, reporter: &mut Reporter) {
    let tree = &program.draft.tree;
    let mut check = |number: NodeId| {
        if let Some(warning) = check_number(program, number) {
            reporter.warn(warning);
        }
    };
    for node in tree.ids() {
        match tree[node] {
            Node::Call(number) if !program.draft.tables.whole_calls.contains_key(&node) => {
                check(number);
            }
            Node::Write(_, value) => check(value),
            _ => {}
        }
    }
    for cell in &program.declarations.cells {
        if let FirstValues::Values(values) = &cell.first_values {
            for &value in values {
                check(value);
            }
        }
    }
    if let Some(start) = program.declarations.start {
        check(start);
    }
}

fn check_number(program: &DraftProgram, number: NodeId) -> Option<Diagnostic> {
    let tables = &program.draft.tables;
    let Number::State(state) = program.draft.tree.number(number)? else { return None };
    let state = &tables[state];
    let (StateKind::Do, Group::Do(id)) = (state.kind, state.group) else { return None };
    let signature = &tables.signatures[&id];
    let problem = if !signature.parameters.is_empty() {
        "has parameters, which a call by its number does not set"
    } else if signature.result.is_some() {
        "has a result, which a call by its number does not yield"
    } else {
        return None;
    };
    let name = state.name?;
    let hint = format!("call it by name, `{name}(…)`; for a number, wrap that: `state({name}(…))`");
    let span = program.draft.tree.span(number);
    Some(Diagnostic::warning(span, format!("`{name}` {problem}")).hint(hint))
}

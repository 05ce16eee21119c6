//! A state with parameters or a result whose number is on its way to a bare `f`.
//!
//! An `f` neither sets the parameters nor yields the result. A number that is stored, listed in a
//! table or handed to another state gets the warning too, unless the program has a `call` with the
//! right number of arguments.

use super::context::DraftProgram;
use crate::kernel::{Node, NodeId};
use crate::notation::draft::{FirstValues, Group, Number, StateKind};
use crate::notation::report::Reporter;
use crate::source::Diagnostic;

/// Looks at each `f`, each value that is stored, and `start`.
pub fn check_bare_calls(program: &DraftProgram, reporter: &mut Reporter) {
    let tree = &program.draft.tree;
    let mut check = |number: NodeId, is_stored: bool| {
        if let Some(warning) = check_number(program, number, is_stored) {
            reporter.warn(warning);
        }
    };
    for node in tree.ids() {
        match tree[node] {
            Node::Call(number) if !program.draft.tables.whole_calls.contains_key(&node) => {
                check(number, false);
            }
            Node::Write(_, value) => check(value, true),
            _ => {}
        }
    }
    for cell in &program.declarations.cells {
        if let FirstValues::Values(values) = &cell.first_values {
            for value in values.iter().filter_map(|value| value.node()) {
                check(value, true);
            }
        }
    }
    if let Some(start) = program.declarations.start {
        check(start, false);
    }
}

fn check_number(program: &DraftProgram, number: NodeId, is_stored: bool) -> Option<Diagnostic> {
    let tables = &program.draft.tables;
    let Number::State(state) = program.draft.tree.number(number)? else { return None };
    let state = &tables[state];
    let (StateKind::Do, Group::Do(id)) = (state.kind, state.group) else { return None };
    let signature = &tables.signatures[&id];
    if is_stored && tables.call_arities.contains(&signature.parameters.len()) {
        return None;
    }
    let problem = if !signature.parameters.is_empty() {
        "has parameters, which `f` does not set"
    } else if signature.result.is_some() {
        "has a result, which `f` does not yield"
    } else {
        return None;
    };
    let name = state.name?;
    let hint = format!("call it by name, `{name}(…)`, or by its number with `call(number, …)`");
    let span = program.draft.tree.span(number);
    Some(Diagnostic::warning(span, format!("`{name}` {problem}")).hint(hint))
}

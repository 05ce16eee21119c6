//! The lints of assignments to locals.

use rustc_hash::FxHashSet;

use crate::notation::draft::{ExitKind, Group, StateKind, Tables};
use crate::notation::items::Items;
use crate::notation::report::Reporter;
use crate::source::Diagnostic;

/// A result that is never assigned.
pub fn check_results(items: &Items, tables: &Tables, reporter: &mut Reporter) {
    let assigned: FxHashSet<_> = tables.assignments.iter().map(|it| it.local).collect();
    let returns = tables.exits.iter().filter(|exit| matches!(exit.kind, ExitKind::Return(Some(_))));
    let returning: FxHashSet<_> =
        returns.filter_map(|exit| Some(tables[exit.state?].group)).collect();
    for id in items.program_states() {
        if let Some(written) = items[id].syntax.result
            && let Some(result) = tables.signatures[&id].result
            && let Some(name) = tables[result].name
            && !assigned.contains(&result)
            && !returning.contains(&Group::Do(id))
        {
            let message = format!("the result `{name}` is never assigned, so it is always 0");
            let hint = format!(
                "a block's last expression is not its result: write `return …;` or `{name} = …;`"
            );
            reporter.warn(Diagnostic::warning(written.span, message).hint(hint));
        }
    }
}

/// A callback without a number that assigns to a local from outside it. Each callback gets one
/// warning, for the outermost such local.
pub fn check_callbacks(tables: &Tables, reporter: &mut Reporter) {
    let mut assignments = tables.assignments.clone();
    assignments.sort_by_key(|assignment| (assignment.local, assignment.span));
    let mut is_judged = vec![false; tables.states.len()];
    for assignment in assignments {
        // These are the states between the assignment and the local's declaration.
        let mut inner = assignment.state;
        while let Some(index) = inner
            && inner != tables[assignment.local].state
            && !is_judged[index.0]
        {
            is_judged[index.0] = true;
            let state = &tables[index];
            if state.kind == StateKind::Callback && state.number.is_none() {
                let message = "this assignment may be undone: a local is restored after the \
                               computed call that runs this state";
                let warning = Diagnostic::warning(assignment.span, message);
                reporter.warn(warning.hint("assign to a `cell`"));
            }
            inner = state.parent;
        }
    }
}

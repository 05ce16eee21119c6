//! The numbers of states.

use rustc_hash::FxHashMap;

use super::constants::Evaluator;
use crate::kernel::StateNumber;
use crate::notation::draft::Tables;
use crate::notation::report::{Attempt, Reporter, defined_twice};
use crate::source::Diagnostic;

/// States without a written number get theirs above this.
pub const LAST_RESERVED_NUMBER: i64 = 999;

/// For each state, its number if one is written.
pub fn written_numbers(tables: &Tables, evaluator: &mut Evaluator) -> Attempt<Vec<Option<i64>>> {
    let numbers = tables.states.iter().map(|state| match state.number {
        Some(number) => evaluator.value(number, "a state's number"),
        None => Ok(None),
    });
    numbers.collect()
}

/// The number of each state. Those without a written one are counted up from above all that are.
pub fn number_states(
    tables: &Tables,
    written: &[Option<i64>],
    reporter: &mut Reporter,
) -> Attempt<Vec<StateNumber>> {
    check_distinct(tables, written, reporter)?;
    let mut last = written.iter().flatten().copied().fold(LAST_RESERVED_NUMBER, i64::max);
    let mut numbers = Vec::with_capacity(written.len());
    for (state, written) in tables.states.iter().zip(written) {
        if written.is_none() {
            let message = "no number is left for this state above the written ones";
            last = last.checked_add(1).ok_or_else(|| Diagnostic::error(state.span, message))?;
        }
        numbers.push(StateNumber(written.unwrap_or(last)));
    }
    Ok(numbers)
}

fn check_distinct(tables: &Tables, written: &[Option<i64>], reporter: &mut Reporter) -> Attempt {
    let mut spans = FxHashMap::default();
    for (state, written) in tables.states.iter().zip(written) {
        let Some(number) = written else { continue };
        let Some(first) = spans.insert(number, state.span) else { continue };
        let mut error = defined_twice(&format!("state {number}"), state.span, first);
        if first == state.span {
            error = error.hint("a macro makes a new state each time it is used");
        }
        reporter.error(error)?;
    }
    Ok(())
}

//! The table of states.

use std::collections::BTreeSet;
use std::io::{self, Write};

use super::declaration::{comment, position};
use crate::debug::call_graph::{Caller, Vertex};
use crate::debug::names::Symbols;
use crate::debug::report::table::{Column, join_some, write_table};
use crate::source::Span;

const COLUMNS: [Column; 5] = [
    Column::right("state"),
    Column::left("name"),
    Column::left("where"),
    Column::left("calls"),
    Column::left("comment"),
];

/// How many of a state's callees are listed.
const MAX_CALLEES: usize = 12;

/// Writes a row for each state.
pub fn write_states(symbols: &Symbols, out: &mut dyn Write) -> io::Result<()> {
    let rows: Vec<_> = shown_callers(symbols).iter().map(|caller| row(symbols, caller)).collect();
    write_table(out, &COLUMNS, &rows)
}

/// The states, without the insides of C's library. Of that, only the functions that the program calls
/// itself are left, and they call nothing.
pub fn shown_callers(symbols: &Symbols) -> Vec<Caller> {
    let is_own = |caller: &Caller| match caller.vertex {
        Vertex::State(state) => !symbols.is_library(state),
        Vertex::Start => !symbols.is_c(),
        _ => true,
    };
    let (mut shown, library): (Vec<_>, Vec<_>) = symbols.callers().into_iter().partition(is_own);
    let calls = shown.iter().flat_map(|caller| &caller.calls);
    let called: BTreeSet<Vertex> = calls.map(|call| call.callee).collect();
    for caller in library.into_iter().filter(|caller| called.contains(&caller.vertex)) {
        shown.push(Caller { calls: BTreeSet::new(), ..caller });
    }
    shown
}

fn row(symbols: &Symbols, caller: &Caller) -> [String; 5] {
    let number = match caller.vertex {
        Vertex::State(number) => Some(number),
        _ => None,
    };
    let name = number.and_then(|number| symbols.state(number).name);
    let declaration = number.map_or(Span::NOWHERE, |number| symbols.definition_of(number));

    // A state that is both called and tail-called is listed once.
    let mut callees: Vec<Vertex> = caller.calls.iter().map(|call| call.callee).collect();
    callees.dedup();
    [
        caller.vertex.to_string(),
        name.unwrap_or_default().to_owned(),
        position(symbols, declaration),
        join_some(callees.iter().map(Vertex::to_string), MAX_CALLEES, " "),
        comment(symbols, declaration),
    ]
}

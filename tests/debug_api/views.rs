//! What a graphical front end asks for: the graph of states, marks in a text, and the recent past.

use mass::debug::{DocumentId, Error, Move, OperandMark, StopReason, Vertex};
use mass::{Address, Event, StateNumber};

use crate::support::{SQUARES, debug, go, machine};

#[test]
fn the_graph_has_each_call_and_the_owner_of_a_loop() {
    let debugger = debug("do 1 { while (2, 0) { f(3); } print(\"\"); }\ndo 3 { }");
    let symbols = debugger.symbols();
    let mut calls = Vec::new();
    for caller in symbols.callers().iter().filter(|caller| caller.vertex != Vertex::Start) {
        calls.extend(caller.calls.iter().map(|call| format!("{} {}", caller.vertex, call.callee)));
    }
    assert!(calls.contains(&"1 2".into()), "{calls:?}");
    assert_eq!(symbols.owner(StateNumber(2)), Some(StateNumber(1)));
    assert_eq!(symbols.owner(StateNumber(3)), None);
    assert_eq!(symbols.line_of(symbols.definition(StateNumber(3))).unwrap().number, 2);
}

#[test]
fn marks_are_placed_without_the_parts_of_a_skipped_operand() {
    let source = "start 2; main { a - 1 || (W(0, 3) && f(2)) }";
    let mut debugger = debug(source);
    go(&mut debugger, Move::Operand(2));
    let marks = debugger.operand_marks().unwrap();
    let symbols = debugger.symbols();
    let main = DocumentId::File(symbols.files().position(|file| file.is_main).unwrap());
    let placed = symbols.place_marks(main, &marks, debugger.code());
    let placed: Vec<_> = placed.iter().map(|it| (&source[it.bytes.clone()], it.mark)).collect();
    assert_eq!(placed.len(), 2);
    assert_eq!(placed[0], ("a - 1", OperandMark::True));
    assert!(placed[1].0.contains("W(0, 3) && f(2)") && placed[1].1 == OperandMark::Skipped);
}

#[test]
fn recent_events_are_those_of_the_last_steps() {
    let mut machine = machine(SQUARES, b"");
    let events: Vec<(u64, Event)> = (1..=9).map(|step| (step, machine.step().unwrap())).collect();
    let mut debugger = debug(SQUARES);
    go(&mut debugger, Move::Goto(9));
    assert_eq!(debugger.recent_events(4).unwrap(), events[5..]);
    assert_eq!(debugger.recent_events(100).unwrap(), events);
    assert_eq!(debugger.moment().step, 9);
}

#[test]
fn a_local_is_watched_by_its_address() {
    let mut debugger = debug(SQUARES);
    debugger.break_at_state("square", None).unwrap();
    go(&mut debugger, Move::Continue(1));
    let address = debugger.frames().next().unwrap().locals[0].address;
    debugger.remove_breakpoint(1);
    let number = debugger.watch_address(address).unwrap().number;
    assert_eq!(go(&mut debugger, Move::Continue(1)), StopReason::Breakpoint(number));
    assert_eq!(debugger.last_step().unwrap().event, Event::Write { address, old: 1, new: 2 });

    let beyond = Address(debugger.mass().len() as u32);
    assert!(matches!(debugger.watch_address(beyond), Err(Error::NoSuchCell { .. })));
}

#[test]
fn an_operand_is_spelt_as_written_unless_it_is_an_unwritten_guard() {
    let mut debugger = debug("cell hp = 3; do 1 { hp > 0 && f(2) } do 2 { }");
    let mut spellings = Vec::new();
    while go(&mut debugger, Move::Operand(1)) != StopReason::End {
        if let Some(operand) = debugger.last_operand() {
            let marks = debugger.operand_marks().unwrap();
            spellings.push(debugger.symbols().as_written(operand.code, &marks));
        }
    }
    assert_eq!(spellings[0], None);
    assert!(spellings.contains(&Some("hp > 0".into())), "{spellings:?}");
}

//! States, lines, host calls and cells to stop at.

use mass::debug::{Effect, Error, Move, Progress, StopReason, Trigger};
use mass::{Event, StateNumber};
use proptest::prelude::*;

use crate::support::*;

/// The steps at which the breakpoints stop a run. Going back must find the same.
#[track_caller]
fn stops(debugger: &mut Session) -> Vec<u64> {
    let mut all_stops = |wanted: Move| {
        let mut steps = Vec::new();
        while let StopReason::Breakpoint(_) = go(debugger, wanted.clone()) {
            steps.push(debugger.moment().step);
        }
        steps
    };
    let forward = all_stops(Move::Continue(1));
    let mut backward = all_stops(Move::ReverseContinue(1));
    backward.reverse();
    assert_eq!(forward, backward);
    forward
}

#[test]
fn at_a_state() {
    let mut debugger = debug(SQUARES);
    let breakpoint = debugger.break_at_state("square", None).unwrap().clone();
    assert_eq!(breakpoint.trigger, Trigger::States(vec![StateNumber(1000)]));
    assert_eq!(debugger.symbols().line_of(breakpoint.code[0]).unwrap().to_string(), "test.mass:8");
    assert_eq!(stops(&mut debugger), [9, 17]);

    assert_eq!(debugger.remove_breakpoint(1), Some(breakpoint));
    assert_eq!(debugger.remove_breakpoint(1), None);
    assert_eq!(debugger.break_at_state("1000", Some("n == 2")).unwrap().number, 2);
    assert_eq!(stops(&mut debugger), [17]);
}

#[test]
fn at_a_line_once_for_each_visit() {
    let mut debugger = debug(SQUARES);
    debugger.break_at_line("test", 4, None).unwrap();
    assert_eq!(stops(&mut debugger), [7, 15]);

    let Trigger::Line(code) = debugger.break_at_line("", 1, None).unwrap().trigger else {
        panic!("not a line");
    };
    assert_eq!(debugger.symbols().line_of(code).unwrap().number, 3);
}

#[test]
fn at_a_host_call_with_its_arguments_and_text() {
    let source = r#"do 1 { for (i, 0, 3) { put('a' + i); print("<%d %s>", i * 2, "x"); } }"#;
    let mut debugger = debug(source);
    debugger.break_at_host_call("print", Some("i == 1")).unwrap();
    assert_eq!(stops(&mut debugger).len(), 1);

    go(&mut debugger, Move::Continue(1));
    let step = debugger.last_step().unwrap();
    assert_eq!(step.event, Event::Host { name: "print", value: 0 });
    let call = step.host_call.unwrap();
    assert_eq!((call.arguments[0], call.text.as_deref()), (2, Some(&b"<2 x>"[..])));

    go(&mut debugger, Move::Back(1));
    let call = debugger.last_step().unwrap().host_call.unwrap();
    assert_eq!((call.arguments, call.text), (vec![98], None));
    go(&mut debugger, Move::Step(2));
    assert_eq!(debugger.last_step().unwrap().host_call, None);
}

#[test]
fn at_the_host_call_that_ends_the_run() {
    let mut debugger = debug("do 1 { exit(7); }");
    debugger.break_at_host_call("exit", None).unwrap();
    assert_eq!(go(&mut debugger, Move::Continue(1)), StopReason::Breakpoint(1));
    assert_eq!(debugger.last_step().unwrap().host_call.unwrap().arguments, [7]);
    assert_eq!(go(&mut debugger, Move::Continue(1)), StopReason::End);
}

#[test]
fn a_local_can_be_watched_before_it_is_in_scope() {
    let mut debugger = debug(SQUARES);
    debugger.watch("r", None).unwrap();
    assert_eq!(stops(&mut debugger), [10, 16, 18]);

    let mut debugger = debug("do 1 { let x = 1; other; } do other { let x = 2; }");
    assert_eq!(debugger.watch("x", None), Err(Error::AmbiguousLocal("x".into())));
}

#[test]
fn a_failed_condition_stops_a_move_of_any_count_either_way() {
    let mut debugger = debug("cell x; do 1 { for (i, 1, 10) { x = i; } }");
    debugger.watch("x", Some("10 / (x - 5)")).unwrap();
    let failed = StopReason::ConditionFailed {
        breakpoint: 1,
        error: Error::Fault("division by zero".into()),
    };
    assert_eq!(go(&mut debugger, Move::Continue(8)), failed);
    assert_eq!(debugger.evaluate("x"), Ok(5));

    for (count, x) in [(1, 9), (3, 7), (4, 6), (5, 5), (8, 5)] {
        go(&mut debugger, Move::Goto(u64::MAX));
        let stop = go(&mut debugger, Move::ReverseContinue(count));
        assert_eq!((debugger.evaluate("x"), stop == failed), (Ok(x), x == 5));
    }
}

#[test]
fn each_of_many_watchpoints_is_hit_in_its_turn() {
    const COUNT: u64 = 5000;
    let mut debugger = debug("cell row[5000]; do 1 { for (i, 0, len(row)) { row[i] = 1; } }");
    for index in 0..COUNT {
        debugger.watch(&format!("row[{index}]"), None).unwrap();
    }
    for number in 1..=COUNT {
        assert_eq!(go(&mut debugger, Move::Continue(1)), StopReason::Breakpoint(number));
    }
    for number in 2..=COUNT {
        debugger.remove_breakpoint(number).unwrap();
    }
    assert_eq!(go(&mut debugger, Move::ReverseContinue(1)), StopReason::Breakpoint(1));
}

#[test]
fn a_refusal_names_its_cause_and_adds_nothing() {
    let mut debugger = debug(SQUARES);
    let error = debugger.break_at_state("sqare", None).unwrap_err();
    assert_eq!(error.to_string(), "no state is named 'sqare'; did you mean 'square'?");
    let error = debugger.break_at_host_call("prnt", None).unwrap_err();
    assert_eq!(error.to_string(), "no host call is named 'prnt'; did you mean 'print'?");
    assert_eq!(debugger.break_at_state("77", None), Err(Error::NoSuchState(StateNumber(77))));
    assert!(matches!(debugger.break_at_line("other", 1, None), Err(Error::UnknownFile { .. })));
    assert!(matches!(debugger.break_at_line("", 0, None), Err(Error::NoSuchLine { .. })));
    assert_eq!(debugger.watch("total", Some("n = 2")), Err(Error::Effect(Effect::Write)));
    assert!(matches!(debugger.watch("-1", None), Err(Error::NoSuchCell { address: -1, .. })));
    assert_eq!(debugger.breakpoints().count(), 0);
}

proptest! {
    #![proptest_config(cases(24))]

    #[test]
    fn the_first_watchpoint_that_covers_a_changed_cell_is_hit(
        arrays in prop::collection::vec((0..600u32, 1..300u32), 1..8),
    ) {
        let declare = |(index, (from, length))| format!("cell t{index}[{length}] @ {from};");
        let declarations: String = arrays.iter().copied().enumerate().map(declare).collect();
        let mut debugger = debug(&(declarations + "do 1 { for (i, 0, 900) { W(i, 1); } }"));
        for index in 0..arrays.len() {
            debugger.watch(&format!("t{index}"), None).unwrap();
        }
        for cell in 0..900 {
            let covers = |&(from, length): &(u32, u32)| (from..from + length).contains(&cell);
            if let Some(index) = arrays.iter().position(covers) {
                let stop = go(&mut debugger, Move::Continue(1));
                prop_assert_eq!(stop, StopReason::Breakpoint(index as u64 + 1));
                prop_assert_eq!(debugger.evaluate("i"), Ok(cell.into()));
            }
        }
        prop_assert_eq!(go(&mut debugger, Move::Continue(1)), StopReason::End);
    }
}

#[test]
fn a_move_back_stays_behind_its_start_when_its_breakpoint_is_removed() {
    // State 2 never runs, but it would be so slow that the slices are short.
    let source = "cell x, large[1000000];
        do 1 { for (i, 0, 500) { x = i; } }
        do 2 { keep(0, 1000000, { x = 1; }); }";
    let mut debugger = debug(source);
    for slices in 0.. {
        go(&mut debugger, Move::Goto(600));
        let watchpoint = debugger.watch("x", None).unwrap().number;
        let mut progress = debugger.start(Move::ReverseContinue(2)).unwrap();
        for _ in 0..slices {
            progress = debugger.proceed();
        }
        debugger.remove_breakpoint(watchpoint);
        if progress != Progress::Running {
            assert!(slices > 1, "the move was never caught midway");
            break;
        }
        while debugger.proceed() == Progress::Running {}
        assert!(debugger.moment().step < 600, "removed after {slices} slices");
    }
}

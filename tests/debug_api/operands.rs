//! Moving by operand, and what has become of each operand of a call.

use mass::debug::{
    MarkedOperand, Moment, Move, Operand, OperandMark, Progress, Settings, StopReason,
};
use proptest::prelude::*;

use crate::history::sight;
use crate::operand_model::{ModelMoment, any_program, moments};
use crate::support::*;

/// The present moment in the terms of the model.
fn moment(debugger: &mut Session) -> ModelMoment {
    let mut marks = Vec::new();
    for frame in (0..debugger.depth()).rev() {
        debugger.select_frame(frame).unwrap();
        marks.push(debugger.operand_marks().unwrap().iter().map(|it| it.mark).collect());
    }
    let operand = debugger.last_operand().map(|operand| (operand.value, operand.skips));
    ModelMoment { step: debugger.moment().step, operand, marks }
}

/// What is known of the operands at one moment.
#[derive(Debug, PartialEq)]
struct Stage {
    moment: Moment,
    operand: Option<Operand>,
    marks: Vec<MarkedOperand>,
}

fn stage(debugger: &mut Session) -> Stage {
    let marks = debugger.operand_marks().unwrap();
    Stage { moment: debugger.moment(), operand: debugger.last_operand(), marks }
}

/// Every moment of a run, by moving forward one operand at a time.
fn walk(mut debugger: Session) -> Vec<Stage> {
    let mut stages = vec![stage(&mut debugger)];
    loop {
        let stop = go(&mut debugger, Move::Operand(1));
        stages.push(stage(&mut debugger));
        if stop == StopReason::End {
            return stages;
        }
    }
}

proptest! {
    #![proptest_config(cases(64))]

    #[test]
    fn operands_and_marks_are_those_of_a_recursive_evaluator(
        root in any_program(),
        input in prop::collection::vec(any::<u8>(), 0..40),
        settings in any_settings(),
    ) {
        let expected = moments(&root, &input);
        let mut debugger = debug_with(&format!("start 1; main {{ {root} }}"), &input, &settings);
        for expected in &expected {
            go(&mut debugger, Move::Operand(1));
            prop_assert_eq!(&moment(&mut debugger), expected);
        }

        // This one has cached nothing on its way to the end.
        let mut debugger = debug_with(&format!("start 1; main {{ {root} }}"), &input, &settings);
        go(&mut debugger, Move::Continue(1));
        for expected in expected.iter().rev() {
            prop_assert_eq!(&moment(&mut debugger), expected);
            go(&mut debugger, Move::OperandBack(1));
        }
    }
}

proptest! {
    #![proptest_config(cases(12))]

    #[test]
    fn from_any_step_the_operands_are_those_of_a_plain_walk(
        settings in any_settings(),
        input in any_input(),
        moves in prop::collection::vec((0..BUSY_STEPS, -40..40isize), 20),
    ) {
        let stages = walk(debug_with(BUSY, &input, &Settings::default()));
        let mut debugger = debug_with(BUSY, &input, &settings);
        for (step, distance) in moves {
            go(&mut debugger, Move::Goto(step));
            let start = stages.partition_point(|stage| stage.moment < debugger.moment());
            let before = sight(&debugger);
            let output = debugger.host().output().to_vec();
            prop_assert_eq!(&stage(&mut debugger), &stages[start]);
            prop_assert_eq!(sight(&debugger), before);
            prop_assert_eq!(debugger.host().output(), &output[..]);

            let count = distance.unsigned_abs() as u64;
            let wanted = if distance < 0 { Move::OperandBack(count) } else { Move::Operand(count) };
            go(&mut debugger, wanted);
            let end = start.saturating_add_signed(distance).min(stages.len() - 1);
            prop_assert_eq!(&stage(&mut debugger), &stages[end]);
        }
    }
}

/// The text of each operand of the selected call that has `mark`.
fn marked(debugger: &mut Session, mark: OperandMark) -> Vec<String> {
    let marks = debugger.operand_marks().unwrap();
    let with_mark = marks.iter().filter(|operand| operand.mark == mark);
    with_mark.map(|operand| debugger.symbols().text_of(operand.code)).collect()
}

#[test]
fn a_guard_cuts_off_the_rest_of_its_chain() {
    let mut debugger = debug("start 2; main { a - 1 || W(0, 3) || f(2) }");
    go(&mut debugger, Move::Operand(2));
    let operand = debugger.last_operand().unwrap();
    assert_eq!(debugger.symbols().text_of(operand.code), "a - 1");
    assert_eq!((operand.value, operand.skips), (1, 2));
    assert_eq!(debugger.code(), operand.code);
    assert_eq!(marked(&mut debugger, OperandMark::Skipped), ["W(0, 3)", "f(2)"]);

    go(&mut debugger, Move::Back(1));
    assert_eq!((debugger.moment().step, debugger.last_operand()), (1, None));
    assert_eq!(marked(&mut debugger, OperandMark::ToCome).len(), 3);
}

#[test]
fn a_set_changes_the_operands_after_it_and_no_others() {
    let mut debugger = debug("start 1; main { R(0) || W(1, 1) || R(0) - 5 || W(2, 1) }");
    go(&mut debugger, Move::Goto(2));
    go(&mut debugger, Move::Operand(2));
    assert_eq!(marked(&mut debugger, OperandMark::True), ["R(0) - 5"]);

    debugger.set("R(0) = 5").unwrap();
    assert_eq!(debugger.moment().operands, 0);
    go(&mut debugger, Move::Step(1));
    assert_eq!(marked(&mut debugger, OperandMark::False), ["R(0)", "W(1, 1)", "R(0) - 5"]);
    assert_eq!(marked(&mut debugger, OperandMark::Evaluating), ["W(2, 1)"]);
}

#[test]
fn a_fault_leaves_its_operand_unfinished() {
    let mut debugger = debug("start 1; main { R(0) || 1 / R(1) || W(2, 1) }");
    go(&mut debugger, Move::Continue(1));
    assert_eq!(marked(&mut debugger, OperandMark::False), ["R(0)"]);
    assert_eq!(marked(&mut debugger, OperandMark::Evaluating), ["1 / R(1)"]);
    assert_eq!(marked(&mut debugger, OperandMark::ToCome), ["W(2, 1)"]);
}

#[test]
fn start_has_operands_too() {
    let mut debugger = debug("start argc() > 1 || 5 > argc(); main { 1 }");
    go(&mut debugger, Move::Goto(2));
    assert_eq!(marked(&mut debugger, OperandMark::False), ["argc() > 1"]);
    assert_eq!(marked(&mut debugger, OperandMark::Evaluating), ["5 > argc()"]);
}

/// One slice is about a million steps, so a move that is done in its first has replayed few.
#[test]
fn the_intervals_in_which_a_call_only_waits_are_not_replayed() {
    let source = "do 1 { for (i, 0, 2_000_000) { } R(0) || W(1, 1); }";
    let mut debugger = debug_with(source, b"", &with_interval(10_000));
    go(&mut debugger, Move::Continue(1));
    go(&mut debugger, Move::Back(1));
    let arrived = Ok(mass::debug::Progress::Stopped(StopReason::Arrived));
    assert_eq!(debugger.start(Move::OperandBack(1)), arrived);
    assert_eq!(debugger.symbols().text_of(debugger.code()), "R(0)");

    go(&mut debugger, Move::Back(1));
    assert!(debugger.moment().step > 4_000_000);
    assert_eq!(debugger.start(Move::ReverseNext), arrived);
    assert!(debugger.moment().step < 10);
}

#[test]
fn a_long_way_back_by_operands_does_not_replay_the_run_for_each_step() {
    let mut debugger = debug("cell n; do 1 { loop { n += 1; if (n % 3 && n < 0) { put(65); } } }");
    go(&mut debugger, Move::Goto(100_000));
    let origin = debugger.moment();
    go(&mut debugger, Move::Operand(5000));

    let mut slices = 1;
    let mut progress = debugger.start(Move::OperandBack(5000)).unwrap();
    while progress == Progress::Running {
        slices += 1;
        assert!(slices < 10);
        progress = debugger.proceed();
    }
    assert_eq!(debugger.moment(), origin);
}

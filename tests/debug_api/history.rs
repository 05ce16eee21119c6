//! Any step can be visited again, and it is as it was.

use mass::debug::{Moment, Move, Progress, Screen, Settings, Status, Step, StopReason, Style};
use mass::{Outcome, StateNumber};
use proptest::prelude::*;

use crate::support::*;

/// All that can be seen of a run at one moment.
#[derive(Debug, PartialEq)]
pub struct Sight {
    moment: Moment,
    status: Status,
    step: Option<Step>,
    mass: Vec<i64>,
    frames: Vec<(StateNumber, Vec<Option<i64>>)>,
    calls: u64,
    screen: Option<Vec<(String, Style)>>,
}

pub fn sight(debugger: &Session) -> Sight {
    let frames = debugger
        .frames()
        .map(|frame| (frame.state, frame.locals.iter().map(|local| local.value).collect()));
    Sight {
        moment: debugger.moment(),
        status: debugger.status().clone(),
        step: debugger.last_step(),
        mass: debugger.mass().to_vec(),
        frames: frames.collect(),
        calls: debugger.calls(),
        screen: debugger.screen().map(cells_of),
    }
}

fn cells_of(screen: Screen) -> Vec<(String, Style)> {
    let size = screen.size();
    let places = (0..size.rows).flat_map(|row| (0..size.columns).map(move |column| (row, column)));
    let cells = places.map(|(row, column)| screen.cell(row, column).unwrap());
    cells.map(|cell| (cell.text.into(), cell.style)).collect()
}

proptest! {
    #![proptest_config(cases(16))]

    #[test]
    fn goto_equals_a_fresh_machine_after_so_many_steps(
        settings in any_settings(),
        input in any_input(),
        targets in prop::collection::vec(0..BUSY_STEPS, 1..6),
    ) {
        let mut debugger = debug_with(BUSY, &input, &settings);
        let mut longest_output = Vec::new();
        for target in targets {
            go(&mut debugger, Move::Goto(target));
            let mut machine = machine(BUSY, &input);
            for _ in 0..target {
                _ = machine.step();
            }
            prop_assert_eq!(debugger.mass(), machine.mass());
            prop_assert_eq!(debugger.calls(), machine.calls());
            prop_assert!(debugger.frames().map(|frame| frame.state).eq(machine.stack()));
            longest_output = longest_output.max(machine.host().output().to_vec());
            prop_assert_eq!(debugger.host().output(), &longest_output[..]);

            // This one goes straight there, so it never restores a screen or a stack.
            let mut straight = debug_with(BUSY, &input, &with_screen());
            go(&mut straight, Move::Goto(target));
            prop_assert_eq!(sight(&debugger), sight(&straight));
        }
    }

    #[test]
    fn going_back_and_forward_changes_nothing_even_past_a_set(
        settings in any_settings(),
        input in any_input(),
        edits in prop::collection::vec((0..BUSY_STEPS, any::<i32>()), 0..3),
        target in 0..BUSY_STEPS,
        distance in 0..BUSY_STEPS,
    ) {
        let mut debugger = debug_with(BUSY, &input, &settings);
        for (step, value) in edits {
            go(&mut debugger, Move::Goto(step));
            debugger.set(&format!("total = {value}")).unwrap();
        }
        go(&mut debugger, Move::Goto(target));
        let before = sight(&debugger);
        let output = debugger.host().output().to_vec();
        let distance = distance.min(debugger.moment().step);
        go(&mut debugger, Move::Back(distance));
        go(&mut debugger, Move::Step(distance));
        prop_assert_eq!(sight(&debugger), before);
        prop_assert_eq!(debugger.host().output(), &output[..]);
    }
}

#[test]
fn the_busy_program_is_about_as_long_as_the_properties_assume() {
    let steps = trace(BUSY, b"").len() as u64;
    assert!((BUSY_STEPS * 4 / 5..BUSY_STEPS).contains(&steps), "{steps}");
}

#[test]
fn a_cell_that_is_set_at_a_snapshot_is_in_all_later_snapshots() {
    let source = "cell far[2000]; do 1 { for (i, 0, 100) { } }";
    let mut debugger = debug_with(source, b"", &with_interval(10));
    go(&mut debugger, Move::Goto(20));
    debugger.set("far[1000] = 7").unwrap();
    for target in [0, 50, 0, 45] {
        go(&mut debugger, Move::Goto(target));
    }
    assert_eq!(debugger.evaluate("far[1000]"), Ok(7));
}

#[test]
fn snapshots_of_a_large_mass_hold_only_what_is_written() {
    let source =
        "cell big[100_000_000]; do 1 { for (i, 0, 100_000) { big[i % 3 * 40_000_000] = i; } }";
    let mut debugger = debug_with(source, b"", &with_interval(5000));
    go(&mut debugger, Move::Continue(1));
    let bytes = debugger.snapshot_bytes();
    assert!((60 * 4096..4 << 20).contains(&bytes), "{bytes}");
    go(&mut debugger, Move::Goto(100_000));
    assert_eq!(debugger.evaluate("big[80_000_000] / 10"), Ok(3332));
}

#[test]
fn snapshots_stay_within_their_budget() {
    let source = "cell big[5000]; do 1 { for (i, 0, 100_000) { big[i * 512 % 5000] = i; } }";
    let mut settings = with_interval(1000);
    settings.max_snapshot_bytes = 1 << 20;
    let mut debugger = debug_with(source, b"", &settings);
    go(&mut debugger, Move::Continue(1));
    let bytes = debugger.snapshot_bytes();
    assert!((1 << 19..9 << 17).contains(&bytes), "{bytes}");
}

#[test]
fn a_long_run_either_way_can_be_interrupted() {
    let mut debugger = debug("cell n; do 1 { loop { n += 1; } }");
    debugger.watch("n", Some("n < 0")).unwrap();
    assert_eq!(debugger.start(Move::Continue(1)), Ok(Progress::Running));
    assert!(debugger.is_moving());
    debugger.interrupt();
    assert!(!debugger.is_moving());

    go(&mut debugger, Move::Goto(300_000));
    assert_eq!(debugger.start(Move::ReverseContinue(1)), Ok(Progress::Running));
    debugger.interrupt();
    let step = debugger.moment().step as i64;
    assert_eq!(debugger.evaluate("n"), Ok((step - 1) / 2));
}

#[test]
fn a_fault_is_the_last_step_and_can_be_mended() {
    let mut debugger = debug("cell d = 1;\ndo 1 {\n d = 0;\n put(48 / d);\n}");
    assert_eq!(go(&mut debugger, Move::Continue(1)), StopReason::End);
    let Status::Ended(Outcome::Faulted(fault)) = debugger.status() else { panic!("no fault") };
    assert_eq!(fault.message(), "division by zero");
    assert_eq!((debugger.moment().step, current_line(&debugger)), (4, 4));

    debugger.set_bookmark("fault");
    go(&mut debugger, Move::Back(1));
    debugger.set_bookmark("before");
    let edit = debugger.set("d += 1").unwrap();
    assert_eq!((edit.old, edit.new, edit.steps_dropped), (0, 1, 1));
    assert!(debugger.bookmarks().keys().eq(["before"]));
    go(&mut debugger, Move::Continue(1));
    assert_eq!(debugger.status(), &Status::Ended(Outcome::Exited(0)));
    assert_eq!(debugger.host().output(), b"0");
}

#[test]
fn running_out_of_fuel_is_a_fault() {
    let mut settings = Settings::default();
    settings.fuel = Some(3);
    let mut debugger = debug_with("do 1 { f(1); put(0); }", b"", &settings);
    assert_eq!(step_after(&mut debugger, Move::Continue(1)), 5);
    let Status::Ended(Outcome::Faulted(fault)) = debugger.status() else { panic!("no fault") };
    assert_eq!(fault.message(), "out of fuel after 3 calls");
}

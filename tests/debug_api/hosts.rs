//! The host is used once for each thing, may keep a run waiting, and has its output on a screen.

use mass::debug::{Color, Debugger, Move, OperandMark, Progress, Settings, Status, StopReason};
use mass::{Host, Question, Stream, Suspend};

use crate::support::*;

/// A host that has only the answers that it is handed.
#[derive(Default)]
struct SlowHost {
    answer: Option<i64>,
    /// How often it was used, whether or not it suspended the run.
    uses: usize,
}

impl Host for SlowHost {
    fn write(&mut self, _: Stream, _: &[u8]) -> Result<(), Suspend> {
        self.uses += 1;
        Ok(())
    }

    fn ask(&mut self, _: Question<'_>) -> Result<i64, Suspend> {
        self.uses += 1;
        self.answer.take().ok_or(Suspend)
    }
}

fn waiting() -> Debugger<SlowHost> {
    let source = "cell x; do 1 { put(1); ask(); put(2); } do ask { x || (x = time()) }";
    let mut debugger = debug_on(source, SlowHost::default(), &Settings::default());
    assert_eq!(debugger.run(Move::Continue(1)), Ok(Progress::Waiting));
    assert_eq!(debugger.status(), &Status::Waiting);
    debugger
}

#[test]
fn a_move_goes_on_once_the_host_has_an_answer() {
    let mut debugger = waiting();
    assert_eq!(debugger.proceed(), Progress::Waiting);
    debugger.host_mut().answer = Some(42);
    assert_eq!(debugger.proceed(), Progress::Stopped(StopReason::End));
    let uses = debugger.host().uses;

    go(&mut debugger, Move::Goto(0));
    assert_eq!(debugger.last_time(), None);
    go(&mut debugger, Move::Continue(1));
    assert_eq!((debugger.evaluate("x"), debugger.last_time()), (Ok(42), Some(42)));
    assert_eq!(debugger.into_host().uses, uses);
}

#[test]
fn looking_and_going_back_from_a_waiting_run_ask_the_host_nothing() {
    let mut debugger = waiting();
    debugger.interrupt();
    let uses = debugger.host().uses;
    let step = debugger.moment().step;

    let marks = debugger.operand_marks().unwrap();
    let innermost = marks.iter().rfind(|it| it.mark == OperandMark::Evaluating).unwrap();
    assert!(debugger.symbols().text_of(innermost.code).ends_with("time())"));
    assert_eq!(debugger.status(), &Status::Waiting);

    assert_eq!(step_after(&mut debugger, Move::OperandBack(1)), step);
    assert_eq!(debugger.last_operand().unwrap().value, 0);
    assert_eq!(debugger.host().uses, uses);

    assert_eq!(debugger.run(Move::Operand(1)), Ok(Progress::Waiting));
    assert_eq!(step_after(&mut debugger, Move::ReverseFinish), step - 1);
    assert_eq!(debugger.host().uses, uses + 1);
}

#[test]
fn a_cell_can_be_set_while_the_run_waits() {
    let mut debugger = waiting();
    debugger.set("x = 5").unwrap();
    assert_eq!(debugger.status(), &Status::Paused);
    assert_eq!(go(&mut debugger, Move::Continue(1)), StopReason::End);
}

#[test]
fn the_screen_is_as_it_was_at_each_step() {
    let source = r#"do 1 { print("one\n\e[1;31mtwo"); print("\e[?25l\e[H\e[0;44m漢"); }"#;
    let mut debugger = debug_with(source, b"", &with_screen());
    go(&mut debugger, Move::Continue(1));
    let screen = debugger.screen().unwrap();
    assert_eq!(screen.text(), "漢e\ntwo");
    assert_eq!(screen.cell(0, 0).unwrap().style.background, Color::Indexed(4));
    assert!(screen.cell(0, 1).unwrap().is_wide_continuation && !screen.cursor().is_visible);
    assert_eq!(screen.cell(12, 0), None);

    go(&mut debugger, Move::Goto(3));
    let screen = debugger.screen().unwrap();
    assert_eq!(screen.text(), "one\ntwo");
    let style = screen.cell(1, 0).unwrap().style;
    assert_eq!((style.foreground, style.bold), (Color::Indexed(1), true));
    assert_eq!((screen.cursor().row, screen.cursor().column), (1, 3));
    assert!(debug(source).screen().is_none());
}

#[test]
fn a_screen_of_any_size_takes_any_output() {
    let source = r#"do 1 { for (i, 0, 20) { print("漢a\t\e[2L\n"); } }"#;
    for side in [0, 1, 2, u16::MAX] {
        let mut settings = Settings::default();
        settings.screen = Some(mass::debug::ScreenSize::new(side, side.min(3)));
        let mut debugger = debug_with(source, b"", &settings);
        assert_eq!(go(&mut debugger, Move::Continue(1)), StopReason::End);
        assert_eq!(debugger.screen().unwrap().size().columns, side.clamp(2, 1000));
    }
}

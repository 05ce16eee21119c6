//! Where each move ends, held against a full trace of the run.

use mass::Event;
use mass::debug::{Error, Move, StopReason};
use proptest::prelude::*;

use crate::support::*;

/// A run as a list, on which moves are worked out the slow and obvious way.
struct Model {
    steps: Vec<TracedStep>,
    /// The steps at which a breakpoint is hit.
    hits: Vec<usize>,
}

impl Model {
    fn last(&self) -> usize {
        self.steps.len() - 1
    }

    /// The first step after `from` that leaves fewer than `depth` frames.
    fn return_of(&self, depth: u64, from: usize) -> usize {
        (from + 1..=self.last()).find(|&step| self.steps[step].depth < depth).unwrap_or(self.last())
    }

    /// The last step before `from` that leaves fewer than `depth` frames.
    fn before_call_of(&self, depth: u64, from: usize) -> usize {
        (0..from).rfind(|&step| self.steps[step].depth < depth).unwrap()
    }

    /// Goes from `from` towards `to`, and stops at hit number `count` on the way.
    fn towards(&self, from: usize, to: usize, count: u64) -> usize {
        let hits = self.hits.iter().copied();
        let hit = if to > from {
            hits.filter(|hit| (from + 1..=to).contains(hit)).nth(count as usize - 1)
        } else {
            hits.rev().filter(|hit| (to..from).contains(hit)).nth(count as usize - 1)
        };
        hit.unwrap_or(to)
    }

    fn end_of(&self, wanted: &Move, from: usize, frame: u64) -> usize {
        let depth = self.steps[from].depth;
        let next = self.last().min(from + 1);
        let target = match *wanted {
            Move::Continue(count) => return self.towards(from, self.last(), count),
            Move::ReverseContinue(count) => return self.towards(from, 0, count),
            Move::Finish => self.return_of(depth - frame, from),
            Move::ReverseFinish => self.before_call_of(depth - frame, from),
            Move::Next if depth > 0 && self.steps[next].depth > depth => {
                self.return_of(depth + 1, next)
            }
            Move::Next => next,
            Move::ReverseNext => match self.steps[from].event {
                Some(Event::Return(_)) if depth > 0 => self.before_call_of(depth + 1, from),
                _ => from.saturating_sub(1),
            },
            _ => unreachable!("the property makes no other move"),
        };
        self.towards(from, target, 1)
    }
}

fn any_move() -> impl Strategy<Value = Move> {
    prop_oneof![
        Just(Move::Next),
        Just(Move::ReverseNext),
        Just(Move::Finish),
        Just(Move::ReverseFinish),
        (1..9u64).prop_map(Move::Continue),
        (1..9u64).prop_map(Move::ReverseContinue),
    ]
}

proptest! {
    #![proptest_config(cases(24))]

    #[test]
    fn every_move_ends_where_the_trace_says(
        settings in any_settings(),
        input in any_input(),
        has_breakpoints in any::<bool>(),
        moves in prop::collection::vec((0..BUSY_STEPS, any::<u64>(), any_move()), 30),
    ) {
        let mut debugger = debug_with(BUSY, &input, &settings);
        let mut model = Model { steps: trace(BUSY, &input), hits: Vec::new() };
        if has_breakpoints {
            debugger.watch("kept", None).unwrap();
            debugger.break_at_host_call("print", None).unwrap();
            let is_hit = |step: &usize| match model.steps[*step].event {
                Some(Event::Write { address, old, new }) => {
                    old != new && (100..120).contains(&address.0)
                }
                Some(Event::Host { name, .. }) => name == "print",
                _ => false,
            };
            model.hits = (0..=model.last()).filter(is_hit).collect();
            prop_assert_eq!(model.hits.len(), 22);
        }
        for (start, frame, wanted) in moves {
            let from = step_after(&mut debugger, Move::Goto(start)) as usize;
            if debugger.depth() == 0 && matches!(wanted, Move::Finish | Move::ReverseFinish) {
                prop_assert_eq!(debugger.run(wanted), Err(Error::NoStateRunning));
                continue;
            }
            let frame = frame % debugger.depth().max(1);
            if frame > 0 {
                debugger.select_frame(frame).unwrap();
            }
            let expected = model.end_of(&wanted, from, frame);
            let stop = go(&mut debugger, wanted.clone());
            let step = debugger.moment().step as usize;
            prop_assert_eq!(step, expected, "{:?} from {} in frame {}", wanted, from, frame);
            let is_hit = step != from && model.hits.contains(&step);
            prop_assert_eq!(matches!(stop, StopReason::Breakpoint(_)), is_hit);
            prop_assert_eq!(debugger.selected_frame(), 0);
        }
    }
}

#[test]
fn a_stop_says_when_it_is_at_an_end() {
    let mut debugger = debug(SQUARES);
    assert_eq!(go(&mut debugger, Move::Back(1)), StopReason::Start);
    assert_eq!(go(&mut debugger, Move::Step(3)), StopReason::Arrived);
    assert_eq!(go(&mut debugger, Move::Goto(u64::MAX)), StopReason::End);
    assert_eq!(debugger.furthest_step(), 25);
    assert_eq!(go(&mut debugger, Move::Step(u64::MAX)), StopReason::End);
    assert_eq!(go(&mut debugger, Move::ReverseContinue(1)), StopReason::Start);
}

#[test]
fn a_count_of_zero_stays_put() {
    let mut debugger = debug(SQUARES);
    go(&mut debugger, Move::Goto(9));
    go(&mut debugger, Move::Operand(1));
    let moment = debugger.moment();
    let moves = [Move::Step, Move::Back, Move::Continue, Move::ReverseContinue, Move::OperandBack];
    for wanted in moves {
        go(&mut debugger, wanted(0));
        assert_eq!(debugger.moment(), moment);
    }
}

const LOOPS: &str = "cell total;
do 1 { walk(1); total = -1; }
do walk(n) {
    total += 1;
    for (i, 0, 3) {
        total += 10;
        if (n) { walk(n - 1); }
    }
    total += 100;
    total += 1000;
}";

#[test]
fn until_goes_down_the_lines_and_passes_over_the_other_rounds_of_a_loop() {
    let mut debugger = debug(LOOPS);
    debugger.break_at_line("", 4, None).unwrap();
    go(&mut debugger, Move::Continue(1));
    debugger.remove_breakpoint(1);
    let mut lines = Vec::new();
    while debugger.depth() > 1 {
        assert_eq!(go(&mut debugger, Move::Until), StopReason::Arrived);
        lines.push(current_line(&debugger));
    }
    assert_eq!(lines, [5, 6, 7, 9, 10, 2]);
}

#[test]
fn until_a_line_leads_into_and_out_of_loops_but_not_into_recursive_calls() {
    let until = |line| Move::UntilLine { file: "test.mass".into(), line };
    let mut debugger = debug(LOOPS);
    debugger.break_at_state("walk", None).unwrap();
    go(&mut debugger, Move::Continue(1));
    debugger.remove_breakpoint(1);
    for (line, total) in [(6, 11), (6, 1152), (9, 3524)] {
        assert_eq!(go(&mut debugger, until(line)), StopReason::Arrived);
        assert_eq!((current_line(&debugger), debugger.evaluate("total")), (line, Ok(total)));
    }
    // The frame never comes to this line again, so the move ends at its return.
    go(&mut debugger, until(4));
    assert_eq!((debugger.depth(), debugger.evaluate("total")), (1, Ok(4524)));
    assert!(matches!(debugger.run(until(99)), Err(Error::NoSuchLine { lines: 11, .. })));
}

#[test]
fn until_follows_the_selected_frame_and_stops_at_breakpoints() {
    let mut debugger = debug(LOOPS);
    debugger.break_at_line("", 4, Some("n == 0")).unwrap();
    go(&mut debugger, Move::Continue(1));
    debugger.select_frame(1).unwrap();
    assert_eq!(go(&mut debugger, Move::Until), StopReason::Breakpoint(1));
    debugger.remove_breakpoint(1);
    debugger.select_frame(1).unwrap();
    go(&mut debugger, Move::Until);
    assert_eq!((current_line(&debugger), debugger.evaluate("total")), (9, Ok(3524)));
}

#[test]
fn until_takes_a_macro_for_one_line_but_not_the_block_that_it_is_given() {
    let source = "cell x;
        do 1 {
            x = 1;
            after_bumps({
                x = 10;
                x = 20;
            });
            x = 30;
        }
        def after_bumps(body) = { x += 1; x += 1; body; };";
    let mut debugger = debug(source);
    go(&mut debugger, Move::Goto(3));
    for x in [2, 10, 20, 30] {
        go(&mut debugger, Move::Until);
        assert_eq!(debugger.evaluate("x"), Ok(x));
    }
}

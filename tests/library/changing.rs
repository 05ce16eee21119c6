//! An embedder may change any cell while a run is stopped.
//!
//! In each of these programs the optimiser proves that `row[i]` is in range, so native code does not
//! check it. The tests stop between the reason for that proof and the access, and make `i` wild.

use mass::{Engine, Host, Machine, Outcome, Question, Stream, Suspend};

use crate::{compiled, machine_with};

const ENGINES: [Engine; 4] = [Engine::Interpreter, Engine::Jit, Engine::Auto, Engine::Tiny];
const WILD: [i64; 6] = [8, -1, 1 << 20, 1 << 40, i64::MIN, i64::MAX];

/// The programs put these cells at fixed addresses. A run is where the test wants it while `ready`
/// is 1.
const CELLS: &str = "cell i @ 0, ready @ 1, callee @ 2, row[8] @ 8;";
const I: usize = 0;
const READY: usize = 1;
const ROW: usize = 8;

/// Answers 0, or suspends the run if told to.
#[derive(Clone, Default)]
struct Gate {
    is_closed: bool,
}

impl Host for Gate {
    fn write(&mut self, _: Stream, _: &[u8]) -> Result<(), Suspend> {
        Ok(())
    }

    fn ask(&mut self, _: Question<'_>) -> Result<i64, Suspend> {
        if self.is_closed { Err(Suspend) } else { Ok(0) }
    }
}

/// A machine for an endless program, which has run for long enough to have its native code.
fn warmed_up(source: &str, engine: Engine) -> Machine<Gate> {
    let mut machine =
        machine_with(&compiled(&format!("{CELLS} {source}")), Gate::default(), engine);
    let calls = if engine == Engine::Auto { 300_000 } else { 100 };
    assert_eq!(machine.run(calls), Outcome::OutOfFuel);
    machine
}

/// Calls `advance` until the run is not ready and then until it is, so that it has just become so.
fn until_ready(machine: &mut Machine<Gate>, advance: fn(&mut Machine<Gate>)) {
    for wanted in [0, 1] {
        while machine.mass()[READY] != wanted {
            advance(machine);
        }
    }
}

fn one_call(machine: &mut Machine<Gate>) {
    assert_eq!(machine.run(1), Outcome::OutOfFuel);
}

/// On every engine, `stop` stops the run, `i` becomes wild, and the next access is a clean fault.
#[track_caller]
fn faults_once_changed(source: &str, wild_values: &[i64], stop: fn(&mut Machine<Gate>)) {
    for engine in ENGINES {
        for &wild in wild_values {
            let mut machine = warmed_up(source, engine);
            stop(&mut machine);
            machine.mass_mut()[I] = wild;
            let row_and_beyond = machine.mass()[ROW..ROW + 100].to_vec();
            let outcome = machine.run(1_000);
            let Outcome::Faulted(fault) = outcome else { panic!("{engine:?}: {outcome:?}") };
            let report = fault.to_string();
            assert!(report.contains(&format!("index {wild} ")), "{engine:?}: {report}");
            assert_eq!(machine.mass()[ROW..ROW + 100], row_and_beyond, "{engine:?}");
        }
    }
}

#[test]
fn the_counter_of_a_loop() {
    let source = "do 1 { loop { i = 0; while (i < 8) { row[i] += 1; ready = i == 3; i += 1; } } }";
    faults_once_changed(source, &[-1, -1 << 40, i64::MIN], |machine| {
        until_ready(machine, one_call);
    });
}

#[test]
fn at_an_inlined_call() {
    let source = "do small { ready = 0; }
                  do 1 { loop { i = (i + 1) & 7; ready = 1; small(); row[i] += 1; } }";
    faults_once_changed(source, &WILD, |machine| until_ready(machine, one_call));
}

#[test]
fn below_a_frame_that_optimised_code_returns_to() {
    let source = "do outer { ready = 1; f(callee + 1); ready = 0; }
                  do 2 { f(outer); }
                  do 3 { 0 }
                  do 1 { callee = 2; loop { i = (i + 1) & 7; f(callee); row[i] += 1; } }";
    faults_once_changed(source, &WILD, |machine| {
        until_ready(machine, one_call);
        // A whole round in one run, so that optimised code pushes the frame.
        assert_eq!(machine.run(4), Outcome::OutOfFuel);
        assert_eq!(machine.mass()[READY], 1);
    });
}

#[test]
fn at_a_suspended_host_call() {
    let source = "do 1 { loop { i = (i + 1) & 7; get(); row[i] += 1; } }";
    faults_once_changed(source, &WILD, |machine| {
        machine.host_mut().is_closed = true;
        assert_eq!(machine.run(10), Outcome::Suspended);
        machine.host_mut().is_closed = false;
    });
}

#[test]
fn between_two_steps() {
    let source = "do 1 { loop { i = (i + 1) & 7; ready = 1; row[i] += 1; ready = 0; } }";
    faults_once_changed(source, &WILD, |machine| {
        until_ready(machine, |machine| _ = machine.step().unwrap());
    });
}

#[test]
fn an_index_that_waits_for_its_value_is_out_of_reach() {
    let source = "do 2 { ready = 1; f(callee + 1); ready = 0; 1 }
                  do 3 { 0 }
                  do 1 { callee = 2; loop { i = 5; row[i] = f(callee) + 6; } }";
    for engine in ENGINES {
        for wild in WILD {
            let mut machine = warmed_up(source, engine);
            until_ready(&mut machine, one_call);
            assert_eq!(machine.run(3), Outcome::OutOfFuel);
            machine.mass_mut()[I] = wild;
            machine.mass_mut()[ROW + 5] = 0;
            one_call(&mut machine);
            assert_eq!(machine.mass()[ROW..ROW + 9], [0, 0, 0, 0, 0, 7, 0, 0, 0], "{engine:?}");
        }
    }
}

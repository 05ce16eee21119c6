//! Changing to the tiny engine and back, where the run is in an awkward place.

use std::panic::{AssertUnwindSafe, catch_unwind};

use mass::{Engine, Host, Outcome, Question, Stream, Suspend};

use crate::{compiled, machine_with};

/// The engine that a run begins on, and the one that it changes to.
const CHANGES: [[Engine; 2]; 4] = [
    [Engine::Tiny, Engine::Tiny],
    [Engine::Tiny, Engine::Jit],
    [Engine::Jit, Engine::Tiny],
    [Engine::Interpreter, Engine::Tiny],
];

/// Suspends at every other question, and answers the rest with 1, 2, 3 and so on. It panics at
/// any output.
#[derive(Clone, Default)]
struct Awkward {
    questions: i64,
}

impl Host for Awkward {
    fn write(&mut self, _: Stream, _: &[u8]) -> Result<(), Suspend> {
        panic!("a bug in the host")
    }

    fn ask(&mut self, _: Question<'_>) -> Result<i64, Suspend> {
        self.questions += 1;
        if self.questions % 2 == 1 { Err(Suspend) } else { Ok(self.questions / 2) }
    }
}

#[test]
fn a_suspended_run_and_its_clone_go_on_with_another_engine() {
    let program = compiled(
        "cell total @ 0;
         do digits(n) -> r { if (n) { r = get() + 10 * digits(n - 1); } }
         do 1 { total = digits(4); }",
    );
    for [before, after] in CHANGES {
        for suspensions in 1..=4 {
            let mut original = machine_with(&program, Awkward::default(), before);
            for _ in 0..suspensions {
                assert_eq!(original.run(99), Outcome::Suspended);
            }
            original.set_engine(after);
            for mut machine in [original.clone(), original] {
                for _ in suspensions..4 {
                    assert_eq!(machine.run(99), Outcome::Suspended);
                }
                assert_eq!(machine.run(99), Outcome::Exited(0));
                assert_eq!((machine.mass()[0], machine.calls()), (4321, 6), "{before:?} {after:?}");
            }
        }
    }
}

#[test]
fn a_machine_whose_host_panicked_runs_on_no_engine() {
    let program = compiled("do 1 { f(2); W(0, 1); } do 2 { put('x'); }");
    for [before, after] in CHANGES {
        let mut original = machine_with(&program, Awkward::default(), before);
        assert!(catch_unwind(AssertUnwindSafe(|| original.run(99))).is_err());
        original.set_engine(after);
        for mut machine in [original.clone(), original] {
            assert_eq!(machine.state(), None, "{before:?}");
            let Outcome::Faulted(fault) = machine.run(99) else { panic!("it ran again") };
            assert_eq!(fault.message(), "the host panicked in an earlier run");
            assert_eq!(machine.step(), Err(Outcome::Faulted(fault)));
        }
    }
}

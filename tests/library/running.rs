//! Fuel, the MASS, clones and endings.

use std::thread;

use mass::{Engine, MemoryHost, Outcome, StateNumber};
use pretty_assertions::assert_eq;

use crate::{compiled, machine_with, machines, output};

const FIB: &str = r#"
    do 2 fib(n) -> r { if (n < 2) { r = n; } else { r = fib(n - 1) + fib(n - 2); } }
    do 1 { for (i, 0, 8) { print("%d ", fib(i)); } }"#;
const FIB_OUTPUT: &str = "0 1 1 2 3 5 8 13 ";
/// The first, nine of the loop, and 1 + 1 + 3 + 5 + 9 + 15 + 25 + 41 of `fib`.
const FIB_CALLS: u64 = 110;

#[test]
fn a_new_machine_has_its_first_values_and_has_done_nothing() {
    for mut machine in machines("memory 3; cell x @ 1 = 5; do 1 { x = 6; }") {
        assert_eq!(machine.run(0), Outcome::OutOfFuel);
        assert_eq!((machine.mass(), machine.calls(), machine.state()), (&[0, 5, 0][..], 0, None));
    }
}

#[test]
fn a_run_resumes_after_any_amount_of_fuel() {
    for fresh in machines(FIB) {
        for fuel in 0..FIB_CALLS {
            let mut machine = fresh.clone();
            assert_eq!((machine.run(fuel), machine.calls()), (Outcome::OutOfFuel, fuel));
            assert_eq!(machine.run(FIB_CALLS - fuel), Outcome::Exited(0));
            assert_eq!((output(&machine), machine.calls()), (FIB_OUTPUT, FIB_CALLS));
        }
    }
}

#[test]
fn a_stopped_machine_shows_its_stack_and_position() {
    for mut machine in machines("do 1 { f(2); put(1); }\ndo 2 { f(3); put(2); }\ndo 3 { put(3); }")
    {
        machine.run(2);
        assert_eq!(machine.stack().collect::<Vec<_>>(), [StateNumber(2), StateNumber(1)]);
        assert_eq!(machine.location().unwrap().to_string(), "test.mass:2:8");
        machine.run(1);
        assert_eq!(machine.state(), None);
    }
}

#[test]
fn a_write_between_runs_is_seen() {
    let source = r#"cell stop @ 0, n @ 1; do 1 { while (!stop) { n += 1; } print("%d", n); }"#;
    for mut machine in machines(source) {
        assert_eq!(machine.run(100_001), Outcome::OutOfFuel);
        assert_eq!(machine.mass()[1], 100_000);
        machine.mass_mut()[..2].copy_from_slice(&[1, -7]);
        assert_eq!((machine.run(1), output(&machine)), (Outcome::Exited(0), "-7"));
    }
}

#[test]
fn a_write_cannot_take_an_index_out_of_range() {
    // Whatever the compiler knew of `i` before the stop no longer holds.
    let source = "memory 0; cell row[4]; do 1 { let i = 0; loop { row[i] = 1; i = (i + 1) & 3; } }";
    for mut machine in machines(source) {
        machine.run(1_000);
        machine.mass_mut().fill(1 << 40);
        let Outcome::Faulted(fault) = machine.run(1_000) else { panic!("no fault") };
        assert_eq!(fault.message(), "index 1099511627776 is out of range: the length is 4");
    }
}

#[test]
fn a_clone_goes_its_own_way() {
    let source = r#"cell n @ 0; do 1 { for (i, 0, 3) { print("%d,", n + random(1000)); } }"#;
    for mut machine in machines(source) {
        machine.run(2);
        let (mut same, mut changed) = (machine.clone(), machine.try_clone().unwrap());
        changed.mass_mut()[0] = 1_000;
        for each in [&mut changed, &mut machine, &mut same] {
            assert_eq!(each.run(u64::MAX), Outcome::Exited(0));
        }
        let numbers = |text: &str| -> Vec<i64> {
            text.split_terminator(',').map(|number| number.parse().unwrap()).collect()
        };
        let drawn = numbers(output(&machine));
        assert_eq!(numbers(output(&same)), drawn);
        assert_eq!(numbers(output(&changed)), [drawn[0], drawn[1] + 1_000, drawn[2] + 1_000]);
    }
}

#[test]
fn a_clone_outlives_its_original() {
    for mut machine in machines(FIB) {
        machine.run(50);
        let mut clone = machine.clone();
        drop(machine);
        assert_eq!((clone.run(u64::MAX), output(&clone)), (Outcome::Exited(0), FIB_OUTPUT));
    }
}

#[test]
fn an_ending_is_final() {
    let endings = [
        ("0", Outcome::Exited(0)),
        ("exit(-300)", Outcome::Exited(-300)),
        (r#"fail("no")"#, Outcome::Refused("no".into())),
    ];
    for (ending, outcome) in endings {
        for mut machine in machines(&format!("do 1 {{ put('x'); {ending} }}")) {
            assert_eq!([machine.run(9), machine.run(9)], [outcome.clone(), outcome.clone()]);
            assert_eq!(machine.step(), Err(outcome.clone()));
            assert_eq!((output(&machine), machine.calls()), ("x", 1));
        }
    }
}

#[test]
fn a_fault_has_a_message_a_position_and_a_report() {
    let report = "\
error: division by zero
 --> test.mass:2:19
  |
2 | do 2 divide { put(1 / R(0)); }
  |                   ^^^^^^^^
stack, innermost first:
  state 2 (divide) at test.mass:2:19
  state 1 at test.mass:1:8";
    for mut machine in machines("do 1 { divide(); put(0); }\ndo 2 divide { put(1 / R(0)); }") {
        let Outcome::Faulted(fault) = machine.run(9) else { panic!("no fault") };
        assert_eq!((fault.message(), fault.location().unwrap().line), ("division by zero", 2));
        assert_eq!(fault.to_string(), report);
        assert_eq!(machine.run(9), Outcome::Faulted(fault));
    }
}

#[test]
fn threads_share_a_program_and_hand_on_a_machine() {
    let program = compiled(FIB);
    let begin = || {
        let mut machine = machine_with(&program, MemoryHost::default(), Engine::Jit);
        machine.run(50);
        machine
    };
    let begun = thread::scope(|scope| [(); 3].map(|()| scope.spawn(begin)).map(|it| it.join()));
    for mut machine in begun.map(Result::unwrap) {
        assert_eq!((machine.run(u64::MAX), output(&machine)), (Outcome::Exited(0), FIB_OUTPUT));
    }
}

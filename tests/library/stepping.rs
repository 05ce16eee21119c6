//! The events of `step`: those of the kernel as it is written.

use mass::{Event, Machine, MemoryHost, Outcome};
use pretty_assertions::assert_eq;

use crate::{machines, output};

fn described(event: Event) -> String {
    match event {
        Event::Call(state) => format!("call {state}"),
        Event::Tail(state) => format!("tail {state}"),
        Event::Return(truth) => format!("return {truth}"),
        Event::Write { address, old, new } => format!("{address}: {old} -> {new}"),
        Event::Host { name, value } => format!("{name} = {value}"),
        other => panic!("{other:?}"),
    }
}

fn remaining_events(machine: &mut Machine<MemoryHost>) -> Vec<String> {
    std::iter::from_fn(|| machine.step().ok().map(described)).collect()
}

#[track_caller]
fn check(source: &str, events: &str) {
    for mut machine in machines(source) {
        assert_eq!(remaining_events(&mut machine).join(", "), events);
    }
}

#[test]
fn calls_returns_writes_and_host_calls() {
    check(
        "start 1; do 1 { W(4, get()); f(2) + f(3) } do 2 { 7 } do 3 { put(1) }",
        "call 1, get = -1, 4: 0 -> -1, call 2, return true, call 3, put = 0, return false, \
         return true",
    );
}

#[test]
fn the_default_start_is_a_host_call() {
    check("do 1 {}", "argc = 1, call 1, return false");
}

#[test]
fn a_chain_of_tail_calls_returns_once() {
    check("start 1; do 1 { f(2) } do 2 { f(3) } do 3 { 1 }", "call 1, tail 2, tail 3, return true");
    check("start 1; do 1 { f(2); } do 2 { 1 }", "call 1, tail 2, return false");
}

#[test]
fn a_restored_cell_is_a_write() {
    check(
        "start 1; cell x @ 4 = 1; do 1 { keep(4, 2, W(4, 9)) }",
        "call 1, 4: 1 -> 9, 5: 0 -> 0, 4: 9 -> 1, return false",
    );
}

#[test]
fn optimising_changes_no_event() {
    check(
        "memory 2; start 1; do 1 { W(0, 0); W(0, 1); W(0, 1); let unused = 5; f(2); time(); } do 2 {}",
        "call 1, 0: 0 -> 0, 0: 0 -> 1, 0: 1 -> 1, 2: 0 -> 5, call 2, return false, time = 0, \
         return false",
    );
}

#[test]
fn a_call_sets_parameters_and_clears_the_result() {
    check(
        "memory 0; start 1; do 2 same(x) -> r { r = x; } do 1 { exit(same(7)) }",
        "call 1, 0: 0 -> 7, 1: 0 -> 0, call 2, 1: 0 -> 7, return false, exit = 0",
    );
}

#[test]
fn a_fault_is_no_event() {
    check("start 1; do 1 { W(0, 1); W(-1, 1); }", "call 1, 0: 0 -> 1");
}

#[test]
fn between_steps_all_can_be_read() {
    let [mut machine, ..] = machines("start 1;\ndo 1 { f(2); put(0); }\ndo 2 { W(0, 5); }");
    let mut seen = Vec::new();
    while machine.step().is_ok() {
        let stack: Vec<_> = machine.stack().map(|state| state.0).collect();
        seen.push((stack, machine.calls(), machine.mass()[0], machine.location().unwrap().line));
    }
    let expected = [
        (vec![1], 1, 0, 1),
        (vec![2, 1], 2, 0, 2),
        (vec![2, 1], 2, 5, 3),
        (vec![1], 2, 5, 3),
        (vec![1], 2, 5, 2),
        (vec![], 2, 5, 2),
    ];
    assert_eq!(seen, expected);
}

const TANGLE: &str = r#"
    do square(x) -> r { r = x * x; }
    do sum(n) -> r { if (n) { r = square(n) + sum(n - 1) + n; } }
    do 1 { for (i, 0, 4) { print("%d ", sum(i)); } }"#;

#[test]
fn steps_and_runs_mix_freely() {
    for fresh in machines(TANGLE) {
        let mut whole = fresh.clone();
        let events = remaining_events(&mut whole);
        assert_eq!(output(&whole), "0 2 8 20 ");
        let mut stepped = fresh;
        for steps in 0..events.len() {
            for fuel in [0, 1, 3] {
                let mut mixed = stepped.clone();
                mixed.run(fuel);
                let rest = remaining_events(&mut mixed);
                assert!(events.ends_with(&rest), "after {steps} steps and {fuel} fuel: {rest:?}");
                assert_eq!(mixed.run(0), Outcome::Exited(0));
                assert_eq!(
                    (output(&mixed), mixed.calls(), mixed.mass()),
                    (output(&whole), whole.calls(), whole.mass())
                );
            }
            stepped.step().unwrap();
        }
    }
}

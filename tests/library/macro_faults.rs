//! A fault inside a macro shows where the macro was used.

use mass::Outcome;

use crate::machines;

/// The report of the fault that ends `source`, which is the same on every engine.
fn report(source: &str) -> String {
    let [first, others @ ..] = machines(source).map(|mut machine| match machine.run(u64::MAX) {
        Outcome::Faulted(fault) => fault.to_string(),
        outcome => panic!("{outcome:?}"),
    });
    assert!(others.iter().all(|other| *other == first), "{first}\n{others:?}");
    first
}

/// The lines of the stack in that report.
fn stack(source: &str) -> Vec<String> {
    let report = report(source);
    let lines = report.lines().skip_while(|line| !line.starts_with("stack")).skip(1);
    lines.map(|line| line.trim().into()).collect()
}

#[test]
fn a_macro_that_stands_for_a_place() {
    let source = "cell g[9];\ndef at(x, y) = g[y * 3 + x];\ndo 1 { at(1, 7) = 2; }";
    let expected = "\
error: index 22 is out of range: the length is 9
 --> test.mass:2:16
  |
2 | def at(x, y) = g[y * 3 + x];
  |                ^^^^^^^^^^^^
  |
note: that is in a macro, which is used here
 --> test.mass:3:8
  |
3 | do 1 { at(1, 7) = 2; }
  |        ^^^^^^^^
stack, innermost first:
  state 1 at test.mass:2:16
    in `at`, used at test.mass:3:8";
    assert_eq!(report(source), expected);
}

#[test]
fn macros_in_macros_and_in_callers() {
    let source = "\
def ratio(x, y) = x / y;
def half_life(x) = ratio(x, R(0));
def twice(n) = for (i, 0, 2) { show(n); };
do 2 show(n) { put(half_life(n)); put(0); }
do 1 { twice(5); put(0); }";
    let expected = [
        "state 2 (show) at test.mass:1:19",
        "in `ratio`, used at test.mass:2:20",
        "in `half_life`, used at test.mass:4:20",
        "state 1000 (for in state 1) at test.mass:3:32",
        "in `twice`, used at test.mass:5:8",
        "state 1 at test.mass:3:16",
        "in `twice`, used at test.mass:5:8",
    ];
    assert_eq!(stack(source), expected);
}

#[test]
fn an_argument_is_not_in_the_macro() {
    let source = "cell g[9];\ndef at(i) = g[i];\ndo 1 { put(at(1 / R(0))); }";
    assert_eq!(stack(source), ["state 1 at test.mass:3:15"]);
    assert!(!report(source).contains("macro"));

    let source = "cell g[9];\ndef at(i) = g[i];\ndo 1 { put(at(at(9))); }";
    assert_eq!(stack(source), ["state 1 at test.mass:2:13", "in `at`, used at test.mass:3:15"]);
}

#[test]
fn before_any_state_runs() {
    let report = report("def ratio(x) = 1 / x;\nstart ratio(R(0));\ndo 1 {}");
    assert!(report.contains("--> test.mass:2:7"), "{report}");
}

#[test]
fn the_middle_of_a_long_row_of_macros_is_left_out() {
    let macros: String = (0..99).map(|n| format!("def m{n} = m{};\n", n + 1)).collect();
    let stack = stack(&format!("{macros}def m99 = 1 / R(0);\ndo 1 {{ put(m0); }}"));
    let end =
        ["in `m93`, used at test.mass:93:11", "... 92 more", "in `m0`, used at test.mass:101:12"];
    assert_eq!(stack[7..], end);
}

//! `up`, `down`, `display`, and macros in the stack.

use pretty_assertions::assert_eq;

use crate::{SQUARES, check, check_refused, debug};

const FACTORIAL: &str = "do 1 { put(fact(3) + 'A'); }
do fact(n) -> r {
    r = 1;
    if (n > 1) { r = fact(n - 1) * n; }
}";

#[test]
fn an_expression_sees_the_selected_frame_until_the_next_move() {
    let script = "break fact if n == 1;;c;;p n;;up;;p n;;up;;p n;;down;;p n;;back 0;;p n";
    let output = debug(FACTORIAL, script).success();
    let values: Vec<_> = output.lines().filter_map(|line| line.strip_prefix("n = ")).collect();
    assert_eq!(values, ["1", "2", "3", "2", "1"]);
    let second = "#1 state 1000 (fact) at test.mass:4: n = 2, r = ?\n  test.mass:4: if (n > 1) {";
    assert!(output.contains(second), "{output}");
}

#[test]
fn the_ends_of_the_stack_are_walls() {
    check(FACTORIAL, "break fact if n == 1;;c;;up 99", &["#3 state 1 at test.mass:1"]);
    check_refused(FACTORIAL, "break fact;;c;;up;;up", "the outermost frame is selected already");
    check_refused(FACTORIAL, "break fact;;c;;down", "the running frame is selected already");
    check_refused(FACTORIAL, "up", "no state is running");
}

#[test]
fn a_display_is_shown_after_every_move_until_it_is_removed() {
    let expected = [
        "1: total = 0",
        "2: n is not in scope",
        "step 12: total (4096): 0 -> 1 in state 1001 (for in state 1)",
        "1: total = 1",
        "2: n is not in scope",
        "deleted display 1: total",
        "step 17: call state 1000 (square)",
        "2: n = 0x2",
        "display 2: n",
        "deleted display 2: n",
        "there are no displays",
    ];
    let script = "display total;;display/x n;;goto 12;;undisplay 1;;goto 17;;info displays;;\
                  undisplay;;display";
    check(SQUARES, script, &expected);
    check(SQUARES, "display 1 / total", &["1: 1 / total has no value: division by zero"]);
    check_refused(SQUARES, "display totl", "did you mean `total`?");
    check_refused(SQUARES, "display total = 1", "writes a cell");
    check_refused(SQUARES, "undisplay 1", "there is no display 1");
}

#[test]
fn a_fault_in_a_macro_shows_the_line_that_used_it() {
    let source = "cell g[9];\ndef at(x, y) = g[y * 3 + x];\ndo 1 {\n    at(1, 7) = 2;\n}";
    let output = debug(source, "continue;;bt").success();
    let lines: Vec<_> = output.lines().skip(1).collect();
    let expected = [
        "  test.mass:2: def at(x, y) = g[y * 3 + x];",
        "  in a macro used at test.mass:4: at(1, 7) = 2;",
        "#0 state 1 at test.mass:2, in a macro used at test.mass:4",
    ];
    assert_eq!(lines, expected);
}

//! An early exit is a plain jump in optimised code: no worse than the same loop written with truths.

use crate::{on, rows};

const CELLS: &str = "cell board[64], grid[4096]; do 1 {}";

/// The opcodes in the optimised code of `state`, which is state 2.
fn opcodes(state: &str) -> Vec<String> {
    let listing = on(&format!("{CELLS} {state}"), "disasm", &["--state", "2"]).success();
    let instructions = rows(&listing).into_iter().filter(|row| row.starts_with(char::is_numeric));
    let opcode = |row: String| row.split(' ').skip(1).find(|&word| word != "+").unwrap().to_owned();
    instructions.map(opcode).collect()
}

fn count(opcodes: &[String], kinds: &[&str]) -> usize {
    opcodes.iter().filter(|opcode| kinds.iter().any(|kind| opcode.starts_with(kind))).count()
}

/// Asserts that the code for `with_exit` has no more stores and jumps, and is no longer.
#[track_caller]
fn assert_no_worse(with_exit: &str, with_truths: &str) {
    let exiting = opcodes(with_exit);
    let plain = opcodes(with_truths);
    assert!(count(&exiting, &["Loop"]) > 0, "the loop is no `Loop`: {exiting:?}");
    for kinds in [&["Move"][..], &["Jump"], &["Call", "Tail"], &[""]] {
        assert!(count(&exiting, kinds) <= count(&plain, kinds), "{exiting:?}\n{plain:?}");
    }
}

#[test]
fn break_and_continue_give_the_same_code_as_truths() {
    assert_eq!(
        opcodes("do 2 s(w) -> p { for (i, 0, 64) { if (board[i] == w) { p = i; break; } } }"),
        opcodes("do 2 s(w) -> p { for (i, 0, 64) { when (board[i] == w) { p = i; break } } }"),
    );
    assert_eq!(
        opcodes("do 2 s -> p { for (i, 0, 64) { if (!board[i]) { continue; } p += i; } }"),
        opcodes("do 2 s -> p { for (i, 0, 64) { if (board[i]) { p += i; } } }"),
    );
}

#[test]
fn a_return_from_a_loop_is_a_jump() {
    assert_no_worse(
        "do 2 s(w) -> p { for (i, 0, 64) { if (board[i] == w) { return i; } } return -1; }",
        "do 2 s(w) -> p { p = -1; for (i, 0, 64) { when (board[i] == w) { p = i; break } } }",
    );
    assert_no_worse(
        "do 2 s(w) { for (i, 0, 64) { if (board[i] == w) { return 1; } } return 0; }",
        "do 2 s(w) { any(i, 0, 64, board[i] == w) }",
    );
}

#[test]
fn a_return_from_two_loops_is_a_jump() {
    let opcodes = opcodes(
        "do 2 s(w) -> p {
            for (y, 0, 64) { for (x, 0, 64) { if (grid[y * 64 + x] == w) { return x + y; } } }
            return -1;
        }",
    );
    // The one jump is the comparison with `w`.
    assert_eq!(count(&opcodes, &["Jump"]), 1, "{opcodes:?}");
    assert_eq!(count(&opcodes, &["Loop"]), 2, "{opcodes:?}");
}

#[test]
fn an_exit_in_one_branch_of_two_needs_no_flag() {
    assert_no_worse(
        "do 2 s -> p {
            for (i, 0, 64) {
                if (board[i] & 1) { if (board[i] & 2) { break; } p += 1; } else { p += 2; }
                p *= 3;
            }
        }",
        "do 2 s -> p {
            for (i, 0, 64) {
                board[i] & 1 && (board[i] & 2 || (p += 1)) || { board[i] & 1 || (p += 2); p *= 3; }
            }
        }",
    );
}

/// With a `break` beside it, the `return` has to set a flag, which the code after the loop tests.
#[test]
fn the_way_from_a_flag_to_its_test_is_threaded() {
    let opcodes = opcodes(
        "do 2 s(w) -> p {
            for (i, 0, 64) { if (board[i] < 0) { break; } if (board[i] == w) { return i; } }
            return -1;
        }",
    );
    let returning = ["JumpNe", "Move", "Move", "Return"];
    assert!(opcodes.windows(4).any(|run| run == returning), "{opcodes:?}");
    assert!(!opcodes.iter().any(|opcode| opcode == "Jump"), "{opcodes:?}");
}

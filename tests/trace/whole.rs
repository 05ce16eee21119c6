//! `mass map` and `mass disasm`.

use crate::common::mass;
use crate::{SLIDE, assert_has_rows, on, rows};

const BY_HAND: &str = "main {\n(a - 1 || f(2) + f(9)) && # The entry.\n(a - 2 || f(R(0)))\n}";

#[test]
fn the_map_has_cells_and_states_with_their_comments() {
    let expected = [
        "MASS: 4124 cells, 6 of them private",
        "0-14 15 (unnamed)",
        "15 1 hole 7 test.mass:4 Where the hole is.",
        "16-4095 4080 (unnamed)",
        "4096 1 count 2 test.mass:3 --count: how many",
        "4097-4100 4 board[4] 1, 2, 3, 4 test.mass:6 The tiles.",
        "4101-4116 16 word[16] \"not # a comment\" test.mass:6 The tiles.",
        "4119-4120 2 locals of 3 (fib) test.mass:13 n r",
        "1 play test.mass:16 3 1000",
        "1000 for in play test.mass:17 2 1000",
    ];
    assert_has_rows(&on(SLIDE, "map", &[]).success(), &expected);
}

#[test]
fn the_map_finds_states_that_are_written_by_hand() {
    let expected = ["1 test.mass:2 2 9 The entry.", "2 test.mass:3 computed", "others"];
    assert_has_rows(&on(BY_HAND, "map", &[]).success(), &expected);
}

#[test]
fn the_graph_has_each_call_once() {
    let dot = on(SLIDE, "map", &["--dot"]).success();
    assert!(dot.starts_with("digraph \"test.mass\" {\n") && dot.ends_with("}\n"));
    assert_has_rows(&dot, &[r#""2" [label="2 (slide)"];"#]);
    let edges: Vec<_> = rows(&dot).into_iter().filter(|row| row.contains("->")).collect();
    let expected = [
        r#""start" -> "1";"#,
        r#""1" -> "3";"#,
        r#""1" -> "1000";"#,
        r#""3" -> "3";"#,
        r#""1000" -> "2";"#,
        r#""1000" -> "1000" [style=dashed];"#,
    ];
    assert_eq!(edges, expected);
}

/// A listing without the instructions' numbers and the marks of superinstructions.
fn listing(source: &str, flags: &[&str]) -> Vec<String> {
    let rows = rows(&on(source, "disasm", flags).success());
    let is_margin = |c: char| c.is_ascii_digit() || c == ' ' || c == '+';
    rows.iter().map(|row| row.trim_start_matches(is_margin).to_owned()).collect()
}

#[test]
fn bytecode_stands_under_its_source() {
    let expected = [
        "state 2 (slide):",
        "test.mass:9 | board[to] = 0;",
        "Store board[to] = 0",
        "test.mass:10 | hole -= 1;",
        "Sub hole = hole, 1",
        "test.mass:11 | }",
        "Return 0",
    ];
    assert_eq!(listing(SLIDE, &["--plain", "--state", "slide"]), expected);
}

#[test]
fn the_optimised_code_is_shown_unless_the_plain_is_asked_for() {
    let calls_slide = |flags| listing(SLIDE, flags).iter().any(|it| it.starts_with("Call state 2"));
    assert!(calls_slide(&["--plain"]) && !calls_slide(&[]));
}

#[test]
fn every_jump_in_a_bundled_program_leads_to_a_listed_instruction() {
    let list = mass(&["list"]).success();
    let names = list.lines().filter_map(|line| line.split(' ').next());
    for name in names.filter(|name| !name.is_empty()) {
        assert!(mass(&["map", name]).success().contains("\nStates\n"));
        for words in [&["disasm", name][..], &["disasm", "--plain", name]] {
            let rows = rows(&mass(words).success());
            let number = |text: &str| text.split(' ').next()?.parse::<u32>().ok();
            let sorted_numbers = |rows: &[String]| {
                let mut numbers: Vec<_> = rows.iter().filter_map(|row| number(row)).collect();
                numbers.sort_unstable();
                numbers
            };
            // The start has only plain code, so it lies apart from the optimised code of the
            // states.
            let (start, states) = rows.split_at(rows.iter().position(String::is_empty).unwrap());
            for part in [start, states] {
                assert!(sorted_numbers(part).windows(2).all(|pair| pair[0] + 1 == pair[1]));
            }
            let listed = sorted_numbers(&rows);
            assert!(listed.len() > 9 && listed.windows(2).all(|pair| pair[0] < pair[1]));
            for row in rows.iter().filter(|row| number(row).is_some()) {
                let target = row.split_once("-> ").map(|(_, target)| number(target).unwrap());
                assert!(target.is_none_or(|it| listed.binary_search(&it).is_ok()), "{row}");
            }
        }
    }
}

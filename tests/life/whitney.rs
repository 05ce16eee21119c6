//! `life-whitney`.

use pretty_assertions::assert_eq;
use proptest::prelude::*;

use crate::native::{Edges, Rule};
use crate::support::*;

proptest! {
    #![proptest_config(ProptestConfig::with_cases(48))]

    #[test]
    fn soups_match_board_by_board(
        width in any_side(), height in 1..20usize, is_torus: bool, seed: u64, steps in 0..8usize,
    ) {
        let edges = if is_torus { Edges::Torus } else { Edges::Dead };
        let line = format!("--size={width}x{height} --edges={edges} --seed={seed} --generations={steps}");
        assert_generations(&WHITNEY.run(&line, ""), steps, Rule::conway(), edges);
    }

    #[test]
    fn the_rule_and_grid_of_a_file_hold(pattern in any_pattern(9, 7), rule in any_rule()) {
        let output = WHITNEY.run("-", format!("!Rule: {rule}:T9,7\n{pattern}"));
        assert_eq!(assert_generations(&output, 4, rule, Edges::Torus), pattern.centred(9, 7));
    }
}

#[test]
fn both_engines_agree() {
    for edges in [Edges::Torus, Edges::Dead] {
        let line = format!("--size=37x21 --edges={edges} --generations=30");
        assert_generations(&WHITNEY.run_on_both_engines(&line, ""), 30, Rule::conway(), edges);
    }
}

#[test]
fn explain_shows_each_grid() {
    let expected = "\
....\nOOO.\n....\n
each cell plus those above and below\n1 1 1 0\n1 1 1 0\n1 1 1 0\n
transposed\n1 1 1\n1 1 1\n1 1 1\n0 0 0\n
each cell plus those above and below, again\n2 2 2\n3 3 3\n2 2 2\n1 1 1\n
transposed back: s, the sum of each 3x3 square\n2 3 2 1\n2 3 2 1\n2 3 2 1\n
s - x * (s == 4), which is 3 where a cell lives\n2 3 2 1\n2 3 2 1\n2 3 2 1\n
.O..\n.O..\n.O..\n";
    assert_eq!(WHITNEY.run("blinker --size=4x3 --generations=1 --explain", ""), expected);

    let block = WHITNEY.run("block --size=2x2 --generations=1 --explain", "");
    assert!(block.contains("square\n4 4\n4 4\n") && block.contains("lives\n3 3\n3 3\n"), "{block}");
}

#[test]
fn it_refuses_what_it_cannot_sum() {
    let helix = "x = 1, y = 1, rule = B3/S23:T5,5+1\no!";
    assert!(WHITNEY.try_run("-", helix).unwrap_err().contains("helix"));
    assert_eq!(WHITNEY.board("- --edges=torus", helix).population(), 1);
    assert!(WHITNEY.try_run("--size=4097x4096", "").unwrap_err().contains("too large"));
}

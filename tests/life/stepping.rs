//! The bitfield, with its sleeping regions, against a Life that looks at every cell.

use mass::{Engine, MemoryHost};
use pretty_assertions::assert_eq;
use proptest::prelude::*;

use crate::native::{Board, Edges, Rule};
use crate::support::*;

const EDGES: [Edges; 3] = [Edges::Torus, Edges::Dead, Edges::Helix];

proptest! {
    #![proptest_config(ProptestConfig::with_cases(96))]

    #[test]
    fn soups_match_board_by_board(
        width in any_side(), height in any_side(), rule in any_rule(), edges in any_edges(),
        density in prop_oneof![1..8, 0..=100], seed: u64, steps in 0..12usize,
    ) {
        let line = format!(
            "--size={width}x{height} --rule={rule} --edges={edges} --density={density} \
             --seed={seed} --generations={steps}"
        );
        let first = assert_generations(&LIFE.run(&line, ""), steps, rule, edges);
        prop_assert_eq!((first.width, first.height), (width, height));
    }
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(12))]

    /// A thin soup mostly dies or settles, and what is left must wake its surroundings.
    #[test]
    fn thin_soups_match_after_a_long_time(
        width in any_side(), height in any_side(), edges in any_edges(), seed: u64,
        steps in 60..120usize,
    ) {
        let line = format!("--size={width}x{height} --edges={edges} --density=9 --seed={seed}");
        let expected = LIFE.board(&line, "").after(steps, Rule::conway(), edges);
        let line = format!("{line} --generations={steps} --print --population");
        let output = LIFE.run_on_both_engines(&line, "");
        assert_eq!(output, format!("{expected}{}\n", expected.population()));
    }

    #[test]
    fn any_rule_matches_on_both_engines(
        width in any_side(), height in any_side(), rule in any_rule(), edges in any_edges(),
    ) {
        let line = format!("--size={width}x{height} --rule={rule} --edges={edges} --generations=5");
        assert_generations(&LIFE.run_on_both_engines(&line, ""), 5, rule, edges);
    }
}

/// Nothing else is awake to cover for a missed neighbour.
#[test]
fn a_lone_glider_crosses_every_seam() {
    let gliders = [".O.\n..O\nOOO\n", ".O.\nO..\nOOO\n", "OOO\n..O\n.O.\n", "OOO\nO..\n.O.\n"];
    for (width, height) in [(64, 64), (65, 65), (66, 7), (7, 66)] {
        for (edges, glider) in EDGES.into_iter().flat_map(|e| gliders.map(|glider| (e, glider))) {
            let first = Board::parse(glider).centred(width, height);
            let line = format!("- {} --generations=150", world(&first, Rule::conway(), edges));
            assert_eq!(
                LIFE.board(&line, glider),
                first.after(150, Rule::conway(), edges),
                "{line}"
            );
        }
    }
}

#[test]
fn birth_from_nothing_reaches_tiles_that_never_held_a_cell() {
    for rule in [Rule::new(&[0], &[]), Rule::new(&[0, 3], &[2, 3, 8])] {
        for edges in EDGES {
            let first = Board::parse("OOO\n").centred(200, 3);
            let line = format!("- {} --generations=5", world(&first, rule, edges));
            assert_eq!(assert_generations(&LIFE.run(&line, "OOO"), 5, rule, edges), first);
        }
    }
}

#[test]
fn a_settled_board_reaches_any_generation() {
    let after = |generations: u64| {
        LIFE.run(&format!("blinker --size=5x5 --print --generations={generations}"), "")
    };
    assert_eq!(after(1_000_000_000_000), ".....\n.....\n.OOO.\n.....\n.....\n");
    assert_eq!(after(1_000_000_000_001), ".....\n..O..\n..O..\n..O..\n.....\n");
}

#[test]
fn still_and_blinking_regions_take_no_calls() {
    let calls = |ash: &str, generations: u32| {
        let input = format!("bo$2bo$3o500${ash}!");
        let line = format!("- --size=2048x2048 --population --generations={generations}");
        let mut machine = LIFE.machine(&line, MemoryHost::new(input), Engine::Interpreter);
        machine.run(u64::MAX);
        machine.calls()
    };
    let little = "3o".to_owned();
    let much = "3o5b".repeat(100);
    let [little, much] = [little, much].map(|ash| calls(&ash, 410) - calls(&ash, 10));
    assert!(much < little * 5 / 4, "{much} calls with 100 blinkers, {little} with one");
}

#[test]
fn the_largest_board_wraps_at_its_corners() {
    // The four cells touch only across the edges, where they are a block.
    let corners = "o16382bo16383$o16382bo!";
    let population = |edges| {
        LIFE.run(
            &format!("- --size=16384x16384 --edges={edges} --generations=9 --population"),
            corners,
        )
    };
    assert_eq!(population("torus"), "4\n");
    assert_eq!(population("dead"), "0\n");
}

#[test]
fn the_acorn_ends_with_633_cells() {
    let line = "acorn --size=4096x4096 --generations=5206 --population";
    assert_eq!(LIFE.run_on_both_engines(line, ""), "633\n");
}

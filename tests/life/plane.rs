//! The endless plane against its native twin, and against a board too large to wrap.

use mass::{Engine, MemoryHost, Outcome};
use pretty_assertions::assert_eq;
use proptest::prelude::*;
use proptest::sample::subsequence;

use crate::native::Board;
use crate::native_plane::{Cells, Plane, Rule, read_rle, write_rle};
use crate::support::{LIFE, any_pattern};

const LAST_GENERATION: u64 = 1 << 62;

fn any_rule() -> impl Strategy<Value = Rule> {
    let counts = || subsequence((0..=8).collect::<Vec<u32>>(), 0..=9);
    let choices = prop::collection::vec(prop::bool::weighted(0.35), 2 * 51);
    prop_oneof![
        2 => Just(Rule::conway()),
        3 => (counts(), counts()).prop_map(|(born, survives)| Rule::totalistic(&born, &survives)),
        3 => choices.prop_map(|mut choices| Rule::isotropic(|| choices.pop().unwrap())),
        1 => (0..128u8).prop_map(|half| Rule::wolfram(2 * half)),
    ]
}

/// Mostly near the origin, where the largest squares meet.
fn any_coordinate() -> impl Strategy<Value = i64> {
    prop_oneof![3 => -40..20i64, 1 => -(1i64 << 40)..1 << 40, 1 => Just((1 << 61) - 9)]
}

/// A pattern of at most this side, anywhere.
fn any_cells(side: usize) -> impl Strategy<Value = Cells> {
    (any_pattern(side, side), any_coordinate(), any_coordinate()).prop_map(|(board, left, top)| {
        board.live_cells().map(|(x, y)| (left + x as i64, top + y as i64)).collect()
    })
}

/// Runs the plane with these flags, and checks its macrocell file and its population against the twin.
#[track_caller]
fn assert_like_twin(cells: &Cells, rule: &Rule, generations: u64, flags: &str) -> u128 {
    let line = format!("- --edges=none --rule={rule} --generations={generations} {flags}");
    let output = LIFE.run(&format!("{line} --macrocell --population"), write_rle(cells));
    let (macrocell, population) = output.trim_end().rsplit_once('\n').unwrap();

    let mut twin = Plane::new(rule);
    let first = twin.pattern(cells);
    let last = twin.after(first, generations);
    assert_eq!(population, twin.population(last).to_string(), "{line}");
    assert_eq!(twin.read_macrocell(macrocell), last, "{line}");
    twin.population(last)
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(64))]

    #[test]
    fn any_rule_matches_the_twin(cells in any_cells(40), rule in any_rule(), steps in 0..50u64) {
        assert_like_twin(&cells, &rule, steps, "");
    }

    #[test]
    fn rle_has_the_box_and_the_place_of_the_cells(
        cells in any_cells(70), rule in any_rule(), steps in 0..10u64,
    ) {
        let line = format!("- --edges=none --rule={rule} --generations={steps} --rle");
        let written = read_rle(&LIFE.run(&line, write_rle(&cells)));
        let mut twin = Plane::new(&rule);
        let first = twin.pattern(&cells);
        prop_assert_eq!(twin.pattern(&written), twin.after(first, steps));
    }

    #[test]
    fn any_rule_matches_a_board_too_large_to_wrap(
        pattern in any_pattern(60, 60), steps in 0..70usize,
        // On the plane such a rule starts on a living background, and on a board it does not.
        rule in any_rule().prop_filter("B0 with S8", |it| !(it.next(0) && it.next(511))),
    ) {
        let (width, height) = (pattern.width + 2 * steps + 2, pattern.height + 2 * steps + 2);
        let line = format!("- --size={width}x{height} --rule={rule} --generations={steps}");
        let [board, window] = ["torus", "none"]
            .map(|edges| LIFE.board(&format!("{line} --edges={edges}"), pattern.to_string()));
        let background = rule.next(0) && steps % 2 == 1;
        assert_eq!(window, Board::from_fn(width, height, |x, y| board.get(x, y) != background));
    }
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(12))]

    #[test]
    fn any_generation_matches_the_twin(
        cells in any_cells(5), steps in 0..=LAST_GENERATION, memory in prop_oneof![Just(1), Just(64)],
    ) {
        assert_like_twin(&cells, &Rule::conway(), steps, &format!("--memory={memory}"));
    }

    #[test]
    fn a_run_goes_on_from_its_macrocell_file(
        cells in any_cells(5), first in 0..1u64 << 40, second in 0..1u64 << 40,
    ) {
        let run = |steps, file: &str| {
            LIFE.run(&format!("- --edges=none --generations={steps} --macrocell"), file)
        };
        let start = write_rle(&cells);
        let mut twin = Plane::new(&Rule::conway());
        let resumed = twin.read_macrocell(&run(second, &run(first, &start)));
        prop_assert_eq!(resumed, twin.read_macrocell(&run(first + second, &start)));
    }
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(6))]

    /// Most of these runs make several times as many squares as a megabyte holds.
    #[test]
    fn any_rule_matches_a_board_in_one_megabyte(
        rule in any_rule().prop_filter("B0", |it| !it.next(0)), seed: u64, steps in 100..180usize,
    ) {
        let soup = LIFE.run(&format!("--size=200x200 --seed={seed} --density=30 --print"), "");
        let side = 200 + 2 * steps + 2;
        let line = format!("- --size={side}x{side} --rule={rule} --generations={steps}");
        let board = LIFE.board(&format!("{line} --edges=dead"), &soup);
        let window = LIFE.board(&format!("{line} --edges=none --memory=1"), &soup);
        prop_assert!(window == board, "{}", line);
    }
}

#[test]
fn collecting_costs_work_and_changes_no_cell() {
    let [(tight_calls, tight), (roomy_calls, roomy)] = [1, 256].map(|memory| {
        let line = format!("acorn --edges=none --generations=5206 --rle --memory={memory}");
        let mut machine = LIFE.machine(&line, MemoryHost::new(&[][..]), Engine::Auto);
        assert_eq!(machine.run(u64::MAX), Outcome::Exited(0));
        (machine.calls(), read_rle(&String::from_utf8_lossy(machine.host().output())))
    });
    assert_eq!(tight.len(), 633);
    assert_eq!(tight, roomy);
    assert!(tight_calls > roomy_calls, "{tight_calls} calls against {roomy_calls}");
}

#[test]
fn a_pattern_that_outgrows_the_memory_is_refused() {
    let line = "--size=2048x2048 --edges=none --generations=1 --population";
    assert_eq!(
        LIFE.try_run(&format!("{line} --memory=1"), "").unwrap_err(),
        "the pattern needs more than 1 MB: allow more with --memory"
    );
    assert!(LIFE.try_run(&format!("{line} --memory=8"), "").is_ok());
}

#[test]
fn populations_are_exact_beyond_64_bits() {
    let dot = Cells::from([(0, 0)]);
    let flood = Rule::totalistic(&[1, 2, 3, 4, 5, 6, 7, 8], &[0, 1, 2, 3, 4, 5, 6, 7, 8]);
    for steps in [1 << 31, (1 << 45) + 12_345, LAST_GENERATION - 1, LAST_GENERATION] {
        let side = 2 * u128::from(steps) + 1;
        assert_eq!(assert_like_twin(&dot, &flood, steps, ""), side * side);
    }

    let replicator = Rule::totalistic(&[1, 3, 5, 7], &[1, 3, 5, 7]);
    assert!(assert_like_twin(&dot, &replicator, LAST_GENERATION - 1, "") > 1 << 64);
    assert_eq!(assert_like_twin(&dot, &replicator, LAST_GENERATION, ""), 8);
}

/// This rule adds modulo 2, as the replicator does, so its patterns stay regular for ever.
#[test]
fn a_flashing_background_is_followed_to_the_last_generation() {
    let rule = Rule::totalistic(&[0, 2, 4, 6, 8], &[1, 3, 5, 7]);
    let cells = Cells::from([(0, 0), (1, 0), (-3, 2)]);
    for steps in [(1 << 40) + 1, LAST_GENERATION] {
        assert!(assert_like_twin(&cells, &rule, steps, "") > 0);
    }
}

#[test]
fn the_engines_agree_while_collecting() {
    let line = "--size=320x320 --edges=none --generations=400 --memory=1 --macrocell --population";
    assert!(LIFE.run_on_both_engines(line, "").contains("#G 400\n"));
}

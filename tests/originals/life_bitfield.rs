//! `life-bitfield`.

use std::iter::successors;

use pretty_assertions::assert_eq;
use proptest::prelude::*;

use crate::common::mass;
use crate::native_life_bitfield::Torus;
use crate::support::{assert_same_boards, run};

fn generations(word: u64) -> impl Iterator<Item = Torus> {
    successors(Some(Torus::new(word)), |board| Some(board.step()))
}

#[track_caller]
fn assert_shows(output: &str, word: u64, count: usize, debug: bool) {
    let expected: String = generations(word).take(count).map(|it| it.picture(debug)).collect();
    assert_same_boards(output, &expected, "\n\n\n");
}

/// The board that `arguments` start from.
#[track_caller]
fn first_word(seed: u64, arguments: &[&str]) -> u64 {
    let life = run("life-bitfield", seed, &[arguments, &["--generations=0"]].concat(), b"");
    life.cells_from("board")[0].cast_unsigned()
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(48))]

    #[test]
    fn any_board_matches_rust(word: u64, count in 0..24usize, debug: bool) {
        let mut words = vec![format!("{word:#x}"), format!("--generations={count}")];
        words.extend(debug.then(|| "--debug".into()));
        assert_shows(run("life-bitfield", 0, &words, b"").output(), word, count, debug);
    }
}

#[test]
fn a_full_board_counts_eight_neighbours() {
    let life = run("life-bitfield", 0, &["0xffffffffffffffff", "--debug"], b"");
    assert_shows(life.output(), u64::MAX, 4, true);
}

#[test]
fn the_three_first_patterns_have_their_words_and_four_boards() {
    for (name, word) in
        [("blinker", 0x808080000), ("toad", 0x1C38000000), ("beacon", 0x6061818000000)]
    {
        assert_shows(&mass(&["run", "life-bitfield", name]).success(), word, 4, false);
    }
}

#[test]
fn each_pattern_is_in_the_help_and_has_its_population_and_period() {
    let help = mass(&["run", "life-bitfield", "--help"]).success();
    // A spaceship's period is its time around the torus.
    for (name, population, period) in [
        ("blinker", 3, Some(2)),
        ("toad", 6, Some(2)),
        ("beacon", 8, Some(2)),
        ("clock", 6, Some(2)),
        ("mold", 12, Some(4)),
        ("glider", 5, Some(32)),
        ("lwss", 9, Some(16)),
        ("block", 4, Some(1)),
        ("beehive", 6, Some(1)),
        ("loaf", 7, Some(1)),
        ("boat", 5, Some(1)),
        ("tub", 4, Some(1)),
        ("r-pentomino", 5, None),
    ] {
        let word = first_word(0, &[name]);
        let returns = (1..100).zip(generations(word).skip(1)).find(|(_, it)| it.word() == word);
        assert_eq!((word.count_ones(), returns.map(|it| it.0)), (population, period), "{name}");
        assert!(help.contains(name), "{name}");
    }
}

#[test]
fn the_default_board_is_random_in_every_cell_and_repeats_with_its_seed() {
    let words: Vec<u64> = (0..24).map(|seed| first_word(seed, &[])).collect();
    assert_eq!(words.iter().fold(0, |ever, word| ever | word), u64::MAX);
    assert_eq!(words.iter().fold(u64::MAX, |always, word| always & word), 0);
    assert_eq!(first_word(3, &["random"]), words[3]);
    assert_shows(&mass(&["run", "life-bitfield", "--seed", "3"]).success(), words[3], 4, false);
}

#[test]
fn hex_may_have_either_case_underscores_and_leading_zeros() {
    for (text, word) in [("0X1c_3F", 0x1c3f), ("0x0", 0), ("0x00008000000000000001", 1 << 63 | 1)] {
        assert_eq!(first_word(0, &[text]), word);
    }
}

#[test]
fn bad_patterns_are_refused_by_name() {
    for (arguments, cause) in [
        (&["pulsar"][..], "no pattern is called 'pulsar'"),
        (&["blink"], "no pattern is called 'blink'"),
        (&["blinkers"], "no pattern is called 'blinkers'"),
        (&[""], "no pattern is called ''"),
        (&["12"], "no pattern is called '12'"),
        (&["0x"], "hex digits must follow 0x"),
        (&["0x_"], "hex digits must follow 0x"),
        (&["0x12g"], "'0x12g' is no board: only hex digits"),
        (&["0x10000000000000000"], "more than 64 bits"),
        (&["toad", "beacon"], "one pattern, not 2"),
    ] {
        let refused = mass(&[&["run", "life-bitfield"], arguments].concat());
        assert_eq!(refused.stdout, "");
        let message = refused.failure(1);
        assert!(message.contains(cause), "{arguments:?}: {message}");
    }
    let message = mass(&["run", "life-bitfield", "--generations", "-1"]).failure(2);
    assert!(message.contains("--generations"), "{message}");
}

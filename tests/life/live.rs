//! The live game on a bounded board.

use pretty_assertions::assert_eq;
use proptest::prelude::*;

use crate::native::{Board, Edges, Rule};
use crate::screen::Live;
use crate::support::*;

#[derive(Clone, Debug)]
enum Action {
    Flip(usize, usize),
    Steps(usize),
    Clear,
}

fn any_action() -> impl Strategy<Value = Action> {
    // Flips near the corner and the tiles' edges meet each other, also across the board's edges.
    let place = || prop_oneof![0..2usize, 62..66usize];
    prop_oneof![
        12 => (place(), place()).prop_map(|(x, y)| Action::Flip(x, y)),
        4 => (1..5usize).prop_map(Action::Steps),
        1 => Just(Action::Clear),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(24))]

    #[test]
    fn drawing_between_steps_matches_rust(
        rule in any_rule(), edges in any_edges(), actions in prop::collection::vec(any_action(), 0..40),
    ) {
        let mut board = Board::from_fn(66, 66, |_, _| false);
        let mut live = Live::new(&format!("{} --density=0 --paused", world(&board, rule, edges)), 66, 35);
        live.press("d");
        for action in actions {
            match action {
                Action::Flip(x, y) => {
                    live.press(&["hk".repeat(66), "l".repeat(x), "j".repeat(y), " ".into()].concat());
                    board.flip(x, y);
                }
                Action::Steps(count) => {
                    live.press(&"n".repeat(count));
                    board = board.after(count, rule, edges);
                }
                Action::Clear => {
                    live.press("c");
                    board = Board::from_fn(66, 66, |_, _| false);
                }
            }
            assert_eq!(live.status("population"), board.population());
        }
        live.press("d");
        assert_eq!(live.half_blocks(), board);
    }

    #[test]
    fn no_key_faults_on_any_screen(
        start in "|glider|glider --edges=dead|--size=1x1|acorn --size=700x300|--rule=B0/S8", keys in "[ dnhjkliofr0c?.x-]{0,40}",
        sizes in [(1..90u16, 1..30u16), (1..90u16, 1..30u16)],
    ) {
        Live::press_on_two_screens(&start, &keys, sizes);
    }
}

#[test]
fn it_keeps_to_its_speed_and_pauses() {
    let mut live = Live::new("pulsar --speed=30", 80, 24);
    let mut steps_in_two_seconds = |keys| {
        live.press(keys);
        let before = live.status("generation");
        live.wait(2000);
        live.status("generation") - before
    };
    for (keys, expected) in [("", 60), ("+", 120), ("--", 30), (" ", 0), (" ", 30), ("n", 0)] {
        let steps = steps_in_two_seconds(keys);
        assert!(steps.abs_diff(expected) <= expected / 20, "{keys:?}: {steps}");
    }
}

#[test]
fn every_zoom_shows_the_same_board() {
    let soup = "--size=160x88 --density=4";
    let board = LIFE.board(soup, "");
    let part = |left: usize, top: usize, width, height, scale: usize| {
        Board::from_fn(width, height, |x, y| board.get(left + x / scale, top + y))
    };
    let mut live = Live::new(&format!("{soup} --paused"), 80, 24);
    assert_eq!(live.half_blocks(), part(40, 22, 80, 44, 1));
    live.press("l");
    assert_eq!(live.half_blocks(), part(50, 22, 80, 44, 1));
    live.press(&"hk".repeat(20));
    assert_eq!(live.half_blocks(), part(0, 0, 80, 44, 1));
    live.press("f");
    assert_eq!(live.dots(2, 4), board);
    live.press("ii");
    assert_eq!(live.dots(1, 1), part(60, 33, 80, 22, 2));
}

#[test]
fn far_out_a_dot_shows_any_life_in_its_square() {
    for (side, density) in [(4, "2"), (128, "0.002")] {
        let size = format!("--size={}x{}", 16 * side, 8 * side);
        let board = LIFE.board(&format!("{size} --density={density}%"), "");
        let mut expected = Board::from_fn(16, 8, |_, _| false);
        for (x, y) in board.live_cells() {
            if !expected.get(x / side, y / side) {
                expected.flip(x / side, y / side);
            }
        }
        let mut live = Live::new(&format!("{size} --density={density}% --paused"), 8, 4);
        live.press("f");
        assert!((10..118).contains(&expected.population()));
        assert_eq!(live.dots(2, 4), expected);
    }
}

#[test]
fn a_soup_fills_the_terminal_and_grows_with_it() {
    let mut live = Live::new("--paused", 60, 20);
    live.press("nnn");
    let before = live.half_blocks();
    assert_eq!(before, LIFE.board("--size=60x36 --generations=3", ""));

    live.resize(70, 36);
    live.press("nnnn");
    let grown = Board::from_fn(70, 68, |x, y| before.get(x, y));
    assert_eq!(live.half_blocks(), grown.after(4, Rule::conway(), Edges::Torus));

    live.resize(50, 12);
    live.press("r");
    let fresh = live.half_blocks();
    assert_eq!((live.status("generation"), live.status("population")), (0, fresh.population()));
    live.press("nnnn");
    assert_eq!(live.half_blocks(), fresh.after(4, Rule::conway(), Edges::Torus));
}

#[test]
fn zero_brings_back_the_pattern() {
    let mut live = Live::new("acorn --edges=torus --paused", 80, 24);
    let first = live.half_blocks();
    live.press("nnnrnnn0");
    assert_eq!(live.half_blocks(), first);
    live.press("nnn");
    assert_eq!(live.half_blocks(), first.after(3, Rule::conway(), Edges::Torus));
}

#[test]
fn only_changes_are_sent_but_all_is_repainted_each_second() {
    let mut live = Live::new("blinker --paused", 80, 24);
    live.terminal().written.clear();
    live.press("n");
    assert!(live.terminal().written.len() < 100);

    let picture = live.screen().contents();
    live.terminal().parser.process(b"\x1b[2J");
    live.wait(1000);
    assert_eq!(live.screen().contents(), picture);
    assert!(!live.terminal().written.windows(3).any(|code| code == b"[2J"), "clearing flickers");
}

#[test]
fn a_doubled_step_passes_twice_the_generations() {
    let mut live = Live::new("acorn --edges=torus --paused", 80, 24);
    let first = live.half_blocks();
    live.press("]]]n[n");
    assert_eq!((live.status("generation"), live.status("step")), (12, 4));
    assert_eq!(live.half_blocks(), first.after(12, Rule::conway(), Edges::Torus));
}

#[test]
fn the_status_says_died_or_settled() {
    for (line, fate) in [("diehard", "died"), ("blinker", "settled"), ("glider", "paused")] {
        let mut live = Live::new(&format!("{line} --size=60x40 --paused"), 80, 24);
        live.press("]]]]]]]]n");
        let expected = format!("population {}  {fate}", live.status("population"));
        assert!(live.status_line().contains(&expected), "{}", live.status_line());
    }
}

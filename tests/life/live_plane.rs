//! The live game on the endless plane.

use pretty_assertions::assert_eq;
use proptest::prelude::*;

use crate::native::{Board, Edges, Rule};
use crate::screen::Live;
use crate::support::LIFE;

fn paused(line: &str) -> Live {
    Live::new(&format!("{line} --paused"), 120, 24)
}

/// The keys for one step of 2^`exponent` generations, which leave the step at one generation.
fn jump(exponent: usize) -> String {
    format!("{}n{}", "]".repeat(exponent), "[".repeat(exponent))
}

#[test]
fn a_pattern_plays_on_the_plane_unless_a_grid_is_chosen() {
    let cases = [
        ("glider", "B3/S23  plane"),
        ("--edges=none", "B3/S23  plane"),
        ("glider --size=30x20", "30x20 torus"),
        ("glider --edges=dead", "120x44 dead edges"),
        ("", "120x44 torus"),
    ];
    for (line, world) in cases {
        let status = paused(line).status_line();
        assert!(status.contains(world), "{line}: {status}");
    }
}

#[test]
fn fit_finds_a_glider_at_any_generation() {
    let mut live = paused("glider");
    let first = live.half_blocks().trimmed();
    live.press(&jump(50));
    assert_eq!((live.status("generation"), live.half_blocks().population()), (1 << 50, 0));
    live.press("f");
    assert_eq!(live.half_blocks().trimmed(), first);
    live.press("o");
    assert_eq!(live.dots(2, 4).trimmed(), first);
    live.press("0");
    assert_eq!((live.status("generation"), live.half_blocks().trimmed()), (0, first));
}

#[test]
fn far_out_each_glider_is_a_dot() {
    let mut live = paused("r-pentomino");
    live.press(&jump(40));
    live.press("f");
    assert!(live.status_line().contains("1:2^33"), "{}", live.status_line());

    // The six gliders fly in three directions, and the ash stays in the middle. Each of these four
    // groups may lie across the borders of up to four dots.
    let dots = live.dots(2, 4).trimmed();
    assert!((4..=16).contains(&dots.population()), "{dots:?}");
    assert!((64..=66).contains(&dots.width) && (64..=66).contains(&dots.height), "{dots:?}");
}

#[test]
fn long_numbers_are_shortened_only_where_the_status_would_not_fit() {
    let mut live = paused("gosper-gun");
    live.press(&format!("{}n", "]".repeat(40)));
    assert_eq!(live.status("generation"), 1 << 40);
    live.resize(80, 24);
    let status = live.status_line();
    assert!(status.contains("generation 1.0e12  population 1.8e11"), "{status}");
    assert!(status.contains("step 2^40"), "{status}");
}

#[test]
fn a_narrow_status_line_cuts_no_number_in_the_middle() {
    let mut live = paused("gosper-gun");
    live.press(&format!("{}nf", "]".repeat(62)));
    live.resize(80, 24);
    assert!(live.status_line().trim_end().ends_with("step 2^62  1:2^54"), "{}", live.status_line());
    live.press("d");
    assert!(live.status_line().contains("drawing at 5.7e17,5.7e17"), "{}", live.status_line());
}

#[test]
fn panning_goes_on_for_ever_and_comes_back() {
    let mut live = paused("acorn");
    let first = live.half_blocks();
    live.press("h");
    assert_eq!(live.half_blocks(), Board::from_fn(120, 44, |x, y| x >= 15 && first.get(x - 15, y)));
    live.press(&"hk".repeat(50));
    assert_eq!(live.half_blocks().population(), 0);
    live.press(&format!("l{}", "lj".repeat(50)));
    assert_eq!(live.half_blocks(), first);
}

#[test]
fn the_corners_of_the_plane_can_be_seen_and_drawn_on() {
    for corner in ["hk", "lj"] {
        let mut live = paused("block");
        live.press(&"o".repeat(70));
        assert_eq!(live.half_blocks().population(), 0);
        assert!(live.dots(2, 4).population() > 0);
        for _ in 0..61 {
            live.press(&format!("{}i", corner.repeat(8)));
        }
        live.press(&format!("d{} ", corner.repeat(70)));
        assert!(live.status_line().contains("4611686018427387903,"), "{}", live.status_line());
        assert_eq!(live.status("population"), 5);
        live.press("df");
        assert!(live.dots(2, 4).population() >= 2);
    }
}

#[test]
fn drawn_cells_join_the_pattern() {
    let mut live = paused("blinker");
    live.press("dk l dnnnn");
    let drawn = Board::parse(".OO\nOOO\n").centred(20, 20);
    assert_eq!(live.half_blocks().trimmed(), drawn.after(4, Rule::conway(), Edges::Dead).trimmed());
}

#[test]
fn a_new_soup_fills_the_screen() {
    let mut live = paused("glider");
    live.press("hhhr");
    assert_eq!(live.status("population"), LIFE.board("--size=120x44", "").population());
    assert!(live.half_blocks().trimmed().height >= 43);
}

#[test]
fn the_status_says_died_or_settled() {
    let cases = [
        ("diehard", 129, "paused"),
        ("diehard", 130, "died"),
        ("block", 4, "settled"),
        ("pulsar", 20, "settled"),
        ("glider", 20, "paused"),
    ];
    for (pattern, generations, fate) in cases {
        let mut live = paused(pattern);
        for _ in 0..generations {
            live.press("n");
        }
        let expected = format!("population {}  {fate}", live.status("population"));
        assert!(live.status_line().contains(&expected), "{pattern}: {}", live.status_line());
    }
}

#[test]
fn ash_with_gliders_is_steady_and_a_gun_is_not() {
    let is_steady_at = |pattern: &str, generation| {
        let mut live = Live::new(&format!("{pattern} --speed=60"), 120, 24);
        live.press("]]]]");
        while live.status("generation") < generation {
            live.wait(50);
        }
        live.status_line().contains("steady")
    };
    assert!(!is_steady_at("r-pentomino", 1100));
    assert!(is_steady_at("r-pentomino", 2000));
    assert!(!is_steady_at("gosper-gun", 2000));
}

#[test]
fn an_edit_unsettles() {
    let mut live = paused("block");
    live.press("nnnnn");
    assert!(live.status_line().contains("settled"));
    live.press("dl d");
    assert!(!live.status_line().contains("settled"), "{}", live.status_line());
}

#[test]
fn the_game_waits_at_the_last_generation() {
    let mut live = Live::new("glider", 120, 24);
    live.press(&"]".repeat(70));
    live.wait(500);
    assert_eq!(live.status("generation"), 1 << 62);
    assert!(live.status_line().contains("no later generation"), "{}", live.status_line());
    live.press("n 0");
    assert_eq!(live.status("generation"), 0);
    live.quit();
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(16))]

    #[test]
    fn no_key_faults_on_any_screen(
        start in "gosper-gun|--edges=none --size=9|glider --rule=B0/S8",
        keys in r"([ dnhjkliofr0c?\[]|o{30}|\]n\[){0,30}",
        sizes in [(1..90u16, 1..30u16), (1..90u16, 1..30u16)],
    ) {
        Live::press_on_two_screens(&start, &keys, sizes);
    }
}

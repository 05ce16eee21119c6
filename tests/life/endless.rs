//! What scripts get on the endless plane: when it is taken, its window, and its files.

use pretty_assertions::assert_eq;
use proptest::prelude::*;

use crate::native::{Board, Edges, Rule};
use crate::support::*;

proptest! {
    #![proptest_config(ProptestConfig::with_cases(24))]

    #[test]
    fn the_window_is_the_middle_of_a_board_too_large_to_wrap(
        pattern in any_pattern(9, 9), width in 9..80usize, height in 9..20usize, steps in 0..20usize,
    ) {
        let large = pattern.centred(width + 42, height + 42);
        let large = large.after(steps, Rule::conway(), Edges::Dead);
        let expected = Board::from_fn(width, height, |x, y| large.get(x + 21, y + 21));
        let line = format!("- --edges=none --size={width}x{height} --generations={steps}");
        assert_eq!(LIFE.board(&line, pattern.to_string()), expected);
    }

    #[test]
    fn a_seed_gives_the_plane_and_a_board_one_soup(width in any_side(), height in any_side(), seed: u64) {
        let soup = format!("--size={width}x{height} --seed={seed} --print --population");
        assert_eq!(LIFE.run(&format!("{soup} --edges=none"), ""), LIFE.run(&soup, ""));
    }
}

#[test]
fn a_window_may_be_smaller_than_the_pattern() {
    assert_eq!(LIFE.run("- --edges=none --size=3x1 --print", "3obob3o!"), ".O.\n");
}

#[test]
fn a_pipe_gets_the_window_of_every_generation() {
    let output = LIFE.run("blinker --edges=none --size=3x1 --generations=2", "");
    assert_eq!(output, "OOO\n\n.O.\n\nOOO\n");
}

#[test]
fn rle_has_the_box_and_its_position() {
    let glider = |x: i64| format!("#CXRLE Pos={x},{x}\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n");
    assert_eq!(LIFE.run("- --edges=none --generations=8 --rle", glider(-70)), glider(-68));
    let line = format!("glider --edges=none --generations={} --rle", 1_u64 << 62);
    assert_eq!(LIFE.run(&line, ""), glider(1 << 60));

    let nothing = LIFE.run("diehard --edges=none --generations=130 --rle", "");
    assert_eq!(nothing, "#CXRLE Pos=0,0\nx = 0, y = 0, rule = B3/S23\n!\n");
}

/// By then the gliders are so far apart that no board holds them, so neither file needs a flag.
#[test]
fn a_run_goes_on_from_either_file() {
    let after = |generations: u64, result: &str| {
        LIFE.run(&format!("r-pentomino --edges=none --generations={generations} {result}"), "")
    };
    let expected = after((1 << 40) + 77, "--rle");
    for format in ["--rle", "--macrocell"] {
        assert_eq!(LIFE.run("- --generations=77 --rle", after(1 << 40, format)), expected);
    }
}

#[test]
fn a_macrocell_file_counts_on_from_the_generation_of_its_input() {
    let acorn =
        |generations| LIFE.run(&format!("acorn --generations={generations} --macrocell"), "");
    assert_eq!(LIFE.run("- --generations=20 --macrocell", acorn(7)), acorn(27));

    let cases = [
        (7, "--edges=torus", 10),
        (7, "--rule=B026/S1", 10),
        (i64::MAX - 4, "", i64::MAX - 1),
        (i64::MAX - 2, "", 3),
        (i64::MAX - 2, "--rule=B026/S1", 4),
    ];
    for (saved_at, flags, expected) in cases {
        let input = format!("#CXRLE Gen={saved_at}\nx = 3, y = 1\n3o!");
        let file =
            LIFE.run_with_warnings(&format!("- --generations=3 --macrocell {flags}"), input).0;
        assert!(file.contains(&format!("#G {expected}\n")), "{saved_at} {flags}: {file}");
    }
}

/// Without S8 the background blinks, so the cells of a file mean nothing without the phase.
#[test]
fn a_b0_run_goes_on_from_an_odd_generation() {
    let after = |generations: u32, result: &str| {
        LIFE.run(
            &format!("acorn --rule=B026/S1 --edges=none --generations={generations} {result}"),
            "",
        )
    };
    assert_eq!(after(7, "--population"), "25\n");
    for format in ["--rle", "--macrocell"] {
        for first in [2, 3] {
            let line = format!("- --edges=none --generations={} --rle", 7 - first);
            assert_eq!(
                LIFE.run(&line, after(first, format)),
                after(7, "--rle"),
                "{first} {format}"
            );
        }
    }
}

#[test]
fn a_grid_with_endless_sides_is_the_plane() {
    let file = |grid| format!("x = 3, y = 1, rule = B3/S23:{grid}\n3o!");
    let on_plane = "#CXRLE Pos=0,0\nx = 3, y = 1, rule = B3/S23\n3o!\n";
    assert_eq!(LIFE.run("- --rle", file("T0,0")), on_plane);
    assert_eq!(LIFE.run("- --rle --edges=none", file("T0,68")), on_plane);
    assert!(LIFE.run("- --rle --size=9", file("T0,0")).contains("T9,9"));
    assert!(LIFE.try_run("- --rle", file("T0,68")).unwrap_err().contains("endless"));
    assert!(WHITNEY.try_run("-", file("T0,0")).unwrap_err().contains("--size"));
}

#[test]
fn a_board_survives_a_macrocell_file() {
    for size in ["20x20", "71x13"] {
        let line = format!("glider --size={size} --edges=dead --generations=21");
        let file = LIFE.run(&format!("{line} --macrocell"), "");
        assert_eq!(LIFE.run("- --rle", file), LIFE.run(&format!("{line} --rle"), ""));
    }
}

#[test]
fn macrocell_takes_the_plane_in_and_out() {
    let file = LIFE.run("acorn --macrocell", "");
    assert_eq!(LIFE.run("- --generations=5206 --population", &file), "633\n");
    assert_eq!(LIFE.run("- --size=3 --generations=5206 --population", &file), "633\n");
    assert_eq!(LIFE.run("- --edges=torus --generations=5206 --population", &file), "35\n");
}

#[test]
fn what_the_plane_cannot_do_is_refused_with_a_way_out() {
    let cases = [
        ("- --edges=none --generations=4611686018427387905 --population", "o!", "at most 2^62"),
        ("- --print", "o20000bo!", "choose a window with --size"),
        ("- --size=100 --print", "o20000bo!", "--edges none"),
        ("gosper-gun --edges=none --generations=1099511627776 --rle", "", "use --macrocell"),
    ];
    for (line, input, cause) in cases {
        let message = LIFE.try_run(line, input).expect_err(line);
        assert!(message.contains(cause), "{line}: {message}");
    }
}

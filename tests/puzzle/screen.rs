//! The game on a terminal.

use std::thread;
use std::time::Duration;

use vt100::Color;

use crate::common::MASS;
use crate::common::pty::{DOWN, LEFT, Pty, RIGHT, UP};

const GREEN: Color = Color::Idx(2);
const YELLOW: Color = Color::Idx(3);
const TWO_MOVES: &str = "3 2 --board 1,2,3,0,4,5";

fn words(arguments: &str) -> Vec<&str> {
    ["run", "puzzle"].into_iter().chain(arguments.split(' ')).collect()
}

fn start(arguments: &str) -> Pty {
    let mut pty = Pty::mass(&words(arguments));
    pty.wait_for("q quit");
    pty
}

fn press(pty: &mut Pty, keys: &str, expected: &str) {
    pty.send(keys);
    pty.wait_for(expected);
}

/// The colours of the letter and of its ground.
fn colours(pty: &Pty, row: u16, column: u16) -> (Color, Color) {
    let cell = pty.screen().cell(row, column).unwrap();
    (cell.fgcolor(), cell.bgcolor())
}

#[test]
fn a_win_leaves_the_board_in_view_and_the_terminal_as_it_was() {
    let mut pty = start(TWO_MOVES);
    assert!(pty.screen().alternate_screen() && pty.screen().hide_cursor());
    pty.wait_for(" ┌───┬───┬───┐\n │ 1 │ 2 │ 3 │\n ├───┼───┼───┤\n │ ░ │ 4 │ 5 │\n └───┴───┴───┘");
    pty.wait_for("u undo  r redo  b restart  d new deal  h hint  s solve  q quit");
    pty.send(format!("{UP}{DOWN}{RIGHT}{LEFT}ll"));
    assert_eq!(pty.finish(), 0);
    pty.assert_restored();
    let text = pty.text();
    assert!(text.starts_with(" Puzzle 3x2\n Moves 6   Time "), "{text}");
    assert!(text.ends_with(" │ 4 │ 5 │ ░ │\n └───┴───┴───┘\nYou win!"), "{text}");
}

#[test]
fn tiles_in_place_and_the_hint_have_colours() {
    let mut pty = start(TWO_MOVES);
    assert_eq!([colours(&pty, 3, 3).0, colours(&pty, 5, 7).0], [GREEN, Color::Default]);
    press(&mut pty, "h", "Hint: l (right) slides tile 4.");
    assert_eq!(colours(&pty, 5, 7).1, YELLOW);
    press(&mut pty, "h", "slides tile 5.");
    assert_eq!(colours(&pty, 5, 3), (GREEN, Color::Default));
}

#[test]
fn no_color_means_no_styles() {
    let mut command = Pty::command(MASS, &words(TWO_MOVES));
    command.env("NO_COLOR", "1");
    let mut pty = Pty::start(command, 80, 24);
    pty.wait_for("q quit");
    press(&mut pty, "h", "Hint: l");
    assert!(!String::from_utf8_lossy(pty.transcript()).contains("\x1b[0;"));
    assert_eq!(colours(&pty, 3, 3), (Color::Default, Color::Default));
}

#[test]
fn the_seed_the_count_and_the_clock_are_shown() {
    let mut pty = start("--seed 1");
    pty.wait_for("Puzzle 4x4   Seed 1\n");
    pty.wait_for("Moves 0   Time 0:00");
    press(&mut pty, "kk", "Moves 2");
    pty.wait_until("the clock", |pty| pty.text().contains("Time ") && !pty.text().contains("0:00"));
    press(&mut pty, "u", "Moves 1");
    press(&mut pty, "rr", "Nothing to redo.");
    press(&mut pty, "b", "Moves 0   Time 0:00");
    pty.send("d");
    pty.wait_until("another seed", |pty| !pty.text().contains("Seed 1\n"));
    pty.send("q");
    assert_eq!(pty.finish(), 0);
    assert!(pty.text().ends_with("You gave up."));
    pty.assert_restored();
}

#[test]
fn the_clock_waits_for_the_first_move() {
    let mut pty = start("--seed 1");
    thread::sleep(Duration::from_millis(1200));
    press(&mut pty, "u", "Nothing to undo.");
    assert!(pty.text().contains("Time 0:00"), "{}", pty.text());
}

#[test]
fn typed_rows_start_the_game_without_a_further_line() {
    let mut pty = Pty::mass(&words("--board -"));
    press(&mut pty, "1 2 3\r4 _ 6\r7 5 8\r", " │ 4 │ ░ │ 6 │");
    pty.send("kl");
    assert_eq!(pty.finish(), 0);
    assert!(pty.text().ends_with("You win!"));
}

#[test]
fn an_empty_line_ends_a_mistyped_board() {
    let mut pty = Pty::mass(&words("--board -"));
    press(&mut pty, "1 2 3 4 0 6 7 5 9\r\r", "tile 9 is out of range");
    assert_eq!(pty.finish(), 1);
}

#[test]
fn it_solves_itself_until_a_key_is_pressed() {
    let mut pty = start("6 6 --seed 1");
    press(&mut pty, "s", "Solving.");
    press(&mut pty, "r", "Nothing to redo.");

    let mut pty = start(TWO_MOVES);
    pty.send("s");
    assert_eq!(pty.finish(), 0);
    assert!(pty.text().contains("Moves 2") && pty.text().ends_with("You win!"));
}

#[test]
fn the_layout_follows_the_size_of_the_terminal() {
    let mut pty = start("3 3 3 --seed 1");
    pty.wait_for("Layer 1           Layer 2           Layer 3");
    pty.wait_for("i/k change layer");
    pty.resize(40, 24);
    pty.wait_for("┘  └────┴────┴────┘\n Layer 3");
    pty.resize(46, 13);
    pty.wait_for("┌──────────┐  ┌──────────┐  ┌──────────┐");
    pty.resize(20, 5);
    pty.wait_for("Terminal too small");
    pty.resize(80, 24);
    pty.wait_for("Layer 1           Layer 2           Layer 3");
}

#[test]
fn the_view_follows_the_hole_through_a_board_that_does_not_fit() {
    let mut pty = start("10 10 10 --seed 1");
    pty.wait_for("too small for all 10 layers");
    press(&mut pty, &"k".repeat(9), "Layer 10");
    pty.wait_for("░░░");
    press(&mut pty, "ii", "Layer 8");
}

#[test]
fn ctrl_c_restores_the_terminal() {
    let mut pty = start("--seed 1");
    pty.interrupt();
    pty.assert_restored();
}

#[test]
fn a_long_search_shows_progress_on_standard_error() {
    let mut pty = Pty::shell(r#"exec "$MASS" run puzzle 7 7 --seed 1 --solve > /dev/null"#);
    pty.wait_for("moves deep");
    pty.interrupt();
}

#[test]
fn piped_keys_get_plain_text_on_a_terminal_too() {
    let game = r#""$MASS" run puzzle 3 2 --seed 1"#;
    let mut pty = Pty::shell(&format!("{game} --solve 2> /dev/null | {game}"));
    assert_eq!(pty.finish(), 0);
    assert!(pty.text().ends_with("You win!") && !pty.transcript().contains(&0x1b));
}

#[test]
fn a_dumb_terminal_plays_in_plain_text() {
    let mut pty = Pty::dumb(&words(TWO_MOVES));
    pty.wait_for(". 4 5");
    press(&mut pty, &format!("{RIGHT}\r"), "4 . 5");
    pty.send(RIGHT);
    assert_eq!(pty.finish(), 0);
    assert!(pty.text().ends_with("You win!") && !pty.transcript().contains(&0x1b));
    pty.assert_restored();
}

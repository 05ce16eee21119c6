//! `anon` on a terminal: keys need no Enter, and the terminal is left as it was found.

use pretty_assertions::assert_eq;

use crate::anon::solution;
use crate::common::pty::{CTRL_D, Pty};
use crate::native_anon::Board;

const SEED: u32 = 2;

/// A solvable game that waits for its first key.
fn start(flags: &[&str]) -> (Pty, Board) {
    let seed = SEED.to_string();
    let mut pty = Pty::mass(&[&["run", "anon", "2", "2", "--seed", &seed], flags].concat());
    let board = Board::deal(&[2, 2], SEED);
    wait_for_board(&mut pty, &board);
    pty.wait_until("keys without echo", |pty| !pty.has_first_settings());
    (pty, board)
}

#[track_caller]
fn wait_for_board(pty: &mut Pty, board: &Board) {
    pty.wait_for(board.frame().trim_start_matches("\x1b[;H").trim_end());
}

#[test]
fn each_key_redraws_the_board_until_the_win() {
    let (mut pty, mut board) = start(&[]);
    for key in solution(board.clone()).unwrap() {
        pty.send([key]);
        board.press(key);
        wait_for_board(&mut pty, &board);
    }
    assert_eq!(pty.finish(), 0);
    assert_eq!(pty.text().trim_end(), " 1  2\n 3  #\nYou win!");
    pty.assert_restored();
}

#[test]
fn q_and_the_end_of_input_give_up() {
    for key in ["q", CTRL_D] {
        let (mut pty, _) = start(&[]);
        pty.send(key);
        assert_eq!(pty.finish(), 0);
        assert_eq!(pty.text().lines().nth(2), Some("You lose :-)"));
        pty.assert_restored();
    }
}

#[test]
fn ctrl_c_interrupts() {
    let (mut pty, _) = start(&[]);
    pty.interrupt();
    pty.assert_restored();
}

#[test]
fn a_fault_in_the_middle_of_a_game_is_reported() {
    let (mut pty, _) = start(&["--fuel", "1500"]);
    pty.send("x".repeat(1000));
    assert_eq!(pty.finish(), 3);
    assert!(String::from_utf8_lossy(pty.transcript()).contains("out of fuel"));
    pty.assert_restored();
}

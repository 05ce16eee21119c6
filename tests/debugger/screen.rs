//! The full-screen view, on a pseudo-terminal.

use rustix::process::Signal;
use vt100::{Cell, Color};

use crate::SQUARES;
use crate::common::pty::{CTRL_C, CTRL_Z, LEFT, Pty, RIGHT};
use crate::common::{Folder, MASS};

const ESCAPE: &str = "\x1b";
const ANON: [&str; 6] = ["debug", "--seed", "1", "anon", "3", "3"];

fn start(source: &str) -> Pty {
    let folder = Folder::new();
    let mut pty = Pty::mass(&["debug", &folder.file("test.mass", source)]);
    pty.wait_for("q quit");
    pty
}

/// The text below the top line in the cells that `matter`.
fn text_where(pty: &Pty, matter: impl Fn(&Cell) -> bool) -> String {
    let (rows, columns) = pty.screen().size();
    let places = (1..rows).flat_map(|row| (0..columns).map(move |column| (row, column)));
    let cells = places.filter_map(|(row, column)| pty.screen().cell(row, column));
    cells.filter(|cell| matter(cell)).map(Cell::contents).collect()
}

#[track_caller]
fn wait_for_highlight(pty: &mut Pty, color: u8, text: &str) {
    let is_marked = |cell: &Cell| cell.inverse() && cell.fgcolor() == Color::Idx(color);
    pty.wait_until(text, |pty| text_where(pty, is_marked) == text);
}

#[track_caller]
fn press(pty: &mut Pty, keys: &str, expected: &str) {
    pty.send(keys);
    pty.wait_for(expected);
}

#[track_caller]
fn quit(mut pty: Pty) {
    pty.send("q");
    assert_eq!(pty.finish(), 0);
    pty.assert_restored();
}

#[test]
fn it_marks_the_expression_and_the_write() {
    let mut pty = start(SQUARES);
    press(&mut pty, &format!(":goto 10\rs{LEFT}"), "step 10: r (4105): 0 -> 1");
    wait_for_highlight(&mut pty, 2, "r = n * n");
    pty.wait_for("n=1 r=1");
    pty.wait_for("i=1");
    press(&mut pty, "e", "expansion");
    wait_for_highlight(&mut pty, 2, "W(4105, R(4104) * R(4104))");
    press(&mut pty, &format!("e{RIGHT}s"), "step 12: total");
    wait_for_highlight(&mut pty, 3, "1");
    press(&mut pty, "ptotal + 41\r", "total + 41 = 42");
    press(&mut pty, ":nonsense\r", "no command is called `nonsense`");
    press(&mut pty, "?", "step over a call");
    press(&mut pty, " ", "reverse-continue");
    press(&mut pty, "q", "MASS");
    quit(pty);
}

#[test]
fn the_puzzle_is_playable_and_its_screen_goes_back_in_time() {
    let mut pty = Pty::mass(&ANON);
    press(&mut pty, "c", "the program waits for a key");
    pty.wait_for(" 1  7  #");
    press(&mut pty, "j", " 1  #  7");
    press(&mut pty, "k", " 5  #  6");
    press(&mut pty, ESCAPE, "interrupted");
    press(&mut pty, "whole\rr", "hole (15): 1 -> 4");
    pty.wait_for(" 1  #  7");
    press(&mut pty, "gboard 3\r", "5 0 6");
    press(&mut pty, "r", "hole (15): 2 -> 1");
    pty.wait_for("1 0 7");
    pty.wait_for(" 1  7  #");
    press(&mut pty, ":delete\rcq", "You lose");
    pty.wait_for("ended with status 0");
    quit(pty);
}

#[test]
fn a_programs_escape_codes_act_only_on_its_own_screen() {
    let mut pty = start(r#"do 1 { print("old\e[2J\e[2;3H\e[3%dm%d\e[?1049l\e[?25h", 5, 6 * 7); }"#);
    press(&mut pty, "c", "ended");
    let is_magenta = |cell: &Cell| cell.fgcolor() == Color::Idx(5);
    pty.wait_until("its colour", |pty| text_where(pty, is_magenta) == "42");
    assert!(pty.screen().alternate_screen() && pty.screen().hide_cursor());
    pty.send("b<");
    pty.wait_until("an empty screen", |pty| text_where(pty, is_magenta).is_empty());
    quit(pty);
}

#[test]
fn piped_input_goes_to_the_program_and_the_keys_to_the_debugger() {
    let mut pty = Pty::shell(&format!("printf jq | \"$MASS\" {}", ANON.join(" ")));
    pty.wait_for("q quit");
    press(&mut pty, "c", "ended with status 0");
    pty.wait_for(" 1  #  7");
    quit(pty);
}

#[test]
fn every_kind_of_long_run_can_be_interrupted() {
    for wait in ["loop {}", "sleep(1 << 62);", "get();", "loop { key(1); }"] {
        for key in [ESCAPE, CTRL_C] {
            let mut pty = start(&format!("do 1 {{ {wait} }}"));
            press(&mut pty, "c", "Esc interrupt");
            press(&mut pty, key, "interrupted");
            press(&mut pty, "<", "step 0: the start");
            quit(pty);
        }
    }
}

#[test]
fn it_follows_the_size_of_the_window() {
    let mut pty = start(SQUARES);
    pty.resize(20, 5);
    pty.wait_for("The window must be");
    pty.resize(132, 50);
    pty.wait_until("keys on the last row", |pty| {
        pty.screen().rows(0, 132).nth(49).is_some_and(|row| row.ends_with("z zoom"))
    });
    quit(pty);
}

#[test]
fn a_signal_leaves_the_terminal_whole() {
    for signal in [Signal::TERM, Signal::HUP, Signal::QUIT] {
        let mut pty = start("do 1 { loop {} }");
        if signal == Signal::TERM {
            press(&mut pty, "c", "running");
        }
        pty.signal(signal);
        pty.finish_by_signal(signal);
        pty.assert_restored();
    }
}

#[test]
fn ctrl_z_lends_the_terminal_and_fg_draws_again() {
    let mut pty = Pty::shell("set -m; \"$MASS\" debug anon; echo shell; read x; fg");
    pty.wait_for("q quit");
    press(&mut pty, CTRL_Z, "shell");
    pty.assert_restored();
    press(&mut pty, "\r", "step 0: the start");
    quit(pty);
}

#[test]
fn without_colour_the_mark_still_shows() {
    let mut command = Pty::command(MASS, &ANON);
    command.env("NO_COLOR", "1");
    let mut pty = Pty::start(command, 80, 24);
    press(&mut pty, "whole\rc", "watchpoint 1");
    pty.wait_until("the mark", |pty| text_where(pty, Cell::inverse).contains("hole = place"));
    assert_eq!(text_where(&pty, |cell| cell.fgcolor() != Color::Default), "");
    quit(pty);
}

#[test]
fn without_colour_one_sees_a_call_run_down_the_guards() {
    let mut command = Pty::command(MASS, &ANON);
    command.env("NO_COLOR", "1");
    let mut pty = Pty::start(command, 80, 24);
    press(&mut pty, "Bflat\rc:operand\r", "only in the expansion");
    press(&mut pty, "o", "▸[✓a - 1] do 1 help {");
    pty.wait_for("»leave();");
    pty.wait_for("✓ true ✗ false » skipped · to come ▸ running");
    press(&mut pty, "oooo", "▸[✗a - 3] do 3 flat {");
    press(&mut pty, "e", "✓a - 2 || »f(1) & 0");
    assert_eq!(text_where(&pty, Cell::inverse).trim(), "expansion a - 3");
    press(&mut pty, "O", "·a - 3");
    quit(pty);
}

#[test]
fn a_game_as_high_as_the_window_is_seen_whole_while_it_runs() {
    for rows in [22, 23, 24] {
        for wait in ["key(-1);", "loop { sleep(20); }", "loop {}"] {
            let draw = format!(r#"for (row, 0, {rows}) {{ print("\e[%dH<%d>", row + 1, row); }}"#);
            let mut pty = start(&format!("do 1 {{ {draw} {wait} }}"));
            pty.send("c");
            pty.wait_until("every row, and the way out", |pty| {
                let text = pty.text();
                (0..rows).all(|row| text.contains(&format!("<{row}>"))) && text.contains("Esc")
            });
            press(&mut pty, ESCAPE, "interrupted");
            quit(pty);
        }
    }
}

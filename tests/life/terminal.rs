//! `life` on a real pseudo-terminal.

use portable_pty::CommandBuilder;

use crate::common::pty::{DOWN, Pty, RIGHT};
use crate::common::{MASS, mass};

#[test]
fn it_runs_pauses_steps_draws_and_quits() {
    let mut pty = Pty::mass(&["run", "life", "blinker", "--paused"]);
    pty.wait_for("generation 0  population 3  paused");
    assert!(pty.screen().alternate_screen() && pty.screen().hide_cursor());
    assert!(pty.text().contains("▄▄▄"), "{}", pty.text());
    pty.send("n");
    pty.wait_for("generation 1  population 3");
    pty.send(format!("d{RIGHT}{RIGHT}{DOWN} "));
    pty.wait_for("population 4  drawing at 3,1");
    pty.send("d?");
    pty.wait_for("reseed with a new soup");
    pty.send("? ");
    pty.wait_for("population 3  speed 15/s");
    pty.send("q");
    assert_eq!(pty.finish(), 0);
    pty.assert_restored();
}

#[test]
fn it_follows_a_resize() {
    let mut pty = Pty::mass(&["run", "life"]);
    pty.wait_for("80x44 torus");
    pty.resize(100, 30);
    pty.wait_until("the status at the new bottom", |pty| {
        pty.screen().rows(0, 100).nth(28).is_some_and(|row| row.contains("100x56 torus"))
    });
    pty.interrupt();
    pty.assert_restored();
}

#[test]
fn it_ends_after_the_last_generation_and_leaves_the_board() {
    let mut pty = Pty::mass(&["run", "life", "block", "--generations", "3"]);
    assert_eq!(pty.finish(), 0);
    pty.assert_restored();
    let text = pty.text();
    assert!(text.contains("▄▄") && text.contains("generation 3  population 4"), "{text}");
}

#[test]
fn a_piped_pattern_still_takes_keys() {
    let mut pty = Pty::shell("echo '3o!' | $MASS run life - --paused");
    pty.wait_for("generation 0  population 3");
    pty.send("nq");
    assert_eq!(pty.finish(), 0);
    pty.assert_restored();
}

#[test]
fn no_color_is_honoured() {
    let is_green = |command: CommandBuilder| {
        let mut pty = Pty::start(command, 80, 24);
        pty.wait_for("population 4");
        pty.screen().cell(10, 39).unwrap().fgcolor() == vt100::Color::Idx(2)
    };
    let mut command = Pty::command(MASS, &["run", "life", "block"]);
    assert!(is_green(command.clone()));
    command.env("NO_COLOR", "1");
    assert!(!is_green(command));
}

#[test]
fn a_long_run_shows_its_progress() {
    let flags = ["--edges=torus", "--population", "--generations", "99999999999"];
    let mut pty = Pty::mass(&[&["run", "life", "glider"], &flags[..]].concat());
    pty.wait_for("of 99999999999 (0%) after ");
    assert!(!pty.screen().alternate_screen());
    pty.interrupt();
}

#[test]
fn keys_work_during_a_step_that_would_take_hours() {
    let mut pty = Pty::mass(&["run", "life", "--edges=none", "--rule=B2/S", "--paused"]);
    pty.wait_for("generation 0");
    pty.send(format!("{}n", "]".repeat(40)));
    pty.wait_for("step 2^40");
    pty.send("?");
    pty.wait_for("reseed with a new soup");
    pty.send("q");
    assert_eq!(pty.finish(), 0);
}

#[test]
fn a_dumb_terminal_gets_what_a_pipe_gets() {
    let words = ["run", "life", "blinker", "--size", "5x5", "--generations", "2"];
    let mut pty = Pty::dumb(&words);
    assert_eq!(pty.finish(), 0);
    assert_eq!(pty.transcript(), mass(&words).success().replace('\n', "\r\n").as_bytes());
}

//! Keys, and the state that a real terminal is left in.

use std::io::Read;
use std::os::unix::process::ExitStatusExt;

use portable_pty::{PtySize, native_pty_system};
use rustix::process::Signal;

use crate::common::MASS;
use crate::common::pty::{CTRL_C, CTRL_D, LEFT, Pty, UP, spawn};
use crate::{SHOW_KEYS, Script};

/// Changes all that a careless program could leave changed.
pub const TAKE_SCREEN: &str = r#"key(0); print("\e[?1049h\e[?25l\e[?1000h\e[?1h\e[1;31mready");"#;

fn start(script: &Script) -> Pty {
    let mut pty = Pty::mass(&script.words(&[]));
    pty.wait_for("ready");
    pty
}

#[test]
fn keys_need_no_enter_and_are_not_echoed() {
    let script = Script::doing(SHOW_KEYS);
    let mut pty = start(&script);
    pty.send(format!("x\r{UP}\x1b[15~\x1bOP\x1b[1;5C{LEFT}\x1b"));
    pty.wait_for("27");
    pty.send(CTRL_D);
    assert_eq!(pty.finish(), 0);
    assert_eq!(pty.transcript(), b"ready 120 10 256 258 259 27 -1 ");
    pty.assert_restored();
}

#[test]
fn a_key_with_alt_is_dropped_whole() {
    let script = Script::doing(SHOW_KEYS);
    let mut pty = start(&script);
    for key in ["\r", "\t", UP, "[1;3A", "é", "€", "\x7f", "x"] {
        pty.send(format!("\x1b{key}."));
    }
    pty.send("\x1b\x1b");
    pty.wait_for("27 27");
    pty.send("q");
    assert_eq!(pty.finish(), 0);
    assert_eq!(pty.text(), format!("ready {}27 27 113 ", "46 ".repeat(8)));
}

#[test]
fn get_reads_an_edited_line_even_after_key() {
    let script = Script::doing(r#"print("ready %d ", key(1)); print("got %c", get());"#);
    let mut pty = start(&script);
    pty.send("x\x7fy\r");
    assert_eq!(pty.finish(), 0);
    assert_eq!(pty.text(), "ready -2 y\ngot y");
}

#[test]
fn keys_come_from_a_pipe_until_it_is_opened_as_a_file() {
    let script = Script::doing(&format!("put(key(-1)); open(1); put(read()); {SHOW_KEYS}"));
    let mut pty = Pty::shell(&format!("echo xyz | \"$MASS\" run '{}' -", script.path));
    pty.wait_for("ready");
    pty.send("q");
    assert_eq!(pty.finish(), 0);
    assert_eq!(pty.text(), "xyready 113 ");
    pty.assert_restored();
}

#[test]
fn the_program_learns_the_size_and_whether_to_use_colour() {
    let script = Script::doing(
        r#"loop { print("%d%d%d %d %dx%d\n", tty(0), tty(1), tty(2), color(), columns(), rows());
                  key(-1) == 'q' }"#,
    );
    let mut command = Pty::command(MASS, &script.words(&[]));
    let mut pty = Pty::start(command.clone(), 100, 30);
    pty.wait_for("111 1 100x30");
    pty.resize(50, 10);
    pty.send(" ");
    pty.wait_for("111 1 50x10");
    command.env("NO_COLOR", "1");
    Pty::start(command.clone(), 100, 30).wait_for("111 0 100x30");
    command.env_remove("NO_COLOR");
    command.env("TERM", "dumb");
    Pty::start(command, 100, 30).wait_for("100 0 100x30");
    Pty::shell(&format!("stty rows 0 cols 0; exec \"$MASS\" run '{}'", script.path))
        .wait_for("111 1 80x24");
}

#[test]
fn the_terminal_is_restored_after_every_end() {
    let ends = [
        ("0", 0, ""),
        ("exit(7)", 7, ""),
        (r#"fail("refused")"#, 1, "refused"),
        ("1 / (argc() - 1)", 3, "zero"),
    ];
    for (end, status, message) in ends {
        let script = Script::doing(&format!("{TAKE_SCREEN} key(-1); {end}"));
        let mut pty = start(&script);
        assert!(pty.screen().alternate_screen() && !pty.has_first_settings());
        pty.send(" ");
        assert_eq!(pty.finish(), status);
        pty.assert_restored();
        assert!(pty.text().contains(message), "{}", pty.text());
    }
}

#[test]
fn the_terminal_is_restored_after_a_signal() {
    for wait in ["loop {}", "key(-1);", "sleep(1 << 62);", r#"loop { print("\rready"); }"#] {
        for signal in [Signal::INT, Signal::TERM, Signal::HUP, Signal::QUIT] {
            let script = Script::doing(&format!("{TAKE_SCREEN} {wait}"));
            let mut pty = start(&script);
            if signal == Signal::INT {
                pty.send(CTRL_C);
            } else {
                pty.signal(signal);
            }
            pty.finish_by_signal(signal);
            pty.assert_restored();
        }
    }
}

#[test]
fn a_game_leaves_the_terminal_as_it_found_it() {
    // This seed deals a line of two that is one move from won.
    let games = [(["2", "1"], "jl"), (["4", "4"], "q"), (["4", "4"], CTRL_C)];
    for ([width, height], keys) in games {
        let mut pty = Pty::mass(&["run", "anon", width, height, "--seed", "2"]);
        pty.wait_until("the first wait for a key", |pty| !pty.has_first_settings());
        pty.send(keys);
        if keys == CTRL_C {
            pty.finish_by_signal(Signal::INT);
        } else {
            assert_eq!(pty.finish(), 0);
        }
        assert_eq!(pty.text().contains("You win!"), width == "2", "{}", pty.text());
        pty.assert_restored();
    }
}

#[test]
fn line_drawing_is_turned_off_before_a_message() {
    let script = Script::doing(r#"print("\e)0%clqk\n", 14); fail("refused");"#);
    let mut pty = Pty::mass(&script.words(&[]));
    assert_eq!(pty.finish(), 1);
    assert_eq!(pty.transcript(), b"\x1b)0\x0elqk\r\n\x0f\x1b)Brefused\r\n");
}

#[test]
fn a_message_starts_on_a_line_of_its_own() {
    for printed in ["text", r"text\n"] {
        let script = Script::doing(&format!(r#"print("{printed}"); fail("refused");"#));
        let mut pty = Pty::mass(&script.words(&[]));
        assert_eq!(pty.finish(), 1);
        assert_eq!(pty.transcript(), b"text\r\nrefused\r\n");
    }
}

#[test]
fn the_process_ends_when_its_terminal_vanishes() {
    for wait in ["loop {}", "loop { key(-1); }", "sleep(1 << 62);", "loop { put('.'); }"] {
        // Only a controlling terminal sends a signal as it goes.
        for controlling in [true, false] {
            let script = Script::doing(&format!("{TAKE_SCREEN} {wait}"));
            let mut command = Pty::command(MASS, &script.words(&[]));
            command.set_controlling_tty(controlling);
            let pty = native_pty_system().openpty(PtySize::default()).unwrap();
            let mut child = spawn(&*pty.slave, command);
            pty.master.try_clone_reader().unwrap().read_exact(&mut [0]).unwrap();
            drop(pty);
            assert_eq!(child.wait().unwrap().signal(), Some(Signal::HUP.as_raw()), "{wait}");
        }
    }
}

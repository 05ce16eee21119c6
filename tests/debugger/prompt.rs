//! `--plain` on a terminal, and Ctrl-C in a script.

use crate::common::Folder;
use crate::common::pty::{CTRL_C, CTRL_D, Pty};

const ENDLESS: &str = r#"cell n; do 1 { print("go\n"); loop { n += 1; } }"#;

#[test]
fn enter_repeats_a_move_and_ctrl_c_ends_only_the_run() {
    let folder = Folder::new();
    let mut pty = Pty::mass(&["debug", "--plain", &folder.file("test.mass", ENDLESS)]);
    pty.wait_for("(mass)");
    pty.send("step\r\r");
    pty.wait_for("step 2: call state 1");
    pty.send("continue\r");
    pty.wait_for("\ngo");
    pty.send(CTRL_C);
    pty.wait_for("\ninterrupted, step ");
    pty.send("print n >= 0\r");
    pty.wait_for("n >= 0 = 1");
    pty.send(CTRL_D);
    assert_eq!(pty.finish(), 0);
    pty.assert_restored();
}

#[test]
fn the_program_gets_keys_and_the_prompt_gets_lines() {
    let folder = Folder::new();
    let program = folder.file("test.mass", r#"cell k; do 1 { print("key?"); k = key(-1); }"#);
    let mut pty = Pty::mass(&["debug", "--plain", &program]);
    pty.send("c\r");
    pty.wait_for("key?");
    pty.send("*");
    pty.wait_until("a prompt", |pty| pty.text().matches("(mass)").count() == 2);
    pty.send("print k\rq\r");
    assert_eq!(pty.finish(), 0);
    assert!(pty.text().contains("k = 42"));
    pty.assert_restored();
}

#[test]
fn a_script_goes_on_after_one_ctrl_c_and_ends_at_the_second() {
    let folder = Folder::new();
    let script = folder.file("script", "continue\nprint 6 * 7\ncontinue\nprint 99");
    let mut pty = Pty::mass(&["debug", "--script", &script, &folder.file("test.mass", ENDLESS)]);
    pty.wait_for("go");
    pty.send(CTRL_C);
    pty.wait_for("6 * 7 = 42");
    pty.interrupt();
    assert!(!pty.text().contains("99 = 99"));
}

#[test]
fn a_dumb_terminal_gets_the_prompt() {
    let mut pty = Pty::dumb(&["debug", "anon"]);
    pty.wait_for("(mass)");
    assert!(!pty.screen().alternate_screen());
    pty.send("quit\r");
    assert_eq!(pty.finish(), 0);
}

/// The pause is far longer than anything that the clock should count, so no speed is measured.
#[test]
fn time_stands_still_at_the_prompt() {
    let folder = Folder::new();
    let program = folder.file("test.mass", "cell x, y; do 1 { x = time(); y = time() - x; }");
    let mut pty = Pty::mass(&["debug", "--plain", &program]);
    pty.send("goto 4\r");
    pty.wait_for("step 4: x");
    std::thread::sleep(std::time::Duration::from_secs(2));
    pty.send("continue\rprint y / 2000\r");
    pty.wait_for("y / 2000 = 0");
}

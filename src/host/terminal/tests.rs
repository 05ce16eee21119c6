//! No program can cause a panic, so this test binary plays the part of one that does.

use std::env;
use std::io::Read;

use portable_pty::{CommandBuilder, PtySize, native_pty_system};

use super::*;

const ROLE: &str = "MASS_TEST_PANICS";

#[test]
fn a_panic_restores_the_terminal_and_shows_its_message() {
    if env::var_os(ROLE).is_some() {
        let mut host = TerminalHost::new(false).unwrap();
        host.write(Stream::Output, b"\x1b[?1049h\x1b[?25l\x1b[31m").unwrap();
        host.ask(Question::Key(Some(0))).unwrap();
        host.write(Stream::Output, b"\x1b[2J").unwrap();
        panic!("on purpose");
    }

    let pty = native_pty_system().openpty(PtySize::default()).unwrap();
    let settings = pty.master.get_termios();
    let mut command = CommandBuilder::new(env::current_exe().unwrap());
    command.args(["--nocapture", "a_panic_restores_the_terminal"]);
    command.env(ROLE, "1");
    command.env("RUST_BACKTRACE", "0");
    let mut child = pty.slave.spawn_command(command).unwrap();
    drop(pty.slave);
    let mut shown = Vec::new();
    pty.master.try_clone_reader().unwrap().read_to_end(&mut shown).unwrap();
    assert!(!child.wait().unwrap().success());

    let mut parser = vt100::Parser::new(100, 80, 0);
    parser.process(&shown);
    let screen = parser.screen();
    assert!(screen.contents().contains("on purpose"), "{}", screen.contents());
    assert!(!screen.alternate_screen() && !screen.hide_cursor());
    assert_eq!(screen.fgcolor(), vt100::Color::Default);
    assert_eq!(pty.master.get_termios(), settings);
}

//! No program can panic, or miss a signal at will, so this test binary plays the part of one.

use std::env;
use std::io::Read;
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, ExitStatus};
use std::time::Duration;

use portable_pty::{CommandBuilder, PtySize, native_pty_system};
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::low_level::raise;

use super::*;

const ROLE: &str = "MASS_TEST_ROLE";

#[test]
fn a_panic_restores_the_terminal_and_shows_its_message() {
    if env::var_os(ROLE).is_some() {
        let mut host = take_screen();
        host.write(Stream::Output, b"\x1b[2J").unwrap();
        panic!("on purpose");
    }

    let (status, text) = play("a_panic_restores_the_terminal");
    assert!(status.code() == Some(101) && text.contains("on purpose"), "{text}");
}

#[test]
fn a_second_unnoticed_signal_ends_the_process() {
    if env::var_os(ROLE).is_some() {
        let _host = take_screen();
        raise(SIGINT).unwrap();
        raise(SIGTERM).unwrap();
        return thread::sleep(Duration::from_secs(30));
    }
    assert_eq!(play("a_second_unnoticed_signal").0.signal(), Some(SIGTERM));
}

#[test]
fn forgotten_interrupts_do_not_add_up_and_a_late_one_counts() {
    if env::var_os(ROLE).is_some() {
        let mut host = take_screen();
        for _ in 0..3 {
            raise(SIGINT).unwrap();
            thread::sleep(Duration::from_millis(50));
            assert!(host.attend().is_err());
            host.forget_interrupt();
        }
        raise(SIGINT).unwrap();
        thread::sleep(Duration::from_millis(1500));
        return assert_eq!(host.finish(), Err(Shutdown::Interrupted));
    }
    let (status, text) = play("forgotten_interrupts_do_not_add_up");
    assert!(status.success() && text.contains("1 passed"), "{status}: {text}");
}

fn take_screen() -> TerminalHost {
    let mut host = TerminalHost::new(Sleep::Wait).unwrap();
    host.write(Stream::Output, b"\x1b[?1049h\x1b[?25l\x1b[31m").unwrap();
    host.ask(Question::Key(Some(0))).unwrap();
    host
}

/// Runs a test in its role on a terminal, which it must restore. Gives the status and the screen.
fn play(test: &str) -> (ExitStatus, String) {
    let pty = native_pty_system().openpty(PtySize::default()).unwrap();
    let settings = pty.master.get_termios();
    let mut command = CommandBuilder::new(env::current_exe().unwrap());
    command.args(["--nocapture", test]);
    command.env(ROLE, "1");
    command.env("RUST_BACKTRACE", "0");
    let child: Box<dyn portable_pty::Child> = pty.slave.spawn_command(command).unwrap();
    drop(pty.slave);
    let mut shown = Vec::new();
    pty.master.try_clone_reader().unwrap().read_to_end(&mut shown).unwrap();
    let status = child.downcast::<Child>().unwrap().wait().unwrap();

    let mut parser = vt100::Parser::new(100, 80, 0);
    parser.process(&shown);
    let screen = parser.screen();
    assert!(!screen.alternate_screen() && !screen.hide_cursor());
    assert_eq!(screen.fgcolor(), vt100::Color::Default);
    assert_eq!(pty.master.get_termios(), settings);
    (status, screen.contents())
}

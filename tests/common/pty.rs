//! Drives a process on a real pseudo-terminal, and reads the screen that a user would see.

use std::io::{Read, Write};
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, ExitStatus};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use portable_pty::{ChildKiller, CommandBuilder, MasterPty, PtySize, SlavePty, native_pty_system};
use rustix::process::{Pid, Signal, kill_process};
use vt100::Screen;

use super::MASS;
use super::signals::let_children_take_signals;

pub const CTRL_C: &str = "\x03";
pub const CTRL_D: &str = "\x04";
pub const CTRL_Z: &str = "\x1a";
pub const UP: &str = "\x1b[A";
pub const DOWN: &str = "\x1b[B";
pub const RIGHT: &str = "\x1b[C";
pub const LEFT: &str = "\x1b[D";

/// How long to wait before calling a test hung. No passing test waits this out.
const PATIENCE: Duration = Duration::from_secs(60);
/// How often to look again at what changes without output, such as the terminal's settings.
const GLANCE: Duration = Duration::from_millis(10);

pub struct Pty {
    master: Box<dyn MasterPty + Send>,
    child: Child,
    keyboard: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
    output_ended: bool,
    transcript: Vec<u8>,
    parser: vt100::Parser,
    first_settings: String,
}

impl Pty {
    /// Starts `mass` on a terminal of 80 by 24.
    pub fn mass(arguments: &[&str]) -> Self {
        Self::start(Self::command(MASS, arguments), 80, 24)
    }

    /// Does the same with `TERM=dumb`.
    pub fn dumb(arguments: &[&str]) -> Self {
        let mut command = Self::command(MASS, arguments);
        command.env("TERM", "dumb");
        Self::start(command, 80, 24)
    }

    /// Starts a shell script, for pipes and redirections. In it, `$MASS` is the binary.
    pub fn shell(script: &str) -> Self {
        Self::start(Self::command("sh", &["-c", script]), 80, 24)
    }

    /// A command with colour on, to adjust before [`Pty::start`].
    pub fn command(program: &str, arguments: &[&str]) -> CommandBuilder {
        let mut command = CommandBuilder::new(program);
        command.args(arguments);
        command.cwd(env!("CARGO_MANIFEST_DIR"));
        command.env("MASS", MASS);
        command.env("TERM", "xterm-256color");
        command.env_remove("NO_COLOR");
        command
    }

    pub fn start(command: CommandBuilder, columns: u16, rows: u16) -> Self {
        let pair = native_pty_system().openpty(size(columns, rows)).expect("a pseudo-terminal");
        let first_settings = settings(&*pair.master);
        let child = spawn(&*pair.slave, command);
        let mut reader = pair.master.try_clone_reader().unwrap();
        let (sender, output) = mpsc::sync_channel(16);
        thread::spawn(move || {
            let mut chunk = [0; 4096];
            while let Ok(length @ 1..) = reader.read(&mut chunk)
                && sender.send(chunk[..length].to_vec()).is_ok()
            {}
        });
        Self {
            keyboard: pair.master.take_writer().unwrap(),
            master: pair.master,
            child,
            output,
            output_ended: false,
            transcript: Vec::new(),
            parser: vt100::Parser::new(rows, columns, 0),
            first_settings,
        }
    }

    /// Types `keys`.
    pub fn send(&mut self, keys: impl AsRef<[u8]>) {
        self.keyboard.write_all(keys.as_ref()).expect("the terminal takes keys");
    }

    pub fn signal(&self, signal: Signal) {
        kill_process(Pid::from_child(&self.child), signal).expect("the process is there");
    }

    pub fn resize(&mut self, columns: u16, rows: u16) {
        self.parser.screen_mut().set_size(rows, columns);
        self.master.resize(size(columns, rows)).unwrap();
    }

    /// The screen as of the last wait.
    pub fn screen(&self) -> &Screen {
        self.parser.screen()
    }

    /// The text on the screen as of the last wait.
    pub fn text(&self) -> String {
        self.screen().contents()
    }

    /// Every byte that the terminal was sent up to the last wait.
    pub fn transcript(&self) -> &[u8] {
        &self.transcript
    }

    /// Whether echo, line editing and every other setting are as they were at the start.
    pub fn has_first_settings(&self) -> bool {
        settings(&*self.master) == self.first_settings
    }

    /// Waits until the screen shows `text`.
    #[track_caller]
    pub fn wait_for(&mut self, text: &str) {
        self.wait_until(text, |pty| pty.text().contains(text));
    }

    /// Waits until `holds`. If it never does, the failure says `what` and shows the screen.
    #[track_caller]
    pub fn wait_until(&mut self, what: &str, mut holds: impl FnMut(&Self) -> bool) {
        let deadline = Instant::now() + PATIENCE;
        while !holds(self) {
            let hopeless = self.output_ended || Instant::now() > deadline;
            assert!(!hopeless, "waited in vain for {what:?}; the screen:\n{}", self.text());
            match self.output.recv_timeout(GLANCE) {
                Ok(bytes) => {
                    self.parser.process(&bytes);
                    self.transcript.extend(bytes);
                }
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => self.output_ended = true,
            }
        }
    }

    /// Waits for the process to exit, and returns its status.
    #[track_caller]
    pub fn finish(&mut self) -> u32 {
        let status = self.wait_for_end();
        let code =
            status.code().unwrap_or_else(|| panic!("{status}; the screen:\n{}", self.text()));
        code.cast_unsigned()
    }

    /// Waits for the process to end, and checks that `signal` killed it.
    #[track_caller]
    pub fn finish_by_signal(&mut self, signal: Signal) {
        let status = self.wait_for_end();
        assert_eq!(
            status.signal(),
            Some(signal.as_raw()),
            "{status}; the screen:\n{}",
            self.text()
        );
    }

    /// Presses Ctrl-C, and checks that the process dies of it.
    #[track_caller]
    pub fn interrupt(&mut self) {
        self.send(CTRL_C);
        self.finish_by_signal(Signal::INT);
    }

    #[track_caller]
    fn wait_for_end(&mut self) -> ExitStatus {
        self.wait_until("the end", |pty| pty.output_ended);
        self.child.wait().unwrap()
    }

    /// Checks that the terminal is as it was found: echo, cursor, colours and the main screen.
    #[track_caller]
    pub fn assert_restored(&self) {
        let (screen, fresh) = (self.screen(), vt100::Parser::default());
        assert_eq!(settings(&*self.master), self.first_settings);
        assert!(!screen.hide_cursor(), "the cursor is hidden");
        assert!(!screen.alternate_screen(), "the alternate screen is up");
        assert_eq!(screen.attributes_formatted(), fresh.screen().attributes_formatted());
        assert_eq!(screen.input_mode_formatted(), fresh.screen().input_mode_formatted());
    }
}

impl Drop for Pty {
    fn drop(&mut self) {
        if let Ok(None) = self.child.try_wait() {
            // This hangs up first, so that a shell's jobs end too.
            let _ = ChildKiller::kill(&mut self.child);
            let _ = self.child.wait();
        }
    }
}

/// Starts `command` on a terminal, as a child whose status tells signals apart.
pub fn spawn(terminal: &dyn SlavePty, command: CommandBuilder) -> Child {
    let_children_take_signals();
    let child: Box<dyn portable_pty::Child> =
        terminal.spawn_command(command).expect("the command starts");
    *child.downcast().expect("on Unix, the child is the standard library's")
}

fn size(cols: u16, rows: u16) -> PtySize {
    PtySize { rows, cols, ..PtySize::default() }
}

fn settings(master: &dyn MasterPty) -> String {
    let all = master.get_termios().expect("the terminal's settings");
    format!("{:?}", (all.input_flags, all.output_flags, all.local_flags, all.control_chars))
}

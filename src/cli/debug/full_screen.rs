//! The debugger's screen on a real terminal. Every byte goes through the terminal host, which
//! undoes what they did however the process ends.

use std::process::ExitCode;
use std::time::{Duration, Instant};

use ratatui::backend::{Backend, CrosstermBackend};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Color;

use super::console::{Awaited, Console};
use super::flags::Flags;
use super::setup::{opening_command, test_world, with_session};
use crate::cli::drive::terminal;
use crate::cli::report::Failure;
use crate::cli::subject::Subject;
use crate::debug::ScreenSize;
use crate::host::Shutdown;
use crate::host::keys::TIMEOUT;
use crate::terminal::commands::{Reply, Session};
use crate::terminal::host::{Sleep, TerminalHost, User, color_allowed, continuations};
use crate::terminal::screen::{Activity, ESCAPE, View};
use crate::{Host, Question, Stream, Suspend};

/// Switches to the alternate screen, hides the cursor, and stops wrapping at the last column.
const TAKE_SCREEN: &[u8] = b"\x1b[?1049h\x1b[?25l\x1b[?7l";
const CLEAR: &[u8] = b"\x1b[2J";
const CTRL_E: i64 = 0x05;
const CTRL_L: i64 = 0x0c;

const GREETING: &str = "Press s for a step, o for an operand, or c to run. Esc stops a run.";
/// How often a run is drawn.
const FRAME: Duration = Duration::from_millis(40);
/// A move that is over in this time is not drawn while it is under way, which would only flicker.
const BRIEF_MOVE: Duration = Duration::from_millis(150);
/// How often an idle screen looks at the size of its window.
const IDLE_POLL: Duration = Duration::from_millis(100);
/// A window that is wider or higher than this is used only in part.
const MAX_WINDOW: i64 = 1000;
/// The least that a program is told of its terminal's width and height.
const MIN_COLUMNS: u16 = 80;
const MIN_ROWS: u16 = 24;

/// Holds a whole session.
pub fn run(subject: &Subject<Flags>) -> Result<ExitCode, Failure> {
    let machine_flags = &subject.loaded.machine;
    let test = test_world(subject)?;
    let mut terminal = terminal(machine_flags)?;
    let user = terminal.user().ok_or_else(no_terminal)?;
    // The program's screen keeps its first size, or going back would not show what was.
    let window = window(&mut terminal);
    let size = ScreenSize::new(window.width.max(MIN_COLUMNS), window.height.max(MIN_ROWS));
    let sleep = if machine_flags.no_sleep { Sleep::Skip } else { Sleep::Wait };
    with_session(subject, Console::new(terminal, size, sleep, test), Some(size), |session| {
        let opening = opening_command(subject, session);
        let mut screen = FullScreen {
            session,
            view: View::default(),
            user,
            shown: Buffer::default(),
            drawn_at: None,
            command_started_at: Instant::now(),
            continuations: 0,
        };
        // If this ends early, the terminal host knows why, and that is reported afterwards.
        _ = screen.hold(opening);
        0
    })
}

/// The refusal to draw on anything but a terminal.
pub fn no_terminal() -> Failure {
    Failure::usage("the debugger's screen needs a terminal")
        .with_hint("`--script FILE` and `--plain` do without")
}

fn window(terminal: &mut TerminalHost) -> Rect {
    let mut measure = |question| terminal.ask(question).unwrap_or(0).min(MAX_WINDOW) as u16;
    Rect::new(0, 0, measure(Question::Columns), measure(Question::Rows))
}

/// A session on the full screen. Its methods fail with [`Suspend`] when a signal has come.
struct FullScreen<'a> {
    session: &'a mut Session<Console>,
    view: View,
    user: User,
    /// What the terminal shows.
    shown: Buffer,
    /// When that was drawn, unless it is out of date.
    drawn_at: Option<Instant>,
    command_started_at: Instant,
    /// How often the process had come back from Ctrl-Z when it last drew.
    continuations: usize,
}

impl FullScreen<'_> {
    fn hold(&mut self, opening: &str) -> Result<(), Suspend> {
        self.console().terminal.write(Stream::Output, TAKE_SCREEN)?;
        let mut reply = match opening {
            "" => Reply::Text(GREETING.into()),
            command => self.session.command(command),
        };
        while reply != Reply::Quit {
            let next = match reply {
                Reply::Running | Reply::Waiting => self.attend_move(&reply),
                _ => self.await_command(&reply),
            };
            reply = next.or_else(|Suspend| self.forgive_interrupt())?;
        }
        Ok(())
    }

    /// Shows the `last` reply, and takes keys until one starts a command.
    fn await_command(&mut self, last: &Reply) -> Result<Reply, Suspend> {
        self.view.answer(last, self.session);
        self.drawn_at = None;
        loop {
            let key = match self.console().typed.pop_front() {
                Some(key) => key,
                None => {
                    self.draw(Activity::Stopped, Duration::MAX)?;
                    self.read_key(IDLE_POLL)?
                }
            };
            match key {
                TIMEOUT => {}
                CTRL_L => self.shown = Buffer::default(),
                _ => {
                    self.drawn_at = None;
                    self.command_started_at = Instant::now();
                    if let Some(reply) = self.view.press(key, self.session) {
                        return Ok(reply);
                    }
                }
            }
        }
    }

    /// Draws a move that is under way, passes keys to the program, and does another slice.
    fn attend_move(&mut self, reply: &Reply) -> Result<Reply, Suspend> {
        if self.console().terminal.shutdown().is_some() {
            return Err(Suspend);
        }
        let wait = self.console().wait.filter(|_| *reply == Reply::Waiting);
        let mut patience = wait.map_or(Duration::ZERO, |wait| wait.time_left().min(IDLE_POLL));
        if wait.is_some() || self.command_started_at.elapsed() >= BRIEF_MOVE {
            let wants_key = wait.is_some_and(|wait| wait.awaited == Awaited::Key);
            let activity = if wants_key { Activity::WantsKey } else { Activity::Running };
            // A picture that will be stale before the wait is over is drawn anew now.
            self.draw(activity, FRAME.saturating_sub(patience))?;
        }
        loop {
            match self.read_key(patience)? {
                TIMEOUT => return Ok(self.session.proceed()),
                ESCAPE => return Ok(self.interrupt_move()),
                CTRL_E => self.console().typed.push_back(ESCAPE),
                key => self.console().typed.push_back(key),
            }
            // The program has a key now, so only those that have come already are taken.
            patience = Duration::ZERO;
        }
    }

    /// Ctrl-C ends only what is under way. Any other shutdown is final.
    fn forgive_interrupt(&mut self) -> Result<Reply, Suspend> {
        let terminal = &mut self.console().terminal;
        if terminal.shutdown() != Some(&Shutdown::Interrupted) {
            return Err(Suspend);
        }
        terminal.forget_interrupt();
        // The terminal may have dropped output that was on its way.
        self.shown = Buffer::default();
        self.view.cancel();
        if self.session.debugger().is_moving() {
            Ok(self.interrupt_move())
        } else {
            Ok(Reply::Text("nothing is running; q quits".into()))
        }
    }

    fn interrupt_move(&mut self) -> Reply {
        self.console().wait = None;
        self.console().typed.clear();
        self.session.interrupt()
    }

    /// Gives [`TIMEOUT`] if no key comes in time.
    fn read_key(&mut self, patience: Duration) -> Result<i64, Suspend> {
        let milliseconds = patience.as_micros().div_ceil(1000) as u64;
        self.session.host().terminal.key_from(&mut self.user, milliseconds)
    }

    /// Draws, unless the terminal shows a picture that is younger than `max_age`.
    fn draw(&mut self, activity: Activity, max_age: Duration) -> Result<(), Suspend> {
        let window = window(&mut self.console().terminal);
        let continuations = continuations();
        let mut bytes = Vec::new();
        // After Ctrl-Z the alternate screen comes back empty.
        if window != self.shown.area || continuations != self.continuations {
            self.shown = Buffer::empty(window);
            self.drawn_at = None;
            self.continuations = continuations;
            bytes.extend(CLEAR);
        }
        if self.drawn_at.is_some_and(|time| time.elapsed() < max_age) {
            return Ok(());
        }

        let mut picture = Buffer::empty(window);
        self.view.draw(self.session, activity, &mut picture);
        if !color_allowed() {
            for cell in &mut picture.content {
                cell.set_fg(Color::Reset).set_bg(Color::Reset);
            }
        }
        let changes = self.shown.diff(&picture);
        if !changes.is_empty() {
            let mut backend = CrosstermBackend::new(&mut bytes);
            backend.draw(changes.into_iter()).expect("a vector takes any bytes");
        }
        self.shown = picture;
        self.drawn_at = Some(Instant::now());
        self.console().terminal.write(Stream::Output, &bytes)
    }

    fn console(&mut self) -> &mut Console {
        self.session.host()
    }
}

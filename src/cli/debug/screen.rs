//! The debugger's screen on a real terminal. Every byte goes through the terminal host, which
//! undoes what they did however the process ends.

use std::process::ExitCode;
use std::time::{Duration, Instant};

use ratatui::backend::{Backend, CrosstermBackend};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Color;

use super::console::Console;
use super::{Subject, no_terminal};
use crate::cli::drive::terminal;
use crate::cli::report::Failure;
use crate::debug::session::{Progress, Session};
use crate::debug::timeline::Display;
use crate::host::Shutdown;
use crate::host::keys::TIMEOUT;
use crate::terminal::host::{TerminalHost, User, color_allowed, continuations};
use crate::terminal::screen::{Activity, ESCAPE, View};
use crate::{Host, Question, Stream, Suspend};

/// The alternate screen, no cursor, and no wrapping at the last column.
const TAKE_SCREEN: &[u8] = b"\x1b[?1049h\x1b[?25l\x1b[?7l";
const CLEAR: &[u8] = b"\x1b[2J";
const CTRL_E: i64 = 0x05;
const CTRL_L: i64 = 0x0c;
/// How often a run is drawn.
const FRAME: Duration = Duration::from_millis(40);
/// How often an idle screen looks at its size.
const GLANCE: Duration = Duration::from_millis(100);
/// A larger window is used only in part.
const LARGEST: i64 = 1000;

pub fn run(subject: Subject) -> Result<ExitCode, Failure> {
    let mut terminal = terminal(&subject.machine)?;
    let user = terminal.user().ok_or_else(no_terminal)?;
    let window = area(&mut terminal);
    // The program's screen keeps its size, or going back would not show what was.
    let size = (window.width.max(80), window.height.max(24));
    let console = Console::new(terminal, size, !subject.machine.no_sleep);
    subject.debug(console, Some(Display::new(size.0, size.1)), |session, opening| {
        let (view, shown) = (View::default(), Buffer::default());
        let mut screen = Screen { session, view, user, shown, drawn: None, continuations: 0 };
        // If the host was stopped, it knows why.
        let _ = screen.run(opening);
        0
    })
}

fn area(terminal: &mut TerminalHost) -> Rect {
    let [width, height] = [Question::Columns, Question::Rows]
        .map(|question| terminal.ask(question).unwrap_or(0).min(LARGEST) as u16);
    Rect::new(0, 0, width, height)
}

struct Screen<'a> {
    session: &'a mut Session<Console>,
    view: View,
    user: User,
    /// What the terminal shows, and since when. Without a time it is out of date.
    shown: Buffer,
    drawn: Option<Instant>,
    continuations: usize,
}

impl Screen<'_> {
    fn run(&mut self, opening: &str) -> Result<(), Suspend> {
        self.console().terminal.write(Stream::Output, TAKE_SCREEN)?;
        let mut progress = self.session.command(opening);
        while progress != Progress::Quit {
            let next = match progress {
                Progress::Running | Progress::Waiting => self.attend_run(&progress),
                _ => self.await_command(&progress),
            };
            progress = next.or_else(|Suspend| self.interrupt())?;
        }
        Ok(())
    }

    fn await_command(&mut self, last: &Progress) -> Result<Progress, Suspend> {
        self.view.answer(last, self.session);
        self.drawn = None;
        loop {
            let key = match self.console().typed.pop_front() {
                Some(key) => key,
                None => {
                    self.draw(Activity::Stopped, Duration::MAX).and_then(|()| self.key(GLANCE))?
                }
            };
            if key == CTRL_L {
                self.shown = Buffer::default();
            } else if key != TIMEOUT {
                self.drawn = None;
                if let Some(progress) = self.view.press(key, self.session) {
                    return Ok(progress);
                }
            }
        }
    }

    fn attend_run(&mut self, progress: &Progress) -> Result<Progress, Suspend> {
        if self.console().terminal.stop().is_some() {
            return Err(Suspend);
        }
        let wait = self.console().wait.filter(|_| *progress == Progress::Waiting);
        let mut patience = wait.map_or(Duration::ZERO, |wait| wait.left().min(GLANCE));
        let wants_key = wait.is_some_and(|wait| wait.is_for_key);
        let activity = if wants_key { Activity::WantsKey } else { Activity::Running };
        self.draw(activity, FRAME.saturating_sub(patience))?;
        loop {
            match self.key(std::mem::take(&mut patience))? {
                TIMEOUT => return Ok(self.session.proceed()),
                ESCAPE => return Ok(self.stop_run()),
                CTRL_E => self.console().typed.push_back(ESCAPE),
                key => self.console().typed.push_back(key),
            }
        }
    }

    /// Ctrl-C ends only what is under way. Any other stop is final.
    fn interrupt(&mut self) -> Result<Progress, Suspend> {
        let terminal = &mut self.console().terminal;
        if terminal.stop() != Some(&Shutdown::Interrupted) {
            return Err(Suspend);
        }
        terminal.forget_interrupt();
        self.shown = Buffer::default();
        self.view.cancel();
        let idle = Progress::Done("nothing is running; q quits".into());
        Ok(if self.session.is_moving() { self.stop_run() } else { idle })
    }

    fn stop_run(&mut self) -> Progress {
        self.console().wait = None;
        self.console().typed.clear();
        Progress::Done(self.session.interrupt())
    }

    fn key(&mut self, patience: Duration) -> Result<i64, Suspend> {
        let milliseconds = patience.as_micros().div_ceil(1000) as u64;
        self.session.timeline.host().terminal.key_from(&mut self.user, milliseconds)
    }

    /// Draws, unless the terminal shows a picture that is younger than `age`.
    fn draw(&mut self, activity: Activity, age: Duration) -> Result<(), Suspend> {
        let (area, mut bytes) = (area(&mut self.console().terminal), Vec::new());
        // After Ctrl-Z the alternate screen comes back empty.
        let was_away = std::mem::replace(&mut self.continuations, continuations());
        if area != self.shown.area || was_away != self.continuations {
            (self.shown, self.drawn) = (Buffer::empty(area), None);
            bytes.extend(CLEAR);
        }
        if self.drawn.is_some_and(|drawn| drawn.elapsed() < age) {
            return Ok(());
        }
        let mut picture = Buffer::empty(area);
        self.view.draw(self.session, activity, &mut picture);
        if !color_allowed() {
            picture.content.iter_mut().for_each(|it| (it.fg, it.bg) = (Color::Reset, Color::Reset));
        }
        let changes = self.shown.diff(&picture);
        if !changes.is_empty() {
            CrosstermBackend::new(&mut bytes).draw(changes.into_iter()).expect("memory takes all");
        }
        (self.shown, self.drawn) = (picture, Some(Instant::now()));
        self.console().terminal.write(Stream::Output, &bytes)
    }

    fn console(&mut self) -> &mut Console {
        self.session.timeline.host()
    }
}

//! The host of the command line: the standard streams, real files, the clock and the terminal.

mod escapes;
mod input;
mod modes;
mod output;
mod session;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(not(unix), path = "portable.rs")]
mod system;
#[cfg(all(test, unix))]
mod tests;
mod user;
#[cfg(unix)]
mod watchdog;

use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};
use std::{env, thread};

pub use self::session::continuations;
pub use self::user::User;

use self::input::Input;
use self::output::Output;
use self::session::Deadline;
use crate::host::keys::END;
use crate::host::{Host, Question, Shutdown, Stream, Suspend};

const DEFAULT_SIZE: (u16, u16) = (80, 24);

/// While this host lives it catches signals, and it leaves the terminal as it found it.
pub struct TerminalHost {
    output: Output,
    stdin: Input,
    /// The terminal, once the program has taken a redirected standard input for its file.
    keyboard: Option<Input>,
    open: Open,
    terminals: [bool; 3],
    started: Instant,
    /// The milliseconds of sleep left out so far, if sleep is to be left out.
    skipped: Option<u64>,
    stop: Option<Shutdown>,
}

enum Open {
    Nothing,
    Stdin,
    File(Input),
}

impl TerminalHost {
    /// With `no_sleep`, `sleep` only moves the clock on.
    pub fn new(no_sleep: bool) -> io::Result<Self> {
        let terminals =
            [io::stdin().is_terminal(), io::stdout().is_terminal(), io::stderr().is_terminal()];
        let stdin = Input::new(system::stdin()?, "standard input");
        session::begin(terminals.contains(&true))?;
        Ok(Self {
            output: Output::new(terminals[1], terminals[2]),
            stdin,
            keyboard: None,
            open: Open::Nothing,
            terminals,
            started: Instant::now(),
            skipped: no_sleep.then_some(0),
            stop: None,
        })
    }

    /// To be called every few milliseconds while the machine computes: shows output that has
    /// waited, serves Ctrl-Z, and notices Ctrl-C.
    pub fn attend(&mut self) -> Result<(), Suspend> {
        let result = session::attend().and_then(|()| self.output.flush_if_stale());
        result.map_err(|stop| self.suspend(stop))
    }

    /// Whether answering could show pending output and wait. If not, the answer is at hand.
    pub fn may_wait(&self, question: Question<'_>) -> bool {
        match (question, &self.open) {
            (Question::Get, _) | (Question::Read, Open::Stdin) => self.stdin.may_wait(),
            (Question::Read, Open::File(file)) => file.may_wait(),
            (Question::Key(_), _) => self.keyboard.as_ref().unwrap_or(&self.stdin).key_may_wait(),
            _ => matches!(question, Question::Open(_) | Question::Sleep(_)),
        }
    }

    /// Whether the next write to `stream` must first show the pending output.
    pub fn may_wait_to_write(&self, stream: Stream) -> bool {
        self.output.must_flush_before(stream)
    }

    /// Why the host suspended the machine.
    pub fn stop(&self) -> Option<&Shutdown> {
        self.stop.as_ref()
    }

    /// Forgets Ctrl-C, so that the machine can be resumed.
    pub fn forget_interrupt(&mut self) {
        system::forget_interrupt();
        self.stop.take_if(|stop| *stop == Shutdown::Interrupted);
    }

    /// Writes the last output and restores the terminal. A signal counts however late it came.
    pub fn finish(&mut self) -> Result<(), Shutdown> {
        let result = session::check_ending();
        let result = self.output.drain().and(result);
        session::restore();
        result
    }

    /// Ends a line that the program left unfinished on the terminal, to make way for a message.
    pub fn end_line(&mut self) {
        if self.terminals[2] {
            session::end_line();
        }
    }

    fn suspend(&mut self, stop: Shutdown) -> Suspend {
        if stop == Shutdown::Interrupted {
            session::note_interrupt();
        }
        self.stop = Some(stop);
        Suspend
    }

    fn answer(&mut self, question: Question<'_>) -> Result<i64, Shutdown> {
        let output = &mut self.output;
        Ok(match question {
            Question::Get => self.stdin.byte(output)?,
            Question::Key(limit) => {
                self.keyboard.as_mut().unwrap_or(&mut self.stdin).key(limit, output)?
            }
            Question::Open(name) => {
                // Opening is so slow that a loop of it would put off Ctrl-C for seconds.
                session::attend()?;
                self.open(name).into()
            }
            Question::Read => match &mut self.open {
                Open::Nothing => END,
                Open::Stdin => self.stdin.byte(output)?,
                Open::File(file) => file.byte(output)?,
            },
            Question::Time => {
                let elapsed = i64::try_from(self.started.elapsed().as_millis());
                elapsed.unwrap_or(i64::MAX).saturating_add_unsigned(self.skipped.unwrap_or(0))
            }
            Question::Sleep(milliseconds) => {
                self.sleep(milliseconds)?;
                0
            }
            Question::Tty(stream) => {
                (self.terminals.get(usize::from(stream)) == Some(&true)).into()
            }
            Question::Color => (self.terminals[1] && color_allowed()).into(),
            Question::Columns => self.size().0.into(),
            Question::Rows => self.size().1.into(),
        })
    }

    fn open(&mut self, name: &[u8]) -> bool {
        self.open = if name == b"-" {
            if !self.terminals[0] && self.keyboard.is_none() {
                self.keyboard = system::keyboard().map(|file| Input::new(file, "the terminal"));
            }
            Open::Stdin
        } else {
            let label = format!("'{}'", String::from_utf8_lossy(name));
            system::open(name)
                .filter(|file| file.metadata().is_ok_and(|about| !about.is_dir()))
                .map_or(Open::Nothing, |file| Open::File(Input::new(file, &label)))
        };
        !matches!(self.open, Open::Nothing)
    }

    fn sleep(&mut self, milliseconds: u64) -> Result<(), Shutdown> {
        let deadline = Deadline::after(Duration::from_millis(milliseconds));
        self.output.flush()?;
        match &mut self.skipped {
            Some(skipped) => *skipped = skipped.saturating_add(milliseconds),
            None => drop(session::wait(system::Event::Nothing, deadline)?),
        }
        Ok(())
    }

    /// Output that goes to a pipe or a file must not depend on the window that it was made in.
    fn size(&self) -> (u16, u16) {
        let size = self.terminals[1].then(system::size).flatten();
        size.filter(|&(columns, rows)| columns > 0 && rows > 0).unwrap_or(DEFAULT_SIZE)
    }
}

impl Host for TerminalHost {
    #[inline]
    fn write(&mut self, stream: Stream, bytes: &[u8]) -> Result<(), Suspend> {
        self.output.write(stream, bytes).map_err(|stop| self.suspend(stop))
    }

    fn ask(&mut self, question: Question<'_>) -> Result<i64, Suspend> {
        self.answer(question).map_err(|stop| self.suspend(stop))
    }
}

impl AsMut<Self> for TerminalHost {
    fn as_mut(&mut self) -> &mut Self {
        self
    }
}

impl Drop for TerminalHost {
    fn drop(&mut self) {
        if thread::panicking() {
            // The rest of a frame would be drawn over the panic's message.
            self.output.discard_if_for_terminal();
        }
        let _ = self.finish();
        system::release_signals();
    }
}

/// Whether the environment lets a terminal show colour.
pub fn color_allowed() -> bool {
    env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
        && env::var_os("TERM").is_none_or(|name| name != "dumb")
}

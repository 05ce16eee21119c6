//! The program's host while the debugger has the screen.
//!
//! It never waits for the user or the clock. It suspends the machine and notes what for, so that
//! the screen stays alive, and it answers when the machine asks again and the wait is over.

use std::collections::VecDeque;
use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

use crate::cli::test::World;
use crate::debug::ScreenSize;
use crate::host::keys::TIMEOUT;
use crate::terminal::host::{Sleep, TerminalHost};
use crate::{Host, Question, Stream, Suspend};

/// A host that takes the program's keys from the debugger's screen.
pub struct Console {
    pub terminal: TerminalHost,
    /// Keys for whoever asks first: the program, or the debugger once the program has stopped.
    pub typed: VecDeque<i64>,
    /// Why the machine is suspended, if it is waiting.
    pub wait: Option<Wait>,
    /// If a test is being debugged, this answers its questions.
    test: Option<World>,
    /// The size of the program's own screen.
    size: ScreenSize,
    sleep: Sleep,
    /// Whether `get` reads what the user types. Otherwise it reads standard input, as in any run.
    get_is_typed: bool,
    /// The same for `key`.
    key_is_typed: bool,
    /// The same for `read`.
    read_is_typed: bool,
}

/// What a program waits for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Awaited {
    Key,
    Time,
}

/// A wait that has begun.
#[derive(Clone, Copy)]
pub struct Wait {
    pub awaited: Awaited,
    deadline: Option<Instant>,
}

impl Wait {
    /// How long it may still last.
    pub fn time_left(self) -> Duration {
        self.deadline.map_or(Duration::MAX, |end| end.saturating_duration_since(Instant::now()))
    }
}

impl Console {
    /// A console whose program believes that its terminal has `size`.
    pub fn new(
        terminal: TerminalHost,
        size: ScreenSize,
        sleep: Sleep,
        test: Option<World>,
    ) -> Self {
        let stdin_is_user = io::stdin().is_terminal();
        Self {
            terminal,
            typed: VecDeque::new(),
            wait: None,
            test,
            size,
            sleep,
            get_is_typed: stdin_is_user,
            key_is_typed: stdin_is_user,
            read_is_typed: false,
        }
    }

    fn key(&mut self, milliseconds: Option<u64>) -> Result<i64, Suspend> {
        if let Some(key) = self.typed.pop_front() {
            self.wait = None;
            return Ok(key);
        }
        self.wait_for(Awaited::Key, milliseconds)?;
        Ok(TIMEOUT)
    }

    /// An arrow is no byte, and is dropped.
    fn byte(&mut self) -> Result<i64, Suspend> {
        self.typed.retain(|&key| key <= u8::MAX.into());
        self.key(None)
    }

    /// Suspends the machine each time that it asks, until the time is up.
    fn wait_for(&mut self, awaited: Awaited, milliseconds: Option<u64>) -> Result<(), Suspend> {
        let wait = self.wait.get_or_insert_with(|| {
            let limit = milliseconds.map(Duration::from_millis);
            Wait { awaited, deadline: limit.and_then(|limit| Instant::now().checked_add(limit)) }
        });
        if !wait.time_left().is_zero() {
            return Err(Suspend);
        }
        self.wait = None;
        Ok(())
    }
}

impl Host for Console {
    /// The debugger draws the program's output itself, as it was at each step.
    fn write(&mut self, stream: Stream, bytes: &[u8]) -> Result<(), Suspend> {
        if let Some(world) = &mut self.test {
            // A test that prints without end is the user's to stop.
            _ = world.write(stream, bytes);
        }
        Ok(())
    }

    fn ask(&mut self, question: Question<'_>) -> Result<i64, Suspend> {
        if let Some(world) = &mut self.test {
            return Ok(world.answer(question));
        }
        match question {
            Question::Key(milliseconds) if self.key_is_typed => self.key(milliseconds),
            Question::Get if self.get_is_typed => self.byte(),
            Question::Read if self.read_is_typed => self.byte(),
            Question::Sleep(milliseconds) if self.sleep == Sleep::Wait => {
                self.wait_for(Awaited::Time, Some(milliseconds))?;
                Ok(0)
            }
            Question::Open(name) => {
                // Once a program has opened standard input as a file, its keys are the terminal's.
                let is_stdin = name == b"-";
                self.key_is_typed |= is_stdin;
                self.read_is_typed = is_stdin && self.get_is_typed;
                self.terminal.ask(question)
            }
            Question::Columns => Ok(self.size.columns.into()),
            Question::Rows => Ok(self.size.rows.into()),
            _ => self.terminal.ask(question),
        }
    }
}

impl AsMut<TerminalHost> for Console {
    fn as_mut(&mut self) -> &mut TerminalHost {
        &mut self.terminal
    }
}

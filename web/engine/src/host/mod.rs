//! The host of a run in a worker.
//!
//! A worker that waits cannot hear the page. So this host never waits: it suspends the machine,
//! notes what for, and is asked the same question again when the worker thinks it worth trying.

mod clock;
mod keyboard;
mod keys;
mod output;

use std::collections::VecDeque;

use mass::{Host, Question, Stream, Suspend};
use serde::Deserialize;

use self::clock::Clock;
pub use self::clock::real_time;
use self::keyboard::Keyboard;
use self::keys::{END, TIMEOUT, first_piped_key};
use self::output::Output;

#[derive(Clone, Copy, Deserialize)]
pub struct TerminalSize {
    pub columns: u16,
    pub rows: u16,
}

/// What a program is told if it has no terminal.
const DEFAULT_SIZE: TerminalSize = TerminalSize { columns: 80, rows: 24 };

#[derive(Deserialize)]
pub struct DataFile {
    pub name: String,
    #[serde(with = "serde_bytes")]
    pub bytes: Vec<u8>,
}

/// Why the host has suspended the machine.
#[derive(Clone, Copy, Default)]
pub enum Wait {
    /// The output must be fetched first.
    #[default]
    Output,
    Key,
    Line,
    Time,
}

/// What `read` reads.
enum OpenFile {
    Nothing,
    Stdin,
    File { index: usize, position: usize },
}

pub struct BrowserHost {
    pub terminal: Option<TerminalSize>,
    pub clock: Clock,
    pub keyboard: Keyboard,
    pub output: Output,
    pub wait: Wait,
    /// When the `sleep` or the `key` that the machine is suspended at has waited long enough.
    deadline: Option<f64>,
    /// The rest of standard input, unless that is the terminal.
    pipe: Option<VecDeque<u8>>,
    /// Whether the program has taken the pipe for its file. From then on, keys are typed.
    is_pipe_a_file: bool,
    files: Vec<DataFile>,
    open_file: OpenFile,
}

impl BrowserHost {
    pub fn new(
        terminal: Option<TerminalSize>,
        stdin: Option<Vec<u8>>,
        files: Vec<DataFile>,
    ) -> Self {
        Self {
            terminal,
            clock: Clock::default(),
            keyboard: Keyboard::default(),
            output: Output::new(terminal.is_some()),
            wait: Wait::default(),
            deadline: None,
            pipe: stdin.or(terminal.is_none().then(Vec::new)).map(VecDeque::from),
            is_pipe_a_file: false,
            files,
            open_file: OpenFile::Nothing,
        }
    }

    /// The milliseconds after which the wait ends by itself, if it does.
    pub fn time_left(&self) -> Option<f64> {
        self.deadline.map(|deadline| deadline - self.clock.now())
    }

    fn suspend<T>(&mut self, wait: Wait) -> Result<T, Suspend> {
        self.wait = wait;
        Err(Suspend)
    }

    /// Whether so many milliseconds have passed since the current question was first asked.
    fn has_waited(&mut self, milliseconds: u64) -> bool {
        let now = self.clock.now();
        now >= *self.deadline.get_or_insert(now + milliseconds as f64)
    }

    fn get(&mut self) -> Result<i64, Suspend> {
        match &mut self.pipe {
            Some(pipe) => Ok(pipe.pop_front().map_or(END, i64::from)),
            None => {
                self.keyboard.byte(&mut self.output).map_or_else(|| self.suspend(Wait::Line), Ok)
            }
        }
    }

    fn key(&mut self, limit: Option<u64>) -> Result<i64, Suspend> {
        if let Some(pipe) = &mut self.pipe
            && !(self.is_pipe_a_file && self.terminal.is_some())
        {
            let (key, length) = first_piped_key(pipe.make_contiguous());
            pipe.drain(..length);
            return Ok(key);
        }
        match self.keyboard.key() {
            Some(key) => Ok(key),
            None if limit.is_some_and(|limit| self.has_waited(limit)) => Ok(TIMEOUT),
            None => self.suspend(Wait::Key),
        }
    }

    /// Replaces the open file, and returns whether there is one now.
    fn open(&mut self, name: &[u8]) -> bool {
        self.open_file = match self.files.iter().position(|file| file.name.as_bytes() == name) {
            _ if name == b"-" => {
                self.is_pipe_a_file = true;
                OpenFile::Stdin
            }
            Some(index) => OpenFile::File { index, position: 0 },
            None => OpenFile::Nothing,
        };
        !matches!(self.open_file, OpenFile::Nothing)
    }

    fn read(&mut self) -> Result<i64, Suspend> {
        match &mut self.open_file {
            OpenFile::Nothing => Ok(END),
            OpenFile::Stdin => self.get(),
            OpenFile::File { index, position } => {
                let Some(&byte) = self.files[*index].bytes.get(*position) else { return Ok(END) };
                *position += 1;
                Ok(byte.into())
            }
        }
    }
}

impl Host for BrowserHost {
    fn write(&mut self, stream: Stream, bytes: &[u8]) -> Result<(), Suspend> {
        if self.output.is_full() {
            return self.suspend(Wait::Output);
        }
        self.output.write(stream, bytes);
        Ok(())
    }

    fn ask(&mut self, question: Question<'_>) -> Result<i64, Suspend> {
        let answer = match question {
            Question::Get => self.get()?,
            Question::Key(limit) => self.key(limit)?,
            Question::Open(name) => self.open(name).into(),
            Question::Read => self.read()?,
            Question::Time => self.clock.now() as i64,
            Question::Sleep(milliseconds) if self.has_waited(milliseconds) => 0,
            Question::Sleep(_) => self.suspend(Wait::Time)?,
            Question::Tty(0) => self.pipe.is_none().into(),
            Question::Tty(1 | 2) | Question::Color => self.terminal.is_some().into(),
            Question::Columns => self.terminal.unwrap_or(DEFAULT_SIZE).columns.into(),
            Question::Rows => self.terminal.unwrap_or(DEFAULT_SIZE).rows.into(),
            // No other stream is a terminal.
            _ => 0,
        };
        self.deadline = None;
        Ok(answer)
    }
}

//! What `trace` and `profile` share: a watched run, and a place for its text.

use std::cell::RefCell;
use std::fs::File;
use std::io::{self, ErrorKind, IsTerminal, Write};
use std::path::Path;
use std::process::ExitCode;

use super::destination::{self, label};
use super::drive::{close, drive, report_end, terminal};
use super::invocation::Loaded;
use super::report::Failure;
use crate::fast::vm::Observation;
use crate::host::Shutdown;
use crate::terminal::host::TerminalHost;
use crate::{Host, Machine, Outcome, Question, Stream, Suspend};

/// The most text that waits to be written, but for its last line.
const CAPACITY: usize = 1 << 15;
/// A watched call takes some tens of times as long as another.
const SLOWDOWN: u64 = 16;

pub enum Destination {
    Stream(Stream),
    /// With how messages speak of it.
    File(File, String),
}

impl Destination {
    /// The file that `flag` names. `-` is standard output, and no file is standard error.
    pub fn open<F>(loaded: &Loaded<F>, flag: &str, path: Option<&Path>) -> Result<Self, Failure> {
        Ok(match path {
            None => Self::Stream(Stream::Error),
            Some(path) if path == "/dev/stderr" => Self::Stream(Stream::Error),
            Some(path) if path == "-" || path == "/dev/stdout" => Self::Stream(Stream::Output),
            Some(path) => Self::File(destination::create(loaded, flag, path)?, label(path)),
        })
    }
}

/// The terminal host, with an observer's text put in order with the program's output.
pub struct Interleaved<'a> {
    terminal: TerminalHost,
    text: &'a RefCell<Vec<u8>>,
    destination: Destination,
    both_are_terminals: bool,
    /// Whether the program has left a line unfinished where the text goes.
    is_mid_line: bool,
    /// Why the file takes no more.
    stop: Option<Shutdown>,
}

impl<'a> Interleaved<'a> {
    pub fn new<F>(
        loaded: &Loaded<F>,
        text: &'a RefCell<Vec<u8>>,
        destination: Destination,
    ) -> Result<Self, Failure> {
        Ok(Self {
            terminal: terminal(&loaded.machine)?,
            text,
            destination,
            both_are_terminals: io::stdout().is_terminal() && io::stderr().is_terminal(),
            is_mid_line: false,
            stop: None,
        })
    }

    fn pass_text_on(&mut self) -> Result<(), Suspend> {
        let mut text = self.text.borrow_mut();
        let passed = match &mut self.destination {
            _ if text.is_empty() => Ok(()),
            Destination::Stream(stream) => {
                if std::mem::take(&mut self.is_mid_line) {
                    text.insert(0, b'\n');
                }
                self.terminal.write(*stream, &text)
            }
            Destination::File(file, name) => file.write_all(&text).map_err(|error| {
                self.stop = Some(match error.kind() {
                    ErrorKind::BrokenPipe => Shutdown::PipeClosed,
                    _ => Shutdown::Failed(format!("cannot write {name}: {error}")),
                });
                Suspend
            }),
        };
        text.clear();
        passed
    }

    /// Like `drive::conclude`.
    pub fn conclude(&mut self, outcome: Outcome) -> ExitCode {
        let stop = close(&mut self.terminal).or(self.stop.take());
        report_end(outcome, stop, &mut self.terminal)
    }
}

impl Host for Interleaved<'_> {
    fn write(&mut self, stream: Stream, bytes: &[u8]) -> Result<(), Suspend> {
        if let Destination::Stream(ours) = self.destination {
            self.pass_text_on()?;
            if let Some(&last) = bytes.last().filter(|_| stream == ours || self.both_are_terminals)
            {
                self.is_mid_line = last != b'\n';
            }
        }
        self.terminal.write(stream, bytes)
    }

    fn ask(&mut self, question: Question<'_>) -> Result<i64, Suspend> {
        if self.terminal.may_wait(question) {
            self.pass_text_on()?;
        }
        self.terminal.ask(question)
    }
}

impl AsMut<TerminalHost> for Interleaved<'_> {
    fn as_mut(&mut self) -> &mut TerminalHost {
        &mut self.terminal
    }
}

/// Runs the program to its end or for `most_steps`. `see` gets each step's number and event, and
/// may add to the text.
pub fn watch<F>(
    loaded: &Loaded<F>,
    machine: &mut Machine<Interleaved>,
    most_steps: Option<u64>,
    mut see: impl FnMut(u64, &Observation, &mut Vec<u8>),
) -> Outcome {
    let (text, most_steps, mut step) = (machine.host().text, most_steps.unwrap_or(u64::MAX), 0);
    let slice = loaded.program.slice().div_ceil(SLOWDOWN);
    drive(machine, slice, loaded.machine.fuel, |machine, fuel| {
        let last_call = machine.calls() + fuel;
        while step < most_steps {
            let outcome =
                machine.run_observed(last_call - machine.calls(), &mut |seen: Observation| {
                    let text = &mut *text.borrow_mut();
                    step += 1;
                    see(step, &seen, text);
                    step < most_steps && text.len() < CAPACITY
                });
            let host = machine.host_mut();
            match (outcome, host.pass_text_on()) {
                (Some(Outcome::OutOfFuel), Err(Suspend)) => break,
                (Some(outcome), _) => return outcome,
                (None, Ok(())) if host.terminal.attend().is_ok() => {}
                (None, _) => break,
            }
        }
        Outcome::Suspended
    })
}

//! The host of a watched run. It keeps the watcher's text in order with the program's output.

use std::cell::RefCell;
use std::io::{self, ErrorKind, IsTerminal, Write};
use std::process::ExitCode;
use std::rc::Rc;

use super::output::Output;
use crate::cli::drive::{close, report_end};
use crate::host::Shutdown;
use crate::terminal::host::TerminalHost;
use crate::{Host, Outcome, Question, Stream, Suspend};

/// Text that the watcher has made and the host has yet to write.
pub type PendingText = Rc<RefCell<Vec<u8>>>;

/// The terminal host, with a watcher's text written between the program's own.
pub struct Interleaved {
    terminal: TerminalHost,
    pending: PendingText,
    output: Output,
    /// Whether standard output and standard error both end up on the user's screen.
    streams_share_a_terminal: bool,
    /// Whether the program has left a line unfinished where the text goes.
    is_mid_line: bool,
    /// Why the file takes no more.
    file_failure: Option<Shutdown>,
}

impl Interleaved {
    pub fn new(terminal: TerminalHost, pending: PendingText, output: Output) -> Self {
        Self {
            terminal,
            pending,
            output,
            streams_share_a_terminal: io::stdout().is_terminal() && io::stderr().is_terminal(),
            is_mid_line: false,
            file_failure: None,
        }
    }

    /// Passes the pending text on to where it goes.
    pub fn write_pending(&mut self) -> Result<(), Suspend> {
        let pending = Rc::clone(&self.pending);
        let mut text = pending.borrow_mut();
        if text.is_empty() {
            return Ok(());
        }
        if self.is_mid_line {
            text.insert(0, b'\n');
            self.is_mid_line = false;
        }
        let written = self.write_text(&text);
        text.clear();
        written
    }

    fn write_text(&mut self, text: &[u8]) -> Result<(), Suspend> {
        match &mut self.output {
            Output::Stream(stream) => self.terminal.write(*stream, text),
            Output::File { file, name } => {
                let Err(error) = file.write_all(text) else { return Ok(()) };
                self.file_failure = Some(match error.kind() {
                    ErrorKind::BrokenPipe => Shutdown::PipeClosed,
                    _ => Shutdown::Failed(format!("cannot write {name}: {error}")),
                });
                Err(Suspend)
            }
        }
    }

    /// Restores the terminal, says how the run ended, and gives the exit status.
    pub fn conclude(&mut self, outcome: Outcome) -> ExitCode {
        let shutdown = close(&mut self.terminal).or(self.file_failure.take());
        report_end(outcome, shutdown, &mut self.terminal)
    }
}

impl Host for Interleaved {
    fn write(&mut self, stream: Stream, bytes: &[u8]) -> Result<(), Suspend> {
        if let Output::Stream(ours) = self.output {
            self.write_pending()?;
            if (stream == ours || self.streams_share_a_terminal)
                && let Some(&last) = bytes.last()
            {
                self.is_mid_line = last != b'\n';
            }
        }
        self.terminal.write(stream, bytes)
    }

    fn ask(&mut self, question: Question<'_>) -> Result<i64, Suspend> {
        // Whoever looks at the trace of a program that waits must see how it came to wait.
        if self.terminal.may_wait(question) {
            self.write_pending()?;
        }
        self.terminal.ask(question)
    }
}

impl AsMut<TerminalHost> for Interleaved {
    fn as_mut(&mut self) -> &mut TerminalHost {
        &mut self.terminal
    }
}

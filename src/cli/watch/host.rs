//! The host of a watched run. It keeps the watcher's text in order with the program's output.

use std::cell::RefCell;
use std::io::{self, ErrorKind, IsTerminal, Write};
use std::rc::Rc;

use super::output::Output;
use crate::cli::playback::ReplayHost;
use crate::host::Shutdown;
use crate::terminal::host::TerminalHost;
use crate::{Host, Question, Stream, Suspend};

/// Text that the watcher has made and the host has yet to write.
pub type PendingText = Rc<RefCell<Vec<u8>>>;

/// Where the program's answers come from. Either way its output goes to the terminal host.
pub enum Answers {
    Live(Box<TerminalHost>),
    Recorded(Box<ReplayHost>),
}

impl Answers {
    fn host(&mut self) -> &mut dyn Host {
        match self {
            Self::Live(host) => &mut **host,
            Self::Recorded(host) => &mut **host,
        }
    }

    fn terminal(&mut self) -> &mut TerminalHost {
        match self {
            Self::Live(host) => host,
            Self::Recorded(host) => ReplayHost::as_mut(host),
        }
    }
}

/// A host that writes a watcher's text between the program's own.
pub struct Interleaved {
    pub answers: Answers,
    pending: PendingText,
    output: Output,
    /// Whether standard output and standard error both end up on the user's screen.
    streams_share_a_terminal: bool,
    /// Whether the program has left a line unfinished where the text goes.
    is_mid_line: bool,
    /// Why the file takes no more.
    pub file_failure: Option<Shutdown>,
}

impl Interleaved {
    pub fn new(answers: Answers, pending: PendingText, output: Output) -> Self {
        Self {
            answers,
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
            Output::Stream(stream) => self.answers.terminal().write(*stream, text),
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
        self.answers.host().write(stream, bytes)
    }

    fn ask(&mut self, question: Question<'_>) -> Result<i64, Suspend> {
        // Whoever looks at the trace of a program that waits must see how it came to wait.
        if matches!(&self.answers, Answers::Live(terminal) if terminal.may_wait(question)) {
            self.write_pending()?;
        }
        self.answers.host().ask(question)
    }
}

impl AsMut<TerminalHost> for Interleaved {
    fn as_mut(&mut self) -> &mut TerminalHost {
        self.answers.terminal()
    }
}

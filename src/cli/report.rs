//! The command line's own output: results, messages and exit statuses.

use std::fmt::Display;
use std::io::{self, BufWriter, ErrorKind, IsTerminal, Write};
use std::process::ExitCode;

use super::messages::{self, MessageFormat, color};
use crate::CompileError;
use crate::host::Shutdown;
use crate::host::exit_status::REFUSED;
use crate::terminal::host::{Blocking, Descriptor, color_allowed};

/// A bad command line or a compile error.
pub const BAD_USAGE: u8 = 2;
/// As in a shell, the status for a signal is its number plus this.
const SIGNALLED: u8 = 128;
const SIGHUP: u8 = 1;
const SIGINT: u8 = 2;
/// Ctrl-C ended the run.
pub const INTERRUPTED: u8 = SIGNALLED + SIGINT;

/// An early end of the command. With status 0 it is no error, as after `--help`.
#[derive(Debug)]
pub struct Failure {
    pub status: u8,
    words: Words,
}

/// What is left to say on standard error. It is laid out last, when the format is known.
#[derive(Debug)]
enum Words {
    /// This is printed as it is, and may be empty.
    Text(String),
    Error {
        message: String,
        hint: Option<String>,
    },
    Compile(CompileError),
}

impl Failure {
    /// An end with no message.
    pub fn quiet(status: u8) -> Self {
        Self::saying(status, String::new())
    }

    /// An end with a `text` that is already laid out.
    pub fn saying(status: u8, text: String) -> Self {
        Self { status, words: Words::Text(text) }
    }

    /// An error of one line. Control characters in `message` are escaped.
    pub fn new(status: u8, message: impl Display) -> Self {
        Self { status, words: Words::Error { message: message.to_string(), hint: None } }
    }

    /// An error in the command line, or in a file that it names.
    pub fn usage(message: impl Display) -> Self {
        Self::new(BAD_USAGE, message)
    }

    /// A failed write to `target`. A reader that has had enough is no error.
    pub fn writing(target: impl Display, error: &io::Error) -> Self {
        match error.kind() {
            ErrorKind::BrokenPipe => Shutdown::PipeClosed.into(),
            _ => Self::new(REFUSED, format_args!("cannot write {target}: {error}")),
        }
    }

    /// Adds a line of advice to an error of one line.
    pub fn with_hint(mut self, advice: impl Display) -> Self {
        if let Words::Error { hint, .. } = &mut self.words {
            *hint = Some(advice.to_string());
        }
        self
    }

    /// The message, in the format that is in force. It may be empty.
    pub fn text(&self) -> String {
        match &self.words {
            Words::Text(text) => text.clone(),
            Words::Error { message, hint } => messages::error(message, hint.as_deref()),
            Words::Compile(error) => messages::diagnostics(&error.diagnostics, &error.sources),
        }
    }

    /// Prints the message and returns the status.
    pub fn report(self) -> ExitCode {
        tell(&self.text());
        self.status.into()
    }
}

impl From<CompileError> for Failure {
    fn from(error: CompileError) -> Self {
        Self { status: BAD_USAGE, words: Words::Compile(error) }
    }
}

impl From<Shutdown> for Failure {
    fn from(shutdown: Shutdown) -> Self {
        match shutdown {
            Shutdown::Interrupted => Self::quiet(INTERRUPTED),
            Shutdown::Terminated(signal) => Self::quiet(SIGNALLED + signal),
            Shutdown::HungUp => Self::quiet(SIGNALLED + SIGHUP),
            Shutdown::PipeClosed => Self::quiet(0),
            Shutdown::Failed(message) => Self::new(REFUSED, message),
        }
    }
}

/// To clap, a request for help or for the version is an error too. It is answered here and now.
impl From<clap::Error> for Failure {
    fn from(error: clap::Error) -> Self {
        let has_color = if error.use_stderr() { color() } else { output_has_color() };
        let styled = error.render();
        let text = if has_color { styled.ansi().to_string() } else { styled.to_string() };
        if error.use_stderr() {
            return Self::saying(BAD_USAGE, text);
        }
        match print(text) {
            Ok(_) => Self::quiet(0),
            Err(failure) => failure,
        }
    }
}

/// Whether results on standard output may have colour.
pub fn output_has_color() -> bool {
    messages::format() == MessageFormat::Human && io::stdout().is_terminal() && color_allowed()
}

/// Writes a subcommand's result to standard output.
pub fn print(result: impl AsRef<[u8]>) -> Result<ExitCode, Failure> {
    stream(io::stdout(), "the output", |out| out.write_all(result.as_ref()))?;
    Ok(ExitCode::SUCCESS)
}

/// Has `write` make a result, which goes to `out` as it is made. Messages call `out` by `name`.
pub fn stream(
    out: impl Write + Descriptor,
    name: impl Display,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), Failure> {
    let mut out = BufWriter::new(Blocking(out));
    write(&mut out).and_then(|()| out.flush()).map_err(|error| Failure::writing(name, &error))
}

/// Writes whole lines to standard error. If that fails, there is nowhere left to say so.
pub fn tell(text: &str) {
    let end = if text.is_empty() || text.ends_with('\n') { "" } else { "\n" };
    let _ = write!(Blocking(io::stderr()), "{text}{end}");
}

//! The host of the command line: the standard streams, real files, the clock and the terminal.
//!
//! | file | job |
//! |---|---|
//! | `input`, `output`, `clock` | answer the host calls |
//! | `keyboard` | decodes what a terminal sends as keys |
//! | `waiting` | does every wait, and acts on signals meanwhile |
//! | `session` | undoes and redoes what the process did to the terminal |
//! | `scanner`, `modes`, `pen` | follow the escape codes in the output, for `session` |
//! | `blocking` | reads and writes outside a run, on streams that may be non-blocking |
//! | `system` | makes the calls to the operating system |

mod ascii;
mod blocking;
mod clock;
mod environment;
mod input;
mod keyboard;
mod modes;
mod output;
mod pen;
mod scanner;
mod session;
mod system;
#[cfg(all(test, unix))]
mod tests;
mod waiting;

use std::{io, thread};

pub use self::blocking::Blocking;
pub use self::clock::Sleep;
pub use self::environment::{color_allowed, is_dumb_terminal};
pub use self::session::continuations;
pub use self::system::{Descriptor, die_of_pending_signal, recall_interrupt};

use self::clock::Clock;
use self::input::Input;
use self::output::Output;
use crate::host::keys::END;
use crate::host::{Host, Question, Shutdown, Stream, Suspend};

/// The [`Host`] of a real process. It catches signals, and leaves the terminal as it found it.
///
/// It suspends the machine only for a [`Shutdown`], which [`TerminalHost::shutdown`] then returns.
pub struct TerminalHost {
    output: Output,
    stdin: Input,
    /// The terminal, once the program has taken a redirected standard input for its file. From then
    /// on, keys come from here.
    keyboard: Option<Input>,
    open_file: OpenFile,
    clock: Clock,
    shutdown: Option<Shutdown>,
}

/// What `read` reads.
enum OpenFile {
    Nothing,
    Stdin,
    File(Input),
}

/// The person at the terminal, whom the debugger hears apart from the program's own input.
pub struct User(Input);

/// The size of a terminal, in characters.
struct Size {
    columns: u16,
    rows: u16,
}

const DEFAULT_SIZE: Size = Size { columns: 80, rows: 24 };

impl TerminalHost {
    /// Starts the clock, and starts to catch signals. They stay caught when the host is gone, so the
    /// process has to call [`die_of_pending_signal`] as the last thing that it does.
    pub fn new(sleep: Sleep) -> io::Result<Self> {
        let stdin = Input::new(system::stdin()?, "standard input");
        waiting::watch_for_hang_up();
        session::begin()?;
        Ok(Self {
            output: Output::new(),
            stdin,
            keyboard: None,
            open_file: OpenFile::Nothing,
            clock: Clock::start(sleep),
            shutdown: None,
        })
    }

    /// Shows output that has waited, serves Ctrl-Z, and notices Ctrl-C. Whoever runs the machine
    /// has to call this every few milliseconds.
    pub fn attend(&mut self) -> Result<(), Suspend> {
        let result = waiting::handle_signals().and_then(|()| self.output.flush_if_stale());
        result.map_err(|shutdown| self.suspend(shutdown))
    }

    /// Whether answering could show pending output and wait. If not, the answer is at hand.
    pub fn may_wait(&self, question: Question<'_>) -> bool {
        match (question, &self.open_file) {
            (Question::Get, _) | (Question::Read, OpenFile::Stdin) => self.stdin.byte_may_wait(),
            (Question::Read, OpenFile::File(file)) => file.byte_may_wait(),
            (Question::Key(_), _) => self.keyboard.as_ref().unwrap_or(&self.stdin).key_may_wait(),
            (Question::Open(_) | Question::Sleep(_), _) => true,
            _ => false,
        }
    }

    /// Whether the next write to `stream` must first show the pending output.
    pub fn may_wait_to_write(&self, stream: Stream) -> bool {
        self.output.must_flush_before(stream)
    }

    /// Why the host suspended the machine.
    pub fn shutdown(&self) -> Option<&Shutdown> {
        self.shutdown.as_ref()
    }

    /// Forgets Ctrl-C, so that the machine can be resumed.
    pub fn forget_interrupt(&mut self) {
        system::forget_interrupt();
        if self.shutdown == Some(Shutdown::Interrupted) {
            self.shutdown = None;
        }
    }

    /// Writes the last output and restores the terminal. A signal counts however late it came.
    pub fn finish(&mut self) -> Result<(), Shutdown> {
        let signalled = session::check_shutdown();
        let drained = self.output.drain();
        if drained == Err(Shutdown::HungUp) {
            system::note_hang_up();
        }
        session::restore();
        drained.and(signalled)
    }

    /// Ends a line that the program left unfinished on the terminal, to make way for a message.
    pub fn end_line(&mut self) {
        if self.output.is_terminal(Stream::Error) {
            session::end_line();
        }
    }

    /// Opens a way to the user, or returns `None` if there is no terminal.
    pub fn user(&self) -> Option<User> {
        let terminal =
            if self.stdin.is_terminal() { system::stdin().ok() } else { system::open_keyboard() };
        terminal.map(|file| User(Input::new(file, "the terminal")))
    }

    /// The user's next key, as `key` would yield it.
    pub fn key_from(&mut self, user: &mut User, milliseconds: u64) -> Result<i64, Suspend> {
        user.0.key(Some(milliseconds), &mut self.output).map_err(|shutdown| self.suspend(shutdown))
    }

    /// The user's next byte, as `get` would yield it.
    pub fn byte_from(&mut self, user: &mut User) -> Result<i64, Suspend> {
        user.0.byte(&mut self.output).map_err(|shutdown| self.suspend(shutdown))
    }

    /// Keeps the reason for suspending the machine.
    fn suspend(&mut self, shutdown: Shutdown) -> Suspend {
        match shutdown {
            Shutdown::Interrupted => session::note_interrupt(),
            Shutdown::HungUp => system::note_hang_up(),
            _ => {}
        }
        self.shutdown = Some(shutdown);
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
                waiting::handle_signals()?;
                self.open(name).into()
            }
            Question::Read => match &mut self.open_file {
                OpenFile::Nothing => END,
                OpenFile::Stdin => self.stdin.byte(output)?,
                OpenFile::File(file) => file.byte(output)?,
            },
            Question::Time => self.clock.now(),
            Question::Sleep(milliseconds) => {
                self.clock.sleep(milliseconds, output)?;
                0
            }
            Question::Tty(0) => self.stdin.is_terminal().into(),
            Question::Tty(1) => self.obeys_escape_codes(Stream::Output).into(),
            Question::Tty(2) => self.obeys_escape_codes(Stream::Error).into(),
            Question::Tty(_) => 0,
            Question::Color => (output.is_terminal(Stream::Output) && color_allowed()).into(),
            Question::Columns => self.size().columns.into(),
            Question::Rows => self.size().rows.into(),
        })
    }

    /// The input from which `question`, which is `Get` or `Read`, is answered.
    fn source_of(&mut self, question: Question<'_>) -> Option<&mut Input> {
        match (question, &mut self.open_file) {
            (Question::Get, _) | (_, OpenFile::Stdin) => Some(&mut self.stdin),
            (_, OpenFile::File(file)) => Some(file),
            (_, OpenFile::Nothing) => None,
        }
    }

    /// Programs ask `tty` of an output stream to choose between a screen and plain text, and have
    /// no other way to tell a dumb terminal from `NO_COLOR`. So a dumb one does not count.
    fn obeys_escape_codes(&self, stream: Stream) -> bool {
        self.output.is_terminal(stream) && !is_dumb_terminal()
    }

    /// Replaces the open file, and returns whether there is one now.
    fn open(&mut self, name: &[u8]) -> bool {
        if name == b"-" {
            if !self.stdin.is_terminal() && self.keyboard.is_none() {
                self.keyboard = self.user().map(|User(terminal)| terminal);
            }
            self.open_file = OpenFile::Stdin;
        } else if let Some(file) = system::open(name)
            && file.metadata().is_ok_and(|metadata| !metadata.is_dir())
        {
            let label = format!("'{}'", String::from_utf8_lossy(name));
            self.open_file = OpenFile::File(Input::new(file, &label));
        } else {
            self.open_file = OpenFile::Nothing;
        }
        !matches!(self.open_file, OpenFile::Nothing)
    }

    /// Output that goes to a pipe or a file must not depend on the window that it was made in, so
    /// only a terminal on standard output has a size of its own.
    fn size(&self) -> Size {
        if self.output.is_terminal(Stream::Output)
            && let Some((columns @ 1.., rows @ 1..)) = system::window_size()
        {
            return Size { columns, rows };
        }
        DEFAULT_SIZE
    }
}

impl Host for TerminalHost {
    #[inline]
    fn write(&mut self, stream: Stream, bytes: &[u8]) -> Result<(), Suspend> {
        self.output.write(stream, bytes).map_err(|shutdown| self.suspend(shutdown))
    }

    fn ask(&mut self, question: Question<'_>) -> Result<i64, Suspend> {
        self.answer(question).map_err(|shutdown| self.suspend(shutdown))
    }

    fn input_at_hand(&mut self, question: Question<'_>) -> &[u8] {
        self.source_of(question).map_or(&[], |input| input.unread())
    }

    fn skip_input(&mut self, question: Question<'_>, count: usize) {
        if let Some(input) = self.source_of(question) {
            input.skip(count);
        }
    }

    fn output_room(&mut self) -> usize {
        self.output.room(Stream::Output)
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
    }
}
